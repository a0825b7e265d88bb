//! How goals move fans. Every style lives in [`style`], and the lift in [`lift`].

mod crowd;
mod replay;
mod style;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

pub use crowd::Crowd;
pub use replay::{Cause, Moment, replay};
pub use style::{LiveGoal, Loyalty, Style, StyleName, Traits};

use crate::error::{Error, Result};
use crate::model::{Clock, Halves};
use crate::text::prose::{grouped, quoted};

/// How much a goal cheers: 1, and one more for each minute added at the end of the second half.
pub fn lift(time: Option<Clock>, halves: Halves) -> i64 {
    match time {
        Some(time) if time.minute() == halves.full_time() => {
            1 + i64::from(time.added().unwrap_or(0))
        }
        _ => 1,
    }
}

/// A whole number from 0 to 2^53 - 1, so that doubling cannot overflow and JSON stays exact.
/// Fanaticism and upsets are amounts of it.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Happiness(i64);

impl Happiness {
    pub const MAX: Self = Self((1 << 53) - 1);

    pub fn get(self) -> i64 {
        self.0
    }
}

impl std::str::FromStr for Happiness {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let digits = text.trim().strip_suffix(".0").unwrap_or(text.trim());
        digits.parse().ok().filter(|n| (0..=Self::MAX.0).contains(n)).map(Self).ok_or_else(|| {
            Error::new(format!("{} is not a whole number from 0 up", quoted(text)))
                .hint(format!("use 0 to {}, in digits only", grouped(Self::MAX)))
        })
    }
}

impl std::fmt::Display for Happiness {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// Add, then multiply. Every style's response has this form, which lets the store move any
/// number of fans in one statement without knowing what a style is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Reaction {
    pub add: i64,
    pub times: i64,
}

impl Reaction {
    pub const NONE: Self = Self::by(0);

    pub const fn by(add: i64) -> Self {
        Self { add, times: 1 }
    }

    pub fn goes_below_zero(self, happiness: Happiness) -> bool {
        happiness.0 + self.add < 0
    }

    /// Stops at 0 and at the cap.
    pub fn apply(self, happiness: Happiness) -> Happiness {
        Happiness((happiness.0 + self.add).saturating_mul(self.times).clamp(0, Happiness::MAX.0))
    }
}
