//! What every page has around its content: who reads it, where its links lead, and its messages.

use std::fmt::Display;
use std::sync::Arc;

use askama::Template;
use foldhash::HashMap;

use super::fields::{Fields, with_query};
use super::problem::Problem;
use super::reply::{Line, PageNotices};
use super::visit::Visit;
use crate::app::App;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::links::Token;
use crate::app::sharing::whereabouts::Whereabouts;
use crate::app::sharing::{Right, Share, Visitor};
use crate::error::{Error, Result};
use crate::model::{Name, Publisher, Revision};
use crate::present::display_names::{DisplayNames, Teams};
use crate::present::links::{FileNames, Links, Reach};
pub use crate::present::links::{festival_path, tournament_path};

/// A page that extends `base.html`.
pub trait Framed: Template {
    fn chrome(&self) -> &Chrome;
    fn chrome_mut(&mut self) -> &mut Chrome;
}

macro_rules! framed {
    ($($page:ty),+) => {$(
        impl $crate::web::chrome::Framed for $page {
            fn chrome(&self) -> &Chrome {
                &self.chrome
            }

            fn chrome_mut(&mut self) -> &mut Chrome {
                &mut self.chrome
            }
        }
    )+};
}
pub(super) use framed;

#[derive(Clone, Default)]
pub struct Chrome {
    pub visitor: Visitor,
    pub display_names: DisplayNames,
    /// What the change that led here had to say.
    pub said: PageNotices,
    pub sent: Option<Sent>,
    /// The state of the database that the page shows, which its forms send back.
    pub revision: Revision,
    pub scoring_path: String,
    pub credits: Vec<&'static str>,
    /// The kind of the teams that the page is about.
    pub teams: Teams,
    pub whereabouts: Whereabouts,
    /// The names by which links find the teams that are not in the main set.
    pub full_names: HashMap<Name, Name>,
    /// Set in a published site, whose pages are files in one folder.
    pub files: Option<Arc<Files>>,
}

pub struct Files {
    pub name: Name,
    pub made: String,
    /// Those of each tournament, and of the festival if it is one, by slug.
    pub names: HashMap<String, FileNames>,
}

/// The front page of what is shared.
pub fn share_path(share: &Share) -> String {
    let path = if share.is_festival { festival_path } else { tournament_path };
    path(share.slug.as_str())
}

/// A form that was refused.
#[derive(Clone)]
pub struct Sent {
    form: String,
    pub path: String,
    pub fields: Fields,
    pub problem: Problem,
}

impl Sent {
    pub fn new(form: &str, path: &str, fields: Fields, error: &Error, visitor: &Visitor) -> Self {
        Self { form: form.into(), path: path.into(), fields, problem: Problem::new(error, visitor) }
    }
}

/// What is in one form's boxes, and what is wrong with one of them.
#[derive(Clone, Copy, Default)]
pub struct Form<'a> {
    fields: Option<&'a Fields>,
    problem: Option<&'a Problem>,
}

impl Chrome {
    pub fn of(visit: &Visit) -> Self {
        Self {
            visitor: visit.visitor.clone(),
            sent: visit.sent.clone(),
            scoring_path: visit.scoring_path(),
            ..Self::default()
        }
    }

    /// Notes what the page is about, for its credits and its links.
    pub fn credit(&mut self, app: &mut App, scope: &Scope) -> Result<()> {
        self.teams = Teams::of(&scope.tournaments);
        self.credits = app.publishers(scope)?.into_iter().map(Publisher::credit).collect();
        self.place(app, scope)
    }

    /// Notes the tournament or the festival of the page, for its notices and its way back.
    pub fn place(&mut self, app: &mut App, scope: &Scope) -> Result<()> {
        self.whereabouts = app.whereabouts(scope)?;
        Ok(())
    }

    /// The same by name, with its scope.
    pub fn place_in(&mut self, app: &mut App, name: &str) -> Result<Scope> {
        let scope = app.scope(&Covering::Tournament(name.into()))?;
        self.place(app, &scope).map(|()| scope)
    }

    /// Whether the page is about a whole festival, so that each match must say its age group.
    pub fn is_of_festival(&self) -> bool {
        self.whereabouts.tournament.is_none() && self.whereabouts.festival.is_some()
    }

    /// The slug of the page's tournament or festival.
    pub fn slug(&self) -> &str {
        self.whereabouts.subject().map_or("", |(slug, _)| slug.as_str())
    }

    pub fn subject_name(&self) -> &str {
        self.whereabouts.subject().map_or("", |(_, name)| name.as_str())
    }

    /// The front page of the page's tournament or festival.
    pub fn subject_url(&self) -> String {
        if self.is_of_festival() {
            self.festival_url(self.slug())
        } else {
            self.tournament_url(self.slug())
        }
    }

    /// The page of all its matches.
    pub fn matches_url(&self) -> String {
        let page = if self.is_of_festival() { "programme" } else { "fixtures" };
        match &self.files {
            None => format!("{}/{page}", self.subject_url()),
            Some(files) => format!("{}{page}.html", files.names[self.slug()].prefix),
        }
    }

    /// Where a guest's page that has nothing else to follow asks for the notices.
    pub fn notices_url(&self) -> Option<String> {
        let is_needed = self.is_served() && !self.is_owner() && !self.slug().is_empty();
        is_needed.then(|| with_query("/notices", &[("tournament", self.slug())]))
    }

    pub fn screen_url(&self) -> String {
        with_query("/screen", &[("tournament", self.slug())])
    }

    pub fn is_served(&self) -> bool {
        self.files.is_none()
    }

    pub fn is_owner(&self) -> bool {
        self.visitor.has(Right::Own)
    }

    pub fn may_organise(&self) -> bool {
        self.visitor.has(Right::Organise)
    }

    pub fn may_score(&self) -> bool {
        self.visitor.has(Right::Score)
    }

    pub fn asset(&self, name: &str) -> String {
        if self.is_served() { super::assets::url(name) } else { name.into() }
    }

    pub fn tournament_url(&self, slug: impl Display) -> String {
        match &self.files {
            None => tournament_path(&slug.to_string()),
            Some(files) => files.names[&slug.to_string()].front.clone(),
        }
    }

    pub fn festival_url(&self, slug: impl Display) -> String {
        if self.is_served() { festival_path(&slug.to_string()) } else { "index.html".into() }
    }

    /// The form of a write, with one box filled in.
    pub fn write_url(&self, name: &str, field: &str, value: impl Display) -> String {
        with_query(&format!("/changes/{name}"), &[(field, &value.to_string())])
    }

    pub fn tournament_name(&self, slug: impl Display) -> String {
        self.display_names.name(slug)
    }

    pub fn links(&self) -> Links<'_> {
        let reach = match &self.files {
            Some(files) => Reach::Files(&files.names),
            None if self.is_owner() => Reach::Everything(&self.full_names),
            None => Reach::SharedTournament,
        };
        let tournament = self.whereabouts.tournament.as_ref().map(|(slug, _)| slug.as_str());
        Links { display_names: &self.display_names, reach, teams: self.teams, tournament }
    }

    /// The page of its matches on one pitch.
    pub fn pitch_url(&self, pitch: &Name) -> String {
        match &self.files {
            None => with_query(&self.matches_url(), &[("pitch", pitch)]),
            Some(files) => format!("{}.html", files.names[self.slug()].pitches[pitch]),
        }
    }

    /// A message's link, if it leads anywhere that this reader may go.
    pub fn link_of<'a>(&self, line: &'a Line) -> Option<&'a (String, String)> {
        let may_follow = |(_, path): &&(String, String)| {
            self.is_owner()
                || path.starts_with("/live") && self.may_score()
                || (path.contains("/manage") || path.ends_with("/plan")) && self.may_organise()
        };
        line.link.as_ref().filter(may_follow)
    }

    /// A new one for each form that is shown.
    pub fn key(&self) -> askama::Result<String> {
        Ok(Token::random()
            .map_err(|error| askama::Error::custom(error.to_string()))?
            .as_str()
            .into())
    }

    /// As it was sent, if it is the one that was refused.
    pub fn form(&self, name: impl AsRef<str>) -> Form<'_> {
        let sent = self.sent.as_ref().filter(|sent| sent.form == name.as_ref());
        Form { fields: sent.map(|sent| &sent.fields), problem: sent.map(|sent| &sent.problem) }
    }

    /// For a page that is all one form.
    pub fn form_of<'a>(&'a self, fields: &'a Fields) -> Form<'a> {
        Form { fields: Some(fields), problem: self.sent.as_ref().map(|sent| &sent.problem) }
    }
}

impl Form<'_> {
    pub fn was_sent(&self) -> bool {
        self.fields.is_some()
    }

    pub fn fields(&self) -> Option<&Fields> {
        self.fields
    }

    pub fn value(&self, name: impl AsRef<str>, usual: impl Display) -> String {
        self.fields.map_or_else(|| usual.to_string(), |fields| fields.text(name.as_ref()).into())
    }

    pub fn is_ticked(&self, name: impl AsRef<str>, usual: impl std::borrow::Borrow<bool>) -> bool {
        self.fields.map_or(*usual.borrow(), |fields| fields.has(name.as_ref()))
    }

    /// What is wrong with a box, and how to mend it.
    pub fn mistake(&self, name: impl AsRef<str>) -> Option<String> {
        let problem = self.problem.filter(|problem| problem.field == Some(name.as_ref()))?;
        let hints = problem
            .hints
            .iter()
            .filter(|hint| !hint.text.is_empty())
            .map(|hint| format!(" {}.", hint.text.trim_end_matches('?')));
        Some(format!("{}.{}", problem.message, hints.collect::<String>()))
    }
}
