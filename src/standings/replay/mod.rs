//! Playing a tournament through again, with each slot filled from the results so far.
//!
//! [`resolve`](super::resolve()) keeps every match's teams as they were. Here two teams that really
//! met in a round have that match, and any other meeting was never played: it stays open, or is
//! supposed, or is drawn by [`Dice`].

mod course;
mod reach;
mod run;
mod verdict;
mod world;

pub use self::course::Course;
pub use self::run::{Dice, MOST_GOALS, Replayer};
pub use self::verdict::{Ending, Judgement, Replayed, ReplayedTie, Verdict};
pub use self::world::World;
