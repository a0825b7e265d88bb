//! A fan's happiness from the record alone: what they did, and the goals in between.

use super::{Happiness, LiveGoal, Loyalty, Reaction};
use crate::model::{EventId, Name};

/// Something in a fan's own life.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Moment {
    Joined(Loyalty, Happiness),
    Changed(Loyalty),
    Upset(Happiness, Option<Name>),
}

#[derive(Clone, Copy, Debug)]
pub enum Cause<'a> {
    Moment(&'a Moment),
    Goal(&'a LiveGoal),
}

#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub cause: Cause<'a>,
    pub before: Happiness,
    pub after: Happiness,
    /// It would have gone below zero.
    pub floored: bool,
}

/// Plays out one fan's life, telling `witness` each step, and returns the final happiness.
///
/// Each moment comes with the last event recorded before it. Both lists are in recorded order.
pub fn replay<'a>(
    life: &'a [(EventId, Moment)],
    goals: &'a [LiveGoal],
    mut witness: impl FnMut(Step<'a>),
) -> Happiness {
    let mut happiness = Happiness::default();
    let mut take = |cause, reaction: Reaction| {
        let (before, after) = (happiness, reaction.apply(happiness));
        witness(Step { cause, before, after, floored: reaction.goes_below_zero(before) });
        happiness = after;
    };
    let goals_up_to = |last: EventId| goals.partition_point(|goal| goal.id <= last);
    let mut loyalty = None;
    for (index, (since, moment)) in life.iter().enumerate() {
        let (now, reaction) = match *moment {
            Moment::Joined(loyalty, start) => (Some(loyalty), Reaction::by(start.get())),
            Moment::Changed(loyalty) => (Some(loyalty), Reaction::NONE),
            Moment::Upset(by, _) => (loyalty, Reaction::by(-by.get())),
        };
        loyalty = now;
        take(Cause::Moment(moment), reaction);

        let end = life.get(index + 1).map_or(goals.len(), |(next, _)| goals_up_to(*next));
        for goal in goals.get(goals_up_to(*since)..end).unwrap_or_default() {
            match loyalty.map(|loyalty| loyalty.reaction(goal)) {
                None | Some(Reaction::NONE) => {}
                Some(reaction) => take(Cause::Goal(goal), reaction),
            }
        }
    }
    happiness
}
