//! Rules restated in plain English.

use crate::model::{Period, Position};
use crate::rules::{
    Bonus, Change, Condition, Effect, ExtraTime, Outcome, Quota, Rule, RuleStack, Rules, Terms,
    Tiebreaker, Trigger,
};
use crate::rules::{DistanceLimit, GoalLimits, Moment, RankBy, ResultCondition, Reward, Venue};
use crate::text::prose::{and_list, count, or_list};

impl Rule {
    pub fn describe(&self) -> String {
        match &self.effect {
            Effect::Factor { condition, factor } => {
                format!("A goal{} {}.", condition.describe(), Change::Worth(*factor).describe())
            }
            Effect::Each { trigger, condition, bonus, max_times } => format!(
                "Each {}{} {}{}.",
                trigger.nouns().0,
                condition.describe(),
                bonus.describe(),
                max_times.map_or(String::new(), |most| {
                    format!(", at most {} a match", count(most, "time"))
                }),
            ),
            Effect::Once { trigger: Trigger::CleanSheet, condition, bonus, .. } => {
                format!("Conceding no goal{} {}.", condition.describe(), bonus.describe())
            }
            Effect::Once { trigger, condition, bonus, quota } => {
                let Quota { at_least, within_minutes } = *quota;
                let (one, many) = trigger.nouns();
                format!(
                    "Having at least {at_least} {}{}{} {}, once a match.",
                    if at_least == 1 { one } else { many },
                    condition.describe(),
                    within_minutes.map_or(String::new(), |minutes| {
                        format!(" in less than {} of one period", count(minutes, "minute"))
                    }),
                    bonus.describe(),
                )
            }
            Effect::Points { outcome, points } => {
                format!("A {} is worth {}.", outcome.in_words(), count(points, "point"))
            }
            Effect::Result { outcome, condition, reward } => {
                let change = match *reward {
                    Reward::Points(points) => Change::Points(points),
                    Reward::Bonus(points) => Change::Bonus(Bonus { points, goals: 0 }),
                };
                format!("A {}{} {}.", outcome.in_words(), condition.describe(), change.describe())
            }
        }
    }
}

impl GoalLimits {
    /// `at least 2 goals`.
    fn describe(self) -> Option<String> {
        match (self.at_least, self.at_most) {
            (None, None) => None,
            (_, Some(0)) => Some("no goal".into()),
            (Some(least), None) => Some(format!("at least {}", count(least, "goal"))),
            (None, Some(most)) => Some(format!("at most {}", count(most, "goal"))),
            (Some(least), Some(most)) if least == most => {
                Some(format!("exactly {}", count(most, "goal")))
            }
            (Some(least), Some(most)) => Some(format!("{least} to {}", count(most, "goal"))),
        }
    }
}

impl ResultCondition {
    /// Phrases to follow a noun, each with a space before it.
    fn describe(&self) -> String {
        let at = |venue: &Venue| match venue {
            Venue::Home => "at home",
            Venue::Away => "away from home",
            Venue::Neutral => "on neutral ground",
        };
        let goals = [(self.scored, "scored"), (self.conceded, "conceded")];
        let goals = and_list(
            goals
                .iter()
                .filter_map(|(limits, verb)| Some(format!("{} {verb}", limits.describe()?))),
        );
        in_a_row([
            (!self.venue.is_empty()).then(|| or_list(self.venue.iter().map(at))),
            self.margin.describe().map(|goals| format!("by {goals}")),
            (!goals.is_empty()).then(|| format!("with {goals}")),
            self.came_from_behind.map(|did| {
                if did { "after being behind" } else { "without ever being behind" }.into()
            }),
        ])
    }
}

fn in_a_row(phrases: impl IntoIterator<Item = Option<String>>) -> String {
    phrases.into_iter().flatten().fold(String::new(), |text, phrase| text + " " + &phrase)
}

impl RuleStack {
    /// A sentence for everything that the layers say, base first.
    pub fn describe(&self) -> Vec<String> {
        let rules = self.layers.iter().flat_map(|layer| &layer.rules).collect::<Vec<_>>();
        let outcome = |rule: &Rule| match rule.effect {
            Effect::Points { outcome, .. } => Some(outcome),
            _ => None,
        };
        let stands = |&(index, rule): &(usize, &&Rule)| {
            outcome(rule).is_none()
                || rules[index + 1..].iter().all(|later| outcome(later) != outcome(rule))
        };
        let order = self.layers.iter().rev().find_map(|layer| layer.tiebreakers.as_deref());
        let sentences = rules.iter().enumerate().filter(stands).map(|(_, rule)| rule.describe());
        let since_order =
            self.layers.iter().rposition(|layer| layer.tiebreakers.is_some()).unwrap_or(0);
        let first = self.layers[since_order..]
            .iter()
            .filter_map(|layer| Tiebreaker::describe_first(&layer.tiebreakers_first));
        let sentences = sentences.chain(first).chain(order.map(Tiebreaker::describe_order));
        sentences.chain(self.terms().describe().into_iter().map(|(_, sentence)| sentence)).collect()
    }
}

impl Terms {
    /// A sentence for each that is set, with its key.
    pub fn describe(self) -> Vec<(&'static str, String)> {
        let away_goals = self.knockout.away_goals.map(|count| match count {
            true => "A tie that is level over two legs goes to away goals.".into(),
            false => "Away goals do not settle a level tie.".into(),
        });
        let extra_time = self.knockout.extra_time.map(|kind| match kind {
            ExtraTime::Full => "Extra time is played in full.".into(),
            ExtraTime::None => "Knockout ties have no extra time.".into(),
            ExtraTime::GoldenGoal => "The first goal of extra time wins a knockout tie.".into(),
        });
        let play_off = self.play_off_needed.filter(|is_needed| *is_needed);
        let play_off = play_off
            .map(|_| "Only a play-off settles a qualifying place, the title or relegation.".into());
        let rank_by = self.rank_by.map(|rank_by| match rank_by {
            RankBy::Points => "Teams are ranked by their points.".into(),
            RankBy::PointsPerMatch => "Teams are ranked by their points per match.".into(),
        });
        let forfeit = self.forfeit.map(|score| format!("A forfeit counts as a {score} win."));
        let all = [
            ("knockout", away_goals),
            ("knockout", extra_time),
            ("playoff_needed", play_off),
            ("rank_by", rank_by),
            ("forfeit", forfeit),
            ("goal_difference_cap", self.goal_difference_cap.map(describe_cap)),
        ];
        all.into_iter().filter_map(|(key, sentence)| Some((key, sentence?))).collect()
    }
}

pub fn describe_cap(goals: u16) -> String {
    format!("A match counts for at most {} of goal difference.", count(goals, "goal"))
}

impl Rules {
    pub fn describe_tables(&self) -> Vec<String> {
        let mut sentences = vec![format!("{}.", self.describe_points())];
        sentences.extend(self.extras.iter().map(|rule| rule.describe()));
        sentences.push(Tiebreaker::describe_order(&self.tiebreakers));
        sentences
    }

    /// `3 points for a win, 1 for a draw`, with whatever else is not the usual.
    pub fn describe_points(&self) -> String {
        let draw = self.points(Outcome::Draw);
        let usual =
            [(Outcome::Loss, 0), (Outcome::ShootoutWin, draw), (Outcome::ShootoutLoss, draw)];
        let unusual = usual.into_iter().filter(|&(outcome, usual)| self.points(outcome) != usual);
        let start =
            format!("{} for a win, {draw} for a draw", count(self.points(Outcome::Win), "point"));
        unusual.fold(start, |text, (outcome, _)| {
            format!("{text}, {} for a {}", self.points(outcome), outcome.in_words())
        })
    }
}

impl Outcome {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::ShootoutWin => "shoot-out win",
            Self::ShootoutLoss => "shoot-out loss",
            other => other.as_str(),
        }
    }
}

impl Tiebreaker {
    pub fn in_words(self) -> &'static str {
        match self {
            Self::GoalDifference => "goal difference",
            Self::GoalsFor => "goals scored",
            Self::GoalAverage => "goal average",
            Self::HeadToHead => "head-to-head",
            Self::HeadToHeadReapplied => "head-to-head (reapplied)",
            Self::HeadToHeadOfTwo => "head-to-head (of two teams only)",
            Self::GoalsAgainst => "fewest goals conceded",
            Self::CleanSheets => "clean sheets",
            Self::Wins => "wins",
            Self::AwayGoals => "away goals",
            Self::FairPlay => "fair play",
            Self::CardPoints => "card points",
            Self::AwayWins => "away wins",
            Self::HeadToHeadPoints => "head-to-head points",
            Self::HeadToHeadGoalDifference => "head-to-head goal difference",
            Self::HeadToHeadAwayGoals => "head-to-head away goals",
            Self::PlayOff => "a play-off",
            Self::Lots => "lots",
            Self::Ranking => "ranking",
        }
    }

    pub fn describe_first(first: &[Self]) -> Option<String> {
        let words: Vec<&str> = first.iter().map(|tiebreaker| tiebreaker.in_words()).collect();
        (!words.is_empty())
            .then(|| format!("Teams level on points are split first by {}.", words.join(", then ")))
    }

    pub fn describe_order(order: &[Self]) -> String {
        let words: Vec<&str> = order.iter().map(|tiebreaker| tiebreaker.in_words()).collect();
        match words.as_slice() {
            [] => "Teams level on points stay level.".into(),
            _ => format!("Teams level on points are split by {}.", words.join(", then ")),
        }
    }
}

impl Trigger {
    fn nouns(self) -> (&'static str, &'static str) {
        match self {
            Self::Goal => ("goal", "goals"),
            Self::Booking => ("booking", "bookings"),
            Self::RedCard => ("direct red card", "direct red cards"),
            Self::SendingOff => ("sending-off", "sendings-off"),
            Self::PenaltySave => ("saved penalty", "saved penalties"),
            Self::CleanSheet => ("clean sheet", "clean sheets"),
        }
    }
}

impl Change {
    /// `counts double`, `earns 1 bonus point`.
    pub fn describe(self) -> String {
        match self {
            Self::Worth(0) => "does not count".into(),
            Self::Worth(1) => "counts once".into(),
            Self::Worth(2) => "counts double".into(),
            Self::Worth(factor) => format!("counts as {factor} goals"),
            Self::Points(points) => format!("is worth {}", count(points, "point")),
            Self::Bonus(bonus) => bonus.describe(),
        }
    }
}

impl Bonus {
    fn describe(self) -> String {
        let goals = format!("earns {}", count(self.goals, "bonus goal"));
        let points = match self.points {
            ..0 => format!("costs {}", count(-self.points, "point")),
            _ => format!("earns {}", count(self.points, "bonus point")),
        };
        match (self.goals, self.points) {
            (0, _) => points,
            (_, 0) => goals,
            _ => format!("{goals} and {points}"),
        }
    }
}

impl Condition {
    /// Phrases to follow a noun, each with a space before it.
    fn describe(&self) -> String {
        let flag = |wanted: Option<bool>, yes: &str, no: &str| {
            wanted.map(|wanted| if wanted { yes } else { no }.to_owned())
        };
        let any = |phrases: Vec<String>| (!phrases.is_empty()).then(|| or_list(phrases));
        in_a_row([
            flag(self.penalty, "from a penalty", "not from a penalty"),
            flag(self.own_goal, "put in by an opponent", "not put in by an opponent"),
            any(self.position.iter().map(|&position| by_position(position)).collect()),
            (!self.player_name.is_empty()).then(|| format!("by {}", or_list(&self.player_name))),
            (!self.team.is_empty()).then(|| format!("for {}", or_list(&self.team))),
            self.distance.map(|limit| match limit {
                DistanceLimit::AtLeast(distance) => format!("from {distance} or more"),
                DistanceLimit::AtMost(distance) => format!("from {distance} or less"),
            }),
            self.zone.map(|zone| format!("from {}", zone.in_words())),
            any(self.period.iter().map(|&period| in_period(period).to_owned()).collect()),
            any(self.after_time.iter().map(|&after| after_time(after)).collect()),
            self.before_time.map(before_time),
        ])
    }
}

fn by_position(position: Position) -> String {
    match position {
        Position::Outfield => "by an outfield player".into(),
        other => format!("by a {other}"),
    }
}

fn in_period(period: Period) -> &'static str {
    match period {
        Period::FirstHalf => "in the first half",
        Period::SecondHalf => "in the second half",
        Period::ExtraTime => "in extra time",
    }
}

fn before_time(moment: Moment) -> String {
    match moment {
        Moment::Played(minutes) => format!("up to minute {minutes}"),
        Moment::Added { minute, added: 0 } => format!("before the added time of minute {minute}"),
        Moment::Added { minute, added } => format!("up to {minute}+{added}"),
    }
}

fn after_time(after: Moment) -> String {
    match after {
        Moment::Played(0) => "at any time".into(),
        Moment::Played(minutes) => format!("from minute {} on", minutes + 1),
        Moment::Added { minute: 45, added: 0 } => "in first-half added time".into(),
        Moment::Added { minute: 90, added: 0 } => "in second-half added time".into(),
        Moment::Added { minute, added } => format!("in added time after {minute}+{added}"),
    }
}
