//! SQLite's failures in plain words.

use std::path::Path;

use crate::error::Error;
use crate::text::prose::shell_word;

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
    let file = path.display();
    match code(error) {
        Some(BUSY) => Error::new(format!("another program has kept {file} locked for a minute"))
            .hint("let it finish, then try again"),
        Some(READ_ONLY) => Error::new(format!("the database {file} is read-only"))
            .hint("make it and its folder writable, or work on a copy made by `tracker backup`"),
        Some(FULL | IO) => Error::new(format!(
            "the disk is full or failing, so {file} could not be read or written"
        ))
        .hint("free some space, then try again; nothing was changed"),
        Some(CANNOT_OPEN) => Error::new(format!("cannot open the database {file}"))
            .hint("check that its folder exists, and that you may read and write there"),
        Some(NOT_A_DATABASE) => not_ours(path),
        Some(CORRUPT) => damaged(path, "SQLite cannot read it"),
        _ => match error.as_database_error() {
            Some(cause) => damaged(path, cause.message()),
            None => damaged(path, error),
        },
    }
}

pub fn not_ours(path: &Path) -> Error {
    Error::new(format!("{} is not a tracker database", path.display())).hint(format!(
        "give another path with --db; if this file holds results, run `tracker import {}`",
        shell_word(&path.to_string_lossy())
    ))
}

pub fn damaged(path: &Path, detail: impl std::fmt::Display) -> Error {
    Error::new(format!("the database {} is damaged ({detail})", path.display()))
        .hint("`tracker check` lists what is wrong; restore a backup if you have one")
}
