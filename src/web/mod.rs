//! The site: routes and templates over the same operations as the command line.

mod api;
mod assets;
mod chart;
mod chrome;
mod competition;
mod connections;
mod controls;
mod cookies;
mod data;
mod fans;
mod festival;
mod fields;
mod fixtures;
mod freshness;
mod guard;
mod home;
mod labels;
mod links;
mod live;
mod log;
mod manage;
mod one_match;
mod origin;
mod pager;
mod parameters;
mod problem;
mod programme;
pub mod publish;
mod reply;
mod reports;
mod routes;
mod screen;
mod setup;
mod site;
mod team;
mod timetable;
mod tournament;
mod tournament_box;
mod upload;
mod visit;
mod what_if;
mod wishes;
mod writes;

use std::net::{SocketAddr, TcpListener};

pub use self::links::join_path;
use self::site::Site;
use crate::app::Database;
use crate::app::sharing::Share;
use crate::error::{Error, Result};

pub struct Server(TcpListener);

impl Server {
    /// Port 0 picks a free one.
    pub fn bind(address: SocketAddr) -> Result<Self> {
        let refusal = |cause: std::io::Error| {
            Error::new(format!(
                "cannot listen on port {} of {}: {}",
                address.port(),
                address.ip(),
                cause.kind()
            ))
        };
        TcpListener::bind(address).map(Self).map_err(refusal)
    }

    pub fn port(&self) -> u16 {
        self.0.local_addr().map_or(0, |address| address.port())
    }

    /// Serves until the process is stopped. A share comes with the address at which others reach it.
    pub fn run(self, database: Database, shared: Option<(Share, String)>) -> Result<()> {
        let routes = routes::all(Site::new(database, shared)?);
        let serve = || {
            let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
            runtime.block_on(connections::serve(self.0, routes))
        };
        serve().map_err(|cause| Error::new(format!("the server stopped: {cause}")))
    }
}
