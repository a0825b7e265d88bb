//! What other rules would have changed: the findings, their summary and their page.

pub mod page;
pub mod summary;

use serde::Serialize;

use super::tables::TableView;
use crate::model::{MatchId, Name, Slug};
use crate::notice::Gaps;
use crate::standings::{Decider, TieResult};

#[derive(Debug, Serialize)]
pub struct GroupChange {
    pub tournament: Slug,
    pub stage: Option<Name>,
    pub group: Option<Name>,
    #[serde(serialize_with = "rows")]
    pub before: TableView,
    #[serde(serialize_with = "rows")]
    pub after: TableView,
    pub now_advance: Vec<Name>,
    pub now_out: Vec<Name>,
    /// Teams whose fate now hangs on a tie that nothing splits.
    pub now_open: Vec<Name>,
    pub order_changed: bool,
}

fn rows<S: serde::Serializer>(table: &TableView, to: S) -> Result<S::Ok, S::Error> {
    table.rows.serialize(to)
}

#[derive(Debug, Default, Serialize)]
pub struct KnockoutChange {
    pub tournament: Slug,
    #[serde(rename = "match")]
    pub match_id: MatchId,
    pub stage: Option<Name>,
    pub home: Name,
    pub away: Name,
    pub winner_before: Option<Name>,
    pub winner_after: Option<Name>,
    pub score_before: String,
    pub score_after: String,
    pub decided_by: Option<Decider>,
}

#[derive(Debug, Serialize)]
pub struct ChampionChange {
    pub tournament: Slug,
    pub before: Name,
    pub after: Option<Name>,
    /// The tournament's name, or the title's own where it has several.
    pub title: Name,
}

/// From the next stage on, the matches really played would not all have happened.
#[derive(Debug, Serialize)]
pub struct BracketBreak {
    pub tournament: Slug,
    pub after_stage: Name,
}

#[derive(Debug, Default, Serialize)]
pub struct WhatIf {
    pub summary: Vec<String>,
    pub groups: Vec<GroupChange>,
    /// The rankings of next-placed teams, such as the best thirds, that decide a change.
    pub best_next: Vec<GroupChange>,
    pub knockouts: Vec<KnockoutChange>,
    pub champions: Vec<ChampionChange>,
    pub bracket_breaks: Vec<BracketBreak>,
    pub undecided: Gaps,
    /// What was changed in the rules, in words.
    pub rules: Vec<String>,
    pub tables_compared: usize,
    pub knockouts_compared: usize,
    /// The tables that stay as they were, when one tournament is looked at.
    #[serde(skip)]
    pub unchanged: Vec<GroupChange>,
    /// Tournaments whose groups and rounds are not known.
    #[serde(skip)]
    pub shapeless: usize,
}

/// `2-1 on aggregate after extra time`, with the goals swapped if `is_reversed`.
pub fn how_it_ended(tie: &TieResult, is_reversed: bool) -> String {
    let Some(goals) = tie.goals.map(|goals| goals.swapped_if(is_reversed)) else {
        return String::new();
    };
    let (aggregate, replay) = match (tie.in_replay, tie.aggregate) {
        (true, _) => ("", " in the replay"),
        (false, Some(_)) => (" on aggregate", ""),
        (false, None) => ("", ""),
    };
    let how = match tie.winner.map(|(_, decider)| decider) {
        Some(Decider::ExtraTime) => " after extra time",
        Some(Decider::Walkover) => ", walkover",
        Some(Decider::Shootout) => ", penalties",
        Some(Decider::AwayGoals) => ", away goals",
        Some(Decider::Otherwise) => ", decided otherwise",
        Some(Decider::NormalTime | Decider::Aggregate) | None => "",
    };
    format!("{goals}{aggregate}{how}{replay}")
}
