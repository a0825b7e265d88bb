//! Each ground on which a row is taken for a held match.

use chrono::TimeDelta;

use super::shelves::{Clue, goals_of};
use crate::formats::Format;
use crate::import::held::{Held, Sources};
use crate::import::slots::is_open;
use crate::model::stage::same_name;
use crate::model::{Claim, Match, Side, Sides, Status};

/// How many days a played match's date may be corrected by, along with its score.
const DATE_SLIP: i64 = 3;

/// All but [`Pass::SLOTS`] look only at matches of the same two teams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pass {
    /// This source had the very same row, and the match is still stored.
    Identical,
    /// The same, of a match that the user removed or that is stored the other way round.
    SameDayAndScore,
    /// This source had it on that day, in that place and that way round.
    Unchanged,
    /// This source had it on that day.
    SameDay,
    /// This source had it, dropped it, and now has it again.
    Restored,
    /// Another source has it on that day, with that score.
    OthersDayAndScore,
    OthersDay,
    /// A source of another format has it a day apart, as time zones make it.
    OthersNextDay,
    /// This source had it with that score and no date.
    DateAdded,
    /// This source had it unplayed, or played within [`DATE_SLIP`] days.
    DateCorrected,
    /// Another source or the user has it as postponed, and it was played later; or the reverse.
    Rearranged,
    SameSlotsAndTime,
    SameSlots,
    /// One of the two names the teams that the other leaves open.
    NamedAtTimeAndPitch,
    NamedAtTime,
    /// This source left its teams open in this very row, and has moved it too.
    NamedInPlace,
    /// The same, in another row.
    NamedAndMoved,
    /// This source had it with that score, on any day.
    Redated,
    /// This source had it, and has changed both date and score.
    Rewritten,
    /// An undated match in the export of this very tournament.
    OwnExport,
    /// Undated goals of two teams that meet only once.
    OnlyMeeting,
    /// Undated goals of two teams that are playing now.
    InPlay,
    /// An undated result of a fixture that is still to be played.
    Awaited,
    /// The same the other way round, or of a match that only goals tables know.
    AwaitedAnyhow,
}

/// A row beside a held match.
pub struct Candidate<'a> {
    pub new: &'a Match,
    pub row: usize,
    pub held: &'a Held,
    /// There is no other to consider for this row.
    pub is_only: bool,
    /// The file is known to be the one that was imported before, or a correction of it.
    pub is_same_file: bool,
    pub sources: &'a Sources,
}

impl Pass {
    pub const SAME_ROW: [Self; 2] = [Self::Identical, Self::SameDayAndScore];
    pub const DATED: [Self; 9] = [
        Self::Unchanged,
        Self::SameDay,
        Self::Restored,
        Self::OthersDayAndScore,
        Self::OthersDay,
        Self::OthersNextDay,
        Self::DateAdded,
        Self::DateCorrected,
        Self::Rearranged,
    ];
    /// These look at the matches of the same stage.
    pub const SLOTS: [Self; 6] = [
        Self::SameSlotsAndTime,
        Self::SameSlots,
        Self::NamedAtTimeAndPitch,
        Self::NamedAtTime,
        Self::NamedInPlace,
        Self::NamedAndMoved,
    ];
    /// For a file that is plainly a correction of what it was.
    pub const REVISED: [Self; 2] = [Self::Redated, Self::Rewritten];
    pub const UNDATED_GOALS: [Self; 2] = [Self::OnlyMeeting, Self::InPlay];
    pub const UNDATED_RESULTS: [Self; 2] = [Self::Awaited, Self::AwaitedAnyhow];

    /// Whether it takes only matches that this source supplied.
    pub fn is_among_own(self) -> bool {
        use Pass::*;
        matches!(
            self,
            Identical
                | SameDayAndScore
                | Unchanged
                | SameDay
                | DateAdded
                | DateCorrected
                | NamedInPlace
                | NamedAndMoved
                | Redated
                | Rewritten
        )
    }

    /// Every match that fits this row is filed under one of these.
    pub fn clues(self, new: &Match) -> Vec<Clue> {
        let (day, goals) = (new.date, goals_of(new));
        let within = |days: i64| {
            let moved = move |by| day?.checked_add_signed(TimeDelta::days(by));
            (-days..=days).filter_map(moved).map(|near| Clue::Day(Some(near)))
        };
        match self {
            Self::Identical | Self::SameDayAndScore => vec![Clue::DayAndScore(day, goals)],
            Self::Unchanged | Self::SameDay => vec![Clue::Day(day)],
            Self::Restored => vec![Clue::Dropped],
            Self::OthersDayAndScore | Self::OthersDay => within(0).collect(),
            Self::OthersNextDay => within(1).collect(),
            Self::DateAdded => vec![Clue::DayAndScore(None, goals)],
            Self::DateCorrected if day.is_some() => {
                within(DATE_SLIP).chain([Clue::Day(None), Clue::Score(None)]).collect()
            }
            Self::Rearranged if new.status != Status::Postponed => vec![Clue::Pending],
            Self::NamedAtTimeAndPitch | Self::NamedAtTime if is_open(new) => vec![Clue::InStage],
            _ if Self::SLOTS.contains(&self) => vec![Clue::SlotInStage],
            Self::Redated => vec![Clue::Score(goals)],
            Self::OwnExport if day.is_some() => vec![Clue::Day(None)],
            Self::InPlay => vec![Clue::Pending],
            Self::Awaited | Self::AwaitedAnyhow => vec![Clue::Score(None)],
            _ => vec![Clue::Any],
        }
    }

    pub fn fits(self, it: &Candidate) -> bool {
        let Candidate { new, held, .. } = *it;
        let same_way = |old: &Match| old.teams == new.teams;
        let same_score =
            |old: &Match| old.score.map(|score| score.swapped_if(!same_way(old))) == new.score;
        let same_place = |old: &Match| old.phase.same_place(&new.phase);
        match self {
            Self::Identical => {
                held.stored.is_some()
                    && it.own(|old| {
                        old.date == new.date && same_place(old) && same_way(old) && same_score(old)
                    })
            }
            Self::SameDayAndScore => it.own(|old| {
                old.date == new.date && same_place(old) && old.score.is_some() && same_score(old)
            }),
            Self::Rearranged => {
                it.is_others()
                    && it.stored(|old| is_played_later(old, new) || is_played_later(new, old))
            }
            Self::Unchanged => {
                it.own(|old| old.date == new.date && same_place(old) && same_way(old))
            }
            Self::SameDay => it.own(|old| old.date == new.date),
            Self::Restored => {
                it.dropped(|old| old.date == new.date && same_way(old) && same_score(old))
            }
            Self::OthersDayAndScore => it.is_others_that_day() && held.versions().any(same_score),
            Self::OthersDay => it.is_others_that_day(),
            Self::OthersNextDay => {
                it.is_others() && !it.has_same_format() && it.days_apart() == Some(1)
            }
            Self::DateAdded => it.own(|old| {
                old.date.is_none() && old.score.is_some() && same_way(old) && same_score(old)
            }),
            Self::DateCorrected => it.own(|old| same_way(old) && !is_rematch(old, new)),
            Self::SameSlotsAndTime => {
                held.versions().any(|old| same_slots(old, new) && same_time(old, new))
            }
            Self::SameSlots => held.versions().any(|old| same_slots(old, new)),
            Self::NamedAtTimeAndPitch => {
                it.is_named(|old| same_time(old, new) && old.listing.pitch == new.listing.pitch)
            }
            Self::NamedAtTime => it.is_named(|old| same_time(old, new) || old.date.is_none()),
            Self::NamedInPlace => it.was_left_open(|claim| claim.from.row as usize == it.row),
            Self::NamedAndMoved => it.was_left_open(|_| true),
            Self::Redated => it.own(|old| same_way(old) && same_score(old)),
            Self::Rewritten => it.own(same_way),
            Self::OwnExport => it.is_undated() && it.stored(|old| same_way(old) && same_place(old)),
            Self::OnlyMeeting => it.is_undated() && it.is_only,
            Self::InPlay => it.is_undated() && it.stored(|old| old.status == Status::InPlay),
            Self::Awaited => it.is_undated() && it.stored(|old| is_awaited(old) && same_way(old)),
            Self::AwaitedAnyhow => {
                it.is_undated() && (it.stored(is_awaited) || it.has_only_goals())
            }
        }
    }
}

impl Candidate<'_> {
    fn own_claim(&self) -> Option<&Claim> {
        self.held.claim_of(self.sources.current)
    }

    fn own(&self, fits: impl Fn(&Match) -> bool) -> bool {
        // Another file of the same name may well have another undated match of these teams.
        let is_comparable =
            |old: &Match| self.is_same_file || old.date.is_some() || old.score.is_none();
        self.own_claim().is_some_and(|claim| is_comparable(&claim.game) && fits(&claim.game))
    }

    fn dropped(&self, fits: impl Fn(&Match) -> bool) -> bool {
        self.held.claims.iter().any(|claim| self.sources.supersedes(claim) && fits(&claim.game))
    }

    fn stored(&self, fits: impl Fn(&Match) -> bool) -> bool {
        self.held.game().is_some_and(fits)
    }

    fn is_others(&self) -> bool {
        self.own_claim().is_none()
    }

    fn has_same_format(&self) -> bool {
        self.held
            .claims
            .iter()
            .any(|claim| self.sources.format_of(claim) == Some(self.sources.format()))
    }

    fn has_only_goals(&self) -> bool {
        let is_goals = |claim| self.sources.format_of(claim) == Some(Format::GoalsTable);
        !self.held.claims.is_empty() && self.held.claims.iter().all(is_goals)
    }

    fn days_apart(&self) -> Option<i64> {
        self.held.versions().filter_map(|old| days_between(old, self.new)).min()
    }

    fn is_undated(&self) -> bool {
        self.is_others() && self.days_apart().is_none()
    }

    fn is_others_that_day(&self) -> bool {
        self.is_others() && self.days_apart() == Some(0) && !self.is_of_another_stage()
    }

    /// Two files of one format name stages alike, so they may hold two matches of one day.
    fn is_of_another_stage(&self) -> bool {
        let stage = self.new.phase.stage.as_ref();
        let differs =
            |old: &Match| old.phase.stage.is_some() && !same_name(old.phase.stage.as_ref(), stage);
        stage.is_some() && self.has_same_format() && self.held.versions().all(differs)
    }

    fn is_named(&self, is_then: impl Fn(&Match) -> bool) -> bool {
        let Some(old) = self.held.versions().next() else { return false };
        // A source that has named a match's teams does not go back to its slots.
        let is_named_elsewhere = is_open(self.new) && self.is_others();
        (is_open(old) || is_named_elsewhere) && sides_fit(old, self.new) && is_then(old)
    }

    fn was_left_open(&self, is_there: impl Fn(&Claim) -> bool) -> bool {
        let fits = |claim: &Claim| {
            is_open(&claim.game) && sides_fit(&claim.game, self.new) && is_there(claim)
        };
        self.stored(is_open) && self.own_claim().is_some_and(fits)
    }
}

fn days_between(old: &Match, new: &Match) -> Option<i64> {
    Some((old.date? - new.date?).num_days().abs())
}

/// The file has been reused for another meeting of the same teams.
fn is_rematch(old: &Match, new: &Match) -> bool {
    old.score.is_some() && days_between(old, new).is_some_and(|days| days > DATE_SLIP)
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

fn is_awaited(old: &Match) -> bool {
    old.score.is_none() && old.status != Status::Cancelled
}

fn same_slots(old: &Match, new: &Match) -> bool {
    let written = |game: &Match| {
        Sides::each(|side| game.placeholders[side].as_ref().unwrap_or(&game.teams[side]).key())
    };
    old.has_placeholder() && written(old) == written(new)
}

fn same_time(old: &Match, new: &Match) -> bool {
    if let (Some(one), Some(other)) = (old.listing.number, new.listing.number) {
        return one == other;
    }
    match (old.listing.kick_off, new.listing.kick_off) {
        (Some(one), Some(other)) if one != other => false,
        _ => old.date == new.date,
    }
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
