//! Running one operation in one transaction.

use std::path::{Path, PathBuf};
use std::pin::{Pin, pin};

use super::reshape::Touch;
use super::sharing::{Right, Visitor};
use super::{App, Caller};
use crate::error::{Error, Result};
use crate::notice::Notices;
use crate::remedy::Remedy;
use crate::store::{self, Db, Interest, Opened};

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
    caller: Caller,
    visitor: Visitor,
    interest: Interest,
}

impl Database {
    pub fn at(path: PathBuf) -> Self {
        Self {
            path,
            caller: Caller::Terminal,
            visitor: Visitor::Owner,
            interest: Interest::default(),
        }
    }

    pub fn for_site(self, visitor: Visitor) -> Self {
        Self { caller: Caller::Site, visitor, ..self }
    }

    /// Its reads stop once the interest is withdrawn. A write always runs to its end.
    pub fn while_there_is(self, interest: Interest) -> Self {
        Self { interest, ..self }
    }

    pub fn default_path() -> Result<PathBuf> {
        use etcetera::BaseStrategy;
        let folders = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
            Error::new("there is no home folder to keep the database in")
                .hint(Remedy::GiveDatabasePath)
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
        let runtime = Runtime::new()?;
        let mut app = self.begin(&runtime, access)?;
        let outcome = runtime.finish(operation(&mut app));
        end(&runtime, app, access, outcome.is_ok(), notices)?;
        outcome
    }

    // The two ends of an operation are not generic, so that they are compiled once.

    fn begin(&self, runtime: &Runtime, access: Access) -> Result<App> {
        let db = runtime.finish(self.open(access))?;
        let mut app = runtime.finish(App::on(db, self.caller, self.visitor.clone()))?;
        if matches!(access, Access::Report | Access::Browse) {
            app.db.interest = self.interest.clone();
            app.db.hides_names = !self.visitor.has(Right::ReadNames);
        }
        Ok(app)
    }

    pub(super) async fn open(&self, access: Access) -> Result<Db> {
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
            .hint(Remedy::GetData)
    }
}

fn end(
    runtime: &Runtime,
    mut app: App,
    access: Access,
    has_succeeded: bool,
    notices: &mut Notices,
) -> Result<()> {
    runtime.finish(async {
        let reshaped = if has_succeeded { app.reshape().await.map(drop) } else { Ok(()) };
        let is_good = has_succeeded && reshaped.is_ok();
        if is_good && matches!(access, Access::Create | Access::Change) {
            app.db.commit().await?;
        } else {
            app.db.close().await;
        }
        if is_good {
            notices.append(app.notices);
        }
        reshaped
    })
}

/// Works out the shapes that an older format lacks, in the migration's own transaction.
async fn upgrade(db: Db, is_reading: bool) -> Result<Db> {
    let mut app = App::on(db, Caller::Terminal, Visitor::Owner).await?;
    app.touch_all(store::tournaments::Which::All, Touch::Upgraded).await?;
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
pub(super) struct Runtime(tokio::runtime::Runtime);

impl Runtime {
    pub fn new() -> Result<Self> {
        let built = tokio::runtime::Builder::new_current_thread().build();
        built.map(Self).map_err(|cause| Error::internal(format!("cannot start: {cause}")))
    }

    pub fn finish<T>(&self, work: impl Future<Output = T>) -> T {
        let mut result = None;
        self.drive(pin!(async { result = Some(work.await) }));
        result.expect("the work has been driven to its end")
    }

    /// Takes any future as one type, since tokio's `block_on` is slow to compile.
    fn drive(&self, work: Pin<&mut dyn Future<Output = ()>>) {
        self.0.block_on(work);
    }
}
