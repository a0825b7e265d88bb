//! A what-if as rows for CSV.

use serde::Serialize;

use super::WhatIf;
use crate::model::{Name, Side, Sides, Slug};
use crate::present::csv;
use crate::standings::replay::Verdict;

/// One team in one changed table, tie or match, or with odds of a title, for CSV.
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
    /// `table`, `tie`, `match` or `odds`.
    row: &'static str,
    /// Who wins its tournament's title, on played matches alone.
    winner: Option<Name>,
    rests_on_missing_data: bool,
    /// The team's estimated chance of that title.
    title_chance: Option<f64>,
    /// The team's estimated chances in a match that is played on from a changed goal.
    win_from_then: Option<f64>,
    draw_from_then: Option<f64>,
}

pub fn as_csv(report: &WhatIf) -> String {
    let mut lines = Vec::new();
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
                row: "table",
                band_before: before.and_then(|row| row.band.clone()),
                band_after: after.band.clone(),
                assumed: change.before.is_assumed,
                ..Line::default()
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
            row: "tie",
            ..Line::default()
        }));
    }
    for game in &report.amended {
        let from_then = report.from_then.iter().find(|one| one.id == game.id);
        let [before, after] = game.goals.map(|goals| goals.map(i64::from));
        lines.extend([(Side::Home, &game.home), (Side::Away, &game.away)].map(|(side, team)| {
            Line {
                tournament: game.tournament.clone(),
                team: team.clone(),
                goals_for_before: Some(before[side]),
                goals_for_after: Some(after[side]),
                goals_against_before: Some(before[side.other()]),
                goals_against_after: Some(after[side.other()]),
                takes_place: game.takes_place,
                row: "match",
                win_from_then: from_then.map(|one| Sides::new(one.home_win, one.away_win)[side]),
                draw_from_then: from_then.map(|one| one.draw),
                ..Line::default()
            }
        }));
    }
    for title in &report.titles {
        lines.extend(title.odds.iter().flatten().map(|one| Line {
            tournament: title.tournament.clone(),
            team: one.team.clone(),
            takes_place: true,
            row: "odds",
            title_chance: Some(one.chance),
            ..Line::default()
        }));
    }
    for line in &mut lines {
        line.assumed |= line.row != "table" && report.assumed.contains(&line.tournament);
        if let Some(title) = report.titles.iter().find(|title| title.tournament == line.tournament)
        {
            (line.verdict, line.winner) = (Some(title.verdict), title.winner.clone());
        }
        line.rests_on_missing_data = report.undecided.concerns(&line.tournament);
    }
    csv::rows(&lines)
}
