//! Sets of row ids.

use serde::{Deserialize, Serialize};

use crate::sorting::Sorting;

/// Ids as runs from a first to a last, in order and apart. An import's 50,000 matches are one run.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Ids(Vec<[i64; 2]>);

impl Ids {
    pub const NONE: Self = Self(Vec::new());

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = i64> {
        self.0.iter().flat_map(|&[first, last]| first..=last)
    }

    pub fn contains(&self, id: i64) -> bool {
        self.has_any_of([id, id])
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().any(|&run| other.has_any_of(run))
    }

    fn has_any_of(&self, [first, last]: [i64; 2]) -> bool {
        let next = self.0.partition_point(|run| run[1] < first);
        self.0.get(next).is_some_and(|run| run[0] <= last)
    }

    pub fn add(&mut self, other: &Self) {
        self.add_runs(other.0.iter().copied());
    }

    /// A run whose last id is below its first is empty.
    pub fn add_runs(&mut self, runs: impl IntoIterator<Item = [i64; 2]>) {
        self.0.extend(runs.into_iter().filter(|[first, last]| first <= last));
        self.0.order();
        self.0.dedup_by(|next, run| {
            let joins = next[0] <= run[1] + 1;
            if joins {
                run[1] = run[1].max(next[1]);
            }
            joins
        });
    }
}

impl FromIterator<i64> for Ids {
    fn from_iter<I: IntoIterator<Item = i64>>(all: I) -> Self {
        let mut ids = Self::default();
        ids.add_runs(all.into_iter().map(|id| [id, id]));
        ids
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn runs_behave_as_the_sets_that_they_stand_for() {
        let mut dice = fastrand::Rng::with_seed(7);
        for _ in 0..500 {
            let [one, other]: [BTreeSet<i64>; 2] =
                [(); 2].map(|()| (0..dice.usize(..9)).map(|_| dice.i64(-3..20)).collect());
            let [mut ids, other_ids] = [&one, &other].map(|set| Ids::from_iter(set.clone()));
            assert_eq!(ids.meets(&other_ids), !one.is_disjoint(&other));
            assert!((-4..21).all(|id| ids.contains(id) == one.contains(&id)));
            ids.add(&other_ids);
            assert!(ids.iter().eq(one.union(&other).copied()));
        }
    }
}
