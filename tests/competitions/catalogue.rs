//! Saying which competition a file is, from the catalogue or from a file of one's own.

use super::*;

/// Alder and Birch are level under three points for a win. Alder won their meetings, and Birch
/// have the better goal difference. The return matches repeat the first ones.
fn season(year: i32) -> String {
    let results = [
        ("Alder", "Birch", 1, 0),
        ("Alder", "Cedar", 0, 0),
        ("Alder", "Dogwood", 0, 0),
        ("Alder", "Elm", 0, 0),
        ("Birch", "Cedar", 5, 0),
        ("Birch", "Dogwood", 5, 0),
        ("Birch", "Elm", 0, 1),
        ("Cedar", "Dogwood", 0, 0),
        ("Cedar", "Elm", 1, 0),
        ("Dogwood", "Elm", 1, 0),
    ];
    let rows = |(day, (one, other, scored, let_in))| {
        format!(
            "{year}-10-{day},{one},{other},{scored}-{let_in}\n{}-03-{day},{other},{one},{let_in}-{scored}\n",
            year + 1
        )
    };
    (10..).zip(results).map(rows).collect()
}

fn with_seasons(years: &[i32]) -> Sandbox {
    let sandbox = Sandbox::new();
    let rows: String = years.iter().map(|&year| season(year)).collect();
    sandbox.write("old.csv", format!("date,home,away,score\n{rows}"));
    sandbox
}

#[test]
fn one_file_of_many_seasons_is_split_and_each_gets_the_rules_of_its_era() {
    let sandbox = with_seasons(&[1994, 1995]);
    sandbox.ok("import old.csv --as la-liga");
    assert_eq!(
        brief(&sandbox.json("tournament list"), &["slug", "name"]),
        "old-1994-95 La Liga 1994-95, old-1995-96 La Liga 1995-96"
    );
    let top = |slug| table(&sandbox, &format!("-t {slug}"), &["team", "points", "separated_by"]);
    assert!(top("old-1994-95").starts_with("Alder 10 null, Birch 8"), "{}", top("old-1994-95"));
    assert!(top("old-1995-96").starts_with("Alder 12 head_to_head"), "{}", top("old-1995-96"));

    sandbox.ok("tournament edit old-1995-96 --as bundesliga");
    assert_eq!(champion(&sandbox, "old-1995-96"), "Birch");
    sandbox.ok("import old.csv --as la-liga");
    assert_eq!(list(&sandbox.json("tournament list")).len(), 2);
}

const OWN: &str = r#"{
  "name": "woods", "title": "Woodland League",
  "eras": [{"from": 1990, "rules": "two-points", "bands": ["Relegation=5"]}],
  "editions": {"1994-95": {
    "deductions": [{"team": "Alder", "points": 3, "reason": "a late start"}],
    "awarded": [{"date": "1994-10-16", "team": "Birch", "against": "Elm", "score": "3-0"}]
  }}
}"#;

#[test]
fn a_competition_of_ones_own_is_one_file_and_travels_with_its_export() {
    let sandbox = with_seasons(&[1994]);
    sandbox.write("woods.json", OWN);
    sandbox.ok("import old.csv --as woods.json");
    std::fs::remove_file(sandbox.path("woods.json")).unwrap();
    let copy = Sandbox::new();
    copy.write("export.json", sandbox.ok("export -t old").stdout);
    copy.ok("import export.json");
    sandbox.ok("tournament edit old --band none");
    sandbox.ok("tournament edit old --band official");
    for sandbox in [&sandbox, &copy] {
        assert_eq!(
            table(sandbox, "-t old", &["team", "points", "band"]),
            "Birch 10 null, Cedar 8 null, Dogwood 8 null, Alder 7 null, Elm 4 Relegation"
        );
        let honours = sandbox.json("report champions --competition woods");
        assert_eq!(
            brief(&honours["editions"], &["name", "champion"]),
            "Woodland League 1994-95 Birch"
        );
    }
}

#[test]
fn a_typed_deduction_takes_the_place_of_the_known_one() {
    let sandbox = with_seasons(&[1994]);
    sandbox.write("woods.json", OWN);
    for line in [
        "import old.csv --as woods.json",
        "tournament deduct old --team Alder --points 3 --reason lateness",
        "import old.csv --as woods.json",
    ] {
        sandbox.ok(line);
        assert_mentions(&table(&sandbox, "-t old", &["team", "deducted"]), &["Alder 3"]);
    }
}

#[test]
fn a_wrong_name_or_file_is_refused_and_nothing_is_stored() {
    let sandbox = with_seasons(&[1994]);
    sandbox.refused("import old.csv --as la-liag", &["la-liga"]);
    sandbox.write("woods.json", OWN.replace("two-points", "too-points"));
    sandbox.refused("import old.csv --as woods.json", &["woods.json", "too-points"]);
    sandbox.write("woods.json", OWN.replace("points\":", "pionts\":"));
    sandbox.refused("import old.csv --as woods.json", &["line 5", "pionts"]);
    assert!(list(&sandbox.json("tournament list")).is_empty());
}

#[test]
fn the_rules_of_every_era_can_be_read_and_applied() {
    let sandbox = Sandbox::after(&["import samples"]);
    let all = sandbox.json("competition list");
    assert_eq!(list(&all).len(), 13);
    for competition in list(&all) {
        let shown = sandbox.json(&format!("competition show {}", text(&competition["name"])));
        for era in list(&shown["eras"]) {
            assert!(!list(&era["rules_in_words"]).is_empty(), "{era}");
            let args = format!("-t 2022 --rules {}", text(&era["rules"]));
            assert!(table(&sandbox, &args, &["team"]).starts_with("Argentina"), "{era}");
        }
    }
}

#[test]
fn a_table_of_averages_ranks_by_points_for_each_match() {
    let sandbox = with_seasons(&[1994, 1995]);
    sandbox.ok("import old.csv --as la-liga");
    sandbox.ok("match add Fir Elm -t old-1995-96 --score 1-0 --date 1995-11-01");
    let first = |flags: &str| {
        let rows = sandbox.json(&format!("report all-time --competition la-liga {flags}"));
        brief(&list(&rows)[..1].into(), &["team", "played"])
    };
    assert_eq!(first(""), "Alder 16");
    assert_eq!(first("--per-match"), "Fir 1");
    assert_eq!(first("--among Birch,Cedar,Dogwood --to 1995-01-01"), "Birch 2");
}

#[test]
fn a_rule_with_nothing_to_apply_to_says_so() {
    let sandbox = with_seasons(&[1994]);
    sandbox.ok("import old.csv --as la-liga");
    sandbox.write(
        "rules.json",
        r#"{"rules": [{"name": "kicks", "type": "match", "event": "shootout_win", "points": 2}]}"#,
    );
    let said = summary(&sandbox, "rules.json -t old");
    assert!(said.contains("shoot-out") && !said.contains("othing would have changed"), "{said}");
}

#[test]
fn half_a_season_has_no_champion_and_a_match_after_its_end_is_a_play_off() {
    let sandbox = Sandbox::new();
    let whole = season(2000);
    let autumn: Vec<&str> = whole.lines().step_by(2).collect();
    sandbox.write("italy.csv", format!("date,home,away,score\n{}", autumn.join("\n")));
    sandbox.ok("import italy.csv --as serie-a");
    assert_eq!(champion(&sandbox, "italy"), Value::Null);

    sandbox.write("italy.csv", format!("date,home,away,score\n{whole}2001-04-01,Birch,Alder,2-0"));
    sandbox.ok("import italy.csv");
    assert_eq!(champion(&sandbox, "italy"), "Birch");
    assert!(table(&sandbox, "-t italy", &["team", "played"]).starts_with("Birch 8, Alder 8"));
    let honours = sandbox.ok("report champions --rules two-points --format csv").stdout;
    assert_mentions(&honours, &[",verdict,winner\n", ",changes,Alder\n"]);
}
