//! Conditions on results and on events, and the half-time scores that some of them need.

use super::*;

fn league(rows: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("league.csv", rows);
    sandbox.ok("import league.csv -t league");
    sandbox
}

fn points(sandbox: &Sandbox, rules: &str) -> String {
    table(sandbox, &format!("-t league --rules {rules}"), &["team", "points"])
}

#[test]
fn half_time_scores_are_kept_from_every_kind_of_file_and_survive_an_export() {
    let sandbox = Sandbox::new();
    let open = json!({"name": "Cup", "matches": [{"team1": "Ant", "team2": "Bee", "score": {"ft": [2, 1], "ht": [0, 1]}}]});
    let files = [
        ("a.csv", "Team 1,FT,HT,Team 2\nAnt,2-1,0-1,Bee\n".to_owned()),
        ("b.csv", "HomeTeam,AwayTeam,FTHG,FTAG,HTHG,HTAG\nAnt,Bee,2,1,0,1\n".into()),
        ("c.csv", "home,away,score\nAnt,Bee,2-1 (0-1)\n".into()),
        ("d.txt", "= Cup 2031\n\nMatchday 1\n  Ant v Bee  2-1 (0-1)\n".into()),
        ("e.json", open.to_string()),
    ];
    for (index, (name, text)) in files.iter().enumerate() {
        sandbox.write(name, text);
        sandbox.ok(&format!("import {name} -t t{index}"));
        assert_eq!(
            sandbox.json(&format!("match list -t t{index}"))[0]["half_time"],
            json!([0, 1]),
            "{name}"
        );
    }
    for (name, how) in
        [("again.json", "export -t t0"), ("again.csv", "match list -t t0 --format csv")]
    {
        let other = Sandbox::new();
        other.write(name, sandbox.ok(how).stdout);
        other.ok(&format!("import {name}"));
        assert_eq!(other.json("match list")[0]["half_time"], json!([0, 1]), "{name}");
    }
    sandbox.refused("match edit 1 --half-time 3-0", &["cannot have been 3-0 at half time"]);
    assert_eq!(sandbox.json("match edit 1 --score 2-0 --yes")["half_time"], Value::Null);
    assert_eq!(sandbox.json("match edit 1 --half-time 1-0")["half_time"], json!([1, 0]));
}

#[test]
fn ht_still_means_the_home_team_where_nothing_else_does_and_a_wrong_half_time_stops_nothing() {
    assert_eq!(
        brief(&league("HT,AT,score\nAnt,Bee,1-0\n").json("match list"), &["home", "half_time"]),
        "Ant null"
    );
    let sandbox = Sandbox::new();
    sandbox.write("odd.csv", "home,away,score,HT\nAnt,Bee,1-0,2-0\n");
    assert_mentions(&sandbox.ok("import odd.csv").stderr, &["line 2", "at half time"]);
    assert_eq!(brief(&sandbox.json("match list"), &["home_goals", "half_time"]), "1 null");
}

#[test]
fn the_half_time_score_settles_the_period_and_some_comebacks() {
    let sandbox =
        league("home,away,score\nAnt,Bee,2-1 (0-1)\nBee,Cat,2-1 (2-0)\nCat,Ant,1-2 (1-1)\n");
    assert_eq!(points(&sandbox, "first-half-only"), "Bee 6, Ant 1, Cat 1");
    let gaps = |rules| {
        brief(
            &sandbox.json(&format!("rules apply {rules} -t league"))["undecided"],
            &["missing", "count"],
        )
    };
    assert_eq!(gaps("first-half-only"), "");
    assert_eq!(points(&sandbox, "comeback-bonus"), "Ant 7, Bee 3, Cat 0");
    // Only in the last match is it not known who scored first.
    assert_eq!(gaps("comeback-bonus"), "time 2");
    assert_eq!(points(&sandbox, "comeback-bonus --assume yes"), "Ant 8, Bee 3, Cat 0");
    assert_eq!(gaps("eighty-minutes"), "time 4");
}

#[test]
fn a_rule_with_a_condition_outranks_one_without_wherever_it_stands() {
    let sandbox =
        league("home,away,score,neutral\nAnt,Bee,0-0,no\nBee,Cat,1-4,no\nAnt,Cat,0-1,yes\n");
    sandbox.write(
        "own.json",
        "[{type: 'match', event: 'win', condition: {scored_at_least: 4, conceded_at_most: 1}, points: 10},
          {type: 'match', event: 'win', points: 2},
          {type: 'match', event: 'loss', condition: {venue: ['home', 'away']}, bonus_points: -1}]",
    );
    assert_eq!(points(&sandbox, "own.json"), "Cat 12, Ant 1, Bee 0");
    assert_eq!(points(&sandbox, "no-goalless-points"), "Cat 6, Ant 0, Bee 0");
    assert_eq!(points(&sandbox, "away-win-bonus"), "Cat 7, Ant 1, Bee 1");
    assert_mentions(
        &sandbox.ok("rules check own.json").stdout,
        &[
            "A win with at least 4 goals scored and at most 1 goal conceded is worth 10 points.",
            "A loss at home or away from home costs 1 point.",
        ],
    );
}

#[test]
fn an_event_can_be_picked_by_its_time_its_team_and_its_player() {
    let sandbox = crate::samples::samples();
    let goals_for = |condition: &str| {
        sandbox.write("own.json", format!("[{{type: 'particular', event: 'score', condition: {{{condition}}}, value_factor: 0}}]"));
        let mut rows =
            sandbox.json("report standings --all --rules own.json")["tables"][1]["rows"].clone();
        rows.as_array_mut().unwrap().sort_by_key(|row| row["team"].to_string());
        brief(&rows, &["goals_for"])
    };
    // Argentina, Mexico, Poland and Saudi Arabia really scored 5, 2, 2 and 3.
    assert_eq!(goals_for("player_name: 'messi'"), "3, 2, 2, 3");
    assert_eq!(goals_for("team: ['Poland', 'Mexico']"), "5, 0, 0, 3");
    assert_eq!(goals_for("before_time: '47'"), "3, 1, 1, 3");
    assert_eq!(
        goals_for("after_time: '47', before_time: '90 +0', team: 'Saudi Arabia'"),
        "5, 2, 2, 1"
    );
}

#[test]
#[ignore = "needs the public data"]
fn three_rules_give_manchester_united_the_title_of_2012() {
    let sandbox = Sandbox::after(&[&format!("import '{}'", data("top-five/2011-12/eng.1.csv"))]);
    for (rules, united, city) in
        [("first-half-only", 81, 75), ("no-goalless-points", 89, 88), ("away-win-bonus", 102, 99)]
    {
        let top = table(&sandbox, &format!("--all --rules {rules}"), &["team", "points"]);
        assert!(
            top.starts_with(&format!("Man United {united}, Man City {city}")),
            "{rules}: {top}"
        );
        let report = sandbox.json(&format!("rules apply {rules} --all"));
        assert_eq!(
            brief(&report["titles"], &["verdict", "winner", "rests_on_missing_data"]),
            "changes Man United false"
        );
    }
    let warning = sandbox.ok("rules apply eighty-minutes --all").stderr;
    assert!(
        warning.contains("import a source with minutes") && !warning.contains("goal edit"),
        "{warning}"
    );
}

#[test]
#[ignore = "needs the public data"]
fn at_a_world_cup_only_those_who_play_the_hosts_are_away() {
    let report = world_cups().json("report standings -t 2022 --rules away-win-bonus");
    let rows = report["tables"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|table| table["rows"].as_array().unwrap());
    let rewarded: Value = rows.filter(|row| row["bonus_points"] != 0).cloned().collect();
    assert_eq!(brief(&rewarded, &["team"]), "Netherlands, Senegal, Ecuador");
}
