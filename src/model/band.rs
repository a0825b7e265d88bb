//! Named runs of places in a table, such as those that go down.

use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Name, StageNameHints};
use crate::error::{Error, Result};
use crate::sorting::Sorting;
use crate::text::prose::quoted;
use crate::text::spelling::{has_words, words};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Band {
    pub name: Name,
    /// Places count from 1.
    pub first: usize,
    pub last: usize,
}

impl Band {
    pub fn places(&self) -> RangeInclusive<usize> {
        self.first..=self.last
    }

    /// Whether the teams of a table of this size play to stay above it, and not to get into it.
    pub fn is_to_avoid(&self, teams: usize) -> bool {
        self.first > 1 && (self.is_relegation() || self.first * 2 > teams + 1)
    }

    /// The place with the line under it that its teams play to stay above.
    pub fn line(&self, teams: usize) -> usize {
        if self.is_to_avoid(teams) { self.first - 1 } else { self.last }
    }

    pub fn is_relegation(&self) -> bool {
        let key = self.name.key();
        ["relegation", "relegated", "descenso", "abstieg"].iter().any(|word| has_words(&key, word))
    }

    /// What can follow "in": `the top eight`, `the final`, `the relegation places`.
    pub fn in_sentence(&self) -> String {
        let key = self.name.key();
        let stands_alone = matches!(words(&key).next(), Some("top" | "bottom"))
            || StageNameHints::of(Some(&self.name)).is_knockout() && key != "relegation";
        if stands_alone {
            return format!("the {}", self.name.to_lowercase());
        }
        let is_common = self.is_relegation() || key == "promotion";
        let name = if is_common { self.name.to_lowercase() } else { self.name.to_string() };
        format!("the {name} place{}", if self.first == self.last { "" } else { "s" })
    }

    /// Puts bands in the order of the table, and refuses any that share a place or a name.
    pub fn in_order(mut bands: Vec<Self>) -> Result<Vec<Self>> {
        bands.order_by_key(|band| band.first);
        let mut names = foldhash::HashSet::default();
        if let Some(band) = bands.iter().find(|band| !names.insert(band.name.key())) {
            return Err(Error::usage(format!("two bands are called {}", quoted(&band.name)))
                .hint("give each a name of its own"));
        }
        match bands.windows(2).find(|pair| pair[0].last >= pair[1].first) {
            Some([one, other]) => Err(Error::usage(format!("the bands {one} and {other} overlap"))
                .hint("put each place in one band at most")),
            _ => Ok(bands),
        }
    }
}

impl FromStr for Band {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let read = || {
            let (name, places) = text.rsplit_once('=')?;
            let (first, last) = places.split_once(['-', '–']).unwrap_or((places, places));
            let [first, last] = [first, last].map(|place| place.trim().parse::<u16>().ok());
            let band = Self { name: name.parse().ok()?, first: first?.into(), last: last?.into() };
            (1..=band.last).contains(&band.first).then_some(band)
        };
        read().ok_or_else(|| {
            Error::usage(format!("{} is not a band", quoted(text)))
                .hint("give a name and its places, the higher first, as in \"Relegation=18-20\"")
        })
    }
}

impl std::fmt::Display for Band {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.first == self.last {
            true => write!(f, "{}={}", self.name, self.first),
            false => write!(f, "{}={}-{}", self.name, self.first, self.last),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_reads_as_it_is_written_and_fits_into_a_sentence() {
        for (text, words, is_to_avoid) in [
            ("Relegation=18-20", "the relegation places", true),
            ("Relegation play-off=16", "the relegation play-off", true),
            ("Europe=1-4", "the Europe places", false),
            ("Top eight=1-8", "the top eight", false),
            ("Third-place match=2", "the third-place match", false),
            ("Wooden spoon=20", "the Wooden spoon place", true),
        ] {
            let band: Band = text.parse().unwrap();
            assert_eq!((&*band.to_string(), &*band.in_sentence()), (text, words));
            assert_eq!(band.is_to_avoid(20), is_to_avoid, "{text}");
        }
        for text in ["Europe", "=1-4", "Europe=4-1", "Europe=0-2", "Europe=1-99999"] {
            assert!(text.parse::<Band>().is_err(), "{text}");
        }
    }
}
