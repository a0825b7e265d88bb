//! A result for people to read, as aligned text or as Markdown.

use std::fmt::Display;

use anstyle::Style;
use comfy_table::{CellAlignment, presets};

use super::harmless;

const BOLD: Style = Style::new().bold();

/// A row of cells from any displayable values.
macro_rules! cells {
    ($($cell:expr),+ $(,)?) => { vec![$($cell.to_string()),+] };
}
pub(crate) use cells;

pub fn or_blank(value: Option<impl Display>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

pub struct Grid {
    /// Each heading, and whether the column is aligned right.
    columns: Vec<(&'static str, bool)>,
    rows: Vec<Vec<String>>,
}

impl Grid {
    /// A heading that starts with `>` is aligned right. A column with nothing in it is left out.
    pub fn new(headings: &[&'static str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let mut rows: Vec<Vec<String>> = rows.into_iter().collect();
        let mut columns: Vec<_> = headings
            .iter()
            .map(|text| (text.trim_start_matches('>'), text.starts_with('>')))
            .collect();
        for index in (0..columns.len()).rev() {
            if rows.iter().all(|row| row[index].is_empty()) {
                columns.remove(index);
                rows.iter_mut().for_each(|row| drop(row.remove(index)));
            }
        }
        Self { columns, rows }
    }

    fn text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(presets::NOTHING).set_header(self.columns.iter().map(|column| column.0));
        table.add_rows(self.rows.iter().map(|row| row.iter().map(|cell| harmless(cell))));
        for (column, &(_, right)) in table.column_iter_mut().zip(&self.columns) {
            column.set_padding((0, 2));
            column.set_cell_alignment(if right {
                CellAlignment::Right
            } else {
                CellAlignment::Left
            });
        }
        let line = |(index, line): (usize, String)| match index {
            0 => format!("{BOLD}{}{BOLD:#}\n", line.trim_end()),
            _ => format!("{}\n", line.trim_end()),
        };
        table.lines().enumerate().map(line).collect()
    }

    fn markdown(&self) -> String {
        let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
        let head = line(self.columns.iter().map(|column| column.0.into()).collect());
        let rule = line(
            self.columns
                .iter()
                .map(|column| if column.1 { "---:" } else { "---" }.into())
                .collect(),
        );
        self.rows.iter().fold(head + &rule, |text, row| {
            text + &line(row.iter().map(|cell| escaped(cell)).collect())
        })
    }
}

enum Block {
    Heading(String),
    Line(String),
    Grid(Grid),
    Gap,
}

#[derive(Default)]
pub struct Page(Vec<Block>);

impl Page {
    pub fn titled(title: impl Into<String>) -> Self {
        Self::default().heading(title)
    }

    pub fn saying(line: impl Into<String>) -> Self {
        Self::default().line(line)
    }

    fn with(mut self, block: Block) -> Self {
        self.0.push(block);
        self
    }

    pub fn gap(self) -> Self {
        if matches!(self.0.last(), None | Some(Block::Gap)) { self } else { self.with(Block::Gap) }
    }

    pub fn heading(self, title: impl Into<String>) -> Self {
        self.gap().with(Block::Heading(title.into()))
    }

    pub fn line(self, line: impl Into<String>) -> Self {
        self.with(Block::Line(line.into()))
    }

    pub fn lines(self, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        lines.into_iter().fold(self, Self::line)
    }

    /// The grid, or `if_empty` when it has no rows.
    pub fn grid(self, grid: Grid, if_empty: &str) -> Self {
        if grid.rows.is_empty() { self.line(if_empty) } else { self.with(Block::Grid(grid)) }
    }

    pub(super) fn text(&self) -> String {
        let render = |block: &Block| match block {
            Block::Heading(title) => format!("{BOLD}{}{BOLD:#}\n", harmless(title)),
            Block::Line(line) => harmless(line) + "\n",
            Block::Grid(grid) => grid.text(),
            Block::Gap => "\n".into(),
        };
        self.0.iter().map(render).collect()
    }

    pub(super) fn markdown(&self) -> String {
        let render = |block: &Block| match block {
            Block::Heading(title) => Some(format!("## {}\n", escaped(title))),
            Block::Line(line) => Some(escaped(line.trim_start()) + "\n"),
            Block::Grid(grid) => Some(grid.markdown()),
            Block::Gap => None,
        };
        self.0.iter().filter_map(render).collect::<Vec<_>>().join("\n")
    }
}

/// Text that Markdown shows as it is.
fn escaped(text: &str) -> String {
    let mut out = String::new();
    for c in harmless(text).chars() {
        match c {
            '<' => out += "&lt;",
            '>' => out += "&gt;",
            '&' => out += "&amp;",
            '\\' | '|' | '*' | '_' | '`' | '[' | ']' | '~' | '#' => out.extend(['\\', c]),
            '\n' => out.push(' '),
            _ => out.push(c),
        }
    }
    out
}
