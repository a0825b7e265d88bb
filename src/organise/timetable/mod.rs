//! Giving matches their days, times, pitches and referees. One planner serves a tournament and a
//! festival: a tournament is a festival of one.

mod delay;
mod fill;
mod graph;
mod limit;
mod problem;
mod programme;
mod referees;
mod search;
mod season;
#[cfg(test)]
mod tests;

use chrono::{Datelike, NaiveDateTime};
use foldhash::{HashMap, HashSet};

pub use self::delay::delay;
use self::problem::{PlayingHours, Problem};
use self::programme::Programme;
use super::clashes::is_too_soon;
use super::wishes::Apart;
use crate::error::{Error, Result};
use crate::model::{Availability, Date, KickOff, Match, MatchId, Name, Status, Tournament};
use crate::notice::Planning;
use crate::remedy::Remedy;
use crate::text::prose::count;

/// What is to be planned.
pub struct Brief<'a> {
    /// Those to plan come first. The matches of the others are only in the way.
    pub tournaments: &'a [Tournament],
    pub to_plan: usize,
    pub apart: &'a [Apart],
    pub availability: &'a Availability,
    /// No match is put before this, though the first day began earlier.
    pub resumes_at: Option<NaiveDateTime>,
    pub keeping: Keeping,
    /// The matches that must give up their times, since a new wish rules those out.
    pub evicted: &'a HashSet<MatchId>,
}

/// Which of the matches that have not started stay where they are, unless they must follow a match
/// that now ends later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Keeping {
    Nothing,
    #[default]
    TimesSetByHand,
    EveryTime,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Booking {
    pub game: MatchId,
    pub date: Date,
    /// `None` leaves it as it is.
    pub kick_off: Option<KickOff>,
    pub pitch: Option<Name>,
}

impl Booking {
    pub fn apply_to(&self, game: &mut Match) {
        game.date = Some(self.date);
        game.listing.kick_off = self.kick_off.or(game.listing.kick_off);
        game.listing.pitch = self.pitch.clone().or(game.listing.pitch.take());
    }
}

#[derive(Debug, Default)]
pub struct Timetable {
    pub bookings: Vec<Booking>,
    /// Some of these matches may have no booking, since they stay where they are.
    pub referees: Vec<(MatchId, Name)>,
    /// The bookings of matches that were to be kept, and could not be.
    pub displaced: Vec<MatchId>,
    pub notices: Vec<Planning>,
}

/// What a plan does with a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fate {
    /// It has started, or is of another tournament.
    Fixed,
    Kept,
    Placed,
    /// It is placed anew, and no earlier than people have been told.
    Displaced,
}

impl Fate {
    fn is_movable(self) -> bool {
        matches!(self, Self::Placed | Self::Displaced)
    }
}

impl Brief<'_> {
    fn fate_of(&self, tournament: usize, game: &Match) -> Fate {
        let is_season = self.availability.every.is_some();
        let has_time = if is_season { game.date.is_some() } else { game.start().is_some() };
        // A friendly that has been given another day was arranged apart from the competition.
        let is_arranged = game.is_friendly()
            && game.date.is_some_and(|day| is_season || day != self.availability.first_day);
        if tournament >= self.to_plan || !game.is_to_start() {
            return Fate::Fixed;
        }
        match self.keeping {
            Keeping::TimesSetByHand | Keeping::EveryTime
                if is_arranged && game.status != Status::Postponed =>
            {
                Fate::Kept
            }
            _ if !has_time => Fate::Placed,
            Keeping::EveryTime if game.status == Status::Postponed => Fate::Displaced,
            _ if game.status == Status::Postponed => Fate::Placed,
            Keeping::EveryTime if self.evicted.contains(&game.id) => Fate::Displaced,
            Keeping::EveryTime => Fate::Kept,
            Keeping::TimesSetByHand if game.listing.time_set_by_hand => Fate::Kept,
            Keeping::TimesSetByHand | Keeping::Nothing => Fate::Placed,
        }
    }
}

pub fn plan(brief: &Brief) -> Result<Timetable> {
    let programme = Programme::of(brief);
    let steps = &programme.steps;
    let mut fates: Vec<Fate> =
        steps.iter().map(|step| brief.fate_of(step.tournament, step.game)).collect();
    // Each pass frees the kept matches that must follow a later one, which is one round of a bracket.
    let mut timetable = loop {
        displace_together(&programme, &mut fates);
        let timetable = match brief.availability.every {
            Some(every) => season::plan(&programme, &fates, every)?,
            None => plan_days(&programme, &fates)?,
        };
        let too_soon = kept_too_soon(&programme, &fates, &timetable.bookings);
        if too_soon.is_empty() {
            break timetable;
        }
        too_soon.into_iter().for_each(|step| fates[step] = Fate::Displaced);
    };
    let displaced = steps.iter().zip(&fates).filter(|(_, fate)| **fate == Fate::Displaced);
    let displaced: HashMap<MatchId, &Match> =
        displaced.map(|(step, _)| (step.game.id, step.game)).collect();
    timetable.bookings.retain(|booking| {
        let Some(&old) = displaced.get(&booking.game) else { return true };
        let mut new = old.clone();
        booking.apply_to(&mut new);
        timetable.displaced.extend((new != *old).then_some(old.id));
        new != *old || old.status == Status::Postponed
    });
    timetable.bookings = within_the_calendar(timetable.bookings)?;
    Ok(timetable)
}

/// Matches that kick off together move together, unless the one that moves was postponed.
fn displace_together(programme: &Programme, fates: &mut [Fate]) {
    for steps in &programme.together {
        let is_moved = |&step: &usize| {
            fates[step] == Fate::Displaced && programme.steps[step].game.status != Status::Postponed
        };
        if steps.iter().any(is_moved) {
            for &step in steps {
                if fates[step] == Fate::Kept {
                    fates[step] = Fate::Displaced;
                }
            }
        }
    }
}

/// The kept steps that would start before a match that they must follow is over.
fn kept_too_soon(programme: &Programme, fates: &[Fate], bookings: &[Booking]) -> Vec<usize> {
    let booked: HashMap<MatchId, &Booking> = bookings.iter().map(|one| (one.game, one)).collect();
    let comes_too_soon = |&kept: &usize| {
        let (info, game) = (programme.info(kept), programme.steps[kept].game);
        programme.needs(kept).any(|earlier| {
            let earlier = programme.steps[earlier].game;
            booked.get(&earlier.id).is_some_and(|booking| {
                let mut moved = earlier.clone();
                booking.apply_to(&mut moved);
                is_too_soon(info, &moved, game)
            })
        })
    };
    (0..fates.len()).filter(|&step| fates[step] == Fate::Kept).filter(comes_too_soon).collect()
}

/// One day, or with no limit set, as many in a row as it takes.
fn plan_days(programme: &Programme, fates: &[Fate]) -> Result<Timetable> {
    let Availability { first_day, until, days, .. } = programme.brief.availability;
    let wanted: Vec<usize> = (0..fates.len()).filter(|&step| fates[step].is_movable()).collect();
    let limit = days.or(until.map(|_| 1));
    let day = first_day.iter_days().find(|day| !programme.skip.contains(day)).unwrap_or(*first_day);
    // Each match is within a day and a rest of the one before, unless none fits in a day.
    let most_days = limit.map_or(wanted.len() * 3 + 366, usize::from);
    let mut problem = Problem::of(programme, fates, &wanted, day, most_days)?;
    let mut timetable = solve(programme, &problem)?;
    if let Some(last) = timetable.bookings.last().filter(|last| limit.is_none() && last.date > day)
    {
        problem.room.days = 1;
        let limit = limit::of(programme, &problem);
        timetable.notices.push(Planning::RunsOver { last_day: last.date, limit });
    }
    Ok(timetable)
}

fn solve(programme: &Programme, problem: &Problem) -> Result<Timetable> {
    let Some(placed) = search::best(problem) else {
        let Availability { until, days, first_kick_off, .. } = programme.brief.availability;
        let PlayingHours { first_day, first_moment, .. } = problem.room;
        let start = first_kick_off.max(&Some(problem.time_of(first_moment).1)).map(String::from);
        let days = match days {
            Some(days @ 2..) => format!("{days} days"),
            _ => first_day.to_string(),
        };
        return Err(Error::new(format!(
            "{} cannot be played from {} to {} on {days}: {}",
            count(problem.tasks.len(), "match"),
            start.unwrap_or_default(),
            until.map_or("midnight".into(), String::from),
            limit::of(programme, problem)
        ))
        .hint(Remedy::GiveMoreRoom));
    };
    let game_of = |step: usize| programme.steps[step].game.id;
    let booking = |one: &fill::Placed| {
        let (date, kick_off) = problem.time_of(one.start);
        let pitch = Some(programme.brief.availability.pitches[one.pitch].clone());
        Booking {
            game: game_of(problem.tasks[one.task].step),
            date,
            kick_off: Some(kick_off),
            pitch,
        }
    };
    let referees = referees::shared_evenly(problem, &placed).into_iter();
    Ok(Timetable {
        bookings: placed.iter().map(booking).collect(),
        referees: referees
            .map(|(step, referee)| (game_of(step), problem.referees[referee].name.clone()))
            .collect(),
        ..Timetable::default()
    })
}

/// A day that any of the tournaments skips is skipped by all.
fn days_to_skip(tournaments: &[Tournament]) -> Vec<Date> {
    tournaments.iter().flat_map(|tournament| &tournament.info.timing.skip).copied().collect()
}

fn within_the_calendar(bookings: Vec<Booking>) -> Result<Vec<Booking>> {
    match bookings.iter().all(|booking| booking.date.year() <= 9999) {
        true => Ok(bookings),
        false => {
            Err(Error::new("the last match would be after the year 9999").hint("check the dates"))
        }
    }
}
