//! What is wrong with the time and pitch that someone has given a match.

use super::sequence;
use crate::model::stage::same_name;
use crate::model::timing::minutes;
use crate::model::{Match, MatchId, Tournament};
use crate::notice::{Clash, Planning};

pub fn of(tournament: &Tournament, id: MatchId) -> Vec<Planning> {
    let steps = sequence::steps(tournament, |_| true);
    let Some(own) = steps.iter().position(|step| step.game.id == id) else { return vec![] };
    let clash_with = |other: usize| {
        let (game, other_game) = (steps[own].game, steps[other].game);
        let clash = if steps[own].feeders.contains(&other)
            && is_too_soon(tournament, other_game, game)
        {
            Clash::BeforeItsFeeder
        } else if steps[other].feeders.contains(&own) && is_too_soon(tournament, game, other_game) {
            Clash::AfterWhatItFeeds
        } else {
            overlap(tournament, game, other_game)?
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

/// Every pitch and every team that is in two matches at once. A source does not say how long its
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

/// The first clash of each wanted match with one that follows it, in order of kick-off.
fn among(tournament: &Tournament, is_wanted: fn(&Match) -> bool) -> Vec<(&Match, &Match, Clash)> {
    let timed = tournament.all_matches().filter(|game| is_wanted(game));
    let mut timed: Vec<_> = timed.filter_map(|game| Some((game.start()?, game))).collect();
    timed.sort_by_key(|&(start, _)| start);
    let reach = tournament.info.match_length() + minutes(tournament.info.timing.rest);
    let first_clash = |(index, &(start, game)): (usize, &(_, _))| {
        let mut near = timed[index + 1..].iter().take_while(|(other, _)| *other < start + reach);
        near.find_map(|&(_, other)| Some((game, other, overlap(tournament, game, other)?)))
    };
    timed.iter().enumerate().filter_map(first_clash).collect()
}

fn is_too_soon(Tournament { info, .. }: &Tournament, first: &Match, then: &Match) -> bool {
    match first.start().zip(then.start()) {
        Some((first, then)) => then < first + info.match_length() + minutes(info.timing.rest),
        None => first.date.zip(then.date).is_some_and(|(first, then)| then < first),
    }
}

fn overlap(Tournament { info, .. }: &Tournament, game: &Match, other: &Match) -> Option<Clash> {
    let between = ((game.start()? - other.start()?).abs() - info.match_length()).num_minutes();
    let pitch = game.listing.pitch.as_ref();
    let is_on_it = |pitch: &_| same_name(Some(pitch), other.listing.pitch.as_ref());
    match game.known_teams().find(|team| other.teams.side_of(team).is_some()).cloned() {
        Some(team) if between < 0 => Some(Clash::Team { team }),
        _ if between < 0 => {
            pitch.filter(|pitch| is_on_it(pitch)).map(|pitch| Clash::Pitch { pitch: pitch.clone() })
        }
        Some(team) if between < info.timing.rest.into() => {
            Some(Clash::Rest { team, minutes: between })
        }
        _ => None,
    }
}
