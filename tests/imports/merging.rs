//! One fact is stored once, whatever the sources and their order.

use serde_json::{Value, json};

use crate::support::{Sandbox, brief, data};
use crate::{assert_changed_nothing, goals, import, public, results, row};

fn openfootball_years() -> String {
    let folders = std::fs::read_dir(data("openfootball")).unwrap();
    let quoted = |folder: std::fs::DirEntry| format!("'{}/worldcup.json'", folder.path().display());
    let mut files: Vec<String> = folders.flatten().map(quoted).collect();
    files.sort();
    files.join(" ")
}

/// A report's rows without their ids, in an order that does not depend on those. Accents go
/// too: a player known only by name may keep those of a namesake who was identified later.
fn facts(sandbox: &Sandbox, report: &str) -> Vec<String> {
    let mut rows = sandbox.json(report);
    let without_ids = |row: &mut Value| {
        row.as_object_mut().unwrap().retain(|key, _| key != "id" && key != "match");
        deunicode::deunicode(&row.to_string())
    };
    let mut facts: Vec<_> = rows.as_array_mut().unwrap().iter_mut().map(without_ids).collect();
    facts.sort();
    facts
}

#[track_caller]
fn assert_same_facts(one: &Sandbox, other: &Sandbox, report: &str) {
    let (one, other) = (facts(one, report), facts(other, report));
    let only = |these: &[String], those: &[String]| -> Vec<String> {
        these.iter().filter(|row| those.binary_search(row).is_err()).take(8).cloned().collect()
    };
    assert!(one == other, "{report}: {:#?} against {:#?}", only(&one, &other), only(&other, &one));
}

#[track_caller]
fn assert_is_all_of_history(sandbox: &Sandbox, fjelstul: &Sandbox) {
    let totals = |scope| {
        brief(&json!([sandbox.json(&format!("report goals {scope}"))]), &["matches", "goals"])
    };
    assert_eq!(totals("--competition wc"), "1068 3028");
    assert_eq!(totals("-t wc-2022"), "64 172");
    assert_eq!(totals("-t african-cup-of-nations-2025").split(' ').next(), Some("52"));

    let expected = fjelstul.json("report standings --competition wc");
    let merged = sandbox.json("report standings --competition wc");
    for (index, table) in expected["tables"].as_array().unwrap().iter().enumerate() {
        assert_eq!(&merged["tables"][index], table);
    }

    let scorers = sandbox.json("report top-scorers --competition wc");
    let scorers = scorers.as_array().unwrap().iter();
    let klose = scorers.filter(|row| row["player"].as_str().unwrap().contains("Klose"));
    assert_eq!(brief(&klose.cloned().collect(), &["player", "goals"]), "Miroslav Klose 16");
    let players = brief(&sandbox.json("player list --team Germany"), &["name"]);
    assert_eq!(players.matches("Klose").count(), 1);

    let chavez = row(&sandbox.json("goal list -t 2022"), "player", "Luis Chávez");
    assert_eq!((chavez["distance_m"].as_f64(), &chavez["minute"]), (Some(30.0), &json!(52)));
    let doubled = sandbox.json("report standings -t 2022 --group C --rules long-range-double");
    assert_eq!(doubled["tables"][0]["rows"][1]["team"], "Mexico");
    sandbox.ok("check");
}

#[test]
#[ignore = "needs the public data"]
fn all_the_public_data_merges_alike_in_any_order() {
    let sources = [
        "samples".into(),
        public("fjelstul"),
        openfootball_years(),
        public("international-results"),
    ];
    let commands = sources.map(|source| format!("import {source}"));
    let in_order = |order: [usize; 4]| Sandbox::after(&order.map(|at| commands[at].as_str()));
    let fjelstul = Sandbox::after(&[&commands[1]]);
    let first = in_order([0, 1, 2, 3]);
    assert_is_all_of_history(&first, &fjelstul);
    for order in [[3, 2, 1, 0], [2, 0, 3, 1]] {
        let other = in_order(order);
        assert_is_all_of_history(&other, &fjelstul);
        for report in [
            "match list --competition wc",
            "goal list --competition wc",
            "report top-scorers --all",
            "tournament list",
            "team list",
            "player list",
        ] {
            assert_same_facts(&first, &other, report);
        }
    }
    for command in &commands {
        assert_changed_nothing(&first.json(command));
    }
}

/// One match as openfootball has it, with the home team's scorers.
fn openfootball(date: &str, teams: [&str; 2], score: Value, scorers: &[(&str, u8)]) -> Value {
    let goals: Vec<_> =
        scorers.iter().map(|(name, minute)| json!({"name": name, "minute": minute})).collect();
    let game = json!({"date": date, "team1": teams[0], "team2": teams[1], "score": score, "goals1": goals});
    json!({"name": "Cup", "matches": [game]})
}

#[test]
fn two_sources_a_day_apart_give_one_match_if_they_agree_on_the_score_and_two_if_not() {
    let json = openfootball("2020-05-01", ["Lions", "Bears"], json!({"ft": [1, 0]}), &[("Ana", 9)]);
    for (score, expected) in
        [("0-1", "Lions 1 0 Bears"), ("0-2", "Lions 1 0 Bears, Bears 0 2 Lions")]
    {
        let files = [
            ("a.json", json.to_string()),
            ("b.csv", format!("date,home,away,score\n2020-05-02,Bears,Lions,{score}\n")),
        ];
        for order in [[0, 1], [1, 0]] {
            let sandbox = Sandbox::new();
            for at in order {
                import(&sandbox, files[at].0, &files[at].1);
            }
            assert_eq!((results(&sandbox), goals(&sandbox)), (expected.into(), "Ana 9".into()));
        }
    }
}

#[test]
fn a_paired_goal_adds_no_second_spelling_of_its_scorer() {
    let teams = ["Lions", "Bears"];
    let event = json!({"event": "score", "time": 10, "player": "Ana Ruiz"});
    let files = [
        ("a.json", openfootball("2020-05-01", teams, json!({"ft": [1, 0]}), &[("Anita", 12)])),
        (
            "b.json",
            json!({"date": "2020-05-01", "teams": {"home": "Lions", "away": "Bears"},
                   "home_events": [event], "away_events": []}),
        ),
    ];
    for order in [[0, 1], [1, 0]] {
        let sandbox = Sandbox::new();
        for at in order {
            import(&sandbox, files[at].0, &files[at].1);
        }
        assert_eq!(goals(&sandbox), "Ana Ruiz 10");
        assert_eq!(brief(&sandbox.json("player list"), &["name"]), "Ana Ruiz");
    }
}

#[test]
fn rematches_within_one_source_stay_apart() {
    let sandbox = Sandbox::new();
    let file = "date,home,away,score\n2020-05-01,Lions,Bears,1-1\n2020-05-01,Lions,Bears,2-1\n\
                2020-05-02,Lions,Bears,1-0\n";
    import(&sandbox, "a.csv", file);
    assert_changed_nothing(&import(&sandbox, "a.csv", file));
    assert_changed_nothing(&import(&sandbox, "copy.csv", file));
    assert_eq!(results(&sandbox), "Lions 1 1 Bears, Lions 2 1 Bears, Lions 1 0 Bears");
}

#[test]
fn a_renamed_nation_is_one_team_but_the_germanies_are_three() {
    let sandbox = Sandbox::new();
    let file = "home,away,score\nCzechia,Türkiye,1-0\nTurkey,USA,1-0\n\
                United States,Czech Republic,1-0\nWest Germany,East Germany,0-1\nGermany,USA,1-0\n";
    import(&sandbox, "a.csv", file);
    assert_eq!(sandbox.json("team list").as_array().unwrap().len(), 6);
}

#[test]
fn the_score_after_extra_time_is_the_whole_score() {
    let sandbox = Sandbox::new();
    let score = json!({"ft": [1, 1], "et": [2, 1]});
    import(&sandbox, "a.json", openfootball("2020-05-01", ["Lions", "Bears"], score, &[]));
    assert_eq!(results(&sandbox), "Lions 2 1 Bears");
}

#[test]
fn more_goals_than_the_score_are_reported_and_not_stored() {
    let sandbox = Sandbox::new();
    let scorers = [("Ana", 1), ("Ana", 2), ("Ana", 3), ("Ana", 4)];
    let file = openfootball("2020-05-01", ["Lions", "Bears"], json!({"ft": [2, 0]}), &scorers);
    sandbox.write("a.json", file.to_string());
    assert!(sandbox.ok("import a.json").stderr.contains("a.json, line 1"));
    assert_eq!((results(&sandbox), goals(&sandbox)), ("Lions 2 0 Bears".into(), String::new()));
}

#[test]
fn a_dry_run_says_what_an_import_would_do_and_stores_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "home,away,score\nLions,Bears,2-1\n");
    assert_eq!(sandbox.json("import a.csv --dry-run")["added"]["goals"], 3);
    assert!(!sandbox.db().exists());

    sandbox.ok("import a.csv");
    sandbox.write("a.csv", "home,away,score\nLions,Bears,2-2\nBears,Owls,0-0\n");
    let mut rehearsal = sandbox.json("import a.csv --dry-run");
    assert_eq!(results(&sandbox), "Lions 2 1 Bears");
    rehearsal["dry_run"] = false.into();
    assert_eq!(sandbox.json("import a.csv"), rehearsal);
}

#[test]
fn a_fault_in_the_last_file_undoes_the_whole_import() {
    let sandbox = Sandbox::after(&["import samples"]);
    let before = sandbox.json("tournament list");
    sandbox.write("good.csv", "home,away,score\nLions,Bears,2-1\n");
    sandbox.write("bad.csv", "home,away,score\nSpain,Italy,2-1\nTurkey,Türkiye,1-0\n");
    sandbox.refused("import good.csv bad.csv", &["bad.csv, line 3"]);
    assert_eq!(sandbox.json("tournament list"), before);
}

#[test]
fn a_goal_at_92_without_extra_time_is_in_added_time() {
    for (score, expected) in
        [(json!({"ft": [1, 0]}), "90 2"), (json!({"ft": [0, 0], "et": [1, 0]}), "92 0")]
    {
        let sandbox = Sandbox::new();
        let file = openfootball("2020-05-01", ["Lions", "Bears"], score, &[("Ana", 92)]);
        import(&sandbox, "a.json", file);
        assert_eq!(brief(&sandbox.json("goal list"), &["minute", "added"]), expected);
    }
}

#[test]
fn the_accented_spelling_of_a_name_stands_in_either_order() {
    for names in [["Lucía", "Lucia"], ["Lucia", "Lucía"]] {
        let sandbox = Sandbox::new();
        for (name, rival) in names.into_iter().zip(["Bears", "Owls"]) {
            let file = openfootball("2020-05-01", ["Lions", rival], json!([1, 0]), &[(name, 5)]);
            import(&sandbox, &format!("{rival}.json"), file);
        }
        assert_eq!(goals(&sandbox), "Lucía 5, Lucía 5");
    }
}

#[test]
fn naming_a_tournament_picks_it_out_of_several_world_cups() {
    let sandbox = Sandbox::new();
    for year in [1990, 1994] {
        let mut file =
            openfootball(&format!("{year}-06-20"), ["Italy", "Spain"], json!([1, 0]), &[]);
        file["name"] = format!("World Cup {year}").into();
        sandbox.write(&format!("cups/{year}/worldcup.json"), file.to_string());
    }
    sandbox.refused("import cups -t wc-1998", &["wc-1998", "leave out -t"]);
    sandbox.ok("import cups -t 1994");
    assert_eq!(brief(&sandbox.json("match list"), &["tournament", "date"]), "wc-1994 1994-06-20");
}

#[test]
fn conflicts_name_the_value_that_stands_at_the_end_of_the_import() {
    let sandbox = Sandbox::new();
    for (name, score) in [("a", "1-0"), ("b", "2-0"), ("c", "3-0")] {
        let file = format!("date,home,away,score\n2020-05-01,Lions,Bears,{score}\n");
        sandbox.write(&format!("{name}.csv"), file);
    }
    let conflicts = sandbox.json("import a.csv b.csv c.csv -t cup")["conflicts"].to_string();
    assert_eq!(results(&sandbox), "Lions 3 0 Bears");
    assert_eq!(conflicts.matches("the score").count(), 2, "{conflicts}");
    assert_eq!(conflicts.matches("is now 3-0").count(), 2, "{conflicts}");
}
