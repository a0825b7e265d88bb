//! Read-only JSON, in the shapes that the command line prints.

use axum::Router;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use serde::Serialize;
use serde_json::json;

use super::{Fields, Site, reply};
use crate::app::reports::{
    Ranked, all_time, bracket, discipline, goals, head_to_head, standings, timeline, top,
};
use crate::app::rulebook::{RuleSource, Scenario};
use crate::app::scope::Covering;
use crate::app::{Access, App, fans, matches, tournaments, what_if};
use crate::error::{Error, Result};
use crate::limits::POINTS;
use crate::model::stage::PhaseFilter;
use crate::model::{MatchId, Name, parse_date};
use crate::text::prose::{or_list, quoted};

const PARAMETERS: [&str; 17] = [
    "tournament",
    "competition",
    "all",
    "team",
    "against",
    "stage",
    "group",
    "status",
    "rules",
    "win",
    "assume",
    "as_of",
    "explain",
    "players",
    "above",
    "limit",
    "id",
];

pub fn routes() -> Router<Site> {
    Router::new()
        .route(
            "/tournaments",
            get(async |State(site), Query(fields)| {
                answer(site, "tournaments".into(), fields).await
            }),
        )
        .route(
            "/fans",
            get(async |State(site), Query(fields)| answer(site, "fans".into(), fields).await),
        )
        .route(
            "/reports/{report}",
            get(async |State(site), Path(report), Query(fields)| {
                answer(site, report, fields).await
            }),
        )
        .route(
            "/matches/{id}",
            get(async |State(site), Path(id), Query(fields)| {
                answer(site, "match".into(), with(fields, "id", id)).await
            }),
        )
        .route(
            "/tournaments/{slug}",
            get(async |State(site), Path(slug), Query(fields)| {
                answer(site, "tournament".into(), with(fields, "tournament", slug)).await
            }),
        )
        .route(
            "/tournaments/{slug}/{report}",
            get(async |State(site), Path((slug, report)), Query(fields)| {
                answer(site, report, with(fields, "tournament", slug)).await
            }),
        )
        .fallback(async || respond(Err(Error::not_found("there is no such route"))))
}

fn with(mut fields: Fields, key: &str, value: String) -> Fields {
    fields.0.insert(key.into(), value);
    fields
}

async fn answer(site: Site, report: String, fields: Fields) -> Response {
    respond(site.run(Access::Browse, async move |app| read(app, &report, &fields).await).await)
}

fn respond(outcome: Result<String>) -> Response {
    let (status, body) = match outcome {
        Ok(body) => (StatusCode::OK, body),
        Err(error) => (
            reply::status(&error),
            json!({ "error": error.message, "hints": error.hints }).to_string(),
        ),
    };
    (status, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}

fn text(data: &impl Serialize) -> Result<String> {
    serde_json::to_string(data).map_err(|cause| Error::new(cause.to_string()))
}

/// Rules go by name only: a request must never make the server open a file.
pub fn scenario(fields: &Fields) -> Result<Scenario> {
    let win = fields.number("win")?;
    if win.is_some_and(|points| !(0..=POINTS).contains(&points)) {
        return Err(Error::usage("win is out of range").hint(format!("use 0 to {POINTS}")));
    }
    let rules = fields.get("rules").map(|name| RuleSource::Name(name.into()));
    Ok(Scenario { rules, win, assume: fields.parse("assume")?.unwrap_or_default() })
}

async fn read(app: &mut App, report: &str, fields: &Fields) -> Result<String> {
    // A misspelt parameter would otherwise give the right numbers for the wrong question.
    if let Some(unknown) = fields.0.keys().filter(|key| !PARAMETERS.contains(&key.as_str())).min() {
        return Err(Error::usage(format!("there is no parameter {}", quoted(unknown)))
            .hint(format!("use {}", or_list(PARAMETERS))));
    }
    let covering = match (fields.get("tournament"), fields.get("competition")) {
        (Some(_), Some(_)) => {
            return Err(
                Error::usage("tournament and competition do not go together").hint("drop one")
            );
        }
        (Some(slug), _) => Covering::Tournament(slug.into()),
        (_, Some(name)) => Covering::Competition(name.into()),
        _ if fields.has("all") || matches!(report, "tournaments" | "all-time" | "head-to-head") => {
            Covering::Everything
        }
        _ => Covering::Usual,
    };
    let scope = &app.scope(&covering).await?;
    let (team, scenario): (Option<Name>, _) = (fields.parse("team")?, scenario(fields)?);
    let phase = PhaseFilter { stage: fields.parse("stage")?, group: fields.parse("group")? };
    let limit = fields.number("limit")?.filter(|&rows| rows > 0).unwrap_or(usize::MAX);
    fn ranking<T: Serialize>(rows: &[Ranked<T>], limit: usize) -> Result<String> {
        text(&top(rows, limit))
    }
    match report {
        "tournaments" => text(&tournaments::list(app, scope).await?),
        "tournament" => text(&tournaments::show(app, fields.text("tournament")).await?),
        "matches" => text(
            &matches::list(
                app,
                scope,
                &matches::Filter { team, phase, status: fields.parse("status")? },
            )
            .await?,
        ),
        "match" => text(
            &timeline::timeline(app, MatchId(fields.number("id")?.unwrap_or(0)), &scenario).await?,
        ),
        "standings" => {
            let as_of = fields.get("as_of").map(parse_date).transpose()?;
            let request =
                standings::Request { phase, scenario, as_of, explain: fields.has("explain") };
            text(&standings::standings(app, scope, &request).await?)
        }
        "what-if" => text(&what_if::apply(app, scope, &scenario, fields.has("explain")).await?),
        "goals" => text(&goals::totals(app, scope, team.as_ref()).await?.report),
        "top-scorers" => {
            ranking(&goals::top_scorers(app, scope, team.as_ref()).await?.report, limit)
        }
        "top-scored-against" => {
            ranking(&goals::scored_against(app, scope, team.as_ref()).await?.report, limit)
        }
        "penalty-scorers" => {
            let all = goals::penalty_scorers(app, scope, team.as_ref()).await?.report;
            let players: Vec<_> = top(&all, limit).iter().map(|ranked| &ranked.item).collect();
            text(&json!({ "count": all.len(), "players": players }))
        }
        "all-time" => ranking(&all_time::all_time(app, scope, &scenario).await?.rows, limit),
        "discipline" => ranking(
            &discipline::discipline(app, scope, team.as_ref(), fields.has("players")).await?,
            limit,
        ),
        "head-to-head" => text(
            &head_to_head::head_to_head(
                app,
                scope,
                &fields.require("team")?,
                &fields.require("against")?,
            )
            .await?,
        ),
        "bracket" => text(&bracket::brackets(app, scope).await?),
        "fans" | "happy-fans" => {
            text(&fans::list(app, team.as_ref(), fields.number("above")?).await?)
        }
        _ => {
            Err(Error::not_found("there is no such report")
                .hint("`tracker report --help` lists them"))
        }
    }
}
