//! Finds every command, and holds each to what its kind promises.

use fastrand::Rng;

use crate::samples::{LINES, club, filled_in, newest};
use crate::support::Sandbox;

/// The commands that change the database without being writes. The demo's own change is an import.
const OTHERS_THAT_STORE: [&str; 4] = ["demo", "serve", "undo", "redo"];

/// Each command's words, with its help. A unit test keeps the reference in step with the program.
fn commands() -> Vec<(&'static str, &'static str)> {
    let sections = include_str!("../../docs/reference.md").split("## tracker ").skip(1);
    let all = sections.map(|section| section.split_once('\n').unwrap());
    all.filter(|(_, help)| !help.contains("<COMMAND>")).collect()
}

fn copy_of(original: &Sandbox) -> Sandbox {
    let copy = Sandbox::new();
    for file in std::fs::read_dir(original.path("")).unwrap().map(Result::unwrap) {
        copy.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
    }
    copy
}

#[test]
fn every_write_has_a_dry_run_is_logged_and_can_be_undone_and_redone() {
    let writes: Vec<_> =
        commands().into_iter().filter(|(_, help)| help.contains("--dry-run ")).collect();
    assert!(writes.len() > 40, "{}", writes.len());
    let original = club();
    let (before, last) = (original.snapshot(), newest(&original));
    for (words, _) in writes {
        let own: Vec<_> =
            LINES.iter().filter(|line| line.starts_with(&format!("{words} "))).collect();
        assert!(!own.is_empty(), "`{words}` needs a line in samples.rs");
        let (sandbox, mut rng) = (copy_of(&original), Rng::with_seed(1));
        let mut tries =
            own.iter().cycle().take(80).map(|line| filled_in(&original, &mut rng, line));
        let line =
            tries.find(|line| sandbox.run(line).code == Some(0) && sandbox.snapshot() != before);
        let line = line.unwrap_or_else(|| panic!("no `{words}` changed anything"));
        let after = sandbox.snapshot();

        let entry = &sandbox.json("log --limit 1")[0];
        assert!(entry["id"] == last + 1 && entry["can_undo"] == true, "{line}: {entry}");
        let what = entry["what"].as_str().unwrap();
        assert!(
            entry["by"] == "Command line" && what.contains(' ') && !what.contains('{'),
            "{entry}"
        );
        sandbox.ok("undo");
        sandbox.snapshot().assert_same_as(&before, &line);

        let dry_run = sandbox.ok(&format!("{line} --dry-run"));
        assert!(dry_run.stdout.starts_with("This was a dry run"), "{line}: {dry_run:?}");
        sandbox.snapshot().assert_same_as(&before, &line);
        sandbox.ok("redo");
        sandbox.snapshot().assert_same_as(&after, &line);
    }
}

#[test]
fn no_other_command_stores_anything() {
    let sandbox = Sandbox::after(&["demo"]);
    let (before, mut succeeded) = (sandbox.snapshot(), 0);
    for (words, help) in commands() {
        if !help.contains("--dry-run ") && !OTHERS_THAT_STORE.contains(&words) {
            let example = help.split("```sh\ntracker ").nth(1).unwrap().lines().next().unwrap();
            let example = example.split(['>', '|', '#']).next().unwrap().replace('"', "'");
            succeeded += usize::from(sandbox.run(&example).code == Some(0));
            sandbox.snapshot().assert_same_as(&before, &example);
        }
    }
    assert!(succeeded > 20, "{succeeded}");
}
