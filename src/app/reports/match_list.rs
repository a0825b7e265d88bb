//! The matches in a scope.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::arguments::{PhaseArgs, ScopeArgs, SuccessorsArg, parsed};
use crate::app::lineage::Subject;
use crate::app::record::matches::{self, Filter};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::app::{Access, App};
use crate::error::Result;
use crate::model::{Name, Status};
use crate::present::csv;
use crate::present::matches::{MatchView, grid};
use crate::present::page::Page;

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
    type Answer = Vec<MatchView>;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.successors.list(&self.team))
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let filter =
            Filter { team: self.team.clone(), status: self.status, phase: self.phase.filter() };
        matches::list(app, scope, &filter)
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        frame.titled("Matches").grid(grid(all, !frame.scope.is_single()), "No matches.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}
