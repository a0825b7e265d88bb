//! What keeps the matches from fitting, found by lifting one limit after another.

use super::problem::{DAY, Problem};
use super::programme::{Programme, Rivalry};
use super::search::fits;
use crate::limits::PITCHES;
use crate::notice::{Limit, Wish};

pub fn of(programme: &Programme, problem: &Problem) -> Limit {
    let wishes: Vec<Wish> =
        Wish::ALL.into_iter().filter(|&wish| is_made(programme, problem, wish)).collect();
    let to_blame = |problem: &Problem| -> Vec<Wish> {
        wishes.iter().copied().filter(|&wish| fits(&without(problem.clone(), wish))).collect()
    };
    let (have, roomy) = (problem.pitches.len(), with_pitches(problem, PITCHES));
    if fits(&roomy) {
        let more: Vec<usize> = (have + 1..=PITCHES).collect();
        let too_few = more.partition_point(|&pitches| !fits(&with_pitches(problem, pitches)));
        return Limit::Pitches {
            have,
            need: have + 1 + too_few,
            or_without: to_blame(problem).first().copied(),
        };
    } else if let Some(blamed) =
        [problem, &roomy].into_iter().map(to_blame).find(|blamed| !blamed.is_empty())
    {
        return Limit::Wishes(blamed);
    }
    let mut free = wishes.iter().copied().fold(roomy, without);
    if fits(&free) {
        return Limit::Wishes(wishes);
    }
    let rest = free.divisions.iter().map(|division| division.rest).max().unwrap_or(0);
    let mut restless = free.clone();
    restless.divisions.iter_mut().for_each(|division| division.rest = 0);
    if fits(&restless) {
        return Limit::Rest { minutes: rest };
    }
    for task in &mut free.tasks {
        task.after_fixed.take_if(|end| *end > -DAY);
        task.rival_times.clear();
    }
    match fits(&free) {
        true => Limit::FirstDay,
        false => {
            Limit::Length { minutes: free.tasks.iter().map(|task| task.length).max().unwrap_or(0) }
        }
    }
}

fn is_made(programme: &Programme, problem: &Problem, wish: Wish) -> bool {
    let (mut tasks, mut divisions) = (problem.tasks.iter(), problem.divisions.iter());
    match wish {
        Wish::Together => tasks.any(|task| task.leader.is_some()),
        Wish::Referees => !problem.referees.is_empty(),
        Wish::OwnPitches => {
            divisions.any(|division| division.pitches.len() < problem.pitches.len())
        }
        Wish::LateArrivals => tasks.any(|task| task.arrival.is_some()),
        Wish::Apart => !programme.brief.apart.is_empty(),
        Wish::Breaks => divisions.any(|division| !division.breaks.is_empty()),
    }
}

fn without(mut problem: Problem, wish: Wish) -> Problem {
    let every_pitch = 0..problem.pitches.len();
    for division in &mut problem.divisions {
        match wish {
            Wish::Referees => division.referees.clear(),
            Wish::OwnPitches => division.pitches = every_pitch.clone().collect(),
            Wish::Breaks => division.breaks.clear(),
            Wish::Together | Wish::LateArrivals | Wish::Apart => {}
        }
    }
    for task in &mut problem.tasks {
        match wish {
            Wish::Together => task.leader = None,
            Wish::Referees => task.former_referee = None,
            Wish::LateArrivals => task.arrival = None,
            Wish::Apart => {
                task.rival_tasks.retain(|&(_, why)| why != Rivalry::Coach);
                task.rival_times.retain(|&(_, why)| why != Rivalry::Coach);
            }
            Wish::OwnPitches | Wish::Breaks => {}
        }
    }
    problem
}

/// A tournament that is kept to some pitches gets none of the new ones.
fn with_pitches(problem: &Problem, pitches: usize) -> Problem {
    let (have, mut roomy) = (problem.pitches.len(), problem.clone());
    roomy.pitches.resize(pitches, Vec::new());
    for division in roomy.divisions.iter_mut().filter(|division| division.pitches.len() == have) {
        division.pitches.extend(have..pitches);
    }
    roomy
}
