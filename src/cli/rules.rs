use clap::Subcommand;

use super::context::Context;
use crate::app::arguments::parsed;
use crate::app::rules::rule_sets::{self, Restated};
use crate::app::rules::rulebook::{RuleSet, RuleSource};
use crate::app::{Access, App};
use crate::error::Result;
use crate::model::Name;
use crate::present::page::{Grid, Page, cells};
use crate::text::prose::count;

#[derive(Subcommand)]
pub enum Command {
    /// Show a rule set in plain English, and as its file
    #[command(after_help = "Example:\n  tracker rules show two-points")]
    Show {
        /// A name from `rules list`
        name: String,
    },
    /// Check a rule file, and restate each rule in plain English
    #[command(after_help = "Example:\n  tracker rules check rules.json")]
    Check {
        /// The rule file
        file: String,
    },
    /// Store a rule file under a name
    #[command(after_help = "Example:\n  tracker rules add our-rules rules.json")]
    Add {
        /// What to call it
        #[arg(value_parser = parsed::<Name>)]
        name: Name,
        /// The rule file
        file: String,
        /// Overwrite a stored rule set of that name
        #[arg(long)]
        replace: bool,
    },
    /// Remove a stored rule set that nothing uses
    #[command(after_help = "Example:\n  tracker rules remove our-rules")]
    Remove {
        /// A stored name; the built-in rule sets cannot be removed
        name: String,
        /// Accepted as on other removals; this one never asks
        #[arg(long, short, hide = true)]
        yes: bool,
    },
}

fn find(app: &mut App, name: &str) -> Result<RuleSet> {
    app.rulebook()?.find(&RuleSource::NameOrFile(name.into()), &mut app.notices)
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        match self {
            Self::Show { name } => {
                let set = context.run(Access::Browse, |app| find(app, &name))?;
                let page = || {
                    restated(format!("{}: {}", set.label, set.summary()), &set)
                        .gap()
                        .lines(set.text.lines())
                };
                context.out.with_rows(&set.to_json()?, || set.restated(), page)
            }
            Self::Check { file } => {
                let set = context.run(Access::Browse, |app| find(app, &file))?;
                report(context, format!("{} is valid", set.label), &set.label, &set)
            }
            Self::Add { name, file, replace } => {
                let set = context.run(Access::Browse, |app| find(app, &file))?;
                context.run(Access::Create, |app| rule_sets::add(app, &name, &set, replace))?;
                report(context, format!("Stored \"{name}\""), &name, &set)
            }
            Self::Remove { name, .. } => {
                let name = context.run(Access::Change, |app| rule_sets::remove(app, &name))?;
                context.out.one(&serde_json::json!({ "name": name }), || {
                    Page::saying(format!("Removed \"{name}\"."))
                })
            }
        }
    }
}

fn report(context: &mut Context, verdict: String, name: &str, set: &RuleSet) -> Result<()> {
    let data =
        serde_json::json!({ "name": name, "extends": set.file.extends, "rules": set.restated() });
    let title = format!("{verdict}, with {}", count(set.file.rules.len(), "rule"));
    context.out.with_rows(&data, || set.restated(), || restated(title, set))
}

fn restated(title: String, set: &RuleSet) -> Page {
    let base = match &set.file.extends {
        Some(base) => Some(format!("All else is as in \"{base}\".")),
        None => (!set.stack.self_contained)
            .then(|| "All else is as in each tournament's official rules.".into()),
    };
    let row = |rule: Restated| cells![rule.name, rule.meaning];
    Page::titled(title)
        .grid(
            Grid::new(&["Rule", "Meaning"], set.restated().into_iter().map(row)),
            "It changes nothing.",
        )
        .lines(base)
}
