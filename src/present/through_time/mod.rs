//! A table through time, as it is shown.

mod matchday;
mod season;

pub use self::matchday::Matchday;
pub use self::season::Season;
use super::chart::Chart;
use super::picture::drawing::Paint;

/// What the shaded places of a chart are, if it has any.
fn shade_key(places: usize, is_for_title: bool) -> Option<(Paint, String)> {
    let meaning = if is_for_title { "First place" } else { "The places that go through" };
    (places > 0).then(|| (Chart::SHADE, meaning.into()))
}
