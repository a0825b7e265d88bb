//! Which stored facts some rules look at, so that no others have to be read.

use super::Rules;
use crate::model::EventKind;
use crate::sorting::Sorting;

#[derive(Clone, Debug, Default)]
pub struct FactsNeeded {
    pub events: Vec<EventKind>,
    pub player_names: bool,
}

impl FactsNeeded {
    pub fn all() -> Self {
        Self { events: EventKind::ALL.into(), player_names: true }
    }

    /// Fair play needs cards too, but seldom, so those are read only once a table comes to it.
    pub fn by<'a>(all: impl IntoIterator<Item = &'a Rules>) -> Self {
        let mut needed = Self::default();
        for rules in all {
            needed.events.extend(rules.event_kinds());
            // A bonus goal may come before extra time, and then the other goals' times matter.
            needed.events.extend(rules.changes_goals().then_some(EventKind::Goal));
            for effect in rules.extras.iter().map(|rule| &rule.effect) {
                needed.player_names |=
                    effect.condition().is_some_and(|asked| !asked.player_name.is_empty());
            }
        }
        needed.events.order();
        needed.events.dedup();
        needed
    }
}
