//! Who scored, how, and against whom.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;

use super::{Ranked, ranked};
use crate::app::App;
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{Name, Side, TeamId};
use crate::store::tallies;
use crate::text::prose::{count, grouped};

/// A report, with the stored name of the team that it was narrowed to.
pub struct ForTeam<T> {
    pub team: Option<Name>,
    pub report: T,
}

#[derive(Debug, Serialize)]
pub struct Totals {
    pub goals: usize,
    pub penalties: usize,
    pub own_goals: usize,
    pub matches: usize,
    /// Goals that may or may not have been penalties or own goals.
    pub without_details: usize,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Scorer {
    pub player: Name,
    pub team: Name,
    pub goals: usize,
    pub penalties: usize,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Conceder {
    pub team: Name,
    pub goals: usize,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct PenaltyScorer {
    pub player: Name,
    pub team: Name,
    pub penalties: usize,
}

fn for_team<T>(app: &App, team: Option<TeamId>, report: T) -> ForTeam<T> {
    ForTeam { team: team.map(|team| app.teams.name(team)), report }
}

pub async fn totals(app: &mut App, scope: &Scope, team: Option<&Name>) -> Result<ForTeam<Totals>> {
    let team = app.find_optional_team(team, &scope.selection).await?;
    let size = tallies::totals(&mut app.db, &scope.selection, team).await?;
    let details = tallies::goal_details(&mut app.db, &scope.selection, team).await?;
    let awarded = tallies::awarded_goals(&mut app.db, &scope.selection, team).await?;
    let without_details = size.goals.saturating_sub(details.penalty_known + awarded);
    if without_details > 0 {
        let goals = count(without_details, "goal");
        app.notices.warn(format!(
            "details are missing for {goals}, so there may be more penalties and own goals"
        ));
    }
    let (penalties, own_goals) = (details.penalties, details.own_goals);
    Ok(for_team(
        app,
        team,
        Totals { goals: size.goals, penalties, own_goals, matches: size.matches, without_details },
    ))
}

async fn scorers(app: &mut App, scope: &Scope, team: Option<TeamId>) -> Result<Vec<Scorer>> {
    let rows = tallies::scorers(&mut app.db, &scope.selection, team).await?;
    let total = tallies::totals(&mut app.db, &scope.selection, team).await?.goals;
    let total =
        total.saturating_sub(tallies::awarded_goals(&mut app.db, &scope.selection, team).await?);
    let own_goals = tallies::own_goals(&mut app.db, &scope.selection, team).await?;
    let unknown = total.saturating_sub(own_goals + rows.iter().map(|row| row.goals).sum::<usize>());
    if unknown > 0 {
        let (unknown, total) = (grouped(unknown), count(total, "goal"));
        app.notices.warn(format!(
            "no scorer is recorded for {unknown} of {total}, so these counts may be low"
        ));
    }
    let scorer = |row: tallies::Scorer| Scorer {
        player: row.name,
        team: app.teams.name(row.team),
        goals: row.goals,
        penalties: row.penalties,
    };
    Ok(rows.into_iter().map(scorer).collect())
}

pub async fn top_scorers(
    app: &mut App,
    scope: &Scope,
    team: Option<&Name>,
) -> Result<ForTeam<Vec<Ranked<Scorer>>>> {
    let team = app.find_optional_team(team, &scope.selection).await?;
    let mut scorers = scorers(app, scope, team).await?;
    scorers.sort_by_cached_key(|s| (Reverse(s.goals), s.player.key(), s.team.clone(), s.penalties));
    Ok(for_team(app, team, ranked(scorers, |scorer| scorer.goals)))
}

pub async fn penalty_scorers(
    app: &mut App,
    scope: &Scope,
    team: Option<&Name>,
) -> Result<ForTeam<Vec<Ranked<PenaltyScorer>>>> {
    let team = app.find_optional_team(team, &scope.selection).await?;
    let all = scorers(app, scope, team).await?.into_iter().filter(|scorer| scorer.penalties > 0);
    let mut takers: Vec<_> = all
        .map(|Scorer { player, team, penalties, .. }| PenaltyScorer { player, team, penalties })
        .collect();
    takers.sort_by_cached_key(|s| (Reverse(s.penalties), s.player.key(), s.team.clone()));
    Ok(for_team(app, team, ranked(takers, |taker| taker.penalties)))
}

/// The opponents that a team scored most against or, with no team, who conceded most.
pub async fn scored_against(
    app: &mut App,
    scope: &Scope,
    team: Option<&Name>,
) -> Result<ForTeam<Vec<Ranked<Conceder>>>> {
    let team = app.find_optional_team(team, &scope.selection).await?;
    let mut conceded = HashMap::<TeamId, usize>::default();
    for result in tallies::results(&mut app.db, &scope.selection, team).await? {
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| team.is_none_or(|team| team == result.teams[side]))
        {
            *conceded.entry(result.teams[side.other()]).or_default() +=
                usize::from(result.score[side]);
        }
    }
    conceded.retain(|_, goals| *goals > 0);
    let mut rows: Vec<_> = conceded
        .into_iter()
        .map(|(id, goals)| Conceder { team: app.teams.name(id), goals })
        .collect();
    rows.sort_by_cached_key(|row| (Reverse(row.goals), row.team.key()));
    Ok(for_team(app, team, ranked(rows, |row| row.goals)))
}
