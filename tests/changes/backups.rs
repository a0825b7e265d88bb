//! Restoring a backup over another database.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::Sandbox;
use crate::support::tables::{Reader, Tables};

const RESTORE: &str = "backup old.db --replace";

fn with_an_old_database() -> Sandbox {
    Sandbox::after(&["match add Lions Bears --score 2-1", "--db old.db import samples"])
}

#[test]
fn what_a_crash_left_beside_the_target_does_not_get_into_the_copy() {
    let sandbox = with_an_old_database();
    // While another program has it open, a change stays in the write-ahead log.
    let mut other = Reader::of(&sandbox.path("old.db"));
    other.texts("SELECT slug FROM tournaments");
    sandbox.ok("--db old.db tournament remove wc-2022 --yes");
    let left = ["old.db", "old.db-wal", "old.db-shm"]
        .map(|name| (name, std::fs::read(sandbox.path(name)).unwrap()));
    assert!(!left[1].1.is_empty());
    drop(other);

    let targets: [Option<&[u8]>; 3] = [Some(&left[0].1), Some(b"no database at all"), None];
    for target in targets {
        left.iter().for_each(|(name, bytes)| sandbox.write(name, bytes));
        match target {
            Some(bytes) => sandbox.write("old.db", bytes),
            None => std::fs::remove_file(sandbox.path("old.db")).unwrap(),
        }
        sandbox.ok(RESTORE);
        assert!(!sandbox.path("old.db-wal").exists());
        assert_eq!(sandbox.json("--db old.db check")["ok"], true);
        Tables::of(&sandbox.path("old.db")).assert_same_as(&sandbox.snapshot(), RESTORE);
    }
}

#[test]
fn a_target_that_another_program_has_open_is_left_alone() {
    let sandbox = with_an_old_database();
    let mut other = Reader::of(&sandbox.path("old.db"));
    let slugs = other.texts("SELECT slug FROM tournaments");
    sandbox.refused(RESTORE, &["old.db is in use"]);
    assert_eq!(other.texts("SELECT slug FROM tournaments"), slugs);
    drop(other);
    sandbox.ok(RESTORE);
}

#[test]
fn a_target_that_is_being_served_is_left_alone() {
    let sandbox = with_an_old_database();
    let mut command = sandbox.command("--db old.db serve --port 0");
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    BufReader::new(server.stdout.take().unwrap()).lines().next();
    let while_served = sandbox.run(RESTORE);
    server.kill().unwrap();
    server.wait().unwrap();
    assert!(while_served.stderr.contains("in use"), "{while_served:?}");
    sandbox.ok(RESTORE);
}
