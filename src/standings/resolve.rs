//! The one function from a shape, results and rules to tables, ties, qualifiers and titles.

use super::knockout::{TieOutcome, decide_tie};
use super::plan::{Plan, TablePlan, Team};
use super::qualifiers::{self, BestNext};
use super::ranking::Ranking;
use super::results::{Results, Settings, State};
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
    let (mut resolution, Results { states, settings, .. }) = (Resolution::default(), results);
    for (stage, planned) in plan.tournament.shape.stages.iter().zip(&plan.stages) {
        match &stage.format {
            StageFormat::Groups(groups) => {
                let rank = |(index, table): (usize, &TablePlan)| {
                    let blank = Ranking::of_teams(table, &table.teams);
                    resolution.rank(blank, (groups, index, table), plan, states, *settings)
                };
                let tables = planned.tables.iter().enumerate().map(rank).collect();
                resolution.close_groups(groups, tables, plan, *settings, |_| {});
            }
            StageFormat::Knockout(round) => {
                let away_goals = settings.counts_away_goals(round);
                let ties = planned.ties.iter().map(|tie| decide_tie(tie, states, away_goals));
                resolution.close_round(round, ties.collect());
            }
        }
    }
    if let (Some(table), Some((states, _))) = (&plan.overall, &results.overall) {
        let mut ranking = Ranking::of_teams(table, &table.teams);
        ranking.play(plan, table, states, *settings, None);
        resolution.overall = Some(ranking);
    }
    resolution
}

impl Settings<'_> {
    pub(super) fn counts_away_goals(&self, round: &Knockout) -> bool {
        self.rules.terms.knockout.away_goals.unwrap_or(round.away_goals)
    }
}

impl Resolution {
    #[inline]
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

    /// Plays one table of the next stage.
    pub(super) fn rank(
        &self,
        mut ranking: Ranking,
        (stage, index, table): (&Groups, usize, &TablePlan),
        plan: &Plan,
        states: &[State],
        settings: Settings,
    ) -> Ranking {
        carry_into(&mut ranking, stage.carry, &self.stages);
        ranking.play(plan, table, states, settings, stage.places_at_stake(index));
        ranking
    }

    /// Adds a stage of tables, with its titles and qualifiers. `split` may part next-placed teams
    /// that are level.
    pub(super) fn close_groups(
        &mut self,
        stage: &Groups,
        mut tables: Vec<Ranking>,
        plan: &Plan,
        settings: Settings,
        split: impl FnOnce(&mut Ranking),
    ) {
        for (index, table) in
            tables.iter().enumerate().filter(|(index, _)| stage.groups[*index].title.is_some())
        {
            let is_a_guess = settings.rules.are_assumed
                && !table.has_estimates
                && table.is_level_on_points_at_top();
            self.award(index, table.certain_at(1).filter(|_| !is_a_guess));
        }
        let mark = |places| qualifiers::mark(&mut tables, places, plan, settings, split);
        let best_next = stage.qualification.and_then(mark);
        self.stages.push(StageOutcome { tables, best_next, ties: Vec::new() });
    }

    /// Adds a knockout round, with its titles.
    pub(super) fn close_round(&mut self, round: &Knockout, ties: Vec<TieOutcome>) {
        for (index, outcome) in
            ties.iter().enumerate().filter(|(index, _)| round.ties[*index].title.is_some())
        {
            self.award(index, outcome.winning_team());
        }
        self.stages.push(StageOutcome { ties, ..StageOutcome::default() });
    }

    /// Records a title of the stage that is being played.
    fn award(&mut self, section: usize, winner: Option<Team>) {
        self.titles.push(TitleOutcome { stage: self.stages.len(), section, winner });
    }
}

/// Starts each team from its last table, whose meetings go on counting for head-to-head.
pub(super) fn carry_into(ranking: &mut Ranking, carry: Carry, stages: &[StageOutcome]) {
    if carry == Carry::None {
        return;
    }
    let mut waiting: Vec<usize> = (0..ranking.lines.len()).collect();
    for earlier in stages.iter().rev().flat_map(|stage| &stage.tables) {
        let before = waiting.len();
        waiting.retain(|&row| {
            let line = &mut ranking.lines[row];
            let Some(old) = earlier.line(line.team) else { return true };
            line.tally = old.tally.carried_on(carry);
            false
        });
        if waiting.len() < before {
            ranking.remaining += earlier.remaining;
            ranking.has_estimates |= earlier.has_estimates;
            ranking.meetings.extend(&earlier.meetings);
        }
    }
}
