//! Teams level on points.

use serde_json::json;

use crate::support::brief;
use crate::{assert_mentions, cup, results, table};

#[test]
fn the_order_of_tie_breakers_decides() {
    let sandbox = cup(2, &results("A 1-0 B, A 1-0 C, D 1-0 A, B 5-0 C, B 1-0 D, C 1-0 D"));
    let keys = ["team", "separated_by"];
    assert_eq!(
        table(&sandbox, "--rules head-to-head-first", &keys),
        "A head_to_head, B null, C head_to_head, D null"
    );
    assert_eq!(table(&sandbox, "", &keys), "B goal_difference, A null, D goal_difference, C null");
}

#[test]
fn head_to_head_is_applied_again_in_2026() {
    let sandbox = cup(2, &results("A 2-1 B, B 1-0 C, C 1-0 A, A 1-0 D, B 4-0 D, C 1-0 D"));
    assert_eq!(table(&sandbox, "--rules fifa-2026", &["team"]), "A, B, C, D");
    assert_eq!(table(&sandbox, "--rules head-to-head-first", &["team"]), "B, A, C, D");
}

#[test]
fn level_teams_share_a_place_until_lots_are_drawn() {
    let sandbox = cup(1, &results("A 2-2 B"));
    let keys = ["position", "team", "level", "advances"];
    assert_eq!(table(&sandbox, "", &keys), "1 A true null, 1 B true null");
    sandbox.ok("tournament lots cup --order B,A");
    assert_eq!(table(&sandbox, "", &keys), "1 B false true, 2 A false false");
}

#[test]
fn lots_hold_only_for_the_teams_drawn() {
    let sandbox = cup(1, &results("A 0-0 B, B 0-0 C, C 0-0 A"));
    sandbox.ok("tournament lots cup --order B,A");
    assert_eq!(table(&sandbox, "", &["position", "team"]), "1 A, 1 B, 1 C");
}

#[test]
fn fair_play_without_cards_says_what_it_lacks() {
    let mut matches = results("A 1-1 B");
    matches[0]["records"] = json!(["goals"]);
    let sandbox = cup(1, &matches);
    let line = "report standings --rules fifa-2018";
    assert_eq!(brief(&sandbox.json(line)["undecided"], &["rule", "missing"]), "fair_play cards");
    assert_mentions(&sandbox.ok(line).stdout, &["A and B are level: fair play needs cards"]);
}

#[test]
fn a_play_off_adds_nothing_and_splits_only_its_own_two_teams() {
    let with_play_off = |list| {
        let mut matches = results(list);
        matches.last_mut().unwrap()["kind"] = json!("playoff");
        matches.iter_mut().for_each(|game| game["group"] = json!("1"));
        table(&cup(1, &matches), "--rules fifa-1954", &["position", "team", "played"])
    };
    assert_eq!(with_play_off("A 5-0 C, B 1-0 C, A 0-1 B"), "1 B 1, 2 A 1, 3 C 2");
    assert_eq!(with_play_off("A 0-0 B, B 0-0 C, C 0-0 A, A 0-1 B"), "1 A 2, 1 B 2, 1 C 2");
}

#[test]
fn the_best_next_placed_team_is_worked_out_again_under_other_rules() {
    let mut matches = results("A 3-0 B, A 3-0 C, B 1-0 C, D 0-0 E, E 0-0 F, D 1-0 F");
    for (index, game) in matches.iter_mut().enumerate() {
        game["group"] = json!((index / 3 + 1).to_string());
    }
    let sandbox = cup(1, &matches);
    sandbox.ok("tournament edit cup --advance 1 --best-next 1");
    let seconds = |args| {
        let report = sandbox.json(&format!("report standings {args}"));
        brief(&report["best_next"][0]["rows"], &["team", "points", "advances"])
    };
    assert_eq!(seconds(""), "B 3 true, E 2 false");
    assert_eq!(seconds("--win 2"), "E 2 true, B 2 false");
}
