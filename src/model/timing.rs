//! How a tournament's matches are spaced in time.

use chrono::{NaiveDateTime, TimeDelta};
use chrono_tz::{TZ_VARIANTS, Tz};
use serde::{Deserialize, Serialize};

use super::{Date, Match, TournamentInfo};
use crate::error::{Error, Result};
use crate::text::prose::quoted;
use crate::text::spelling::{keyword, nearest};

/// In minutes. The serialised form is stored in the database.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Timing {
    /// At half time.
    pub interval: u16,
    /// Between two matches on one pitch.
    pub gap: u16,
    /// The least that a team has between two matches.
    pub rest: u16,
    /// Whose clocks the kick-offs are by.
    pub zone: Option<Tz>,
    /// Days with no matches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skip: Vec<Date>,
}

pub fn minutes(number: impl Into<i64>) -> TimeDelta {
    TimeDelta::minutes(number.into())
}

pub fn parse_zone(text: &str) -> Result<Tz> {
    let wanted = keyword(text);
    TZ_VARIANTS.into_iter().find(|zone| zone.name().eq_ignore_ascii_case(text.trim())).ok_or_else(
        || {
            let names = || TZ_VARIANTS.iter().map(|zone| zone.name());
            let by_city =
                names().find(|name| name.rsplit('/').next().map(keyword) == Some(wanted.clone()));
            Error::new(format!("{} is not a time zone", quoted(text)))
                .hint("name a region and a city, as in Europe/Madrid")
                .suggest(by_city.or_else(|| nearest(text, names())))
        },
    )
}

impl TournamentInfo {
    /// From kick-off to the final whistle.
    pub fn match_length(&self) -> TimeDelta {
        minutes(self.halves().full_time()) + minutes(self.timing.interval)
    }
}

impl Match {
    pub fn start(&self) -> Option<NaiveDateTime> {
        Some(self.date?.and_time(self.listing.kick_off?.into()))
    }

    /// Whether it takes, or took, its teams' time and a pitch.
    pub fn is_on(&self) -> bool {
        use super::Status::{Awarded, Cancelled};
        !matches!(self.status, Awarded | Cancelled)
    }

    /// Whether it can still be moved.
    pub fn is_to_start(&self) -> bool {
        use super::Status::{Postponed, Scheduled};
        matches!(self.status, Scheduled | Postponed)
    }
}
