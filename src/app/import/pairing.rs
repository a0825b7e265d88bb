//! Telling which stored match, if any, an incoming one is. Pairs are one to one, and only ever
//! between the same two teams, whoever is at home.

use foldhash::HashMap;

use super::{Sources, slots};
use crate::formats::{Draft, Format};
use crate::model::stage::same_name;
use crate::model::{Match, Name};
use crate::store::claims::Claim;
use crate::store::matches::StoredMatch;

/// How many days a played match's date may be corrected by, along with its score.
const DATE_SLIP: i64 = 3;

/// A match that the database knows of.
pub struct Held {
    /// `None` if the user removed it.
    pub stored: Option<StoredMatch>,
    pub claims: Vec<Claim>,
    pub baseline: Option<Match>,
    /// The user made it, so no source can take it away.
    pub typed: bool,
}

impl Held {
    pub fn versions(&self) -> impl Iterator<Item = &Match> {
        self.stored
            .iter()
            .map(|stored| &stored.game)
            .chain(self.claims.iter().map(|claim| &claim.game))
    }

    pub fn claim_of(&self, source: i64) -> Option<&Claim> {
        self.claims.iter().find(|claim| claim.from.source == source)
    }
}

pub struct Pairs {
    /// For each incoming match, its index among the held ones.
    pub partners: Vec<Option<usize>>,
    /// Held matches that this source supplied and has since corrected away.
    pub withdrawn: Vec<usize>,
    /// Others that it no longer has, where that does not look like a correction.
    pub kept: Vec<usize>,
}

#[derive(Clone)]
struct Matcher<'a> {
    draft: &'a Draft,
    held: &'a [Held],
    by_teams: HashMap<(&'a Name, &'a Name), Vec<usize>>,
    partners: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Matcher<'_> {
    /// Pairs each incoming match that is still alone with the first free candidate that fits.
    /// Returns how many pairs that made.
    fn pass(&mut self, fits: impl Fn(&Match, &Held) -> bool) -> usize {
        let mut made = 0;
        for (entry, partner) in self
            .draft
            .matches
            .iter()
            .zip(&mut self.partners)
            .filter(|(entry, partner)| partner.is_none() && !slots::is_open(&entry.game))
        {
            let mut candidates =
                self.by_teams.get(&entry.game.teams.unordered()).into_iter().flatten().copied();
            *partner = candidates
                .find(|&index| !self.taken[index] && fits(&entry.game, &self.held[index]));
            if let Some(index) = *partner {
                self.taken[index] = true;
                made += 1;
            }
        }
        made
    }
}

pub fn pair(draft: &Draft, held: &[Held], sources: &Sources) -> Pairs {
    let (source, formats) = (sources.current, &sources.formats);
    let partners = vec![None; draft.matches.len()];
    if held.is_empty() {
        return Pairs { partners, withdrawn: vec![], kept: vec![] };
    }
    let mut by_teams = HashMap::<_, Vec<usize>>::default();
    for (index, game) in
        held.iter().enumerate().filter_map(|(index, held)| Some((index, held.versions().next()?)))
    {
        by_teams.entry(game.teams.unordered()).or_default().push(index);
    }
    let meetings: HashMap<_, usize> =
        by_teams.iter().map(|(teams, all)| (*teams, all.len())).collect();
    let mut matcher = Matcher { draft, held, by_teams, partners, taken: vec![false; held.len()] };
    let format = formats[&source];
    let same_way = |a: &Match, b: &Match| a.teams == b.teams;
    let same_score = |a: &Match, b: &Match| {
        a.score.map(|s| if same_way(a, b) { s } else { crate::model::Sides::new(s.away, s.home) })
            == b.score
    };

    // What this source said before, first where nothing changed.
    let own = |held: &Held, test: &dyn Fn(&Match) -> bool| {
        held.claim_of(source).is_some_and(|claim| test(&claim.game))
    };
    let mut recognised = matcher.pass(|new, held| {
        own(held, &|old| {
            old.date == new.date && old.phase.same_place(&new.phase) && same_way(old, new)
        })
    });
    recognised += matcher.pass(|new, held| own(held, &|old| old.date == new.date));

    // What it once said, dropped, and now says again.
    matcher.pass(|new, held| {
        let mut dropped = held.claims.iter().filter(|claim| sources.supersedes(claim));
        dropped.any(|Claim { game: old, .. }| {
            old.date == new.date && same_way(old, new) && same_score(old, new)
        })
    });

    // What others said. Two files of one format may well hold different matches of the same teams.
    let foreign = |held: &Held| held.claim_of(source).is_none();
    let has_format = |held: &Held| {
        held.claims.iter().any(|claim| formats.get(&claim.from.source) == Some(&format))
    };
    let days_apart = |new: &Match, held: &Held| {
        held.versions().filter_map(|old| Some((old.date? - new.date?).num_days().abs())).min()
    };
    let other_stage = |new: &Match, held: &Held| {
        has_format(held)
            && new.phase.stage.is_some()
            && held.versions().all(|old| {
                old.phase.stage.is_some()
                    && !same_name(old.phase.stage.as_ref(), new.phase.stage.as_ref())
            })
    };
    let same_day = |new: &Match, held: &Held| {
        foreign(held) && days_apart(new, held) == Some(0) && !other_stage(new, held)
    };
    matcher
        .pass(|new, held| same_day(new, held) && held.versions().any(|old| same_score(old, new)));
    matcher.pass(same_day);
    matcher
        .pass(|new, held| foreign(held) && !has_format(held) && days_apart(new, held) == Some(1));

    // A corrected date, unless the file has been reused for another meeting of the same teams.
    let is_rematch = |old: &Match, new: &Match| {
        let days = old.date.zip(new.date).map(|(old, new)| (new - old).num_days().abs());
        old.score.is_some() && days.is_some_and(|days| days > DATE_SLIP)
    };
    recognised +=
        matcher.pass(|new, held| own(held, &|old| same_way(old, new) && !is_rematch(old, new)));
    let is_redated =
        |new: &Match, held: &Held| own(held, &|old| same_way(old, new) && same_score(old, new));
    let paired = |matcher: &Matcher| {
        matcher
            .taken
            .iter()
            .zip(held)
            .filter(|(taken, held)| **taken && held.claim_of(source).is_some())
            .count()
    };
    let before_slots = paired(&matcher);
    slots::pair(&draft.matches, held, source, &mut matcher.partners, &mut matcher.taken);
    recognised += paired(&matcher) - before_slots;
    // Only counted for now: in another season's file, a repeated score is chance.
    recognised += matcher.clone().pass(is_redated);
    let supplied = held.iter().filter(|held| held.claim_of(source).is_some()).count();
    // A file that still has most of what it had is a corrected one, not another under the same name.
    let is_revision = recognised * 2 >= supplied;
    if is_revision {
        matcher.pass(is_redated);
        matcher.pass(|new, held| own(held, &|old| same_way(old, new)));
    }

    // With no date to go by: a fixture still to be played, or the export of this very match.
    let undated = |new: &Match, held: &Held| foreign(held) && days_apart(new, held).is_none();
    let stored = |held: &Held, test: &dyn Fn(&Match) -> bool| {
        held.stored.as_ref().is_some_and(|stored| test(&stored.game))
    };
    matcher.pass(|new, held| {
        draft.header.own
            && undated(new, held)
            && stored(held, &|old| same_way(old, new) && old.phase.same_place(&new.phase))
    });
    if format == Format::GoalsTable {
        matcher.pass(|new, held| undated(new, held) && meetings[&new.teams.unordered()] == 1);
        matcher.pass(|new, held| {
            undated(new, held) && stored(held, &|old| old.status == crate::model::Status::InPlay)
        });
    } else {
        let awaited =
            |old: &Match| old.score.is_none() && old.status != crate::model::Status::Cancelled;
        let only_goals = |held: &Held| {
            !held.claims.is_empty()
                && held
                    .claims
                    .iter()
                    .all(|claim| formats.get(&claim.from.source) == Some(&Format::GoalsTable))
        };
        matcher.pass(|new, held| {
            undated(new, held) && stored(held, &|old| awaited(old) && same_way(old, new))
        });
        matcher
            .pass(|new, held| undated(new, held) && (stored(held, &awaited) || only_goals(held)));
    }

    let (mut withdrawn, mut kept) = (Vec::new(), Vec::new());
    for (index, known) in held
        .iter()
        .enumerate()
        .filter(|(index, held)| !matcher.taken[*index] && held.stored.is_some())
    {
        let Some(old) = known.claim_of(source) else { continue };
        // An undated match is known by its place in the file, so another in that place replaces it.
        let successor = draft.matches.get(old.from.row as usize);
        let replaced = is_revision || successor.is_some_and(|new| new.game.date == old.game.date);
        // A file in another folder may only share the name, so it takes nothing away.
        if replaced && !sources.has_moved && !known.typed {
            withdrawn.push(index);
        } else {
            kept.push(index);
        }
    }
    Pairs { partners: matcher.partners, withdrawn, kept }
}
