//! Runs the `console` examples of the README and of docs/, each page on a database of its own.
//!
//! `TRYCMD=overwrite cargo test --test docs` rewrites the output that they show.

mod support;

use std::path::{Path, PathBuf};

/// The pages whose examples follow `tracker demo`.
const ON_THE_SAMPLES: [&str; 4] = ["README.md", "commands.md", "questions.md", "rules.md"];

/// The page whose examples need the World Cups and the leagues.
const COOKBOOK: &str = "docs/what-if.md";

/// The page whose examples need the World Cups alone.
const HISTORY_TUTORIAL: &str = "docs/tutorial-history.md";

/// `imports` are the arguments of the `tracker import` commands that are run first.
fn run_examples(page: &Path, imports: &[&[&str]]) {
    let scratch = tempfile::tempdir().unwrap();
    let in_scratch = |name| scratch.path().join(name).display().to_string();
    let is_on_samples = ON_THE_SAMPLES.iter().any(|name| page.ends_with(name));
    for arguments in imports.iter().chain(is_on_samples.then_some(&["samples"].as_slice())) {
        let mut import = std::process::Command::new(env!("CARGO_BIN_EXE_tracker"));
        import.args(["--db", &in_scratch("tracker.db"), "import"]).args(*arguments);
        assert!(import.output().unwrap().status.success());
    }
    trycmd::TestCases::new()
        .register_bin("tracker", PathBuf::from(env!("CARGO_BIN_EXE_tracker")))
        .register_bin("fifa-review", PathBuf::from(env!("CARGO_BIN_EXE_fifa-review")))
        .register_bin("zombies", PathBuf::from(env!("CARGO_BIN_EXE_zombies")))
        .env("TRACKER_DB", in_scratch("tracker.db"))
        .env("TRACKER_CACHE", in_scratch("cache"))
        .env("TRACKER_TOURNAMENT", "")
        .env("NO_COLOR", "1")
        .case(page)
        .run();
}

fn files_in(folder: &str, extension: &str) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.filter(|path| path.extension().is_some_and(|end| end == extension)).collect();
    files.sort();
    assert!(!files.is_empty(), "{folder} has no .{extension} files");
    files
}

fn read(path: impl AsRef<Path>) -> String {
    std::fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_readme_shows_real_output() {
    run_examples(Path::new("README.md"), &[]);
}

#[test]
fn the_pages_show_real_output() {
    for page in files_in("docs", "md") {
        let needs_data = [COOKBOOK, HISTORY_TUTORIAL].iter().any(|name| page == Path::new(name));
        if read(&page).contains("```console") && !needs_data {
            run_examples(&page, &[]);
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_cookbook_shows_real_answers() {
    let data = support::data("");
    run_examples(
        Path::new(COOKBOOK),
        &[&["worldcups", "--from", &data], &["leagues", "--from", &data]],
    );
}

#[test]
#[ignore = "needs the public data"]
fn the_history_tutorial_shows_real_answers() {
    let data = support::data("");
    run_examples(Path::new(HISTORY_TUTORIAL), &[&["worldcups", "--from", &data]]);
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = read("README.md");
    for page in files_in("docs", "md") {
        let link = format!("](docs/{})", page.file_name().unwrap().display());
        assert!(readme.contains(&link), "README.md has no link to {}", page.display());
    }
}

#[test]
fn example_files_are_printed_as_they_are() {
    let pages: String = files_in("docs", "md").iter().map(read).collect();
    for file in
        ["json", "csv", "txt"].map(|extension| files_in("docs/examples", extension)).concat()
    {
        assert!(pages.contains(&read(&file)), "no page shows {} as it is", file.display());
    }
}

#[test]
fn every_table_and_view_is_described() {
    let page = read("docs/database.md");
    let schema: String = files_in("migrations", "sql").iter().map(read).collect();
    for line in schema.lines() {
        let created = line.strip_prefix("CREATE TABLE ").or(line.strip_prefix("CREATE VIEW "));
        if let Some(name) = created.and_then(|rest| rest.split_whitespace().next()) {
            // A table that is rebuilt is made under this prefix, and then renamed.
            let name = name.trim_start_matches("new_");
            assert!(page.contains(&format!("| `{name}` |")), "docs/database.md lacks {name}");
        }
    }
}

#[test]
fn the_example_of_a_write_is_the_code_that_is_compiled() {
    let code = include_str!("../src/app/writes/team_alias.rs");
    assert!(include_str!("../docs/architecture.md").contains(code));
}
