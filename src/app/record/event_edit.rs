//! Correcting and removing events, with exact effects on the score and the fans.

use super::event_place::{refuse_other_tournament, side_in};
use super::events::{self, Actors, Recorded};
use super::matches;
use crate::app::App;
use crate::app::fans::mood;
use crate::error::{Error, ErrorKind, Result};
use crate::model::{StoredMatch, *};
use crate::notice::Recording;
use crate::remedy::Remedy;
use crate::store;

/// What to change about a goal. `None` leaves a fact as it is.
#[derive(Clone, Debug, Default)]
pub struct GoalEdit {
    pub actors: Actors,
    pub time: Option<Clock>,
    pub penalty: Option<bool>,
    pub own_goal: Option<bool>,
    pub distance: Option<Distance>,
    pub zone: Option<Zone>,
    /// It was made with the old scorer and minute in view, so one that it lacks was rubbed out.
    pub is_whole: bool,
}

/// The word for an event's group of commands.
pub(in crate::app) fn command_noun(kind: EventKind) -> &'static str {
    match kind {
        EventKind::Goal => "goal",
        EventKind::PenaltySave => "save",
        EventKind::Booking | EventKind::RedCard => "card",
    }
}

pub fn match_of(app: &mut App, event: EventId) -> Result<MatchId> {
    store::events::match_of(&mut app.db, event)?
        .ok_or_else(|| Error::not_found("there is no such goal or card"))
}

/// The event's tournament and match, and its index there.
fn find(
    app: &mut App,
    id: EventId,
    kinds: &[EventKind],
) -> Result<(TournamentInfo, StoredMatch, usize)> {
    let noun = command_noun(kinds[0]);
    let missing =
        || Error::not_found(format!("there is no {noun} {id}")).hint(Remedy::SeeEvents { noun });
    let match_id = store::events::match_of(&mut app.db, id)?.ok_or_else(missing)?;
    let (tournament, stored) = app
        .find_match(match_id)
        .map_err(|error| if error.kind == ErrorKind::NotFound { missing() } else { error })?;
    app.visitor.require_changing(&stored.game)?;
    let index =
        stored.game.events.iter().position(|event| event.id == id && kinds.contains(&event.kind));
    Ok((tournament, stored, index.ok_or_else(missing)?))
}

fn lower_score(game: &mut Match, side: Side) {
    if let Some(score) = game.score.as_mut().filter(|_| game.status != Status::Awarded) {
        score[side] = score[side].saturating_sub(1);
    }
}

/// Also returns the goal as it was.
pub(in crate::app) fn edit_goal(
    app: &mut App,
    id: EventId,
    edit: GoalEdit,
) -> Result<(Event, Recorded)> {
    let (tournament, stored, index) = find(app, id, &[EventKind::Goal])?;
    if edit.actors.match_id.is_some_and(|id| id != stored.game.id) {
        return Err(Error::new(format!(
            "goal {id} is in match {}, and cannot be moved",
            stored.game.id
        ))
        .hint("remove it, then add it to the other match"));
    }
    refuse_other_tournament(app, &edit.actors, &tournament, stored.game.id)?;
    let mut game = stored.game.clone();
    let old = game.events[index].clone();
    let mut goal = Event {
        time: edit.time.or(old.time.filter(|_| !edit.is_whole)),
        penalty: edit.penalty.or(old.penalty),
        own_goal: edit.own_goal.or(old.own_goal),
        distance: edit.distance.or(old.distance),
        zone: edit.zone.or(old.zone),
        ..old.clone()
    };
    drop_outdated_facts(&mut goal, &edit);
    events::refuse_contradiction(&goal)?;
    events::refuse_time(&game, &goal)?;

    // A new scorer leaves the goal with the team that had it, unless a team is named or the
    // scorer is known to play for the other one.
    let same_credit = if goal.is_own_goal() { old.side.other() } else { old.side };
    let unstated = if edit.actors.player.is_some() { same_credit } else { old.player_side() };
    let side = side_in(app, &tournament, &game, &edit.actors)?.unwrap_or(unstated);
    goal.side = if goal.is_own_goal() { side.other() } else { side };
    if edit.is_whole && edit.actors.player.is_none() {
        (goal.player, goal.position) = (None, None);
    }
    let same_name = goal.player_name().filter(|_| side != old.player_side()).cloned();
    if let Some(name) = edit.actors.player.as_ref().or(same_name.as_ref()) {
        let team = app.teams.id(&game.teams[side])?;
        let player = app.player(name, team, Some(&tournament), edit.actors.new_names)?;
        goal.position = Some(app.position_of(&player, &tournament)?);
        goal.player = Some(player.player());
    }
    if goal.side != old.side && game.status != Status::Awarded {
        lower_score(&mut game, old.side);
        events::raise_score(&mut game, goal.side)?;
        app.notices.push(Recording::GoalMoved { team: game.teams[goal.side].clone() });
    }
    if goal.time != old.time {
        events::warn_of_odd_time(app, &game, &goal);
    }
    if goal == old {
        app.notices.push(Recording::GoalUnchanged { goal: id });
    }
    game.events[index] = goal.clone();
    Ok((old, correct(app, &tournament, &stored, &game, &goal)?))
}

/// A new fact replaces the older ones that it rules out.
fn drop_outdated_facts(goal: &mut Event, edit: &GoalEdit) {
    if edit.own_goal == Some(true) && edit.penalty.is_none() {
        goal.penalty = Some(false);
    }
    if goal.contradiction().is_some() && edit.zone.is_none() {
        goal.zone = None;
    }
    if goal.contradiction().is_some() && edit.distance.is_none() {
        goal.distance = None;
    }
}

/// With `keep_score`, a goal only loses its details.
pub(in crate::app) fn remove(
    app: &mut App,
    id: EventId,
    kinds: &[EventKind],
    keep_score: bool,
) -> Result<Recorded> {
    let (tournament, stored, index) = find(app, id, kinds)?;
    let mut game = stored.game.clone();
    let event = game.events.remove(index);
    if event.is_goal() && !keep_score {
        lower_score(&mut game, event.side);
    }
    correct(app, &tournament, &stored, &game, &event)
}

fn correct(
    app: &mut App,
    tournament: &TournamentInfo,
    stored: &StoredMatch,
    game: &Match,
    event: &Event,
) -> Result<Recorded> {
    let earlier = mood::before_correction(app)?;
    matches::save(app, stored, game)?;
    let moved = mood::after_correction(app, earlier)?;
    Ok(Recorded::new(&tournament.slug, game, event, moved as u64, vec![]))
}
