//! From a slot that someone wrote, such as `Winner A`, to the group or the tie that it names.

use foldhash::HashMap;

use crate::model::placeholder::{Feeder, Placeholder};
use crate::model::shape::{Seat, Slot, Stage, TieRef};
use crate::model::{Match, Name, Shape};

pub struct SlotReader<'a> {
    shape: &'a Shape,
    ties_by_number: HashMap<u32, TieRef>,
}

impl<'a> SlotReader<'a> {
    pub fn new(shape: &'a Shape, matches: &[Match]) -> Self {
        let numbers: HashMap<_, _> =
            matches.iter().filter_map(|game| Some((game.id, game.listing.number?))).collect();
        let mut ties_by_number = HashMap::default();
        for (stage, round) in shape.stages.iter().enumerate() {
            for (tie, games) in round.ties().iter().enumerate() {
                let own = games.fixtures.iter().filter_map(|fixture| numbers.get(&fixture.game));
                ties_by_number.extend(own.map(|&number| (number, TieRef { stage, tie })));
            }
        }
        Self { shape, ties_by_number }
    }

    /// `None` if it names a group or a match that is not in a stage before `here`.
    pub fn read(&self, text: &Name, here: usize) -> Option<Slot> {
        let earlier = &self.shape.stages[..here];
        let is_group = |name: &Name| group_named(earlier, name).is_some();
        match Placeholder::read(text, &is_group) {
            None | Some(Placeholder::Unknown | Placeholder::Bye) => Some(Slot::Unknown),
            Some(Placeholder::Place { group, rank }) => place(earlier, group.as_ref(), rank),
            Some(Placeholder::OneOf { groups, .. }) => one_of(earlier, &groups),
            Some(Placeholder::Best { seat, kept_apart, .. }) => {
                let seat = if kept_apart { Seat::Apart(seat) } else { Seat::Ranked(seat) };
                let stage = earlier.iter().rposition(|stage| stage.groups().len() > 1)?;
                Some(Slot::BestNext { stage, seat })
            }
            Some(Placeholder::Winner(feeder)) => self.tie(&feeder, here).map(Slot::Winner),
            Some(Placeholder::Loser(feeder)) => self.tie(&feeder, here).map(Slot::Loser),
        }
    }

    fn tie(&self, feeder: &Feeder, here: usize) -> Option<TieRef> {
        let at = match feeder {
            Feeder::Match(number) => *self.ties_by_number.get(number)?,
            Feeder::Tie(name, number) => {
                let is_named = |stage: &Stage| stage.label.as_written().is_stage(name);
                let stage = self.shape.stages[..here].iter().rposition(is_named)?;
                let ties = self.shape.stages[stage].ties().iter().enumerate();
                let mut live = ties.filter(|(_, tie)| !tie.is_called_off());
                TieRef { stage, tie: live.nth(number.checked_sub(1)?)?.0 }
            }
        };
        (at.stage < here).then_some(at)
    }
}

/// The latest stage with a group of this written name, and that group.
fn group_named(stages: &[Stage], name: &Name) -> Option<(usize, usize)> {
    stages.iter().enumerate().rev().find_map(|(index, stage)| {
        let mut groups = stage.groups().iter();
        Some((index, groups.position(|group| group.label.as_written().is_group(name))?))
    })
}

fn place(earlier: &[Stage], group: Option<&Name>, rank: u16) -> Option<Slot> {
    let (stage, group) = match group {
        Some(name) => group_named(earlier, name)?,
        None => (earlier.iter().rposition(|stage| stage.groups().len() == 1)?, 0),
    };
    Some(Slot::Place { stage, group, rank })
}

fn one_of(earlier: &[Stage], names: &[Name]) -> Option<Slot> {
    let found: Vec<(usize, usize)> =
        names.iter().map(|name| group_named(earlier, name)).collect::<Option<_>>()?;
    let stage = found.first()?.0;
    let groups =
        found.iter().filter(|(other, _)| *other == stage).map(|(_, group)| *group).collect();
    Some(Slot::BestNext { stage, seat: Seat::From(groups) })
}
