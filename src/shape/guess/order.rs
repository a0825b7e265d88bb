//! The order of the stages.

use std::cmp::Reverse;

use crate::model::stage::{FINAL_ROUND, GROUP_STAGE, SECOND_GROUP_STAGE, THIRD_PLACE};
use crate::model::{Match, Name, Shape, StageNameHints};
use crate::sorting::Sorting;

/// The matches written under one name, in the order they were made.
pub(super) struct Bucket<'a> {
    pub name: Option<Name>,
    pub hints: StageNameHints,
    pub games: Vec<&'a Match>,
}

/// From the order they were made in: well-known names take their usual order, and dates outrank both.
pub(super) fn by_play(buckets: &mut [Bucket]) {
    let is_closing = |bucket: &Bucket| {
        bucket.hints.round_size().is_some() && bucket.hints.series().is_none()
            || bucket.hints.is_placing()
    };
    let is_opening = |bucket: &Bucket| {
        let has_groups = bucket.games.iter().any(|game| game.phase.group.is_some());
        has_groups
            || bucket.hints.is_table()
            || bucket.hints.is_numbered_round()
            || bucket.hints.is_early()
    };
    if let Some(first_closing) = buckets.iter().position(is_closing) {
        buckets[first_closing..].order_by_cached_key(|bucket| !is_opening(bucket));
    }
    sort_among(buckets, |bucket| match bucket.name.as_deref() {
        None | Some(GROUP_STAGE) => Some(0),
        Some(SECOND_GROUP_STAGE) => Some(1),
        Some(FINAL_ROUND) => Some(2),
        Some(_) => None,
    });
    let mut all_series: Vec<_> = buckets.iter().map(|bucket| bucket.hints.series()).collect();
    all_series.order();
    all_series.dedup();
    for series in all_series {
        sort_among(buckets, |bucket| match bucket.name.as_deref() {
            // It is played between the semi-finals and the final.
            Some(THIRD_PLACE) => series.is_none().then_some(Reverse(3)),
            _ => bucket.hints.round_size().filter(|_| bucket.hints.series() == series).map(Reverse),
        });
    }
    sort_among(buckets, |bucket| bucket.games.iter().filter_map(|game| game.date).min());
}

/// Sorts the items that have a key among their own positions, and leaves the rest where they are.
fn sort_among<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> Option<K>) {
    let mut keyed: Vec<(K, usize)> =
        items.iter().enumerate().filter_map(|(index, item)| Some((key(item)?, index))).collect();
    let positions: Vec<usize> = keyed.iter().map(|(_, index)| *index).collect();
    keyed.order();
    let mut targets: Vec<usize> = (0..items.len()).collect();
    for ((_, from), to) in keyed.into_iter().zip(positions) {
        targets[from] = to;
    }
    for index in 0..items.len() {
        while targets[index] != index {
            let target = targets[index];
            items.swap(index, target);
            targets.swap(index, target);
        }
    }
}

/// Once a stage is declared or someone has moved one, those that were there keep their order.
pub(super) fn as_placed(shape: &mut Shape, previous: &Shape) {
    if previous.stages.iter().any(|stage| stage.choices().placed) {
        let mut order: Vec<usize> = (0..shape.stages.len()).collect();
        sort_among(&mut order, |&index| {
            previous
                .position_of(shape.stages[index].label.written.as_ref(), shape.stages[index].part)
        });
        shape.rearrange(&order);
    }
}
