//! Declared stages, and what is still guessed beside them.

use serde_json::Value;

use crate::support::{Sandbox, brief};
use crate::{drawn, finished_knockout, imported, knockout};

#[test]
fn a_stage_says_whether_it_was_declared_or_guessed_and_keeps_its_id() {
    let cup = knockout();
    cup.ok("match add Vets Parents --stage Masters");
    cup.ok("match add Vets Coaches --stage 'Last two' --kind knockout");
    cup.ok("tournament schedule cup --teams Ants,Bees,Cats --stage Minis");
    let before = cup.stages(&["id", "origin"]);
    assert_eq!(before, "1 declared, 2 declared, 3 guessed, 4 declared, 5 declared");
    cup.win_at_home(1..=5);
    cup.ok("match edit 4 --stage Veterans");
    assert_eq!(cup.stages(&["id", "origin"]), before);
    assert_eq!(imported("stage,home,away,score\nFinal,A,B,1-0\n").stages(&["origin"]), "guessed");
}

#[test]
fn a_semi_final_that_is_removed_and_added_again_feeds_the_final() {
    for again in ["Otters Owls --stage semi-final", "Owls Otters", "Owls Otters --stage SF"] {
        let cup = knockout();
        assert!(cup.ok("match remove 1").stderr.contains("no result can fill"));
        let cup = cup.through_an_export();
        let added = cup.json(&format!("match add {again} --score 2-0"));
        assert_eq!(cup.json("match list --stage final")[0]["home"], added["home"], "{again}");
        assert_eq!(cup.ok("check").stderr, "");
    }
}

#[test]
fn ties_that_are_added_again_go_back_to_their_own_places_and_slots() {
    let cup = drawn("--teams A,B,C,D,E,F,G,H --knockout");
    cup.ok("match remove 1");
    cup.ok("match remove 3");
    cup.ok("match add G B --stage quarter-final --score 1-0");
    cup.ok("match add A H --stage quarter-final --score 1-0");
    assert_eq!(cup.matches("--stage semi-final", &["home"]), "A, G");

    let groups = drawn("--teams A,B,C,D --groups 2 --advance 1");
    groups.ok("match remove 3");
    groups.ok("match add 'Winner B' 'Winner A' --stage final");
    groups.win_at_home([1, 2, 4]);
    assert_eq!(groups.champion(), "B");
}

#[test]
fn a_drawn_tie_takes_a_replay_and_a_substitute() {
    let cup = knockout();
    cup.win_at_home([2]);
    cup.ok("match finish 1 --score 1-1");
    cup.ok("match add Owls Otters --stage semi-final --score 1-0");
    assert_eq!(cup.matches("--stage final", &["home", "away"]), "Owls Herons");
    cup.ok("match edit 3 --status cancelled");
    cup.ok("match add Owls Foxes --stage final --score 0-1");
    assert_eq!(cup.champion(), "Foxes");
}

#[test]
fn a_knockout_stays_one_when_its_match_is_given_another_stage_name() {
    let cup = Sandbox::after(&["tournament add cup"]);
    cup.ok("match add A B --stage 'Last two' --kind knockout --score 1-0");
    cup.ok("match edit 1 --stage 'League decider'");
    assert_eq!(cup.stages(&["stage", "kind"]), "League decider knockout");

    let cup = finished_knockout();
    cup.ok("match edit 3 --stage 'Big day'");
    assert_eq!(cup.stages(&["stage", "origin"]), "semi-finals declared, Big day declared");
    assert_eq!(cup.champion(), "Otters");
}

#[test]
fn a_knockout_follows_groups_of_any_name() {
    let cup = Sandbox::after(&["tournament add cup"]);
    cup.ok("tournament schedule cup --teams A,B --group 'Isle of Man'");
    cup.ok("tournament schedule cup --teams C,D --group 'Winner of the 1st'");
    cup.ok("tournament draw cup --advance 1");
    cup.win_at_home(1..=3);
    assert_eq!(cup.matches("--stage final", &["home_slot", "winner"]), "Winner Isle of Man A");
}

#[test]
fn a_schedule_of_group_winners_is_made_of_slots() {
    let cup = drawn("--teams A,B,C,D,E,F --groups 3");
    cup.ok("tournament schedule cup --teams 'Winner A,Winner B,Winner C' --stage 'final round'");
    assert_eq!(brief(&cup.json("team list --all"), &["name"]), "A, B, C, D, E, F");
    cup.win_at_home(1..=3);
    for (id, score) in (4..).zip(["1-0", "2-0", "4-0"]) {
        cup.ok(&format!("match finish {id} --score {score}"));
    }
    assert!(["A", "B", "C"].contains(&cup.champion().as_str().unwrap()));

    let cup = knockout();
    let warnings = cup.ok("tournament schedule cup --teams 'Winner A,Winner B,Winner C'").stderr;
    assert!(warnings.contains("names no earlier group"), "{warnings}");
    assert_eq!(cup.json("team list --all").as_array().unwrap().len(), 4);
    cup.ok("tournament schedule cup --teams 1A,1B --stage Classes");
    assert_eq!(cup.matches("--stage Classes", &["home"]), "1A");
}

#[test]
fn tbd_in_a_draw_keeps_a_place_for_a_team_that_is_named_later() {
    let cup = drawn("--teams Otters,Herons,TBD,TBD");
    assert_eq!(brief(&cup.json("team list --all"), &["name"]), "Herons, Otters");
    cup.refused("team rename 'TBD 1' Otters", &["cannot take the place"]);
    cup.ok("team rename 'TBD 1' Foxes");
    cup.ok("team rename 'tbd 2' Owls -t cup");
    cup.win_at_home(1..=6);
    assert_eq!(cup.tables(&["played"]), "3, 3, 3, 3");

    let cup = drawn("--teams Otters,TBD --knockout");
    cup.ok("match add Otters Owls --stage final --score 0-1");
    assert_eq!(cup.champion(), "Owls");
    assert_eq!(drawn("--teams Otters,TBD --knockout --new").matches("", &["away"]), "TBD");
}

#[test]
fn slots_are_read_in_spanish() {
    let cup = imported(
        "stage,group,home,away,score\n,A,Alder,Birch,1-0\n,B,Cedar,Elm,1-0\n\
         Semifinal,,1º Grupo A,Segundo B,\nSemifinal,,Primero B,2° Grupo A,\n",
    );
    assert_eq!(cup.matches("--stage semi-final", &["home", "away"]), "Alder Elm, Cedar Birch");
}

#[test]
fn a_best_of_three_has_no_winner_while_a_match_is_still_to_play() {
    let cup = imported(
        "date,stage,home,away,score\n2031-04-05,Final,Hazel,Rowan,2-1\n\
         2031-04-12,Final,Rowan,Hazel,4-0\n2031-04-19,Final,Hazel,Rowan,\n",
    );
    assert_eq!(cup.champion(), Value::Null);
    cup.win_at_home([3]);
    assert_eq!(cup.champion(), "Hazel");
}

const ACROSS: &str = "date,group,home,away,score\n\
    2031-04-05,North,Ash,Beech,2-0\n2031-04-05,South,Larch,Maple,0-1\n2031-04-05,,Cherry,Oak,1-1\n\
    2031-04-12,North,Beech,Cherry,1-0\n2031-04-12,South,Maple,Oak,2-2\n2031-04-12,,Larch,Ash,3-0\n\
    2031-04-19,North,Cherry,Ash,0-0\n2031-04-19,South,Oak,Larch,1-0\n";

#[test]
fn a_match_between_two_groups_counts_in_both_and_a_later_one_in_neither() {
    let cup = imported(&format!("{ACROSS}2031-04-19,,Beech,Maple,\n"));
    assert!(
        cup.json("report odds -t cup --runs 50")["matches"]
            .as_array()
            .is_some_and(|all| all.len() == 1)
    );
    cup.ok("match finish 9 --score 0-2");
    let expected = "Ash 3 4, Beech 3 3, Cherry 3 2 | Maple 3 7, Oak 3 5, Larch 3 3";
    assert_eq!(cup.tables(&["team", "played", "points"]), expected);
    assert_eq!(cup.through_an_export().tables(&["team", "played", "points"]), expected);
    cup.ok("tournament withdraw cup Larch --results void");
    assert!(cup.tables(&["team", "played"]).starts_with("Ash 2"));

    let with_final = imported(&format!("{ACROSS}2031-04-26,,Ash,Maple,9-0\n"));
    assert!(with_final.tables(&["team", "played"]).contains("Ash 3"));
}

#[test]
fn a_withdrawn_teams_kept_result_is_not_reopened() {
    let cup = drawn("--teams Otters,Herons,Foxes,Owls");
    cup.ok("match finish 1 --score 5-0");
    cup.ok("tournament withdraw cup Otters --results keep");
    for status in ["in-play", "scheduled"] {
        cup.refused(
            &format!("match edit 1 --status {status}"),
            &["tournament reinstate cup Otters"],
        );
    }
    assert_eq!(cup.json("match edit 1 --score 4-0")["home_goals"], 4);
}

#[test]
fn an_added_stage_takes_the_title_only_where_none_is_declared_and_only_as_a_final() {
    let cup = finished_knockout();
    cup.ok("match add Herons Foxes --stage 'Super final' --score 1-0");
    assert_eq!(
        brief(&cup.json("tournament show cup")["titles"], &["name", "winner"]),
        "cup Otters, Super Herons"
    );
    cup.ok("stage edit 'Super final' --title main");
    assert_eq!(cup.champion(), "Herons");
    cup.ok("stage edit 'Super final' --reset");
    assert_eq!(cup.champion(), "Otters");

    let groups = drawn("--teams A,B,C,D --groups 2");
    groups.win_at_home(1..=2);
    let before = groups.tables(&["team", "advances"]);
    groups.ok("match add A B --stage Decider --kind knockout --score 1-0");
    assert_eq!(groups.champion(), Value::Null);
    groups.ok("match add A B --stage final --score 0-1");
    assert_eq!((groups.champion(), groups.tables(&["team", "advances"])), ("B".into(), before));
}

#[test]
fn a_ruling_is_inferred_for_imported_matches_and_not_for_typed_ones() {
    let decided_by = |cup: &Sandbox| {
        cup.json("report bracket -t cup")[0]["rounds"][0]["ties"][0]["decided_by"].clone()
    };
    let typed = Sandbox::after(&[
        "tournament add cup",
        "match add A B --stage semi-final --score 1-1",
        "match add A C --stage final --score 1-0",
    ]);
    assert_eq!(
        [decided_by(&typed), decided_by(&typed.through_an_export())],
        [Value::Null, Value::Null]
    );
    let from_a_file = Sandbox::after(&["tournament add cup"]);
    from_a_file.write("cup.csv", "stage,home,away,score\nSemi-final,A,B,1-1\nFinal,A,C,1-0\n");
    from_a_file.ok("import cup.csv -t cup");
    assert_eq!(decided_by(&from_a_file), "otherwise");
}

#[test]
fn only_the_user_changes_a_declared_stage() {
    let cup = drawn("--teams A,B,C,D --groups 2 --advance 1");
    cup.write("day.csv", "stage,home,away,score\nMorning,A,D,1-0\nMorning,B,C,1-0\n");
    cup.ok("import day.csv -t cup");
    cup.refused("stage edit final --position 1", &["cannot come before"]);
    cup.ok("stage edit final --legs 2 --name Decider");
    assert_eq!(cup.stages(&["stage", "legs"]), "group stage null, Decider 2");
    cup.ok("stage edit Decider --reset");
    assert_eq!(cup.stages(&["stage", "legs", "title"]), "group stage null null, final 1 main");
    cup.ok("stage edit final --kind table");
    assert_eq!(cup.matches("--stage final", &["home", "away", "kind"]), "A B table");
}

#[test]
fn a_later_export_brings_the_knockout_that_was_drawn_since() {
    let cup = drawn("--teams A,B,C,D --groups 2");
    let copy = cup.through_an_export();
    cup.win_at_home(1..=2);
    cup.ok("tournament draw cup --advance 1");
    copy.write("cup.json", cup.ok("export -t cup").stdout);
    copy.ok("import cup.json");
    copy.win_at_home([3]);
    assert_eq!(
        (copy.champion(), copy.stages(&["origin"])),
        ("A".into(), "declared, declared".into())
    );
}

#[test]
fn a_declared_stage_that_cannot_be_is_refused_with_its_line() {
    let export = knockout().ok("export -t cup").stdout;
    for (right, wrong, cause) in [
        ("\"index\": 2", "\"index\": 9", "no match with the index 9"),
        ("\"index\": 2", "\"index\": 1", "placed twice"),
        ("\"tie\": 1", "\"tie\": 7", "no earlier declared stage"),
        ("\"index\": 2", "\"indx\": 2", "unknown field"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.write("cup.json", export.replace(right, wrong));
        sandbox.refused("import cup.json", &["cup.json, line", cause]);
    }
}
