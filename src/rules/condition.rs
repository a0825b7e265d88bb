//! Whether an event meets a condition: yes, no, or not known.

use crate::model::{
    Distance, Event, EventKind, Halves, Name, Period, Position, TimeRange, Zone, nations,
};
use crate::notice::Missing;
use crate::text::spelling::has_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Truth {
    Yes,
    No,
    /// With a bit set for each [`Missing`] fact that stands in the way.
    Unknown(u16),
}

impl Truth {
    pub fn of(answer: Option<bool>, missing: Missing) -> Self {
        match answer {
            Some(true) => Self::Yes,
            Some(false) => Self::No,
            None => Self::Unknown(1 << missing as u16),
        }
    }

    /// One certain "no" settles it, whatever else is unknown.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::No, _) | (_, Self::No) => Self::No,
            (Self::Yes, truth) | (truth, Self::Yes) => truth,
            (Self::Unknown(mine), Self::Unknown(theirs)) => Self::Unknown(mine | theirs),
        }
    }

    pub fn missing(self) -> impl Iterator<Item = Missing> {
        let bits = if let Self::Unknown(bits) = self { bits } else { 0 };
        Missing::ALL.iter().copied().filter(move |&fact| bits & (1 << fact as u16) != 0)
    }
}

/// A point on the clock that a rule names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// Once this many minutes have been played, with any time added to them.
    Played(u8),
    /// So far into the added time of `minute`. With shorter halves, 45 and 90 stand for their ends.
    Added { minute: u8, added: u8 },
}

impl Moment {
    /// To the end of the match; or for a moment in added time, to the end of that added time.
    fn after(self, halves: Halves) -> TimeRange {
        match self {
            Self::Played(minutes) => TimeRange::minutes(minutes + 1, 120),
            Self::Added { minute, added } => {
                TimeRange::added_after(halves.break_like(minute).unwrap_or(minute), added)
            }
        }
    }

    /// From the kick-off.
    fn before(self, halves: Halves) -> TimeRange {
        match self {
            Self::Played(minutes) => TimeRange::minutes(1, minutes),
            Self::Added { minute, added } => {
                TimeRange { from: (1, 0), to: (halves.break_like(minute).unwrap_or(minute), added) }
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DistanceLimit {
    AtLeast(Distance),
    AtMost(Distance),
}

/// All fields must hold. Within a list, any one entry is enough; an empty list asks nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Condition {
    pub after_time: Vec<Moment>,
    pub before_time: Option<Moment>,
    pub period: Vec<Period>,
    pub distance: Option<DistanceLimit>,
    pub zone: Option<Zone>,
    pub position: Vec<Position>,
    pub penalty: Option<bool>,
    pub own_goal: Option<bool>,
    /// The team that the event counts for, or that keeps the clean sheet.
    pub team: Vec<Name>,
    /// A whole name, or whole words of one.
    pub player_name: Vec<Name>,
}

impl Condition {
    /// A nation goes by any of its names.
    pub fn admits_team(&self, team: &Name) -> bool {
        let nation = |name: &Name| nations::named(name).map(std::ptr::from_ref);
        let is_it = |named: &Name| {
            named.key() == team.key() || nation(named).is_some_and(|one| Some(one) == nation(team))
        };
        self.team.is_empty() || self.team.iter().any(is_it)
    }

    /// All but the team. `when` is the stretch of the match in which the event is known to lie.
    pub fn test(&self, event: &Event, when: TimeRange, halves: Halves) -> Truth {
        let asks_about_scorer = self.distance.is_some()
            || self.zone.is_some()
            || !self.position.is_empty()
            || !self.player_name.is_empty();
        if event.is_own_goal() && asks_about_scorer {
            return Truth::No;
        }
        let flag = |wanted: Option<bool>, known: Option<bool>| match wanted {
            Some(wanted) => known.map(|known| known == wanted),
            None => Some(true),
        };
        let zone = self.zone.map_or(Some(true), |zone| Some(event.certain_zone()? == zone));
        let after = self.after_time.iter().map(|moment| moment.after(halves));
        let before = self.before_time.iter().map(|moment| moment.before(halves));
        let periods = self.period.iter().map(|&period| halves.range_of(period));
        Truth::of(lies_in(when, halves, after), Missing::Time)
            .and(Truth::of(lies_in(when, halves, before), Missing::Time))
            .and(Truth::of(lies_in(when, halves, periods), Missing::Time))
            .and(Truth::of(self.player_name_holds(event), Missing::Player))
            .and(Truth::of(self.distance_holds(event), Missing::Distance))
            .and(Truth::of(zone, Missing::Zone))
            .and(Truth::of(self.position_holds(event), Missing::Position))
            .and(Truth::of(flag(self.penalty, event.penalty), Missing::Penalty))
            .and(Truth::of(flag(self.own_goal, event.own_goal), Missing::OwnGoal))
    }

    fn player_name_holds(&self, event: &Event) -> Option<bool> {
        if self.player_name.is_empty() {
            return Some(true);
        }
        let name = event.player_name()?.key();
        Some(self.player_name.iter().any(|wanted| has_words(&name, &wanted.key())))
    }

    fn distance_holds(&self, event: &Event) -> Option<bool> {
        let (nearest, farthest) = event.possible_distances();
        let (always, never) = match self.distance {
            None => (true, false),
            Some(DistanceLimit::AtLeast(limit)) => (nearest >= limit, farthest < limit),
            Some(DistanceLimit::AtMost(limit)) => (farthest <= limit, nearest > limit),
        };
        (always || never).then_some(always)
    }

    fn position_holds(&self, event: &Event) -> Option<bool> {
        use Position::*;
        if self.position.is_empty() {
            return Some(true);
        }
        let possible: &[Position] = match &event.position {
            // Whoever saves a penalty is keeping goal.
            _ if event.kind == EventKind::PenaltySave => &[Goalkeeper],
            None => &[Goalkeeper, Defender, Midfielder, Forward],
            Some(Outfield) => &[Defender, Midfielder, Forward],
            Some(position) => std::slice::from_ref(position),
        };
        let wanted = |position: &&Position| {
            self.position.contains(position)
                || **position != Goalkeeper && self.position.contains(&Outfield)
        };
        let meeting = possible.iter().filter(wanted).count();
        (meeting == 0 || meeting == possible.len()).then_some(meeting > 0)
    }
}

/// Whether all of `when` is inside the ranges (true), none of it is (false), or only part.
fn lies_in(
    when: TimeRange,
    halves: Halves,
    ranges: impl Iterator<Item = TimeRange> + Clone,
) -> Option<bool> {
    if ranges.clone().next().is_none() {
        return Some(true);
    }
    // Ranges may meet at a break in play, so each spell is judged alone.
    let mut spells = halves.spells().into_iter().filter_map(|spell| spell.overlap(when));
    if spells.all(|part| ranges.clone().any(|range| range.contains(part))) {
        Some(true)
    } else {
        ranges.into_iter().all(|range| range.overlap(when).is_none()).then_some(false)
    }
}
