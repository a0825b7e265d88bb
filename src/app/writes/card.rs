//! The `card` commands.

use clap::Args;

use super::definition::{Write, register};
use super::done::Done;
use super::events::{MinuteArg, RemoveEvent, Where};
use crate::app::arguments::parsed;
use crate::app::record::events::{NewEvent, Recorded};
use crate::app::sharing::Right;
use crate::app::{Access, App};
use crate::error::Result;
use crate::model::{EventId, EventKind, Name};

register! { 0 "card add" => Add, 1 "card remove" => Remove }

/// Record a booking or a red card; a second booking is a sending-off
#[derive(Args)]
#[command(
    after_help = "Example:\n  tracker card add --player Paredes --team Argentina --against France --minute 114"
)]
pub struct Add {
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
}

impl Write for Add {
    const RIGHT: Right = Right::Score;
    type Outcome = Recorded;

    fn access(&self) -> Access {
        self.place.access()
    }

    fn apply(self, app: &mut App) -> Result<Done<Recorded>> {
        let facts =
            self.minute.event(if self.red { EventKind::RedCard } else { EventKind::Booking });
        NewEvent::plain(self.place.by(app, Some(self.player)), facts).apply(app)
    }
}

/// Take a card back
#[derive(Args)]
#[command(after_help = "Example:\n  tracker card remove 4")]
pub struct Remove {
    /// The card, from `card list`
    id: EventId,
}

impl Write for Remove {
    const RIGHT: Right = Right::Score;
    type Outcome = Recorded;

    fn apply(self, app: &mut App) -> Result<Done<Recorded>> {
        RemoveEvent { id: self.id, kinds: EventKind::CARDS.into(), keep_score: false }.apply(app)
    }
}
