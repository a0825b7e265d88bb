//! Every change is logged, and can be undone.

#[path = "../support/mod.rs"]
mod support;

mod backups;
mod every_write;
mod log;
mod older;
mod random;
mod samples;
