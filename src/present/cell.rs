//! A cell of a table: its text, and what that text stands for, so that HTML can link or draw it.

use std::fmt::Display;

use crate::model::{Date, EventKind, MatchId, Name, PlayerId, Score, Sides, Slug};

/// A row of cells. Anything that can be displayed is plain text.
macro_rules! cells {
    ($($cell:expr),+ $(,)?) => {
        vec![$($crate::present::cell::ToCell::to_cell(&$cell)),+]
    };
}
pub(crate) use cells;

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// As a terminal shows it.
    pub text: String,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, Default)]
pub enum Meaning {
    #[default]
    Text,
    /// With the tournament that it plays in here, where rows differ in that.
    Team(Option<Slug>),
    /// The women's side of the named team.
    WomensTeam(Name),
    Player(PlayerId),
    /// The text is its slug.
    Slug,
    /// The text is what it is called here.
    Tournament(Slug),
    Festival(Slug),
    Competition(String),
    /// With the words that a reader gets for it.
    Match(MatchId, String),
    Scoreline(MatchId, Sides<Name>, Score),
    Date(Date),
    /// An id or the like, which only a command takes.
    ForTyping,
    RuleSet,
    Event(EventKind),
    /// The height of each, from 0 to 1.
    Bars(Vec<f64>),
}

pub trait ToCell {
    fn to_cell(&self) -> Cell;
}

impl<T: Display + ?Sized> ToCell for T {
    fn to_cell(&self) -> Cell {
        Cell::new(self, Meaning::Text)
    }
}

impl ToCell for Cell {
    fn to_cell(&self) -> Cell {
        self.clone()
    }
}

impl Cell {
    pub fn new(text: impl Display, meaning: Meaning) -> Self {
        Self { text: text.to_string(), meaning }
    }

    /// Blank for `None`.
    pub fn of<T>(value: Option<T>, cell: impl FnOnce(T) -> Self) -> Self {
        value.map(cell).unwrap_or_default()
    }

    pub fn team(name: &Name) -> Self {
        Self::new(name, Meaning::Team(None))
    }

    pub fn team_in(name: &Name, tournament: &Slug) -> Self {
        Self::new(name, Meaning::Team(Some(tournament.clone())))
    }

    pub fn player(name: Option<&Name>, id: Option<PlayerId>) -> Self {
        Self::of(name, |name| Self::new(name, id.map_or(Meaning::Text, Meaning::Player)))
    }

    pub fn tournament(slug: &Slug) -> Self {
        Self::new(slug, Meaning::Slug)
    }

    pub fn game(id: MatchId, words: String) -> Self {
        Self::new(words.clone(), Meaning::Match(id, words))
    }

    pub fn date(day: Option<Date>) -> Self {
        Self::of(day, |day| Self::new(day, Meaning::Date(day)))
    }

    pub fn for_typing(id: impl Display) -> Self {
        Self::new(id, Meaning::ForTyping)
    }

    pub fn rule_set(name: impl Display) -> Self {
        Self::new(name, Meaning::RuleSet)
    }
}

/// `Sat 12 Jun 2027`.
pub fn day_in_words(day: Date) -> String {
    day.format("%a %-d %b %Y").to_string()
}
