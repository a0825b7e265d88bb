//! Everything that is worked out from the stored facts. A file here that implements `Report`
//! and calls `register!` has a command, a JSON route and a page.

mod all_time;
pub mod bracket;
mod career;
pub mod champions;
mod competitions;
mod definition;
mod discipline;
mod event_lists;
mod fan_lists;
pub mod festivals;
mod goals;
mod head_to_head;
mod margins;
pub mod match_list;
mod name_lists;
pub mod needs;
mod odds;
pub mod overview;
pub mod ranking;
mod ratings;
mod records;
pub mod review;
mod rule_set_list;
mod scored_against;
pub mod scorers;
mod stage_list;
pub mod standings;
mod suspensions;
mod table_timeline;
pub mod tables;
pub mod team_history;
pub mod timeline;
mod tournament_list;
mod what_if;

pub use self::definition::{Answered, Audience, Definition, Medium, Question};
