//! What a `match` rule asks of a result.

use super::condition::Truth;
use crate::model::{Ground, Side, Sides, keywords};
use crate::notice::Missing;

keywords! {
    /// Where a team plays.
    Venue, "venue" { Home = "home", Away = "away", Neutral = "neutral" }
}

impl Venue {
    /// Where the ground is not on record, the team that is listed first is at home.
    fn of(side: Side, ground: Option<Ground>) -> Self {
        match ground.unwrap_or(Ground::Home) {
            Ground::Neutral => Self::Neutral,
            ground if ground.is_home_for(side) => Self::Home,
            _ => Self::Away,
        }
    }
}

/// The least and the most goals that are asked for. `None` sets no limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GoalLimits {
    pub at_least: Option<i64>,
    pub at_most: Option<i64>,
}

impl GoalLimits {
    fn admit(self, goals: i64) -> bool {
        self.at_least.is_none_or(|least| least <= goals)
            && self.at_most.is_none_or(|most| goals <= most)
    }

    /// The number of goals past which more make no difference to it.
    fn horizon(self) -> i64 {
        self.at_least.max(self.at_most.map(|most| most + 1)).unwrap_or(0)
    }
}

/// All fields must hold. Goals are counted as the rules value them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ResultCondition {
    pub margin: GoalLimits,
    pub scored: GoalLimits,
    pub conceded: GoalLimits,
    /// Any one of these is enough; an empty list asks nothing.
    pub venue: Vec<Venue>,
    /// Whether the team was behind at some time in the match.
    pub came_from_behind: Option<bool>,
}

impl ResultCondition {
    /// `was_behind` is asked only if the answer hangs on it, and gives `None` if it is not known.
    pub fn test(
        &self,
        side: Side,
        goals: Sides<i64>,
        ground: Option<Ground>,
        was_behind: impl FnOnce() -> Option<bool>,
    ) -> Truth {
        let fits = self.margin.admit((goals.home - goals.away).abs())
            && self.scored.admit(goals[side])
            && self.conceded.admit(goals[side.other()])
            && (self.venue.is_empty() || self.venue.contains(&Venue::of(side, ground)));
        match self.came_from_behind {
            _ if !fits => Truth::No,
            None => Truth::Yes,
            Some(wanted) => Truth::of(was_behind().map(|was| was == wanted), Missing::Time),
        }
    }

    pub(super) fn horizon(&self) -> i64 {
        [self.margin, self.scored, self.conceded]
            .map(GoalLimits::horizon)
            .into_iter()
            .fold(0, i64::max)
    }
}
