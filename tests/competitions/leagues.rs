//! The five leagues and the Champions League.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

/// Each league's champions from its first season in the data on, with `*N` for N in a row.
const CHAMPIONS: [(&str, &str); 5] = [
    (
        "premier-league",
        "Man United, Blackburn, Man United*2, Arsenal, Man United*3, Arsenal, Man United, Arsenal, \
         Chelsea*2, Man United*3, Chelsea, Man United, Man City, Man United, Man City, Chelsea, \
         Leicester, Chelsea, Man City*2, Liverpool, Man City*4",
    ),
    (
        "la-liga",
        "Barcelona, Real Madrid, Ath Madrid, Real Madrid, Barcelona*2, La Coruna, Real Madrid, \
         Valencia, Real Madrid, Valencia, Barcelona*2, Real Madrid*2, Barcelona*3, Real Madrid, \
         Barcelona, Ath Madrid, Barcelona*2, Real Madrid, Barcelona*2, Real Madrid, Ath Madrid, \
         Real Madrid, Barcelona, Real Madrid",
    ),
    (
        "serie-a",
        "Milan, Juventus, Milan, Juventus*2, Milan, Lazio, Roma, Juventus*2, Milan, null, Inter*5, \
         Milan, Juventus*9, Inter, Milan, Napoli, Inter",
    ),
    (
        "ligue-1",
        "Paris SG, Nantes, Auxerre, Monaco, Lens, Bordeaux, Monaco, Nantes, Lyon*7, Bordeaux, \
         Marseille, Lille, Montpellier, Paris SG*4, Monaco, Paris SG*3, Lille, Paris SG*3",
    ),
    (
        "bundesliga",
        "Köln, Bremen, 1860, Braunschweig, Nürnberg, Bayern, gladbach*2, Bayern*3, gladbach*3, Köln, \
         Hamburg, Bayern*2, Hamburg*2, Stuttgart, Bayern*3, Bremen, Bayern*2, Kaiserslautern, \
         Stuttgart, Bremen, Bayern, Dortmund*2, Bayern, Kaiserslautern, Bayern*3, Dortmund, Bayern, \
         Bremen, Bayern*2, Stuttgart, Bayern, Wolfsburg, Bayern, Dortmund*2, Bayern*11, Leverkusen",
    ),
];

fn every_season() -> Sandbox {
    let sandbox = with_data_set("leagues");
    let seasons = std::fs::read_dir(data("old-bundesliga")).unwrap();
    let files = seasons.map(|folder| format!("'{}/de.1.csv'", folder.unwrap().path().display()));
    sandbox.ok(&format!("import {}", files.collect::<Vec<_>>().join(" ")));
    sandbox
}

#[test]
#[ignore = "needs the public data"]
fn all_185_seasons_have_their_real_champion() {
    let (sandbox, mut seasons) = (every_season(), 0);
    for (league, runs) in CHAMPIONS {
        let real = runs.split(", ").flat_map(|run| {
            let (team, times) = run.split_once('*').unwrap_or((run, "1"));
            std::iter::repeat_n(team, times.parse().unwrap())
        });
        let report = sandbox.json(&format!("report champions --competition {league}"));
        assert_eq!(list(&report["editions"]).len(), real.clone().count(), "{league}");
        for (edition, real) in list(&report["editions"]).iter().zip(real) {
            assert!(edition["champion"].to_string().contains(real), "{real}: {edition}");
            assert_eq!(edition["assumed"], false, "{edition}");
            seasons += 1;
        }
    }
    assert_eq!(seasons, 185);
}

#[test]
#[ignore = "needs the public data"]
fn the_relegated_are_missing_from_the_next_season_or_the_season_says_why_not() {
    let sandbox = every_season();
    let report = sandbox.json("report standings --all");
    let tables: BTreeMap<&str, &Value> =
        list(&report["tables"]).iter().map(|table| (text(&table["tournament"]), table)).collect();
    let teams = |table: &Value, is_meant: &dyn Fn(&str) -> bool| -> BTreeSet<String> {
        let rows = list(&table["rows"]).iter();
        let meant = rows.filter(|row| is_meant(row["band"].as_str().unwrap_or("")));
        meant.map(|row| text(&row["team"]).to_owned()).collect()
    };
    let (mut compared, mut unexplained) = (0, Vec::new());
    for ((slug, table), (next_slug, next)) in tables.iter().zip(tables.iter().skip(1)) {
        // The two German sources spell the clubs differently.
        if slug[..2] != next_slug[..2] || *slug == "de-1-1992-93" {
            continue;
        }
        let gone = &teams(table, &|_| true) - &teams(next, &|_| true);
        let down = teams(table, &|band| band == "Relegation");
        let at_risk = teams(table, &|band| band.starts_with("Relegation"));
        let surprises = &(&down - &gone) | &(&gone - &at_risk);
        let notes = table["notes"].to_string();
        let is_told = !list(&table["notes"]).is_empty()
            && ["stay", "relegat", "went down", "doubt"].iter().any(|word| notes.contains(word));
        if (down.is_empty() || !surprises.is_empty()) && !is_told {
            unexplained.push(format!("{slug}: {surprises:?} {notes}"));
        }
        compared += 1;
    }
    assert_eq!((compared, unexplained), (179, vec![]));
}

#[test]
#[ignore = "needs the public data"]
fn other_points_change_the_titles_that_history_says_they_would() {
    let sandbox = every_season();
    assert_mentions(
        &summary(&sandbox, "three-points -t de-1-1982-83"),
        &["Werder Bremen would have won", "instead of Hamburger SV"],
    );
    assert_mentions(
        &summary(&sandbox, "two-points --competition de-1"),
        &[
            "Leverkusen would have won Bundesliga 1999-00",
            "Schalke 04 would have won Bundesliga 2000-01",
            "In all, 2 of the 61 titles would have changed hands, and the other 59 would have stayed with the same team",
        ],
    );
    assert_mentions(
        &summary(&sandbox, "two-points -t de-1-1995-96"),
        &["St Pauli would have been in the relegation places instead of Kaiserslautern"],
    );
    let report = sandbox.json("report champions --competition bundesliga --rules two-points");
    let schalke = list(&report["tally"]).iter().find(|row| row["team"] == "Schalke 04").unwrap();
    assert_eq!([&schalke["titles"], &schalke["under_rules"]], [0, 1]);
    assert_mentions(
        &summary(&sandbox, "three-points --competition premier-league"),
        &["they really had those rules"],
    );
}

#[test]
#[ignore = "needs the public data"]
fn a_season_has_its_rulings() {
    let sandbox = with_files(&[
        "top-five/2005-06/it.1.csv",
        "top-five/2019-20/fr.1.csv",
        "top-five/2020-21/it.1.csv",
    ]);
    let keys = ["team", "points"];
    assert_mentions(&table(&sandbox, "-t it-1-2005-06", &keys), &["Inter 76, Roma 69, Milan 58"]);
    assert!(table(&sandbox, "-t it-1-2005-06", &["team"]).ends_with("Juventus"));
    assert_mentions(&table(&sandbox, "-t it-1-2020-21", &keys), &["Roma 62", "Verona 45"]);
    // Nice and Reims had 41 points from 28 matches, and Paris a match in hand.
    assert_mentions(&table(&sandbox, "-t fr-1-2019-20", &keys), &["Paris SG 68, Marseille 56"]);
    let again = sandbox.json(&format!("import '{}'", data("top-five/2020-21/it.1.csv")));
    assert_eq!([&again["added"]["matches"], &again["updated"]], [0, 0], "{again}");
}

#[test]
#[ignore = "needs the public data"]
fn leeds_are_told_what_keeps_them_up() {
    let sandbox = with_files(&["top-five/2021-22/eng.1.csv"]);
    let ask = "report needs -t eng-1-2021-22 --team Leeds --as-of 2022-05-21";
    for flags in ["", "--band Relegation"] {
        let said = sandbox.ok(&format!("{ask} {flags}")).stdout;
        assert_mentions(&said, &["Safe with a win, unless Burnley beat Newcastle"]);
        assert!(!said.contains("Liverpool"), "{said}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_league_phase_of_2024_25_has_its_tie_breakers_and_its_top_eight() {
    let sandbox = with_files(&["competitions/2024-25/uefa.cl.json"]);
    let report = sandbox.json("report standings -t uefa-cl-2024-25");
    let rows = list(&report["tables"][0]["rows"]);
    assert_eq!(
        brief(&rows[10..12].into(), &["position", "team", "separated_by"]),
        "11 Real Madrid CF away_wins, 12 FC Bayern München goal_difference"
    );
    assert_ne!(rows[7]["band"], rows[8]["band"]);
    assert_eq!((&rows[8]["band"], &rows[24]["band"]), (&rows[23]["band"], &Value::Null));
    assert_mentions(
        &summary(&sandbox, "two-points -t uefa-cl-2024-25"),
        &["Atalanta BC would have been in the top eight instead of Aston Villa FC"],
    );
}

#[test]
#[ignore = "needs the public data"]
fn the_new_tie_breakers_and_points_per_match_put_the_right_team_first() {
    for (case, rules, first) in [
        (
            "head-to-head-away-goals",
            r#"{"tiebreakers": ["head_to_head_points", "head_to_head_goal_difference", "head_to_head_away_goals"]}"#,
            "Alder 1, Birch 2",
        ),
        ("points-per-game", r#"{"rank_by": "points_per_match"}"#, "Birch 1, Alder 2"),
    ] {
        let sandbox = with_files(&[&format!("../cases/{case}.csv")]);
        sandbox.write("rules.json", rules);
        let order = |flags| table(&sandbox, &format!("-t {case} {flags}"), &["team", "position"]);
        assert!(order("--rules rules.json").starts_with(first), "{}", order("--rules rules.json"));
        assert!(!order("").starts_with(first));
    }
}
