//! How few goals would have put a team through.

use super::plan::{TableGame, TablePlan, Team};
use super::qualifiers;
use super::ranking::Ranking;
use super::resolve::carry_into;
use super::results::{Played, State};
use super::standing::Standing;
use crate::limits::GOALS_PER_TEAM;
use crate::model::{Match, Side};
use crate::notice::Gaps;
use crate::rules::Span;
use crate::sorting::Sorting;

/// The fewest extra goals in one match, and the opponents against whom they would have done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shortfall {
    pub goals: u16,
    pub against: Vec<Team>,
}

impl Standing<'_> {
    /// Whether the tables put a team through its group. A tie that nothing splits does not.
    pub fn puts_through(&self, stage: usize, group: usize, team: Team) -> bool {
        is_through(&self.resolution.stages[stage].tables[group], team)
    }

    /// Whether the rules lacked a fact in some match that bears on who goes through from a group.
    pub fn lacks_facts(&self, stage: usize, group: usize) -> bool {
        let gaps = &self.results.table_gaps[stage];
        match self.resolution.stages[stage].best_next {
            Some(_) => gaps.iter().any(|gaps| !gaps.is_empty()),
            None => !gaps[group].is_empty(),
        }
    }

    /// `None` if no number of goals in one match would have been enough.
    pub fn shortfall(&self, stage: usize, group: usize, team: Team) -> Option<Shortfall> {
        let table = &self.plan.stages[stage].tables[group];
        let row = table.teams.iter().position(|&other| other == team)?;
        let mut states = self.results.states.clone();
        let mut best: Option<Shortfall> = None;
        for entry in &table.games {
            let Some((rows, side)) = entry.rows.and_then(|rows| Some((rows, rows.side_of(&row)?)))
            else {
                continue;
            };
            let mut is_enough = |goals: u16| {
                let Some(state) = self.with_more_goals(entry, side, goals) else { return false };
                let real = std::mem::replace(&mut states[entry.game], state);
                let is_enough = self.goes_through((stage, group, table), &states, team);
                states[entry.game] = real;
                is_enough
            };
            // More goals can undo a tie that it would have won, so a rout that fails rules out
            // only the numbers past every gap in the table.
            let most = if is_enough(GOALS_PER_TEAM) {
                GOALS_PER_TEAM
            } else {
                self.widest_gap(stage, group)
            };
            let most = best.as_ref().map_or(most, |best| best.goals.min(most));
            let Some(goals) = (1..=most).find(|&goals| is_enough(goals)) else { continue };
            let mut against =
                best.filter(|best| best.goals == goals).map_or(Vec::new(), |best| best.against);
            against.push(table.teams[rows[side.other()]]);
            against.order();
            against.dedup();
            best = Some(Shortfall { goals, against });
        }
        best
    }

    fn widest_gap(&self, stage: usize, group: usize) -> u16 {
        let lines = self.resolution.stages[stage].tables[group].lines.iter();
        let busiest = lines.map(|line| line.tally.goals_for + line.tally.goals_against).max();
        busiest.unwrap_or(0).min(GOALS_PER_TEAM.into()) as u16 + 1
    }

    /// Nothing is known of the extra goals, so they meet no rule's condition.
    fn with_more_goals(&self, entry: &TableGame, side: Side, goals: u16) -> Option<State> {
        let (real, settings) = (self.game(entry.game), self.results.settings);
        let State::Played(played) = self.results.states[entry.game] else { return None };
        let mut score = real.score.filter(|_| real.status.events_count())?;
        score[side] += goals;
        let game = Match { score: Some(score), shootout: None, ..real.clone() };
        let span = if entry.is_play_off { Span::Decider } else { Span::Table };
        let scored = settings.rules.score(&game, span, settings.assume, &mut Gaps::default())?;
        Some(State::Played(Played {
            fair_play: played.fair_play,
            card_points: played.card_points,
            cards: played.cards,
            ..super::results::played(&game, &scored)
        }))
    }

    fn goes_through(
        &self,
        (stage, group, table): (usize, usize, &TablePlan),
        states: &[State],
        team: Team,
    ) -> bool {
        let (plan, settings) = (self.plan, self.results.settings);
        let Some(groups) = plan.tournament.shape.stages[stage].as_groups() else { return false };
        let Some(places) = groups.qualification else { return false };
        let mut ranking = Ranking::of_teams(table, &table.teams);
        carry_into(&mut ranking, groups.carry, &self.resolution.stages[..stage]);
        ranking.play(plan, table, states, settings, groups.places_at_stake(group));
        let rivals = self.resolution.stages[stage].tables.iter().enumerate();
        let rivals = rivals.filter(|(other, _)| *other != group && places.best_next > 0);
        let mut tables: Vec<Ranking> =
            [ranking].into_iter().chain(rivals.map(|(_, other)| other.clone())).collect();
        qualifiers::mark(&mut tables, places, plan, settings, |_| {});
        is_through(&tables[0], team)
    }
}

fn is_through(table: &Ranking, team: Team) -> bool {
    table.line(team).is_some_and(|line| line.advances == Some(true))
}
