//! What an import has to go on: the matches that are held, and the sources that they came from.

use foldhash::HashMap;

use crate::formats::Format;
use crate::model::{Appointment, Claim, Match, StoredMatch};

/// A match that the database knows of.
#[derive(Default)]
pub struct KnownMatch {
    /// `None` if the user removed it.
    pub stored: Option<StoredMatch>,
    pub claims: Vec<Claim>,
    pub baseline: Option<Match>,
    /// The user made it, so no source can take it away.
    pub typed: bool,
    /// It has its place in a stage that was drawn or scheduled.
    pub is_drawn: bool,
    /// What the planner last gave it, which yields to a file.
    pub planned: Option<Appointment>,
}

impl KnownMatch {
    /// A match that is exactly what its one source says.
    pub fn of_one_source(stored: StoredMatch) -> Self {
        let claim = stored.sole_source.map(|from| Claim { from, game: stored.game.clone() });
        Self { claims: claim.into_iter().collect(), stored: Some(stored), ..Self::default() }
    }

    pub fn game(&self) -> Option<&Match> {
        self.stored.as_ref().map(|stored| &stored.game)
    }

    pub fn has_teams_of(&self, game: &Match) -> bool {
        self.versions().next().is_some_and(|own| own.teams.unordered() == game.teams.unordered())
    }

    pub fn versions(&self) -> impl Iterator<Item = &Match> {
        self.game().into_iter().chain(self.claims.iter().map(|claim| &claim.game))
    }

    pub fn claim_of(&self, source: i64) -> Option<&Claim> {
        self.claims.iter().find(|claim| claim.from.source == source)
    }
}

/// The source that is being imported, among all that are known.
#[derive(Default)]
pub struct Sources {
    pub current: i64,
    /// The user wants whatever it no longer has to be removed.
    pub is_sync: bool,
    /// The sources that hold what it once had and has dropped.
    pub earlier_versions: Vec<i64>,
    /// The name of each file without its folder, and without the marks of a copy such as ` (1)`.
    pub names: HashMap<i64, String>,
    pub formats: HashMap<i64, Format>,
}

impl Sources {
    pub fn format(&self) -> Format {
        self.formats[&self.current]
    }

    pub fn format_of(&self, claim: &Claim) -> Option<Format> {
        self.formats.get(&claim.from.source).copied()
    }

    /// Whether a source is called what the current one is, or what a copy of it would be.
    pub fn is_named_like(&self, source: i64) -> bool {
        self.names.get(&source).is_some_and(|name| self.names.get(&self.current) == Some(name))
    }

    /// Whether this is what a file of the current format once said, and has since dropped.
    pub fn supersedes(&self, claim: &Claim) -> bool {
        claim.is_retired() && self.format_of(claim) == Some(self.format())
    }
}
