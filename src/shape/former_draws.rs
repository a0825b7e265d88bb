//! Recognising a cup that was drawn in format 2, which kept a draw only as the names of its slots.

use foldhash::HashSet;

use super::{StoredShapeFacts, update};
use crate::model::shape::{Slot, Stage, StageFormat};
use crate::model::{MatchId, Shape, Tournament};
use crate::rules::Rules;

/// Reads those names for the last time, and declares the stages that the draw made or rests on.
/// The other matches are left for [`update`] to place.
pub fn declare_former_draw(
    tournament: &mut Tournament,
    rules: &Rules,
    ledger: &mut StoredShapeFacts,
) {
    let stages = &tournament.shape.stages;
    if !stages.iter().all(Stage::is_guessed) || !stages.iter().any(|stage| stage.choices().placed) {
        return;
    }
    let mut whole = tournament.clone();
    update(&mut whole, rules, ledger);
    let drawn = drawn_matches(&whole);
    if drawn.is_empty() {
        return;
    }
    // Read alone, so that no friendly or extra stage has a say in what the draw was.
    let mut alone = tournament.clone();
    alone.matches.retain(|game| drawn.contains(&game.id));
    let mut as_typed = StoredShapeFacts { typed: drawn, last_ids: ledger.last_ids };
    update(&mut alone, rules, &mut as_typed);
    ledger.last_ids = as_typed.last_ids;

    let mut shape = alone.shape;
    for stage in &mut shape.stages {
        let as_it_was = whole.shape.position_of(stage.label.written.as_ref(), stage.part);
        if let (StageFormat::Groups(tables), Some(index)) = (&mut stage.format, as_it_was) {
            tables.qualification =
                tables.qualification.or(whole.shape.stages[index].qualification());
        }
        stage.declare();
    }
    add_other_stages(&mut shape, whole.shape);
    tournament.shape = shape;
}

/// A draw fixed the order of its stages and numbered its matches.
fn drawn_matches(Tournament { info, shape, matches, .. }: &Tournament) -> HashSet<MatchId> {
    let numbered = || matches.iter().filter(|game| game.listing.number.is_some());
    let with_slots: HashSet<MatchId> =
        numbered().filter(|game| game.has_placeholder()).map(|game| game.id).collect();
    let numbered: HashSet<MatchId> = numbered().map(|game| game.id).collect();
    let mut is_declared = vec![false; shape.stages.len()];
    let mut drawn = HashSet::default();
    for (index, stage) in shape.stages.iter().enumerate().rev() {
        let said = stage.choices();
        is_declared[index] |= said.placed
            && (said.kind.is_some() || !info.imported)
            && stage.fixtures().any(|fixture| numbered.contains(&fixture.game));
        if is_declared[index] {
            drawn.extend(stage.fixtures().map(|fixture| fixture.game));
            // The way into the first round is only guessed, and may seem to lead through a friendly.
            let stated = stage.fixtures().filter(|one| with_slots.contains(&one.game));
            let slots = stated.flat_map(|one| one.slots.both());
            slots.filter_map(Slot::source).for_each(|feeder| is_declared[feeder] = true);
        }
    }
    drawn
}

/// Keeps what was said of the stages that were added to the draw. Matches with no stage are no stage.
fn add_other_stages(shape: &mut Shape, whole: Shape) {
    for stage in whole.stages.into_iter().filter(|stage| stage.label.written.is_some()) {
        if shape.position_of(stage.label.written.as_ref(), stage.part).is_none() {
            shape.stages.push(stage.without_matches());
        }
    }
}
