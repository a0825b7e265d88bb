//! `report standings`.

use clap::Args;
use serde::Serialize;

use super::args::{PhaseArgs, ScenarioArgs, ScopeArgs, date};
use super::output::{Grid, Page, cells, or_blank};
use super::{Context, scoped_page};
use crate::app::Access;
use crate::app::reports::standings::{self, Request, TableView};
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{Date, Name, Slug};
use crate::rules::Gaps;
use crate::standings::Row;
use crate::text::prose::signed;

#[derive(Args)]
#[command(after_help = "Examples:
  tracker report standings -t 1950 --stage \"final round\" --win 3
  tracker report standings -t 2018 --group H --explain")]
pub struct Standings {
    #[command(flatten)]
    phase: PhaseArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Count only what was played by the end of this day: 2022-11-26
    #[arg(long, value_name = "DATE", value_parser = date)]
    as_of: Option<Date>,
    /// Say why each tie falls as it does, and where each bonus point came from
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    scope: ScopeArgs,
}

#[derive(Default, Serialize)]
struct Line {
    tournament: Slug,
    stage: Option<Name>,
    group: Option<Name>,
    #[serde(flatten)]
    row: Row,
}

impl Standings {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let request = Request {
            phase: self.phase.into(),
            scenario: self.scenario.into(),
            as_of: self.as_of,
            explain: self.explain,
        };
        let (scope, report) =
            context.within(Access::Report, &self.scope.covering(), async |app, scope| {
                standings::standings(app, scope, &request).await
            })?;
        warn_of(context, &report.undecided);
        let lines = |table: &TableView| -> Vec<Line> {
            let line = |row: &Row| Line {
                tournament: table.tournament.clone(),
                stage: table.stage.clone(),
                group: table.group.clone(),
                row: row.clone(),
            };
            table.rows.iter().map(line).collect()
        };
        let flat = || report.tables.iter().flat_map(lines).collect::<Vec<_>>();
        context.out.with_rows(&report, flat, || page(&report, &scope, request.as_of))
    }
}

pub fn warn_of(context: &mut Context, gaps: &Gaps) {
    gaps.warnings().into_iter().for_each(|warning| context.out.notices.warn(warning));
}

pub fn title(table: &TableView, scope: &Scope) -> String {
    match (table.title.as_str(), scope.is_single()) {
        ("", _) => table.tournament.to_string(),
        (title, true) => title.into(),
        (title, false) => format!("{}: {title}", table.tournament),
    }
}

fn page(report: &standings::Standings, scope: &Scope, as_of: Option<Date>) -> Page {
    let mut page = scoped_page(
        &format!("Standings{}", or_blank(as_of.map(|day| format!(" as of {day}")))),
        scope,
    );
    for tables in report.tables.chunk_by(|a, b| a.tournament == b.tournament) {
        let first = &tables[0];
        page = if scope.is_single() {
            page.line(format!("Rules {}.", first.rules))
        } else {
            page.gap().line(format!("{}, rules {}.", first.tournament, first.rules))
        };
        for table in tables
            .iter()
            .chain(report.best_next.iter().filter(|table| table.tournament == first.tournament))
        {
            page = if table.title.is_empty() && scope.is_single() {
                page.gap()
            } else {
                page.heading(title(table, scope))
            };
            page = page.grid(grid(table), "").lines(&table.notes);
        }
    }
    let gaps = report.undecided.totals();
    let gaps = gaps
        .iter()
        .map(|(gap, _)| format!("Data is missing for \"{}\": {}.", gap.rule, gap.lack()));
    let empty = report
        .tables
        .is_empty()
        .then_some("No group or league matches; `tracker report bracket` shows knockout rounds.");
    if report.undecided.is_empty() { page.lines(empty) } else { page.gap().lines(gaps) }
}

fn grid(table: &TableView) -> Grid {
    let if_any = |value: fn(&Row) -> i64, row: &Row| {
        or_blank(table.rows.iter().any(|row| value(row) != 0).then(|| signed(value(row))))
    };
    let line = |row: &Row| {
        let (bonus, deducted) =
            (if_any(|row| row.bonus_points, row), if_any(|row| -row.deducted, row));
        cells![
            row.position,
            row.team,
            row.played,
            row.won,
            row.drawn,
            row.lost,
            row.goals_for,
            row.goals_against,
            signed(row.goal_difference),
            if_any(|row| row.carried, row).trim_start_matches('+'),
            bonus,
            deducted,
            row.points,
            table.remark(row)
        ]
    };
    Grid::new(
        &[
            ">",
            "Team",
            ">P",
            ">W",
            ">D",
            ">L",
            ">GF",
            ">GA",
            ">GD",
            ">Carried",
            ">Bonus",
            ">Deducted",
            ">Pts",
            "",
        ],
        table.rows.iter().map(line),
    )
}
