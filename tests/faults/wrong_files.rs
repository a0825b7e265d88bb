//! Files that tracker must refuse, and leave as they are.

use crate::support::Sandbox;
use crate::{GOAL, assert_plain, cup, files_in, sql};

#[track_caller]
fn assert_refused_untouched(sandbox: &Sandbox, what: &str) {
    let state = || (std::fs::read(sandbox.db()).unwrap(), files_in(&sandbox.path("")));
    let before = state();
    for line in ["report standings", "fan list", "check", "backup copy.db", "import samples", GOAL]
    {
        assert_plain(&sandbox.run(line), what);
        assert!(state() == before, "tracker {line} changed something: {:?}", state().1);
    }
}

#[test]
fn a_file_that_is_not_a_database() {
    for content in ["home,away,score\nLions,Tigers,2-1\n".repeat(200), "notes".into(), "x".into()] {
        let sandbox = Sandbox::new();
        sandbox.write("tracker.db", content);
        assert_refused_untouched(&sandbox, "is not a tracker database");
    }
}

#[test]
fn another_programs_database() {
    for statements in [
        "CREATE TABLE teams (name); INSERT INTO teams VALUES ('Sales')",
        "PRAGMA journal_mode = WAL; CREATE TABLE notes (body)",
        "PRAGMA application_id = 7",
    ] {
        let sandbox = Sandbox::new();
        sql(&sandbox.db(), statements);
        assert_refused_untouched(&sandbox, "is not a tracker database");
    }
}

#[test]
fn a_database_from_a_newer_version() {
    let sandbox = cup();
    sql(
        &sandbox.db(),
        "INSERT INTO _sqlx_migrations (version, description, success, checksum, execution_time) \
         VALUES (9999, 'later', 1, x'00', 0)",
    );
    assert_refused_untouched(&sandbox, "newer version of tracker (format 9999");
}

#[test]
fn a_database_cut_short() {
    let sandbox = cup();
    let whole = std::fs::read(sandbox.db()).unwrap();
    let half = &whole[..whole.len() / 2];
    sandbox.write("tracker.db", half);
    for line in ["report standings", GOAL] {
        sandbox.refused(line, &["is damaged (SQLite cannot read it)", "restore a backup"]);
    }
    assert!(std::fs::read(sandbox.db()).unwrap() == half);
}
