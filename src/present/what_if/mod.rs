//! What other rules would have changed: the findings, their summary and their page.

mod many;
pub mod page;
pub mod played_on;
pub mod premise;
pub mod rows;
pub mod story;
pub mod summary;
pub mod unreached;

use serde::Serialize;

use self::played_on::Until;
use self::story::Story;
use super::odds::{Basis, percent};
use super::tables::TableView;
use crate::model::nations::in_sentence;
use crate::model::{MatchId, Name, Score, Sides, Slug};
use crate::notice::Gaps;
use crate::standings::replay::{Amended, Verdict};
use crate::standings::{BandChange, Decider, Row, TieResult};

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

impl GroupChange {
    /// Whether it changes who goes through.
    pub fn is_decisive(&self) -> bool {
        !(self.now_advance.is_empty() && self.now_out.is_empty() && self.now_open.is_empty())
    }

    /// The places that a recalculated row has gained; negative if it has lost some.
    pub fn climb(&self, row: &Row) -> i64 {
        let before = self.before.rows.iter().find(|before| before.team == row.team);
        before.map_or(0, |before| before.position as i64 - row.position as i64)
    }

    /// A recalculated row's fate in words, with `now` before it if that is news.
    pub fn remark(&self, row: &Row) -> String {
        let remark = self.after.remark(row);
        let news = [(&self.now_advance, "through"), (&self.now_out, "out")];
        match news
            .iter()
            .find(|(teams, _)| teams.contains(&row.team) && !self.after.crowns_champion)
        {
            None => remark,
            // The rest of its group, or of the other groups, is still to be played.
            Some((_, fate)) if remark.is_empty() => format!("now {fate} as it stands"),
            Some(_) => format!("now {remark}"),
        }
    }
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
    /// The rules wanted a fact that is not on record.
    #[serde(skip)]
    pub lacks_facts: bool,
    /// It has no winner, and the matches that would give it one can be estimated.
    #[serde(skip)]
    pub can_be_played_out: bool,
}

impl TitleVerdict {
    /// `keep the title`, to follow the champion's name.
    pub fn in_words(&self) -> &'static str {
        match self.verdict {
            Verdict::Stands if self.rests_on_missing_data => {
                "may or may not keep the title: data is missing"
            }
            Verdict::Stands => "keep the title",
            Verdict::Changes => "lose the title",
            Verdict::Out => "go out",
            Verdict::Open => "might still win it",
        }
    }

    /// `up` for good news and `down` for bad, where it is certain.
    pub fn mood(&self) -> &'static str {
        match self.verdict {
            _ if self.rests_on_missing_data => "",
            Verdict::Stands => "up",
            Verdict::Changes | Verdict::Out => "down",
            Verdict::Open => "",
        }
    }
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

/// A match with goals taken away or added.
#[derive(Debug, Serialize)]
pub struct AmendedMatch {
    pub tournament: Slug,
    #[serde(rename = "match")]
    pub id: MatchId,
    pub home: Name,
    pub away: Name,
    pub score_before: String,
    pub score_after: String,
    /// False where the replay does not come to it.
    pub takes_place: bool,
    /// Before and after.
    #[serde(skip)]
    pub goals: [Score; 2],
}

impl AmendedMatch {
    pub fn new(tournament: &Slug, Amended { real, game, .. }: &Amended, takes_place: bool) -> Self {
        let goals = [real, game].map(|game| game.score.unwrap_or_default());
        let [score_before, score_after] = [real, game].map(|game| {
            let extra_time = if game.went_to_extra_time() { " after extra time" } else { "" };
            let shootout = if game.shootout.is_some() { ", penalties" } else { "" };
            format!("{}{extra_time}{shootout}", game.score.unwrap_or_default())
        });
        let Sides { home, away } = game.teams.clone();
        Self {
            tournament: tournament.clone(),
            id: game.id,
            home,
            away,
            score_before,
            score_after,
            takes_place,
            goals,
        }
    }

    pub fn remark(&self) -> &'static str {
        if self.takes_place { "" } else { "the replay does not reach it" }
    }
}

/// An estimate of how a match would have ended, played on from the one goal that is changed in it.
#[derive(Debug, Serialize)]
pub struct FromThen {
    #[serde(rename = "match")]
    pub id: MatchId,
    pub home_win: f64,
    pub draw: f64,
    pub away_win: f64,
    pub tournament: Slug,
    pub home: Name,
    pub away: Name,
    pub minute: String,
    /// Home and away goals at that minute.
    pub score: [i64; 2],
    #[serde(skip)]
    pub until: Until,
}

impl FromThen {
    pub fn sentence(&self) -> String {
        let Self { home, away, minute, until, score: [home_goals, away_goals], .. } = self;
        format!(
            "Played on from {home} {home_goals}-{away_goals} {away} in minute {minute} to {until}, the estimate is {} for a win by {}, {} for a draw and {} for a win by {}.",
            percent(self.home_win),
            in_sentence(home),
            percent(self.draw),
            percent(self.away_win),
            in_sentence(away),
        )
    }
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
    /// How its first sentence opens: `With two points for a win`.
    pub premise: String,
    pub amended: Vec<AmendedMatch>,
    /// Only where odds were asked for.
    pub from_then: Vec<FromThen>,
    /// A sentence for each estimate that was asked for and cannot be made. The summary ends with them.
    #[serde(skip)]
    pub not_estimated: Vec<String>,
    /// The tables that stay as they were, when one tournament is looked at.
    #[serde(skip)]
    pub unchanged: Vec<GroupChange>,
    /// One for each tournament.
    #[serde(skip)]
    pub stories: Vec<Story>,
}

impl WhatIf {
    /// The name of one of its tournaments.
    pub fn name_of<'a>(&'a self, slug: &'a Slug) -> &'a str {
        let story = self.stories.iter().find(|story| story.slug == *slug);
        story.map_or(slug.as_str(), |story| story.title.as_str())
    }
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
