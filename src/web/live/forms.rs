//! Each form of the scoring page, as the action that it asks for.

use crate::app::record::event_edit::GoalEdit;
use crate::app::record::events::{Actors, NewEvent};
use crate::app::record::scoring::{Action, Seen};
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::model::{Clock, Event, EventKind, Match, Minute, Name, Side, Status};
use crate::web::fields::{Fields, needed};

pub fn seen(fields: &Fields) -> Seen {
    Seen {
        pairing: fields.get("saw_teams").map(Into::into),
        state: fields.get("saw").map(Into::into),
        goal: fields.get("saw_goal").map(Into::into),
        is_confirmed: fields.has("confirm"),
    }
}

/// `name` is the last part of the form's address.
pub fn action(name: &str, fields: &Fields, game: &Match) -> Result<Action> {
    Ok(match name {
        "start" => Action::KickOff,
        "goal" => {
            let facts = goal(fields, time(fields, Some(game))?);
            record(fields, facts.clone(), scorers_team(fields, game, facts.is_own_goal())?)?
        }
        "card" => {
            let kind = fields.require("kind").and_then(|kind| match kind {
                EventKind::Goal => Err(Error::usage("choose a card or a save").in_field("kind")),
                other => Ok(other),
            })?;
            let facts = Event { time: time(fields, Some(game))?, ..Event::new(kind, Side::Home) };
            record(fields, facts, game.teams[fields.require::<Side>("side")?].clone())?
        }
        "detail" => {
            let own_goal = fields.has("own_goal");
            let edit = GoalEdit {
                actors: actors(fields, scorers_team(fields, game, own_goal)?)?,
                time: time(fields, Some(game))?,
                penalty: Some(fields.has("penalty")),
                own_goal: Some(own_goal),
                is_whole: fields.get("saw_goal").is_some(),
                ..GoalEdit::default()
            };
            Action::Detail(needed("goal", fields.id("goal")?)?, edit.into())
        }
        "undo" => Action::TakeBack(needed("goal", fields.id("goal")?)?),
        "finish" if fields.has("reopen") => Action::Reopen,
        "finish" => Action::FinalWhistle {
            shootout: fields.parse("shootout")?.or(fields.score("home_kicks", "away_kicks")?),
        },
        "result" => Action::Result {
            score: needed("home_goals", fields.score("home_goals", "away_goals")?)?,
            shootout: fields.score("home_kicks", "away_kicks")?,
            extra_time: fields.has("extra_time"),
        },
        "forfeit" => Action::Forfeit(fields.require("by")?),
        "unstart" if fields.has("remove") => Action::Remove,
        "unstart" => Action::PutBack,
        "call-off" => match fields.require("status")? {
            status @ (Status::Postponed | Status::Cancelled | Status::Abandoned) => {
                Action::CallOff(status)
            }
            _ => {
                return Err(
                    Error::usage("choose postponed, cancelled or abandoned").in_field("status")
                );
            }
        },
        "move" => Action::Move {
            date: fields.parse("date")?.map(|when: When| when.date),
            kick_off: fields.parse("time")?,
            pitch: fields.parse("pitch")?,
        },
        _ => return Err(Error::not_found("there is no such form")),
    })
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

fn record(fields: &Fields, facts: Event, team: Name) -> Result<Action> {
    Ok(Action::Record(new_event(fields, actors(fields, team)?, facts)?.into()))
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
