//! Setting up tournaments, their stages and their fixtures.

pub mod schedule;
pub mod stages;
pub mod tournaments;
