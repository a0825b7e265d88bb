//! Teams: listing, adding, aliases and merging.

use serde::Serialize;

use crate::app::fans::mood;
use crate::app::import::merge_twins;
use crate::app::scope::Scope;
use crate::app::{App, NewNames};
use crate::error::{Error, Result};
use crate::model::{Name, TeamId, nations};
use crate::remedy::Remedy;
use crate::store::matches::{self, Which};
use crate::store::{Selection, teams, withdrawals};

#[derive(Clone, Debug, Default, Serialize)]
pub struct TeamView {
    pub name: Name,
    pub code: Option<&'static str>,
    pub aliases: Vec<Name>,
}

fn view(app: &App, team: TeamId) -> TeamView {
    let name = app.teams.name(team);
    let nation = nations::named(&name);
    let built_in = nation.into_iter().flat_map(|nation| nation.other_names()).map(Name::known);
    let aliases = app.teams.aliases(team).cloned().chain(built_in).collect();
    TeamView { code: nation.and_then(|nation| nation.codes().next()), aliases, name }
}

/// Those that play in the scope, or every team if it is everything.
pub async fn list(app: &mut App, scope: &Scope) -> Result<Vec<TeamView>> {
    let ids = match &scope.selection {
        Selection::All => app.teams.iter().map(|(id, _)| id).collect(),
        selection => teams::playing_in(&mut app.db, selection).await?,
    };
    let mut views: Vec<TeamView> = ids.into_iter().map(|id| view(app, id)).collect();
    views.sort_by_cached_key(|team| team.name.key());
    Ok(views)
}

/// With [`NewNames::AsTyped`], even a nation's code or other name becomes a team of its own.
pub async fn add(app: &mut App, name: &Name, new: NewNames) -> Result<TeamView> {
    let known = app.teams.iter().count();
    let team = match (new, app.teams.with_key(&name.key())) {
        (NewNames::AsTyped, None) => teams::insert(&mut app.db, &mut app.teams, name, true).await?,
        _ => app.team(name, &Selection::All, new).await?,
    };
    app.notices.take();
    if app.teams.iter().count() == known {
        return Err(Error::new(format!("there is already a team {}", app.teams.name(team)))
            .hint(Remedy::SeeOtherNames));
    }
    Ok(view(app, team))
}

pub async fn alias(app: &mut App, team: &Name, alias: &Name) -> Result<TeamView> {
    let team = app.find_team(team, &Selection::All).await?;
    match app.team_named(alias) {
        Some(other) if other != team => {
            return Err(Error::new(format!("\"{alias}\" already means {}", app.teams.name(other)))
                .hint(Remedy::MergeTeams));
        }
        Some(_) => {}
        None => teams::add_alias(&mut app.db, team, alias).await?,
    }
    app.teams = teams::load(&mut app.db).await?;
    Ok(view(app, team))
}

/// Corrects the name of a team that plays in one tournament only. No alias is kept of a slip.
pub(in crate::app) async fn rename_local(app: &mut App, team: &Name, name: &Name) -> Result<()> {
    let id = app.teams.id(team)?;
    if teams::tournaments_of(&mut app.db, id).await?.len() > 1 {
        let error = Error::new(format!("{team} play in other tournaments too, under that name"));
        return Err(error.in_field("team").hint("draw it again with a name of their own"));
    }
    if app.team_named(name).is_some_and(|other| other != id) {
        let error = Error::new(format!("the name {name} is taken"));
        return Err(error.in_field("new_name").hint("choose another"));
    }
    teams::rename(&mut app.db, id, name).await?;
    app.teams = teams::load(&mut app.db).await?;
    Ok(())
}

/// Makes two teams one. The name of `from` lives on as an alias.
pub async fn merge(app: &mut App, from: &Name, into: &Name) -> Result<TeamView> {
    let all = Selection::All;
    let (from, into) = (app.find_team(from, &all).await?, app.find_team(into, &all).await?);
    let old_name = app.teams.name(from);
    if from == into {
        return Err(Error::new(format!("both names already mean {old_name}"))
            .hint("name two different teams"));
    }
    if let Some(met) =
        matches::load(&mut app.db, &app.teams, Which::Of(&all, from, Some(into)), &[]).await?.pop()
    {
        return Err(Error::new(format!(
            "they play each other in match {}, {}",
            met.game.id,
            met.game.pairing()
        ))
        .hint("a team cannot play itself; if that match is a mistake, remove it first"));
    }
    refuse_one_withdrawn(app, [from, into]).await?;
    let earlier = mood::before_correction(app).await?;
    let newcomers: Vec<_> = app.roster(&[from]).await?.iter().map(|player| player.id).collect();
    let renamed = matches::load(&mut app.db, &app.teams, Which::Of(&all, from, None), &[]).await?;
    teams::merge(&mut app.db, from, into).await?;
    teams::add_alias(&mut app.db, into, &old_name).await?;
    app.teams = teams::load(&mut app.db).await?;
    super::players::merge_namesakes(app, into, &newcomers).await?;
    merge_twins(app, &renamed).await?;
    for tournament in teams::tournaments_of(&mut app.db, into).await? {
        app.touch(tournament);
    }
    mood::after_merge(app, earlier).await?;
    Ok(view(app, into))
}

/// Its withdrawal would spread to the other team's matches.
async fn refuse_one_withdrawn(app: &mut App, [one, other]: [TeamId; 2]) -> Result<()> {
    let all = withdrawals::list(&mut app.db, &app.teams, &Selection::All).await?;
    for (gone, staying) in [(one, other), (other, one)] {
        let left =
            |team, id| all.iter().any(|(from, it)| *from == id && it.team == app.teams.name(team));
        let mut theirs = teams::tournaments_of(&mut app.db, staying).await?.into_iter();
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
