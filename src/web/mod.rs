//! The local site: routes and templates over the same operations as the command line.

mod api;
mod bracket;
mod browse;
mod builder;
mod chart;
mod fans;
mod fields;
mod guard;
mod live;
mod parameters;
mod reply;
mod reports;
mod site;
mod what_if;

use std::net::{Ipv4Addr, TcpListener};

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Redirect;
use axum::routing::{get, post};

use self::site::Site;
use crate::app::Database;
use crate::error::{Error, Result};

pub struct Server(TcpListener);

impl Server {
    /// Listens on this machine only. Port 0 picks a free one.
    pub fn bind(port: u16) -> Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map(Self)
            .map_err(|cause| Error::new(format!("cannot listen on port {port}: {}", cause.kind())))
    }

    pub fn port(&self) -> u16 {
        self.0.local_addr().map_or(0, |address| address.port())
    }

    /// Serves until the process is stopped.
    pub fn run(self, database: Database) -> Result<()> {
        let routes = routes(Site::new(database));
        let serve = || {
            self.0.set_nonblocking(true)?;
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            runtime.block_on(async {
                axum::serve(tokio::net::TcpListener::from_std(self.0)?, routes).await
            })
        };
        serve().map_err(|cause| Error::new(format!("the server stopped: {cause}")))
    }
}

fn routes(site: Site) -> Router {
    let asset =
        |kind: &'static str, text: &'static str| get(async move || ([(CONTENT_TYPE, kind)], text));
    // A refused form leaves the browser at its address, which may then be opened again.
    let back_to_live = || get(async || Redirect::to("/live"));
    Router::new()
        .route("/", get(browse::home))
        .route("/samples", post(browse::load_samples))
        .route("/world-cups", post(browse::load_world_cups))
        .route("/reports", get(reports::index))
        .route("/reports/{report}", get(reports::page))
        .route("/tournaments/{slug}/{report}", get(reports::of_tournament))
        .route("/tournaments/{slug}", get(browse::tournament))
        .route("/matches/{id}", get(browse::one_match))
        .route("/team", get(browse::team))
        .route("/what-if", get(what_if::page).post(what_if::save))
        .route("/what-if/rules.json", get(what_if::download))
        .route("/live", get(live::page).post(live::add_goal))
        .route("/live/undo", back_to_live().post(live::undo))
        .route("/live/finish", back_to_live().post(live::finish))
        .route("/live/unstart", back_to_live().post(live::unstart))
        .route("/fans", get(fans::page).post(fans::add))
        .nest("/api", api::routes())
        .route("/api/", get(api::no_route))
        .route(
            "/assets/site.css",
            asset(
                "text/css; charset=utf-8",
                concat!(include_str!("../present/page.css"), include_str!("assets/site.css")),
            ),
        )
        .route(
            "/assets/site.js",
            asset("text/javascript; charset=utf-8", include_str!("assets/site.js")),
        )
        .route("/assets/icon.svg", asset("image/svg+xml", include_str!("assets/icon.svg")))
        .fallback(async || reply::Failure(Error::not_found("there is no such page")))
        .layer(axum::extract::DefaultBodyLimit::max(crate::limits::REQUEST_BYTES))
        .layer(axum::middleware::from_fn(guard::guard))
        .with_state(site)
}
