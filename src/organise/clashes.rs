//! What is wrong with the time, the pitch and the referee that someone has given a match.

use chrono::{NaiveDateTime, TimeDelta};

use super::sequence;
use crate::model::stage::same_name;
use crate::model::timing::minutes;
use crate::model::{Match, MatchId, Name, Tournament, TournamentInfo};
use crate::notice::{Clash, Planning};
use crate::sorting::Sorting;

pub fn of(tournament: &Tournament, id: MatchId) -> Vec<Planning> {
    let (info, steps) = (&tournament.info, sequence::steps(std::slice::from_ref(tournament)));
    let Some(own) = steps.iter().position(|step| step.game.id == id) else { return vec![] };
    let clash_with = |other: usize| {
        let (game, other_game) = (steps[own].game, steps[other].game);
        let clash = if steps[own].feeders.contains(&other) && is_too_soon(info, other_game, game) {
            Clash::BeforeItsFeeder
        } else if steps[other].feeders.contains(&own) && is_too_soon(info, game, other_game) {
            Clash::AfterWhatItFeeds
        } else {
            overlap(info, game, other_game)?
        };
        Some(Planning::Clash { game: id, other: Box::new(other_game.clone()), clash })
    };
    (0..steps.len()).filter(|&other| other != own).filter_map(clash_with).collect()
}

/// The earliest clash of a match that is still to start with one that follows it.
pub fn first(tournament: &Tournament) -> Option<Planning> {
    let (game, other, clash) = among(tournament, Match::is_to_start).into_iter().next()?;
    Some(Planning::Clash { game: game.id, other: Box::new(other.clone()), clash })
}

/// Every pitch, team and referee that is in two matches at once. A source does not say how long its
/// matches last, so there only the same kick-off is sure to clash.
pub fn double_bookings(tournament: &Tournament) -> Vec<Planning> {
    let knows_length = !tournament.info.imported || tournament.info.minutes.is_some();
    let is_sure = |(game, other, clash): &(&Match, &Match, Clash)| {
        !matches!(clash, Clash::Rest { .. }) && (knows_length || game.start() == other.start())
    };
    let all = among(tournament, Match::is_on).into_iter().filter(is_sure);
    all.map(|(game, other, clash)| Planning::DoubleBooking {
        tournament: tournament.info.slug.clone(),
        games: [game.clone(), other.clone()].into(),
        clash,
    })
    .collect()
}

/// Each match that is still to start and needs a pitch or a referee that a match of the other
/// tournament has, with that match.
pub fn across<'a>(
    own: &'a Tournament,
    other: &'a Tournament,
) -> Vec<(&'a Match, &'a Match, Clash)> {
    let (theirs, reach) = (by_kick_off(other, Match::is_on), longest_match(other));
    let first_clash = |(start, game): (NaiveDateTime, &'a Match)| {
        let end = start + own.info.length_of(game);
        let from = theirs.partition_point(|&(kick_off, _)| kick_off + reach <= start);
        let near = theirs[from..].iter().take_while(|&&(kick_off, _)| kick_off < end);
        let mut at_once =
            near.filter(|&&(kick_off, rival)| start < kick_off + other.info.length_of(rival));
        at_once.find_map(|&(_, rival)| Some((game, rival, shared_by(game, rival)?)))
    };
    by_kick_off(own, Match::is_to_start).into_iter().filter_map(first_clash).collect()
}

fn by_kick_off(
    tournament: &Tournament,
    is_wanted: fn(&Match) -> bool,
) -> Vec<(NaiveDateTime, &Match)> {
    let wanted = tournament.all_matches().filter(|game| is_wanted(game));
    let mut timed: Vec<_> = wanted.filter_map(|game| Some((game.booked_start()?, game))).collect();
    timed.order_by_key(|&(start, _)| start);
    timed
}

fn longest_match(tournament: &Tournament) -> TimeDelta {
    tournament.all_matches().map(|game| tournament.info.length_of(game)).max().unwrap_or_default()
}

/// The first clash of each wanted match with one that follows it, in order of kick-off.
fn among(tournament: &Tournament, is_wanted: fn(&Match) -> bool) -> Vec<(&Match, &Match, Clash)> {
    let (info, timed) = (&tournament.info, by_kick_off(tournament, is_wanted));
    let reach = longest_match(tournament) + minutes(info.timing.rest);
    let first_clash = |(index, &(start, game)): (usize, &(_, _))| {
        let mut near = timed[index + 1..].iter().take_while(|(other, _)| *other < start + reach);
        near.find_map(|&(_, other)| Some((game, other, overlap(info, game, other)?)))
    };
    timed.iter().enumerate().filter_map(first_clash).collect()
}

/// Whether a match starts before its teams can have rested from one that leads to it.
pub(super) fn is_too_soon(info: &TournamentInfo, first: &Match, then: &Match) -> bool {
    match first.start().zip(then.start()) {
        Some((start, then)) => then < start + info.length_of(first) + minutes(info.timing.rest),
        None => first.date.zip(then.date).is_some_and(|(first, then)| then < first),
    }
}

/// For two matches of one tournament.
fn overlap(info: &TournamentInfo, game: &Match, other: &Match) -> Option<Clash> {
    let (start, other_start) = (game.booked_start()?, other.booked_start()?);
    let first = if start <= other_start { game } else { other };
    let between = ((start - other_start).abs() - info.length_of(first)).num_minutes();
    match game.known_teams().find(|team| other.teams.side_of(team).is_some()).cloned() {
        Some(team) if between < 0 => Some(Clash::Team { team }),
        _ if between < 0 => shared_by(game, other),
        Some(team) if between < info.timing.rest.into() => {
            Some(Clash::Rest { team, minutes: between })
        }
        _ => None,
    }
}

/// The pitch, or else the referee, that two matches have in common.
fn shared_by(game: &Match, other: &Match) -> Option<Clash> {
    let common = |own: &Option<Name>, theirs: &Option<Name>| {
        own.clone().filter(|name| same_name(Some(name), theirs.as_ref()))
    };
    let pitch = common(&game.listing.pitch, &other.listing.pitch);
    let referee = || common(&game.listing.referee, &other.listing.referee);
    pitch
        .map(|pitch| Clash::Pitch { pitch })
        .or_else(|| Some(Clash::Referee { referee: referee()? }))
}
