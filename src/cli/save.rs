use clap::Subcommand;

use super::context::Context;
use super::events::{self, MinuteArg, Where};
use crate::app::arguments::parsed;
use crate::app::record::events::NewEvent;
use crate::error::Result;
use crate::model::{EventId, EventKind, Name};

#[derive(Subcommand)]
pub enum Command {
    /// Record a penalty saved by --team, outside any shoot-out
    #[command(
        after_help = "Example:\n  tracker save add --team Mexico --against Poland --minute 58 --player Ochoa"
    )]
    Add {
        /// The goalkeeper
        #[arg(long, value_parser = parsed::<Name>)]
        player: Option<Name>,
        #[command(flatten)]
        minute: MinuteArg,
        #[command(flatten)]
        place: Where,
    },
    /// Take one back
    #[command(after_help = "Example:\n  tracker save remove 5")]
    Remove {
        /// Its id, from `save list`
        id: EventId,
        /// Accepted as on other removals; this one never asks
        #[arg(long, short, hide = true)]
        yes: bool,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        match self {
            Self::Add { player, minute, place } => {
                let facts = minute.event(EventKind::PenaltySave);
                events::add(context, "save", NewEvent::plain(place.by(player), facts))
            }
            Self::Remove { id, .. } => {
                events::remove(context, "save", id, &[EventKind::PenaltySave], false)
            }
        }
    }
}
