//! A newcomer taking the place of a team that has not played, or a place that was kept open.

use serde::Serialize;

use super::tournaments::participant;
use crate::app::record::matches;
use crate::app::{App, NewNames};
use crate::error::{Error, Result};
use crate::model::placeholder::is_to_be_decided;
use crate::model::shape::Slot;
use crate::model::*;
use crate::present::matches::{MatchView, Viewer};
use crate::store::tournaments::{self, Setting};
use crate::store::{Selection, withdrawals};
use crate::text::prose::or_list;

#[derive(Debug, Serialize)]
pub struct Replaced {
    pub tournament: Slug,
    pub old: Name,
    pub new: Name,
    /// The newcomer's.
    pub matches: Vec<MatchView>,
}

pub(in crate::app) fn replace(
    app: &mut App,
    tournament: &str,
    [old, new]: [&Name; 2],
    new_names: NewNames,
) -> Result<Replaced> {
    let info = app.find_tournament(tournament)?;
    let known = app.load_one(info.clone(), EventKind::ALL)?;
    let is_team = known.teams().iter().any(|team| team.key() == old.key());
    let is_open_place = !is_team && is_to_be_decided(old);
    let old = if is_open_place { open_place(&known, old)? } else { participant(app, &info, old)? };
    if !is_open_place {
        refuse_team_that_played(&known, &old)?;
    }
    let new = newcomer(app, &known, new, new_names)?;

    let mut shape = known.shape.clone();
    for game in known.all_matches().filter(|game| !game.has_really_begun()) {
        // A side that a slot has filled follows by itself.
        let holds_place = |&side: &Side| match &game.placeholders[side] {
            Some(label) => is_open_place && *label == old,
            None => !is_open_place && game.teams[side] == old,
        };
        let Some(side) = Side::BOTH.into_iter().find(holds_place) else { continue };
        if game.teams[side.other()] == new {
            return Err(Match::against_itself(&new).about(format!("match {}", game.id)));
        }
        let (_, stored) = app.find_match(game.id)?;
        let mut taken = stored.game.clone();
        taken.undo_walkover();
        (taken.teams[side], taken.placeholders[side]) = (new.clone(), None);
        matches::store(app, &stored, &taken)?;
        let fixtures = shape.stages.iter_mut().flat_map(|stage| stage.fixtures_mut());
        for fixture in fixtures.filter(|fixture| is_open_place && fixture.game == game.id) {
            fixture.slots[side] = Slot::Team;
        }
    }
    for tie in shape.stages.iter_mut().flat_map(|stage| stage.ties_mut()) {
        for side in Side::BOTH {
            if tie.entrants[side].team.as_ref() == Some(&old) {
                tie.entrants[side].team = Some(new.clone());
            }
        }
    }
    app.save_shape(info.id, shape)?;
    if !is_open_place {
        forget_rulings_on(app, &known, &old)?;
    }

    let after = app.reshape_one(info.id)?.tournament;
    let viewer = Viewer::of(&after);
    let own = after.all_matches().filter(|game| game.teams.side_of(&new).is_some());
    let matches = own.map(|game| viewer.view(game.clone())).collect();
    Ok(Replaced { tournament: info.slug, old, new, matches })
}

/// The label, as it is stored, of the one place that `typed` names.
fn open_place(tournament: &Tournament, typed: &Name) -> Result<Name> {
    let places = tournament.open_places();
    let Some(label) = places.iter().find(|label| label.key() == typed.key()) else {
        let error = Error::not_found(format!("no place is kept for \"{typed}\""));
        return Err(match places.is_empty() {
            true => error.hint("name the team that is to be replaced"),
            false => error.hint(format!("name {}", or_list(&places))),
        });
    };
    let sides = tournament.matches.iter().flat_map(|game| {
        let own = game.placeholders.both().into_iter().flatten().filter(|own| *own == label);
        own.map(move |_| game)
    });
    let games: Vec<&Match> = sides.collect();
    let is_one_team = games
        .windows(2)
        .all(|pair| pair[0].id != pair[1].id && pair[0].phase.same_place(&pair[1].phase));
    if !is_one_team {
        return Err(Error::new(format!("\"{label}\" stands for several teams"))
            .hint("add each of those matches again with its teams and its stage"));
    }
    Ok(label.clone())
}

fn refuse_team_that_played(tournament: &Tournament, team: &Name) -> Result<()> {
    let has_played = |game: &&Match| {
        game.teams.side_of(team).is_some() && (game.has_really_begun() || game.set_aside.is_some())
    };
    let Some(game) = tournament.matches.iter().find(has_played) else { return Ok(()) };
    Err(Error::new(format!(
        "{team} cannot be replaced: match {} ({}) has begun",
        game.id,
        game.scoreline()
    ))
    .hint("withdraw the team; or rename it, if only its name is wrong"))
}

fn newcomer(app: &mut App, known: &Tournament, name: &Name, new_names: NewNames) -> Result<Name> {
    if new_names == NewNames::Checked && is_to_be_decided(name) {
        return Err(Error::new(format!("\"{name}\" is not a team"))
            .hint("withdraw the old team for now, and replace it once the newcomer is known"));
    }
    let team = app.team(name, &Selection::one(known.info.id), new_names)?;
    let team = app.teams.name(team);
    if known.teams().contains(&team) {
        return Err(Error::new(format!("{team} already play in {}", app.called(&known.info)))
            .hint("name a team that has no place there yet"));
    }
    Ok(team)
}

/// A withdrawal, a deduction and a drawing of lots belong to the team, and not to its place.
fn forget_rulings_on(app: &mut App, known: &Tournament, team: &Name) -> Result<()> {
    let (tournament, id) = (known.info.id, app.teams.id(team)?);
    if withdrawals::remove(&mut app.db, tournament, id)? {
        tournaments::mark_chosen(&mut app.db, tournament, &[Setting::Withdrawals])?;
    }
    tournaments::clear_deductions(&mut app.db, tournament, id)?;
    if known.lots.iter().any(|order| order.contains(team)) {
        let mut lots = known.lots.clone();
        lots.iter_mut().for_each(|order| order.retain(|other| other != team));
        lots.retain(|order| order.len() > 1);
        tournaments::replace_lots(&mut app.db, &app.teams, tournament, &lots)?;
    }
    Ok(())
}
