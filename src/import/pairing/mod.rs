//! Telling which stored match, if any, each row of a file is. Pairs are one to one.
//!
//! [`history`] tells which earlier file this one is a version of. The [`rules`] are then tried in
//! order, and [`leftovers`] decides what becomes of the rows and the matches that stay alone.

mod history;
mod holdings;
mod leftovers;
mod rules;
mod shelves;
#[cfg(test)]
mod tests;

pub use self::holdings::Holdings;
pub use self::leftovers::{Double, repeated_rows};

use std::cmp::Ordering;

use foldhash::HashMap;

use self::history::History;
use self::leftovers::Overlap;
use self::rules::{Candidate, Misfit, Rule, is_played_later};
use self::shelves::Shelf;
use super::held::{KnownMatch, Sources};
use crate::formats::{Draft, Entry};
use crate::model::{Match, Status};

/// How many free matches of one shelf are weighed for a row. It keeps a file of thousands of
/// meetings of one pair from taking the square of that time.
const MOST_WEIGHED: usize = 64;

#[derive(Default)]
pub struct Pairs {
    /// For each row, the index of its held match.
    pub partners: Vec<Option<usize>>,
    /// A source of another name that this file is the new version of.
    pub predecessor: Option<i64>,
    /// Held matches that the file has dropped as a correction.
    pub withdrawn: Vec<usize>,
    /// Others that it no longer has, where it seems only to have moved on.
    pub kept: Vec<usize>,
    pub doubles: Vec<Double>,
}

/// Given each stored match that has been paired so far with its row, it returns the matches whose
/// slots those results fill.
pub type Advance<'a> = &'a mut dyn FnMut(&[(&Match, &Match)]) -> Vec<Match>;

/// Takes out each postponed row whose match the same file has on a later day. Returns how many.
pub fn drop_rearranged(rows: &mut Vec<Entry>) -> usize {
    let is_postponed = |row: &&Entry| row.game.status == Status::Postponed;
    let mut waiting = HashMap::<_, Vec<usize>>::default();
    for (index, row) in rows.iter().enumerate().filter(|(_, row)| is_postponed(row)) {
        waiting.entry(row.game.teams.unordered()).or_default().push(index);
    }
    let mut dropped = foldhash::HashSet::default();
    for row in rows.iter().filter(|_| !waiting.is_empty()) {
        let mut earlier = waiting.get(&row.game.teams.unordered()).into_iter().flatten();
        let found = earlier.find(|&index| {
            !dropped.contains(index) && is_played_later(&rows[*index].game, &row.game)
        });
        dropped.extend(found.copied());
    }
    let mut indexes = 0..;
    rows.retain(|_| indexes.next().is_some_and(|index| !dropped.contains(&index)));
    dropped.len()
}

pub fn pair(draft: &Draft, held: &mut Holdings, sources: &Sources, advance: Advance) -> Pairs {
    let rows = &draft.matches[..];
    let partners = vec![None; rows.len()];
    if held.all().is_empty() {
        return Pairs { partners, ..Pairs::default() };
    }
    let history = History::of(rows, held, sources);
    let mut matcher = Matcher {
        rows,
        sources,
        history: &history,
        is_export: draft.header.own,
        is_newest_first: is_newest_first(rows, held),
        partners,
        taken: vec![false; held.all().len()],
    };
    // A result may fill a later match's slot, and a row that was passed over may be that match.
    while Rule::IN_ORDER
        .into_iter()
        .any(|rule| matcher.apply(rule, held) && matcher.fill_slots(held, advance))
    {}

    let (withdrawn, kept) = leftovers::dropped(&matcher, held);
    let doubles = leftovers::doubles(&matcher, held, &withdrawn, &kept);
    let predecessor = history.former.filter(|&former| former != sources.current);
    Pairs { partners: matcher.partners, predecessor, withdrawn, kept, doubles }
}

/// Whether a file runs against the order of a cup's programme. Its first meeting of two teams may then be
/// their final, and not their group match.
fn is_newest_first(rows: &[Entry], held: &Holdings) -> bool {
    if !held.has_empty_slots() {
        return false;
    }
    // Teams that have no fixture yet meet in a later round.
    let place = |row: &Entry| {
        let first = held.meetings(&row.game).filter_map(KnownMatch::game).next();
        (first.is_none(), first.map(|game| (game.date, game.listing.round, game.listing.kick_off)))
    };
    let places: Vec<_> = rows.iter().map(place).collect();
    let steps = |way| places.windows(2).filter(|pair| pair[0].cmp(&pair[1]) == way).count();
    steps(Ordering::Greater) > steps(Ordering::Less)
}

struct Matcher<'a> {
    rows: &'a [Entry],
    sources: &'a Sources,
    history: &'a History,
    is_export: bool,
    is_newest_first: bool,
    partners: Vec<Option<usize>>,
    /// For each held match, whether a row has it.
    taken: Vec<bool>,
}

impl Matcher<'_> {
    fn lone_rows(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.rows.len()).filter(|&row| self.partners[row].is_none())
    }

    /// Gives each row that is still alone the best match that a rule allows. Exact fits go first, so
    /// that no row takes what a later row fits better. Returns whether it paired any.
    fn apply(&mut self, rule: Rule, held: &Holdings) -> bool {
        let mut lone: Vec<usize> = self.lone_rows().collect();
        if lone.is_empty() {
            return false;
        } else if self.is_newest_first {
            lone.reverse();
        }
        let overlap = (rule == Rule::Corrected).then(|| Overlap::of(self, held));
        let (mut cleared, mut has_paired) = (HashMap::default(), false);
        for must_be_exact in [true, false] {
            for &row in &lone {
                if self.partners[row].is_some() {
                    continue;
                }
                let mut best: Option<((bool, bool, Misfit), usize)> = None;
                for shelf in rule.shelves(&self.rows[row]) {
                    for index in self.free_on(shelf, held, &mut cleared) {
                        let candidate = self.candidate(row, index, held, overlap.as_ref());
                        if rule.allows(&candidate) {
                            let misfit = candidate.misfit();
                            let is_removed = candidate.held.stored.is_none();
                            let option =
                                ((is_removed, candidate.own_claim().is_none(), misfit), index);
                            if (!must_be_exact || misfit.is_none())
                                && best.is_none_or(|best| option < best)
                            {
                                best = Some(option);
                            }
                        }
                    }
                }
                if let Some((_, index)) = best {
                    (self.partners[row], self.taken[index], has_paired) = (Some(index), true, true);
                }
            }
        }
        has_paired
    }

    fn candidate<'a>(
        &'a self,
        row: usize,
        index: usize,
        held: &'a Holdings,
        overlap: Option<&'a Overlap>,
    ) -> Candidate<'a> {
        let Self { rows, sources, history, is_export, .. } = *self;
        Candidate {
            entry: &rows[row],
            row,
            held: &held.all()[index],
            all: held,
            sources,
            history,
            is_export,
            overlap,
        }
    }

    /// `cleared` has how many at the start of each shelf are known to be taken.
    fn free_on<'a>(
        &'a self,
        shelf: Shelf,
        held: &'a Holdings,
        cleared: &mut HashMap<Shelf, usize>,
    ) -> impl Iterator<Item = usize> + use<'a> {
        let mut filed = held.shelves.on(shelf);
        if filed.len() > MOST_WEIGHED {
            let start = cleared.entry(shelf).or_default();
            *start += filed[*start..].iter().take_while(|&&index| self.taken[index]).count();
            filed = &filed[*start..];
        }
        filed.iter().copied().filter(|&index| !self.taken[index]).take(MOST_WEIGHED)
    }

    /// Returns whether the results that are paired so far have given any slot its team.
    fn fill_slots(&self, held: &mut Holdings, advance: Advance) -> bool {
        if self.lone_rows().all(|row| !self.rows[row].game.has_both_teams())
            || !held.has_empty_slots()
        {
            return false;
        }
        let paired = self.rows.iter().zip(&self.partners);
        let results: Vec<(&Match, &Match)> = paired
            .filter_map(|(row, partner)| Some((held.all()[(*partner)?].game()?, &row.game)))
            .collect();
        let filled = advance(&results);
        held.fill_slots(&filled)
    }
}
