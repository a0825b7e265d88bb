//! Telling which slots a file's results fill, before any of them is stored.

use std::sync::Arc;

use foldhash::HashMap;

use crate::app::App;
use crate::error::Result;
use crate::import::merge::facing;
use crate::model::{EventKind, Match, MatchId, Tournament, TournamentInfo};
use crate::rules::Rules;
use crate::shape::{self, StoredShapeFacts};
use crate::store::Selection;

/// A copy of a tournament in which results are tried out, to see which slots they fill.
pub struct TrialTournament {
    tournament: Tournament,
    rules: Arc<Rules>,
    ledger: StoredShapeFacts,
}

impl TrialTournament {
    pub fn load(app: &mut App, info: &TournamentInfo) -> Result<Self> {
        Ok(Self {
            tournament: app.load_one(info.clone(), EventKind::ALL)?,
            rules: app.rulebook()?.official(info)?,
            ledger: app.ledger(&Selection::one(info.id))?,
        })
    }

    /// Each result is a stored match with its row. Returns the matches that have slots.
    pub fn advance(&mut self, results: &[(&Match, &Match)]) -> Vec<Match> {
        let rows: HashMap<MatchId, &Match> =
            results.iter().map(|(stored, row)| (stored.id, *row)).collect();
        for game in self.tournament.matches.iter_mut().filter(|game| game.score.is_none()) {
            let Some(row) =
                rows.get(&game.id).filter(|row| row.teams.unordered() == game.teams.unordered())
            else {
                continue;
            };
            let Match { status, score, shootout, decision, forfeit, .. } = facing(game, row);
            *game = Match { status, score, shootout, decision, forfeit, ..game.clone() };
        }
        shape::update(&mut self.tournament, &self.rules, &mut self.ledger);
        self.tournament.matches.iter().filter(|game| game.has_placeholder()).cloned().collect()
    }
}
