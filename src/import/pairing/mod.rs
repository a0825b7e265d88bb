//! Telling which stored match, if any, an incoming one is. Pairs are one to one. They are made in
//! passes, the surest first.

mod passes;
#[cfg(test)]
mod tests;

use foldhash::HashMap;

use self::passes::{Candidate, Pass, is_played_later};
use super::held::{Held, Sources};
use super::slots;
use crate::formats::{Draft, Entry, Format};
use crate::model::{Match, Name, Status};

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

pub fn pair(draft: &Draft, held: &[Held], sources: &Sources) -> Pairs {
    if held.is_empty() {
        return Pairs {
            partners: vec![None; draft.matches.len()],
            withdrawn: vec![],
            kept: vec![],
        };
    }
    let mut matcher = Matcher::new(draft, held, sources);
    matcher.run(&Pass::SAME_ROW);
    matcher.is_same_file = !sources.has_moved || matcher.has_most();
    matcher.run(&Pass::DATED);
    if matcher.has_slots() {
        matcher.run(&Pass::SLOTS);
    }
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
    held: &'a [Held],
    sources: &'a Sources,
    /// Whoever is at home.
    by_teams: HashMap<(&'a Name, &'a Name), Vec<usize>>,
    by_stage: HashMap<Option<String>, Vec<usize>>,
    partners: Vec<Option<Partner>>,
    taken: Vec<bool>,
    is_same_file: bool,
}

fn stage_key(game: &Match) -> Option<String> {
    game.phase.stage.as_ref().map(Name::key)
}

impl<'a> Matcher<'a> {
    fn new(draft: &'a Draft, held: &'a [Held], sources: &'a Sources) -> Self {
        let mut by_teams = HashMap::<_, Vec<usize>>::default();
        let mut by_stage = HashMap::<_, Vec<usize>>::default();
        for (index, known) in held.iter().enumerate() {
            if let Some(game) = known.versions().next() {
                by_teams.entry(game.teams.unordered()).or_default().push(index);
            }
            let mut stages: Vec<_> = known.versions().map(stage_key).collect();
            stages.dedup();
            for stage in stages {
                by_stage.entry(stage).or_default().push(index);
            }
        }
        let (partners, taken) = (vec![None; draft.matches.len()], vec![false; held.len()]);
        Self {
            rows: &draft.matches,
            held,
            sources,
            by_teams,
            by_stage,
            partners,
            taken,
            is_same_file: true,
        }
    }

    fn has_slots(&self) -> bool {
        self.held.iter().flat_map(Held::versions).any(Match::has_placeholder)
            || self.rows.iter().any(|row| slots::is_open(&row.game))
    }

    /// In each pass, a row that is still alone takes the first free candidate that fits.
    fn run(&mut self, passes: &[Pass]) {
        for &pass in passes {
            for row in 0..self.rows.len() {
                if self.partners[row].is_none()
                    && let Some(index) = self.first_fit(pass, row)
                {
                    self.partners[row] = Some(Partner { index, by: pass });
                    self.taken[index] = true;
                }
            }
        }
    }

    fn first_fit(&self, pass: Pass, row: usize) -> Option<usize> {
        let new = &self.rows[row].game;
        let candidates = if Pass::SLOTS.contains(&pass) {
            self.by_stage.get(&stage_key(new))?
        } else if slots::is_open(new) {
            return None;
        } else {
            self.by_teams.get(&new.teams.unordered())?
        };
        let fits = |index: usize| {
            let (held, is_only) = (&self.held[index], candidates.len() == 1);
            pass.fits(&Candidate {
                new,
                row,
                held,
                is_only,
                is_same_file: self.is_same_file,
                sources: self.sources,
            })
        };
        candidates.iter().copied().find(|&index| !self.taken[index] && fits(index))
    }

    /// A file that still has most of what it had is a corrected one, and not another under the
    /// same name.
    fn is_revision(&self) -> bool {
        // Only on trial, and one alone shows nothing: in next week's file, it is chance.
        let mut trial = self.clone();
        trial.run(&[Pass::Redated]);
        self.has_most() || trial.has_most() && trial.recognised() > 1
    }

    /// How many of the matches that this source supplied have been paired.
    fn recognised(&self) -> usize {
        let paired = self.held.iter().zip(&self.taken).filter(|(_, is_taken)| **is_taken);
        paired.filter(|(known, _)| known.claim_of(self.sources.current).is_some()).count()
    }

    fn has_most(&self) -> bool {
        let supplied =
            self.held.iter().filter(|known| known.claim_of(self.sources.current).is_some());
        self.recognised() * 2 >= supplied.count()
    }

    /// Sorts out what this source once supplied, and no row was paired with.
    fn finish(self, is_revision: bool) -> Pairs {
        let (mut withdrawn, mut kept) = (Vec::new(), Vec::new());
        for (index, known) in self.held.iter().enumerate() {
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
