use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::limits::GOALS_PER_TEAM;
use crate::text::prose::quoted;

keywords! {
    Side, "side" { Home = "home", Away = "away" }
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Home, Self::Away];

    #[inline]
    pub fn other(self) -> Self {
        match self {
            Self::Home => Self::Away,
            Self::Away => Self::Home,
        }
    }
}

/// One value for each team of a match. Its small methods are marked for inlining, since the odds call
/// them millions of times and the release is built without link-time optimisation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sides<T> {
    pub home: T,
    pub away: T,
}

pub type Score = Sides<u16>;

impl<T> Sides<T> {
    pub fn new(home: T, away: T) -> Self {
        Self { home, away }
    }

    #[inline]
    pub fn each(mut value: impl FnMut(Side) -> T) -> Self {
        Self { home: value(Side::Home), away: value(Side::Away) }
    }

    #[inline]
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Sides<U> {
        Sides { home: change(self.home), away: change(self.away) }
    }

    /// The same values, the other way round if `swap` is set.
    #[inline]
    pub fn swapped_if(self, swap: bool) -> Self {
        if swap { Self { home: self.away, away: self.home } } else { self }
    }

    #[inline]
    pub fn both(&self) -> [&T; 2] {
        [&self.home, &self.away]
    }

    pub fn swap(&mut self) {
        std::mem::swap(&mut self.home, &mut self.away);
    }
}

impl<T> Sides<Option<T>> {
    /// Both values, if there are both.
    #[inline]
    pub fn zip(self) -> Option<Sides<T>> {
        Some(Sides { home: self.home?, away: self.away? })
    }
}

impl<T: Add<Output = T>> Add for Sides<T> {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { home: self.home + other.home, away: self.away + other.away }
    }
}

impl<T: Ord> Sides<T> {
    #[inline]
    pub fn leader(&self) -> Option<Side> {
        match self.home.cmp(&self.away) {
            Ordering::Greater => Some(Side::Home),
            Ordering::Less => Some(Side::Away),
            Ordering::Equal => None,
        }
    }

    pub fn side_of(&self, value: &T) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self[side] == *value)
    }

    /// The two values in an order that does not depend on who was at home.
    pub fn unordered(&self) -> (&T, &T) {
        if self.home <= self.away { (&self.home, &self.away) } else { (&self.away, &self.home) }
    }
}

impl<T> Index<Side> for Sides<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        match side {
            Side::Home => &self.home,
            Side::Away => &self.away,
        }
    }
}

impl<T> IndexMut<Side> for Sides<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Home => &mut self.home,
            Side::Away => &mut self.away,
        }
    }
}

impl<T: fmt::Display> fmt::Display for Sides<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.home, self.away)
    }
}

impl Score {
    /// Whether a match can go on from this score to the `later` one.
    pub fn is_within(self, later: Self) -> bool {
        self.home <= later.home && self.away <= later.away
    }

    /// Reads one team's number of goals. A spreadsheet may have written 2 as `2.0`.
    pub fn parse_goals(text: &str) -> Result<u16> {
        let (whole, decimals) = text.trim().split_once(['.', ',']).unwrap_or((text.trim(), ""));
        let is_whole = decimals.len() < 3 && decimals.bytes().all(|digit| digit == b'0');
        whole.parse().ok().filter(|&goals| is_whole && goals <= GOALS_PER_TEAM).ok_or_else(|| {
            Error::new(format!("{} is not a number of goals", quoted(text)))
                .hint(format!("use a whole number from 0 to {GOALS_PER_TEAM}"))
        })
    }
}

impl FromStr for Score {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let goals = |text| Self::parse_goals(text).ok();
        text.split_once(['-', '–', '—', '−', ':'])
            .and_then(|(home, away)| Some(Self::new(goals(home)?, goals(away)?)))
            .ok_or_else(|| {
                Error::new(format!("{} is not a score", quoted(text))).hint(format!(
                    "write home goals then away goals, as in 2-1, each at most {GOALS_PER_TEAM}"
                ))
            })
    }
}
