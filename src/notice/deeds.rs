//! What someone has done on the site, to tell them and for the log.

use crate::model::{Deduction, Event, Match, Name};

/// A match is as the deed left it.
#[derive(Debug)]
pub enum Deed {
    KickedOff(Box<Match>),
    Recorded(Box<Match>, Event),
    Detailed(Box<Match>, Event),
    TookBack(Box<Match>, Event),
    /// Its score, its shoot-out, a forfeit, or that it is called off.
    Settled(Box<Match>),
    Reopened(Box<Match>),
    PutBack(Box<Match>),
    Moved(Box<Match>),
    Added(Box<Match>),
    Removed(Box<Match>),
    Drew {
        matches: usize,
    },
    Planned {
        matches: usize,
    },
    Delayed {
        matches: usize,
    },
    Withdrew {
        team: Name,
    },
    Reinstated {
        team: Name,
    },
    Deducted(Deduction),
    ClearedDeductions {
        team: Name,
    },
    DrewLots {
        order: Vec<Name>,
    },
    RenamedTeam {
        from: Name,
        to: Name,
    },
    ChangedSettings,
    RemovedTournament {
        name: Name,
    },
    MadeLink {
        label: Name,
    },
    RevokedLink {
        label: Name,
    },
    Undid {
        what: String,
    },
    AddedFan {
        name: Name,
    },
    SavedRules {
        name: Name,
    },
    RemovedRules {
        name: Name,
    },
    Imported {
        tournaments: usize,
        matches: usize,
    },
    /// What was asked for was so already.
    Nothing,
}
