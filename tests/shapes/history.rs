//! The shapes of real competitions, from the public data.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Sandbox, brief, data};

fn world_cups() -> Sandbox {
    Sandbox::after(&[&format!("import worldcups --from '{}'", data(""))])
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// The winners as Fjelstul lists them, apart from the matches, and 2026's.
fn published_champions() -> BTreeMap<String, String> {
    let mut champions = BTreeMap::from([("wc-2026".to_owned(), "Spain".to_owned())]);
    for row in csv::Reader::from_path(data("fjelstul/tournaments.csv")).unwrap().deserialize() {
        let row: BTreeMap<String, String> = row.unwrap();
        let series = if row["tournament_name"].contains("Women") { "wwc" } else { "wc" };
        champions.insert(format!("{series}-{}", row["year"]), row["winner"].clone());
    }
    champions
}

/// What a fixture list would have said for a slot of an export.
fn placeholder(export: &Value, slot: &Value) -> Option<String> {
    let index = |value: &Value| value.as_u64().unwrap() as usize;
    let understood = |at: &Value| &export["stages"][index(&at["stage"])]["understood"];
    let tag = |at: &Value, group: &Value| {
        understood(at)["groups"][index(group)]["group"].as_str().unwrap().replace("Group ", "")
    };
    let number = |at: &Value| index(&understood(at)["ties"][index(&at["tie"])]["matches"][0]) + 1;
    let (kind, at) = slot.as_object()?.iter().next()?;
    Some(match kind.as_str() {
        "winner" => format!("W{}", number(at)),
        "loser" => format!("L{}", number(at)),
        "place" => format!("{}th in Group {}", at["rank"], tag(at, &at["group"])),
        // Any group, so that only the regulations' table can tell which.
        _ if at["seat"].get("facing").is_some() => {
            let all =
                (0..list(&understood(at)["groups"]).len()).map(|group| tag(at, &group.into()));
            format!("3{}", all.collect::<Vec<_>>().join("/"))
        }
        _ => format!("3rd in Group {}", tag(at, &at["seat"]["from"][0])),
    })
}

/// Each round in turn is wiped back to its slots, which must fill with the teams that played it.
#[test]
#[ignore = "needs the public data"]
fn every_world_cup_resolves_through_its_wiring_to_the_real_ties_and_champion() {
    let (real, champions) = (world_cups(), published_champions());
    assert_eq!(champions.len(), 31);
    let (mut filled, mut by_regulations) = (0, Vec::new());
    for (slug, champion) in &champions {
        assert_eq!(real.json(&format!("tournament show {slug}"))["champion"], champion.as_str());
        let export = real.json(&format!("export -t {slug}"));
        for stage in list(&export["stages"]).iter().skip(1) {
            let Some(ties) = stage["understood"]["ties"].as_array() else { continue };
            let mut wiped = export.clone();
            for (row, game) in wiped["matches"].as_array_mut().unwrap().iter_mut().enumerate() {
                game["number"] = json!(row + 1);
            }
            let mut expected = Vec::new();
            for tie in ties {
                let row = tie["matches"][0].as_u64().unwrap() as usize;
                let game = &export["matches"][row];
                let mut fixture = json!({"stage": game["stage"], "date": game["date"], "number": row + 1, "status": "scheduled", "teams": {}});
                for side in ["home", "away"] {
                    let slot = &tie[format!("{side}_slot")];
                    by_regulations
                        .extend(slot["best_next"]["seat"].get("facing").map(|_| slug.as_str()));
                    match placeholder(&export, slot) {
                        Some(text) => fixture[format!("{side}_slot")] = json!(text),
                        None => {
                            assert_eq!(
                                (slug.as_str(), &game["teams"][side]),
                                ("wc-1938", &json!("Sweden"))
                            );
                            fixture["teams"][side] = game["teams"][side].clone();
                        }
                    }
                }
                wiped["matches"][row] = fixture;
                expected.push((row, game["teams"].clone()));
            }
            let earlier = list(&export["stages"]).iter().take_while(|other| *other != stage);
            let earlier: Vec<&Value> = earlier.map(|other| &other["stage"]).collect();
            let is_kept =
                |game: &Value| earlier.contains(&&game["stage"]) || game["status"] == "scheduled";
            wiped["matches"].as_array_mut().unwrap().retain(is_kept);

            let copy = Sandbox::new();
            copy.write("wiped.json", wiped.to_string());
            copy.ok("import wiped.json");
            let refilled = copy.json(&format!("export -t {slug}"));
            for (row, teams) in expected {
                let game = list(&refilled["matches"])
                    .iter()
                    .find(|game| game["number"] == row + 1)
                    .unwrap();
                assert_eq!(game["teams"], teams, "{slug}: {game}");
                filled += 1;
            }
        }
    }
    by_regulations.dedup();
    assert_eq!(
        by_regulations,
        ["wc-1986", "wc-1990", "wc-1994", "wc-2026", "wwc-2015", "wwc-2019"]
    );
    let brackets = real.json("report bracket --all");
    let ties = list(&brackets)
        .iter()
        .flat_map(|bracket| list(&bracket["rounds"]))
        .flat_map(|round| list(&round["ties"]));
    // The opening rounds of 1934 and 1938 had 8 ties and 7, which nothing feeds.
    assert_eq!(filled + 15, ties.count());
}

#[test]
#[ignore = "needs the public data"]
fn second_place_in_1974_led_to_the_third_place_match() {
    let sandbox = world_cups();
    let tables = sandbox.ok("report standings -t 1974 --stage 'second group stage'").stdout;
    let teams_in = |band: &str| {
        let rows = tables.lines().filter(|line| line.ends_with(band));
        rows.map(|row| row.split("  ").nth(1).unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(teams_in("Final"), ["Netherlands", "West Germany"]);
    assert_eq!(teams_in("Third-place match"), ["Brazil", "Poland"]);
    let second_stage =
        sandbox.json("match list -t 1974 --stage 'second group stage' --team Brazil");
    assert!(brief(&second_stage, &["home_slot", "away_slot"]).contains("Runner-up Group 2"));
}

#[test]
#[ignore = "needs the public data"]
fn with_wins_first_hungary_replace_uruguay_in_1986() {
    let sandbox = world_cups();
    sandbox.write("wins.json", r#"{"tiebreakers": ["wins", "goal_difference", "goals_for"]}"#);
    let ranking = &sandbox.json("rules apply wins.json -t 1986")["best_next"];
    assert_eq!(brief(ranking, &["now_advance", "now_out"]), r#"["Hungary"] ["Uruguay"]"#);
}

#[test]
#[ignore = "needs the public data"]
fn sources_keep_their_rounds_times_pitches_and_grounds() {
    let sandbox = world_cups();
    let keys = ["round", "kick_off", "pitch", "neutral"];
    let opener =
        |args: &str| brief(&json!([sandbox.json(&format!("match list {args}"))[0]]), &keys);
    assert_eq!(opener("-t 1974 --team 'West Germany'"), "null 16:00 Olympiastadion false");
    assert_eq!(opener("-t 2026"), "1 13:00 Mexico City null");
    sandbox.ok(&format!("import '{}' -t copa-america-2021", data("international-results")));
    assert_eq!(opener("-t copa-america-2021 --team Argentina"), "null null null true");
}

#[test]
#[ignore = "needs the public data"]
fn leagues_and_cups_have_their_real_titles() {
    for (file, titles) in [
        ("competitions/2019-20/de.cup.json", "Bayern München"),
        ("competitions/2019-20/uefa.cl.json", "Bayern München"),
        ("competitions/2022-23/at.1.json", "RB Salzburg, Austria Wien"),
        ("competitions/2023-24/en.2.json", "Leicester City FC, Southampton FC"),
        ("competitions/2024-25/mx.1.json", "CF América, Deportivo Toluca"),
        ("competitions/2024/euro.json", "Spain"),
        ("competitions/2025/clubworldcup.json", "Chelsea FC"),
        ("leagues/E0_2009-10.csv", "Chelsea"),
        ("leagues/EC_2020-21_partial.csv", ""),
        ("leagues/SP1_2006-07.csv", "Real Madrid"),
    ] {
        let sandbox = Sandbox::after(&[&format!("import '{}' -t cup", data(file))]);
        assert_eq!(
            brief(&sandbox.json("tournament show cup")["titles"], &["winner"]),
            titles,
            "{file}"
        );
    }
}

#[test]
#[ignore = "needs the public data"]
fn austria_halves_its_points() {
    let import = format!("import '{}' -t cup", data("competitions/2022-23/at.1.json"));
    let sandbox = Sandbox::after(&[&import, "tournament edit cup --carry half-down"]);
    let tables = sandbox.tables(&["team", "points"]);
    assert!(tables.contains("| RB Salzburg 49, Sturm Graz 42, LASK 35,"), "{tables}");
}
