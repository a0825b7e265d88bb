//! Held matches filed under what a row may have in common with them, so that finding a partner
//! does not take a look at every match.

use std::hash::{BuildHasher, Hash};

use foldhash::HashMap;
use foldhash::fast::FixedState;

use crate::import::held::KnownMatch;
use crate::model::{Date, Match, MatchId, Name, Score, Sides};

/// The lower number first, so that it does not matter who is at home.
type Goals = Option<(u16, u16)>;

/// Something that is true of one version of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Clue {
    Id(MatchId),
    Number(u32),
    // These go with the two teams.
    Meeting,
    Day(Option<Date>),
    Score(Goals),
    Result(Option<Date>, Goals),
    // These go with the stage.
    Slots,
    SlotInStage,
    StageAndDay(Option<Date>),
}

/// A hash of a clue with a pair of teams or a stage. Whatever is found there is judged in full,
/// so two that collide cost only time.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Shelf(u64);

pub fn goals_of(game: &Match) -> Goals {
    game.score.map(|Score { home, away }| (home.min(away), home.max(away)))
}

pub fn stage_key(game: &Match) -> Option<String> {
    game.phase.stage.as_ref().map(Name::key)
}

/// Each side's slot, or else its team.
pub fn slots_as_written(game: &Match) -> [String; 2] {
    let Sides { home, away } =
        Sides::each(|side| game.placeholders[side].as_ref().unwrap_or(&game.teams[side]).key());
    [home, away]
}

impl Clue {
    /// Where to look for a match like `game`.
    pub fn shelf(self, game: &Match) -> Shelf {
        fn of(value: impl Hash) -> Shelf {
            Shelf(FixedState::default().hash_one(value))
        }
        match self {
            Self::Id(_) | Self::Number(_) => of(self),
            Self::Slots => of((self, stage_key(game), slots_as_written(game))),
            Self::SlotInStage | Self::StageAndDay(_) => of((self, stage_key(game))),
            _ => of((self, game.teams.unordered())),
        }
    }
}

#[derive(Default)]
pub struct MatchIndex(HashMap<Shelf, Vec<usize>>);

impl MatchIndex {
    /// Files a match, or files it again after a change.
    pub fn file(&mut self, index: usize, held: &KnownMatch) {
        let Some(first) = held.versions().next() else { return };
        let mut put = |clue: Clue, game| {
            let indexes = self.0.entry(clue.shelf(game)).or_default();
            if let Err(place) = indexes.binary_search(&index) {
                indexes.insert(place, index);
            }
        };
        put(Clue::Meeting, first);
        put(Clue::Id(first.id), first);
        for game in held.versions() {
            let (day, goals) = (game.date, goals_of(game));
            let facts = [Clue::Day(day), Clue::Score(goals), Clue::Result(day, goals)];
            facts
                .into_iter()
                .chain(game.listing.number.map(Clue::Number))
                .for_each(|clue| put(clue, first));
            put(Clue::StageAndDay(day), game);
            if held.versions().any(Match::has_placeholder) {
                put(Clue::SlotInStage, game);
                put(Clue::Slots, game);
            }
        }
    }

    /// In the order that the matches are held in.
    pub fn on(&self, shelf: Shelf) -> &[usize] {
        self.0.get(&shelf).map_or(&[], Vec::as_slice)
    }
}
