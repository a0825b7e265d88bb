//! Who fills a slot. It fills when that is certain, and not while a tie leaves it open.

use super::plan::{Plan, Team};
use super::resolve::Resolution;
use crate::model::shape::{Seat, Slot};
use crate::model::thirds::ThirdsTable;

/// The search for the ways to seat the best next-placed teams is given up past this many.
const MOST_SEATS: usize = 12;

impl Resolution {
    /// `None` also for a slot that nothing feeds.
    pub fn due(&self, plan: &Plan, slot: &Slot) -> Option<Team> {
        match *slot {
            Slot::Team | Slot::Unknown => None,
            Slot::Place { stage, group, rank } => self.placed(plan, stage, group, rank.into()),
            Slot::BestNext { stage, ref seat } => self.seated(plan, stage, seat),
            Slot::Winner(tie) => self.tie(tie)?.winning_team(),
            Slot::Loser(tie) => self.tie(tie)?.losing_team(),
        }
    }

    fn placed(&self, plan: &Plan, stage: usize, group: usize, rank: usize) -> Option<Team> {
        let team = self.stages.get(stage)?.tables.get(group)?.certain_at(rank);
        team.filter(|_| !plan.stages[stage].tables[group].may_grow)
    }

    fn seated(&self, plan: &Plan, stage: usize, seat: &Seat) -> Option<Team> {
        let outcome = self.stages.get(stage)?;
        let places = plan.tournament.shape.stages[stage].qualification()?;
        let ranking = &outcome.best_next.as_ref()?.ranking;
        if ranking.remaining > 0 || plan.stages[stage].tables.iter().any(|table| table.may_grow) {
            return None;
        }
        let rank = usize::from(places.per_group) + 1;
        let next_of = |group: usize| outcome.tables[group].lines.get(rank - 1);
        let through: Vec<usize> = (0..outcome.tables.len())
            .filter(|&group| next_of(group).is_some_and(|line| line.advances == Some(true)))
            .collect();
        let are_all_known = through.len() == usize::from(places.best_next);
        let group = match seat {
            Seat::Ranked(place) => {
                let team = ranking.certain_at(usize::from(*place))?;
                through
                    .into_iter()
                    .find(|&group| next_of(group).is_some_and(|line| line.team == team))?
            }
            Seat::Facing(winner) if are_all_known => {
                let table = ThirdsTable::for_groups(outcome.tables.len(), places.best_next)?;
                table.opponent_of(*winner, &through)?
            }
            Seat::From(groups) if are_all_known => {
                only_way_to_seat(groups, other_seats(plan, stage, groups), &through)?
            }
            Seat::Facing(_) | Seat::From(_) => return None,
        };
        self.placed(plan, stage, group, rank)
    }
}

/// The groups that may supply each of the stage's seats, less one that is open to `own`.
fn other_seats<'a>(plan: &Plan<'a>, from_stage: usize, own: &[usize]) -> Vec<&'a [usize]> {
    let ties = plan.tournament.shape.stages.iter().flat_map(|stage| stage.ties());
    let open_to = |slot: &'a Slot| match slot {
        Slot::BestNext { stage, seat: Seat::From(groups) } if *stage == from_stage => {
            Some(groups.as_slice())
        }
        _ => None,
    };
    let mut seats: Vec<_> = ties
        .filter_map(|tie| tie.fixtures.first())
        .flat_map(|first| first.slots.both())
        .filter_map(open_to)
        .collect();
    if let Some(index) = seats.iter().position(|groups| *groups == own) {
        seats.remove(index);
    }
    seats
}

/// The group that takes a seat open to `own`, if only one leaves a team for every other seat.
fn only_way_to_seat(own: &[usize], others: Vec<&[usize]>, through: &[usize]) -> Option<usize> {
    let mut candidates: Vec<usize> =
        own.iter().copied().filter(|group| through.contains(group)).collect();
    if candidates.len() > 1 && others.len() < MOST_SEATS {
        candidates.retain(|&group| can_seat(&others, through, &mut vec![group]));
    }
    match candidates.as_slice() {
        &[only] => Some(only),
        _ => None,
    }
}

fn can_seat(seats: &[&[usize]], through: &[usize], taken: &mut Vec<usize>) -> bool {
    let Some((seat, later)) = seats.split_first() else { return true };
    // Without this, seats that outnumber the teams would be tried in every order.
    if taken.len() + seats.len() > through.len() {
        return false;
    }
    for group in seat.iter().filter(|group| through.contains(group)) {
        if taken.contains(group) {
            continue;
        }
        taken.push(*group);
        let fits = can_seat(later, through, taken);
        taken.pop();
        if fits {
            return true;
        }
    }
    false
}
