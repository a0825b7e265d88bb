//! Recording and correcting matches and their events.

pub mod event_edit;
pub mod events;
pub mod match_edit;
pub mod matches;
pub(super) mod shootouts;
