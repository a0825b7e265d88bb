//! Who fills a slot. It fills when that is certain, and not while a tie leaves it open.

use super::plan::{Plan, Team};
use super::qualifiers::BestNext;
use super::ranking::Ranking;
use super::resolve::Resolution;
use super::tiebreak::Line;
use crate::model::shape::{Seat, Slot, Tie};
use crate::model::thirds::ThirdsTable;
use crate::model::{Absent, Side};

/// The search for the ways to seat the best next-placed teams is given up past this many.
const MOST_SEATS: usize = 12;

impl Resolution {
    /// `None` also for a slot that nothing feeds.
    #[inline]
    pub fn due(&self, plan: &Plan, slot: &Slot) -> Option<Team> {
        match *slot {
            Slot::Team | Slot::Unknown => None,
            Slot::Place { stage, group, rank } => self.placed(plan, stage, group, rank.into()),
            Slot::BestNext { stage, ref seat } => self.seated(plan, stage, seat),
            Slot::Winner(tie) => self.tie(tie)?.winning_team(),
            Slot::Loser(tie) => self.tie(tie)?.losing_team(),
        }
    }

    /// Whether it is certain that nobody will fill a slot.
    pub fn is_vacant(&self, slot: &Slot) -> bool {
        let is_vacant = || match *slot {
            Slot::Team | Slot::Unknown => None,
            Slot::Place { stage, group, rank } => {
                Some(self.line_at(stage, group, rank)?.1.is_out())
            }
            Slot::BestNext { stage, seat: Seat::Ranked(seat) | Seat::Apart(seat) } => Some(
                usize::from(seat) > self.stages.get(stage)?.best_next.as_ref()?.ranking.lines.len(),
            ),
            Slot::BestNext { .. } => None,
            Slot::Winner(tie) => Some(self.tie(tie)?.absent? == Absent::Both),
            Slot::Loser(tie) => {
                let tie = self.tie(tie)?;
                Some(tie.absent?.present().is_none() || tie.losing_team().is_none())
            }
        };
        is_vacant() == Some(true)
    }

    /// The teams that nothing splits, where only that keeps a slot from being filled.
    pub fn level_for(&self, slot: &Slot) -> Vec<Team> {
        let tied = |ranking: &Ranking, line: &Line| {
            let is_with_it = |other: &&Line| other.level && other.position == line.position;
            let lines = ranking.lines.iter().filter(|_| ranking.remaining == 0);
            lines.filter(is_with_it).map(|line| line.team).collect()
        };
        let found = match *slot {
            Slot::Place { stage, group, rank } => self.line_at(stage, group, rank),
            Slot::BestNext { stage, .. } => {
                self.stages[stage].best_next.as_ref().and_then(|best| {
                    Some((
                        &best.ranking,
                        best.ranking.lines.iter().find(|line| line.advances.is_none())?,
                    ))
                })
            }
            _ => None,
        };
        found.map_or(vec![], |(ranking, line)| tied(ranking, line))
    }

    /// Where no regulations say who meets which of the best next-placed teams, they take the empty
    /// seats in order, kept apart from their own groups. `faced` are the opponents of those seats.
    pub(super) fn seat_in_order(
        &self,
        stage: usize,
        faced: &[Option<Team>],
        is_seated: impl Fn(Team) -> bool,
    ) -> Vec<Team> {
        let outcome = &self.stages[stage];
        let group_of = |team| outcome.tables.iter().position(|table| table.line(team).is_some());
        let lines = outcome.best_next.iter().flat_map(|best| &best.ranking.lines);
        let waiting = lines.filter(|line| line.advances == Some(true) && !is_seated(line.team));
        let waiting: Vec<Team> = waiting.map(|line| line.team).take(faced.len()).collect();
        let mut groups: Vec<usize> = waiting.iter().filter_map(|&team| group_of(team)).collect();
        let faced: Vec<_> = faced.iter().map(|&team| group_of(team?)).collect();
        keep_apart(&mut groups, &faced);
        let from = |group| waiting.iter().copied().find(|&team| group_of(team) == Some(group));
        groups.into_iter().filter_map(from).collect()
    }

    fn line_at(&self, stage: usize, group: usize, rank: u16) -> Option<(&Ranking, &Line)> {
        let table = self.stages.get(stage)?.tables.get(group)?;
        Some((table, table.lines.get(usize::from(rank).checked_sub(1)?)?))
    }

    #[inline]
    fn placed(&self, plan: &Plan, stage: usize, group: usize, rank: usize) -> Option<Team> {
        let team = self.stages.get(stage)?.tables.get(group)?.certain_at(rank);
        team.filter(|_| !plan.stages[stage].tables[group].may_grow)
    }

    fn seated(&self, plan: &Plan, stage: usize, seat: &Seat) -> Option<Team> {
        let outcome = self.stages.get(stage)?;
        let places = plan.tournament.shape.stages[stage].qualification()?;
        let BestNext { ranking, through, .. } = outcome.best_next.as_ref()?;
        if ranking.remaining > 0 || plan.stages[stage].tables.iter().any(|table| table.may_grow) {
            return None;
        }
        let rank = usize::from(places.per_group) + 1;
        let next_of = |group: usize| outcome.tables[group].lines.get(rank - 1);
        let are_all_known = through.len() == usize::from(places.best_next);
        let group = match seat {
            Seat::Apart(seat) if ranking.lines.iter().all(|line| line.advances.is_some()) => {
                let group_of = |line: &Line| {
                    (0..outcome.tables.len())
                        .find(|&group| next_of(group).is_some_and(|next| next.team == line.team))
                };
                let mut groups: Vec<usize> = ranking.lines.iter().filter_map(group_of).collect();
                let opponents = groups_faced(plan, stage, groups.len());
                let cut = usize::from(places.best_next).min(groups.len());
                keep_apart(&mut groups[..cut], &opponents[..cut]);
                keep_apart(&mut groups[cut..], &opponents[cut..]);
                *groups.get(usize::from(*seat).checked_sub(1)?)?
            }
            Seat::Ranked(place) => {
                let team = ranking.certain_at(usize::from(*place))?;
                through
                    .iter()
                    .copied()
                    .find(|&group| next_of(group).is_some_and(|line| line.team == team))?
            }
            Seat::Facing(winner) if are_all_known => {
                let table = (*plan.stages[stage].thirds.get_or_init(|| {
                    let winners = winners_facing_thirds(plan, stage);
                    ThirdsTable::seating(outcome.tables.len(), places.best_next, &winners)
                }))?;
                table.opponent_of(*winner, through)?
            }
            Seat::From(groups) if are_all_known => {
                let others = other_seats(plan, stage, groups);
                // Seats that are known only from who took them say nothing of another set of thirds.
                let is_as_played = others.iter().all(|seat| seat.len() == 1) && groups.len() == 1;
                if is_as_played && others.iter().any(|seat| !through.contains(&seat[0])) {
                    return None;
                }
                only_way_to_seat(groups, others, through)?
            }
            Seat::Facing(_) | Seat::From(_) | Seat::Apart(_) => return None,
        };
        self.placed(plan, stage, group, rank)
    }
}

fn winners_facing_thirds(plan: &Plan, from_stage: usize) -> Vec<usize> {
    let facing = |slot: &Slot| match *slot {
        Slot::BestNext { stage, seat: Seat::Facing(winner) } if stage == from_stage => Some(winner),
        _ => None,
    };
    let next = plan.tournament.shape.stages[from_stage + 1..].iter();
    next.flat_map(|stage| stage.slots()).filter_map(facing).collect()
}

/// For each seat that is to be kept apart, the group of the team that it is drawn against.
fn groups_faced(plan: &Plan, from_stage: usize, seats: usize) -> Vec<Option<usize>> {
    let mut faced = vec![None; seats];
    let ties = plan.tournament.shape.stages.iter().flat_map(|stage| stage.ties());
    for slots in ties.map(Tie::slots) {
        for side in Side::BOTH {
            if let Slot::BestNext { stage, seat: Seat::Apart(seat @ 1..) } = slots[side]
                && let Slot::Place { group, .. } = slots[side.other()]
                && let Some(own) =
                    faced.get_mut(usize::from(seat) - 1).filter(|_| stage == from_stage)
            {
                *own = Some(group);
            }
        }
    }
    faced
}

/// Has each team that would face its own group change seats with the nearest that it can.
fn keep_apart(groups: &mut [usize], faced: &[Option<usize>]) {
    for seat in 0..groups.len() {
        let own = Some(groups[seat]);
        let others = (0..groups.len()).filter(|&other| faced[seat] == own && faced[other] != own);
        if let Some(other) = others.min_by_key(|other| other.abs_diff(seat)) {
            groups.swap(seat, other);
        }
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
