//! Teams: listing, adding, aliases, renaming and merging.

use serde::Serialize;

use crate::app::fans::mood;
use crate::app::import::merge_duplicates;
use crate::app::organise::stages;
use crate::app::scope::Scope;
use crate::app::sharing::unseen;
use crate::app::{App, Caller, NewNames, record};
use crate::error::{Error, Result};
use crate::model::placeholder::is_to_be_decided;
use crate::model::{Match, Name, Side, TeamId};
use crate::notice::Naming;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::store::matches::{self, Which};
use crate::store::teams::Focus;
use crate::store::{Selection, teams, withdrawals};

#[derive(Clone, Debug, Default, Serialize)]
pub struct TeamView {
    #[serde(skip)]
    pub id: TeamId,
    pub name: Name,
    pub code: Option<&'static str>,
    pub aliases: Vec<Name>,
    /// The set of teams that it is in; `None` for the main one.
    pub set: Option<Name>,
}

fn view(app: &App, team: TeamId) -> TeamView {
    let nation = app.nation_of(team);
    let built_in = nation.into_iter().flat_map(|nation| nation.other_names()).map(Name::known);
    TeamView {
        id: team,
        name: app.teams.name(team),
        code: nation.and_then(|nation| nation.codes().next()),
        aliases: app.teams.aliases(team).cloned().chain(built_in).collect(),
        set: app.teams.set_name(app.teams.set_of(team)).cloned(),
    }
}

/// Those that play in the scope, or every team if it is everything.
pub fn list(app: &mut App, scope: &Scope) -> Result<Vec<TeamView>> {
    let ids = match &scope.selection {
        Selection::All => app.teams.iter().map(|(id, _)| id).collect(),
        selection => teams::playing_in(&mut app.db, selection)?,
    };
    let mut views: Vec<TeamView> = ids.into_iter().map(|id| view(app, id)).collect();
    views.order_by_cached_key(|team| team.name.key());
    Ok(views)
}

/// With [`NewNames::AsTyped`], even a nation's code or other name becomes a team of its own.
pub(in crate::app) fn add(app: &mut App, name: &Name, new: NewNames) -> Result<TeamView> {
    let (known, set) = (app.teams.iter().count(), app.teams.home());
    app.teams.set_focus(Focus::Only(set));
    let team = match (new, app.teams.with_key(set, &name.key())) {
        (NewNames::AsTyped, None) => teams::insert(&mut app.db, &mut app.teams, name, true)?,
        _ => app.team(name, &Selection::All, new)?,
    };
    app.notices.take();
    if app.teams.iter().count() == known {
        return Err(Error::new(format!("there is already a team {}", app.teams.name(team)))
            .hint(Remedy::SeeOtherNames));
    }
    Ok(view(app, team))
}

pub(in crate::app) fn alias(app: &mut App, team: &Name, alias: &Name) -> Result<TeamView> {
    let team = app.find_team(team, &Selection::All)?;
    match app.team_in(app.teams.set_of(team), alias) {
        Some(other) if other != team => {
            return Err(Error::new(format!("\"{alias}\" already means {}", app.teams.name(other)))
                .hint(Remedy::MergeTeams));
        }
        Some(_) => {}
        None => teams::add_alias(&mut app.db, team, alias)?,
    }
    app.reload_teams()?;
    Ok(view(app, team))
}

/// The old name lives on as an alias, so that a file which has it still means this team.
pub(in crate::app) fn rename(
    app: &mut App,
    tournament: Option<&str>,
    old: &Name,
    name: &Name,
) -> Result<TeamView> {
    app.among_teams_of(tournament)?;
    let team = match app.find_team(old, &Selection::All) {
        Ok(team) => team,
        Err(missing) => {
            return name_slot(app, tournament, old, name)?.ok_or(missing.in_field("team"));
        }
    };
    // A tournament's page, and its organiser's link, reach only that tournament's teams.
    if let Some(name) = tournament.filter(|_| app.caller == Caller::Site) {
        let here = Selection::one(app.find_tournament(name)?.id);
        if !teams::seen_in(&mut app.db, &here)?.contains(&team) {
            return Err(unseen("team").in_field("team"));
        }
    }
    let (old_name, set) = (app.teams.own_name(team), app.teams.set_of(team));
    if let Some(other) = app.team_in(set, name).filter(|&other| other != team) {
        // Another team's former name is free, unless a file may still call that team by it.
        let is_alias = app.teams.aliases(other).any(|alias| alias.key() == name.key());
        if !is_alias || teams::is_in_a_source(&mut app.db, other)? {
            let error = Error::new(format!("\"{name}\" already means {}", app.teams.name(other)));
            return Err(error
                .in_field("new_name")
                .hint("choose another name")
                .hint(Remedy::MergeTeams));
        }
    }
    let tournaments = teams::tournaments_of(&mut app.db, team)?.len();
    if tournaments > 1 && app.caller == Caller::Site {
        let error =
            Error::new(format!("{old_name} play in other tournaments too, under that name"));
        let way = "first give this tournament teams of its own, under Name and rules";
        return Err(error.in_field("team").hint(way));
    } else if tournaments > 1 {
        app.notices.push(Naming::RenamedEverywhere { team: name.clone(), tournaments });
    }
    teams::rename(&mut app.db, team, name)?;
    if old_name.key() != name.key() {
        teams::add_alias(&mut app.db, team, &old_name)?;
    }
    app.reload_teams()?;
    Ok(view(app, team))
}

/// Gives a team the place that a draw kept under a label such as `TBD 2`.
fn name_slot(
    app: &mut App,
    tournament: Option<&str>,
    label: &Name,
    name: &Name,
) -> Result<Option<TeamView>> {
    if !is_to_be_decided(label) {
        return Ok(None);
    }
    let known = stages::in_hand(app, tournament)?;
    let info = &known.info;
    let has_label = |game: &Match, side: Side| {
        game.team(side).is_none()
            && game.placeholders[side].as_ref().is_some_and(|own| own.key() == label.key())
    };
    let waiting = known.matches.iter().flat_map(|game| Side::BOTH.map(|side| (game, side)));
    let waiting: Vec<(&Match, Side)> =
        waiting.filter(|&(game, side)| has_label(game, side)).collect();
    if waiting.is_empty() {
        return Ok(None);
    }
    let team = app.team(name, &Selection::one(info.id), NewNames::AsTyped)?;
    let name = app.teams.name(team);
    let stage_of = known.shape.stage_of_each_match();
    for (game, side) in waiting {
        let is_taken = |other: &Match| {
            stage_of.get(&other.id) == stage_of.get(&game.id)
                && other.teams.side_of(&name).is_some()
        };
        if known.matches.iter().any(is_taken) || has_label(game, side.other()) {
            return Err(Error::new(format!(
                "{name} cannot take the place of \"{label}\" in match {}",
                game.id
            ))
            .hint(
                "name a team that is not in that stage yet, or add the match with both its teams",
            ));
        }
        let (_, stored) = app.find_match(game.id)?;
        let mut named = stored.game.clone();
        (named.teams[side], named.placeholders[side]) = (name.clone(), None);
        record::matches::save(app, &stored, &named)?;
    }
    Ok(Some(view(app, team)))
}

/// Makes two teams one. The name of `from` lives on as an alias.
pub(in crate::app) fn merge(app: &mut App, from: &Name, into: &Name) -> Result<TeamView> {
    let all = Selection::All;
    let (from, into) = (app.find_team(from, &all)?, app.find_team(into, &all)?);
    if app.teams.set_of(from) != app.teams.set_of(into) {
        let [from, into] = [from, into].map(|team| app.teams.full_name(team));
        return Err(Error::new(format!("{from} and {into} are in different sets of teams"))
            .hint(Remedy::ShareTeams));
    }
    app.teams.set_focus(Focus::Only(app.teams.set_of(into)));
    let old_name = app.teams.name(from);
    if from == into {
        return Err(Error::new(format!("both names already mean {old_name}"))
            .hint("name two different teams"));
    }
    if let Some(met) =
        matches::load(&mut app.db, &app.teams, Which::Of(&all, from, Some(into)), &[])?.pop()
    {
        return Err(Error::new(format!(
            "they play each other in match {}, {}",
            met.game.id,
            met.game.pairing()
        ))
        .hint("a team cannot play itself; if that match is a mistake, remove it first"));
    }
    refuse_one_withdrawn(app, [from, into])?;
    let earlier = mood::before_correction(app)?;
    let newcomers: Vec<_> = app.roster(&[from])?.iter().map(|player| player.id).collect();
    let renamed = matches::load(&mut app.db, &app.teams, Which::Of(&all, from, None), &[])?;
    teams::merge(&mut app.db, from, into)?;
    teams::add_alias(&mut app.db, into, &old_name)?;
    app.reload_teams()?;
    super::players::merge_namesakes(app, into, &newcomers)?;
    merge_duplicates(app, &renamed)?;
    for tournament in teams::tournaments_of(&mut app.db, into)? {
        app.touch(tournament);
    }
    mood::after_merge(app, earlier)?;
    Ok(view(app, into))
}

/// Its withdrawal would spread to the other team's matches.
fn refuse_one_withdrawn(app: &mut App, [one, other]: [TeamId; 2]) -> Result<()> {
    let all = withdrawals::list(&mut app.db, &app.teams, &Selection::All)?;
    for (gone, staying) in [(one, other), (other, one)] {
        let left =
            |team, id| all.iter().any(|(from, it)| *from == id && it.team == app.teams.name(team));
        let mut theirs = teams::tournaments_of(&mut app.db, staying)?.into_iter();
        if theirs.any(|id| left(gone, id) && !left(staying, id)) {
            let [gone, staying] = [gone, staying].map(|team| app.teams.name(team));
            return Err(Error::new(format!(
                "{gone} withdrew from a tournament that {staying} plays in"
            ))
            .hint(format!("reinstate {gone} first")));
        }
    }
    Ok(())
}
