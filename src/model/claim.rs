//! A match with the sources that it came from.

use serde::{Deserialize, Serialize};

use super::{Date, KickOff, Match, Name, TournamentId};

/// A source, and a match's place in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SourceRow {
    pub source: i64,
    pub row: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Claim {
    pub from: SourceRow,
    pub game: Match,
}

impl Claim {
    /// Its source once said this, and has since dropped the match.
    pub fn is_retired(&self) -> bool {
        self.from.source < 0
    }
}

#[derive(Clone, Debug)]
pub struct StoredMatch {
    pub tournament: TournamentId,
    /// Set while the match is exactly what one source says.
    pub sole_source: Option<SourceRow>,
    pub game: Match,
}

/// When and where a match is to be played.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
pub struct Appointment {
    pub date: Option<Date>,
    pub kick_off: Option<KickOff>,
    pub pitch: Option<Name>,
}
