//! Databases of format 1 are brought up to date whole, or not at all.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::thread::sleep;

use serde_json::Value;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection};

use crate::files_in;
use crate::fixture::{FORMAT_1, assert_reports, opened};
use crate::interruptions::{await_log, duration_of, start, survives_kill};
use crate::support::{Run, Sandbox, brief, data, words};

const RELEASED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/target/released/tracker-1");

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

fn format_of(sandbox: &Sandbox) -> String {
    query(sandbox, "SELECT max(version) || '' FROM _sqlx_migrations").remove(0)
}

/// For each table, a query for all of its rows, in the columns that it has now.
fn dump_queries(sandbox: &Sandbox) -> Vec<String> {
    query(
        sandbox,
        "SELECT 'SELECT json_array(' || group_concat(c.name) || ') FROM ' || t.name || ' ORDER BY 1' \
         FROM sqlite_schema t, pragma_table_info(t.name) c \
         WHERE t.type = 'table' AND t.name != '_sqlx_migrations' GROUP BY t.name",
    )
}

fn dump(sandbox: &Sandbox, queries: &[String]) -> Vec<Vec<String>> {
    queries.iter().map(|sql| query(sandbox, sql)).collect()
}

/// Kills the first command to open the database at moments all through its upgrade.
fn assert_survives_kills(sandbox: &Sandbox) {
    let old_file = std::fs::read(sandbox.db()).unwrap();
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
        if format_of(sandbox) == "1" {
            undone += 1;
            assert_eq!(dump_queries(sandbox), queries);
        } else {
            assert_eq!(placings(), all_placed);
        }
        assert!(dump(sandbox, &queries) == rows);
        sandbox.ok("fan list");
        assert_eq!((format_of(sandbox).as_str(), placings()), ("2", all_placed.clone()));
    }
    assert!(undone > 0, "no kill landed during the upgrade");
}

#[test]
fn a_killed_upgrade_leaves_the_old_database_or_the_new() {
    let sandbox = opened();
    assert_survives_kills(&sandbox);
    assert_reports(&sandbox);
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

fn released(sandbox: &Sandbox, line: &str) -> Run {
    assert!(std::path::Path::new(RELEASED).exists(), "first run tests/faults/build-released.sh");
    let mut command = Command::new(RELEASED);
    command.args(words(line)).current_dir(sandbox.path("")).env("TRACKER_DB", sandbox.db());
    let run = Run::of(command.env_remove("TRACKER_TOURNAMENT"));
    assert_eq!(run.code, Some(0), "{line}: {run:#?}");
    run
}

fn imports() -> [String; 2] {
    let league = data("leagues/E0_2009-10.csv");
    [format!("import worldcups --from '{}'", data("")), format!("import '{league}' -t league")]
}

/// Every World Cup, a league, a cup and fans, with corrections to all of them.
fn made_by_the_release() -> Sandbox {
    let sandbox = Sandbox::new();
    released(&sandbox, "import samples");
    imports().iter().for_each(|line| drop(released(&sandbox, line)));
    for line in [
        "match edit 20 --date 1930-07-01",
        "match edit 300 --score 9-8",
        "match edit 301 --stage 'lost and found' --kind table",
        "match remove 400 --yes",
        "goal edit 500 --distance 30m",
        "match edit 1400 --score 7-7",
        "tournament deduct league --team Portsmouth --points 9 --reason administration",
        "tournament add cup --advance 1",
        "tournament schedule cup --teams Otters,Herons,Voles --group A",
        "tournament schedule cup --teams Newts,Toads --group B",
        "fan add Noor --team Otters --happiness 3",
        "goal add --player Ana --team Otters --against Herons --minute 5",
        "tournament deduct cup --team Voles --points 1 --reason late --stage 'group stage'",
        "match add Otters Newts --stage final --score 1-1 --shootout 4-3",
    ] {
        released(&sandbox, line);
    }
    sandbox
}

/// Later versions may add keys and notes, and keep all that there were.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter()
                .for_each(|(key, value)| assert_keeps(value, &new[key], &format!("{path}.{key}")));
        }
        // Its wording is not promised.
        (Value::Array(_), Value::Array(new)) if path.ends_with(".summary") => {
            assert!(!new.is_empty() && new.iter().all(Value::is_string), "{path}: {new:?}");
        }
        (Value::Array(old), Value::Array(new)) if path.ends_with(".notes") => {
            assert!(old.iter().all(|note| new.contains(note)), "{path}: {old:?} is now {new:?}");
        }
        (Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len(), "{path}");
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

const QUESTIONS: [&str; 15] = [
    "tournament list",
    "tournament show 1974",
    "tournament show cup",
    "match list --all",
    "goal list --all",
    "card list --all",
    "fan show Noor",
    "report standings --all",
    "report bracket --all",
    // With both in scope, the release added a nation's men to its women.
    "report all-time --competition wc",
    "report all-time --competition wwc",
    "report all-time -t league",
    "report top-scorers --all",
    "rules apply official -t 2022",
    "check",
];

#[test]
#[ignore = "needs the public data and the released binary"]
fn a_released_database_keeps_its_rows_its_answers_and_its_corrections() {
    let sandbox = made_by_the_release();
    let mut answers = QUESTIONS.map(|line| released(&sandbox, &format!("{line} --json")).json());
    // The release ranked best thirds on fair play in every era, which put 1990's in a wrong order.
    let standings = QUESTIONS.iter().position(|line| *line == "report standings --all").unwrap();
    answers[standings].as_object_mut().unwrap().remove("best_next");
    let queries = dump_queries(&sandbox);
    let rows = dump(&sandbox, &queries);
    let assert_same_answers = || {
        for (line, old) in QUESTIONS.iter().zip(&answers) {
            assert_keeps(old, &sandbox.json(line), line);
        }
    };
    assert_same_answers();
    assert!(format_of(&sandbox) == "2" && dump(&sandbox, &queries) == rows);

    for line in imports() {
        assert_eq!(sandbox.json(&line)["added"]["matches"], 0);
    }
    assert_same_answers();
    let last = sandbox.json("match list -t 2022 --stage final");
    assert_eq!(brief(&last, &["kick_off", "pitch", "neutral"]), "18:00 Lusail Stadium true");
}

#[test]
#[ignore = "needs the public data and the released binary"]
fn a_killed_upgrade_of_all_history_leaves_the_old_database_or_the_new() {
    assert_survives_kills(&made_by_the_release());
}

#[test]
#[ignore = "needs the public data and the released binary"]
fn released_exports_import_to_the_same_tables_and_brackets() {
    let old = made_by_the_release();
    for slug in ["wc-1934", "wc-1954", "wc-1974", "wc-1994", "wc-2026", "league", "cup"] {
        let new = Sandbox::new();
        new.write("export.json", released(&old, &format!("export -t {slug}")).stdout);
        new.ok("import export.json");
        let line = format!("report standings -t {slug}");
        assert_keeps(&released(&old, &format!("{line} --json")).json(), &new.json(&line), &line);
        let line = format!("report bracket -t {slug} --json");
        assert_eq!(
            brief(&new.ok(&line).json(), &["champion"]),
            brief(&released(&old, &line).json(), &["champion"])
        );
    }
}
