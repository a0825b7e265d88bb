//! Who wins a knockout tie. Only steps that really took place are available, so it may be nobody.

use super::plan::{Team, TieGame, TiePlan};
use super::results::{Played, State};
use crate::model::shape::Ruling;
use crate::model::{Absent, Match, Side, Sides, keywords};

keywords! {
    Decider, "decider" {
        NormalTime = "normal_time",
        Aggregate = "aggregate",
        AwayGoals = "away_goals",
        ExtraTime = "extra_time",
        Shootout = "shootout",
        /// The other side did not play.
        Walkover = "walkover",
        /// By a ruling, whose reason may or may not be recorded.
        Otherwise = "otherwise",
    }
}

/// Sides are the tie's own, which are those of its first match.
#[derive(Clone, Copy, Debug, Default)]
pub struct TieOutcome {
    /// Who really play it.
    pub teams: Sides<Option<Team>>,
    pub winner: Option<(Side, Decider)>,
    /// The score where it stopped: of the legs together, or of a replay.
    pub goals: Option<Sides<i64>>,
    /// The legs played so far, in a tie of several.
    pub aggregate: Option<Sides<i64>>,
    /// The index of the match that settled it, or else of the last one played.
    pub decisive: Option<usize>,
    pub in_replay: bool,
    /// It was settled before the extra time that was really played.
    pub ends_at_90: bool,
    /// Everything on record has been played, and it is still level.
    pub is_deadlocked: bool,
    pub absent: Option<Absent>,
}

impl TieOutcome {
    #[inline]
    pub fn winning_team(&self) -> Option<Team> {
        self.teams[self.winner?.0]
    }

    #[inline]
    pub fn losing_team(&self) -> Option<Team> {
        self.teams[self.winner?.0.other()]
    }

    /// The outcome once a side, or both, will not play.
    pub(super) fn lost_by(self, absent: Absent) -> Self {
        let winner = absent.present().map(|side| (side, Decider::Walkover));
        Self { winner, absent: Some(absent), is_deadlocked: false, ..self }
    }
}

#[inline]
pub(super) fn decide_tie(plan: &TiePlan, states: &[State], away_goals: bool) -> TieOutcome {
    let mut outcome = TieOutcome { teams: plan.teams, ..TieOutcome::default() };
    let mut is_over = outcome.play(&plan.legs, plan.due, states, away_goals && plan.due == 2);
    outcome.aggregate = outcome.goals.filter(|_| plan.due > 1);
    for (step, replay) in plan.replays.iter().enumerate() {
        if step < plan.steps_set_aside {
            outcome.winner = None;
        }
        if !is_over || outcome.winner.is_some() {
            break;
        }
        is_over = outcome.play(std::slice::from_ref(replay), 1, states, false);
        outcome.in_replay |= outcome.decisive == Some(replay.game);
    }
    outcome.is_deadlocked = is_over && outcome.winner.is_none() && outcome.goals.is_some();
    let is_reached = |leg: &TieGame| !matches!(states[leg.game], State::ToCome);
    if let Some(absent) = plan.absent.filter(|_| plan.legs.iter().any(is_reached)) {
        outcome = outcome.lost_by(absent);
    }
    if let Some(ruling) =
        plan.ruling.filter(|ruling| ruling.overrides_play || outcome.is_deadlocked)
    {
        outcome.winner = Some((ruling.winner, Decider::Otherwise));
        (outcome.absent, outcome.is_deadlocked) = (None, false);
    }
    outcome
}

/// Who came out ahead in the meetings of two teams, before it is known which of them are legs or
/// under what rules they were played. The sides are those of the first.
pub fn winner_as_played(meetings: &[&Match]) -> Option<Side> {
    let first = meetings.first()?;
    let (mut plan, mut states) = (TiePlan::default(), Vec::new());
    for game in meetings {
        let leg = TieGame { game: states.len(), reversed: game.teams != first.teams };
        if let Some(decision) = &game.decision {
            let winner = leg.side_of_tie(decision.winner);
            plan.ruling = Some(Ruling { winner, overrides_play: true, is_recorded: true });
        }
        if let Some(score) = game.result() {
            let shootout_winner = game.shootout.map(|shootout| shootout.winner);
            let goals = score.map(i64::from);
            states.push(State::Played(Played { goals, shootout_winner, ..Played::default() }));
            plan.legs.push(leg);
        }
    }
    plan.due = plan.legs.len().try_into().ok()?;
    decide_tie(&plan, &states, false).winner.map(|(side, _)| side)
}

/// The goals of some legs, by the tie's sides.
#[derive(Clone, Copy, Default)]
struct Total {
    goals: Sides<i64>,
    away_goals: Sides<i64>,
}

impl Total {
    #[inline]
    fn with(mut self, leg: TieGame, goals: Sides<i64>) -> Self {
        self.goals = self.goals + goals.swapped_if(leg.reversed);
        self.away_goals[leg.side_of_tie(Side::Away)] += goals.away;
        self
    }

    #[inline]
    fn winner(self, on_goals: Decider, away_goals: bool) -> Option<(Side, Decider)> {
        match (self.goals.leader(), self.away_goals.leader()) {
            (Some(side), _) => Some((side, on_goals)),
            (None, Some(side)) if away_goals => Some((side, Decider::AwayGoals)),
            (None, _) => None,
        }
    }
}

impl TieOutcome {
    /// Plays matches that count together, of which there should be `due`. False if more is to come.
    #[inline]
    fn play(&mut self, games: &[TieGame], due: u8, states: &[State], away_goals: bool) -> bool {
        let mut earlier = Total::default();
        for (number, &leg) in (1..).zip(games) {
            let State::Played(played) = &states[leg.game] else { return false };
            self.decisive = Some(leg.game);
            self.goals = Some(earlier.with(leg, played.goals).goals);
            if played.in_play {
                return false;
            } else if number == due {
                let on_goals = if due > 1 { Decider::Aggregate } else { Decider::NormalTime };
                self.finish(leg, played, earlier, on_goals, away_goals);
                return true;
            }
            earlier = earlier.with(leg, played.goals);
        }
        false
    }

    /// The last leg: its 90 minutes, then extra time and the shoot-out, if they were played.
    #[inline]
    fn finish(
        &mut self,
        leg: TieGame,
        played: &Played,
        earlier: Total,
        on_goals: Decider,
        away_goals: bool,
    ) {
        if let Some(early) = played.goals_at_90.map(|goals| earlier.with(leg, goals))
            && let Some(winner) = early.winner(on_goals, away_goals)
        {
            (self.winner, self.goals, self.ends_at_90) = (Some(winner), Some(early.goals), true);
            return;
        }
        let on_goals = if played.extra_time { Decider::ExtraTime } else { on_goals };
        let on_penalties =
            played.shootout_winner.map(|side| (leg.side_of_tie(side), Decider::Shootout));
        self.winner = earlier.with(leg, played.goals).winner(on_goals, away_goals).or(on_penalties);
    }
}
