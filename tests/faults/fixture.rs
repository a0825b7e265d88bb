//! Files in format 1, made by `make-fixture.sh`, which every later version must still read.

use crate::support::{Sandbox, brief};

pub const DATABASE: &[u8] = include_bytes!("format-1.db");

pub fn opened() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("tracker.db", DATABASE);
    sandbox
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

#[test]
fn the_database_gives_the_same_reports() {
    let sandbox = opened();
    assert_reports(&sandbox);
    let history = |fan| brief(&sandbox.json(&format!("fan show {fan}"))["history"], &["happiness"]);
    assert_eq!(history("Noor"), "3, 8, 7, 16");
    assert_eq!(history("Luc"), "10, 8, 8, 5, 6");
}

#[test]
fn the_database_can_be_written_to() {
    let sandbox = opened();
    sandbox.ok("match add Lions Bears -t cup");
    sandbox.ok("goal add -t cup --player 'Ana Ruiz' --against Bears --minute 5");
    assert_eq!(sandbox.json("fan show Noor")["happiness"], 34);
    assert_eq!(sandbox.json("check")["events"], 6);
}

#[test]
fn the_database_remembers_what_was_corrected_and_removed() {
    let sandbox = opened();
    sandbox.write(
        "league.csv",
        "date,home,away,score\n2026-03-01,Otters,Herons,2-1\n2026-03-08,Herons,Badgers,0-0\n\
         2026-03-15,Badgers,Otters,1-3\n2026-03-22,Herons,Otters,5-0\n",
    );
    sandbox.ok("import league.csv -t league");
    assert_reports(&sandbox);
}

#[test]
fn the_exports_give_the_same_reports() {
    let sandbox = Sandbox::new();
    sandbox.write("cup.json", include_str!("format-1-cup.json"));
    sandbox.write("league.json", include_str!("format-1-league.json"));
    sandbox.ok("import cup.json league.json");
    assert_reports(&sandbox);
}

#[test]
fn the_database_names_no_real_folder() {
    let text = String::from_utf8_lossy(DATABASE);
    let neutral = text.matches("/fixture/league.csv").count();
    assert!(neutral > 0);
    assert_eq!(text.matches("/league.csv").count(), neutral);
}
