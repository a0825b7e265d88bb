//! The lengths of time, and the pitches, that an organiser types.

use std::str::FromStr;

use chrono::TimeDelta;

use crate::error::{Error, Result};
use crate::limits::{MATCH_MINUTES, PITCHES};
use crate::model::Name;
use crate::text::prose::quoted;

/// `2x12`, `2 x 10 min`, or `1x20`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Periods {
    /// Of the whole match.
    pub minutes: u8,
    pub has_half_time: bool,
}

impl FromStr for Periods {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (periods, each) = text.split_once(['x', 'X', '×', '*'])?;
            let periods @ 1..=2 = periods.trim().parse::<u8>().ok()? else { return None };
            let each = span(each.trim().trim_end_matches(['.', '\'', '’', '′']), "m")?;
            let minutes = u8::try_from(each.num_minutes()).ok()?.checked_mul(periods)?;
            (2..=MATCH_MINUTES)
                .contains(&minutes)
                .then_some(Self { minutes, has_half_time: periods == 2 })
        };
        read().ok_or_else(|| {
            Error::new(format!("{} is not the length of a match", quoted(text)))
                .hint(format!("write it as 2x12, or as 1x20 with no half time, up to {MATCH_MINUTES} minutes in all"))
        })
    }
}

/// A number of pitches, which are then called 1, 2 and so on; or their names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pitches(pub Vec<Name>);

impl FromStr for Pitches {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let names: Vec<Name> = match text.trim().parse::<f64>() {
            Ok(number) if number.fract() != 0.0 || number > PITCHES as f64 => vec![],
            Ok(number) => {
                (1..=number as usize).map(|pitch| Name::known(pitch.to_string())).collect()
            }
            Err(_) => text.split(',').map(str::parse).collect::<Result<_>>()?,
        };
        if !(1..=PITCHES).contains(&names.len()) {
            return Err(Error::new(format!("there must be from 1 to {PITCHES} pitches"))
                .hint("give their number, or their names"));
        }
        let mut seen = foldhash::HashSet::default();
        match names.iter().find(|name| !seen.insert(name.key())) {
            Some(name) => {
                Err(Error::new(format!("the pitch {name} is listed twice")).hint("list each once"))
            }
            None => Ok(Self(names)),
        }
    }
}

/// A positive number, and the unit after it.
fn span(text: &str, usual_unit: &str) -> Option<TimeDelta> {
    let text = text.trim().trim_start_matches('+').to_lowercase();
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let minutes = match if unit.is_empty() { usual_unit } else { unit.trim().trim_end_matches('s') }
    {
        "m" | "min" | "minute" => 1,
        "h" | "hour" => 60,
        "d" | "day" => 24 * 60,
        "w" | "week" => 7 * 24 * 60,
        _ => return None,
    };
    let span = TimeDelta::minutes(minutes * i64::from(number.parse::<u16>().ok()?));
    (span > TimeDelta::zero() && span <= TimeDelta::days(366)).then_some(span)
}

pub fn days(text: &str) -> Result<u16> {
    let whole = span(text, "d").filter(|span| *span == TimeDelta::days(span.num_days()));
    whole.map(|span| span.num_days() as u16).ok_or_else(|| {
        Error::new(format!("{} is not a number of days", quoted(text)))
            .hint("write it as 7d or 2w, up to a year")
    })
}

pub fn delay(text: &str) -> Result<TimeDelta> {
    let earlier = text.trim().strip_prefix('-');
    earlier.map_or(span(text, "m"), |text| span(text, "m").map(|span| -span)).ok_or_else(|| {
        Error::new(format!("{} is not a delay", quoted(text)))
            .hint("give minutes, as in 15, or write 1h or 7d, up to a year")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_is_read_as_people_write_it_or_refused() {
        let minutes = |text: &str| text.parse().ok().map(|periods: Periods| periods.minutes);
        assert_eq!(["2x12", "2 × 45", "1X20"].map(minutes), [24, 90, 20].map(Some));
        assert_eq!(
            ["2 x 10 min", "2x10mins.", "2 x 10 minutes", "2x10'"].map(minutes),
            [Some(20); 4]
        );
        assert_eq!(["12", "2x0", "2x46", "4x10", "2x200"].map(minutes), [None; 5]);
        assert_eq!(
            ["7d", "7", "2 weeks", "12h", "0d"].map(|text| days(text).ok()),
            [Some(7), Some(7), Some(14), None, None]
        );
        assert_eq!(delay("1h").unwrap(), delay("60").unwrap());
        let pitches = |text: &str| text.parse().ok().map(|pitches: Pitches| pitches.0.len());
        assert_eq!(["3", "North, South", "4,7"].map(pitches), [3, 2, 2].map(Some));
        assert_eq!(["0", "-1", "2.5", "1e9", "A,a", "A,"].map(pitches), [None; 6]);
    }
}
