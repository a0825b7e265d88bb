//! What is declared stays as it is: a drawn cup's stages, its friendlies, and which team a name means.

#[path = "../support/mod.rs"]
mod support;

mod checks;
mod declared;
mod friendlies;
mod random_cups;
mod teams;

use serde_json::Value;
use support::{Sandbox, brief};

/// The tournament `cup`, drawn with these flags.
#[track_caller]
fn drawn(flags: &str) -> Sandbox {
    Sandbox::after(&["tournament add cup", &format!("tournament draw cup {flags}")])
}

/// Otters v Owls and Herons v Foxes, and then match 3 is the final.
fn knockout() -> Sandbox {
    drawn("--teams Otters,Herons,Foxes,Owls --knockout")
}

/// The same, won by Otters.
fn finished_knockout() -> Sandbox {
    let cup = knockout();
    cup.win_at_home(1..=3);
    cup
}

fn imported(rows: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("cup.csv", rows);
    sandbox.ok("import cup.csv -t cup");
    sandbox
}

/// What the tests do to `cup`, and ask of it.
impl Sandbox {
    #[track_caller]
    fn win_at_home(&self, ids: impl IntoIterator<Item = u32>) {
        for id in ids {
            self.ok(&format!("match finish {id} --score 1-0"));
        }
    }

    #[track_caller]
    fn champion(&self) -> Value {
        self.json("tournament show cup")["champion"].clone()
    }

    #[track_caller]
    fn stages(&self, keys: &[&str]) -> String {
        brief(&self.json("stage list -t cup"), keys)
    }

    #[track_caller]
    fn matches(&self, flags: &str, keys: &[&str]) -> String {
        brief(&self.json(&format!("match list -t cup {flags}")), keys)
    }

    /// Tables are parted by ` | `.
    #[track_caller]
    fn tables(&self, keys: &[&str]) -> String {
        let report = self.json("report standings -t cup");
        let tables = report["tables"].as_array().unwrap().iter();
        tables.map(|table| brief(&table["rows"], keys)).collect::<Vec<_>>().join(" | ")
    }

    /// A new database with only an export of `cup` in it.
    #[track_caller]
    fn through_an_export(&self) -> Self {
        let copy = Self::new();
        copy.write("cup.json", self.ok("export -t cup").stdout);
        copy.ok("import cup.json");
        copy
    }
}
