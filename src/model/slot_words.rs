//! Slots in words. The words are labels for people: a declared slot is never read back from them.

use super::shape::{Role, Seat, Slot, TieRef};
use super::{MatchId, Shape};
use crate::text::prose::ordinal;

impl Shape {
    /// A slot that someone is waiting on names its match `by_id`, which is what they will type.
    pub fn slot_in_words(&self, slot: &Slot, by_id: bool) -> Option<String> {
        Some(match *slot {
            Slot::Team | Slot::Unknown => return None,
            Slot::Place { stage, group, rank } => match (self.group_tag(stage, group), rank) {
                (Some(tag), 1) => format!("Winner {tag}"),
                (Some(tag), 2) => format!("Runner-up {tag}"),
                (Some(tag), _) => format!("{} in {tag}", ordinal(rank)),
                (None, _) => format!("{} in the table", ordinal(rank)),
            },
            Slot::BestNext { stage, ref seat } => self.seat_in_words(stage, seat)?,
            Slot::Winner(tie) => format!("Winner {}", self.tie_name(tie, by_id)?),
            Slot::Loser(tie) => format!("Loser {}", self.tie_name(tie, by_id)?),
        })
    }

    fn seat_in_words(&self, stage: usize, seat: &Seat) -> Option<String> {
        let places = self.stages.get(stage)?.qualification()?;
        let place = ordinal(places.per_group + 1);
        Some(match seat {
            Seat::From(groups) => {
                let tags = groups.iter().filter_map(|&group| self.group_tag(stage, group));
                format!("{place} in {}", tags.collect::<Vec<_>>().join("/"))
            }
            Seat::Apart(seat) if *seat > places.best_next => {
                format!("One of the rest in {place} place")
            }
            Seat::Apart(_) if places.best_next == 1 => format!("Best in {place} place"),
            Seat::Facing(_) | Seat::Apart(_) => format!("One of the best in {place} place"),
            Seat::Ranked(1) => format!("Best in {place} place"),
            Seat::Ranked(rank) => format!("{} best in {place} place", ordinal(*rank)),
        })
    }

    /// `A` for Group A.
    fn group_tag(&self, stage: usize, group: usize) -> Option<&str> {
        let name = self.stages.get(stage)?.groups().get(group)?.label.shown.as_ref()?;
        Some(name.strip_prefix("Group ").filter(|tag| tag.parse::<u16>().is_err()).unwrap_or(name))
    }

    /// The match by which a tie is known: its last.
    pub fn last_match_of(&self, at: TieRef) -> Option<MatchId> {
        Some(self.tie(at)?.fixtures.iter().max_by_key(|fixture| fixture.role != Role::Void)?.game)
    }

    fn tie_name(&self, at: TieRef, by_id: bool) -> Option<String> {
        let last = self.last_match_of(at)?;
        Some(match self.stages[at.stage].name() {
            _ if by_id => format!("of match {last}"),
            Some(stage) => format!("in {stage}"),
            None => "in the round before".into(),
        })
    }
}
