//! The one place where a tournament's shape is guessed. It is done whenever its matches change,
//! from the names that they were written under and from who played whom; what the user or a
//! match file has said of a stage is taken as given.

mod carry;
mod entries;
mod filling;
mod order;
mod outcome;
mod paths;
mod places;
mod rulings;
mod stages;
#[cfg(test)]
mod tests;
mod ties;
mod titles;
mod walkovers;
mod wiring;

use self::outcome::outcome;
use crate::model::Tournament;
use crate::notice::Oddity;
use crate::rules::Rules;

/// Replaces the tournament's shape, fills or empties the slots of its unplayed matches, and
/// settles those that a side will not play. `rules` are its official ones.
pub fn understand(tournament: &mut Tournament, rules: &Rules) -> Vec<Oddity> {
    walkovers::start_afresh(tournament, rules);
    let previous = std::mem::take(&mut tournament.shape);
    tournament.shape = stages::sort_matches(&tournament.matches, &previous);
    stages::move_deductions(&mut tournament.deductions, &previous, &tournament.shape);
    walkovers::settle_named(tournament, rules);
    let seasons = carry::settle(tournament);
    rulings::settle(tournament, rules, &seasons);

    let entries = entries::trace(tournament, &outcome(tournament, rules), &seasons);
    paths::settle(&mut tournament.shape, &entries, &seasons);
    titles::settle(tournament, &entries, &seasons);
    places::settle(tournament, &entries);
    let mut oddities = wiring::connect(tournament, &entries);
    oddities.extend(walkovers::fill_and_settle(tournament, rules));
    oddities
}
