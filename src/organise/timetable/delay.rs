//! Moving a timetable as a whole.

use std::collections::BTreeSet;

use chrono::TimeDelta;
use foldhash::HashMap;

use super::{Booking, within_the_calendar};
use crate::error::Result;
use crate::model::{Date, Match, Tournament};

/// Moves the matches that have not started. A delay of less than a day moves only the day in hand:
/// the first with such a match, from the latest on which one has started.
pub fn delay(tournaments: &[Tournament], by: TimeDelta) -> Result<Vec<Booking>> {
    let is_waiting = |game: &&Match| game.is_to_start() || game.is_walkover();
    let every_match = || tournaments.iter().flat_map(Tournament::all_matches);
    let started = every_match().filter(|game| game.is_on() && !game.is_to_start());
    let latest = started.filter_map(|game| game.date).max();
    let is_whole_days = by == TimeDelta::days(by.num_days());
    let waiting = || {
        let all = every_match().filter(is_waiting);
        all.filter(|game| is_whole_days || game.start().is_some())
    };
    let in_hand = waiting().filter_map(|game| game.date).filter(|&day| Some(day) >= latest).min();
    let days = waiting().filter_map(|game| game.date).filter(|_| is_whole_days).collect();
    let shifts = shifts_past(&super::days_to_skip(tournaments), days, by);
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
