//! Rule sets: reading them, and scoring one match under them.

pub mod builtin;
mod condition;
mod extra_time;
mod happenings;
mod needed;
mod prospects;
mod read;
mod read_condition;
mod result_condition;
mod score;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use condition::{Condition, DistanceLimit, Moment};
pub use needed::FactsNeeded;
pub use prospects::ENDLESS;
pub use read::{read, read_node};
pub use result_condition::{GoalLimits, ResultCondition, Venue};
pub use score::{Assume, Change, Firing, Scored, Span};

use crate::model::{EventKind, Name, Score, Side, Sides, keywords};

keywords! {
    /// The events that a rule can count.
    Trigger, "event" {
        Goal = "score",
        Booking = "booking",
        RedCard = "red_card",
        SendingOff = "sending_off",
        PenaltySave = "pk_save",
        CleanSheet = "clean_sheet",
    }
}

impl Trigger {
    /// The recorded events that it is worked out from.
    pub fn kinds(self) -> &'static [EventKind] {
        match self {
            Self::Goal | Self::CleanSheet => &[EventKind::Goal],
            Self::Booking => &[EventKind::Booking],
            Self::RedCard | Self::SendingOff => EventKind::CARDS,
            Self::PenaltySave => &[EventKind::PenaltySave],
        }
    }
}

keywords! {
    /// How a match ended for one team.
    Outcome, "event" {
        Win = "win",
        Draw = "draw" | "tie",
        Loss = "loss",
        ShootoutWin = "shootout_win" | "shoot_out_win",
        ShootoutLoss = "shootout_loss" | "shoot_out_loss",
    }
}

keywords! {
    Tiebreaker, "tie-breaker" {
        GoalDifference = "goal_difference",
        GoalsFor = "goals_for",
        GoalAverage = "goal_average",
        HeadToHead = "head_to_head",
        HeadToHeadReapplied = "head_to_head_reapplied",
        /// Passed over where more than two teams are level.
        HeadToHeadOfTwo = "head_to_head_of_two",
        HeadToHeadPoints = "head_to_head_points",
        HeadToHeadGoalDifference = "head_to_head_goal_difference",
        HeadToHeadAwayGoals = "head_to_head_away_goals",
        GoalsAgainst = "goals_against",
        CleanSheets = "clean_sheets",
        Wins = "wins",
        AwayGoals = "away_goals",
        AwayWins = "away_wins",
        FairPlay = "fair_play",
        /// UEFA's scale for cards, where `FairPlay` is FIFA's.
        CardPoints = "card_points" | "uefa_fair_play" | "disciplinary_points",
        PlayOff = "playoff" | "play_off",
        Lots = "lots",
        Ranking = "ranking",
    }
}

impl Tiebreaker {
    /// Whether it looks only at the matches between the level teams.
    pub fn is_head_to_head(self) -> bool {
        matches!(
            self,
            Self::HeadToHead
                | Self::HeadToHeadReapplied
                | Self::HeadToHeadOfTwo
                | Self::HeadToHeadPoints
                | Self::HeadToHeadGoalDifference
                | Self::HeadToHeadAwayGoals
        )
    }

    pub fn needs_cards(self) -> bool {
        matches!(self, Self::FairPlay | Self::CardPoints)
    }
}

keywords! {
    /// What orders a table before any tie-breaker does.
    RankBy, "way to rank" { Points = "points", PointsPerMatch = "points_per_match" | "points_per_game" }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bonus {
    pub points: i64,
    pub goals: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub name: Name,
    pub effect: Effect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// `particular`: what a matching goal is worth.
    Factor { condition: Condition, factor: i64 },
    /// `single`: a bonus for each matching event.
    Each { trigger: Trigger, condition: Condition, bonus: Bonus, max_times: Option<usize> },
    /// `side`: one bonus when enough events match.
    Once { trigger: Trigger, condition: Condition, bonus: Bonus, quota: Quota },
    /// `match`: the points for a result.
    Points { outcome: Outcome, points: i64 },
    /// `match` with a condition: other points, or bonus points, for a result that meets it.
    Result { outcome: Outcome, condition: ResultCondition, reward: Reward },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reward {
    /// In place of the usual points.
    Points(i64),
    /// On top of them.
    Bonus(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quota {
    pub at_least: usize,
    pub within_minutes: Option<u8>,
}

impl Effect {
    fn trigger(&self) -> Option<Trigger> {
        match self {
            Self::Factor { .. } => Some(Trigger::Goal),
            Self::Each { trigger, .. } | Self::Once { trigger, .. } => Some(*trigger),
            Self::Result { condition, .. } => condition.came_from_behind.map(|_| Trigger::Goal),
            Self::Points { .. } => None,
        }
    }

    /// What it asks of single events.
    fn condition(&self) -> Option<&Condition> {
        match self {
            Self::Factor { condition, .. }
            | Self::Each { condition, .. }
            | Self::Once { condition, .. } => Some(condition),
            Self::Points { .. } | Self::Result { .. } => None,
        }
    }

    fn changes_goals(&self) -> bool {
        match self {
            Self::Factor { .. } => true,
            Self::Each { bonus, .. } | Self::Once { bonus, .. } => bonus.goals != 0,
            Self::Points { .. } | Self::Result { .. } => false,
        }
    }
}

/// One rule file: what it changes in its base.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RuleFile {
    pub name: Option<Name>,
    pub description: Option<String>,
    /// How a sentence about it opens: `With two points for a win`.
    pub premise: Option<Name>,
    pub extends: Option<Name>,
    pub rules: Vec<Rule>,
    pub tiebreakers: Option<Vec<Tiebreaker>>,
    /// These go ahead of whichever others there are.
    pub tiebreakers_first: Vec<Tiebreaker>,
    pub terms: Terms,
}

/// What a rule file says beside its rules and tie-breakers. `None` leaves a matter to the base.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    pub knockout: KnockoutRules,
    /// The winner's goals first.
    pub forfeit: Option<Score>,
    /// The most that one match adds to a goal difference, or takes from it.
    pub goal_difference_cap: Option<u16>,
    /// Nothing but a play-off settles a tie for a qualifying place, the title or relegation.
    pub play_off_needed: Option<bool>,
    pub rank_by: Option<RankBy>,
}

impl Terms {
    pub fn or(self, base: Self) -> Self {
        Self {
            knockout: self.knockout.or(base.knockout),
            forfeit: self.forfeit.or(base.forfeit),
            goal_difference_cap: self.goal_difference_cap.or(base.goal_difference_cap),
            play_off_needed: self.play_off_needed.or(base.play_off_needed),
            rank_by: self.rank_by.or(base.rank_by),
        }
    }
}

/// How a level tie is settled. `None` leaves a matter to the base, and in the end to what the
/// tournament's results show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct KnockoutRules {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub away_goals: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra_time: Option<ExtraTime>,
}

keywords! {
    ExtraTime, "kind of extra time" { Full = "full", None = "none", GoldenGoal = "golden_goal" }
}

impl KnockoutRules {
    pub fn or(self, base: Self) -> Self {
        Self {
            away_goals: self.away_goals.or(base.away_goals),
            extra_time: self.extra_time.or(base.extra_time),
        }
    }
}

impl RuleFile {
    pub fn points_for_a_win(points: i64) -> Self {
        let effect = Effect::Points { outcome: Outcome::Win, points };
        Self { rules: vec![Rule { name: Name::known("win"), effect }], ..Self::default() }
    }
}

/// A rule file with everything that it extends, base first.
#[derive(Clone, Debug, Default)]
pub struct RuleStack {
    /// Whether the first layer stands alone, in place of a tournament's official rules.
    pub self_contained: bool,
    pub layers: Vec<Arc<RuleFile>>,
}

impl RuleStack {
    pub fn over(&self, official: &Rules) -> Rules {
        let base = if self.self_contained { Rules::default() } else { official.clone() };
        self.layers.iter().fold(base, |rules, layer| rules.with(layer))
    }

    pub fn terms(&self) -> Terms {
        self.layers.iter().fold(Terms::default(), |base, layer| layer.terms.or(base))
    }

    pub fn and(mut self, layer: RuleFile) -> Self {
        self.layers.push(Arc::new(layer));
        self
    }
}

/// A complete set of rules, ready to score matches and order tables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rules {
    points: [Option<i64>; Outcome::ALL.len()],
    /// Every rule but those that only set `points`.
    pub extras: Vec<Rule>,
    pub tiebreakers: Vec<Tiebreaker>,
    /// Nobody chose the tie-breakers, so they order a table but award no title.
    pub are_assumed: bool,
    pub terms: Terms,
}

impl Rules {
    pub fn with(mut self, file: &RuleFile) -> Self {
        for rule in &file.rules {
            match rule.effect {
                Effect::Points { outcome, points } => self.points[outcome as usize] = Some(points),
                _ => self.extras.push(rule.clone()),
            }
        }
        if let Some(tiebreakers) = &file.tiebreakers {
            self.tiebreakers.clone_from(tiebreakers);
            self.are_assumed = false;
        }
        if !file.tiebreakers_first.is_empty() {
            self.tiebreakers.splice(0..0, file.tiebreakers_first.iter().copied());
            self.are_assumed = false;
        }
        self.terms = file.terms.or(self.terms);
        self
    }

    pub fn assumed_if(self, are_assumed: bool) -> Self {
        Self { are_assumed, ..self }
    }

    pub fn ranks_per_match(&self) -> bool {
        self.terms.rank_by == Some(RankBy::PointsPerMatch)
    }

    /// The winner's goals first.
    pub fn forfeit_score(&self) -> Score {
        self.terms.forfeit.unwrap_or(Score::new(3, 0))
    }

    /// A shoot-out is a draw unless a rule says otherwise.
    pub fn points(&self, outcome: Outcome) -> i64 {
        match (self.points[outcome as usize], outcome) {
            (Some(points), _) => points,
            (None, Outcome::ShootoutWin | Outcome::ShootoutLoss) => self.points(Outcome::Draw),
            (None, _) => 0,
        }
    }

    /// The `match` rules with a condition that may apply to a result, in order.
    fn rules_on(&self, result: Outcome) -> impl Iterator<Item = (&Rule, &ResultCondition, Reward)> {
        let is_a_draw = matches!(result, Outcome::ShootoutWin | Outcome::ShootoutLoss)
            && self.points[result as usize].is_none();
        self.extras.iter().filter_map(move |rule| match &rule.effect {
            Effect::Result { outcome, condition, reward }
                if *outcome == result || *outcome == Outcome::Draw && is_a_draw =>
            {
                Some((rule, condition, *reward))
            }
            _ => None,
        })
    }

    /// The kinds of event that scoring a match has to look at.
    pub fn event_kinds(&self) -> impl Iterator<Item = EventKind> {
        let triggers = self.extras.iter().filter_map(|rule| rule.effect.trigger());
        triggers.flat_map(Trigger::kinds).copied()
    }

    pub fn changes_goals(&self) -> bool {
        self.terms.knockout.extra_time.is_some_and(|kind| kind != ExtraTime::Full)
            || self.extras.iter().any(|rule| rule.effect.changes_goals())
    }
}

impl Outcome {
    pub fn of(side: Side, goals: Sides<i64>, shootout_winner: Option<Side>) -> Self {
        match (goals.leader(), shootout_winner) {
            (Some(leader), _) if leader == side => Self::Win,
            (Some(_), _) => Self::Loss,
            (None, Some(winner)) if winner == side => Self::ShootoutWin,
            (None, Some(_)) => Self::ShootoutLoss,
            (None, None) => Self::Draw,
        }
    }
}
