//! The `save` commands, for penalties that a goalkeeper saved.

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

register! { 0 "save add" => Add, 1 "save remove" => Remove }

/// Record a penalty saved by --team, outside any shoot-out
#[derive(Args)]
#[command(
    after_help = "Example:\n  tracker save add --team Mexico --against Poland --minute 58 --player Ochoa"
)]
pub struct Add {
    /// The goalkeeper
    #[arg(long, value_parser = parsed::<Name>)]
    player: Option<Name>,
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
        let facts = self.minute.event(EventKind::PenaltySave);
        NewEvent::plain(self.place.by(app, self.player), facts).apply(app)
    }
}

/// Take a saved penalty back
#[derive(Args)]
#[command(after_help = "Example:\n  tracker save remove 5")]
pub struct Remove {
    /// The save, from `save list`
    id: EventId,
}

impl Write for Remove {
    const RIGHT: Right = Right::Score;
    type Outcome = Recorded;

    fn apply(self, app: &mut App) -> Result<Done<Recorded>> {
        RemoveEvent { id: self.id, kinds: vec![EventKind::PenaltySave], keep_score: false }
            .apply(app)
    }
}
