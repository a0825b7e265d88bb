//! Teams and players, and the way from a typed name to one of them.

pub(super) mod player_names;
pub mod players;
mod team_names;
pub mod teams;
