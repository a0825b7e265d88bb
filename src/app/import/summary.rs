//! What an import did.

use serde::Serialize;
use std::collections::BTreeMap;

use crate::model::{MatchId, Slug};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Counts {
    pub tournaments: usize,
    pub matches: usize,
    pub goals: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct Summary {
    pub tournaments: Vec<Slug>,
    pub added: Counts,
    /// Stored matches that gained facts from a source new to them.
    pub filled_in: usize,
    /// Stored matches that their own source corrected.
    pub updated: usize,
    pub unchanged: usize,
    /// Stored matches that their only source no longer has.
    pub removed: usize,
    pub removed_matches: Vec<String>,
    /// Each result or date that was replaced.
    pub overwritten: Vec<String>,
    pub conflicts: Vec<String>,
    pub credits: Vec<String>,
    pub dry_run: bool,
    /// What was understood of each tournament that has stages.
    pub shapes: Vec<Understood>,
    /// The conflicts of each match so far, which a later source of the same import may settle.
    #[serde(skip)]
    pub disputes: BTreeMap<MatchId, Vec<String>>,
}

#[derive(Debug, Serialize)]
pub struct Understood {
    pub tournament: Slug,
    pub shape: String,
}
