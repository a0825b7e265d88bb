//! Every report as read-only JSON, in the shape that its command prints.

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde_json::json;

use super::parameters::{self, Parameters};
use super::reply::{self, Problem};
use super::site::Site;
use crate::app::Access;
use crate::app::reports::Audience;
use crate::error::{Error, Result};
use crate::notice::Notices;

const JSON: &str = "application/json";

pub fn routes() -> Router<Site> {
    let list = |name: &'static str| {
        get(async move |State(site), Query(query)| answer(site, name, None, query).await)
    };
    let one = |name: &'static str, key: &'static str| {
        get(async move |State(site), Path(value), Query(query)| {
            answer(site, name, Some((key, value)), query).await
        })
    };
    Router::new()
        .route("/tournaments", list("tournaments"))
        .route("/fans", list("fans"))
        .route("/matches/{id}", one("match", "id"))
        .route("/tournaments/{slug}", one("tournament", "tournament"))
        .route(
            "/reports/{report}",
            get(async |State(site), Path::<String>(name), Query(query)| {
                answer(site, &name, None, query).await
            }),
        )
        .route(
            "/tournaments/{slug}/{report}",
            get(async |State(site), Path::<(String, String)>((slug, name)), Query(query)| {
                answer(site, &name, Some(("tournament", slug)), query).await
            }),
        )
        .fallback(no_route)
        .layer(axum::middleware::map_response(as_json))
}

/// What the router itself refuses, such as a POST, is an error like any other.
async fn as_json(response: Response) -> Response {
    let status = response.status();
    if response.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == JSON) {
        return response;
    }
    let error = Error::usage(status.canonical_reason().unwrap_or_default().to_lowercase());
    (status, respond(Err(error.hint("the API takes GET requests, in UTF-8")))).into_response()
}

pub async fn no_route() -> Response {
    respond(Err(Error::not_found("there is no such route")
        .hint("try /api/tournaments or /api/reports/NAME")))
}

/// `from_path` is the parameter that the path gives, if any.
async fn answer(
    site: Site,
    name: &str,
    from_path: Option<(&str, String)>,
    mut query: Parameters,
) -> Response {
    query.extend(from_path.map(|(key, value)| (key.to_owned(), value)));
    let report = parameters::report_named(name);
    let json = site.aside(move |database| {
        let question = parameters::question(report?, &query)?;
        question
            .ask(database, Access::Browse, Audience::Asker, &mut Notices::default())?
            .json(false)
    });
    respond(json.await)
}

fn respond(outcome: Result<String>) -> Response {
    let (status, body) = match outcome {
        Ok(body) => (StatusCode::OK, body),
        Err(error) => {
            let hint = |line: reply::Line| {
                line.link.map_or(line.text, |(label, path)| format!("{label}: {path}"))
            };
            let hints: Vec<String> = Problem::from(&error).hints.into_iter().map(hint).collect();
            (reply::status(&error), json!({ "error": error.message, "hints": hints }).to_string())
        }
    };
    (status, [(header::CONTENT_TYPE, JSON)], body).into_response()
}
