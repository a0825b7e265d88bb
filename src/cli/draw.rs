use std::path::PathBuf;

use clap::{ArgGroup, Args};

use super::args::NewArg;
use super::context::Context;
use super::import::EncodingArg;
use crate::app::Access;
use crate::app::arguments::parsed;
use crate::app::organise::draw::{Request, draw};
use crate::error::{Error, Result};
use crate::formats::{file, team_list};
use crate::limits::TABLE_BYTES;
use crate::model::Name;
use crate::organise::draw::{Format, Opening};
use crate::present::organising;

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
    #[arg(long, value_name = "SEED", requires = "entrants")]
    shuffle: Option<Option<u64>>,
    /// How many groups
    #[arg(long, value_name = "N", requires = "entrants")]
    groups: Option<u16>,
    /// How many times the teams of a group or league meet [default: 1]
    #[arg(long, value_name = "N", requires = "entrants", value_parser = clap::value_parser!(u8).range(1..=8))]
    legs: Option<u8>,
    /// How many go through from each group into a knockout [default: the tournament's setting]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    advance: Option<u16>,
    /// How many of the best next-placed teams go through too
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=1000))]
    best_next: Option<u16>,
    /// A knockout from the start, with no groups
    #[arg(long, conflicts_with = "groups")]
    knockout: bool,
    /// 2 for home and away; the final stays one match
    #[arg(long, value_name = "1|2", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=2))]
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
    /// Show the draw, and store nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    encoding: EncodingArg,
    #[command(flatten)]
    new: NewArg,
}

impl Draw {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let teams = match &self.teams_from {
            Some(path) => {
                let (name, bytes) = (file::name(path), file::bytes(path, TABLE_BYTES)?);
                Some(team_list::read(
                    &name,
                    bytes,
                    self.encoding.encoding,
                    &mut context.out.notices,
                )?)
            }
            None => self.teams,
        };
        if self.knockout
            && teams.is_some()
            && (self.legs.is_some() || self.advance.or(self.best_next).is_some())
        {
            return Err(Error::usage(
                "--legs, --advance and --best-next are for groups, and --knockout has none",
            )
            .hint("for ties over two legs, use --knockout-legs 2"));
        }
        let opening = match self.groups {
            Some(groups) => Opening::Groups(groups),
            None if self.knockout => Opening::Knockout,
            None => Opening::League,
        };
        let Self { knockout_legs, third_place, plate, advance, best_next, replace, .. } = self;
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
        let access = if self.dry_run { Access::Rehearse } else { Access::Change };
        let all = context.run(access, |app| draw(app, &self.slug, &request))?;
        context.out.list(&all, || organising::draw(&all, self.dry_run))
    }
}
