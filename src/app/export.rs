//! A tournament as a match file, and a tournament or a festival as a calendar.

use super::App;
use super::organise::tournaments::participant;
use super::rules::rulebook::Origin;
use super::scope::{Covering, Scope};
use crate::error::{Error, Result};
use crate::formats::{export, match_file};
use crate::model::{EventKind, Match, Name, TeamSetId, Tournament};
use crate::notice::Planning;
use crate::present::calendar::{self, EventIds, Sources};
use crate::present::matches::Viewer;
use crate::present::text::harmless;
use crate::remedy::Remedy;
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, team_sets};

/// The named tournament or festival, or the only tournament that the user has.
fn to_export(app: &mut App, name: Option<&str>) -> Result<Scope> {
    let covering = name.map_or(Covering::Usual, |name| Covering::Tournament(name.into()));
    let scope = app.scope(&covering)?;
    if !scope.is_single() && scope.festival.is_none() {
        return Err(Error::usage("say which tournament to export").hint(Remedy::ChooseTournament));
    }
    Ok(scope)
}

/// The matches of a tournament or a festival as a calendar: all, or one team's.
pub fn calendar(app: &mut App, name: Option<&str>, team: Option<&Name>) -> Result<String> {
    let mut scope = to_export(app, name)?;
    let team = match (team, scope.single()) {
        (None, _) => None,
        (Some(team), Ok(info)) => Some(participant(app, info, team)?),
        (Some(team), Err(_)) => {
            let id = app.find_team(team, &scope.selection)?;
            let set = app.teams.set_of(id);
            scope.take_out(|info| info.team_set != set);
            Some(app.teams.own_name(id))
        }
    };
    app.show_own_names_in_festivals()?;
    let is_wanted =
        |game: &&Match| team.as_ref().is_none_or(|team| game.teams.side_of(team).is_some());
    let (tournaments, mut views) = (app.load(&scope, &[])?, Vec::new());
    for tournament in &tournaments {
        let viewer = Viewer::of(tournament);
        views.extend(
            tournament.all_matches().filter(is_wanted).map(|game| viewer.view(game.clone())),
        );
    }
    let (dated, undated): (Vec<_>, Vec<_>) =
        views.into_iter().partition(|view| view.date.is_some());
    if dated.is_empty() {
        let (called, hint) = match &scope.festival {
            Some(festival) => {
                (app.festival_called(festival), Remedy::from("plan the festival's timetable first"))
            }
            None => {
                let info = scope.single()?;
                (app.called(info), Remedy::PlanFirst { slug: info.slug.to_string() })
            }
        };
        let why = format!("no match of {} has a date", team.as_deref().unwrap_or(&called));
        return Err(Error::new(why).hint(hint));
    } else if !undated.is_empty() {
        app.notices.push(Planning::NotInCalendar { matches: undated.len() });
    }
    let sources = sources_of(app, &scope, &tournaments)?;
    Ok(calendar::write(&sources, team.as_ref(), &dated, chrono::Utc::now()))
}

/// For writing several calendars of one tournament or festival.
pub fn calendar_sources(app: &mut App, scope: &Scope) -> Result<Sources> {
    let tournaments = app.load(scope, &[])?;
    sources_of(app, scope, &tournaments)
}

fn sources_of(app: &mut App, scope: &Scope, all: &[Tournament]) -> Result<Sources> {
    let database = app.db.identity()?;
    let source = |one: &Tournament| (one.info.clone(), EventIds::of(one, &database));
    let name = Name::known(scope.label_by_name());
    Ok(Sources { name, tournaments: all.iter().map(source).collect() })
}

/// The tournament as the text of a match file. What could not be imported again is refused.
pub fn match_file(app: &mut App, name: Option<&str>) -> Result<String> {
    let json = serde_json::to_string_pretty(&document(app, name)?).map_err(Error::internal)?;
    // What `harmless` writes is also a JSON escape, so the values stay the same.
    let text = harmless(&(json + "\n"));
    match_file::check_size(&text).map_err(|cause| {
        Error::new(format!("this export could not be imported again: {}", cause.message))
            .hint("make a backup of the database instead")
    })?;
    Ok(text)
}

fn document(app: &mut App, name: Option<&str>) -> Result<export::Document> {
    let info = to_export(app, name)?.single()?.clone();
    let mut tournament = app.load_one(info, EventKind::ALL)?;
    // The file has the withdrawals, from which these follow again.
    tournament.matches.iter_mut().for_each(Match::undo_walkover);
    let typed = app.ledger(&Selection::one(tournament.info.id))?.typed;
    for stage in tournament.shape.stages.iter_mut().filter(|stage| stage.is_guessed()) {
        let has_typed = stage.fixtures().any(|fixture| typed.contains(&fixture.game));
        stage.stated.typed |= has_typed;
    }
    let book = app.rulebook()?;
    let rules = match tournament.info.rules.as_ref().map(|name| book.named(name)).transpose()? {
        Some(set) if set.origin == Origin::Stored => Some(set.flattened(&book)?),
        set => set.map(|set| set.label.into()),
    };
    let set = tournament.info.team_set;
    let is_separate = set != TeamSetId::MAIN && team_sets::of_clubs(&mut app.db)? != Some(set);
    let mut teams_of = None;
    if is_separate {
        let sharing = tournaments::list(&mut app.db, Which::Using(set))?;
        teams_of = sharing.into_iter().min_by_key(|info| info.id).map(|first| first.slug);
    }
    Ok(export::Document { tournament, rules, teams_of })
}
