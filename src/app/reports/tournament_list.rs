//! The stored tournaments.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::arguments::ScopeArgs;
use crate::app::organise::tournaments::{self, TournamentView};
use crate::app::scope::{Covering, Scope};
use crate::app::{Access, App};
use crate::error::Result;
use crate::present::cell::{Cell, Meaning};
use crate::present::csv;
use crate::present::page::{Grid, Page, cells};
use crate::text::prose::grouped;

/// List tournaments
#[derive(Args)]
#[command(after_help = "Example:\n  tracker tournament list --competition wc")]
struct Tournaments {
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(Tournaments);

impl Report for Tournaments {
    const NAME: &'static str = "tournaments";
    const COMMAND: (&'static str, &'static str) = ("tournament", "list");
    const PLACE: usize = 2;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<TournamentView>;

    fn covering(&self) -> Covering {
        self.scope.or(Covering::Everything)
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        tournaments::list(app, scope)
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        let row = |view: &TournamentView| {
            let remark = match (view.partial, view.imported) {
                (true, _) => "partial",
                (false, true) => "",
                (false, false) => "yours",
            };
            cells![
                Cell::for_typing(&view.slug),
                Cell::new(&view.name, Meaning::Tournament(view.slug.clone())),
                grouped(view.matches),
                grouped(view.goals),
                Cell::rule_set(&view.rules),
                remark
            ]
        };
        let grid =
            Grid::new(&["Slug", "Name", ">Matches", ">Goals", "Rules", ""], all.iter().map(row));
        frame.titled("Tournaments").grid(grid, "No tournaments.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}
