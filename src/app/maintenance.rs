//! Checking all that is stored.

use serde::Serialize;

use super::App;
use super::fans::mood;
use super::import::warn_of_clubs_among_nations;
use super::record::shootouts::warn_of_idle_shootouts;
use super::scope::Covering;
use crate::error::Result;
use crate::import::duplicates;
use crate::model::{EventKind, Match, Slug, Tournament};
use crate::notice::{Fault, Importing, Notices, Oddity, Organising};
use crate::organise::clashes;
use crate::present::{findings, notices};
use crate::rules::Rules;
use crate::shape::{self, StoredShapeFacts, audit};
use crate::store::Selection;
use crate::store::integrity::{self, SharedMatches};

#[derive(Debug, Default, Serialize)]
pub struct Checked {
    pub ok: bool,
    pub tournaments: usize,
    pub matches: usize,
    pub events: usize,
    pub fans: usize,
    pub problems: Vec<String>,
    /// What is odd, and may well be right.
    pub warnings: Vec<String>,
}

pub fn check(app: &mut App) -> Result<Checked> {
    let (mut checked, mut faults) = (Checked::default(), integrity::faults(&mut app.db)?);
    let scope = app.scope(&Covering::Everything)?;
    let mut book = app.rulebook()?;
    let mut ledger = app.ledger(&Selection::All)?;
    for mut tournament in app.load(&scope, EventKind::ALL)? {
        let slug = tournament.info.slug.clone();
        match book.official(&tournament.info) {
            Ok(rules) => {
                faults.extend(shape_faults(&mut app.notices, &mut tournament, &rules, &mut ledger))
            }
            Err(cause) => faults.push(Fault::UnusableRules { tournament: slug.clone(), cause }),
        }
        faults.extend(tournament.all_matches().filter_map(|game| score_fault(&slug, game)));
        warn_of_idle_shootouts(app, &tournament, |_| true);
        faults.extend(
            duplicates::among(&tournament.matches)
                .into_iter()
                .map(|(game, other)| Fault::StoredTwice { tournament: slug.clone(), game, other }),
        );
        checked.tournaments += 1;
        checked.matches += tournament.all_matches().count();
        checked.events += tournament.all_matches().map(|game| game.events.len()).sum::<usize>();
    }
    for SharedMatches { one, other, matches, first, second } in
        integrity::shared_matches(&mut app.db)?
    {
        app.notices.push(Importing::InTwoTournaments {
            tournaments: [one, other],
            matches,
            example: [first, second],
        });
    }
    warn_of_clubs_among_nations(app)?;
    let (mismatches, fans) = mood::mismatches(app)?;
    for (fan, replayed) in mismatches {
        faults.push(Fault::WrongHappiness { fan: fan.name, stored: fan.happiness, replayed });
    }
    let problems = faults.iter().map(findings::fault).collect();
    let warnings = notices::in_plain_words(&app.notices);
    Ok(Checked { ok: faults.is_empty(), fans, problems, warnings, ..checked })
}

fn score_fault(slug: &Slug, game: &Match) -> Option<Fault> {
    match game.check_goals_fit() {
        Err(cause) => Some(Fault::GoalsDoNotFit { tournament: slug.clone(), game: game.id, cause }),
        Ok(()) if game.status.counts() && game.score.is_none() => {
            Some(Fault::NoScore { tournament: slug.clone(), game: game.id })
        }
        Ok(()) => None,
    }
}

/// What is merely odd goes to `warnings`.
fn shape_faults(
    warnings: &mut Notices,
    tournament: &mut Tournament,
    rules: &Rules,
    ledger: &mut StoredShapeFacts,
) -> Vec<Fault> {
    let (slug, placings) = (tournament.info.slug.clone(), tournament.shape.placings());
    let mut faults = Vec::new();
    for game in &tournament.matches {
        if !game.phase.is_unplaced() && !placings.contains_key(&game.id) {
            faults.push(Fault::InNoStage { tournament: slug.clone(), game: game.id });
        }
    }
    let mut oddities = shape::update(tournament, rules, ledger);
    // The audit has a fuller finding for the first, and waiting for lots is no oddity of the record.
    oddities.retain(|one| {
        !matches!(one, Oddity::PlaysOnUnqualified { .. } | Oddity::AwaitsLots { .. })
    });
    for oddity in oddities.into_iter().chain(audit::oddities(tournament, rules)) {
        match oddity.is_a_contradiction() {
            true => faults.push(Fault::Odd { tournament: slug.clone(), oddity }),
            false => warnings.push(Organising::Odd { tournament: slug.clone(), oddity }),
        }
    }
    clashes::double_bookings(tournament).into_iter().for_each(|clash| warnings.push(clash));
    faults
}
