//! The groups, brackets and champions that are worked out for the internationals.

use std::collections::{BTreeMap, BTreeSet};

use super::*;

#[test]
#[ignore = "needs the public data"]
fn all_99_editions_have_their_champion() {
    let sandbox = with_data_set("internationals");
    let report = sandbox.json("report champions --all");
    let key = std::fs::read_to_string(data("../facts/champions.csv")).unwrap();
    let key: Vec<_> = key.lines().skip(1).map(|line| line.split_once(',').unwrap()).collect();
    assert_eq!(key.len(), 99);
    for (slug, real) in key {
        let found = list(&report["editions"]).iter().find(|one| one["tournament"] == slug);
        // The list has this one under the country's name of today.
        let real = if slug == "african-cup-of-nations-1974" { "Zaire" } else { real };
        assert_eq!(found.unwrap_or_else(|| panic!("no {slug}"))["champion"], real, "{slug}");
    }
    let copa = sandbox.json("report champions --competition copa-america");
    let tally = brief(&copa["tally"], &["team", "titles"]);
    assert!(tally.starts_with("Argentina 16, Uruguay 15, Brazil 9,"), "{tally}");
    let titles: u64 = list(&copa["tally"]).iter().map(|row| row["titles"].as_u64().unwrap()).sum();
    assert_eq!(titles as usize, list(&copa["editions"]).len());
}

#[test]
#[ignore = "needs the public data"]
fn the_teams_that_go_through_are_those_that_played_on_or_the_table_says_why_not() {
    let (sandbox, mut compared) = (with_data_set("internationals"), 0);
    for name in ["euro", "copa-america", "africa-cup-of-nations", "asian-cup", "gold-cup"] {
        let games = sandbox.json(&format!("match list --competition {name}"));
        let report = sandbox.json(&format!("report standings --competition {name}"));
        for table in list(&report["tables"]) {
            let own = list(&games).iter().filter(|game| game["tournament"] == table["tournament"]);
            let (before, after): (Vec<_>, Vec<_>) =
                own.partition(|game| game["stage"] == table["stage"]);
            let start = before.iter().map(|game| text(&game["date"])).min().unwrap();
            let is_play_off = |game: &Value| game["stage"].to_string().contains("play-off");
            let later: Vec<_> = after
                .iter()
                .filter(|game| text(&game["date"]) > start && !is_play_off(game))
                .collect();
            for row in list(&table["rows"]).iter().filter(|_| !later.is_empty()) {
                let plays = |game: &&&Value| [&game["home"], &game["away"]].contains(&&row["team"]);
                match row["advances"].as_bool() {
                    Some(advances) => {
                        assert_eq!(
                            advances,
                            later.iter().any(plays),
                            "{row} in {}",
                            table["tournament"]
                        );
                    }
                    None => assert_mentions(&table["notes"].to_string(), &[text(&row["team"])]),
                }
                compared += 1;
            }
        }
    }
    assert!(compared > 1200, "{compared}");
}

#[test]
#[ignore = "needs the public data"]
fn level_teams_and_what_ifs_follow_each_editions_rules() {
    let sandbox = with_data_set("internationals");
    let order = |args| table(&sandbox, args, &["team"]);
    assert_eq!(order("-t euro-2020 --group F"), "France, Germany, Portugal, Hungary");
    assert_eq!(order("-t euro-2016 --group E"), "Italy, Belgium, Republic of Ireland, Sweden");
    assert_mentions(
        &summary(&sandbox, "no-extra-time -t copa-america-2024"),
        &["Argentina and Colombia would have been level at 0-0 in the final"],
    );
    let supposed =
        sandbox.json("rules apply official -t euro-2024 --suppose 'Georgia 0-2 Portugal'");
    assert_eq!(
        brief(&list(&supposed["replay"])[..4].into(), &["home", "away"]),
        "England Netherlands, Spain Slovakia, Portugal Hungary, Romania Slovenia"
    );

    let qualifiers = sandbox.json(
        "report all-time --competition fifa-world-cup-qualification --from 2023-09-01 --to 2025-09-30 \
         --among Argentina,Bolivia,Brazil,Chile,Colombia,Ecuador,Paraguay,Peru,Uruguay,Venezuela",
    );
    assert_mentions(
        &brief(&qualifiers, &["team", "played", "points"]),
        &["Argentina 18 38", "Bolivia 18 20"],
    );

    let unexplained = sandbox.ok("report standings -t nehru-cup-1982").stdout;
    assert_mentions(&unexplained, &["China played on although this table has them out"]);
    for shapeless in ["friendly-2019", "fifa-world-cup-qualification-2021"] {
        assert_eq!(champion(&sandbox, shapeless), Value::Null);
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_world_cups_of_the_internationals_get_fjelstuls_groups() {
    let groups = |sandbox: &Sandbox| {
        let report = sandbox.json("report standings --competition world-cup");
        let mut all = BTreeMap::<String, BTreeSet<BTreeSet<String>>>::new();
        for table in list(&report["tables"]).iter().filter(|table| table["overall_record"] == false)
        {
            // The two sources name some nations differently, so a team is known by its record.
            let keys = ["played", "won", "drawn", "goals_for", "goals_against"];
            let records = brief(&table["rows"], &keys).split(", ").map(String::from).collect();
            all.entry(text(&table["tournament"]).into()).or_default().insert(records);
        }
        all
    };
    let (found, real) =
        (groups(&with_data_set("internationals")), groups(&with_data_set("worldcups")));
    let differing: Vec<_> = real.keys().filter(|&slug| found.get(slug) != real.get(slug)).collect();
    // In 1954 the seeds of a group did not meet, so its groups were no round robins.
    assert_eq!(differing, ["wc-1954"]);
    assert_eq!(found.get("wc-1954"), None);
}
