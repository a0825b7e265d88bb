//! Slots are never teams, and fill when that is certain.

use crate::support::{Sandbox, brief};
use crate::{imported, typed};

const HEADER: &str = "date,stage,group,home,away,score";
const KNOCKOUT: [&str; 3] = [
    "2030-06-08,Semi-final,,Winner A,Runner-up B,",
    "2030-06-08,Semi-final,,1B,2A,",
    "2030-06-15,Final,,TBD,TBD,",
];

fn with_groups(a: &str, b: &str) -> Vec<String> {
    let groups =
        [format!("2030-06-01,,A,Wrens,Owls,{a}"), format!("2030-06-01,,B,Kites,Rooks,{b}")];
    groups.into_iter().chain(KNOCKOUT.map(String::from)).collect()
}

fn import(cup: &Sandbox, rows: &[String]) -> serde_json::Value {
    cup.import(HEADER, &rows.iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn a_bye_is_neither_a_team_nor_a_match() {
    let league = imported(
        "home,away,score",
        &[
            "Wrens,Owls,1-0",
            "Kites,BYE,",
            "Wrens,Kites,1-0",
            "Bye,Owls,",
            "Owls,Kites,1-0",
            "Wrens,bye,",
        ],
    );
    assert_eq!(league.teams(), "Kites, Owls, Wrens");
    assert_eq!(league.tables(&["team", "played"]), "Wrens 2, Owls 2, Kites 2");
    assert_eq!(league.champion(), "Wrens");
    league.refused("match add Wrens BYE -t cup", &["a bye is not a match"]);
}

#[test]
fn teams_to_be_announced_are_slots_in_every_format() {
    let cup = imported(
        "Round Number,Home Team,Away Team,Result",
        &["Finals,To be announced,To be announced,"],
    );
    cup.write("a.json", r#"{"name": "A", "matches": [{"round": "Final", "team1": "N.N.", "team2": "N.N.", "score": {}}]}"#);
    cup.write(
        "b.json",
        r#"{"teams": {"home": "TBD", "away": "TBD"}, "stage": "final", "status": "scheduled"}"#,
    );
    cup.ok("import a.json b.json");
    assert_eq!(cup.teams(), "");
    assert_eq!(
        brief(&cup.json("match list --all"), &["home", "away", "home_slot"]),
        "null null To be announced, null null N.N., null null TBD"
    );
    assert_eq!(cup.json("check")["ok"], true);
}

#[test]
fn slots_fill_when_certain_and_not_while_a_tie_leaves_them_open() {
    let cup = Sandbox::new();
    let semi_finals = || cup.matches("--stage semi-final", &["id", "home", "away"]);
    import(&cup, &with_groups("", "1-0"));
    assert_eq!(semi_finals(), "3 null Rooks, 4 Kites null");
    import(&cup, &with_groups("1-1", "1-0"));
    assert_eq!(semi_finals(), "3 null Rooks, 4 Kites null");
    cup.refused("match finish 3 --score 1-0", &["not known yet", "Winner A v Rooks"]);
    cup.refused("goal add --match 3 --team Rooks --unknown-scorer --minute 1", &["not known yet"]);

    cup.ok("tournament lots cup --order Owls,Wrens");
    assert_eq!(semi_finals(), "3 Owls Rooks, 4 Kites Wrens");
    import(&cup, &with_groups("1-0", "1-0"));
    assert_eq!(semi_finals(), "3 Wrens Rooks, 4 Kites Owls");
    assert_eq!(
        cup.matches("--stage semi-final", &["home_slot", "away_slot"]),
        "Winner A Runner-up B, Winner B Runner-up A"
    );
    assert_eq!(cup.teams(), "Kites, Owls, Rooks, Wrens");
    let again = import(&cup, &with_groups("1-0", "1-0"));
    assert_eq!((&again["unchanged"], &again["added"]["matches"]), (&5.into(), &0.into()));
}

#[test]
fn a_file_that_names_its_teams_later_keeps_its_matches_and_what_was_typed() {
    let cup = Sandbox::new();
    let mut rows = with_groups("1-0", "1-0");
    import(&cup, &rows);
    cup.ok("match edit 5 --pitch Meadow");
    cup.ok("match finish 4 --score 0-2");
    import(&cup, &rows);
    rows[2] = "2030-06-08,Semi-final,,Wrens,Rooks,3-0".into();
    rows[4] = "2030-06-15,Final,,Wrens,Owls,1-2".into();
    let summary = import(&cup, &rows);
    assert_eq!((&summary["added"]["matches"], &summary["removed"]), (&0.into(), &0.into()));
    assert_eq!(
        cup.ties(&["home", "away", "winner"]),
        "Wrens Rooks Wrens, Kites Owls Owls | Wrens Owls Owls"
    );
    assert_eq!(cup.matches("--stage final", &["id", "pitch"]), "5 Meadow");
    assert_eq!(import(&cup, &rows)["unchanged"], 5);
}

#[test]
fn a_school_class_is_a_team() {
    let played = imported(HEADER, &["2030-06-01,,A,1A,2B,1-0", "2030-06-08,Final,,1A,2B,"]);
    assert_eq!(played.matches("--stage final", &["home", "away"]), "1A 2B");
    let to_come = imported(HEADER, &["2030-06-01,,A,1A,1B,", "2030-06-02,,A,1B,2A,"]);
    assert_eq!(to_come.teams(), "1A, 1B, 2A");
}

#[test]
fn numbered_matches_feed_later_ones_and_a_bye_passes_its_team_on() {
    let cup = imported(
        "stage,home,away,score",
        &["Semi-final,Wrens,BYE,", "Semi-final,Kites,Rooks,0-1", "Final,W1,W2,", "Plate,L2,Owls,"],
    );
    assert_eq!(cup.matches("--status scheduled", &["home", "away"]), "Wrens Rooks, Kites Owls");
}

#[test]
fn a_typed_bracket_fills_itself_and_a_correction_spares_what_was_played() {
    let cup = typed(
        "",
        &[
            "A B --stage semi-final",
            "C D --stage semi-final",
            "'Loser of match 1' 'Loser of match 2' --stage 'third place'",
            "W1 W2 --stage final",
        ],
    );
    cup.refused("match add W9 W2 --stage final", &["no match 9"]);
    cup.ok("match finish 1 --score 1-0");
    cup.ok("match finish 2 --score 0-1");
    cup.ok("goal add --team A --against D --unknown-scorer --minute 3");
    assert_eq!(cup.matches("", &["home", "away"]), "A B, C D, B C, A D");

    let corrected = cup.ok("match edit 1 --score 0-1");
    assert!(corrected.stderr.contains("match 4 was played by A"), "{corrected:#?}");
    assert_eq!(cup.matches("", &["home", "away"]), "A B, C D, A C, A D");
    assert!(cup.run("check").stdout.contains("now give that place to B"));
}

#[test]
fn a_group_that_is_typed_match_by_match_fills_no_slot_until_all_have_met() {
    let cup = typed(
        "",
        &["A B --group A --score 1-0", "A C --group A --score 2-0", "1A 2A --stage final"],
    );
    assert_eq!(cup.matches("--stage final", &["home"]), "null");
    cup.ok("match add B C --group A --score 1-0");
    assert_eq!(cup.matches("--stage final", &["home", "away"]), "A B");
}

#[test]
fn best_next_teams_take_their_seats_when_there_is_one_way_to_seat_them() {
    let groups =
        ["A B --group A --score 1-0", "C D --group B --score 2-0", "E F --group C --score 3-0"];
    let ties = ["1A 1B --stage semi-final", "1C 2A/B --stage semi-final"];
    let cup = typed("", &[&groups[..], &ties].concat());
    assert_eq!(cup.stages(&["advance", "best_next"]), "1 1, null null");
    assert_eq!(cup.ties(&["home", "away"]), "A C, E B");
}

#[test]
fn an_export_keeps_slots_times_and_corrections() {
    let cup = Sandbox::new();
    import(&cup, &with_groups("", "1-0"));
    cup.ok("match edit 3 --time 9:30 --pitch Meadow --ground neutral --round 2");
    cup.ok("stage edit semi-finals -t cup --name 'Last four' --legs 2");
    cup.ok("stage edit 1 -t cup --group A --name North");
    let export = cup.ok("export -t cup").stdout;
    let copy = Sandbox::new();
    copy.write("cup.json", &export);
    copy.ok("import cup.json");
    assert_eq!(copy.ok("export -t cup").stdout, export);
    assert_eq!(copy.json("match list"), cup.json("match list"));
    let keys = ["home_slot", "kick_off", "pitch", "neutral", "round", "leg"];
    assert_eq!(
        copy.matches("--team Rooks --stage 'Last four'", &keys),
        "Winner North 09:30 Meadow true 2 1"
    );
}
