//! Held matches filed under what a row may have in common with them, so that finding a partner
//! does not take a look at every meeting of two teams.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::fast::FixedState;

use crate::import::held::Held;
use crate::model::{Claim, Date, Match, Name, Score};

/// Something that is true of one version of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clue {
    Any,
    Day(Option<Date>),
    /// The lower number first, so that it does not matter who is at home.
    Score(Option<(u16, u16)>),
    DayAndScore(Option<Date>, Option<(u16, u16)>),
    Pending,
    /// Its source has dropped it.
    Dropped,
    InStage,
    SlotInStage,
}

/// A hash of a clue with a pair of teams or a stage. Whatever is found there is judged in full,
/// so two that collide cost only time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shelf(u64);

pub fn goals_of(game: &Match) -> Option<(u16, u16)> {
    game.score.map(|Score { home, away }| (home.min(away), home.max(away)))
}

impl Clue {
    /// Where to look for a match like `game`.
    pub fn shelf(self, game: &Match) -> Shelf {
        fn of(value: impl Hash) -> Shelf {
            Shelf(FixedState::default().hash_one(value))
        }
        match self {
            Self::InStage | Self::SlotInStage => of((self, stage_key(game))),
            _ => of((self, game.teams.unordered())),
        }
    }
}

pub fn stage_key(game: &Match) -> Option<String> {
    game.phase.stage.as_ref().map(Name::key)
}

#[derive(Default)]
pub struct Shelves(HashMap<Shelf, Vec<usize>>);

impl Shelves {
    /// Files a match, or files it again after a change.
    pub fn file(&mut self, index: usize, held: &Held) {
        let Some(first) = held.versions().next() else { return };
        let mut put = |shelf| {
            let indexes = self.0.entry(shelf).or_default();
            if let Err(place) = indexes.binary_search(&index) {
                indexes.insert(place, index);
            }
        };
        put(Clue::Any.shelf(first));
        if held.claims.iter().any(Claim::is_retired) {
            put(Clue::Dropped.shelf(first));
        }
        for game in held.versions() {
            let (day, goals) = (game.date, goals_of(game));
            let facts = [Clue::Day(day), Clue::Score(goals), Clue::DayAndScore(day, goals)];
            let pending = game.status.is_pending().then_some(Clue::Pending);
            facts.into_iter().chain(pending).for_each(|clue| put(clue.shelf(first)));
            put(Clue::InStage.shelf(game));
            if held.versions().any(Match::has_placeholder) {
                put(Clue::SlotInStage.shelf(game));
            }
        }
    }

    /// In the order that the matches are held in.
    pub fn on(&self, shelf: Shelf) -> &[usize] {
        self.0.get(&shelf).map_or(&[], Vec::as_slice)
    }
}
