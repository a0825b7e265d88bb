//! Every report as a page, under a form of its parameters.

use askama::Template;
use axum::extract::{Path, Query};
use clap::Arg;

use super::chrome::{Chrome, Sent, framed};
use super::controls::{Control, Input, Offers};
use super::fields::Fields;
use super::parameters::{self, Parameters};
use super::reply::{self, Reply, Said};
use super::site::Lane;
use super::visit::Visit;
use crate::app::Access;
use crate::app::reports::{Audience, Definition};
use crate::app::sharing::Visitor;
use crate::error::{Error, ErrorKind};
use crate::notice::Notices;
use crate::present::html;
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
pub fn for_a_tournament(visitor: &Visitor) -> Vec<Listed> {
    let fits = |report: &&Definition| {
        let command = report.command();
        visitor.has(report.right)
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
    all.sort_by_key(|report| report.group != "report");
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
    controls.sort_by_key(|control| {
        (matches!(control.input, Input::Switch), control.name != "tournament")
    });
    controls
}

fn is_tucked_away(control: &Control) -> bool {
    SELDOM.contains(&control.name.as_str()) && control.value.is_empty() && !control.is_required
}

struct Shown {
    title: String,
    body: String,
    said: Said,
    has_picture: bool,
}

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage {
    chrome: Chrome,
    report: Listed,
    controls: Vec<Control>,
    query: String,
    shown: Option<Shown>,
}

framed!(Index, ReportPage);

pub async fn of_tournament(
    visit: Visit,
    Path((slug, name)): Path<(String, String)>,
    Query(mut query): Query<Parameters>,
) -> Reply {
    query.push(("tournament".into(), slug));
    page(visit, Path(name), Query(query)).await
}

pub async fn page(
    mut visit: Visit,
    Path(name): Path<String>,
    Query(mut query): Query<Parameters>,
) -> Reply {
    let report = parameters::report_named(&name, &visit.visitor)?;
    query.retain(|(_, value)| !value.trim().is_empty());
    let (asked, is_guest) = (query.clone(), visit.visitor.share().is_some());
    let outcome = visit.aside(Lane::Questions, move |database| {
        let mut notices = Notices::default();
        let answer = parameters::question(report, &asked)?.ask(
            database,
            Access::Browse,
            Audience::Readers,
            &mut notices,
        )?;
        let page = answer.page(false).spelt_out(answer.glossary());
        Ok(Shown {
            title: page.title().into(),
            body: html::render(&page, !is_guest)?,
            said: Said::of(&mut notices),
            has_picture: report.has_picture && answer.picture().is_ok(),
        })
    });
    let shown = match outcome.await {
        Ok(shown) => Some(shown),
        // With nothing filled in yet, the empty form is the answer.
        Err(error) if query.is_empty() && error.kind == ErrorKind::Usage => None,
        Err(error) => {
            visit.sent = Some(Sent::new("", "", Fields::default(), &error, &visit.visitor));
            None
        }
    };
    visit
        .page(Lane::Pages, move |app, chrome| {
            let controls = controls(&Offers::of(app)?, report, &query, is_guest);
            let query = serde_urlencoded::to_string(&query).map_err(Error::internal)?;
            Ok(ReportPage { chrome, report: Listed::of(report), controls, query, shown })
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
