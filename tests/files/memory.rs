//! Under a cap on memory, a file is imported or refused, and the process never aborts.

use std::process::Command;

use crate::support::{Run, Sandbox, words};

fn capped(sandbox: &Sandbox, kilobytes: u32, line: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(format!("ulimit -v {kilobytes} && exec \"$@\"")).arg("sh");
    shell.arg(env!("CARGO_BIN_EXE_tracker")).arg("--db").arg(sandbox.db()).args(words(line));
    Run::of(shell.current_dir(sandbox.path("")))
}

fn table(header: &str, rows: usize, row: impl Fn(usize) -> String) -> String {
    (0..rows).fold(format!("{header}\n"), |all, number| all + &row(number) + "\n")
}

#[track_caller]
fn assert_refused(run: Run) {
    assert_eq!(run.code, Some(1), "{run:#?}");
    assert!(run.stderr.contains("GB of memory") && run.stderr.contains("ulimit -v"), "{run:#?}");
}

#[test]
fn the_longest_tables_are_refused_under_a_cap_that_they_would_pass() {
    let sandbox = Sandbox::new();
    for (kilobytes, command, header, row) in [
        (2_000_000, "import", "home,away,score", "A,B,1-0\n"),
        (2_000_000, "import", "player,team,against,minute", "P,A,B,1\n"),
        (1_000_000, "fan import", "name,team", "F,A\n"),
        (1_000_000, "player import", "name,team", "P,A\n"),
    ] {
        sandbox.write("long.csv", format!("{header}\n{}", row.repeat(1_999_999)));
        assert_refused(capped(&sandbox, kilobytes, &format!("{command} long.csv")));
    }
    assert!(!sandbox.db().exists());
}

#[test]
fn long_names_count_against_the_cap_together_with_their_rows() {
    const KILOBYTES: u32 = 450_000;
    let (sandbox, name) = (Sandbox::new(), "n".repeat(190));
    // The rows alone would fit, and so would the text alone.
    let row = |_| format!("A,B,1-0,{name},{name}");
    sandbox.write("wide.csv", table("home,away,score,pitch,referee", 90_000, row));
    assert_refused(capped(&sandbox, KILOBYTES, "import wide.csv"));
}

#[test]
#[ignore = "takes half a minute unoptimised"]
fn teams_and_stored_matches_count_against_the_cap_too() {
    const KILOBYTES: u32 = 450_000;
    let sandbox = Sandbox::new();
    let results = |row: fn(usize) -> String| table("home,away,score", 80_000, row);
    sandbox.write("strangers.csv", results(|n| format!("Home {n},Away {n},1-0")));
    assert_refused(capped(&sandbox, KILOBYTES, "import strangers.csv"));
    sandbox.write("league.csv", results(|n| format!("Home {},Away {},1-0", n % 400, n / 400)));
    let first = capped(&sandbox, KILOBYTES, "import league.csv --json").json();
    assert_eq!(first["added"]["matches"], 80_000);
    assert_refused(capped(&sandbox, KILOBYTES, "import league.csv"));
}
