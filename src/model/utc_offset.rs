//! How far the clock at a ground is ahead of UTC, where a source says so.

use std::fmt;
use std::str::FromStr;

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::prose::quoted;

/// In minutes, and written as `-06:00`. It belongs to a match, since the grounds of one tournament
/// may lie in several time zones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct UtcOffset(i16);

impl UtcOffset {
    /// The offset in a text such as `13:00 UTC-6`. `CET` and the like are not read, since people
    /// write them in summer too.
    pub fn within(text: &str) -> Option<Self> {
        let (_, rest) = text.split_once("UTC").or_else(|| text.split_once("GMT"))?;
        match rest.split([')', '/']).next()?.trim() {
            "" => Some(Self(0)),
            signed => Self::read(signed),
        }
    }

    pub fn moment(self, local: NaiveDateTime) -> DateTime<Utc> {
        local.and_utc() - TimeDelta::minutes(self.0.into())
    }

    fn read(text: &str) -> Option<Self> {
        let digits = text.strip_prefix(['+', '-', '−'])?;
        let (hours, minutes) = match digits.split_once(':') {
            Some(parts) => parts,
            None if digits.len() == 4 => digits.split_at_checked(2)?,
            None => (digits, "0"),
        };
        let (hours @ 0..=14, minutes @ 0..60) =
            (hours.parse::<u8>().ok()?, minutes.parse::<u8>().ok()?)
        else {
            return None;
        };
        let size = i16::from(hours) * 60 + i16::from(minutes);
        Some(Self(if text.starts_with('+') { size } else { -size }))
    }
}

impl FromStr for UtcOffset {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.trim()).or_else(|| Self::within(text)).ok_or_else(|| {
            Error::new(format!("{} is not an offset from UTC", quoted(text)))
                .hint("write it as -06:00 or +05:30")
        })
    }
}

impl fmt::Display for UtcOffset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sign = if self.0 < 0 { '-' } else { '+' };
        write!(f, "{sign}{:02}:{:02}", self.0.abs() / 60, self.0.abs() % 60)
    }
}

stored_as_text!(UtcOffset);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_is_read_only_where_it_is_stated() {
        for (text, expected) in [
            ("13:00 UTC-6", Some("-06:00")),
            ("(UTC+5:30)", Some("+05:30")),
            ("CEST/UTC+0200", Some("+02:00")),
            ("19:00 UTC", Some("+00:00")),
            ("19:00 CET", None),
            ("UTC+25", None),
            ("19:00", None),
        ] {
            assert_eq!(UtcOffset::within(text).map(String::from).as_deref(), expected, "{text}");
        }
    }
}
