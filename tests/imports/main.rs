//! Importing, merging and exporting, through the command line.

#[path = "../support/mod.rs"]
mod support;

mod corrections;
mod download;
mod exports;
mod folders;
mod goals_tables;
mod keeping;
mod leagues;
mod merging;
mod publishers;
mod reimports;
mod revisions;
mod statsbomb;

use serde_json::Value;
use support::{Sandbox, brief};

/// The path of some public data, quoted for a command line.
fn public(path: &str) -> String {
    format!("'{}'", support::data(path))
}

/// Writes a file and imports it into the tournament `cup`.
#[track_caller]
fn import(sandbox: &Sandbox, name: &str, content: impl ToString) -> Value {
    sandbox.write(name, content.to_string());
    sandbox.json(&format!("import '{name}' -t cup"))
}

#[track_caller]
fn goals(sandbox: &Sandbox) -> String {
    brief(&sandbox.json("goal list"), &["player", "minute"])
}

#[track_caller]
fn results(sandbox: &Sandbox) -> String {
    brief(&sandbox.json("match list"), &["home", "home_goals", "away_goals", "away"])
}

/// The first row whose `key` is `value`.
#[track_caller]
fn row(rows: &Value, key: &str, value: impl Into<Value>) -> Value {
    let value = value.into();
    let found = rows.as_array().unwrap().iter().find(|row| row[key] == value);
    found.unwrap_or_else(|| panic!("no row has {key} {value}")).clone()
}

#[track_caller]
fn assert_changed_nothing(summary: &Value) {
    let added = &summary["added"];
    let counts = [&added["tournaments"], &added["matches"], &added["goals"]];
    let revised = [&summary["filled_in"], &summary["updated"], &summary["removed"]];
    assert_eq!([counts, revised], [[0; 3]; 2], "{summary:#}");
}
