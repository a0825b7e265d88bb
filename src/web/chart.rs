//! The site's own small charts.

use crate::app::reports::team_history::TeamHistory;
use crate::error::Result;
use crate::present::fans::Story;
use crate::present::picture::drawing::{Anchor, Drawing, Font, Paint};
use crate::sorting::Sorting;
use crate::text::prose::grouped;

const BARS_SHOWN: usize = 12;
const LABEL_CHARS: usize = 20;
const BAR_ROW: f64 = 22.0;
/// Where the bars start, and how long the longest is.
const BARS: (f64, f64) = (150.0, 190.0);
/// The corner and the size of the box that a fan's happiness is drawn in.
const PLOT: ((f64, f64), (f64, f64)) = ((14.0, 18.0), (290.0, 100.0));

/// An SVG that stands by itself, so that it can be saved.
pub struct Figure(pub String);

/// `None` for a team that has not scored.
pub fn goals_by_opponent(history: &TeamHistory) -> Result<Option<Figure>> {
    let mut scored: Vec<_> =
        history.opponents.iter().map(|(team, record)| (team, record.goals_for)).collect();
    scored.retain(|&(_, goals)| goals > 0);
    scored.order_by_key(|&(_, goals)| -goals);
    let Some(&(_, most)) = scored.first() else { return Ok(None) };
    let (mut drawing, (left, longest)) = (Drawing::default(), BARS);
    for (index, (team, goals)) in scored.into_iter().take(BARS_SHOWN).enumerate() {
        let label = match team.char_indices().nth(LABEL_CHARS) {
            Some((end, _)) => format!("{}…", &team[..end]),
            None => team.to_string(),
        };
        let (middle, length) =
            ((index as f64 + 0.5) * BAR_ROW, goals as f64 * longest / most as f64);
        drawing.text((left - 8.0, middle), Anchor::End, Font::BODY, label);
        drawing.area((left, middle - 7.0), (length, 14.0), Paint::GREEN);
        drawing.text(
            (left + length + 5.0, middle),
            Anchor::Start,
            Font::BODY.bold_if(true),
            goals.to_string(),
        );
    }
    Ok(Some(Figure(drawing.inline(&format!("Goals of {} by opponent", history.team))?)))
}

/// Happiness against each change in turn.
pub fn happiness(Story { fan, history }: &Story) -> Result<Figure> {
    let ((left, top), (width, height)) = PLOT;
    let peak = history.iter().map(|entry| entry.happiness.get()).max().unwrap_or(0);
    let step = width / history.len().max(1) as f64;
    // Steps, since happiness holds still between causes.
    let points = history.iter().enumerate().flat_map(|(index, entry)| {
        let y = top + height * (1.0 - entry.happiness.get() as f64 / peak.max(1) as f64);
        [index, index + 1].map(|edge| (left + edge as f64 * step, y))
    });
    let mut drawing = Drawing::default();
    for y in [top, top + height] {
        drawing.line(&[(left, y), (left + width, y)], 1.0, Paint::RULE);
    }
    drawing.line(&points.collect::<Vec<_>>(), 2.5, Paint::GREEN);
    if peak > 0 {
        drawing.text((left, top - 9.0), Anchor::Start, Font::SMALL, grouped(peak));
    }
    drawing.text((left - 4.0, top + height), Anchor::End, Font::SMALL, "0");
    drawing.text((left, top + height + 12.0), Anchor::Start, Font::SMALL, "joined");
    drawing.text((left + width, top + height + 12.0), Anchor::End, Font::SMALL, "now");
    let title = format!("Happiness of {} over time, at most {}", fan.name, grouped(peak));
    Ok(Figure(drawing.inline(&title)?))
}
