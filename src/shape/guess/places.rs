//! How many go through from each stage of tables.

use super::entries::{Arrival, Entries, Finish};
use super::paths::is_short_of_ties;
use crate::model::shape::{Stage, StageFormat};
use crate::model::stage::THIRD_PLACE;
use crate::model::{Carry, Qualification, Shape, StageNameHints, Tournament};

/// Sets each guessed stage's `qualification`.
pub fn infer_qualifying_places(tournament: &mut Tournament, entries: &Entries) {
    let has_unplaced = tournament.matches.iter().any(|game| game.phase.is_unplaced());
    let shape = &mut tournament.shape;
    let mut for_first_stage = tournament.info.qualification;
    for index in 0..shape.stages.len() {
        let stage = &shape.stages[index];
        if stage.as_groups().is_none() {
            continue;
        }
        let stated = for_first_stage.take().filter(Qualification::lets_any_through);
        if !stage.is_guessed() {
            continue;
        }
        let is_closing_table = stage.titles().next().is_some()
            && StageNameHints::of(stage.label.written.as_ref()).is_final_table();
        let places = match (stage.choices().qualification, stated) {
            _ if is_closing_table => Some(Qualification { per_group: 1, best_next: 0 }),
            (Some(chosen), _) => Some(chosen).filter(Qualification::lets_any_through),
            (None, Some(stated)) => Some(stated),
            (None, None) if has_unplaced => None,
            (None, None) => seen_going_through(shape, index, entries),
        };
        if let StageFormat::Groups(groups) = &mut shape.stages[index].format {
            groups.qualification = places;
        }
    }
}

/// Those who go from a stage to the later ones that count as going through.
#[derive(Default)]
struct ObservedQualifiers {
    finishes: Vec<Finish>,
    best_next_slots: usize,
    /// The first of those stages.
    next: Option<usize>,
    /// How many there are.
    stages: usize,
}

fn sightings(shape: &Shape, index: usize, entries: &Entries) -> ObservedQualifiers {
    let mut seen = ObservedQualifiers::default();
    for (later, stage) in shape.stages.iter().enumerate().skip(index + 1) {
        // The published tables of 1974 and 1978 count the third-place match as advancing.
        let counts = !stage.consolation || stage.label.written.as_deref() == Some(THIRD_PLACE);
        let carries_on = stage.as_groups().is_some_and(|groups| groups.carry != Carry::None);
        let origins = entries.by_stage[later].iter().map(|entry| &entry.origin);
        let from_here: Vec<&Arrival> =
            origins.filter(|origin| origin.stage() == Some(index)).collect();
        if !counts || carries_on || from_here.is_empty() {
            continue;
        }
        seen.next.get_or_insert(later);
        seen.stages += 1;
        for origin in from_here {
            match origin {
                Arrival::Table(finish) => seen.finishes.push(*finish),
                _ => seen.best_next_slots += 1,
            }
        }
    }
    seen
}

/// The places that later stages show, if they follow a regular pattern.
fn seen_going_through(shape: &Shape, index: usize, entries: &Entries) -> Option<Qualification> {
    let seen = sightings(shape, index, entries);
    let next = seen.next?;
    let ranks: Vec<u16> = seen.finishes.iter().map(|finish| finish.rank).collect::<Option<_>>()?;
    let lowest_rank = ranks.into_iter().max().unwrap_or(0);
    let groups = shape.stages[index].groups().len();

    let is_latest = shape.stages[next + 1..].iter().all(|later| later.consolation);
    let has_open_slots =
        entries.by_stage[next].iter().any(|entry| entry.origin == Arrival::Unknown);
    if seen.stages == 1 && (has_open_slots || is_short_of_ties(&shape.stages[next]) && is_latest) {
        return Some(by_size_of(&shape.stages[next], groups, lowest_rank));
    }
    let mut counts = vec![0u16; groups];
    seen.finishes.iter().for_each(|finish| counts[finish.group] += 1);
    // A team that plays on past one with more points shows that more ties are to come.
    if is_latest && seen.finishes.iter().any(|finish| finish.outscored_by >= counts[finish.group]) {
        return Some(Qualification { per_group: lowest_rank, best_next: 0 });
    }
    let (&least, &most) = (counts.iter().min()?, counts.iter().max()?);
    let extra = counts.iter().filter(|&&count| count > least).count() + seen.best_next_slots;
    (least > 0 && most - least <= 1)
        .then_some(Qualification { per_group: least, best_next: extra as u16 })
}

/// The places that would fill a round that is only partly drawn.
fn by_size_of(round: &Stage, groups: usize, lowest_rank: u16) -> Qualification {
    let promised = StageNameHints::of(round.label.written.as_ref()).round_size();
    let teams = promised.unwrap_or(round.ties().len() * 2);
    let places =
        Qualification { per_group: (teams / groups) as u16, best_next: (teams % groups) as u16 };
    if lowest_rank > places.per_group + u16::from(places.best_next > 0) {
        Qualification { per_group: lowest_rank, best_next: 0 }
    } else {
        places
    }
}
