//! What a user may set on a match, and whether it makes sense.

use crate::error::{Error, Result};
use crate::formats::rounds::without_leg;
use crate::model::{Sound, *};
use crate::remedy::Remedy;

/// What to set on a match. `None` leaves a fact as it is.
#[derive(Clone, Debug, Default)]
pub struct MatchEdit {
    pub date: Option<Date>,
    pub stage: Option<Name>,
    pub group: Option<Name>,
    pub kind: Option<MatchKind>,
    pub listing: Listing,
    pub status: Option<Status>,
    pub score: Option<Score>,
    pub extra_time: Option<bool>,
    /// `Some(None)` removes it.
    pub shootout: Option<Option<Score>>,
    pub records: Option<Records>,
    /// With the status `Awarded` and the score that the rules give.
    pub forfeit: Option<Absent>,
}

impl MatchEdit {
    pub(super) fn touches_result(&self) -> bool {
        self.status.is_some() || self.score.is_some() || self.shootout.is_some()
    }

    pub(super) fn touches_timetable(&self) -> bool {
        self.date.is_some() || self.listing.kick_off.is_some() || self.listing.pitch.is_some()
    }

    /// Whether a shoot-out fits is for the caller to judge, since that may take the other leg.
    pub(in crate::app) fn apply(&self, game: &mut Match, shape: &Shape) -> Result<()> {
        game.date = self.date.or(game.date);
        game.listing = self.listing.clone().or(&game.listing);
        if self.stage.is_some() || self.group.is_some() {
            self.apply_phase(game, shape);
        }
        game.phase.kind = self.kind.or(game.phase.kind);
        if let (Some(false), Some(event)) = (self.extra_time, game.event_in_extra_time()) {
            return Err(Error::new(format!(
                "{} (id {}) is in extra time",
                event.label(),
                event.id
            ))
            .hint("correct its minute first; added time is written as in 90+2"));
        }
        game.extra_time = self.extra_time.or(game.extra_time);
        game.records = self.records.unwrap_or(game.records);
        if self.touches_result() { self.apply_result(game) } else { Ok(()) }
    }

    /// A new group keeps a table's stage; a new stage keeps the group unless it is a knockout.
    fn apply_phase(&self, game: &mut Match, shape: &Shape) {
        let old = game.phase.clone();
        let was_in_a_tie =
            shape.placings().get(&game.id).is_some_and(|(placing, _)| placing.tie.is_some());
        let stage = match self.stage.as_ref().map(without_leg) {
            Some((stage, leg)) => {
                game.listing.leg = self.listing.leg.or(leg);
                stage
            }
            None => old.stage.filter(|_| !was_in_a_tie),
        };
        let alone = shape.as_written(Phase::new(stage.clone(), None));
        let is_knockout = match shape.position_of(alone.stage.as_ref(), 0) {
            Some(index) => shape.stages[index].as_knockout().is_some(),
            None => Sound::of(alone.stage.as_ref()).is_knockout(),
        };
        let group =
            self.group.clone().or(old.group.filter(|_| !is_knockout && alone.group.is_none()));
        game.phase = shape.as_written(Phase::new(stage, group));
    }

    fn apply_result(&self, game: &mut Match) -> Result<()> {
        use Status::*;
        let (was, listed) = (game.status, game.listed_goals());
        let unplayed = |status| matches!(status, Scheduled | Postponed | Cancelled);
        let on_the_pitch = |status| matches!(status, InPlay | Finished | Abandoned);
        let status = self.status.unwrap_or(if self.score.is_some() && unplayed(was) {
            Finished
        } else {
            was
        });
        let is_blank = game.unlisted_goals() == Score::default() && game.shootout.is_none();
        if on_the_pitch(was) && !on_the_pitch(status) && !is_blank {
            game.set_result_aside();
        }
        let restored =
            game.set_aside.take_if(|_| on_the_pitch(status)).filter(|_| self.score.is_none());
        game.status = status;
        if self.score.is_some() || status != was {
            game.forfeit = self.forfeit.map(|by| Forfeit { by, cause: ForfeitCause::NoShow });
        }
        game.score = match (self.score, game.status) {
            (Some(_), status) if unplayed(status) => {
                return Err(
                    Error::usage(format!("a {status} match has no score")).hint(Remedy::DropScore)
                );
            }
            (Some(score), _) => Some(score),
            (None, Awarded) if was != Awarded => {
                return Err(
                    Error::usage("an awarded match needs its score").hint(Remedy::GiveScore)
                );
            }
            (None, Scheduled | Postponed) if listed != Score::default() => {
                return Err(Error::new(format!("match {} already has goals", game.id))
                    .hint("remove them first, or abandon the match"));
            }
            (None, status) if unplayed(status) => {
                Some(listed).filter(|&goals| goals != Score::default())
            }
            (None, status) if on_the_pitch(status) && !on_the_pitch(was) => {
                Some(listed + restored.map(|aside| aside.unlisted).unwrap_or_default())
            }
            (None, _) => game.score.or(Some(listed)),
        };
        game.check_goals_fit().map_err(|error| error.hint(Remedy::RemoveGoals))?;
        if let Some(kicks) = self.shootout {
            game.shootout = kicks.map(Shootout::from_kicks).transpose()?;
        } else if game.status != was && game.status != Finished {
            game.shootout = None;
        } else if let Some(aside) = restored {
            game.shootout = aside.shootout;
        }
        Ok(())
    }
}
