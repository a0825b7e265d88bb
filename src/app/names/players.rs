//! Players: listing, adding, editing and merging.

use serde::Serialize;

use super::player_names::{merge_suggestion, refuse_number, refuse_player_typo};
use crate::app::fans::mood;
use crate::app::scope::Scope;
use crate::app::{App, NewNames};
use crate::error::{Error, Result};
use crate::model::{Name, PlayerId, Position, TeamId};
use crate::notice::Naming;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::store::Selection;
use crate::store::players::{self, PlayerRecord};

#[derive(Clone, Debug, Default, Serialize)]
pub struct PlayerView {
    pub id: PlayerId,
    pub name: Name,
    pub team: Name,
    pub position: Option<Position>,
}

fn view(app: &App, player: &PlayerRecord) -> PlayerView {
    PlayerView {
        id: player.id,
        name: player.name.clone(),
        team: app.teams.name(player.team),
        position: player.position,
    }
}

pub fn list(app: &mut App, scope: &Scope, team: Option<&Name>) -> Result<Vec<PlayerView>> {
    let team = app.find_optional_team(team, &scope.selection)?;
    let mut roster = app.roster(team.as_slice())?;
    if scope.selection != Selection::All {
        let seen: foldhash::HashSet<_> =
            players::seen_in(&mut app.db, &scope.selection, None)?.into_iter().collect();
        let has_own = scope.tournaments.iter().any(|tournament| !tournament.imported);
        roster.retain(|player| seen.contains(&player.id) || player.typed && has_own);
    }
    let slugs = scope.slugs();
    let places = players::squad_places(&mut app.db, None)?.into_iter();
    let latest: foldhash::HashMap<_, _> = places
        .filter(|place| slugs.contains_key(&place.tournament))
        .map(|place| (place.player, place.position))
        .collect();
    for player in &mut roster {
        player.position = player.position.or(latest.get(&player.id).copied().flatten());
    }
    roster.order_by_cached_key(|player| {
        (app.teams.name(player.team).key(), player.key.clone(), player.id)
    });
    Ok(roster.iter().map(|player| view(app, player)).collect())
}

pub(in crate::app) fn add(
    app: &mut App,
    name: &Name,
    team: &Name,
    position: Option<Position>,
    new: NewNames,
) -> Result<PlayerView> {
    let team = app.team(team, &Selection::All, new)?;
    if new == NewNames::Checked {
        let (roster, team) = (app.roster(&[team])?, app.teams.name(team));
        if let Some(known) = roster.iter().find(|player| player.key == name.key()) {
            return Err(Error::new(format!("{team} already has a player {}", known.name))
                .hint(Remedy::ConfirmNamesake));
        }
        refuse_player_typo(name, &team, &roster)?;
    }
    let player = PlayerRecord { position, ..app.create_player(name, team)? };
    players::update(&mut app.db, &player)?;
    Ok(view(app, &player))
}

/// The stored record, whose team is the player's latest and not the one searched in.
fn find(app: &mut App, name: &Name, team: Option<&Name>) -> Result<PlayerRecord> {
    let team = app.find_optional_team(team, &Selection::All)?;
    let found = app.find_player(name, team.as_slice(), None)?;
    Ok(players::with_ids(&mut app.db, &[found.id])?.pop().unwrap_or(found))
}

/// Returns the player before and after.
pub(in crate::app) fn edit(
    app: &mut App,
    player: &Name,
    team: Option<&Name>,
    name: Option<&Name>,
    position: Option<Position>,
) -> Result<[PlayerView; 2]> {
    let mut player = PlayerRecord { typed: true, ..find(app, player, team)? };
    let before = view(app, &player);
    if let Some(name) = name {
        refuse_number(name)?;
        let former = PlayerRecord { source_id: None, ..player.clone() };
        players::add_alias(&mut app.db, player.id, &former)?;
        (player.name, player.key) = (name.clone(), name.key());
        let roster = app.roster(&[player.team])?;
        if let Some(namesake) =
            roster.iter().find(|other| other.key == player.key && other.id != player.id)
        {
            app.notices.push(merge_suggestion(&player, namesake));
        }
    }
    players::update(&mut app.db, &player)?;
    if let Some(position) = position {
        player = set_position(app, player, position)?;
    }
    Ok([before, view(app, &player)])
}

pub(super) fn set_position(
    app: &mut App,
    player: PlayerRecord,
    position: Position,
) -> Result<PlayerRecord> {
    let player = PlayerRecord { position: Some(position), ..player };
    players::update(&mut app.db, &player)?;
    players::set_position_in_events(&mut app.db, player.id, position)?;
    app.touch_those_with_own_rules()?;
    Ok(player)
}

/// Gives all that `from` did, and their followers, to `into`.
pub(in crate::app) fn merge(
    app: &mut App,
    from: &Name,
    into: &Name,
    team: Option<&Name>,
) -> Result<PlayerView> {
    let (from, into) = (find(app, from, team)?, find(app, into, team)?);
    if from.id == into.id {
        return Err(
            Error::new(format!("both names mean {}", into.name)).hint(Remedy::GivePlayerNumbers)
        );
    }
    if app.teams.set_of(from.team) != app.teams.set_of(into.team) {
        let [one, other] = [from.team, into.team].map(|team| app.teams.full_name(team));
        return Err(Error::new(format!("{one} and {other} are in different sets of teams"))
            .hint(Remedy::ShareTeams));
    } else if from.team != into.team {
        let (one, other) = (app.teams.name(from.team), app.teams.name(into.team));
        app.notices.push(Naming::PlayedForBoth { player: into.name.clone(), one, other });
    }
    let earlier = mood::before_correction(app)?;
    let merged = absorb(app, &from, into)?;
    app.touch_those_with_own_rules()?;
    mood::after_merge(app, earlier)?;
    Ok(view(app, &merged))
}

fn absorb(app: &mut App, from: &PlayerRecord, into: PlayerRecord) -> Result<PlayerRecord> {
    let into = PlayerRecord {
        position: into.position.or(from.position),
        typed: into.typed || from.typed,
        ..into
    };
    players::merge(&mut app.db, from, into.id)?;
    players::update(&mut app.db, &into)?;
    if let Some(position) = into.position {
        players::set_position_in_events(&mut app.db, into.id, position)?;
    }
    Ok(into)
}

/// After two spellings of a team are merged, a player typed under both is one player.
pub(in crate::app) fn merge_namesakes(
    app: &mut App,
    team: TeamId,
    newcomers: &[PlayerId],
) -> Result<()> {
    let mut roster = app.roster(&[team])?;
    let identity = |player: &PlayerRecord| (player.key.clone(), player.source_id.clone());
    roster.order_by_cached_key(identity);
    for namesakes in roster.chunk_by(|a, b| identity(a) == identity(b)) {
        match namesakes.iter().partition::<Vec<_>, _>(|player| newcomers.contains(&player.id)) {
            (new, old) if new.len() == 1 && old.len() == 1 => {
                absorb(app, new[0], old[0].clone())?;
            }
            _ => {}
        }
    }
    Ok(())
}
