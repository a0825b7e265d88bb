//! Who goes through from the tables of one stage.

use super::tiebreak::TieBreak;
use super::{Row, Table};
use crate::model::{Name, Qualification};
use crate::rules::Tiebreaker::{FairPlay, GoalDifference, GoalsFor, Lots, Ranking};

/// Sets `advances` on every row. Returns the ranking of the next-placed teams, if any go through.
pub fn mark(tables: &mut [Table], places: Qualification, lots: &[Vec<Name>]) -> Option<Table> {
    let direct = usize::from(places.per_group);
    let remaining = tables.iter().map(|table| table.remaining).sum();
    let mut best_next = (places.best_next > 0).then(|| {
        let rows = tables.iter().filter_map(|table| table.rows.get(direct).cloned()).collect();
        let mut ranking = Table {
            stage: tables.first().and_then(|table| table.stage.clone()),
            ranks_place: Some(places.per_group + 1),
            rows,
            remaining,
            ..Table::default()
        };
        let criteria = &[GoalDifference, GoalsFor, FairPlay, Lots, Ranking];
        TieBreak { criteria, meetings: &[], playoffs: &[], lots }.order(&mut ranking);
        set_advances(&mut ranking.rows, |place| Some(place < places.best_next.into()));
        ranking
    });
    for table in tables {
        let next_placed = match (&best_next, table.rows.get(direct)) {
            (Some(ranking), Some(row)) => ranking.row(&row.team).and_then(|row| row.advances),
            _ => Some(false),
        };
        set_advances(&mut table.rows, |place| {
            if place == direct { next_placed } else { Some(place < direct) }
        });
        if let (Some(ranking), Some(row)) = (&mut best_next, table.rows.get_mut(direct)) {
            row.awaits_other_groups = remaining > 0;
            // A tie in its own group may leave open whether this is the next-placed team at all.
            let ranked = ranking.rows.iter_mut().find(|ranked| ranked.team == row.team);
            ranked.into_iter().for_each(|ranked| ranked.advances = row.advances);
        }
    }
    best_next
}

/// Level teams have a known fate only if every place that they share leads to the same one.
fn set_advances(rows: &mut [Row], fate_of_place: impl Fn(usize) -> Option<bool>) {
    for level in rows.chunk_by_mut(|a, b| a.position == b.position) {
        let first = level[0].position - 1;
        let fate = fate_of_place(first);
        let agreed = (first..first + level.len()).all(|place| fate_of_place(place) == fate);
        level.iter_mut().for_each(|row| row.advances = fate.filter(|_| agreed));
    }
}
