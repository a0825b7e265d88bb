//! Giving the matches that have not started their days, times and pitches.

use std::collections::BTreeSet;

use chrono::{Datelike, TimeDelta};
use foldhash::HashMap;

use super::sequence::{self, Step};
use super::waves::{self, Placed, Room};
use crate::error::{Error, Result};
use crate::limits::PITCHES;
use crate::model::timing::minutes;
use crate::model::{Date, KickOff, Match, MatchId, Name, Tournament, Wishes};
use crate::notice::{Limit, Planning};
use crate::remedy::Remedy;
use crate::text::prose::count;

/// A plan that starts this much later is past every match that is already fixed.
const LONG_AFTER: TimeDelta = TimeDelta::days(3650);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Booking {
    pub game: MatchId,
    pub date: Date,
    /// `None` leaves it as it is.
    pub kick_off: Option<KickOff>,
    pub pitch: Option<Name>,
}

#[derive(Debug, Default)]
pub struct Timetable {
    pub bookings: Vec<Booking>,
    pub notices: Vec<Planning>,
}

pub fn plan(tournament: &Tournament, wishes: &Wishes) -> Result<Timetable> {
    // A friendly that has been given its day was arranged apart from the competition.
    let steps = sequence::steps(tournament, |game| !game.is_friendly() || game.date.is_none());
    let wanted: Vec<usize> =
        (0..steps.len()).filter(|&step| steps[step].game.is_to_start()).collect();
    let planner = Planner { tournament, steps: &steps, wishes };
    let timetable = match wishes.every {
        Some(every) => planner.season(&wanted, every)?,
        None => planner.festival(&wanted)?,
    };
    within_the_calendar(timetable.bookings).map(|bookings| Timetable { bookings, ..timetable })
}

fn within_the_calendar(bookings: Vec<Booking>) -> Result<Vec<Booking>> {
    match bookings.iter().all(|booking| booking.date.year() <= 9999) {
        true => Ok(bookings),
        false => {
            Err(Error::new("the last match would be after the year 9999").hint("check the dates"))
        }
    }
}

/// Moves the matches that have not started. A delay of less than a day moves only the day in hand:
/// the first with such a match, from the latest on which one has started.
pub fn delay(tournament: &Tournament, by: TimeDelta) -> Result<Vec<Booking>> {
    let is_waiting = |game: &&Match| game.is_to_start() || game.is_walkover();
    let started = tournament.all_matches().filter(|game| game.is_on() && !game.is_to_start());
    let latest = started.filter_map(|game| game.date).max();
    let is_whole_days = by == TimeDelta::days(by.num_days());
    let waiting = || {
        let all = tournament.all_matches().filter(is_waiting);
        all.filter(|game| is_whole_days || game.start().is_some())
    };
    let in_hand = waiting().filter_map(|game| game.date).filter(|&day| Some(day) >= latest).min();
    let days = waiting().filter_map(|game| game.date).filter(|_| is_whole_days).collect();
    let shifts = shifts_past(&tournament.info.timing.skip, days, by);
    let moved = |game: &Match| {
        let day = game.date.filter(|&day| by.num_days() != 0 || Some(day) == in_hand)?;
        let start = game.start().unwrap_or(day.into()) + *shifts.get(&day).unwrap_or(&by);
        let kick_off = game.listing.kick_off.map(|_| start.time().into());
        Some(Booking { game: game.id, date: start.date(), kick_off, pitch: None })
    };
    within_the_calendar(waiting().filter_map(moved).collect())
}

/// How far each matchday moves. One that would fall on a skipped day takes the next one's place.
fn shifts_past(skip: &[Date], days: BTreeSet<Date>, by: TimeDelta) -> HashMap<Date, TimeDelta> {
    let (mut days, direction) = (Vec::from_iter(days), by.num_days().signum() as i32);
    let closest = days.windows(2).map(|pair| pair[1] - pair[0]).min();
    let step = closest.map_or(by, |span| span * direction);
    if direction < 0 {
        days.reverse();
    }
    let mut taken: Option<Date> = None;
    let shift = |day: Date| {
        let mut new = day + by;
        while skip.contains(&new)
            || taken.is_some_and(|taken| (new - taken) * direction < step.abs())
        {
            new += step;
        }
        taken = Some(new);
        (day, new - day)
    };
    days.into_iter().map(shift).collect()
}

struct Planner<'a> {
    tournament: &'a Tournament,
    steps: &'a [Step<'a>],
    wishes: &'a Wishes,
}

impl<'a> Planner<'a> {
    fn room(&self, day: Date, days: usize) -> Result<Room<'a>> {
        let (info, wishes) = (&self.tournament.info, self.wishes);
        let time = wishes.first_kick_off.ok_or_else(|| {
            Error::usage("the start has no time of day")
                .hint(Remedy::GiveStartTime { day: day.to_string() })
        })?;
        Ok(Room {
            start: day.and_time(time.into()),
            until: wishes.until.map(Into::into),
            days,
            skip: &info.timing.skip,
            pitches: wishes.pitches.clone(),
            length: info.match_length(),
            gap: minutes(info.timing.gap),
            rest: minutes(info.timing.rest),
        })
    }

    fn book(&self, placed: Vec<Placed>) -> impl Iterator<Item = Booking> {
        placed.into_iter().map(|Placed { step, start, pitch, .. }| Booking {
            game: self.steps[step].game.id,
            date: start.date(),
            kick_off: Some(start.time().into()),
            pitch: Some(self.wishes.pitches[pitch].clone()),
        })
    }

    /// One day, or with no limit set, as many in a row as it takes.
    fn festival(&self, wanted: &[usize]) -> Result<Timetable> {
        let Wishes { first_day, until, days, .. } = self.wishes;
        let skip = &self.tournament.info.timing.skip;
        let limit = days.or(until.map(|_| 1));
        let day = first_day.iter_days().find(|day| !skip.contains(day)).unwrap_or(*first_day);
        // Each match is within a day and a rest of the one before, unless none fits in a day.
        let room = self.room(day, limit.map_or(wanted.len() * 3 + 366, usize::from))?;
        let bookings: Vec<Booking> = self.book(self.fit(wanted, &room)?).collect();
        let overrun =
            bookings.last().filter(|last| limit.is_none() && last.date > day).map(|last| {
                Planning::RunsOver {
                    last_day: last.date,
                    limit: self.limit(wanted, &Room { days: 1, ..room }),
                }
            });
        Ok(Timetable { bookings, notices: overrun.into_iter().collect() })
    }

    fn fit(&self, wanted: &[usize], room: &Room) -> Result<Vec<Placed>> {
        waves::fit(self.steps, wanted, room).ok_or_else(|| {
            let end = self.wishes.until.map_or("midnight".into(), String::from);
            let days = match self.wishes.days {
                Some(days @ 2..) => format!("{days} days"),
                _ => room.start.date().to_string(),
            };
            Error::new(format!(
                "{} cannot be played from {} to {end} on {days}: {}",
                count(wanted.len(), "match"),
                KickOff::from(room.start.time()),
                self.limit(wanted, room)
            ))
            .hint(Remedy::GiveMoreRoom)
        })
    }

    /// What keeps the matches from fitting, found by lifting one limit after another.
    fn limit(&self, wanted: &[usize], room: &Room) -> Limit {
        let fits = |pitches: usize, rest| {
            let pitches =
                (0..pitches).map(|index| room.pitches.get(index).cloned().unwrap_or_default());
            waves::fit(
                self.steps,
                wanted,
                &Room { pitches: pitches.collect(), rest, ..room.clone() },
            )
            .is_some()
        };
        let have = room.pitches.len();
        if fits(PITCHES, room.rest) {
            let more: Vec<usize> = (have + 1..=PITCHES).collect();
            Limit::Pitches {
                have,
                need: have + 1 + more.partition_point(|&pitches| !fits(pitches, room.rest)),
            }
        } else if fits(PITCHES, TimeDelta::zero()) {
            Limit::Rest { minutes: room.rest.num_minutes() }
        } else if waves::fit(
            self.steps,
            wanted,
            &Room { start: room.start + LONG_AFTER, ..room.clone() },
        )
        .is_some()
        {
            Limit::FirstDay
        } else {
            Limit::Length { minutes: room.length.num_minutes() }
        }
    }

    fn season(&self, wanted: &[usize], every: u16) -> Result<Timetable> {
        let Wishes { first_day, first_kick_off, pitches, .. } = self.wishes;
        let skip = &self.tournament.info.timing.skip;
        let is_a_matchday =
            |day: &Date| day >= first_day && (*day - *first_day).num_days() % i64::from(every) == 0;
        let mut days =
            first_day.iter_days().step_by(every.into()).filter(|day| !skip.contains(day));
        let idle = skip
            .iter()
            .filter(|day| !is_a_matchday(day))
            .map(|&day| Planning::SkipsNothing { day });
        let mut timetable = Timetable { notices: idle.collect(), ..Timetable::default() };
        for steps in self.matchdays(wanted) {
            let date = days.next().unwrap_or(Date::MAX);
            if pitches.is_empty() || date.year() > 9999 {
                let booking = |&step: &usize| Booking {
                    game: self.steps[step].game.id,
                    date,
                    kick_off: *first_kick_off,
                    pitch: None,
                };
                timetable.bookings.extend(steps.iter().map(booking));
            } else {
                timetable.bookings.extend(self.book(self.fit(&steps, &self.room(date, 1)?)?));
            }
        }
        Ok(timetable)
    }

    /// A round stays together, on the first matchday after all that it follows.
    fn matchdays(&self, wanted: &[usize]) -> Vec<Vec<usize>> {
        let steps = self.steps;
        let mut day_of: Vec<Option<usize>> = vec![None; steps.len()];
        let mut all: Vec<Vec<usize>> = Vec::new();
        let mut round_before: Option<(usize, usize)> = None;
        let is_one_round = |&a: &usize, &b: &usize| {
            steps[a].matchday == steps[b].matchday && steps[a].matchday.1.is_some()
        };
        for round in wanted.chunk_by(is_one_round) {
            let earliest = |step: usize, day_of: &[Option<usize>]| {
                steps[step]
                    .follows()
                    .filter_map(|earlier| day_of[earlier])
                    .max()
                    .map_or(0, |day| day + 1)
            };
            let (stage, number) = steps[round[0]].matchday;
            let next = round_before
                .filter(|before| before.0 == stage && number.is_some())
                .map(|before| before.1 + 1);
            let first =
                round.iter().map(|&step| earliest(step, &day_of)).chain(next).max().unwrap_or(0);
            for &step in round {
                let day = first.max(earliest(step, &day_of));
                all.resize_with(all.len().max(day + 1), Vec::new);
                all[day].push(step);
                day_of[step] = Some(day);
            }
            round_before = Some((stage, first));
        }
        all
    }
}
