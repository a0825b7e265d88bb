//! A tournament's fixtures and shape, to be played again.

use foldhash::HashMap;

use super::draw::{Numbering, label_slots};
use crate::model::shape::{Choices, Entrant, Role, Seat, Slot, Stage};
use crate::model::*;
use crate::sorting::Sorting;

/// With no results, dates, replays or friendlies, and with slots wherever a team had earned its place.
pub fn of(old: &Tournament, mut last: Numbering) -> (Shape, Vec<Match>) {
    let placings = old.shape.placings();
    let is_planned = |game: &&Match| {
        placings
            .get(&game.id)
            .is_none_or(|(_, fixture)| matches!(fixture.role, Role::Table | Role::Leg))
    };
    let mut games: Vec<&Match> = old.matches.iter().filter(is_planned).collect();
    games.order_by_key(|game| game.id);
    let mut new_ids = HashMap::default();
    let mut copy = |game: &Match| {
        let Numbering { id, number } = last.next();
        new_ids.insert(game.id, id);
        let leg = placings.get(&game.id).and_then(|(placing, _)| placing.leg);
        let listing = Listing {
            number: Some(number),
            round: game.listing.round,
            leg: leg.map(|leg| if leg == 1 { Leg::First } else { Leg::Second }),
            ..Listing::default()
        };
        let is_slot = |side: Side| game.placeholders[side].is_some();
        let teams =
            Sides::each(
                |side| if is_slot(side) { Name::default() } else { game.teams[side].clone() },
            );
        let (phase, placeholders) = (game.phase.clone(), game.placeholders.clone());
        Match {
            id,
            teams,
            placeholders,
            phase,
            friendly: game.friendly,
            listing,
            ..Match::default()
        }
    };
    let mut matches: Vec<Match> = games.into_iter().map(&mut copy).collect();

    let mut shape = old.shape.clone();
    let has_slots =
        |stage: &Stage| !stage.is_guessed() || stage.slots().any(|slot| slot.source().is_some());
    let declared = shape.stages.iter().rposition(has_slots).map_or(0, |last| last + 1);
    for (index, stage) in shape.stages.iter_mut().enumerate() {
        stage.id = StageId::default();
        if index < declared {
            seat_best_next_afresh(stage, old);
            clear(stage, &new_ids);
            stage.declare();
        } else {
            *stage = said_outright(stage.clone());
        }
    }
    label_slots(&shape, &mut matches);
    (shape, matches)
}

/// Takes from a stage all that belongs to the old tournament, and gives it the new matches.
fn clear(stage: &mut Stage, new_ids: &HashMap<MatchId, MatchId>) {
    for fixtures in stage.fixture_lists() {
        fixtures.retain(|fixture| new_ids.contains_key(&fixture.game));
        fixtures
            .iter_mut()
            .for_each(|fixture| (fixture.game, fixture.number) = (new_ids[&fixture.game], None));
    }
    stage.groups_mut().iter_mut().for_each(|group| group.id = SectionId::default());
    for tie in stage.ties_mut() {
        (tie.id, tie.ruling) = (SectionId::default(), None);
        tie.entrants = tie.slots().map(|slot| Entrant { slot, team: None });
    }
}

/// The group that a named team came from says nothing of who will take its seat next time.
fn seat_best_next_afresh(stage: &mut Stage, old: &Tournament) {
    let by_id: HashMap<MatchId, &Match> = old.matches.iter().map(|game| (game.id, game)).collect();
    let mut seated: Vec<&Name> = Vec::new();
    for fixture in stage.fixtures_mut() {
        let game = by_id[&fixture.game];
        for side in Side::BOTH.into_iter().filter(|&side| game.placeholders[side].is_none()) {
            if let Slot::BestNext { seat: seat @ Seat::From(_), .. } = &mut fixture.slots[side] {
                let team = &game.teams[side];
                seated.extend(Some(team).filter(|team| !seated.contains(team)));
                *seat = Seat::Apart(
                    seated.iter().take_while(|other| **other != team).count() as u16 + 1,
                );
            }
        }
    }
}

/// A stage that no slot touches stays a guess, with what the old results showed of it now said.
fn said_outright(stage: Stage) -> Stage {
    let seen = Choices {
        legs: stage.as_knockout().map(|round| round.legs),
        qualification: stage.qualification(),
        carry: stage.as_groups().map(|groups| groups.carry).filter(|&carry| carry != Carry::None),
        placed: true,
        ..Choices::default()
    };
    Stage {
        chosen: stage.choices().or(&seen),
        stated: Choices::default(),
        ..stage.without_matches()
    }
}
