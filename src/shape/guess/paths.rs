//! Which stages are on the road to the main title, and which are consolations.

use super::carry::Seasons;
use super::entries::{Arrival, Entries, Finish};
use crate::model::shape::{Stage, Stake};
use crate::model::stage::GROUP_STAGE;
use crate::model::{Shape, StageNameHints};

/// Sets each guessed stage's `consolation`.
pub fn infer_consolations(shape: &mut Shape, entries: &Entries, seasons: &Seasons) {
    for index in 0..shape.stages.len() {
        if shape.stages[index].is_guessed() {
            shape.stages[index].consolation = is_consolation(shape, index, entries, seasons);
        }
    }
    // A round whose winners rejoin the main road is part of it, whoever it took them from.
    for index in (0..shape.stages.len()).rev() {
        if shape.stages[index].consolation {
            continue;
        }
        for entry in &entries.by_stage[index] {
            if let Arrival::Tie { at, won: Some(true) | None } = entry.origin {
                let feeder = &mut shape.stages[at.stage];
                feeder.consolation &=
                    !feeder.is_guessed() || feeder.choices().title == Some(Stake::Side);
            }
        }
    }
}

fn is_consolation(shape: &Shape, index: usize, entries: &Entries, seasons: &Seasons) -> bool {
    let stage = &shape.stages[index];
    let hints = StageNameHints::of(stage.label.written.as_ref());
    match stage.choices().title {
        Some(Stake::Main) => return false,
        Some(Stake::Side) => return true,
        Some(Stake::None) | None if hints.is_consolation() => return true,
        Some(Stake::None) | None => {}
    }
    if let Some(is_beside) = beside_a_declared_competition(shape, index) {
        return is_beside;
    }
    let origins = entries.by_stage[index].iter().map(|entry| &entry.origin);
    let known: Vec<&Arrival> = origins.clone().filter(|origin| origin.stage().is_some()).collect();
    let has_open_slots =
        origins.clone().any(|origin| matches!(origin, Arrival::Unknown | Arrival::Lost));
    if known.is_empty() || has_open_slots {
        return false;
    }
    let feeders =
        || known.iter().filter_map(|origin| origin.stage()).map(|feeder| &shape.stages[feeder]);
    let has_plain_name = hints.round_size().is_some() && hints.series().is_none();
    // A team from another division cannot win the league.
    if feeders().any(is_league)
        && !has_plain_name
        && stage.as_knockout().is_some()
        && origins.clone().any(|origin| *origin == Arrival::Fresh)
    {
        return true;
    }
    if known.iter().any(|origin| is_contender(shape, origin)) {
        return false;
    }
    if feeders().any(is_league) {
        // The leader may yet be drawn in a tie that is missing so far.
        let is_latest = seasons.after(index).is_empty();
        return !(hints.is_play_in() || is_short_of_ties(stage) && is_latest);
    }
    !has_plain_name || feeders().all(|feeder| feeder.consolation)
}

/// A declared title is not to be taken, and where there is none, only a final can have it. `None`
/// where that leaves the matter to the teams that play.
fn beside_a_declared_competition(shape: &Shape, index: usize) -> Option<bool> {
    let mut declared = shape.stages.iter().filter(|stage| !stage.is_guessed());
    let hints = |stage: &Stage| StageNameHints::of(stage.label.written.as_ref());
    let leads_to_a_final = |stage: &Stage| {
        let hints = hints(stage);
        (hints.round_size().is_some() || hints.is_final()) && !hints.is_consolation()
            || stage.choices().title == Some(Stake::Main)
    };
    if declared.clone().any(Stage::decides_main_title) {
        Some(true)
    } else if declared.next().is_some() && hints(&shape.stages[index]).is_plain_final() {
        Some(false)
    } else {
        (shape.is_added(index) && !shape.stages[index..].iter().any(leads_to_a_final))
            .then_some(true)
    }
}

/// Whether a side that comes from there is surely still after the main title.
fn is_contender(shape: &Shape, origin: &Arrival) -> bool {
    let is_on_top = match origin {
        Arrival::Table(Finish { rank, .. }) => matches!(rank, None | Some(1)),
        Arrival::Tie { won, .. } => *won != Some(false),
        Arrival::BestNext { .. } => true,
        Arrival::Fresh | Arrival::Unknown | Arrival::Lost => false,
    };
    is_on_top && origin.stage().is_some_and(|feeder| !shape.stages[feeder].consolation)
}

/// One table that is not called a group, and so may be all that there is to win.
pub(super) fn is_league(stage: &Stage) -> bool {
    let is_ungrouped = matches!(stage.groups(), [only] if only.label.written.is_none());
    let written = stage.label.written.as_ref();
    is_ungrouped
        && written.is_none_or(|name| name.as_str() != GROUP_STAGE)
        && !StageNameHints::of(written).is_early()
}

/// Whether a round has fewer ties than its name promises.
pub(super) fn is_short_of_ties(stage: &Stage) -> bool {
    let ties = stage.ties().iter().filter(|tie| !tie.is_called_off()).count();
    let promised = StageNameHints::of(stage.label.written.as_ref()).round_size();
    stage.as_knockout().is_some() && promised.is_some_and(|teams| ties * 2 < teams)
}
