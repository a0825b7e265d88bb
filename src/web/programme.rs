//! Matches as a grid, with a column for each pitch and a row for each wave of kick-offs.

use super::tournament::on_pitch;
use crate::model::{Date, KickOff, Name};
use crate::present::matches::{MatchView, pitches_of};
use crate::sorting::Sorting;

/// More columns than this do not fit on a sheet.
const MOST_PITCHES: usize = 8;

/// One day on some pitches.
pub struct Sheet {
    pub day: Date,
    pub pitches: Vec<Name>,
    pub rows: Vec<Wave>,
}

/// The matches that kick off before any pitch is used again. Age groups with matches of different
/// lengths seldom start together, and a row for each time would leave most cells empty.
pub struct Wave {
    pub first: KickOff,
    pub last: KickOff,
    /// In step with the pitches of the sheet.
    pub cells: Vec<Option<MatchView>>,
}

pub fn has_a_place(view: &MatchView) -> bool {
    view.date.is_some() && view.kick_off.is_some() && view.pitch.is_some()
}

/// The sheets of those matches that [have a place](has_a_place), day by day.
pub fn sheets(all: &[MatchView]) -> Vec<Sheet> {
    let mut placed: Vec<MatchView> = all.iter().filter(|view| has_a_place(view)).cloned().collect();
    placed.order_by_key(|view| (view.date, view.kick_off));
    let mut sheets = Vec::new();
    for of_day in placed.chunk_by(|a, b| a.date == b.date) {
        let pitches = pitches_of(of_day);
        let width = pitches.len().div_ceil(pitches.len().div_ceil(MOST_PITCHES));
        for pitches in pitches.chunks(width) {
            let rows = waves(of_day, pitches);
            sheets.extend(of_day[0].date.map(|day| Sheet { day, pitches: pitches.to_vec(), rows }));
        }
    }
    sheets
}

/// `all` are in order of time. Matches that kick off together share a row, unless two are booked on one pitch.
fn waves(all: &[MatchView], pitches: &[Name]) -> Vec<Wave> {
    let mut rows: Vec<Wave> = Vec::new();
    for together in all.chunk_by(|a, b| a.kick_off == b.kick_off) {
        let Some(time) = together[0].kick_off else { continue };
        let mut waiting: Vec<_> =
            pitches.iter().map(|pitch| on_pitch(together, pitch).into_iter()).collect();
        loop {
            let cells: Vec<Option<MatchView>> = waiting.iter_mut().map(Iterator::next).collect();
            if cells.iter().all(Option::is_none) {
                break;
            }
            match rows.last_mut().filter(|row| row.has_room_for(time, &cells)) {
                Some(row) => {
                    row.last = time;
                    for (own, new) in row.cells.iter_mut().zip(cells) {
                        *own = own.take().or(new);
                    }
                }
                None => rows.push(Wave { first: time, last: time, cells }),
            }
        }
    }
    rows
}

impl Wave {
    /// A match that starts much later than the others gets a row of its own, though its pitch is free.
    const MOST_MINUTES: u16 = 20;

    fn has_room_for(&self, time: KickOff, cells: &[Option<MatchView>]) -> bool {
        time.minutes_into_day() - self.first.minutes_into_day() < Self::MOST_MINUTES
            && self.cells.iter().zip(cells).all(|(own, new)| own.is_none() || new.is_none())
    }
}
