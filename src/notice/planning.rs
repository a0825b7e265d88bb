//! What there can be to tell of draws, timetables and withdrawals.

use std::fmt;

use crate::model::{Date, Match, MatchId, Name, Slug};
use crate::text::prose::count;

#[derive(Debug)]
pub enum Planning {
    Shuffled {
        seed: u64,
    },
    NoThirdPlace {
        teams: usize,
    },
    NoPlate {
        teams: usize,
    },
    /// Placement matches were asked for, and one table gives every team its place.
    TableRanksAll,
    /// The draw that was replaced has supplied some of the format.
    KeptFormat,
    /// A list of teams has these columns, and the draw had no use for them.
    UnusedColumns {
        columns: Vec<&'static str>,
        has_groups: bool,
    },
    Ranking(RankingDoubt),
    NoKnockoutYet {
        tournament: Slug,
    },
    KnockoutStands {
        tournament: Slug,
    },
    RunsOver {
        last_day: Date,
        limit: Limit,
    },
    SkipsNothing {
        day: Date,
    },
    Clash {
        game: MatchId,
        other: Box<Match>,
        clash: Clash,
    },
    /// A pitch or a team is in both matches at once.
    DoubleBooking {
        tournament: Slug,
        games: Box<[Match; 2]>,
        clash: Clash,
    },
    /// So many matches of a team that was reinstated are in the way of other matches.
    RestoredIntoClashes {
        tournament: Slug,
        team: Name,
        matches: usize,
    },
    TableStands {
        team: Name,
    },
    NotInCalendar {
        matches: usize,
    },
}

/// What keeps the ranking of a tournament's teams from being final and certain.
#[derive(Debug)]
pub enum RankingDoubt {
    ToPlay { matches: usize },
    LevelTies { ties: usize },
    Unplaced { matches: usize, are_all: bool },
    LastOfTitles { title: Name },
}

/// How one match gets in the way of another.
#[derive(Debug)]
pub enum Clash {
    Pitch { pitch: Name },
    Team { team: Name },
    Rest { team: Name, minutes: i64 },
    BeforeItsFeeder,
    AfterWhatItFeeds,
}

/// What keeps the matches from fitting into the time there is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Pitches {
        have: usize,
        need: usize,
    },
    Rest {
        minutes: i64,
    },
    Length {
        minutes: i64,
    },
    /// They must follow matches that are on a later day.
    FirstDay,
}

/// It is the cause of an error as well as part of a notice.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let anyhow = "too long, on any number of pitches";
        match *self {
            Self::Pitches { have, need } => {
                write!(f, "that takes {}, not {have}", count(need, "pitch"))
            }
            Self::FirstDay => write!(
                f,
                "that is too early, since other matches of those teams have to come first"
            ),
            Self::Rest { minutes } => write!(f, "a rest of {minutes} minutes is {anyhow}"),
            Self::Length { minutes } => write!(f, "matches of {minutes} minutes are {anyhow}"),
        }
    }
}
