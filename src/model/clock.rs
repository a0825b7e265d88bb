//! The match clock: official minutes, with added time kept apart from the next period.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::prose::quoted;

/// The last minute of each half and each half of extra time: the only ones with added time.
const BREAKS: [u8; 4] = [45, 90, 105, 120];
const MOST_ADDED: u8 = 60;

/// When something happened, ordered as it happened: 45+5 is before 46.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Clock {
    minute: u8,
    /// `None` where the source folds added time into the minute.
    added: Option<u8>,
}

impl Clock {
    pub fn new(minute: u32, added: u32) -> Result<Self> {
        let (minute, added) = match (minute, added) {
            (0, 0) => (1, 0),
            (121..=135, 0) => (120, minute - 120),
            other => other,
        };
        let Some(minute) = u8::try_from(minute).ok().filter(|&minute| minute <= 120) else {
            return Err(Error::new(format!("a match has no minute {minute}"))
                .hint("use 1 to 120, with added time as in 90+3"));
        };
        if added > 0 && !BREAKS.contains(&minute) {
            return Err(Error::new(format!("there is no added time at minute {minute}"))
                .hint("added time follows 45, 90, 105 or 120, as in 45+2"));
        }
        match u8::try_from(added) {
            Ok(added) if added <= MOST_ADDED => Ok(Self { minute, added: Some(added) }),
            _ => Err(Error::new(format!("{added} minutes is too much added time"))
                .hint(format!("the limit is {MOST_ADDED}"))),
        }
    }

    /// The same minute, from a source that does not say whether it was in added time.
    pub fn folded(self) -> Self {
        let hides_added_time = self.added == Some(0) && BREAKS.contains(&self.minute);
        if hides_added_time { Self { added: None, ..self } } else { self }
    }

    /// Parts that were valid when they were stored.
    pub fn from_stored(minute: u8, added: Option<u8>) -> Self {
        Self { minute, added }
    }

    /// Splits `90'+5'` into 90 and 5, without judging the numbers.
    pub fn split(text: &str) -> Option<(u32, Option<u32>)> {
        let number =
            |part: &str| part.trim().trim_end_matches(['\'', '’', '′']).trim().parse().ok();
        match text.split_once('+') {
            Some((minute, added)) => Some((number(minute)?, Some(number(added)?))),
            None => Some((number(text.strip_suffix(".0").unwrap_or(text))?, None)),
        }
    }

    pub fn minute(self) -> u8 {
        self.minute
    }

    pub fn added(self) -> Option<u8> {
        self.added
    }

    pub fn in_extra_time(self) -> bool {
        self.minute > 90
    }

    pub fn range(self) -> TimeRange {
        TimeRange {
            from: (self.minute, self.added.unwrap_or(0)),
            to: (self.minute, self.added.unwrap_or(MOST_ADDED)),
        }
    }
}

impl FromStr for Clock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(minute) = text.trim().strip_suffix("+?") {
            return Ok(minute.trim_end_matches("+?").parse::<Self>()?.folded());
        }
        let (minute, added) = Self::split(text).ok_or_else(|| {
            Error::new(format!("{} is not a minute of a match", quoted(text)))
                .hint("write it as 23, or as 45+2 in added time")
        })?;
        Self::new(minute, added.unwrap_or(0))
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.added {
            Some(0) => write!(f, "{}", self.minute),
            Some(added) => write!(f, "{}+{added}", self.minute),
            None => write!(f, "{}+?", self.minute),
        }
    }
}

keywords! {
    Period, "period" {
        FirstHalf = "first_half",
        SecondHalf = "second_half",
        ExtraTime = "extra_time",
    }
}

impl Period {
    pub fn range(self) -> TimeRange {
        match self {
            Self::FirstHalf => TimeRange::minutes(1, 45),
            Self::SecondHalf => TimeRange::minutes(46, 90),
            Self::ExtraTime => TimeRange::minutes(91, 120),
        }
    }
}

/// A stretch of the clock as (minute, added) pairs, both ends included. It stands both for what
/// a rule asks and for what is known of an event, so that the two can be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeRange {
    pub from: (u8, u8),
    pub to: (u8, u8),
}

impl TimeRange {
    pub const REGULATION: Self = Self::minutes(1, 90);
    pub const WHOLE_MATCH: Self = Self::minutes(1, 120);

    /// From the start of `first` to the end of `last`, with any added time.
    pub const fn minutes(first: u8, last: u8) -> Self {
        Self { from: (first, 0), to: (last, MOST_ADDED) }
    }

    pub fn has_added_time(minute: u8) -> bool {
        BREAKS.contains(&minute)
    }

    /// The added time at `minute` that is later than `minute + added`.
    pub fn added_after(minute: u8, added: u8) -> Self {
        Self { from: (minute, added.saturating_add(1)), to: (minute, MOST_ADDED) }
    }

    pub fn contains(self, other: Self) -> bool {
        self.from <= other.from && other.to <= self.to
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let shared = Self { from: self.from.max(other.from), to: self.to.min(other.to) };
        (shared.from <= shared.to).then_some(shared)
    }

    /// The four stretches of continuous play.
    pub fn spells_of_play() -> [Self; 4] {
        [(1, 45), (46, 90), (91, 105), (106, 120)].map(|(first, last)| Self::minutes(first, last))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn clock(text: &str) -> Clock {
        text.parse().unwrap()
    }

    #[test]
    fn reads_every_usual_spelling() {
        for (text, expected) in [
            ("23", "23"),
            ("45 +2", "45+2"),
            ("90'+5'", "90+5"),
            ("108'", "108"),
            ("0", "1"),
            ("123", "120+3"),
            ("45+0", "45"),
            ("90+?", "90+?"),
        ] {
            assert_eq!(clock(text).to_string(), expected);
        }
    }

    #[test]
    fn refuses_times_that_no_match_has() {
        for text in ["", "-1", "136", "30+2", "0+1", "121+1", "90+", "90+999", "4.5", "half time"] {
            assert!(text.parse::<Clock>().is_err(), "{text}");
        }
    }

    #[test]
    fn added_time_comes_before_the_next_period() {
        assert!(clock("45+5") < clock("47"));
        assert!(clock("90+8") < clock("92"));
        assert_ne!(clock("92"), clock("90+2"));
    }
}
