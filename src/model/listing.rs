//! What a fixture list says of a match, beyond its teams and its day.

use std::fmt;
use std::str::FromStr;

use chrono::{NaiveTime, Timelike};
use serde::{Deserialize, Serialize};

use super::{Name, Side, Sides, UtcOffset};
use crate::error::{Error, Result};
use crate::text::prose::quoted;
use crate::text::spelling::keyword;

/// `None` always means "not known".
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Listing {
    /// What a slot such as `W73` calls it.
    pub number: Option<u32>,
    /// Its matchday.
    pub round: Option<u16>,
    pub leg: Option<Leg>,
    pub kick_off: Option<KickOff>,
    /// That of the clock at the ground, which the kick-off is by.
    pub utc_offset: Option<UtcOffset>,
    pub pitch: Option<Name>,
    pub ground: Option<Ground>,
    pub referee: Option<Name>,
    /// Someone chose its day or its kick-off, or moved it to another pitch, so a new plan leaves it alone.
    pub time_set_by_hand: bool,
}

impl Listing {
    /// These facts, with the gaps filled from `other`.
    pub fn or(self, other: &Self) -> Self {
        Self {
            number: self.number.or(other.number),
            round: self.round.or(other.round),
            leg: self.leg.or(other.leg),
            kick_off: self.kick_off.or(other.kick_off),
            utc_offset: self.utc_offset.or(other.utc_offset),
            pitch: self.pitch.or_else(|| other.pitch.clone()),
            ground: self.ground.or(other.ground),
            referee: self.referee.or_else(|| other.referee.clone()),
            time_set_by_hand: self.time_set_by_hand || other.time_set_by_hand,
        }
    }
}

keywords! {
    /// Which match of its tie a source says that it is.
    Leg, "leg" { First = "1" | "first", Second = "2" | "second", Replay = "replay" }
}

keywords! {
    /// Whose ground it is. A host may well be listed second.
    Ground, "ground" { Home = "home", Away = "away", Neutral = "neutral" }
}

impl Ground {
    pub fn of_home_team_unless(neutral: bool) -> Self {
        if neutral { Self::Neutral } else { Self::Home }
    }

    /// At a tournament in one place, only a host is at home.
    pub fn at_finals(is_host: Sides<bool>) -> Self {
        match is_host.leader() {
            Some(Side::Home) => Self::Home,
            Some(Side::Away) => Self::Away,
            None => Self::Neutral,
        }
    }

    pub fn is_home_for(self, side: Side) -> bool {
        matches!((self, side), (Self::Home, Side::Home) | (Self::Away, Side::Away))
    }

    pub fn swapped(self) -> Self {
        match self {
            Self::Home => Self::Away,
            Self::Away => Self::Home,
            Self::Neutral => Self::Neutral,
        }
    }
}

/// The time on the clock at the ground, written as `09:30`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct KickOff {
    hour: u8,
    minute: u8,
}

impl KickOff {
    /// The time in a cell such as `13/06/2026 19:00`, if there is one.
    pub fn after_date(text: &str) -> Option<Self> {
        let before_colon = &text[..text.find(':')?];
        text[before_colon.rfind([' ', 'T'])? + 1..].parse().ok()
    }

    pub fn minutes_into_day(self) -> u16 {
        u16::from(self.hour) * 60 + u16::from(self.minute)
    }

    fn read(text: &str) -> Option<Self> {
        let clock_length = text.find(|c: char| !c.is_ascii_digit() && !":.h".contains(c));
        let (clock, rest) = text.split_at(clock_length.unwrap_or(text.len()));
        let mut parts = clock.split([':', '.', 'h']);
        let hour: u8 = parts.next()?.parse().ok()?;
        let minutes = parts.next().filter(|digits| digits.len() == 2);
        let minute = minutes.and_then(|digits| digits.parse::<u8>().ok());
        // Whatever else follows is a time zone, which `UtcOffset` reads.
        let (hour, minute) = match (keyword(rest).replace('_', "").get(..2), hour) {
            (Some("am"), 1..=12) => (hour % 12, minute.unwrap_or(0)),
            (Some("pm"), 1..=12) => (hour % 12 + 12, minute.unwrap_or(0)),
            _ => (hour, minute?),
        };
        (hour < 24 && minute < 60).then_some(Self { hour, minute })
    }
}

impl FromStr for KickOff {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::read(text.trim()).ok_or_else(|| {
            Error::new(format!("{} is not a time of day", quoted(text)))
                .hint("write it as 09:30 or 19:00")
        })
    }
}

impl fmt::Display for KickOff {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:02}:{:02}", self.hour, self.minute)
    }
}

impl From<KickOff> for NaiveTime {
    fn from(time: KickOff) -> Self {
        Self::from_hms_opt(time.hour.into(), time.minute.into(), 0).unwrap_or_default()
    }
}

impl From<NaiveTime> for KickOff {
    fn from(time: NaiveTime) -> Self {
        Self { hour: time.hour() as u8, minute: time.minute() as u8 }
    }
}

stored_as_text!(KickOff);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_times_as_people_write_them() {
        for (text, expected) in [
            ("9:30", "09:30"),
            ("16:00 UTC-3", "16:00"),
            ("19.45", "19:45"),
            ("20h45", "20:45"),
            ("15:00:00.000", "15:00"),
            ("7:30 p.m.", "19:30"),
            ("3pm", "15:00"),
            ("12:15 AM", "00:15"),
        ] {
            assert_eq!(text.parse::<KickOff>().unwrap().to_string(), expected);
        }
        for text in ["", "24:00", "9:75", "9", "9:5", "noon", "0.625"] {
            assert!(text.parse::<KickOff>().is_err(), "{text}");
        }
    }

    #[test]
    fn finds_the_time_after_a_date() {
        let found = |text| KickOff::after_date(text).map(String::from);
        assert_eq!(found("13/06/2031 7:05 pm").as_deref(), Some("19:05"));
        assert_eq!(found("2031-06-13T09:30:00").as_deref(), Some("09:30"));
        assert_eq!(found("13.06.2031"), None);
    }
}
