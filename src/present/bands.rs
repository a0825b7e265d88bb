//! The bands of a table in words.

use crate::model::Band;
use crate::text::prose::ordinal;

/// `Relegation: 18th to 20th`.
pub fn with_places(band: &Band) -> String {
    let [first, last] = [band.first, band.last].map(|place| ordinal(place as u64));
    match band.first == band.last {
        true => format!("{}: {first}", band.name),
        false => format!("{}: {first} to {last}", band.name),
    }
}

/// `Europe: 1st to 4th. Relegation: 18th to 20th.`
pub fn sentences<'a>(bands: impl IntoIterator<Item = &'a Band>) -> Option<String> {
    let all: Vec<String> = bands.into_iter().map(|band| with_places(band) + ".").collect();
    (!all.is_empty()).then(|| all.join(" "))
}
