//! Rows of text under headings, as part of a picture.

use super::Highlight;
use super::drawing::{Anchor, Drawing, Font, Paint};

const ROW: f64 = 23.0;
const PADDING: f64 = 7.0;

pub struct TextTable {
    pub heading: String,
    /// One that starts with `>` is aligned right.
    pub columns: Vec<String>,
    /// The column that holds the figure to look at.
    pub bold_column: Option<usize>,
    pub rows: Vec<TextRow>,
}

#[derive(Default)]
pub struct TextRow {
    pub cells: Vec<String>,
    /// A stripe at its left, which the key explains.
    pub mark: Option<Paint>,
    pub is_picked: bool,
}

impl TextTable {
    fn widths(&self) -> Vec<f64> {
        let width = |(index, heading): (usize, &String)| {
            let is_bold = |row: &TextRow| row.is_picked || self.bold_column == Some(index);
            let cells = self
                .rows
                .iter()
                .map(|row| Font::BODY.bold_if(is_bold(row)).width(&row.cells[index]))
                .fold(0.0, f64::max);
            if cells == 0.0 {
                0.0
            } else {
                cells.max(Font::SMALL.width(heading.trim_start_matches('>'))) + 2.0 * PADDING
            }
        };
        self.columns.iter().enumerate().map(width).collect()
    }

    /// Tables with the same columns, which are made equally wide in all. An empty column is left out.
    pub fn draw_alike(tables: &[Self]) -> Vec<Drawing> {
        let widest = |all: Vec<f64>, own: Vec<f64>| {
            all.into_iter().zip(own).map(|(a, b)| a.max(b)).collect()
        };
        let widths = tables.iter().map(Self::widths).reduce(widest).unwrap_or_default();
        tables.iter().map(|table| table.draw_in(&widths)).collect()
    }

    pub fn draw(&self) -> Drawing {
        self.draw_in(&self.widths())
    }

    fn draw_in(&self, widths: &[f64]) -> Drawing {
        let (mut drawing, whole) = (Drawing::default(), widths.iter().sum::<f64>() + PADDING);
        if self.rows.is_empty() {
            return drawing;
        }
        drawing.text((0.0, 9.0), Anchor::Start, Font::HEADING, &self.heading);
        let top = if self.heading.is_empty() { 0.0 } else { 20.0 };
        let write =
            |drawing: &mut Drawing, line: usize, cells: &mut dyn Iterator<Item = (&str, Font)>| {
                let (mut x, y) = (PADDING, top + (line as f64 + 0.5) * ROW);
                for (((text, font), heading), &width) in cells.zip(&self.columns).zip(widths) {
                    match heading.starts_with('>') {
                        _ if width == 0.0 => {}
                        true => drawing.text((x + width - PADDING, y), Anchor::End, font, text),
                        false => drawing.text((x + PADDING, y), Anchor::Start, font, text),
                    }
                    x += width;
                }
                drawing.line(&[(0.0, y + ROW / 2.0), (whole, y + ROW / 2.0)], 1.0, Paint::RULE);
            };
        write(
            &mut drawing,
            0,
            &mut self.columns.iter().map(|heading| (heading.trim_start_matches('>'), Font::SMALL)),
        );
        for (line, row) in (1..).zip(&self.rows) {
            let y = top + line as f64 * ROW;
            if row.is_picked {
                drawing.area((0.0, y), (whole, ROW), Highlight::PAINT);
            }
            row.mark
                .into_iter()
                .for_each(|paint| drawing.area((0.0, y + 2.0), (5.0, ROW - 4.0), paint));
            let font = |index| Font::BODY.bold_if(row.is_picked || self.bold_column == Some(index));
            write(
                &mut drawing,
                line,
                &mut row.cells.iter().enumerate().map(|(index, cell)| (cell.as_str(), font(index))),
            );
        }
        drawing
    }
}
