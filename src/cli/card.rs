use clap::Subcommand;

use super::context::Context;
use super::events::{self, MinuteArg, Where};
use crate::app::arguments::parsed;
use crate::app::record::events::NewEvent;
use crate::error::Result;
use crate::model::{EventId, EventKind, Name};

#[derive(Subcommand)]
pub enum Command {
    /// Record a booking or a red card; a second booking is a sending-off
    #[command(
        after_help = "Example:\n  tracker card add --player Paredes --team Argentina --against France --minute 114"
    )]
    Add {
        /// Who was shown it
        #[arg(long, value_parser = parsed::<Name>)]
        player: Name,
        /// A direct red
        #[arg(long)]
        red: bool,
        #[command(flatten)]
        minute: MinuteArg,
        #[command(flatten)]
        place: Where,
    },
    /// Take one back
    #[command(after_help = "Example:\n  tracker card remove 4")]
    Remove {
        /// Its id, from `card list`
        id: EventId,
        /// Accepted as on other removals; this one never asks
        #[arg(long, short, hide = true)]
        yes: bool,
    },
}

impl Command {
    pub fn run(self, context: &mut Context) -> Result<()> {
        match self {
            Self::Add { player, red, minute, place } => {
                let facts = minute.event(if red { EventKind::RedCard } else { EventKind::Booking });
                events::add(context, "card", NewEvent::plain(place.by(Some(player)), facts))
            }
            Self::Remove { id, .. } => events::remove(context, "card", id, EventKind::CARDS, false),
        }
    }
}
