//! Finding the known name that a new one is a slip for, without spelling it out against each.

use foldhash::HashMap;

use super::spelling::{looks_like_typo, tags};

/// A slip is at most two edits, and an edit takes away at most three pairs of neighbouring
/// letters and brings three.
const MOST_PAIRS_CHANGED: u32 = 12;
/// An edit takes away at most one letter, and brings one.
const MOST_LETTERS_CHANGED: u32 = 4;

/// Each new name is held against all the known ones, so with more than these none is looked for.
const MOST_NAMES: usize = 20_000;

/// A bit for each letter of a key, and one for each pair of neighbours.
#[derive(Clone, Copy, Default)]
struct Sketch {
    letters: u64,
    pairs: u128,
}

impl Sketch {
    fn of(key: &str) -> Self {
        let (mut sketch, mut last) = (Self::default(), 0);
        for letter in key.chars().map(u32::from).chain([0]) {
            sketch.letters |= 1 << (letter % 64);
            sketch.pairs |= 1 << ((last * 31 + letter) % 127);
            last = letter;
        }
        sketch
    }

    fn may_be_slip_for(self, other: Self) -> bool {
        (self.letters ^ other.letters).count_ones() <= MOST_LETTERS_CHANGED
            && (self.pairs ^ other.pairs).count_ones() <= MOST_PAIRS_CHANGED
    }
}

/// Values by their keys.
#[derive(Default)]
pub struct Lookalikes<T> {
    by_tags: HashMap<String, Vec<(Sketch, String, T)>>,
    names: usize,
}

impl<T> Lookalikes<T> {
    pub fn add(&mut self, key: String, value: T) {
        self.names += 1;
        if self.names > MOST_NAMES {
            self.by_tags = HashMap::default();
            return;
        }
        self.by_tags.entry(tags(&key).join(" ")).or_default().push((Sketch::of(&key), key, value));
    }

    pub fn meant_by(&self, typed: &str) -> Option<&T> {
        let sketch = Sketch::of(typed);
        let mut known = self.by_tags.get(&tags(typed).join(" "))?.iter();
        let found =
            known.find(|(own, key, _)| sketch.may_be_slip_for(*own) && looks_like_typo(typed, key));
        found.map(|(.., value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn slips(name: &str) -> Vec<String> {
        let slips_at = |at: usize| {
            let (head, tail) = name.split_at(at);
            let swapped = format!("{head}{}{}{}", &tail[1..2], &tail[..1], &tail[2..]);
            [
                format!("{head}z{tail}"),
                format!("{head}{}", &tail[1..]),
                format!("{head}q{}", &tail[1..]),
                swapped,
            ]
        };
        (0..name.len() - 1).flat_map(slips_at).collect()
    }

    #[test]
    fn no_slip_is_missed() {
        let (name, mut known) = ("wolverhampton", Lookalikes::default());
        known.add(name.into(), ());
        for typed in slips(name).iter().flat_map(|once| slips(once)) {
            assert_eq!(known.meant_by(&typed).is_some(), looks_like_typo(&typed, name), "{typed}");
        }
    }
}
