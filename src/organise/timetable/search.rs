//! Filling the pitches in many ways, to find the shortest day. The same problem always gives the
//! same plan.

use fastrand::Rng;

use super::fill::{Filled, Nudge, Placed, Rhythm, fill};
use super::graph::Graph;
use super::problem::{DAY, Minutes, Problem};

/// How many matches may be placed, over all the orders of the groups and over all the variations.
const EFFORT_ON_ORDERS: usize = 4_000;
const EFFORT_ON_VARIATIONS: usize = 30_000;
const MOST_ORDERS: usize = 32;
const MOST_VARIATIONS: usize = 600;

/// The tasks by kick-off, in the plan that ends soonest and then has the most even waits. `None`
/// if they do not fit.
pub fn best(problem: &Problem) -> Option<Vec<Placed>> {
    let graph = Graph::of(problem);
    let shortest =
        attempts(problem, &graph).min_by_key(|filled| (filled.last_whistle, filled.unevenness));
    shortest.map(|filled| filled.all)
}

pub fn fits(problem: &Problem) -> bool {
    attempts(problem, &Graph::of(problem)).next().is_some()
}

/// The plans that fit, one at a time.
fn attempts(problem: &Problem, graph: &Graph) -> impl Iterator<Item = Filled> {
    let count = problem.tasks.len().max(1);
    let is_uniform =
        (0..problem.tasks.len()).all(|task| problem.beat_of(task) == problem.beat_of(0));
    let orders = if problem.wants_waves || is_uniform {
        (EFFORT_ON_ORDERS / count).clamp(1, MOST_ORDERS)
    } else {
        0
    };
    let variations = if problem.wants_waves {
        0
    } else {
        (EFFORT_ON_VARIATIONS / count).clamp(1, MOST_VARIATIONS)
    };
    in_waves(problem, graph, orders).chain(as_pitches_free(problem, graph, variations))
}

/// Which group goes first decides how well the waves pack, so several orders are tried.
fn in_waves(problem: &Problem, graph: &Graph, orders: usize) -> impl Iterator<Item = Filled> {
    let both_rhythms =
        (0..orders as u64).flat_map(|order| [(order, Rhythm::OnTheBeat), (order, Rhythm::InWaves)]);
    both_rhythms.filter_map(move |(order, rhythm)| {
        let turn = |seed: u64| {
            if order == 0 { 0 } else { Rng::with_seed(seed.wrapping_mul(257) ^ order).u64(..) }
        };
        let nudges =
            problem.tasks.iter().map(|task| Nudge { urgency: 0, turn: turn(task.group_seed) });
        fill(problem, graph, &Vec::from_iter(nudges), rhythm)
    })
}

/// Each variation makes a few matches, or one group's, more urgent or less. One that is no longer
/// than the best so far is the start of the next.
fn as_pitches_free(
    problem: &Problem,
    graph: &Graph,
    variations: usize,
) -> impl Iterator<Item = Filled> {
    let (tasks, mut dice) = (&problem.tasks, Rng::with_seed(0));
    let (mut kept, mut shortest) = (vec![Nudge::default(); tasks.len()], Minutes::MAX);
    // A day that is a little too long can still be improved on, so it may run over meanwhile.
    let (mut open_ended, end) = (problem.clone(), problem.room.hours.1);
    let is_one_day = problem.room.days == 1;
    if is_one_day {
        open_ended.room.hours.1 = DAY;
    }
    (0..variations).filter_map(move |variation| {
        let mut nudges = kept.clone();
        let changes = if variation == 0 || tasks.is_empty() { 0 } else { dice.usize(1..=4) };
        for _ in 0..changes {
            let (chosen, is_whole_group) = (dice.usize(..tasks.len()), dice.bool());
            let by = dice.i64(-problem.beat_of(chosen)..=problem.beat_of(chosen));
            let is_changed = |task: usize| {
                task == chosen
                    || is_whole_group && tasks[task].group_seed == tasks[chosen].group_seed
            };
            (0..tasks.len())
                .filter(|&task| is_changed(task))
                .for_each(|task| nudges[task].urgency += by);
        }
        let filled = fill(&open_ended, graph, &nudges, Rhythm::AsPitchesFree)?;
        if filled.last_whistle <= shortest {
            (kept, shortest) = (nudges, filled.last_whistle);
        }
        (!is_one_day || filled.last_whistle <= end).then_some(filled)
    })
}
