//! Giving each side of each match its slot.

use foldhash::HashMap;

use super::entries::{Arrival, Entries, Finish};
use crate::model::shape::{Seat, Slot, Stage};
use crate::model::thirds::ThirdsTable;
use crate::model::{Match, MatchId, Side, Sides, Tournament};
use crate::notice::Oddity;

/// Sets the `slots` of every fixture in a guessed stage.
pub fn connect(tournament: &mut Tournament, entries: &Entries) -> Vec<Oddity> {
    let Tournament { info, shape, matches, .. } = tournament;
    let by_id: HashMap<MatchId, &Match> = matches.iter().map(|game| (game.id, game)).collect();
    let mut oddities = Vec::new();
    for index in 0..shape.stages.len() {
        if !shape.stages[index].is_guessed() {
            continue;
        }
        let is_extra = shape.is_extra(index);
        let (earlier, rest) = shape.stages.split_at_mut(index);
        let stage = &mut rest[0];
        let wirer = SlotLinker {
            earlier,
            is_knockout: stage.as_knockout().is_some(),
            is_consolation: stage.consolation,
            is_partial: info.partial,
        };
        let is_consolation = stage.consolation;
        for fixture in stage.fixtures_mut() {
            let Some(origins) = entries.by_match.get(&fixture.game) else { continue };
            let game = by_id[&fixture.game];
            for side in Side::BOTH {
                let is_stated = game.placeholders[side].is_some();
                // No place in the competition earned a team its match in an extra stage.
                if is_stated || !is_extra {
                    fixture.slots[side] = wirer.slot(&origins[side], is_stated);
                }
                if let (Arrival::Lost, Some(text)) = (&origins[side], &game.placeholders[side]) {
                    oddities
                        .push(Oddity::UnknownFeeder { game: game.id, placeholder: text.clone() });
                }
                if !is_consolation
                    && game.placeholders[side].is_none()
                    && was_ruled_out(&origins[side], earlier, &by_id)
                {
                    oddities.push(Oddity::PlaysOnRuledOut {
                        game: game.id,
                        team: game.teams[side].clone(),
                    });
                }
            }
        }
        if let Some(thirds) = info.regulations().and_then(|era| era.thirds) {
            seat_thirds_by_regulations(thirds.table(), earlier, stage);
        }
    }
    oddities
}

/// History has lucky losers, so only a tie lost by a recorded decision counts.
fn was_ruled_out(origin: &Arrival, earlier: &[Stage], by_id: &HashMap<MatchId, &Match>) -> bool {
    let Arrival::Tie { at, won: Some(false) } = origin else { return false };
    let fixtures = &earlier[at.stage].ties()[at.tie].fixtures;
    fixtures.iter().any(|fixture| by_id[&fixture.game].decision.is_some())
}

struct SlotLinker<'a> {
    earlier: &'a [Stage],
    is_knockout: bool,
    is_consolation: bool,
    is_partial: bool,
}

impl SlotLinker<'_> {
    fn slot(&self, origin: &Arrival, is_stated: bool) -> Slot {
        match *origin {
            Arrival::Fresh if self.is_partial && !self.earlier.is_empty() => Slot::Unknown,
            Arrival::Fresh | Arrival::Tie { won: None, .. } => Slot::Team,
            Arrival::Unknown | Arrival::Lost => Slot::Unknown,
            Arrival::Tie { at, won: Some(true) } => Slot::Winner(at),
            Arrival::Tie { at, won: Some(false) } => Slot::Loser(at),
            Arrival::BestNext { stage, ref seat } => Slot::BestNext { stage, seat: seat.clone() },
            Arrival::Table(Finish { stage, group, rank: Some(rank), .. }) if is_stated => {
                Slot::Place { stage, group, rank }
            }
            Arrival::Table(finish) => self.slot_after(finish),
        }
    }

    fn slot_after(&self, finish: Finish) -> Slot {
        let Finish { stage, group, rank: Some(rank), level: false, .. } = finish else {
            return Slot::Team;
        };
        match self.earlier[stage].qualification() {
            Some(places)
                if places.best_next > 0 && rank == places.per_group + 1 && !self.is_consolation =>
            {
                Slot::BestNext { stage, seat: Seat::From(vec![group]) }
            }
            // In a split league every team plays on, so no place earns it.
            None if !self.is_knockout => Slot::Team,
            _ => Slot::Place { stage, group, rank },
        }
    }
}

/// Hands the best thirds' seats to the regulations' table, if the round is laid out as it says.
fn seat_thirds_by_regulations(table: &ThirdsTable, earlier: &[Stage], round: &mut Stage) {
    let seats = || round.fixtures().filter_map(|fixture| third_against_winner(&fixture.slots));
    let Some((_, stage, ..)) = seats().next() else { return };
    let places = earlier[stage].qualification().unwrap_or_default();
    if !table.is_for(earlier[stage].groups().len(), places.best_next) {
        return;
    }
    let known: Vec<usize> =
        seats().filter(|seat| seat.3.len() == 1).map(|seat| seat.3[0]).collect();
    let agrees = |(_, _, winner, from): (Side, usize, usize, &[usize])| match table
        .opponent_of(winner, &known)
    {
        Some(third) => from.contains(&third),
        None => table.seats_a_third_against(winner),
    };
    if places.per_group != 2 || !seats().all(agrees) {
        return;
    }
    for fixture in round.fixtures_mut() {
        if let Some((side, stage, winner, _)) = third_against_winner(&fixture.slots) {
            fixture.slots[side] = Slot::BestNext { stage, seat: Seat::Facing(winner) };
        }
    }
}

/// The third's side and stage, the group of the winner that it meets, and the groups it may be from.
fn third_against_winner(slots: &Sides<Slot>) -> Option<(Side, usize, usize, &[usize])> {
    Side::BOTH.into_iter().find_map(|side| match (&slots[side], &slots[side.other()]) {
        (
            Slot::BestNext { stage, seat: Seat::From(groups) },
            Slot::Place { group, rank: 1, .. },
        ) => Some((side, *stage, *group, groups.as_slice())),
        _ => None,
    })
}
