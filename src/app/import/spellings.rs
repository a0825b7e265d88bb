//! Turning a source's team names into stored teams.

use foldhash::{HashMap, HashSet};

use super::clubs;
use crate::app::App;
use crate::error::{Place, Result};
use crate::formats::{Batch, Draft, Format};
use crate::model::{Date, Match, Name, TeamSetId, TournamentInfo, nations};
use crate::notice::Importing;
use crate::store;
use crate::text::lookalikes::Lookalikes;

/// The teams that already play in a tournament, for reading the names in files that people write.
#[derive(Default)]
pub struct Entrants {
    may_be_misspelt: bool,
    teams: HashSet<Name>,
    spellings: Lookalikes<Name>,
}

impl Entrants {
    pub fn for_files_of(format: Format) -> Self {
        let may_be_misspelt =
            matches!(format, Format::MatchFile | Format::ResultsTable | Format::GoalsTable);
        Self { may_be_misspelt, ..Self::default() }
    }

    pub fn add(&mut self, game: &Match) {
        for team in game.known_teams() {
            if self.teams.insert(team.clone()) && self.may_be_misspelt {
                self.spellings.add(team.key(), team.clone());
            }
        }
    }
}

/// Rewrites every team name in the draft as the stored team's, creating the teams that are new.
pub fn use_stored_teams(
    app: &mut App,
    batch: &Batch,
    info: &TournamentInfo,
    entrants: &mut Entrants,
    draft: &mut Draft,
) -> Result<()> {
    let is_of_nations = info.is_of_nations();
    // An export of someone's own cup has its teams exactly, and a club is never a nation.
    let is_exact = draft.header.own;
    let knows_nations = info.team_set == TeamSetId::MAIN
        && !is_exact
        && !clubs::is_of_clubs(batch.format, info, draft);
    // Fjelstul already has each team under the name of its day.
    let uses_todays_names =
        batch.format == Format::International || is_of_nations && batch.format != Format::Fjelstul;
    let midsummer = info.slug.year().and_then(|year| Date::from_ymd_opt(year, 6, 30));

    let mut slots: Vec<(&mut Name, Option<Date>)> = Vec::new();
    for entry in &mut draft.matches {
        let Match { teams, date, .. } = &mut entry.game;
        slots.extend([(&mut teams.home, *date), (&mut teams.away, *date)]);
    }
    let others = draft.squads.iter_mut().map(|member| &mut member.team);
    let others = others.chain(draft.deductions.iter_mut().map(|deduction| &mut deduction.team));
    let others = others.chain(draft.withdrawals.iter_mut().map(|gone| &mut gone.team));
    let ties = draft.shape.stages.iter_mut().flat_map(|stage| stage.ties_mut());
    let entrants_of_ties = ties.flat_map(|tie| [&mut tie.entrants.home, &mut tie.entrants.away]);
    let others = others.chain(entrants_of_ties.flat_map(|entrant| &mut entrant.team));
    slots.extend(others.chain(draft.lots.iter_mut().flatten()).map(|team| (team, None)));

    let mut settled = HashMap::<Name, Name>::default();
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
            let plays_here = |&id: &_| entrants.teams.contains(&app.teams.name(id));
            let by_name =
                app.team_in(info.team_set, team).filter(|id| knows_nations || plays_here(id));
            // A club may well be called POR, so a code counts only for a team that plays here.
            let by_code =
                || app.teams_with_code(team).into_iter().find(|id| is_of_nations || plays_here(id));
            let stored = app.teams.with_key(info.team_set, &team.key());
            let id = match stored.or(by_name.or_else(by_code).filter(|_| !is_exact)) {
                Some(id) => id,
                None => {
                    let coded = nations::with_code(team).into_iter().find(|_| is_of_nations);
                    let nation = nations::named(team).or(coded).filter(|_| knows_nations);
                    let name = nation.map_or(team.clone(), |nation| Name::known(nation.name));
                    if let Some(known) = entrants.spellings.meant_by(&name.key()) {
                        app.notices.push(Importing::LookalikeTeam {
                            file: batch.file.clone(),
                            name: name.clone(),
                            known: known.clone(),
                        });
                    }
                    // A published file spells each of its teams in one way.
                    if entrants.may_be_misspelt
                        && batch.publisher.is_none()
                        && !is_exact
                        && nation.is_none()
                    {
                        entrants.spellings.add(name.key(), name.clone());
                    }
                    store::teams::insert(&mut app.db, &mut app.teams, &name, false)?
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
