//! The events of a match, each with the stretch of the clock in which it is known to lie.

use super::Span;
use crate::model::{Event, Halves, Match, Period, Score, Side, TimeRange};

/// An event, or a stand-in for a goal that only the score records.
#[derive(Clone, Copy)]
pub(super) struct Happening<'a> {
    pub event: &'a Event,
    pub index: Option<usize>,
    /// Tells it from the match's other happenings, stand-ins included.
    pub serial: usize,
    pub when: TimeRange,
    /// How many goals it counts as.
    pub worth: i64,
}

impl Happening<'_> {
    /// Whether its place among the other side's goals is known.
    pub fn is_alone_in(&self, all: &[Happening]) -> bool {
        let mut others =
            all.iter().filter(|other| other.event.is_goal() && other.event.side != self.event.side);
        others.all(|other| other.when.overlap(self.when).is_none())
    }
}

/// `unlisted` has a goal with no details for each side.
pub(super) fn happenings<'a>(
    game: &'a Match,
    span: Span,
    unlisted: &'a [Event; 2],
) -> Vec<Happening<'a>> {
    let (halves, regulation) = (game.halves, game.halves.regulation());
    let half_time = game.half_time_score();
    // A league's file that gives both halves would have given any extra time too.
    let is_plain = span == Span::Table && half_time.is_some() && game.shootout.is_none();
    let known_short =
        game.extra_time.map_or(is_plain, |extra| !extra) && !game.went_to_extra_time();
    let anytime = if known_short { regulation } else { halves.with_extra_time() };
    let happening = |event: &'a Event, index, serial| Happening {
        event,
        index,
        serial,
        when: event.time.map_or(anytime, |time| time.range()),
        worth: event.is_goal().into(),
    };
    let listed = game.events.iter().enumerate();
    let mut all: Vec<Happening> =
        listed.map(|(index, event)| happening(event, Some(index), index)).collect();
    let missing = game.unlisted_goals();
    for event in unlisted {
        let serials = all.len()..all.len() + usize::from(missing[event.side]);
        all.extend(serials.map(|serial| happening(event, None, serial)));
    }
    if let Some(early) = half_time {
        split_at_break(&mut all, halves.range_of(Period::FirstHalf), early);
    }
    if let Some(early) = game.regulation_score().filter(|_| game.went_to_extra_time()) {
        split_at_break(&mut all, regulation, early);
    }
    if span == Span::Regulation {
        all.retain(|happening| happening.when.overlap(regulation).is_some());
    }
    all
}

/// The score at a break tells how many of the goals without a time came `before` it.
fn split_at_break(all: &mut [Happening], before: TimeRange, score: Score) {
    let after = TimeRange { from: (before.to.0 + 1, 0), to: (u8::MAX, 0) };
    for side in Side::BOTH {
        let is_theirs = |goal: &Happening| goal.event.is_goal() && goal.event.side == side;
        let known_before = all.iter().filter(|goal| is_theirs(goal) && before.contains(goal.when));
        let room = usize::from(score[side]).saturating_sub(known_before.count());
        let astride = all.iter_mut().filter(|goal| {
            is_theirs(goal) && !before.contains(goal.when) && !after.contains(goal.when)
        });
        for (rank, goal) in astride.enumerate() {
            goal.when =
                goal.when.overlap(if rank < room { before } else { after }).unwrap_or(goal.when);
        }
    }
}

/// Whether a side was behind at some time. `None` if that hangs on an order of goals that is not known.
pub(super) fn was_behind(all: &[Happening], side: Side) -> Option<bool> {
    let total = |scorer: Side, counts: &dyn Fn(TimeRange) -> bool| -> i64 {
        let goals = all.iter().filter(|goal| goal.event.side == scorer && counts(goal.when));
        goals.map(|goal| goal.worth).sum()
    };
    let mut conceded = all.iter().filter(|goal| goal.event.side != side && goal.worth > 0);
    let surely =
        |at| total(side.other(), &|when| when.to <= at) > total(side, &|when| when.from <= at);
    let perhaps =
        |at| total(side.other(), &|when| when.from <= at) > total(side, &|when| when.to < at);
    if conceded.clone().any(|goal| surely(goal.when.to)) {
        Some(true)
    } else {
        (!conceded.any(|goal| perhaps(goal.when.from))).then_some(false)
    }
}

/// The most events that fall less than `minutes` apart in one spell of play: for `certain`,
/// wherever in their ranges they lie; otherwise, at best.
pub(super) fn most_together(
    times: &[TimeRange],
    halves: Halves,
    minutes: Option<u8>,
    certain: bool,
) -> usize {
    let Some(minutes) = minutes else { return times.len() };
    let elapsed = |(minute, added): (u8, u8)| i32::from(minute) + i32::from(added);
    let in_spell = |spell: TimeRange| {
        let parts = times.iter().filter(|time| !certain || spell.contains(**time));
        let parts = parts.filter_map(|time| time.overlap(spell));
        let spans: Vec<_> = parts.map(|part| (elapsed(part.from), elapsed(part.to))).collect();
        let in_window = |&(first, last): &(i32, i32)| {
            let start = if certain { first } else { last };
            let end = start + i32::from(minutes) - 1;
            let fits = |&&(from, to): &&(i32, i32)| {
                if certain { from >= start && to <= end } else { to >= start && from <= end }
            };
            spans.iter().filter(fits).count()
        };
        spans.iter().map(in_window).max().unwrap_or(0)
    };
    halves.spells().into_iter().map(in_spell).max().unwrap_or(0)
}
