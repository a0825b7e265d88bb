//! How a tournament's matches are spaced in time.

use chrono::{NaiveDateTime, TimeDelta};
use serde::{Deserialize, Serialize};

use super::{Date, KickOff, Match, Name, TimeZone, TournamentInfo, Wishes};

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
    /// What the last plan asked for. The form for the next plan starts from it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub last_plan: Option<Availability>,
    #[serde(skip_serializing_if = "Wishes::is_empty")]
    pub wishes: Wishes,
}

/// When and where a plan may put matches. The lengths of matches and pauses, and the days to skip,
/// are the tournament's own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Availability {
    pub first_day: Date,
    pub first_kick_off: Option<KickOff>,
    /// For a season: how many days there are from one matchday to the next.
    pub every: Option<u16>,
    pub pitches: Vec<Name>,
    /// When a day's last match must be over.
    pub until: Option<KickOff>,
    /// The most days that it may take; with `until`, 1 unless this says more.
    pub days: Option<u16>,
}

pub fn minutes(number: impl Into<i64>) -> TimeDelta {
    TimeDelta::minutes(number.into())
}

impl TournamentInfo {
    /// The time from the kick-off of one of its matches to the final whistle.
    pub fn length_of(&self, game: &Match) -> TimeDelta {
        minutes(game.halves.full_time()) + minutes(self.timing.interval)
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

    /// The kick-off of a match that has its teams and its pitch booked, which a postponed one has not.
    pub fn booked_start(&self) -> Option<NaiveDateTime> {
        self.start().filter(|_| self.is_on() && self.status != super::Status::Postponed)
    }

    /// Whether it can still be moved.
    pub fn is_to_start(&self) -> bool {
        use super::Status::{Postponed, Scheduled};
        matches!(self.status, Scheduled | Postponed)
    }
}
