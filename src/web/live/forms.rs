//! Each form of the scoring page, as the write that it asks for.

use crate::app::record::event_edit::GoalEdit;
use crate::app::record::events::{Actors, NewEvent};
use crate::app::record::match_edit::MatchEdit;
use crate::app::writes::events::{CorrectGoal, RemoveEvent};
use crate::app::writes::match_change::ChangeMatch;
use crate::app::writes::match_swap::Swap;
use crate::app::writes::{carry_out, matches};
use crate::app::{App, changes};
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::model::*;
use crate::notice::Logging;
use crate::present::matches::standing;
use crate::web::fields::{Fields, needed};

/// `name` is the last part of the form's address.
pub fn act(app: &mut App, name: &str, fields: &Fields, game: &Match) -> Result<()> {
    let id = game.id;
    match name {
        "goal" => {
            let facts = goal(fields, time(fields, Some(game))?);
            let team = scorers_team(fields, game, facts.is_own_goal())?;
            record(app, fields, game, facts, team)
        }
        "card" => {
            let kind = fields.require("kind").and_then(|kind| match kind {
                EventKind::Goal => Err(Error::usage("choose a card or a save").in_field("kind")),
                other => Ok(other),
            })?;
            let facts = Event { time: time(fields, Some(game))?, ..Event::new(kind, Side::Home) };
            record(app, fields, game, facts, game.teams[fields.require::<Side>("side")?].clone())
        }
        "detail" => correct_goal(app, fields, game),
        "undo" => take_back(app, fields, game),
        "forfeit" => {
            let by = Name::known(fields.require::<Absent>("by")?.as_str());
            carry_out(app, matches::Forfeit { id, by }).map(drop)
        }
        "swap" => {
            carry_out(app, Swap { id, other: needed("other", fields.id("other")?)? }).map(drop)
        }
        "unstart" if fields.has("remove") => {
            if !game.events.is_empty() {
                return Err(out_of_turn(game, "this match has goals or cards", "undo those first"));
            }
            carry_out(app, matches::Remove { id }).map(drop)
        }
        _ => {
            let edit = match_edit(app, name, fields, game)?;
            carry_out(app, ChangeMatch { id, edit }).map(drop)
        }
    }
}

fn out_of_turn(game: &Match, why: &str, remedy: &'static str) -> Error {
    Error::new(format!("{why}: {}", standing(game))).hint(remedy)
}

/// Whether it may have been started by mistake, with nothing to lose by taking that back.
pub fn is_blank(game: &Match) -> bool {
    game.status == Status::InPlay && game.events.is_empty() && game.score == Some(Score::default())
}

/// Whether the form is from a page, which showed the match. A program may have seen nothing.
/// Earlier versions of the page sent what they showed as `saw`.
fn has_seen_match(fields: &Fields) -> bool {
    ["revision", "saw"].iter().any(|name| fields.get(name).is_some())
}

fn match_edit(app: &mut App, name: &str, fields: &Fields, game: &Match) -> Result<MatchEdit> {
    let with_status = |status| MatchEdit { status: Some(status), ..MatchEdit::default() };
    let mut refusal = |why, remedy| {
        changes::refuse_unseen_play(app, game.id)?;
        Err(out_of_turn(game, why, remedy))
    };
    Ok(match name {
        "start" if !game.is_to_start() => {
            refusal("it is not waiting to kick off", "look at it again")?
        }
        "start" => with_status(Status::InPlay),
        "finish" if fields.has("reopen") => with_status(Status::InPlay),
        "finish" if !game.status.is_pending() && game.status != Status::Finished => {
            refusal("it is not being played", "reopen it first")?
        }
        "finish" => {
            let shootout = fields.parse("shootout")?.or(fields.score("home_kicks", "away_kicks")?);
            MatchEdit { shootout: shootout.map(Some), ..with_status(Status::Finished) }
        }
        "result" => {
            let score = needed("home_goals", fields.score("home_goals", "away_goals")?)?;
            let shootout = fields.score("home_kicks", "away_kicks")?;
            // A shoot-out whose kicks are unknown has no boxes to be in.
            let is_untold =
                shootout.is_none() && game.shootout.is_some_and(|old| old.kicks.is_none());
            MatchEdit {
                score: Some(score),
                shootout: (!is_untold).then_some(shootout),
                extra_time: Some(fields.has("extra_time"))
                    .filter(|&now| now != game.went_to_extra_time()),
                ..with_status(Status::Finished)
            }
        }
        "unstart" if !is_blank(game) => {
            refusal("this match is not a goalless one in play", "undo its goals first")?
        }
        "unstart" => with_status(Status::Scheduled),
        "call-off" => match fields.require::<Status>("status")? {
            status @ (Status::Postponed | Status::Cancelled | Status::Abandoned) => {
                with_status(status)
            }
            _ => {
                return Err(
                    Error::usage("choose postponed, cancelled or abandoned").in_field("status")
                );
            }
        },
        "move" => MatchEdit {
            date: fields.parse("date")?.map(|when: When| when.date),
            listing: Listing {
                kick_off: fields.parse("time")?,
                pitch: fields.parse("pitch")?,
                ..Listing::default()
            },
            // A form that has the box says so, since a blank one takes the referee off.
            referee: fields.has("with_referee").then_some(fields.parse("referee")?),
            status: (game.status == Status::Postponed).then_some(Status::Scheduled),
            ..MatchEdit::default()
        },
        _ => return Err(Error::not_found("there is no such form")),
    })
}

fn record(app: &mut App, fields: &Fields, game: &Match, facts: Event, team: Name) -> Result<()> {
    let actors = Actors { match_id: Some(game.id), ..actors(fields, team)? };
    // A goal in a finished match names one of its score, and never raises that.
    let event = NewEvent { amend: game.status.is_pending(), ..new_event(fields, actors, facts)? };
    carry_out(app, event).map(drop)
}

fn correct_goal(app: &mut App, fields: &Fields, game: &Match) -> Result<()> {
    let (id, own_goal) = (needed("goal", fields.id("goal")?)?, fields.has("own_goal"));
    let Some(old) = game.events.iter().find(|event| event.id == id) else {
        return Err(Error::not_found("that is no longer among the events of this match"));
    };
    changes::judge_event_form(app, game, Some(id))?;
    let mut actors = actors(fields, scorers_team(fields, game, own_goal)?)?;
    // Ticking or clearing "Own goal" does not put a known player into the other team. The scorer's
    // own team then decides which side the goal counts for.
    if own_goal != old.is_own_goal() && actors.player.is_some() && fields.get("for").is_some() {
        actors.team = None;
    }
    let edit = GoalEdit {
        actors,
        time: time(fields, Some(game))?,
        penalty: Some(fields.has("penalty")),
        own_goal: Some(own_goal),
        is_whole: fields.get("revision").or(fields.get("saw_goal")).is_some(),
        ..GoalEdit::default()
    };
    carry_out(app, CorrectGoal { id, edit }).map(drop)
}

fn take_back(app: &mut App, fields: &Fields, game: &Match) -> Result<()> {
    let id = needed("goal", fields.id("goal")?)?;
    let Some(event) = game.events.iter().find(|event| event.id == id) else {
        app.notices.push(Logging::NoChange);
        return Ok(());
    };
    let is_over = !game.status.is_pending();
    // Only someone who has seen that it is over may correct it.
    if is_over && !has_seen_match(fields) {
        return Err(out_of_turn(game, "this match is over", "reopen it to take a goal back"));
    }
    changes::judge_event_form(app, game, Some(id))?;
    let removal = RemoveEvent { id, kinds: vec![event.kind], keep_score: is_over && !event.live };
    carry_out(app, removal).map(drop)
}

/// A goal whose match is known only by its teams.
pub fn loose_goal(fields: &Fields) -> Result<NewEvent> {
    let actors = Actors {
        against: Some(fields.require("against")?),
        tournament: fields.get("tournament").map(Into::into),
        ..actors(fields, fields.require("team")?)?
    };
    new_event(fields, actors, goal(fields, time(fields, None)?))
}

fn new_event(fields: &Fields, actors: Actors, facts: Event) -> Result<NewEvent> {
    Ok(NewEvent {
        on_negative: fields.parse("on_negative")?.unwrap_or_default(),
        ..NewEvent::plain(actors, facts)
    })
}

fn actors(fields: &Fields, team: Name) -> Result<Actors> {
    Ok(Actors {
        player: fields.parse("player")?,
        team: Some(team),
        new_names: fields.new_names(),
        ..Actors::default()
    })
}

/// `for` is the side that the goal counts for, and `team` the scorer's own.
fn scorers_team(fields: &Fields, game: &Match, is_own_goal: bool) -> Result<Name> {
    match fields.parse::<Side>("for")? {
        Some(side) => Ok(game.teams[if is_own_goal { side.other() } else { side }].clone()),
        None => fields.require("team"),
    }
}

fn time(fields: &Fields, game: Option<&Match>) -> Result<Option<Clock>> {
    fields.read("minute", |text| {
        let Minute(time) = text.parse()?;
        game.map_or(Ok(time), |game| time.within(game.halves))
    })
}

/// A bare tap says nothing of how it was scored.
fn goal(fields: &Fields, time: Option<Clock>) -> Event {
    let is_described =
        ["player", "minute", "penalty", "own_goal"].iter().any(|name| fields.get(name).is_some());
    Event {
        time,
        penalty: is_described.then(|| fields.has("penalty")),
        own_goal: is_described.then(|| fields.has("own_goal")),
        ..Event::new(EventKind::Goal, Side::Home)
    }
}
