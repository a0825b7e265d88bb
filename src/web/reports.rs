//! Every report as a page, under a form of its parameters.

use std::collections::BTreeMap;

use askama::Template;
use axum::extract::{Path, Query};
use clap::Arg;

use super::chrome::{Chrome, Sent, framed};
use super::fields::Fields;
use super::parameters::{self, Parameters};
use super::reply::{Reply, Said};
use super::site::Lane;
use super::visit::Visit;
use crate::app::reports::{Audience, Definition};
use crate::app::scope::Covering;
use crate::app::sharing::Visitor;
use crate::app::{Access, App};
use crate::error::{Error, ErrorKind, Result};
use crate::model::{Status, TournamentInfo};
use crate::notice::Notices;
use crate::present::glossary::rule_set_title;
use crate::present::html;
use crate::text::prose::capitalised;

/// The parameters that most readers never need.
const SELDOM: [&str; 9] =
    ["assume", "explain", "limit", "runs", "seed", "stage", "suppose", "win", "match"];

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

/// Values, each with its label.
type Options = Vec<(String, String)>;

enum Input {
    Switch,
    /// With its type, and an example.
    Text(&'static str, &'static str),
    /// With what a blank stands for.
    List(&'static str, Options),
}

struct Control {
    name: String,
    label: String,
    value: String,
    input: Input,
    is_required: bool,
}

impl Control {
    fn is_on(&self) -> bool {
        parameters::is_on(&self.value).unwrap_or(false)
    }

    fn is_tucked_away(&self) -> bool {
        SELDOM.contains(&self.name.as_str()) && self.value.is_empty() && !self.is_required
    }
}

fn label_of(parameter: &str) -> String {
    match parameter {
        "all" => "Everything stored".into(),
        "as_of" => "As of the end of".into(),
        "assume" => "Unknown details".into(),
        "id" | "match" => "Match number".into(),
        "last" => "Only the last".into(),
        "limit" => "How many".into(),
        "win" => "Points for a win".into(),
        other => capitalised(other),
    }
}

/// What the lists of a form offer.
struct Offers {
    tournaments: Vec<TournamentInfo>,
    rule_sets: Vec<String>,
}

impl Offers {
    fn of(app: &mut App) -> Result<Self> {
        Ok(Self {
            tournaments: app.scope(&Covering::Everything)?.by_interest(),
            rule_sets: app.rulebook()?.choices(),
        })
    }

    fn input_for(&self, name: &str, argument: &Arg) -> Input {
        let worded = |word: &str| (word.to_owned(), capitalised(&word.replace(['-', '_'], " ")));
        let listed: Options =
            argument.get_possible_values().iter().map(|value| worded(value.get_name())).collect();
        match name {
            _ if !argument.get_action().takes_values() => Input::Switch,
            "tournament" => Input::List(
                "Any",
                self.tournaments
                    .iter()
                    .map(|info| (info.slug.to_string(), info.name.to_string()))
                    .collect(),
            ),
            "competition" => {
                let series = self
                    .tournaments
                    .iter()
                    .filter_map(|info| Some((info.competition_name(), info.slug.competition()?)));
                let by_name: BTreeMap<_, _> = series.collect();
                Input::List(
                    "Any",
                    by_name.into_iter().map(|(name, key)| (key.into(), name.into())).collect(),
                )
            }
            "rules" => Input::List(
                "The official rules",
                self.rule_sets.iter().map(|name| (name.clone(), rule_set_title(name))).collect(),
            ),
            "status" => Input::List(
                "Any",
                Status::ALL.iter().map(|status| worded(status.as_str())).collect(),
            ),
            "assume" => {
                Input::List("Do not meet a rule", vec![("yes".into(), "Meet a rule".into())])
            }
            "by" => Input::List("Minute", listed[1..].to_vec()),
            _ if !listed.is_empty() => Input::List("All", listed),
            "as_of" => Input::Text("date", ""),
            "group" => Input::Text("text", "C"),
            "last" => Input::Text("text", "5"),
            "suppose" => Input::Text("text", "Lions 2-0 Bears"),
            _ => Input::Text("text", ""),
        }
    }

    fn controls(&self, report: &Definition, query: &Parameters, is_guest: bool) -> Vec<Control> {
        let control = |argument: &Arg| {
            let name = parameters::name_of(argument);
            let value = query
                .iter()
                .find(|(key, _)| *key == name)
                .map(|(_, value)| value.clone())
                .unwrap_or_default();
            let mut input = self.input_for(&name, argument);
            // Such as a year for a tournament, which must not be lost when the form is sent again.
            if let Input::List(_, options) = &mut input
                && !value.is_empty()
                && options.iter().all(|(known, _)| *known != value)
            {
                options.insert(0, (value.clone(), value.clone()));
            }
            Control {
                label: label_of(&name),
                is_required: argument.is_required_set(),
                name,
                value,
                input,
            }
        };
        let mut controls: Vec<Control> = report.command().get_arguments().map(control).collect();
        let is_of_scope =
            |name: &str| matches!(name, "competition" | "all" | "men" | "women" | "successors");
        controls.retain(|control| !is_guest || !is_of_scope(&control.name));
        controls.sort_by_key(|control| {
            (matches!(control.input, Input::Switch), control.name != "tournament")
        });
        controls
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
            let controls = Offers::of(app)?.controls(report, &query, is_guest);
            let query = serde_urlencoded::to_string(&query).map_err(Error::internal)?;
            Ok(ReportPage { chrome, report: Listed::of(report), controls, query, shown })
        })
        .await
}
