//! Which tournament and festival a page belongs to, and what their organiser has posted there.

use crate::app::App;
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{Name, Slug};
use crate::store::festivals;

#[derive(Clone, Debug, Default)]
pub struct Whereabouts {
    /// Set for a page about one tournament.
    pub tournament: Option<(Slug, Name)>,
    /// The festival that the page is about, or that its tournament is part of.
    pub festival: Option<(Slug, Name)>,
    pub notices: Vec<Posted>,
}

#[derive(Clone, Debug)]
pub struct Posted {
    /// The tournament that it is for, on a page about several.
    pub addressee: Option<Name>,
    pub line: Name,
}

impl Whereabouts {
    /// The page's tournament, or else its festival.
    pub fn subject(&self) -> Option<&(Slug, Name)> {
        self.tournament.as_ref().or(self.festival.as_ref())
    }
}

impl App {
    /// A scope of several tournaments that are not a festival is nowhere in particular.
    pub fn whereabouts(&mut self, scope: &Scope) -> Result<Whereabouts> {
        let (tournament, festival) = match (&scope.festival, scope.tournaments.as_slice()) {
            (Some(festival), _) => (None, Some(festival.clone())),
            (None, [only]) => {
                (Some((only.slug.clone(), only.name.clone())), self.festival_of(only)?)
            }
            (None, _) => return Ok(Whereabouts::default()),
        };
        let mut notices = Vec::new();
        if let Some(festival) = &festival {
            let line = festivals::notice(&mut self.db, festival.id)?;
            notices.extend(line.map(|line| Posted { addressee: None, line }));
        }
        for info in &scope.tournaments {
            let addressee = tournament.is_none().then(|| info.name.clone());
            notices.extend(info.notice.clone().map(|line| Posted { addressee, line }));
        }
        let festival = festival.map(|festival| (festival.slug, festival.name));
        Ok(Whereabouts { tournament, festival, notices })
    }
}
