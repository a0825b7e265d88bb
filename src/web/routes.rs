//! Every route, under the right that it takes.

use axum::Router;
use axum::extract::{DefaultBodyLimit, Path, Request};
use axum::middleware::{Next, from_fn, from_fn_with_state};
use axum::response::Redirect;
use axum::routing::{get, post};

use super::reply::{Failure, Reply};
use super::site::Site;
use super::visit::Visit;
use super::{
    api, assets, chrome, competition, data, fans, festival, fixtures, guard, home, links, live,
    log, manage, one_match, publish, reports, screen, setup, team, tournament, upload, what_if,
    writes,
};
use crate::app::sharing::Right;
use crate::error::Error;
use crate::limits::{REQUEST_BYTES, UPLOAD_BYTES};

pub const UPLOAD: &str = "/data/upload";

pub fn all(site: Site) -> Router {
    Router::new()
        .merge(reading())
        .merge(needing(Right::Score, scoring()))
        .merge(needing(Right::Organise, organising()))
        .merge(needing(Right::Own, owning()))
        .fallback(async || Failure(Error::not_found("there is no such page")))
        .layer(DefaultBodyLimit::max(REQUEST_BYTES))
        .layer(from_fn_with_state(site.clone(), guard::admit))
        .merge(assets::routes())
        .layer(from_fn_with_state(site, guard::guard))
}

fn needing(right: Right, routes: Router) -> Router {
    routes.route_layer(from_fn(move |visit: Visit, request: Request, next: Next| async move {
        visit.visitor.require(right)?;
        Reply::Ok(next.run(request).await)
    }))
}

/// The operations behind these keep a guest to what is shared, and each report says whom
/// it is for.
fn reading() -> Router {
    Router::new()
        .route("/", get(home::page))
        .route("/search", get(home::search))
        .route("/join/{secret}", get(links::join))
        .route("/reports", get(reports::index))
        .route("/reports/{report}", get(reports::page))
        .route("/reports/{report}/table.csv", get(reports::table))
        .route("/reports/{report}/picture.svg", get(reports::picture))
        .route("/tournaments/{slug}", get(tournament::page))
        .route("/tournaments/{slug}/fixtures", get(fixtures::page))
        .route("/tournaments/{slug}/cards", get(fixtures::cards))
        .route("/tournaments/{slug}/calendar.ics", get(fixtures::calendar))
        .route("/tournaments/{slug}/{report}", get(reports::of_tournament))
        .route("/festivals/{slug}", get(festival::page))
        .route("/festivals/{slug}/programme", get(fixtures::page))
        .route("/festivals/{slug}/cards", get(fixtures::cards))
        .route("/festivals/{slug}/calendar.ics", get(fixtures::calendar))
        .route("/screen", get(screen::page))
        .route("/notices", get(home::notices))
        .route("/matches/{id}", get(one_match::page))
        .route("/team", get(team::page))
        .nest("/api", api::routes())
        .route("/api/", get(api::no_route))
}

// A refused form leaves the browser at its address, so each also answers a GET.

fn scoring() -> Router {
    Router::new().route("/live", get(live::page).post(live::goal)).route(
        "/live/{action}",
        post(live::act).get(async |visit: Visit| Redirect::to(&visit.scoring_path())),
    )
}

fn organising() -> Router {
    let back_to = |page: &'static str| {
        async move |Path((slug, _)): Path<(String, String)>| {
            Redirect::to(&format!("{}/{page}", chrome::tournament_path(&slug)))
        }
    };
    Router::new()
        .route("/tournaments/{slug}/manage", get(manage::page))
        .route("/tournaments/{slug}/manage/{task}", post(manage::carry_out).get(back_to("manage")))
        .route("/tournaments/{slug}/log", get(log::page).post(log::undo_or_redo))
        .route("/log", get(log::page).post(log::undo_or_redo))
        .route("/festivals/{slug}/plan", get(festival::plan::page).post(festival::plan::send))
        .route("/changes", get(writes::index))
        .route("/changes/{name}", get(writes::page).post(writes::send))
        .route("/tournaments/{slug}/export.json", get(manage::export))
        .route("/tournaments/{slug}/site.zip", get(publish::download))
        .route("/festivals/{slug}/manage", get(festival::manage::page))
        .route(
            "/festivals/{slug}/manage/{task}",
            post(festival::manage::carry_out).get(festival::manage::go_back),
        )
        .route("/festivals/{slug}/log", get(log::page).post(log::undo_or_redo))
        .route("/festivals/{slug}/site.zip", get(publish::download))
        .route("/links", get(links::page).post(links::change))
}

fn owning() -> Router {
    let back_to = |path: &'static str| async move || Redirect::to(path);
    Router::new()
        .route("/competitions/{key}", get(competition::page))
        .route("/data", get(data::page))
        .route("/samples", post(data::load_samples).get(back_to("/data")))
        .route("/data/download", post(data::download).get(back_to("/data")))
        .route(
            UPLOAD,
            post(upload::preview).layer(DefaultBodyLimit::max(UPLOAD_BYTES)).get(back_to("/data")),
        )
        .route("/data/import", post(upload::import).get(back_to("/data")))
        .route("/new", get(setup::page).post(setup::send))
        .route("/new-festival", get(festival::setup::page).post(festival::setup::send))
        .route("/what-if", get(what_if::page).post(what_if::keep))
        .route("/what-if/rules.json", get(what_if::download))
        .route("/what-if/picture.svg", get(what_if::picture))
        .route("/fans", get(fans::page).post(fans::add))
}
