//! The known teams and players.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::arguments::{ScopeArgs, parsed};
use crate::app::names::players::{self, PlayerView};
use crate::app::names::teams::{self, TeamView};
use crate::app::scope::{Covering, Scope};
use crate::app::{Access, App};
use crate::error::Result;
use crate::model::Name;
use crate::present::cell::Cell;
use crate::present::csv;
use crate::present::page::{Grid, Page, cells, or_blank};

/// List teams, with their codes and other names
#[derive(Args)]
#[command(after_help = "Example:\n  tracker team list -t 2022")]
struct Teams {
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(Teams);

impl Report for Teams {
    const NAME: &'static str = "team-list";
    const COMMAND: (&'static str, &'static str) = ("team", "list");
    const PLACE: usize = 0;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<TeamView>;

    fn covering(&self) -> Covering {
        self.scope.or(Covering::Everything)
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        teams::list(app, scope)
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        let row = |team: &TeamView| {
            let aliases: Vec<&str> = team.aliases.iter().map(Name::as_str).collect();
            cells![Cell::team(&team.name), or_blank(team.code), aliases.join(", ")]
        };
        frame
            .titled("Teams")
            .grid(Grid::new(&["Team", "Code", "Also"], all.iter().map(row)), "No teams.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}

/// List players
#[derive(Args)]
#[command(after_help = "Example:\n  tracker player list --team Argentina -t 2022")]
struct Players {
    /// Only this team's
    #[arg(long, value_parser = parsed::<Name>)]
    team: Option<Name>,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(Players);

impl Report for Players {
    const NAME: &'static str = "player-list";
    const COMMAND: (&'static str, &'static str) = ("player", "list");
    const PLACE: usize = 0;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<PlayerView>;

    fn covering(&self) -> Covering {
        self.scope.or(Covering::Everything)
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        players::list(app, scope, self.team.as_ref())
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        let row = |player: &PlayerView| {
            cells![
                Cell::for_typing(player.id),
                Cell::player(Some(&player.name), Some(player.id)),
                Cell::team(&player.team),
                or_blank(player.position)
            ]
        };
        let grid = Grid::new(&[">#", "Player", "Team", "Position"], all.iter().map(row));
        frame.titled("Players").grid(grid, "No players.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}
