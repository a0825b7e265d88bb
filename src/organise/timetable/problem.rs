//! The matches that are to be placed, with all that limits them, as plain numbers.

use chrono::{NaiveDateTime, NaiveTime};
use foldhash::HashMap;

use super::programme::{Programme, Rivalry};
use super::{Fate, Keeping};
use crate::error::{Error, Result};
use crate::model::timing::minutes;
use crate::model::{Break, Date, KickOff, Name, Status, Timing};
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::text::prose::and_list;

/// A length of time; or a moment, counted from the midnight before the first kick-off.
pub type Minutes = i64;

pub const DAY: Minutes = 24 * 60;

/// From its first moment up to, and without, its second.
#[derive(Clone, Copy, Debug)]
pub struct Span(pub Minutes, pub Minutes);

impl Span {
    pub fn overlaps(self, other: Self) -> bool {
        self.0 < other.1 && other.0 < self.1
    }

    pub fn widened(self, by: Minutes) -> Self {
        Self(self.0 - by, self.1 + by)
    }
}

/// When matches can be played.
#[derive(Clone, Debug)]
pub struct PlayingHours {
    pub first_day: Date,
    pub first_moment: Minutes,
    /// The first kick-off of any later day, and when a day's last match must be over.
    pub hours: Span,
    pub days: usize,
    pub skip: Vec<Date>,
}

/// What all the matches of one tournament have in common.
#[derive(Clone, Debug)]
pub struct Division {
    pub gap: Minutes,
    pub rest: Minutes,
    /// Those that it may use, with the ones that other tournaments are kept to last.
    pub pitches: Vec<usize>,
    /// Each is counted from any day's midnight.
    pub breaks: Vec<Span>,
    pub referees: Vec<usize>,
}

/// A match that is to be placed. It refers to other tasks by their indexes.
#[derive(Clone, Debug, Default)]
pub struct Task {
    pub step: usize,
    pub division: usize,
    pub length: Minutes,
    /// The earlier tasks that its teams must have rested from.
    pub follows: Vec<usize>,
    /// When the last match ended that it follows, of those that stay where they are.
    pub after_fixed: Option<Minutes>,
    /// The first kick-off among the matches that follow it and stay where they are.
    pub due_by: Option<Minutes>,
    pub not_before: Option<Minutes>,
    pub arrival: Option<Minutes>,
    pub rival_tasks: Vec<(usize, Rivalry)>,
    pub rival_times: Vec<(Span, Rivalry)>,
    /// The first of the tasks that it kicks off with, which may be this one.
    pub leader: Option<usize>,
    /// A displaced match keeps its pitch and its referee if it can.
    pub former_pitch: Option<usize>,
    pub former_referee: Option<usize>,
    pub decides_main_title: bool,
    /// Tasks of one group have the same, by which the groups are tried in several orders.
    pub group_seed: u64,
}

#[derive(Clone, Debug)]
pub struct Referee {
    pub name: Name,
    /// The matches that stay where they are, with their gaps.
    pub duties: Vec<Span>,
}

#[derive(Clone, Debug)]
pub struct Problem {
    pub room: PlayingHours,
    pub divisions: Vec<Division>,
    pub tasks: Vec<Task>,
    /// When each pitch is taken by matches that stay where they are, with their gaps.
    pub pitches: Vec<Vec<Span>>,
    pub referees: Vec<Referee>,
    /// The steps that stay where they are and had no referee, with the one that each now has.
    pub appointed: Vec<(usize, usize)>,
    /// Whether the matches of one wave should kick off at one time, even if that takes longer.
    pub wants_waves: bool,
}

fn time_of_day(time: KickOff) -> Minutes {
    time.minutes_into_day().into()
}

impl Problem {
    /// The `wanted` steps are sorted. Any other step that is movable is placed on another day.
    pub fn of(
        programme: &Programme,
        fates: &[Fate],
        wanted: &[usize],
        first_day: Date,
        days: usize,
    ) -> Result<Self> {
        let (brief, availability) = (programme.brief, programme.brief.availability);
        let morning = availability.first_kick_off.map(time_of_day).ok_or_else(|| {
            Error::usage("the start has no time of day")
                .hint(Remedy::GiveStartTime { day: first_day.to_string() })
        })?;
        let hours = Span(morning, availability.until.map_or(DAY, time_of_day));
        let mut problem = Self {
            room: PlayingHours {
                first_day,
                first_moment: morning,
                hours,
                days,
                skip: programme.skip.clone(),
            },
            divisions: Vec::new(),
            tasks: Vec::new(),
            pitches: vec![Vec::new(); availability.pitches.len()],
            referees: Vec::new(),
            appointed: Vec::new(),
            wants_waves: brief.tournaments.len() == 1 && brief.keeping != Keeping::EveryTime,
        };
        if let Some(moment) = brief.resumes_at {
            problem.room.first_moment = morning.max(problem.moment(moment));
        }
        let mut builder = Builder {
            problem,
            programme,
            fates,
            pitch_by_key: availability.pitches.iter().map(Name::key).zip(0..).collect(),
            task_of: wanted.iter().copied().zip(0..).collect(),
        };
        builder.add_divisions()?;
        builder.add_fixed_matches();
        builder.add_tasks(wanted);
        Ok(builder.problem)
    }

    fn moment(&self, time: NaiveDateTime) -> Minutes {
        (time - self.room.first_day.and_time(NaiveTime::MIN)).num_minutes()
    }

    pub fn time_of(&self, moment: Minutes) -> (Date, KickOff) {
        let time = self.room.first_day.and_time(NaiveTime::MIN) + minutes(moment);
        (time.date(), time.time().into())
    }

    pub fn division_of(&self, task: usize) -> &Division {
        &self.divisions[self.tasks[task].division]
    }

    /// How long a task holds its pitch and its referee.
    pub fn beat_of(&self, task: usize) -> Minutes {
        self.tasks[task].length + self.division_of(task).gap
    }

    /// Those of its tournament, unless the match has been given another by hand.
    pub fn referees_for(&self, task: usize) -> &[usize] {
        let (listed, own) = (&self.division_of(task).referees, &self.tasks[task].former_referee);
        if own.is_some_and(|own| !listed.contains(&own)) { own.as_slice() } else { listed }
    }
}

struct Builder<'a> {
    problem: Problem,
    programme: &'a Programme<'a>,
    fates: &'a [Fate],
    pitch_by_key: HashMap<String, usize>,
    task_of: HashMap<usize, usize>,
}

impl Builder<'_> {
    fn pitch(&self, name: &Name) -> Option<usize> {
        self.pitch_by_key.get(&name.key()).copied()
    }

    fn referee(&mut self, name: &Name) -> usize {
        let (all, key) = (&mut self.problem.referees, name.key());
        all.iter().position(|known| known.name.key() == key).unwrap_or_else(|| {
            all.push(Referee { name: name.clone(), duties: Vec::new() });
            all.len() - 1
        })
    }

    /// The playing time of a step that stays where it is.
    fn fixed_span(&self, step: usize) -> Option<Span> {
        let game = self.programme.steps[step].game;
        let start = game.booked_start().filter(|_| !self.fates[step].is_movable())?;
        let end = start + self.programme.info(step).length_of(game);
        Some(Span(self.problem.moment(start), self.problem.moment(end)))
    }

    fn add_divisions(&mut self) -> Result<()> {
        let brief = self.programme.brief;
        let mut kept_to = vec![0; self.problem.pitches.len()];
        for (index, tournament) in brief.tournaments.iter().enumerate() {
            let Timing { gap, rest, wishes, .. } = &tournament.info.timing;
            let mut pitches: Vec<usize> =
                wishes.only.iter().filter_map(|name| self.pitch(name)).collect();
            pitches.iter().for_each(|&pitch| kept_to[pitch] += 1);
            if wishes.only.is_empty() {
                pitches = (0..kept_to.len()).collect();
            } else if pitches.is_empty() && index < brief.to_plan {
                return Err(Error::new(format!(
                    "{} is kept to pitches that this plan does not have: {}",
                    tournament.info.name,
                    and_list(&wishes.only)
                ))
                .hint(Remedy::ChangeOwnPitches));
            }
            let span = |pause: &Break| Span(time_of_day(pause.from), time_of_day(pause.to));
            let division = Division {
                gap: (*gap).into(),
                rest: (*rest).into(),
                pitches,
                breaks: wishes.breaks.iter().map(span).collect(),
                referees: wishes.referees.iter().map(|name| self.referee(name)).collect(),
            };
            self.problem.divisions.push(division);
        }
        for division in &mut self.problem.divisions {
            division.pitches.order_by_key(|&pitch| kept_to[pitch]);
        }
        Ok(())
    }

    /// Books their pitches and referees, and finds a referee for each kept match that lacks one.
    fn add_fixed_matches(&mut self) {
        let (mut unattended, end) = (Vec::new(), self.problem.room.days as Minutes * DAY);
        for (index, step) in self.programme.steps.iter().enumerate() {
            let Some(Span(start, whistle)) = self.fixed_span(index) else { continue };
            let taken = Span(start, whistle + self.problem.divisions[step.tournament].gap);
            if taken.1 <= 0 || self.programme.brief.availability.every.is_some() && start >= end {
                continue;
            }
            if let Some(pitch) = step.game.listing.pitch.as_ref().and_then(|name| self.pitch(name))
            {
                self.problem.pitches[pitch].push(taken);
            }
            match &step.game.listing.referee {
                Some(name) => {
                    let referee = self.referee(name);
                    self.problem.referees[referee].duties.push(taken);
                }
                None if self.fates[index] == Fate::Kept => unattended.push((taken, index)),
                None => {}
            }
        }
        unattended.order_by_key(|(taken, _)| taken.0);
        let Problem { divisions, referees, appointed, .. } = &mut self.problem;
        for (taken, step) in unattended {
            let listed = divisions[self.programme.steps[step].tournament].referees.iter().copied();
            let free =
                listed.filter(|&one| !referees[one].duties.iter().any(|duty| duty.overlaps(taken)));
            if let Some(referee) = free.min_by_key(|&one| referees[one].duties.len()) {
                referees[referee].duties.push(taken);
                appointed.push((step, referee));
            }
        }
    }

    fn add_tasks(&mut self, wanted: &[usize]) {
        self.problem.tasks = wanted.iter().map(|&step| self.task(step)).collect();
        for steps in &self.programme.together {
            let tasks: Vec<usize> =
                steps.iter().filter_map(|step| self.task_of.get(step).copied()).collect();
            tasks.iter().for_each(|&task| self.problem.tasks[task].leader = Some(tasks[0]));
        }
        for step in (0..self.fates.len()).filter(|&step| self.fates[step] == Fate::Kept) {
            let Some(Span(start, _)) = self.fixed_span(step) else { continue };
            for &task in self.programme.needs(step).filter_map(|step| self.task_of.get(&step)) {
                let due_by = &mut self.problem.tasks[task].due_by;
                *due_by = Some(start.min(due_by.unwrap_or(start)));
            }
        }
    }

    fn task(&mut self, index: usize) -> Task {
        let (programme, step) = (self.programme, &self.programme.steps[index]);
        let (game, is_displaced) = (step.game, self.fates[index] == Fate::Displaced);
        let length = programme.info(index).length_of(game).num_minutes();
        let old_start =
            game.start().filter(|_| is_displaced).map(|start| self.problem.moment(start));
        let referee = game.listing.referee.as_ref().map(|name| self.referee(name));
        let listed = &self.problem.divisions[step.tournament].referees;
        let former_referee = referee.filter(|own| is_displaced || !listed.contains(own));
        let is_first_day = programme.brief.availability.every.is_none()
            || self.problem.room.first_day == programme.brief.availability.first_day;
        let group = game.phase.group.as_deref().unwrap_or_default().bytes();
        let mut task = Task {
            step: index,
            division: step.tournament,
            length,
            // The time of a postponed match is the one at which it could not be played.
            not_before: old_start
                .map(|start| start + if game.status == Status::Postponed { length } else { 0 }),
            arrival: programme.arrivals[index].filter(|_| is_first_day).map(time_of_day),
            former_pitch: game
                .listing
                .pitch
                .as_ref()
                .filter(|_| is_displaced)
                .and_then(|name| self.pitch(name)),
            former_referee,
            decides_main_title: step.decides_main_title,
            group_seed: group.fold(step.tournament as u64, |seed, byte| {
                seed.wrapping_mul(257) ^ u64::from(byte)
            }),
            ..Task::default()
        };
        self.bind(&mut task);
        task
    }

    /// Finds what a task must follow, and what it must keep clear of.
    fn bind(&self, task: &mut Task) {
        let (programme, step) = (self.programme, task.step);
        let mut earlier: Vec<usize> = programme.needs(step).collect();
        let mut rivals = programme.rivals[step].clone();
        for of_side in programme.of_its_sides(step) {
            // A team's matches are in the order of their rounds, apart from those that are kept.
            let before = || of_side.iter().copied().take_while(|&other| other < step);
            earlier.extend(before().filter(|other| self.task_of.contains_key(other)).last());
            earlier.extend(before().filter(|&other| self.fates[other] == Fate::Fixed));
            let staying = of_side.iter().filter(|&&other| !self.fates[other].is_movable());
            rivals.extend(staying.map(|&other| (other, Rivalry::Team)));
        }
        earlier.order();
        earlier.dedup();
        task.follows = earlier.iter().filter_map(|step| self.task_of.get(step).copied()).collect();
        task.after_fixed = earlier.iter().filter_map(|&step| Some(self.fixed_span(step)?.1)).max();
        for (rival, why) in rivals {
            task.rival_tasks.extend(self.task_of.get(&rival).map(|&task| (task, why)));
            task.rival_times.extend(self.fixed_span(rival).map(|span| (span, why)));
        }
    }
}
