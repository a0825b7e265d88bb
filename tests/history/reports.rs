//! Reports across matches, and one match under rules.

use serde_json::json;

use crate::samples::samples;
use crate::support::brief;
use crate::{assert_mentions, cup, results, table};

#[test]
fn standings_as_of_a_day_include_that_day() {
    let sandbox = samples();
    let as_of = |day| table(&sandbox, &format!("-t 1950 --as-of {day}"), &["team", "points"]);
    assert_eq!(as_of("1950-07-12"), "Brazil 2, Spain 1, Uruguay 1, Sweden 0");
    assert_eq!(as_of("1950-07-13"), "Brazil 4, Uruguay 3, Spain 1, Sweden 0");
    let run = sandbox.ok("report standings -t 1950 --as-of 1950-07-13");
    assert!(!run.stdout.contains("champion"), "{}", run.stdout);
}

#[test]
fn as_of_warns_of_undated_matches() {
    let run = cup(1, &results("A 1-0 B")).ok("report standings --as-of 2020-01-01");
    assert_mentions(&run.stderr, &["1 match with no date"]);
}

#[test]
fn the_all_time_table_uses_each_eras_points_unless_told_otherwise() {
    let sandbox = samples();
    let top = |args| {
        let rows = sandbox.json(&format!("report all-time --limit 2 {args}"));
        brief(&rows, &["team", "played", "drawn", "points"])
    };
    assert_eq!(top(""), "Argentina 7 2 14, Uruguay 3 1 5");
    assert_eq!(top("--rules three-points"), "Argentina 7 2 14, Uruguay 3 1 7");
}

#[test]
fn head_to_head_counts_a_shoot_out_as_a_draw() {
    let sandbox = samples();
    let report = sandbox.json("report head-to-head Francia AR");
    assert_eq!(brief(&json!([report]), &["played", "drawn"]), "1 1");
    let keys = ["team", "won", "goals", "shootouts_won"];
    assert_eq!(brief(&report["teams"], &keys), "France 0 3 0, Argentina 0 3 1");
    assert_eq!(sandbox.json("report head-to-head Brazil Poland")["played"], 0);
    sandbox.refused("report head-to-head Argentina AR", &["Argentina"]);
}

#[test]
fn discipline_tells_second_yellows_from_direct_reds() {
    let card = |event, time, player| json!({"event": event, "time": time, "player": player});
    let game = json!({
        "teams": {"home": "A", "away": "B"},
        "home_events": [card("booking", 10, "Ana"), card("booking", 20, "Ana")],
        "away_events": [card("booking", 30, "Bea"), card("red_card", 40, "Bea")],
    });
    let rows = cup(1, &[game]).json("report discipline");
    let keys = ["team", "yellow", "second_yellow", "red", "fair_play"];
    assert_eq!(brief(&rows, &keys), "B 1 0 1 -5, A 2 1 0 -3");
}

#[test]
fn the_bracket_runs_to_the_champion() {
    let bracket = &samples().json("report bracket -t 2022")[0];
    assert_eq!(bracket["champion"], "Argentina");
    let rounds = bracket["rounds"].as_array().unwrap();
    let ties: Vec<_> = rounds.iter().map(|round| &round["ties"][0]).collect();
    assert_eq!(
        brief(&json!(ties), &["home", "away", "winner"]),
        "Argentina Australia Argentina, Netherlands Argentina Argentina, \
         Argentina Croatia Argentina, Argentina France Argentina"
    );
}

#[test]
fn a_timeline_keeps_added_time_in_its_half_and_shows_each_rule_that_fired() {
    let goals = ["120", "47", "45+5"].map(|time| json!({"event": "score", "time": time}));
    let sandbox = cup(1, &[json!({"teams": {"home": "A", "away": "B"}, "home_events": goals})]);
    let after = |time| {
        json!({"name": time, "type": "single", "event": "score", "bonus_points": 1,
               "condition": {"after_time": time}})
    };
    sandbox.write("rules.json", json!([after("45 +0"), after("90 +0")]).to_string());
    let shown = sandbox.json("match show 1 --rules rules.json");
    assert_eq!(brief(&shown["events"], &["minute", "added"]), "45 5, 47 0, 120 0");
    let fired = [0, 1, 2].map(|event| brief(&shown["events"][event]["rules"], &["rule"]));
    assert_eq!(fired, ["45 +0", "", ""]);
    assert_eq!(shown["recalculated"]["points"], json!({"home": 4, "away": 0}));
    assert_mentions(&sandbox.ok("match show 1 --rules rules.json").stdout, &["45 +0"]);
}
