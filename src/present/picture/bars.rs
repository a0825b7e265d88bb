//! Figures for each team, as bars in panels side by side.

use super::Highlight;
use super::drawing::{Anchor, Drawing, Font, Paint};
use crate::model::Name;
use crate::present::odds::percent;

const ROW: f64 = 22.0;
const TOP: f64 = 26.0;
/// For the figure at the end of the longest bar.
const ROOM_FOR_FIGURE: f64 = 64.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// From 0 to 1.
    Chance,
    /// Whole numbers, on one scale in all panels.
    Count,
}

pub struct Bars<'a> {
    pub teams: Vec<&'a Name>,
    /// Each with its heading, and its figures in step with the teams.
    pub panels: Vec<(String, Vec<f64>)>,
    pub scale: Scale,
    /// What the figures are, to write under each axis.
    pub axis: &'static str,
}

impl Bars<'_> {
    /// The step between ticks, and how many steps hold a figure.
    fn ticks(&self, most: f64) -> (f64, usize) {
        let unit = if self.scale == Scale::Chance { 0.01 } else { 1.0 };
        let steps = [1.0, 2.0, 5.0, 10.0, 25.0, 50.0, 100.0, 250.0].map(|step| step * unit);
        let step = steps.into_iter().find(|step| most <= step * 5.0).unwrap_or(most / 4.0);
        (step, ((most / step - 1e-9).ceil() as usize).max(1))
    }

    fn figure(&self, value: f64) -> String {
        if self.scale == Scale::Chance { percent(value) } else { value.to_string() }
    }

    pub fn draw(&self, highlight: Highlight) -> Drawing {
        let (mut drawing, floor) = (Drawing::default(), TOP + self.teams.len() as f64 * ROW);
        let font = |team: &Name| Font::BODY.bold_if(highlight.picks(team));
        let middle = |index: usize| TOP + (index as f64 + 0.5) * ROW;
        let mut left =
            self.teams.iter().map(|team| font(team).width(team)).fold(0.0, f64::max) + 10.0;
        for (index, team) in self.teams.iter().enumerate() {
            drawing.text((left - 10.0, middle(index)), Anchor::End, font(team), team.as_str());
        }
        let length =
            if self.panels.len() > 2 { 170.0 } else { 420.0 / self.panels.len() as f64 + 30.0 };
        let highest = |values: &[f64]| values.iter().copied().fold(0.0, f64::max);
        let of_all =
            highest(&self.panels.iter().map(|(_, values)| highest(values)).collect::<Vec<_>>());
        for ((heading, values), &paint) in
            self.panels.iter().zip(Paint::SERIES.iter().step_by(2).cycle())
        {
            let (step, steps) =
                self.ticks(if self.scale == Scale::Count { of_all } else { highest(values) });
            let x = |value: f64| left + value / (step * steps as f64) * length;
            drawing.text((left, 9.0), Anchor::Start, Font::HEADING, heading);
            for value in (0..=steps).map(|tick| tick as f64 * step) {
                let label = if self.scale == Scale::Chance {
                    format!("{:.0}%", value * 100.0)
                } else {
                    format!("{value:.0}")
                };
                drawing.line(&[(x(value), TOP), (x(value), floor)], 1.0, Paint::RULE);
                drawing.text((x(value), floor + 10.0), Anchor::Middle, Font::SMALL, label);
            }
            drawing.text(
                (left + length / 2.0, floor + 27.0),
                Anchor::Middle,
                Font::SMALL,
                self.axis,
            );
            for (index, (team, &value)) in self.teams.iter().zip(values).enumerate() {
                let paint = if highlight.dims(team) { Paint::GREY } else { paint };
                drawing.area((left, middle(index) - 7.0), (x(value) - left, 14.0), paint);
                drawing.text(
                    (x(value) + 5.0, middle(index)),
                    Anchor::Start,
                    font(team).faint_if(value == 0.0),
                    self.figure(value),
                );
            }
            left += (length + ROOM_FOR_FIGURE).max(Font::HEADING.width(heading) + 20.0);
        }
        drawing
    }
}
