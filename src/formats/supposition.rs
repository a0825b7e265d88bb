//! A result that someone wants to suppose: `West Germany 3-0 Austria`.

use std::str::FromStr;

use crate::error::{Error, Result};
use crate::model::{Name, Score, Shootout, Sides};
use crate::text::prose::quoted;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Supposition {
    pub teams: Sides<Name>,
    pub score: Score,
    pub shootout: Option<Shootout>,
    /// A stage or a day, for teams that meet more than once.
    pub at: Option<Name>,
}

impl FromStr for Supposition {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let unreadable = || {
            Error::new(format!("{} is not a result", quoted(text)))
                .hint("write it as \"Lions 2-1 Bears\", or with a shoot-out and a stage, \"Lions 1-1 Bears (4-2) @ final\"")
        };
        let (result, at) =
            text.rsplit_once(" @").map_or((text, None), |(result, at)| (result, Some(at)));
        let mut words: Vec<&str> = result.split_whitespace().collect();
        let kicks = |word: &str| word.strip_prefix('(')?.strip_suffix(')')?.parse::<Score>().ok();
        let kicks = words
            .iter()
            .position(|word| kicks(word).is_some())
            .and_then(|index| kicks(words.remove(index)));
        let mut scores = (1..words.len().saturating_sub(1))
            .filter_map(|index| Some((index, words[index].parse::<Score>().ok()?)));
        let (index, score) = scores.next().ok_or_else(unreadable)?;
        Ok(Self {
            teams: Sides::new(
                words[..index].join(" ").parse()?,
                words[index + 1..].join(" ").parse()?,
            ),
            score,
            shootout: kicks.map(Shootout::from_kicks).transpose()?,
            at: at.map(str::parse).transpose()?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_may_have_numbers_and_a_shoot_out_and_a_stage_may_follow() {
        let read: Supposition = "Schalke 04 1-1 1860 Munich (4-2) @ semi-finals".parse().unwrap();
        assert_eq!(
            read.teams.map(|team| team.to_string()),
            Sides::new("Schalke 04".into(), "1860 Munich".into())
        );
        assert_eq!(
            (read.shootout.unwrap().kicks, read.at.as_deref()),
            (Some(Score::new(4, 2)), Some("semi-finals"))
        );
        for text in ["", "Lions v Bears", "2-1 Bears", "Lions 2-1", "Lions 1-1 Bears (3-3)"] {
            assert!(text.parse::<Supposition>().is_err(), "{text}");
        }
    }
}
