//! Filling the pitches. The clock runs forward, and whenever a pitch is free it gets the match
//! that has the most playing time still depending on it.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use chrono::TimeDelta;

use super::graph::Graph;
use super::problem::{DAY, Minutes, Problem, Span};
use super::programme::Rivalry;
use crate::sorting::Sorting;

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub task: usize,
    pub start: Minutes,
    pub pitch: usize,
    pub referee: Option<usize>,
}

/// When matches may kick off.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rhythm {
    /// In waves, each a whole number of matches and gaps after the last.
    OnTheBeat,
    /// In waves, of which one that waits for rested teams starts as soon as it can. That mostly
    /// saves time, but can leave the wave half empty.
    InWaves,
    AsPitchesFree,
}

/// What sets one attempt apart from another, for one task.
#[derive(Clone, Copy, Default)]
pub struct Nudge {
    /// It is added to the task's urgency.
    pub urgency: Minutes,
    /// Among tasks that are otherwise equal, the lowest goes first.
    pub turn: u64,
}

pub struct Filled {
    /// By kick-off.
    pub all: Vec<Placed>,
    pub last_whistle: Minutes,
    /// The sum of the squares of the waits of teams that had rested.
    pub unevenness: Minutes,
}

/// `None` if the tasks do not fit.
pub fn fill(problem: &Problem, graph: &Graph, nudges: &[Nudge], rhythm: Rhythm) -> Option<Filled> {
    let Filler { all, unevenness, .. } = Filler::new(problem, graph, nudges).run(rhythm)?;
    let whistles = all.iter().map(|one| one.start + problem.tasks[one.task].length);
    Some(Filled { last_whistle: whistles.max().unwrap_or(0), all, unevenness })
}

/// A pitch's or a referee's time.
#[derive(Clone)]
struct Diary<'a> {
    fixed: &'a [Span],
    free_from: Minutes,
    matches: usize,
}

impl<'a> Diary<'a> {
    fn with(fixed: &'a [Span]) -> Self {
        Self { fixed, free_from: Minutes::MIN, matches: fixed.len() }
    }

    fn is_free(&self, span: Span) -> bool {
        self.free_from <= span.0 && !self.fixed.iter().any(|taken| taken.overlaps(span))
    }
}

/// The most urgent goes first, then whichever has waited longest, then the one whose turn it is.
type Rank = (Reverse<Minutes>, Minutes, u64, usize);

struct Filler<'a> {
    problem: &'a Problem,
    graph: &'a Graph,
    nudges: &'a [Nudge],
    waits_for: Vec<usize>,
    ready: Vec<Minutes>,
    starts: Vec<Option<Minutes>>,
    /// The tasks that wait only for their teams to rest, the soonest first.
    resting: BinaryHeap<Reverse<(Minutes, usize)>>,
    rested: BTreeSet<Rank>,
    /// The moments to come at which something that was in the way no longer is.
    openings: BTreeSet<Minutes>,
    pitches: Vec<Diary<'a>>,
    referees: Vec<Diary<'a>>,
    all: Vec<Placed>,
    unevenness: Minutes,
}

impl<'a> Filler<'a> {
    fn new(problem: &'a Problem, graph: &'a Graph, nudges: &'a [Nudge]) -> Self {
        let count = problem.tasks.len();
        let mut waits_for = vec![0; count];
        graph.followers.iter().flatten().for_each(|&(next, _)| waits_for[next] += 1);
        let mut openings = BTreeSet::new();
        let mut ready = vec![problem.room.first_moment; count];
        for (index, task) in problem.tasks.iter().enumerate() {
            let rest = problem.division_of(index).rest;
            let limits = [task.after_fixed.map(|end| end + rest), task.not_before, task.arrival];
            let leader = task.leader.unwrap_or(index);
            ready[leader] = limits.into_iter().flatten().fold(ready[leader], Minutes::max);
            openings.extend(task.rival_times.iter().flat_map(|(span, _)| [span.1, span.1 + rest]));
        }
        let duties = || problem.referees.iter().map(|referee| &referee.duties);
        openings.extend(problem.pitches.iter().chain(duties()).flatten().map(|taken| taken.1));
        let is_free = |&task: &usize| waits_for[task] == 0 && !graph.units[task].is_empty();
        Self {
            resting: (0..count).filter(is_free).map(|task| Reverse((ready[task], task))).collect(),
            rested: BTreeSet::new(),
            pitches: problem.pitches.iter().map(|taken| Diary::with(taken)).collect(),
            referees: duties().map(|taken| Diary::with(taken)).collect(),
            starts: vec![None; count],
            all: Vec::with_capacity(count),
            unevenness: 0,
            problem,
            graph,
            nudges,
            waits_for,
            ready,
            openings,
        }
    }

    fn run(mut self, rhythm: Rhythm) -> Option<Self> {
        let room = &self.problem.room;
        let is_played = |day: &i64| {
            let date = room.first_day.checked_add_signed(TimeDelta::days(*day));
            date.is_some_and(|date| !room.skip.contains(&date))
        };
        for midnight in (0..).filter(is_played).take(room.days).map(|day| day * DAY) {
            let (placed_before, morning) = (self.all.len(), midnight + room.hours.0);
            let mut next = Some(morning.max(room.first_moment));
            let has_nothing_to_wait_for = self.next_opening(morning).is_none();
            while let Some(now) = next.filter(|&now| now < midnight + room.hours.1) {
                let wave = self.wave(now);
                if self.all.len() == self.problem.tasks.len() {
                    return Some(self);
                }
                next = self.next_kick_off(now, &wave, rhythm);
            }
            if self.all.len() == placed_before
                && has_nothing_to_wait_for
                && morning >= room.first_moment
            {
                break;
            }
        }
        self.problem.tasks.is_empty().then_some(self)
    }

    fn next_opening(&self, now: Minutes) -> Option<Minutes> {
        let rested = self.resting.peek().map(|next| next.0.0).filter(|&moment| moment > now);
        self.openings.range(now + 1..).next().copied().into_iter().chain(rested).min()
    }

    fn next_kick_off(&self, now: Minutes, wave: &[Placed], rhythm: Rhythm) -> Option<Minutes> {
        let breaks = self.problem.divisions.iter().flat_map(|division| &division.breaks);
        let after_break =
            breaks.map(|pause| now - now % DAY + pause.1).filter(|&end| end > now).min();
        let beat = wave.iter().map(|one| self.problem.beat_of(one.task)).max();
        let next = match (rhythm, beat) {
            (Rhythm::OnTheBeat | Rhythm::InWaves, Some(beat)) => return Some(now + beat),
            (Rhythm::OnTheBeat, None) => Some(now + self.problem.beat_of(0)),
            (Rhythm::InWaves, None) | (Rhythm::AsPitchesFree, _) => self.next_opening(now),
        };
        next.into_iter().chain(after_break).min()
    }

    fn rank(&self, task: usize) -> Rank {
        let Nudge { urgency, turn } = self.nudges[task];
        (Reverse(self.graph.urgency[task] + urgency), self.ready[task], turn, task)
    }

    /// Kicks off whatever can start now.
    fn wave(&mut self, now: Minutes) -> Vec<Placed> {
        let mut wave: Vec<Placed> = Vec::new();
        let free = self.pitches.iter().filter(|pitch| pitch.is_free(Span(now, now + 1))).count();
        // Matches that kick off together would wait for ever if each free pitch went to another.
        let mut saved: Vec<usize> = Vec::new();
        let mut passed_over = Vec::new();
        self.wake(now);
        while wave.len() < free
            && let Some(rank @ (.., leader)) = self.rested.pop_first()
        {
            let (unit, size) = (&self.graph.units[leader], wave.len());
            let is_in_time = unit.iter().all(|&task| self.has_time(task, now));
            if is_in_time && unit.iter().all(|&task| self.seat(task, now, &saved, &mut wave)) {
                self.unevenness += (now - self.ready[leader]).pow(2) * unit.len() as Minutes;
                unit.iter().for_each(|&task| self.release_followers(task, now));
                self.wake(now);
                continue;
            }
            wave.drain(size..).for_each(|undone| self.starts[undone.task] = None);
            if is_in_time && unit.len() > 1 {
                saved.extend(&self.problem.division_of(leader).pitches);
            }
            passed_over.push(rank);
        }
        self.rested.extend(passed_over);
        self.tidy(&mut wave);
        wave.iter().for_each(|&one| self.book(one));
        wave
    }

    fn wake(&mut self, now: Minutes) {
        while let Some(&Reverse((_, task))) = self.resting.peek().filter(|next| next.0.0 <= now) {
            self.resting.pop();
            self.rested.insert(self.rank(task));
        }
    }

    /// Whether a task that starts now is within the day, and clear of the breaks and of its rivals.
    fn has_time(&self, task: usize, now: Minutes) -> bool {
        let (own, division) = (&self.problem.tasks[task], self.problem.division_of(task));
        let (play, by_the_clock) =
            (Span(now, now + own.length), Span(now % DAY, now % DAY + own.length));
        let placed = own.rival_tasks.iter().filter_map(|&(rival, why)| {
            let start = self.starts[rival]?;
            Some((Span(start, start + self.problem.tasks[rival].length), why))
        });
        let is_in_the_way = |(span, why): (Span, Rivalry)| {
            span.widened(if why == Rivalry::Team { division.rest } else { 0 }).overlaps(play)
        };
        by_the_clock.1 <= self.problem.room.hours.1
            && !division.breaks.iter().any(|pause| pause.overlaps(by_the_clock))
            && !placed.chain(own.rival_times.iter().copied()).any(is_in_the_way)
    }

    fn free_pitch(
        &self,
        task: usize,
        now: Minutes,
        is_taken: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        let (allowed, span) =
            (&self.problem.division_of(task).pitches, Span(now, now + self.problem.beat_of(task)));
        let former = self.problem.tasks[task].former_pitch.filter(|pitch| allowed.contains(pitch));
        let mut choices = former.into_iter().chain(allowed.iter().copied());
        choices.find(|&pitch| self.pitches[pitch].is_free(span) && !is_taken(pitch))
    }

    /// Adds a task to the wave, if there is a pitch and a referee for it.
    fn seat(&mut self, task: usize, now: Minutes, saved: &[usize], wave: &mut Vec<Placed>) -> bool {
        let is_taken = |pitch| saved.contains(&pitch) || wave.iter().any(|one| one.pitch == pitch);
        let Some(pitch) = self.free_pitch(task, now, is_taken) else { return false };
        let (choices, span) =
            (self.problem.referees_for(task), Span(now, now + self.problem.beat_of(task)));
        let is_free = |&one: &usize| {
            self.referees[one].is_free(span) && wave.iter().all(|other| other.referee != Some(one))
        };
        let former = self.problem.tasks[task].former_referee;
        let referee = (choices.iter().copied().filter(is_free))
            .min_by_key(|&one| (Some(one) != former, self.referees[one].matches));
        // A rival may have just been seated, as part of the same unit.
        if referee.is_none() && !choices.is_empty() || !self.has_time(task, now) {
            return false;
        }
        self.starts[task] = Some(now);
        wave.push(Placed { task, start: now, pitch, referee });
        true
    }

    /// Gives a final the first pitch, and the other matches theirs in the order of the draw.
    fn tidy(&self, wave: &mut [Placed]) {
        wave.order_by_key(|one| {
            (
                self.problem.tasks[one.task].former_pitch.is_none(),
                !self.graph.is_final[one.task],
                one.task,
            )
        });
        let mut pitches = Vec::new();
        for one in wave.iter() {
            pitches.extend(self.free_pitch(one.task, one.start, |pitch| pitches.contains(&pitch)));
        }
        if pitches.len() == wave.len() {
            wave.iter_mut().zip(pitches).for_each(|(one, pitch)| one.pitch = pitch);
        }
        wave.order_by_key(|one| one.pitch);
    }

    fn book(&mut self, one: Placed) {
        let free_from = one.start + self.problem.beat_of(one.task);
        self.pitches[one.pitch].free_from = free_from;
        if let Some(referee) = one.referee {
            self.referees[referee].free_from = free_from;
            self.referees[referee].matches += 1;
        }
        self.openings.insert(free_from);
        let task = &self.problem.tasks[one.task];
        if !task.rival_tasks.is_empty() {
            let whistle = one.start + task.length;
            self.openings.extend([whistle, whistle + self.problem.division_of(one.task).rest]);
        }
        self.all.push(one);
    }

    fn release_followers(&mut self, task: usize, start: Minutes) {
        for &(next, lag) in &self.graph.followers[task] {
            self.ready[next] = self.ready[next].max(start + lag);
            self.waits_for[next] -= 1;
            if self.waits_for[next] == 0 {
                self.resting.push(Reverse((self.ready[next], next)));
            }
        }
    }
}
