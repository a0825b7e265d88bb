//! The forms that set up and change a tournament, used clumsily.
