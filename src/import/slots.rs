//! Rows whose teams are not known yet: finding their slots, and keeping those in step.

use super::held::KnownMatch;
use super::placeholders::{self, Context};
use crate::formats::Draft;
use crate::model::placeholder::Placeholder;
use crate::model::{Match, Side};

/// Turns the names that are slots into placeholders, and leaves out the byes, which it counts.
pub fn recognise(draft: &mut Draft, held: &[KnownMatch]) -> usize {
    if draft.header.names_are_teams {
        return 0;
    }
    let unplayed = draft.matches.iter().map(|entry| &entry.game).filter(|game| !game.has_begun());
    let has_doubt = unplayed
        .flat_map(Match::known_teams)
        .any(|team| Placeholder::read(team, &|_| true).is_some());
    let held = if has_doubt { held } else { &[] };
    let mut context = Context::default();
    for (held, stored) in held.iter().filter_map(|held| Some((held, held.game()?))) {
        context.add_match(stored);
        stored.known_teams().filter(|_| held.typed).for_each(|team| context.add_team(team));
    }
    placeholders::recognise_all(&mut draft.matches, context)
}

/// Whether one of its sides may yet go to another team.
pub fn is_open(game: &Match) -> bool {
    game.has_placeholder() && !game.has_begun()
}

/// Gives every version of a paired match the same teams, so that they can be merged: those that
/// the row names where the stored slot is open, and the stored ones where the row's is.
pub fn align(held: &mut KnownMatch, incoming: Option<&mut Match>) {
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
