//! Tracks football tournaments, and finds out what other rules would have changed.
//!
//! The library exports only the entry points of its binaries. Programs build on the command line
//! and its JSON output, which are stable.

mod app;
mod cli;
mod error;
mod fans;
mod forecast;
mod formats;
mod import;
mod limits;
mod memory;
mod model;
mod notice;
mod organise;
mod parallel;
mod present;
mod remedy;
mod rules;
mod shape;
mod sorting;
mod standings;
mod store;
mod text;
mod web;

pub use cli::{fifa_review_main, tracker_main};
