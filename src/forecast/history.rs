//! The results that strengths are fitted on.

use foldhash::HashMap;

use crate::model::{Date, Ground, Name, Score, Side, Sides, nations};

/// A finished match. Its teams are indexes into the history's lineages.
#[derive(Clone, Copy, Debug)]
pub struct Past {
    pub teams: Sides<usize>,
    pub goals: Score,
    pub date: Option<Date>,
    pub ground: Ground,
    pub had_extra_time: bool,
}

impl Past {
    /// With no day, any match is, even one that has no date.
    pub fn is_before(&self, day: Option<Date>) -> bool {
        day.is_none_or(|day| self.date.is_some_and(|date| date < day))
    }
}

/// A nation and its predecessors are one lineage.
#[derive(Default)]
pub struct History {
    pub matches: Vec<Past>,
    lineages: HashMap<String, usize>,
}

impl History {
    pub fn add_team(&mut self, team: &Name) -> usize {
        let next = self.lineages.len();
        *self.lineages.entry(nations::successor(team).into()).or_insert(next)
    }

    pub fn lineage_of(&self, team: &Name) -> Option<usize> {
        self.lineages.get(nations::successor(team)).copied()
    }

    pub fn lineages(&self) -> usize {
        self.lineages.len()
    }

    /// Keeps those that some chain of matches links to these teams, so that a youth cup is not
    /// judged by an unrelated league.
    pub(super) fn keep_linked(&self, matches: &mut Vec<Past>, teams: &[&Name]) {
        let mut opponents = vec![Vec::new(); self.lineages()];
        for game in matches.iter() {
            Side::BOTH
                .into_iter()
                .for_each(|side| opponents[game.teams[side]].push(game.teams[side.other()]));
        }
        let mut is_linked = vec![false; self.lineages()];
        let mut waiting: Vec<usize> =
            teams.iter().filter_map(|team| self.lineage_of(team)).collect();
        while let Some(team) = waiting.pop() {
            is_linked[team] = true;
            waiting.append(&mut opponents[team]);
        }
        matches.retain(|game| is_linked[game.teams.home]);
    }
}
