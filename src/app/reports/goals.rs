//! The goals in a scope, in total.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, of_team, register};
use crate::app::App;
use crate::app::arguments::{ScopeArgs, SuccessorsArg, TeamArg};
use crate::app::lineage::Subject;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::Name;
use crate::notice::Omission;
use crate::present::page::Page;
use crate::store::tallies;
use crate::text::prose::count;

/// How many goals, penalties and own goals
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report goals --team Argentina -t 2022")]
struct Goals {
    #[command(flatten)]
    team: TeamArg,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    successors: SuccessorsArg,
}

register!(Goals);

impl Report for Goals {
    const NAME: &'static str = "goals";
    const PLACE: usize = 4;
    const RIGHT: Right = Right::Read;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = Totals;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(Subject {
            adds_up_teams: self.team.team.is_some(),
            ..self.successors.list(&self.team.team)
        })
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let team = app.lineage(self.team.team.as_ref(), scope)?;
        let size = tallies::totals(&mut app.db, &scope.selection, &team.ids)?;
        let details = tallies::goal_details(&mut app.db, &scope.selection, &team.ids)?;
        let awarded = tallies::awarded_goals(&mut app.db, &scope.selection, &team.ids)?;
        let without_details = size.goals.saturating_sub(details.penalty_known + awarded);
        if without_details > 0 {
            app.notices.push(Omission::GoalDetails { goals: without_details });
        }
        Ok(Totals {
            goals: size.goals,
            penalties: details.penalties,
            own_goals: details.own_goals,
            matches: size.matches,
            without_details,
            team: team.name,
        })
    }

    fn page(&self, totals: &Self::Answer, frame: Frame) -> Page {
        let known = if totals.without_details > 0 { "at least " } else { "" };
        frame.titled(&of_team("Goals", totals.team.as_ref())).line(format!(
            "{} in {}, with {known}{} and {}.",
            count(totals.goals, "goal"),
            count(totals.matches, "match"),
            count(totals.penalties, "penalty"),
            count(totals.own_goals, "own goal")
        ))
    }
}

#[derive(Debug, Serialize)]
struct Totals {
    goals: usize,
    penalties: usize,
    own_goals: usize,
    matches: usize,
    /// Goals that may or may not have been penalties or own goals.
    without_details: usize,
    #[serde(skip)]
    team: Option<Name>,
}
