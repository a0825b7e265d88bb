//! `log`, `undo` and `redo`.

use clap::Args;

use super::context::Context;
use crate::app::{Access, changes};
use crate::error::Result;
use crate::model::ChangeId;
use crate::present::changes::{ChangeView, page};
use crate::present::page::Page;

const SHOWN_TO_PEOPLE: usize = 20;

#[derive(Args)]
#[command(after_help = "Examples:
  tracker log
  tracker log -t summer-cup --limit 50")]
pub struct Log {
    /// Only the changes to this tournament
    #[arg(short, long, value_name = "SLUG")]
    tournament: Option<String>,
    /// The newest N; 0 for all [default: 20 as a table, else all]
    #[arg(long, value_name = "N")]
    limit: Option<usize>,
}

impl Log {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let usual = context.out.is_for_people().then_some(SHOWN_TO_PEOPLE);
        let most = self.limit.or(usual).filter(|&most| most > 0).unwrap_or(usize::MAX);
        let mut all = context.run(Access::Report, |app| {
            changes::list(app, self.tournament.as_deref(), None, most.saturating_add(1))
        })?;
        let more =
            (all.len() > most).then_some("There are earlier changes; --limit 0 lists them all.");
        all.truncate(most);
        context.out.list(&all, || page(&all).lines(more))
    }
}

#[derive(Args)]
#[command(
    after_help = "Repeat it to go further back. An older change can be undone if no later one rests on it.

Examples:
  tracker undo
  tracker undo 12"
)]
pub struct Undo {
    /// The change, from `tracker log` [default: the newest that is not undone]
    id: Option<ChangeId>,
}

impl Undo {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let change = context.run(Access::Restore, |app| changes::undo(app, self.id))?;
        show(context, &change, "is undone")
    }
}

pub fn redo(context: &mut Context) -> Result<()> {
    let change = context.run(Access::Restore, |app| changes::redo(app, None))?;
    show(context, &change, "stands again")
}

fn show(context: &mut Context, change: &ChangeView, state: &str) -> Result<()> {
    context
        .out
        .one(change, || Page::saying(format!("Change {} {state}: {}", change.id, change.what)))
}
