//! Recording, correcting and removing events, for the `goal`, `card` and `save` commands and for
//! the scoring page alike.

use clap::Args;

use super::args::NewArg;
use super::definition::Write;
use super::done::Done;
use super::fan::fans_moved;
use crate::app::arguments::{TargetArg, parsed};
use crate::app::fans::mood::OnNegative;
use crate::app::record::event_edit::{self, GoalEdit};
use crate::app::record::events::{self, Actors, NewEvent, Recorded};
use crate::app::record::matches;
use crate::app::sharing::Right;
use crate::app::{Access, App, Caller, changes};
use crate::error::Result;
use crate::model::{Event, EventId, EventKind, Match, MatchId, Minute, Name, Side, Status};
use crate::notice::{Deed, Fact, FanNotice, deed};
use crate::present::events::goal_details;
use crate::present::page::{Page, or_blank};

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
    /// An event that names no match may start the first one.
    pub fn access(&self) -> Access {
        if self.match_id.is_some() { Access::Change } else { Access::Create }
    }

    pub fn by(self, app: &App, player: Option<Name>) -> Actors {
        let Self { team, against, match_id, target, new } = self;
        Actors {
            player,
            team,
            against,
            match_id,
            tournament: target.name(app),
            new_names: new.into(),
        }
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

impl Write for NewEvent {
    const RIGHT: Right = Right::Score;
    type Outcome = Recorded;

    fn apply(mut self, app: &mut App) -> Result<Done<Recorded>> {
        // A guest knows nothing of the fans, and must not be stopped by them.
        if !app.visitor.has(Right::Own) {
            self.on_negative = OnNegative::Floor;
        }
        if let Some(id) = self.actors.match_id.filter(|_| app.intent.seen.is_some()) {
            let game = matches::stored(app, id)?;
            changes::judge_event_form(app, &game, None)?;
        }
        let recorded = events::add(app, self)?;
        let (event, game) = facts(&recorded);
        let deed = deed!("recorded-event", "{event}: {game}", event = event, game = game; instead "remove it from its match");
        if app.caller == Caller::Site {
            recorded
                .fans
                .iter()
                .for_each(|crowd| app.notices.push(FanNotice::Moved { crowd: crowd.clone() }));
        }
        Ok(done(app, deed, "Recorded", recorded))
    }
}

pub struct CorrectGoal {
    pub id: EventId,
    pub edit: GoalEdit,
}

impl Write for CorrectGoal {
    const RIGHT: Right = Right::Score;
    type Outcome = Recorded;

    fn apply(self, app: &mut App) -> Result<Done<Recorded>> {
        let (old, recorded) = event_edit::edit_goal(app, self.id, self.edit)?;
        let (goal, game) = facts(&recorded);
        let deed = deed!("corrected-goal", "details of a {goal}: {game}", goal = goal, game = game; instead "correct the goal again");
        // A first scorer or minute replaces nothing.
        let had_details = old.player.is_some() || old.time.is_some();
        let question = new_result_question(&recorded.game, old.side != recorded.facts.side);
        let (old, new) =
            (had_details.then(|| goal_details(&old)), Some(goal_details(&recorded.facts)));
        Ok(done(app, deed, "Corrected", recorded).replacing("the goal", old, new).asking(question))
    }
}

pub struct RemoveEvent {
    pub id: EventId,
    /// It is refused unless it is of one of these kinds.
    pub kinds: Vec<EventKind>,
    /// A goal only loses its details.
    pub keep_score: bool,
}

impl Write for RemoveEvent {
    const RIGHT: Right = Right::Score;
    type Outcome = Recorded;

    fn apply(self, app: &mut App) -> Result<Done<Recorded>> {
        let recorded = event_edit::remove(app, self.id, &self.kinds, self.keep_score)?;
        let (event, game) = facts(&recorded);
        let is_goal = recorded.facts.is_goal();
        let deed = if is_goal && self.keep_score {
            deed!("removed-goal-details", "took back only the details of a {goal}; the score is still {game}", goal = event, game = game; instead "name the scorer again")
        } else {
            deed!("removed-event", "took back a {event}: {game}", event = event, game = game; instead "record it again")
        };
        let question = new_result_question(&recorded.game, is_goal && !self.keep_score);
        Ok(done(app, deed, "Removed", recorded).removing(None).asking(question))
    }
}

/// What to ask before the correction of one goal changes a result that others have gone by.
fn new_result_question(after: &Match, has_new_score: bool) -> Option<String> {
    (has_new_score && after.status == Status::Finished).then(|| {
        format!(
            "this would make the final score {}, which can change who goes through",
            after.scoreline()
        )
    })
}

/// The event, and the score after it.
fn facts(recorded: &Recorded) -> (Fact, Fact) {
    (Fact::event(&recorded.game, &recorded.facts), Fact::scoreline(&recorded.game))
}

fn done(app: &App, deed: Deed, verb: &str, recorded: Recorded) -> Done<Recorded> {
    let (event, noun) = (&recorded.event, event_edit::command_noun(recorded.facts.kind));
    let who = event.player.as_ref().map_or("unknown player", Name::as_str);
    let when = or_blank(event.time.map(|time| format!(" {time}'")));
    let details =
        if event.details.is_empty() { String::new() } else { format!(", {}", event.details) };
    let (score, status) = (recorded.game.scoreline(), recorded.status.in_words());
    let mut page =
        Page::saying(format!("{verb} {noun} {}: {who} ({}){when}{details}", event.id, event.team))
            .line(format!("{score} (match {}, {status})", event.match_id));
    if let Some(moved) = fans_moved(app, recorded.fans_changed as usize) {
        page = page
            .line(moved)
            .lines(recorded.fans.iter().map(|crowd| format!("  {}", crowd.describe())));
    }
    Done::new(deed, recorded, |_| page)
}
