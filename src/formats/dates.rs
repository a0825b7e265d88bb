//! Dates as people write them in tables. The order of day and month is settled once for a whole
//! file, so that 03/04 and 25/04 are never read in different ways.

use chrono::{Datelike, Days};

use super::table::{Column, Table};
use crate::error::{Error, Place, Result};
use crate::model::{Date, KickOff, parse_date};
use crate::notice::{Notices, Reading};
use crate::text::prose::quoted;
use crate::text::spelling::{key, words};

pub(super) const MONTHS: [&[&str]; 12] = [
    &["january", "enero"],
    &["february", "febrero"],
    &["march", "marzo"],
    &["april", "abril"],
    &["may", "mayo"],
    &["june", "junio"],
    &["july", "julio"],
    &["august", "agosto"],
    &["september", "septiembre", "setiembre"],
    &["october", "octubre"],
    &["november", "noviembre"],
    &["december", "diciembre"],
];

#[derive(Clone, Copy)]
pub(super) struct DateOrder {
    day_first: bool,
}

enum Written {
    Certain(Date),
    /// Day and month in an order still to be settled, and the year.
    Open(u32, u32, i32),
}

impl DateOrder {
    pub fn of(table: &Table, column: Column, notices: &mut Notices) -> Result<Self> {
        let (mut day_first, mut month_first, mut open) = (None, None, None);
        table.each(|row| {
            let text = row.text(column).unwrap_or_default();
            if let Some(Written::Open(first, second, _)) = written(text) {
                let evidence = match (first, second) {
                    (13..=31, ..=12) => &mut day_first,
                    (..=12, 13..=31) => &mut month_first,
                    _ if first != second => &mut open,
                    _ => return Ok(()),
                };
                evidence.get_or_insert_with(|| (row.line, text.to_owned()));
            }
            Ok(())
        })?;
        match (day_first, month_first, open) {
            (Some((line, one)), Some((other_line, other)), _) => Err(Error::new(format!(
                "the date {other} has the month first, but {one} on line {line} has the day first"
            ))
            .at(Place::line(table.file, other_line))
            .hint("write all dates one way; 2022-12-18 is never ambiguous")),
            (None, None, Some((line, example))) => {
                notices.push(Reading::AmbiguousDates {
                    place: Place::line(table.file, line),
                    example,
                });
                Ok(Self { day_first: true })
            }
            (_, month_first, _) => Ok(Self { day_first: month_first.is_none() }),
        }
    }

    pub fn parse(self, text: &str) -> Result<Date> {
        let date = written(text).and_then(|written| match written {
            Written::Certain(date) => Some(date),
            Written::Open(day, month, year) if self.day_first => {
                Date::from_ymd_opt(year, month, day)
            }
            Written::Open(month, day, year) => Date::from_ymd_opt(year, month, day),
        });
        date.ok_or_else(|| {
            let what = if text.parse::<KickOff>().is_ok() && text.contains(':') {
                "a time with no date"
            } else {
                "not a date"
            };
            Error::new(format!("{} is {what}", quoted(text)))
                .hint("write it with its year, as in 2022-12-18 or 18/12/2022")
        })
    }
}

/// A day, and perhaps a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct When {
    pub date: Date,
    pub time: Option<KickOff>,
}

/// One date typed by itself, where no other can tell the day from the month.
impl std::str::FromStr for When {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let not_a_date = || {
            Error::new(format!("{} is not a date", quoted(text)))
                .hint("write it year first, as in 2022-12-18, or with a time, \"2022-12-18 09:30\"")
        };
        let (day, time) = split_off_time(text.trim());
        let time = time.map(|time| time.parse()).transpose()?;
        let is_all_date = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_digit())
                || ["of", "de"].contains(&word)
                || MONTHS.iter().flat_map(|names| names.iter()).any(|name| name.starts_with(word))
        };
        let is_plain = words(&key(day)).all(is_all_date)
            && (parse_date(day).is_err() || !day.contains([' ', 'T']));
        let date = match written(day)
            .filter(|_| is_plain && day.parse::<f64>().is_err())
            .ok_or_else(not_a_date)?
        {
            Written::Certain(date) => date,
            Written::Open(one, other, year) => {
                let readings = [(other, one), (one, other)];
                match readings.map(|(month, day)| Date::from_ymd_opt(year, month, day)) {
                    [Some(this), Some(that)] if this != that => {
                        return Err(Error::new(format!("{day} could be {this} or {that}"))
                            .hint("write it year first"));
                    }
                    [this, that] => this.or(that).ok_or_else(not_a_date)?,
                }
            }
        };
        Ok(Self { date, time })
    }
}

/// The time must be the end of the text, but for `pm` or a zone.
fn split_off_time(text: &str) -> (&str, Option<&str>) {
    let is_time = |tail: &&str| {
        let is_mark = |word| ["a", "p", "m", "am", "pm", "h", "z", "utc", "gmt"].contains(&word);
        let tail_key = key(tail);
        let letters = tail_key.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let clock = tail.split(' ').next().unwrap_or_default();
        { letters }.all(is_mark) && (clock.contains(':') || tail.parse::<KickOff>().is_ok())
    };
    let mut splits =
        text.match_indices([' ', 'T']).map(|(at, _)| (&text[..at], text[at + 1..].trim()));
    splits
        .find(|(_, tail)| is_time(tail))
        .map_or((text, None), |(day, time)| (day.trim_end_matches([' ', ',']), Some(time)))
}

fn written(text: &str) -> Option<Written> {
    if let Ok(date) = parse_date(text) {
        return Some(Written::Certain(date));
    }
    let text = key(text);
    let parts = text.split(' ').filter(|part| !part.contains(':'));
    let (mut numbers, mut month) = (Vec::new(), None);
    for word in parts.flat_map(words) {
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            numbers.push(word.trim_end_matches(|c: char| c.is_ascii_alphabetic()));
        } else if word.len() >= 3 {
            // The last wins, since "mar" is also a Spanish Tuesday.
            let named = |names: &&[&str]| names.iter().any(|name| name.starts_with(word));
            month = MONTHS.iter().position(named).map(|index| index as u32 + 1).or(month);
        }
    }
    let date = match (numbers.as_slice(), month) {
        (&[first, second, year], None) => {
            return Some(Written::Open(
                first.parse().ok()?,
                second.parse().ok()?,
                full_year(year)?,
            ));
        }
        (&[year, day], Some(month)) if year.len() == 4 => {
            Date::from_ymd_opt(full_year(year)?, month, day.parse().ok()?)
        }
        (&[day, year], Some(month)) => {
            Date::from_ymd_opt(full_year(year)?, month, day.parse().ok()?)
        }
        (&[digits], None) if digits.len() == 8 => Date::parse_from_str(digits, "%Y%m%d").ok(),
        // A spreadsheet's day number, from a cell that lost its format.
        (&[serial], None) if serial.len() == 5 => {
            Date::from_ymd_opt(1899, 12, 30)?.checked_add_days(Days::new(serial.parse().ok()?))
        }
        _ => None,
    };
    date.filter(|date| date.year() >= 1000).map(Written::Certain)
}

/// Two digits mean the latest such year that is at most five years ahead.
fn full_year(digits: &str) -> Option<i32> {
    let year: i32 = digits.parse().ok()?;
    let latest = chrono::Utc::now().year() + 5;
    match digits.len() {
        2 => Some(latest - (latest - year).rem_euclid(100)),
        4 if year >= 1000 => Some(year),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_dates_as_people_write_them() {
        for text in [
            "1993-08-14",
            "1993-08-14T15:00:00",
            "14/08/93",
            "14.8.1993 15:00",
            "Sat Aug 14 1993",
            "August 14th, 1993",
            "14-Aug-93",
            "14 de agosto de 1993",
            "19930814",
            "34195",
        ] {
            let date = DateOrder { day_first: true }.parse(text).unwrap();
            assert_eq!(date.to_string(), "1993-08-14", "{text}");
        }
        assert!(DateOrder { day_first: true }.parse("31/02/2020").is_err());
    }

    #[test]
    fn a_typed_date_is_read_whole_or_refused() {
        let read = |text: &str| {
            text.parse().map(|When { date, time }| (date.to_string(), time.map(String::from)))
        };
        for (text, time) in [
            ("2022-11-26", None),
            ("26/11/2022", None),
            ("11/26/2022", None),
            ("26 Nov 2022", None),
            ("2022-11-26 09:30", Some("09:30")),
            ("2022-11-26T09:30:00Z", Some("09:30")),
            ("26.11.2022 3pm", Some("15:00")),
        ] {
            assert_eq!(read(text).unwrap(), ("2022-11-26".into(), time.map(Into::into)), "{text}");
        }
        for text in [
            "2022-12-01 rubbish",
            "2022-12-01 09:30 rubbish",
            "2022-12-01 25:00",
            "2022-12-01 7",
            "03/04/2022",
            "44900",
        ] {
            assert!(read(text).is_err(), "{text}");
        }
    }
}
