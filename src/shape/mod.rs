//! Keeping a tournament's shape in step with its matches.
//!
//! A declared stage is a fact: a new match may join it, and nothing else here changes it. Only the
//! matches that are in no declared stage go to [`guess`], the one place where a shape is guessed.

pub mod audit;
mod decisions;
mod declared;
mod findings;
mod former_draws;
mod guess;
mod joining;
mod kept_ids;
mod outcome;
mod roles;
mod slot_names;
mod stated;
#[cfg(test)]
mod tests;
mod titles;

pub use self::findings::playing_on_unqualified;
pub use self::former_draws::declare_former_draw;
pub use self::stated::take_stated;

use foldhash::HashSet;

use crate::model::shape::{LastIds, Stage};
use crate::model::{MatchId, Tournament};
use crate::notice::Oddity;
use crate::rules::Rules;
use crate::standings::replay::{record_progress, undo_walkovers};

/// What the database knows that a tournament does not say of itself.
#[derive(Clone, Debug, Default)]
pub struct StoredShapeFacts {
    /// The matches that a user made. Less is inferred from those than from imported ones.
    pub typed: HashSet<MatchId>,
    pub last_ids: LastIds,
}

/// Places the new matches, guesses again what was guessed, and advances the competition.
/// `rules` are the tournament's official ones.
pub fn update(
    tournament: &mut Tournament,
    rules: &Rules,
    ledger: &mut StoredShapeFacts,
) -> Vec<Oddity> {
    undo_walkovers(tournament, rules);
    let previous = tournament.shape.clone();
    tournament.shape.retain(|_, stage| !stage.is_guessed());
    let mut oddities = joining::place_matches(tournament, &previous, &ledger.typed);
    declared::tidy(tournament);

    let provenance = guess::Provenance { typed: &ledger.typed, previous: &previous };
    guess::add_stages(tournament, provenance);
    kept_ids::keep_ids(&mut tournament.shape, &previous);
    tournament.shape.give_ids(&mut ledger.last_ids);
    kept_ids::attach_deductions(&mut tournament.deductions, &tournament.shape, &previous);
    if tournament.shape.stages.iter().any(Stage::is_guessed) {
        oddities.extend(guess::connect_stages(tournament, rules, provenance));
    } else {
        decisions::apply(tournament, rules);
        titles::rank_and_name(&mut tournament.shape);
    }

    give_stages_their_halves(tournament);
    kept_ids::number_matches(&mut tournament.shape, &previous);
    record_progress(tournament, rules);
    oddities.extend(findings::about_slots(tournament, rules));
    oddities
}

/// A match that joins a stage with a length of its own, such as the replay of a final, takes it.
fn give_stages_their_halves(tournament: &mut Tournament) {
    let own = tournament.shape.own_halves();
    for game in tournament.matches.iter_mut().filter(|game| game.is_to_start()) {
        if let Some(&halves) = own.get(&game.id) {
            (game.halves, game.has_own_halves) = (halves, true);
        }
    }
}

/// [`update`] with no database: no match is typed, and new ids follow those of the shape.
#[cfg(test)]
pub fn update_alone(tournament: &mut Tournament, rules: &Rules) -> Vec<Oddity> {
    let mut ledger = StoredShapeFacts::default();
    for stage in &tournament.shape.stages {
        let LastIds { stage: last_stage, section } = &mut ledger.last_ids;
        let groups = stage.groups().iter().map(|group| group.id);
        *section = groups.chain(stage.ties().iter().map(|tie| tie.id)).fold(*section, Ord::max);
        *last_stage = stage.id.max(*last_stage);
    }
    update(tournament, rules, &mut ledger)
}
