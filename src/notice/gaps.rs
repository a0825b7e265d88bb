//! Facts that a rule needed and the record does not have.

use serde::Serialize;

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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Gaps(Vec<Gap>);

impl Gaps {
    /// Counts one more case. The example is only worded for the first.
    pub fn add(
        &mut self,
        rule: &Name,
        missing: Missing,
        unit: Unit,
        example: impl FnOnce() -> String,
    ) {
        let same = |gap: &&mut Gap| (&gap.rule, gap.missing, gap.unit) == (rule, missing, unit);
        match self.0.iter_mut().find(same) {
            Some(gap) => gap.count += 1,
            None => self.0.push(Gap {
                rule: rule.clone(),
                tournament: Slug::default(),
                missing,
                count: 1,
                unit,
                example: example(),
            }),
        }
    }

    /// Adds the gaps found in one tournament, whose own entries must be the last so far.
    pub fn absorb(&mut self, tournament: &Slug, found: &Self) {
        for gap in &found.0 {
            let own = self.0.iter_mut().rev().take_while(|own| own.tournament == *tournament);
            let key = (&gap.rule, gap.missing, gap.unit);
            match own.into_iter().find(|own| (&own.rule, own.missing, own.unit) == key) {
                Some(own) => own.count += gap.count,
                None => self.0.push(Gap { tournament: tournament.clone(), ..gap.clone() }),
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// One gap for each rule and fact, summed over the tournaments listed with it.
    pub fn totals(&self) -> Vec<(Gap, Vec<Slug>)> {
        let mut totals: Vec<(Gap, Vec<Slug>)> = Vec::new();
        for gap in &self.0 {
            let key = (&gap.rule, gap.missing, gap.unit);
            match totals.iter_mut().find(|(sum, _)| (&sum.rule, sum.missing, sum.unit) == key) {
                Some((sum, tournaments)) => {
                    sum.count += gap.count;
                    tournaments.push(gap.tournament.clone());
                }
                None => totals.push((gap.clone(), vec![gap.tournament.clone()])),
            }
        }
        totals
    }
}
