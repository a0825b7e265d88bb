//! Rules, standings and what-ifs, through the binaries.

#[path = "../support/mod.rs"]
mod support;

mod broken_files;
mod conditions;
mod fair_play;
mod goals;
mod golden_goals;
mod missing_facts;
mod needs;
mod odds;
mod output;
mod parts;
mod pictures;
mod questions;
mod records;
mod reports;
mod review;
mod rule_sets;
mod samples;
mod tiebreaks;
mod titles;
mod what_if;
mod world_cups;

use serde_json::{Value, json};
use support::{Sandbox, brief, data};

/// A sandbox holding every World Cup, from the public data.
fn world_cups() -> Sandbox {
    Sandbox::after(&[&format!("import worldcups --from '{}'", data(""))])
}

/// Matches known only by their scores, from `A 1-0 B, C 2-2 D`.
fn results(list: &str) -> Vec<Value> {
    let game = |text: &str| {
        let [home, score, away] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("not a result: {text}")
        };
        json!({"teams": {"home": home, "away": away}, "score": score})
    };
    list.split(',').map(game).collect()
}

/// A sandbox holding the tournament `cup`, from which `advance` teams of each group go through.
fn cup(advance: u16, matches: &[Value]) -> Sandbox {
    let sandbox = Sandbox::new();
    let file = json!({"tournament": {"slug": "cup", "advance": advance}, "matches": matches});
    sandbox.write("cup.json", file.to_string());
    sandbox.ok("import cup.json");
    sandbox
}

/// The named fields of the one table that `report standings ARGS` gives.
#[track_caller]
fn table(sandbox: &Sandbox, args: &str, keys: &[&str]) -> String {
    let report = sandbox.json(&format!("report standings {args}"));
    assert_eq!(report["tables"].as_array().unwrap().len(), 1, "{report:#}");
    brief(&report["tables"][0]["rows"], keys)
}

/// The sentences of `rules apply ARGS`, as one text.
#[track_caller]
fn summary_of(sandbox: &Sandbox, args: &str) -> String {
    let report = sandbox.json(&format!("rules apply {args}"));
    let sentences = report["summary"].as_array().unwrap().iter();
    sentences.map(|one| one.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_omits(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(!text.contains(phrase), "{phrase:?} in:\n{text}");
    }
}

#[track_caller]
fn assert_mentions(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
