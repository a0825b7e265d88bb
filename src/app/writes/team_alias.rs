use clap::Args;

use super::args::AmongArg;
use super::definition::{Write, register};
use super::done::Done;
use crate::app::App;
use crate::app::arguments::parsed;
use crate::app::names::teams::{self, TeamView};
use crate::error::Result;
use crate::model::Name;
use crate::notice::deed;

register! { 1 "team alias" => Alias }

/// Give a team another name that it can be typed or imported by
#[derive(Args)]
#[command(after_help = "Example:\n  tracker team alias \"Man United\" \"Manchester United FC\"")]
pub struct Alias {
    /// The team
    #[arg(value_parser = parsed::<Name>)]
    team: Name,
    /// Its other name
    #[arg(value_parser = parsed::<Name>)]
    alias: Name,
    #[command(flatten)]
    among: AmongArg,
}

impl Write for Alias {
    type Outcome = TeamView;

    fn apply(self, app: &mut App) -> Result<Done<TeamView>> {
        self.among.select_tournament(app)?;
        let team = teams::alias(app, &self.team, &self.alias)?;
        let deed = deed!(
            "added-alias",
            "gave {team} the other name {alias}",
            team = &team.name,
            alias = &self.alias
        );
        Ok(Done::saying(deed, format!("\"{}\" now means {}.", self.alias, team.name), team))
    }
}
