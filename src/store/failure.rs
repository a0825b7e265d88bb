//! SQLite's failures in plain words.

use std::path::Path;

use crate::error::{Error, ErrorKind};
use crate::remedy::Remedy;

pub const BUSY: i32 = 5;
pub const READ_ONLY: i32 = 8;
const IO: i32 = 10;
const CORRUPT: i32 = 11;
const FULL: i32 = 13;
pub const CANNOT_OPEN: i32 = 14;
const NOT_A_DATABASE: i32 = 26;

/// SQLite's primary result code.
pub fn code(error: &sqlx::Error) -> Option<i32> {
    let extended: i32 = error.as_database_error()?.code()?.parse().ok()?;
    Some(extended & 0xff)
}

pub fn explain(error: &sqlx::Error, path: &Path) -> Error {
    match code(error) {
        Some(BUSY) => unusable(path, "another program has kept the database locked for a minute")
            .hint("let it finish, then try again"),
        Some(READ_ONLY) => unusable(path, "the database is read-only").hint(Remedy::MakeWritable),
        Some(FULL | IO) => unusable(
            path,
            "the disk is full or failing, so the database could not be read or written",
        )
        .hint("free some space, then try again; nothing was changed"),
        Some(CANNOT_OPEN) => unusable(path, "cannot open the database")
            .hint("check that its folder exists, and that you may read and write there"),
        Some(NOT_A_DATABASE) => not_ours(path),
        Some(CORRUPT) => damaged(path, "SQLite cannot read it"),
        _ => match error.as_database_error() {
            Some(cause) => Error::internal(format!("SQLite says \"{}\"", cause.message())),
            None => Error::internal(error),
        },
    }
}

/// The path is the error's place, which the site does not show.
pub fn unusable(path: &Path, message: impl Into<String>) -> Error {
    Error::new(message).of_kind(ErrorKind::Storage).in_file(&path.to_string_lossy())
}

pub fn not_ours(path: &Path) -> Error {
    unusable(path, "this is not a tracker database")
        .hint(Remedy::ImportInstead { file: path.to_string_lossy().into() })
}

pub fn damaged(path: &Path, detail: impl std::fmt::Display) -> Error {
    unusable(path, format!("the database is damaged ({detail})")).hint(Remedy::CheckOrRestore)
}
