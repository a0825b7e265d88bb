//! The operations, which the command line and the site share. Each runs in one transaction.

pub mod event_edit;
pub mod event_list;
pub mod events;
pub mod fan_history;
pub mod fans;
pub mod import;
pub mod maintenance;
pub mod match_edit;
pub mod match_view;
pub mod matches;
pub mod mood;
mod player_names;
pub mod players;
pub mod reports;
mod reshape;
pub mod rule_sets;
pub mod rulebook;
pub mod schedule;
pub mod scope;
pub mod stages;
mod team_names;
pub mod teams;
pub mod tournaments;
pub mod what_if;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::error::{Error, Notices, Result};
use crate::model::TournamentId;
use crate::store::teams::Teams;
use crate::store::{self, Db, Opened};

pub const HOW_TO_GET_DATA: &str = "run `tracker demo` for a tour, `tracker import worldcups` for \
                                   every World Cup, or `tracker goal add` to start your own cup";

/// What an operation works with.
pub struct App {
    db: Db,
    teams: Teams,
    /// The tournaments whose stored shape may be out of date.
    touched: BTreeSet<TournamentId>,
    pub notices: Notices,
}

impl App {
    async fn on(mut db: Db) -> Result<Self> {
        let teams = store::teams::load(&mut db).await?;
        Ok(Self { db, teams, touched: BTreeSet::new(), notices: Notices::default() })
    }
}

/// What an operation may do to the database, and what happens if there is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// Reads; a missing database is an error.
    Report,
    /// Reads; a missing database is an empty one.
    Browse,
    /// Writes; a missing database is created.
    Create,
    /// Writes; a missing database is an error.
    Change,
    /// Writes, then undoes it all. Creates nothing.
    Rehearse,
}

#[derive(Clone, Debug)]
pub struct Database {
    path: PathBuf,
}

impl Database {
    pub fn at(path: PathBuf) -> Self {
        Self { path }
    }

    pub fn default_path() -> Result<PathBuf> {
        use etcetera::BaseStrategy;
        let folders = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
            Error::new("there is no home folder to keep the database in")
                .hint("give a path with --db or TRACKER_DB")
        })?;
        Ok(folders.data_dir().join("tracker").join("tracker.db"))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Runs one operation to its end. Its notices are passed on only if it succeeds, since
    /// "created" would otherwise be untrue.
    pub fn run<T>(
        &self,
        access: Access,
        notices: &mut Notices,
        operation: impl AsyncFnOnce(&mut App) -> Result<T>,
    ) -> Result<T> {
        block_on(async {
            let mut app = App::on(self.open(access).await?).await?;
            let outcome = match operation(&mut app).await {
                Ok(result) => app.reshape().await.map(|_| result),
                failure => failure,
            };
            if outcome.is_ok() && matches!(access, Access::Create | Access::Change) {
                app.db.commit().await?;
            } else {
                app.db.close().await;
            }
            outcome.inspect(|_| notices.append(app.notices))
        })
    }

    async fn open(&self, access: Access) -> Result<Db> {
        let exists = self.path.exists();
        let is_reading = matches!(access, Access::Report | Access::Browse);
        let opened = match access {
            Access::Report | Access::Browse => Db::read(&self.path).await?,
            Access::Change | Access::Rehearse if !exists => None,
            Access::Create | Access::Change | Access::Rehearse => {
                Some(Db::write(&self.path).await?)
            }
        };
        match opened {
            Some(Opened::Ready(db)) => Ok(db),
            Some(Opened::Upgrading(db)) => upgrade(db, is_reading).await,
            None if matches!(access, Access::Browse | Access::Rehearse) => Db::scratch().await,
            None => Err(self.missing()),
        }
    }

    fn missing(&self) -> Error {
        Error::not_found(format!("there is no database at {} yet", self.path.display()))
            .hint(HOW_TO_GET_DATA)
    }
}

/// Works out the shapes that an older format lacks, in the migration's own transaction.
async fn upgrade(db: Db, is_reading: bool) -> Result<Db> {
    let mut app = App::on(db).await?;
    app.touch_all(store::tournaments::Which::All).await?;
    if let Err(error) = app.reshape().await {
        app.db.close().await;
        return Err(error);
    }
    let mut db = app.db;
    db.finish_upgrade().await?;
    if is_reading {
        db.begin_reading().await?
    } else {
        db.begin_writing().await?
    }
    Ok(db)
}

/// One connection on one thread starts as fast as the sqlite3 shell; a pool does not.
fn block_on<T>(work: impl Future<Output = Result<T>>) -> Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().build();
    runtime.map_err(|cause| Error::new(format!("cannot start: {cause}")))?.block_on(work)
}

/// Whether a name that looks like a slip for a known one may be created all the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NewNames {
    #[default]
    Checked,
    AsTyped,
}
