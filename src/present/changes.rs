//! The log of changes as it is shown.

use chrono::{DateTime, Local, SecondsFormat, Utc};
use serde::{Serialize, Serializer};

use super::cell::Cell;
use super::page::{Grid, Page, cells};
use crate::model::{ChangeId, Name, Slug};
use crate::text::prose::capitalised;

/// A point in time. JSON has it in UTC, and people read it by this computer's clock.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment(DateTime<Utc>);

/// From seconds since 1970.
impl From<i64> for Moment {
    fn from(seconds: i64) -> Self {
        Self(DateTime::from_timestamp(seconds, 0).unwrap_or_default())
    }
}

impl std::fmt::Display for Moment {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.with_timezone(&Local).format("%-d %b %Y %H:%M").fmt(f)
    }
}

impl Serialize for Moment {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.to_rfc3339_opts(SecondsFormat::Secs, true))
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct ChangeView {
    pub id: ChangeId,
    pub at: Moment,
    pub by: Name,
    /// Set if it changed exactly one tournament.
    pub tournament: Option<Slug>,
    pub what: String,
    pub undone: bool,
    pub can_undo: bool,
    #[serde(skip)]
    pub undone_by: Option<Name>,
    #[serde(skip)]
    pub can_redo: bool,
    /// The later change that rests on it.
    #[serde(skip)]
    pub obstacle: Option<ChangeId>,
}

pub fn page(changes: &[ChangeView]) -> Page {
    let row = |change: &ChangeView| {
        let state = match change.obstacle {
            Some(later) => format!("after {later}"),
            None if change.undone => "undone".into(),
            None => if change.can_undo { "yes" } else { "no" }.into(),
        };
        let tournament = Cell::of(change.tournament.as_ref(), Cell::tournament);
        cells![change.id, change.at, change.by, tournament, state, capitalised(&change.what)]
    };
    let headings = [">ID", "When", "By", "Tournament", "Can undo", "What"];
    Page::titled("Changes, newest first").grid(
        Grid::new(&headings, changes.iter().map(row)).wrapping(),
        "Nothing has been changed yet.",
    )
}
