//! Keeping viewers from the tables of a young age group, and from whatever gives them away.

use super::{Right, forbidden};
use crate::app::App;
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{Tournament, TournamentInfo};
use crate::notice::Omission;
use crate::standings::TitleResult;

impl App {
    /// Whoever holds a link sees every table.
    pub fn hides_tables_of(&self, tournament: &TournamentInfo) -> bool {
        tournament.hides_tables && !self.visitor.has(Right::Score)
    }

    /// Narrows a question that ranks teams to the tournaments whose tables the visitor may see. For
    /// the rest of the operation the others do not exist, so that no report can reach them by name.
    pub(in crate::app) fn with_open_tables(&mut self, mut scope: Scope) -> Result<Scope> {
        if self.visitor.has(Right::Score) {
            return Ok(scope);
        }
        let hidden: Vec<TournamentInfo> =
            self.shared_tournaments()?.into_iter().filter(|info| info.hides_tables).collect();
        if let Some(realm) = &mut self.shared {
            realm.tournaments.retain(|id| hidden.iter().all(|info| info.id != *id));
        }
        let left_out = scope.take_out(|info| info.hides_tables);
        if left_out.is_empty() {
            return Ok(scope);
        } else if scope.tournaments.is_empty() {
            return Err(forbidden("the organiser does not show the tables and odds here"));
        }
        let tournaments = left_out.into_iter().map(|info| info.name).collect();
        scope.left_out.push(Omission::HiddenTables { tournaments });
        Ok(scope)
    }

    /// Blanks the titles that a hidden table decides. Returns whether the main title is one of them.
    pub(in crate::app) fn withhold_titles(
        &self,
        tournament: &Tournament,
        titles: &mut [TitleResult],
    ) -> bool {
        let mut withholds_main = false;
        for title in titles.iter_mut().filter(|_| self.hides_tables_of(&tournament.info)) {
            if tournament.shape.stages[title.stage].as_knockout().is_none() {
                (title.winner, title.runner_up) = (None, None);
                withholds_main |= title.is_main;
            }
        }
        withholds_main
    }
}
