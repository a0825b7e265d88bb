//! All SQL, one file for each subject.

pub mod claims;
pub mod events;
mod failure;
pub mod fans;
mod frozen;
pub mod integrity;
pub mod matches;
mod open;
pub mod players;
pub mod rule_sets;
mod selection;
pub mod shapes;
mod sql;
pub mod tallies;
pub mod teams;
pub mod tournaments;
pub mod withdrawals;

pub use open::{Db, Opened};
pub use selection::Selection;
