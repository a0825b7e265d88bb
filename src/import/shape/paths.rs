//! Which stages are on the road to the main title, and which are consolations.

use super::carry::Seasons;
use super::entries::{Entries, Finish, Origin};
use crate::model::shape::{Stage, Stake};
use crate::model::stage::GROUP_STAGE;
use crate::model::{Shape, Sound};

/// Sets each stage's `consolation`.
pub fn settle(shape: &mut Shape, entries: &Entries, seasons: &Seasons) {
    for index in 0..shape.stages.len() {
        shape.stages[index].consolation = is_consolation(shape, index, entries, seasons);
    }
    // A round whose winners rejoin the main road is part of it, whoever it took them from.
    for index in (0..shape.stages.len()).rev() {
        if shape.stages[index].consolation {
            continue;
        }
        for entry in &entries.by_stage[index] {
            if let Origin::Tie { at, won: Some(true) | None } = entry.origin {
                let feeder = &mut shape.stages[at.stage];
                feeder.consolation &= feeder.choices().title == Some(Stake::Side);
            }
        }
    }
}

fn is_consolation(shape: &Shape, index: usize, entries: &Entries, seasons: &Seasons) -> bool {
    let stage = &shape.stages[index];
    let sound = Sound::of(stage.label.written.as_ref());
    match stage.choices().title {
        Some(Stake::Main) => return false,
        Some(Stake::Side) => return true,
        Some(Stake::None) | None if sound.is_consolation() => return true,
        Some(Stake::None) | None => {}
    }
    let origins = entries.by_stage[index].iter().map(|entry| &entry.origin);
    let known: Vec<&Origin> = origins.clone().filter(|origin| origin.stage().is_some()).collect();
    let has_open_slots =
        origins.clone().any(|origin| matches!(origin, Origin::Unknown | Origin::Lost));
    if known.is_empty() || has_open_slots {
        return false;
    }
    let feeders =
        || known.iter().filter_map(|origin| origin.stage()).map(|feeder| &shape.stages[feeder]);
    let has_plain_name = sound.round_size().is_some() && sound.series().is_none();
    // A team from another division cannot win the league.
    if feeders().any(is_league)
        && !has_plain_name
        && stage.as_knockout().is_some()
        && origins.clone().any(|origin| *origin == Origin::Fresh)
    {
        return true;
    }
    if known.iter().any(|origin| is_contender(shape, origin)) {
        return false;
    }
    if feeders().any(is_league) {
        // The leader may yet be drawn in a tie that is missing so far.
        let is_latest = seasons.after(index).is_empty();
        return !(sound.is_play_in() || is_short_of_ties(stage) && is_latest);
    }
    !has_plain_name || feeders().all(|feeder| feeder.consolation)
}

/// Whether a side that comes from there is surely still after the main title.
fn is_contender(shape: &Shape, origin: &Origin) -> bool {
    let is_on_top = match origin {
        Origin::Table(Finish { rank, .. }) => matches!(rank, None | Some(1)),
        Origin::Tie { won, .. } => *won != Some(false),
        Origin::BestNext { .. } => true,
        Origin::Fresh | Origin::Unknown | Origin::Lost => false,
    };
    is_on_top && origin.stage().is_some_and(|feeder| !shape.stages[feeder].consolation)
}

/// One table that is not called a group, and so may be all that there is to win.
pub(super) fn is_league(stage: &Stage) -> bool {
    let is_ungrouped = matches!(stage.groups(), [only] if only.label.written.is_none());
    let written = stage.label.written.as_ref();
    is_ungrouped
        && written.is_none_or(|name| name.as_str() != GROUP_STAGE)
        && !Sound::of(written).is_early()
}

/// Whether a round has fewer ties than its name promises.
pub(super) fn is_short_of_ties(stage: &Stage) -> bool {
    let ties = stage.ties().iter().filter(|tie| !tie.is_called_off()).count();
    let promised = Sound::of(stage.label.written.as_ref()).round_size();
    stage.as_knockout().is_some() && promised.is_some_and(|teams| ties * 2 < teams)
}
