//! What a user may set on a match, and whether it makes sense.

use crate::error::{Error, Result};
use crate::formats::rounds::without_leg;
use crate::model::*;
use crate::remedy::Remedy;

/// What to set on a match. `None` leaves a fact as it is.
#[derive(Clone, Debug, Default)]
pub struct MatchEdit {
    pub date: Option<Date>,
    pub stage: Option<Name>,
    pub group: Option<Name>,
    pub kind: Option<MatchKind>,
    pub friendly: Option<bool>,
    pub listing: Listing,
    /// `Some(None)` takes the referee off.
    pub referee: Option<Option<Name>>,
    pub status: Option<Status>,
    pub score: Option<Score>,
    pub half_time: Option<Score>,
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

    pub(in crate::app) fn touches_timetable(&self) -> bool {
        self.date.is_some()
            || self.listing.kick_off.is_some()
            || self.listing.pitch.is_some()
            || self.referee.is_some()
    }

    /// Whether a shoot-out fits is for the caller to judge, since that may take the other leg.
    pub(in crate::app) fn apply(&self, game: &mut Match, shape: &Shape) -> Result<()> {
        self.apply_listing(game);
        if self.stage.is_some() || self.group.is_some() {
            self.apply_phase(game, shape);
        }
        let kind = self.kind.filter(|&kind| kind != MatchKind::Friendly);
        game.phase.kind = kind.or(game.phase.kind);
        game.friendly = self.friendly.or((kind != self.kind).then_some(true)).or(game.friendly);
        if game.friendly.is_none() && StageNameHints::of(game.phase.stage.as_ref()).is_friendly() {
            game.friendly = Some(true);
        }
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
        if self.touches_result() {
            self.apply_result(game)?;
        }
        match self.half_time {
            Some(_) if !game.status.events_count() => Err(Error::usage(format!(
                "a match that is {} has no half-time score",
                game.status.in_words()
            ))
            .hint(Remedy::GiveScore)),
            Some(early) => {
                game.score_at_half_time = Some(early);
                game.check_half_time_fits()
            }
            None => Ok(()),
        }
    }

    fn apply_listing(&self, game: &mut Match) {
        let (old_time, old_pitch) =
            ((game.date, game.listing.kick_off), game.listing.pitch.clone());
        game.date = self.date.or(game.date);
        game.listing = self.listing.clone().or(&game.listing);
        if let Some(referee) = &self.referee {
            game.listing.referee.clone_from(referee);
        }
        let has_changed_pitch = old_pitch.is_some() && old_pitch != game.listing.pitch;
        game.listing.time_set_by_hand |= has_changed_pitch && game.is_to_start();
        if (game.date, game.listing.kick_off) != old_time {
            game.listing.time_set_by_hand = game.is_to_start() && self.score.is_none();
            if game.status == Status::Postponed && self.status.is_none() {
                game.status = Status::Scheduled;
            }
        }
    }

    /// A new group keeps a table's stage; a new stage keeps the group unless it is a knockout.
    fn apply_phase(&self, game: &mut Match, shape: &Shape) {
        let (old, old_stage) = (game.phase.clone(), game.phase.stage.clone());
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
        let existing = shape.position_of(alone.stage.as_ref(), 0);
        let is_knockout = match existing {
            Some(index) => shape.stages[index].as_knockout().is_some(),
            None => StageNameHints::of(alone.stage.as_ref()).is_knockout(),
        };
        let group =
            self.group.clone().or(old.group.filter(|_| !is_knockout && alone.group.is_none()));
        game.phase = shape.as_written(Phase::new(stage, group));
        // A kind that was given goes with the match to a new name, unless a table is called a final.
        let still_holds = |kind: &MatchKind| match kind {
            MatchKind::Knockout => game.phase.group.is_none(),
            MatchKind::Table => !is_knockout,
            _ => false,
        };
        game.phase.kind = old.kind.filter(|kind| existing.is_none() && still_holds(kind));
        let was_by_name = StageNameHints::of(old_stage.as_ref()).is_friendly();
        if existing.is_some() || was_by_name || game.friendly == Some(false) {
            game.friendly = None;
        }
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
