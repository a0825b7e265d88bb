//! What an organiser asks of a timetable, beyond its days and pitches.

use std::fmt;
use std::str::FromStr;

use chrono::{NaiveDateTime, TimeDelta};
use serde::{Deserialize, Serialize};

use super::{KickOff, Name};
use crate::error::{Error, Result};
use crate::text::prose::quoted;

/// They are kept with a tournament, and hold for each later plan. The serialised form is stored in
/// the database, and is part of an export.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Wishes {
    pub breaks: Vec<Break>,
    pub late: Vec<LateArrival>,
    /// The teams of each list never play at once. Lists across tournaments are their festival's.
    pub apart: Vec<Vec<Name>>,
    /// The last matches of each group kick off at once.
    pub together: bool,
    pub referees: Vec<Name>,
    /// The pitches that the tournament is kept to. If there are none, it may use any.
    pub only: Vec<Name>,
}

impl Wishes {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }
}

/// A team that cannot play before this time on the first day of a plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LateArrival {
    pub team: Name,
    pub time: KickOff,
}

/// A part of each day in which no match is in play, written as `12:30-13:15`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Break {
    pub from: KickOff,
    pub to: KickOff,
}

impl Break {
    pub fn interrupts(self, start: NaiveDateTime, length: TimeDelta) -> bool {
        let [from, to] = [self.from, self.to].map(|time| start.date().and_time(time.into()));
        start < to && from < start + length
    }
}

impl FromStr for Break {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let refusal = |why: &str| {
            Error::new(format!("{} {why}", quoted(text))).hint("write a break as 12:30-13:15")
        };
        let ends = text.split_once(['-', '–', '—']).or_else(|| text.split_once(" to "));
        let (from, to) = ends.ok_or_else(|| refusal("does not say when the break ends"))?;
        let (from, to): (KickOff, KickOff) = (from.parse()?, to.parse()?);
        if from < to { Ok(Self { from, to }) } else { Err(refusal("ends before it begins")) }
    }
}

impl fmt::Display for Break {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

stored_as_text!(Break);
