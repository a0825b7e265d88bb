//! Two legs, away goals, replays and decisions.

use crate::support::brief;
use crate::{imported, typed};

const HEADER: &str = "date,stage,home,away,score";

#[test]
fn two_legs_go_by_aggregate_and_then_penalties() {
    let cup = imported(
        HEADER,
        &[
            "2030-09-02,Semi-final,Wrens,Owls,3-0",
            "2030-09-09,Semi-final,Owls,Wrens,1-0",
            "2030-09-02,Semi-final,Kites,Rooks,1-0",
            "2030-09-09,Semi-final,Rooks,Kites,1-0 (2-4 pens)",
            "2030-10-01,Final,Wrens,Kites,2-0",
            "2030-10-08,Final,Kites,Wrens,1-0",
        ],
    );
    assert_eq!(
        cup.ties(&["winner", "aggregate", "decided_by"]),
        "Wrens [3,1] aggregate, Kites [1,1] shootout | Wrens [2,1] aggregate"
    );
    assert_eq!(cup.champion(), "Wrens");
    assert_eq!(cup.matches("--stage final", &["leg"]), "1, 2");
}

#[test]
fn a_typed_second_leg_takes_a_shoot_out_only_on_a_level_aggregate() {
    let cup = typed("", &["A B --stage final --score 1-0"]);
    cup.refused(
        "match add B A --stage final --score 2-0 --shootout 3-4",
        &["B 2-1 A on aggregate"],
    );
    cup.refused("match add B A --stage final --score 0-0 --shootout 3-4", &["not a draw"]);
    cup.ok("match add B A --stage final --score 1-0 --shootout 3-4");
    assert_eq!(cup.ties(&["winner", "decided_by"]), "A shootout");
    assert!(cup.ok("match edit 2 --score 2-0").stderr.contains("decides nothing"));
    assert_eq!(cup.champion(), "B");
}

#[test]
fn a_first_leg_decides_nothing() {
    let cup = typed("", &["A B --stage final --score 1-0 --leg 1"]);
    assert_eq!(cup.ties(&["winner", "aggregate"]), "null [1,0]");
    let level = cup.ok("match edit 1 --score 1-1 --shootout 4-3");
    assert!(level.stderr.contains("after a first leg decides nothing"), "{level:#?}");
    cup.ok("match add B A --stage 'final, 2nd leg' --score 3-0");
    assert_eq!(cup.champion(), "B");
}

#[test]
fn away_goals_count_only_if_the_rules_say_so_and_also_in_extra_time() {
    let cup = typed(
        "",
        &[
            "A B --stage semi-final --score 2-1",
            "B A --stage semi-final --score 1-0",
            "C D --stage semi-final --score 1-0",
            "D C --stage semi-final --score 2-1 --extra-time",
        ],
    );
    assert_eq!(cup.ties(&["winner"]), "null, null");
    cup.write("away.json", r#"{"knockout": {"away_goals": true}}"#);
    assert_eq!(brief(&cup.json("rules apply away.json")["knockouts"], &["winner_after"]), "B, C");
    cup.ok("tournament edit cup --rules away.json");
    assert_eq!(cup.ties(&["winner", "decided_by"]), "B away_goals, C away_goals");
}

#[test]
fn a_level_tie_whose_winner_plays_on_is_explained_by_away_goals_or_else_otherwise() {
    let with_finalist = |finalist: &str| {
        imported(
            HEADER,
            &[
                "2030-09-02,Semi-final,Wrens,Owls,2-1",
                "2030-09-09,Semi-final,Owls,Wrens,1-0",
                "2030-09-02,Semi-final,Kites,Rooks,0-0",
                "2030-09-09,Semi-final,Rooks,Kites,0-0",
                &format!("2030-10-01,Final,{finalist},Rooks,2-0"),
            ],
        )
    };
    let has_away_goals =
        |cup: &crate::Sandbox| cup.ok("tournament show cup").stdout.contains("goes to away goals");
    let cup = with_finalist("Owls");
    assert_eq!(
        cup.ties(&["winner", "decided_by"]),
        "Owls away_goals, Rooks otherwise | Owls normal_time"
    );
    assert!(has_away_goals(&cup));
    cup.write("none.json", r#"{"knockout": {"away_goals": false}}"#);
    let without = cup.json("rules apply none.json");
    assert_eq!(brief(&without["knockouts"], &["winner_before", "winner_after"]), "Owls null");

    let cup = with_finalist("Wrens");
    assert_eq!(
        cup.ties(&["winner", "decided_by"]),
        "Wrens otherwise, Rooks otherwise | Wrens normal_time"
    );
    assert!(!has_away_goals(&cup));
}

#[test]
fn a_drawn_match_or_a_level_aggregate_is_replayed() {
    let cup = typed(
        "",
        &[
            "A B --stage semi-final --score 1-1",
            "C D --stage semi-final --score 1-0",
            "B A --stage semi-final --score 0-2",
            "A C --stage final --score 1-0",
            "C A --stage final --score 1-0",
            "A C --stage final --score 0-1",
        ],
    );
    assert_eq!(
        cup.ties(&["winner", "aggregate", "decided_by"]),
        "A null replay, C null normal_time | C [1,1] replay"
    );
}

#[test]
fn a_coin_toss_settles_a_level_tie_and_a_disqualification_any() {
    let cup =
        typed("", &["A B --stage semi-final --score 1-1", "C D --stage semi-final --score 5-0"]);
    cup.ok("goal add --match 1 --team A --unknown-scorer --minute 80");
    cup.ok("goal add --match 1 --team B --unknown-scorer --minute 10");
    cup.ok("match decide 1 --winner B --reason 'coin toss'");
    cup.ok("match decide 2 --winner D --reason 'ineligible player'");
    assert_eq!(cup.ties(&["winner", "decided_by"]), "B decision, D decision");
    assert!(cup.ok("report bracket").stdout.contains("decided for B: coin toss"));

    // With the late goal worth two, there would have been no toss.
    cup.write(
        "late.json",
        r#"[{"type": "particular", "event": "score", "condition": {"after_time": "75"}, "value_factor": 2}]"#,
    );
    assert_eq!(brief(&cup.json("rules apply late.json")["knockouts"], &["winner_after"]), "A");

    cup.refused("match decide 1 --winner C --reason toss", &["C is not in match 1"]);
    cup.ok("match decide 2 --clear");
    cup.refused("match decide 2 --clear", &["no decision"]);
    assert_eq!(cup.ties(&["winner"]), "B, C");
    cup.ok("match add A C --group A --score 0-0");
    cup.refused("match decide 3 --winner A --reason toss", &["not in a knockout tie"]);
}

#[test]
fn a_decision_survives_a_re_import() {
    let rows = ["2030-10-01,Final,Wrens,Kites,0-0"];
    let cup = imported(HEADER, &rows);
    cup.ok("match decide 1 --winner Kites --reason 'higher seed'");
    cup.import(HEADER, &rows);
    assert_eq!(cup.champion(), "Kites");
}

#[test]
fn several_rounds_under_one_name_are_told_apart() {
    let cup = typed(
        "",
        &[
            "A B --stage Play-offs --score 1-0",
            "C D --stage Play-offs --score 1-0",
            "A C --stage Play-offs --score 0-1",
        ],
    );
    assert_eq!(cup.ties(&["winner"]), "A, C | C");
    assert_eq!(cup.champion(), "C");
    assert_eq!(cup.matches("--stage play-offs", &["id"]), "1, 2, 3");
}
