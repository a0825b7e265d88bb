//! Taking single goals out of the record, or adding them, with the rest of each match as it was played.

use foldhash::HashMap;

use super::world::World;
use crate::model::{Clock, Event, EventId, Match, MatchId, Period, Score, Side, Sides, Tournament};
use crate::standings::Plan;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GoalChange {
    Disallow(EventId),
    Allow(Side, Clock),
}

/// A match whose goals were changed.
#[derive(Clone, Debug)]
pub struct Amended {
    pub real: Match,
    pub game: Match,
    /// The time of the change, from which the match can be played on.
    pub turning_point: Result<Clock, NoTurningPoint>,
}

/// Why there is no one moment, with a known score, at which an amended match leaves the record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoTurningPoint {
    SeveralChanges,
    UntimedGoals,
}

impl World {
    /// The matches come back in the order of play. With `has_golden_goal`, a goal that is added in
    /// extra time ends its match.
    pub fn amend(
        &mut self,
        changes: &[(MatchId, GoalChange)],
        has_golden_goal: bool,
    ) -> Vec<Amended> {
        let led_before = earlier_legs(&self.tournament);
        if has_golden_goal {
            for game in &mut self.tournament.matches {
                if let Some(&earlier) = led_before.get(&game.id) {
                    infer_score_before_golden_goal(game, earlier);
                }
            }
        }
        let real = self.tournament.clone();
        let mut times = HashMap::<MatchId, Vec<Option<Clock>>>::default();
        for &(id, change) in changes {
            if let Some(game) = self.tournament.matches.iter_mut().find(|game| game.id == id) {
                times.entry(id).or_default().push(change.apply(game));
            }
        }
        let lead_now = earlier_legs(&self.tournament);
        let mut settled = Vec::new();
        for (was, game) in real.matches.iter().zip(&mut self.tournament.matches) {
            let is_level = |earlier: &HashMap<MatchId, Sides<i64>>, score: Option<Score>| {
                let earlier = earlier.get(&was.id).copied().unwrap_or_default();
                score.map(|score| (earlier + score.map(i64::from)).leader().is_none())
            };
            let is_no_longer_level = |before, now| {
                (is_level(&led_before, before), is_level(&lead_now, now))
                    == (Some(true), Some(false))
            };
            if was.went_to_extra_time()
                && is_no_longer_level(was.regulation_score(), game.regulation_score())
            {
                drop_extra_time(game);
            }
            if has_golden_goal {
                let first_added = changes.iter().filter_map(|&(id, change)| match change {
                    GoalChange::Allow(side, time)
                        if id == game.id && time.in_extra_time(game.halves) =>
                    {
                        Some((time, side))
                    }
                    _ => None,
                });
                if let Some((time, side)) = first_added.min_by_key(|(time, _)| *time) {
                    end_on_golden_goal(game, side, time);
                }
            }
            if is_no_longer_level(was.result(), game.result()) {
                game.shootout = None;
                settled.push(game.id);
            }
        }
        let amended = |(was, game): (&Match, &Match)| {
            let turning_point = match **times.get(&was.id)? {
                [Some(only)] if was.untimed_goals() == 0 => Ok(only),
                [_] => Err(NoTurningPoint::UntimedGoals),
                _ => Err(NoTurningPoint::SeveralChanges),
            };
            Some(Amended { real: was.clone(), game: game.clone(), turning_point })
        };
        let all = real.matches.iter().zip(&self.tournament.matches).filter_map(amended).collect();
        settled.into_iter().for_each(|id| self.drop_replays_after(id));
        all
    }
}

impl GoalChange {
    /// Returns the goal's time, if it is known.
    fn apply(self, game: &mut Match) -> Option<Clock> {
        // The goal may be all that shows the extra time, and the score before it.
        if game.went_to_extra_time() {
            (game.extra_time, game.score_at_90) = (Some(true), game.regulation_score());
        }
        game.score_at_half_time = game.half_time_score();
        let (side, time, step) = match self {
            Self::Disallow(id) => {
                let goal = game.events.remove(game.events.iter().position(|event| event.id == id)?);
                (goal.side, goal.time, -1)
            }
            Self::Allow(side, time) => {
                game.events.push(Event::ordinary_goal(side, time));
                game.sort_events();
                (side, Some(time), 1)
            }
        };
        let count_in = |score: &mut Option<Score>| {
            score.iter_mut().for_each(|score| score[side] = score[side].saturating_add_signed(step))
        };
        count_in(&mut game.score);
        let breaks = [
            (&mut game.score_at_half_time, game.halves.range_of(Period::FirstHalf)),
            (&mut game.score_at_90, game.halves.regulation()),
        ];
        for (score, before) in breaks {
            match time {
                Some(time) if before.contains(time.range()) => count_in(score),
                Some(_) => {}
                // A goal with no time may have come on either side of the break.
                None => *score = score.filter(|score| score[side] == 0),
            }
        }
        time
    }
}

/// For each leg of a tie: the goals of the legs before it, by its own sides.
fn earlier_legs(tournament: &Tournament) -> HashMap<MatchId, Sides<i64>> {
    let (plan, mut all) = (Plan::new(tournament), HashMap::default());
    for tie in plan.stages.iter().flat_map(|stage| &stage.ties) {
        for (index, leg) in tie.legs.iter().enumerate() {
            let earlier = plan.real_aggregate(&tie.legs[..index]).swapped_if(leg.reversed);
            all.insert(tournament.matches[leg.game].id, earlier);
        }
    }
    all
}

/// Extra time with a winner had exactly one goal, so a bare result tells the score after 90 minutes.
fn infer_score_before_golden_goal(game: &mut Match, earlier: Sides<i64>) {
    if let (Some(mut score), None) = (game.result(), game.regulation_score()) {
        if let Some(winner) = (earlier + score.map(i64::from)).leader() {
            score[winner] = score[winner].saturating_sub(1);
        }
        game.score_at_90 = Some(score);
    }
}

/// Makes the goal that `side` scores at `time` the only goal of extra time, and the last event.
fn end_on_golden_goal(game: &mut Match, side: Side, time: Clock) {
    let Some(mut score) = game.regulation_score().filter(|_| game.went_to_extra_time()) else {
        return;
    };
    let was_before = |event: &&Event| {
        !event.is_goal()
            && event.time.is_some_and(|own| own.in_extra_time(game.halves) && own <= time)
    };
    let cards: Vec<Event> = game.events.iter().filter(was_before).cloned().collect();
    drop_extra_time(game);
    game.events.extend(cards.into_iter().chain([Event::ordinary_goal(side, time)]));
    game.sort_events();
    game.score_at_90 = Some(score);
    score[side] += 1;
    (game.score, game.extra_time) = (Some(score), Some(true));
}

fn drop_extra_time(game: &mut Match) {
    let (halves, early) = (game.halves, game.regulation_score());
    game.events.retain(|event| !event.time.is_some_and(|time| time.in_extra_time(halves)));
    (game.score, game.score_at_90, game.extra_time, game.shootout) =
        (early, None, Some(false), None);
    // Of the goals that have no time, the last ones listed are those of extra time.
    for side in Side::BOTH {
        let is_spare =
            |event: &Event| event.is_goal() && event.side == side && event.time.is_none();
        while game.listed_goals()[side] > early.unwrap_or_default()[side]
            && let Some(last) = game.events.iter().rposition(is_spare)
        {
            game.events.remove(last);
        }
    }
}
