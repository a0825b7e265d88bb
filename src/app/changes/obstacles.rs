//! Which later change is in the way of undoing an older one.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use crate::app::App;
use crate::error::Result;
use crate::model::{Match, MatchId, TournamentId};
use crate::store::Selection;
use crate::store::log::{self, Change, Facet, Footprint};
use crate::store::tournaments::{self, Which};

/// The changes that were made after some change, and still stand.
#[derive(Default)]
pub(super) struct Later<'a> {
    /// Newest first.
    changes: Vec<&'a Change>,
    /// Their footprints as one, which clears most older changes without a look at each.
    together: Footprint,
    rounds: HashMap<TournamentId, Rounds>,
}

impl<'a> Later<'a> {
    /// Changes are to be added from the newest back.
    pub fn add(&mut self, change: &'a Change) {
        if change.stands() {
            self.together.add(&change.footprint);
            self.changes.push(change);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// The first of them that rests on an older change.
    pub fn obstacle_to(&mut self, app: &mut App, older: &Change) -> Result<Option<&'a Change>> {
        let mut oldest_first = self.changes.iter().rev().copied();
        if self.together.rests_on(&older.footprint)
            && let Some(found) =
                oldest_first.clone().find(|later| later.footprint.rests_on(&older.footprint))
        {
            return Ok(Some(found));
        }
        if self.is_empty() {
            return Ok(None);
        }
        for rows in log::usurpers(&mut app.db, older)? {
            if rows.come_from(&self.together) {
                return Ok(oldest_first.find(|later| rows.come_from(&later.footprint)));
            }
        }
        let results = older.footprint.results_changed();
        if results.is_empty() {
            return Ok(None);
        }
        let mut heirs = Vec::new();
        for &tournament in &older.tournaments {
            let rounds = match self.rounds.entry(tournament) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => unknown.insert(Rounds::of(app, tournament)?),
            };
            heirs.extend(rounds.resting_on(&results));
        }
        heirs.retain(|&game| self.together.changes_match(game, Facet::Play));
        Ok(oldest_first.find(|later| {
            heirs.iter().any(|&game| later.footprint.changes_match(game, Facet::Play))
        }))
    }
}

/// A match with the position of its stage.
struct Staged {
    game: Match,
    stage: usize,
    is_in_a_table: bool,
}

/// A tournament's matches by stage. No row of a final refers to a group's results, yet the final
/// rests on all of them.
#[derive(Default)]
struct Rounds {
    all: HashMap<MatchId, Staged>,
    /// Those past the first stage that have begun.
    begun_later: Vec<MatchId>,
}

impl Rounds {
    fn of(app: &mut App, id: TournamentId) -> Result<Self> {
        let mut rounds = Self::default();
        let found = tournaments::list(&mut app.db, Which::Among(&Selection::one(id)))?.pop();
        let Some(info) = found else { return Ok(rounds) };
        let tournament = app.load_one(info, &[])?;
        let stage_of = tournament.shape.stage_of_each_match();
        for game in tournament.matches {
            let Some(&stage) = stage_of.get(&game.id) else { continue };
            if stage > 0 && game.has_really_begun() && !tournament.shape.is_extra(stage) {
                rounds.begun_later.push(game.id);
            }
            let is_in_a_table = tournament.shape.stages[stage].as_groups().is_some();
            rounds.all.insert(game.id, Staged { game, stage, is_in_a_table });
        }
        Ok(rounds)
    }

    /// The matches of later stages that have begun, and whose teams these results helped to decide.
    fn resting_on(&self, results: &[MatchId]) -> Vec<MatchId> {
        let earlier: Vec<&Staged> = results.iter().filter_map(|id| self.all.get(id)).collect();
        let rests_on = |later: &Staged, earlier: &Staged| {
            let shares_a_team =
                later.game.known_teams().any(|team| earlier.game.teams.side_of(team).is_some());
            later.stage > earlier.stage && (earlier.is_in_a_table || shares_a_team)
        };
        let rests_on_any = |id: &MatchId| earlier.iter().any(|one| rests_on(&self.all[id], one));
        self.begun_later.iter().copied().filter(rests_on_any).collect()
    }
}
