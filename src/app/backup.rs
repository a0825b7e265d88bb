//! Copying the database, to a new file or over an old one.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::{Access, Database};
use crate::error::{Error, Result};
use crate::remedy::Remedy;
use crate::store::Db;
use crate::store::copying::{self, SIDE_FILES};
use crate::text::digest::sha256;

/// The path with its links followed, even if the file does not exist yet.
fn real_path(path: &Path) -> Option<PathBuf> {
    let absent = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(absent)
}

/// Whether the path is the database, or one of the working files that SQLite keeps beside it.
fn is_part_of(database: &Database, path: &Path) -> bool {
    real_path(path).zip(database.path().canonicalize().ok()).is_some_and(|(real, own)| {
        let suffix =
            real.as_os_str().as_encoded_bytes().strip_prefix(own.as_os_str().as_encoded_bytes());
        suffix.is_some_and(|suffix| {
            suffix.is_empty() || SIDE_FILES.iter().any(|side| side.as_bytes() == suffix)
        })
    })
}

/// Where the servers of a database hold their lock. It is not beside the database, since a server
/// that is stopped cannot tidy up.
fn servers_lock(database: &Path) -> Option<PathBuf> {
    let name = sha256(real_path(database)?.as_os_str().as_encoded_bytes());
    Some(std::env::temp_dir().join(format!("tracker-{name}.lock")))
}

impl Database {
    /// Marks the database as in use for as long as the file is kept. A server has no connection open
    /// between requests, so SQLite's own locks would not show it.
    pub fn mark_as_served(&self) -> Option<File> {
        let lock =
            File::options().create(true).append(true).open(servers_lock(self.path())?).ok()?;
        lock.lock_shared().ok().map(|()| lock)
    }
}

fn is_served(database: &Path) -> bool {
    let lock = servers_lock(database).and_then(|path| File::open(path).ok());
    lock.is_some_and(|lock| matches!(lock.try_lock(), Err(std::fs::TryLockError::WouldBlock)))
}

/// Copies one consistent state, even while others write. The file appears whole or not at all.
pub fn backup(database: &Database, target: &Path, replace: bool) -> Result<()> {
    let shown = target.display();
    let failed = |cause: std::io::Error| {
        Error::new(format!("cannot write {shown}: {}", cause.kind()))
            .hint("choose a folder that exists and that you may write to")
    };
    if is_part_of(database, target) {
        return Err(
            Error::new(format!("{shown} is the database itself")).hint("give another file name")
        );
    }
    if target.exists() && !replace {
        return Err(Error::new(format!("{shown} already exists")).hint(Remedy::ReplaceFile));
    }

    let db = database.open(Access::Report)?;
    // Through a symbolic link it is the file that is replaced, beside which the side files lie.
    let target = real_path(target).ok_or_else(|| failed(std::io::ErrorKind::NotFound.into()))?;
    let partial =
        tempfile::NamedTempFile::new_in(target.parent().unwrap_or(&target)).map_err(failed)?;
    copying::copy_to(db, partial.path())?;
    partial.as_file().sync_all().map_err(failed)?;

    let in_use = || {
        Error::new(format!("{shown} is in use by another program, so it was not replaced"))
            .hint("stop that program, or any server on that database, and try again")
    };
    if is_served(&target) {
        return Err(in_use());
    }
    let old = copying::seize(&target).map_err(|copying::InUse| in_use())?;
    // SQLite would take what is left in these for changes to the new file.
    let replaced = copying::remove_side_files(&target)
        .and_then(|()| partial.persist(&target).map_err(|cause| cause.error));
    old.into_iter().for_each(Db::close);
    replaced.map(drop).map_err(failed)
}
