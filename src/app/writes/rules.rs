//! Storing and removing rule sets.

use clap::Args;
use serde_json::{Value, json};

use super::definition::{Console, Write, register};
use super::done::Done;
use crate::app::arguments::parsed;
use crate::app::rules::rule_sets::{self, Restatement};
use crate::app::rules::rulebook::RuleSource;
use crate::app::{Access, App};
use crate::error::Result;
use crate::model::Name;
use crate::notice::deed;
use crate::present::csv;

register! { 0 "rules add" => Add, 1 "rules remove" => Remove }

/// Store a rule file under a name
#[derive(Args)]
#[command(after_help = "Example:\n  tracker rules add our-rules rules.json")]
pub struct Add {
    /// What to call it
    #[arg(value_parser = parsed::<Name>)]
    name: Name,
    /// The rule file
    #[arg(value_hint = clap::ValueHint::FilePath)]
    file: String,
    /// Overwrite a stored rule set of that name
    #[arg(long)]
    replace: bool,
    #[arg(skip)]
    is_pasted: bool,
}

impl Write for Add {
    type Outcome = Restatement;

    fn access(&self) -> Access {
        Access::Create
    }

    fn prepare(&mut self, console: &mut dyn Console) -> Result<()> {
        self.is_pasted = !console.is_local();
        Ok(())
    }

    fn apply(self, app: &mut App) -> Result<Done<Restatement>> {
        let source = match self.is_pasted {
            true => RuleSource::Text { label: self.name.to_string(), text: self.file },
            false => RuleSource::NameOrFile(self.file),
        };
        SaveRules { name: self.name, source, replace: self.replace }.apply(app)
    }
}

/// Remove a stored rule set that nothing uses
#[derive(Args)]
#[command(after_help = "Example:\n  tracker rules remove our-rules")]
pub struct Remove {
    /// A stored name; the built-in rule sets cannot be removed
    pub name: String,
}

impl Write for Remove {
    type Outcome = Value;

    fn apply(self, app: &mut App) -> Result<Done<Value>> {
        let name = rule_sets::remove(app, &self.name)?;
        let deed = deed!("removed-rules", "removed the rules \"{name}\"", name = &name; instead "store the rules again");
        let done = Done::saying(deed, format!("Removed \"{name}\"."), json!({ "name": name }));
        Ok(done.removing(Some(format!("the rules \"{name}\""))))
    }
}

/// Stores rules from a file, or from the controls of the what-if page.
pub struct SaveRules {
    pub name: Name,
    pub source: RuleSource,
    pub replace: bool,
}

impl Write for SaveRules {
    type Outcome = Restatement;

    fn apply(self, app: &mut App) -> Result<Done<Restatement>> {
        let (book, name) = (app.rulebook()?, self.name);
        let set = book.find(&self.source, &mut app.notices)?;
        let old = book.named(&name).ok().filter(|old| old.text != set.text);
        rule_sets::add(app, &name, &set, self.replace).map_err(|error| error.in_field("name"))?;
        let deed = deed!("saved-rules", "saved the rules \"{name}\"", name = &name; instead "store the former rules again");
        let restated = set.restatement(&name);
        let page = set.verdict_page(&format!("Stored \"{name}\""));
        let done =
            Done::new(deed, restated, |_| page).with_csv(|restated| csv::rows(&restated.rules));
        Ok(done.replacing(
            "the rule set of that name",
            old.map(|old| format!("“{}”", old.summary())),
            None,
        ))
    }
}
