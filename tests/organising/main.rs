//! Drawing, planning and running a competition, through the command line.

#[path = "../support/mod.rs"]
mod support;

mod absences;
mod calendar;
mod changes;
mod draws;
mod halves;
mod keeping;
mod lists;
mod newcomers;
mod plans;
mod ranking;
mod seasons;
mod shared_pitches;
mod slips;
mod youth_cup;

use serde_json::Value;
use support::{Sandbox, brief};

/// `A,B,C` and so on.
fn teams(number: u8) -> String {
    (b'A'..b'A' + number).map(|letter| char::from(letter).to_string()).collect::<Vec<_>>().join(",")
}

/// A tournament `cup`, drawn with these flags.
#[track_caller]
fn drawn(number: u8, flags: &str) -> Sandbox {
    Sandbox::after(&[
        "tournament add cup",
        &format!("tournament draw cup --teams {} {flags}", teams(number)),
    ])
}

#[track_caller]
fn matches(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.json("match list").as_array().unwrap().clone()
}

#[track_caller]
fn game(sandbox: &Sandbox, id: u32) -> Value {
    sandbox.json(&format!("match show {id}"))
}

/// Some keys of the first table's rows.
#[track_caller]
fn table(sandbox: &Sandbox, keys: &[&str]) -> String {
    brief(&sandbox.json("report standings")["tables"][0]["rows"], keys)
}

/// Finishes every match whose teams are known. The team that is earlier in the alphabet wins, by
/// as many goals as they are apart. Returns how many there were.
#[track_caller]
fn play_on(sandbox: &Sandbox, is_wanted: impl Fn(&Value) -> bool) -> usize {
    let letter = |team: &Value| Some(team.as_str()?.as_bytes()[0]);
    let mut played = 0;
    for game in
        matches(sandbox).iter().filter(|game| game["status"] == "scheduled" && is_wanted(game))
    {
        let Some((home, away)) = letter(&game["home"]).zip(letter(&game["away"])) else { continue };
        let score = format!("{}-{}", away.saturating_sub(home), home.saturating_sub(away));
        sandbox.ok(&format!("match finish {} --score {score}", game["id"]));
        played += 1;
    }
    played
}

#[track_caller]
fn play_out(sandbox: &Sandbox) -> Value {
    while play_on(sandbox, |_| true) > 0 {}
    sandbox.json("tournament show cup")
}
