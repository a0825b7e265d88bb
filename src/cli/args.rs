//! Arguments that several commands share.

use clap::Args;

use crate::app::NewNames;

/// `--flag` and `--no-flag` as one answer, if either was given.
pub fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}

#[derive(Args, Clone, Copy)]
pub struct NewArg {
    /// Create a name even though it looks like a slip for a known one
    #[arg(long)]
    new: bool,
}

impl From<NewArg> for NewNames {
    fn from(arg: NewArg) -> Self {
        if arg.new { Self::AsTyped } else { Self::Checked }
    }
}

/// For a command about teams, players or fans, whose names may be in several sets of teams.
#[derive(Args)]
pub struct AmongArg {
    /// Look for teams in this tournament's set of teams [default: the main set first]
    #[arg(short, long, value_name = "SLUG")]
    pub tournament: Option<String>,
}
