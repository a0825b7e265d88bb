//! Adding and changing a match, for the `match` commands and for the scoring page alike.

use super::definition::Write;
use super::done::Done;
use crate::app::organise::tournaments::participant;
use crate::app::record::match_edit::MatchEdit;
use crate::app::record::matches;
use crate::app::sharing::Right;
use crate::app::{App, NewNames};
use crate::error::Result;
use crate::model::{Match, MatchId, Name, Score, Side, Status};
use crate::notice::{Deed, Fact, deed};
use crate::present::matches::{MatchView, result_in_words, standing, summary, timing};

pub struct NewMatch {
    pub tournament: Option<String>,
    pub teams: [Name; 2],
    pub edit: MatchEdit,
    pub new_names: NewNames,
    /// Whether a team that has no match in the tournament yet may play more than a friendly.
    pub takes_newcomers: bool,
}

impl Write for NewMatch {
    const RIGHT: Right = Right::Organise;
    type Outcome = MatchView;

    fn apply(self, app: &mut App) -> Result<Done<MatchView>> {
        let info = app.write_target(self.tournament.as_deref())?;
        let mut newcomers = Vec::new();
        // A guest must not draw the teams of other tournaments into this one.
        if !self.takes_newcomers || !app.visitor.has(Right::Own) {
            let refused = |team: &Name| Some((team.key(), participant(app, &info, team).err()?));
            newcomers.extend(self.teams.iter().filter_map(refused));
        }
        let new_names = if newcomers.is_empty() { self.new_names } else { NewNames::AsTyped };
        let view = matches::add(app, info, self.teams, &self.edit, new_names)?;
        let is_slot = |key: &String| {
            Side::BOTH.iter().any(|&side| {
                view.game.placeholders[side].as_ref().is_some_and(|slot| slot.key() == *key)
            })
        };
        if let Some((_, refusal)) =
            newcomers.into_iter().find(|(key, _)| !view.friendly && !is_slot(key))
        {
            return Err(refusal);
        }
        let deed = deed!("added-match", "added {game}", game = Fact::scoreline(&view.game); instead "remove the match");
        Ok(Done::saying(deed, format!("Added match {}", summary(&view)), view))
    }
}

pub struct ChangeMatch {
    pub id: MatchId,
    pub edit: MatchEdit,
}

impl Write for ChangeMatch {
    const RIGHT: Right = Right::Score;
    type Outcome = MatchView;

    fn apply(self, app: &mut App) -> Result<Done<MatchView>> {
        let calls_off = |status: Status| status.is_called_off() || status == Status::Postponed;
        if self.edit.touches_timetable() || self.edit.status.is_some_and(calls_off) {
            app.visitor.require(Right::Organise)?;
        }
        change(app, self.id, |app| matches::edit(app, self.id, &self.edit))
    }
}

/// Runs an operation on a match. What it did and what it lost are read from the match before and after.
pub(super) fn change(
    app: &mut App,
    id: MatchId,
    operation: impl FnOnce(&mut App) -> Result<MatchView>,
) -> Result<Done<MatchView>> {
    let before = matches::stored(app, id)?;
    app.visitor.require_changing(&before)?;
    let view = operation(app)?;
    let (line, after) = (format!("Match {}", summary(&view)), view.game.clone());
    let result = |game: &Match| result_in_words(game);
    // Goals that come during play, and the final whistle, add to a result and replace none.
    let stood = !before.status.is_pending()
        || before
            .score
            .is_some_and(|score| score != Score::default() && Some(score) != after.score);
    let appointment = |game: &Match| {
        (game.date.is_some() || game.listing.kick_off.is_some() || game.listing.pitch.is_some())
            .then(|| timing(game))
    };
    let done = Done::saying(deed(&before, &after), line, view)
        .replacing("the result", result(&before).filter(|_| stood), result(&after))
        .replacing("the kick-off", appointment(&before), appointment(&after))
        .replacing("the referee", before.listing.referee.as_ref(), after.listing.referee.as_ref())
        .replacing("the stage", before.phase.stage.as_ref(), after.phase.stage.as_ref())
        .replacing("the group", before.phase.group.as_ref(), after.phase.group.as_ref())
        .replacing("the matchday", before.listing.round, after.listing.round);
    Ok(match loss(&before, &after) {
        None => done,
        loss => done.removing(loss),
    })
}

fn deed(before: &Match, after: &Match) -> Deed {
    let (pairing, result) = (Fact::pairing(after), Fact::result(after));
    let is_rescheduled = before.status == Status::Postponed && after.status == Status::Scheduled;
    let has_new_result = standing(before) != standing(after);
    match (before.status, after.status) {
        _ if timing(before) != timing(after) && (is_rescheduled || !has_new_result) => {
            deed!("moved-match", "moved {game}: {timing}", game = pairing, timing = Fact::timing(after); instead "move the match again")
        }
        _ if !has_new_result => {
            deed!("edited-match", "corrected the details of {game}", game = Fact::scoreline(after))
        }
        (Status::Scheduled | Status::Postponed, Status::InPlay) => {
            deed!("kicked-off", "kick-off: {game}", game = pairing)
        }
        (was, Status::InPlay) if was != Status::InPlay => {
            deed!("reopened", "reopened {game}", game = Fact::scoreline(after); instead "finish the match again")
        }
        (_, Status::Scheduled) => deed!("put-back", "{game} is still to be played", game = pairing),
        (_, Status::Finished) => {
            deed!("finished", "full time: {result}", result = result; instead "correct the result")
        }
        _ => deed!("settled", "{result}", result = result; instead "correct the result"),
    }
}

/// What a change has thrown away, beyond what it plainly says.
fn loss(before: &Match, after: &Match) -> Option<String> {
    let has_new_result = (before.status, before.score) != (after.status, after.score);
    match (before.status, after.status) {
        (Status::Awarded, _) if has_new_result => {
            Some(format!("the awarded {}", before.scoreline()))
        }
        (_, Status::Awarded) if has_new_result && before.has_begun() => {
            Some(format!("the score {}", before.scoreline()))
        }
        (Status::Finished, Status::InPlay) => before.shootout.map(|_| "its shoot-out".into()),
        _ => None,
    }
}
