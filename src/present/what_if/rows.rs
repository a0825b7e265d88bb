//! A what-if as rows for CSV.

use serde::Serialize;

use super::WhatIf;
use crate::model::{Name, Side, Slug};
use crate::present::csv;
use crate::standings::replay::Verdict;

/// One team in one changed table or knockout tie, for CSV.
#[derive(Default, Serialize)]
struct Line {
    tournament: Slug,
    stage: Option<Name>,
    group: Option<Name>,
    team: Name,
    position_before: Option<usize>,
    position_after: Option<usize>,
    points_before: Option<i64>,
    points_after: Option<i64>,
    advances_before: Option<bool>,
    advances_after: Option<bool>,
    goals_for_before: Option<i64>,
    goals_for_after: Option<i64>,
    goals_against_before: Option<i64>,
    goals_against_after: Option<i64>,
    takes_place: bool,
    /// On its tournament's title.
    verdict: Option<Verdict>,
    band_before: Option<Name>,
    band_after: Option<Name>,
    /// The real points and tie-breakers of its tournament are not known.
    assumed: bool,
}

pub fn as_csv(report: &WhatIf) -> String {
    let mut lines = Vec::new();
    let verdict = |slug: &Slug| {
        report.titles.iter().find(|title| title.tournament == *slug).map(|title| title.verdict)
    };
    for change in &report.groups {
        lines.extend(change.after.rows.iter().map(|after| {
            let before = change.before.rows.iter().find(|row| row.team == after.team);
            Line {
                tournament: change.tournament.clone(),
                stage: change.stage.clone(),
                group: change.group.clone(),
                team: after.team.clone(),
                position_before: before.map(|row| row.position),
                position_after: Some(after.position),
                points_before: before.map(|row| row.points),
                points_after: Some(after.points),
                advances_before: before.and_then(|row| row.advances),
                advances_after: after.advances,
                goals_for_before: before.map(|row| row.goals_for),
                goals_for_after: Some(after.goals_for),
                goals_against_before: before.map(|row| row.goals_against),
                goals_against_after: Some(after.goals_against),
                takes_place: change.takes_place,
                verdict: verdict(&change.tournament),
                band_before: before.and_then(|row| row.band.clone()),
                band_after: after.band.clone(),
                assumed: change.before.is_assumed,
            }
        }));
    }
    for tie in &report.knockouts {
        lines.extend([(Side::Home, &tie.home), (Side::Away, &tie.away)].map(|(side, team)| Line {
            tournament: tie.tournament.clone(),
            stage: tie.stage.clone(),
            team: team.clone(),
            advances_before: tie.winner_before.as_ref().map(|winner| winner == team),
            advances_after: tie.winner_after.as_ref().map(|winner| winner == team),
            goals_for_before: tie.goals[0].map(|goals| goals[side]),
            goals_for_after: tie.goals[1].map(|goals| goals[side]),
            goals_against_before: tie.goals[0].map(|goals| goals[side.other()]),
            goals_against_after: tie.goals[1].map(|goals| goals[side.other()]),
            takes_place: tie.takes_place,
            verdict: verdict(&tie.tournament),
            assumed: report.assumed.contains(&tie.tournament),
            ..Line::default()
        }));
    }
    csv::rows(&lines)
}
