//! Files as their publishers write them.

use serde_json::{Value, json};

use crate::support::{Sandbox, brief};
use crate::{assert_changed_nothing, public, results, row};

#[track_caller]
fn imported(name: &str, content: impl ToString) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(name, content.to_string());
    sandbox.ok(&format!("import {name}"));
    sandbox
}

fn slugs(sandbox: &Sandbox) -> String {
    brief(&sandbox.json("tournament list"), &["slug", "matches"])
}

fn league(title: &str, date: &str) -> Value {
    json!({"name": title, "matches": [{"round": "Matchday 1", "date": date, "team1": "Owls", "team2": "Larks", "score": {"ft": [2, 1]}}]})
}

#[test]
fn each_season_is_a_tournament_by_its_title_its_column_or_its_folder() {
    let sandbox = imported("one/zz.1.json", league("Wood League 2040/41", "2040-09-01"));
    assert_eq!(sandbox.json("tournament show zz-1")["slug"], "zz-1-2040-41");
    sandbox.write("two/zz.1.json", league("Wood League 2041/42", "2041-09-01").to_string());
    sandbox.ok("import two");
    assert_eq!(slugs(&sandbox), "zz-1-2040-41 1, zz-1-2041-42 1");
    sandbox.refused("report standings -t zz-1", &["zz-1-2040-41 and zz-1-2041-42"]);

    let sandbox = imported(
        "wood.csv",
        "Season,Home,Away,HG,AG\n2040/2041,Owls,Larks,1,0\n,Larks,Owls,0,0\n2041/2042,Owls,Larks,2,0",
    );
    assert_eq!(slugs(&sandbox), "wood-2040-41 2, wood-2041-42 1");
    assert_eq!(
        slugs(&imported("2040-41/wood.csv", "home,away,score\nOwls,Larks,1-0")),
        "wood-2040-41 1"
    );
}

#[test]
fn a_season_stored_under_its_bare_slug_stays_there_and_the_next_does_not_join_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a/zz.json", league("Wood League 2040", "2040-09-01").to_string());
    sandbox.write("b/zz.json", league("Wood League 2041", "2041-09-01").to_string());
    sandbox.ok("import a -t zz");
    assert_changed_nothing(&sandbox.json("import a"));
    sandbox.ok("import b");
    assert_eq!(slugs(&sandbox), "zz-2041 1, zz 1");
}

const SEASONS: &str = "Season,date,home,away,score\n2040,2040-03-01,Owls,Larks,2-1\n\
                       2041,2041-03-01,Owls,Larks,1-0\n2041,2041-03-08,Jays,Larks,1-0\n\
                       2041,2041-03-15,Jays,Owls,1-0";

#[test]
fn seasons_that_were_sent_into_one_tournament_stay_there() {
    let sandbox = Sandbox::new();
    sandbox.write("wood.csv", SEASONS);
    sandbox.ok("import wood.csv -t wood");
    assert_changed_nothing(&sandbox.json("import wood.csv -t wood"));
    assert_changed_nothing(&sandbox.json("import wood.csv"));
    assert_eq!(slugs(&sandbox), "wood 4");

    let sandbox = Sandbox::new();
    sandbox.write("wood.csv", SEASONS);
    sandbox.ok("import wood.csv -t wood-2041");
    assert_eq!(slugs(&sandbox), "wood-2041 3");
}

#[test]
fn a_bare_name_takes_imports_into_its_only_season() {
    let sandbox = imported("2040/wood.csv", "date,home,away,score\n2040-03-01,Owls,Larks,2-1");
    sandbox.write("goals.csv", "player,team,against,minute\nAna,Owls,Larks,4");
    sandbox.ok("import goals.csv -t wood");
    sandbox.ok("import 2040/wood.csv -t wood");
    assert_eq!(slugs(&sandbox), "wood-2040 1");
}

#[test]
fn a_corrected_season_or_a_moved_file_doubles_no_match() {
    let sandbox = imported("wood.csv", SEASONS);
    sandbox.write("wood.csv", SEASONS.replace("\n2041,", "\n2040/41,"));
    assert_changed_nothing(&sandbox.json("import wood.csv"));
    sandbox.write("wood.csv", SEASONS.replace("2040,2040-03-01,Owls,Larks,2-1\n", ""));
    assert!(sandbox.ok("import wood.csv").stderr.contains("kept wood-2040, which wood.csv had"));

    let sandbox = imported("2040/wood.csv", "date,home,away,score\n2040-03-01,Owls,Larks,2-1");
    std::fs::rename(sandbox.path("2040/wood.csv"), sandbox.path("wood.csv")).unwrap();
    sandbox.ok("import wood.csv");
    assert_eq!(slugs(&sandbox), "wood-2040 1");
}

const INTERNATIONALS: &str = "date,home_team,away_team,home_score,away_score,tournament\n";

#[test]
fn the_womens_internationals_are_a_source_of_their_own() {
    let friendly = |score: &str| format!("{INTERNATIONALS}2040-03-01,Fiji,Togo,{score},Friendly\n");
    for (more, flag) in [("2039-07-01,Fiji,Peru,3,1,FIFA World Cup", ""), ("", "--women")] {
        let sandbox = Sandbox::new();
        sandbox.write("m/results.csv", friendly("1,0"));
        sandbox.write("w/results.csv", friendly("0,4") + more);
        sandbox.ok("import m");
        sandbox.ok(&format!("import w {flag}"));
        assert!(slugs(&sandbox).ends_with("friendly-2040 1, womens-friendly-2040 1"));
        assert_eq!(slugs(&sandbox).starts_with("wwc-2039"), flag.is_empty());
        assert_eq!(sandbox.json("tournament show womens-friendly-2040")["category"], "women");
        assert_changed_nothing(&sandbox.json("import m"));
    }
}

#[test]
fn editions_go_by_their_names() {
    let sandbox = Sandbox::new();
    let rows = "2021-06-20,Fiji,Togo,1,0,UEFA Euro\n1959-03-09,Fiji,Togo,1,0,Copa América\n1959-12-07,Fiji,Togo,1,0,Copa América";
    sandbox.write("m/results.csv", format!("{INTERNATIONALS}{rows}"));
    sandbox.ok("import m");
    assert_eq!(slugs(&sandbox), "copa-america-1959 1, copa-america-1959-12 1, uefa-euro-2020 1");
}

#[test]
fn openfootballs_older_scores_and_impossible_facts_are_read() {
    let game = |rest: Value| {
        let mut game =
            json!({"round": "Final", "team1": {"name": "Owls"}, "team2": {"name": "Larks"}});
        game.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
        json!({"name": "Wood Cup", "matches": [game]}).to_string()
    };
    let old = imported(
        "c.json",
        game(
            json!({"score1": 1, "score2": 1, "score1et": 2, "score2et": 2, "score1p": 3, "score2p": 4}),
        ),
    );
    assert_eq!(
        brief(&old.json("match list"), &["home_goals", "extra_time", "winner"]),
        "2 true Larks"
    );

    let sandbox = Sandbox::new();
    sandbox.write("d/c.json", game(json!({"score": {"ft": [1, 1], "p": [4, 4]}, "goals1": [{"name": "Ana", "minute": 93}]})));
    sandbox.write(
        "d/c.clubs.json",
        json!({"name": "Wood Cup", "clubs": [{"name": "Owls"}]}).to_string(),
    );
    let told = sandbox.ok("import d").stderr;
    for part in ["4-4; it was left unknown", "at 93 for 90+3", "skipped d/c.clubs.json"] {
        assert!(told.contains(part), "{told}");
    }
    assert_eq!(results(&sandbox), "Owls 1 1 Larks");
}

#[test]
fn extra_time_has_its_columns_and_teams_lose_their_tags() {
    let rows = "Round,Team 1,FT,Team 2,∑FT,ET,P,Comments\n\
        Semifinals,Owls › ENG (1),1-1 (*),Larks › WAL (1),,2-1 (a.e.t.),,\n\
        Semifinals,Jays › ENG (1),0-0 (*),Tits › WAL (1),,0-0 (a.e.t.),,Coin Toss (2)\n\
        Final,Tits › WAL (2),0-0 (*),Owls › ENG (2),,0-0 (a.e.t.),3-4 (pen.),";
    assert_eq!(
        brief(&imported("c.csv", rows).json("match list"), &["home_goals", "winner"]),
        "2 Owls, 0 Tits, 0 Owls"
    );
    let coded = imported(
        "c.csv",
        "Home,Score,Away\nOwls eng,2–1,es Real Larks\nReal Larks es,0–0,eng Owls",
    );
    assert_eq!(results(&coded), "Owls 2 1 Real Larks, Real Larks 0 0 Owls");
    assert_eq!(
        results(&imported("c.csv", "Home,Score,Away\nOwls fc,2-1,Real Larks")),
        "Owls fc 2 1 Real Larks"
    );
}

#[test]
fn a_fecha_of_small_numbers_is_the_matchday() {
    let sandbox = imported(
        "c.csv",
        "Fecha,Local,Visitante,Resultado\n1,EE. UU.,Chile,2 a 1\n2,Chile,Perú,3-0 w/o",
    );
    assert_eq!(
        brief(&sandbox.json("match list"), &["round", "date", "home", "status"]),
        "1 null United States finished, 2 null Chile awarded"
    );
}

#[test]
fn the_first_ten_bad_rows_are_told_in_one_run() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "c.csv",
        format!("home,away,score\nOwls,Larks,1-0\n{}", "Owls,Larks,soon\n".repeat(12)),
    );
    let told = sandbox.run("import c.csv").stderr;
    assert!(
        told.contains("line 3:") && told.contains("line 12:") && !told.contains("line 13:"),
        "{told}"
    );
    assert_eq!(told.matches("hint: write home goals").count(), 1);
}

#[test]
fn rules_that_nobody_chose_are_said_to_be_assumed() {
    let sandbox = Sandbox::new();
    sandbox.write("c.csv", "home,away,score\nOwls,Larks,1-0");
    for line in ["import c.csv", "report standings"] {
        let run = sandbox.ok(line);
        assert!((run.stdout + &run.stderr).contains("any deductions are unknown"), "{line}");
    }
    assert!(!sandbox.ok("rules apply two-points").stdout.contains("Official"));
    sandbox.ok("tournament edit c --rules fifa-1994");
    assert!(!sandbox.ok("report standings").stdout.contains("assumed"));
}

#[test]
#[ignore = "needs the public data"]
fn thirty_european_cups_have_their_real_champions() {
    let sandbox = Sandbox::new();
    let added = sandbox.json(&format!("import {}", public("european-cup")))["added"].clone();
    assert_eq!((&added["tournaments"], &added["matches"]), (&json!(30), &json!(3171)));
    let brackets = sandbox.json("report bracket --all");
    assert_eq!(
        brief(&brackets, &["champion"]),
        "Real Madrid CF, Real Madrid CF, SL Benfica, AC Milan, Internazionale, Celtic FC, AC Milan, \
         AFC Ajax, AFC Ajax, Bayern München, Liverpool FC, Nottingham Forest FC, Liverpool FC, \
         Hamburger SV, Juventus, FC Porto, AC Milan, Crvena Zvezda, Olympique Marseille, AFC Ajax, \
         Borussia Dortmund, Manchester United FC, Bayern München, AC Milan, Liverpool FC, AC Milan, \
         FC Barcelona, FC Barcelona, Bayern München, FC Barcelona"
    );
    let each = |list: &Value, key: &str| {
        list.as_array()
            .unwrap()
            .iter()
            .flat_map(|item| item[key].as_array().unwrap().clone())
            .collect::<Vec<_>>()
    };
    let ties = each(&each(&brackets, "rounds").into(), "ties");
    assert_eq!(
        (ties.len(), ties.iter().filter(|tie| tie["decided_by"] == "decision").count()),
        (1061, 3)
    );
    assert!(ties.iter().all(|tie| tie["winner"].is_string()));
    sandbox.ok("check");
}

#[test]
#[ignore = "needs the public data"]
fn an_unfinished_champions_league_imports_with_two_warnings() {
    let sandbox = Sandbox::new();
    let told =
        sandbox.ok(&format!("import {}", public("competitions/2024-25/uefa.cl.json"))).stderr;
    assert_eq!(told.matches("a shoot-out cannot end").count(), 2);
    assert_eq!(brief(&sandbox.json("match list --stage final"), &["status"]), "scheduled");
}

#[test]
#[ignore = "needs the public data"]
fn a_scorer_under_a_longer_name_is_one_player() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("import {} {}", public("fjelstul"), public("international-results")));
    assert_eq!(
        row(&sandbox.json("report top-scorers --team Brazil"), "player", "Ademir")["goals"],
        22
    );
    sandbox.ok("check");
}
