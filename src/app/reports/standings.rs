//! Group and league tables, under the official rules or others.

use std::num::NonZeroUsize;

use clap::Args;
use foldhash::HashMap;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use super::tables::{Request, each_standing};
use crate::app::App;
use crate::app::arguments::{
    AsOfArg, ExplainArg, HighlightArg, PhaseArgs, ScenarioArgs, ScopeArgs, SupposeArg,
};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::{Error, Result};
use crate::model::{Name, Side, Slug};
use crate::notice::Gaps;
use crate::present::csv;
use crate::present::message::{Help, Message, OnSite};
use crate::present::page::Page;
use crate::present::picture::{self, Picture};
use crate::present::tables::TableView;
use crate::remedy::Remedy;
use crate::shape;
use crate::standings::{Detail, Part, Row, StageTables, Table};
use crate::text::prose::count;

/// Group and league tables, official or under other rules
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report standings -t 1950 --stage \"final round\" --win 3
  tracker report standings -t 2018 --group H --explain
  tracker report standings -t my-league --home --last 5")]
struct Tables {
    #[command(flatten)]
    phase: PhaseArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    as_of: AsOfArg,
    /// Count only each team's matches at home
    #[arg(long, conflicts_with = "away")]
    home: bool,
    /// Count only each team's matches away
    #[arg(long)]
    away: bool,
    /// Count only each team's last N matches
    #[arg(long, value_name = "N", value_parser = crate::app::arguments::number(NonZeroUsize::MIN..))]
    last: Option<NonZeroUsize>,
    #[command(flatten)]
    suppose: SupposeArg,
    #[command(flatten)]
    explain: ExplainArg,
    #[command(flatten)]
    highlight: HighlightArg,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(Tables);

impl Tables {
    fn part(&self) -> Part {
        let side = self.home.then_some(Side::Home).or(self.away.then_some(Side::Away));
        Part { side, last: self.last.map(NonZeroUsize::get) }
    }

    fn title(&self) -> String {
        self.as_of.after(if self.suppose.all().is_empty() {
            "Standings"
        } else {
            "Supposed standings"
        })
    }

    /// What the tables count, where that is not everything.
    fn counted(&self) -> Option<String> {
        let part = Some(self.part()).filter(|part| !part.is_whole())?;
        let noun = part.side.map_or("match".into(), |side| format!("{side} match"));
        let which =
            part.last.map_or(format!("{noun}es"), |last| format!("last {}", count(last, &noun)));
        let ground =
            if part.side.is_some() { " The team listed first counts as at home." } else { "" };
        Some(format!("Only each team's {which}, without deductions or head-to-head.{ground}"))
    }
}

impl Report for Tables {
    const NAME: &'static str = "standings";
    const PLACE: usize = 0;
    const RIGHT: Right = Right::Read;
    const HAS_PICTURE: bool = true;
    type Answer = Standings;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn names_tournaments(&self) -> bool {
        true
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let request = Request {
            phase: self.phase.filter(),
            scenario: self.scenario.scenario(),
            as_of: self.as_of.as_of,
            part: self.part(),
            suppose: self.suppose.all(),
            explain: self.explain.explain,
            ..Request::default()
        };
        let report = standings(app, scope, &request)?;
        app.notices.push_gaps(&report.undecided);
        Ok(report)
    }

    fn page(&self, report: &Self::Answer, frame: Frame) -> Page {
        let is_single = frame.scope.is_single();
        let mut page = frame.titled(&self.title()).lines(self.counted());
        for tables in report.tables.chunk_by(|a, b| a.tournament == b.tournament) {
            let slug = &tables[0].tournament;
            let (name, points) = &report.rules[slug];
            let name = frame.display_names.rule_set(name);
            let mut rules = Message::new(if is_single {
                format!("Rules {name}")
            } else {
                format!("{}, rules {name}", frame.display_names.name(slug))
            });
            if self.scenario.scenario().win.is_some() {
                rules = rules
                    .with(" ", Help::new("with --win", OnSite::Text("with other points".into())));
            }
            page =
                if is_single { page } else { page.gap() }.line(rules.then(&format!(": {points}.")));
            let rankings = report.best_next.iter().filter(|table| table.tournament == *slug);
            for table in tables.iter().chain(rankings) {
                page = table.onto(page, table.heading(frame.display_names, is_single));
            }
        }
        if report.tables.is_empty() {
            let link = OnSite::Link(
                "See the knockout rounds",
                format!("/reports/bracket?{}", frame.scope.as_query()),
            );
            let help = Help::new("`tracker report bracket` shows knockout rounds", link);
            return page
                .line(Message::new("No group or league matches").with("; ", help).then("."));
        }
        let gaps = report.undecided.totals();
        if !gaps.is_empty() {
            page = page.gap();
        }
        page.lines(gaps.iter().map(|(gap, _)| gap.sentence()))
    }

    fn highlight(&self) -> Option<&Name> {
        self.highlight.highlight.as_ref()
    }

    fn picture(&self, report: &Standings, frame: Frame) -> Result<Picture> {
        let slug = &frame.scope.single()?.slug;
        if report.tables.is_empty() {
            return Err(Error::not_found(format!(
                "{} has no group or league table",
                frame.scope.label
            ))
            .hint(Remedy::SeeBracketInstead { scope: frame.scope.as_query() }));
        }
        let mut picture =
            Picture::titled(self.title(), report.premise.as_ref()).lacking(&report.undecided);
        picture.lead.extend(self.counted());
        picture.caveats.insert(0, format!("{}.", report.rules[slug].1));
        let tables: Vec<&TableView> = report.tables.iter().chain(&report.best_next).collect();
        picture::standings::draw(picture, &tables, frame.highlight)
    }

    fn csv(report: &Self::Answer) -> String {
        let mut lines = Vec::new();
        for TableView { tournament, stage, group, rows, is_assumed, .. } in &report.tables {
            lines.extend(rows.iter().map(|row| Line {
                tournament: tournament.clone(),
                stage: stage.clone(),
                group: group.clone(),
                row: row.clone(),
                assumed: *is_assumed,
            }));
        }
        csv::rows(&lines)
    }
}

/// One team in one table, for CSV.
#[derive(Default, Serialize)]
struct Line {
    tournament: Slug,
    stage: Option<Name>,
    group: Option<Name>,
    #[serde(flatten)]
    row: Row,
    assumed: bool,
}

#[derive(Debug, Default, Serialize)]
pub struct Standings {
    pub tables: Vec<TableView>,
    /// The rankings of next-placed teams, such as the best thirds.
    pub best_next: Vec<TableView>,
    pub undecided: Gaps,
    /// The name of each tournament's rules, and their points in words.
    #[serde(skip)]
    rules: HashMap<Slug, (String, String)>,
    #[serde(skip)]
    premise: Option<String>,
}

pub fn standings(app: &mut App, scope: &Scope, request: &Request) -> Result<Standings> {
    let mut report = Standings::default();
    let premise = each_standing(app, scope, request, |standing, basis| {
        let (slug, before) = (&standing.plan.tournament.info.slug, report.tables.len());
        report.rules.insert(
            slug.clone(),
            (basis.rules.to_owned(), standing.settings().rules.describe_points()),
        );
        let unqualified =
            if request.is_as_played() { shape::playing_on_unqualified(standing) } else { vec![] };
        let view = |mut table: Table| {
            if !request.is_as_played() {
                table.note = table.note.map(|note| format!("In reality: {note}"));
            }
            TableView::new(slug, table, request.explain).noting(&unqualified)
        };
        for mut stage in standing.tables(Detail::explained_if(request.explain)) {
            stage.tables.retain(|table| request.phase.admits(&table.stage, &table.group));
            if !request.part.is_whole() {
                let tables =
                    stage.tables.into_iter().map(|table| standing.part_of(table, request.part));
                stage = StageTables { tables: tables.collect(), ..StageTables::default() };
            }
            // One group alone is shown without the ranking, unless a tie there leaves it open.
            let hangs_on_it =
                stage.tables.iter().flat_map(|table| &table.rows).any(|row| row.advances.is_none());
            let wanted = !stage.tables.is_empty() && (request.phase.group.is_none() || hangs_on_it);
            let ranking = stage.best_next.filter(|_| wanted);
            stage
                .tables
                .iter()
                .chain(&ranking)
                .for_each(|table| report.undecided.absorb(slug, &table.gaps));
            report.tables.extend(stage.tables.into_iter().map(view));
            report.best_next.extend(ranking.map(view));
        }
        report.tables.len() > before
    })?;
    Ok(Standings { premise, ..report })
}
