//! Everything that is worked out from the stored facts.

pub mod all_time;
pub mod bracket;
pub mod discipline;
pub mod goals;
pub mod head_to_head;
pub mod review;
pub mod standings;
pub mod team_history;
pub mod timeline;

use serde::Serialize;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Ranked<T> {
    pub rank: usize,
    #[serde(flatten)]
    pub item: T,
}

/// Ranks items that are already in order; those with equal `value` share a rank.
fn ranked<T, V: PartialEq>(items: Vec<T>, value: impl Fn(&T) -> V) -> Vec<Ranked<T>> {
    let mut ranking: Vec<Ranked<T>> = Vec::with_capacity(items.len());
    for item in items {
        let tied = ranking.last().filter(|above| value(&above.item) == value(&item));
        ranking.push(Ranked { rank: tied.map_or(ranking.len() + 1, |above| above.rank), item });
    }
    ranking
}

/// The first `limit` rows, and any that tie with the last of them.
pub fn top<T>(ranking: &[Ranked<T>], limit: usize) -> &[Ranked<T>] {
    &ranking[..ranking.partition_point(|row| row.rank <= limit)]
}
