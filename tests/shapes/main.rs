//! The shapes of competitions: stages, ties, slots and titles.

#[path = "../support/mod.rs"]
mod support;

mod changes;
mod history;
mod slots;
mod stages;
mod ties;
mod titles;

use serde_json::Value;
use support::{Sandbox, brief};

/// A sandbox with these rows imported as the tournament `cup`.
#[track_caller]
fn imported(header: &str, rows: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.import(header, rows);
    sandbox
}

/// A sandbox with these arguments of `match add` typed into the tournament `cup`.
#[track_caller]
fn typed(settings: &str, matches: &[&str]) -> Sandbox {
    let sandbox = Sandbox::after(&[&format!("tournament add cup {settings}")]);
    matches.iter().for_each(|line| drop(sandbox.ok(&format!("match add {line}"))));
    sandbox
}

/// What the tests ask of `cup`, each answer on one line.
impl Sandbox {
    #[track_caller]
    fn import(&self, header: &str, rows: &[&str]) -> Value {
        self.write("cup.csv", format!("{header}\n{}\n", rows.join("\n")));
        self.json("import cup.csv")
    }

    #[track_caller]
    fn champion(&self) -> Value {
        self.json("tournament show cup")["champion"].clone()
    }

    #[track_caller]
    fn titles(&self) -> String {
        brief(&self.json("tournament show cup")["titles"], &["name", "winner"])
    }

    #[track_caller]
    fn stages(&self, keys: &[&str]) -> String {
        brief(&self.json("stage list -t cup"), keys)
    }

    #[track_caller]
    fn teams(&self) -> String {
        brief(&self.json("team list"), &["name"])
    }

    /// Rounds are parted by ` | `.
    #[track_caller]
    fn ties(&self, keys: &[&str]) -> String {
        let bracket = self.json("report bracket -t cup");
        let rounds = bracket[0]["rounds"].as_array().unwrap().iter();
        rounds.map(|round| brief(&round["ties"], keys)).collect::<Vec<_>>().join(" | ")
    }

    /// Tables are parted by ` | `.
    #[track_caller]
    fn tables(&self, keys: &[&str]) -> String {
        let report = self.json("report standings -t cup");
        let tables = report["tables"].as_array().unwrap().iter();
        tables.map(|table| brief(&table["rows"], keys)).collect::<Vec<_>>().join(" | ")
    }

    #[track_caller]
    fn matches(&self, flags: &str, keys: &[&str]) -> String {
        brief(&self.json(&format!("match list -t cup {flags}")), keys)
    }
}
