use crate::support::{Sandbox, brief};
use crate::{drawn, game, matches, play_on, play_out, table};

const FIGURES: &[&str] = &["team", "played", "points"];

#[test]
fn void_strikes_a_teams_matches_keep_awards_the_rest_and_reinstating_undoes_both() {
    let cup = drawn(4, "--advance 2");
    cup.ok("card add --player Reed --team D --against A --minute 5 --red");
    cup.ok("match finish 1 --score 1-0");
    cup.ok("goal add --player Tan --team A --against B --minute 5");
    let before = cup.json("export");
    cup.ok("tournament withdraw cup A --results void");
    assert_eq!(table(&cup, FIGURES), "B 0 0, C 0 0, D 0 0, A 0 0");
    assert_eq!(cup.json("report discipline")[0]["red"], 1);
    cup.refused("match finish 4 --score 1-0", &["A withdrew", "tournament reinstate cup A"]);
    cup.ok("tournament withdraw cup A --results keep");
    assert_eq!(table(&cup, FIGURES), "B 1 3, C 1 3, D 1 0, A 3 3");
    cup.ok("tournament reinstate cup A");
    assert_eq!(cup.json("export"), before);
    cup.refused("tournament reinstate cup A", &["not withdrawn"]);
}

#[test]
fn a_winner_that_withdraws_does_not_qualify() {
    let cup = drawn(4, "--advance 2");
    play_on(&cup, |_| true);
    cup.ok("tournament withdraw cup A --results keep");
    assert_eq!(table(&cup, &["team", "advances"]), "B true, C true, D false, A false");
    assert_eq!(play_out(&cup)["champion"], "B");
}

#[test]
fn a_table_that_later_matches_rest_on_stands_and_the_team_forfeits_its_tie() {
    let cup = drawn(4, "--advance 4");
    play_on(&cup, |_| true);
    cup.ok("match finish 8 --score 1-0");
    assert!(cup.ok("tournament withdraw cup A --results void").stderr.contains("stands"));
    assert_eq!(
        table(&cup, &["team", "points", "advances"]),
        "A 9 false, B 6 true, C 3 true, D 0 true"
    );
    assert_eq!([&game(&cup, 7)["status"], &game(&cup, 9)["home"]], ["awarded", "D"]);
    cup.ok("check");
}

#[test]
fn a_team_that_withdraws_between_legs_is_out_whatever_its_lead() {
    let cup = drawn(4, "--knockout --knockout-legs 2");
    cup.ok("match finish 1 --score 0-9");
    cup.ok("tournament withdraw cup A --results keep");
    let tie = &cup.json("report bracket")[0]["rounds"][0]["ties"][0];
    assert_eq!([&tie["winner"], &tie["decided_by"]], ["D", "walkover"]);
}

#[test]
fn a_forfeit_earns_what_the_rules_score_would_and_a_double_one_nothing() {
    let cup = drawn(4, "");
    cup.ok("tournament edit cup --rules youth-cup");
    cup.ok("match forfeit 1 --by D");
    cup.ok("match forfeit 2 --by both");
    assert_eq!(table(&cup, &["team", "lost", "points"]), "A 0 10, B 1 0, C 1 0, D 1 0");
    assert_eq!(brief(&cup.json("report all-time"), &["drawn", "points"]), "0 10, 0 0, 0 0, 0 0");
    cup.write("rules.json", r#"{"extends": "youth-cup", "forfeit": "2-0"}"#);
    cup.ok("tournament edit cup --rules rules.json");
    assert_eq!(
        (&matches(&cup)[0]["home_goals"], table(&cup, &["points"])),
        (&2.into(), "9, 0, 0, 0".into())
    );
    cup.ok("match finish 1 --score 0-1");
    assert!(matches(&cup)[0]["forfeit"].is_null());
    cup.write("rules.json", r#"{"forfeit": "0-0"}"#);
    cup.refused("rules check rules.json", &["no winner"]);
}

fn order_under(rules: &str, results: &[&str]) -> String {
    let cup = Sandbox::new();
    cup.write("rules.json", rules);
    cup.ok("tournament add cup --rules rules.json");
    for result in results {
        let (teams, score) = result.rsplit_once(' ').unwrap();
        cup.ok(&format!("match add {teams} --score {score}"));
    }
    table(&cup, &["position", "team", "goal_difference"])
}

#[test]
fn a_cap_limits_each_matchs_difference() {
    let results = ["A C 9-0", "A D 1-0", "B C 3-0", "B D 3-0"];
    assert_eq!(
        order_under(r#"{"goal_difference_cap": 4}"#, &results),
        "1 B 6, 2 A 5, 3 D -4, 4 C -7"
    );
}

#[test]
fn teams_are_split_by_goals_against_clean_sheets_and_the_meeting_of_just_two() {
    let by = |name: &str, results: &[&str]| {
        order_under(&format!(r#"{{"tiebreakers": ["{name}"]}}"#), results)
    };
    let results = ["A C 9-2", "A D 9-0", "B C 2-1", "B D 1-0", "C D 0-0"];
    assert!(by("goals_against", &results).starts_with("1 B 2, 2 A 16"));
    assert!(by("clean_sheets", &["A C 9-1", "B C 1-0"]).starts_with("1 B 1, 2 A 8"));
    assert!(by("head_to_head_of_two", &["B A 1-0", "A C 9-0"]).starts_with("1 B 1, 2 A 8"));
    assert_eq!(
        by("head_to_head_of_two", &["B A 1-0", "A C 9-0", "C B 1-0"]),
        "1 A 8, 1 B 0, 1 C -8"
    );
}
