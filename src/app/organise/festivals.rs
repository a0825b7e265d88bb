//! Adding, changing and finding festivals.

use serde::Serialize;

use super::tournaments::{self, TeamsOf, TournamentEdit};
use crate::app::sharing::unseen;
use crate::app::{App, Caller};
use crate::error::{Error, Result};
use crate::limits::FESTIVAL_TOURNAMENTS;
use crate::model::{Festival, Name, NoticeLine, Slug, TournamentInfo};
use crate::remedy::Remedy;
use crate::store::festivals::{self, Which};
use crate::store::tournaments as stored_tournaments;
use crate::text::prose::quoted;
use crate::text::spelling::{key, nearest};

#[derive(Clone, Debug, Default, Serialize)]
pub struct FestivalView {
    pub slug: Slug,
    pub name: Name,
    pub tournaments: Vec<Slug>,
}

impl From<&Festival> for FestivalView {
    fn from(festival: &Festival) -> Self {
        let tournaments = festival.tournaments.iter().map(|info| info.slug.clone()).collect();
        Self { slug: festival.slug.clone(), name: festival.name.clone(), tournaments }
    }
}

/// What to set on a festival. `None` leaves a setting as it is.
#[derive(Clone, Debug, Default)]
pub struct FestivalEdit {
    pub name: Option<Name>,
    /// All of them, in order.
    pub tournaments: Option<Vec<String>>,
    pub notice: Option<NoticeLine>,
}

impl App {
    /// Those that the visitor can see.
    pub fn festivals(&mut self) -> Result<Vec<Festival>> {
        self.visible_festivals(Which::All)
    }

    pub fn festival_named(&mut self, name: &str) -> Result<Option<Festival>> {
        Ok(self.visible_festivals(Which::Slug(&name.trim().to_lowercase()))?.pop())
    }

    /// The site shows no slugs, so its forms take a festival's name.
    pub(in crate::app) fn festival_titled(&mut self, name: &str) -> Result<Option<Festival>> {
        let mut all = self.festivals()?;
        all.retain(|festival| self.caller == Caller::Site && festival.name.key() == key(name));
        Ok(all.pop().filter(|_| all.is_empty()))
    }

    /// The festival that a tournament is part of, if the visitor can see it.
    pub fn festival_of(&mut self, tournament: &TournamentInfo) -> Result<Option<Festival>> {
        Ok(self.visible_festivals(Which::With(tournament.id))?.pop())
    }

    fn visible_festivals(&mut self, which: Which<'_>) -> Result<Vec<Festival>> {
        let mut all = festivals::list(&mut self.db, which)?;
        all.retain(|one| self.shared.as_ref().is_none_or(|realm| realm.festival == Some(one.id)));
        all.iter_mut().for_each(|one| one.tournaments.retain(|info| self.can_see(info.id)));
        Ok(all)
    }

    pub fn find_festival(&mut self, name: &str) -> Result<Festival> {
        if let Some(festival) = self.festival_named(name)? {
            return Ok(festival);
        } else if self.visitor.share().is_some() {
            return Err(unseen("festival"));
        }
        let all = self.festivals()?;
        Err(Error::not_found(format!("there is no festival {}", quoted(name)))
            .hint(Remedy::SeeFestivals)
            .suggest(nearest(name, all.iter().map(|festival| festival.slug.as_str()))))
    }

    /// The organiser's line for every page of a festival.
    pub fn notice_of(&mut self, festival: &Festival) -> Result<Option<Name>> {
        festivals::notice(&mut self.db, festival.id)
    }

    /// For an import, which creates many tournaments at once.
    pub(in crate::app) fn refuse_festivals_slugs(&mut self, new: &[TournamentInfo]) -> Result<()> {
        let all = self.festivals()?;
        match new.iter().find(|info| all.iter().any(|festival| festival.slug == info.slug)) {
            Some(info) => self.refuse_taken_slug(&info.slug),
            None => Ok(()),
        }
    }

    /// What a message calls a festival. A terminal gets the slug, which its commands take.
    pub(in crate::app) fn festival_called(&self, festival: &Festival) -> String {
        match self.caller {
            Caller::Terminal => festival.slug.to_string(),
            Caller::Site => festival.name.to_string(),
        }
    }

    /// Tournaments and festivals share their slugs, since `-t` and `--share` take either.
    pub(super) fn refuse_taken_slug(&mut self, slug: &Slug) -> Result<()> {
        let by_slug = stored_tournaments::Which::Slug(slug.as_str());
        let holder = match stored_tournaments::list(&mut self.db, by_slug)?.pop() {
            Some(info) => format!("tournament {}", self.called(&info)),
            None => match festivals::list(&mut self.db, Which::Slug(slug.as_str()))?.pop() {
                Some(festival) => format!("festival {}", self.festival_called(&festival)),
                None => return Ok(()),
            },
        };
        Err(Error::new(format!("there is already a {holder}")).hint(Remedy::ChooseOtherSlug))
    }
}

pub(in crate::app) fn add(app: &mut App, slug: &Slug, settings: &FestivalEdit) -> Result<Festival> {
    app.refuse_taken_slug(slug)?;
    festivals::insert(&mut app.db, slug, &Name::known(slug.as_str()))?;
    edit(app, slug.as_str(), settings)
}

pub(in crate::app) fn edit(app: &mut App, name: &str, edit: &FestivalEdit) -> Result<Festival> {
    let mut festival = app.find_festival(name)?;
    festival.name = edit.name.clone().unwrap_or(festival.name);
    if let Some(names) = &edit.tournaments {
        let members =
            members(app, &festival, names).map_err(|error| error.in_field("tournaments"))?;
        for newcomer in members.iter().filter(|info| !festival.tournaments.contains(info)) {
            join(app, newcomer)?;
        }
        festival.tournaments = members;
    }
    festivals::update(&mut app.db, &festival)?;
    if let Some(NoticeLine(line)) = &edit.notice {
        festivals::set_notice(&mut app.db, festival.id, line.as_ref())?;
    }
    app.find_festival(festival.slug.as_str())
}

/// Makes a tournament the last of a festival's.
pub(in crate::app) fn admit(app: &mut App, name: &str, newcomer: &Slug) -> Result<Festival> {
    let mut slugs = FestivalView::from(&app.find_festival(name)?).tournaments;
    slugs.push(newcomer.clone());
    let tournaments = Some(slugs.iter().map(Slug::to_string).collect());
    edit(app, name, &FestivalEdit { tournaments, ..FestivalEdit::default() })
}

fn members(app: &mut App, festival: &Festival, names: &[String]) -> Result<Vec<TournamentInfo>> {
    if names.len() > FESTIVAL_TOURNAMENTS {
        let why = format!("a festival has {FESTIVAL_TOURNAMENTS} tournaments at most");
        return Err(Error::new(why).hint("make two festivals of them"));
    }
    let mut members = Vec::new();
    for name in names {
        let info = app.find_tournament(name.trim())?;
        let called = app.called(&info);
        if members.contains(&info) {
            return Err(
                Error::new(format!("{called} is listed twice")).hint("list each tournament once")
            );
        }
        if let Some(other) = app.festival_of(&info)?.filter(|other| other.id != festival.id) {
            let why = format!("{called} is part of the festival {}", app.festival_called(&other));
            return Err(Error::new(why).hint("take it out of that festival first"));
        }
        members.push(info);
    }
    Ok(members)
}

/// A club's under-8s and under-10s go by one name, but are two teams.
fn join(app: &mut App, newcomer: &TournamentInfo) -> Result<()> {
    let settings =
        TournamentEdit { teams_of: Some(TeamsOf::Separate), ..TournamentEdit::default() };
    tournaments::edit(app, newcomer.slug.as_str(), &settings)?;
    app.notices.forget_moved_teams();
    Ok(())
}

/// Its tournaments stay, each with its teams and its timetable.
pub(in crate::app) fn remove(app: &mut App, name: &str) -> Result<Festival> {
    let festival = app.find_festival(name)?;
    festivals::remove(&mut app.db, festival.id)?;
    Ok(festival)
}
