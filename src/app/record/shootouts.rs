//! Shoot-outs that the score leaves nothing to decide.

use crate::app::App;
use crate::model::shape::Role;
use crate::model::{Match, Score, Tournament};
use crate::notice::Recording;

/// A lead that leaves nothing for a shoot-out to decide.
pub struct Lead {
    /// That of a second leg; any other match goes by its own score.
    pub aggregate: Option<Score>,
}

pub fn lead_before_shootout(tournament: &Tournament, game: &Match) -> Option<Lead> {
    let placings = tournament.shape.placings();
    let tie = placings
        .get(&game.id)
        .filter(|(placing, _)| placing.leg > Some(1))
        .and_then(|(placing, _)| placing.tie);
    let Some(tie) = tie.and_then(|tie| tournament.shape.tie(tie)) else {
        return game
            .score
            .is_none_or(|score| score.leader().is_some())
            .then_some(Lead { aggregate: None });
    };
    let is_leg = |other: &&Match| {
        tie.fixtures.iter().any(|fixture| (fixture.game, fixture.role) == (other.id, Role::Leg))
    };
    let facing = |leg: &Match| Some(leg.score?.swapped_if(leg.teams != game.teams));
    let aggregate = tournament
        .matches
        .iter()
        .filter(is_leg)
        .filter_map(facing)
        .fold(Score::default(), |a, b| a + b);
    aggregate.leader().map(|_| Lead { aggregate: Some(aggregate) })
}

/// A match with no stage may be a second leg whose first is not known to be one, so it is spared.
pub fn warn_of_idle_shootouts(
    app: &mut App,
    tournament: &Tournament,
    is_wanted: impl Fn(&Match) -> bool,
) {
    for game in tournament.all_matches().filter(|game| game.shootout.is_some() && is_wanted(game)) {
        if game.phase.is_unplaced() && tournament.info.imported {
            continue;
        }
        if let Some(Lead { aggregate }) = lead_before_shootout(tournament, game) {
            app.notices.push(Recording::IdleShootout { game: game.clone().into(), aggregate });
        }
    }
}
