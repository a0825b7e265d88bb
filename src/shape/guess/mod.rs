//! The one place where a shape is guessed: from the names that matches were written under, and
//! from who played whom. What the user or a match file has said of a stage is taken as given, and
//! a declared stage is only read.

mod across;
mod carry;
mod entries;
mod order;
mod paths;
mod places;
mod rulings;
mod stages;
mod ties;
mod titles;
mod wiring;

pub use self::stages::add_stages;

use foldhash::HashSet;

use super::outcome::outcome;
use crate::model::{Match, MatchId, Shape, Tournament};
use crate::notice::Oddity;
use crate::rules::Rules;
use crate::standings::replay::record_progress;

/// Where the matches and the last guess came from.
#[derive(Clone, Copy)]
pub struct Provenance<'a> {
    pub typed: &'a HashSet<MatchId>,
    pub previous: &'a Shape,
}

impl Provenance<'_> {
    /// A source records what happened, so its gaps can be filled by inference. What a user has not
    /// typed may simply not have happened yet.
    fn is_imported(self, game: &Match) -> bool {
        let stage = self.previous.position_of(game.phase.stage.as_ref(), 0);
        !self.typed.contains(&game.id)
            && stage.is_none_or(|at| !self.previous.stages[at].stated.typed)
    }
}

/// Works out what each guessed stage carries, decides and feeds.
pub fn connect_stages(
    tournament: &mut Tournament,
    rules: &Rules,
    provenance: Provenance,
) -> Vec<Oddity> {
    if !tournament.withdrawals.is_empty() {
        // A walkover shows who goes on as much as a result does.
        record_progress(tournament, rules);
    }
    let seasons = carry::infer_carried_points(tournament);
    rulings::infer_rulings(tournament, rules, &seasons, provenance);

    let entries = entries::trace(tournament, &outcome(tournament, rules), &seasons);
    paths::infer_consolations(&mut tournament.shape, &entries, &seasons);
    titles::infer_titles(tournament, &entries, &seasons);
    super::titles::rank_and_name(&mut tournament.shape);
    places::infer_qualifying_places(tournament, &entries);
    wiring::connect(tournament, &entries)
}
