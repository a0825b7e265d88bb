//! Copying the database to a file, and making a file safe to replace.

use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use super::open::{beside, options};
use super::{Db, failure};
use crate::error::Result;

/// The endings of the working files that SQLite keeps beside a database.
pub const SIDE_FILES: [&str; 3] = ["-wal", "-shm", "-journal"];

/// Writes one consistent state of the database to `target`, which must be empty or absent.
pub fn copy_to(mut db: Db, target: &Path) -> Result<()> {
    // VACUUM takes its own snapshot, and cannot run inside a transaction.
    db.execute("ROLLBACK", &[])?;
    let vacuum = sqlx::query("VACUUM INTO ?").bind(target.to_string_lossy().into_owned());
    let copied = db.runtime.finish(vacuum.execute(&mut db.connection));
    let outcome = copied.map(drop).map_err(|error| failure::explain(&error, &db.path));
    db.close();
    outcome
}

pub struct InUse;

/// Shuts every other program out of a database that is about to be replaced, until the connection
/// is closed. What a crash left in its side files is moved into it first, so it stays whole if the
/// replacement fails. There is no connection if the file is absent, damaged or no database.
pub fn seize(path: &Path) -> Result<Option<Db>, InUse> {
    let briefly = options(path).busy_timeout(Duration::from_secs(1));
    let Ok(mut db) = Db::connect(briefly, path) else { return Ok(None) };
    // Leaving WAL mode succeeds only while no other connection is open.
    let sql = sqlx::raw_sql("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE");
    let Err(error) = db.runtime.finish(sql.execute(&mut db.connection)) else {
        return Ok(Some(db));
    };
    db.close();
    if failure::code(&error) == Some(failure::BUSY) { Err(InUse) } else { Ok(None) }
}

pub fn remove_side_files(path: &Path) -> std::io::Result<()> {
    SIDE_FILES.iter().try_for_each(|ending| match std::fs::remove_file(beside(path, ending)) {
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
        outcome => outcome,
    })
}
