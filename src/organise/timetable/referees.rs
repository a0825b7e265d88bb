//! Sharing the matches evenly among the referees.

use super::fill::Placed;
use super::problem::{Problem, Span};
use crate::sorting::Sorting;

#[derive(Clone, Copy)]
struct Duty {
    span: Span,
    /// `None` for a match that stays where it is, with the referee that it has.
    task: Option<usize>,
}

/// Each step that gets a referee, with that referee. The filler has found one for each without a
/// clash, but a referee who follows the short matches has been given more than the others.
pub fn shared_evenly(problem: &Problem, placed: &[Placed]) -> Vec<(usize, usize)> {
    let fixed = |duties: &[Span]| duties.iter().map(|&span| Duty { span, task: None }).collect();
    let mut rota: Vec<Vec<Duty>> =
        problem.referees.iter().map(|referee| fixed(&referee.duties)).collect();
    for &Placed { task, start, referee, .. } in placed {
        let duty = Duty { span: Span(start, start + problem.beat_of(task)), task: Some(task) };
        referee.into_iter().for_each(|referee| rota[referee].push(duty));
    }
    let referees = 0..rota.len();
    let pairs = || referees.clone().flat_map(|busy| referees.clone().map(move |idle| (busy, idle)));
    while pairs().filter(|&(busy, idle)| relieve(problem, &mut rota, busy, idle)).count() > 0 {}

    let mut all = problem.appointed.clone();
    for (referee, duties) in rota.iter().enumerate() {
        all.extend(
            duties.iter().filter_map(|duty| Some((problem.tasks[duty.task?].step, referee))),
        );
    }
    all
}

/// Two referees can exchange their duties between any two moments at which both are free. Makes
/// one such exchange that brings their loads closer, if there is any.
fn relieve(problem: &Problem, rota: &mut [Vec<Duty>], busy: usize, idle: usize) -> bool {
    let excess = rota[busy].len().saturating_sub(rota[idle].len());
    if excess < 2 {
        return false;
    }
    let of = |referee: usize| rota[referee].iter().map(move |&duty| (duty, referee));
    let mut both: Vec<(Duty, usize)> = of(busy).chain(of(idle)).collect();
    both.order_by_key(|(duty, _)| duty.span.0);
    let other = |referee| if referee == busy { idle } else { busy };
    let can_change = |&(duty, referee): &(Duty, usize)| {
        duty.task.is_some_and(|task| {
            problem.tasks[task].former_referee != Some(referee)
                && problem.referees_for(task).contains(&other(referee))
        })
    };
    let mut busy_until = both[0].0.span.1;
    let mut stretches = both.chunk_by(|_, (next, _)| {
        let overlaps = next.span.0 < busy_until;
        busy_until = busy_until.max(next.span.1);
        overlaps
    });
    let helps = |stretch: &&[(Duty, usize)]| {
        let own = stretch.iter().filter(|(_, referee)| *referee == busy).count();
        let handed_over = (2 * own).saturating_sub(stretch.len());
        (1..excess).contains(&handed_over) && stretch.iter().all(can_change)
    };
    let Some(stretch) = stretches.find(helps) else { return false };
    for &(duty, referee) in stretch {
        rota[referee].retain(|held| held.task != duty.task);
        rota[other(referee)].push(duty);
    }
    true
}
