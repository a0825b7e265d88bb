//! Giving tournaments another set of teams, with their teams and players.

use foldhash::{HashMap, HashSet};

use super::players::merge_namesakes;
use crate::app::App;
use crate::app::fans::mood;
use crate::error::Result;
use crate::model::{Name, PlayerId, TeamId, TeamSetId, TournamentInfo};
use crate::notice::Naming;
use crate::sorting::Sorting;
use crate::store::team_sets::{self, SetKind, Spell};
use crate::store::teams::{self, Focus};
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, players};

/// Which set of teams a tournament is to use.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TeamsOf {
    /// One of its own.
    Separate,
    Tournament(String),
    Main,
}

/// Returns the set that the tournament then uses, which is in focus.
pub fn choose(app: &mut App, info: &TournamentInfo, wanted: &TeamsOf) -> Result<TeamSetId> {
    let target = match wanted {
        TeamsOf::Separate => None,
        TeamsOf::Tournament(name) if name == "main" && app.tournament_named(name)?.is_none() => {
            Some(TeamSetId::MAIN)
        }
        TeamsOf::Tournament(name) => Some(app.find_tournament(name)?.team_set),
        TeamsOf::Main => Some(TeamSetId::MAIN),
    };
    let sharing = tournaments::list(&mut app.db, Which::Using(info.team_set))?.len();
    let is_separate = sharing == 1 && info.team_set != TeamSetId::MAIN;
    let set = match target {
        None if is_separate => info.team_set,
        Some(set) if set == info.team_set => set,
        _ => {
            let own = Selection::one(info.id);
            let before = team_sets::teams_used_in(&mut app.db, &own)?;
            let set = move_to(app, std::slice::from_ref(info), target)?;
            let has_stayed = |team: &&TeamId| {
                app.teams.iter().any(|(id, _)| id == **team) && app.teams.set_of(**team) != set
            };
            if !before.is_empty() {
                let split = before.iter().filter(has_stayed).count();
                app.notices.push(Naming::TeamsMoved { teams: before.len(), split });
            }
            set
        }
    };
    app.teams.set_focus(Focus::Only(set));
    Ok(set)
}

pub fn create(app: &mut App, kind: SetKind, name: &Name) -> Result<TeamSetId> {
    let set = team_sets::insert(&mut app.db, kind, name)?;
    app.reload_teams()?;
    Ok(set)
}

/// Moves tournaments of one set into `target`, or into a new set. A team that also plays elsewhere
/// is split in two, and one that has a namesake in the target becomes that team.
pub fn move_to(
    app: &mut App,
    moving: &[TournamentInfo],
    target: Option<TeamSetId>,
) -> Result<TeamSetId> {
    let earlier = mood::before_correction(app)?;
    let mut set = team_sets::insert(&mut app.db, SetKind::Separate, &moving[0].name)?;
    let selection = Selection::Only(moving.iter().map(|info| info.id).collect());
    let teams = split_off(app, moving, &selection, set)?;
    app.reload_teams()?;
    if let Some(target) = target {
        join(app, &teams, target)?;
        set = target;
    }
    team_sets::assign(&mut app.db, &selection, set)?;
    players::sweep(&mut app.db)?;
    team_sets::sweep(&mut app.db)?;
    app.reload_teams()?;
    let fans = mood::after_merge(app, earlier)?;
    if fans > 0 {
        app.notices.push(Naming::FansStayed { fans });
    }
    Ok(set)
}

/// Puts the tournaments' teams in an empty set, and returns them.
fn split_off(
    app: &mut App,
    moving: &[TournamentInfo],
    selection: &Selection,
    set: TeamSetId,
) -> Result<Vec<TeamId>> {
    let db = &mut app.db;
    let mut staying = tournaments::list(db, Which::Using(moving[0].team_set))?;
    let moving: HashSet<_> = moving.iter().map(|info| info.id).collect();
    staying.retain(|info| !moving.contains(&info.id));
    let others = Selection::Only(staying.iter().map(|info| info.id).collect());
    let own_others =
        Selection::Only(staying.iter().filter(|info| !info.imported).map(|info| info.id).collect());
    let shared: HashSet<TeamId> = team_sets::teams_used_in(db, &others)?.into_iter().collect();
    let in_own_cups = team_sets::teams_used_in(db, &own_others)?;
    let spells = team_sets::spells_in(db, selection)?;

    let mut twins = HashMap::<TeamId, TeamId>::default();
    let mut teams = team_sets::teams_used_in(db, selection)?;
    for team in &mut teams {
        if shared.contains(team) {
            let twin = team_sets::split_team(db, *team, selection, set)?;
            twins.insert(std::mem::replace(team, twin), twin);
        } else {
            team_sets::move_team(db, *team, set)?;
        }
    }

    let mut needed: HashSet<PlayerId> = players::seen_in(db, &others, None)?.into_iter().collect();
    let seen_here: HashSet<PlayerId> = spells.iter().map(|spell| spell.player).collect();
    let mut going: Vec<Spell> = spells;
    for &team in twins.keys() {
        // Nothing shows which tournament a listed player who has not yet played belongs to.
        let idle = players::list(db, Some(team))?.into_iter();
        let idle: Vec<_> = idle
            .filter(|one| one.typed && !needed.contains(&one.id) && !seen_here.contains(&one.id))
            .collect();
        needed.extend(idle.iter().map(|one| one.id).filter(|_| in_own_cups.contains(&team)));
        going.extend(idle.iter().map(|one| Spell { player: one.id, team }));
    }
    let followed = team_sets::followed_players(db)?.into_iter();
    needed.extend(followed.filter(|spell| shared.contains(&spell.team)).map(|spell| spell.player));
    going.order_by_key(|spell| spell.player);
    for Spell { player, team } in going {
        let twin = twins.get(&team).copied();
        let spell = Spell { player, team: twin.unwrap_or(team) };
        if needed.contains(&player) {
            team_sets::split_player(db, spell, selection)?;
        } else if twin.is_some() {
            team_sets::move_player(db, spell)?;
        }
    }
    Ok(teams)
}

fn join(app: &mut App, newcomers: &[TeamId], target: TeamSetId) -> Result<()> {
    let mut taken = HashSet::default();
    for &team in newcomers {
        let name = app.teams.own_name(team);
        let namesake = app.teams.with_key(target, &name.key());
        // Two teams of one tournament must not become one through an alias.
        let is_free = |other: &TeamId| {
            let own_name = app.teams.own_name(*other).key();
            let has_rival =
                newcomers.iter().any(|&rival| app.teams.own_name(rival).key() == own_name);
            (own_name == name.key() || !has_rival) && taken.insert(*other)
        };
        match namesake.filter(is_free) {
            Some(namesake) => {
                let players: Vec<_> =
                    players::list(&mut app.db, Some(team))?.iter().map(|one| one.id).collect();
                teams::merge(&mut app.db, team, namesake)?;
                merge_namesakes(app, namesake, &players)?;
            }
            None => team_sets::move_team(&mut app.db, team, target)?,
        }
    }
    Ok(())
}
