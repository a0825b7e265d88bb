//! The match clock: official minutes, with added time kept apart from the next period.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Halves;
use crate::error::{Error, Result};
use crate::text::prose::{or_list, quoted};

const MOST_ADDED: u8 = 60;

/// When something happened, ordered as it happened: 45+5 is before 46.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Clock {
    minute: u8,
    /// `None` where the source folds added time into the minute.
    added: Option<u8>,
}

impl Clock {
    /// A time in a match of the usual length.
    pub fn new(minute: u32, added: u32) -> Result<Self> {
        Self::in_any_match(minute, added)?.within(Halves::USUAL)
    }

    fn in_any_match(minute: u32, added: u32) -> Result<Self> {
        let (minute, added) = match (minute, added) {
            (0, 0) => (1, 0),
            (121..=135, 0) => (120, minute - 120),
            other => other,
        };
        let Some(minute) = u8::try_from(minute).ok().filter(|&minute| minute <= 120) else {
            return Err(Error::new(format!("a match has no minute {minute}"))
                .hint("use 1 to 120, with added time as in 90+3"));
        };
        if minute == 0 {
            return Err(Error::new("there is no added time at minute 0").hint("write it as 1"));
        }
        match u8::try_from(added) {
            Ok(added) if added <= MOST_ADDED => Ok(Self { minute, added: Some(added) }),
            _ => Err(Error::new(format!("{added} minutes is too much added time"))
                .hint(format!("the limit is {MOST_ADDED}"))),
        }
    }

    /// For a match whose length is not known yet. [`Clock::within`] checks it once that is.
    pub fn read(text: &str) -> Result<Self> {
        if let Some(minute) = text.trim().strip_suffix("+?") {
            return Ok(Self::read(minute.trim_end_matches("+?"))?.folded());
        }
        let (minute, added) = Self::split(text).ok_or_else(|| {
            Error::new(format!("{} is not a minute of a match", quoted(text)))
                .hint("write it as 23, or as 45+2 in added time")
        })?;
        Self::in_any_match(minute, added.unwrap_or(0))
    }

    /// Refuses a time that a match of this length does not have.
    pub fn within(self, halves: Halves) -> Result<Self> {
        let (minute, breaks @ [half, full, _, end]) = (self.minute, halves.breaks());
        if minute > end {
            Err(Error::new(format!("a match of {halves} has no minute {minute}")).hint(format!(
                "use 1 to {full}, or up to {end} in extra time, with added time as in {full}+1"
            )))
        } else if self.added != Some(0) && !breaks.contains(&minute) {
            Err(Error::new(format!("there is no added time at minute {minute}"))
                .hint(format!("added time follows {}, as in {half}+2", or_list(breaks))))
        } else {
            Ok(self)
        }
    }

    /// The same minute, from a source that does not say whether it was in added time.
    pub fn folded(self) -> Self {
        let hides_added_time =
            self.added == Some(0) && Halves::USUAL.breaks().contains(&self.minute);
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

    pub fn in_extra_time(self, halves: Halves) -> bool {
        self.minute > halves.full_time()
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
        Self::read(text)?.within(Halves::USUAL)
    }
}

/// A time as someone typed it, for a match of any length.
#[derive(Clone, Copy, Debug)]
pub struct Minute(pub Clock);

impl FromStr for Minute {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Clock::read(text).map(Self)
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

/// A stretch of the clock as (minute, added) pairs, both ends included. It stands both for what
/// a rule asks and for what is known of an event, so that the two can be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeRange {
    pub from: (u8, u8),
    pub to: (u8, u8),
}

impl TimeRange {
    /// From the start of `first` to the end of `last`, with any added time.
    pub const fn minutes(first: u8, last: u8) -> Self {
        Self { from: (first, 0), to: (last, MOST_ADDED) }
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
    fn shorter_halves_have_breaks_of_their_own() {
        let fits = |text| Clock::read(text).unwrap().within(Halves::of(Some(24))).is_ok();
        assert!(["12+1", "20", "24+3", "29+1", "34"].into_iter().all(fits));
        assert!(!["11+1", "13+1", "35", "45+1", "90"].into_iter().any(fits));
    }

    #[test]
    fn added_time_comes_before_the_next_period() {
        assert!(clock("45+5") < clock("47"));
        assert!(clock("90+8") < clock("92"));
        assert_ne!(clock("92"), clock("90+2"));
    }
}
