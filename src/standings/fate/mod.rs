//! Who is through or out already, whatever is still to happen. It may leave open what is settled,
//! but never the reverse.
//!
//! [`points`] goes through the results that the remaining matches can have. Where one leaves teams
//! level on points across the line, [`bounds`] settles what goal difference alone can, and [`scores`]
//! ranks the table on the scores that could matter.

mod bounds;
mod contest;
mod points;
mod scores;
mod stage;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(super) use self::contest::Contest;
pub use self::points::LastDay;
pub use self::stage::StageOutlook;
use super::Team;
use crate::model::keywords;
use crate::model::shape::Groups;
use crate::rules::Tiebreaker;

keywords! {
    #[derive(Default)]
    Fate, "fate" { Through = "through", Out = "out", #[default] Open = "open" }
}

impl Fate {
    fn of(goes_through: Option<bool>) -> Self {
        match goes_through {
            Some(true) => Self::Through,
            Some(false) => Self::Out,
            None => Self::Open,
        }
    }
}

/// The places that a table is played for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stakes {
    pub direct: usize,
    /// The team in the place after those is compared with its like in the other groups.
    pub has_next: bool,
    pub is_title: bool,
}

impl Stakes {
    pub(super) fn of(stage: &Groups, group: usize) -> Self {
        let is_title = stage.groups[group].title.is_some();
        Self {
            direct: stage.places_at_stake(group).unwrap_or(0),
            has_next: !is_title && stage.qualification.is_some_and(|places| places.best_next > 0),
            is_title,
        }
    }

    /// The places with a line under them.
    fn cuts(self) -> impl Iterator<Item = usize> {
        self.direct..=self.direct + usize::from(self.has_next)
    }

    fn divides(self, places: &Range<usize>) -> bool {
        self.cuts().any(|cut| places.start <= cut && cut < places.end - 1)
    }

    fn chance(self, places: &Range<usize>, points: (i64, i64)) -> Chance {
        Chance {
            above: places.start <= self.direct,
            next: (self.has_next && places.contains(&(self.direct + 1))).then_some(points),
            below: places.end - 1 > self.direct + usize::from(self.has_next),
        }
    }
}

/// Where a team may end, against the [`Stakes`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Chance {
    pub above: bool,
    /// In the next place, with between so many points.
    pub next: Option<(i64, i64)>,
    pub below: bool,
}

impl Chance {
    fn or(self, other: Self) -> Self {
        let both = self.next.zip(other.next).map(|(a, b)| (a.0.min(b.0), a.1.max(b.1)));
        Self {
            above: self.above || other.above,
            next: both.or(self.next).or(other.next),
            below: self.below || other.below,
        }
    }

    /// Whether it ends in just one of the three.
    pub fn is_settled(self) -> bool {
        u8::from(self.above) + u8::from(self.next.is_some()) + u8::from(self.below) == 1
    }
}

/// How one team fares if the last matches have certain winners.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    pub chance: Chance,
    /// Those that it is then level with on points, across a line.
    pub level_with: Vec<Team>,
    /// The first tie-breaker that may decide between them.
    pub decider: Option<Tiebreaker>,
    /// Where the margin of its own win or defeat makes a difference and was asked for: how it fares
    /// with a margin of 1, of 2 and so on. The last entry holds for every larger margin too.
    pub by_margin: Vec<Chance>,
}

impl Case {
    fn with_margin(&self, margin: usize) -> Chance {
        self.by_margin.get(margin - 1).or(self.by_margin.last()).copied().unwrap_or(self.chance)
    }

    /// Bonus points make several cases of one set of winners, and then no one tie explains it.
    fn join(&mut self, other: Self) {
        if self.chance == Chance::default() {
            *self = other;
        } else if *self != other {
            let margins = 1..=self.by_margin.len().max(other.by_margin.len());
            let by_margin = margins
                .map(|margin| self.with_margin(margin).or(other.with_margin(margin)))
                .collect();
            *self = Self { chance: self.chance.or(other.chance), by_margin, ..Self::default() };
        }
    }
}

/// What may still become of one team.
#[derive(Clone, Debug)]
pub struct Prospect {
    pub team: Team,
    pub chance: Chance,
    /// It ends in one of these, though perhaps not all can happen.
    pub places: Range<usize>,
    pub matches_left: usize,
    /// So many more points would make sure of a direct place, if it can still win them.
    pub points_needed: Option<i64>,
}

/// What may still happen in one table.
#[derive(Clone, Debug, Default)]
pub struct Outlook {
    pub stakes: Stakes,
    pub prospects: Vec<Prospect>,
    /// Set where no team has more than one match left.
    pub last_day: Option<LastDay>,
    /// It may have teams or matches that are not on record yet.
    pub is_incomplete: bool,
    /// Those that a play-off is still to split.
    pub in_play_off: Vec<Team>,
}

impl Outlook {
    /// For a table of so many seats, which any of these teams may take.
    pub(super) fn among(
        teams: impl IntoIterator<Item = Team>,
        stakes: Stakes,
        seats: usize,
    ) -> Self {
        let chance = Chance { above: true, next: None, below: true };
        let prospect = |team| Prospect {
            team,
            chance,
            places: 1..seats + 1,
            matches_left: 0,
            points_needed: None,
        };
        Self {
            stakes,
            prospects: teams.into_iter().map(prospect).collect(),
            last_day: None,
            is_incomplete: true,
            in_play_off: Vec::new(),
        }
    }

    pub fn prospect(&self, team: Team) -> Option<&Prospect> {
        self.prospects.iter().find(|prospect| prospect.team == team)
    }
}
