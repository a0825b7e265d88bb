use serde_json::json;

use crate::support::{Run, Sandbox, brief};

const GOAL: &str = "goal add --player X --team A --against B --minute 10";

#[test]
fn the_first_goal_needs_no_set_up_and_says_what_it_created() {
    let cup = Sandbox::new();
    let run = cup.ok(
        "goal add --player Messi --team Argentina --against France --minute 23 --penalty --json",
    );
    for created in ["my-cup", "team Argentina", "team France", "player Messi", "match 1"] {
        assert!(run.stderr.contains(created), "no {created:?} in {}", run.stderr);
    }
    let keys = ["id", "match", "home", "away", "home_goals", "away_goals", "fans_changed"];
    assert_eq!(brief(&json!([run.json()]), &keys), "1 1 Argentina France 1 0 0");
    let keys = ["player", "minute", "penalty", "own_goal", "distance_m", "zone"];
    assert_eq!(brief(&cup.json("goal list"), &keys), "Messi 23 true false null null");
}

#[test]
fn the_team_may_be_left_out_once_the_player_is_known() {
    let cup = Sandbox::after(&[GOAL]);
    assert_eq!(cup.json("goal add --player x --against B --minute 11")["home_goals"], 2);
    cup.refused("goal add --player Y --against A --minute 12", &["--team"]);
    cup.refused("goal add --player X --against A --minute 12", &["cannot play itself"]);
}

#[test]
fn a_quick_double_is_two_goals() {
    let goal = "goal add --player X --team A --against B --minute 90+1";
    let cup = Sandbox::after(&["fan add Ana --team A", goal, goal]);
    assert_eq!((cup.scorers(), cup.moods()), ("X 2".into(), "Ana 4".into()));
}

#[test]
fn goals_are_listed_in_the_order_of_play() {
    let cup = Sandbox::new();
    for minute in ["120", "47", "45+5"] {
        cup.ok(&format!("goal add --player X --team A --against B --minute {minute}"));
    }
    assert_eq!(brief(&cup.json("goal list"), &["id", "minute"]), "3 45, 2 47, 1 120");
}

#[test]
fn a_minute_just_past_ninety_is_kept_with_a_warning() {
    let cup = Sandbox::after(&["fan add Ana --team A"]);
    cup.notes("goal add --player X --team A --against B --minute 94", &["90+4"]);
    assert_eq!(brief(&cup.json("goal list"), &["minute"]), "94");
    assert_eq!(cup.happiness("Ana"), 1);
    assert_eq!(cup.ok("goal add --player X --against B --minute 98").stderr, "");
}

#[test]
fn writes_go_to_the_only_tournament_that_was_not_imported() {
    let cup = Sandbox::after(&["tournament add spring"]);
    cup.import_old_league();
    assert_eq!(cup.json(GOAL)["tournament"], "spring");

    cup.ok("tournament add autumn");
    cup.refused(GOAL, &["spring", "autumn", "-t"]);
    let goal = |flags: &str| {
        let mut command = cup.command(&format!("{GOAL} --json {flags}"));
        Run::of(command.env("TRACKER_TOURNAMENT", "autumn")).json()
    };
    assert_eq!(goal("")["tournament"], "autumn");
    assert_eq!(goal("-t spring")["tournament"], "spring");
    cup.refused(&format!("{GOAL} -t sprng"), &["spring"]);
}

#[test]
fn a_goal_finds_the_match_in_play_then_the_next_scheduled() {
    let cup =
        Sandbox::after(&["match add A B --date 2026-06-20", "match add B A --date 2026-06-13"]);
    assert_eq!(cup.json(GOAL)["match"], 2);
    assert_eq!(cup.json(GOAL)["away_goals"], 2);
    cup.ok("match finish 2");
    assert_eq!(cup.json(GOAL)["match"], 1);
    cup.ok("match finish 1");
    cup.refused(GOAL, &["--match 1", "match add"]);
    cup.ok("match add A B");
    assert_eq!(cup.json(GOAL)["match"], 3);
}

#[test]
fn an_imported_tournament_never_gets_a_match_implicitly() {
    let cup = Sandbox::new();
    cup.import_old_league();
    let goal = "goal add --player X --team Bears --against Wolves --minute 5 -t old-2001";
    cup.refused(goal, &["match add"]);
    assert_eq!(brief(&cup.json("match list"), &["id"]), "1, 2");
}

#[test]
fn naming_a_goal_of_a_bare_score_moves_no_fans_and_raising_it_needs_amend() {
    let cup = Sandbox::after(&["fan add Ana --team A", "match add A B --score 1-0"]);
    let goal = "goal add --player X --team A --minute 10 --match 1";
    assert_eq!(cup.json(goal)["fans_changed"], 0);
    cup.ok("goal edit 1 --minute 90+3");
    assert_eq!((cup.results(), cup.moods()), ("A 1 0 B finished".into(), "Ana 0".into()));

    cup.refused(goal, &["--amend"]);
    cup.ok(&format!("{goal} --amend"));
    assert_eq!((cup.results(), cup.moods()), ("A 2 0 B finished".into(), "Ana 1".into()));

    cup.ok("team add C");
    cup.refused("goal add --player Z --team C --minute 5 --match 1", &["C is not in match 1"]);
    cup.refused("goal add --player X --team A --minute 5 --match 9", &["no match 9"]);
}

#[test]
fn cards_and_saves_change_neither_score_nor_fans() {
    let card = "card add --player X --team A --against B --minute";
    let cup = Sandbox::after(&["fan add Ana --team A", &format!("{card} 10")]);
    assert!(cup.ok(&format!("{card} 20")).stdout.contains("sent off"));
    cup.ok("card add --player Y --team B --against A --minute 30 --red");
    cup.ok("save add --team A --against B --minute 40");
    assert_eq!((cup.results(), cup.moods()), ("A 0 0 B in_play".into(), "Ana 0".into()));
    assert_eq!(brief(&cup.json("save list"), &["id", "team", "player"]), "4 A null");

    cup.refused("goal remove 1", &["no goal 1"]);
    cup.refused("card remove 4", &["no card 4"]);
    cup.ok("card remove 2");
    cup.ok("save remove 4");
    assert_eq!(brief(&cup.json("card list"), &["id", "player"]), "1 X, 3 Y");
    assert_eq!(cup.json("save list"), json!([]));
}

#[test]
fn a_cancelled_match_takes_no_events() {
    let cup = Sandbox::after(&["match add A B --status cancelled"]);
    for noun in ["goal", "card", "save"] {
        let line = format!("{noun} add --player X --team A --minute 5 --match 1");
        cup.refused(&line, &["cancelled", "--status in-play"]);
    }
}

#[test]
fn an_id_outside_the_named_tournament_is_refused() {
    let cup = Sandbox::after(&[GOAL, "tournament add other"]);
    for line in ["goal add --player X --minute 5 --match 1", "goal edit 1 --minute 5"] {
        cup.refused(&format!("{line} -t other"), &["match 1 is in my-cup"]);
        cup.refused(&format!("{line} -t nowhere"), &["no tournament"]);
        cup.ok(&format!("{line} -t my-cup"));
    }
}

#[test]
fn an_event_after_a_sending_off_is_kept_with_a_warning() {
    let cup = Sandbox::after(&["card add --player X --team A --against B --minute 30 --red"]);
    assert_eq!(cup.ok(GOAL).stderr, "");
    cup.notes("goal add --player X --against B --minute 50", &["already been sent off"]);
}

#[test]
fn details_that_contradict_each_other_are_refused() {
    let cup = Sandbox::after(&[GOAL]);
    for (details, cause) in [
        ("--penalty --own-goal", "own goal"),
        ("--penalty --zone outside-box", "inside the box"),
        ("--distance 60m --zone inside-box", "60 m"),
    ] {
        cup.refused(&format!("{GOAL} {details}"), &[cause]);
        cup.refused(&format!("goal edit 1 {details}"), &[cause]);
    }
    cup.notes("goal edit 1", &["nothing changed"]);
}
