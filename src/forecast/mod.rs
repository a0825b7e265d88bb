//! Estimates: how strong each team is, and how a tournament is likely to end. docs/odds.md has the
//! model. Nothing else in tracker is an estimate.

mod grounds;
mod history;
mod odds;
mod poisson;
mod strengths;
#[cfg(test)]
mod tests;

pub use self::grounds::usual_ground;
pub use self::history::{History, Past};
pub use self::odds::{Odds, Remainder, Runs, from_then, odds};
pub use self::strengths::{Fit, Strengths};
