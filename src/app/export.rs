//! A tournament as a match file, or as a calendar.

use super::App;
use super::organise::tournaments::participant;
use super::rules::rulebook::Origin;
use super::scope::Covering;
use crate::error::{Error, Result};
use crate::formats::{export, match_file};
use crate::model::{EventKind, Match, Name, TeamSetId, Tournament};
use crate::notice::Planning;
use crate::present::calendar::{self, EventIds};
use crate::present::matches::Viewer;
use crate::present::text::harmless;
use crate::remedy::Remedy;
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, team_sets};

/// The named tournament, or the only one that the user has.
fn to_export(app: &mut App, name: Option<&str>, kinds: &[EventKind]) -> Result<Tournament> {
    let covering = name.map_or(Covering::Usual, |name| Covering::Tournament(name.into()));
    let scope = app.scope(&covering)?;
    if !scope.is_single() {
        return Err(Error::usage("say which tournament to export").hint(Remedy::ChooseTournament));
    }
    Ok(app.load(&scope, kinds)?.swap_remove(0))
}

/// The tournament's matches as a calendar: all, or one team's.
pub fn calendar(app: &mut App, name: Option<&str>, team: Option<&Name>) -> Result<String> {
    let tournament = to_export(app, name, &[])?;
    let team = match team {
        Some(team) => Some(participant(app, &tournament.info, team)?),
        None => None,
    };
    let is_wanted =
        |game: &&Match| team.as_ref().is_none_or(|team| game.teams.side_of(team).is_some());
    let (dated, undated): (Vec<_>, Vec<_>) =
        tournament.all_matches().filter(is_wanted).partition(|game| game.date.is_some());
    let slug = tournament.info.slug.to_string();
    if dated.is_empty() {
        return Err(Error::new(format!(
            "no match of {} has a date",
            team.as_deref().unwrap_or(&app.called(&tournament.info))
        ))
        .hint(Remedy::PlanFirst { slug }));
    } else if !undated.is_empty() {
        app.notices.push(Planning::NotInCalendar { matches: undated.len() });
    }
    let viewer = Viewer::of(&tournament);
    let views: Vec<_> = dated.into_iter().map(|game| viewer.view(game.clone())).collect();
    let ids = EventIds::of(&tournament, &app.db.identity()?);
    Ok(calendar::write(&tournament.info, &ids, team.as_ref(), &views, chrono::Utc::now()))
}

/// For writing several calendars of one tournament.
pub fn event_ids(app: &mut App, name: &str) -> Result<EventIds> {
    let tournament = to_export(app, Some(name), &[])?;
    Ok(EventIds::of(&tournament, &app.db.identity()?))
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
    let mut tournament = to_export(app, name, EventKind::ALL)?;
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
