//! Stable sorting that is compiled once.
//!
//! The standard library compiles a whole sort, of about 9 kB, for each place that calls it. These
//! methods share one sort of positions, which shortens the build and moves large items less.

use std::cmp::Ordering;

pub trait Sorting<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    /// For keys that are slow to make, since each is made only once.
    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> Sorting<T> for [T] {
    fn order_by(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        let sources = sorted_positions(self.len(), &mut |a, b| compare(&self[a], &self[b]));
        rearrange(sources, &mut |a, b| self.swap(a, b));
    }

    fn order_by_cached_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K) {
        let keys: Vec<K> = self.iter().map(key).collect();
        let sources = sorted_positions(self.len(), &mut |a, b| keys[a].cmp(&keys[b]));
        rearrange(sources, &mut |a, b| self.swap(a, b));
    }
}

/// For each position, the position of the item that belongs there.
fn sorted_positions(len: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut positions: Vec<usize> = (0..len).collect();
    positions.sort_by(|&a, &b| compare(a, b));
    positions
}

/// Brings to each position the item at its source, with at most one swap for each.
fn rearrange(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut position = start;
        loop {
            let source = std::mem::replace(&mut sources[position], position);
            if source == start {
                break;
            }
            swap(position, source);
            position = source;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_method_gives_the_order_of_the_standard_stable_sort() {
        let mut rng = fastrand::Rng::with_seed(1930);
        for len in 0..80 {
            let items: Vec<(u8, u16)> = (0..len).map(|_| (rng.u8(..6), rng.u16(..))).collect();
            let after = |sort: fn(&mut [(u8, u16)])| {
                let mut sorted = items.clone();
                sort(&mut sorted);
                sorted
            };
            let by_first = after(|all| all.sort_by_key(|item| item.0));
            assert_eq!(after(|all| all.order_by_key(|item| item.0)), by_first);
            assert_eq!(after(|all| all.order_by_cached_key(|item| item.0)), by_first);
            assert_eq!(after(|all| all.order_by(|a, b| a.0.cmp(&b.0))), by_first);
            assert_eq!(after(|all| all.order()), after(|all| all.sort()));
        }
    }
}
