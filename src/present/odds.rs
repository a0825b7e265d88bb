//! Estimates as they are shown. Each says that it is one, and what it rests on.

use serde::Serialize;

use super::message::{Help, Message, OnSite};
use crate::forecast::Fit;
use crate::model::{Category, Date};
use crate::text::prose::count;

/// Where the half-life is longer than this, the teams have few matches on record.
const THIN_YEARS: f64 = 6.0;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Basis {
    #[serde(flatten)]
    pub fit: Fit,
    pub category: Option<Category>,
    pub before: Option<Date>,
}

impl Basis {
    fn source(&self) -> String {
        let Fit { matches, first, last, .. } = self.fit;
        let noun = self.category.map_or("match".into(), |category| format!("{category}'s match"));
        let span = first
            .zip(last)
            .map(|(first, last)| [first, last].map(|day| day.format("%-d %b %Y")))
            .map(|[first, last]| format!(", from {first} to {last}"))
            .unwrap_or_default();
        match matches {
            0 => "No earlier match is stored, so all teams are taken to be equal".into(),
            _ => format!("Fitted on {}{span}", count(matches, &noun)),
        }
    }

    /// For a reader who cannot import anything.
    pub fn describe_plainly(&self) -> String {
        format!("The chances are estimates. {}.", self.source())
    }

    pub fn describe(&self) -> Message {
        let message = Message::new(self.source());
        let is_thin = self.category == Some(Category::Men) && self.fit.half_life_years > THIN_YEARS;
        let help = Help::new(
            "`tracker import internationals` improves it",
            OnSite::Text("importing all internationals improves it".into()),
        );
        if is_thin { message.with("; ", help) } else { message }.then(".")
    }
}

/// `0%` and `100%` are kept for what is certain.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        _ if chance == 0.0 || chance == 1.0 => format!("{}%", chance * 100.0),
        ..0.1 => "<0.1%".into(),
        share if share > 99.9 => ">99.9%".into(),
        share => format!("{share:.1}%"),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_a_certainty_is_shown_as_one() {
        let shown = [0.0, 1e-9, 0.0004, 0.1234, 0.9996, 1.0].map(super::percent);
        assert_eq!(shown, ["0%", "<0.1%", "<0.1%", "12.3%", ">99.9%", "100%"]);
    }
}
