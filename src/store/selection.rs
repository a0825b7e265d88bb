//! Which tournaments or matches a query covers.

use super::sql;
use crate::model::{MatchId, PlayerId, TeamId, TournamentId};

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
    /// The matches of any of these teams, or of all if there are none.
    OfAny(&'a Selection, &'a [TeamId]),
    WithEventsOf(PlayerId),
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
            Self::OfAny(selection, teams) => {
                format!("{} AND {}", selection.on("m.tournament_id"), has_any(teams))
            }
            Self::WithEventsOf(player) => {
                format!("m.id IN (SELECT match_id FROM events WHERE player_id = {player})")
            }
            Self::WithLiveGoals => "m.id IN (SELECT match_id FROM events WHERE live)".into(),
        }
    }
}

/// An SQL condition that `column` is one of the teams. No teams means any.
pub(super) fn is_any(column: &str, teams: &[TeamId]) -> String {
    match teams {
        [] => "TRUE".into(),
        _ => format!("{column} IN ({})", sql::numbers(teams.iter().map(|team| team.0))),
    }
}

/// The same of either side of a match.
pub(super) fn has_any(teams: &[TeamId]) -> String {
    format!("({} OR {})", is_any("home_id", teams), is_any("away_id", teams))
}
