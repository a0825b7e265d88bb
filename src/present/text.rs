//! A page as aligned text for a terminal.

use anstyle::Style;
use comfy_table::{CellAlignment, ColumnConstraint, Width, presets};

use super::page::{Block, Grid, Holding, Page};

const BOLD: Style = Style::new().bold();

const SENTENCE_WIDTH: u16 = 76;

pub fn render(page: &Page) -> String {
    let render = |block: &Block| match block {
        Block::Heading(title) => format!("{BOLD}{}{BOLD:#}\n", on_one_line(title)),
        Block::Line(line) => harmless(&line.terminal) + "\n",
        Block::Grid(grid) => table(grid),
        Block::Piece(..) | Block::Chart(_) | Block::Link(..) | Block::Credit(_) => String::new(),
        Block::Gap => "\n".into(),
    };
    page.in_text().map(render).collect()
}

fn table(grid: &Grid) -> String {
    let mut table = comfy_table::Table::new();
    table
        .load_style(presets::NOTHING)
        .set_header(grid.columns.iter().map(|column| on_one_line(&column.heading)));
    table.add_rows(grid.rows.iter().map(|row| row.iter().map(|cell| on_one_line(&cell.text))));
    for (column, layout) in table.column_iter_mut().zip(&grid.columns) {
        column.set_padding((0, 2));
        column.set_cell_alignment(if layout.is_right {
            CellAlignment::Right
        } else {
            CellAlignment::Left
        });
    }
    if let Some(last) =
        table.column_iter_mut().last().filter(|_| grid.last_column == Holding::Sentences)
    {
        last.set_constraint(ColumnConstraint::UpperBoundary(Width::Fixed(SENTENCE_WIDTH)));
    }
    let line = |(index, line): (usize, String)| match index {
        0 => format!("{BOLD}{}{BOLD:#}\n", line.trim_end()),
        _ => format!("{}\n", line.trim_end()),
    };
    table.lines().enumerate().map(line).collect()
}

/// For a cell, where a second line would pass for another row.
pub fn on_one_line(text: &str) -> String {
    harmless(text).replace('\n', " ")
}

/// Users' text with anything that a terminal would obey made visible instead.
pub fn harmless(text: &str) -> String {
    let obeyed = |c: char| {
        c.is_control() && c != '\n'
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '\t' => out.push(' '),
            _ if obeyed(c) => out += &format!("\\u{:04x}", u32::from(c)),
            _ => out.push(c),
        }
    }
    out
}
