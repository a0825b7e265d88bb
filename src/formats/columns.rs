//! The fields of results tables and goals tables, and the words that people use for them.

use std::str::FromStr;
use std::sync::LazyLock;

use foldhash::HashMap;

use super::table::Headings;
use crate::error::{Error, Result};
use crate::model::keywords;
use crate::text::prose::quoted;

keywords! {
    Field, "field" {
        Home = "home",
        Away = "away",
        Score = "score",
        HomeGoals = "home_goals",
        AwayGoals = "away_goals",
        HalfTime = "half_time",
        HomeHalfTime = "home_half_time",
        AwayHalfTime = "away_half_time",
        Date = "date",
        Time = "time",
        Stage = "stage",
        Round = "round",
        Group = "group",
        Number = "number",
        Pitch = "pitch",
        Referee = "referee",
        Neutral = "neutral",
        Status = "status",
        Shootout = "shootout",
        HomeKicks = "home_kicks",
        AwayKicks = "away_kicks",
        ExtraTime = "extra_time",
        Season = "season",
        Year = "year",
        League = "league",
        Comments = "comments",
        Player = "player",
        Team = "team",
        Against = "against",
        Minute = "minute",
        Added = "added",
        Penalty = "penalty",
        OwnGoal = "own_goal",
        Distance = "distance",
        Zone = "zone",
        Match = "match",
    }
}

impl Field {
    pub fn headings(self) -> Headings {
        words(&format!("column {self}"))
    }
}

/// Each line of the table by its name, with its `{…}` written out.
static LINES: LazyLock<HashMap<&str, Vec<&str>>> = LazyLock::new(|| {
    let lines = include_str!("../../fixtures/table-words.txt")
        .lines()
        .filter(|line| !line.starts_with('#'));
    let written: HashMap<&str, Vec<&str>> = lines
        .filter_map(|line| line.split_once(": "))
        .map(|(name, words)| (name, words.split(", ").collect()))
        .collect();
    let named = |part: &str| &written[part.trim_matches(['{', '}'])];
    let expanded = |&word: &&'static str| match word.split_once('+') {
        Some((one, other)) => {
            let pairs = named(one)
                .iter()
                .flat_map(|one| named(other).iter().map(move |other| (one, other)));
            pairs
                .flat_map(|(one, other)| [format!("{one} {other}"), format!("{other} {one}")])
                .map(|both| &*both.leak())
                .collect()
        }
        None if word.starts_with('{') => named(word).clone(),
        None => vec![word],
    };
    written.iter().map(|(&name, words)| (name, words.iter().flat_map(expanded).collect())).collect()
});

/// The words on one line of `fixtures/table-words.txt`.
pub(super) fn words(line: &str) -> &'static [&'static str] {
    &LINES[line]
}

/// What the user says that a column holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mapping {
    /// `None` to leave the column out.
    pub field: Option<Field>,
    pub heading: String,
}

impl Mapping {
    pub const IGNORE: &str = "ignore";
}

impl FromStr for Mapping {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (field, heading) = text.split_once('=').ok_or_else(|| {
            Error::usage(format!("{} does not name both a field and a heading", quoted(text)))
                .hint("write it as in home=Heim")
        })?;
        let field = (field != Self::IGNORE).then(|| field.parse()).transpose()?;
        Ok(Self { field, heading: heading.trim().into() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_field_is_its_own_first_heading_and_no_heading_means_two_fields() {
        let mut seen = HashMap::default();
        for &field in Field::ALL {
            assert_eq!(field.headings()[0].replace(' ', "_"), field.as_str());
            for heading in field.headings() {
                assert_eq!(
                    *seen.entry(heading.replace(' ', "")).or_insert(field),
                    field,
                    "{heading}"
                );
            }
        }
        assert!(Field::HomeGoals.headings().contains(&"mandante placar"));
    }
}
