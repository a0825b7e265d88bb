//! Teams' places in a table through time, drawn as SVG or as a row of characters.

use askama::Template;

use crate::model::Name;

/// Each can be told from its neighbours, on white and on black.
const COLOURS: [&str; 8] =
    ["#1f8a5b", "#d2571e", "#3b7ddd", "#b8489b", "#a07c00", "#0e93a5", "#8767d6", "#d63f55"];
const LEFT: f64 = 30.0;
const PLOT_WIDTH: f64 = 560.0;
const ROW: f64 = 26.0;
const LETTER: f64 = 7.5;

#[derive(Template)]
#[template(path = "chart.svg", escape = "html")]
pub struct Chart {
    pub title: String,
    /// The first and the last value along the bottom, and those that are marked.
    pub span: (f64, f64),
    pub ticks: Vec<(f64, String)>,
    /// How many of the top places are shaded.
    pub shaded: usize,
    /// Each team with its place from each moment on.
    pub lines: Vec<(Name, Vec<(f64, usize)>)>,
    /// A place holds until the next moment, where otherwise the line slopes to it.
    pub has_steps: bool,
}

impl Chart {
    fn x(&self, at: &f64) -> f64 {
        (LEFT + (at - self.span.0) / (self.span.1 - self.span.0).max(1.0) * PLOT_WIDTH).round()
    }

    fn y(&self, place: &usize) -> f64 {
        (*place as f64 - 0.5) * ROW
    }

    fn depth(&self, places: &usize) -> f64 {
        *places as f64 * ROW
    }

    fn width(&self) -> f64 {
        let longest = self.lines.iter().map(|(team, _)| team.chars().count()).max().unwrap_or(0);
        LEFT + PLOT_WIDTH + 16.0 + longest.min(40) as f64 * LETTER
    }

    fn colour(&self, index: &usize) -> &'static str {
        COLOURS[index % COLOURS.len()]
    }

    fn points(&self, places: &[(f64, usize)]) -> String {
        let mut points = Vec::new();
        for (index, (at, place)) in places.iter().enumerate() {
            points.push(format!("{},{}", self.x(at), self.y(place)));
            if self.has_steps {
                let until = places.get(index + 1).map_or(self.span.1, |next| next.0);
                points.push(format!("{},{}", self.x(&until), self.y(place)));
            }
        }
        points.join(" ")
    }
}

/// A bar for each position: the higher the place among so many, the taller.
pub fn sparkline(positions: impl Iterator<Item = usize>, teams: usize) -> String {
    const BARS: [char; 8] = ['█', '▇', '▆', '▅', '▄', '▃', '▂', '▁'];
    let bar = |position: usize| BARS[((position - 1) * 7).div_ceil(teams.max(2) - 1).min(7)];
    positions.map(bar).collect()
}
