//! Setting up tournaments, their stages and their fixtures.

pub mod desk;
pub mod draw;
mod entrants;
pub mod festivals;
pub mod plan;
pub mod replacement;
pub mod schedule;
pub mod stages;
pub mod tournaments;
pub mod withdrawals;
