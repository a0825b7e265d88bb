//! What someone wants to suppose: a result such as `West Germany 3-0 Austria`, or a goal such as
//! `Maradona 51 v England`.

use std::str::FromStr;

use super::pattern;
use crate::error::{Error, Result};
use crate::model::{Clock, EventId, Name, Score, Shootout, Sides};
use crate::text::prose::quoted;

/// Everything that one question changes in the record.
#[derive(Clone, Debug, Default)]
pub struct Suppositions {
    pub results: Vec<Supposition>,
    pub disallowed: Vec<RealGoal>,
    pub allowed: Vec<ExtraGoal>,
    /// The players none of whose goals count.
    pub without: Vec<Name>,
}

impl Suppositions {
    pub fn is_empty(&self) -> bool {
        self.is_of_no_one_match() && self.without.is_empty()
    }

    /// Whether it names no match and no goal, and so may be about several tournaments.
    pub fn is_of_no_one_match(&self) -> bool {
        self.results.is_empty() && self.disallowed.is_empty() && self.allowed.is_empty()
    }
}

/// A goal on record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RealGoal {
    Id(EventId),
    Described(GoalDescription),
}

/// `Maradona 51 v England @ quarter-finals`, of which all but the name may be left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GoalDescription {
    /// A player, or a team.
    pub who: Name,
    pub time: Option<Clock>,
    pub against: Option<Name>,
    /// A stage or a day.
    pub at: Option<Name>,
}

/// A goal that was not given: `England 38 v Germany`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ExtraGoal {
    pub team: Name,
    pub time: Clock,
    pub against: Option<Name>,
    pub at: Option<Name>,
}

/// What stands before ` @`, and what follows it.
fn split_at_place(text: &str) -> Result<(&str, Option<Name>)> {
    match text.rsplit_once(" @") {
        Some((rest, at)) => Ok((rest, Some(at.parse()?))),
        None => Ok((text, None)),
    }
}

impl GoalDescription {
    fn read(text: &str, example: &str) -> Result<Self> {
        let (goal, at) = split_at_place(text)?;
        let (goal, against) = match pattern!(r"(?i)^(.+)\s(?:v|vs|against)\.?\s(.+)$")
            .captures(goal.trim())
        {
            Some(parts) => (parts.get(1).map_or("", |part| part.as_str()), Some(parts[2].parse()?)),
            None => (goal, None),
        };
        let (who, time) = match pattern!(r"^(.*?)[\s,]*\b(\d+['’′]?(?:\s*\+\s*\d+['’′]?)?)$")
            .captures(goal.trim())
        {
            Some(parts) => {
                (parts.get(1).map_or("", |part| part.as_str()), Some(Clock::read(&parts[2])?))
            }
            None => (goal, None),
        };
        let who = who.parse().map_err(|_| not_a_goal(text, example))?;
        Ok(Self { who, time, against, at })
    }
}

fn not_a_goal(text: &str, example: &str) -> Error {
    Error::new(format!("{} does not describe a goal", quoted(text)))
        .hint(format!("write it as {example}"))
}

impl FromStr for RealGoal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().trim_start_matches('#').parse() {
            Ok(id) => Ok(Self::Id(EventId(id))),
            Err(_) => {
                GoalDescription::read(text, "\"Maradona 51 v England\", or give the goal's id")
                    .map(Self::Described)
            }
        }
    }
}

impl FromStr for ExtraGoal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let example = "\"England 38 v Germany\": the team, the minute and the opponents";
        let GoalDescription { who, time, against, at } = GoalDescription::read(text, example)?;
        Ok(Self { team: who, time: time.ok_or_else(|| not_a_goal(text, example))?, against, at })
    }
}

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
        let (result, at) = split_at_place(text)?;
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
            at,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_goal_is_a_name_with_any_of_its_minute_its_opponents_and_its_stage() {
        let parts = |text: &str| {
            let RealGoal::Described(goal) = text.parse().unwrap() else { panic!("{text}") };
            let time = goal.time.map(|time| Name::known(time.to_string()));
            [Some(goal.who), time, goal.against, goal.at]
                .map(Option::unwrap_or_default)
                .map(|part| part.to_string())
                .join("|")
        };
        assert_eq!(
            parts("Maradona 51' vs. England @ 1986-06-22"),
            "Maradona|51|England|1986-06-22"
        );
        assert_eq!(parts("Wout Weghorst, 90 + 11"), "Wout Weghorst|90+11||");
        assert_eq!(parts("Schalke 04 38 v 1860 Munich"), "Schalke 04|38|1860 Munich|");
        assert_eq!(parts("van Persie against Spain"), "van Persie||Spain|");
        assert_eq!("#12".parse::<RealGoal>().unwrap(), RealGoal::Id(EventId(12)));
        for text in ["", "England v Germany", "38 v Germany", "England 138 v Germany"] {
            assert!(text.parse::<ExtraGoal>().is_err(), "{text}");
        }
    }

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
