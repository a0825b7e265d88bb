//! Scoring one match: value the goals, add bonus goals, decide the result, award the points.

use foldhash::HashSet;

use super::condition::Truth;
use super::happenings::{Happening, happenings, most_together, was_behind};
use super::{Bonus, Condition, Effect, Outcome, Quota, Reward, Rule, Rules, Trigger};
use crate::model::{
    Absent, Clock, Event, EventKind, Ground, Halves, Listing, Match, Name, Records, Score, Side,
    Sides, Status, TimeRange, keywords,
};
use crate::notice::{Gaps, Missing, Unit};

keywords! {
    /// What to take an unknown for. It is reported either way.
    #[derive(Default)]
    Assume, "assumption" { Yes = "yes", #[default] No = "no" }
}

/// What to score, and what for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// All of the match, for a table.
    Table,
    /// All of the match, only to find its winner: rules that just give points are passed over.
    Decider,
    /// The first 90 minutes, only to find the winner.
    Regulation,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Worth(i64),
    /// The points for the result, in place of the usual.
    Points(i64),
    Bonus(Bonus),
}

/// One rule taking effect once.
#[derive(Clone, Debug, PartialEq)]
pub struct Firing {
    pub rule: Name,
    pub side: Side,
    /// The index of the event that set it off, if one listed event did.
    pub event: Option<usize>,
    pub change: Change,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scored {
    pub goals: Sides<i64>,
    /// With the bonus points.
    pub points: Sides<i64>,
    pub bonus_points: Sides<i64>,
    pub firings: Vec<Firing>,
}

impl Rules {
    /// `None` if the match has no result that counts. What could not be decided goes to `gaps`.
    pub fn score(
        &self,
        game: &Match,
        span: Span,
        assume: Assume,
        gaps: &mut Gaps,
    ) -> Option<Scored> {
        match game.forfeit.filter(|_| game.result().is_some()).map(|forfeit| forfeit.by) {
            Some(Absent::Both) => Some(Scored::default()),
            Some(by) => {
                Some(self.score_bare(by.score(self.forfeit_score()), game.listing.ground, span))
            }
            None if span == Span::Decider => self.score_decider(game, assume, gaps),
            None => self.score_as_played(game, span, assume, gaps),
        }
    }

    pub(super) fn score_as_played(
        &self,
        game: &Match,
        span: Span,
        assume: Assume,
        gaps: &mut Gaps,
    ) -> Option<Scored> {
        let full = game.result()?;
        let real = if span == Span::Regulation { game.regulation_score()? } else { full };
        let goals = Sides::each(|side| i64::from(real[side]));
        let mut scorer = Scorer {
            game,
            assume,
            gaps,
            reported: HashSet::default(),
            scored: Scored { goals, ..Scored::default() },
        };

        let unlisted = Side::BOTH.map(|side| Event::new(EventKind::Goal, side));
        let mut all = Vec::new();
        if game.status.events_count() && self.event_kinds().next().is_some() {
            all = happenings(game, span, &unlisted);
            scorer.value_goals(&self.extras, &mut all);
            for rule in &self.extras {
                if span == Span::Table || rule.effect.changes_goals() {
                    scorer.give_bonuses(rule, &all);
                }
            }
        }
        if span == Span::Table {
            Side::BOTH.into_iter().for_each(|side| scorer.award_points(self, side, &all));
        }
        Some(scorer.scored)
    }

    /// Whether these rules make every ordinary goal at this time worthless, whoever scores it.
    pub fn voids_goals_at(&self, time: Clock, halves: Halves) -> bool {
        let goal = Event::ordinary_goal(Side::Home, time);
        self.extras.iter().any(|rule| match &rule.effect {
            Effect::Factor { condition, factor: 0 } => {
                condition.team.is_empty()
                    && condition.test(&goal, time.range(), halves) == Truth::Yes
            }
            _ => false,
        })
    }

    /// What a score earns by itself, as that of a forfeit or of a match that was never played: its
    /// goals meet no condition.
    pub fn score_bare(&self, score: Score, ground: Option<Ground>, span: Span) -> Scored {
        let game = Match {
            status: Status::Finished,
            score: Some(score),
            extra_time: Some(false),
            records: Records::ALL,
            listing: Listing { ground, ..Listing::default() },
            ..Match::default()
        };
        self.score_as_played(&game, span, Assume::No, &mut Gaps::default()).unwrap_or_default()
    }
}

type Candidate<'a> = (Happening<'a>, Truth);

struct Scorer<'a> {
    game: &'a Match,
    assume: Assume,
    gaps: &'a mut Gaps,
    /// Rules may share a name, and must not then count the same happening, or match, twice.
    reported: HashSet<(&'a Name, Missing, Option<usize>)>,
    scored: Scored,
}

impl<'a> Scorer<'a> {
    fn takes(&self, truth: Truth) -> bool {
        truth == Truth::Yes || truth != Truth::No && self.assume == Assume::Yes
    }

    fn report(&mut self, rule: &'a Name, (happening, truth): Candidate) {
        let unit = match happening.event.kind {
            EventKind::Goal => Unit::Goal,
            EventKind::PenaltySave => Unit::Save,
            EventKind::Booking | EventKind::RedCard => Unit::Card,
        };
        for missing in truth.missing() {
            let example = || format!("{} in {}", happening.event.label(), self.game.pairing());
            if self.reported.insert((rule, missing, Some(happening.serial))) {
                self.gaps.add(rule, missing, unit, example);
            }
        }
    }

    fn value_goals(&mut self, rules: &'a [Rule], happenings: &mut [Happening]) {
        for goal in happenings.iter_mut().filter(|happening| happening.event.is_goal()) {
            let mut winner: Option<(&Name, i64)> = None;
            for rule in rules {
                let Effect::Factor { condition, factor } = &rule.effect else { continue };
                if !condition.admits_team(&self.game.teams[goal.event.side]) {
                    continue;
                }
                let truth = condition.test(goal.event, goal.when, self.game.halves);
                self.report(&rule.name, (*goal, truth));
                let beats = |(_, best): (&Name, i64)| best != 0 && (*factor == 0 || *factor > best);
                if self.takes(truth) && winner.is_none_or(beats) {
                    winner = Some((&rule.name, *factor));
                }
            }
            if let Some((rule, factor)) = winner {
                goal.worth = factor;
                self.fire(rule, goal.event.side, goal.index, Change::Worth(factor));
            }
        }
    }

    fn give_bonuses(&mut self, rule: &'a Rule, happenings: &[Happening]) {
        let (Effect::Each { trigger, condition, bonus, .. }
        | Effect::Once { trigger, condition, bonus, .. }) = &rule.effect
        else {
            return;
        };
        let kind = trigger.kinds()[0];
        let game = self.game;
        let sides = Side::BOTH.into_iter().filter(|&side| condition.admits_team(&game.teams[side]));
        if !game.records.covers(kind) && sides.clone().next().is_some() {
            let missing =
                if kind == EventKind::PenaltySave { Missing::Saves } else { Missing::Cards };
            if self.reported.insert((&rule.name, missing, None)) {
                self.gaps.add(&rule.name, missing, Unit::Match, || self.game.pairing());
            }
        }
        for side in sides {
            let counted = if *trigger == Trigger::CleanSheet { side.other() } else { side };
            let candidates = self.candidates(*trigger, condition, counted, happenings);
            let change = Change::Bonus(*bonus);
            match rule.effect {
                Effect::Each { max_times, .. } => {
                    for event in self.each(&rule.name, &candidates, max_times) {
                        self.fire(&rule.name, side, event, change);
                    }
                }
                Effect::Once { quota, .. } => {
                    let met = match self.quota_met(&rule.name, &candidates, quota) {
                        Some(met) => met != (*trigger == Trigger::CleanSheet),
                        None => self.assume == Assume::Yes,
                    };
                    if met {
                        self.fire(&rule.name, side, None, change);
                    }
                }
                _ => {}
            }
        }
    }

    /// One side's events that meet the condition, or may.
    fn candidates<'h>(
        &self,
        trigger: Trigger,
        condition: &Condition,
        side: Side,
        happenings: &[Happening<'h>],
    ) -> Vec<Candidate<'h>> {
        let judge = |happening: &Happening<'h>| {
            let Happening { event, index, when, .. } = *happening;
            if event.side != side || !trigger.kinds().contains(&event.kind) {
                return None;
            }
            let is_trigger = match (trigger, event.kind, index) {
                (Trigger::SendingOff, EventKind::Booking, Some(index)) => {
                    Truth::of(self.game.is_second_booking(index), Missing::Player)
                }
                // A rule about red cards needs the bookings only to tell which reds are straight.
                (Trigger::RedCard, ..) | (_, EventKind::RedCard, _)
                    if !self.game.is_straight_red(event) =>
                {
                    Truth::No
                }
                _ => Truth::Yes,
            };
            let truth = is_trigger.and(condition.test(event, when, self.game.halves));
            (truth != Truth::No).then_some((*happening, truth))
        };
        happenings.iter().filter_map(judge).collect()
    }

    /// The events that each earn the bonus.
    fn each(
        &mut self,
        rule: &'a Name,
        candidates: &[Candidate],
        max_times: Option<usize>,
    ) -> Vec<Option<usize>> {
        let cap = max_times.unwrap_or(usize::MAX);
        if candidates.iter().filter(|(_, truth)| *truth == Truth::Yes).count() < cap {
            candidates.iter().for_each(|&candidate| self.report(rule, candidate));
        }
        let taken = candidates.iter().filter(|(_, truth)| self.takes(*truth));
        taken.take(cap).map(|(happening, _)| happening.index).collect()
    }

    /// `None`, with the gaps reported, if the answer hangs on what is unknown.
    fn quota_met(
        &mut self,
        rule: &'a Name,
        candidates: &[Candidate],
        quota: Quota,
    ) -> Option<bool> {
        let halves = self.game.halves;
        let times = |certain_only: bool| -> Vec<TimeRange> {
            let kept = candidates.iter().filter(|(_, truth)| !certain_only || *truth == Truth::Yes);
            kept.map(|(happening, _)| happening.when).collect()
        };
        if most_together(&times(true), halves, quota.within_minutes, true) >= quota.at_least {
            return Some(true);
        }
        if most_together(&times(false), halves, quota.within_minutes, false) < quota.at_least {
            return Some(false);
        }
        for &(happening, truth) in candidates {
            let exact = quota.within_minutes.is_none() || happening.when.from == happening.when.to;
            let timing = Truth::of(exact.then_some(true), Missing::Time);
            self.report(rule, (happening, truth.and(timing)));
        }
        None
    }

    /// Of the rules that set the points for this result, the last one that fits is used.
    fn award_points(&mut self, rules: &'a Rules, side: Side, happenings: &[Happening]) {
        let (game, goals) = (self.game, self.scored.goals);
        let result = Outcome::of(side, goals, game.shootout.map(|shootout| shootout.winner));
        let mut outranking = None;
        for (rule, condition, reward) in rules.rules_on(result) {
            let truth =
                condition.test(side, goals, game.listing.ground, || was_behind(happenings, side));
            if matches!(truth, Truth::Unknown(_)) {
                let vague = happenings
                    .iter()
                    .filter(|goal| goal.event.is_goal() && !goal.is_alone_in(happenings));
                vague.for_each(|&goal| self.report(&rule.name, (goal, truth)));
            }
            match reward {
                _ if !self.takes(truth) => {}
                Reward::Points(points) => outranking = Some((&rule.name, points)),
                Reward::Bonus(points) => {
                    self.fire(&rule.name, side, None, Change::Bonus(Bonus { points, goals: 0 }))
                }
            }
        }
        match outranking {
            Some((rule, points)) => self.fire(rule, side, None, Change::Points(points)),
            None => self.scored.points[side] += rules.points(result),
        }
    }

    fn fire(&mut self, rule: &Name, side: Side, event: Option<usize>, change: Change) {
        let scored = &mut self.scored;
        match change {
            Change::Worth(factor) => scored.goals[side] += factor - 1,
            Change::Points(points) => scored.points[side] += points,
            Change::Bonus(bonus) => {
                scored.goals[side] += bonus.goals;
                scored.bonus_points[side] += bonus.points;
                scored.points[side] += bonus.points;
            }
        }
        scored.firings.push(Firing { rule: rule.clone(), side, event, change });
    }
}
