//! How a tournament stands under one rule set, by name.

use super::knockout::{Decider, TieOutcome};
use super::results::State;
use super::{Plan, Resolution, Results, Settings, resolve};
use crate::model::shape::TieRef;
use crate::model::{Match, MatchId, Name, Side, Sides};
use crate::notice::Gaps;
use crate::sorting::Sorting;

pub struct Standing<'a> {
    pub plan: &'a Plan<'a>,
    pub(super) results: Results<'a>,
    pub resolution: Resolution,
    /// See [`Standing::heeding_record`].
    pub(super) heeds_record: bool,
    /// Its rules or its results are not the real ones.
    pub(super) is_what_if: bool,
}

/// Sides are the tie's own, which are those of its first match.
#[derive(Clone, Debug)]
pub struct TieResult {
    pub at: TieRef,
    pub teams: Sides<Option<Name>>,
    pub winner: Option<(Side, Decider)>,
    /// The score where it stopped: of the legs together, or of a replay.
    pub goals: Option<Sides<i64>>,
    pub aggregate: Option<Sides<i64>>,
    /// The match that settled it, or else the last one played, or else the first.
    pub decisive: MatchId,
    pub in_replay: bool,
    /// It was settled before the extra time that was really played.
    pub ends_at_90: bool,
}

impl TieResult {
    pub fn winner_name(&self) -> Option<&Name> {
        self.teams[self.winner?.0].as_ref()
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct TitleResult {
    pub name: Name,
    pub winner: Option<Name>,
    pub runner_up: Option<Name>,
    /// A table decides it, under points and tie-breakers that nobody chose.
    pub assumed: bool,
    /// Its stage's position in the shape.
    #[serde(skip)]
    pub stage: usize,
    #[serde(skip)]
    pub is_main: bool,
}

impl<'a> Standing<'a> {
    pub fn of(plan: &'a Plan<'a>, settings: Settings<'a>) -> Self {
        let results = Results::of(plan, settings);
        Self {
            resolution: resolve(plan, &results),
            plan,
            results,
            heeds_record: false,
            is_what_if: false,
        }
    }

    /// For real results under the tournament's own rules. If those are only assumed, the teams
    /// that play on are the ones that are through, whatever the tables say.
    pub fn heeding_record(self, is_so: bool) -> Self {
        Self {
            heeds_record: is_so && self.results.settings.rules.are_assumed,
            is_what_if: !is_so,
            ..self
        }
    }

    pub fn settings(&self) -> Settings<'a> {
        self.results.settings
    }

    pub(super) fn game(&self, index: usize) -> &'a Match {
        &self.plan.tournament.matches[index]
    }

    pub fn tie(&self, at: TieRef) -> Option<TieResult> {
        self.named_tie(at, self.resolution.tie(at)?)
    }

    pub(super) fn named_tie(&self, at: TieRef, outcome: &TieOutcome) -> Option<TieResult> {
        let tie = self.plan.tournament.shape.tie(at)?;
        Some(TieResult {
            at,
            teams: outcome.teams.map(|team| Some(self.plan.name(team?).clone())),
            winner: outcome.winner,
            goals: outcome.goals,
            aggregate: outcome.aggregate,
            decisive: outcome
                .decisive
                .map_or(tie.fixtures.first()?.game, |index| self.game(index).id),
            in_replay: outcome.in_replay,
            ends_at_90: outcome.ends_at_90,
        })
    }

    /// The goals that the rules count in each match that it took to settle a tie, by that match's sides.
    pub fn counted_goals(&self, tie: &TieResult) -> Vec<(MatchId, Sides<i64>)> {
        let (plan, mut all) = (&self.plan.stages[tie.at.stage].ties[tie.at.tie], Vec::new());
        for leg in plan.legs.iter().chain(&plan.replays) {
            let (id, State::Played(played)) =
                (self.game(leg.game).id, self.results.states[leg.game])
            else {
                continue;
            };
            let stops_early = id == tie.decisive && tie.ends_at_90;
            all.push((id, played.goals_at_90.filter(|_| stops_early).unwrap_or(played.goals)));
            if id == tie.decisive {
                break;
            }
        }
        all
    }

    /// Every tie that was not called off, stage by stage.
    pub fn ties(&self) -> Vec<TieResult> {
        let mut all = Vec::new();
        for (stage, round) in self.plan.tournament.shape.stages.iter().enumerate() {
            let live = round.ties().iter().enumerate().filter(|(_, tie)| !tie.is_called_off());
            all.extend(live.filter_map(|(tie, _)| self.tie(TieRef { stage, tie })));
        }
        all
    }

    /// What the rules lacked in scoring the matches of the tables, and in settling the ties.
    pub fn gaps(&self) -> Gaps {
        let (slug, mut gaps) = (&self.plan.tournament.info.slug, Gaps::default());
        self.results.table_gaps.iter().flatten().for_each(|lacked| gaps.absorb(slug, lacked));
        (0..self.plan.stages.len()).for_each(|stage| self.gaps_in_ties(stage, &mut gaps));
        gaps
    }

    /// What the rules lacked in the steps that it took to settle the ties of one stage.
    pub(super) fn gaps_in_ties(&self, stage: usize, gaps: &mut Gaps) {
        let slug = &self.plan.tournament.info.slug;
        for (tie, outcome) in
            self.plan.stages[stage].ties.iter().zip(&self.resolution.stages[stage].ties)
        {
            for leg in tie.legs.iter().chain(&tie.replays) {
                let lacked = &self.results.tie_gaps[leg.game];
                let is_decisive = outcome.decisive == Some(leg.game);
                let stops_early = is_decisive && outcome.ends_at_90;
                gaps.absorb(slug, if stops_early { &lacked.at_90 } else { &lacked.whole });
                if is_decisive {
                    break;
                }
            }
        }
    }

    /// Main titles first. One that is not yet won has no winner.
    pub fn titles(&self) -> Vec<TitleResult> {
        let tournament = self.plan.tournament;
        let mut titles = Vec::new();
        for outcome in &self.resolution.titles {
            let stage = &tournament.shape.stages[outcome.stage];
            let of_group =
                stage.groups().get(outcome.section).and_then(|group| group.title.as_ref());
            let of_tie = stage.ties().get(outcome.section).and_then(|tie| tie.title.as_ref());
            let own_name = of_group.or(of_tie).and_then(|title| title.name.as_ref());
            let played = &self.resolution.stages[outcome.stage];
            let second = match played.ties.get(outcome.section) {
                Some(tie) => tie.winner.and_then(|(side, _)| tie.teams[side.other()]),
                None => outcome.winner.and(played.tables[outcome.section].certain_at(2)),
            };
            titles.push(TitleResult {
                runner_up: second.map(|team| self.plan.name(team).clone()),
                assumed: of_group.is_some() && self.results.settings.rules.are_assumed,
                name: own_name.unwrap_or(&tournament.info.name).clone(),
                winner: outcome.winner.map(|team| self.plan.name(team).clone()),
                stage: outcome.stage,
                is_main: !stage.consolation,
            });
        }
        titles.order_by_key(|title| !title.is_main);
        titles
    }

    /// The winner of the main title. A season with two, such as Apertura and Clausura, has none.
    pub fn champion(&self) -> Option<Name> {
        let main: Vec<_> = self.titles().into_iter().filter(|title| title.is_main).collect();
        match main.as_slice() {
            [only] => only.winner.clone(),
            _ => None,
        }
    }
}
