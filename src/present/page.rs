//! A result for people to read, as text, as Markdown or as HTML.

use std::fmt::Display;

/// A row of plain texts, from any displayable values.
macro_rules! texts {
    ($($text:expr),+ $(,)?) => { vec![$($text.to_string()),+] };
}
pub(crate) use texts;

use super::bracket::Bracket;
pub(crate) use super::cell::cells;
use super::cell::{Cell, Meaning};
use super::chart::Chart;
use super::display_names::Teams;
use super::matches::{self, MatchView};
use super::message::Message;
use super::tables::TableView;
use crate::model::Publisher;

pub fn or_blank(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// The heading and the cells of a column that is only a line, for a terminal.
pub const DIVIDER: &str = "│";

#[derive(Clone)]
pub struct Column {
    pub heading: String,
    pub is_right: bool,
    /// A phone leaves out a minor figure or a date, to keep the columns that matter in view.
    pub is_minor: bool,
}

impl Column {
    pub fn classes(&self) -> &'static str {
        match (self.is_right, self.is_minor) {
            (true, true) => "n minor",
            (true, false) => "n",
            (false, true) => "minor",
            (false, false) => "",
        }
    }
}

#[derive(Clone)]
pub struct Grid {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<Cell>>,
    pub(super) last_column: Holding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holding {
    Values,
    /// A terminal breaks them into lines.
    Sentences,
}

impl Grid {
    /// A heading that starts with `>` is aligned right, and one with `<` left, whatever follows.
    /// A `~` in front of that makes the column a minor one.
    /// A column with nothing in it is left out.
    pub fn new(headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<Cell>>) -> Self {
        Self::of_rows(headings.iter().map(AsRef::as_ref).collect(), rows.into_iter().collect())
    }

    fn of_rows(headings: Vec<&str>, mut rows: Vec<Vec<Cell>>) -> Self {
        let mut columns: Vec<_> = headings
            .into_iter()
            .map(|marked| {
                let text = marked.strip_prefix('~').unwrap_or(marked);
                Column {
                    heading: text.strip_prefix(['>', '<']).unwrap_or(text).into(),
                    is_right: text.starts_with('>'),
                    is_minor: marked.starts_with('~'),
                }
            })
            .collect();
        for index in (0..columns.len()).rev() {
            if rows.iter().all(|row| row[index].text.is_empty()) {
                columns.remove(index);
                rows.iter_mut().for_each(|row| drop(row.remove(index)));
            }
        }
        for (index, column) in columns.iter_mut().enumerate() {
            column.is_minor |=
                rows.iter().any(|row| matches!(row[index].meaning, Meaning::Date(_)));
        }
        Self { columns, rows, last_column: Holding::Values }
    }

    pub fn wrapping(self) -> Self {
        Self { last_column: Holding::Sentences, ..self }
    }

    /// Without the columns that serve only a terminal.
    pub(super) fn for_readers(&self) -> Self {
        let is_for_typing =
            |cell: &Cell| matches!(cell.meaning, Meaning::ForTyping) || cell.text.is_empty();
        self.without_dividers()
            .keeping(|grid, index| !grid.rows.iter().all(|row| is_for_typing(&row[index])))
    }

    pub(super) fn without_dividers(&self) -> Self {
        self.keeping(|grid, index| grid.columns[index].heading != DIVIDER)
    }

    fn keeping(&self, is_kept: impl Fn(&Self, usize) -> bool) -> Self {
        let kept: Vec<usize> =
            (0..self.columns.len()).filter(|&index| is_kept(self, index)).collect();
        Self {
            last_column: self.last_column,
            columns: kept.iter().map(|&index| self.columns[index].clone()).collect(),
            rows: self
                .rows
                .iter()
                .map(|row| kept.iter().map(|&index| row[index].clone()).collect())
                .collect(),
        }
    }
}

/// Something that has a look of its own in HTML, the same on every page.
pub enum Piece {
    /// With whether each is to name its tournament.
    Matches(Vec<MatchView>, bool),
    /// With its heading.
    Table(Box<TableView>, String),
    /// With whether it is replayed, so that its ties are not the stored matches.
    Bracket(Box<Bracket>, bool),
}

pub(super) enum Block {
    /// With the blocks that tell the same in text.
    Piece(Piece, Vec<Block>),
    Heading(String),
    Line(Message),
    Grid(Grid),
    /// Only HTML draws it, so a grid must tell the same.
    Chart(Chart),
    /// A label and a path, which only the site shows.
    Link(&'static str, String),
    Credit(&'static str),
    Gap,
}

#[derive(Default)]
pub struct Page {
    pub(super) blocks: Vec<Block>,
    pub(super) teams: Teams,
}

impl Page {
    pub fn titled(title: impl Into<String>) -> Self {
        Self::default().heading(title)
    }

    pub fn saying(line: impl Into<Message>) -> Self {
        Self::default().line(line)
    }

    /// The same page under an opening line.
    pub fn after(mut self, line: impl Into<Message>) -> Self {
        self.blocks.splice(0..0, [Block::Line(line.into()), Block::Gap]);
        self
    }

    /// Its first heading.
    pub fn title(&self) -> &str {
        match self.blocks.first() {
            Some(Block::Heading(title)) => title,
            _ => "",
        }
    }

    fn with(mut self, block: Block) -> Self {
        self.blocks.push(block);
        self
    }

    pub fn gap(self) -> Self {
        if matches!(self.blocks.last(), None | Some(Block::Gap)) {
            self
        } else {
            self.with(Block::Gap)
        }
    }

    pub fn heading(self, title: impl Into<String>) -> Self {
        self.gap().with(Block::Heading(title.into()))
    }

    pub fn line(self, line: impl Into<Message>) -> Self {
        self.with(Block::Line(line.into()))
    }

    pub fn lines(self, lines: impl IntoIterator<Item = impl Into<Message>>) -> Self {
        lines.into_iter().fold(self, Self::line)
    }

    /// Says what kind of teams its cells name.
    pub fn among(self, teams: Teams) -> Self {
        Self { teams, ..self }
    }

    /// Adds a piece for HTML. What `in_text` adds stands for it in the other formats.
    pub fn piece(self, piece: Piece, in_text: impl FnOnce(Self) -> Self) -> Self {
        let start = self.blocks.len();
        let mut page = in_text(self);
        let text = page.blocks.split_off(start);
        page.with(Block::Piece(piece, text))
    }

    pub fn matches(self, all: &[MatchView], with_tournament: bool, if_empty: &str) -> Self {
        if all.is_empty() {
            return self.line(if_empty);
        }
        self.piece(Piece::Matches(all.to_vec(), with_tournament), |page| {
            page.grid(matches::grid(all, with_tournament), "")
        })
    }

    /// Its blocks, with each piece as text.
    pub(super) fn in_text(&self) -> impl Iterator<Item = &Block> {
        self.blocks.iter().flat_map(|block| match block {
            Block::Piece(_, text) => text.as_slice(),
            other => std::slice::from_ref(other),
        })
    }

    pub fn site_link(self, label: &'static str, path: String) -> Self {
        self.with(Block::Link(label, path))
    }

    pub fn chart(self, chart: Chart) -> Self {
        self.with(Block::Chart(chart))
    }

    pub fn credited(self, publishers: impl IntoIterator<Item = Publisher>) -> Self {
        publishers
            .into_iter()
            .fold(self, |page, publisher| page.with(Block::Credit(publisher.credit())))
    }

    pub fn uncredited(mut self) -> Self {
        self.blocks.retain(|block| !matches!(block, Block::Credit(_)));
        self
    }

    /// The grid, or `if_empty` when it has no rows.
    pub fn grid(self, grid: Grid, if_empty: impl Into<Message>) -> Self {
        if grid.rows.is_empty() { self.line(if_empty) } else { self.with(Block::Grid(grid)) }
    }
}
