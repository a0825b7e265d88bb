//! How far a match is played on from a changed goal, or why it is not.

use std::fmt;

use crate::model::{Clock, Match};
use crate::standings::replay::NoTurningPoint;

/// Where the estimate for the rest of a match stops.
#[derive(Clone, Copy, Debug)]
pub enum Until {
    HalfTime,
    /// The rules count no goal after this minute.
    Minute(u8),
    EndOfNormalTime,
    EndOfExtraTime,
    GoldenGoal,
}

impl fmt::Display for Until {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::HalfTime => f.write_str("half time"),
            Self::Minute(minute) => write!(f, "minute {minute}"),
            Self::EndOfNormalTime => f.write_str("the end of normal time"),
            Self::EndOfExtraTime => f.write_str("the end of extra time"),
            Self::GoldenGoal => f.write_str("a golden goal or the end of extra time"),
        }
    }
}

/// Why a match with a changed goal has no estimate.
#[derive(Clone, Copy, Debug)]
pub enum NotPlayedOn {
    NoTurningPoint(NoTurningPoint),
    /// The rules count no goal from this time on.
    NoGoalCounts(Clock),
    /// The goal is one of extra time, and the rules end the match before that.
    NoExtraTime,
    GoldenGoal,
}

impl NotPlayedOn {
    pub fn sentence(self, game: &Match) -> String {
        let why = match self {
            Self::NoTurningPoint(NoTurningPoint::SeveralChanges) => {
                "more than one of its goals is changed".into()
            }
            Self::NoTurningPoint(NoTurningPoint::UntimedGoals) => {
                "the minutes of its goals are not all on record, so the score at that moment is unknown".into()
            }
            Self::NoGoalCounts(time) => format!("these rules count no goal from minute {time} on"),
            Self::NoExtraTime => "the match would have had no extra time".into(),
            Self::GoldenGoal => "a golden goal would have ended the match".into(),
        };
        format!("There is no estimate for the rest of {}, because {why}.", game.pairing())
    }
}
