//! Rows in order, of which equals share a rank.

use serde::{Serialize, Serializer};

use super::cell::Cell;
use super::csv;
use super::message::{Help, Message};
use super::page::{Grid, Page, cells};
use crate::model::Name;
use crate::text::prose::grouped;

/// How many rows a ranking shows in a terminal, unless told otherwise.
const SCREENFUL: usize = 10;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Ranked<T> {
    pub rank: usize,
    #[serde(flatten)]
    pub item: T,
}

/// As JSON it is the list of the rows that are shown.
pub struct Ranking<T> {
    all: Vec<Ranked<T>>,
    /// Zero for all.
    limit: Option<usize>,
}

impl<T> Ranking<T> {
    /// `items` are already in order.
    pub fn new<V: PartialEq>(items: Vec<T>, value: impl Fn(&T) -> V, limit: Option<usize>) -> Self {
        let mut all: Vec<Ranked<T>> = Vec::with_capacity(items.len());
        for item in items {
            let rank = match all.last() {
                Some(above) if value(&above.item) == value(&item) => above.rank,
                _ => all.len() + 1,
            };
            all.push(Ranked { rank, item });
        }
        Self { all, limit }
    }

    /// Before any limit.
    pub fn total(&self) -> usize {
        self.all.len()
    }

    /// The first `places` rows, and any that tie with the last of them.
    pub fn top(&self, places: usize) -> &[Ranked<T>] {
        &self.all[..self.all.partition_point(|row| row.rank <= places)]
    }

    pub fn shown(&self) -> &[Ranked<T>] {
        match self.limit {
            None | Some(0) => &self.all,
            Some(places) => self.top(places),
        }
    }

    /// Adds its table to a page. `headings` and `row` leave out the rank.
    pub fn onto(
        &self,
        page: Page,
        is_screen: bool,
        headings: &[&str],
        row: impl Fn(&T) -> Vec<Cell>,
    ) -> Page {
        let shown =
            if is_screen && self.limit.is_none() { self.top(SCREENFUL) } else { self.shown() };
        let rows = shown.iter().map(|ranked| [cells![ranked.rank], row(&ranked.item)].concat());
        let page = page.grid(Grid::new(&[&[">"], headings].concat(), rows), "None recorded.");
        if shown.len() == self.total() {
            return page;
        }
        let cut =
            Message::new(format!("The top {} of {}", grouped(shown.len()), grouped(self.total())));
        page.line(
            cut.with("; ", Help::in_terminal("--limit N shows more, and --limit 0 all")).then("."),
        )
    }
}

impl<T: Serialize + Default> Ranking<T> {
    pub fn csv(&self) -> String {
        csv::rows(self.shown())
    }
}

impl<T: Serialize> Serialize for Ranking<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.shown().serialize(to)
    }
}

/// A ranking that may be of one team only. Its JSON is the ranking's own.
#[derive(Serialize)]
#[serde(transparent)]
pub struct TeamRanking<T> {
    pub ranking: Ranking<T>,
    /// The stored name of the team that was asked for.
    #[serde(skip)]
    pub team: Option<Name>,
}
