//! What is amiss with a tournament's slots, once they are filled as far as they can be.

use crate::model::placeholder::is_to_be_decided;
use crate::model::shape::{Fixture, Seat, Slot, Stage};
use crate::model::{Match, Name, Side, Tournament};
use crate::notice::Oddity;
use crate::rules::Rules;
use crate::standings::{Plan, Settings, Standing};

pub fn about_slots(tournament: &Tournament, rules: &Rules) -> Vec<Oddity> {
    if tournament.shape.stages.iter().flat_map(Stage::slots).all(|slot| *slot == Slot::Team) {
        return Vec::new();
    }
    let plan = Plan::new(tournament);
    let standing = Standing::of(&plan, Settings::under(rules));
    let mut oddities = Vec::new();
    for stage in &tournament.shape.stages {
        for fixture in stage.fixtures() {
            let Some(game) = plan.game(fixture.game) else { continue };
            for side in Side::BOTH {
                let found = about_side(&standing, stage, (fixture, game, side));
                oddities.extend(found.filter(|oddity| !oddities.contains(oddity)));
            }
        }
    }
    oddities
}

/// The teams that were named in a later round, although a table puts them out.
pub fn playing_on_unqualified<'a>(standing: &Standing<'a>) -> Vec<&'a Name> {
    let stages = standing.plan.tournament.shape.stages.iter().filter(|stage| !stage.consolation);
    let named = stages.flat_map(Stage::fixtures).filter(|fixture| {
        standing.plan.game(fixture.game).is_some_and(|game| !game.has_placeholder())
    });
    let slots = named.flat_map(|fixture| fixture.slots.both());
    slots.filter_map(|slot| unqualified(standing, slot)).collect()
}

fn about_side(
    standing: &Standing,
    stage: &Stage,
    (fixture, game, side): (&Fixture, &Match, Side),
) -> Option<Oddity> {
    let (Standing { plan, resolution, .. }, slot) = (standing, &fixture.slots[side]);
    let Some(placeholder) = &game.placeholders[side] else {
        let team = unqualified(standing, slot).filter(|_| !stage.consolation)?;
        return Some(Oddity::PlaysOnUnqualified { team: team.clone() });
    };
    match resolution.due(plan, slot).map(|team| plan.name(team)) {
        Some(due) if game.has_really_begun() && *due != game.teams[side] => {
            let (played_by, due) = (game.teams[side].clone(), due.clone());
            Some(Oddity::SlotContradicted { game: game.id, played_by, due })
        }
        Some(_) => None,
        None if game.has_begun() || !game.status.is_pending() => None,
        None if is_dead(standing, stage, slot, placeholder) => {
            Some(Oddity::DeadSlot { game: game.id, placeholder: placeholder.clone() })
        }
        None if plan.tournament.info.imported => None,
        None => {
            let level = resolution.level_for(slot).into_iter();
            let teams: Vec<Name> = level.map(|team| plan.name(team).clone()).collect();
            (!teams.is_empty()).then_some(Oddity::AwaitsLots { teams })
        }
    }
}

/// A named team that plays on from a place which does not go through.
fn unqualified<'a>(
    Standing { plan, resolution, .. }: &Standing<'a>,
    slot: &Slot,
) -> Option<&'a Name> {
    let Slot::Place { stage, group, rank } = *slot else { return None };
    let line = resolution.stages[stage].tables[group].lines.get(usize::from(rank) - 1)?;
    let team = plan.name(line.team);
    (line.advances == Some(false) && plan.tournament.withdrawal_of(team).is_none()).then_some(team)
}

/// Whether no result could ever fill a slot.
fn is_dead(
    Standing { plan, .. }: &Standing,
    here: &Stage,
    slot: &Slot,
    placeholder: &Name,
) -> bool {
    let shape = &plan.tournament.shape;
    match *slot {
        Slot::Team => false,
        // The guesser reports a name that leads nowhere.
        Slot::Unknown => !here.is_guessed() && !is_to_be_decided(placeholder),
        Slot::Place { stage, group, rank } => {
            let games = shape.stages[stage].groups()[group]
                .fixtures
                .iter()
                .filter_map(|one| plan.game(one.game));
            let sides: foldhash::HashSet<&Name> =
                games.flat_map(|game| Side::BOTH.map(|side| game.entrant(side))).collect();
            usize::from(rank) > sides.len()
        }
        Slot::BestNext { stage, ref seat } => {
            let places = shape.stages[stage].qualification().map_or(0, |places| places.best_next);
            places == 0 || matches!(*seat, Seat::Ranked(seat) if seat > places)
        }
        Slot::Winner(tie) | Slot::Loser(tie) => {
            shape.tie(tie).is_none_or(|tie| tie.fixtures.is_empty())
        }
    }
}
