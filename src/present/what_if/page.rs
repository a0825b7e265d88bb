//! A what-if as a page, and as rows for CSV.

use serde::Serialize;

use super::{GroupChange, KnockoutChange, WhatIf};
use crate::model::{Name, Slug};
use crate::present::csv;
use crate::present::page::{Grid, Page, cells, or_blank};
use crate::standings::Row;

pub fn onto(page: Page, report: &WhatIf, is_single: bool) -> Page {
    let mut page = page.gap().lines(&report.summary);
    if report.rules.len() > 1 {
        page = page.heading("The rules").lines(&report.rules);
    }
    for change in report.groups.iter().chain(&report.best_next) {
        let title = change.after.heading(is_single);
        page = page.heading(title).grid(side_by_side(change), "").lines(&change.after.notes);
    }
    if !report.knockouts.is_empty() {
        let winner = |team: &Option<Name>| team.as_deref().unwrap_or("nobody").to_owned();
        let row = |tie: &KnockoutChange| {
            let (tournament, pairing) = (
                or_blank((!is_single).then_some(&tie.tournament)),
                format!("{} v {}", tie.home, tie.away),
            );
            cells![
                tournament,
                or_blank(tie.stage.as_ref()),
                pairing,
                tie.score_before,
                winner(&tie.winner_before),
                tie.score_after,
                winner(&tie.winner_after)
            ]
        };
        let headings =
            ["Tournament", "Stage", "Match", "Official", "Winner", "Recalculated", "Winner"];
        page = page
            .heading("Knockout results that change")
            .grid(Grid::new(&headings, report.knockouts.iter().map(row)), "");
    }
    page
}

fn side_by_side(change: &GroupChange) -> Grid {
    let half = |row: &Row| {
        cells![
            row.position,
            row.team,
            format!("{}-{}", row.goals_for, row.goals_against),
            row.points
        ]
    };
    let line = |(before, after): (&Row, &Row)| {
        let news = match () {
            () if change.after.crowns_champion => "",
            () if change.now_advance.contains(&after.team) => "now ",
            () if change.now_out.contains(&after.team) => "now out",
            () => "",
        };
        [
            half(before),
            cells![change.before.remark(before), "│"],
            half(after),
            cells![format!("{news}{}", change.after.remark(after))],
        ]
        .concat()
    };
    let headings = [
        ">",
        change.before.status(),
        ">Goals",
        ">Pts",
        "",
        "│",
        ">",
        "Recalculated",
        ">Goals",
        ">Pts",
        "",
    ];
    Grid::new(&headings, change.before.rows.iter().zip(&change.after.rows).map(line))
}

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
            }
        }));
    }
    for tie in &report.knockouts {
        lines.extend([&tie.home, &tie.away].map(|team| Line {
            tournament: tie.tournament.clone(),
            stage: tie.stage.clone(),
            team: team.clone(),
            advances_before: tie.winner_before.as_ref().map(|winner| winner == team),
            advances_after: tie.winner_after.as_ref().map(|winner| winner == team),
            ..Line::default()
        }));
    }
    csv::rows(&lines)
}
