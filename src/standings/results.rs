//! Every match of a tournament, scored once under one rule set.

use super::fair_play::{Offence, offences};
use super::plan::{Plan, TablePlan, TieGame, TiePlan};
use super::tally::Cards;
use crate::model::{Date, EventKind, Match, Name, Side, Sides, Status};
use crate::notice::{Gaps, Missing, Unit};
use crate::rules::{Assume, ExtraTime, Rules, Scored, Span};

#[derive(Clone, Copy)]
pub struct Settings<'a> {
    pub rules: &'a Rules,
    pub assume: Assume,
    /// Count only what was played by the end of this day.
    pub as_of: Option<Date>,
}

impl<'a> Settings<'a> {
    pub fn under(rules: &'a Rules) -> Self {
        Self { rules, assume: Assume::No, as_of: None }
    }

    pub fn includes(&self, game: &Match) -> bool {
        self.as_of.is_none_or(|last| game.date.is_some_and(|date| date <= last))
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) enum State {
    #[default]
    ToCome,
    CalledOff,
    Played(Played),
}

impl State {
    /// Whether it is still to be played, or to be finished.
    pub fn is_pending(&self) -> bool {
        matches!(self, Self::ToCome | Self::Played(Played { in_play: true, .. }))
    }
}

/// All that ranking needs of a result, whether it was recorded or made up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Played {
    pub goals: Sides<i64>,
    /// Set where extra time was played because the tie was level then.
    pub goals_at_90: Option<Sides<i64>>,
    pub extra_time: bool,
    pub shootout_winner: Option<Side>,
    /// With the bonus points.
    pub points: Sides<i64>,
    pub bonus_points: Sides<i64>,
    pub fair_play: Sides<i64>,
    pub card_points: Sides<i64>,
    pub cards: Cards,
    pub in_play: bool,
    pub is_lost_by_both: bool,
    /// It was drawn by chance.
    pub is_estimate: bool,
}

impl Played {
    /// By how many the home team won, as far as that counts towards a goal difference.
    #[inline]
    pub fn margin(&self, rules: &Rules) -> i64 {
        let cap = rules.terms.goal_difference_cap.map_or(i64::MAX, i64::from);
        (self.goals.home - self.goals.away).clamp(-cap, cap)
    }

    pub fn swapped_if(self, swap: bool) -> Self {
        Self {
            goals: self.goals.swapped_if(swap),
            goals_at_90: self.goals_at_90.map(|goals| goals.swapped_if(swap)),
            shootout_winner: self
                .shootout_winner
                .map(|side| if swap { side.other() } else { side }),
            points: self.points.swapped_if(swap),
            bonus_points: self.bonus_points.swapped_if(swap),
            fair_play: self.fair_play.swapped_if(swap),
            card_points: self.card_points.swapped_if(swap),
            ..self
        }
    }
}

/// What scoring one match of a tie lacked: over all of it, and over its first 90 minutes.
#[derive(Clone, Default)]
pub(super) struct TieGaps {
    pub whole: Gaps,
    pub at_90: Gaps,
}

#[derive(Clone)]
pub struct Results<'a> {
    pub settings: Settings<'a>,
    /// In step with the tournament's matches, as `tie_gaps` is.
    pub(super) states: Vec<State>,
    pub(super) tie_gaps: Vec<TieGaps>,
    /// By stage, then by group.
    pub(super) table_gaps: Vec<Vec<Gaps>>,
    /// An overall record counts even knockout matches as a table's, so it is scored apart.
    pub(super) overall: Option<(Vec<State>, Gaps)>,
}

impl<'a> Results<'a> {
    pub fn of(plan: &Plan, settings: Settings<'a>) -> Self {
        let size = plan.tournament.matches.len();
        let scorer = Scorer { plan, settings };
        let mut states = vec![State::ToCome; size];
        let mut tie_gaps = vec![TieGaps::default(); size];
        let mut table_gaps = Vec::new();
        for stage in &plan.stages {
            table_gaps
                .push(stage.tables.iter().map(|table| scorer.table(table, &mut states)).collect());
            stage.ties.iter().for_each(|tie| scorer.tie(tie, &mut states, &mut tie_gaps));
        }
        let overall = plan.overall.as_ref().map(|table| {
            let mut states = vec![State::ToCome; size];
            let gaps = scorer.table(table, &mut states);
            (states, gaps)
        });
        Self { settings, states, tie_gaps, table_gaps, overall }
    }
}

struct Scorer<'a> {
    plan: &'a Plan<'a>,
    settings: Settings<'a>,
}

impl Scorer<'_> {
    fn score(&self, game: &Match, span: Span, gaps: &mut Gaps) -> Option<Scored> {
        let Settings { rules, assume, .. } = self.settings;
        self.settings.includes(game).then(|| rules.score(game, span, assume, gaps))?
    }

    fn unplayed(&self, game: &Match) -> State {
        let is_still_on =
            game.status.is_pending() && !self.plan.tournament.info.facts().is_cut_short;
        let is_to_come = is_still_on || !self.settings.includes(game);
        if is_to_come { State::ToCome } else { State::CalledOff }
    }

    fn table(&self, table: &TablePlan, states: &mut [State]) -> Gaps {
        let mut gaps = Gaps::default();
        for entry in &table.games {
            let game = &self.plan.tournament.matches[entry.game];
            let span = if entry.is_play_off { Span::Decider } else { Span::Table };
            states[entry.game] = match self.score(game, span, &mut gaps) {
                Some(scored) => {
                    let offences = Sides::each(|side| offences(game, side));
                    let cost = |scale: fn(&Offence) -> i64| {
                        Sides::each(|side| offences[side].iter().map(scale).sum())
                    };
                    State::Played(Played {
                        fair_play: cost(|offence| offence.fair_play()),
                        card_points: cost(|offence| offence.card_points()),
                        cards: self.cards_of(game),
                        ..played(game, &scored)
                    })
                }
                None => self.unplayed(game),
            };
        }
        gaps
    }

    fn cards_of(&self, game: &Match) -> Cards {
        let are_unread =
            EventKind::CARDS.iter().any(|kind| self.plan.tournament.unread.contains(kind));
        match game.records.cards || game.status == Status::Awarded {
            false => Cards::Unrecorded,
            true if are_unread => Cards::Unread,
            true => Cards::Known,
        }
    }

    fn tie(&self, tie: &TiePlan, states: &mut [State], gaps: &mut [TieGaps]) {
        let mut score = |leg: &TieGame, earlier: Sides<i64>| {
            let game = &self.plan.tournament.matches[leg.game];
            states[leg.game] =
                self.tie_game(game, earlier.swapped_if(leg.reversed), &mut gaps[leg.game]);
        };
        for (index, leg) in tie.legs.iter().enumerate() {
            score(leg, self.plan.real_aggregate(&tie.legs[..index]));
        }
        tie.replays.iter().for_each(|replay| score(replay, Sides::default()));
    }

    /// `earlier` is the real score of the tie's earlier legs, by this match's sides.
    fn tie_game(&self, game: &Match, earlier: Sides<i64>, gaps: &mut TieGaps) -> State {
        let Some(scored) = self.score(game, Span::Decider, &mut gaps.whole) else {
            return self.unplayed(game);
        };
        let mut played = played(game, &scored);
        played.extra_time &= self.settings.rules.terms.knockout.extra_time != Some(ExtraTime::None);
        // The old records of nations give the last score, and do not say whether it took extra time.
        let is_cut = self
            .settings
            .rules
            .terms
            .knockout
            .extra_time
            .is_some_and(|kind| kind != ExtraTime::Full);
        let may_have_gone_on = self.plan.tournament.info.is_of_nations()
            && game.extra_time.is_none()
            && !played.extra_time;
        if is_cut && may_have_gone_on {
            for _ in 0..game.untimed_goals() {
                gaps.whole
                    .add(&Name::known("extra time"), Missing::Time, Unit::Goal, || game.pairing());
            }
        }
        match (game.regulation_score(), scored.firings.first()) {
            (Some(early), _)
                if played.extra_time && (earlier + early.map(i64::from)).leader().is_none() =>
            {
                played.goals_at_90 =
                    self.score(game, Span::Regulation, &mut gaps.at_90).map(|early| early.goals);
            }
            // Without the score at 90 minutes, a changed goal may or may not have ended it there.
            (None, Some(firing)) => {
                for _ in 0..game.untimed_goals() {
                    gaps.whole.add(&firing.rule, Missing::Time, Unit::Goal, || game.pairing());
                }
            }
            _ => {}
        }
        State::Played(played)
    }
}

pub(super) fn played(game: &Match, scored: &Scored) -> Played {
    Played {
        goals: scored.goals,
        extra_time: game.went_to_extra_time(),
        shootout_winner: game.shootout.map(|shootout| shootout.winner),
        points: scored.points,
        bonus_points: scored.bonus_points,
        in_play: game.status == Status::InPlay,
        is_lost_by_both: game.is_lost_by_both(),
        ..Played::default()
    }
}
