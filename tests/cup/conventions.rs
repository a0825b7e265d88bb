use std::process::Stdio;

use crate::support::{Run, Sandbox, brief};

const GOAL: &str = "goal add --player X --team A --against B --minute 10";

#[test]
fn reading_a_missing_database_creates_nothing() {
    let cup = Sandbox::new();
    for line in ["report goals", "report standings", "goal remove 1", "fan show Ana"] {
        cup.refused(line, &["tracker demo"]);
    }
    assert_eq!(cup.moods(), "");
    assert!(!cup.db().exists());
}

#[test]
fn global_flags_go_before_or_after_and_beat_the_environment() {
    let cup = Sandbox::after(&[&format!("--db new/folder/cup.db {GOAL}")]);
    let before = cup.ok("--format json --db new/folder/cup.db goal list").json();
    assert_eq!(before, cup.json("goal list --db new/folder/cup.db"));
    assert_eq!(brief(&before, &["player"]), "X");
    assert!(!cup.db().exists());
}

#[test]
fn wrong_usage_exits_with_two_and_names_the_flag() {
    let cup = Sandbox::after(&[GOAL]);
    for (line, flag) in [
        ("goal add --player X --team A --against B", "--minute"),
        ("goal add --player X --team A --minute 5", "--against"),
        ("goal add --player X --team A --against B --minute soon", "--minute"),
        ("goal add --player X --team A --against B --minute 30+2", "--minute"),
        ("goal add --player ' ' --team A --against B --minute 5", "--player"),
        ("goal edit 1 --distance far", "--distance"),
        ("goal edit 1 --penalty --no-penalty", "--no-penalty"),
        ("match add A B --score 2", "--score"),
        ("match add A B --date 2026-02-30", "--date"),
        ("match add A B --status postponed --score 1-0", "--score"),
        ("fan add Ana --team A --happiness -1", "--happiness"),
        ("fan add Ana --team A --happiness 9007199254740992", "--happiness"),
        ("goal list --format xml", "--format"),
    ] {
        let run = cup.run(line);
        assert_eq!((run.code, run.stdout.as_str()), (Some(2), ""), "{line}: {run:#?}");
        assert!(run.stderr.contains(flag), "{line}: {run:#?}");
    }
    assert_eq!(cup.results(), "A 1 0 B in_play");
}

#[test]
fn a_file_that_is_no_database_is_refused_and_left_alone() {
    let (cup, text) = (Sandbox::new(), "a shopping list, and not a database");
    cup.write("tracker.db", text);
    cup.refused(GOAL, &["tracker.db"]);
    assert_eq!(std::fs::read_to_string(cup.db()).unwrap(), text);
}

#[test]
fn a_report_covers_the_users_own_tournaments_if_there_are_any() {
    let cup = Sandbox::new();
    cup.import_old_league();
    let goals = |flags: &str| cup.json(&format!("report goals {flags}"))["goals"].clone();
    assert_eq!(goals(""), 3);
    cup.ok(GOAL);
    assert_eq!([goals(""), goals("--all"), goals("-t 2001")], [1, 4, 3]);
    let shown = cup.ok("report goals").stdout;
    assert!(shown.contains("my-cup") && shown.contains("--all"), "{shown}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let cup = Sandbox::after(&[GOAL]);
    for format in ["table", "json", "csv", "markdown"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = cup.command(&format!("goal list --format {format}"));
        let run = Run::of(command.stdout(Stdio::from(writer)));
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{format}");
    }
}

#[test]
fn control_characters_in_names_never_reach_the_terminal() {
    let (cup, name) = (Sandbox::new(), "Red\u{1b}[31m\u{7}\u{9b}Star");
    for line in [
        format!("fan add {name} --team {name} --follows {name}"),
        format!("goal add --player {name} --team {name} --against B --minute 5"),
        format!("fan add {name} --team B"),
        format!("fan show {name}"),
        "goal list --format markdown".into(),
        "report standings".into(),
        "match show 1".into(),
    ] {
        let run = cup.run(&line);
        let shown = run.stdout + &run.stderr;
        assert!(shown.contains("Star"), "{line:?}: {shown:?}");
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{line:?}: {shown:?}");
    }
    assert_eq!(cup.json("goal list")[0]["player"], name);
}

#[test]
fn markup_formulas_and_sql_in_names_stay_text() {
    let cup = Sandbox::new();
    let names = ["<b>A|B</b>", "=SUM(1,2)", "x\"); DROP TABLE fans; --"];
    for name in names {
        cup.ok(&format!("fan add '{name}' --team A"));
    }
    assert_eq!(brief(&cup.json("fan list"), &["name"]), names.join(", "));

    let markdown = cup.ok("fan list --format markdown").stdout;
    assert!(markdown.contains("A\\|B") && !markdown.contains("<b>"), "{markdown}");
    let csv = cup.ok("fan list --format csv").stdout;
    let rows = csv::Reader::from_reader(csv.as_bytes()).into_records();
    let cells: Vec<String> = rows.map(|row| row.unwrap()[0].to_owned()).collect();
    assert_eq!(cells, [names[0], "'=SUM(1,2)", names[2]]);
}
