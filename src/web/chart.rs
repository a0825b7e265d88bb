//! The site's own small charts. Each is an SVG that stands by itself, so that it can be saved.

use askama::Template;

use crate::model::Name;
use crate::present::fans::Story;
use crate::text::prose::grouped;

const LONGEST_BAR: i64 = 200;
const LABEL_CHARS: usize = 20;

#[derive(Template)]
#[template(path = "bars.svg", escape = "html")]
pub struct Bars {
    title: String,
    /// Each with its value and its length.
    pub bars: Vec<(String, i64, i64)>,
}

impl Bars {
    pub fn of(title: String, values: impl Iterator<Item = (Name, i64)> + Clone) -> Self {
        let most = values.clone().map(|(_, value)| value).max().unwrap_or(0).max(1);
        let label = |name: Name| match name.char_indices().nth(LABEL_CHARS) {
            Some((end, _)) => format!("{}…", &name[..end]),
            None => name.to_string(),
        };
        Self {
            title,
            bars: values
                .map(|(name, value)| (label(name), value, value * LONGEST_BAR / most))
                .collect(),
        }
    }
}

/// Happiness against each change in turn, in a box of 300 by 100 whose floor is 0.
#[derive(Template)]
#[template(path = "curve.svg", escape = "html")]
pub struct Curve {
    fan: Name,
    points: String,
    peak: String,
}

impl Curve {
    pub fn of(Story { fan, history }: &Story) -> Self {
        let peak = history.iter().map(|entry| entry.happiness.get()).max().unwrap_or(0);
        let width = 300.0 / history.len().max(1) as f64;
        // Steps, since happiness holds still between causes.
        let steps = history.iter().enumerate().map(|(index, entry)| {
            let (x, y) = (
                index as f64 * width,
                100.0 - entry.happiness.get() as f64 * 100.0 / peak.max(1) as f64,
            );
            format!("{x:.1},{y:.1} {:.1},{y:.1} ", x + width)
        });
        Self { fan: fan.name.clone(), points: steps.collect(), peak: grouped(peak) }
    }
}
