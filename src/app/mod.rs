//! The operations, which the command line and the site share. Each runs in one transaction.

pub mod arguments;
pub mod backup;
pub mod changes;
pub mod competitions;
mod database;
pub mod export;
pub mod fans;
pub mod folder;
mod forecast;
pub mod front_page;
pub mod import;
pub mod lineage;
mod load;
pub mod maintenance;
pub mod names;
pub mod organise;
pub mod record;
pub mod reports;
mod reshape;
pub mod rules;
pub mod scope;
pub mod search;
pub mod sharing;
pub mod what_if;
pub mod writes;

pub use self::database::{Access, Database};
pub use crate::store::Interest;

use std::collections::BTreeMap;

use self::sharing::Visitor;
use crate::error::Result;
use crate::model::{Realm, TournamentId};
use crate::notice::Notices;
use crate::store::teams::{Focus, Teams};
use crate::store::{self, Db};

/// What an operation works with.
pub struct App {
    db: Db,
    teams: Teams,
    /// The tournaments whose stored shape may be out of date.
    touched: BTreeMap<TournamentId, reshape::Touch>,
    caller: Caller,
    visitor: Visitor,
    /// All that a guest can see. It is looked up for each operation, since a festival's tournaments
    /// may change while it is shared.
    shared: Option<Realm>,
    access: Access,
    pub intent: writes::Intent,
    pub notices: Notices,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Caller {
    #[default]
    Terminal,
    /// A request must never make the server open a file, nor depend on its environment.
    Site,
}

impl App {
    /// After teams have been renamed, merged or moved.
    fn reload_teams(&mut self) -> Result<()> {
        let seen = sharing::seen(self.shared.as_ref());
        self.teams = store::teams::load(&mut self.db, self.teams.focus(), &seen)?;
        Ok(())
    }

    fn on(mut db: Db, access: Access, caller: Caller, visitor: Visitor) -> Result<Self> {
        let (shared, focus) = match visitor.share() {
            Some(share) => share.look_up(&mut db).map(|(realm, focus)| (Some(realm), focus))?,
            None => (None, Focus::default()),
        };
        let teams = store::teams::load(&mut db, focus, &sharing::seen(shared.as_ref()))?;
        Ok(Self {
            db,
            teams,
            touched: BTreeMap::new(),
            caller,
            visitor,
            shared,
            access,
            intent: writes::Intent::default(),
            notices: Notices::default(),
        })
    }
}

/// Whether a name that looks like a slip for a known one may be created all the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NewNames {
    #[default]
    Checked,
    AsTyped,
}
