//! The layers of docs/architecture.md, held against the source.

use std::path::Path;

/// Lowest first. A folder may use only those before it.
const LAYERS: [&str; 15] = [
    "model",
    "fans",
    "notice",
    "rules",
    "standings",
    "shape",
    "forecast",
    "organise",
    "formats",
    "import",
    "store",
    "present",
    "app",
    "web",
    "cli",
];

/// Each line of code in a folder, with its file. Unit tests and comments are left out.
fn code_in(folder: &Path) -> Vec<(String, String)> {
    let mut lines = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            lines.extend(code_in(&path));
        } else if path.extension().is_some_and(|end| end == "rs") && !path.ends_with("tests.rs") {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.lines().take_while(|line| *line != "mod tests {");
            let code = code.filter(|line| !line.trim_start().starts_with("//"));
            lines.extend(code.map(|line| (path.display().to_string(), line.to_owned())));
        }
    }
    lines
}

fn layer(name: &str) -> Vec<(String, String)> {
    let lines = code_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(name));
    assert!(!lines.is_empty(), "{name}");
    lines
}

#[test]
fn no_layer_uses_a_higher_one() {
    for (index, name) in LAYERS.iter().enumerate() {
        for (file, line) in layer(name) {
            for higher in &LAYERS[index + 1..] {
                assert!(!line.contains(&format!("crate::{higher}")), "{file}: {line}");
            }
        }
    }
}

#[test]
fn nothing_below_present_names_a_command_or_a_flag() {
    for name in LAYERS.iter().take_while(|name| **name != "present") {
        for (file, line) in layer(name) {
            let has_flag =
                line.split("--").skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
            assert!(!has_flag && !line.contains("`tracker "), "{file}: {line}");
        }
    }
}
