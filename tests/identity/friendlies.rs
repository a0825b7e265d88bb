//! A friendly is played like any match, and counts for nothing in its tournament.

use serde_json::Value;

use crate::support::{Sandbox, brief};
use crate::{drawn, finished_knockout, imported, knockout};

#[test]
fn a_friendly_against_the_parents_leaves_the_cup_its_champion() {
    for flags in ["--stage Exhibition", "--stage amistoso", "--friendly", "", "--stage final"] {
        let cup = finished_knockout();
        let added = cup.ok(&format!("match add Otters Parents {flags} --score 0-3 --json"));
        assert_eq!(added.json()["friendly"], true, "{flags}");
        assert_eq!(added.stderr.contains("fits no stage"), ["", "--stage final"].contains(&flags));
        let overview = cup.json("tournament show cup");
        assert_eq!(
            [&overview["champion"], &overview["friendlies"]],
            [&Value::from("Otters"), &1.into()]
        );
        assert_eq!(brief(&cup.json("team list -t cup"), &["name"]), "Foxes, Herons, Otters, Owls");
        assert_eq!(cup.stages(&["stage"]), "semi-finals, final");
        assert_eq!(cup.ok("check").stderr, "");
    }
}

#[test]
fn a_level_tie_waits_for_its_shoot_out_whoever_has_another_match() {
    for other in ["Otters Parents --friendly", "Otters Owls", "Owls Herons --stage Masters"] {
        let cup = knockout();
        cup.ok("match finish 1 --score 1-1");
        cup.ok(&format!("match add {other}"));
        assert_eq!(cup.matches("--stage final", &["home"]), "null", "{other}");
        cup.ok("match edit 1 --shootout 2-4");
        assert_eq!(cup.matches("--stage final", &["home"]), "Owls", "{other}");
    }
}

#[test]
fn the_results_of_a_withdrawn_team_stay_void_when_it_plays_again() {
    for flags in ["--friendly", "--stage Exhibition", "--stage Masters"] {
        let cup = drawn("--teams Otters,Herons,Foxes,Owls");
        cup.win_at_home([1]);
        cup.ok("tournament withdraw cup Otters --results void");
        let before = cup.tables(&["team", "played"]);
        cup.ok(&format!("match add Otters Parents {flags} --score 2-0"));
        assert_eq!(before, "Foxes 0, Herons 0, Owls 0, Otters 0");
        assert!(cup.tables(&["team", "played"]).starts_with(&before), "{flags}");
    }
}

#[test]
fn an_exhibition_gives_a_cup_of_groups_no_champion() {
    for flags in [
        "--stage Exhibition",
        "--stage 'Exhibition final'",
        "",
        "--stage Showdown --shootout 4-3 --score 1-1",
    ] {
        let cup = drawn("--teams Otters,Herons,Foxes,Owls --groups 2");
        cup.win_at_home(1..=2);
        let score = if flags.contains("--score") { "" } else { "--score 2-0" };
        cup.ok(&format!("match add Otters Herons {flags} {score}"));
        assert_eq!(cup.json("tournament show cup")["titles"], serde_json::json!([]), "{flags}");
    }
}

#[test]
fn a_friendly_moves_fans_and_is_in_no_list_of_scorers_or_bans() {
    let cup = knockout();
    cup.ok("fan add Noor --team Otters");
    cup.ok("match add Otters Parents --friendly --date '2027-06-12 09:00' --pitch 2");
    cup.ok("goal add --match 4 --team Otters --player Mia --minute 5");
    cup.ok("card add --match 4 --team Otters --player Mia --minute 9 --red");
    cup.ok("match finish 4");
    assert_eq!(cup.json("fan show Noor")["happiness"], 1);
    assert_eq!(brief(&cup.json("goal list -t cup"), &["player"]), "Mia");
    for report in ["top-scorers", "suspensions --served", "discipline", "all-time"] {
        assert_eq!(cup.json(&format!("report {report} -t cup")), serde_json::json!([]), "{report}");
    }
    assert_eq!(cup.json("player show Mia")["goals"], 0);
    assert!(cup.ok("export -t cup --format ics").stdout.contains("Parents"));

    cup.ok("match edit 4 --no-friendly");
    assert_eq!(brief(&cup.json("report top-scorers -t cup"), &["player"]), "Mia");
    assert_eq!(cup.champion(), Value::Null);
}

#[test]
fn a_match_of_the_cup_can_be_made_a_friendly_and_back() {
    let cup = finished_knockout();
    cup.ok("match edit 3 --friendly");
    assert_eq!(cup.champion(), Value::Null);
    cup.ok("match edit 3 --no-friendly");
    assert_eq!(cup.champion(), "Otters");
    knockout().refused("match edit 3 --friendly", &["cannot be a friendly"]);
}

#[test]
fn a_drawn_league_takes_a_missing_match_back_and_no_extra_one() {
    let league = drawn("--teams Otters,Herons,Foxes");
    league.ok("match remove 1");
    league.win_at_home(2..=3);
    assert_eq!(league.json("match add Herons Foxes --score 0-0")["friendly"], false);
    let table = league.tables(&["team", "points"]);
    assert_eq!(league.json("match add Herons Foxes --score 9-0")["friendly"], true);
    assert_eq!(league.tables(&["team", "points"]), table);
    league.ok("match edit 5 --no-friendly");
    assert_ne!(league.tables(&["team", "points"]), table);
}

#[test]
fn files_mark_friendlies_and_a_second_import_changes_nothing() {
    let cup =
        imported("stage,home,away,score\nFinal,Otters,Herons,1-0\nFriendly,Herons,Parents,5-0\n");
    cup.write(
        "extra.json",
        r#"{"teams": {"home": "Otters", "away": "Vets"}, "score": [0, 2], "friendly": true}"#,
    );
    cup.ok("import extra.json -t cup");
    assert_eq!(cup.matches("", &["friendly"]), "false, true, true");
    assert_eq!(cup.champion(), "Otters");
    assert_eq!(cup.json("import cup.csv -t cup")["unchanged"], 2);
    assert_eq!(cup.through_an_export().matches("", &["friendly"]), "false, true, true");

    let drawn = knockout();
    drawn.write("day.csv", "home,away,score\nOtters,Owls,1-0\nOtters,Parents,0-3\n");
    assert!(drawn.ok("import day.csv -t cup").stderr.contains("match 4 fits no stage"));
    assert_eq!(drawn.json("import day.csv -t cup")["unchanged"], 2);
}

#[test]
fn a_plan_leaves_a_friendly_its_time_and_goes_around_it() {
    let cup = Sandbox::after(&["tournament add cup --match-minutes 20"]);
    cup.ok("tournament draw cup --teams Otters,Herons --knockout");
    cup.ok("match add Otters Parents --friendly --date '2027-06-12 09:10'");
    cup.ok("tournament plan cup --start '2027-06-12 09:00'");
    assert_eq!(cup.matches("", &["kick_off", "friendly"]), "09:10 true, 09:30 false");
}

#[test]
fn another_match_of_a_tie_that_is_won_overturns_nothing_unless_it_is_said_to_count() {
    let cup = finished_knockout();
    let rematch = "match add Herons Otters --stage final --score 5-0";
    assert_eq!(
        (cup.json(rematch)["friendly"].clone(), cup.champion()),
        (true.into(), "Otters".into())
    );
    assert_eq!(
        (cup.json(&format!("{rematch} --leg 2"))["friendly"].clone(), cup.champion()),
        (false.into(), "Herons".into())
    );
}

#[test]
fn a_stranger_who_is_put_into_a_drawn_group_is_pointed_out() {
    let cup = drawn("--teams Otters,Herons,Foxes,Owls --groups 2 --advance 1");
    let said = cup.ok("match add Otters Parents --group A").stderr;
    assert!(
        said.contains("Parents were not drawn in Group A") && !said.contains("Otters were"),
        "{said}"
    );
}
