//! Arguments that several writes share.

use clap::Args;

use crate::app::arguments::Rejected;
use crate::app::{App, NewNames};
use crate::error::Result;
use crate::formats::file;

/// `--flag` and `--no-flag` as one answer, if either was given.
pub fn switch(on: bool, off: bool) -> Option<bool> {
    (on || off).then_some(on)
}

#[derive(Args, Clone, Copy)]
pub struct NewArg {
    /// Create a name even though it looks like a slip for a known one
    #[arg(long)]
    pub new: bool,
}

impl From<NewArg> for NewNames {
    fn from(arg: NewArg) -> Self {
        if arg.new { Self::AsTyped } else { Self::Checked }
    }
}

// For a write about teams, players or fans, whose names may be in several sets of teams.
#[derive(Args, Default)]
pub struct AmongArg {
    /// Look for teams in this tournament's set of teams [default: the main set first]
    #[arg(short, long, value_name = "SLUG")]
    pub tournament: Option<String>,
}

impl AmongArg {
    /// From here on, names mean the teams of that tournament's set.
    pub fn select_tournament(&self, app: &mut App) -> Result<()> {
        app.among_teams_of(self.tournament.as_deref())
    }
}

#[derive(Args)]
pub struct EncodingArg {
    /// The files' encoding, if it is not UTF-8, UTF-16 or Windows-1252
    #[arg(long, value_parser = |label: &str| file::parse_charset(label).map_err(Rejected))]
    pub encoding: Option<&'static encoding_rs::Encoding>,
}
