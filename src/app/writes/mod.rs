//! Every change that a user can make. Each is defined once, and its command, its form, its
//! question before a loss, its entry in the log and its dry run all come from that definition.

mod args;
mod card;
mod definition;
mod done;
mod draw;
pub mod events;
pub mod fan;
pub mod festival;
mod goal;
pub mod import;
pub mod match_change;
pub mod match_swap;
pub mod matches;
pub mod plan;
mod player;
pub mod replace;
pub mod rules;
mod save;
pub mod settings;
pub mod setup;
mod stage;
pub mod team;
mod team_alias;
pub mod tournament;

pub use self::args::{AmongArg, NewArg};
pub use self::definition::{Console, Definition, Order, Shown};
pub use self::done::{Intent, carry_out};
