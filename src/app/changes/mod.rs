//! The log of changes: listing it, undoing and redoing, and telling whether a form is out of date.

mod obstacles;
mod receipts;
mod stale;
mod undo;

pub use self::receipts::{once, receipt};
pub(super) use self::stale::refuse_stale;
pub use self::stale::{judge_event_form, refuse_unseen_play, revision};
pub use self::undo::{redo, undo};

use self::obstacles::Later;
use super::sharing::Right;
use super::{App, Caller};
use crate::error::Result;
use crate::model::{ChangeId, Realm};
use crate::notice::Deed;
use crate::present::changes::ChangeView;
use crate::present::notices;
use crate::store::log::{self, Change, Footprint, NewChange, Which};
use crate::store::teams;

impl App {
    /// Who the log says made a change.
    pub(super) fn author(&self) -> String {
        match (self.caller, self.visitor.link()) {
            (Caller::Terminal, _) => "Command line".into(),
            (Caller::Site, None) => "This computer".into(),
            (Caller::Site, Some(link)) => link.label.to_string(),
        }
    }

    /// A guest may not rename a team by an undo once that team plays in another tournament too.
    fn may_reverse(&mut self, change: &Change) -> Result<bool> {
        if self.visitor.share().is_some() {
            for team in change.footprint.renamed_teams() {
                if teams::tournaments_of(&mut self.db, team)?.len() > 1 {
                    return Ok(false);
                }
            }
        }
        Ok(self.may_see(change))
    }

    /// A guest sees the changes that touch only what is shared, and that a guest could have made.
    fn may_see(&self, change: &Change) -> bool {
        self.shared.as_ref().is_none_or(|realm| {
            realm.encloses(change.festival, &change.tournaments) && !change.needs_owner
        })
    }
}

/// Logs a deed that is never to be undone, such as revoking a link.
pub(super) fn note(app: &mut App, realm: &Realm, deed: Deed) -> Result<()> {
    let tournament = realm.lone_tournament();
    let entry = NewChange {
        id: log::next_step(&mut app.db)?.change,
        made_by: &app.author(),
        deed: &deed,
        needs_owner: false,
        footprint: &Footprint::default(),
        copied_rows: 0,
        about: tournament.as_slice(),
        festival: realm.festival,
    };
    log::insert(&mut app.db, &entry)?;
    app.notices.push_first(deed);
    Ok(())
}

fn view(change: &Change) -> ChangeView {
    ChangeView {
        id: change.id,
        at: change.made_at.into(),
        by: change.made_by.clone(),
        tournament: change.slug.clone(),
        what: notices::deed(&change.deed),
        undone: change.is_undone,
        can_undo: false,
        undone_by: change.undone_by.clone(),
        can_redo: false,
        obstacle: None,
    }
}

/// At most `most` changes, newest first: those of one tournament, of a festival or of all, and none
/// after `up_to`.
pub fn list(
    app: &mut App,
    tournament: Option<&str>,
    up_to: Option<ChangeId>,
    most: usize,
) -> Result<Vec<ChangeView>> {
    app.visitor.require(Right::Organise)?;
    let realm = app.named_or_shared(tournament).map(|name| app.find_realm(&name)).transpose()?;
    let page = Which::Page {
        of: realm.as_ref(),
        guest: app.shared.as_ref(),
        up_to,
        most: most.try_into().unwrap_or(u32::MAX),
    };
    let shown = log::list(&mut app.db, page)?;
    let Some(oldest) = shown.last() else { return Ok(Vec::new()) };
    let all = log::list(&mut app.db, Which::From(oldest.id))?;
    let redoable = undo::redoable(app)?.map(|change| change.id);

    let (mut later, mut views) = (Later::default(), Vec::new());
    for change in &all {
        if shown.binary_search_by(|other| change.id.cmp(&other.id)).is_ok() {
            let obstacle = if change.stands() { later.obstacle_to(app, change)? } else { None };
            views.push(ChangeView {
                can_undo: change.stands() && obstacle.is_none() && app.may_reverse(change)?,
                can_redo: redoable == Some(change.id),
                obstacle: obstacle.map(|later| later.id),
                ..view(change)
            });
        }
        later.add(change);
    }
    Ok(views)
}
