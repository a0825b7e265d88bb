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
