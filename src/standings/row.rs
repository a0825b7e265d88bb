use serde::Serialize;

use super::plan::Leaving;
use super::tiebreak::{Line, Measure};
use super::{Fate, Form};
use crate::model::Name;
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
    /// With bonus points, deductions and carried points.
    pub points: i64,
    /// `None` where a tie leaves it open, or where nobody advances.
    pub advances: Option<bool>,
    /// Nothing splits it from a neighbour, with which it shares its position.
    pub level: bool,
    /// What put it above the next team, if they are equal on points.
    pub separated_by: Option<Tiebreaker>,
    /// Its figures include a match that is still being played.
    pub in_play: bool,
    /// The points that it brought from an earlier table.
    pub carried: i64,
    pub withdrawn: bool,
    /// What is certain already, whatever is left to play. `None` where nothing is at stake.
    pub fate: Option<Fate>,
    pub form: Form,
    /// The band that its place is in. `None` also where a tie leaves that open.
    pub band: Option<Name>,
    /// The stage that its place leads to, where that is off the road to the title.
    #[serde(skip)]
    pub consolation: Option<Name>,
    /// This team's and the next team's showing on `separated_by`.
    #[serde(skip)]
    pub margin: Option<(Measure, Measure)>,
    /// It is level because fair play could not be applied.
    #[serde(skip)]
    pub wants_cards: bool,
    /// It is level because the play-off that the rules call for was never played.
    #[serde(skip)]
    pub wants_play_off: bool,
}

impl Row {
    pub(super) fn new(team: Name, line: &Line) -> Self {
        let tally = &line.tally;
        Self {
            position: line.position,
            team,
            played: tally.played,
            won: tally.won,
            drawn: tally.drawn,
            lost: tally.lost,
            goals_for: tally.goals_for,
            goals_against: tally.goals_against,
            goal_difference: tally.goal_difference(),
            bonus_points: tally.bonus_points,
            deducted: tally.deducted,
            points: tally.points,
            advances: line.advances,
            level: line.level,
            separated_by: line.split.map(|(criterion, ..)| criterion),
            in_play: tally.in_play,
            carried: tally.carried,
            withdrawn: line.leaving.is_some_and(|leaving| leaving != Leaving::Demoted),
            band: None,
            fate: None,
            form: Form::default(),
            consolation: None,
            margin: line.split.map(|(_, own, below)| (own, below)),
            wants_play_off: line.wants_play_off,
            wants_cards: line.wants_cards.is_some(),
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
