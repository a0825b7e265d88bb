//! What the name of a stage suggests.

use super::Name;
use crate::text::spelling::keyword;

const TABLE: &[&str] = &["group", "league", "pool", "season", "matchday", "table", "grupo", "liga"];
const KNOCKOUT: &[&str] =
    &["knockout", "playoff", "playoffs", "playin", "eliminator", "eliminatoria"];
const PLACING: &[&str] = &["place", "places", "placement", "bronze", "puesto"];
const RELEGATION: &[&str] = &["relegation", "playout", "playouts", "descenso"];
const CONSOLATION: &[&str] = &["plate", "bowl", "consolation", "losers", "spoon", "consolacion"];
const EARLY: &[&str] =
    &["qualifying", "qualification", "qualifier", "qual", "preliminary", "prelim", "playin"];
const FRIENDLY: &[&str] =
    &["friendly", "friendlies", "exhibition", "exhibitions", "amistoso", "amistosos"];
const NUMBERS: &[&str] = &["first", "second", "third", "fourth", "fifth", "primera", "segunda"];
/// Words that tell the round, and not which competition it is a round of.
const ROUND_WORDS: &[&str] = &[
    "final",
    "finals",
    "semi",
    "semis",
    "semifinal",
    "semifinals",
    "quarter",
    "quarters",
    "quarterfinal",
    "quarterfinals",
    "round",
    "of",
    "last",
    "play",
    "off",
    "offs",
    "playoff",
    "playoffs",
    "knockout",
    "stage",
    "match",
    "the",
    "grand",
];

/// The words of a stage's name, which are evidence for a guess and never more than that.
#[derive(Clone, Debug, Default)]
pub struct StageNameHints {
    words: Vec<String>,
    written: Option<Name>,
}

impl StageNameHints {
    pub fn of(name: Option<&Name>) -> Self {
        let text = format!("_{}_", name.map(|name| keyword(name)).unwrap_or_default());
        let joined = ["off", "offs", "in", "out", "outs"].iter().fold(text, |text, end| {
            text.replace(&format!("_play_{end}_"), &format!("_play{end}_"))
        });
        let words = joined.split('_').filter(|word| !word.is_empty()).map(String::from);
        Self { words: words.collect(), written: name.cloned() }
    }

    fn has(&self, wanted: &[&str]) -> bool {
        self.words.iter().any(|word| wanted.contains(&word.as_str()))
    }

    fn word_after(&self, wanted: &[&str]) -> Option<&str> {
        let index = self.words.iter().rposition(|word| wanted.contains(&word.as_str()))?;
        Some(self.words.get(index + 1).map_or("", String::as_str))
    }

    /// How many teams a round of this name has: 2 for a final.
    pub fn round_size(&self) -> Option<usize> {
        let stated = self.word_after(&["of", "last"]).and_then(|size| size.parse().ok());
        let after_final = self.word_after(&["final", "finals", "finale"]);
        if stated.is_some() {
            stated
        } else if self.has(&[
            "quarter",
            "quarters",
            "quarterfinal",
            "quarterfinals",
            "qf",
            "cuartos",
        ]) {
            Some(8)
        } else if self.has(&["semi", "semis", "semifinal", "semifinals", "semifinales", "sf"]) {
            Some(4)
        } else if self.has(&["octavos"]) {
            Some(16)
        } else {
            let is_adjective =
                |next| TABLE.contains(&next) || ["round", "stage", "phase"].contains(&next);
            after_final.filter(|&next| !is_adjective(next) && !self.is_placing()).map(|_| 2)
        }
    }

    pub fn is_knockout(&self) -> bool {
        self.round_size().is_some() || !self.has(TABLE) && (self.has(KNOCKOUT) || self.is_placing())
    }

    pub fn is_table(&self) -> bool {
        !self.is_knockout() && (self.words.is_empty() || self.has(TABLE) || self.is_final_table())
    }

    /// `Friendly` and `Exhibition match`, but not `Friendly Cup final` or `Exhibition League`.
    pub fn is_friendly(&self) -> bool {
        self.is_friendly_round() && !self.is_knockout()
    }

    /// The same, and `Exhibition final` too.
    pub fn is_friendly_round(&self) -> bool {
        self.has(FRIENDLY) && !self.has(&["group", "league", "cup"])
    }

    /// `semi-finals` and `round 2`, but not `Play-offs`, nor `Finals`, which may be several rounds.
    pub fn is_one_round(&self) -> bool {
        self.is_numbered_round()
            || self.round_size().is_some_and(|size| size > 2 || self.has(&["final"]))
    }

    /// A final, or a closing table.
    pub fn is_final(&self) -> bool {
        self.round_size() == Some(2) || self.is_final_table()
    }

    /// `final` and `Grand Final`, but not `Plate final`.
    pub fn is_plain_final(&self) -> bool {
        self.round_size() == Some(2) && self.series().is_none()
    }

    pub fn may_be_knockout(&self) -> bool {
        !self.is_table()
    }

    /// A closing table, as in 1950.
    pub fn is_final_table(&self) -> bool {
        self.has(&["final"]) && self.round_size().is_none() && !self.is_placing()
    }

    /// `round 2` and `Second round`, which may be a cup's or a league's.
    pub fn is_numbered_round(&self) -> bool {
        let is_number = |word: &String| word.starts_with(|c: char| c.is_ascii_digit());
        let is_counted = self.has(NUMBERS) || self.words.iter().any(is_number) || self.is_early();
        self.has(&["round", "ronda", "runde"]) && is_counted && self.round_size().is_none()
    }

    /// The 3 of `Matchday 3`, `GW3` and `Third round`.
    pub fn number(&self) -> Option<u16> {
        let digits = |word: &String| word.trim_matches(char::is_alphabetic).parse().ok();
        let spelt = |word: &String| {
            NUMBERS.iter().position(|number| number == word).map(|index| index as u16 % 5 + 1)
        };
        self.words
            .iter()
            .find_map(digits)
            .or_else(|| self.words.iter().find_map(spelt).filter(|_| self.is_numbered_round()))
    }

    /// A match for third place, fifth place and so on.
    pub fn is_placing(&self) -> bool {
        self.has(PLACING)
    }

    pub fn is_relegation(&self) -> bool {
        self.has(RELEGATION)
    }

    pub fn is_plate(&self) -> bool {
        self.has(CONSOLATION)
    }

    pub fn is_consolation(&self) -> bool {
        self.is_plate() || self.is_placing() || self.is_relegation()
    }

    pub fn is_early(&self) -> bool {
        self.has(EARLY)
    }

    /// It is for the last places in a main round that follows.
    pub fn is_play_in(&self) -> bool {
        self.has(&["playin"])
    }

    /// One of the two championships of a year.
    pub fn is_short_season(&self) -> bool {
        self.has(&["apertura", "clausura"])
    }

    /// `play-off` and `Group 2 tie-breaker`, but not `Promotion play-offs`.
    pub fn is_tie_breaker(&self) -> bool {
        let telling =
            ["playoff", "playoffs", "tiebreak", "tiebreaker", "breaker", "break", "desempate"];
        let is_filler = |word: &String| {
            word.len() <= 2
                || telling.contains(&word.as_str())
                || ["group", "stage", "tie"].contains(&word.as_str())
        };
        self.has(&telling) && self.words.iter().all(is_filler)
    }

    /// The competition that it is a round of: `Plate` for `Plate semi-finals`.
    pub fn series(&self) -> Option<Name> {
        let name = self.written.as_ref()?;
        let is_own = |word: &&str| {
            let key = keyword(word);
            !key.split('_')
                .all(|part| ROUND_WORDS.contains(&part) || part.chars().all(|c| c.is_ascii_digit()))
        };
        let words: Vec<&str> = name.split(',').next()?.split(' ').filter(is_own).collect();
        words.join(" ").parse().ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hints(name: &str) -> StageNameHints {
        StageNameHints::of(Some(&Name::known(name)))
    }

    #[test]
    fn names_tell_rounds_from_tables() {
        for (name, size) in [
            ("Cup Final", 2),
            ("League Cup final", 2),
            ("Plate semis", 4),
            ("Finals, round of 16", 16),
        ] {
            assert_eq!(hints(name).round_size(), Some(size), "{name}");
        }
        for name in ["Play-offs", "5th place", "Apertura Playoffs, Play-in round 1"] {
            assert!(hints(name).is_knockout() && hints(name).round_size().is_none(), "{name}");
        }
        for name in ["Spring kick-off", "final round", "Final group", "Championship", "round 1"] {
            assert!(!hints(name).is_knockout(), "{name}");
        }
    }

    #[test]
    fn a_series_is_the_name_without_its_round() {
        let series = |name| hints(name).series().map(|series| series.to_string());
        assert_eq!(series("Plate semi-finals").as_deref(), Some("Plate"));
        assert_eq!(series("Apertura Playoffs, final").as_deref(), Some("Apertura"));
        assert_eq!(series("Grand Final"), None);
    }
}
