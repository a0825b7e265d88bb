//! Turning a source's team names into stored teams.

use foldhash::HashMap;

use crate::app::App;
use crate::error::{Place, Result};
use crate::formats::{Batch, Draft, Format};
use crate::model::{Date, Match, Name, TournamentInfo, nations};
use crate::notice::Importing;
use crate::store::{self, Selection};
use crate::text::spelling::looks_like_typo;

/// Rewrites every team name in the draft as the stored team's, creating the teams that are new.
pub async fn settle_teams(
    app: &mut App,
    batch: &Batch,
    info: &TournamentInfo,
    draft: &mut Draft,
) -> Result<()> {
    let by_hand =
        matches!(batch.format, Format::MatchFile | Format::ResultsTable | Format::GoalsTable);
    let is_world_cup = info.slug.world_cup_year().is_some();
    // Fjelstul already has each team under the name of its day.
    let uses_todays_names =
        batch.format == Format::International || is_world_cup && batch.format != Format::Fjelstul;
    let midsummer = info.slug.year().and_then(|year| Date::from_ymd_opt(year, 6, 30));
    let playing = match by_hand {
        true => store::teams::playing_in(&mut app.db, &Selection::one(info.id)).await?,
        false => vec![],
    };

    let mut slots: Vec<(&mut Name, Option<Date>)> = Vec::new();
    for entry in &mut draft.matches {
        let Match { teams, date, .. } = &mut entry.game;
        slots.extend([(&mut teams.home, *date), (&mut teams.away, *date)]);
    }
    let others = draft.squads.iter_mut().map(|member| &mut member.team);
    let others = others.chain(draft.deductions.iter_mut().map(|deduction| &mut deduction.team));
    slots.extend(others.chain(draft.lots.iter_mut().flatten()).map(|team| (team, None)));

    let mut settled = HashMap::<Name, Name>::default();
    // The teams that play here, by key. Made once, and only if a name is new.
    let mut rivals: Option<Vec<(String, Name)>> = None;
    for (team, date) in slots {
        if let Some(former) = date
            .or(midsummer)
            .filter(|_| uses_todays_names)
            .and_then(|date| nations::former_team(team, date))
        {
            *team = former;
        }
        if team.is_empty() || app.teams.has(team) {
            continue;
        }
        if !settled.contains_key(team) {
            // A club may well be called POR, so a code counts only for a team that plays here.
            let mut by_code = app.teams_with_code(team).into_iter();
            let id = match app
                .team_named(team)
                .or_else(|| by_code.find(|id| is_world_cup || playing.contains(id)))
            {
                Some(id) => id,
                None => {
                    let coded = nations::with_code(team).into_iter().find(|_| is_world_cup);
                    let name = nations::named(team)
                        .or(coded)
                        .map_or(team.clone(), |nation| Name::known(nation.name));
                    let rivals = rivals.get_or_insert_with(|| {
                        let names = playing.iter().map(|&id| app.teams.name(id));
                        names.map(|known| (known.key(), known)).collect()
                    });
                    let key = name.key();
                    if let Some((_, known)) =
                        rivals.iter().find(|(known, _)| looks_like_typo(&key, known))
                    {
                        app.notices.push(Importing::LookalikeTeam {
                            file: batch.file.clone(),
                            name: name.clone(),
                            known: known.clone(),
                        });
                    }
                    store::teams::insert(&mut app.db, &mut app.teams, &name, false).await?
                }
            };
            settled.insert(team.clone(), app.teams.name(id));
        }
        *team = settled[team].clone();
    }
    match draft
        .matches
        .iter()
        .find(|entry| entry.game.has_both_teams() && entry.game.teams.home == entry.game.teams.away)
    {
        Some(entry) => {
            Err(Match::against_itself(&entry.game.teams.home)
                .at(Place::line(&batch.file, entry.line)))
        }
        None => Ok(()),
    }
}
