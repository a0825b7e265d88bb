//! Competitions under their real rules, checked against football history.

#[path = "../support/mod.rs"]
mod support;

mod bands;
mod catalogue;
mod finals;
mod football_txt;
mod leagues;

use serde_json::Value;
use support::{Sandbox, brief, data};

/// A sandbox in which these files of the public data have been imported.
fn with_files(paths: &[&str]) -> Sandbox {
    let quoted: Vec<String> = paths.iter().map(|path| format!("'{}'", data(path))).collect();
    Sandbox::after(&[&format!("import {}", quoted.join(" "))])
}

fn with_data_set(name: &str) -> Sandbox {
    Sandbox::after(&[&format!("import {name} --from '{}'", data(""))])
}

#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("not a list: {value}"))
}

#[track_caller]
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("not text: {value}"))
}

/// The named fields of the first table that `report standings ARGS` gives.
#[track_caller]
fn table(sandbox: &Sandbox, args: &str, keys: &[&str]) -> String {
    brief(&sandbox.json(&format!("report standings {args}"))["tables"][0]["rows"], keys)
}

#[track_caller]
fn champion(sandbox: &Sandbox, slug: &str) -> Value {
    sandbox.json(&format!("tournament show {slug}"))["champion"].clone()
}

/// The sentences that open the answer of `rules apply ARGS`.
#[track_caller]
fn summary(sandbox: &Sandbox, args: &str) -> String {
    let answer = sandbox.json(&format!("rules apply {args}"));
    list(&answer["summary"]).iter().map(text).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_mentions(said: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(said.contains(phrase), "no {phrase:?} in:\n{said}");
    }
}
