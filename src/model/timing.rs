//! How a tournament's matches are spaced in time.

use chrono::{NaiveDateTime, TimeDelta};
use serde::{Deserialize, Serialize};

use super::{Date, Match, TimeZone, TournamentInfo};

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
    pub zone: Option<TimeZone>,
    /// Days with no matches.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub skip: Vec<Date>,
}

pub fn minutes(number: impl Into<i64>) -> TimeDelta {
    TimeDelta::minutes(number.into())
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
