//! The one function from a shape, results and rules to tables, ties, qualifiers and titles.

use super::knockout::{TieOutcome, settle};
use super::plan::{Plan, StagePlan, Team};
use super::qualifiers::{self, BestNext};
use super::ranking::Ranking;
use super::results::Results;
use super::tally::Cards;
use crate::model::Carry;
use crate::model::shape::{Groups, Knockout, StageFormat, TieRef};

#[derive(Clone, Debug, Default)]
pub struct Resolution {
    /// In step with the shape's stages.
    pub stages: Vec<StageOutcome>,
    pub overall: Option<Ranking>,
    /// In the order of their stages.
    pub titles: Vec<TitleOutcome>,
}

/// In step with a stage's groups, and with its ties.
#[derive(Clone, Debug, Default)]
pub struct StageOutcome {
    pub tables: Vec<Ranking>,
    pub best_next: Option<BestNext>,
    pub ties: Vec<TieOutcome>,
}

#[derive(Clone, Copy, Debug)]
pub struct TitleOutcome {
    pub stage: usize,
    /// The group or the tie that decides it.
    pub section: usize,
    pub winner: Option<Team>,
}

pub fn resolve(plan: &Plan, results: &Results) -> Resolution {
    let mut resolution = Resolution::default();
    for (stage, stage_plan) in plan.tournament.shape.stages.iter().zip(&plan.stages) {
        let outcome = match &stage.format {
            StageFormat::Groups(groups) => {
                resolution.play_groups(groups, stage_plan, plan, results)
            }
            StageFormat::Knockout(round) => resolution.play_round(round, stage_plan, results),
        };
        resolution.stages.push(outcome);
    }
    if let (Some(table), Some((states, _))) = (&plan.overall, &results.overall) {
        let mut ranking = Ranking::of_teams(table);
        ranking.play(plan, table, states, results.settings);
        resolution.overall = Some(ranking);
    }
    resolution
}

impl Resolution {
    pub fn tie(&self, at: TieRef) -> Option<&TieOutcome> {
        self.stages.get(at.stage)?.ties.get(at.tie)
    }

    /// Whether a tie came down to fair play, with cards that were left in the database.
    pub fn needs_cards(&self) -> bool {
        let of_stages = self.stages.iter().flat_map(|stage| {
            stage.tables.iter().chain(stage.best_next.as_ref().map(|best| &best.ranking))
        });
        let mut lines = of_stages.chain(&self.overall).flat_map(|table| &table.lines);
        lines.any(|line| line.wants_cards == Some(Cards::Unread))
    }

    fn play_groups(
        &mut self,
        stage: &Groups,
        planned: &StagePlan,
        plan: &Plan,
        results: &Results,
    ) -> StageOutcome {
        let mut tables = Vec::with_capacity(planned.tables.len());
        for (index, (group, table)) in stage.groups.iter().zip(&planned.tables).enumerate() {
            let mut ranking = Ranking::of_teams(table);
            if stage.carry != Carry::None {
                self.carry_into(&mut ranking, stage.carry);
            }
            ranking.play(plan, table, &results.states, results.settings);
            if group.title.is_some() {
                let is_a_guess =
                    results.settings.rules.are_assumed && ranking.is_level_on_points_at_top();
                self.award(index, ranking.certain_at(1).filter(|_| !is_a_guess));
            }
            tables.push(ranking);
        }
        let mark = |places| qualifiers::mark(&mut tables, places, plan, results.settings);
        let best_next = stage.qualification.and_then(mark);
        StageOutcome { tables, best_next, ties: Vec::new() }
    }

    /// Starts each team from its last table, whose meetings go on counting for head-to-head.
    fn carry_into(&self, ranking: &mut Ranking, carry: Carry) {
        let mut waiting: Vec<usize> = (0..ranking.lines.len()).collect();
        for earlier in self.stages.iter().rev().flat_map(|stage| &stage.tables) {
            let before = waiting.len();
            waiting.retain(|&row| {
                let line = &mut ranking.lines[row];
                let Some(old) = earlier.line(line.team) else { return true };
                line.tally = old.tally.carried_on(carry);
                false
            });
            if waiting.len() < before {
                ranking.remaining += earlier.remaining;
                ranking.meetings.extend(&earlier.meetings);
            }
        }
    }

    fn play_round(
        &mut self,
        round: &Knockout,
        planned: &StagePlan,
        results: &Results,
    ) -> StageOutcome {
        let away_goals =
            results.settings.rules.terms.knockout.away_goals.unwrap_or(round.away_goals);
        let mut ties = Vec::with_capacity(planned.ties.len());
        for (index, (tie, tie_plan)) in round.ties.iter().zip(&planned.ties).enumerate() {
            let outcome = settle(tie, tie_plan, &results.states, away_goals);
            if tie.title.is_some() {
                self.award(index, outcome.winning_team());
            }
            ties.push(outcome);
        }
        StageOutcome { ties, ..StageOutcome::default() }
    }

    /// Records a title of the stage that is being played.
    fn award(&mut self, section: usize, winner: Option<Team>) {
        self.titles.push(TitleOutcome { stage: self.stages.len(), section, winner });
    }
}
