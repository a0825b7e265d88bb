//! `report odds` and `report ratings`.

use serde_json::{Value, json};

use crate::support::{Sandbox, brief, data};
use crate::{cup, world_cups};

/// The mean ranked probability score of the men's group matches since 1994, each edition foreseen
/// on the day before it began.
fn backtest(sandbox: &Sandbox) -> f64 {
    let mut scores = Vec::new();
    for year in (1994..=2026).step_by(4) {
        let played = sandbox.json(&format!("match list -t wc-{year}"));
        let opening: chrono::NaiveDate = played[0]["date"].as_str().unwrap().parse().unwrap();
        let eve = opening.pred_opt().unwrap();
        let odds = sandbox.json(&format!("report odds -t wc-{year} --as-of {eve} --runs 1"));
        for foreseen in odds["matches"].as_array().unwrap() {
            let game = played
                .as_array()
                .unwrap()
                .iter()
                .find(|game| game["id"] == foreseen["match"])
                .unwrap();
            let goals = |side: &str| game[format!("{side}_goals")].as_u64();
            let miss = |side: &str, other: &str| {
                let won = f64::from(u8::from(goals(side) > goals(other)));
                (foreseen[format!("{side}_win")].as_f64().unwrap() - won).powi(2)
            };
            scores.push((miss("home", "away") + miss("away", "home")) / 2.0);
        }
    }
    assert_eq!(scores.len(), 444);
    scores.iter().sum::<f64>() / 444.0
}

#[test]
#[ignore = "needs the public data"]
fn the_backtest_keeps_its_scores() {
    let sandbox = world_cups();
    let alone = backtest(&sandbox);
    sandbox.ok(&format!("import '{}'", data("international-results")));
    let with_internationals = backtest(&sandbox);
    println!("World Cups alone {alone:.4}, with the internationals {with_internationals:.4}");
    assert!(alone <= 0.205 && with_internationals <= 0.185, "{alone}, {with_internationals}");
}

/// A league of four, of which the first two rounds are fixed and the last has these scores.
fn league(last_round: [Option<&str>; 2]) -> Sandbox {
    let games = [
        ("A", "B", Some("3-0")),
        ("C", "D", Some("1-1")),
        ("A", "C", Some("2-0")),
        ("B", "D", Some("0-0")),
        ("A", "D", last_round[0]),
        ("B", "C", last_round[1]),
    ];
    let game = |(index, (home, away, score)): (usize, (&str, &str, Option<&str>))| {
        let status = if score.is_some() { "finished" } else { "scheduled" };
        json!({"teams": {"home": home, "away": away}, "score": score, "status": status, "date": format!("2020-01-0{}", index / 2 + 1)})
    };
    cup(0, &games.into_iter().enumerate().map(game).collect::<Vec<Value>>())
}

#[test]
fn a_later_result_does_not_move_earlier_odds() {
    let odds =
        |last_round| league(last_round).json("report odds -t cup --as-of 2020-01-01 --runs 500");
    let unplayed = odds([None, None]);
    assert_eq!(unplayed["matches"].as_array().unwrap().len(), 4);
    assert_eq!(odds([Some("9-0"), Some("0-0")]), unplayed);
    assert_eq!(odds([Some("0-9"), Some("0-4")]), unplayed);
}

#[test]
fn only_what_is_certain_has_no_chance_or_every_chance() {
    let sandbox = league([None, None]);
    let titles = |flags: &str| {
        sandbox.json(&format!("report odds -t cup --runs 3 {flags}"))["teams"].clone()
    };
    // A has six points, and no other team can pass five.
    assert_eq!(brief(&titles(""), &["team", "title"]), "A 1.0, B 0.0, C 0.0, D 0.0");
    for team in titles("--as-of 2020-01-01").as_array().unwrap() {
        let chance = team["title"].as_f64().unwrap();
        assert!(chance > 0.0 && chance < 1.0, "{team}");
    }
}

#[test]
fn ratings_follow_the_results() {
    let ratings = league([Some("1-0"), Some("0-0")]).json("report ratings");
    assert_eq!((&ratings["teams"][0]["team"], &ratings["fitted_on"]), (&json!("A"), &json!(6)));
}
