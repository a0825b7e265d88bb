//! Changes that leave a printed programme alone.

use serde_json::Value;

use crate::shared_pitches::{PLAN, all_matches, assert_none_shares, fair, span};
use crate::support::brief;
use crate::{drawn, game, matches};

/// The ids of the matches whose day, time or pitch differs in `after`.
fn moved(before: &[Value], after: &[Value]) -> Vec<u64> {
    let has_moved = |old: &&Value| {
        let new = after.iter().find(|new| new["id"] == old["id"]).unwrap();
        ["date", "kick_off", "pitch"].iter().any(|key| old[key] != new[key])
    };
    let mut ids: Vec<u64> =
        before.iter().filter(has_moved).map(|old| old["id"].as_u64().unwrap()).collect();
    ids.sort_unstable();
    ids
}

#[test]
fn a_late_entry_moves_only_the_rounds_that_must_follow_its_matches() {
    let fair = fair();
    fair.ok(PLAN);
    let before = all_matches(&fair);
    let added = fair.json("tournament schedule u8 --teams Latecomers --group A");
    assert_eq!(added.as_array().unwrap().len(), 4);
    let kept = fair.ok("festival plan fair --keep");
    let after = all_matches(&fair);
    let moved = moved(&before, &after);
    assert_eq!(moved, [13, 14, 15]);
    assert_eq!(kept.stderr.matches("had to move").count(), moved.len(), "{kept:?}");
    assert!(moved.iter().all(|id| kept.stderr.contains(&format!("(match {id})"))));
    assert_none_shares(&after, "pitch");
    assert!(fair.ok("festival plan fair --keep").stdout.contains("none was moved"));
}

#[test]
fn a_team_that_phones_in_late_has_only_its_early_matches_moved() {
    let cup = drawn(4, "");
    cup.ok("tournament plan cup --start '2027-06-12 09:00' --pitches 2 --halves 2x10");
    let before = matches(&cup);
    cup.ok("tournament plan cup --keep --not-before A=09:15");
    let first = before.iter().find(|game| game["home"] == "A" || game["away"] == "A").unwrap();
    assert_eq!(moved(&before, &matches(&cup)), [first["id"].as_u64().unwrap()]);
}

#[test]
fn a_new_match_is_not_put_in_the_past() {
    let cup = drawn(3, "");
    cup.ok("tournament plan cup --start '2027-06-12 09:00' --pitches 2 --halves 2x10");
    cup.ok("match finish 1 --score 1-0");
    cup.ok("match edit 2 --status in-play");
    cup.ok("match add Parents Coaches --friendly");
    assert_eq!(
        brief(&cup.json("tournament plan cup --keep"), &["id", "kick_off", "pitch"]),
        "4 09:40 2"
    );
}

#[test]
fn two_matches_of_a_festival_exchange_their_times_and_then_outlast_a_new_plan() {
    let fair = fair();
    fair.ok(PLAN);
    let place = |id| brief(&vec![game(&fair, id)].into(), &["date", "kick_off", "pitch"]);
    let (one, other) = (place(1), place(20));
    fair.ok("match swap 1 20");
    assert_eq!((place(20), place(1)), (one.clone(), other.clone()));
    assert!(fair.ok(PLAN).stderr.contains("set by hand"));
    assert_eq!((place(20), place(1)), (one.clone(), other));
    fair.ok(&format!("{PLAN} --afresh"));
    assert_eq!(place(1), one);
    assert!(span(&game(&fair, 1)).0 < span(&game(&fair, 20)).0);

    fair.ok("match finish 1 --score 1-0");
    fair.refused("match swap 1 20", &["cannot be moved"]);
}

#[test]
fn a_league_match_that_is_moved_to_a_wednesday_stays_there_and_costs_no_saturday() {
    let league = drawn(4, "--legs 2");
    league.ok("tournament plan cup --start '2026-09-05 15:00' --every 7d");
    league.ok("match edit 1 --date 2026-09-16");
    league.ok("match finish 2 --score 1-0");
    let before = matches(&league);
    league.ok("tournament plan cup --start '2026-09-12 15:00' --every 7d");
    assert_eq!(moved(&before, &matches(&league)), [0; 0]);
}

#[test]
fn a_postponed_match_is_scheduled_by_a_new_date_or_by_a_plan_that_keeps_the_rest() {
    let league = drawn(4, "");
    league.ok("tournament plan cup --start '2026-09-05 15:00' --every 7d");
    (1..=2).for_each(|id| drop(league.ok(&format!("match edit {id} --status postponed"))));
    assert_eq!(league.json("match edit 1 --date 2026-09-09")["status"], "scheduled");
    let placed = league.json("tournament plan cup --keep");
    assert_eq!(brief(&placed, &["id", "date", "status"]), "2 2026-09-26 scheduled");
}

#[test]
fn a_lost_pitch_moves_its_own_matches_and_what_must_follow_them() {
    let fair = fair();
    fair.ok(PLAN);
    let before = all_matches(&fair);
    fair.ok("festival plan fair --keep --pitches 2");
    let after = all_matches(&fair);
    assert!(after.iter().all(|game| game["pitch"] != "3"));
    let moved = moved(&before, &after);
    let stays = before.iter().filter(|game| game["pitch"] != "3" && game["kind"] == "table");
    assert!(stays.into_iter().all(|game| !moved.contains(&game["id"].as_u64().unwrap())));
    assert_none_shares(&after, "pitch");
    let early = fair.ok("festival plan fair --keep --until 10:00");
    assert!(early.stderr.contains("outside the hours"), "{early:?}");
}

#[test]
fn after_a_delay_a_new_match_waits_until_play_resumes() {
    let cup = drawn(3, "");
    cup.ok("tournament plan cup --start '2027-06-12 09:00' --pitches 2 --halves 2x10");
    cup.ok("match finish 1 --score 1-0");
    cup.ok("tournament plan cup --delay 30");
    cup.ok("match add Parents Coaches --friendly");
    assert_eq!(cup.json("tournament plan cup --keep")[0]["kick_off"], "09:50");
}

#[test]
fn the_last_matches_of_a_group_move_together() {
    let cup = drawn(4, "");
    cup.ok("tournament plan cup --start '2027-06-12 09:00' --pitches 2 --halves 2x10 --together");
    cup.ok("tournament plan cup --keep --not-before A=09:45");
    assert!(span(&game(&cup, 5)).0 >= 585);
    assert_eq!(game(&cup, 5)["kick_off"], game(&cup, 6)["kick_off"]);
    let apart = cup.ok("match edit 5 --time 14:00");
    assert!(apart.stderr.contains("other last matches of its group"), "{apart:?}");
}

#[test]
fn a_pitch_and_a_guest_referee_that_were_chosen_by_hand_outlast_a_new_plan() {
    let cup = drawn(4, "--knockout");
    let plan = "tournament plan cup --start '2027-06-12 09:00' --pitches 2 --halves 2x10 --referees Ann,Bob";
    cup.ok(plan);
    cup.ok("match edit 3 --pitch Stadium");
    cup.ok("match edit 1 --referee Zed");
    cup.ok(plan);
    assert_eq!([&game(&cup, 3)["pitch"], &game(&cup, 1)["referee"]], ["Stadium", "Zed"]);
}
