//! The format of a draw, and how it follows from what was asked for and what was there before.

use std::mem::discriminant;

use crate::model::Qualification;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    League,
    Groups(u16),
    Knockout,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    pub opening: Opening,
    /// How many times the teams of a table meet.
    pub legs: u8,
    /// Who goes from the tables into a knockout, if there is to be one.
    pub places: Option<Qualification>,
    pub knockout_legs: u8,
    pub third_place: bool,
    pub plate: bool,
    /// Those who go out play on, until each has a place of its own.
    pub rank_all: bool,
}

/// What a user has said of a format. `None` and `false` leave a matter open.
#[derive(Clone, Copy, Debug, Default)]
pub struct Asked {
    pub opening: Option<Opening>,
    pub legs: Option<u8>,
    pub advance: Option<u16>,
    pub best_next: Option<u16>,
    pub knockout_legs: Option<u8>,
    pub third_place: bool,
    pub plate: bool,
    pub rank_all: bool,
}

impl Asked {
    pub fn speaks_of_tables(&self) -> bool {
        self.legs.is_some() || self.advance.is_some() || self.best_next.is_some()
    }

    /// What is left open comes from the `earlier` draw, as far as that still applies, and then
    /// from the `usual` places of the tournament.
    pub fn over(&self, earlier: Option<Format>, usual: Option<Qualification>) -> Format {
        let still_fits =
            |opening: &Opening| *opening != Opening::Knockout || !self.speaks_of_tables();
        let earlier_opening = earlier.map(|format| format.opening).filter(still_fits);
        let opening = self.opening.or(earlier_opening).unwrap_or(Opening::League);
        let alike =
            earlier.filter(|format| discriminant(&format.opening) == discriminant(&opening));
        let places = self.places(opening, alike.and_then(|format| format.places).or(usual));
        let knockout =
            if opening == Opening::Knockout || places.is_some() { earlier } else { None };
        let had = |part: fn(Format) -> bool| knockout.is_some_and(part);
        Format {
            opening,
            legs: self.legs.or(earlier.map(|format| format.legs)).unwrap_or(1),
            places,
            knockout_legs: self
                .knockout_legs
                .or(knockout.map(|format| format.knockout_legs))
                .unwrap_or(1),
            third_place: self.third_place || had(|format| format.third_place),
            plate: self.plate || had(|format| format.plate),
            rank_all: self.rank_all || had(|format| format.rank_all),
        }
    }

    fn places(&self, opening: Opening, usual: Option<Qualification>) -> Option<Qualification> {
        let usual = usual.filter(Qualification::lets_any_through);
        if self.advance.is_some() || self.best_next.is_some() {
            return Some(Qualification {
                per_group: self.advance.or(usual.map(|places| places.per_group)).unwrap_or(1),
                best_next: self.best_next.or(usual.map(|places| places.best_next)).unwrap_or(0),
            });
        }
        match opening {
            // One team that goes through from a league is simply its champion.
            Opening::League => usual.filter(|places| places.per_group > 1),
            // The winners of the groups play for the first places, as the others do for theirs.
            Opening::Groups(2..) if self.rank_all => {
                usual.or(Some(Qualification { per_group: 1, best_next: 0 }))
            }
            Opening::Groups(_) | Opening::Knockout => usual,
        }
    }
}
