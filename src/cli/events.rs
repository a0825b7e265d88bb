//! What the `goal`, `card` and `save` commands share.

use clap::Args;

use super::args::NewArg;
use super::context::Context;
use crate::app::Access;
use crate::app::arguments::{TargetArg, parsed};
use crate::app::record::event_edit;
use crate::app::record::events::{self, Actors, NewEvent, Recorded};
use crate::error::Result;
use crate::model::{Event, EventId, EventKind, MatchId, Minute, Name, Side};
use crate::present::page::{Page, or_blank};
use crate::text::prose::count;

#[derive(Args)]
pub struct Where {
    /// The player's own team; not needed once the player is known
    #[arg(long, value_parser = parsed::<Name>)]
    team: Option<Name>,
    /// The other team
    #[arg(long, value_name = "TEAM", value_parser = parsed::<Name>)]
    against: Option<Name>,
    /// This match, in place of the teams' current one
    #[arg(long = "match", value_name = "ID")]
    match_id: Option<MatchId>,
    #[command(flatten)]
    target: TargetArg,
    #[command(flatten)]
    new: NewArg,
}

impl Where {
    pub fn by(self, player: Option<Name>) -> Actors {
        let Self { team, against, match_id, target, new } = self;
        Actors { player, team, against, match_id, tournament: target.name(), new_names: new.into() }
    }
}

#[derive(Args)]
pub struct MinuteArg {
    /// The official minute: 23, or 45+2 in added time
    #[arg(long, required_unless_present = "unknown_minute", value_parser = parsed::<Minute>)]
    minute: Option<Minute>,
    /// Record it without a minute
    #[arg(long, conflicts_with = "minute")]
    unknown_minute: bool,
}

impl MinuteArg {
    pub fn event(&self, kind: EventKind) -> Event {
        Event { time: self.minute.map(|minute| minute.0), ..Event::new(kind, Side::Home) }
    }
}

pub fn add(context: &mut Context, noun: &str, event: NewEvent) -> Result<()> {
    let access = if event.actors.match_id.is_some() { Access::Change } else { Access::Create };
    let recorded = context.run(access, |app| events::add(app, event))?;
    show(context, &format!("Recorded {noun}"), &recorded)
}

pub fn remove(
    context: &mut Context,
    noun: &str,
    id: EventId,
    kinds: &[EventKind],
    keep_score: bool,
) -> Result<()> {
    let removed =
        context.run(Access::Change, |app| event_edit::remove(app, id, kinds, keep_score))?;
    show(context, &format!("Removed {noun}"), &removed)
}

pub fn show(context: &mut Context, what: &str, recorded: &Recorded) -> Result<()> {
    context.out.one(recorded, || page(what, recorded))
}

pub fn page(what: &str, recorded: &Recorded) -> Page {
    let event = &recorded.event;
    let who = event.player.as_ref().map_or(format!("unknown player ({})", event.team), |player| {
        format!("{player} ({})", event.team)
    });
    let when = or_blank(event.time.map(|time| format!(" {time}'")));
    let details =
        if event.details.is_empty() { String::new() } else { format!(", {}", event.details) };
    let page = Page::saying(format!("{what} {}: {who}{when}{details}", event.id)).line(format!(
        "{} (match {}, {})",
        recorded.scoreline,
        event.match_id,
        recorded.status.in_words()
    ));
    match recorded.fans_changed {
        0 => page,
        moved => page
            .line(format!("{} moved.", count(moved, "fan")))
            .lines(recorded.fans.iter().map(|crowd| format!("  {}", crowd.describe()))),
    }
}
