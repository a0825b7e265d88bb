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
use crate::model::{Entry, Name};
use crate::notice::{Fact, deed};
use crate::organise::format::{Asked, Opening};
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
    after_help = "With neither --groups nor --knockout, it is a league, unless the list of teams gives groups. Without teams, it adds a knockout to the groups that exist.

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
    /// A file of them: one to a line, under any headings such as "Group A", or a table with a column "team" and any of "group", "pot" and "club"
    #[arg(long, value_name = "FILE")]
    teams_from: Option<PathBuf>,
    /// What either of those lists, once it has been read.
    #[arg(skip)]
    entries: Option<Vec<Entry>>,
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
    /// 2 for home and away; the final stays one match [default: 1]
    #[arg(long, value_name = "1|2", value_parser = number(1..=2u8))]
    knockout_legs: Option<u8>,
    /// Add a match between the losers of the semi-finals
    #[arg(long)]
    third_place: bool,
    /// Add a knockout of those who do not advance, or who lose in a knockout's first round
    #[arg(long)]
    plate: bool,
    /// Add placement matches, so that every team gets a final place
    #[arg(long)]
    rank_all: bool,
    /// Draw again, in place of matches that have not begun, and keep their format where nothing else is said
    #[arg(long)]
    replace: bool,
    /// Keep nothing of the format that is replaced
    #[arg(long)]
    fresh: bool,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    new: NewArg,
}

impl Draw {
    fn format(&self) -> Asked {
        let Self { legs, advance, best_next, knockout_legs, third_place, plate, rank_all, .. } =
            *self;
        let opening =
            self.groups.map(Opening::Groups).or(self.knockout.then_some(Opening::Knockout));
        Asked { opening, legs, advance, best_next, knockout_legs, third_place, plate, rank_all }
    }
}

impl Write for Draw {
    const RIGHT: Right = Right::Organise;
    type Outcome = Vec<MatchView>;

    fn prepare(&mut self, console: &mut dyn Console) -> Result<()> {
        self.entries = self.teams.take().map(|teams| teams.into_iter().map(Entry::from).collect());
        if let Some(path) = &self.teams_from {
            let (name, bytes) = console.file(path, TABLE_BYTES)?;
            self.entries =
                Some(team_list::read(&name, bytes, self.encoding.encoding, console.notices())?);
        }
        if self.knockout && self.entries.is_some() && self.format().speaks_of_tables() {
            return Err(Error::usage("a knockout has no groups, so it takes no number of meetings or of teams going through").hint(Remedy::UseKnockoutLegs));
        }
        Ok(())
    }

    fn apply(self, app: &mut App) -> Result<Done<Vec<MatchView>>> {
        let request = Request {
            format: self.format(),
            teams: self.entries,
            shuffle: self.shuffle.map(|seed| seed.unwrap_or_else(|| fastrand::u64(..1_000_000))),
            replace: self.replace,
            fresh: self.fresh,
            new_names: self.new.into(),
        };
        let slug = self.slug;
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
