//! A tournament's stages.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::TargetArg;
use crate::app::organise::stages::in_hand;
use crate::app::scope::Scope;
use crate::app::sharing::Right;
use crate::error::Result;
use crate::present::csv;
use crate::present::page::Page;
use crate::present::stages::Stages;

/// Show a tournament's stages as they were understood
#[derive(Args)]
#[command(after_help = "Example:\n  tracker stage list -t 1974")]
struct List {
    #[command(flatten)]
    target: TargetArg,
}

register!(List);

impl Report for List {
    const NAME: &'static str = "stages";
    const COMMAND: (&'static str, &'static str) = ("stage", "list");
    const PLACE: usize = 0;
    const RIGHT: Right = Right::Read;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = Stages;

    fn answer(&self, app: &mut App, _: &Scope) -> Result<Self::Answer> {
        let name = self.target.name(app);
        Ok(Stages::of(&in_hand(app, name.as_deref())?))
    }

    fn page(&self, found: &Self::Answer, frame: Frame) -> Page {
        found.page(frame.display_names)
    }

    fn csv(found: &Self::Answer) -> String {
        csv::rows(&found.stages)
    }
}
