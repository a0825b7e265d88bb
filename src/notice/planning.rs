//! What there can be to tell of draws, timetables and withdrawals.

use std::fmt;

use crate::model::{Break, Date, LateArrival, Match, MatchId, Name, Slug};
use crate::text::prose::{and_list, count};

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
    /// So many matches need a pitch or a referee that another tournament has at the time. The
    /// first is given, with the match that it clashes with.
    BookedElsewhere {
        other: Slug,
        matches: usize,
        games: Box<[Match; 2]>,
        clash: Clash,
    },
    /// One tournament of a festival was planned by itself, around the matches of these.
    PlannedAround {
        festival: Slug,
        others: Vec<Slug>,
    },
    /// So many matches go against a wish. The first is given.
    AgainstWishes {
        matches: usize,
        game: Box<Match>,
        breach: Breach,
    },
    KeptTimesSetByHand {
        games: Vec<Match>,
    },
    /// A match that was to keep its time could not.
    Displaced {
        before: Box<Match>,
        after: Box<Match>,
    },
    /// So many matches have kept a time that is before the start, or runs past the end of the day.
    KeptOutsideTheHours {
        matches: usize,
    },
    NoRefereeFree {
        matches: usize,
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
    Referee { referee: Name },
    Rest { team: Name, minutes: i64 },
    BeforeItsFeeder,
    AfterWhatItFeeds,
}

/// How a match goes against a wish.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Breach {
    Break(Break),
    LateArrival(LateArrival),
    /// Its tournament is kept to other pitches.
    OwnPitches,
    /// It is one of the last matches of its group, and they do not all kick off at once.
    NotTogether,
    /// A team that must be kept apart from one of its own may be playing in the other match.
    Coach {
        other: MatchId,
    },
}

/// A kind of wish, as a reason why a plan does not fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Together,
    Referees,
    OwnPitches,
    LateArrivals,
    Apart,
    Breaks,
}

impl Wish {
    pub const ALL: [Self; 6] = [
        Self::Together,
        Self::Referees,
        Self::OwnPitches,
        Self::LateArrivals,
        Self::Apart,
        Self::Breaks,
    ];

    fn in_words(self) -> &'static str {
        match self {
            Self::Together => "the wish that each group's last matches kick off together",
            Self::Referees => "the number of referees",
            Self::OwnPitches => "keeping a tournament to some of the pitches",
            Self::LateArrivals => "the late arrival of a team",
            Self::Apart => "keeping apart the teams that share a coach",
            Self::Breaks => "the time lost to breaks",
        }
    }
}

/// What keeps the matches from fitting into the time there is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Limit {
    Pitches {
        have: usize,
        need: usize,
        /// A wish without which the pitches would be enough.
        or_without: Option<Wish>,
    },
    /// No number of pitches is enough while all these are kept.
    Wishes(Vec<Wish>),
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
        match self {
            Self::Pitches { have, need, or_without } => {
                write!(f, "that takes {}, not {have}", count(need, "pitch"))?;
                let wish = or_without.map(Wish::in_words);
                wish.map_or(Ok(()), |wish| write!(f, ", because of {wish}"))
            }
            Self::Wishes(all) => {
                write!(f, "that is because of {}", and_list(all.iter().map(|wish| wish.in_words())))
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
