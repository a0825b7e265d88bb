//! All that is held of one tournament, kept up to date while file after file goes into it.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::MOST_WEIGHED;
use super::shelves::{Clue, MatchIndex, goals_of};
use crate::import::held::KnownMatch;
use crate::import::slots;
use crate::model::Match;

#[derive(Default)]
pub struct Holdings {
    /// A match that has been taken out leaves a blank, so that the others keep their indexes.
    all: Vec<KnownMatch>,
    pub(super) shelves: MatchIndex,
    by_source: HashMap<i64, BTreeSet<usize>>,
    /// Those that were held with a side that has no team yet.
    with_empty_slots: BTreeSet<usize>,
}

impl FromIterator<KnownMatch> for Holdings {
    fn from_iter<I: IntoIterator<Item = KnownMatch>>(all: I) -> Self {
        let mut holdings = Self::default();
        all.into_iter().for_each(|held| holdings.push(held));
        holdings
    }
}

impl Holdings {
    pub fn all(&self) -> &[KnownMatch] {
        &self.all
    }

    pub fn push(&mut self, held: KnownMatch) {
        self.all.push(KnownMatch::default());
        self.put_back(self.all.len() - 1, held);
    }

    pub fn take(&mut self, index: usize) -> KnownMatch {
        let held = std::mem::take(&mut self.all[index]);
        for claim in &held.claims {
            self.by_source.entry(claim.from.source).or_default().remove(&index);
        }
        self.with_empty_slots.remove(&index);
        held
    }

    pub fn put_back(&mut self, index: usize, held: KnownMatch) {
        self.shelves.file(index, &held);
        for claim in &held.claims {
            self.by_source.entry(claim.from.source).or_default().insert(index);
        }
        if held.game().is_some_and(|game| !game.has_both_teams()) {
            self.with_empty_slots.insert(index);
        }
        self.all[index] = held;
    }

    pub fn supplied_by(&self, source: i64) -> impl Iterator<Item = usize> {
        self.by_source.get(&source).into_iter().flatten().copied()
    }

    /// How many matches a source has supplied.
    pub(super) fn size_of(&self, source: i64) -> usize {
        self.by_source.get(&source).map_or(0, BTreeSet::len)
    }

    pub fn has_empty_slots(&self) -> bool {
        !self.with_empty_slots.is_empty()
    }

    /// Gives each match that lacks a team the teams that it has among `advanced`, if it has both
    /// there. Returns whether any was given them.
    pub(super) fn fill_slots(&mut self, advanced: &[Match]) -> bool {
        let mut has_filled = false;
        for game in advanced.iter().filter(|game| game.has_both_teams()) {
            let is_it = |index: &usize| {
                self.with_empty_slots.contains(index)
                    && self.all[*index].game().is_some_and(|own| own.id == game.id)
            };
            let Some(index) =
                self.shelves.on(Clue::Id(game.id).shelf(game)).iter().copied().find(is_it)
            else {
                continue;
            };
            let mut held = self.take(index);
            held.stored.iter_mut().for_each(|stored| stored.game.teams = game.teams.clone());
            slots::align(&mut held, None);
            self.put_back(index, held);
            has_filled = true;
        }
        has_filled
    }

    fn with_same_teams(&self, game: &Match, clue: Clue) -> impl Iterator<Item = usize> {
        let shelved = self.shelves.on(clue.shelf(game)).iter().copied();
        shelved.filter(|&index| self.all[index].has_teams_of(game))
    }

    pub(super) fn indexes_of_meetings(&self, game: &Match) -> impl Iterator<Item = usize> {
        self.with_same_teams(game, Clue::Meeting)
    }

    /// The matches of the same two teams, whoever is at home.
    pub fn meetings(&self, game: &Match) -> impl Iterator<Item = &KnownMatch> {
        self.indexes_of_meetings(game).map(|index| &self.all[index])
    }

    /// The stored results of the same teams, with the same one at home. Those of the same score come first.
    pub(super) fn results_the_way_of(&self, game: &Match) -> impl Iterator<Item = &Match> {
        let alike = self.with_same_teams(game, Clue::Score(goals_of(game)));
        let indexes = alike.chain(self.indexes_of_meetings(game)).take(MOST_WEIGHED);
        let stored = indexes.filter_map(|index| self.all[index].game());
        stored.filter(|other| {
            game.score.is_some() && other.score.is_some() && other.teams == game.teams
        })
    }
}
