//! Which tournaments or matches a query covers.

use super::sql;
use crate::model::{MatchId, TeamId, TournamentId};

/// Which tournaments a query covers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Selection {
    All,
    Only(Vec<TournamentId>),
}

impl Selection {
    pub fn one(tournament: TournamentId) -> Self {
        Self::Only(vec![tournament])
    }

    /// An SQL condition on `column`.
    pub(super) fn on(&self, column: &str) -> String {
        match self {
            Self::All => "TRUE".into(),
            Self::Only(ids) => format!("{column} IN ({})", sql::numbers(ids.iter().map(|id| id.0))),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Which<'a> {
    Id(MatchId),
    In(&'a Selection),
    /// The matches of one team, or between two.
    Of(&'a Selection, TeamId, Option<TeamId>),
    WithLiveGoals,
}

impl Which<'_> {
    pub(super) fn condition(self) -> String {
        let plays = |team: TeamId| format!("{team} IN (m.home_id, m.away_id)");
        match self {
            Self::Id(id) => format!("m.id = {id}"),
            Self::In(selection) => selection.on("m.tournament_id"),
            Self::Of(selection, team, other) => {
                let other = other.map_or("TRUE".into(), plays);
                format!("{} AND {} AND {other}", selection.on("m.tournament_id"), plays(team))
            }
            Self::WithLiveGoals => "m.id IN (SELECT match_id FROM events WHERE live)".into(),
        }
    }
}
