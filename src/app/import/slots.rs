//! Rows whose teams are not known yet: finding their slots, and their stored matches.

use foldhash::HashMap;

use super::pairing::Held;
use crate::app::App;
use crate::formats::{Draft, Entry};
use crate::import::placeholders::{self, Context};
use crate::model::stage::same_name;
use crate::model::{Match, Name, Side, Sides};
use crate::text::prose::count;

type Fits<'a> = &'a dyn Fn(&Match, &Held) -> bool;

/// Turns the names that are slots into placeholders, and leaves out the byes.
pub fn recognise(app: &mut App, draft: &mut Draft, held: &[Held], file: &str) {
    if draft.header.names_are_teams {
        return;
    }
    let mut context = Context::default();
    for (held, stored) in held.iter().filter_map(|held| Some((held, &held.stored.as_ref()?.game))) {
        context.add_match(stored);
        stored.known_teams().filter(|_| held.typed).for_each(|team| context.add_team(team));
    }
    let byes = placeholders::recognise_all(&mut draft.matches, context);
    if byes > 0 {
        app.notices
            .note(format!("{file}: left out {}, since a bye is not a match", count(byes, "row")));
    }
}

/// Whether one of its sides may yet go to another team.
pub fn is_open(game: &Match) -> bool {
    game.has_placeholder() && !game.has_begun()
}

/// Each side as it was written.
fn written(game: &Match) -> Sides<String> {
    Sides::each(|side| game.placeholders[side].as_ref().unwrap_or(&game.teams[side]).key())
}

/// Pairs the rows and the stored matches that are still alone, where either has an open slot.
pub fn pair(
    rows: &[Entry],
    held: &[Held],
    source: i64,
    partners: &mut [Option<usize>],
    taken: &mut [bool],
) {
    let has_slots = |held: &Held| held.versions().any(Match::has_placeholder);
    if !held.iter().any(has_slots) && !rows.iter().any(|row| is_open(&row.game)) {
        return;
    }
    let mut by_stage = HashMap::<Option<String>, Vec<usize>>::default();
    for (index, held) in held.iter().enumerate().filter(|(index, _)| !taken[*index]) {
        let mut stages: Vec<_> =
            held.versions().map(|game| game.phase.stage.as_ref().map(Name::key)).collect();
        stages.dedup();
        stages.into_iter().for_each(|stage| by_stage.entry(stage).or_default().push(index));
    }
    let same_slots =
        |new: &Match, old: &Match| old.has_placeholder() && written(new) == written(old);
    let passes: [Fits; 4] = [
        &|new, held| held.versions().any(|old| same_slots(new, old) && same_time(new, old)),
        &|new, held| held.versions().any(|old| same_slots(new, old)),
        &|new, held| {
            may_be(new, held, source, |old| {
                same_time(new, old) && new.listing.pitch == old.listing.pitch
            })
        },
        &|new, held| may_be(new, held, source, |old| same_time(new, old) || old.date.is_none()),
    ];
    for fits in passes {
        for (row, partner) in
            rows.iter().zip(&mut *partners).filter(|(_, partner)| partner.is_none())
        {
            let candidates = by_stage.get(&row.game.phase.stage.as_ref().map(Name::key));
            *partner = candidates
                .into_iter()
                .flatten()
                .copied()
                .find(|&index| !taken[index] && fits(&row.game, &held[index]));
            partner.iter().for_each(|&index| taken[index] = true);
        }
    }
}

fn same_time(new: &Match, old: &Match) -> bool {
    let agree = |(one, other)| one == other;
    match new.listing.number.zip(old.listing.number) {
        Some((one, other)) => one == other,
        None => {
            new.date == old.date && new.listing.kick_off.zip(old.listing.kick_off).is_none_or(agree)
        }
    }
}

/// Whether one of the two names the teams that the other leaves open.
fn may_be(new: &Match, held: &Held, source: i64, is_then: impl Fn(&Match) -> bool) -> bool {
    let Some(old) = held.versions().next() else { return false };
    // A source that has named a match's teams does not go back to its slots.
    let is_named_elsewhere = is_open(new) && held.claim_of(source).is_none();
    let side_fits = |side: Side| {
        let is_open_here = |game: &Match| is_open(game) && game.placeholders[side].is_some();
        is_open_here(new) || is_open_here(old) || new.teams[side].key() == old.teams[side].key()
    };
    (is_open(old) || is_named_elsewhere)
        && same_name(new.phase.group.as_ref(), old.phase.group.as_ref())
        && Side::BOTH.into_iter().all(side_fits)
        && is_then(old)
}

/// Gives every version of a paired match the same teams, so that they can be merged: those that
/// the row names where the stored slot is open, and the stored ones where the row's is.
pub fn align(held: &mut Held, incoming: Option<&mut Match>) {
    let Some(stored) = held.stored.as_mut().map(|stored| &mut stored.game) else { return };
    if let Some(new) = incoming {
        let is_reversed = Side::BOTH
            .into_iter()
            .any(|side| new.team(side).is_some_and(|team| *team == stored.teams[side.other()]));
        if is_reversed && new.has_both_teams() && stored.has_both_teams() && !is_open(new) {
            return;
        }
        for side in Side::BOTH {
            if is_open(new) && new.placeholders[side].is_some() {
                new.teams[side] = stored.teams[side].clone();
            } else if is_open(stored) && stored.placeholders[side].is_some() {
                stored.teams[side] = new.teams[side].clone();
            }
        }
    }
    let versions = held.claims.iter_mut().map(|claim| &mut claim.game).chain(&mut held.baseline);
    for version in versions {
        for side in Side::BOTH.into_iter().filter(|&side| version.placeholders[side].is_some()) {
            if stored.placeholders[side].is_some() || version.teams[side].is_empty() {
                version.teams[side] = stored.teams[side].clone();
            }
        }
    }
}
