//! A what-if as a page.

use super::{
    AmendedMatch, Chance, FromThen, GroupChange, KnockoutChange, ReplayChange, TitleVerdict, WhatIf,
};
use crate::model::{Name, Slug};
use crate::present::cell::{Cell, Meaning, ToCell};
use crate::present::message::{Help, Message, OnSite};
use crate::present::odds::percent;
use crate::present::page::{DIVIDER, Grid, Page, cells, or_blank};
use crate::standings::Row;
use crate::text::prose::{count, first_few};

/// Over several tournaments, the tables are shown only with `explain`.
pub fn onto(page: Page, report: &WhatIf, is_single: bool, explain: bool) -> Page {
    let mut page = odds(page.gap().lines(&report.summary.findings), report, is_single);
    page = amended(page, report, is_single);
    if report.rules.len() > 1 && (is_single || explain) {
        page = page.heading("The rules").lines(&report.rules);
    }
    if !is_single && !explain {
        let has_more = !report.groups.is_empty() || !report.knockouts.is_empty();
        let help = Help::new("add --explain", OnSite::Text("ask for an explanation".into()));
        let pointer =
            Message::new("For every table and tie that changes").with(", ", help).then(".");
        return if has_more { page.gap().line(pointer) } else { page };
    }
    for change in
        report.groups.iter().chain(&report.best_next).filter(|change| change.takes_place || explain)
    {
        let title = match (change.after.title.as_str(), report.name_of(&change.tournament)) {
            (title, _) if is_single => title.to_owned(),
            ("", tournament) => tournament.to_owned(),
            (title, tournament) => format!("{tournament}: {title}"),
        };
        page = page.heading(title).grid(side_by_side(change), "").lines(&change.after.notes);
    }
    let knockouts = report.knockouts.iter().filter(|tie| tie.takes_place || explain);
    let knockouts: Vec<&KnockoutChange> = knockouts.collect();
    if !knockouts.is_empty() {
        let row = |tie: &KnockoutChange| {
            let winner = |team: &Option<Name>| team_or(team, &tie.tournament, "nobody");
            let (tournament, pairing) = (
                tournament_cell(report, &tie.tournament, is_single),
                Cell::game(tie.match_id, format!("{} v {}", tie.home, tie.away)),
            );
            cells![
                tournament,
                or_blank(tie.stage.as_ref()),
                pairing,
                tie.score_before,
                winner(&tie.winner_before),
                tie.score_after,
                winner(&tie.winner_after),
                if tie.takes_place { "" } else { "they would not have met" }
            ]
        };
        let headings =
            ["Tournament", "Stage", "Match", "Official", "Winner", "Recalculated", "Winner", ""];
        page = page
            .heading("Knockout results that change")
            .grid(Grid::new(&headings, knockouts.into_iter().map(row)), "");
    }
    replay(page, report, is_single)
}

/// Blank where the page is about one tournament.
fn tournament_cell(report: &WhatIf, slug: &Slug, is_single: bool) -> Cell {
    Cell::of((!is_single).then_some(slug), |slug| {
        Cell::new(report.name_of(slug), Meaning::Tournament(slug.clone()))
    })
}

fn team_or(team: &Option<Name>, tournament: &Slug, otherwise: &str) -> Cell {
    team.as_ref().map_or(otherwise.to_cell(), |team| Cell::team_in(team, tournament))
}

fn amended(page: Page, report: &WhatIf, is_single: bool) -> Page {
    if report.amended.is_empty() {
        return page;
    }
    let row = |game: &AmendedMatch| {
        let tournament = tournament_cell(report, &game.tournament, is_single);
        cells![
            tournament,
            Cell::game(game.id, format!("{} v {}", game.home, game.away)),
            game.score_before,
            game.score_after,
            game.remark()
        ]
    };
    let grid = Grid::new(
        &["Tournament", "Match", "Official", "Recalculated", ""],
        report.amended.iter().map(row),
    );
    page.heading("Scores that change").grid(grid, "")
}

fn replay(page: Page, report: &WhatIf, is_single: bool) -> Page {
    let is_news = |tie: &&ReplayChange| tie.home.is_some() || tie.away.is_some();
    let ties: Vec<&ReplayChange> = report.replay.iter().filter(is_news).collect();
    if !ties.iter().any(|tie| tie.is_of_new_teams()) && ties.len() <= report.knockouts.len() {
        return page;
    }
    let row = |tie: &ReplayChange| {
        let [home, away] = [&tie.home, &tie.away].map(|team| team_or(team, &tie.tournament, "?"));
        let tournament = tournament_cell(report, &tie.tournament, is_single);
        cells![tournament, or_blank(tie.stage.as_ref()), home, "v", away, tie.outcome()]
    };
    let headings = ["Tournament", "Stage", ">Home", "", "Away", ""];
    page.heading("The ties that would have been different")
        .grid(Grid::new(&headings, ties.into_iter().map(row)), "")
}

impl ReplayChange {
    /// Whether it says more than the list of knockout results does.
    pub fn is_of_new_teams(&self) -> bool {
        !self.played && (self.home.is_some() || self.away.is_some())
    }

    /// `2-1, Brazil win`, `never played`.
    pub fn outcome(&self) -> String {
        let how = if self.played { "" } else { " (supposed)" };
        match (&self.score, &self.winner) {
            (Some(score), Some(winner)) => format!("{score}{how}: {winner} win"),
            (Some(score), None) => format!("{score}{how}: no winner"),
            (None, Some(winner)) => format!("{winner} go through"),
            (None, None) => "never played".into(),
        }
    }
}

fn odds(page: Page, report: &WhatIf, is_single: bool) -> Page {
    let Some(estimate) = &report.estimate else { return page };
    let open = report.titles.iter().filter(|title| title.winner.is_none());
    let basis = match is_single {
        true => estimate.model.describe(),
        false => "Each is fitted on the stored matches from before its tournament.".into(),
    };
    let page = match report.from_then.as_slice() {
        [] => page,
        all => page
            .heading("How it might have gone from there: an estimate")
            .lines(all.iter().map(FromThen::sentence)),
    };
    if open.clone().all(|title| title.odds.as_ref().is_none_or(Vec::is_empty))
        && !report.from_then.is_empty()
    {
        return page.line(basis);
    }
    let page = page.heading("Who might have won: an estimate");
    let page = if is_single && report.titles.len() == 1 {
        let row = |one: &Chance| cells![Cell::team(&one.team), percent(one.chance)];
        let rows = open.flat_map(|title| title.odds.iter().flatten()).map(row);
        page.grid(
            Grid::new(&["Team", ">Chance"], rows),
            "The stored matches do not lead to a winner.",
        )
    } else {
        let row = |title: &TitleVerdict| {
            let each = title
                .odds
                .iter()
                .flatten()
                .map(|one| format!("{} {}", one.team, percent(one.chance)));
            cells![title.title, first_few(each, 3)]
        };
        page.grid(Grid::new(&["Title", "Likeliest"], open.map(row)), "")
    };
    let rules = if estimate.has_goal_rules {
        " Rules about the details of goals and cards cannot apply to them."
    } else {
        ""
    };
    page.line(format!(
        "Only the matches that were never played are estimated, in {}.{rules}",
        count(estimate.runs, "run")
    ))
    .line(basis)
}

fn side_by_side(change: &GroupChange) -> Grid {
    let half = |row: &Row| {
        cells![
            row.position,
            Cell::team_in(&row.team, &change.tournament),
            format!("{}-{}", row.goals_for, row.goals_against),
            row.points
        ]
    };
    let line = |(before, after): (&Row, &Row)| {
        [
            half(before),
            cells![change.before.remark(before), DIVIDER],
            half(after),
            cells![change.remark(after)],
        ]
        .concat()
    };
    let headings = [
        ">",
        change.before.status(),
        "~>Goals",
        ">Pts",
        "",
        DIVIDER,
        ">",
        "Recalculated",
        "~>Goals",
        ">Pts",
        "",
    ];
    Grid::new(&headings, change.before.rows.iter().zip(&change.after.rows).map(line))
}
