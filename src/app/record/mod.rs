//! Recording and correcting matches and their events.

pub mod event_edit;
mod event_place;
pub mod events;
pub(super) mod fixtures;
pub mod holdups;
pub mod match_edit;
pub mod matches;
pub(super) mod shootouts;
