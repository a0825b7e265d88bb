//! The local site: routes and templates over the same operations as the command line.

mod api;
mod bracket;
mod browse;
mod builder;
mod chart;
mod fans;
mod guard;
mod live;
mod reply;
mod what_if;

use std::collections::HashMap;
use std::net::{Ipv4Addr, TcpListener};
use std::str::FromStr;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Redirect;
use axum::routing::{get, post};

use crate::app::{Access, App, Database};
use crate::error::{Error, Notice, Notices, Result};

/// What every route has at hand. It keeps no connection, so each request sees the latest writes.
#[derive(Clone)]
struct Site {
    database: Database,
    /// What the last write had to say, until the page that it leads to shows it.
    said: Arc<Mutex<Vec<String>>>,
}

impl Site {
    /// Runs one operation off the server's thread, since it may wait for the write lock.
    async fn run<T: Send + 'static>(
        &self,
        access: Access,
        operation: impl AsyncFnOnce(&mut App) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let site = self.clone();
        let work = tokio::task::spawn_blocking(move || {
            let mut notices = Notices::default();
            let outcome = site.database.run(access, &mut notices, operation);
            if access != Access::Browse
                && outcome.is_ok()
                && let Ok(mut said) = site.said.lock()
            {
                *said = texts(&mut notices);
            }
            outcome
        });
        work.await.map_err(|_| Error::new("the request was cut short").hint("try again"))?
    }

    fn take_said(&self) -> Vec<String> {
        self.said.lock().map(|mut said| std::mem::take(&mut *said)).unwrap_or_default()
    }
}

const WARNING: &str = "Warning: ";

fn texts(notices: &mut Notices) -> Vec<String> {
    let worded = |notice| match notice {
        Notice::Note(text) => crate::text::prose::capitalised(&text),
        Notice::Warning(text) => format!("{WARNING}{text}"),
    };
    notices.take().into_iter().map(worded).collect()
}

/// A query string or a form. A blank field is as good as none.
#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(transparent)]
struct Fields(HashMap<String, String>);

impl Fields {
    fn get(&self, key: &str) -> Option<&str> {
        self.0.get(key).map(|value| value.trim()).filter(|value| !value.is_empty())
    }

    fn text(&self, key: &str) -> &str {
        self.get(key).unwrap_or_default()
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some_and(|value| !matches!(value, "false" | "0"))
    }

    fn parse<T: FromStr<Err = Error>>(&self, key: &str) -> Result<Option<T>> {
        self.get(key).map(T::from_str).transpose().map_err(|error| error.about(key))
    }

    fn require<T: FromStr<Err = Error>>(&self, key: &str) -> Result<T> {
        self.parse(key)?.ok_or_else(|| Error::usage(format!("{key} is missing")).hint("fill it in"))
    }

    fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>> {
        let wrong = |_| {
            Error::usage(format!("{key} must be a whole number, and not a huge one"))
                .hint("use digits only")
        };
        self.get(key).map(|text| text.parse().map_err(wrong)).transpose()
    }
}

pub struct Server(TcpListener);

impl Server {
    /// Listens on this machine only. Port 0 picks a free one.
    pub fn bind(port: u16) -> Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self).map_err(|cause| {
            Error::new(format!("cannot listen on port {port}: {}", cause.kind()))
                .hint("choose another with --port; --port 0 picks a free one")
        })
    }

    pub fn port(&self) -> u16 {
        self.0.local_addr().map_or(0, |address| address.port())
    }

    /// Serves until the process is stopped.
    pub fn run(self, database: Database) -> Result<()> {
        let routes = routes(Site { database, said: Arc::default() });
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
        .route(
            "/assets/site.css",
            asset("text/css; charset=utf-8", include_str!("assets/site.css")),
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
