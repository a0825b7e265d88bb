//! Setting up tournaments, their stages and their fixtures.

pub mod desk;
pub mod draw;
mod entrants;
pub mod festivals;
pub mod overlaps;
pub mod plan;
pub mod programme;
pub mod replacement;
pub mod schedule;
pub mod stages;
pub mod swap;
pub mod tournaments;
pub mod wishes;
pub mod withdrawals;
