//! Which tasks wait for which, and so how urgent each is.

use super::problem::{DAY, Minutes, Problem};
use crate::sorting::Sorting;

/// More than any day's play, so that what a kept match waits for goes before all else.
const OVERDUE: Minutes = 100_000 * DAY;

/// What depends on each task. It is the same in every attempt.
pub struct Graph {
    /// Each follower, with how long after this task's kick-off it may start.
    pub followers: Vec<Vec<(usize, Minutes)>>,
    /// The tasks that kick off when this one does, itself first. It is empty for one that is led.
    pub units: Vec<Vec<usize>>,
    /// The least time from its kick-off to the end of all that depends on it.
    pub urgency: Vec<Minutes>,
    pub is_final: Vec<bool>,
}

impl Graph {
    pub fn of(problem: &Problem) -> Self {
        let tasks = &problem.tasks;
        let leader = |task: usize| tasks[task].leader.unwrap_or(task);
        let until_rested = |task: usize| tasks[task].length + problem.division_of(task).rest;
        let (mut followers, mut units) = (vec![vec![]; tasks.len()], vec![vec![]; tasks.len()]);
        for (index, task) in tasks.iter().enumerate() {
            units[leader(index)].push(index);
            for &earlier in &task.follows {
                followers[earlier].push((leader(index), until_rested(earlier)));
            }
        }
        // A final closes its tournament's day: it kicks off no earlier than any other match.
        let ends: Vec<usize> =
            (0..tasks.len()).filter(|&task| followers[task].is_empty()).collect();
        let (finals, others): (Vec<_>, Vec<_>) =
            ends.into_iter().partition(|&task| tasks[task].decides_main_title);
        for other in others {
            let own = finals.iter().filter(|&&last| tasks[last].division == tasks[other].division);
            followers[other].extend(own.map(|&last| (last, 0)));
        }
        let mut urgency: Vec<Minutes> = tasks.iter().map(|task| task.length).collect();
        for (index, task) in tasks.iter().enumerate().rev() {
            let after = followers[index].iter().map(|&(next, lag)| lag + urgency[next]);
            let due = task.due_by.map(|due| OVERDUE - due + until_rested(index));
            urgency[index] = after.chain(due).fold(urgency[index], Minutes::max);
            urgency[leader(index)] = urgency[leader(index)].max(urgency[index]);
        }
        weigh_few_pitches(problem, &mut urgency);
        let is_final = (0..tasks.len()).map(|task| finals.contains(&task)).collect();
        Self { followers, units, urgency, is_final }
    }
}

/// A tournament that is kept to a few pitches may be held up by them more than by its rounds.
fn weigh_few_pitches(problem: &Problem, urgency: &mut [Minutes]) {
    let divisions = problem.divisions.iter().enumerate();
    for (index, division) in divisions.filter(|(_, one)| one.pitches.len() < problem.pitches.len())
    {
        let mut own: Vec<usize> =
            (0..urgency.len()).filter(|&task| problem.tasks[task].division == index).collect();
        own.order_by_key(|&task| urgency[task]);
        let mut time_left = 0;
        for task in own {
            time_left += problem.beat_of(task);
            urgency[task] = urgency[task].max(time_left / division.pitches.len() as Minutes);
        }
    }
}
