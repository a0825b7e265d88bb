//! Crashes, full disks and the wrong file: each gives a plain message and loses nothing.

#![cfg(unix)]

#[path = "../support/mod.rs"]
mod support;

mod disk;
mod fixture;
mod interruptions;
mod releases;
mod upgrade;
mod wrong_files;

use std::fmt::Write;
use std::path::Path;

use sqlx::{ConnectOptions, Connection};
use support::{Run, Sandbox};

const GOAL: &str = "goal add -t cup --player Ruiz --team Lions --against Tigers --minute 10";
const IMPORT: &str = "import big.csv -t big";
const ROWS: u64 = 3000;

/// A cup with one match, one goal and one fan, and beside it a table that is yet to be imported.
fn cup() -> Sandbox {
    let sandbox = Sandbox::after(&["tournament add cup", "fan add Ana --team Lions", GOAL]);
    let mut table = String::from("date,home,away,score\n");
    for row in 0..ROWS {
        let date = format!("{}-{:02}-{:02}", 2000 + row / 300, 1 + row / 25 % 12, 1 + row % 25);
        writeln!(table, "{date},Home {},Away {},2-1", row % 20, row % 17).unwrap();
    }
    sandbox.write("big.csv", table);
    sandbox
}

/// Whether the table is stored. Fails if only some of it is, or if the cup has suffered.
#[track_caller]
fn imported(sandbox: &Sandbox) -> bool {
    let checked = sandbox.json("check");
    let counts = ["tournaments", "matches", "events", "fans"].map(|key| checked[key].as_u64());
    let teams = sandbox.json("team list").as_array().unwrap().len();
    let whole = (counts, teams) == ([2, ROWS + 1, 1, 1].map(Some), 39);
    assert!(whole || (counts, teams) == ([Some(1); 4], 2), "{teams} teams, {checked}");
    whole
}

/// Expects a refusal that says `what` and gives a hint, with nothing of SQLite's own wording.
#[track_caller]
fn assert_plain(run: &Run, what: &str) {
    assert_eq!((run.code, run.stdout.as_str()), (Some(1), ""), "{run:#?}");
    assert!(run.stderr.contains(what) && run.stderr.contains("hint: "), "{run:#?}");
    for raw in ["SELECT", "INSERT", "PRAGMA", "sqlx", "(code", "panicked", "damaged"] {
        assert!(!run.stderr.contains(raw), "{run:#?}");
    }
}

/// Runs SQL on a file as another program would.
fn sql(path: &Path, statements: &'static str) {
    let options = sqlx::sqlite::SqliteConnectOptions::new().filename(path).create_if_missing(true);
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        let mut connection = options.connect().await.unwrap();
        sqlx::raw_sql(statements).execute(&mut connection).await.unwrap();
        connection.close().await.unwrap();
    });
}

fn files_in(folder: &Path) -> Vec<String> {
    let entries = std::fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}
