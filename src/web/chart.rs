//! The geometry of the charts, which the templates draw as SVG.

use crate::model::Name;
use crate::present::fans::Entry;
use crate::text::prose::grouped;

pub struct Bar {
    pub label: Name,
    pub value: usize,
    pub percent: usize,
}

pub fn bars(values: impl Iterator<Item = (Name, usize)> + Clone) -> Vec<Bar> {
    let most = values.clone().map(|(_, value)| value).max().unwrap_or(0).max(1);
    values.map(|(label, value)| Bar { label, value, percent: value * 100 / most }).collect()
}

/// Happiness against each change in turn, in a box of 300 by 100 whose floor is 0.
pub struct Curve {
    pub points: String,
    pub peak: String,
}

impl Curve {
    pub fn of(history: &[Entry]) -> Self {
        let peak = history.iter().map(|entry| entry.happiness.get()).max().unwrap_or(0);
        let width = 300.0 / history.len().max(1) as f64;
        // Steps, since happiness holds still between causes.
        let step = |(index, entry): (usize, &Entry)| {
            let (x, y) = (
                index as f64 * width,
                100.0 - entry.happiness.get() as f64 * 100.0 / peak.max(1) as f64,
            );
            format!("{x:.1},{y:.1} {:.1},{y:.1} ", x + width)
        };
        Self { points: history.iter().enumerate().map(step).collect(), peak: grouped(peak) }
    }
}
