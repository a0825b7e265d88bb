//! All SQL, one file for each subject.

pub mod claims;
pub mod copying;
pub mod events;
mod failure;
pub mod fans;
pub mod festivals;
mod frozen;
pub mod integrity;
mod interest;
pub mod links;
pub mod log;
pub mod matches;
mod migrate;
mod open;
mod packed;
pub mod players;
pub mod receipts;
pub mod rule_sets;
mod runtime;
mod selection;
pub mod shapes;
mod sql;
pub mod tallies;
mod team_directory;
pub mod team_sets;
pub mod teams;
pub mod tournaments;
pub mod withdrawals;

pub use interest::Interest;
pub use open::{Db, Opened};
pub use selection::Selection;
