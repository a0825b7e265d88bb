//! Storing the players of a squad list.

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use super::player_names::{merge_suggestion, refuse_number};
use crate::app::{App, NewNames};
use crate::error::Result;
use crate::formats::squad_list::Listed;
use crate::model::{Name, PlayerId, TeamId};
use crate::notice::Naming;
use crate::store::Selection;
use crate::store::players::{self, PlayerRecord};
use crate::text::spelling::has_words;

#[derive(Debug, Default, Serialize)]
pub struct Imported {
    pub added: usize,
    /// Given another position.
    pub updated: usize,
    pub unchanged: usize,
}

/// A player is known by team and whole name, so a second import adds nobody.
pub(in crate::app) fn import(app: &mut App, list: Vec<Listed>, new: NewNames) -> Result<Imported> {
    let mut seen = HashSet::default();
    let names: Vec<Name> =
        list.iter().map(|row| row.team.clone()).filter(|team| seen.insert(team.clone())).collect();
    let ids = app
        .teams_listed(&names, &Selection::All, new)
        .map_err(|error| error.in_file(&list[0].place.file))?;
    let teams: HashMap<&Name, TeamId> = names.iter().zip(ids.iter().copied()).collect();
    let mut known = HashMap::<TeamId, Vec<PlayerRecord>>::default();
    for team in ids {
        known.insert(team, app.roster(&[team])?);
    }
    let aliases = players::aliases(&mut app.db)?;
    let mut by_name: HashMap<(TeamId, String), PlayerId> =
        aliases.into_iter().map(|alias| ((alias.team, alias.key), alias.player)).collect();
    by_name.extend(
        known.values().flatten().map(|player| ((player.team, player.key.clone()), player.id)),
    );

    let (mut done, mut added, mut listed) = (Imported::default(), Vec::new(), HashSet::default());
    let last_id = players::last_id(&mut app.db)?.0;
    for Listed { place, name, team, position } in list {
        refuse_number(&name).map_err(|error| error.at(place.clone()))?;
        let identity @ (team, _) = (teams[&team], name.key());
        if !listed.insert(identity.clone()) {
            app.notices.push(Naming::ListedTwice { place, name });
        } else if let Some(&id) = by_name.get(&identity) {
            let stored = players::with_ids(&mut app.db, &[id])?.pop();
            match stored
                .zip(position)
                .filter(|(player, position)| player.position != Some(*position))
            {
                Some((player, position)) => {
                    super::players::set_position(
                        app,
                        PlayerRecord { typed: true, ..player },
                        position,
                    )?;
                    done.updated += 1;
                }
                None => done.unchanged += 1,
            }
        } else {
            let id = PlayerId(last_id + 1 + added.len() as i64);
            let player =
                PlayerRecord { id, position, typed: true, ..PlayerRecord::new(name, team) };
            let is_short_for_it =
                |other: &&PlayerRecord| other.typed && has_words(&player.key, &other.key);
            if let Some(shorter) = known[&team].iter().find(is_short_for_it) {
                app.notices.push(merge_suggestion(shorter, &player));
            }
            added.push(player);
        }
    }
    players::insert_all(&mut app.db, &added)?;
    Ok(Imported { added: added.len(), ..done })
}
