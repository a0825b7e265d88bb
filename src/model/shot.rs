//! Where a goal was scored from.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::text::prose::quoted;

keywords! {
    Zone, "zone" {
        InsideBox = "inside_box" | "inside" | "inside_the_box" | "dentro" | "dentro_del_area",
        OutsideBox = "outside_box" | "outside" | "outside_the_box" | "fuera" | "afuera"
            | "fuera_del_area" | "afuera_del_area",
    }
}

impl Zone {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::InsideBox => "inside the box",
            Self::OutsideBox => "outside the box",
        }
    }

    /// The nearest and the farthest that a shot from this zone can be.
    pub fn distances(self) -> (Distance, Distance) {
        match self {
            Self::InsideBox => (Distance::ZERO, Distance::BOX_CORNER),
            Self::OutsideBox => (Distance::BOX_EDGE, Distance::MAX),
        }
    }
}

/// Distance to the middle of the goal. Kept in centimetres so that comparisons are exact;
/// written as metres everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "f64", try_from = "f64")]
pub struct Distance(u16);

impl Distance {
    pub const ZERO: Self = Self(0);
    pub const PENALTY: Self = Self(1100);
    const BOX_EDGE: Self = Self(1650);
    const BOX_CORNER: Self = Self(2610);
    /// The diagonal of the largest legal pitch.
    pub const MAX: Self = Self(15_000);

    /// The zone, where the distance alone settles it.
    pub fn zone(self) -> Option<Zone> {
        if self < Self::BOX_EDGE {
            Some(Zone::InsideBox)
        } else {
            (self > Self::BOX_CORNER).then_some(Zone::OutsideBox)
        }
    }
}

impl From<Distance> for f64 {
    fn from(distance: Distance) -> f64 {
        f64::from(distance.0) / 100.0
    }
}

impl TryFrom<f64> for Distance {
    type Error = Error;

    fn try_from(metres: f64) -> Result<Self> {
        if (0.0..=f64::from(Self::MAX)).contains(&metres) {
            Ok(Self((metres * 100.0).round() as u16))
        } else {
            Err(Error::new(format!("{metres} m is not a distance on a pitch"))
                .hint(format!("use 0 to {}", Self::MAX)))
        }
    }
}

impl FromStr for Distance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = text.trim().trim_end_matches(['m', 'M']).trim().replace(',', ".");
        let plain = number.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
        match number.parse::<f64>() {
            Ok(metres) if plain && !text.contains("mm") => metres.try_into(),
            _ => Err(Error::new(format!("{} is not a distance in metres", quoted(text)))
                .hint("write it as 25 or 25m; metres are the only unit")),
        }
    }
}

impl fmt::Display for Distance {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} m", f64::from(*self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_are_metres_only() {
        assert_eq!("25,5 m".parse::<Distance>().unwrap().to_string(), "25.5 m");
        for text in ["25yd", "25km", "25mm", "-3", "NaN", "1e2", "151", ""] {
            assert!(text.parse::<Distance>().is_err(), "{text}");
        }
    }
}
