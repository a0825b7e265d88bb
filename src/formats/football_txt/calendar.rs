//! The dates of a Football.TXT file, most of which leave out their year.

use chrono::{Datelike, Weekday};

use super::pattern;
use crate::error::{Error, Result};
use crate::formats::dates::MONTHS;
use crate::model::{Date, Season, days_apart};
use crate::text::prose::quoted;

/// A season that runs over New Year starts in this month or later.
const JULY: u32 = 7;

#[derive(Default)]
pub struct Calendar {
    /// The year in which the tournament started.
    first_year: Option<i32>,
    spans_new_year: bool,
    first: Option<Date>,
    /// The last date of the file so far, and whether the matches that follow are on it.
    last: Option<(Date, bool)>,
}

struct Written {
    weekday: Option<Weekday>,
    month: u32,
    day: u32,
    year: Option<i32>,
    /// How much of the line it takes.
    length: usize,
}

fn written(line: &str) -> Option<Written> {
    let forms = [
        pattern!(
            r"^\[?(?:(?<weekday>[A-Za-z]{3,9}),? +)?(?<month>[A-Za-z]{3,9})[ /](?<day>\d{1,2})(?:,?[ /](?<year>\d{4}))?\]?(?:\s|$)"
        ),
        pattern!(
            r"^\[?(?:(?<weekday>[A-Za-z]{3,9}),? +)?(?<day>\d{1,2}) (?<month>[A-Za-z]{3,9})(?: (?<year>\d{4}))?\]?(?:\s|$)"
        ),
        pattern!(
            r"^\[?(?:(?<weekday>[A-Za-z]{3,9}),? +)?(?<day>\d{1,2})\.(?<month>\d{1,2})\.(?<year>\d{4})?\]?(?:\s|$)"
        ),
        pattern!(
            r"^\[?(?:(?<weekday>[A-Za-z]{3,9}),? +)?(?<year>\d{4})-(?<month>\d\d)-(?<day>\d\d)\]?(?:\s|$)"
        ),
    ];
    forms.into_iter().find_map(|form| {
        let parts = form.captures(line)?;
        let month = parts["month"].to_lowercase();
        let by_name = || (1..).zip(MONTHS).find(|(_, names)| names[0].starts_with(&month));
        Some(Written {
            weekday: parts.name("weekday").map(|day| day.as_str().parse()).transpose().ok()?,
            month: month.parse().ok().or_else(|| Some(by_name()?.0))?,
            day: parts["day"].parse().ok()?,
            year: parts.name("year").and_then(|year| year.as_str().parse().ok()),
            length: parts[0].len(),
        })
    })
}

impl Calendar {
    pub fn of(season: Option<&Season>) -> Self {
        Self {
            first_year: season.map(Season::year),
            spans_new_year: season
                .is_some_and(|season| *season == Season::starting_in(season.year())),
            ..Self::default()
        }
    }

    pub fn day(&self) -> Option<Date> {
        self.last.and_then(|(day, is_in_force)| is_in_force.then_some(day))
    }

    pub fn forget_day(&mut self) {
        self.last = self.last.map(|(day, _)| (day, false));
    }

    /// Whether the line starts with a date, and the rest of it.
    pub fn take_date<'a>(&mut self, line: &'a str) -> Result<(bool, &'a str)> {
        let Some(date) = written(line) else { return Ok((false, line)) };
        let (text, rest) = line.split_at(date.length);
        let year = date.year.or_else(|| self.year_of(&date)).ok_or_else(|| {
            Error::new(format!("nothing tells the year of {}", quoted(text.trim())))
                .hint("add it to this date, or to a title such as \"= Summer Cup 2026\"")
        })?;
        let day = Date::from_ymd_opt(year, date.month, date.day).ok_or_else(|| {
            Error::new(format!("{} is no day of {year}", quoted(text.trim()))).hint("correct it")
        })?;
        if self.last.is_none() && !self.spans_new_year {
            // A tournament that was put off keeps the year of its name.
            self.first_year = Some(year);
        }
        self.first.get_or_insert(day);
        self.last = Some((day, true));
        Ok((true, rest.trim_start()))
    }

    fn year_of(&self, date: &Written) -> Option<i32> {
        let (first, last) = (self.first_year?, self.last.map(|(day, _)| day));
        let in_year = |year| Date::from_ymd_opt(year, date.month, date.day);
        let nearest = |last: Date| {
            let years = last.year() - 1..=last.year() + 1;
            years.min_by_key(|&year| in_year(year).map_or(i64::MAX, |day| days_apart(day, last)))
        };
        if !self.spans_new_year {
            // Only the turn of the year, there or back, moves such a tournament into another.
            let is_winter = |month: u32| !(3..=10).contains(&month);
            let turns = |last: &Date| {
                last.year() != first
                    || is_winter(last.month()) && is_winter(date.month) && last.month() > 10
            };
            return Some(last.filter(turns).and_then(nearest).unwrap_or(first).max(first));
        }
        let by_weekday = [first, first + 1].into_iter().find(|&year| {
            date.weekday.is_some() && in_year(year).map(|day| day.weekday()) == date.weekday
        });
        let is_summer = (JULY - 1..=JULY + 1).contains(&date.month);
        let by_month = first + i32::from(date.month < JULY && !(is_summer && last.is_none()));
        let after_spring = last.filter(|last| {
            is_summer && last.year() > first && (3..=JULY + 1).contains(&last.month())
        });
        // After a long pause, a summer's day ends the season only if it is too early to have begun it.
        let is_before_the_start =
            in_year(first).zip(self.first).is_some_and(|(day, start)| (start - day).num_days() > 7);
        let ends_the_season = |last: &Date| last.month() + 3 > date.month || is_before_the_start;
        by_weekday
            .or(after_spring.filter(ends_the_season).map(|last| last.year()))
            .or(Some(by_month))
    }
}
