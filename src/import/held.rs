//! What an import has to go on: the matches that are held, and the sources that they came from.

use foldhash::HashMap;

use crate::formats::Format;
use crate::model::{Claim, Match, StoredMatch};

/// A match that the database knows of.
pub struct Held {
    /// `None` if the user removed it.
    pub stored: Option<StoredMatch>,
    pub claims: Vec<Claim>,
    pub baseline: Option<Match>,
    /// The user made it, so no source can take it away.
    pub typed: bool,
}

impl Held {
    pub fn versions(&self) -> impl Iterator<Item = &Match> {
        self.stored
            .iter()
            .map(|stored| &stored.game)
            .chain(self.claims.iter().map(|claim| &claim.game))
    }

    pub fn claim_of(&self, source: i64) -> Option<&Claim> {
        self.claims.iter().find(|claim| claim.from.source == source)
    }
}

/// The source that is being imported, among all that are known.
pub struct Sources {
    pub current: i64,
    /// It is known only by having the name of a file that is gone, so it may be another file.
    pub has_moved: bool,
    pub formats: HashMap<i64, Format>,
}

impl Sources {
    pub fn format(&self) -> Format {
        self.formats[&self.current]
    }

    pub fn format_of(&self, claim: &Claim) -> Option<Format> {
        self.formats.get(&claim.from.source).copied()
    }

    /// Whether this is what a file of the current format once said, and has since dropped.
    pub fn supersedes(&self, claim: &Claim) -> bool {
        claim.is_retired() && self.format_of(claim) == Some(self.format())
    }
}
