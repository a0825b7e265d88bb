//! The grounds on which a row is taken for a held match, and which of several it takes.

use chrono::TimeDelta;

use super::MOST_WEIGHED;
use super::history::History;
use super::holdings::Holdings;
use super::leftovers::Overlap;
use super::shelves::{Clue, Shelf, goals_of, slots_as_written, stage_key};
use crate::formats::{Entry, Format};
use crate::import::held::{KnownMatch, Sources};
use crate::import::slots::is_open;
use crate::model::stage::same_name;
use crate::model::{Claim, Match, Phase, Side, StageNameHints, Status, days_apart};

/// How many days apart two dates may be for one to look like a slip for the other.
pub const DATE_SLIP: i64 = 3;
/// How many days before its fixture's date a result is still taken to be that fixture's.
const BROUGHT_FORWARD: i64 = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The row has the match's id or number.
    OwnNumber,
    /// The same teams, day and score. Without a day, the file must be known to have had it before.
    SameResult,
    /// This is a new version of a file, and the row stands in place of one of the same teams.
    Corrected,
    /// The same teams have a fixture on that day.
    FixtureThatDay,
    /// The same teams played on that day, and no stage or kick-off tells the two apart.
    SameDay,
    /// The same teams have a fixture that waits for its result.
    Waiting,
    /// It is in the same stage, and names the same slots or the teams that fill them.
    SameSlots,
}

impl Rule {
    pub const IN_ORDER: [Self; 7] = [
        Self::OwnNumber,
        Self::SameResult,
        Self::Corrected,
        Self::FixtureThatDay,
        Self::SameDay,
        Self::Waiting,
        Self::SameSlots,
    ];

    /// Every match that it allows for this row is on one of these shelves.
    pub fn shelves(self, Entry { game, id, .. }: &Entry) -> impl Iterator<Item = Shelf> {
        let (day, goals) = (game.date, goals_of(game));
        let moved = |by| {
            Clue::Result(day.and_then(|day| day.checked_add_signed(TimeDelta::days(by))), goals)
        };
        let clues = match self {
            Self::OwnNumber => {
                id.map(Clue::Id).into_iter().chain(game.listing.number.map(Clue::Number)).collect()
            }
            Self::SameSlots => vec![
                Clue::Slots,
                Clue::StageAndDay(day),
                Clue::StageAndDay(None),
                Clue::SlotInStage,
            ],
            _ if is_open(game) => vec![],
            Self::SameResult => vec![moved(0), moved(-1), moved(1), Clue::Score(goals)],
            Self::Corrected => vec![Clue::Day(day), Clue::Score(goals), Clue::Meeting],
            Self::FixtureThatDay | Self::SameDay => vec![Clue::Day(day)],
            Self::Waiting => vec![Clue::Score(None), Clue::Meeting],
        };
        clues.into_iter().map(|clue| clue.shelf(game))
    }

    pub fn allows(self, it: &Candidate) -> bool {
        match self {
            Self::OwnNumber => it.has_own_number(),
            Self::SameSlots => it.has_same_slots(),
            _ if is_open(it.incoming()) || !it.held.has_teams_of(it.incoming()) => false,
            Self::SameResult => it.has_same_result(),
            Self::Corrected => it.is_corrected(),
            Self::FixtureThatDay => it.held.game().is_some_and(is_awaited) && it.is_on_same_day(),
            Self::SameDay => it.is_on_same_day() && !it.may_be_next_meeting(),
            Self::Waiting if it.sources.format() == Format::GoalsTable => it.takes_undated_goals(),
            Self::Waiting => it.is_waiting(),
        }
    }
}

/// A row beside a held match.
pub struct Candidate<'a> {
    pub entry: &'a Entry,
    /// The row's position in its file.
    pub row: usize,
    pub held: &'a KnownMatch,
    pub all: &'a Holdings,
    pub sources: &'a Sources,
    pub history: &'a History,
    /// The file is an export of this very tournament.
    pub is_export: bool,
    /// It is given for [`Rule::Corrected`].
    pub overlap: Option<&'a Overlap>,
}

/// How a held match differs from a row, the weightiest difference first. Less is better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Misfit {
    slots: bool,
    stage: bool,
    matchday: bool,
    way_round: bool,
    day: bool,
    score: bool,
    kick_off: bool,
    pitch: bool,
    days_apart: i64,
}

impl Misfit {
    pub fn is_none(self) -> bool {
        self == Self::default()
    }
}

impl Candidate<'_> {
    fn incoming(&self) -> &Match {
        &self.entry.game
    }

    /// What this file, or the file that it is a version of, said of the match.
    pub fn own_claim(&self) -> Option<&Claim> {
        let former = self.history.former.and_then(|former| self.held.claim_of(former));
        former.or_else(|| self.held.claim_of(self.sources.current))
    }

    pub fn misfit(&self) -> Misfit {
        let own = self.own_claim().map(|claim| &claim.game);
        let (Some(old), new) = (own.or(self.held.versions().next()), self.incoming()) else {
            return Misfit::default();
        };
        let days_apart = days_between(old, new).unwrap_or(0);
        Misfit {
            slots: old.has_placeholder() && new.has_placeholder() && !has_same_slots(old, new),
            stage: differ(&stage_key(old), &stage_key(new))
                || differ(&old.phase.group, &new.phase.group),
            matchday: differ(&old.listing.round, &new.listing.round),
            way_round: old.has_both_teams() && new.has_both_teams() && old.teams != new.teams,
            day: days_apart > 0,
            score: old.score.is_some() && !has_same_score(old, new),
            kick_off: differ(&old.listing.kick_off, &new.listing.kick_off),
            pitch: differ(&old.listing.pitch, &new.listing.pitch),
            days_apart,
        }
    }

    fn has_claim_in(&self, format: Format) -> bool {
        self.held.claims.iter().any(|claim| self.sources.format_of(claim) == Some(format))
    }

    /// Files of one format name stages and keep time alike. Those of two formats may not.
    fn is_of_same_format(&self) -> bool {
        self.has_claim_in(self.sources.format())
    }

    fn is_of_another_stage(&self) -> bool {
        let is_another: fn(&Match, &Match) -> bool =
            match (self.held.typed, self.is_of_same_format()) {
                (true, _) => are_of_unlike_stages,
                (false, true) => |old, new| differ(&stage_key(old), &stage_key(new)),
                (false, false) => return false,
            };
        self.held.versions().all(|old| is_another(old, self.incoming()))
    }

    /// Whether the stage or the kick-off shows two matches of one day to be different ones.
    fn is_told_apart(&self) -> bool {
        let new = self.incoming();
        // A typed or planned time is often not kept to, so it counts only beside another score.
        let is_at_another_time = |old: &Match| {
            differ(&old.listing.kick_off, &new.listing.kick_off)
                && old.score.is_some()
                && (self.is_of_same_format() || self.held.typed && !has_same_score(old, new))
        };
        self.is_of_another_stage() || self.held.versions().all(is_at_another_time)
    }

    fn is_on_same_day(&self) -> bool {
        self.held.versions().any(|old| days_between(old, self.incoming()) == Some(0))
            && !self.is_told_apart()
    }

    /// Whether a row with another result than the held match's may be their teams' next meeting of
    /// that day: the return match, or a tie that is waiting for them.
    fn may_be_next_meeting(&self) -> bool {
        let new = self.incoming();
        let has_other_result = |old: &Match| old.score.is_some() && !has_same_score(old, new);
        if new.score.is_none()
            || !self.held.versions().any(has_other_result)
            || self.history.has_most_of_former && self.own_claim().is_some()
        {
            return false;
        }
        let is_return_match = self.is_of_same_format()
            && self.history.former.is_none()
            && self.held.versions().all(|old| old.teams != new.teams);
        let is_waiting_tie = |other: &Match| {
            is_awaited(other) && is_knockout(other) && !differ(&other.date, &new.date)
        };
        is_return_match
            || new.phase.same_place(&Phase::UNPLACED)
                && self
                    .all
                    .meetings(new)
                    .take(MOST_WEIGHED)
                    .filter_map(KnownMatch::game)
                    .any(is_waiting_tie)
    }

    fn is_undated(&self) -> bool {
        self.held.versions().all(|old| days_between(old, self.incoming()).is_none())
    }

    fn has_own_number(&self) -> bool {
        let new = self.incoming();
        let has_id = |old: &Match| {
            self.entry.id == Some(old.id) && (self.held.has_teams_of(new) || sides_fit(old, new))
        };
        // Each week's file may count from 1 again.
        let is_new_meeting = |old: &Match| {
            old.score.is_some()
                && new.score.is_some()
                && days_between(old, new) != Some(0)
                && !(self.history.former.is_some()
                    && self.own_claim().is_some()
                    && new.date.is_none())
        };
        let has_number = |old: &Match| {
            let has_teams = match is_open(old) || is_open(new) {
                true => stage_key(old) == stage_key(new) && sides_fit(old, new),
                false => old.teams == new.teams,
            };
            new.listing.number.is_some()
                && old.listing.number == new.listing.number
                && has_teams
                && !is_new_meeting(old)
        };
        self.held.game().is_some_and(has_id)
            || self.held.versions().any(has_number) && !self.is_told_apart()
    }

    fn has_same_result(&self) -> bool {
        let new = self.incoming();
        let is_same = |old: &Match, is_vouched_for: bool| {
            has_same_score(old, new)
                && match days_between(old, new) {
                    Some(0) => true,
                    // Time zones put a match a day apart in two sources.
                    Some(1) => new.score.is_some() && !self.is_of_same_format(),
                    Some(_) => false,
                    // The other way round, an undated draw may well be the return match.
                    None => is_vouched_for && old.teams == new.teams,
                }
        };
        // The user may have removed it when the file had another name.
        let was_in_this_file = |claim: &Claim| {
            self.history.has_rows_of(claim.from.source)
                || self.held.stored.is_none() && self.history.former.is_some()
        };
        // A draw says how often two teams meet, so its result cannot be another meeting's.
        let is_only_typed = |old: &Match| {
            old.teams == new.teams
                && (self.is_export && old.phase.same_place(&new.phase)
                    || self.held.is_drawn && old.score.is_some() && !self.is_of_same_format())
        };
        let is_found =
            self.held.claims.iter().any(|claim| is_same(&claim.game, was_in_this_file(claim)))
                || self.held.game().is_some_and(|old| is_same(old, is_only_typed(old)));
        is_found && !self.is_told_apart()
    }

    fn is_corrected(&self) -> bool {
        let former = self.history.former.and_then(|former| self.held.claim_of(former));
        let (Some(claim), Some(overlap), new) = (former, self.overlap, self.incoming()) else {
            return false;
        };
        let (old, days) = (&claim.game, days_between(&claim.game, new));
        let is_slip = has_same_score(old, new) && days.is_some_and(|days| days <= DATE_SLIP);
        // A file that has moved on may bring the next meeting of two teams as it drops their last.
        let is_in_its_place = is_slip
            || (!overlap.has_moved_on_from(claim) || overlap.is_at_same_end(claim, self.row, new))
                && !overlap.may_be_later_result(claim, self.row);
        // At an end of the file, the same score the other way round may be the return match.
        let is_turned_round =
            days.is_none() && has_same_score(old, new) && !overlap.may_have_moved_on_from(claim);
        (old.teams == new.teams || days == Some(0) || is_turned_round)
            && (is_in_its_place || old.score.is_none())
            && !self.may_be_next_meeting()
    }

    fn is_waiting(&self) -> bool {
        let (Some(old), new) = (self.held.game(), self.incoming()) else { return false };
        let has_only_goals = !self.held.claims.is_empty()
            && self
                .held
                .claims
                .iter()
                .all(|claim| self.sources.format_of(claim) == Some(Format::GoalsTable));
        if is_played_later(old, new)
            || is_played_later(new, old)
            || has_only_goals && self.is_undated()
        {
            return true;
        }
        if !is_awaited(old) || self.is_of_another_stage() {
            return false;
        }
        let is_same_way = old.teams == new.teams;
        match old.date.zip(new.date).map(|(planned, day)| (day - planned).num_days()) {
            // The other way round, it must not be the first meeting over again, or a correction of it.
            None => {
                let is_first_meeting =
                    |first: &Match| has_same_score(first, new) || !is_knockout(old);
                is_same_way || !self.all.results_the_way_of(new).any(is_first_meeting)
            }
            Some(days_late) if new.has_begun() => {
                let is_only_meeting = || self.all.meetings(new).nth(1).is_none();
                days_late >= -BROUGHT_FORWARD
                    && (is_same_way || days_late <= BROUGHT_FORWARD || is_only_meeting())
            }
            // Another list of fixtures may well have a further meeting.
            Some(_) => {
                is_same_way
                    && (self.held.typed || !self.is_of_same_format() || self.own_claim().is_some())
            }
        }
    }

    /// Goals without a date belong to the only meeting of their teams, or to the one in play.
    fn takes_undated_goals(&self) -> bool {
        let is_in_play = self.held.game().is_some_and(|old| old.status == Status::InPlay);
        self.is_undated() && (is_in_play || self.all.meetings(self.incoming()).nth(1).is_none())
    }

    fn has_same_slots(&self) -> bool {
        let (new, is_own) = (self.incoming(), self.own_claim().is_some());
        let is_in_stage = |old: &&Match| stage_key(old) == stage_key(new);
        if self.held.versions().filter(is_in_stage).any(|old| has_same_slots(old, new)) {
            return true;
        }
        let Some(old) = self
            .held
            .versions()
            .next()
            .filter(|_| self.held.versions().any(|old| is_in_stage(&old)))
        else {
            return false;
        };
        // A source that has named a match's teams does not go back to its slots.
        let is_named_by_one = is_open(old) || is_open(new) && !is_own;
        let is_the_final = !old.has_both_teams()
            && StageNameHints::of(old.phase.stage.as_ref()).round_size() == Some(2);
        let is_then = old.date == new.date && !differ(&old.listing.kick_off, &new.listing.kick_off);
        is_named_by_one
            && sides_fit(old, new)
            && (is_then || old.date.is_none() || is_own || is_the_final)
    }
}

/// Whether both are known, and are not the same.
pub fn differ<T: PartialEq>(one: &Option<T>, other: &Option<T>) -> bool {
    one.is_some() && other.is_some() && one != other
}

pub fn days_between(old: &Match, new: &Match) -> Option<i64> {
    Some(days_apart(old.date?, new.date?))
}

/// Whoever is at home. Two fixtures have the same score too.
pub fn has_same_score(old: &Match, new: &Match) -> bool {
    old.score.map(|score| score.swapped_if(old.teams != new.teams)) == new.score
}

/// Whether one is in a knockout and the other in a table, or they are in different knockout rounds.
/// People name one stage in many ways, so other differences show nothing.
fn are_of_unlike_stages(old: &Match, new: &Match) -> bool {
    let [one, other] = [old, new].map(|game| StageNameHints::of(game.phase.stage.as_ref()));
    let is_in_a_table = |game: &Match, hints: &StageNameHints| {
        !hints.is_knockout()
            && (game.phase.group.is_some()
                || game.phase.stage.is_none() && game.listing.round.is_some())
    };
    one.is_knockout() && is_in_a_table(new, &other)
        || other.is_knockout() && is_in_a_table(old, &one)
        || differ(&one.round_size(), &other.round_size())
}

/// Whether `played` is the match that `postponed` was put off to.
pub fn is_played_later(postponed: &Match, played: &Match) -> bool {
    let are_in_order = postponed.date.zip(played.date).is_some_and(|(first, then)| first < then);
    let is_same_place = postponed.phase.same_place(&played.phase)
        || played.phase.is_unplaced()
        || postponed.phase.is_unplaced();
    postponed.status == Status::Postponed
        && played.has_begun()
        && postponed.teams == played.teams
        && are_in_order
        && is_same_place
}

fn is_knockout(game: &Match) -> bool {
    StageNameHints::of(game.phase.stage.as_ref()).is_knockout()
}

pub fn is_awaited(old: &Match) -> bool {
    old.score.is_none() && old.status != Status::Cancelled
}

fn has_same_slots(old: &Match, new: &Match) -> bool {
    old.has_placeholder() && slots_as_written(old) == slots_as_written(new)
}

/// They are in one group, and each side is the same team, or is open in one of them.
fn sides_fit(old: &Match, new: &Match) -> bool {
    let fits = |side: Side| {
        let is_open_here = |game: &Match| is_open(game) && game.placeholders[side].is_some();
        is_open_here(new) || is_open_here(old) || new.teams[side].key() == old.teams[side].key()
    };
    same_name(new.phase.group.as_ref(), old.phase.group.as_ref())
        && Side::BOTH.into_iter().all(fits)
}
