//! The points that a match which is still to be played could bring, whatever happens in it.

use std::collections::BTreeSet;

use super::{Condition, Effect, Outcome, Rules, Trigger};
use crate::model::{Side, Sides};

/// Stands for "no limit". Any number of them can be added up without overflow.
pub const ENDLESS: i64 = 1 << 40;

/// Past these, the possibilities are too many to list.
const MOST_BONUS_RULES: usize = 4;
const FARTHEST_HORIZON: i64 = 12;

impl Rules {
    /// The least and the most that one match can give a team.
    pub fn points_span(&self) -> (i64, i64) {
        let plain = || Outcome::ALL.iter().map(|&outcome| self.points(outcome));
        let (mut least, mut most) = (plain().min().unwrap_or(0), plain().max().unwrap_or(0));
        for (_, points, times) in self.point_bonuses() {
            let all = times.map_or(ENDLESS * points.signum(), |times| times * points);
            (least, most) = (least + all.min(0), most + all.max(0));
        }
        (least.max(-ENDLESS), most.min(ENDLESS))
    }

    /// The number of goals, and the margin, past which more change nothing of the points. `None`
    /// where [`Rules::possible_points`] cannot list them.
    pub fn horizon(&self) -> Option<i64> {
        let mut horizon = 1;
        for (index, (effect, _, times)) in self.point_bonuses().enumerate() {
            horizon = horizon.max(match *effect {
                _ if index == MOST_BONUS_RULES => return None,
                Effect::Once { quota, .. } => quota.at_least as i64,
                Effect::Margin { at_least, at_most, .. } => {
                    at_least.max(at_most.map(|most| most + 1)).unwrap_or(0)
                }
                _ => times?,
            });
        }
        (horizon <= FARTHEST_HORIZON).then_some(horizon)
    }

    /// Every pair of points that can go with this score, as the rules count its goals.
    pub fn possible_points(&self, goals: Sides<i64>) -> BTreeSet<(i64, i64)> {
        let shootouts: &[Option<Side>] = match goals.leader() {
            Some(_) => &[None],
            None => &[None, Some(Side::Home), Some(Side::Away)],
        };
        let mut pairs = BTreeSet::new();
        for &shootout in shootouts {
            let [home, away] = Side::BOTH.map(|side| self.totals(side, goals, shootout));
            pairs.extend(home.iter().flat_map(|&own| away.iter().map(move |&other| (own, other))));
        }
        pairs
    }

    fn totals(&self, side: Side, goals: Sides<i64>, shootout: Option<Side>) -> Vec<i64> {
        let result = Outcome::of(side, goals, shootout);
        let mut totals = vec![self.points(result)];
        for (effect, points, most) in self.point_bonuses() {
            let (fewest, most) = match effect {
                Effect::Each { trigger, condition, .. } => {
                    let (low, high) = self.occurrences(*trigger, condition, side, goals);
                    (low.min(most.unwrap_or(0)), high.min(most.unwrap_or(0)))
                }
                Effect::Once { trigger, condition, quota, .. } => {
                    let (low, high) = self.occurrences(*trigger, condition, side, goals);
                    let needed = quota.at_least as i64;
                    let (must, may) =
                        (low >= needed && quota.within_minutes.is_none(), high >= needed);
                    match trigger {
                        Trigger::CleanSheet => ((!may).into(), (!must).into()),
                        _ => (must.into(), may.into()),
                    }
                }
                _ => {
                    let is_met = effect.rewards(result, (goals.home - goals.away).abs());
                    (is_met.into(), is_met.into())
                }
            };
            let with_bonus = |total: &i64| {
                (fewest..=most).map(|times| total + times * points).collect::<Vec<_>>()
            };
            totals = totals.iter().flat_map(with_bonus).collect();
            totals.sort_unstable();
            totals.dedup();
        }
        totals
    }

    /// The fewest and the most events of a match with this score that a rule can count.
    fn occurrences(
        &self,
        trigger: Trigger,
        condition: &Condition,
        side: Side,
        goals: Sides<i64>,
    ) -> (i64, i64) {
        let scored = match trigger {
            _ if self.extras.iter().any(|rule| rule.effect.changes_goals()) => return (0, ENDLESS),
            Trigger::Goal => goals[side],
            Trigger::CleanSheet => goals[side.other()],
            _ => return (0, ENDLESS),
        };
        (if *condition == Condition::default() { scored } else { 0 }, scored)
    }

    /// Each rule that gives bonus points, with those points and how often it can in one match.
    fn point_bonuses(&self) -> impl Iterator<Item = (&Effect, i64, Option<i64>)> {
        self.extras.iter().filter_map(|rule| {
            let (points, times) = match rule.effect {
                Effect::Each { bonus, max_times, .. } => {
                    (bonus.points, max_times.map(|most| most as i64))
                }
                Effect::Once { bonus, .. } => (bonus.points, Some(1)),
                Effect::Margin { points, .. } => (points, Some(1)),
                Effect::Factor { .. } | Effect::Points { .. } => return None,
            };
            (points != 0).then_some((&rule.effect, points, times))
        })
    }
}
