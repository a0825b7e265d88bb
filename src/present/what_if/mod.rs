//! What other rules would have changed: the findings, their summary and their page.

pub mod page;
pub mod premise;
pub mod rows;
pub mod story;
pub mod summary;

use serde::Serialize;

use self::story::Story;
use super::odds::Basis;
use super::tables::TableView;
use crate::model::{MatchId, Name, Sides, Slug};
use crate::notice::Gaps;
use crate::standings::replay::Verdict;
use crate::standings::{BandChange, Decider, TieResult};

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
    pub bands: Vec<BandChange>,
    /// False where other teams would have been in it.
    pub takes_place: bool,
    pub rests_on_missing_data: bool,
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
    /// False where its teams would not have met.
    pub takes_place: bool,
    /// Before and after.
    #[serde(skip)]
    pub goals: [Option<Sides<i64>>; 2],
}

#[derive(Debug, Serialize)]
pub struct TitleVerdict {
    pub tournament: Slug,
    pub champion: Name,
    pub verdict: Verdict,
    /// On played matches alone.
    pub winner: Option<Name>,
    pub out_at: Option<Name>,
    pub title: Name,
    pub rests_on_missing_data: bool,
    /// Only where they were asked for; best first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub odds: Option<Vec<Chance>>,
    #[serde(skip)]
    pub stage: usize,
}

#[derive(Debug, Serialize)]
pub struct Chance {
    pub team: Name,
    pub chance: f64,
}

/// What the odds of a what-if rest on. Over several tournaments, the model is the last one's.
#[derive(Debug, Serialize)]
pub struct Estimate {
    pub runs: u32,
    pub fitted_on: usize,
    pub model: Basis,
    #[serde(skip)]
    pub has_goal_rules: bool,
}

/// A tie of the replay whose teams or winner differ from the real one's.
#[derive(Debug, Serialize)]
pub struct ReplayChange {
    pub tournament: Slug,
    pub stage: Option<Name>,
    /// `None` where it comes from a match that was never played.
    pub home: Option<Name>,
    pub away: Option<Name>,
    pub played: bool,
    pub winner: Option<Name>,
    pub score: Option<String>,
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
    pub summary: summary::Summary,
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
    pub titles: Vec<TitleVerdict>,
    pub replay: Vec<ReplayChange>,
    pub supposed: Vec<String>,
    pub estimate: Option<Estimate>,
    /// The tournaments whose real points and tie-breakers are not known.
    pub assumed: Vec<Slug>,
    /// The tables that stay as they were, when one tournament is looked at.
    #[serde(skip)]
    pub unchanged: Vec<GroupChange>,
    /// One for each tournament.
    #[serde(skip)]
    pub stories: Vec<Story>,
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
