//! Files as people really save them, and files past the limits.

mod columns;
mod limits;
#[cfg(target_os = "linux")]
mod memory;
mod saved;
#[path = "../support/mod.rs"]
mod support;
mod workbooks;
