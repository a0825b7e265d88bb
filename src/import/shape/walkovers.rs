//! Settling the matches that a side will not play: it has withdrawn, or its slot has nobody.

use foldhash::HashMap;

use super::filling;
use super::outcome::outcome;
use crate::model::shape::Role;
use crate::model::*;
use crate::notice::Oddity;
use crate::rules::Rules;

/// Forgets the walkovers, so that they follow from the facts as they are now. A forfeit's score
/// follows from the rules in the same way.
pub fn start_afresh(tournament: &mut Tournament, rules: &Rules) {
    for game in &mut tournament.matches {
        game.undo_walkover();
        if let Some(forfeit) = game.forfeit {
            game.score = Some(forfeit.by.score(rules.forfeit_score()));
        }
    }
}

/// Those that name their teams, which need no slot to be filled first.
pub fn settle_named(tournament: &mut Tournament, rules: &Rules) {
    if !tournament.withdrawals.is_empty() {
        settle(tournament, rules, |game| !game.has_placeholder());
    }
}

/// Fills the slots. A walkover sends a team on, and that may make another, so this goes on until
/// nothing moves.
pub fn fill_and_settle(tournament: &mut Tournament, rules: &Rules) -> Vec<Oddity> {
    let mut oddities = filling::fill(tournament, rules);
    let state = |tournament: &Tournament| -> Vec<_> {
        tournament.matches.iter().map(|game| (game.teams.clone(), game.forfeit)).collect()
    };
    let mut is_moving =
        !tournament.withdrawals.is_empty() || tournament.matches.iter().any(Match::is_lost_by_both);
    // Each pass gets at least one stage further.
    for _ in 0..=tournament.shape.stages.len() * 2 {
        if is_moving {
            let before = state(tournament);
            settle(tournament, rules, Match::has_placeholder);
            oddities = filling::fill(tournament, rules);
            is_moving = state(tournament) != before;
        }
    }
    oddities
}

fn settle(tournament: &mut Tournament, rules: &Rules, is_wanted: fn(&Match) -> bool) {
    let resolution = outcome(tournament, rules);
    let Tournament { shape, matches, withdrawals, .. } = tournament;
    let fixtures: HashMap<_, _> = shape.fixtures().map(|fixture| (fixture.game, fixture)).collect();
    let is_open =
        |game: &Match| game.status.is_pending() && game.decision.is_none() || game.is_walkover();
    for game in matches.iter_mut().filter(|game| is_wanted(game) && is_open(game)) {
        let fixture = fixtures.get(&game.id);
        let gone =
            Sides::each(|side| withdrawals.iter().find(|gone| gone.team == game.teams[side]));
        let vacant = Sides::each(|side| {
            game.team(side).is_none()
                && fixture.is_some_and(|fixture| resolution.is_vacant(&fixture.slots[side]))
        });
        let Some(by) = Absent::of(Sides::each(|side| vacant[side] || gone[side].is_some())) else {
            continue;
        };
        let is_in_table = fixture.is_none_or(|fixture| fixture.role == Role::Table);
        let is_void = |gone: &Withdrawal| is_in_table && gone.results == ItsResults::Void;
        let (cause, status) = match game.has_both_teams() {
            _ if vacant.home || vacant.away => (ForfeitCause::NoOpponent, Status::Cancelled),
            false => continue,
            true if gone.both().iter().any(|gone| gone.is_some_and(is_void)) => {
                (ForfeitCause::Withdrawal, Status::Cancelled)
            }
            true => (ForfeitCause::Withdrawal, Status::Awarded),
        };
        if game.status == Status::InPlay {
            game.set_result_aside();
        }
        (game.forfeit, game.status) = (Some(Forfeit { by, cause }), status);
        game.score = (status == Status::Awarded).then(|| by.score(rules.forfeit_score()));
    }
}
