//! Where a competition's regulations send the best third-placed teams.
//!
//! Each file starts with the groups whose winners meet a third. Every word after that is one way
//! to seat the thirds, as the groups that they come from, in the order of those winners.

use std::sync::LazyLock;

use crate::error::Result;
use crate::sorting::Sorting;

const FILES: [(&str, &str); 3] = [
    ("of-6", include_str!("../../fixtures/history/thirds-of-6.txt")),
    ("of-6-uefa", include_str!("../../fixtures/history/thirds-of-6-uefa.txt")),
    ("of-12", include_str!("../../fixtures/history/thirds-of-12.txt")),
];

static TABLES: LazyLock<[ThirdsTable; 3]> =
    LazyLock::new(|| FILES.map(|(_, text)| ThirdsTable::read(text)));

/// One of the built-in tables, which is not read until it is needed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ThirdsTableName(usize);

impl ThirdsTableName {
    pub fn table(self) -> &'static ThirdsTable {
        &TABLES[self.0]
    }
}

impl std::str::FromStr for ThirdsTableName {
    type Err = crate::error::Error;

    fn from_str(text: &str) -> Result<Self> {
        let names = FILES.map(|(name, _)| name);
        let found = names.iter().position(|&name| name == text).map(Self);
        found.ok_or_else(|| super::unknown_keyword("table of thirds", text, names.into()))
    }
}

/// Groups are counted from 0, and a set of them is a bit for each.
pub struct ThirdsTable {
    winners: &'static [u8],
    seatings: Vec<(u16, &'static [u8])>,
}

impl ThirdsTable {
    /// The table that gives a third to the winners of these groups. No two have the same winners.
    pub fn seating(groups: usize, best_thirds: u16, winners: &[usize]) -> Option<&'static Self> {
        TABLES.iter().find(|table| {
            table.is_for(groups, best_thirds)
                && winners.iter().all(|&winner| table.seats_a_third_against(winner))
        })
    }

    pub fn is_for(&self, groups: usize, best_thirds: u16) -> bool {
        let last_groups = self.seatings.last().map_or(0, |(through, _)| *through);
        self.winners.len() == usize::from(best_thirds)
            && groups == (u16::BITS - last_groups.leading_zeros()) as usize
    }

    fn read(text: &'static str) -> Self {
        let mut words = text.split_ascii_whitespace().map(str::as_bytes);
        let winners = words.next().unwrap_or_default();
        let groups = |word: &[u8]| set_of(word.iter().map(|&letter| index_of(letter)));
        let mut seatings: Vec<_> = words.map(|word| (groups(word), word)).collect();
        seatings.order();
        Self { winners, seatings }
    }

    pub fn seats_a_third_against(&self, winner: usize) -> bool {
        self.winners.iter().any(|&letter| index_of(letter) == winner)
    }

    /// The group whose third meets the winner of a group, when the thirds of `through` qualify.
    pub fn opponent_of(&self, winner: usize, through: &[usize]) -> Option<usize> {
        let seat = self.winners.iter().position(|&letter| index_of(letter) == winner)?;
        let through = set_of(through.iter().copied());
        let row = self.seatings.binary_search_by_key(&through, |(groups, _)| *groups).ok()?;
        Some(index_of(self.seatings[row].1[seat]))
    }
}

fn index_of(letter: u8) -> usize {
    usize::from(letter - b'A')
}

fn set_of(groups: impl Iterator<Item = usize>) -> u16 {
    groups.fold(0, |set, group| set | 1 << group)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_set_of_thirds_is_seated_away_from_its_own_winners() {
        for (table, (groups, best, sets)) in
            TABLES.iter().zip([(6, 4, 15), (6, 4, 15), (12, 8, 495)])
        {
            assert!(table.is_for(groups, best) && !table.is_for(groups + 1, best));
            assert_eq!(table.seatings.len(), sets);
            assert!(table.seatings.is_sorted_by(|a, b| a.0 < b.0));
            for (through, seating) in &table.seatings {
                assert_eq!(through.count_ones(), u32::from(best));
                assert!(seating.iter().zip(table.winners).all(|(third, winner)| third != winner));
            }
        }
    }

    #[test]
    #[ignore = "needs the public data"]
    fn the_tables_are_those_of_the_regulations() {
        let beside = concat!(env!("CARGO_MANIFEST_DIR"), "/../shared/data").into();
        let data = std::env::var("TRACKER_TEST_DATA").unwrap_or(beside);
        for (table, (name, _)) in TABLES.iter().zip(FILES) {
            let file = format!("{data}/../facts/thirds-{name}.csv");
            let mut reader = csv::Reader::from_path(file).unwrap();
            let winners = reader.headers().unwrap().clone();
            for row in reader.records().map(Result::unwrap) {
                let through: Vec<usize> = row[0].bytes().map(index_of).collect();
                for (winner, third) in winners.iter().zip(&row).skip(1) {
                    let seated = table.opponent_of(index_of(winner.as_bytes()[1]), &through);
                    assert_eq!(seated, Some(index_of(third.as_bytes()[0])), "{row:?}");
                }
            }
        }
    }
}
