//! Making sense of what sources and users wrote. Nothing here touches the database.
//!
//! An incoming match is paired with a stored one ([`pairing`]). All the sources' claims to it are
//! folded by precedence ([`merge`]), and the result is laid under the user's changes
//! ([`reconcile`]).

pub mod conflict;
pub mod duplicates;
pub mod held;
mod likeness;
pub mod merge;
pub mod pairing;
pub mod placeholders;
pub mod reconcile;
pub mod revision;
pub mod slots;
