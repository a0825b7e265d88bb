use crate::support::{Sandbox, brief};

const GOAL: &str = "goal add --player X --team A --against B --minute 10";

#[test]
fn tables_count_only_matches_in_play_finished_or_awarded() {
    let cup = Sandbox::after(&[
        "match add A B --score 1-0",
        "match add A C --score 3-0 --status awarded",
        "match add A D --score 1-1 --status in-play",
        "match add B C --score 2-0 --status abandoned",
        "match add B D --status postponed",
        "match add C D --status cancelled",
        "match add D C",
    ]);
    assert_eq!(
        brief(&cup.json("match list"), &["status"]),
        "finished, awarded, in_play, abandoned, postponed, cancelled, scheduled"
    );
    assert_eq!(cup.table(&["team", "played", "points"]), "A 3 7, D 1 1, B 1 0, C 1 0");
    assert!(cup.ok("report standings").stdout.contains("in play"));
}

#[test]
fn a_match_finished_without_goals_is_a_goalless_draw() {
    let cup = Sandbox::after(&["match add A B", "match finish 1"]);
    assert_eq!(cup.results(), "A 0 0 B finished");
}

#[test]
fn an_awarded_score_replaces_the_pitch_and_invents_no_scorers() {
    let cup = Sandbox::after(&["fan add Bea --team B", GOAL, "match award 1 --score 0-3"]);
    assert_eq!(cup.table(&["team", "goals_for", "points"]), "B 3 3, A 0 0");
    assert_eq!((cup.scorers(), cup.moods()), (String::new(), "Bea 0".into()));
    cup.refused(&format!("{GOAL} --match 1 --amend"), &["awarded"]);

    cup.notes("match finish 1", &["awarded", "A 0-3 B"]);
    assert_eq!((cup.results(), cup.scorers()), ("A 1 0 B finished".into(), "X 1".into()));
}

#[test]
fn a_shoot_out_gives_a_winner_and_no_goals_points_or_cheer() {
    let cup = Sandbox::after(&["fan add Ana --team A", "match add A B --score 3-3"]);
    cup.refused("match finish 1 --shootout 4-4", &["cannot end 4-4"]);
    assert_eq!(cup.json("match finish 1 --shootout 4-2")["winner"], "A");
    assert_eq!(cup.table(&["team", "goals_for", "drawn", "points"]), "A 3 1 1, B 3 1 1");
    assert_eq!(cup.json("report goals")["goals"], 6);
    assert_eq!(cup.happiness("Ana"), 0);
    cup.refused("match add A C --score 2-1 --shootout 4-2", &["not a draw"]);
}

#[test]
fn a_correction_that_breaks_a_draw_overrules_the_shoot_out() {
    let cup = Sandbox::after(&[GOAL, "match finish 1 --score 1-1 --shootout 4-2"]);
    cup.notes("goal remove 1", &["shoot-out decides nothing"]);
    assert_eq!(cup.json("match list")[0]["winner"], "B");
    assert!(cup.ok("match list").stdout.contains("its 4-2 shoot-out does not decide it"));
}

#[test]
fn extra_time_cannot_be_denied_while_a_goal_is_in_it() {
    let cup = Sandbox::after(&["goal add --player X --team A --against B --minute 92"]);
    cup.refused("match edit 1 --no-extra-time", &["X 92'", "90+2"]);
}

#[test]
fn awarded_goals_are_not_missing_their_scorers() {
    let cup = Sandbox::after(&["match add A B", "match award 1 --score 3-0"]);
    for report in ["report goals", "report top-scorers"] {
        assert_eq!(cup.ok(report).stderr, "");
    }
}

#[test]
fn a_second_score_too_high_for_half_time_is_the_shoot_out() {
    let cup = Sandbox::new();
    cup.write("k.csv", "home,away,score\nA,B,1-1 (3-4)\nC,D,1-1 (1-0)\n");
    cup.ok("import k.csv");
    assert_eq!(brief(&cup.json("match list"), &["winner"]), "B, null");
    cup.write("k.csv", "home,away,score\nA,B,2-1 (3-4)\n");
    cup.refused("import k.csv", &["line 2", "half time"]);
}

#[test]
fn the_best_next_are_only_on_course_while_another_group_plays() {
    let cup = Sandbox::after(&[
        "tournament add cup --advance 1 --best-next 1",
        "match add A B --group X --score 1-0",
        "match add C D --group Y --score 5-0",
        "match add C D --group Y",
    ]);
    let report = cup.ok("report standings").stdout;
    let lines = report.lines().filter(|line| line.contains("  B  "));
    assert_eq!(lines.map(|line| line.ends_with("on course")).collect::<Vec<_>>(), [true; 2]);
}

#[test]
fn a_level_knockout_match_draws_a_warning_however_it_is_entered() {
    let cup = Sandbox::after(&["match add A B --stage semi-final"]);
    cup.notes("match finish 1", &["--shootout"]);
    cup.notes("match add C D --stage semi-final --score 1-1", &["--shootout"]);
}

#[test]
fn a_score_never_drops_below_its_listed_goals() {
    let cup = Sandbox::after(&[GOAL]);
    cup.refused("match finish 1 --score 0-2", &["goal remove"]);
    cup.refused("match edit 1 --status scheduled", &["already has goals"]);
    assert_eq!(cup.results(), "A 1 0 B in_play");
}

#[test]
fn an_abandoned_match_is_played_again_from_the_start() {
    let cup = Sandbox::after(&[GOAL, "match abandon 1", GOAL]);
    assert_eq!(cup.results(), "A 1 0 B abandoned, A 1 0 B in_play");
    assert_eq!(cup.scorers(), "X 1");
}

#[test]
fn a_bare_fixture_is_removed_without_asking() {
    let cup = Sandbox::after(&["match add A B", "match remove 1"]);
    assert_eq!(cup.results(), "");
}
