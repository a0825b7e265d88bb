//! What a held match becomes when one of its sources says something new of it, or nothing any more.

use std::cmp::Reverse;

use super::conflict::Conflict;
use super::held::{KnownMatch, Sources};
use super::merge::{facing, merge};
use super::reconcile::Reconciler;
use crate::formats::Format;
use crate::model::{Claim, EventId, Match, SourceRow, Status};
use crate::sorting::Sorting;

/// Puts the current source's new claim in place of its old one, and the claims in order of
/// precedence. Returns the old one.
pub fn replace_claim(
    claims: &mut Vec<Claim>,
    row: Option<(u32, Match)>,
    sources: &Sources,
) -> Option<Claim> {
    let earlier = claims.extract_if(.., |claim| claim.from.source == sources.current).last();
    if let Some((row, mut game)) = row {
        game.sort_events();
        claims.retain(|old| !sources.supersedes(old));
        claims.push(Claim { from: SourceRow { source: sources.current, row }, game });
    }
    // Among files of one format, the one that came later is the correction.
    claims.order_by_key(|claim| (format_of(claim, sources), Reverse(claim.from.source)));
    earlier
}

fn format_of(claim: &Claim, sources: &Sources) -> Format {
    sources.format_of(claim).unwrap_or(Format::GoalsTable)
}

/// What the claims say together. There is at least one, and they are in order of precedence.
pub fn merged(claims: &[Claim], sources: &Sources, conflicts: &mut Vec<Conflict>) -> Match {
    let ranked: Vec<_> =
        claims.iter().map(|claim| (format_of(claim, sources), &claim.game)).collect();
    merge(&ranked, conflicts)
}

/// The same row as a fixture.
pub fn without_result(game: &Match) -> Match {
    let Match { teams, placeholders, date, phase, listing, friendly, halves, .. } = game.clone();
    Match {
        teams,
        placeholders,
        date,
        phase,
        listing,
        friendly,
        halves,
        status: Status::Scheduled,
        ..Match::default()
    }
}

/// Lays what the sources now say under the user's changes. `was_typed_only` if no source had said
/// anything of the match before. Returns the new baseline and the new match.
pub fn under_users_changes(
    held: &KnownMatch,
    before: &Match,
    was_typed_only: bool,
    said: &Match,
    last_event: &mut EventId,
    conflicts: &mut Vec<Conflict>,
) -> [Match; 2] {
    let blank = || Match {
        id: before.id,
        teams: before.teams.clone(),
        halves: before.halves,
        ..Match::default()
    };
    let base = held
        .baseline
        .clone()
        .unwrap_or_else(|| if was_typed_only { blank() } else { before.clone() });
    // Home and away follow the best source, but a match that the user touched stays as it is.
    let is_users = was_typed_only || held.typed || held.baseline.is_some();
    let model = if is_users { before } else { said };
    let [mut base, mut after, said] = [&base, before, said].map(|game| facing(model, game));
    let planned = held.planned.clone().unwrap_or_default();
    Reconciler { last_event, conflicts, planned }.reconcile(&mut base, &mut after, said);
    [base, after]
}

/// Whether a claim that may have been copied from a stored match says what a fresh one does.
pub fn says_the_same(old: &Claim, new: &Claim) -> bool {
    let mut game = Match { id: new.game.id, ..old.game.clone() };
    game.events.iter_mut().for_each(|event| event.id = EventId::default());
    old.from == new.from && game == new.game
}
