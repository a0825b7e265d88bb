use chrono::TimeDelta;

use super::place;
use crate::formats::Entry;
use crate::model::competition::catalogue;
use crate::model::*;

/// A and D win their groups, ahead of B and E.
const TWO_GROUPS: &str = "A 1-0 B, D 1-0 E, A 1-0 C, D 1-0 F, B 1-0 C, E 1-0 F";
const OF_GROUPS: &str = "A's D's A's D's A's D's";

/// One match a day, or with `&` on the day of the one before. Returns the first word of each phase.
fn stages(matches: &str, is_known: bool) -> String {
    let mut day = Date::from_yo_opt(2031, 100).unwrap();
    let entry = |text: &str| {
        day += TimeDelta::days((!text.starts_with('&')).into());
        let words: Vec<&str> = text.trim_start_matches('&').split(' ').collect();
        let game = Match {
            teams: Sides::new(Name::known(words[0]), Name::known(words[2])),
            score: words[1].parse().ok(),
            status: Status::Finished,
            date: Some(day),
            phase: Phase::UNPLACED,
            ..Match::default()
        };
        Entry::new(1, game)
    };
    let mut entries: Vec<Entry> = matches.split(", ").map(entry).collect();
    let edition = Edition::new(catalogue::named("euro").unwrap().clone(), Season::of_year(2031));
    place(&mut entries, is_known.then_some(&edition));
    let word = |Entry { game: Match { phase, .. }, .. }: &Entry| match phase.kind {
        Some(kind) => kind.to_string(),
        None => {
            let name = phase.group.as_deref().or(phase.stage.as_deref()).unwrap_or("league");
            name.split([' ', '-']).next().unwrap().to_owned()
        }
    };
    let words: Vec<String> = entries.iter().map(word).collect();
    if words.iter().all(|word| word == "unplaced") { "unknown".into() } else { words.join(" ") }
}

#[track_caller]
fn check_after_groups(rest: &str, expected: &str) {
    let expected =
        if expected == "unknown" { expected.into() } else { format!("{OF_GROUPS} {expected}") };
    assert_eq!(stages(&format!("{TWO_GROUPS}, {rest}"), false), expected, "{rest}");
}

#[test]
fn the_final_is_between_the_winners_of_the_semi_finals_whatever_else_is_played_that_day() {
    check_after_groups("A 1-0 E, D 0-1 B, A 1-0 B, &D 1-0 E", "semi semi final third");
    check_after_groups("A 0-0 E, D 0-1 B, D 1-0 E, A 1-0 B", "semi semi third final");
    check_after_groups(
        "A 1-0 E, D 0-1 B, C 1-0 F, A 1-1 B, A 0-2 B",
        "semi semi matches final final",
    );
    check_after_groups("A 1-0 D, &B 1-0 E", "final third");
}

#[test]
fn a_tournament_with_a_match_missing_is_left_alone() {
    check_after_groups("A 1-0 E, D 0-1 B", "unknown");
    check_after_groups("A 1-0 E, D 0-1 B, D 1-0 E", "unknown");
    check_after_groups("A 1-0 E, A 1-0 B", "unknown");
    check_after_groups("B 1-0 E", "unknown");
    assert_eq!(stages(TWO_GROUPS, true), "unknown");
}

#[test]
fn a_second_stage_of_tables_or_a_play_off_may_follow() {
    let final_round = "A 1-0 E, D 1-0 B, A 1-0 D, B 1-0 E, A 1-0 B, D 1-0 E";
    check_after_groups(final_round, &["final"; 6].join(" "));
    let level = "A 1-0 C, B 1-0 C, A 0-0 B, A 0-1 B";
    assert_eq!(stages(level, true), "league league league playoff");
    assert_eq!(stages(level, false), "group group group final");
}

#[test]
fn only_a_known_competition_may_have_byes_or_a_leader_that_hangs_on_the_points_for_a_win() {
    assert_eq!(stages("A 1-0 B, A 1-0 C", true), "semi final");
    assert_eq!(stages("A 1-0 B, A 1-0 C", false), "unknown");
    assert_eq!(stages("A 1-0 B, C 1-0 D, A 1-0 C", false), "semi semi final");
    let close = "A 1-0 C, A 1-0 D, A 0-1 B, B 0-0 C, B 0-0 D, C 0-0 D";
    assert_eq!(stages(close, false), "unknown");
    assert_eq!(stages(close, true), ["league"; 6].join(" "));
}

#[test]
fn a_semi_final_is_not_taken_for_a_missing_final() {
    let level = "A 0-0 B, D 0-0 E, A 1-0 C, D 1-0 F, B 1-0 C, E 1-0 F";
    assert_eq!(stages(&format!("{level}, A 1-0 E"), false), "unknown");
    check_after_groups("A 1-0 D, B 1-0 E", "unknown");
    check_after_groups("B 1-0 E, A 1-0 D", "third final");
}
