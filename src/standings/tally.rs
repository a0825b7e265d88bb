//! One team's matches added up.

use super::results::Played;
use crate::model::{Carry, Side, Sides};

/// How far a fair-play score can be trusted. The later, the less.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cards {
    #[default]
    Known,
    /// They are in the database, but were not read.
    Unread,
    Unrecorded,
    /// The match is still to be played.
    ToCome,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    pub played: i64,
    pub won: i64,
    pub drawn: i64,
    pub lost: i64,
    pub goals_for: i64,
    pub goals_against: i64,
    pub bonus_points: i64,
    /// With bonus points, deductions and carried points.
    pub points: i64,
    pub(super) deducted: i64,
    pub(super) carried: i64,
    pub(super) away_goals: i64,
    pub(super) away_wins: i64,
    pub(super) clean_sheets: i64,
    /// What a cap on each match keeps out of its goal difference.
    pub(super) over_cap: i64,
    pub(super) fair_play: i64,
    pub(super) card_points: i64,
    pub(super) cards: Cards,
    pub(super) in_play: bool,
}

impl Tally {
    /// Counts one match; `points` includes `bonus_points`.
    #[inline]
    pub fn add(&mut self, side: Side, goals: Sides<i64>, points: i64, bonus_points: i64) {
        self.played += 1;
        // Without branches, which random scores would keep mispredicting.
        let (scored, conceded) = (goals[side], goals[side.other()]);
        self.won += i64::from(scored > conceded);
        self.drawn += i64::from(scored == conceded);
        self.lost += i64::from(scored < conceded);
        self.goals_for += scored;
        self.goals_against += conceded;
        self.points += points;
        self.bonus_points += bonus_points;
        self.clean_sheets += i64::from(conceded == 0);
        if side == Side::Away {
            self.away_goals += goals.away;
            self.away_wins += i64::from(goals.away > goals.home);
        }
    }

    /// Counts a match that neither team turned up for.
    pub fn add_double_forfeit(&mut self) {
        self.played += 1;
        self.lost += 1;
    }

    /// Counts one side's share of a result. `margin` is [`Played::margin`].
    #[inline(always)]
    pub(super) fn count(&mut self, side: Side, played: &Played, margin: i64) {
        self.count_cards(side, played);
        if played.is_lost_by_both {
            return self.add_double_forfeit();
        }
        self.add(side, played.goals, played.points[side], played.bonus_points[side]);
        let over_cap = played.goals.home - played.goals.away - margin;
        self.over_cap += if side == Side::Home { over_cap } else { -over_cap };
        self.in_play |= played.in_play;
    }

    #[inline]
    pub(super) fn count_cards(&mut self, side: Side, played: &Played) {
        self.fair_play += played.fair_play[side];
        self.card_points += played.card_points[side];
        self.cards = self.cards.max(played.cards);
    }

    #[inline]
    pub fn goal_difference(&self) -> i64 {
        self.goals_for - self.goals_against - self.over_cap
    }

    /// What a team starts its next table with: its whole record, and all or half of its points.
    pub(super) fn carried_on(self, carry: Carry) -> Self {
        let carried = carry.of(self.points);
        Self { points: carried, carried, bonus_points: 0, deducted: 0, ..self }
    }
}
