//! A team leaving a tournament, and coming back.

use serde::Serialize;

use super::tournaments::participant;
use crate::app::App;
use crate::error::{Error, Result};
use crate::model::*;
use crate::notice::Planning;
use crate::organise::clashes;
use crate::present::matches::{MatchView, Viewer};
use crate::remedy::Remedy;
use crate::store::tournaments::{self, Setting};
use crate::store::{Selection, withdrawals};

#[derive(Debug, Serialize)]
pub struct Changed {
    pub tournament: Slug,
    pub team: Name,
    /// `None` once it is reinstated.
    pub results: Option<ItsResults>,
    /// Those whose teams, status or score it has changed.
    pub matches: Vec<MatchView>,
}

pub(in crate::app) fn withdraw(
    app: &mut App,
    tournament: &str,
    team: &Name,
    results: ItsResults,
) -> Result<Changed> {
    let info = app.find_tournament(tournament)?;
    let team = participant(app, &info, team)?;
    let before = app.load_one(info, &[])?;
    let tables_standing = before
        .withdrawal_of(&team)
        .map_or_else(|| tables_rested_on(&before, &team), |earlier| earlier.tables_standing);
    if tables_standing > 0 {
        app.notices.push(Planning::TableStands { team: team.clone() });
    }
    let withdrawal = Withdrawal { team, results, tables_standing };
    withdrawals::save(&mut app.db, &app.teams, before.info.id, &withdrawal)?;
    changes(app, &before, withdrawal.team, Some(results))
}

/// How many of the team's tables have sent any team into a later match that has begun.
fn tables_rested_on(tournament: &Tournament, team: &Name) -> u16 {
    let mut stage_of = tournament.shape.stage_of_each_match();
    stage_of.retain(|_, stage| !tournament.shape.is_extra(*stage));
    let mut last_stage = foldhash::HashMap::<&Name, usize>::default();
    for game in tournament.matches.iter().filter(|game| game.has_really_begun()) {
        for team in game.known_teams() {
            let last = last_stage.entry(team).or_default();
            *last = stage_of.get(&game.id).copied().unwrap_or(0).max(*last);
        }
    }
    let by_id: foldhash::HashMap<_, _> =
        tournament.matches.iter().map(|game| (game.id, game)).collect();
    let is_rested_on = |(stage, group): &(usize, &shape::Group)| {
        let teams = || group.fixtures.iter().flat_map(|fixture| by_id[&fixture.game].known_teams());
        teams().any(|other| other == team)
            && teams().any(|other| last_stage.get(other) > Some(stage))
    };
    let stages = tournament.shape.stages.iter().enumerate();
    let groups =
        stages.flat_map(|(index, stage)| stage.groups().iter().map(move |group| (index, group)));
    groups.filter(is_rested_on).count() as u16
}

pub(in crate::app) fn reinstate(app: &mut App, tournament: &str, team: &Name) -> Result<Changed> {
    let info = app.find_tournament(tournament)?;
    let id = app.find_team(team, &Selection::one(info.id))?;
    let (team, before) = (app.teams.name(id), app.load_one(info, &[])?);
    if !withdrawals::remove(&mut app.db, before.info.id, id)? {
        let slug = before.info.slug.to_string();
        return Err(Error::new(format!(
            "{team} have not withdrawn from {}",
            app.called(&before.info)
        ))
        .hint(Remedy::SeeParticipants { slug }));
    }
    changes(app, &before, team, None)
}

fn changes(
    app: &mut App,
    before: &Tournament,
    team: Name,
    results: Option<ItsResults>,
) -> Result<Changed> {
    tournaments::mark_chosen(&mut app.db, before.info.id, &[Setting::Withdrawals])?;
    let after = app.reshape_one(before.info.id)?.tournament;
    let differs = |(old, new): &(&Match, &Match)| {
        (&old.teams, old.status, old.score) != (&new.teams, new.status, new.score)
    };
    let viewer = Viewer::of(&after);
    let changed = before.matches.iter().zip(&after.matches).filter(differs);
    let matches: Vec<MatchView> = changed.map(|(_, game)| viewer.view(game.clone())).collect();
    if results.is_none() {
        warn_of_clashes(app, &after, &team, &matches);
    }
    Ok(Changed { tournament: after.info.slug.clone(), team, results, matches })
}

/// A plan that was made while the team was out has given its times to other matches.
fn warn_of_clashes(app: &mut App, tournament: &Tournament, team: &Name, restored: &[MatchView]) {
    let clashes_with_another = |view: &&MatchView| {
        view.game.is_to_start()
            && clashes::of(tournament, view.id).iter().any(is_with_a_match_that_is_on)
    };
    let matches = restored.iter().filter(clashes_with_another).count();
    if matches > 0 {
        let (tournament, team) = (tournament.info.slug.clone(), team.clone());
        app.notices.push(Planning::RestoredIntoClashes { tournament, team, matches });
    }
}

fn is_with_a_match_that_is_on(clash: &Planning) -> bool {
    matches!(clash, Planning::Clash { other, .. } if other.is_on())
}
