//! Telling whether a form was filled in for something that is no longer so.
//!
//! A page carries the database's revision at the time it was shown. Its form is out of date only if
//! a change since then overlaps what the form does, so people on other pitches are no obstacle.

use crate::app::App;
use crate::error::{Error, ErrorKind, Result};
use crate::model::{EventId, Match, MatchId, Revision, Status};
use crate::notice::Recording;
use crate::present::notices;
use crate::store::log::{self, Change, Facet, Footprint, Which};

pub fn revision(app: &mut App) -> Result<Revision> {
    log::revision(&mut app.db)
}

/// The changes and undos that the sender of the form has not seen, newest first.
fn unseen(app: &mut App) -> Result<Vec<Change>> {
    let Some(seen) = app.intent.seen else { return Ok(Vec::new()) };
    let mut all = log::list(&mut app.db, Which::Since(seen))?;
    // One that has come and gone since has left nothing to see.
    all.retain(|change| !(change.is_undone && change.made_in > seen));
    Ok(all)
}

fn last_footprint(change: &Change) -> &Footprint {
    if change.is_undone { &change.undo_footprint } else { &change.footprint }
}

fn refusal(app: &App, change: &Change) -> Error {
    let what = notices::deed(&change.deed);
    let by = match &change.undone_by {
        _ if !app.may_see(change) => String::new(),
        Some(by) => format!(" ({by} undid “{what}”)"),
        None => format!(" ({}: “{what}”)", change.made_by),
    };
    Error::new(format!("this has changed since you opened the page{by}"))
        .of_kind(ErrorKind::Conflict)
        .hint("look again, and repeat it if it still holds")
}

fn refuse_any(app: &mut App, matters: impl Fn(&Footprint) -> bool) -> Result<()> {
    match unseen(app)?.iter().find(|change| matters(last_footprint(change))) {
        Some(change) => Err(refusal(app, change)),
        None => Ok(()),
    }
}

/// `own` is the footprint of what the form has just done.
pub(in crate::app) fn refuse_stale(app: &mut App, own: &Footprint) -> Result<()> {
    refuse_any(app, |theirs| own.overlaps(theirs))
}

/// Refuses a form whose sender has not seen a match's present teams, or its latest play.
pub fn refuse_unseen_play(app: &mut App, game: MatchId) -> Result<()> {
    refuse_any(app, |theirs| {
        [Facet::Teams, Facet::Play].iter().any(|&facet| theirs.changes_match(game, facet))
    })
}

/// Two people may record the events of one match in play. So a form for such an event is out of date
/// only if the teams have changed, or the event that it corrects. If it adds an event after someone
/// else's goal, it gets a warning, since both may have recorded the same goal.
/// In a match that is not in play, any play that its sender has not seen makes it out of date.
pub fn judge_event_form(app: &mut App, game: &Match, corrected: Option<EventId>) -> Result<()> {
    if game.status != Status::InPlay {
        return refuse_unseen_play(app, game.id);
    }
    let game = game.id;
    refuse_any(app, |theirs| {
        theirs.changes_match(game, Facet::Teams)
            || corrected.is_some_and(|event| theirs.changes_event(event))
    })?;
    let unseen = unseen(app)?;
    let is_goal = |change: &Change| change.stands() && change.footprint.scores_in(game);
    if corrected.is_none()
        && let Some(goal) = unseen.into_iter().find(|change| is_goal(change) && app.may_see(change))
    {
        app.notices.push(Recording::ChangedMeanwhile { by: goal.made_by, deed: goal.deed });
    }
    app.intent.seen = None;
    Ok(())
}
