//! What becomes of the matches that a file no longer has, and of the rows that no match is paired with.

use std::ops::RangeInclusive;

use foldhash::{HashMap, HashSet};

use super::holdings::Holdings;
use super::rules::{DATE_SLIP, days_between, differ, has_same_score, is_awaited};
use super::shelves::{goals_of, stage_key};
use super::{MOST_WEIGHED, Matcher};
use crate::formats::Entry;
use crate::import::held::KnownMatch;
use crate::model::{Claim, Date, KickOff, Listing, Match, Side};
use crate::sorting::Sorting;

/// Where the rows that two versions of a file share lie in each.
#[derive(Default)]
pub struct Overlap {
    /// From the first shared row to the last: in the old version, and in the new.
    spans: Option<[RangeInclusive<usize>; 2]>,
    shared: usize,
    /// How many rows of the old version are not shared.
    lost: usize,
    earliest: Time,
    latest: Time,
    /// The shared rows are in another order, so that a place in the file tells nothing of time.
    is_reordered: bool,
    has_new_rows: bool,
    has_new_rows_on_top: bool,
}

type Time = (Option<Date>, Option<KickOff>);

fn time_of(game: &Match) -> Time {
    (game.date, game.listing.kick_off)
}

impl Overlap {
    pub(super) fn of(matcher: &Matcher, held: &Holdings) -> Self {
        let Some(former) = matcher.history.former else { return Self::default() };
        let (mut shared, mut first_new) = (Vec::new(), None);
        for (row, partner) in matcher.partners.iter().enumerate() {
            match partner.and_then(|index| held.all()[index].claim_of(former)) {
                Some(claim) => shared.push((claim.from.row as usize, row, time_of(&claim.game))),
                None => first_new = first_new.or(Some(row)),
            }
        }
        let span = |rows: Vec<usize>| Some(*rows.iter().min()?..=*rows.iter().max()?);
        let (old, new) = shared.iter().map(|&(old, new, _)| (old, new)).unzip();
        Self {
            spans: span(old).zip(span(new)).map(Into::into),
            shared: shared.len(),
            lost: held.size_of(former).saturating_sub(shared.len()),
            earliest: shared.iter().map(|&(.., time)| time).min().unwrap_or_default(),
            latest: shared.iter().map(|&(.., time)| time).max().unwrap_or_default(),
            is_reordered: !shared.is_sorted_by_key(|&(old, ..)| old),
            has_new_rows: first_new.is_some(),
            has_new_rows_on_top: first_new == Some(0),
        }
    }

    fn is_among_the_others(&self, claim: &Claim) -> bool {
        self.spans.as_ref().is_some_and(|[old, _]| old.contains(&(claim.from.row as usize)))
    }

    /// Whether a row that is gone was one of the earliest, while the file has brought new ones.
    /// Where times do not tell, the earliest rows are at the top, or at the other end from the new.
    pub fn has_moved_on_from(&self, claim: &Claim) -> bool {
        let Some([old, _]) = &self.spans else { return true };
        let row = claim.from.row as usize;
        let is_at_early_end = row < *old.start()
            || row > *old.end() && (self.has_new_rows_on_top || self.is_reordered);
        self.has_new_rows && self.is_earlier_by_time(claim).unwrap_or(is_at_early_end)
    }

    /// Whether a row is from before all the shared ones, if its time tells.
    fn is_earlier_by_time(&self, claim: &Claim) -> Option<bool> {
        let time = time_of(&claim.game);
        let is_told = time.0.is_some() && self.earliest.0.is_some() && time != self.earliest;
        is_told.then_some(time < self.earliest)
    }

    /// The wider test that spares a row from removal. Without times, a row at either end may have been
    /// the earliest, and so may any row of a file that was sorted anew.
    pub fn may_have_moved_on_from(&self, claim: &Claim) -> bool {
        let is_in_doubt = self.is_reordered || !self.is_among_the_others(claim);
        self.spans.is_none()
            || self.has_new_rows && self.is_earlier_by_time(claim).unwrap_or(is_in_doubt)
    }

    /// Whether a file without times has lost other rows too, and nothing shows that a new row stands
    /// in an old one's place: it was sorted anew, or the row is further down among the new results.
    pub fn may_be_later_result(&self, claim: &Claim, row: usize) -> bool {
        let Some([old, new]) = &self.spans else { return false };
        let steps_down = (claim.from.row as usize).saturating_sub(*old.end());
        self.is_earlier_by_time(claim).is_none()
            && self.lost > 1
            && (self.is_reordered || steps_down > 0 && row > new.end() + steps_down)
    }

    /// Whether an old row and a new one are both above all the shared rows, or both below them.
    /// A row from after all the shared ones does not replace one from before them, wherever it is.
    pub fn is_at_same_end(&self, claim: &Claim, row: usize, game: &Match) -> bool {
        if self.shared > 0 && time_of(&claim.game) < self.earliest && self.latest < time_of(game) {
            return false;
        }
        let Some([old, new]) = &self.spans else { return true };
        let old_row = claim.from.row as usize;
        !self.is_reordered
            && (old_row < *old.start() && row < *new.start()
                || old_row > *old.end() && row > *new.end())
    }
}

/// The held matches that the file had and has no more: those to withdraw, and those to keep.
pub(super) fn dropped(matcher: &Matcher, held: &Holdings) -> (Vec<usize>, Vec<usize>) {
    let (history, sources) = (matcher.history, matcher.sources);
    let mut versions = vec![sources.current];
    versions.extend(history.former);
    versions.extend(sources.earlier_versions.iter().filter(|_| sources.is_sync));
    let mut gone: Vec<usize> =
        versions.iter().flat_map(|&source| held.supplied_by(source)).collect();
    gone.retain(|&index| !matcher.taken[index] && held.all()[index].stored.is_some());
    gone.order();
    gone.dedup();

    let overlap = Overlap::of(matcher, held);
    let claim_of = |index: usize| held.all()[index].claim_of(history.former?);
    let at_the_ends = gone.iter().filter_map(|&index| claim_of(index));
    let at_the_ends = at_the_ends.filter(|claim| !overlap.is_among_the_others(claim)).count();
    // A file that has lost half of itself, or that has another name, may be only an extract.
    let ends_are_trimmed =
        history.former == Some(sources.current) && at_the_ends < overlap.shared.max(2);
    let is_corrected_away = |claim: &Claim| {
        sources.format().is_data_set()
            || !overlap.may_have_moved_on_from(claim)
                && (overlap.is_among_the_others(claim) || ends_are_trimmed)
    };
    gone.into_iter().partition(|&index| {
        sources.is_sync
            || history.has_most_of_former && claim_of(index).is_some_and(is_corrected_away)
    })
}

/// A row that is stored as a new match, though it may be a held one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Double {
    pub row: usize,
    /// Among the held matches.
    pub index: usize,
    /// The held match came from this very file, so the row is the likelier to be right.
    pub is_outdated: bool,
}

pub(super) fn doubles(
    matcher: &Matcher,
    held: &Holdings,
    withdrawn: &[usize],
    kept: &[usize],
) -> Vec<Double> {
    let mut claimed: HashSet<usize> = withdrawn.iter().copied().collect();
    let mut kept_by_result = HashMap::<_, Vec<usize>>::default();
    for &index in kept {
        if let Some(game) = held.all()[index].game().filter(|game| game.date.is_some()) {
            kept_by_result.entry((game.date, goals_of(game))).or_default().push(index);
        }
    }
    let mut doubles = Vec::new();
    for row in matcher.lone_rows().filter(|&row| matcher.rows[row].game.has_both_teams()) {
        let new = &matcher.rows[row].game;
        let is_outdated = |index: &usize| kept.binary_search(index).is_ok();
        let is_free = |index: &usize| !matcher.taken[*index] && !claimed.contains(index);
        let meetings = held.indexes_of_meetings(new).filter(is_free).take(MOST_WEIGHED);
        let same_teams =
            meetings.filter(|index| may_be_one(&held.all()[*index], new, is_outdated(index)));
        // One team's name may have been put right.
        let alike = kept_by_result.get(&(new.date, goals_of(new))).into_iter().flatten().copied();
        let one_team = alike.filter(is_free).take(MOST_WEIGHED).filter(|&index| {
            held.all()[index].game().is_some_and(|old| {
                Side::BOTH.iter().any(|&side| old.teams[side] == new.teams[side])
            })
        });
        let has_other_score =
            |index: &usize| held.all()[*index].versions().all(|old| !has_same_score(old, new));
        if let Some(index) = same_teams.chain(one_team).min_by_key(has_other_score) {
            claimed.insert(index);
            doubles.push(Double { row, index, is_outdated: is_outdated(&index) });
        }
    }
    doubles
}

/// Each row that says just what an earlier row says, with that row. Teams may well repeat a score on
/// another day, so an undated row is compared only with the one above it.
pub fn repeated_rows(rows: &[Entry]) -> Vec<(usize, usize)> {
    let mut seen = HashMap::default();
    let results = rows.iter().enumerate().filter(|(_, row)| row.game.score.is_some());
    let repeats = results.filter_map(|(row, Entry { game, .. })| {
        let Listing { kick_off, round, leg, .. } = game.listing;
        let said = (
            game.teams.both(),
            goals_of(game),
            game.winner(),
            game.date,
            kick_off,
            round,
            leg,
            &game.phase.stage,
        );
        let earlier = seen.insert(said, row)?;
        (game.date.is_some() || earlier + 1 == row).then_some((row, earlier))
    });
    repeats.collect()
}

/// For a held match of the same teams.
fn may_be_one(held: &KnownMatch, new: &Match, was_in_this_file: bool) -> bool {
    let Some(stored) = held.game() else { return false };
    let is_alike = |old: &Match| {
        let (is_same_way, is_same_score) = (old.teams == new.teams, has_same_score(old, new));
        let is_told_apart = differ(&stage_key(old), &stage_key(new))
            || differ(&old.listing.round, &new.listing.round);
        match days_between(old, new) {
            _ if is_told_apart => is_same_score && is_same_way && old.score.is_some(),
            None => is_same_way || is_same_score || held.is_drawn,
            Some(days) if days <= DATE_SLIP => is_same_way || is_same_score || days == 0,
            Some(_) => {
                is_same_way
                    && (is_awaited(stored) || held.is_drawn || is_same_score && was_in_this_file)
            }
        }
    };
    held.versions().any(is_alike)
}
