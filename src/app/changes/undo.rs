//! Undoing a change, and redoing it. Both need [`crate::app::Access::Restore`].

use super::obstacles::Later;
use super::view;
use crate::app::App;
use crate::app::fans::mood;
use crate::app::sharing::{Right, forbidden};
use crate::error::{Error, ErrorKind, Result};
use crate::model::ChangeId;
use crate::notice::Logging;
use crate::present::changes::ChangeView;
use crate::present::notices;
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::store::log::{self, Change, Footprint, Step, Taken, Which};
use crate::store::{festivals, shapes};

/// Undoes the change with this number, or else the newest that stands. One that is undone already
/// is left as it is.
pub fn undo(app: &mut App, id: Option<ChangeId>) -> Result<ChangeView> {
    app.visitor.require(Right::Organise)?;
    let change = find(app, id)?;
    if change.is_undone {
        app.notices.push(Logging::NoChange);
        return Ok(view(&change));
    }
    if !app.may_reverse(&change)? {
        return Err(forbidden(
            "that team plays in other tournaments too, so only the database's owner can undo this",
        ));
    }
    if !change.stands() {
        return Err(refusal(&change, "the log has no rows to put back for it"));
    }
    let mut since = log::list(&mut app.db, Which::Since(change.made_in))?;
    since.order_by_key(|other| std::cmp::Reverse(other.id));
    let mut later = Later::default();
    since.iter().filter(|other| other.id > change.id).for_each(|other| later.add(other));
    if let Some(obstacle) = later.obstacle_to(app, &change)? {
        return Err(blocked(app, &change, obstacle));
    }
    // Otherwise the database is just as this change left it, and its old rows are all that is needed.
    let has_moved_on = !later.is_empty() || since.iter().any(|other| other.is_out_of_turn);
    let orphans = if has_moved_on { app.db.orphans()? } else { 0 };

    app.db.start_recording(Step { change: change.id, is_undo: true })?;
    put_back(app, &change, false, &change.footprint)?;
    if has_moved_on {
        rederive(app, &change, orphans)?;
    }
    let (footprint, _) = app.db.finish_recording()?;
    let author = app.author();
    log::mark_undone(&mut app.db, change.id, &author, has_moved_on, &footprint)?;
    let undone = ChangeView { undone: true, ..view(&change) };
    app.tell_on_site(Logging::Undid { deed: change.deed });
    Ok(undone)
}

fn find(app: &mut App, id: Option<ChangeId>) -> Result<Change> {
    let which = match id {
        Some(id) => Which::Page { of: None, guest: None, up_to: Some(id), most: 1 },
        None => Which::NewestStanding,
    };
    let found = log::list(&mut app.db, which)?.pop();
    let found = found.filter(|change| id.is_none_or(|id| id == change.id) && app.may_see(change));
    found.ok_or_else(|| {
        let missing =
            id.map_or("there is nothing to undo".into(), |id| format!("there is no change {id}"));
        Error::not_found(missing).hint(Remedy::SeeChanges)
    })
}

/// Puts back the rows that a change, or its undo, replaced. The fans follow the goals.
fn put_back(app: &mut App, change: &Change, is_undo: bool, footprint: &Footprint) -> Result<()> {
    let earlier = mood::before_correction(app)?;
    let step = Step { change: change.id, is_undo };
    if let Some(Taken(table)) = log::restore(&mut app.db, step, footprint)? {
        let what = table.replace('_', " ");
        return Err(refusal(
            change,
            &format!("one of the {what} that it removed or renamed has been replaced since"),
        ));
    }
    app.reload_teams()?;
    mood::after_merge(app, earlier).map(drop)
}

/// Works out slots, walkovers and stages again, since later results may have built on the old ones.
/// `orphans` is how many rows referred to nothing before the undo.
fn rederive(app: &mut App, change: &Change, orphans: usize) -> Result<()> {
    shapes::sweep(&mut app.db)?;
    let is_needed = || refusal(change, "later changes depend on what it did");
    if app.db.orphans()? > orphans {
        return Err(is_needed());
    }
    if let Some(slug) = festivals::slug_shared_with_a_tournament(&mut app.db)? {
        return Err(refusal(change, &format!("a tournament and a festival would both be {slug}")));
    }
    change.tournaments.iter().for_each(|&tournament| app.touch(tournament));
    if change.footprint.trace("rule_sets").has_changes() {
        // Tournaments and other rule sets know a rule set only by its name.
        let book = app.rulebook()?;
        if book.names().any(|name| book.named(name).is_err()) {
            return Err(is_needed());
        }
        app.touch_those_with_own_rules()?;
    }
    app.reshape()
        .map_err(|error| if error.kind == ErrorKind::NotFound { is_needed() } else { error })?;
    shapes::sweep(&mut app.db)
}

fn refusal(change: &Change, why: &str) -> Error {
    let (id, what) = (change.id, notices::deed(&change.deed));
    let instead =
        change.deed.wording().map(|wording| wording.instead).filter(|way| !way.is_empty());
    Error::new(format!("change {id}, “{what}”, cannot be undone: {why}"))
        .of_kind(ErrorKind::Conflict)
        .hint(format!(
            "to reverse it without an undo, {}",
            instead.unwrap_or("correct it directly")
        ))
}

fn blocked(app: &App, change: &Change, obstacle: &Change) -> Error {
    if !app.may_see(obstacle) {
        return refusal(change, "a later change by the database's owner rests on it");
    }
    let why = format!("change {}, “{}”, rests on it", obstacle.id, notices::deed(&obstacle.deed));
    refusal(change, &why).hint(Remedy::UndoFirst { change: obstacle.id })
}

/// The change that was undone last, unless a new change has been made since.
pub(super) fn redoable(app: &mut App) -> Result<Option<Change>> {
    let Some(change) = log::list(&mut app.db, Which::LastUndone)?.pop() else { return Ok(None) };
    let since = log::list(&mut app.db, Which::Since(change.revision))?;
    let is_new = |other: &Change| other.made_in > change.revision && !other.footprint.is_empty();
    Ok((!since.iter().any(is_new) && app.may_reverse(&change)?).then_some(change))
}

/// Takes back the last undo. With a number, it refuses unless that undo was of this change.
pub fn redo(app: &mut App, id: Option<ChangeId>) -> Result<ChangeView> {
    app.visitor.require(Right::Organise)?;
    let change = redoable(app)?.filter(|change| id.is_none_or(|id| id == change.id));
    let change = change.ok_or_else(|| {
        Error::new("there is nothing to redo")
            .hint("an undo can be taken back only until the next new change")
    })?;
    put_back(app, &change, true, &change.undo_footprint)?;
    log::mark_redone(&mut app.db, change.id)?;
    let redone = ChangeView { undone: false, can_undo: true, ..view(&change) };
    app.tell_on_site(Logging::Redid { deed: change.deed });
    Ok(redone)
}
