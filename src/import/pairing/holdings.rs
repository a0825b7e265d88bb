//! All that is held of one tournament, kept up to date while file after file goes into it.

use foldhash::HashMap;

use super::shelves::{Clue, Shelves, goals_of};
use crate::import::held::Held;
use crate::model::Match;

#[derive(Default)]
pub struct Holdings {
    /// A match that has been taken out leaves a blank, so that the others keep their indexes.
    all: Vec<Held>,
    pub(super) shelves: Shelves,
    by_source: HashMap<i64, Vec<usize>>,
}

impl FromIterator<Held> for Holdings {
    fn from_iter<I: IntoIterator<Item = Held>>(all: I) -> Self {
        let mut holdings = Self::default();
        all.into_iter().for_each(|held| holdings.push(held));
        holdings
    }
}

impl Holdings {
    pub fn all(&self) -> &[Held] {
        &self.all
    }

    pub fn push(&mut self, held: Held) {
        self.all.push(Held::default());
        self.put_back(self.all.len() - 1, held);
    }

    pub fn take(&mut self, index: usize) -> Held {
        std::mem::take(&mut self.all[index])
    }

    pub fn put_back(&mut self, index: usize, held: Held) {
        self.shelves.file(index, &held);
        for claim in &held.claims {
            let indexes = self.by_source.entry(claim.from.source).or_default();
            if let Err(place) = indexes.binary_search(&index) {
                indexes.insert(place, index);
            }
        }
        self.all[index] = held;
    }

    pub(super) fn supplied_by(&self, source: i64) -> Vec<usize> {
        let once = self.by_source.get(&source).into_iter().flatten().copied();
        once.filter(|&index| self.all[index].claim_of(source).is_some()).collect()
    }

    fn with_same_teams(&self, game: &Match, clue: Clue) -> impl Iterator<Item = &Held> {
        let shelved = self.shelves.on(clue.shelf(game)).iter().map(|&index| &self.all[index]);
        shelved.filter(|held| held.has_teams_of(game))
    }

    /// The matches of the same two teams, whoever is at home.
    pub fn meetings(&self, game: &Match) -> impl Iterator<Item = &Held> {
        self.with_same_teams(game, Clue::Any)
    }

    /// Whether a stored match has the same teams and score.
    pub fn has_result_of(&self, game: &Match) -> bool {
        let mut alike = self.with_same_teams(game, Clue::Score(goals_of(game)));
        alike.any(|held| {
            held.game().is_some_and(|other| other.teams == game.teams && other.score == game.score)
        })
    }
}
