//! Keeping the ids of guessed groups and ties from one guess to the next, what refers to ids,
//! and the numbers of matches.

use foldhash::{HashMap, HashSet};

use crate::model::shape::Stage;
use crate::model::stage::same_name;
use crate::model::{Deduction, MatchId, SectionId, Shape};
use crate::sorting::Sorting;

/// In a stage that has kept its id, a group is known by its name, and a tie by any of its matches.
pub fn keep_ids(shape: &mut Shape, previous: &Shape) {
    for stage in shape.stages.iter_mut().filter(|stage| stage.is_guessed()) {
        let Some(old) = previous.stages.iter().find(|old| old.id == stage.id) else { continue };
        for group in stage.groups_mut() {
            let written = group.label.written.as_ref();
            let same =
                old.groups().iter().find(|old| same_name(old.label.written.as_ref(), written));
            group.id = same.map(|old| old.id).unwrap_or_default();
        }
        let ties = old.ties().iter();
        let tie_of: HashMap<MatchId, SectionId> = ties
            .flat_map(|tie| tie.fixtures.iter().map(|fixture| (fixture.game, tie.id)))
            .collect();
        let mut taken = HashSet::default();
        for tie in stage.ties_mut() {
            let mut earlier = tie.fixtures.iter().filter_map(|fixture| tie_of.get(&fixture.game));
            tie.id = earlier.find(|&&id| taken.insert(id)).copied().unwrap_or_default();
        }
    }
}

/// A match keeps its number, so a printed programme stays right when another match is removed or
/// added. New matches follow the highest number, in the order in which they were stored.
pub fn number_matches(shape: &mut Shape, previous: &Shape) {
    let earlier: HashMap<MatchId, u32> =
        previous.fixtures().filter_map(|fixture| Some((fixture.game, fixture.number?))).collect();
    let mut all: Vec<_> = shape.stages.iter_mut().flat_map(Stage::fixtures_mut).collect();
    all.order_by_key(|fixture| fixture.game);
    let mut last = earlier.values().copied().max().unwrap_or(0);
    // A match file may bring a number that is in use already.
    let mut taken = HashSet::default();
    for fixture in all {
        let kept = earlier.get(&fixture.game).copied().filter(|&number| taken.insert(number));
        fixture.number = kept.or_else(|| {
            last = last.checked_add(1)?;
            Some(last)
        });
    }
}

/// Ties each deduction to its stage: by id, else the stage that its matches have moved to, else by
/// the name that it was given.
pub fn attach_deductions(deductions: &mut [Deduction], shape: &Shape, previous: &Shape) {
    for deduction in deductions {
        let has_id = |stage: &&Stage| Some(stage.id) == deduction.stage_id;
        let heir = || {
            let old = previous.stages.iter().find(has_id)?;
            let moved: HashSet<MatchId> = old.fixtures().map(|fixture| fixture.game).collect();
            shape.stages.iter().find(|stage| stage.fixtures().any(|one| moved.contains(&one.game)))
        };
        let named = || Some(&shape.stages[shape.position_of(Some(deduction.stage.as_ref()?), 0)?]);
        let stage = shape.stages.iter().find(has_id).or_else(heir).or_else(named);
        deduction.stage_id = stage.map(|stage| stage.id);
        if let Some(stage) = stage {
            deduction.stage = stage.label.written.clone();
        }
    }
}
