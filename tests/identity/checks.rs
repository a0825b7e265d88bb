//! What `check` finds odd. None of it fails the check.

use crate::support::Sandbox;
use crate::{drawn, imported, knockout};

#[track_caller]
fn assert_warns(cup: &Sandbox, words: &str) {
    let run = cup.ok("check --json");
    let warnings = run.json()["warnings"].to_string();
    assert!(warnings.contains(words) && run.stderr.contains(words), "{run:#?}");
    assert_eq!(run.json()["ok"], true);
}

#[test]
fn a_team_in_two_groups() {
    let cup = drawn("--teams A,B,C,D --groups 2");
    cup.ok("match add A B --group B");
    assert_warns(&cup, "A play in both Group A and Group B");
}

#[test]
fn a_team_twice_in_a_round() {
    let semi_finals = imported("stage,home,away,score\nSemi-final,A,B,\nSemi-final,A,C,\n");
    assert_warns(&semi_finals, "A play twice in one round, in matches 1 and 2");
    let league = drawn("--teams A,B,C,D");
    league.ok("match edit 3 --round 1");
    assert_warns(&league, "twice in one round");
    let play_offs = imported("stage,home,away,score\nPlay-offs,A,B,1-0\nPlay-offs,A,C,1-0\n");
    assert_eq!(play_offs.ok("check").stderr, "");
}

#[test]
fn an_eliminated_team_in_a_later_round() {
    let cup =
        imported("stage,home,away,score\nSemi-final,A,B,1-0\nSemi-final,C,D,1-0\nFinal,B,C,1-0\n");
    assert_warns(&cup, "B are in match 3, although the results put them out");
    let groups =
        Sandbox::after(&["tournament add cup --advance 1", "match add A B --group A --score 1-0"]);
    groups.ok("match add C D --group B --score 1-0");
    groups.ok("match add B C --stage final");
    assert_warns(&groups, "B are in match 3");
}

#[test]
fn a_clash_of_pitch_or_team() {
    let cup = drawn("--teams A,B,C,D");
    cup.ok("tournament plan cup --start '2027-06-12 09:00' --pitches 2 --halves 2x10");
    assert_eq!(cup.ok("check").stderr, "");
    cup.ok("match edit 2 --pitch 1 --time 09:00");
    cup.ok("match edit 1 --pitch 1");
    assert_warns(&cup, "clashes on pitch 1");
    cup.ok("match edit 2 --pitch 2");
    cup.ok("match add A Parents --friendly --date '2027-06-12 09:05' --pitch 3");
    assert_warns(&cup, "clashes for A");
}

#[test]
fn a_slot_that_nothing_can_fill() {
    let cup = knockout();
    cup.ok("match remove 1");
    assert_warns(&cup, "a slot that no result can fill");
    let typed = Sandbox::after(&["match add A B --group A", "match add 1A 3A --stage final"]);
    assert_warns(&typed, "a slot that no result can fill");
}
