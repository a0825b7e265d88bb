//! Advancing a competition: filling each slot from the results so far, and awarding walkovers.
//!
//! [`Replayer::advance`] is the one function that does so. Its [`Course`] says which teams are
//! held in their places, and its results are recorded, supposed, or drawn by [`Dice`].
//! [`record_progress`] runs it on the record and writes down what follows. A what-if runs it with
//! every slot open: two teams that really met in a round then have that match, and any other
//! meeting was never played.

mod amend;
mod course;
mod reach;
mod record;
mod redraws;
mod run;
mod seating;
mod verdict;
mod world;

pub use self::amend::{Amended, GoalChange, NoTurningPoint};
pub use self::course::Course;
pub use self::record::{record_progress, undo_walkovers};
pub use self::run::{Dice, EXTRA_TIME_SHARE, Replayer, SCORES};
pub use self::verdict::{Ending, Judgement, Replayed, ReplayedTie, Verdict};
pub use self::world::World;
