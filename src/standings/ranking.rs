//! Adding up the results of one table, and putting its teams in order.

use super::plan::{Leaving, Plan, TableGame, TablePlan, Team};
use super::results::{Played, Settings, State};
use super::tiebreak::{Line, Meeting, TieBreak};
use crate::model::{Date, Deduction, Side, Sides};

#[derive(Clone, Debug, Default)]
pub struct Ranking {
    /// Best first.
    pub lines: Vec<Line>,
    /// Matches that are still to be played or finished.
    pub remaining: usize,
    pub(super) meetings: Vec<Meeting>,
    /// Winner and loser.
    pub(super) play_offs: Vec<(Team, Team)>,
    /// The last place that is clear of relegation.
    pub(super) last_safe_place: Option<usize>,
    /// Some of its results were drawn by chance.
    pub(super) has_estimates: bool,
}

impl Ranking {
    pub fn line(&self, team: Team) -> Option<&Line> {
        self.lines.iter().find(|line| line.team == team)
    }

    /// The team that holds a position alone, once every match is played.
    #[inline]
    pub fn certain_at(&self, position: usize) -> Option<Team> {
        let line = self.lines.get(position.checked_sub(1)?)?;
        (self.remaining == 0 && !line.level && !line.is_out()).then_some(line.team)
    }

    pub(super) fn is_level_on_points_at_top(&self) -> bool {
        matches!(self.lines.as_slice(), [first, second, ..] if first.points() == second.points())
    }

    /// The positions that a line shares with those that it is level with.
    pub(super) fn places_of(&self, line: &Line) -> std::ops::Range<usize> {
        let sharing = self.lines.iter().filter(|other| other.position == line.position).count();
        line.position..line.position + sharing
    }

    /// Puts each set of level teams in an order. `below` picks a number under the one it is given.
    pub(super) fn draw_lots(&mut self, mut below: impl FnMut(usize) -> usize) {
        for tied in
            self.lines.chunk_by_mut(|a, b| a.position == b.position).filter(|tied| tied.len() > 1)
        {
            (1..tied.len()).for_each(|last| tied.swap(last, below(last + 1)));
            let first = tied[0].position;
            tied.iter_mut()
                .zip(first..)
                .for_each(|(line, place)| (line.position, line.level) = (place, false));
        }
    }

    /// A table with nothing played yet. `teams` are in step with its rows.
    pub(super) fn of_teams(table: &TablePlan, teams: &[Team]) -> Self {
        let line = |&team: &Team| Line { team, ..Line::default() };
        let mut lines: Vec<Line> = teams.iter().map(line).collect();
        for &(row, leaving) in
            table.withdrawn.iter().filter(|(row, _)| table.teams[*row] == teams[*row])
        {
            lines[row].leaving = Some(leaving);
        }
        Self {
            lines,
            meetings: Vec::with_capacity(table.games.len()),
            last_safe_place: table.last_safe_place,
            ..Self::default()
        }
    }

    /// Adds the table's results and deductions to lines that are in step with its rows. `places` is
    /// how many of the top ones are at stake.
    pub(super) fn play(
        &mut self,
        plan: &Plan,
        table: &TablePlan,
        states: &[State],
        settings: Settings,
        places: Option<usize>,
    ) {
        self.add_up(table, states, settings);
        self.put_in_order(plan, settings, places);
    }

    /// Leaves the lines in step with the table's rows.
    pub(super) fn add_up(&mut self, table: &TablePlan, states: &[State], settings: Settings) {
        for entry in &table.games {
            match (&states[entry.game], entry.rows) {
                (State::Played(played), Some(rows)) if self.is_struck(rows) => {
                    self.count_cards(rows, played)
                }
                (State::Played(played), Some(rows)) if entry.is_play_off => {
                    let winner = played.goals.leader().or(played.shootout_winner);
                    let teams = rows.map(|row| self.lines[row].team);
                    let decided = winner.filter(|_| !played.in_play);
                    self.play_offs.extend(decided.map(|side| (teams[side], teams[side.other()])));
                }
                (State::Played(played), Some(rows)) => self.count(rows, played, settings),
                (State::Played(played), None) => self.count_across(table, entry, played, settings),
                (State::ToCome, _) => self.remaining += usize::from(!entry.is_play_off),
                (State::CalledOff, _) => {}
            }
        }
        // A team is demoted once the season is over, so its table of an earlier day has it in place.
        if let Some(row) = table.demoted.filter(|_| settings.as_of.is_none()) {
            self.lines[row].leaving = Some(Leaving::Demoted);
        }
        for &(row, deduction) in &table.deductions {
            if is_in_force(deduction, settings.as_of) && table.teams[row] == self.lines[row].team {
                self.lines[row].tally.deducted += i64::from(deduction.points);
                self.lines[row].tally.points -= i64::from(deduction.points);
            }
        }
    }

    pub(super) fn put_in_order(&mut self, plan: &Plan, settings: Settings, places: Option<usize>) {
        // Lots are drawn when a group ends, so they settle nothing on an earlier day.
        let cut_short = settings.as_of.is_some() && (self.remaining > 0 || self.has_estimates);
        let needs_play_off =
            self.remaining == 0 && settings.rules.terms.play_off_needed == Some(true);
        let tie_break = TieBreak {
            criteria: &settings.rules.tiebreakers,
            meetings: &self.meetings,
            play_offs: &self.play_offs,
            orders_after_play_offs: if cut_short { &[] } else { &plan.orders_after_play_offs },
            lots: if cut_short { &[] } else { &plan.lots },
            team_count: plan.team_count(),
            per_match: settings.rules.ranks_per_match(),
            play_off_at: if needs_play_off { [places, self.last_safe_place] } else { [None; 2] },
        };
        tie_break.order(&mut self.lines);
    }

    #[inline]
    pub(super) fn is_struck(&self, rows: Sides<usize>) -> bool {
        rows.both().iter().any(|&&row| self.lines[row].leaving == Some(Leaving::Struck))
    }

    fn count_cards(&mut self, rows: Sides<usize>, played: &Played) {
        for side in Side::BOTH {
            self.lines[rows[side]].tally.count_cards(side, played);
        }
    }

    /// A match against another group counts for one team here, and in no head-to-head.
    fn count_across(
        &mut self,
        table: &TablePlan,
        entry: &TableGame,
        played: &Played,
        settings: Settings,
    ) {
        let is_as_planned = |&(row, _): &(usize, Side)| table.teams[row] == self.lines[row].team;
        if let Some((row, side)) = entry.across.filter(is_as_planned) {
            self.remaining += usize::from(played.in_play);
            self.has_estimates |= played.is_estimate;
            self.lines[row].tally.count(side, played, played.margin(settings.rules));
        }
    }

    #[inline]
    pub(super) fn count(&mut self, rows: Sides<usize>, played: &Played, settings: Settings) {
        self.remaining += usize::from(played.in_play);
        self.has_estimates |= played.is_estimate;
        let margin = played.margin(settings.rules);
        self.lines[rows.home].tally.count(Side::Home, played, margin);
        self.lines[rows.away].tally.count(Side::Away, played, margin);
        if !played.is_lost_by_both {
            let teams = rows.map(|row| self.lines[row].team);
            self.meetings.push(Meeting {
                teams,
                goals: played.goals,
                points: played.points,
                margin,
            });
        }
    }
}

pub(super) fn is_in_force(deduction: &Deduction, as_of: Option<Date>) -> bool {
    as_of.zip(deduction.date).is_none_or(|(last, date)| date <= last)
}
