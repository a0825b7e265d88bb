//! Random drawn cups with awkward names, played amid everything that must not affect them.

use std::collections::HashMap;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::Sandbox;

const TEAMS: [&str; 14] = [
    "Winner A",
    "1B",
    "TBD",
    "Brasil",
    "Holland",
    "Netherlands",
    "POR",
    "Loser of match 1",
    "W2",
    "Friendly",
    "Final",
    "Argentina",
    "Bye",
    "Best 3rd",
];
const GROUPS: [&str; 4] = ["Isle of Man", "Winner B", "The 1st", "Plate final"];
const EXTRA_STAGES: [&str; 6] =
    ["Masters", "Super final", "Shield semi-final", "Play-offs", "Clausura", "Round 9"];

fn quoted_list(names: &[&str]) -> String {
    format!("'{}'", names.join(","))
}

/// The commands that make a random `cup` with a title, and its teams.
fn random_draw(rng: &mut Rng, settings: &str) -> (Vec<String>, Vec<&'static str>) {
    let mut teams = TEAMS.to_vec();
    rng.shuffle(&mut teams);
    teams.truncate(rng.usize(4..=7));
    let list = quoted_list(&teams);
    let knockout = ["--third-place", "--plate", "--knockout-legs 2", ""][rng.usize(..4)];
    let mut lines = vec![format!("tournament add cup --rules rules.json {settings}")];
    match rng.u8(..4) {
        0 => lines.push(format!("tournament draw cup --new --teams {list} --knockout {knockout}")),
        1 => {
            teams.truncate(4);
            lines.push(format!("tournament draw cup --new --teams {}", quoted_list(&teams)));
        }
        2 => lines.push(format!("tournament draw cup --new --teams {list} --groups 2 --advance 1 --best-next 1 {knockout}")),
        _ => {
            let groups = GROUPS.iter().cycle().skip(rng.usize(..4));
            for (group, teams) in groups.zip(teams.chunks(teams.len().div_ceil(2))) {
                lines.push(format!("tournament schedule cup --new --teams {} --group '{group}'", quoted_list(teams)));
            }
            lines.push(format!("tournament draw cup --advance 2 {knockout}"));
        }
    }
    lines.push(format!("tournament lots cup --order {}", quoted_list(&teams)));
    (lines, teams)
}

fn set_up(sandbox: &Sandbox, lines: &[String]) {
    sandbox.write("rules.json", r#"{"tiebreakers": ["goal_difference", "ranking"]}"#);
    lines.iter().for_each(|line| drop(sandbox.ok(line)));
}

fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

/// The command that gives a result to the first of the draw's matches that can have one.
fn next_result(rng: &mut Rng, drawn_matches: &[Value]) -> Option<String> {
    let is_ready = |game: &&Value| {
        game["status"] == "scheduled" && game["home"].is_string() && game["away"].is_string()
    };
    let game = drawn_matches.iter().find(is_ready)?;
    // A first leg is level, so that the second has a winner whenever its score does.
    let (home, away) = match (game["kind"] == "table", game["leg"] == 1) {
        (true, _) => (rng.u8(..3), rng.u8(..3)),
        (false, true) => (1, 1),
        (false, false) => [(2, 0), (0, 1)][rng.usize(..2)],
    };
    Some(format!("match finish {} --score {home}-{away}", game["id"]))
}

struct Busy {
    sandbox: Sandbox,
    rng: Rng,
    /// What each team of the draw is called now.
    names: Vec<String>,
    changes: usize,
}

impl Busy {
    fn do_something_unrelated(&mut self) {
        self.changes += 1;
        let (number, rng) = (self.changes, &mut self.rng);
        let team = rng.usize(..self.names.len());
        let (home, away) = (&self.names[team], &self.names[(team + 1) % self.names.len()]);
        let score = ["--score 0-3", "--score 1-1", "--score 4-0", ""][rng.usize(..4)];
        let line = match rng.u8(..8) {
            0 => format!("match add -t cup --new '{home}' '{away}' --friendly {score}"),
            1 => format!("match add -t cup --new '{home}' Parents {score}"),
            2 => format!("match add -t cup --new Parents '{away}' --stage Exhibition {score}"),
            3 | 4 => {
                let stage = EXTRA_STAGES[rng.usize(..EXTRA_STAGES.len())];
                format!("match add -t cup --new '{home}' '{away}' --stage '{stage}' {score}")
            }
            5 => {
                let old = std::mem::replace(&mut self.names[team], format!("Runner-up {number}"));
                format!("team rename '{old}' '{}' -t cup", self.names[team])
            }
            6 => format!("stage edit 1 -t cup --name 'Friendly final {number}'"),
            _ => {
                self.sandbox.ok(&format!("tournament add other{number} --teams-of cup"));
                format!("match add -t other{number} --new '{home}' '{away}' --stage final {score}")
            }
        };
        self.sandbox.ok(&line);
    }
}

/// The draw's matches, its tables and its champion, with each team as its place in `names`.
fn state(
    sandbox: &Sandbox,
    names: &[String],
    matches: usize,
    tables: usize,
) -> (Vec<Value>, Value) {
    let number: HashMap<&str, usize> = names.iter().map(String::as_str).zip(0..).collect();
    let team = |name: &Value| json!(name.as_str().map(|name| number[name]));
    let all = sandbox.json("match list -t cup");
    let drawn: Vec<Value> = list(&all).take(matches).cloned().collect();
    let games: Vec<Value> = drawn
        .iter()
        .map(|game| {
            json!([
                game["id"],
                team(&game["home"]),
                team(&game["away"]),
                game["status"],
                game["kind"]
            ])
        })
        .collect();
    let row = |row: &Value| {
        json!([team(&row["team"]), row["played"], row["points"], row["advances"], row["fate"]])
    };
    let standings = if tables > 0 { sandbox.json("report standings -t cup") } else { Value::Null };
    let tables: Vec<Vec<Value>> = list(&standings["tables"])
        .take(tables)
        .map(|table| list(&table["rows"]).map(row).collect())
        .collect();
    (drawn, json!([games, tables, team(&sandbox.champion())]))
}

fn play_amid_distractions(seed: u64) {
    let mut rng = Rng::with_seed(seed);
    let (lines, teams) = random_draw(&mut rng, ["", "--separate-teams"][seed as usize % 2]);
    println!("{lines:#?}");
    let names: Vec<String> = teams.iter().map(|team| team.to_string()).collect();
    let (quiet, mut busy) = (
        Sandbox::new(),
        Busy { sandbox: Sandbox::new(), rng: rng.fork(), names: names.clone(), changes: 0 },
    );
    set_up(&quiet, &lines);
    set_up(&busy.sandbox, &lines);
    let matches = list(&quiet.json("match list")).count();
    let stages = quiet.json("stage list");
    let tables =
        if stages[0]["kind"] == "table" { list(&stages[0]["groups"]).count().max(1) } else { 0 };
    loop {
        busy.do_something_unrelated();
        let (drawn, expected) = state(&quiet, &names, matches, tables);
        assert_eq!(state(&busy.sandbox, &busy.names, matches, tables).1, expected);
        let Some(result) = next_result(&mut rng, &drawn) else { break };
        quiet.ok(&result);
        busy.sandbox.ok(&result);
        if rng.u8(..6) == 0 {
            assert_survives_an_export(&busy.sandbox);
        }
    }
    assert!(quiet.champion().is_string());
    assert_survives_an_export(&busy.sandbox);
}

fn without_ids(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| !["id", "home_slot", "away_slot"].contains(&key.as_str()));
            fields.values_mut().for_each(without_ids);
        }
        Value::Array(items) => items.iter_mut().for_each(without_ids),
        _ => {}
    }
}

fn assert_survives_an_export(original: &Sandbox) {
    let copy = original.through_an_export();
    assert_eq!(copy.ok("export -t cup").stdout, original.ok("export -t cup").stdout);
    for question in ["tournament show cup", "match list -t cup", "report bracket -t cup"] {
        let [mut before, mut after] = [original, &copy].map(|sandbox| sandbox.json(question));
        without_ids(&mut before);
        without_ids(&mut after);
        assert_eq!(after, before, "{question}");
    }
}

#[test]
fn nothing_unrelated_changes_a_slot_a_table_or_a_champion() {
    let cases = crate::support::cases(8);
    (0..cases.into()).for_each(play_amid_distractions);
}

/// Every figure of the teams and players of the samples.
fn figures(sandbox: &Sandbox) -> Vec<Value> {
    let reports = [
        "report all-time --all",
        "report top-scorers --all --limit 999",
        "report discipline --all --players",
        "report ratings --men",
        "match list --all --team Argentina",
        "player show Messi",
        "fan show Ana",
    ];
    reports.iter().map(|report| sandbox.json(report)).collect()
}

#[test]
fn a_cup_with_separate_teams_changes_no_figure_of_any_other_team_or_player() {
    let history =
        Sandbox::after(&["import samples", "fan add Ana --team Argentina --follows Messi"]);
    let before = figures(&history);
    let teams = history.json("team list");
    let is_old = |row: &Value| list(&teams).any(|team| team["name"] == row["team"]);
    let without_rank = |row: &Value| {
        let mut row = row.clone();
        row.as_object_mut().unwrap().retain(|key, _| !["rank", "position"].contains(&key.as_str()));
        row
    };
    let of_old_teams = |report: &Value| match report.get(0).and_then(|row| row.get("team")) {
        Some(_) => list(report).filter(|row| is_old(row)).map(without_rank).collect(),
        None => report.clone(),
    };
    for seed in 0..3 {
        let (sandbox, mut rng) = (Sandbox::new(), Rng::with_seed(seed));
        std::fs::copy(history.db(), sandbox.db()).unwrap();
        let format = ["--knockout", "", "--groups 2 --advance 1"][seed as usize];
        // The last of them is drawn among the nations, and separated afterwards.
        sandbox
            .ok(&format!("tournament add cup {}", if seed < 2 { "--separate-teams" } else { "" }));
        sandbox.ok(&format!("tournament draw cup --teams Argentina,France,Brasil,POL {format}"));
        loop {
            let matches: Vec<Value> = list(&sandbox.json("match list -t cup")).cloned().collect();
            let Some(result) = next_result(&mut rng, &matches) else { break };
            let game = sandbox.json(&result);
            let side = if game["home_goals"] == 0 { "away" } else { "home" };
            let player = ["Lionel Messi", "Kylian Mbappé", "Kim"][rng.usize(..3)];
            let actors = format!(
                "--match {} --team '{}' --player '{player}' --minute 7",
                game["id"],
                game[side].as_str().unwrap()
            );
            sandbox.ok(&format!("card add {actors}"));
            if game[format!("{side}_goals")] != 0 {
                sandbox.ok(&format!("goal add {actors}"));
            }
            if game["kind"] == "table" && game["winner"].is_null() {
                sandbox.ok(&format!(
                    "tournament lots cup --order '{},{}'",
                    game["home"].as_str().unwrap(),
                    game["away"].as_str().unwrap()
                ));
            }
        }
        sandbox.ok("tournament edit cup --separate-teams");
        for (after, before) in figures(&sandbox).iter().zip(&before) {
            assert_eq!(of_old_teams(after), of_old_teams(before));
        }
    }
}
