//! Champions, other titles and carried points.

use serde_json::Value;

use crate::support::{Sandbox, brief};
use crate::{imported, typed};

const HEADER: &str = "stage,home,away,score";
const SEASON: [&str; 6] = [
    "Regular,A,B,2-0",
    "Regular,C,D,2-0",
    "Regular,A,C,2-0",
    "Regular,B,D,0-0",
    "Regular,A,D,2-0",
    "Regular,B,C,2-0",
];

fn season_with(rows: &[&str]) -> Sandbox {
    imported(HEADER, &[&SEASON, rows].concat())
}

#[test]
fn a_split_league_carries_its_points_and_has_one_champion() {
    let league = season_with(&["Top half,B,A,1-0", "Bottom half,D,C,1-0"]);
    let later = || league.tables(&["team", "points"]).split_once(" | ").unwrap().1.to_owned();
    assert_eq!(later(), "A 9, B 7 | D 4, C 3");
    assert_eq!(league.titles(), "cup A");
    assert!(!league.ok("report standings").stdout.contains("through"));
    assert!(league.ok("import cup.csv").stdout.contains("all points carried over"));

    for (carry, points) in [
        ("half-down", "B 5, A 4 | D 3, C 1"),
        ("half-up", "A 5, B 5 | D 4, C 2"),
        ("none", "B 3, A 0 | D 3, C 0"),
    ] {
        league.ok(&format!("tournament edit cup --carry {carry}"));
        league.ok("import cup.csv");
        assert_eq!(later(), points);
    }
    assert_eq!(league.champion(), "B");
}

#[test]
fn a_league_has_a_champion_only_once_it_is_finished() {
    assert_eq!(season_with(&[]).champion(), "A");
    assert_eq!(imported(HEADER, &SEASON[..5]).champion(), Value::Null);
    assert_eq!(imported(HEADER, &[&SEASON[..5], &["Regular,B,C,"]].concat()).titles(), "cup null");
    assert_eq!(season_with(&["Regular,B,A,0-1"]).champion(), Value::Null);
    assert_eq!(typed("", &["A B --score 1-0"]).titles(), "");
}

#[test]
fn assumed_tie_breakers_award_no_title() {
    let league = imported(
        HEADER,
        &[
            ",A,B,0-1", ",A,C,9-0", ",B,C,0-0", ",A,D,0-0", ",B,D,0-0", ",C,D,0-0", ",A,E,1-0",
            ",B,E,0-0", ",C,E,0-0", ",D,E,0-0",
        ],
    );
    league.ok("tournament deduct cup --team A --points 1 --reason late");
    assert_eq!(league.champion(), Value::Null);
    assert!(league.ok("report standings").stdout.contains("the title is open"));
    league.ok("tournament edit cup --rules head-to-head-first");
    assert_eq!(league.champion(), "B");
    league.ok("tournament edit cup --rules standard");
    assert_eq!(league.champion(), "A");
}

#[test]
fn play_offs_take_the_title_only_if_the_leader_is_in_them() {
    assert_eq!(season_with(&["Final,B,C,0-1"]).titles(), "cup A, play-offs C");
    assert_eq!(season_with(&["Semi-final,B,C,0-1", "Final,A,C,0-1"]).titles(), "cup C");
}

#[test]
fn apertura_and_clausura_have_a_title_each() {
    let year =
        imported(HEADER, &["Apertura,A,B,1-0", "Apertura final,A,B,0-1", "Clausura,B,A,0-3"]);
    assert_eq!(year.titles(), "Apertura B, Clausura A");
    assert_eq!(year.tables(&["team", "points"]), "A 3, B 0 | A 3, B 0");
    assert_eq!(year.champion(), Value::Null);
}

#[test]
fn a_final_round_has_one_champion_however_many_were_to_advance() {
    let games = ["A B --score 1-0", "A C --score 1-0", "B C --score 1-0"]
        .map(|game| format!("{game} --stage 'final round'"));
    let cup = typed("--advance 2", &games.each_ref().map(String::as_str));
    assert_eq!(cup.tables(&["team", "advances"]), "A true, B false, C false");
    assert_eq!(cup.ok("report standings").stdout.matches("champion").count(), 1);
    assert_eq!(cup.champion(), "A");
}

#[test]
fn a_cancelled_final_gives_way_to_one_with_a_substitute() {
    let cup = typed("", &["A B --stage final --status cancelled", "A C --stage final --score 0-1"]);
    assert_eq!(cup.champion(), "C");
    assert_eq!(cup.ties(&["home", "away"]), "A C");
}

#[test]
fn the_last_tie_gives_a_title_whatever_it_is_called() {
    let semi_finals = ["A B --stage semi-final --score 1-0", "C D --stage semi-final --score 1-0"];
    assert_eq!(typed("", &semi_finals[..1]).titles(), "");
    let cup = typed(
        "",
        &[
            &semi_finals[..],
            &["B D --stage 'third place' --score 1-0", "A C --stage Showdown --score 0-1"],
        ]
        .concat(),
    );
    assert_eq!(cup.titles(), "cup C");
}

#[test]
fn a_plate_has_its_own_title_even_if_it_ends_first() {
    let groups = ["A B --group A --score 1-0", "C D --group B --score 1-0"];
    for name in ["Plate", "Silver"] {
        let side_final = format!("B D --stage '{name} final' --score 1-0");
        let cup = typed("", &[&groups[..], &[&side_final]].concat());
        assert_eq!(cup.champion(), Value::Null);
        cup.ok("match add A C --stage final --score 0-1");
        assert_eq!(cup.titles(), format!("cup C, {name} B"));
        assert_eq!(cup.tables(&["advances"]), "true, false | true, false");
    }
}

#[test]
fn a_title_can_be_given_or_taken_by_hand() {
    let league = season_with(&["Final,B,C,0-1"]);
    league.ok("stage edit final -t cup --title main");
    assert_eq!(league.champion(), "C");
    league.ok("stage edit final -t cup --title none");
    assert_eq!(league.titles(), "cup A");
}

#[test]
fn a_what_if_names_a_leagues_new_champion() {
    let league =
        imported(HEADER, &[",A,B,1-0", ",A,C,1-0", ",A,D,0-1", ",B,C,0-0", ",B,D,0-0", ",C,D,0-0"]);
    league.write("draws.json", r#"[{"type": "match", "event": "draw", "points": 2}]"#);
    assert_eq!(
        brief(&league.json("rules apply draws.json")["champions"], &["before", "after"]),
        "A D"
    );
}
