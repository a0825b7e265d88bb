//! Telling stages apart, putting them in order, and correcting them.

use crate::support::{Sandbox, brief};
use crate::{imported, typed};

#[test]
fn undated_stages_stand_in_the_order_they_were_made() {
    let cup =
        typed("", &["A B --stage Qualifying --score 1-0", "A C --stage Championship --score 1-0"]);
    assert_eq!(cup.stages(&["stage", "kind"]), "Qualifying table, Championship table");
    cup.ok("stage edit Championship --position 1");
    cup.ok("match add A C --stage final");
    assert_eq!(cup.stages(&["stage"]), "Championship, Qualifying, final");
}

#[test]
fn well_known_rounds_take_their_usual_order_whenever_they_were_made() {
    let cup = typed("", &["A C --stage final", "A B --stage semi-final", "A B --group A"]);
    assert_eq!(cup.stages(&["stage"]), "group stage, semi-finals, final");
}

#[test]
fn scheduled_play_offs_with_a_group_are_a_table() {
    let cup = typed("", &[]);
    cup.ok("tournament schedule cup --stage 'Promotion play-offs' --group A --teams A,B,C");
    (1..=3).for_each(|id| drop(cup.ok(&format!("match finish {id} --score 1-0"))));
    assert_eq!(cup.tables(&["played"]), "2, 2, 2");
    assert_eq!(cup.matches("", &["round"]), "1, 2, 3");
}

#[test]
fn a_play_off_within_a_group_splits_two_level_teams() {
    let cup = typed(
        "--rules fifa-1954",
        &["A B --group 1 --score 0-0", "A B --stage play-off --group 1 --score 0-1"],
    );
    assert_eq!(cup.tables(&["team", "played", "separated_by"]), "B 1 playoff, A 1 null");
}

#[test]
fn a_deduction_stays_in_a_stage_that_is_renamed() {
    let cup = typed("", &["A B --stage Autumn --score 1-0", "A B --stage Spring --score 1-0"]);
    cup.ok("tournament deduct cup --team A --points 2 --reason late --stage Spring");
    let points = "A 3, B 0 | A 1, B 0";
    cup.ok("stage edit Spring --name Summer");
    assert_eq!(cup.tables(&["team", "points"]), points);
    assert_eq!(brief(&cup.json("tournament show cup")["deductions"], &["stage"]), "Summer");
    cup.ok("match edit 2 --stage Winter");
    assert_eq!(cup.tables(&["team", "points"]), points);
}

#[test]
fn a_name_alone_makes_no_knockout_and_a_shoot_out_does() {
    assert_eq!(typed("", &["A B --stage 'Cup Final' --score 1-0"]).champion(), "A");
    let spring = typed("", &["A B --stage 'Spring kick-off' --score 1-0"]);
    assert_eq!(spring.tables(&["team", "points"]), "A 3, B 0");
    let first_round = typed("", &["A B --stage 'round 1' --score 1-1 --shootout 2-4"]);
    assert_eq!(first_round.ties(&["winner"]), "B");
    assert_eq!(first_round.champion(), serde_json::Value::Null);
    let insisted = typed("", &["A B --stage 'round 1' --kind table --score 1-1 --shootout 2-4"]);
    assert_eq!(insisted.stages(&["kind"]), "table");
}

#[test]
fn spellings_of_a_group_are_one_group() {
    let cup = typed("", &["A B --group North --score 1-0", "B C --group north --score 1-0"]);
    assert_eq!(cup.tables(&["team"]), "A, B, C");
}

#[test]
fn the_teams_of_the_only_semi_final_drawn_so_far_are_through() {
    let cup = imported(
        "stage,group,home,away,score",
        &[
            ",A,A,B,1-0",
            ",A,A,C,1-0",
            ",A,B,C,1-0",
            ",B,D,E,1-0",
            ",B,D,F,1-0",
            ",B,E,F,1-0",
            "Semi-final,,A,E,",
        ],
    );
    assert_eq!(
        cup.tables(&["team", "advances"]),
        "A true, B true, C false | D true, E true, F false"
    );
}

#[test]
fn best_next_teams_are_ranked_by_the_rule_set() {
    let cup = typed(
        "--advance 1 --best-next 1 --rules fifa-1974",
        &["A B --group A --score 1-0", "C D --group B --score 1-0"],
    );
    cup.ok("card add --match 1 --team B --player Kit --minute 10");
    let ranking = |flags: &str| {
        brief(
            &cup.json(&format!("report standings {flags}"))["best_next"][0]["rows"],
            &["team", "level"],
        )
    };
    assert_eq!(ranking(""), "B true, D true");
    assert_eq!(ranking("--rules fifa-2018"), "D false, B false");
}

#[test]
fn runners_up_of_unequal_groups_are_compared_per_match() {
    let four = [
        "A B --score 1-0",
        "A C --score 1-0",
        "A D --score 1-0",
        "B C --score 1-0",
        "B D --score 0-0",
        "C D --score 0-0",
    ];
    let three = ["E F --score 1-0", "E G --score 1-0", "F G --score 1-0"];
    let lines: Vec<String> = four
        .iter()
        .map(|line| format!("{line} --group A"))
        .chain(three.iter().map(|line| format!("{line} --group B")))
        .collect();
    let cup =
        typed("--advance 1 --best-next 1", &lines.iter().map(String::as_str).collect::<Vec<_>>());
    let ranking = &cup.json("report standings")["best_next"][0];
    assert_eq!(
        brief(&ranking["rows"], &["team", "played", "points", "advances"]),
        "F 2 3 true, B 3 4 false"
    );
    assert!(ranking["notes"][0].as_str().unwrap().contains("per match played"));
}

#[test]
fn a_correction_survives_a_re_import_and_the_rest_is_understood_afresh() {
    let (header, mut rows) = ("stage,home,away,score", vec!["Heats,A,B,1-0", "Heats,C,D,1-0"]);
    let cup = Sandbox::new();
    assert_eq!(cup.import(header, &rows)["shapes"][0]["shape"], "one table");
    cup.ok("stage edit Heats -t cup --kind knockout --name Openers");
    rows.extend(["Decider,A,C,1-0", "Decider,C,A,3-0"]);
    let summary = cup.import(header, &rows);
    assert_eq!(summary["shapes"][0]["shape"], "2 knockout rounds (1 over two legs)");
    assert_eq!(cup.stages(&["stage", "corrected"]), "Openers true, Decider false");
    assert_eq!(cup.champion(), "C");
    assert_eq!(cup.matches("--stage heats", &["stage"]), "Openers, Openers");
    cup.ok("stage edit Openers -t cup --reset");
    assert_eq!(cup.stages(&["stage", "kind"]), "Heats table, Decider table");
}

#[test]
fn a_match_typed_under_a_new_name_joins_the_renamed_stage_and_group() {
    let cup = typed("", &["A B --group A --score 1-0"]);
    cup.ok("stage edit 'group stage' --name Pools");
    cup.ok("stage edit Pools --group A --name North");
    cup.ok("match add B C --stage pools --group north --score 1-0");
    assert_eq!(cup.matches("", &["stage", "group"]), "Pools North, Pools North");
    assert_eq!(cup.tables(&["team"]), "A, B, C");
}

#[test]
fn edits_that_make_no_sense_are_refused() {
    let cup = typed("", &["A B --group A", "C D --group B", "A C --stage final"]);
    cup.refused("stage edit finl --legs 2", &["did you mean \"final\""]);
    cup.refused("stage edit final --advance 1", &["no qualifying places"]);
    cup.refused("stage edit 1 --legs 2", &["no legs"]);
    cup.refused("stage edit 1 --carry all", &["no table comes before"]);
    cup.refused("stage edit 1 --name Final", &["already answers"]);
    cup.refused("stage edit 1 --group A --name b", &["already answers"]);
    cup.refused("stage edit 1 --position 3", &["use 1 to 2"]);
    assert_eq!(cup.run("stage edit final").code, Some(2));
}

#[test]
fn numbered_rounds_in_a_file_are_matchdays_or_a_cups_rounds_as_they_were_played() {
    let header = "Round,Time,Venue,Home,Away,Score";
    let league = imported(
        header,
        &[
            "Round 1,9:30,Meadow,A,B,1-0",
            "Round 1,,,C,D,1-0",
            "Round 2,,,A,C,1-0",
            "Round 2,,,B,D,1-0",
        ],
    );
    assert_eq!(
        league.matches("--team B", &["kind", "round", "kick_off", "pitch"]),
        "table 1 09:30 Meadow, table 2 null null"
    );
    let cup = imported(header, &["Round 1,,,A,B,1-0", "Round 1,,,C,D,1-0", "Round 2,,,A,C,1-0"]);
    assert_eq!(cup.stages(&["stage", "kind"]), "Round 1 knockout, Round 2 knockout");
    assert_eq!(cup.champion(), "A");
}
