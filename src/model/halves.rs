//! How long a match lasts, and so where its breaks fall.

use std::fmt;

use super::{Period, TimeRange};

const SHORTEST_HALF_OF_EXTRA_TIME: u8 = 5;
const SHARE_OF_ADDED_TIME: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halves {
    full_time: u8,
}

impl Default for Halves {
    fn default() -> Self {
        Self::USUAL
    }
}

impl Halves {
    pub const USUAL: Self = Self { full_time: 90 };

    /// Those of a match that lasts so many minutes, or the usual.
    pub fn of(minutes: Option<u8>) -> Self {
        minutes.map_or(Self::USUAL, |minutes| Self { full_time: minutes.clamp(2, 90) })
    }

    pub fn full_time(self) -> u8 {
        self.full_time
    }

    /// The last minute of each half, and of each half of extra time: the only ones with added
    /// time. Extra time is a third as long as the match.
    pub fn breaks(self) -> [u8; 4] {
        let (full, extra) = (self.full_time, (self.full_time / 6).max(SHORTEST_HALF_OF_EXTRA_TIME));
        [full.div_ceil(2), full, full + extra, full + 2 * extra]
    }

    /// The break that stands where this minute does in a match of the usual length.
    pub fn break_like(self, usual: u8) -> Option<u8> {
        let index = Self::USUAL.breaks().iter().position(|&minute| minute == usual)?;
        Some(self.breaks()[index])
    }

    /// What is left after a minute, to the end of normal time or of extra time, as a share of a
    /// whole match. There is always some added time to come.
    pub fn share_left(self, minute: u8) -> f64 {
        let end = if minute > self.full_time { self.breaks()[3] } else { self.full_time };
        (f64::from(end.saturating_sub(minute)) / f64::from(self.full_time)).max(SHARE_OF_ADDED_TIME)
    }

    pub fn regulation(self) -> TimeRange {
        TimeRange::minutes(1, self.full_time)
    }

    pub fn with_extra_time(self) -> TimeRange {
        TimeRange::minutes(1, self.breaks()[3])
    }

    pub fn range_of(self, period: Period) -> TimeRange {
        let [half, full, _, end] = self.breaks();
        match period {
            Period::FirstHalf => TimeRange::minutes(1, half),
            Period::SecondHalf => TimeRange::minutes(half + 1, full),
            Period::ExtraTime => TimeRange::minutes(full + 1, end),
        }
    }

    /// The four stretches of continuous play.
    pub fn spells(self) -> [TimeRange; 4] {
        let [half, full, turn, end] = self.breaks();
        let spell = |(before, last): (u8, u8)| TimeRange::minutes(before + 1, last);
        [(0, half), (half, full), (full, turn), (turn, end)].map(spell)
    }
}

impl fmt::Display for Halves {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.full_time {
            even if even % 2 == 0 => write!(f, "2x{} minutes", even / 2),
            odd => write!(f, "{odd} minutes"),
        }
    }
}
