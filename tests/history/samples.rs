//! The matches that ship in the binary.

use serde_json::json;

use crate::support::{Sandbox, brief};
use crate::{assert_mentions, table};

pub fn samples() -> Sandbox {
    Sandbox::after(&["import samples"])
}

#[test]
fn uruguay_win_1950_on_either_points() {
    let sandbox = samples();
    let keys = ["team", "points", "advances"];
    assert_eq!(
        table(&sandbox, "-t 1950", &keys),
        "Uruguay 5 true, Brazil 4 false, Sweden 2 false, Spain 1 false"
    );
    assert_eq!(
        table(&sandbox, "-t wc-1950 --stage 'final round' --win 3", &keys[..2]),
        "Uruguay 7, Brazil 6, Sweden 3, Spain 1"
    );
}

#[test]
fn group_c_under_three_rules() {
    let sandbox = samples();
    let group = |rules, keys: &[&str]| {
        let args = format!("-t 2022 --group C --rules {rules}");
        assert_eq!(sandbox.json(&format!("report standings {args}"))["undecided"], json!([]));
        table(&sandbox, &args, keys)
    };
    let keys = ["team", "points", "goals_for", "goals_against", "advances"];
    assert_eq!(
        group("second-half-outside-box-double", &keys),
        "Argentina 6 6 2 true, Poland 4 2 2 true, Mexico 4 3 4 false, Saudi Arabia 3 3 6 false"
    );
    assert_eq!(
        group("long-range-double", &keys),
        "Argentina 6 5 2 true, Mexico 4 3 3 true, Poland 4 2 2 false, Saudi Arabia 3 3 6 false"
    );
    assert_eq!(
        group("penalty-save-bonus", &["team", "points", "bonus_points"]),
        "Argentina 6 0, Poland 6 2, Mexico 5 1, Saudi Arabia 3 0"
    );
}

#[test]
fn each_bonus_point_is_explained() {
    let run = samples().ok("report standings -t 2022 --rules penalty-save-bonus --explain");
    assert_mentions(
        &run.stdout,
        &[
            "Argentina above Poland on goal difference, +3 to 0.",
            "Mexico +1 for \"penalty saved\" against Poland",
            "Poland +1 for \"penalty saved\" against Saudi Arabia",
            "Poland +1 for \"penalty saved\" against Argentina",
        ],
    );
}

pub fn assert_argentina_in_2022(sandbox: &Sandbox) {
    let report = |name| sandbox.json(&format!("report {name} --team Argentina -t wc-2022"));
    assert_eq!(report("goals")["goals"], 15);
    let penalties = report("penalty-scorers");
    assert_eq!(penalties["count"], 1);
    assert_eq!(brief(&penalties["players"], &["player", "penalties"]), "Lionel Messi 4");
    let victims = brief(&report("top-scored-against --limit 1"), &["rank", "team", "goals"]);
    assert_eq!(victims, "1 Croatia 3, 1 France 3");
}

#[test]
fn argentina_in_2022() {
    assert_argentina_in_2022(&samples());
}

#[test]
fn the_demo_answers_its_questions_and_can_be_run_again() {
    let sandbox = Sandbox::new();
    let facts = || {
        ["tournament list", "match list", "goal list", "fan list"].map(|line| sandbox.json(line))
    };
    let first = sandbox.ok("demo").stdout;
    let before = facts();
    assert_eq!(sandbox.ok("demo").stdout, first);
    assert_eq!(facts(), before);
    insta::assert_snapshot!("demo", first.replace(sandbox.db().to_str().unwrap(), "[DATABASE]"));
}

#[test]
fn a_timeline_in_csv_names_the_rules_that_fired() {
    let sandbox = Sandbox::after(&["import samples"]);
    let id = &sandbox.json("goal list --player Chávez")[0]["match"];
    let csv = sandbox.ok(&format!("match show {id} --rules long-range-double --format csv")).stdout;
    let fired: Vec<_> = csv.lines().filter(|line| line.contains("long range")).collect();
    assert!(matches!(fired[..], [line] if line.contains("Chávez")), "{csv}");
}
