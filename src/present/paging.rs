//! Cutting a long page into parts that a phone can load.

use std::ops::Range;

use super::page::{Block, Page, Piece};

/// The rows in one part. A league's season of 380 matches fits.
pub const ROWS_PER_PART: usize = 380;
/// A chart weighs about as much as this many rows.
const ROWS_PER_CHART: usize = 40;

/// Which part of a long list is shown, from 1, and how many parts it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub number: usize,
    pub count: usize,
}

impl Part {
    /// A number past the end means the last part.
    pub fn of(rows: usize, number: usize) -> Self {
        let count = rows.div_ceil(ROWS_PER_PART).max(1);
        Self { number: number.clamp(1, count), count }
    }

    fn rows(self) -> Range<usize> {
        (self.number - 1) * ROWS_PER_PART..self.number * ROWS_PER_PART
    }

    /// Keeps its own share of rows, of which the first is row `start` of the whole.
    fn cut<T>(self, rows: &mut Vec<T>, start: usize) {
        rows.truncate(self.rows().end.saturating_sub(start));
        rows.drain(..self.rows().start.saturating_sub(start).min(rows.len()));
    }
}

impl Block {
    fn rows(&self) -> usize {
        match self {
            Self::Grid(grid) => grid.rows.len(),
            Self::Piece(Piece::Matches(all, _), _) => all.len(),
            Self::Piece(Piece::Table(table, _), _) => 2 * (table.rows.len() + 1),
            Self::Piece(Piece::Bracket(bracket, _), _) => {
                bracket.rounds.iter().map(|round| 2 * round.ties.len()).sum()
            }
            Self::Chart(_) => ROWS_PER_CHART,
            Self::Line(_) => 1,
            Self::Heading(_) | Self::Link(..) | Self::Credit(_) | Self::Gap => 0,
        }
    }
}

impl Page {
    /// One part of it, for HTML. Each part has the title, the credits, and the heading that it starts under.
    pub fn part(mut self, number: usize) -> (Self, Part) {
        let part = Part::of(self.blocks.iter().map(Block::rows).sum(), number);
        if part.count == 1 {
            return (self, part);
        }
        let (mut next_row, mut heading) = (0, None);
        for (index, mut block) in std::mem::take(&mut self.blocks).into_iter().enumerate() {
            let start = next_row;
            next_row += block.rows();
            let is_shown = match &mut block {
                Block::Heading(_) if index > 0 => {
                    heading = Some(block);
                    continue;
                }
                Block::Heading(_) | Block::Credit(_) | Block::Link(..) => {
                    self.blocks.push(block);
                    continue;
                }
                Block::Grid(grid) => {
                    part.cut(&mut grid.rows, start);
                    !grid.rows.is_empty()
                }
                Block::Piece(Piece::Matches(all, _), _) => {
                    part.cut(all, start);
                    !all.is_empty()
                }
                Block::Gap => false,
                Block::Piece(..) | Block::Chart(_) | Block::Line(_) => part.rows().contains(&start),
            };
            if is_shown {
                self.blocks.extend(heading.take().into_iter().chain([block]));
            }
        }
        (self, part)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::page::{Grid, cells};

    #[test]
    fn the_parts_have_every_row_once_and_each_has_its_heading() {
        let page = || {
            let grid = |rows: Range<usize>| Grid::new(&["N"], rows.map(|row| cells![row]));
            let page = Page::titled("Title").heading("First").grid(grid(0..500), "");
            page.heading("Second").grid(grid(500..900), "")
        };
        let (mut rows, mut headings) = (Vec::new(), Vec::new());
        for block in (1..=3).flat_map(|number| page().part(number).0.blocks) {
            match block {
                Block::Grid(grid) => rows.extend(grid.rows.iter().map(|row| row[0].text.clone())),
                Block::Heading(title) => headings.push(title),
                _ => {}
            }
        }
        assert_eq!(rows, (0..900).map(|row| row.to_string()).collect::<Vec<_>>());
        assert_eq!(headings.join(" "), "Title First Title First Second Title Second");
        assert_eq!(page().part(9).1, Part { number: 3, count: 3 });
    }
}
