//! Stored and built-in rule sets.

use crate::support::{Sandbox, brief};
use crate::{cup, results, table};

const FIVE: &str = r#"[{"name": "big win", "type": "match", "event": "win", "points": 5}]"#;

fn with_five() -> Sandbox {
    let sandbox = cup(1, &results("A 1-0 B, B 0-0 C"));
    sandbox.write("five.json", FIVE);
    sandbox.ok("rules add five five.json");
    sandbox
}

fn points(sandbox: &Sandbox, args: &str) -> String {
    table(sandbox, args, &["team", "points"])
}

#[test]
fn a_stored_set_outlives_its_file_until_removed() {
    let sandbox = with_five();
    std::fs::remove_file(sandbox.path("five.json")).unwrap();
    assert!(brief(&sandbox.json("rules list"), &["name", "built_in"]).starts_with("five false,"));
    assert_eq!(brief(&sandbox.json("rules show five")["rules"], &["name", "points"]), "big win 5");
    assert_eq!(points(&sandbox, "--rules five"), "A 5, C 1, B 1");
    sandbox.refused("report standings --rules fiev", &["five"]);
    sandbox.ok("rules remove five");
    sandbox.refused("report standings --rules five", &["no rule set"]);
}

#[test]
fn check_restates_each_rule() {
    let checked = with_five().json("rules check five.json");
    assert_eq!(brief(&checked["rules"], &["name", "meaning"]), "big win A win is worth 5 points.");
}

#[test]
fn a_name_in_use_is_not_overwritten_by_accident() {
    let sandbox = with_five();
    sandbox.write("four.json", FIVE.replace('5', "4"));
    sandbox.refused("rules add five four.json", &["--replace"]);
    sandbox.refused("rules add standard four.json", &["built-in"]);
    sandbox.refused("rules remove standard", &["built in"]);
    sandbox.ok("rules add five four.json --replace");
    assert_eq!(points(&sandbox, "--rules five"), "A 4, C 1, B 1");
}

#[test]
fn official_rules_can_be_replaced_and_are_the_base_of_a_what_if() {
    let sandbox = with_five();
    sandbox.ok("tournament edit cup --rules five");
    assert_eq!(points(&sandbox, ""), "A 5, C 1, B 1");
    sandbox.write("draw.json", r#"[{"type": "match", "event": "tie", "points": 2}]"#);
    assert_eq!(points(&sandbox, "--rules draw.json"), "A 5, C 2, B 2");
    assert_eq!(points(&sandbox, "--rules standard"), "A 3, C 1, B 1");
    sandbox.refused("rules remove five", &["official rule set of cup"]);
}

#[test]
fn a_set_extends_another_but_never_itself() {
    let sandbox = with_five();
    let child = r#"{extends: "five", rules: [{type: "match", event: "loss", points: -1}]}"#;
    sandbox.write("child.json", child);
    sandbox.ok("rules add child child.json");
    assert_eq!(points(&sandbox, "--rules child"), "A 5, C 1, B 0");
    sandbox.refused("rules remove five", &["\"child\" extends"]);
    sandbox.write("loop.json", r#"{extends: "child", rules: []}"#);
    sandbox.refused("rules add five loop.json --replace", &["circle"]);
    assert_eq!(points(&sandbox, "--rules child"), "A 5, C 1, B 0");
}
