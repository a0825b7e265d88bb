//! Taking the country off a club's name, so that `Arsenal FC (ENG)` is the Arsenal FC of its league.

use foldhash::HashMap;

use super::writer::Writer;
use crate::app::App;
use crate::error::Result;
use crate::formats::Draft;
use crate::model::{Name, TournamentInfo};
use crate::store::{Selection, teams};

pub fn without_tag(name: &Name) -> Option<Name> {
    let (club, tag) = name.strip_suffix(')')?.rsplit_once(" (")?;
    (tag.len() == 3 && tag.bytes().all(|c| c.is_ascii_uppercase())).then(|| Name::known(club))
}

pub fn drop_from(
    app: &mut App,
    writer: &mut Writer,
    info: &TournamentInfo,
    draft: &mut Draft,
) -> Result<()> {
    let mut by_club = HashMap::<Name, Vec<Name>>::default();
    for team in draft.teams() {
        by_club
            .entry(without_tag(team).unwrap_or_else(|| team.clone()))
            .or_default()
            .push(team.clone());
    }
    let mut shorter = HashMap::<Name, Name>::default();
    for (club, written) in by_club {
        // Two clubs of one name keep their countries.
        let [tagged] = written.as_slice() else { continue };
        let [long, short] =
            [tagged, &club].map(|name| app.teams.with_key(info.team_set, &name.key()));
        match (long, short) {
            _ if *tagged == club => continue,
            // An earlier release stored it with its country, by which it can still be asked for.
            (Some(team), None) if app.teams.own_name(team) == *tagged => {
                writer.flush(app)?;
                teams::rename(&mut app.db, team, &club)?;
                teams::add_alias(&mut app.db, team, tagged)?;
                app.reload_teams()?;
            }
            (Some(team), _)
                if teams::playing_in(&mut app.db, &Selection::one(info.id))?.contains(&team) =>
            {
                continue;
            }
            _ => {}
        }
        shorter.insert(tagged.clone(), club);
    }
    for game in draft.matches.iter_mut().map(|entry| &mut entry.game) {
        game.teams = game.teams.clone().map(|team| shorter.get(&team).cloned().unwrap_or(team));
    }
    Ok(())
}
