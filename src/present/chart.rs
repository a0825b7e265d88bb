//! Teams' places in a table through time, drawn as SVG or as a row of characters.

use super::cell::{Cell, Meaning};
use super::picture::Highlight;
use super::picture::drawing::{Anchor, Drawing, Font, Paint, Point};
use crate::error::Result;
use crate::model::Name;
use crate::sorting::Sorting;

const LEFT: f64 = 40.0;
const TOP: f64 = 20.0;
const PLOT_WIDTH: f64 = 560.0;
const ROW: f64 = 26.0;

pub struct Chart {
    pub title: String,
    /// What runs along the bottom, such as `Minute`.
    pub axis: &'static str,
    /// The first and the last value along the bottom, and those that are marked.
    pub span: (f64, f64),
    pub ticks: Vec<(f64, String)>,
    /// How many of the top places are shaded.
    pub shaded: usize,
    /// Each team with its place from each moment on.
    pub lines: Vec<(Name, Vec<(f64, usize)>)>,
    /// A place holds until the next moment, where otherwise the line slopes to it.
    pub has_steps: bool,
    pub highlight: Option<Name>,
}

impl Chart {
    pub const SHADE: Paint = Paint::GREEN.tint();

    fn point(&self, at: f64, place: usize) -> Point {
        (
            LEFT + (at - self.span.0) / (self.span.1 - self.span.0).max(1.0) * PLOT_WIDTH,
            TOP + (place as f64 - 0.5) * ROW,
        )
    }

    fn course(&self, places: &[(f64, usize)]) -> Vec<Point> {
        let mut points = Vec::new();
        for (index, &(at, place)) in places.iter().enumerate() {
            points.push(self.point(at, place));
            if self.has_steps {
                points.push(
                    self.point(places.get(index + 1).map_or(self.span.1, |next| next.0), place),
                );
            }
        }
        points
    }

    pub fn draw(&self) -> Drawing {
        let (mut drawing, highlight) = (Drawing::default(), Highlight(self.highlight.as_ref()));
        let (right, floor) = (self.point(self.span.1, 1).0, TOP + self.lines.len() as f64 * ROW);
        drawing.area((LEFT, TOP), (right - LEFT, self.shaded as f64 * ROW), Self::SHADE);
        drawing.text((0.0, 8.0), Anchor::Start, Font::SMALL, "Place");
        for place in 1..=self.lines.len() {
            drawing.text(
                (LEFT - 12.0, self.point(0.0, place).1),
                Anchor::End,
                Font::SMALL,
                place.to_string(),
            );
        }
        for (at, label) in &self.ticks {
            let x = self.point(*at, 1).0;
            drawing.line(&[(x, TOP), (x, floor)], 1.0, Paint::RULE);
            drawing.text((x, floor + 11.0), Anchor::Middle, Font::SMALL, label);
        }
        drawing.text(
            (f64::midpoint(LEFT, right), floor + 28.0),
            Anchor::Middle,
            Font::SMALL,
            self.axis,
        );
        let mut lines: Vec<_> = self.lines.iter().zip(Paint::SERIES.into_iter().cycle()).collect();
        // What is drawn last lies on top.
        lines.order_by_key(|((team, _), _)| highlight.picks(team));
        for ((team, places), own) in lines {
            let (paint, thickness) = match (highlight.picks(team), highlight.dims(team)) {
                (true, _) => (Paint::RED, 4.0),
                (_, true) => (Paint::GREY, 1.5),
                _ => (own, 2.5),
            };
            let Some(&(_, last)) = places.last() else { continue };
            let y = self.point(0.0, last).1;
            drawing.series(team, |drawing| {
                drawing.line(&self.course(places), thickness, paint);
                drawing.line(&[(right, y), (right, y)], 8.0, paint);
                let font = Font::BODY.bold_if(highlight.picks(team)).faint_if(highlight.dims(team));
                drawing.text((right + 10.0, y), Anchor::Start, font, team.as_str());
            });
        }
        drawing
    }

    /// For inside a page.
    pub fn svg(&self) -> Result<String> {
        self.draw().inline(&self.title)
    }
}

/// A bar for each position: the higher the place among so many, the taller.
pub fn sparkline(positions: impl Iterator<Item = usize>, teams: usize) -> Cell {
    const BARS: [char; 8] = ['█', '▇', '▆', '▅', '▄', '▃', '▂', '▁'];
    let bar = |position: usize| BARS[((position - 1) * 7).div_ceil(teams.max(2) - 1).min(7)];
    let height = |position: usize| (teams + 1 - position) as f64 / teams as f64;
    let (typed, heights): (String, _) =
        positions.map(|position| (bar(position), height(position))).unzip();
    Cell::new(typed, Meaning::Bars(heights))
}
