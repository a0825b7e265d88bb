//! What is found amiss in stored tournaments.

use crate::error::Error;
use crate::fans::Happiness;
use crate::model::{EventId, MatchId, Name, Slug};

/// Something in a tournament's matches that its shape cannot account for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Oddity {
    /// The match was played by one team, and its slot now belongs to another.
    SlotContradicted {
        game: MatchId,
        played_by: Name,
        due: Name,
    },
    /// The team plays in a later stage, from a place that does not lead there.
    PlaysOnUnqualified {
        team: Name,
    },
    /// The team is in a later round, although its tie was decided against it.
    PlaysOnRuledOut {
        game: MatchId,
        team: Name,
    },
    /// A slot stays empty until something splits these teams.
    AwaitsLots {
        teams: Vec<Name>,
    },
    /// The slot names a group or a match that does not come before it.
    UnknownFeeder {
        game: MatchId,
        placeholder: Name,
    },
    /// The slot's group or tie is there, and no result in it could fill the slot.
    DeadSlot {
        game: MatchId,
        placeholder: Name,
    },
    /// These matches fit no stage of a declared competition.
    TakenAsFriendlies {
        games: Vec<MatchId>,
    },
    TableInPieces {
        pieces: usize,
        teams: [Name; 2],
    },
    InTwoGroups {
        team: Name,
        groups: [Name; 2],
    },
    /// The team has two matches on one matchday, or two ties in one round.
    TwiceInRound {
        team: Name,
        games: [MatchId; 2],
    },
    /// The team is on the road to the title after the stage in which it went out.
    PlaysOnEliminated {
        team: Name,
        out_in: Option<Name>,
        game: MatchId,
    },
}

impl Oddity {
    /// The later match that an earlier result now contradicts.
    pub fn contradicted_match(&self) -> Option<MatchId> {
        match self {
            Self::SlotContradicted { game, .. } | Self::PlaysOnRuledOut { game, .. } => Some(*game),
            _ => None,
        }
    }

    /// Whether a match was played that the results before it do not lead to.
    pub fn is_a_contradiction(&self) -> bool {
        self.contradicted_match().is_some()
    }
}

/// What a check of the whole database finds.
#[derive(Debug)]
pub enum Fault {
    /// In SQLite's own words.
    Corrupt(String),
    DanglingRow {
        table: String,
        parent: String,
    },
    EventOfOutsider {
        event: EventId,
        game: MatchId,
    },
    UnusableRules {
        tournament: Slug,
        cause: Error,
    },
    InNoStage {
        tournament: Slug,
        game: MatchId,
    },
    Odd {
        tournament: Slug,
        oddity: Oddity,
    },
    StoredTwice {
        tournament: Slug,
        game: MatchId,
        other: MatchId,
    },
    NoScore {
        tournament: Slug,
        game: MatchId,
    },
    GoalsDoNotFit {
        tournament: Slug,
        game: MatchId,
        cause: Error,
    },
    WrongHappiness {
        fan: Name,
        stored: Happiness,
        replayed: Happiness,
    },
}
