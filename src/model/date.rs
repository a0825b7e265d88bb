use chrono::Datelike;

use crate::error::{Error, Result};
use crate::text::prose::quoted;

pub type Date = chrono::NaiveDate;

/// Reads a year-first date, the one order that is never ambiguous. A time after it is ignored.
pub fn parse_date(text: &str) -> Result<Date> {
    let day = text.trim().split(['T', ' ']).next().unwrap_or_default();
    let mut parts = day.split(['-', '/', '.']).map(|part| part.parse::<u16>().ok());
    let mut next = || parts.next().flatten();
    let date = match (next(), next(), next()) {
        (Some(year), Some(month), Some(day)) if parts.next().is_none() => {
            Date::from_ymd_opt(year.into(), month.into(), day.into())
        }
        _ => None,
    };
    date.filter(|date| (1000..=9999).contains(&date.year())).ok_or_else(|| {
        Error::new(format!("{} is not a date", quoted(text)))
            .hint("write it year first, as in 2022-12-18")
    })
}

/// Whichever of the two comes first.
pub fn days_apart(one: Date, other: Date) -> i64 {
    (one - other).num_days().abs()
}
