//! Every report as a page, under a form of its parameters.

use askama::Template;
use axum::extract::{Path, Query, State};

use super::parameters::{self, Parameters};
use super::reply::{self, Problem, Reply, Said};
use super::site::Site;
use crate::app::Access;
use crate::app::reports::{Audience, Definition};
use crate::error::{Error, ErrorKind};
use crate::notice::Notices;
use crate::present::html;
use crate::text::prose::capitalised;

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
pub fn for_a_tournament() -> Vec<Listed> {
    let fits = |report: &&Definition| {
        let command = report.command();
        report.group == "report"
            && command.get_arguments().any(|argument| argument.get_id() == "tournament")
            && !command.get_arguments().any(clap::Arg::is_required_set)
    };
    Definition::all().into_iter().filter(fits).map(Listed::of).collect()
}

#[derive(Template)]
#[template(path = "reports.html")]
struct Index {
    reports: Vec<Listed>,
}

pub async fn index() -> Reply {
    let mut all = Definition::all();
    all.sort_by_key(|report| report.group != "report");
    reply::html(&Index { reports: all.into_iter().map(Listed::of).collect() })
}

struct Control {
    name: String,
    label: String,
    value: String,
    /// What to write in it, where the name does not say.
    example: &'static str,
    is_required: bool,
    is_switch: bool,
}

fn example_of(parameter: &str) -> &'static str {
    match parameter {
        "tournament" => "2022",
        "competition" => "wc",
        "as_of" => "2022-11-26",
        "assume" => "yes",
        "rules" => "two-points",
        "status" => "finished",
        _ => "",
    }
}

impl Control {
    fn is_on(&self) -> bool {
        parameters::is_on(&self.value).unwrap_or(false)
    }
}

struct Shown {
    title: String,
    body: String,
    said: Said,
}

#[derive(Template)]
#[template(path = "report.html")]
struct ReportPage {
    report: Listed,
    controls: Vec<Control>,
    query: String,
    shown: Option<Shown>,
    problem: Option<Problem>,
}

pub async fn of_tournament(
    State(site): State<Site>,
    Path((slug, name)): Path<(String, String)>,
    Query(mut query): Query<Parameters>,
) -> Reply {
    query.push(("tournament".into(), slug));
    page(State(site), Path(name), Query(query)).await
}

pub async fn page(
    State(site): State<Site>,
    Path(name): Path<String>,
    Query(mut query): Query<Parameters>,
) -> Reply {
    let report = parameters::report_named(&name)?;
    query.retain(|(_, value)| !value.trim().is_empty());
    let control = |argument: &clap::Arg| {
        let name = parameters::name_of(argument);
        let value = query.iter().find(|(key, _)| *key == name).map(|(_, value)| value.clone());
        Control {
            label: capitalised(&name.replace('_', " ")),
            value: value.unwrap_or_default(),
            example: example_of(&name),
            is_required: argument.is_required_set(),
            is_switch: !argument.get_action().takes_values(),
            name,
        }
    };
    let mut controls: Vec<Control> = report.command().get_arguments().map(control).collect();
    controls.sort_by_key(|control| (control.is_switch, control.name != "tournament"));

    let sent = query.clone();
    let outcome = site.aside(move |database| {
        let mut notices = Notices::default();
        let answer = parameters::question(report, &sent)?.ask(
            database,
            Access::Browse,
            Audience::Readers,
            &mut notices,
        )?;
        let page = answer.page(false);
        Ok(Shown {
            title: page.title().into(),
            body: html::render(&page)?,
            said: Said::of(&mut notices),
        })
    });
    let (shown, failure) = match outcome.await {
        Ok(shown) => (Some(shown), None),
        // With nothing filled in yet, the empty form is the answer.
        Err(error) if query.is_empty() && error.kind == ErrorKind::Usage => (None, None),
        Err(error) => (None, Some(error)),
    };
    let page = ReportPage {
        report: Listed::of(report),
        controls,
        query: serde_urlencoded::to_string(&query).map_err(Error::internal)?,
        shown,
        problem: failure.as_ref().map(Problem::from),
    };
    reply::html_after(failure.as_ref(), &page)
}
