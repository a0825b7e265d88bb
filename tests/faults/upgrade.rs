//! Databases of the earlier formats are brought up to date whole, or not at all.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::thread::sleep;

use sqlx::{AssertSqlSafe, ConnectOptions, Connection};

use crate::files_in;
use crate::fixture::{FORMAT_1, FORMAT_2, assert_reports, holding, opened};
use crate::interruptions::{await_log, duration_of, start, survives_kill};
use crate::support::Sandbox;

pub const LATEST: &str = "3";

/// The first column of each row, read as another program would.
fn query(sandbox: &Sandbox, sql: &str) -> Vec<String> {
    let options = sqlx::sqlite::SqliteConnectOptions::new().filename(sandbox.db());
    tokio::runtime::Builder::new_current_thread().build().unwrap().block_on(async {
        let mut connection = options.connect().await.unwrap();
        let rows = sqlx::query_scalar(AssertSqlSafe(sql)).fetch_all(&mut connection).await.unwrap();
        connection.close().await.unwrap();
        rows
    })
}

pub fn format_of(sandbox: &Sandbox) -> String {
    query(sandbox, "SELECT max(version) || '' FROM _sqlx_migrations").remove(0)
}

/// For each table, a query for all of its rows, in the columns that it has now. Format 3 has
/// rebuilt the tables of shapes, so those are read through the view of each match's place. It has
/// rebuilt the log too, of which the columns that both have are read.
pub fn dump_queries(sandbox: &Sandbox) -> Vec<String> {
    let mut queries = query(
        sandbox,
        "SELECT 'SELECT json_array(' || group_concat(c.name) || ') FROM ' || t.name || ' ORDER BY 1' \
         FROM sqlite_schema t, pragma_table_info(t.name) c WHERE (t.type = 'table' OR t.name = 'results') \
         AND t.name NOT IN ('_sqlx_migrations', 'sqlite_sequence', 'stages', 'sections', 'placings', \
         'changes', 'change_rows') \
         GROUP BY t.name",
    );
    let counters = "SELECT name || seq FROM sqlite_sequence WHERE name IN ('matches', 'events', 'players') ORDER BY 1";
    queries.push(counters.into());
    if !query(sandbox, "SELECT name FROM sqlite_schema WHERE name = 'changes'").is_empty() {
        queries.push("SELECT json_array(id, made_at, undone) FROM changes ORDER BY id".into());
    }
    queries
}

pub fn dump(sandbox: &Sandbox, queries: &[String]) -> Vec<Vec<String>> {
    queries.iter().map(|sql| query(sandbox, sql)).collect()
}

/// Kills the first command to open the database at moments all through its upgrade.
pub fn assert_survives_kills(sandbox: &Sandbox) {
    let (old_file, old_format) = (std::fs::read(sandbox.db()).unwrap(), format_of(sandbox));
    let queries = dump_queries(sandbox);
    let rows = dump(sandbox, &queries);
    let whole_run = duration_of(sandbox, "fan list");
    let placings = || query(sandbox, "SELECT count(*) || '' FROM placings");
    let all_placed = placings();
    let mut undone = 0;
    for step in 0..14 {
        sandbox.write("tracker.db", &old_file);
        let mut child = start(sandbox, "fan list");
        // Most are killed during the work, and the rest as the commit begins.
        await_log(sandbox, &mut child, if step < 11 { 0 } else { 1 });
        sleep(whole_run * (step % 11) / 11);
        survives_kill(child);
        if format_of(sandbox) == old_format {
            undone += 1;
            assert_eq!(dump_queries(sandbox), queries);
        } else {
            assert_eq!(placings(), all_placed);
        }
        assert!(dump(sandbox, &queries) == rows);
        sandbox.ok("fan list");
        assert_eq!((format_of(sandbox).as_str(), placings()), (LATEST, all_placed.clone()));
    }
    assert!(undone > 0, "no kill landed during the upgrade");
}

#[test]
fn a_killed_upgrade_leaves_the_old_database_or_the_new() {
    for sandbox in [FORMAT_1, FORMAT_2].map(holding) {
        assert_survives_kills(&sandbox);
        assert_reports(&sandbox);
    }
}

#[test]
fn many_may_open_an_old_database_at_once() {
    let sandbox = opened();
    let children: Vec<_> = (0..6).map(|_| start(&sandbox, "report standings -t cup")).collect();
    assert!(children.into_iter().all(|mut child| child.wait().unwrap().success()));
    assert_reports(&sandbox);
}

#[test]
fn an_old_database_that_is_read_only_is_read_and_left_as_it_is() {
    let sandbox = opened();
    std::fs::set_permissions(sandbox.db(), Permissions::from_mode(0o444)).unwrap();
    assert_reports(&sandbox);
    assert!(std::fs::read(sandbox.db()).unwrap() == FORMAT_1);
    assert!(!files_in(&sandbox.path("")).iter().any(|name| name.ends_with(".lock")));
}
