//! Getting public data sets: fixed releases, from their publishers, a mirror or a folder.

mod cache;
mod fetch;
mod pinned;
mod shots;

pub use self::fetch::Progress;
pub use self::pinned::{internationals, world_cups};
pub use self::shots::{Edition, shots};
