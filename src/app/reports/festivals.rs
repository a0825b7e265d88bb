//! The stored festivals.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::organise::festivals::FestivalView;
use crate::app::scope::Scope;
use crate::app::{Access, App};
use crate::error::Result;
use crate::present::cell::Cell;
use crate::present::csv;
use crate::present::page::{Grid, Page, cells};
use crate::text::prose::and_list;

/// List festivals
#[derive(Args)]
#[command(after_help = "Example:\n  tracker festival list")]
struct Festivals {}

register!(Festivals);

impl Report for Festivals {
    const NAME: &'static str = "festivals";
    const COMMAND: (&'static str, &'static str) = ("festival", "list");
    const PLACE: usize = 2;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<FestivalView>;

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        Ok(app.festivals()?.iter().map(FestivalView::from).collect())
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        let row = |view: &FestivalView| {
            let members = view.tournaments.iter().map(|slug| frame.glossary.name(slug));
            cells![Cell::for_typing(&view.slug), view.name, and_list(members)]
        };
        let grid = Grid::new(&["Slug", "Name", "Tournaments"], all.iter().map(row));
        Page::titled("Festivals").grid(grid, "No festivals.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}
