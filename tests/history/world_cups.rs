//! Real history, from the public data.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Sandbox, brief, data};
use crate::{assert_mentions, table};

fn imported(source: &str) -> Sandbox {
    Sandbox::after(&[&format!("import '{}'", data(source))])
}

fn rows_of(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

#[test]
#[ignore = "needs the public data"]
fn every_world_cup_is_stored_once() {
    let sandbox = imported("fjelstul");
    let list = sandbox.json("tournament list");
    let sum = |key| rows_of(&list).iter().map(|row| row[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!((rows_of(&list).len(), sum("matches"), sum("goals")), (30, 1248, 3637));

    let facts = || ["tournament list", "match list", "goal list"].map(|line| sandbox.json(line));
    let before = facts();
    sandbox.ok(&format!("import '{}'", data("fjelstul")));
    assert!(facts() == before, "a second import changed what is stored");
}

/// Each table's lines in order, by tournament and teams: the published stage names vary.
type Tables = BTreeMap<(String, Vec<String>), Vec<String>>;

fn insert(tables: &mut Tables, tournament: &str, rows: Vec<(String, String)>) {
    let mut teams: Vec<String> = rows.iter().map(|(team, _)| team.clone()).collect();
    teams.sort();
    let lines = rows.iter().map(|(team, figures)| format!("{team} {figures}")).collect();
    assert_eq!(tables.insert((tournament.into(), teams), lines), None);
}

fn published_tables() -> Tables {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    let mut reader = csv::Reader::from_path(data("fjelstul/group_standings.csv")).unwrap();
    for row in reader.deserialize() {
        let row: BTreeMap<String, String> = row.unwrap();
        let series = if row["tournament_name"].contains("Women") { "wwc" } else { "wc" };
        let slug = format!("{series}-{}", &row["tournament_name"][..4]);
        let figures = ["played", "wins", "draws", "losses", "goals_for", "goals_against", "points"];
        let figures = figures.map(|key| row[key].as_str()).join(" ");
        let line = (row["team_name"].clone(), format!("{figures} {}", row["advanced"] == "1"));
        let group = (slug, row["stage_number"].clone(), row["group_name"].clone());
        groups.entry(group).or_default().push((row["position"].parse::<u8>().unwrap(), line));
    }
    let mut tables = Tables::new();
    for ((slug, ..), mut rows) in groups {
        rows.sort_by_key(|(position, _)| *position);
        insert(&mut tables, &slug, rows.into_iter().map(|(_, line)| line).collect());
    }
    tables
}

#[test]
#[ignore = "needs the public data"]
fn all_159_published_tables_are_reproduced() {
    let report = imported("fjelstul").json("report standings --all");
    let figures =
        ["played", "won", "drawn", "lost", "goals_for", "goals_against", "points", "advances"];
    let line = |row: &Value| (row["team"].as_str().unwrap().into(), brief(&json!([row]), &figures));
    let mut computed = Tables::new();
    for table in rows_of(&report["tables"]) {
        let rows = rows_of(&table["rows"]).iter().map(line).collect();
        insert(&mut computed, table["tournament"].as_str().unwrap(), rows);
    }
    let published = published_tables();
    assert_eq!((published.len(), computed.len()), (159, 159));
    for (key, lines) in &published {
        assert_eq!(computed.get(key), Some(lines), "{key:?}");
    }
    assert_eq!(report["undecided"], json!([]));

    let rows = rows_of(&report["tables"]).iter().flat_map(|table| rows_of(&table["rows"]));
    let level: Vec<_> = rows.filter(|row| row["level"] == true).collect();
    assert_eq!(
        brief(&json!(level), &["position", "team"]),
        "3 Czechoslovakia, 3 Scotland, 3 Bulgaria, 3 Morocco"
    );
}

#[test]
#[ignore = "needs the public data"]
fn a_changed_score_in_the_source_changes_the_table() {
    let sandbox = Sandbox::new();
    for file in std::fs::read_dir(data("fjelstul")).unwrap() {
        let file = file.unwrap();
        let name = format!("source/{}", file.file_name().display());
        sandbox.write(&name, std::fs::read(file.path()).unwrap());
    }
    let mut reader = csv::Reader::from_path(data("fjelstul/matches.csv")).unwrap();
    let mut writer = csv::Writer::from_path(sandbox.path("source/matches.csv")).unwrap();
    let header = reader.headers().unwrap().clone();
    let column = |name| header.iter().position(|title| title == name).unwrap();
    writer.write_record(&header).unwrap();
    for record in reader.records() {
        let mut cells: Vec<String> = record.unwrap().iter().map(String::from).collect();
        if cells[column("match_name")] == "Uruguay vs Brazil"
            && cells[column("match_date")] == "1950-07-16"
        {
            cells[column("score")] = "2–3".into();
            cells[column("away_team_score")] = "3".into();
        }
        writer.write_record(cells).unwrap();
    }
    writer.flush().unwrap();

    sandbox.ok("import source");
    assert_eq!(
        table(&sandbox, "-t 1950 --stage 'final round'", &["team", "points"]),
        "Brazil 6, Uruguay 3, Sweden 2, Spain 1"
    );
}

#[test]
#[ignore = "needs the public data"]
fn other_points_for_a_win_rewrite_history() {
    let sandbox = imported("fjelstul");
    let final_round = |args| {
        table(&sandbox, &format!("-t wc-1950 --stage 'final round' {args}"), &["team", "points"])
    };
    assert_eq!(final_round(""), "Uruguay 5, Brazil 4, Sweden 2, Spain 1");
    assert_eq!(final_round("--win 3"), "Uruguay 7, Brazil 6, Sweden 3, Spain 1");

    let swaps = |args| {
        let report = sandbox.json(&format!("rules apply {args}"));
        let groups = rows_of(&report["groups"]).iter();
        let changed: Vec<_> = groups.filter(|group| group["now_out"] != json!([])).collect();
        brief(&json!(changed), &["group", "now_advance", "now_out"])
    };
    assert_eq!(swaps("three-points -t 1958"), r#"Group 3 ["Hungary"] ["Wales"]"#);
    assert_eq!(swaps("two-points -t 2010"), r#"Group F ["New Zealand"] ["Slovakia"]"#);
    // A best third loses its place to a team of another group.
    assert_eq!(swaps("two-points -t wwc-2019"), r#"Group A [] ["Nigeria"]"#);
    assert_mentions(
        &sandbox.ok("rules apply two-points -t wwc-2019").stdout,
        &["Argentina would have gone through instead of Nigeria, to meet Germany."],
    );

    let everything = sandbox.json("rules apply two-points --all");
    assert_eq!(
        brief(&everything["groups"], &["tournament", "group"]),
        "wc-1998 Group D, wc-2010 Group F, wwc-2015 Group D, wwc-2019 Group A, wwc-2019 Group D"
    );
    let men = sandbox.json("rules apply two-points --competition wc");
    assert_eq!(brief(&men["groups"], &["tournament"]), "wc-1998, wc-2010");
    let official = sandbox.json("rules apply official --all");
    for key in ["groups", "knockouts", "champions", "undecided"] {
        assert_eq!(official[key], json!([]), "{key}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn famous_ties_are_explained() {
    let sandbox = imported("fjelstul");
    for (args, sentence) in [
        ("-t 2018 --group H", "Japan above Senegal on fair play, -4 to -6."),
        ("-t 1954 --group 1", "Brazil above Yugoslavia by the drawing of lots."),
        ("-t 1954 --group 2", "West Germany above Turkey by winning the play-off."),
        ("-t 1954 --group 3", "Uruguay above Austria by the drawing of lots."),
        ("-t 1958 --group 2", "France above Yugoslavia on goal average, 11/7 to 7/6."),
        ("-t 1970 --group 1", "Soviet Union above Mexico by the drawing of lots."),
        ("-t 1990 --group F", "Republic of Ireland above Netherlands by the drawing of lots."),
    ] {
        let run = sandbox.ok(&format!("report standings {args} --explain"));
        assert_mentions(&run.stdout, &[sentence]);
    }
}

#[test]
#[ignore = "needs the public data"]
fn missing_data_is_never_reported_as_no_change() {
    let sandbox = imported("fjelstul");
    for (rules, gap) in
        [("long-range-double", "wc-1986 distance 118"), ("penalty-save-bonus", "wc-1986 saves 36")]
    {
        let line = format!("rules apply {rules} -t 1986");
        assert_eq!(
            brief(&sandbox.json(&line)["undecided"], &["tournament", "missing", "count"]),
            gap
        );
        let run = sandbox.ok(&line);
        assert_mentions(&run.stdout, &["cannot be told, because data is missing"]);
        assert_mentions(&run.stderr, &["missing data", "To supply it"]);
    }
}

#[test]
#[ignore = "needs the public data"]
fn reports_span_all_of_history() {
    let sandbox = imported("fjelstul");
    crate::samples::assert_argentina_in_2022(&sandbox);

    let brazil = &sandbox.json("report all-time --competition wc")[0];
    let record = ["team", "played", "won", "drawn", "lost", "goals_for", "goals_against"];
    assert_eq!(brief(&json!([brazil]), &record), "Brazil 114 76 19 19 237 108");
    assert_eq!(&sandbox.json("report all-time")[0], brazil);
    let offers_women = |line| sandbox.ok(line).stdout.contains("--women");
    assert!(offers_women("report all-time") && !offers_women("report all-time --competition wc"));

    let meetings = sandbox.json("report head-to-head AR Francia");
    assert_eq!(brief(&meetings["matches"], &["tournament"]), "wc-1930, wc-1978, wc-2018, wc-2022");

    let worst = sandbox.json("report discipline -t 2006 --limit 1");
    assert_eq!(brief(&worst, &["team", "yellow", "second_yellow"]), "Portugal 24 2");

    let bracket = &sandbox.json("report bracket -t 1938")[0];
    assert_eq!(bracket["champion"], "Italy");
    let ties = rows_of(&bracket["rounds"][0]["ties"]);
    let replayed: Vec<_> = ties.iter().filter(|tie| rows_of(&tie["matches"]).len() == 2).collect();
    assert_eq!((ties.len(), brief(&json!(replayed), &["winner"])), (7, "Switzerland, Cuba".into()));
}

#[test]
#[ignore = "needs the public data"]
fn the_best_thirds_of_2026_need_cards_to_be_ordered() {
    let report = imported("openfootball/2026/worldcup.json").json("report standings -t 2026");
    let thirds = rows_of(&report["best_next"][0]["rows"]);
    let with = |key: &str| {
        brief(&json!(thirds.iter().filter(|row| row[key] == true).collect::<Vec<_>>()), &["team"])
    };
    // Level teams are listed by name.
    assert_eq!(
        with("advances"),
        "DR Congo, Sweden, Ecuador, Ghana, Bosnia and Herzegovina, Algeria, Paraguay, Senegal"
    );
    assert_eq!(with("level"), "Ecuador, Ghana");
    assert_eq!(brief(&report["undecided"], &["rule", "missing"]), "fair_play cards");
}

#[test]
#[ignore = "needs the public data"]
fn a_league_title_turns_on_the_order_of_tie_breakers() {
    let sandbox = imported("leagues/SP1_2006-07.csv");
    let top = |rules| table(&sandbox, &format!("--rules {rules}"), &["team", "points"]);
    assert!(top("head-to-head-first").starts_with("Real Madrid 76, Barcelona 76,"));
    assert!(top("standard").starts_with("Barcelona 76, Real Madrid 76,"));
}

#[test]
#[ignore = "needs the public data"]
fn the_real_lots_outlast_a_merger_of_teams() {
    let sandbox = imported("fjelstul");
    sandbox.ok("team merge 'Soviet Union' Russia");
    let report = sandbox.ok("report standings -t 1970 --group 1 --explain").stdout;
    assert!(report.contains("Russia above Mexico by the drawing of lots."), "{report}");
}

#[test]
#[ignore = "needs the public data"]
fn a_change_among_the_best_thirds_comes_with_their_ranking() {
    let sandbox = imported("fjelstul");
    let ranking = &sandbox.json("rules apply three-points -t 1986")["best_next"];
    assert_eq!(brief(ranking, &["now_advance", "now_out"]), r#"["Hungary"] ["Uruguay"]"#);
    assert_eq!(sandbox.json("rules apply official -t 1986")["best_next"], json!([]));
}
