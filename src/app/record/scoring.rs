//! What is done to a match from the side of the pitch: who may, on what they saw, and what is
//! asked first.

use super::event_edit::{self, GoalEdit};
use super::events::{self, NewEvent};
use super::match_edit::MatchEdit;
use super::matches;
use crate::app::App;
use crate::app::fans::mood::OnNegative;
use crate::app::journal::{self, refuse_stale};
use crate::app::sharing::Right;
use crate::error::{Error, ErrorKind, Result};
use crate::model::*;
use crate::notice::{Deed, Mood, Recording};
use crate::present::events::goal_details;
use crate::present::matches::{standing, timing};
use crate::remedy::Remedy;
use crate::store;

pub enum Action {
    KickOff,
    Record(Box<NewEvent>),
    Detail(EventId, Box<GoalEdit>),
    TakeBack(EventId),
    FinalWhistle {
        shootout: Option<Score>,
    },
    /// The whole result, in place of any other.
    Result {
        score: Score,
        shootout: Option<Score>,
        extra_time: bool,
    },
    Forfeit(Absent),
    Reopen,
    /// It has not kicked off after all.
    PutBack,
    CallOff(Status),
    Move {
        date: Option<Date>,
        kick_off: Option<KickOff>,
        pitch: Option<Name>,
    },
    Remove,
}

/// What the form showed of the match, in words. A program may leave it out.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    pub pairing: Option<String>,
    pub state: Option<String>,
    /// The goal whose details are being given.
    pub goal: Option<String>,
    /// The user has been told what would be lost.
    pub is_confirmed: bool,
}

impl Action {
    fn right(&self) -> Right {
        match self {
            Self::CallOff(_) | Self::Move { .. } | Self::Remove => Right::Organise,
            _ => Right::Score,
        }
    }

    /// What it would throw away, beyond what it plainly says.
    fn loss(&self, game: &Match) -> Option<String> {
        let award =
            (game.status == Status::Awarded).then(|| format!("the awarded {}", game.scoreline()));
        match self {
            Self::Remove => Some(format!("the match {}", game.scoreline())),
            Self::Reopen => award.or(game.shootout.map(|_| "its shoot-out".into())),
            Self::Result { .. } | Self::CallOff(_) => award,
            Self::Forfeit(_) => {
                award.or(game.has_begun().then(|| format!("the score {}", game.scoreline())))
            }
            _ => None,
        }
    }
}

pub fn act(app: &mut App, id: MatchId, seen: &Seen, action: Action) -> Result<()> {
    app.visitor.require(action.right())?;
    let (info, StoredMatch { game, .. }) = app.find_match(id)?;
    app.visitor.require_scoring(&game)?;
    if matches!(action, Action::TakeBack(event) if game.events.iter().all(|other| other.id != event))
    {
        return journal::note(app, &info, Deed::Nothing);
    }
    check_seen(app, &game, seen, &action)?;
    if game.status.is_called_off() {
        // Only who may call a match off may take that back.
        app.visitor.require(Right::Organise)?;
    }
    refuse_out_of_turn(&game, seen, &action)?;
    if let Some(loss) = action.loss(&game).filter(|_| !seen.is_confirmed) {
        let question = Error::new(format!("this would remove {loss}")).of_kind(ErrorKind::Conflict);
        return Err(question.hint(Remedy::ConfirmLoss));
    }
    journal::logged(app, &info, |app| carry_out(app, game, action))
}

/// Goals and cards of a match in play do not get in each other's way, so two people may record them.
fn check_seen(app: &mut App, game: &Match, seen: &Seen, action: &Action) -> Result<()> {
    refuse_stale(seen.pairing.as_deref(), &game.pairing())?;
    if let Action::Detail(id, _) = action {
        refuse_stale(seen.goal.as_deref(), &goal_details(&event_in(game, *id)?))?;
    }
    let now = if matches!(action, Action::Move { .. }) { timing(game) } else { standing(game) };
    let outcome = refuse_stale(seen.state.as_deref(), &now);
    match (action, &seen.state) {
        (Action::Record(_), Some(saw)) if game.status == Status::InPlay && outcome.is_err() => {
            if game.score != Some(Score::default()) {
                app.notices.push(Recording::ChangedMeanwhile { saw: saw.clone() });
            }
            Ok(())
        }
        (Action::Detail(..) | Action::TakeBack(_), _) if game.status == Status::InPlay => Ok(()),
        _ => outcome,
    }
}

fn refuse_out_of_turn(game: &Match, seen: &Seen, action: &Action) -> Result<()> {
    let is_blank = game.status == Status::InPlay
        && game.events.is_empty()
        && game.score == Some(Score::default());
    let (why, remedy) = match action {
        Action::KickOff if !game.is_to_start() => {
            ("it is not waiting to kick off", "look at it again")
        }
        Action::FinalWhistle { .. }
            if !game.status.is_pending() && game.status != Status::Finished =>
        {
            ("it is not being played", "reopen it first")
        }
        // Only someone who has seen that it is over may correct it.
        Action::TakeBack(_) if !game.status.is_pending() && seen.state.is_none() => {
            ("this match is over", "reopen it to take a goal back")
        }
        Action::PutBack if !is_blank => {
            ("this match is not a goalless one in play", "undo its goals first")
        }
        Action::Remove if !game.events.is_empty() => {
            ("this match has goals or cards", "undo those first")
        }
        _ => return Ok(()),
    };
    Err(Error::new(format!("{why}: {}", standing(game))).hint(remedy))
}

fn carry_out(app: &mut App, game: Match, action: Action) -> Result<Deed> {
    let with_status = |status| MatchEdit { status: Some(status), ..MatchEdit::default() };
    let (edit, deed): (MatchEdit, fn(Box<Match>) -> Deed) = match action {
        Action::Record(mut new) => {
            // A goal in a finished match names one of its score, and never raises that.
            (new.actors.match_id, new.amend) = (Some(game.id), game.status.is_pending());
            return record(app, *new);
        }
        Action::Detail(id, edit) => {
            event_in(&game, id)?;
            event_edit::edit_goal(app, id, *edit)?;
            let game = matches::get(app, game.id)?.game;
            return Ok(Deed::Detailed(game.clone().into(), event_in(&game, id)?));
        }
        Action::TakeBack(id) => {
            let event = event_in(&game, id)?;
            event_edit::remove(app, id, &[event.kind], !event.live && !game.status.is_pending())?;
            return Ok(Deed::TookBack(matches::get(app, game.id)?.game.into(), event));
        }
        Action::Forfeit(by) => {
            return Ok(Deed::Settled(
                matches::forfeit(app, game.id, &Name::known(by.as_str()))?.game.into(),
            ));
        }
        Action::Remove => {
            return Ok(Deed::Removed(matches::remove(app, game.id)?.view.game.into()));
        }
        Action::KickOff => (with_status(Status::InPlay), Deed::KickedOff),
        Action::Reopen => (with_status(Status::InPlay), Deed::Reopened),
        Action::PutBack => (with_status(Status::Scheduled), Deed::PutBack),
        Action::CallOff(status) => (with_status(status), Deed::Settled),
        Action::FinalWhistle { shootout } => (
            MatchEdit { shootout: shootout.map(Some), ..with_status(Status::Finished) },
            Deed::Settled,
        ),
        Action::Result { score, shootout, extra_time } => {
            // A shoot-out whose kicks are unknown has no boxes to be in.
            let is_untold =
                shootout.is_none() && game.shootout.is_some_and(|old| old.kicks.is_none());
            let edit = MatchEdit {
                score: Some(score),
                shootout: (!is_untold).then_some(shootout),
                extra_time: Some(extra_time).filter(|&now| now != game.went_to_extra_time()),
                ..with_status(Status::Finished)
            };
            (edit, Deed::Settled)
        }
        Action::Move { date, kick_off, pitch } => {
            let listing = Listing { kick_off, pitch, ..Listing::default() };
            let status = (game.status == Status::Postponed).then_some(Status::Scheduled);
            (MatchEdit { date, listing, status, ..MatchEdit::default() }, Deed::Moved)
        }
    };
    Ok(deed(matches::edit(app, game.id, &edit)?.game.into()))
}

pub fn match_of(app: &mut App, event: EventId) -> Result<MatchId> {
    store::events::match_of(&mut app.db, event)?
        .ok_or_else(|| Error::not_found("there is no such goal or card"))
}

fn event_in(game: &Match, id: EventId) -> Result<Event> {
    let event = game.events.iter().find(|event| event.id == id).cloned();
    event.ok_or_else(|| Error::not_found("that is no longer among the events of this match"))
}

/// A goal between two teams that are only named, which starts their match if need be.
pub fn record_anywhere(app: &mut App, new: NewEvent) -> Result<MatchId> {
    app.visitor.require(Right::Own)?;
    let (info, mut id) = (app.write_target(new.actors.tournament.as_deref())?, MatchId::default());
    journal::logged(app, &info, |app| {
        let deed = record(app, new)?;
        if let Deed::Recorded(game, _) = &deed {
            id = game.id;
        }
        Ok(deed)
    })?;
    Ok(id)
}

fn record(app: &mut App, mut new: NewEvent) -> Result<Deed> {
    // A guest knows nothing of the fans, and must not be stopped by them.
    if !app.visitor.has(Right::Own) {
        new.on_negative = OnNegative::Floor;
    }
    let recorded = events::add(app, new)?;
    recorded.fans.into_iter().for_each(|crowd| app.notices.push(Mood::Moved { crowd }));
    let game = matches::get(app, recorded.event.match_id)?.game;
    let event = event_in(&game, recorded.event.id)?;
    Ok(Deed::Recorded(game.into(), event))
}
