//! A page as Markdown.

use super::page::{Block, Grid, Page};
use super::text::harmless;

pub fn render(page: &Page) -> String {
    let render = |block: &Block| match block {
        Block::Heading(title) => Some(format!("## {}\n", escaped(title))),
        Block::Line(line) => Some(escaped(line.terminal.trim_start()) + "\n"),
        Block::Grid(grid) => Some(table(&grid.without_dividers())),
        Block::Credit(credit) => Some(format!("Data: {credit}\n")),
        Block::Piece(..) | Block::Chart(_) | Block::Link(..) | Block::Gap => None,
    };
    page.in_text().filter_map(render).collect::<Vec<_>>().join("\n")
}

fn table(grid: &Grid) -> String {
    let line = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let head = line(grid.columns.iter().map(|column| escaped(&column.heading)).collect());
    let rule = line(
        grid.columns
            .iter()
            .map(|column| if column.is_right { "---:" } else { "---" }.into())
            .collect(),
    );
    grid.rows.iter().fold(head + &rule, |text, row| {
        text + &line(row.iter().map(|cell| escaped(&cell.text)).collect())
    })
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
