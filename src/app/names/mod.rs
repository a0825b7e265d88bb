//! Teams and players, and the way from a typed name to one of them.

pub(super) mod player_names;
pub mod players;
pub mod squads;
mod team_names;
pub(super) mod team_sets;
pub mod teams;
