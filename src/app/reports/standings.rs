//! Group and league tables, under the official rules or others.

use serde::Serialize;

use clap::Args;
use foldhash::HashMap;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::{ExplainArg, PhaseArgs, ScenarioArgs, ScopeArgs, SupposeArg, date};
use crate::app::rules::rulebook::{Scenario, events_needed, official_name};
use crate::app::scope::{Covering, Scope};
use crate::app::what_if::suppose::suppose;
use crate::error::{Error, Result};
use crate::formats::supposition::Supposition;
use crate::model::stage::PhaseFilter;
use crate::model::{Date, Name, Slug, Tournament};
use crate::notice::{Gaps, Omission};
use crate::present::csv;
use crate::present::message::{Help, Message, OnSite};
use crate::present::page::{Page, or_blank};
use crate::present::tables::{TableView, grid};
use crate::remedy::Remedy;
use crate::rules::Rules;
use crate::standings::{Detail, Row, Settings, Standing};
use crate::text::prose::first_few;

/// Group and league tables, official or under other rules
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report standings -t 1950 --stage \"final round\" --win 3
  tracker report standings -t 2018 --group H --explain")]
struct Tables {
    #[command(flatten)]
    phase: PhaseArgs,
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Count only what was played by the end of this day: 2022-11-26
    #[arg(long, value_name = "DATE", value_parser = date)]
    as_of: Option<Date>,
    #[command(flatten)]
    suppose: SupposeArg,
    #[command(flatten)]
    explain: ExplainArg,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(Tables);

impl Report for Tables {
    const NAME: &'static str = "standings";
    const PLACE: usize = 0;
    type Answer = Standings;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    async fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let request = Request {
            phase: self.phase.filter(),
            scenario: self.scenario.scenario(),
            as_of: self.as_of,
            suppose: self.suppose.suppose.clone(),
            explain: self.explain.explain,
        };
        let report = standings(app, scope, &request).await?;
        app.notices.push_gaps(&report.undecided);
        Ok(report)
    }

    fn page(&self, report: &Self::Answer, frame: Frame) -> Page {
        let is_single = frame.scope.is_single();
        let mut page = frame.titled(&format!(
            "{}{}",
            if self.suppose.suppose.is_empty() { "Standings" } else { "Supposed standings" },
            or_blank(self.as_of.map(|day| format!(" as of {day}")))
        ));
        for tables in report.tables.chunk_by(|a, b| a.tournament == b.tournament) {
            let slug = &tables[0].tournament;
            let (name, points) = &report.rules[slug];
            let mut rules = Message::new(if is_single {
                format!("Rules {name}")
            } else {
                format!("{slug}, rules {name}")
            });
            if self.scenario.scenario().win.is_some() {
                rules = rules
                    .with(" ", Help::new("with --win", OnSite::Text("with other points".into())));
            }
            page =
                if is_single { page } else { page.gap() }.line(rules.then(&format!(": {points}.")));
            let rankings = report.best_next.iter().filter(|table| table.tournament == *slug);
            for table in tables.iter().chain(rankings) {
                page = if table.title.is_empty() && is_single {
                    page.gap()
                } else {
                    page.heading(table.heading(is_single))
                };
                page = page.grid(grid(table), "").lines(&table.notes);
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
        page.lines(
            gaps.iter()
                .map(|(gap, _)| format!("Data is missing for \"{}\": {}.", gap.rule, gap.lack())),
        )
    }

    fn csv(report: &Self::Answer) -> String {
        let mut lines = Vec::new();
        for TableView { tournament, stage, group, rows, .. } in &report.tables {
            lines.extend(rows.iter().map(|row| Line {
                tournament: tournament.clone(),
                stage: stage.clone(),
                group: group.clone(),
                row: row.clone(),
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
}

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub phase: PhaseFilter,
    pub scenario: Scenario,
    pub as_of: Option<Date>,
    pub suppose: Vec<Supposition>,
    pub explain: bool,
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
}

pub async fn standings(app: &mut App, scope: &Scope, request: &Request) -> Result<Standings> {
    let mut book = app.rulebook().await?;
    let (changes, set) = book.changes(&request.scenario, &mut app.notices)?;
    let all_rules: Vec<Rules> = scope
        .tournaments
        .iter()
        .map(|info| Ok(changes.over(&*book.official(info)?)))
        .collect::<Result<_>>()?;
    let kinds = events_needed(&all_rules);
    let settings =
        |rules| Settings { rules, assume: request.scenario.assume, as_of: request.as_of };
    let mut tournaments = match scope.tournaments.first().filter(|_| !request.suppose.is_empty()) {
        Some(info) => {
            let settings = settings(&all_rules[0]);
            let supposing =
                suppose(app, scope, &request.suppose, &*book.official(info)?, settings).await?;
            vec![supposing.into_tournament(app, settings)]
        }
        None => app.load_for_tables(scope, &kinds, request.explain).await?,
    };

    let mut report = Standings::default();
    for (tournament, rules) in tournaments.iter_mut().zip(&all_rules) {
        let settings = settings(rules);
        let tables = |standing: &Standing| standing.tables(Detail::explained_if(request.explain));
        let stages = app.with_standing(tournament, settings, tables).await?;
        let slug = &tournament.info.slug;
        let name = set.as_ref().map_or(official_name(&tournament.info), |set| &set.label);
        report.rules.insert(slug.clone(), (name.to_owned(), rules.describe_points()));
        let view = |table| TableView::new(slug, table, request.explain);
        for mut stage in stages {
            stage.tables.retain(|table| request.phase.admits(&table.stage, &table.group));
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
    }
    if report.tables.is_empty() && !request.phase.is_open() {
        return Err(no_such_table(scope, &tournaments, &request.phase));
    }
    let games = tournaments.iter().flat_map(|tournament| &tournament.matches);
    let undated = games.filter(|game| game.date.is_none() && game.status.counts()).count();
    if request.as_of.is_some() && undated > 0 {
        app.notices.push(Omission::UndatedMatches { matches: undated });
    }
    Ok(report)
}

fn no_such_table(scope: &Scope, tournaments: &[Tournament], wanted: &PhaseFilter) -> Error {
    let asked = crate::model::stage::label(wanted.stage.as_ref(), wanted.group.as_ref());
    let error = Error::not_found(format!("{} has no table for \"{asked}\"", scope.label));
    let (mut tables, mut is_knockout) = (Vec::new(), false);
    for stage in tournaments.iter().flat_map(|tournament| &tournament.shape.stages) {
        if stage.as_knockout().is_some() {
            is_knockout |= wanted.stage.as_ref().is_some_and(|name| stage.label.is_stage(name));
        } else {
            let groups = stage.groups().iter().filter_map(|group| group.label.shown.as_ref());
            tables.extend(stage.name().into_iter().chain(groups));
        }
    }
    tables.sort();
    tables.dedup();
    match tables.as_slice() {
        _ if is_knockout => error.hint(Remedy::SeeBracketInstead { scope: scope.as_query() }),
        [] => error.hint(Remedy::DropPhase),
        _ => error.hint(format!("it has {}", first_few(tables, 16))),
    }
}
