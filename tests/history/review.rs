//! `fifa-review`, on files alone.

use serde_json::json;

use crate::support::{Sandbox, brief};
use crate::{assert_mentions, results};

const RULES: &str = r#"[
  {"name": "win", "type": "match", "event": "win", "points": 2},
  {"name": "late", "type": "single", "event": "score",
   "condition": {"after_time": "90 +0"}, "bonus_points": 1},
  {"name": "far", "type": "particular", "event": "score",
   "condition": {"distance": "+25m"}, "value_factor": "x2"},
  {"name": "keeper", "type": "particular", "event": "score",
   "condition": {"player": "goalkeeper"}, "value_factor": "x2"},
  {"name": "late save", "type": "side", "event": "pk_save",
   "condition": {"after_time": ["45 +0", "90 +0"]}, "bonus_points": 1},
  {"name": "three", "type": "side", "event": "score",
   "condition": {"at_least": 3}, "bonus_points": 1}
]"#;

const MATCH: &str = r#"{
  "teams": {"home": "Racing 1996", "away": "Racing 2001"},
  "home_events": [
    {"event": "score", "time": "45 +1", "player": "Ana", "obs": "afuera del area"},
    {"event": "booking", "time": "30", "player": "Bea"},
    {"event": "booking", "time": "70", "player": "Bea"},
    {"event": "pk_save", "time": "90 +8"}
  ],
  "away_events": [
    {"event": "score", "time": "45 +1", "player": "Cris", "obs": "pk"},
    {"event": "red_card", "time": "70", "player": "Dani"}
  ]
}"#;

const FIGURES: &[&str] = &["team", "played", "goals_for", "points", "bonus_points"];

fn racing() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("rules.json", RULES);
    sandbox.write("match.json", MATCH);
    sandbox
}

#[test]
fn an_unknown_distance_is_reported_and_does_not_double_the_goal() {
    let sandbox = racing();
    let run = sandbox.fifa_review("--rules rules.json --match match.json");
    assert_eq!(brief(&run.json(), FIGURES), "Racing 1996 1 1 2 1, Racing 2001 1 1 1 0");
    assert_mentions(&run.stderr, &["\"far\"", "distance of 1 goal is unknown", "45+1"]);
    assert_eq!(run.stderr.lines().count(), 1, "{}", run.stderr);
    assert!(!sandbox.db().exists());
}

#[test]
fn assuming_yes_doubles_it_and_still_warns() {
    let run = racing().fifa_review("--rules rules.json --match match.json --assume yes");
    assert_eq!(brief(&run.json(), FIGURES), "Racing 1996 1 2 3 1, Racing 2001 1 1 0 0");
    assert_mentions(&run.stderr, &["distance of 1 goal is unknown"]);
}

#[test]
fn a_repeated_pair_counts_twice_with_a_warning() {
    let sandbox = Sandbox::new();
    sandbox.write("one.json", results("Lions 1-0 Bears")[0].to_string());
    sandbox.write("two.json", results("Bears 2-2 Lions")[0].to_string());
    let run = sandbox.fifa_review("--match one.json --match two.json");
    assert_eq!(brief(&run.json(), FIGURES), "Lions 2 3 4 0, Bears 2 2 1 0");
    assert_mentions(&run.stderr, &["Bears and Lions repeats"]);
}

#[test]
fn a_shoot_out_is_a_draw_in_a_table() {
    let sandbox = Sandbox::new();
    let game = json!({"teams": {"home": "A", "away": "B"}, "score": [3, 3], "shootout": [4, 2]});
    sandbox.write("match.json", game.to_string());
    let rows = sandbox.fifa_review("--match match.json").json();
    assert_eq!(brief(&rows, &["team", "goals_for", "drawn", "points"]), "A 3 1 1, B 3 1 1");
}

#[test]
fn a_youth_cup_rewards_goals_and_clean_sheets() {
    let sandbox = Sandbox::new();
    sandbox.write("matches.json", json!(results("A 0-0 B, C 4-4 D, E 5-0 F")).to_string());
    let run = sandbox.fifa_review("--rules youth-cup --match matches.json");
    assert_eq!(brief(&run.json(), &["team", "points"]), "E 10, C 6, D 6, A 4, B 4, F 0");
    assert_eq!(run.stderr, "");
}

#[test]
fn a_stated_zone_needs_no_distance() {
    let run = racing().fifa_review("--rules outside-box-double --match match.json");
    assert_eq!(brief(&run.json(), FIGURES), "Racing 1996 1 2 3 0, Racing 2001 1 1 0 0");
    assert_eq!(run.stderr, "");
}
