//! Lists the files of the catalogue, so that adding a competition takes no code.

use std::path::PathBuf;
use std::{env, fs, io};

const CATALOGUE: &str = "fixtures/competitions";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={CATALOGUE}");
    let mut names = Vec::new();
    for entry in fs::read_dir(CATALOGUE)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        names.extend(name.ends_with(".json").then_some(name));
    }
    names.sort();
    let entry = |name: &String| {
        let path = format!("concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/{CATALOGUE}/{name}\")");
        format!("({name:?}, include_str!({path})),")
    };
    let list = format!("[{}]", names.iter().map(entry).collect::<String>());
    fs::write(PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default()).join("catalogue.rs"), list)
}
