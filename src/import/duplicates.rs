//! Telling when two stored matches are one.

use foldhash::HashMap;

use crate::model::{Match, MatchId};

/// Two teams can meet twice in a day, but not with nothing at all to tell the meetings apart.
pub fn among(matches: &[Match]) -> Vec<(MatchId, MatchId)> {
    let mut latest = HashMap::<_, &Match>::default();
    let mut twins = Vec::new();
    for game in matches.iter().filter(|game| game.date.is_some() && game.result().is_some()) {
        let score = game.score.map(|score| score.swapped_if(game.teams.home > game.teams.away));
        let key = (game.teams.unordered(), game.date, score.map(|score| (score.home, score.away)));
        if let Some(other) = latest.insert(key, game)
            && are_in_one_slot(other, game)
        {
            twins.push((other.id, game.id));
        }
    }
    twins
}

/// For two matches of the same teams, of which one was stored under another name of a team.
pub fn are_one(one: &Match, other: &Match) -> bool {
    let score = other.score.map(|score| score.swapped_if(one.teams != other.teams));
    let is_same = match (one.date, other.date) {
        (Some(day), Some(other_day)) => day == other_day,
        _ => one.score.is_some() && one.score == score,
    };
    one.teams.unordered() == other.teams.unordered() && is_same && are_in_one_slot(one, other)
}

fn are_in_one_slot(one: &Match, other: &Match) -> bool {
    fn agree<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
        one.is_none() || other.is_none() || one == other
    }
    let (listing, others) = (&one.listing, &other.listing);
    agree(&one.phase.stage, &other.phase.stage)
        && agree(&listing.kick_off, &others.kick_off)
        && agree(&listing.round, &others.round)
        && agree(&listing.leg, &others.leg)
        && agree(&listing.number, &others.number)
}
