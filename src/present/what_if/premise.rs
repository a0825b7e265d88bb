//! How a sentence about a what-if opens.

use crate::rules::{Effect, Outcome, RuleFile, RuleStack};
use crate::text::prose::{and_list, capitalised, count, uncapitalised};

/// What a question changes in the record, in words.
#[derive(Clone, Debug, Default)]
pub struct Supposed {
    /// `West Germany 3-0 Austria`.
    pub results: Vec<String>,
    /// `without the goals of Lionel Messi`.
    pub goals: Vec<String>,
    /// How many matches those goals are in.
    pub matches_amended: usize,
}

impl Supposed {
    /// Adds what is supposed in another tournament.
    pub fn absorb(&mut self, other: &Self) {
        self.results.extend(other.results.iter().cloned());
        let new: Vec<String> =
            other.goals.iter().filter(|phrase| !self.goals.contains(phrase)).cloned().collect();
        self.goals.extend(new);
        self.matches_amended += other.matches_amended;
    }

    fn phrases(&self) -> impl Iterator<Item = String> {
        let plural = if self.results.len() > 1 { "s" } else { "" };
        let results = (!self.results.is_empty())
            .then(|| format!("with the result{plural} {}", and_list(&self.results)));
        let rest = match self.matches_amended {
            0 => None,
            1 => Some("with the rest of that match as it was played".into()),
            _ => Some("with the rest of each match as it was played".into()),
        };
        self.goals.iter().cloned().chain(rest).chain(results)
    }

    /// `With the result Lions 2-0 Bears`.
    pub fn premise(&self) -> Option<String> {
        joined(self.phrases().collect())
    }
}

fn joined(mut phrases: Vec<String>) -> Option<String> {
    let last = phrases.pop()?;
    Some(capitalised(&if phrases.is_empty() {
        last
    } else {
        format!("{}, and {last}", phrases.join(", "))
    }))
}

/// `With two points for a win`, or `None` if nothing is changed. `file` is the rule set's own; with
/// `has_win`, the points for a win were given beside it.
pub fn of(
    changes: &RuleStack,
    file: Option<&RuleFile>,
    has_win: bool,
    supposed: &Supposed,
) -> Option<String> {
    let own = file.and_then(|file| file.premise.as_ref()).filter(|_| !has_win);
    let rules = own
        .map(|premise| premise.trim_end_matches([',', '.']).to_owned())
        .or_else(|| from_rules(changes));
    joined(rules.into_iter().chain(supposed.phrases()).collect())
}

pub const OFFICIAL: &str = "Under the official rules";

fn from_rules(changes: &RuleStack) -> Option<String> {
    let effects = || changes.layers.iter().flat_map(|layer| &layer.rules).map(|rule| &rule.effect);
    let points_for = |wanted: Outcome| {
        let mut all = effects().filter_map(|effect| match *effect {
            Effect::Points { outcome, points } if outcome == wanted => Some(points),
            _ => None,
        });
        all.next_back()
            .map(|points| format!("{} for a {}", count(points, "point"), wanted.in_words()))
    };
    let points: Vec<String> = Outcome::ALL.iter().copied().filter_map(points_for).collect();
    match changes.describe().as_slice() {
        [] => None,
        all if all.len() == points.len() => Some(format!("With {}", and_list(points))),
        [only] => {
            Some(format!("Under the rule that {}", uncapitalised(only.trim_end_matches('.'))))
        }
        _ => Some("Under these rules".into()),
    }
}
