//! All SQL, one file for each subject.

pub mod claims;
pub mod events;
mod failure;
pub mod fans;
mod frozen;
pub mod integrity;
pub mod matches;
mod open;
pub mod players;
pub mod rule_sets;
pub mod shapes;
mod sql;
pub mod tallies;
pub mod teams;
pub mod tournaments;

pub use open::{Db, Opened};

use crate::model::TournamentId;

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
    fn on(&self, column: &str) -> String {
        match self {
            Self::All => "TRUE".into(),
            Self::Only(ids) => format!("{column} IN ({})", sql::numbers(ids.iter().map(|id| id.0))),
        }
    }
}
