//! `rules apply`.

use serde_json::{Value, json};

use crate::samples::samples;
use crate::support::{Sandbox, brief};
use crate::{assert_mentions, cup};

#[test]
fn it_names_who_goes_through_instead() {
    let sandbox = samples();
    let report = sandbox.json("rules apply long-range-double -t 2022");
    let keys = ["group", "now_advance", "now_out"];
    assert_eq!(brief(&report["groups"], &keys), r#"Group C ["Mexico"] ["Poland"]"#);
    let order = |side| brief(&report["groups"][0][side], &["team"]);
    assert_eq!(order("before"), "Argentina, Poland, Mexico, Saudi Arabia");
    assert_eq!(order("after"), "Argentina, Mexico, Poland, Saudi Arabia");
    assert_mentions(
        &sandbox.ok("rules apply long-range-double -t 2022").stdout,
        &["Mexico would have gone through instead of Poland"],
    );
}

#[test]
fn the_list_of_champions_gives_the_same_verdicts_on_tournaments_that_are_stored_in_part() {
    let sandbox = samples();
    for (rules, expected) in [
        ("long-range-double", "wc-1950 stands, wc-2022 open"),
        ("two-points", "wc-1950 stands, wc-2022 stands"),
    ] {
        let what_if = sandbox.json(&format!("rules apply {rules} --all"));
        let champions = sandbox.json(&format!("report champions --competition wc --rules {rules}"));
        for titles in [&what_if["titles"], &champions["editions"]] {
            assert_eq!(brief(titles, &["tournament", "verdict"]), expected, "{rules}");
        }
    }
    for question in ["rules apply no-added-time", "report champions --rules no-added-time"] {
        let answer = sandbox.ok(&format!("{question} --all")).stdout;
        assert_mentions(&answer, &["too few matches are stored"]);
        assert!(!answer.contains("never played"), "{answer}");
    }
}

#[test]
fn changed_numbers_alone_are_listed_only_for_one_tournament() {
    let sandbox = samples();
    let groups = |scope| {
        brief(&sandbox.json(&format!("rules apply three-points {scope}"))["groups"], &["stage"])
    };
    assert_eq!(groups("-t 1950"), "final round");
    assert_eq!(groups("--all"), "");
}

#[test]
fn missing_data_is_not_no_change() {
    let sandbox = samples();
    for (rules, gap) in
        [("long-range-double", "wc-1950 distance 30"), ("penalty-save-bonus", "wc-1950 saves 6")]
    {
        let report = sandbox.json(&format!("rules apply {rules} -t 1950"));
        assert_eq!(brief(&report["undecided"], &["tournament", "missing", "count"]), gap);
        assert_mentions(report["summary"][0].as_str().unwrap(), &["data is missing"]);
    }
}

#[test]
fn applying_rules_leaves_the_database_unchanged() {
    let sandbox = samples();
    let state = || (sandbox.json("report standings --all"), std::fs::read(sandbox.db()).unwrap());
    let before = state();
    for set in sandbox.json("rules list").as_array().unwrap() {
        let name = set["name"].as_str().unwrap();
        sandbox.ok(&format!("rules apply {name} --all --assume yes"));
    }
    sandbox.ok("report standings --rules revisionist --win 7");
    sandbox.ok("match show 1 --rules revisionist");
    assert!(state() == before, "the database changed");
}

fn goals(list: &[(Value, &str)]) -> Value {
    list.iter().map(|(time, obs)| json!({"event": "score", "time": time, "obs": obs})).collect()
}

/// What doubling penalties does to a final between A and B.
fn final_with_double_penalties(mut game: Value) -> (Sandbox, Value) {
    game["teams"] = json!({"home": "A", "away": "B"});
    game["stage"] = json!("final");
    let sandbox = cup(0, &[game]);
    let rule =
        r#"[{type: "special", event: "score", condition: {penalty: true}, value_factor: 2}]"#;
    sandbox.write("double.json", rule);
    let report = sandbox.json("rules apply double.json -t cup");
    (sandbox, report)
}

const WINNERS: &[&str] = &["winner_before", "winner_after", "score_after"];

#[test]
fn a_lead_after_90_minutes_makes_extra_time_void() {
    let (sandbox, report) = final_with_double_penalties(json!({
        "home_events": goals(&[(json!(10), "pk")]),
        "away_events": goals(&[(json!(20), ""), (json!(100), "pk")]),
    }));
    assert_eq!(brief(&report["knockouts"], WINNERS), "B A 2-1");
    assert_eq!(brief(&report["champions"], &["before", "after"]), "B A");
    let shown = &sandbox.json("match show 1 --rules double.json")["recalculated"];
    assert_eq!(brief(&json!([shown]), &["winner", "ends_at_90"]), "A true");
}

#[test]
fn extra_time_comes_before_the_shoot_out() {
    let (_, report) = final_with_double_penalties(json!({
        "home_events": goals(&[(json!(95), "pk")]),
        "away_events": goals(&[(json!(110), "")]),
        "shootout": [2, 4],
    }));
    assert_eq!(brief(&report["knockouts"], WINNERS), "B A 2-1 after extra time");
}

#[test]
fn a_match_left_level_has_no_winner() {
    let (_, report) = final_with_double_penalties(json!({
        "home_events": goals(&[(json!(10), "pk")]),
        "away_events": goals(&[(json!(20), ""), (json!(30), "")]),
    }));
    assert_eq!(brief(&report["knockouts"], WINNERS), "B null 2-2");
}

#[test]
fn a_revalued_goal_that_may_have_come_before_extra_time_is_reported() {
    // At 90 minutes it was 0-0 or 1-1, and only the second would now be a win for A.
    let (_, report) = final_with_double_penalties(json!({
        "home_events": goals(&[(Value::Null, "pk")]),
        "away_events": goals(&[(Value::Null, ""), (Value::Null, ""), (Value::Null, "")]),
        "extra_time": true,
    }));
    assert_eq!(brief(&report["undecided"], &["missing", "count"]), "time 4");
}

#[test]
fn a_replay_counts_only_while_the_first_match_is_still_level() {
    let game = |date, home_events: &Value, away_events: &Value| {
        json!({"teams": {"home": "A", "away": "B"}, "stage": "final", "date": date,
               "home_events": home_events, "away_events": away_events})
    };
    let near = json!([{"event": "score", "time": 10, "distance": 2}]);
    let far = json!([{"event": "score", "time": 20, "distance": 12}]);
    let sandbox = cup(0, &[game("2020-01-01", &near, &far), game("2020-01-04", &json!([]), &far)]);
    let changes =
        |rules| brief(&sandbox.json(&format!("rules apply {rules} -t cup"))["knockouts"], WINNERS);
    assert_eq!(changes("close-range-double"), "B A 2-1");
    assert_eq!(changes("long-range-double"), "");
}
