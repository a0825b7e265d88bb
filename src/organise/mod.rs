//! Draws, timetables and bans. All of it is pure: `app/organise/` loads and stores.

mod bracket;
pub mod clashes;
pub mod copy;
pub mod draw;
pub mod format;
pub mod grouping;
pub mod past_settings;
pub mod round_robin;
mod sequence;
pub mod suspensions;
#[cfg(test)]
mod tests;
pub mod timetable;
pub mod wishes;
