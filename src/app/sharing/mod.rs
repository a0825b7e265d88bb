//! Who may see and do what, when a tournament or a festival is shared.

mod hidden_tables;
pub mod links;
pub mod whereabouts;

use crate::app::App;
use crate::error::{Error, ErrorKind, Result};
use crate::model::{Link, LinkRole, Match, Name, Realm, Slug, TournamentId};
use crate::store::teams::Focus;
use crate::store::{Db, Selection, festivals, tournaments};

/// A tournament or a festival that is open to others.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Share {
    pub slug: Slug,
    /// The slug is a festival's, and stands for whichever tournaments that has at the time.
    pub is_festival: bool,
    /// Viewers see players' names.
    pub names: bool,
}

impl Share {
    /// What it opens now, which is nothing once it has been removed, and the teams that play there.
    pub(super) fn look_up(&self, db: &mut Db) -> Result<(Realm, Focus)> {
        let slug = self.slug.as_str();
        let found = if self.is_festival {
            let festival = festivals::list(db, festivals::Which::Slug(slug))?.pop();
            festival.map(|festival| (Realm::from(&festival), Focus::on(&festival.tournaments)))
        } else {
            let info = tournaments::list(db, tournaments::Which::Slug(slug))?.pop();
            info.map(|info| (Realm::from(&info), Focus::Only(info.team_set)))
        };
        Ok(found.unwrap_or((Realm::default(), Focus::on(&[]))))
    }
}

/// The tournaments that can be seen by the guest of a realm, or else by the owner.
pub(super) fn seen(shared: Option<&Realm>) -> Selection {
    shared.map_or(Selection::All, |realm| Selection::Only(realm.tournaments.clone()))
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Visitor {
    /// Whoever is at this machine, while nothing is shared.
    #[default]
    Owner,
    /// Anyone at all once something is shared, with the link that they hold.
    Guest(Share, Option<Link>),
}

/// Each includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Right {
    /// Of a guest: what is shared, without its players.
    Read,
    ReadNames,
    Score,
    Organise,
    /// Everything in the database.
    Own,
}

impl Visitor {
    pub fn share(&self) -> Option<&Share> {
        match self {
            Self::Owner => None,
            Self::Guest(share, _) => Some(share),
        }
    }

    pub fn shared_festival(&self) -> Option<&Slug> {
        self.share().filter(|share| share.is_festival).map(|share| &share.slug)
    }

    pub fn link(&self) -> Option<&Link> {
        match self {
            Self::Owner => None,
            Self::Guest(_, link) => link.as_ref(),
        }
    }

    pub fn has(&self, right: Right) -> bool {
        let most = match self {
            Self::Owner => Right::Own,
            Self::Guest(_, Some(Link { role: LinkRole::Organiser, .. })) => Right::Organise,
            Self::Guest(_, Some(Link { role: LinkRole::Scorer, .. })) => Right::Score,
            Self::Guest(Share { names: true, .. }, None) => Right::ReadNames,
            Self::Guest(Share { names: false, .. }, None) => Right::Read,
        };
        right <= most
    }

    pub fn require(&self, right: Right) -> Result<()> {
        let why = match right {
            _ if self.has(right) => return Ok(()),
            Right::Score => "this needs a scorer's link that has not been revoked",
            Right::Organise => "this needs the organiser's link",
            Right::Read | Right::ReadNames | Right::Own => "this is not shared",
        };
        Err(forbidden(why))
    }

    pub fn pitch(&self) -> Option<&Name> {
        self.link()?.pitch.as_ref()
    }

    /// For a match of a tournament that it can see.
    pub fn may_score(&self, game: &Match) -> bool {
        let is_its_pitch =
            |own: &Name| game.listing.pitch.as_ref().is_some_and(|pitch| pitch.key() == own.key());
        self.has(Right::Score) && self.pitch().is_none_or(is_its_pitch)
    }

    pub fn require_scoring(&self, game: &Match) -> Result<()> {
        self.require(Right::Score)?;
        if self.may_score(game) {
            Ok(())
        } else {
            Err(forbidden("this match is not on your pitch"))
        }
    }

    /// Only someone who may call a match off may change one that is called off.
    pub(in crate::app) fn require_changing(&self, game: &Match) -> Result<()> {
        self.require_scoring(game)?;
        if game.status.is_called_off() { self.require(Right::Organise) } else { Ok(()) }
    }
}

pub fn forbidden(why: &str) -> Error {
    Error::new(why).of_kind(ErrorKind::Forbidden)
}

/// To a guest, whatever is not shared looks like what does not exist.
pub(in crate::app) fn unseen(what: &str) -> Error {
    Error::not_found(format!("there is no such {what} here"))
}

impl App {
    pub fn visitor(&self) -> &Visitor {
        &self.visitor
    }

    pub(in crate::app) fn can_see(&self, tournament: TournamentId) -> bool {
        self.shared.as_ref().is_none_or(|realm| realm.tournaments.contains(&tournament))
    }

    pub(in crate::app) fn all_seen(&self) -> Selection {
        seen(self.shared.as_ref())
    }

    /// The festival of this slug, or else the tournament.
    pub(in crate::app) fn find_realm(&mut self, name: &str) -> Result<Realm> {
        match self.festival_named(name)? {
            Some(festival) => Ok(Realm::from(&festival)),
            None => Ok(Realm::from(&self.find_tournament(name)?)),
        }
    }
}
