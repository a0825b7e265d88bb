//! `match swap`.

use clap::Args;

use super::definition::{Write, register};
use super::done::Done;
use crate::app::App;
use crate::app::organise::swap::swap;
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::MatchId;
use crate::notice::{Fact, deed};
use crate::present::csv;
use crate::present::matches::MatchView;
use crate::present::page::Page;

register! { 7 "match swap" => Swap }

/// Exchange the times and pitches of two matches
#[derive(Args)]
#[command(
    after_help = "The referees stay with the times and pitches. A new plan leaves both matches where they then are.

Example:
  tracker match swap 7 12"
)]
pub struct Swap {
    /// The match, from `match list`
    pub id: MatchId,
    /// The match to exchange it with
    pub other: MatchId,
}

impl Write for Swap {
    const RIGHT: Right = Right::Organise;
    type Outcome = Vec<MatchView>;

    fn apply(self, app: &mut App) -> Result<Done<Vec<MatchView>>> {
        let pair = swap(app, [self.id, self.other])?;
        let [one, other] = [0, 1].map(|index| Fact::pairing(&pair[index].game));
        let deed = deed!("swapped-matches", "swapped the times of {one} and {other}", one = one, other = other; instead "swap the matches again");
        let page = |pair: &Vec<MatchView>| {
            Page::titled("Swapped 2 matches").matches(
                pair,
                pair[0].tournament != pair[1].tournament,
                "",
            )
        };
        Ok(Done::new(deed, pair, page).with_csv(|pair| csv::rows(pair)))
    }
}
