//! Files in each format, made by `make-fixture.sh`, which every later version must still read.

use crate::support::{Sandbox, brief};

pub const FORMAT_1: &[u8] = include_bytes!("format-1.db");
pub const FORMAT_2: &[u8] = include_bytes!("format-2.db");
const FORMAT_3: &[u8] = include_bytes!("format-3.db");

pub fn holding(database: &[u8]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tracker.db", database);
    sandbox
}

pub fn opened() -> Sandbox {
    holding(FORMAT_1)
}

fn in_every_format(check: impl Fn(&Sandbox)) {
    [FORMAT_1, FORMAT_2, FORMAT_3].map(holding).iter().for_each(check);
}

#[track_caller]
pub fn assert_reports(sandbox: &Sandbox) {
    let table = |slug: &str| {
        let standings = sandbox.json(&format!("report standings -t {slug}"));
        brief(&standings["tables"][0]["rows"], &["team", "goals_for", "points"])
    };
    // Two points for a win, a long shot that counts double, lots and a deduction.
    assert_eq!(table("cup"), "Lions 3 2, Wolves 0 1, Bears 0 1, Tigers 1 -1");
    // With one result corrected and one removed.
    assert_eq!(table("league"), "Otters 5 6, Badgers 3 3, Herons 1 0");
    assert_eq!(
        brief(&sandbox.json("goal list -t cup"), &["player", "minute", "added", "penalty"]),
        "Ana Ruiz 12 0 false, Ana Ruiz 45 2 true, Mei Tan 70 0 false"
    );
    assert_eq!(
        brief(&sandbox.json("card list -t cup"), &["player", "minute"]),
        "Kit Shaw 50, Jo Park 88"
    );
    assert_eq!(sandbox.json("check")["ok"], true);
}

/// What format 2 added: slots, a timetable, a forfeit, a withdrawal and a renamed stage.
#[track_caller]
fn assert_cup_day(sandbox: &Sandbox) {
    let tables = &sandbox.json("report standings -t day")["tables"];
    let table = |group: usize| brief(&tables[group]["rows"], &["team", "goals_for", "withdrawn"]);
    assert_eq!(table(0), "Hares 7 false, Owls 1 false, Newts 0 false");
    assert_eq!(table(1), "Moles 5 false, Voles 5 false, Kites 0 true");
    assert_eq!(
        brief(&sandbox.json("stage list -t day"), &["origin"]),
        "declared, declared, declared"
    );
    let calendar = sandbox.ok("export -t day --format ics").stdout;
    assert!(calendar.contains("DTSTART:20260620T103500Z"), "{calendar}");
    sandbox.ok("tournament lots day --order Voles,Moles");
    let to_come = sandbox.json("match list -t day --status scheduled");
    assert_eq!(
        brief(&to_come, &["stage", "home", "away"]),
        "semi-finals Hares Moles, semi-finals Voles Owls, Grand final null null"
    );
}

/// What format 3 added: teams of a tournament's own, referees, friendlies and half-time scores.
#[track_caller]
fn assert_age_group(sandbox: &Sandbox) {
    assert_eq!(
        brief(
            &sandbox.json("match list -t u10"),
            &["kick_off", "referee", "friendly", "half_time"]
        ),
        "09:00 Ira false null, 10:00 Ira false null, 10:20 Ira false null, null null true [1,1]"
    );
    let table = &sandbox.json("report standings -t u10")["tables"][0]["rows"];
    assert_eq!(brief(table, &["team", "played", "points"]), "Hares 0 0, Kites 0 0, Moles 0 -2");
    assert_eq!(sandbox.json("tournament show u10")["team_set"], "u10");
}

#[test]
fn the_databases_give_the_same_reports() {
    in_every_format(|sandbox| {
        assert_reports(sandbox);
        let history =
            |fan| brief(&sandbox.json(&format!("fan show {fan}"))["history"], &["happiness"]);
        assert_eq!(history("Noor"), "3, 8, 7, 16");
        assert_eq!(history("Luc"), "10, 8, 8, 5, 6");
    });
    [FORMAT_2, FORMAT_3].map(holding).iter().for_each(assert_cup_day);
    assert_age_group(&holding(FORMAT_3));
}

#[test]
fn format_3_keeps_its_festival_and_a_log_that_can_be_undone() {
    let sandbox = holding(FORMAT_3);
    let festivals = sandbox.json("festival list");
    assert_eq!(brief(&festivals, &["name", "tournaments"]), r#"Youth Day ["u8","u10"]"#);
    assert_eq!(sandbox.json("tournament show u8")["hides_tables"], true);
    let log = sandbox.json("log");
    assert_eq!(log[1]["what"], "Moles had 2 points deducted: no bibs");
    sandbox.ok(&format!("undo {}", log[1]["id"]));
    assert_eq!(brief(&sandbox.json("tournament show u10")["deductions"], &["team"]), "");
    assert_eq!(sandbox.json("check")["ok"], true);
}

#[test]
fn the_databases_can_be_written_to() {
    in_every_format(|sandbox| {
        sandbox.ok("match add Lions Bears -t cup");
        sandbox.ok("goal add -t cup --player 'Ana Ruiz' --against Bears --minute 5");
        assert_eq!(sandbox.json("fan show Noor")["happiness"], 34);
        assert_eq!(sandbox.json("check")["events"], 6);
    });
}

#[test]
fn the_databases_remember_what_was_corrected_and_removed() {
    in_every_format(|sandbox| {
        sandbox.write(
            "league.csv",
            "date,home,away,score\n2026-03-01,Otters,Herons,2-1\n2026-03-08,Herons,Badgers,0-0\n\
             2026-03-15,Badgers,Otters,1-3\n2026-03-22,Herons,Otters,5-0\n",
        );
        sandbox.ok("import league.csv -t league");
        assert_reports(sandbox);
    });
}

#[test]
fn the_exports_give_the_same_reports() {
    let imported = |format: u8, slugs: &[&str]| {
        let (sandbox, here) =
            (Sandbox::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/tests/faults"));
        for slug in slugs {
            sandbox.ok(&format!("import '{here}/format-{format}-{slug}.json'"));
        }
        assert_reports(&sandbox);
        sandbox
    };
    imported(1, &["cup", "league"]);
    assert_cup_day(&imported(2, &["cup", "league", "day"]));
    let latest = imported(3, &["cup", "league", "day", "u10"]);
    assert_cup_day(&latest);
    assert_age_group(&latest);
}

#[test]
fn the_databases_name_no_real_folder() {
    for text in [FORMAT_1, FORMAT_2, FORMAT_3].map(String::from_utf8_lossy) {
        let neutral = text.matches("/fixture/league.csv").count();
        assert!(neutral > 0);
        assert_eq!(text.matches("/league.csv").count(), neutral);
    }
}
