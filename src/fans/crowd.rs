use serde::Serialize;

use super::StyleName;
use crate::model::Name;

/// Fans of one team and style who took a goal the same way.
#[derive(Clone, Debug, Serialize)]
pub struct Crowd {
    pub team: Name,
    pub style: StyleName,
    pub fans: u64,
    /// `+1`, `+5, then doubled`, `-2 to -4`.
    pub change: String,
}
