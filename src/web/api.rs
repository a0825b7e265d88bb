//! Every report as read-only JSON, in the shape that its command prints.

use axum::Router;
use axum::extract::{Path, Query};
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde_json::json;

use super::parameters::{self, Parameters};
use super::problem::Problem;
use super::reply::{self, Failure, Reply};
use super::site::Lane;
use super::visit::Visit;
use crate::app::Access;
use crate::app::reports::Audience;
use crate::app::sharing::Visitor;
use crate::error::Error;
use crate::notice::Notices;
use crate::present::display_names::DisplayNames;
use crate::present::notices::{self, Worded};
use crate::sorting::Sorting;

const JSON: &str = "application/json";
/// More would overflow what some clients take of a response's head.
const MOST_NOTICES: usize = 12;

pub fn serves(path: &str) -> bool {
    path == "/api" || path.starts_with("/api/")
}

pub fn routes() -> Router {
    let list = |name: &'static str| {
        get(async move |visit, Query(query)| answer(visit, name, None, query).await)
    };
    let one = |name: &'static str, key: &'static str| {
        get(async move |visit, Path(value), Query(query)| {
            answer(visit, name, Some((key, value)), query).await
        })
    };
    Router::new()
        .route("/tournaments", list("tournaments"))
        .route("/festivals", list("festivals"))
        .route("/festivals/{slug}", one("festival", "festival"))
        .route("/fans", list("fans"))
        .route("/matches/{id}", one("match", "id"))
        .route("/tournaments/{slug}", one("tournament", "tournament"))
        .route(
            "/reports/{report}",
            get(async |visit, Path::<String>(name), Query(query)| {
                answer(visit, &name, None, query).await
            }),
        )
        .route(
            "/tournaments/{slug}/{report}",
            get(async |visit, Path::<(String, String)>((slug, name)), Query(query)| {
                answer(visit, &name, Some(("tournament", slug)), query).await
            }),
        )
        .fallback(no_route)
        .layer(axum::middleware::map_response(as_json))
}

/// What the router itself refuses, such as a POST, is an error like any other.
async fn as_json(response: Response) -> Response {
    let status = response.status();
    if !status.is_client_error() {
        return response;
    }
    let error = Error::usage(status.canonical_reason().unwrap_or_default().to_lowercase());
    (status, failure(&Visitor::Owner, &error.hint("the API takes GET requests, in UTF-8")))
        .into_response()
}

pub async fn no_route() -> Failure {
    Failure(
        Error::not_found("there is no such route")
            .hint("try /api/tournaments or /api/reports/NAME"),
    )
}

/// `from_path` is the parameter that the path gives, if any.
async fn answer(
    visit: Visit,
    name: &str,
    from_path: Option<(&str, String)>,
    mut query: Parameters,
) -> Reply {
    query.extend(from_path.map(|(key, value)| (key.to_owned(), value)));
    let report = parameters::report_named(name, &visit.visitor)?;
    let answered = visit.aside(Lane::Questions, move |database| {
        let mut told = Notices::default();
        let answer = parameters::question_of_program(report, &query)?.ask(
            database,
            Access::Browse,
            Audience::Asker,
            &mut told,
        )?;
        answer.left_out().iter().for_each(|omission| told.push(omission.clone()));
        Ok((answer.json(false)?, notices::take(&mut told, DisplayNames::TERMINAL)))
    });
    let (body, mut told) = answered.await?;
    let mut response = ([(header::CONTENT_TYPE, JSON)], body).into_response();
    told.order_by_key(|worded| !worded.is_warning);
    for Worded { is_warning, message } in told.into_iter().take(MOST_NOTICES) {
        let text: String = deunicode::deunicode(&message.site)
            .chars()
            .filter(|c| !c.is_control())
            .take(500)
            .collect();
        let name = if is_warning { "tracker-warning" } else { "tracker-note" };
        response.headers_mut().append(name, HeaderValue::from_str(&text).map_err(Error::internal)?);
    }
    Ok(response)
}

pub fn failure(visitor: &Visitor, error: &Error) -> Response {
    let Problem { status, message, hints, field, .. } = Problem::new(error, visitor);
    let hint =
        |line: reply::Line| line.link.map_or(line.text, |(label, path)| format!("{label}: {path}"));
    let hints: Vec<String> = hints.into_iter().map(hint).collect();
    let message = field.map_or(message.clone(), |field| format!("{field}: {message}"));
    (
        status,
        [(header::CONTENT_TYPE, JSON)],
        json!({ "error": message, "hints": hints }).to_string(),
    )
        .into_response()
}
