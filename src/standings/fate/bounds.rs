//! The best and the worst place that goal difference leaves open to teams that are level on points.
//! It takes no search, so it serves for ties of any size.

use std::ops::Range;

use super::contest::Contest;
use crate::rules::Tiebreaker;

/// The least and the most by which a team can win its last match. A defeat is negative.
#[derive(Clone, Copy, Default)]
pub(super) struct Swing {
    pub least: i64,
    pub most: i64,
    /// `None` if it has no match left.
    pub opponent: Option<usize>,
}

impl Contest<'_> {
    pub(super) fn goes_by_goal_difference(&self) -> bool {
        let rules = self.settings.rules;
        rules.tiebreakers.first() == Some(&Tiebreaker::GoalDifference)
            && rules.terms.play_off_needed != Some(true)
    }

    /// The `places` of the level teams, narrowed for the one at this index of `level`.
    pub(super) fn places_by_goal_difference(
        &self,
        level: &[(usize, Swing)],
        index: usize,
        places: &Range<usize>,
    ) -> Range<usize> {
        let own = level[index];
        let rivals = || level.iter().copied().filter(|&(row, _)| row != own.0);
        let surely_above = rivals().filter(|&rival| !self.can_match(own, rival)).count();
        let perhaps_above = rivals().filter(|&rival| self.can_match(rival, own)).count();
        places.start + surely_above..places.start + perhaps_above + 1
    }

    /// Whether one team at its best is above another at its worst, or not yet split from it.
    fn can_match(
        &self,
        (row, swing): (usize, Swing),
        (other_row, other_swing): (usize, Swing),
    ) -> bool {
        let rules = self.settings.rules;
        let cap = rules.terms.goal_difference_cap.map_or(i64::MAX, i64::from);
        let [own, other] = [row, other_row].map(|row| self.start.lines[row].tally);
        let lead = own.goal_difference() + swing.most.clamp(-cap, cap)
            - other.goal_difference()
            - other_swing.least.clamp(-cap, cap);
        if lead != 0 || rules.tiebreakers.get(1) != Some(&Tiebreaker::GoalsFor) {
            return lead >= 0;
        }
        match swing.opponent {
            Some(opponent) if opponent == other_row => {
                own.goals_for + swing.most >= other.goals_for
            }
            Some(_) => true,
            None => own.goals_for >= other.goals_for + other_swing.least.max(0),
        }
    }
}
