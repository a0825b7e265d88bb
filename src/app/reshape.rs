//! Keeping each tournament's stored shape in step with its matches.

use foldhash::HashMap;

use super::App;
use super::scope::Scope;
use crate::error::Result;
use crate::model::{EventKind, Match, MatchId, Shape, Tournament, TournamentId};
use crate::notice::{Oddity, Organising};
use crate::rules::FactsNeeded;
use crate::shape::{self, StoredShapeFacts};
use crate::store::events::Depth;
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, matches, shapes, withdrawals};

/// A tournament whose shape has just been brought up to date. Its events have no names.
pub(super) struct Reshaped {
    pub tournament: Tournament,
    pub oddities: Vec<Oddity>,
}

/// Why a tournament is to be reshaped. The later reason includes the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Touch {
    Changed,
    /// It has come from format 2, so a draw may have to be recognised in it first.
    Upgraded,
}

/// All of a match that reshaping may change.
fn derived(game: &Match) -> impl PartialEq + use<> {
    let sides = (game.teams.clone(), game.placeholders.clone());
    (
        sides,
        game.phase.clone(),
        game.friendly,
        game.status,
        game.score,
        game.forfeit,
        game.own_minutes(),
    )
}

impl App {
    /// Marks a tournament to be reshaped, at the latest before the operation is committed.
    pub(super) fn touch(&mut self, tournament: TournamentId) {
        self.touch_as(tournament, Touch::Changed);
    }

    pub(super) fn touch_as(&mut self, tournament: TournamentId, reason: Touch) {
        let known = self.touched.entry(tournament).or_insert(reason);
        *known = reason.max(*known);
    }

    /// For a change that can alter who won under any rules but the usual ones.
    pub(super) fn touch_those_with_own_rules(&mut self) -> Result<()> {
        self.touch_all(Which::WithOwnRules, Touch::Changed)
    }

    pub(super) fn touch_all(&mut self, which: Which<'_>, reason: Touch) -> Result<()> {
        for info in tournaments::list(&mut self.db, which)? {
            self.touch_as(info.id, reason);
        }
        Ok(())
    }

    pub(super) fn ledger(&mut self, selection: &Selection) -> Result<StoredShapeFacts> {
        let typed = matches::typed(&mut self.db, selection)?;
        Ok(StoredShapeFacts { typed, last_ids: shapes::last_ids(&mut self.db)? })
    }

    pub(super) fn shape_of(&mut self, id: TournamentId) -> Result<Shape> {
        let mut found = shapes::load(&mut self.db, &self.teams, &Selection::one(id))?;
        Ok(found.remove(&id).unwrap_or_default())
    }

    /// Stores a shape that was drawn, edited or read from a file, for the next reshaping to build on.
    pub(super) fn save_shape(&mut self, id: TournamentId, mut shape: Shape) -> Result<()> {
        let before = self.shape_of(id)?;
        shape.give_ids(&mut shapes::last_ids(&mut self.db)?);
        self.touch(id);
        let mut changes = shapes::Changes::default();
        changes.add(&self.teams, id, &before, &shape)?;
        shapes::update(&mut self.db, changes)
    }

    /// Reshapes every tournament that has been touched.
    pub(super) fn reshape(&mut self) -> Result<Vec<Reshaped>> {
        if self.touched.is_empty() {
            return Ok(Vec::new());
        }
        let reasons = std::mem::take(&mut self.touched);
        let touched = Selection::Only(reasons.keys().copied().collect());
        let scope = Scope::listed(tournaments::list(&mut self.db, Which::Among(&touched))?, "");
        let mut book = self.rulebook()?;
        let all_rules =
            scope.tournaments.iter().map(|info| book.official(info)).collect::<Result<Vec<_>>>()?;
        let mut kinds = FactsNeeded::by(all_rules.iter().map(|rules| &**rules)).events;
        kinds.extend(EventKind::CARDS);
        // A match that is stopped by a withdrawal keeps its goals for a reinstatement.
        if withdrawals::are_felt_in(&mut self.db, &touched)? {
            kinds.push(EventKind::Goal);
        }
        let loaded = self.load_to(&scope, Depth::Whole, &kinds, Depth::Facts)?;
        let mut ledger = self.ledger(&touched)?;

        let (mut all, mut changes, mut restaged) =
            (Vec::new(), shapes::Changes::default(), Vec::new());
        for (mut tournament, rules) in loaded.into_iter().zip(all_rules) {
            let (id, old_shape, old_deductions) =
                (tournament.info.id, tournament.shape.clone(), tournament.deductions.clone());
            let old_matches: HashMap<MatchId, _> =
                tournament.all_matches().map(|game| (game.id, derived(game))).collect();
            if reasons[&id] == Touch::Upgraded {
                shape::declare_former_draw(&mut tournament, &rules, &mut ledger);
            }
            let oddities = shape::update(&mut tournament, &rules, &mut ledger);

            let Self { db, teams, .. } = self;
            for game in
                tournament.all_matches().filter(|game| derived(game) != old_matches[&game.id])
            {
                // This is no change to what its sources or its user said, so no claim is kept.
                matches::update_facts(db, teams, game)?;
            }
            changes.add(teams, id, &old_shape, &tournament.shape)?;
            if tournament.deductions != old_deductions {
                restaged.push((id, tournament.deductions.clone()));
            }
            let is_news = |oddity: &&Oddity| !matches!(oddity, Oddity::PlaysOnUnqualified { .. });
            for oddity in oddities.iter().filter(is_news).cloned() {
                self.notices
                    .push(Organising::Odd { tournament: tournament.info.slug.clone(), oddity });
            }
            all.push(Reshaped { tournament, oddities });
        }
        shapes::update(&mut self.db, changes)?;
        for (id, deductions) in restaged {
            tournaments::restage_deductions(&mut self.db, id, &deductions)?;
        }
        Ok(all)
    }

    /// Reshapes one tournament now, for an operation that goes on to use its shape.
    pub(super) fn reshape_one(&mut self, id: TournamentId) -> Result<Reshaped> {
        self.touch(id);
        let found = self.reshape()?.into_iter().find(|one| one.tournament.info.id == id);
        found.ok_or_else(|| crate::error::Error::not_found("the tournament is gone"))
    }
}
