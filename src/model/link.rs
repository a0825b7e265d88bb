//! The secret links by which people reach a shared tournament or festival.

use serde::Deserialize;

use super::{Festival, FestivalId, LinkId, Name, TournamentId, TournamentInfo};

keywords! {
    LinkRole, "role" { Scorer = "scorer", Organiser = "organiser" }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Link {
    pub id: LinkId,
    pub role: LinkRole,
    /// A scorer with none reaches every match that is shared.
    pub pitch: Option<Name>,
    /// Whose it is, for the log.
    pub label: Name,
    /// In seconds since 1970.
    pub made_at: i64,
}

/// What links and a log belong to: one tournament, or a festival with the tournaments that it has now.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Realm {
    pub festival: Option<FestivalId>,
    pub tournaments: Vec<TournamentId>,
}

impl Realm {
    /// Its tournament, unless it is a festival.
    pub fn lone_tournament(&self) -> Option<TournamentId> {
        if self.festival.is_some() { None } else { self.tournaments.first().copied() }
    }

    /// Whether a change of this festival and these tournaments touched nothing outside the realm.
    pub fn encloses(&self, festival: Option<FestivalId>, tournaments: &[TournamentId]) -> bool {
        tournaments.iter().all(|id| self.tournaments.contains(id))
            && if festival.is_some() { festival == self.festival } else { !tournaments.is_empty() }
    }
}

impl From<&TournamentInfo> for Realm {
    fn from(tournament: &TournamentInfo) -> Self {
        Self { festival: None, tournaments: vec![tournament.id] }
    }
}

impl From<&Festival> for Realm {
    fn from(festival: &Festival) -> Self {
        let tournaments = festival.tournaments.iter().map(|info| info.id).collect();
        Self { festival: Some(festival.id), tournaments }
    }
}
