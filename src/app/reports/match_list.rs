//! The matches in a scope.

use clap::Args;

use super::definition::{Frame, Report, register};
use super::standings::standings;
use crate::app::arguments::{PhaseArgs, ScopeArgs, SuccessorsArg, date, number, parsed};
use crate::app::lineage::Subject;
use crate::app::record::matches::{self, Filter};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::{Access, App};
use crate::error::Result;
use crate::model::{Date, Name, Status};
use crate::present::csv;
use crate::present::matches::MatchView;
use crate::present::page::Page;
use crate::store::tournaments::{self, Setting};

/// List matches
#[derive(Args)]
#[command(after_help = "Example:\n  tracker match list --team Lions --status scheduled")]
struct Matches {
    /// Only this team's
    #[arg(long, value_parser = parsed::<Name>)]
    team: Option<Name>,
    /// Only those in this state, such as scheduled or in-play
    #[arg(long, value_parser = parsed::<Status>)]
    status: Option<Status>,
    /// Only those on this day
    #[arg(long, value_parser = date)]
    date: Option<Date>,
    /// Only those on this pitch
    #[arg(long, value_parser = parsed::<Name>)]
    pitch: Option<Name>,
    /// Only those of this round, or matchday, of a table
    #[arg(long, value_name = "N", value_parser = number(0u16..))]
    round: Option<u16>,
    #[command(flatten)]
    phase: PhaseArgs,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    successors: SuccessorsArg,
}

register!(Matches);

impl Report for Matches {
    const NAME: &'static str = "matches";
    const COMMAND: (&'static str, &'static str) = ("match", "list");
    const PLACE: usize = 6;
    const ACCESS: Access = Access::Browse;
    const RIGHT: Right = Right::Read;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = Vec<MatchView>;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.successors.list(&self.team))
    }

    fn names_tournaments(&self) -> bool {
        self.team.is_none()
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let filter = Filter {
            team: self.team.clone(),
            status: self.status,
            phase: self.phase.filter(),
            date: self.date,
            pitch: self.pitch.clone(),
            round: self.round,
        };
        listed(app, scope, &filter)
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        frame.titled("Matches").matches(all, !frame.scope.is_single(), "No matches.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}

/// The matches, with those marked whose results a withdrawal has taken out of their table.
pub fn listed(app: &mut App, scope: &Scope, filter: &Filter) -> Result<Vec<MatchView>> {
    let mut all = matches::list(app, scope, filter)?;
    for info in scope.tournaments.iter().filter(|info| !info.imported) {
        if !tournaments::chosen_settings(&mut app.db, info.id)?.contains(&Setting::Withdrawals) {
            continue;
        }
        for table in standings(app, &Scope::of(info.clone()), &Default::default())?.tables {
            for view in
                all.iter_mut().filter(|view| table.has(view) && view.game.result().is_some())
            {
                view.voided_by =
                    view.game.known_teams().find(|team| table.voided.contains(team)).cloned();
            }
        }
    }
    Ok(all)
}
