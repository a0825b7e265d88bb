//! Real league files, each with a quirk.

use serde_json::{Value, json};

use crate::support::{Sandbox, brief};
use crate::{assert_changed_nothing, public, row};

fn league(file: &str) -> Sandbox {
    let command = format!("import {}", public(&format!("leagues/{file}")));
    let sandbox = Sandbox::after(&[&command]);
    assert_changed_nothing(&sandbox.json(&command));
    sandbox
}

fn table(sandbox: &Sandbox, options: &str) -> Value {
    let standings = sandbox.json(&format!("report standings {options}"));
    assert_eq!(standings["tables"].as_array().unwrap().len(), 1);
    standings["tables"][0]["rows"].clone()
}

fn leader(sandbox: &Sandbox) -> String {
    brief(&json!([table(sandbox, "")[0]]), &["team", "points"])
}

fn played(sandbox: &Sandbox) -> Value {
    sandbox.json("tournament list")[0]["matches"].clone()
}

#[test]
#[ignore = "needs the public data"]
fn the_spanish_title_of_2007_turns_on_the_tie_break() {
    let sandbox = league("SP1_2006-07.csv");
    let top_two = |options| {
        let rows = table(&sandbox, options);
        brief(&json!([rows[0], rows[1]]), &["team", "points"])
    };
    assert_eq!(top_two(""), "Real Madrid 76, Barcelona 76");
    assert_eq!(top_two("--rules standard"), "Barcelona 76, Real Madrid 76");
}

#[test]
#[ignore = "needs the public data"]
fn unplayed_matches_do_not_count() {
    let sandbox = league("fr.1_2019-20.json");
    assert_eq!(played(&sandbox), 279);
    assert_eq!(leader(&sandbox), "Paris Saint-Germain 68");
}

#[test]
#[ignore = "needs the public data"]
fn an_awarded_match_counts() {
    let sandbox = league("de.1_2024-25.json");
    let awarded = json!([row(&sandbox.json("match list"), "status", "awarded")]);
    assert_eq!(
        brief(&awarded, &["home", "home_goals", "away_goals", "away"]),
        "1. FC Union Berlin 0 2 VfL Bochum 1848"
    );
    assert_eq!(row(&table(&sandbox, ""), "team", "VfL Bochum 1848")["played"], 34);
    assert_eq!(leader(&sandbox), "FC Bayern München 82");
}

#[test]
#[ignore = "needs the public data"]
fn a_deduction_counts_and_outlasts_another_import() {
    let sandbox = league("E0_2009-10.csv");
    sandbox.ok("tournament deduct e0-2009-10 --team Portsmouth --points 9 --reason administration");
    sandbox.ok(&format!("import {}", public("leagues/E0_2009-10.csv")));
    let last = json!([table(&sandbox, "")[19]]);
    assert_eq!(brief(&last, &["team", "points", "deducted"]), "Portsmouth 19 9");
}

#[test]
#[ignore = "needs the public data"]
fn two_digit_years_and_blank_and_ragged_rows() {
    let sandbox = league("E0_1993-94.csv");
    assert_eq!(played(&sandbox), 462);
    assert_eq!(sandbox.json("match list")[0]["date"], "1993-08-14");
    assert_eq!(leader(&sandbox), "Man United 92");
}

#[test]
#[ignore = "needs the public data"]
fn windows_1252() {
    let sandbox = league("EC_2020-21_partial.csv");
    assert_eq!(played(&sandbox), 173);
    assert!(brief(&table(&sandbox, ""), &["team"]).contains("King’s Lynn"));
}

#[test]
#[ignore = "needs the public data"]
fn padded_names_are_one_team() {
    let sandbox = league("N1_2010-11.csv");
    assert_eq!(table(&sandbox, "").as_array().unwrap().len(), 18);
    assert_eq!(leader(&sandbox), "Ajax 73");
}

#[test]
#[ignore = "needs the public data"]
fn scores_in_one_column() {
    let sandbox = league("footballcsv_eng.1_2013-14.csv");
    assert_eq!(played(&sandbox), 380);
    assert_eq!(table(&sandbox, "")[0]["points"], 86);
}
