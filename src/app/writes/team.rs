//! Adding, renaming and merging teams.

use clap::Args;

use super::args::{AmongArg, NewArg};
use super::definition::{Write, register};
use super::done::Done;
use crate::app::arguments::parsed;
use crate::app::names::teams::{self, TeamView};
use crate::app::sharing::Right;
use crate::app::{Access, App};
use crate::error::Result;
use crate::model::Name;
use crate::notice::deed;
use crate::store;

register! {
    0 "team add" => Add,
    2 "team rename" => Rename,
    3 "team merge" => Merge,
}

/// Add a team
#[derive(Args)]
#[command(after_help = "Example:\n  tracker team add Lions")]
pub struct Add {
    /// Its name
    #[arg(value_parser = parsed::<Name>)]
    name: Name,
    #[command(flatten)]
    new: NewArg,
    #[command(flatten)]
    among: AmongArg,
}

impl Write for Add {
    type Outcome = TeamView;

    fn access(&self) -> Access {
        Access::Create
    }

    fn apply(self, app: &mut App) -> Result<Done<TeamView>> {
        self.among.select_tournament(app)?;
        let team = teams::add(app, &self.name, self.new.into())?;
        let deed = deed!("added-team", "added the team {team}", team = &team.name);
        Ok(Done::saying(deed, format!("Added the team {}.", team.name), team))
    }
}

/// Rename a team; its old name stays as an alias
#[derive(Args)]
#[command(after_help = "Examples:
  tracker team rename Loins Lions
  tracker team rename \"TBD 1\" Tigers -t summer-cup")]
pub struct Rename {
    /// The team, or a place that a draw kept as TBD
    #[arg(value_parser = parsed::<Name>)]
    pub old: Name,
    /// Its new name
    #[arg(value_parser = parsed::<Name>)]
    pub new: Name,
    #[command(flatten)]
    pub among: AmongArg,
}

impl Write for Rename {
    const RIGHT: Right = Right::Organise;
    type Outcome = TeamView;

    fn apply(self, app: &mut App) -> Result<Done<TeamView>> {
        let Self { old, new, among } = self;
        let tournament = app.named_or_shared(among.tournament.as_deref());
        let team = teams::rename(app, tournament.as_deref(), &old, &new)?;
        let deed = deed!("renamed-team", "{old} are now called {new}", old = &old, new = &team.name; instead "rename the team again");
        let tournaments = store::teams::tournaments_of(&mut app.db, team.id)?;
        Ok(Done::saying(deed, format!("{old} is now {}.", team.name), team).about(tournaments))
    }
}

/// Make two teams one
#[derive(Args)]
#[command(after_help = "Example:\n  tracker team merge Loins Lions")]
pub struct Merge {
    /// The team that goes; its name stays as an alias
    #[arg(value_parser = parsed::<Name>)]
    from: Name,
    /// The team that stays
    #[arg(value_parser = parsed::<Name>)]
    into: Name,
    #[command(flatten)]
    among: AmongArg,
}

impl Write for Merge {
    type Outcome = TeamView;

    fn apply(self, app: &mut App) -> Result<Done<TeamView>> {
        self.among.select_tournament(app)?;
        let (from, team) = (&self.from, teams::merge(app, &self.from, &self.into)?);
        let deed =
            deed!("merged-teams", "merged {from} into {team}", from = from, team = &team.name);
        let done = Done::saying(deed, format!("Merged {from} into {}.", team.name), team);
        Ok(done.removing(Some(format!("{from} as a team of its own"))))
    }
}
