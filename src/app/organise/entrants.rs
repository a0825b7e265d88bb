//! From the names in a draw or a schedule to its teams, and to the slots that stand in for some.

use super::tournaments::refuse_repeats;
use crate::app::{App, NewNames};
use crate::error::Result;
use crate::model::placeholder::is_to_be_decided;
use crate::model::{Name, TeamId, TeamSetId, TournamentInfo};
use crate::notice::Naming;
use crate::store::tournaments::{self, Which};
use crate::store::{self, Selection};

pub struct ListedSide {
    /// The stored team's, or the slot's label.
    pub name: Name,
    pub is_slot: bool,
}

/// In the order of `names`. Teams that are new are created.
pub fn listed_sides(
    app: &mut App,
    info: &TournamentInfo,
    names: &[Name],
    is_slot: &dyn Fn(&Name) -> bool,
    new: NewNames,
) -> Result<Vec<ListedSide>> {
    let typed: Vec<Name> = names.iter().filter(|name| !is_slot(name)).cloned().collect();
    let ids = app.teams_listed(&typed, &Selection::one(info.id), new)?;
    note_history(app, info, &ids)?;
    let mut ids = ids.into_iter();
    let mut sides = Vec::new();
    for (index, name) in names.iter().enumerate() {
        let is_same = |other: &&Name| other.key() == name.key();
        let name = match is_slot(name) {
            false => ids.next().map(|id| app.teams.name(id)).unwrap_or_default(),
            // Several teams that are still to be decided are told apart by a number.
            true if is_to_be_decided(name) && names.iter().filter(is_same).count() > 1 => {
                format!("{name} {}", names[..=index].iter().filter(is_same).count()).parse()?
            }
            true => name.clone(),
        };
        sides.push(ListedSide { name, is_slot: is_slot(&names[index]) });
    }
    refuse_repeats(&sides.iter().map(|side| side.name.clone()).collect::<Vec<_>>())?;
    Ok(sides)
}

/// Someone who follows a World Cup by hand wants the real nations, and a children's cup does not.
fn note_history(app: &mut App, info: &TournamentInfo, teams: &[TeamId]) -> Result<()> {
    if info.imported || info.team_set != TeamSetId::MAIN {
        return Ok(());
    }
    let mut imported = tournaments::list(&mut app.db, Which::Using(info.team_set))?;
    imported.retain(|other| other.imported);
    let imported = Selection::Only(imported.iter().map(|other| other.id).collect());
    let with_history = store::teams::playing_in(&mut app.db, &imported)?;
    let teams = teams.iter().filter(|team| with_history.contains(team));
    let teams: Vec<Name> = teams.map(|&team| app.teams.name(team)).collect();
    if !teams.is_empty() {
        app.notices.push(Naming::HaveHistory { tournament: info.slug.clone(), teams });
    }
    Ok(())
}
