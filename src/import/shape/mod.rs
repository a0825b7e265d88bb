//! The one place where a tournament's shape is guessed. It is done whenever its matches change,
//! from the names that they were written under and from who played whom; what the user or a
//! match file has said of a stage is taken as given.

mod carry;
mod entries;
mod order;
mod paths;
mod places;
mod rulings;
mod sound;
mod stages;
#[cfg(test)]
mod tests;
mod ties;
mod titles;
mod wiring;

pub use self::sound::Sound;
use crate::model::{MatchId, Name, Tournament};
use crate::rules::Rules;
use crate::standings::{Plan, Resolution, Results, Settings, resolve};

/// Something in a tournament's matches that its shape cannot account for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Oddity {
    /// The match was played by one team, and its slot now belongs to another.
    SlotContradicted { game: MatchId, played_by: Name, due: Name },
    /// The team plays in a later stage, from a place that does not lead there.
    PlaysOnUnqualified { team: Name },
    /// The slot names a group or a match that does not come before it.
    UnknownFeeder { game: MatchId, placeholder: Name },
}

/// Replaces the tournament's shape, and fills or empties the slots of its unplayed matches.
/// `rules` are its official ones.
pub fn understand(tournament: &mut Tournament, rules: &Rules) -> Vec<Oddity> {
    let previous = std::mem::take(&mut tournament.shape);
    tournament.shape = stages::sort_matches(&tournament.matches, &previous);
    stages::move_deductions(&mut tournament.deductions, &previous, &tournament.shape);
    let seasons = carry::settle(tournament);
    rulings::settle(tournament, rules, &seasons);

    let entries = entries::trace(tournament, &outcome(tournament, rules), &seasons);
    paths::settle(&mut tournament.shape, &entries, &seasons);
    titles::settle(tournament, &entries, &seasons);
    places::settle(tournament, &entries);
    let mut oddities = wiring::connect(tournament, &entries);
    oddities.extend(wiring::fill(tournament, rules));
    oddities
}

fn outcome(tournament: &Tournament, rules: &Rules) -> Resolution {
    let plan = Plan::new(tournament);
    resolve(&plan, &Results::of(&plan, Settings::under(rules)))
}
