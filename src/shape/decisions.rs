//! The ties that a recorded decision settles.

use foldhash::HashMap;

use super::outcome::outcome;
use crate::model::shape::{Ruling, TieRef};
use crate::model::{Match, MatchId, Side, Tournament};
use crate::rules::Rules;

/// The side of a tie that the latest decision on any of its matches is for.
pub fn decided_for(games: &[&Match]) -> Option<Side> {
    let side = |game: &&Match| games[0].teams.side_of(game.team(game.decision.as_ref()?.winner)?);
    games.iter().rev().find_map(side)
}

/// Gives each tie the ruling of its decision, and takes away one whose decision was cleared.
pub fn apply(tournament: &mut Tournament, rules: &Rules) {
    let Tournament { shape, matches, .. } = tournament;
    let has_any = matches.iter().any(|game| game.decision.is_some());
    let by_id: HashMap<MatchId, &Match> =
        matches.iter().filter(|_| has_any).map(|game| (game.id, game)).collect();
    let mut decided = Vec::new();
    for (stage, round) in shape.stages.iter_mut().enumerate() {
        for (index, tie) in round.ties_mut().iter_mut().enumerate() {
            let games = tie.fixtures.iter().filter_map(|fixture| by_id.get(&fixture.game).copied());
            let winner = decided_for(&games.collect::<Vec<_>>()).filter(|_| !tie.is_called_off());
            tie.ruling.take_if(|ruling| ruling.is_recorded || winner.is_some());
            decided.extend(winner.map(|winner| (TieRef { stage, tie: index }, winner)));
        }
    }
    if decided.is_empty() {
        return;
    }
    let by_play = outcome(tournament, rules);
    for (at, winner) in decided {
        let overrides_play = by_play.tie(at).is_none_or(|tie| !tie.is_deadlocked);
        tournament.shape.stages[at.stage].ties_mut()[at.tie].ruling =
            Some(Ruling { winner, overrides_play, is_recorded: true });
    }
}
