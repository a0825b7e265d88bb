//! Many writers at once, backups and `check`.

use std::thread;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection};

use crate::support::Sandbox;

const GOAL: &str = "goal add --player X --team A --against B --minute 10";

fn at_once(writers: usize, work: impl Fn(usize) + Sync) {
    thread::scope(|scope| {
        for writer in 0..writers {
            let work = &work;
            scope.spawn(move || work(writer));
        }
    });
}

fn tamper(cup: &Sandbox, sql: &'static str) {
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        let mut db = SqliteConnectOptions::new().filename(cup.db()).connect().await.unwrap();
        sqlx::query(sql).execute(&mut db).await.unwrap();
        db.close().await.unwrap();
    });
}

#[test]
fn sixteen_writers_share_a_database_that_does_not_exist_yet() {
    let cup = Sandbox::new();
    at_once(16, |writer| {
        for goal in 0..20 {
            cup.ok(GOAL);
            if (writer, goal) == (0, 0) {
                cup.ok("fan add Ana --team A");
            }
        }
    });
    assert_eq!(cup.results(), "A 320 0 B in_play");
    assert_eq!(cup.scorers(), "X 320");

    // Ana joined in the rush, and cheered every goal from then on.
    let first_cheered = cup.json("fan show Ana")["history"][1]["goal"].as_i64().unwrap();
    let stored = &cup.json("fan list")[0]["happiness"];
    assert_eq!(*stored, 321 - first_cheered);
    assert_eq!(cup.json("check")["ok"], true);
}

#[test]
fn a_backup_is_one_consistent_state_while_others_write() {
    let cup = Sandbox::after(&["fan add Ana --team A", GOAL]);
    at_once(4, |writer| {
        for round in 0..8 {
            cup.ok(&if writer == 0 { format!("backup {round}.db") } else { GOAL.into() });
        }
    });
    for round in 0..8 {
        let copy = |line: &str| cup.json(&format!("{line} --db {round}.db"));
        assert_eq!(copy("check")["ok"], true);
        assert_eq!(copy("fan list")[0]["happiness"], copy("match list")[0]["home_goals"]);
    }
    assert_eq!(cup.moods(), "Ana 25");
}

#[test]
fn a_backup_overwrites_nothing_unasked() {
    let cup = Sandbox::new();
    cup.refused("backup copy.db", &["no database"]);
    cup.ok(GOAL);
    cup.write("copy.db", "precious");
    cup.refused("backup copy.db", &["already exists", "--replace"]);
    assert_eq!(std::fs::read(cup.path("copy.db")).unwrap(), b"precious");
    cup.refused("backup ./tracker.db --replace", &["the database itself"]);
    cup.refused("backup nowhere/copy.db", &["cannot write"]);
    cup.ok("backup copy.db --replace");
    assert_eq!(cup.json("report goals --db copy.db")["goals"], 1);
}

#[test]
fn a_backup_never_replaces_a_working_file_of_the_database() {
    let cup = Sandbox::after(&[GOAL]);
    for suffix in ["wal", "shm", "journal"] {
        cup.refused(&format!("backup tracker.db-{suffix} --replace"), &["the database itself"]);
    }
}

#[test]
fn check_catches_tampering() {
    for (sql, finding) in [
        ("UPDATE moods SET happiness = 7", "Ana has happiness 7, but the replay gives 1"),
        ("UPDATE matches SET home_goals = 0", "A has 1 goal listed"),
    ] {
        let cup = Sandbox::after(&["fan add Ana --team A", GOAL, "check"]);
        tamper(&cup, sql);
        let run = cup.run("check");
        assert_eq!(run.code, Some(1));
        assert!(format!("{}{}", run.stdout, run.stderr).contains(finding), "{run:#?}");
    }
}
