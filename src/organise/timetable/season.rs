//! A season: one round on each matchday.

use chrono::{Datelike, TimeDelta};
use foldhash::{HashMap, HashSet};

use super::problem::Problem;
use super::programme::Programme;
use super::{Booking, Fate, Timetable, solve};
use crate::error::{Error, Result};
use crate::model::stage::is_among;
use crate::model::{Availability, Date, MatchId, Name, Status};
use crate::notice::Planning;
use crate::sorting::Sorting;
use crate::text::prose::count;

pub fn plan(programme: &Programme, fates: &[Fate], every: u16) -> Result<Timetable> {
    let Availability { first_day, first_kick_off, pitches, .. } = programme.brief.availability;
    let is_a_matchday =
        |day: &Date| day >= first_day && (*day - *first_day).num_days() % i64::from(every) == 0;
    let idle = programme.skip.iter().filter(|day| !is_a_matchday(day));
    let notices = idle.map(|&day| Planning::SkipsNothing { day }).collect();
    let mut timetable = Timetable { notices, ..Timetable::default() };

    let days = Season::new(programme, fates, every).days();
    let mut wanted: Vec<usize> =
        (0..fates.len()).filter(|&step| fates[step].is_movable()).collect();
    wanted.order_by_key(|&step| days[step]);
    for steps in wanted.chunk_by(|&a, &b| days[a] == days[b]) {
        let date = days[steps[0]].unwrap_or(Date::MAX);
        if pitches.is_empty() || date.year() > 9999 {
            let game_of = |&step: &usize| programme.steps[step].game.id;
            let booking = |game| Booking { game, date, kick_off: *first_kick_off, pitch: None };
            timetable.bookings.extend(steps.iter().map(game_of).map(booking));
        } else {
            let matchday = solve(programme, &Problem::of(programme, fates, steps, date, 1)?)?;
            timetable.bookings.extend(matchday.bookings);
            timetable.referees.extend(matchday.referees);
        }
    }
    if pitches.is_empty() {
        timetable.referees = referees(programme, fates, &days)?;
    }
    Ok(timetable)
}

/// With no pitches to follow each other on, all the matches of a day are at once, so a referee
/// takes one of them.
fn referees(
    programme: &Programme,
    fates: &[Fate],
    days: &[Option<Date>],
) -> Result<Vec<(MatchId, Name)>> {
    let (mut duties, mut wanting) = (HashMap::<String, Vec<Date>>::default(), Vec::new());
    for (index, step) in programme.steps.iter().enumerate() {
        let (listed, Some(day)) = (&programme.info(index).timing.wishes.referees, days[index])
        else {
            continue;
        };
        let is_listed = |name: &&Name| is_among(listed, Some(name));
        match step
            .game
            .listing
            .referee
            .as_ref()
            .filter(|name| !fates[index].is_movable() || !is_listed(name))
        {
            Some(name) => duties.entry(name.key()).or_default().push(day),
            None if fates[index] != Fate::Fixed && !listed.is_empty() => {
                wanting.push((day, index, listed))
            }
            None => {}
        }
    }
    wanting.order_by_key(|&(day, index, _)| (day, index));
    let appoint = |(day, index, listed): (Date, usize, &Vec<Name>)| {
        let of = |name: &Name| duties.get(&name.key()).map_or(&[][..], Vec::as_slice);
        let free = listed.iter().filter(|name| !of(name).contains(&day));
        let referee = free.min_by_key(|name| of(name).len()).ok_or_else(|| {
            Error::new(format!("the matches of {day} are all at once, and {} cannot take them all", count(listed.len(), "referee")))
                .hint("name more referees, or give the pitches, so that the matches can follow each other")
        })?;
        duties.entry(referee.key()).or_default().push(day);
        Ok((programme.steps[index].game.id, referee.clone()))
    };
    wanting.into_iter().map(appoint).collect()
}

struct Season<'a> {
    programme: &'a Programme<'a>,
    fates: &'a [Fate],
    every: u16,
    /// Of each step, as far as it is known.
    days: Vec<Option<Date>>,
    /// The days on which each side of each tournament has a match.
    busy: HashSet<(usize, &'a Name, Date)>,
}

impl<'a> Season<'a> {
    fn new(programme: &'a Programme<'a>, fates: &'a [Fate], every: u16) -> Self {
        let (days, busy) = (vec![None; fates.len()], HashSet::default());
        let mut season = Self { programme, fates, every, days, busy };
        for (index, step) in programme.steps.iter().enumerate() {
            if let Some(day) = step.game.date.filter(|_| !fates[index].is_movable()) {
                season.put(index, day);
            }
        }
        season
    }

    fn put(&mut self, step: usize, day: Date) {
        let own = &self.programme.steps[step];
        self.days[step] = Some(day);
        self.busy.extend(own.sides.iter().map(|&side| (own.tournament, side, day)));
    }

    fn is_free(&self, step: usize, day: Date) -> bool {
        let own = &self.programme.steps[step];
        day == Date::MAX
            || own.sides.iter().all(|&side| !self.busy.contains(&(own.tournament, side, day)))
    }

    /// The first matchday after a day, or the first of all. It is `Date::MAX` past the calendar.
    fn matchday_after(&self, day: Option<Date>) -> Date {
        let (first, every) = (self.programme.brief.availability.first_day, i64::from(self.every));
        let passed =
            day.filter(|&day| day >= first).map_or(0, |day| (day - first).num_days() / every + 1);
        let mut all =
            (passed..).map_while(|count| first.checked_add_signed(TimeDelta::days(count * every)));
        all.find(|day| !self.programme.skip.contains(day)).unwrap_or(Date::MAX)
    }

    /// The last day that a step must come after.
    fn follows(&self, step: usize) -> Option<Date> {
        let game = self.programme.steps[step].game;
        let old_day = game.date.filter(|_| self.fates[step] == Fate::Displaced);
        let told = if game.status == Status::Postponed {
            old_day
        } else {
            old_day.and_then(|day| day.pred_opt())
        };
        self.programme.needs(step).filter_map(|earlier| self.days[earlier]).max().max(told)
    }

    /// A round stays together, on the first matchday after all that it follows. A match whose team
    /// has another on that day waits until the stage's other matches have their days.
    fn days(mut self) -> Vec<Option<Date>> {
        let steps = &self.programme.steps;
        let wanted: Vec<usize> =
            (0..steps.len()).filter(|&step| self.fates[step].is_movable()).collect();
        for stage in wanted.chunk_by(|&a, &b| steps[a].matchday.0 == steps[b].matchday.0) {
            let is_one_round = |&a: &usize, &b: &usize| {
                steps[a].matchday == steps[b].matchday && steps[a].matchday.1.is_some()
            };
            let (mut round_before, mut waiting) = (None, Vec::new());
            for round in stage.chunk_by(is_one_round) {
                let has_number = steps[round[0]].matchday.1.is_some();
                let follows = round.iter().filter_map(|&step| self.follows(step)).max();
                let own_last = self.last_of_its_sides(round[0]).filter(|_| !has_number);
                let day = self
                    .matchday_after(follows.max(own_last).max(round_before.filter(|_| has_number)));
                for &step in round {
                    let waits = steps[step]
                        .feeders
                        .iter()
                        .any(|feeder| waiting.iter().any(|(other, _)| other == feeder));
                    if self.is_free(step, day) && !waits {
                        self.put(step, day);
                    } else {
                        waiting.push((step, day));
                    }
                }
                round_before = Some(day);
            }
            for (step, missed) in waiting {
                let mut day = self.matchday_after(self.follows(step).max(Some(missed)));
                while !self.is_free(step, day) {
                    day = self.matchday_after(Some(day));
                }
                self.put(step, day);
            }
        }
        self.days
    }

    /// The last day that this plan has so far given to either side of a step.
    fn last_of_its_sides(&self, step: usize) -> Option<Date> {
        let placed = self
            .programme
            .of_its_sides(step)
            .flatten()
            .filter(|&&other| self.fates[other].is_movable());
        placed.filter_map(|&other| self.days[other]).max()
    }
}
