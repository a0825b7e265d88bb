//! Running one operation in one transaction.

use std::path::{Path, PathBuf};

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
    /// Puts back rows from the log, with foreign keys off; a missing database is an error.
    Restore,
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
        operation: impl FnOnce(&mut App) -> Result<T>,
    ) -> Result<T> {
        let mut app = self.begin(access)?;
        let outcome = operation(&mut app);
        end(app, outcome.is_ok(), notices)?;
        outcome
    }

    // The two ends of an operation are not generic, so that they are compiled once.

    fn begin(&self, access: Access) -> Result<App> {
        let mut db = self.open(access)?;
        if access == Access::Restore {
            db.begin_restoring()?;
        }
        let mut app = App::on(db, access, self.caller, self.visitor.clone())?;
        if matches!(access, Access::Report | Access::Browse) {
            app.db.interest = self.interest.clone();
            app.db.hides_names = !self.visitor.has(Right::ReadNames);
        }
        Ok(app)
    }

    pub(super) fn open(&self, access: Access) -> Result<Db> {
        let exists = self.path.exists();
        let is_reading = matches!(access, Access::Report | Access::Browse);
        let opened = match access {
            Access::Report | Access::Browse => Db::read(&self.path)?,
            Access::Change | Access::Restore | Access::Rehearse if !exists => None,
            Access::Create | Access::Change | Access::Restore | Access::Rehearse => {
                Some(Db::write(&self.path)?)
            }
        };
        match opened {
            Some(Opened::Ready(db)) => Ok(db),
            Some(Opened::Upgrading(db)) => upgrade(db, is_reading),
            None if matches!(access, Access::Browse | Access::Rehearse) => Db::scratch(),
            None => Err(self.missing()),
        }
    }

    fn missing(&self) -> Error {
        Error::not_found(format!("there is no database at {} yet", self.path.display()))
            .hint(Remedy::GetData)
    }
}

fn end(mut app: App, has_succeeded: bool, notices: &mut Notices) -> Result<()> {
    let reshaped = if has_succeeded { app.reshape().map(drop) } else { Ok(()) };
    let is_good = has_succeeded && reshaped.is_ok();
    if is_good && matches!(app.access, Access::Create | Access::Change | Access::Restore) {
        app.db.commit()?;
    } else {
        app.db.close();
    }
    if is_good {
        notices.append(app.notices);
    }
    reshaped
}

/// Works out the shapes that an older format lacks, in the migration's own transaction.
fn upgrade(db: Db, is_reading: bool) -> Result<Db> {
    let mut app = App::on(db, Access::Change, Caller::Terminal, Visitor::Owner)?;
    app.touch_all(store::tournaments::Which::All, Touch::Upgraded)?;
    if let Err(error) = app.reshape() {
        app.db.close();
        return Err(error);
    }
    let mut db = app.db;
    db.finish_upgrade()?;
    if is_reading {
        db.begin_reading()?
    } else {
        db.begin_writing()?
    }
    Ok(db)
}
