//! The secret links by which people reach a shared tournament.

use serde::Deserialize;

use super::{LinkId, Name};

keywords! {
    LinkRole, "role" { Scorer = "scorer", Organiser = "organiser" }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Link {
    pub id: LinkId,
    pub role: LinkRole,
    /// A scorer with none reaches every match of the tournament.
    pub pitch: Option<Name>,
    /// Whose it is, for the log.
    pub label: Name,
    /// In seconds since 1970.
    pub made_at: i64,
}
