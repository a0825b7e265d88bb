//! Telling which stored match, if any, an incoming one is. Pairs are one to one. They are made in
//! passes, the surest first.

mod holdings;
mod passes;
mod shelves;
#[cfg(test)]
mod tests;

pub use self::holdings::Holdings;

use foldhash::HashMap;

use self::passes::{Candidate, Pass, is_played_later};
use self::shelves::{Shelf, Shelves, stage_key};
use super::held::{Held, Sources};
use super::slots;
use crate::formats::{Draft, Entry, Format};
use crate::model::{Match, Status};

pub struct Pairs {
    /// One for each incoming match.
    pub partners: Vec<Option<Partner>>,
    /// Held matches that this source supplied and has since corrected away.
    pub withdrawn: Vec<usize>,
    /// Others that it no longer has, where that does not look like a correction.
    pub kept: Vec<usize>,
}

#[derive(Clone, Copy, Debug)]
pub struct Partner {
    /// Among the held matches.
    pub index: usize,
    #[cfg_attr(not(test), expect(dead_code))]
    by: Pass,
}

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

pub fn pair(draft: &Draft, held: &Holdings, sources: &Sources) -> Pairs {
    if held.all().is_empty() {
        return Pairs {
            partners: vec![None; draft.matches.len()],
            withdrawn: vec![],
            kept: vec![],
        };
    }
    let supplied = held.supplied_by(sources.current);
    let mut own = Shelves::default();
    supplied.iter().for_each(|&index| own.file(index, &held.all()[index]));
    let mut matcher = Matcher {
        rows: &draft.matches,
        held,
        sources,
        supplied: &supplied,
        own: &own,
        partners: vec![None; draft.matches.len()],
        taken: vec![false; held.all().len()],
        is_same_file: true,
    };
    matcher.run(&Pass::SAME_ROW);
    matcher.is_same_file = !sources.has_moved || matcher.has_most();
    matcher.run(&Pass::DATED);
    matcher.run(&Pass::SLOTS);
    let is_revision = matcher.is_revision();
    if is_revision {
        matcher.run(&Pass::REVISED);
    }
    if draft.header.own {
        matcher.run(&[Pass::OwnExport]);
    }
    match sources.format() {
        Format::GoalsTable => matcher.run(&Pass::UNDATED_GOALS),
        _ => matcher.run(&Pass::UNDATED_RESULTS),
    }
    matcher.finish(is_revision)
}

#[derive(Clone)]
struct Matcher<'a> {
    rows: &'a [Entry],
    held: &'a Holdings,
    sources: &'a Sources,
    /// The held matches that this source supplied, and the same on shelves of their own.
    supplied: &'a [usize],
    own: &'a Shelves,
    partners: Vec<Option<Partner>>,
    taken: Vec<bool>,
    is_same_file: bool,
}

impl Matcher<'_> {
    /// In each pass, a row that is still alone takes the first free candidate that fits.
    fn run(&mut self, passes: &[Pass]) {
        for &pass in passes.iter().filter(|pass| !pass.is_among_own() || !self.supplied.is_empty())
        {
            let mut cleared = HashMap::default();
            for row in 0..self.rows.len() {
                if self.partners[row].is_none()
                    && let Some(index) = self.first_fit(pass, row, &mut cleared)
                {
                    self.partners[row] = Some(Partner { index, by: pass });
                    self.taken[index] = true;
                }
            }
        }
    }

    /// `cleared` has how many at the start of each shelf are known to be taken.
    fn first_fit(
        &self,
        pass: Pass,
        row: usize,
        cleared: &mut HashMap<Shelf, usize>,
    ) -> Option<usize> {
        let new = &self.rows[row].game;
        let is_by_stage = Pass::SLOTS.contains(&pass);
        if !is_by_stage && slots::is_open(new) {
            return None;
        }
        let is_alike = |held: &Held| match is_by_stage {
            true => held.versions().any(|old: &Match| stage_key(old) == stage_key(new)),
            false => held.has_teams_of(new),
        };
        let is_only = pass == Pass::OnlyMeeting && self.held.meetings(new).nth(1).is_none();
        let fits = |index: &usize| {
            let (held, sources) = (&self.held.all()[*index], self.sources);
            let is_same_file = self.is_same_file;
            !self.taken[*index]
                && pass.fits(&Candidate { new, row, held, is_only, is_same_file, sources })
                && is_alike(held)
        };
        let shelves = if pass.is_among_own() { self.own } else { &self.held.shelves };
        let first_on = |shelf: Shelf| {
            let filed = Some(shelves.on(shelf)).filter(|filed| !filed.is_empty())?;
            let start = cleared.entry(shelf).or_default();
            *start += filed[*start..].iter().take_while(|&&index| self.taken[index]).count();
            filed[*start..].iter().copied().find(fits)
        };
        pass.clues(new).into_iter().map(|clue| clue.shelf(new)).filter_map(first_on).min()
    }

    /// A file that still has most of what it had is a corrected one, and not another under the
    /// same name.
    fn is_revision(&self) -> bool {
        if self.has_most() {
            return true;
        }
        // Only on trial, and one alone shows nothing: in next week's file, it is chance.
        let mut trial = self.clone();
        trial.run(&[Pass::Redated]);
        trial.has_most() && trial.recognised() > 1
    }

    /// How many of the matches that this source supplied have been paired.
    fn recognised(&self) -> usize {
        self.supplied.iter().filter(|&&index| self.taken[index]).count()
    }

    fn has_most(&self) -> bool {
        self.recognised() * 2 >= self.supplied.len()
    }

    /// Sorts out what this source once supplied, and no row was paired with.
    fn finish(self, is_revision: bool) -> Pairs {
        let (mut withdrawn, mut kept) = (Vec::new(), Vec::new());
        for &index in self.supplied {
            let known = &self.held.all()[index];
            let Some(old) = known.claim_of(self.sources.current) else { continue };
            if self.taken[index] || known.stored.is_none() {
                continue;
            }
            // An undated match is known by its place in the file, so another there replaces it.
            let successor = self.rows.get(old.from.row as usize);
            let is_replaced =
                is_revision || successor.is_some_and(|new| new.game.date == old.game.date);
            // A file in another folder may only share the name, so it takes nothing away.
            if is_replaced && !self.sources.has_moved && !known.typed {
                withdrawn.push(index);
            } else {
                kept.push(index);
            }
        }
        Pairs { partners: self.partners, withdrawn, kept }
    }
}
