//! Which match an event is in, and which side's it is.

use super::events::Actors;
use super::matches;
use crate::app::App;
use crate::error::{Error, ErrorKind, Result};
use crate::model::*;
use crate::notice::Recording;
use crate::remedy::Remedy;
use crate::store::matches::Which;
use crate::store::{self, Selection};

/// The two teams' match in play, else their next one, else a new one; and the player's side.
pub(super) fn current_match(
    app: &mut App,
    actors: &Actors,
    kind: EventKind,
) -> Result<(TournamentInfo, StoredMatch, Side)> {
    let tournament = app.write_target(actors.tournament.as_deref())?;
    let here = Selection::one(tournament.id);
    let against = actors.against.clone().ok_or_else(|| {
        Error::usage("the other team is needed").hint(Remedy::GiveOpponentOrMatch)
    })?;
    let team = match (&actors.team, &actors.player) {
        (Some(team), _) => team.clone(),
        (None, None) => {
            return Err(Error::usage("the team is needed").hint(Remedy::GiveTeamOrMatch));
        }
        (None, Some(name)) => {
            let opponent = app.find_team(&against, &here).ok();
            let found = app.find_player_facing(name, opponent, &tournament);
            app.teams.name(found.map_err(|error| error.hint(Remedy::GivePlayersTeam))?.team)
        }
    };
    let ids = app.teams_named(&[team, against], &here, actors.new_names)?;
    let teams = Sides::new(app.teams.name(ids[0]), app.teams.name(ids[1]));
    let fresh = Match::between(teams.home.clone(), teams.away.clone())?;

    let between = Which::Of(&here, ids[0], Some(ids[1]));
    let meetings = store::matches::load(&mut app.db, &app.teams, between, EventKind::ALL)?;
    let with = |status| meetings.iter().find(|stored| stored.game.status == status);
    let open = with(Status::InPlay).or(with(Status::Scheduled)).or(with(Status::Postponed));
    if let Some(off) = meetings.iter().find(|stored| stored.game.is_walkover() && open.is_none()) {
        matches::refuse_walkover(&tournament, &off.game)?;
    }
    let over = meetings.iter().rev().find(|stored| stored.game.status.counts());
    let (home, away, slug) =
        (teams.home.to_string(), teams.away.to_string(), tournament.slug.to_string());
    let stored = match (open, over) {
        // Cards are often typed up afterwards, and must not kick off the return match.
        (Some(StoredMatch { game: next, .. }), Some(StoredMatch { game: over, .. }))
            if kind != EventKind::Goal && next.is_to_start() =>
        {
            let (last, pairing) = (over.scoreline(), next.pairing());
            let (over, next) = (over.id, next.id);
            return Err(Error::new(format!("which match is it: {last} (match {over}), or {pairing} (match {next}), which has not started?"))
                .hint(Remedy::ChooseMatch { over, next }));
        }
        (Some(open), _) => open.clone(),
        (None, Some(StoredMatch { game, .. })) => {
            return Err(Error::new(format!(
                "{} is over, and they have no other match to play",
                game.scoreline()
            ))
            .hint(Remedy::AmendMatch { game: game.id })
            .hint(Remedy::AddRematch { home, away, slug }));
        }
        (None, None) if tournament.imported => {
            return Err(Error::new(format!(
                "{} has no match {}",
                tournament.slug,
                fresh.pairing()
            ))
            .hint(Remedy::AddToImported { home, away, slug }));
        }
        (None, None) => {
            let stored = matches::create(app, &tournament, fresh)?;
            app.notices.push(Recording::StartedMatch { game: stored.game.clone().into() });
            stored
        }
    };
    let side = stored.game.teams.side_of(&teams.home).unwrap_or(Side::Home);
    Ok((tournament, stored, side))
}

/// The player's side in a known match, from whichever of team, opponent and player is given.
pub(in crate::app) fn side_in(
    app: &mut App,
    tournament: &TournamentInfo,
    game: &Match,
    actors: &Actors,
) -> Result<Option<Side>> {
    let mut sides = Vec::new();
    for (name, is_opponent) in [(&actors.team, false), (&actors.against, true)] {
        let Some(team) = name else { continue };
        let side = matches::side_of(app, tournament, game, team)?;
        sides.push(if is_opponent { side.other() } else { side });
    }
    match (sides.as_slice(), &actors.player) {
        (&[one, other], _) if one != other => Err(Match::against_itself(&game.teams[one])),
        ([side, ..], _) => Ok(Some(*side)),
        ([], None) => Ok(None),
        ([], Some(name)) => {
            let teams = app.teams.ids(game)?;
            match app.find_player(name, &[teams.home, teams.away], Some(tournament)) {
                Ok(player) => Ok(game.teams.side_of(&app.teams.name(player.team))),
                Err(error) if error.kind == ErrorKind::NotFound => Ok(None),
                Err(error) => Err(error),
            }
        }
    }
}

/// An id that leads outside the tournament in hand is more likely a slip than a wish.
pub(in crate::app) fn refuse_other_tournament(
    app: &mut App,
    actors: &Actors,
    home: &TournamentInfo,
    id: MatchId,
) -> Result<()> {
    let Some(name) = &actors.tournament else { return Ok(()) };
    let named = app.find_tournament(name)?;
    if named.id == home.id {
        return Ok(());
    }
    Err(Error::new(format!("match {id} is in {}, not in {}", app.called(home), app.called(&named)))
        .hint(Remedy::ChooseItsTournament { slug: home.slug.to_string() }))
}
