//! The settings that a tournament was drawn and planned with, for a form to start from.

use std::collections::BTreeSet;

use chrono::NaiveDateTime;

use super::draw::{Format, Opening};
use crate::model::shape::{Group, Role, Slot, Stage};
use crate::model::stage::THIRD_PLACE;
use crate::model::timing::minutes;
use crate::model::{
    Availability, Date, Match, Name, Qualification, Side, StageNameHints, Status, Tournament,
};

/// Days without a match that show the matches to be a season's, and not one event's.
const SEASON_PAUSE_DAYS: i64 = 5;
pub const DAYS_IN_A_WEEK: u16 = 7;

/// `None` if no draw has laid the tournament out.
pub fn format(tournament: &Tournament) -> Option<Format> {
    format_of(tournament, tournament.shape.stages.iter().filter(|stage| stage.is_laid_out()))
}

/// The same, or else the format that its matches show, as those of a copied season do.
pub fn apparent_format(tournament: &Tournament) -> Option<Format> {
    let played = tournament.shape.stages.iter().filter(|stage| stage.fixtures().next().is_some());
    format(tournament).or_else(|| format_of(tournament, played))
}

fn format_of<'a>(
    tournament: &Tournament,
    stages: impl Iterator<Item = &'a Stage>,
) -> Option<Format> {
    let stages: Vec<&Stage> = stages.collect();
    let first = stages.first()?;
    let opening = match first.groups() {
        [] => Opening::Knockout,
        [only] if only.label.written.is_none() => Opening::League,
        groups => Opening::Groups(groups.len() as u16),
    };
    let is_third_place =
        |stage: &&Stage| stage.label.written.as_deref().is_some_and(|name| name == THIRD_PLACE);
    // A third-place match between the losers of the semi-finals is in many other formats too.
    let is_for_places = |stage: &&Stage| {
        let is_of_losers = || stage.slots().all(|slot| matches!(slot, Slot::Loser(_)));
        StageNameHints::of(stage.label.written.as_ref()).is_placing()
            && !(is_third_place(stage) && is_of_losers())
    };
    let main = stages.iter().filter(|stage| !stage.consolation);
    let rounds = main.filter_map(|stage| stage.as_knockout());
    let knockout_legs = rounds.map(|round| round.legs).max();
    Some(Format {
        opening,
        legs: first.groups().first().map_or(1, |group| meetings(tournament, group)),
        places: first
            .qualification()
            .filter(Qualification::lets_any_through)
            .filter(|_| knockout_legs.is_some()),
        knockout_legs: knockout_legs.unwrap_or(1),
        third_place: stages.iter().any(is_third_place),
        plate: stages.iter().any(|stage| stage.consolation && stage.titles().next().is_some()),
        rank_all: stages.iter().any(is_for_places),
    })
}

/// How many times the teams of a group play each other.
fn meetings(tournament: &Tournament, group: &Group) -> u8 {
    let in_table = group.fixtures.iter().filter(|fixture| fixture.role == Role::Table);
    let ids: BTreeSet<_> = in_table.map(|fixture| fixture.game).collect();
    let games = tournament.matches.iter().filter(|game| ids.contains(&game.id));
    let pairs: BTreeSet<_> =
        games.map(|game| BTreeSet::from(Side::BOTH.map(|side| game.entrant(side)))).collect();
    ids.len().div_ceil(pairs.len().max(1)).clamp(1, 8) as u8
}

/// The last plan, moved on to the next match that is still to start. Tournaments that were never
/// planned here have only their matches to go by. `None` if no day is known.
pub fn availability(tournaments: &[Tournament]) -> Option<Availability> {
    let every_match = || tournaments.iter().flat_map(Tournament::all_matches);
    let waiting = every_match().filter(|game| game.is_to_start() && game.date.is_some());
    let next = waiting.min_by_key(|game| (game.date, game.listing.kick_off));
    let mut plan = match last_plan(tournaments) {
        Some(plan) => plan,
        None => {
            let every = match tournaments {
                [only] => days_between_rounds(&only.matches),
                _ => None,
            };
            // The pitches of a season are its teams' own grounds, which a plan leaves alone.
            let pitches = if every.is_some() { Vec::new() } else { pitches_in_use(tournaments) };
            Availability { first_day: next?.date?, every, pitches, ..Availability::default() }
        }
    };
    if let Some(game) = next {
        plan.first_day = game.date?;
        if plan.every.is_none() || plan.first_kick_off.is_none() {
            plan.first_kick_off = game.listing.kick_off.or(plan.first_kick_off);
        }
    }
    // A postponed match keeps its old day, and the season has moved on since.
    let last_played =
        every_match().filter(|game| game.has_begun()).filter_map(|game| game.date).max();
    if let Some((every, played)) =
        plan.every.zip(last_played).filter(|(_, played)| *played > plan.first_day)
    {
        plan.first_day =
            plan.first_day.iter_days().step_by(every.into()).find(|day| *day > played)?;
    }
    Some(plan)
}

/// What the tournaments' last plans allowed between them. Several tournaments are never a season.
pub fn last_plan(tournaments: &[Tournament]) -> Option<Availability> {
    let plans = tournaments.iter().filter_map(|one| one.info.timing.last_plan.clone());
    let mut plan = plans.reduce(|one, other| Availability {
        first_day: one.first_day.min(other.first_day),
        first_kick_off: one.first_kick_off.into_iter().chain(other.first_kick_off).min(),
        every: None,
        pitches: each_once(one.pitches.into_iter().chain(other.pitches)),
        until: one.until.zip(other.until).map(|(one, other)| one.max(other)),
        days: one.days.max(other.days),
    })?;
    plan.every.take_if(|_| tournaments.len() > 1);
    Some(plan)
}

/// In order of first use.
pub fn pitches_in_use(tournaments: &[Tournament]) -> Vec<Name> {
    each_once(tournaments.iter().flat_map(Tournament::pitches))
}

fn each_once(names: impl Iterator<Item = Name>) -> Vec<Name> {
    let mut seen = foldhash::HashSet::default();
    names.filter(|name| seen.insert(name.key())).collect()
}

/// The earliest moment that is not past, to judge by the matches: the next kick-off after the last
/// match that has begun, or else the end of that match.
pub fn resumption(tournaments: &[Tournament]) -> Option<NaiveDateTime> {
    let timed = || {
        let all =
            tournaments.iter().flat_map(|one| one.all_matches().map(move |game| (&one.info, game)));
        all.filter_map(|(info, game)| Some((game.booked_start()?, info, game)))
    };
    let last_begun =
        timed().filter(|(.., game)| !game.is_to_start()).max_by_key(|&(start, ..)| start);
    let to_come =
        timed().filter(|(.., game)| game.status == Status::Scheduled).map(|(start, ..)| start);
    let next = to_come.filter(|&start| last_begun.is_none_or(|(begun, ..)| start > begun)).min();
    let after_last = last_begun
        .map(|(start, info, game)| start + info.length_of(game) + minutes(info.timing.gap));
    next.or(after_last)
}

fn days_between_rounds(matches: &[Match]) -> Option<u16> {
    let days =
        Vec::from_iter(matches.iter().filter_map(|game| game.date).collect::<BTreeSet<Date>>());
    let gaps = || days.windows(2).map(|pair| (pair[1] - pair[0]).num_days());
    match gaps().min()? {
        least @ SEASON_PAUSE_DAYS..=366 if gaps().all(|gap| gap % least == 0) => Some(least as u16),
        _ => gaps().any(|gap| gap >= SEASON_PAUSE_DAYS).then_some(DAYS_IN_A_WEEK),
    }
}
