//! A result for people to read, as text, as Markdown or as HTML.

use std::fmt::Display;

/// A row of cells from any displayable values.
macro_rules! cells {
    ($($cell:expr),+ $(,)?) => { vec![$($cell.to_string()),+] };
}
pub(crate) use cells;

use super::chart::Chart;
use super::glossary::Glossary;
use super::message::Message;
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
}

#[derive(Clone)]
pub struct Grid {
    pub(super) columns: Vec<Column>,
    pub(super) rows: Vec<Vec<String>>,
    pub(super) last_column: Holding,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holding {
    Values,
    /// A terminal breaks them into lines.
    Sentences,
    /// Bars made of characters, which must all be equally wide.
    Drawings,
}

impl Grid {
    /// A heading that starts with `>` is aligned right, and one with `<` left, whatever follows.
    /// A column with nothing in it is left out.
    pub fn new(headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let mut rows: Vec<Vec<String>> = rows.into_iter().collect();
        let mut columns: Vec<_> = headings
            .iter()
            .map(AsRef::as_ref)
            .map(|text| Column {
                heading: text.strip_prefix(['>', '<']).unwrap_or(text).into(),
                is_right: text.starts_with('>'),
            })
            .collect();
        for index in (0..columns.len()).rev() {
            if rows.iter().all(|row| row[index].is_empty()) {
                columns.remove(index);
                rows.iter_mut().for_each(|row| drop(row.remove(index)));
            }
        }
        Self { columns, rows, last_column: Holding::Values }
    }

    pub fn wrapping(self) -> Self {
        Self { last_column: Holding::Sentences, ..self }
    }

    pub fn with_drawings(self) -> Self {
        Self { last_column: Holding::Drawings, ..self }
    }

    fn spell_out(&mut self, glossary: &Glossary) {
        if let Some(index) = self.columns.iter().position(|column| column.heading == "Slug") {
            self.columns.remove(index);
            self.rows.iter_mut().for_each(|row| drop(row.remove(index)));
        }
        for (cell, column) in self.rows.iter_mut().flat_map(|row| row.iter_mut().zip(&self.columns))
        {
            *cell = match column.heading.as_str() {
                "Tournament" => glossary.name(cell).into(),
                _ => glossary.spell_out(cell),
            };
        }
    }

    pub(super) fn without_dividers(&self) -> Self {
        let is_kept = |index: &usize| self.columns[*index].heading != DIVIDER;
        let kept: Vec<usize> = (0..self.columns.len()).filter(is_kept).collect();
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

pub(super) enum Block {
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

    /// With names in place of slugs, for readers who type no commands.
    pub fn spelt_out(mut self, glossary: &Glossary) -> Self {
        for block in &mut self.blocks {
            match block {
                Block::Heading(title) => *title = glossary.spell_out(title),
                Block::Line(line) => line.site = glossary.spell_out(&line.site),
                Block::Grid(grid) => grid.spell_out(glossary),
                Block::Chart(_) | Block::Link(..) | Block::Credit(_) | Block::Gap => {}
            }
        }
        self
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

    /// The grid, or `if_empty` when it has no rows.
    pub fn grid(self, grid: Grid, if_empty: impl Into<Message>) -> Self {
        if grid.rows.is_empty() { self.line(if_empty) } else { self.with(Block::Grid(grid)) }
    }
}
