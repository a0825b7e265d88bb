//! Every meeting of two teams.

use serde::Serialize;

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::{ScopeArgs, SuccessorsArg, parsed};
use crate::app::lineage::{Lineage, Subject};
use crate::app::record::matches::{self, Filter};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Match, Name, Side};
use crate::present::csv;
use crate::present::matches::MatchView;
use crate::present::page::Page;
use crate::text::prose::count;

/// Every meeting of two teams
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report head-to-head Argentina France")]
struct Meetings {
    /// One team
    #[arg(value_name = "ONE", value_parser = parsed::<Name>)]
    team: Name,
    /// The other
    #[arg(value_name = "OTHER", value_parser = parsed::<Name>)]
    against: Name,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    successors: SuccessorsArg,
}

register!(Meetings);

impl Report for Meetings {
    const NAME: &'static str = "head-to-head";
    const PLACE: usize = 9;
    const RIGHT: Right = Right::Read;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = HeadToHead;

    fn covering(&self) -> Covering {
        self.scope.or(Covering::Everything)
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.successors.totals([&self.team, &self.against]))
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        head_to_head(app, scope, &self.team, &self.against)
    }

    fn page(&self, report: &Self::Answer, frame: Frame) -> Page {
        let [one, other] = &report.teams;
        let wins = format!("{} won {}, {} won {}", one.team, one.won, other.team, other.won);
        frame
            .titled(&format!("{} v {}", one.team, other.team))
            .line(format!(
                "{}: {wins}, {} drawn (shoot-outs too). Goals {}-{}.",
                count(report.played, "match"),
                report.drawn,
                one.goals,
                other.goals
            ))
            .matches(&report.matches, true, "They have not met.")
    }

    fn csv(report: &Self::Answer) -> String {
        csv::rows(&report.matches)
    }
}

#[derive(Debug, Default, Serialize)]
struct Tally {
    team: Name,
    won: usize,
    goals: usize,
    /// These matches count among the draws.
    shootouts_won: usize,
}

#[derive(Debug, Serialize)]
struct HeadToHead {
    played: usize,
    drawn: usize,
    teams: [Tally; 2],
    matches: Vec<MatchView>,
}

fn head_to_head(app: &mut App, scope: &Scope, one: &Name, other: &Name) -> Result<HeadToHead> {
    let sides = [app.lineage(Some(one), scope)?, app.lineage(Some(other), scope)?];
    let mut teams = sides
        .each_ref()
        .map(|side| Tally { team: side.name.clone().unwrap_or_default(), ..Tally::default() });
    if teams[0].team == teams[1].team {
        return Err(Match::against_itself(&teams[0].team));
    }
    let side_in = |game: &Match, team: &Lineage| {
        Side::BOTH.into_iter().find(|&side| team.includes(&game.teams[side]))
    };
    let mut matches =
        matches::list(app, scope, &Filter { team: Some(one.clone()), ..Filter::default() })?;
    matches.retain(|MatchView { game, .. }| {
        game.result().is_some() && !game.is_lost_by_both() && side_in(game, &sides[1]).is_some()
    });
    for (tally, team) in teams.iter_mut().zip(&sides) {
        for MatchView { game, .. } in &matches {
            let (Some(side), Some(score)) = (side_in(game, team), game.result()) else {
                continue;
            };
            tally.goals += usize::from(score[side]);
            tally.won += usize::from(score.leader() == Some(side));
            tally.shootouts_won +=
                usize::from(score.leader().is_none() && game.winner() == Some(side));
        }
    }
    Ok(HeadToHead {
        played: matches.len(),
        drawn: matches.len() - teams[0].won - teams[1].won,
        teams,
        matches,
    })
}
