//! Everything that is worked out from the stored facts. A file here that implements `Report`
//! and calls `register!` has a command, a JSON route and a page.

mod all_time;
pub mod bracket;
mod definition;
mod discipline;
mod event_lists;
mod fan_lists;
mod goals;
mod head_to_head;
mod match_list;
mod name_lists;
mod odds;
pub mod overview;
mod ratings;
pub mod review;
mod rule_set_list;
pub mod scored_against;
pub mod scorers;
mod stage_list;
pub mod standings;
mod suspensions;
pub mod team_history;
pub mod timeline;
mod tournament_list;
mod what_if;

pub use self::definition::{Answered, Definition, Question};
