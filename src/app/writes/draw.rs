//! `tournament draw`.

use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::args::{EncodingArg, NewArg};
use super::definition::{Console, Write, register};
use super::done::Done;
use crate::app::App;
use crate::app::arguments::{number, parsed};
use crate::app::organise::draw::{Request, draw};
use crate::app::sharing::Right;
use crate::error::{Error, Result};
use crate::formats::team_list;
use crate::limits::TABLE_BYTES;
use crate::model::Name;
use crate::notice::{Fact, deed};
use crate::organise::draw::{Format, Opening};
use crate::present::matches::MatchView;
use crate::present::{csv, organising};
use crate::remedy::Remedy;
use crate::store::matches;
use crate::text::prose::count;

register! { 4 "tournament draw" => Draw }

/// Draw groups, a league or a knockout, with every match to the final
#[derive(Args)]
#[command(group(ArgGroup::new("entrants").args(["teams", "teams_from"])))]
#[command(
    after_help = "With neither --groups nor --knockout, it is a league. Without teams, it adds a knockout to the groups that exist.

Examples:
  tracker tournament draw u12 --teams-from teams.csv --groups 4 --advance 2 --third-place --plate
  tracker tournament draw cup --teams Lions,Tigers,Bears,Owls,Foxes --knockout --shuffle
  tracker tournament draw league --teams Lions,Tigers,Bears,Owls --legs 2"
)]
pub struct Draw {
    /// The tournament
    slug: String,
    /// The teams in seed order, best first, with commas between them
    #[arg(long, value_delimiter = ',', value_parser = parsed::<Name>)]
    teams: Option<Vec<Name>>,
    /// A file of them: one to a line, or a table with a column "team"
    #[arg(long, value_name = "FILE")]
    teams_from: Option<PathBuf>,
    /// Put them in a random order; the same seed gives the same one
    #[arg(long, value_name = "SEED", requires = "entrants", value_parser = number(0u64..))]
    shuffle: Option<Option<u64>>,
    /// How many groups
    #[arg(long, value_name = "N", requires = "entrants", value_parser = number(0u16..))]
    groups: Option<u16>,
    /// How many times the teams of a group or league meet [default: 1]
    #[arg(long, value_name = "N", requires = "entrants", value_parser = number(1..=8u8))]
    legs: Option<u8>,
    /// How many go through from each group into a knockout [default: the tournament's setting]
    #[arg(long, value_name = "N", value_parser = number(0..=1000u16))]
    advance: Option<u16>,
    /// How many of the best next-placed teams go through too
    #[arg(long, value_name = "N", value_parser = number(0..=1000u16))]
    best_next: Option<u16>,
    /// A knockout from the start, with no groups
    #[arg(long, conflicts_with = "groups")]
    knockout: bool,
    /// 2 for home and away; the final stays one match
    #[arg(long, value_name = "1|2", default_value = "1", value_parser = number(1..=2u8))]
    knockout_legs: u8,
    /// Add a match between the losers of the semi-finals
    #[arg(long)]
    third_place: bool,
    /// Add a knockout of those who do not advance, or who lose in a knockout's first round
    #[arg(long)]
    plate: bool,
    /// Draw again, in place of matches that have not begun
    #[arg(long)]
    replace: bool,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    new: NewArg,
}

impl Write for Draw {
    const RIGHT: Right = Right::Organise;
    type Outcome = Vec<MatchView>;

    fn prepare(&mut self, console: &mut dyn Console) -> Result<()> {
        if let Some(path) = &self.teams_from {
            let (name, bytes) = console.file(path, TABLE_BYTES)?;
            self.teams =
                Some(team_list::read(&name, bytes, self.encoding.encoding, console.notices())?);
        }
        let has_group_flags = self.legs.is_some() || self.advance.or(self.best_next).is_some();
        if self.knockout && self.teams.is_some() && has_group_flags {
            return Err(Error::usage("a knockout has no groups, so it takes no number of meetings or of teams going through").hint(Remedy::UseKnockoutLegs));
        }
        Ok(())
    }

    fn apply(self, app: &mut App) -> Result<Done<Vec<MatchView>>> {
        let opening = match self.groups {
            Some(groups) => Opening::Groups(groups),
            None if self.knockout => Opening::Knockout,
            None => Opening::League,
        };
        let Self {
            slug,
            teams,
            knockout_legs,
            third_place,
            plate,
            advance,
            best_next,
            replace,
            ..
        } = self;
        let request = Request {
            teams,
            shuffle: self.shuffle.map(|seed| seed.unwrap_or_else(|| fastrand::u64(..1_000_000))),
            format: Format {
                opening,
                legs: self.legs.unwrap_or(1),
                places: None,
                knockout_legs,
                third_place,
                plate,
            },
            advance,
            best_next,
            replace,
            new_names: self.new.into(),
        };
        let tournament = app.find_tournament(&slug)?.id;
        let before = matches::count_in(&mut app.db, tournament)?;
        let all = draw(app, &slug, &request)?;
        let replaced =
            (before + all.len()).saturating_sub(matches::count_in(&mut app.db, tournament)?);
        let deed = deed!("drew", "drew {matches}", matches = Fact::count(all.len(), "match"); instead "remove the results, and draw again");
        let done = Done::new(deed, all, |all| organising::draw(all)).with_csv(|all| csv::rows(all));
        if replaced == 0 {
            return Ok(done);
        }
        let old = count(replaced, "match");
        Ok(done.removing(Some(format!("the earlier draw of {old}"))).replacing(
            "the earlier draw",
            Some(format!("of {old}")),
            None,
        ))
    }
}
