//! The facts that an event's free text states.

use crate::text::spelling::keyword;

/// Words that may stand between a "not" and what it denies, as in "no fue de penal".
const FILLERS: [&str; 8] = ["a", "an", "the", "de", "un", "es", "fue", "from"];
const DENIALS: [&str; 4] = ["not", "no", "non", "sin"];

pub struct Remark(Vec<String>);

impl Remark {
    pub fn new(text: &str) -> Self {
        let mut text = format!(" {} ", keyword(text).replace('_', " "));
        // The penalty area is a place, and says nothing of a penalty.
        for (long, short) in [
            (" penalty box ", " box "),
            (" penalty area ", " box "),
            (" area penal ", " area "),
            (" area de penal ", " area "),
        ] {
            text = text.replace(long, short);
        }
        let kept = text.split_whitespace().filter(|word| !FILLERS.contains(word));
        Self(kept.map(str::to_owned).collect())
    }

    /// Whether one of the phrases, given without fillers, is there and is not denied.
    fn says(&self, phrases: &[&str]) -> bool {
        let starts_at = |at: usize, phrase: &str| {
            let mut rest = self.0[at..].iter();
            phrase.split(' ').all(|word| rest.next().is_some_and(|next| next == word))
        };
        let is_denied = |at: usize| at > 0 && DENIALS.contains(&self.0[at - 1].as_str());
        (0..self.0.len()).any(|at| !is_denied(at) && phrases.iter().any(|p| starts_at(at, p)))
    }

    pub fn penalty(&self) -> bool {
        self.says(&["pk", "penal", "penalty"])
    }

    pub fn own_goal(&self) -> bool {
        self.says(&["en contra", "og", "o g", "own goal"])
    }

    pub fn outside_box(&self) -> bool {
        self.says(&["afuera del area", "fuera del area", "outside box", "outside of box"])
    }

    pub fn goalkeeper(&self) -> bool {
        self.says(&["arquero", "goalkeeper"])
    }
}

#[cfg(test)]
mod tests {
    use super::Remark;

    #[test]
    fn the_penalty_area_and_denials_are_not_penalties() {
        for (text, penalty, outside) in [
            ("Gol de PENAL", true, false),
            ("penalty, won in the penalty area", true, false),
            ("from outside the box", false, true),
            ("outside the penalty box", false, true),
            ("fuera del área penal", false, true),
            ("edge of the penalty area", false, false),
            ("not a penalty", false, false),
            ("no fue de penal", false, false),
            ("not from outside the box", false, false),
            ("penalised", false, false),
        ] {
            let remark = Remark::new(text);
            assert_eq!((remark.penalty(), remark.outside_box()), (penalty, outside), "{text}");
        }
    }
}
