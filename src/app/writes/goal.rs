//! The `goal` commands.

use clap::Args;

use super::args::switch;
use super::definition::{Write, register};
use super::done::Done;
use super::events::{CorrectGoal, MinuteArg, RemoveEvent, Where};
use crate::app::arguments::parsed;
use crate::app::fans::mood::OnNegative;
use crate::app::record::event_edit::GoalEdit;
use crate::app::record::events::{NewEvent, Recorded};
use crate::app::sharing::Right;
use crate::app::{Access, App};
use crate::error::Result;
use crate::model::{Distance, Event, EventId, EventKind, Minute, Name, Zone};

register! { 0 "goal add" => Add, 1 "goal edit" => Edit, 2 "goal remove" => Remove }

/// Record a goal, and move the fans
#[derive(Args)]
#[command(after_help = "Examples:
  tracker goal add --player Messi --team Argentina --against France --minute 23 --penalty
  tracker goal add --player Messi --against France --minute 90+4 --distance 25m")]
pub struct Add {
    /// The scorer
    #[arg(long, required_unless_present = "unknown_scorer", value_parser = parsed::<Name>)]
    player: Option<Name>,
    /// Record it without a scorer; `goal edit` can name one later
    #[arg(long, conflicts_with = "player")]
    unknown_scorer: bool,
    #[command(flatten)]
    minute: MinuteArg,
    #[command(flatten)]
    details: Details,
}

impl Write for Add {
    const RIGHT: Right = Right::Score;
    type Outcome = Recorded;

    fn access(&self) -> Access {
        self.details.place.access()
    }

    fn apply(self, app: &mut App) -> Result<Done<Recorded>> {
        let Details { place, penalty, own_goal, distance, zone, amend, on_negative } = self.details;
        let facts = Event {
            penalty: Some(penalty),
            own_goal: Some(own_goal),
            distance,
            zone,
            ..self.minute.event(EventKind::Goal)
        };
        NewEvent { actors: place.by(app, self.player), facts, amend, on_negative }.apply(app)
    }
}

/// Correct a goal; the score and the fans follow
#[derive(Args)]
#[command(after_help = "Example:\n  tracker goal edit 3 --player \"Di María\" --no-penalty")]
// These come with `Details`, whose help is worded for a new goal.
#[command(
    mut_arg("amend", |arg| arg.hide(true)),
    mut_arg("on_negative", |arg| arg.hide(true)),
    mut_arg("match_id", |arg| arg.help("Refuse unless the goal is in this match")),
    mut_arg("tournament", |arg| arg.help("Refuse unless the goal is in this tournament"))
)]
pub struct Edit {
    /// The goal, from `goal list`
    id: EventId,
    /// The scorer
    #[arg(long, value_parser = parsed::<Name>)]
    player: Option<Name>,
    /// The official minute: 23, or 45+2 in added time
    #[arg(long, value_parser = parsed::<Minute>)]
    minute: Option<Minute>,
    /// It was not a penalty
    #[arg(long, conflicts_with = "penalty")]
    no_penalty: bool,
    /// It was not an own goal
    #[arg(long, conflicts_with = "own_goal")]
    no_own_goal: bool,
    #[command(flatten)]
    details: Details,
}

impl Write for Edit {
    const RIGHT: Right = Right::Score;
    type Outcome = Recorded;

    fn apply(self, app: &mut App) -> Result<Done<Recorded>> {
        let Self { id, player, minute, no_penalty, no_own_goal, details } = self;
        let edit = GoalEdit {
            is_whole: false,
            actors: details.place.by(app, player),
            time: minute.map(|minute| minute.0),
            penalty: switch(details.penalty, no_penalty),
            own_goal: switch(details.own_goal, no_own_goal),
            distance: details.distance,
            zone: details.zone,
        };
        CorrectGoal { id, edit }.apply(app)
    }
}

/// Take a goal back; the score and the fans follow
#[derive(Args)]
#[command(after_help = "Example:\n  tracker goal remove 3")]
pub struct Remove {
    /// The goal, from `goal list`
    id: EventId,
    /// Forget only its details, and leave the score as it is
    #[arg(long)]
    keep_score: bool,
}

impl Write for Remove {
    const RIGHT: Right = Right::Score;
    type Outcome = Recorded;

    fn apply(self, app: &mut App) -> Result<Done<Recorded>> {
        RemoveEvent { id: self.id, kinds: vec![EventKind::Goal], keep_score: self.keep_score }
            .apply(app)
    }
}

#[derive(Args)]
pub struct Details {
    #[command(flatten)]
    place: Where,
    /// It was a penalty
    #[arg(long)]
    penalty: bool,
    /// It was an own goal, which counts for --against
    #[arg(long)]
    own_goal: bool,
    /// How far out, in metres: 25m
    #[arg(long, value_parser = parsed::<Distance>)]
    distance: Option<Distance>,
    /// inside-box or outside-box
    #[arg(long, value_parser = parsed::<Zone>)]
    zone: Option<Zone>,
    /// With --match: raise the score, even of a finished match
    #[arg(long)]
    amend: bool,
    /// If a new goal would take a fan below 0: stop, or floor them at 0
    #[arg(long, default_value = "stop", value_name = "stop|floor", value_parser = parsed::<OnNegative>)]
    on_negative: OnNegative,
}
