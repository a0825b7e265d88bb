//! A team's latest results, and tables of only some of each team's matches.

use std::fmt;

use serde::{Serialize, Serializer};

use super::plan::{Plan, TablePlan};
use super::qualifiers::applies_across_groups;
use super::ranking::Ranking;
use super::results::{Played, Settings, State};
use super::tiebreak::TieBreak;
use crate::model::Side;
use crate::sorting::Sorting;

const FORM_LENGTH: usize = 5;

/// Its last few results as `W`, `D` and `L`, the latest last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Form([Option<char>; FORM_LENGTH]);

impl Form {
    fn push(&mut self, side: Side, played: &Played) {
        self.0.rotate_left(1);
        self.0[FORM_LENGTH - 1] = Some(match played.goals.leader() {
            Some(leader) if leader == side => 'W',
            None if !played.is_lost_by_both => 'D',
            _ => 'L',
        });
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().flatten().try_for_each(|result| write!(f, "{result}"))
    }
}

impl Serialize for Form {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

/// Which of each team's matches a table counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Part {
    pub side: Option<Side>,
    pub last: Option<usize>,
}

impl Part {
    pub fn is_whole(self) -> bool {
        self == Self::default()
    }

    /// For each row, its counted matches in order of play.
    fn matches<'a>(self, table: &TablePlan, states: &'a [State]) -> Vec<Vec<(Side, &'a Played)>> {
        let blank = Ranking::of_teams(table, &table.teams);
        let mut games: Vec<_> = table.games.iter().filter(|entry| !entry.is_play_off).collect();
        games.order_by_key(|entry| entry.game);
        let mut all = vec![Vec::new(); table.teams.len()];
        for entry in games {
            let State::Played(played) = &states[entry.game] else { continue };
            let rows = entry.rows.filter(|&rows| !blank.is_struck(rows));
            let sides = rows.into_iter().flat_map(|rows| Side::BOTH.map(|side| (rows[side], side)));
            for (row, side) in sides.chain(entry.across) {
                if self.side.is_none_or(|only| only == side) {
                    all[row].push((side, played));
                }
            }
        }
        for own in &mut all {
            own.drain(..own.len().saturating_sub(self.last.unwrap_or(usize::MAX)));
        }
        all
    }

    /// In step with the table's rows.
    pub(super) fn forms(self, table: &TablePlan, states: &[State]) -> Vec<Form> {
        let form = |own: Vec<(Side, &Played)>| {
            let mut form = Form::default();
            own.into_iter()
                .filter(|(_, played)| !played.in_play)
                .for_each(|(side, played)| form.push(side, played));
            form
        };
        self.matches(table, states).into_iter().map(form).collect()
    }

    /// Two teams need not both count their meeting, so nothing head to head splits them.
    pub(super) fn rank(
        self,
        plan: &Plan,
        table: &TablePlan,
        states: &[State],
        settings: Settings,
    ) -> Ranking {
        let mut ranking = Ranking::of_teams(table, &table.teams);
        for (line, own) in ranking.lines.iter_mut().zip(self.matches(table, states)) {
            own.into_iter().for_each(|(side, played)| {
                line.tally.count(side, played, played.margin(settings.rules))
            });
        }
        let criteria: Vec<_> =
            settings.rules.tiebreakers.iter().copied().filter(applies_across_groups).collect();
        let tie_break = TieBreak {
            criteria: &criteria,
            meetings: &[],
            play_offs: &[],
            lots: &[],
            team_count: plan.team_count(),
            per_match: false,
            play_off_at: [None; 2],
            orders_after_play_offs: &[],
        };
        tie_break.order(&mut ranking.lines);
        ranking
    }
}
