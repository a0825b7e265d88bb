//! Telling which events in two lists, of one kind and one team, are the same.

use crate::model::Event;
use crate::sorting::Sorting;
use crate::text::spelling::words;

#[derive(Clone, Copy)]
pub struct Likeness {
    minutes_apart: Option<u16>,
    same_name: Option<bool>,
}

/// Whether two spellings could be one player: sources give anything from a surname to five names.
pub fn names_agree(one: &Event, other: &Event) -> Option<bool> {
    let (one, other) = (one.player_name()?, other.player_name()?);
    if one == other {
        return Some(true);
    }
    let (one, other) = (one.key(), other.key());
    let alike = |a: &str, b: &str| a.len() > 2 && b.len() > 2 && strsim::jaro_winkler(a, b) > 0.85;
    Some(one == other || words(&one).any(|a| words(&other).any(|b| alike(a, b))))
}

impl Likeness {
    fn of(one: &Event, other: &Event) -> Self {
        let minutes_apart = one.time.zip(other.time).map(|(a, b)| {
            let added = a.added().zip(b.added()).map_or(0, |(a, b)| a.abs_diff(b));
            u16::from(a.minute().abs_diff(b.minute())) + u16::from(added)
        });
        Self { minutes_apart, same_name: names_agree(one, other) }
    }

    /// The same event beyond fair doubt.
    pub fn is_close(self) -> bool {
        match (self.minutes_apart, self.same_name) {
            (Some(minutes), Some(false)) => minutes == 0,
            (Some(minutes), _) => minutes <= 2,
            (None, same_name) => same_name == Some(true),
        }
    }

    /// The same event, if the score leaves no room for two.
    pub fn is_plausible(self) -> bool {
        self.minutes_apart
            .is_none_or(|minutes| minutes <= if self.same_name == Some(false) { 2 } else { 15 })
    }

    fn cost(self) -> u16 {
        self.minutes_apart.unwrap_or(10) + self.same_name.map_or(3, |same| if same { 0 } else { 6 })
    }
}

pub struct Pairing<'a> {
    known: &'a [&'a Event],
    new: &'a [&'a Event],
    /// For each new event, its index among the known ones.
    pub partners: Vec<Option<usize>>,
}

impl<'a> Pairing<'a> {
    pub fn new(known: &'a [&'a Event], new: &'a [&'a Event]) -> Self {
        Self { known, new, partners: vec![None; new.len()] }
    }

    /// First with first and so on, if the lists are of one length and both in a known order.
    pub fn by_order(&mut self) {
        let timed = self.known.iter().chain(self.new).all(|event| event.time.is_some());
        if timed && self.known.len() == self.new.len() {
            self.partners = (0..self.new.len()).map(Some).collect();
        }
    }

    pub fn unpaired(&self) -> usize {
        self.partners.iter().filter(|partner| partner.is_none()).count()
    }

    /// Pairs what `accept` allows, the most alike first, until only `leave` new events are alone.
    pub fn by_likeness(&mut self, leave: usize, accept: impl Fn(usize, Likeness) -> bool) {
        let mut taken = vec![false; self.known.len()];
        self.partners.iter().flatten().for_each(|&known| taken[known] = true);
        let mut options = Vec::new();
        for new in (0..self.new.len()).filter(|&new| self.partners[new].is_none()) {
            for known in (0..self.known.len()).filter(|&known| !taken[known]) {
                let likeness = Likeness::of(self.known[known], self.new[new]);
                options.extend(
                    accept(known, likeness)
                        .then(|| (likeness.cost(), known.abs_diff(new), new, known)),
                );
            }
        }
        options.order();
        let mut alone = self.unpaired();
        for (_, _, new, known) in options {
            if alone > leave && self.partners[new].is_none() && !taken[known] {
                (self.partners[new], taken[known]) = (Some(known), true);
                alone -= 1;
            }
        }
    }
}
