//! What each match of a tie counts as: a leg, a replay, or nothing.

use crate::model::Match;
use crate::model::shape::Role;

/// Called off, or left unplayed while a later match at the same ground took its place.
pub fn is_void(game: &Match, tie: &[&Match]) -> bool {
    let mut later = tie.iter().skip_while(|other| other.id != game.id).skip(1);
    let took_its_place = |other: &&Match| {
        other.has_begun() && other.teams == game.teams && other.listing.leg == game.listing.leg
    };
    game.status.is_called_off() || !game.has_begun() && later.any(took_its_place)
}

/// In step with the tie's matches, which are in order of play.
pub fn of_tie(games: &[&Match], legs: u8) -> Vec<Role> {
    // A match with a substitute in it heads the tie, and the one that it replaced is then void.
    let is_replaced = |game: &Match| {
        !games[0].has_placeholder()
            && game.has_both_teams()
            && game.teams.unordered() != games[0].teams.unordered()
    };
    let mut legs_left = 0..legs;
    let role = |game: &&Match| match is_void(game, games) || is_replaced(game) {
        true => Role::Void,
        false if legs_left.next().is_some() => Role::Leg,
        false => Role::Replay,
    };
    games.iter().map(role).collect()
}
