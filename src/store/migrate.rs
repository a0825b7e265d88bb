//! Bringing an older database up to date, in one transaction.

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use sqlx::migrate::{Migration, MigrationType, Migrator};
use sqlx::{Connection, SqlSafeStr};

use super::open::{beside, cannot_create, options};
use super::{Db, failure};
use crate::error::{Error, Result};

/// In order; the first is version 1. A test keeps this list in step with the folder.
const MIGRATIONS: &[(&str, &str)] = &[
    ("schema", include_str!("../../migrations/0001_schema.sql")),
    ("shape", include_str!("../../migrations/0002_shape.sql")),
    ("identity", include_str!("../../migrations/0003_identity.sql")),
];
pub(super) const LATEST: i64 = MIGRATIONS.len() as i64;

impl Db {
    /// An older database that may not be written to is read through an upgraded copy.
    pub(super) fn move_to_a_copy(&mut self) -> Result<()> {
        let folder = tempfile::tempdir().map_err(|cause| cannot_create(&self.path, &cause))?;
        let copy = folder.path().join("copy.db");
        self.execute("VACUUM INTO ?", &[&copy.to_string_lossy().into_owned()])?;
        let original = std::mem::replace(self, Self::connect(options(&copy), &copy)?);
        original.close();
        self.copy = Some(folder);
        Ok(())
    }

    /// Runs the migrations in a transaction that is left open. False if another process has got
    /// there first. sqlx's migrator takes no lock on SQLite, so a file beside the database is one.
    pub(super) fn begin_migration(&mut self) -> Result<bool> {
        let lock_path = beside(&self.path, ".lock");
        let lock = File::create(&lock_path).and_then(|lock| lock.lock().map(|()| lock));
        self.migration_lock = Some(lock.map_err(|cause| cannot_create(&self.path, &cause))?);
        let version = self.schema_version();
        if self.supported(version)? == LATEST {
            self.release_migration_lock();
            return Ok(false);
        }
        self.switch_to_wal()?;
        // Or else dropping a table, to rebuild it, would delete every row that refers to it.
        self.execute("PRAGMA foreign_keys = OFF", &[])?;
        // Begun through sqlx, so that the migrator nests its own transactions inside. Its guard
        // would roll back when dropped, and `finish_upgrade` is what ends the transaction.
        let begun = self.runtime.finish(self.connection.begin_with("BEGIN IMMEDIATE"));
        std::mem::forget(begun.map_err(|error| failure::explain(&error, &self.path))?);
        self.old_orphans = self.orphans()?;
        self.run_migrations().map(|()| true)
    }

    /// Leaves the connection outside any transaction.
    pub fn finish_upgrade(&mut self) -> Result<()> {
        if self.orphans()? > self.old_orphans {
            return Err(Error::internal("the upgrade would have lost rows, and was not made"));
        }
        self.execute("COMMIT; PRAGMA foreign_keys = ON", &[])?;
        self.release_migration_lock();
        Ok(())
    }

    /// What tells this database from any other: when it was created, and how many nanoseconds that
    /// took. Every format has this, and it outlasts upgrades and backups. A token that an upgrade
    /// made up would differ each time that a read-only old database is read.
    pub fn identity(&mut self) -> Result<String> {
        let rest = "FROM _sqlx_migrations WHERE version = 1";
        let mut found: Vec<String> =
            self.column("installed_on || ' ' || execution_time", rest, &[])?;
        Ok(found.pop().unwrap_or_default())
    }

    /// How many rows refer to a row that is not there.
    pub fn orphans(&mut self) -> Result<usize> {
        self.count("FROM pragma_foreign_key_check", &[])
    }

    /// Safe once the schema is current: whoever locks a new file of this name finds nothing to do.
    fn release_migration_lock(&mut self) {
        let _ = std::fs::remove_file(beside(&self.path, ".lock"));
        self.migration_lock = None;
    }

    /// The switch ignores the busy timeout, so it is tried again while others read the version.
    fn switch_to_wal(&mut self) -> Result<()> {
        let mut tries_left = 1000;
        loop {
            let switch = sqlx::raw_sql("PRAGMA journal_mode = WAL").execute(&mut self.connection);
            match self.runtime.finish(switch) {
                Ok(_) => return Ok(()),
                Err(error) if failure::code(&error) == Some(failure::BUSY) && tries_left > 0 => {
                    tries_left -= 1;
                    std::thread::sleep(Duration::from_millis(10));
                }
                Err(error) => return Err(failure::explain(&error, &self.path)),
            }
        }
    }

    pub(super) fn run_migrations(&mut self) -> Result<()> {
        use sqlx::migrate::MigrateError::{Execute, ExecuteMigration};
        let migrations = (1..).zip(MIGRATIONS).map(|(version, &(name, sql))| {
            Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
        });
        let migrator = Migrator::with_migrations(migrations.collect());
        self.runtime.finish(migrator.run(&mut self.connection)).map_err(|error| match error {
            Execute(cause) | ExecuteMigration(cause, _) => failure::explain(&cause, &self.path),
            other => failure::damaged(&self.path, other),
        })
    }
}

/// Whether both the database and its folder, where SQLite keeps its log, take writes.
pub(super) fn is_writable(path: &Path) -> bool {
    let folder_takes_files =
        path.parent().is_some_and(|folder| tempfile::tempfile_in(folder).is_ok());
    // Closing a second handle on the file would drop SQLite's locks, so only its mode is read.
    folder_takes_files && path.metadata().is_ok_and(|file| !file.permissions().readonly())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Opened;

    /// Takes `sql` for a further migration of the oldest fixture, and counts the rows that cascade
    /// from its fans, before and after one of them is removed.
    fn migrate_with(sql: &str) -> Result<[usize; 2]> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("old.db");
        std::fs::write(&path, include_bytes!("../../tests/faults/format-1.db")).unwrap();

        let Opened::Upgrading(mut db) = Db::write(&path)? else { panic!("it is old") };
        db.execute(sql, &[])?;
        db.finish_upgrade()?;
        let kept = db.count("FROM fans", &[])?;
        db.execute("DELETE FROM fan_names WHERE key = 'luc'", &[])?;
        Ok([kept, db.count("FROM moods", &[])?])
    }

    #[test]
    fn the_documented_rebuild_loses_nothing_and_a_careless_one_is_refused() {
        let page = include_str!("../../docs/database.md");
        let (_, recipe) = page.rsplit_once("```sql").unwrap();
        let (recipe, _) = recipe.split_once("```").unwrap();
        assert_eq!(migrate_with(recipe).unwrap(), [2, 1]);
        let error = migrate_with("DELETE FROM fan_names").unwrap_err();
        assert!(error.to_string().contains("would have lost rows"), "{error}");
    }

    #[test]
    fn every_migration_file_is_embedded() {
        let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/migrations")).unwrap();
        let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        files.sort();
        let texts: Vec<_> =
            files.iter().map(|file| std::fs::read_to_string(file).unwrap()).collect();
        assert_eq!(texts, MIGRATIONS.iter().map(|(_, sql)| *sql).collect::<Vec<_>>());
    }
}
