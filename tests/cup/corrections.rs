use crate::support::{Sandbox, brief};

const FANS: [&str; 2] =
    ["fan add Ana --team A --follows X --happiness 3", "fan add Bea --team B --happiness 1"];
const X_SCORES: &str = "goal add --player X --team A --against B --minute 10";

fn one_nil() -> Sandbox {
    Sandbox::after(&[FANS[0], FANS[1], X_SCORES])
}

#[test]
fn an_own_goal_counts_for_the_other_team_and_is_nobodys() {
    let cup = one_nil();
    cup.ok("goal add --player X --team A --against B --minute 20 --own-goal");
    assert_eq!(cup.results(), "A 1 1 B in_play");
    assert_eq!(cup.scorers(), "X 1");
    assert_eq!(cup.moods(), "Ana 8, Bea 2");
    let goals = cup.json("goal list");
    assert_eq!(brief(&goals, &["team", "against", "counts_for"]), "A B A, A B B");
}

#[test]
fn a_goal_edited_into_an_opponents_own_goal_keeps_the_score() {
    for team in ["", "--team B", "--against A", "--team B --against A"] {
        let cup = one_nil();
        cup.ok(&format!("goal edit 1 --own-goal --player Y {team}"));
        assert_eq!(cup.results(), "A 1 0 B in_play", "{team}");
        assert_eq!((cup.scorers(), cup.moods()), (String::new(), "Ana 4, Bea 1".into()));

        cup.ok("goal edit 1 --no-own-goal --player X");
        assert_eq!((cup.scorers(), cup.moods()), ("X 1".into(), "Ana 8, Bea 1".into()));
    }
}

#[test]
fn a_goal_edited_into_the_scorers_own_goal_changes_sides_and_says_so() {
    let cup = one_nil();
    cup.notes("goal edit 1 --own-goal", &["now counts for B"]);
    assert_eq!(cup.results(), "A 0 1 B in_play");
    assert_eq!(cup.moods(), "Ana 3, Bea 2");
}

#[test]
fn removing_the_only_goal_leaves_a_draw_and_the_fans_as_before() {
    let cup = one_nil();
    cup.ok("match finish 1");
    assert_eq!(cup.table(&["team", "points"]), "A 3, B 0");
    cup.ok("goal remove 1");
    assert_eq!(cup.table(&["team", "points"]), "A 1, B 1");
    assert_eq!(cup.moods(), "Ana 3, Bea 1");
    cup.refused("goal remove 1", &["no goal 1", "goal list"]);
}

#[test]
fn an_edit_changes_only_what_it_names() {
    let cup = Sandbox::after(&[FANS[0], &format!("{X_SCORES} --penalty")]);
    let goal = || brief(&cup.json("goal list"), &["minute", "added", "penalty", "distance_m"]);
    cup.ok("goal edit 1 --minute 90+2");
    assert_eq!((goal().as_str(), cup.happiness("Ana")), ("90 2 true null", 12));
    cup.ok("goal edit 1 --no-penalty --distance 25.5m");
    assert_eq!(goal(), "90 2 false 25.5");
    cup.refused("goal edit 1 --against C", &["no team"]);
}

#[test]
fn a_replay_uses_the_fans_players_and_levels_of_the_time() {
    let cup = Sandbox::after(&[
        FANS[0],
        "fan add Luc --team B --fanaticism 1 --happiness 20",
        X_SCORES,
        X_SCORES,
        "fan follow Ana Z",
        "fan set-fanaticism Luc 5",
        "fan add Eva --team A",
        X_SCORES,
    ]);
    assert_eq!(cup.moods(), "Ana 19, Luc 13, Eva 1");
    cup.ok("goal remove 1");
    assert_eq!(cup.moods(), "Luc 14, Ana 9, Eva 1");
}

#[test]
fn a_correction_floors_a_fan_and_says_so() {
    let cup = Sandbox::after(&[
        "fan add Luc --team A --fanaticism 2 --happiness 1",
        X_SCORES,
        "goal add --player Y --team B --against A --minute 20",
    ]);
    cup.notes("goal remove 1", &["Luc", "floored at 0"]);
    assert_eq!(cup.happiness("Luc"), 0);
    assert_eq!(cup.json("check")["ok"], true);
}

#[test]
fn removing_a_match_or_tournament_needs_yes_and_takes_the_fans_back() {
    for removal in ["match remove 1", "tournament remove my-cup"] {
        let cup = one_nil();
        cup.refused(removal, &["--yes"]);
        assert_eq!(cup.results(), "A 1 0 B in_play");
        assert_eq!(cup.json(&format!("{removal} --yes"))["fans_changed"], 1);
        assert_eq!((cup.results(), cup.moods()), (String::new(), "Ana 3, Bea 1".into()));

        cup.ok(X_SCORES);
        assert_eq!(cup.happiness("Ana"), 8);
        assert_eq!(cup.json("check")["ok"], true);
    }
}
