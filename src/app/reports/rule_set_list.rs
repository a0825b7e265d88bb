//! The rule sets that can be named.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::rules::rule_sets::{self, Listed};
use crate::app::scope::Scope;
use crate::app::{Access, App};
use crate::error::Result;
use crate::present::cell::Cell;
use crate::present::csv;
use crate::present::page::{Grid, Page, cells};

/// List the built-in and the stored rule sets
#[derive(Args)]
#[command(after_help = "Example:\n  tracker rules list")]
struct RuleSets {}

register!(RuleSets);

impl Report for RuleSets {
    const NAME: &'static str = "rule-sets";
    const COMMAND: (&'static str, &'static str) = ("rules", "list");
    const PLACE: usize = 1;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<Listed>;

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        rule_sets::list(&app.rulebook()?)
    }

    fn page(&self, all: &Self::Answer, _: Frame) -> Page {
        let row = |set: &Listed| {
            cells![
                Cell::rule_set(&set.name),
                set.description,
                if set.built_in { "" } else { "stored" }
            ]
        };
        Page::titled("Rule sets")
            .grid(Grid::new(&["Name", "What it is", ""], all.iter().map(row)), "")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}
