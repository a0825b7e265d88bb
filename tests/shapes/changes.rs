//! Shapes while a competition is under way, and after its record is corrected.

use crate::{imported, typed};

const FULL: &str = "date,stage,group,home,away,score";
const UNDATED: &str = "stage,home,away,score";
const TWO_GROUPS: [&str; 2] = ["A B --group A --score 1-0", "C D --group B --score 1-0"];

#[test]
fn fixtures_that_are_named_and_moved_at_once_stay_the_same_matches() {
    let cup = imported(
        FULL,
        &[
            "2026-01-01,,A,Otters,Herons,",
            "2026-01-01,,B,Badgers,Stoats,",
            "2026-01-08,Semi-final,,1A,2B,",
            "2026-01-08,Semi-final,,1B,2A,",
            "2026-01-15,Final,,TBD,TBD,",
        ],
    );
    cup.ok("match edit 5 --pitch North --time 10:00");
    cup.import(
        FULL,
        &[
            "2026-01-01,,A,Otters,Herons,1-0",
            "2026-01-01,,B,Badgers,Stoats,1-0",
            "2026-01-09,Semi-final,,Otters,Stoats,1-0",
            "2026-01-09,Semi-final,,Badgers,Herons,1-0",
            "2026-01-16,Final,,Otters,Badgers,1-0",
        ],
    );
    assert_eq!(cup.matches("", &["id", "pitch"]), "1 null, 2 null, 3 null, 4 null, 5 North");
    assert_eq!(cup.champion(), "Otters");
}

#[test]
fn a_postponed_final_gives_way_to_the_one_that_was_played() {
    let cup = typed(
        "",
        &[
            "A B --stage final --status postponed --date 2026-01-01",
            "A B --stage final --score 0-1 --date 2026-01-08",
        ],
    );
    assert_eq!(cup.champion(), "B");
}

#[test]
fn a_typed_result_goes_to_the_match_that_was_waiting_for_it() {
    for open in
        ["'Winner A' 'Winner B' --stage final", "TBD TBD --stage final", "A TBD --stage final"]
    {
        let cup = typed("", &[TWO_GROUPS[0], TWO_GROUPS[1], open, "A C --stage final --score 1-0"]);
        assert_eq!(cup.matches("--stage final", &["id", "home", "away"]), "3 A C", "{open}");
        assert_eq!(cup.champion(), "A");
    }
}

#[test]
fn a_named_second_leg_leaves_the_slots_of_the_first_filled() {
    let cup = typed(
        "",
        &[TWO_GROUPS[0], TWO_GROUPS[1], "'Winner A' 'Winner B' --stage final", "C A --stage final"],
    );
    assert_eq!(cup.matches("--stage final", &["home", "away", "leg"]), "A C 1, C A 2");
}

#[test]
fn a_bye_counts_in_the_numbering_of_its_round() {
    let cup = imported(
        UNDATED,
        &[
            "Quarter-final,A,BYE,",
            "Quarter-final,C,D,1-0",
            "Quarter-final,E,F,1-0",
            "Quarter-final,BYE,H,",
            "Semi-final,Winner QF1,Winner QF2,",
            "Semi-final,Winner QF3,Winner QF4,",
        ],
    );
    assert_eq!(cup.matches("--stage semi-final", &["home", "away"]), "A C, E H");
}

#[test]
fn an_imported_group_fills_no_slot_before_all_have_met() {
    let cup = imported(
        FULL,
        &[
            "2026-01-01,,A,A,B,1-0",
            "2026-01-01,,A,C,D,2-0",
            "2026-01-01,,B,E,F,1-0",
            "2026-02-01,Final,,Winner A,Winner B,",
        ],
    );
    assert_eq!(cup.matches("--stage final", &["home", "away"]), "null E");
}

const LEAGUE: [&str; 3] = ["League,A,B,1-0", "League,A,C,1-0", "League,B,C,1-0"];

#[test]
fn an_outsider_cannot_win_a_league_and_a_play_in_leaves_its_title_open() {
    let after = |row| imported(UNDATED, &[&LEAGUE[..], &[row]].concat()).champion();
    assert_eq!(after("Promotion play-off,A,X,0-1"), "A");
    assert!(after("Play-in,B,C,1-0").is_null());
}

#[test]
fn two_matchdays_of_a_split_league_are_no_knockout() {
    let pairs = [("A,B", 23), ("C,D", 23), ("E,F", 23), ("B,C", 24), ("D,E", 24), ("F,A", 24)];
    let rows =
        pairs.map(|(teams, day)| format!("Championship playoffs,Matchday {day},{teams},1-0"));
    let cup = imported("stage,round,home,away,score", &rows.each_ref().map(String::as_str));
    assert_eq!(cup.stages(&["kind"]), "table");
}

const ON_AWAY_GOALS: [&str; 6] = [
    "Semi-final,A,B,2-1",
    "Semi-final,B,A,1-0",
    "Semi-final,C,D,1-0",
    "Semi-final,D,C,0-0",
    "Final,B,C,2-1",
    "Final,C,B,1-0",
];

#[test]
fn a_late_disqualification_is_reported_and_changes_no_other_tie() {
    let cup = imported(UNDATED, &ON_AWAY_GOALS);
    let warning = cup.ok("match decide 1 --winner A --reason dq").stderr;
    assert!(warning.contains("B are in match 5, but their earlier tie"), "{warning}");
    assert_eq!(cup.run("check").code, Some(1));
    assert_eq!(cup.champion(), "C");
}

#[test]
fn a_change_to_the_first_leg_warns_of_a_shoot_out_that_it_makes_idle() {
    for change in ["match edit 1 --score 3-0", "match remove 1 --yes"] {
        let cup = typed(
            "",
            &["A B --stage final --score 1-0", "B A --stage final --score 1-0 --shootout 3-4"],
        );
        assert!(!cup.ok("check").stderr.contains("decides nothing"));
        for line in [change, "check"] {
            assert!(cup.ok(line).stderr.contains("its shoot-out decides nothing"), "{line}");
        }
    }
}

#[test]
fn undated_legs_are_told_apart_by_their_shoot_out() {
    let cup = imported("stage,home,away,score,penalties", &["Final,B,A,1-0,3-4", "Final,A,B,1-0,"]);
    assert_eq!(cup.matches("", &["leg"]), "2, 1");
    assert_eq!(cup.champion(), "A");
    assert!(cup.ok("stage edit final --legs 1 -t cup").stderr.contains("is a replay"));
}
