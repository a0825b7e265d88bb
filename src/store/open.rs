//! Opening and creating the database, safely beside other processes.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqliteConnection};
use tempfile::TempDir;

use super::log::Recording;
use super::migrate::{LATEST, is_writable};
use super::runtime::Runtime;
use super::{Interest, failure};
use crate::error::{Error, Result};
use crate::remedy::Remedy;

const APPLICATION_ID: i64 = i32::from_be_bytes(*b"TRCK") as i64;

/// One connection, inside one transaction. Dropping it without [`Db::commit`] changes nothing.
pub struct Db {
    pub(super) connection: SqliteConnection,
    pub(super) runtime: Runtime,
    pub(super) path: PathBuf,
    pub interest: Interest,
    /// Events are read without their players' names, or their notes. Never set for a write.
    pub hides_names: bool,
    /// Held from the start of a migration until it is committed.
    pub(super) migration_lock: Option<File>,
    /// The rows that referred to nothing before a migration, which must add none.
    pub(super) old_orphans: usize,
    /// The folder of a working copy, which goes with the connection.
    pub(super) copy: Option<TempDir>,
    /// Set while the rows that change are being noted for the log.
    pub(super) recording: Option<Recording>,
}

/// A database that has been opened, and what it needs before it can be used.
pub enum Opened {
    Ready(Db),
    /// Its tables are migrated but not committed. What they derive from the facts is to be filled
    /// in, and then [`Db::finish_upgrade`] makes it all permanent at once.
    Upgrading(Db),
}

impl Db {
    /// A consistent view of the database, or `None` if there is none yet. Creates nothing.
    pub fn read(path: &Path) -> Result<Option<Opened>> {
        let path = checked(path)?;
        if !path.exists() {
            return Ok(None);
        }
        let mut db = Self::connect(options(&path), &path)?;
        let version = match db.schema_version() {
            // Reading in WAL mode needs files beside the database, which a read-only folder
            // forbids. With no log there, the file alone is the whole truth.
            Err(error)
                if matches!(
                    failure::code(&error),
                    Some(failure::READ_ONLY | failure::CANNOT_OPEN)
                ) && !beside(&path, "-wal").exists() =>
            {
                db = Self::connect(options(&path).read_only(true).immutable(true), &path)?;
                db.schema_version()
            }
            version => version,
        };
        if matches!(version, Ok(Some(0))) {
            db.close();
            return Ok(None);
        }
        let begin = || {
            if db.supported(version)? < LATEST {
                if !is_writable(&path) {
                    db.move_to_a_copy()?;
                }
                if db.begin_migration()? {
                    return Ok(true);
                }
            }
            db.begin_reading().map(|()| false)
        };
        let is_upgrading = begin();
        db.opened(is_upgrading).map(Some)
    }

    /// Holds the write lock from the start, so that what is read cannot go stale before a write.
    pub fn write(path: &Path) -> Result<Opened> {
        let path = checked(path)?;
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(|cause| cannot_create(&path, &cause))?;
        }
        unlock_side_files(&path);
        let mut db = Self::connect(options(&path).create_if_missing(true), &path)?;
        let version = db.schema_version();
        let begin = || {
            if db.supported(version)? < LATEST && db.begin_migration()? {
                return Ok(true);
            }
            db.begin_writing().map(|()| false)
        };
        let is_upgrading = begin();
        db.opened(is_upgrading)
    }

    fn opened(self, is_upgrading: Result<bool>) -> Result<Opened> {
        match is_upgrading {
            Ok(true) => Ok(Opened::Upgrading(self)),
            Ok(false) => Ok(Opened::Ready(self)),
            Err(error) => self.give_up(error),
        }
    }

    pub fn begin_reading(&mut self) -> Result<()> {
        self.execute("BEGIN", &[]).map(drop)
    }

    pub fn begin_writing(&mut self) -> Result<()> {
        // A restored backup starts out of WAL mode. It works either way, so a failure can wait.
        let _ = self.execute("PRAGMA journal_mode = WAL", &[]);
        // Room for a large import's changes. A report's scans are quicker with a small cache.
        // The journal by which one statement is undone needs no disk: a crash undoes them all.
        // Without recursive triggers, the log would miss a row that a REPLACE deletes.
        let begin = "PRAGMA cache_size = -65536; PRAGMA temp_store = MEMORY; \
                     PRAGMA recursive_triggers = ON; BEGIN IMMEDIATE";
        self.execute(begin, &[]).map(drop)
    }

    /// Begins afresh with foreign keys off, so that rows can be put back one table at a time and
    /// nothing cascades. SQLite takes that setting only between transactions.
    pub fn begin_restoring(&mut self) -> Result<()> {
        self.execute("ROLLBACK; PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE", &[]).map(drop)
    }

    /// An empty database in memory, which stands in for one that does not exist.
    pub fn scratch() -> Result<Self> {
        let mut db = Self::connect(options(Path::new(":memory:")), Path::new(":memory:"))?;
        db.run_migrations()?;
        db.execute("BEGIN", &[])?;
        Ok(db)
    }

    pub fn commit(mut self) -> Result<()> {
        let outcome = self.execute("COMMIT", &[]);
        self.close();
        outcome.map(drop)
    }

    /// Discards any changes. Waiting for the close lets SQLite tidy its side files away.
    pub fn close(self) {
        let _ = self.runtime.finish(self.connection.close());
    }

    /// Closes first, so that no side files are left beside a file that was refused.
    fn give_up<T>(self, error: Error) -> Result<T> {
        self.close();
        Err(error)
    }

    pub(super) fn connect(options: SqliteConnectOptions, path: &Path) -> Result<Self> {
        let runtime = Runtime::new()?;
        let connection =
            runtime.finish(options.connect()).map_err(|error| failure::explain(&error, path))?;
        Ok(Self {
            connection,
            runtime,
            path: path.into(),
            interest: Interest::default(),
            hides_names: false,
            migration_lock: None,
            old_orphans: 0,
            copy: None,
            recording: None,
        })
    }

    /// `None` for another program's database; 0 for an empty one.
    pub(super) fn schema_version(&mut self) -> sqlx::Result<Option<i64>> {
        // Settings that read the file wait until here, where a read-only folder is handled.
        let Self { connection, runtime, .. } = self;
        runtime.finish(sqlx::raw_sql("PRAGMA synchronous = FULL").execute(&mut *connection))?;
        let identify = "SELECT application_id, \
                        (SELECT count(*) FROM sqlite_schema WHERE tbl_name != '_sqlx_migrations') \
                        FROM pragma_application_id";
        match runtime
            .finish(sqlx::query_as::<_, (i64, i64)>(identify).fetch_one(&mut *connection))?
        {
            (APPLICATION_ID, _) => {
                let latest = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations");
                runtime.finish(latest.fetch_one(connection))
            }
            (0, 0) => Ok(Some(0)),
            _ => Ok(None),
        }
    }

    pub(super) fn supported(&self, version: sqlx::Result<Option<i64>>) -> Result<i64> {
        match version.map_err(|error| failure::explain(&error, &self.path))? {
            None => Err(failure::not_ours(&self.path)),
            Some(version) if version > LATEST => Err(failure::unusable(&self.path, format!(
 "the database was written by a newer version of tracker (format {version}; this \
                 one reads up to {LATEST})"))
            .hint("upgrade tracker; the database was left as it is")),
            Some(version) => Ok(version),
        }
    }
}

pub(super) fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(Duration::from_secs(60))
        .foreign_keys(true)
        .disable_statement_logging()
}

/// An absolute path, which SQLite cannot take for a URI or for `:memory:`.
fn checked(path: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(path)
        .map_err(|_| Error::usage("the database path is empty").hint(Remedy::GiveDatabaseFile))?;
    if absolute.is_dir() {
        return Err(failure::unusable(path, "this is a folder, not a database")
            .hint(Remedy::GiveDatabaseFile));
    }
    if absolute.to_str().is_none() {
        return Err(
            failure::unusable(path, "this is not a UTF-8 path").hint(Remedy::GiveDatabaseFile)
        );
    }
    // SQLite takes a file of one byte for an empty database, and would overwrite it.
    if absolute.metadata().is_ok_and(|file| file.len() == 1) {
        return Err(failure::not_ours(&absolute));
    }
    Ok(absolute)
}

/// Reading a read-only database leaves read-only side files, which would go on blocking writes
/// after the database itself is made writable.
fn unlock_side_files(path: &Path) {
    let Ok(path) = path.canonicalize() else { return };
    let Ok(allowed) = path.metadata().map(|file| file.permissions()) else { return };
    for side in ["-wal", "-shm"].map(|suffix| beside(&path, suffix)) {
        let locked = |file: std::fs::Metadata| file.is_file() && file.permissions().readonly();
        if !allowed.readonly() && side.symlink_metadata().is_ok_and(locked) {
            // If this fails, so does the write, with its own message.
            let _ = std::fs::set_permissions(side, allowed.clone());
        }
    }
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(super) fn cannot_create(path: &Path, cause: &std::io::Error) -> Error {
    failure::unusable(path, format!("cannot set up the database: {cause}"))
        .hint(Remedy::ChooseWritablePlace)
}
