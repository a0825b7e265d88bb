//! Keeping each tournament's stored shape in step with its matches.

use super::App;
use super::rules::rulebook::events_needed;
use super::scope::Scope;
use crate::error::Result;
use crate::import::shape::understand;
use crate::model::{EventKind, Match, Tournament, TournamentId};
use crate::notice::{Oddity, Organising};
use crate::store::events::Depth;
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, matches, shapes, withdrawals};

/// A tournament whose shape has just been worked out again. Its events have no names.
pub(super) struct Reshaped {
    pub tournament: Tournament,
    pub oddities: Vec<Oddity>,
}

impl App {
    /// Marks a tournament to be reshaped, at the latest before the operation is committed.
    pub(super) fn touch(&mut self, tournament: TournamentId) {
        self.touched.insert(tournament);
    }

    /// For a change that can alter who won under any rules but the usual ones.
    pub(super) async fn touch_those_with_own_rules(&mut self) -> Result<()> {
        self.touch_all(Which::WithOwnRules).await
    }

    pub(super) async fn touch_all(&mut self, which: Which<'_>) -> Result<()> {
        let all = tournaments::list(&mut self.db, which).await?;
        self.touched.extend(all.iter().map(|info| info.id));
        Ok(())
    }

    /// Reshapes every tournament that has been touched.
    pub(super) async fn reshape(&mut self) -> Result<Vec<Reshaped>> {
        if self.touched.is_empty() {
            return Ok(Vec::new());
        }
        let touched = Selection::Only(std::mem::take(&mut self.touched).into_iter().collect());
        let scope =
            Scope::listed(tournaments::list(&mut self.db, Which::Among(&touched)).await?, "");
        let mut book = self.rulebook().await?;
        let all_rules =
            scope.tournaments.iter().map(|info| book.official(info)).collect::<Result<Vec<_>>>()?;
        let mut kinds = events_needed(all_rules.iter().map(|rules| &**rules));
        kinds.extend(EventKind::CARDS);
        // A match that is stopped by a withdrawal keeps its goals for a reinstatement.
        if withdrawals::are_felt_in(&mut self.db, &touched).await? {
            kinds.push(EventKind::Goal);
        }
        let loaded = self.load_to(&scope, Depth::Whole, &kinds, Depth::Facts).await?;

        let mut all = Vec::new();
        for (mut tournament, rules) in loaded.into_iter().zip(all_rules) {
            let (id, old_shape, old_deductions) =
                (tournament.info.id, tournament.shape.clone(), tournament.deductions.clone());
            let derived =
                |game: &Match| (game.teams.clone(), game.status, game.score, game.forfeit);
            let old_matches: Vec<_> = tournament.matches.iter().map(derived).collect();
            let oddities = understand(&mut tournament, &rules);
            let Self { db, teams, .. } = self;
            for (game, _) in tournament
                .matches
                .iter()
                .zip(old_matches)
                .filter(|(game, old)| derived(game) != *old)
            {
                // This is no change to what its sources or its user said, so no claim is kept.
                matches::update_facts(db, teams, game).await?;
            }
            if tournament.deductions != old_deductions {
                tournaments::replace_deductions(db, teams, id, &tournament.deductions).await?;
            }
            if tournament.shape != old_shape {
                shapes::replace(db, id, &tournament.shape).await?;
            }
            for oddity in oddities
                .iter()
                .filter(|oddity| !matches!(oddity, Oddity::PlaysOnUnqualified { .. }))
            {
                self.notices.push(Organising::Odd {
                    tournament: tournament.info.slug.clone(),
                    oddity: oddity.clone(),
                });
            }
            all.push(Reshaped { tournament, oddities });
        }
        Ok(all)
    }

    /// Reshapes one tournament now, for an operation that goes on to use its shape.
    pub(super) async fn reshape_one(&mut self, id: TournamentId) -> Result<Reshaped> {
        self.touch(id);
        let found = self.reshape().await?.into_iter().find(|one| one.tournament.info.id == id);
        found.ok_or_else(|| crate::error::Error::not_found("the tournament is gone"))
    }
}
