//! Fitting matches onto pitches. They kick off together, in waves.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use chrono::{NaiveDateTime, NaiveTime, TimeDelta};

use super::sequence::Step;
use crate::model::{Date, Name};

/// How many matches may be placed, over all the orders that are tried.
const EFFORT: usize = 4_000;
const MOST_ORDERS: usize = 32;

/// When and where matches can be played.
#[derive(Clone, Debug)]
pub struct Room<'a> {
    /// The first kick-off. Any later day starts at the same time.
    pub start: NaiveDateTime,
    /// When the last match of a day must be over, if before midnight.
    pub until: Option<NaiveTime>,
    pub days: usize,
    pub skip: &'a [Date],
    pub pitches: Vec<Name>,
    pub length: TimeDelta,
    pub gap: TimeDelta,
    pub rest: TimeDelta,
}

#[derive(Clone, Copy, Debug)]
pub struct Placed {
    pub step: usize,
    pub start: NaiveDateTime,
    pub pitch: usize,
    /// How long its teams had been ready.
    wait: TimeDelta,
}

/// The steps in `wanted`, which is sorted, by kick-off. `None` if they do not fit.
pub fn fit(steps: &[Step], wanted: &[usize], room: &Room) -> Option<Vec<Placed>> {
    // Which group goes first decides how well the waves pack, so several orders are tried.
    let orders = (EFFORT / wanted.len().max(1)).clamp(1, MOST_ORDERS) as u64;
    // Moving up a wave that waits for rested teams mostly saves time, but can leave it half empty.
    let attempts = (0..orders).flat_map(|order| [(order, true), (order, false)]);
    let fitting = attempts
        .filter_map(|(order, keeps_beat)| Filler::new(steps, wanted, room, order).run(keeps_beat));
    let unevenness =
        |all: &[Placed]| all.iter().map(|one| one.wait.num_minutes().pow(2)).sum::<i64>();
    fitting.min_by_key(|all| (all.last().map(|last| last.start), unevenness(all)))
}

impl Room<'_> {
    fn has_time_at(&self, start: NaiveDateTime) -> bool {
        let midnight = (start.date() + TimeDelta::days(1)).and_time(NaiveTime::MIN);
        let end = self.until.map_or(midnight, |until| start.date().and_time(until));
        start + self.length <= end
    }

    fn morning_after(&self, day: Date) -> Option<NaiveDateTime> {
        let next = day.iter_days().skip(1).find(|day| !self.skip.contains(day))?;
        Some(next.and_time(self.start.time()))
    }
}

#[derive(Clone, Default)]
struct Task {
    /// How many wanted steps must still be placed before it.
    waits_for: usize,
    followers: Vec<usize>,
    /// The most matches that must be played one after another, from it to the end.
    chain: usize,
    ready: NaiveDateTime,
    /// Among those that are otherwise equal, the lowest goes first.
    turn: u64,
}

/// When it was ready, its turn, and its step.
type Waiting = (NaiveDateTime, u64, usize);

struct Filler<'a> {
    steps: &'a [Step<'a>],
    room: &'a Room<'a>,
    tasks: foldhash::HashMap<usize, Task>,
    /// Those whose teams are still resting, the soonest first.
    resting: BinaryHeap<Reverse<(NaiveDateTime, usize)>>,
    /// The longest chain first, which keeps the day short; then whoever has waited longest.
    rested: BinaryHeap<(usize, Reverse<Waiting>)>,
    /// The matches that have started, and may still be on their pitches.
    started: Vec<(NaiveDateTime, &'a Name)>,
}

impl<'a> Filler<'a> {
    fn new(steps: &'a [Step<'a>], wanted: &[usize], room: &'a Room<'a>, order: u64) -> Self {
        let blank = Task { ready: room.start, ..Task::default() };
        let mut tasks: foldhash::HashMap<_, _> =
            wanted.iter().map(|&step| (step, blank.clone())).collect();
        let start_of = |step: &Step| step.game.start().filter(|_| !step.game.is_to_start());
        for &step in wanted.iter().rev() {
            let group = steps[step].game.phase.group.as_ref().filter(|_| order > 0);
            let seed = group.map(|name| {
                name.bytes().fold(order, |seed, byte| seed.wrapping_mul(257) ^ u64::from(byte))
            });
            let turn = seed.map_or(0, |seed| fastrand::Rng::with_seed(seed).u64(..));
            let mut own = Task { turn, ..tasks[&step].clone() };
            for earlier in steps[step].follows() {
                if let Some(task) = tasks.get_mut(&earlier) {
                    task.followers.push(step);
                    task.chain = task.chain.max(own.chain + 1);
                    own.waits_for += 1;
                } else if let Some(start) = start_of(&steps[earlier]) {
                    own.ready = own.ready.max(start + room.length + room.rest);
                }
            }
            tasks.insert(step, own);
        }
        let free = tasks.iter().filter(|(_, task)| task.waits_for == 0);
        let started =
            steps.iter().filter_map(|step| start_of(step).zip(step.game.listing.pitch.as_ref()));
        Self {
            resting: free.map(|(&step, task)| Reverse((task.ready, step))).collect(),
            rested: BinaryHeap::new(),
            started: started
                .filter(|(start, _)| *start + room.length + room.gap > room.start)
                .collect(),
            steps,
            room,
            tasks,
        }
    }

    /// With `keeps_beat`, every wave is a whole number of beats after the day's first.
    fn run(mut self, keeps_beat: bool) -> Option<Vec<Placed>> {
        let (room, beat) = (self.room, self.room.length + self.room.gap);
        let (mut all, mut now, mut day, mut days) = (Vec::new(), room.start, room.start.date(), 1);
        while all.len() < self.tasks.len() {
            if now.date() > day || !room.has_time_at(now) {
                now = room
                    .morning_after(day)
                    .filter(|&morning| days < room.days && room.has_time_at(morning))?;
                (day, days) = (now.date(), days + 1);
            }
            let wave = self.wave(now, self.tasks.len() - all.len());
            now = match self.resting.peek() {
                Some(&Reverse((ready, _))) if wave.is_empty() && !keeps_beat => {
                    ready.min(now + beat)
                }
                _ => now + beat,
            };
            all.extend(wave);
        }
        Some(all)
    }

    fn wave(&mut self, now: NaiveDateTime, left: usize) -> Vec<Placed> {
        while let Some(&Reverse((ready, step))) = self.resting.peek().filter(|next| next.0.0 <= now)
        {
            self.resting.pop();
            let task = &self.tasks[&step];
            let is_last = self.steps[step].decides_main_title && task.chain == 0;
            self.rested.push((
                if is_last { 0 } else { task.chain + 1 },
                Reverse((ready, task.turn, step)),
            ));
        }
        let beat = self.room.length + self.room.gap;
        let is_free = |pitch: &usize| {
            let name = &self.room.pitches[*pitch];
            !self
                .started
                .iter()
                .any(|&(start, taken)| (start - now).abs() < beat && taken.key() == name.key())
        };
        let pitches: Vec<usize> = (0..self.room.pitches.len()).filter(is_free).collect();
        let mut chosen = Vec::new();
        while let Some(&(urgency, Reverse((.., step)))) =
            self.rested.peek().filter(|_| chosen.len() < pitches.len())
        {
            // The final closes the day, on the first pitch.
            if urgency == 0 && chosen.len() + self.rested.len() < left {
                break;
            }
            self.rested.pop();
            chosen.push((urgency > 0, step));
        }
        chosen.sort_unstable();
        for &(_, step) in &chosen {
            self.release_followers(step, now + self.room.length + self.room.rest);
        }
        chosen
            .into_iter()
            .zip(pitches)
            .map(|((_, step), pitch)| Placed {
                step,
                start: now,
                pitch,
                wait: now - self.tasks[&step].ready,
            })
            .collect()
    }

    fn release_followers(&mut self, step: usize, rested_at: NaiveDateTime) {
        for follower in self.tasks[&step].followers.clone() {
            let Some(task) = self.tasks.get_mut(&follower) else { continue };
            (task.ready, task.waits_for) = (task.ready.max(rested_at), task.waits_for - 1);
            if task.waits_for == 0 {
                self.resting.push(Reverse((task.ready, follower)));
            }
        }
    }
}
