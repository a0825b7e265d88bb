//! Facts that a rule needed and the record does not have.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde::{Serialize, Serializer};

use crate::model::{Name, Slug, keywords};

keywords! {
    Missing, "fact" {
        Distance = "distance",
        Zone = "zone",
        Time = "time",
        Position = "position",
        Penalty = "penalty",
        OwnGoal = "own_goal",
        Player = "player",
        Cards = "cards",
        Saves = "saves",
    }
}

keywords! {
    /// What a gap counts.
    Unit, "unit" { Goal = "goal", Card = "card", Save = "save", Match = "match" }
}

/// One rule's want of one kind of fact in one tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    pub rule: Name,
    pub tournament: Slug,
    pub missing: Missing,
    pub count: usize,
    pub unit: Unit,
    /// The label of the first case.
    pub example: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Gaps(IndexMap<(Option<Slug>, Name, Missing, Unit), Gap, RandomState>);

impl Serialize for Gaps {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.0.values())
    }
}

impl Gaps {
    /// Counts one more case. The example is only worded for the first.
    pub fn add(
        &mut self,
        rule: &Name,
        missing: Missing,
        unit: Unit,
        example: impl FnOnce() -> String,
    ) {
        let first = || Gap {
            rule: rule.clone(),
            tournament: Slug::default(),
            missing,
            count: 0,
            unit,
            example: example(),
        };
        self.0.entry((None, rule.clone(), missing, unit)).or_insert_with(first).count += 1;
    }

    /// Adds the gaps found in one tournament.
    pub fn absorb(&mut self, tournament: &Slug, found: &Self) {
        for gap in found.0.values() {
            let key = (Some(tournament.clone()), gap.rule.clone(), gap.missing, gap.unit);
            let first = || Gap { tournament: tournament.clone(), count: 0, ..gap.clone() };
            self.0.entry(key).or_insert_with(first).count += gap.count;
        }
    }

    pub fn forget(&mut self, rule: &str) {
        self.0.retain(|_, gap| gap.rule.as_str() != rule);
    }

    /// The most cases that one rule lacks one fact for.
    pub fn widest(&self) -> usize {
        self.0.values().map(|gap| gap.count).max().unwrap_or(0)
    }

    pub fn concerns(&self, tournament: &Slug) -> bool {
        self.0.values().any(|gap| gap.tournament == *tournament)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One gap for each rule and fact, summed over the tournaments listed with it.
    pub fn totals(&self) -> Vec<(Gap, Vec<Slug>)> {
        let mut totals = IndexMap::<_, _, RandomState>::default();
        for gap in self.0.values() {
            let (sum, tournaments) = totals
                .entry((&gap.rule, gap.missing, gap.unit))
                .or_insert_with(|| (Gap { count: 0, ..gap.clone() }, Vec::new()));
            sum.count += gap.count;
            tournaments.push(gap.tournament.clone());
        }
        totals.into_values().collect()
    }
}
