//! The points that a match which is still to be played could bring, whatever happens in it.

use std::collections::BTreeSet;

use super::condition::Truth;
use super::{Condition, Effect, Outcome, Reward, Rules, Trigger};
use crate::model::{Ground, Side, Sides};
use crate::sorting::Sorting;

/// Stands for "no limit". Any number of them can be added up without overflow.
pub const ENDLESS: i64 = 1 << 40;

/// Past these, the possibilities are too many to list.
const MOST_BONUS_RULES: usize = 4;
const FARTHEST_HORIZON: i64 = 12;

impl Rules {
    /// The least and the most that one match can give a team.
    pub fn points_span(&self) -> (i64, i64) {
        let outranking = self.extras.iter().filter_map(|rule| match rule.effect {
            Effect::Result { reward: Reward::Points(points), .. } => Some(points),
            _ => None,
        });
        let plain =
            || Outcome::ALL.iter().map(|&outcome| self.points(outcome)).chain(outranking.clone());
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
        let of_results = self.extras.iter().filter_map(|rule| match &rule.effect {
            Effect::Result { condition, .. } => Some(condition.horizon()),
            _ => None,
        });
        let mut horizon = of_results.fold(1, i64::max);
        for (index, (effect, _, times)) in self.point_bonuses().enumerate() {
            horizon = horizon.max(match *effect {
                _ if index == MOST_BONUS_RULES => return None,
                Effect::Once { quota, .. } => quota.at_least as i64,
                _ => times?,
            });
        }
        (horizon <= FARTHEST_HORIZON).then_some(horizon)
    }

    /// Every pair of points that can go with this score on any of these grounds, as the rules count its goals.
    pub fn possible_points(
        &self,
        goals: Sides<i64>,
        grounds: &[Option<Ground>],
    ) -> BTreeSet<(i64, i64)> {
        let shootouts: &[Option<Side>] = match goals.leader() {
            Some(_) => &[None],
            None => &[None, Some(Side::Home), Some(Side::Away)],
        };
        let mut pairs = BTreeSet::new();
        for &ground in grounds {
            for &shootout in shootouts {
                let [home, away] =
                    Side::BOTH.map(|side| self.totals(side, goals, shootout, ground));
                pairs.extend(
                    home.iter().flat_map(|&own| away.iter().map(move |&other| (own, other))),
                );
            }
        }
        pairs
    }

    fn totals(
        &self,
        side: Side,
        goals: Sides<i64>,
        shootout: Option<Side>,
        ground: Option<Ground>,
    ) -> Vec<i64> {
        let result = Outcome::of(side, goals, shootout);
        let was_behind = || (goals[side.other()] == 0).then_some(false);
        let (mut totals, mut bonuses) = (vec![self.points(result)], Vec::new());
        for (_, condition, reward) in self.rules_on(result) {
            match (reward, condition.test(side, goals, ground, was_behind)) {
                (_, Truth::No) => {}
                (Reward::Points(points), Truth::Yes) => totals = vec![points],
                (Reward::Points(points), Truth::Unknown(_)) => totals.push(points),
                (Reward::Bonus(points), truth) => {
                    bonuses.push((points, i64::from(truth == Truth::Yes), 1))
                }
            }
        }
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
                _ => continue,
            };
            // A rule for one team may not be for this one.
            let is_for_all = effect.condition().is_some_and(|asked| asked.team.is_empty());
            bonuses.push((points, if is_for_all { fewest } else { 0 }, most));
        }
        for (points, fewest, most) in bonuses {
            let with_bonus = |total: &i64| {
                (fewest..=most).map(|times| total + times * points).collect::<Vec<_>>()
            };
            totals = totals.iter().flat_map(with_bonus).collect();
            totals.order();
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
                Effect::Result { reward: Reward::Bonus(points), .. } => (points, Some(1)),
                Effect::Factor { .. } | Effect::Points { .. } | Effect::Result { .. } => {
                    return None;
                }
            };
            (points != 0).then_some((&rule.effect, points, times))
        })
    }
}
