//! Taking in the stages that a match file lists.

use foldhash::HashSet;

use crate::model::shape::{Slot, Stage};
use crate::model::{MatchId, Shape};

/// `listed` has the file's stages in order, and the stored matches of those that it declares.
/// A shape that was drawn in this database outranks the file's, and the user's corrections stay.
pub fn take_stated(shape: &mut Shape, listed: Shape, typed: &HashSet<MatchId>) {
    let declared = shape.stages.iter().filter(|stage| !stage.is_guessed());
    let first_match = declared.flat_map(Stage::fixtures).map(|fixture| fixture.game).min();
    let was_drawn_here = first_match.is_some_and(|first| typed.contains(&first));
    if !was_drawn_here && !listed.stages.iter().all(Stage::is_guessed) {
        replace(shape, listed);
    } else {
        annotate(shape, listed);
    }
}

fn replace(shape: &mut Shape, mut listed: Shape) {
    let declared = listed.stage_of_each_match();
    for mut old in shape.stages.drain(..) {
        match listed.position_of(old.label.written.as_ref(), old.part) {
            Some(index) => inherit(&mut listed.stages[index], old),
            None if old.is_guessed() => {
                old.fixture_lists()
                    .into_iter()
                    .for_each(|all| all.retain(|one| !declared.contains_key(&one.game)));
                old.each_slot(|slot| *slot = Slot::Team);
                listed.stages.push(old);
            }
            None => {}
        }
    }
    *shape = listed;
}

fn inherit(stage: &mut Stage, old: Stage) {
    stage.groups_mut().iter_mut().zip(old.groups()).for_each(|(group, old)| group.id = old.id);
    stage.ties_mut().iter_mut().zip(old.ties()).for_each(|(tie, old)| tie.id = old.id);
    (stage.id, stage.chosen) = (old.id, old.chosen);
}

/// Keeps what the file says of the stages that are guessed here, and their order.
fn annotate(shape: &mut Shape, listed: Shape) {
    let keeps_its_order =
        shape.stages.iter().any(|stage| stage.chosen.placed || !stage.is_guessed());
    let mut order: Vec<usize> = (0..shape.stages.len()).collect();
    for new in listed.stages {
        let index = shape.position_of(new.label.written.as_ref(), new.part).unwrap_or_else(|| {
            shape.stages.push(Stage::named(new.label.written.clone(), new.part));
            order.push(order.len());
            order.len() - 1
        });
        if shape.stages[index].is_guessed() {
            shape.stages[index].stated = new.stated;
        }
        if !keeps_its_order {
            order.retain(|&other| other != index);
            order.push(index);
        }
    }
    shape.rearrange(&order);
}
