//! Opening, creating and migrating the database, safely beside other processes.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{ConnectOptions, Connection, SqlSafeStr, SqliteConnection};

use super::failure;
use crate::error::{Error, Result};

/// In order; the first is version 1. A test keeps this list in step with the folder.
const MIGRATIONS: &[(&str, &str)] = &[("schema", include_str!("../../migrations/0001_schema.sql"))];
const LATEST: i64 = MIGRATIONS.len() as i64;
const APPLICATION_ID: i64 = i32::from_be_bytes(*b"TRCK") as i64;

/// One connection, inside one transaction. Dropping it without [`Db::commit`] changes nothing.
pub struct Db {
    pub(super) connection: SqliteConnection,
    pub(super) path: PathBuf,
}

impl Db {
    /// A consistent view of the database, or `None` if there is none yet. Creates nothing.
    pub async fn read(path: &Path) -> Result<Option<Self>> {
        let path = checked(path)?;
        if !path.exists() {
            return Ok(None);
        }
        let mut db = Self::connect(options(&path), &path).await?;
        let version = match db.schema_version().await {
            // Reading in WAL mode needs files beside the database, which a read-only folder
            // forbids. With no log there, the file alone is the whole truth.
            Err(error)
                if matches!(
                    failure::code(&error),
                    Some(failure::READ_ONLY | failure::CANNOT_OPEN)
                ) && !beside(&path, "-wal").exists() =>
            {
                db = Self::connect(options(&path).read_only(true).immutable(true), &path).await?;
                db.schema_version().await
            }
            version => version,
        };
        if matches!(version, Ok(Some(0))) {
            db.close().await;
            return Ok(None);
        }
        let begun = async {
            db.bring_up_to_date(version).await?;
            db.execute("BEGIN", &[]).await
        };
        match begun.await {
            Ok(_) => Ok(Some(db)),
            Err(error) => db.give_up(error).await,
        }
    }

    /// Holds the write lock from the start, so that what is read cannot go stale before a write.
    pub async fn write(path: &Path) -> Result<Self> {
        let path = checked(path)?;
        if let Some(folder) = path.parent() {
            std::fs::create_dir_all(folder).map_err(|cause| cannot_create(&path, &cause))?;
        }
        unlock_side_files(&path);
        let mut db = Self::connect(options(&path).create_if_missing(true), &path).await?;
        let version = db.schema_version().await;
        let begun = async {
            db.bring_up_to_date(version).await?;
            // A restored backup starts out of WAL mode. It works either way, so a failure can wait.
            let _ = db.execute("PRAGMA journal_mode = WAL", &[]).await;
            // Room for a large import's changes. A report's scans are quicker with a small cache.
            db.execute("PRAGMA cache_size = -65536; BEGIN IMMEDIATE", &[]).await
        };
        match begun.await {
            Ok(_) => Ok(db),
            Err(error) => db.give_up(error).await,
        }
    }

    /// An empty database in memory, which stands in for one that does not exist.
    pub async fn scratch() -> Result<Self> {
        let mut db = Self::connect(options(Path::new(":memory:")), Path::new(":memory:")).await?;
        db.run_migrations().await?;
        db.execute("BEGIN", &[]).await?;
        Ok(db)
    }

    pub async fn commit(mut self) -> Result<()> {
        let outcome = self.execute("COMMIT", &[]).await;
        self.close().await;
        outcome.map(drop)
    }

    /// Discards any changes. Waiting for the close lets SQLite tidy its side files away.
    pub async fn close(self) {
        let _ = self.connection.close().await;
    }

    /// Closes first, so that no side files are left beside a file that was refused.
    async fn give_up<T>(self, error: Error) -> Result<T> {
        self.close().await;
        Err(error)
    }

    async fn connect(options: SqliteConnectOptions, path: &Path) -> Result<Self> {
        let connection = options.connect().await.map_err(|error| failure::explain(&error, path))?;
        Ok(Self { connection, path: path.into() })
    }

    /// `None` for another program's database; 0 for an empty one.
    async fn schema_version(&mut self) -> sqlx::Result<Option<i64>> {
        // Settings that read the file wait until here, where a read-only folder is handled.
        sqlx::raw_sql("PRAGMA synchronous = FULL").execute(&mut self.connection).await?;
        let identify = "SELECT application_id, \
                        (SELECT count(*) FROM sqlite_schema WHERE tbl_name != '_sqlx_migrations') \
                        FROM pragma_application_id";
        match sqlx::query_as::<_, (i64, i64)>(identify).fetch_one(&mut self.connection).await? {
            (APPLICATION_ID, _) => {
                let latest = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations");
                latest.fetch_one(&mut self.connection).await
            }
            (0, 0) => Ok(Some(0)),
            _ => Ok(None),
        }
    }

    fn supported(&self, version: sqlx::Result<Option<i64>>) -> Result<i64> {
        match version.map_err(|error| failure::explain(&error, &self.path))? {
            None => Err(failure::not_ours(&self.path)),
            Some(version) if version > LATEST => Err(Error::new(format!(
                "{} was written by a newer version of tracker (format {version}; this one reads \
                 up to {LATEST})",
                self.path.display()
            ))
            .hint("upgrade tracker; the database was left as it is")),
            Some(version) => Ok(version),
        }
    }

    async fn bring_up_to_date(&mut self, version: sqlx::Result<Option<i64>>) -> Result<()> {
        if self.supported(version)? < LATEST { self.migrate().await } else { Ok(()) }
    }

    /// sqlx's migrator takes no lock on SQLite, so a file beside the database serves as one.
    async fn migrate(&mut self) -> Result<()> {
        let lock_path = beside(&self.path, ".lock");
        let lock = File::create(&lock_path).and_then(|lock| lock.lock().map(|()| lock));
        let _held = lock.map_err(|cause| cannot_create(&self.path, &cause))?;
        let version = self.schema_version().await;
        if self.supported(version)? < LATEST {
            self.switch_to_wal().await?;
            self.run_migrations().await?;
        }
        // Safe now: whoever locks a new file of this name finds nothing left to do.
        let _ = std::fs::remove_file(lock_path);
        Ok(())
    }

    /// The switch ignores the busy timeout, so it is tried again while others read the version.
    async fn switch_to_wal(&mut self) -> Result<()> {
        let mut tries_left = 1000;
        loop {
            match sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut self.connection).await {
                Ok(_) => return Ok(()),
                Err(error) if failure::code(&error) == Some(failure::BUSY) && tries_left > 0 => {
                    tries_left -= 1;
                    std::thread::sleep(Duration::from_millis(10));
                }
                Err(error) => return Err(failure::explain(&error, &self.path)),
            }
        }
    }

    async fn run_migrations(&mut self) -> Result<()> {
        use sqlx::migrate::MigrateError::{Execute, ExecuteMigration};
        let migrations = (1..).zip(MIGRATIONS).map(|(version, &(name, sql))| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        let migrator = Migrator::with_migrations(migrations.collect());
        migrator.run(&mut self.connection).await.map_err(|error| match error {
            Execute(cause) | ExecuteMigration(cause, _) => failure::explain(&cause, &self.path),
            other => failure::damaged(&self.path, other),
        })
    }
}

fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(Duration::from_secs(60))
        .foreign_keys(true)
        .disable_statement_logging()
}

/// An absolute path, which SQLite cannot take for a URI or for `:memory:`.
fn checked(path: &Path) -> Result<PathBuf> {
    let hint = "give a file name, as in --db cup.db";
    let absolute = std::path::absolute(path)
        .map_err(|_| Error::usage("the database path is empty").hint(hint))?;
    if absolute.is_dir() {
        return Err(
            Error::new(format!("{} is a folder, not a database", path.display())).hint(hint)
        );
    }
    if absolute.to_str().is_none() {
        return Err(Error::new(format!("{} is not a UTF-8 path", path.display())).hint(hint));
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

fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

fn cannot_create(path: &Path, cause: &std::io::Error) -> Error {
    Error::new(format!("cannot set up the database {}: {cause}", path.display()))
        .hint("choose a place that you may write to, with --db or TRACKER_DB")
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_migration_file_is_embedded() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations")).unwrap();
        let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        let texts: Vec<_> =
            files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
        assert_eq!(texts, super::MIGRATIONS.iter().map(|(_, sql)| *sql).collect::<Vec<_>>());
    }
}
