use serde::Serialize;

use super::tiebreak::Measure;
use crate::model::{Name, Side, Sides};
use crate::rules::Tiebreaker;

/// One team's line in a table. The serialised keys are public.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Row {
    pub position: usize,
    pub team: Name,
    pub played: i64,
    pub won: i64,
    pub drawn: i64,
    pub lost: i64,
    pub goals_for: i64,
    pub goals_against: i64,
    pub goal_difference: i64,
    pub bonus_points: i64,
    pub deducted: i64,
    /// With bonus points and deductions.
    pub points: i64,
    /// `None` where a tie leaves it open, or where nobody advances.
    pub advances: Option<bool>,
    /// Nothing splits it from a neighbour, with which it shares its position.
    pub level: bool,
    /// What put it above the next team, if they are equal on points.
    pub separated_by: Option<Tiebreaker>,
    /// Its figures include a match that is still being played.
    pub in_play: bool,
    /// Its fate depends on matches still to be played in the other groups.
    #[serde(skip)]
    pub awaits_other_groups: bool,
    #[serde(skip)]
    pub(super) ties: TieFacts,
}

/// What only tie-breakers and their explanations look at.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct TieFacts {
    pub away_goals: i64,
    pub fair_play: i64,
    pub matches_without_cards: Vec<Sides<Name>>,
    /// This team's and the next team's showing on `separated_by`.
    pub margin: Option<(Measure, Measure)>,
    /// The tie-breaker that could not be applied to a level team, for want of its data.
    pub wants: Option<Tiebreaker>,
}

impl Row {
    pub fn new(team: Name) -> Self {
        Self { team, ..Self::default() }
    }

    /// Counts one match; `points` includes `bonus_points`.
    pub fn add(&mut self, side: Side, goals: Sides<i64>, points: i64, bonus_points: i64) {
        self.played += 1;
        match goals.leader() {
            Some(leader) if leader == side => self.won += 1,
            Some(_) => self.lost += 1,
            None => self.drawn += 1,
        }
        self.goals_for += goals[side];
        self.goals_against += goals[side.other()];
        self.goal_difference = self.goals_for - self.goals_against;
        self.points += points;
        self.bonus_points += bonus_points;
        if side == Side::Away {
            self.ties.away_goals += goals.away;
        }
    }

    /// Whether the figures that a table prints are the same.
    pub fn same_numbers(&self, other: &Self) -> bool {
        let numbers = |row: &Self| {
            [row.won, row.drawn, row.goals_for, row.goals_against, row.bonus_points, row.points]
        };
        numbers(self) == numbers(other)
    }
}
