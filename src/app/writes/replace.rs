//! `tournament replace`.

use clap::Args;

use super::args::NewArg;
use super::definition::{Write, register};
use super::done::Done;
use crate::app::App;
use crate::app::arguments::parsed;
use crate::app::organise::replacement::{Replaced, replace};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::Name;
use crate::notice::deed;
use crate::present::csv;
use crate::present::organising::consequences;

register! { 7 "tournament replace" => Replace }

/// Give a newcomer the place of a team that has not played
#[derive(Args)]
#[command(after_help = "Examples:
  tracker tournament replace summer-cup Lions Pumas
  tracker tournament replace summer-cup \"TBD 2\" Pumas")]
pub struct Replace {
    /// The tournament
    pub slug: String,
    /// The team that leaves, or a place that was kept, such as TBD
    #[arg(value_parser = parsed::<Name>)]
    pub old: Name,
    /// The team that takes over its matches, with their times and pitches
    #[arg(value_name = "NEW", value_parser = parsed::<Name>)]
    pub newcomer: Name,
    #[command(flatten)]
    pub new: NewArg,
}

impl Write for Replace {
    const RIGHT: Right = Right::Organise;
    type Outcome = Replaced;

    fn apply(self, app: &mut App) -> Result<Done<Replaced>> {
        let done = replace(app, &self.slug, [&self.old, &self.newcomer], self.new.into())?;
        let deed = deed!("replaced-team", "{new} took the place of {old}", new = &done.new, old = &done.old; instead "replace the newcomer in turn");
        let news = format!("{} take the place of {}.", done.new, done.old);
        Ok(Done::new(deed, done, |done| consequences(news, &done.matches))
            .with_csv(|done| csv::rows(&done.matches)))
    }
}
