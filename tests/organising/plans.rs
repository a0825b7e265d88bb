use crate::support::brief;
use crate::{drawn, game, matches};

#[test]
fn a_plan_that_cannot_be_met_stores_nothing() {
    let cup = drawn(8, "--knockout");
    let before = cup.json("export");
    let plan = "tournament plan cup --start '2026-06-13 09:00' --halves 2x20 --pitches North,South";
    cup.refused(&format!("{plan} --until 11:00"), &["takes 4 pitches, not 2", "--pitches"]);
    assert_eq!(cup.json("export"), before);
    cup.ok(&format!("{plan} --until 11:00 --days 2"));
    assert_eq!([&game(&cup, 7)["date"], &game(&cup, 7)["pitch"]], ["2026-06-14", "North"]);
}

#[test]
fn what_does_not_fit_before_midnight_goes_on_the_next_day_with_a_warning() {
    let cup = drawn(4, "--knockout");
    let run = cup.ok("tournament plan cup --start '2026-06-13 20:00'");
    assert!(
        run.stderr.contains("run on to 2026-06-14") && run.stderr.contains("2 pitches"),
        "{run:?}"
    );
    assert_eq!(brief(&cup.json("match list"), &["kick_off"]), "20:00, 21:30, 20:00");
    cup.ok("tournament plan cup --delay 10");
    assert_eq!(brief(&cup.json("match list"), &["kick_off"]), "20:10, 21:40, 20:00");
}

#[test]
fn planning_again_leaves_what_has_started_its_pitch_and_its_teams_their_rest() {
    let cup = drawn(4, "");
    cup.ok("tournament plan cup --start '2026-06-13 09:00' --pitches 1 --halves 2x10 --interval 5 --rest 30");
    cup.ok("match edit 1 --status in-play");
    cup.ok("tournament plan cup --start '2026-06-13 09:05' --pitches 2");
    let first = brief(&matches(&cup)[..3].into(), &["id", "kick_off", "pitch"]);
    assert_eq!(first, "1 09:00 1, 2 09:05 2, 3 10:00 1");
}

#[test]
fn a_season_has_a_round_each_matchday_and_skips_days() {
    let cup = drawn(5, "--advance 2");
    let run = cup.ok(
        "tournament plan cup --start 2026-12-12 --every 7d --skip 2026-12-26 --skip 2026-12-27",
    );
    assert!(run.stderr.contains("2026-12-27 is not a matchday"), "{run:?}");
    let mut days: Vec<String> = matches(&cup)
        .iter()
        .map(|game| format!("{} {}", game["round"], game["date"].as_str().unwrap()))
        .collect();
    days.dedup();
    assert_eq!(
        days,
        [
            "1 2026-12-12",
            "2 2026-12-19",
            "3 2027-01-02",
            "4 2027-01-09",
            "5 2027-01-16",
            "null 2027-01-23"
        ]
    );
}

#[test]
fn a_time_typed_by_hand_warns_of_each_kind_of_clash() {
    let cup = drawn(6, "--groups 2 --advance 1");
    cup.ok("tournament plan cup --start '2026-06-13 09:00' --pitches 2 --halves 2x10 --rest 20");
    for (edit, clash) in [
        ("2 --pitch 1", "clashes on pitch 1"),
        ("3 --time 09:10 --pitch 7", "clashes for"),
        ("3 --time 09:25", "only 5 minutes of rest"),
        ("7 --time 10:00 --pitch 8", "which leads to it"),
    ] {
        let warning = cup.ok(&format!("match edit {edit}")).stderr;
        assert!(warning.contains(clash), "{edit}: {warning}");
    }
    assert_eq!(
        cup.ok("match edit 7 --time 17:00").stderr,
        "note: the kick-off was Sat 13 Jun 2026, 10:00, pitch 8; `tracker undo` takes the change back\n"
    );
}
