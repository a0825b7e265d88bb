//! Every report as a page, under a form of its parameters.

use askama::Template;
use axum::extract::{Path, Query};
use clap::Arg;

use super::chrome::{Chrome, Sent, framed};
use super::controls::{Control, Input, Offers};
use super::fields::{Fields, with_query};
use super::pager::{PAGE, Pager};
use super::parameters::{self, Parameters};
use super::reply::{self, PageNotices, Reply};
use super::site::Lane;
use super::visit::Visit;
use crate::app::reports::{Audience, Definition, Medium, standings};
use crate::app::scope::Covering;
use crate::app::sharing::Visitor;
use crate::app::{Access, App, Database};
use crate::error::{Error, ErrorKind, Result};
use crate::notice::Notices;
use crate::present::csv;
use crate::present::page::{Page, or_blank};
use crate::present::tables::TableView;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::text::prose::capitalised;

/// The parameters that most readers never need.
const SELDOM: [&str; 13] = [
    "highlight",
    "allow",
    "disallow",
    "without_player",
    "assume",
    "explain",
    "limit",
    "runs",
    "seed",
    "stage",
    "suppose",
    "win",
    "match",
];

/// The reports that are read one table at a time.
pub const OF_ONE_TABLE: [&str; 2] = ["timeline", "needs"];

/// A report as a link to it is worded.
pub struct Listed {
    pub name: &'static str,
    pub label: String,
    pub about: String,
}

impl Listed {
    fn of(report: &Definition) -> Self {
        let about = report.command().get_about().map(ToString::to_string).unwrap_or_default();
        Self { name: report.name, label: capitalised(&report.name.replace('-', " ")), about }
    }
}

/// Those of `tracker report` that need nothing but a tournament.
pub fn for_a_tournament(visitor: &Visitor, hides_tables: bool) -> Vec<Listed> {
    let fits = |report: &&Definition| {
        let command = report.command();
        visitor.has(report.right)
            && !(hides_tables && report.gives_away_tables)
            && command.get_arguments().any(|argument| argument.get_id() == "tournament")
            && !command.get_arguments().any(Arg::is_required_set)
    };
    Definition::all()
        .into_iter()
        .filter(|report| report.group == "report")
        .filter(fits)
        .map(Listed::of)
        .collect()
}

#[derive(Template)]
#[template(path = "reports.html")]
struct Index {
    chrome: Chrome,
    reports: Vec<Listed>,
}

pub async fn index(visit: Visit) -> Reply {
    let mut all = Definition::all();
    all.retain(|report| visit.visitor.has(report.right));
    all.order_by_key(|report| report.group != "report");
    visit
        .page(Lane::Pages, |_, chrome| {
            Ok(Index { chrome, reports: all.into_iter().map(Listed::of).collect() })
        })
        .await
}

/// The boxes of a report's form, the tournament first and the switches last.
fn controls(
    offers: &Offers,
    report: &Definition,
    query: &Parameters,
    is_guest: bool,
) -> Vec<Control> {
    let mut controls = offers.controls(&report.command(), query, Offers::input_of_report);
    let is_of_scope =
        |name: &str| matches!(name, "competition" | "all" | "men" | "women" | "successors");
    controls.retain(|control| !is_guest || !is_of_scope(&control.name));
    controls.order_by_key(|control| {
        (matches!(control.input, Input::Switch), control.name != "tournament")
    });
    controls
}

fn is_tucked_away(control: &Control) -> bool {
    SELDOM.contains(&control.name.as_str()) && control.value.is_empty() && !control.is_required
}

/// A report's answer, ready to be put on a page.
pub struct Shown {
    pub page: Page,
    pub said: PageNotices,
    has_picture: bool,
}

impl Shown {
    pub fn uncredited(self) -> Self {
        Self { page: self.page.uncredited(), ..self }
    }

    pub fn of(database: &Database, report: &Definition, query: &Parameters) -> Result<Self> {
        let mut notices = Notices::default();
        let question = parameters::question(report, query)?;
        let answer = question.ask(database, Access::Browse, Audience::Readers, &mut notices)?;
        Ok(Self {
            page: answer.page(Medium::Html),
            said: PageNotices::of(&mut notices, answer.display_names()),
            has_picture: report.has_picture && answer.picture().is_ok(),
        })
    }
}

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage {
    chrome: Chrome,
    report: Listed,
    controls: Vec<Control>,
    query: String,
    shown: Option<Shown>,
    pager: Pager,
    /// The tables to choose from, for a report on one.
    tables: Vec<TableChoice>,
}

framed!(Index, ReportPage);

struct TableChoice {
    title: String,
    url: String,
    is_chosen: bool,
}

fn value_of<'a>(query: &'a Parameters, name: &str) -> Option<&'a str> {
    query.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
}

/// A tournament's page links to these with no more than a table, so they start from what there is
/// to see: the first group, and for a finished one its last day.
fn start_from_a_table(
    app: &mut App,
    name: &str,
    slug: &str,
    query: &mut Parameters,
) -> Result<Vec<TableChoice>> {
    let scope = app.scope(&Covering::Tournament(slug.into()))?;
    if !scope.single().is_ok_and(|info| !app.hides_tables_of(info)) {
        return Ok(Vec::new());
    }
    let mut tables = standings::standings(app, &scope, &Default::default())?.tables;
    tables.retain(|table| !table.overall_record);
    let pairs = |table: &TableView| {
        [("stage", &table.stage), ("group", &table.group)]
            .map(|(key, name)| (key, or_blank(name.as_ref())))
    };
    let is_bare = query.iter().all(|(key, _)| matches!(key.as_str(), "stage" | "group"));
    if query.is_empty() && name == "timeline" {
        query.extend(tables.iter().take(1).flat_map(pairs).map(|(key, name)| (key.into(), name)));
    }
    let is_asked = |table: &TableView| {
        pairs(table).iter().all(|(key, own)| value_of(query, key).is_none_or(|asked| asked == own))
    };
    let asked: Vec<&TableView> = tables.iter().filter(|table| is_asked(table)).collect();
    let choice = |table: &TableView| {
        let pairs = pairs(table);
        TableChoice {
            title: table.title.clone(),
            url: with_query("", &pairs.each_ref().map(|(key, name)| (*key, name.as_str()))),
            is_chosen: asked.len() == 1 && is_asked(table),
        }
    };
    let choices = if tables.len() > 1 { tables.iter().map(choice).collect() } else { Vec::new() };
    let is_over = asked.iter().all(|table| table.finished);
    match name {
        "needs" if is_bare && is_over => query.push(("last_day".into(), "1".into())),
        "timeline" if is_bare && (!is_over || asked.iter().all(|table| table.group.is_none())) => {
            query.push(("by".into(), "round".into()))
        }
        _ => {}
    }
    Ok(choices)
}

pub async fn of_tournament(
    visit: Visit,
    Path((slug, name)): Path<(String, String)>,
    Query(mut query): Query<Parameters>,
) -> Reply {
    let mut tables = Vec::new();
    if OF_ONE_TABLE.contains(&name.as_str()) {
        let (name, slug) = (name.clone(), slug.clone());
        (tables, query) = visit
            .read(Lane::Pages, move |app| {
                Ok((start_from_a_table(app, &name, &slug, &mut query)?, query))
            })
            .await?;
    }
    // The links between a long list's pages name the tournament already.
    if value_of(&query, "tournament") != Some(&slug) {
        query.push(("tournament".into(), slug));
    }
    show(visit, &name, query, tables).await
}

pub async fn page(
    visit: Visit,
    Path(name): Path<String>,
    Query(query): Query<Parameters>,
) -> Reply {
    show(visit, &name, query, Vec::new()).await
}

/// Where the minutes of a last matchday are not known, a timeline goes by the round.
fn answer(
    database: &Database,
    report: &Definition,
    mut query: Parameters,
) -> Result<(Shown, Parameters)> {
    let shown = match Shown::of(database, report, &query) {
        Err(error)
            if error.remedies.contains(&Remedy::FollowByRound)
                && value_of(&query, "by").is_none() =>
        {
            query.push(("by".into(), "round".into()));
            Shown::of(database, report, &query)
        }
        other => other,
    };
    Ok((shown?, query))
}

async fn show(
    mut visit: Visit,
    name: &str,
    mut query: Parameters,
    tables: Vec<TableChoice>,
) -> Reply {
    let report = parameters::report_named(name, &visit.visitor)?;
    let number = value_of(&query, PAGE).and_then(|number| number.parse().ok()).unwrap_or(1);
    query.retain(|(name, value)| name != PAGE && !value.trim().is_empty());
    let (asked, is_guest) = (query.clone(), visit.visitor.share().is_some());
    let (mut shown, mut pager) = (None, Pager::default());
    match visit.aside(Lane::Questions, move |database| answer(database, report, asked)).await {
        Ok((whole, answered)) => {
            let (page, part) = whole.page.part(number);
            (shown, pager, query) =
                (Some(Shown { page, ..whole }), Pager::new(part, answered.clone()), answered);
        }
        // With nothing filled in yet, the empty form is the answer.
        Err(error) if query.is_empty() && error.kind == ErrorKind::Usage => {}
        Err(error) => {
            visit.sent = Some(Sent::new("", "", Fields::default(), &error, &visit.visitor))
        }
    }
    visit
        .page(Lane::Pages, move |app, mut chrome| {
            if let Some(name) = value_of(&query, "tournament").filter(|_| shown.is_some()) {
                chrome.place_in(app, name)?;
            }
            let controls = controls(&Offers::of(app)?, report, &query, is_guest);
            let query = serde_urlencoded::to_string(&query).map_err(Error::internal)?;
            Ok(ReportPage {
                chrome,
                report: Listed::of(report),
                controls,
                query,
                shown,
                pager,
                tables,
            })
        })
        .await
}

pub async fn picture(
    visit: Visit,
    Path(name): Path<String>,
    Query(query): Query<Parameters>,
) -> Reply {
    let report = parameters::report_named(&name, &visit.visitor)?;
    let file = visit.aside(Lane::Questions, move |database| {
        let question = parameters::question(report, &query)?;
        question
            .ask(database, Access::Browse, Audience::Readers, &mut Notices::default())?
            .picture()?
            .file()
    });
    Ok(reply::picture(file.await?))
}

/// The report as a file for a spreadsheet.
pub async fn table(
    visit: Visit,
    Path(name): Path<String>,
    Query(query): Query<Parameters>,
) -> Reply {
    let report = parameters::report_named(&name, &visit.visitor)?;
    let text = visit.aside(Lane::Questions, move |database| {
        let question = parameters::question(report, &query)?;
        let answer =
            question.ask(database, Access::Browse, Audience::Asker, &mut Notices::default())?;
        Ok(csv::for_excel(&answer.csv()))
    });
    Ok(reply::attachment(&format!("{}.csv", report.name), "text/csv; charset=utf-8", text.await?))
}
