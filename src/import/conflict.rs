//! Where sources disagree with each other, or with the user. Events go by their labels.

use crate::formats::Format;
use crate::model::{KickOff, Name, Score};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conflict {
    /// A lower source has another value. `goal` is blank for a fact of the whole match.
    Differs {
        fact: Fact,
        goal: String,
        kept: String,
        source: Format,
        other: String,
    },
    /// A lower source lists a goal that the score has no room for.
    NoRoom {
        source: Format,
        goal: String,
    },
    /// A goal has the distance and the zone of what a lower source takes for an own goal.
    PlacedByOwnGoal {
        source: Format,
        goal: String,
    },
    Kept(KeptEdit),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Date,
    Score,
    Shootout,
    ShootoutWinner,
    Scorer,
    Minute,
    OwnGoal,
    Penalty,
    Distance,
    Zone,
}

/// What the user recorded, and an import left as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeptEdit {
    Date,
    KickOff { imported: KickOff },
    Pitch { imported: Name },
    Shootout,
    Score { imported: Score },
    Goals { making: Score, imported: Score },
    ScoreWithoutRoom { event: String },
    Event { event: String },
}
