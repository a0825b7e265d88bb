//! What the reports on tables share: each tournament in scope, resolved under the rules in hand.

use crate::app::App;
use crate::app::rules::rulebook::{Scenario, official_name};
use crate::app::scope::Scope;
use crate::app::what_if::scenario::RulesInHand;
use crate::error::{Error, Result};
use crate::formats::supposition::Suppositions;
use crate::model::stage::{self, PhaseFilter};
use crate::model::{Date, MatchId, Tournament};
use crate::notice::Omission;
use crate::present::what_if::premise::Supposed;
use crate::remedy::Remedy;
use crate::rules::FactsNeeded;
use crate::sorting::Sorting;
use crate::standings::{Part, Standing};
use crate::text::prose::first_few;

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub phase: PhaseFilter,
    pub scenario: Scenario,
    pub as_of: Option<Date>,
    pub suppose: Suppositions,
    pub explain: bool,
    pub part: Part,
    /// Each table as it stood before its last matches.
    pub is_before_last_day: bool,
}

impl Request {
    /// Whether it asks for the tables as they really ended.
    pub fn is_as_played(&self) -> bool {
        self.scenario.is_official() && self.as_of.is_none() && self.suppose.is_empty()
    }
}

/// What a standing rests on.
#[derive(Clone, Copy)]
pub struct Basis<'a> {
    /// The name of its rules.
    pub rules: &'a str,
    /// The matches whose results are supposed.
    pub supposed: &'a [MatchId],
}

/// Gives `look` each standing. It answers whether it found a table
/// that was asked for. Returns the question's premise, if it changes anything.
pub fn each_standing(
    app: &mut App,
    scope: &Scope,
    request: &Request,
    mut look: impl FnMut(&Standing, Basis) -> bool,
) -> Result<Option<String>> {
    let rules = RulesInHand::of(app, scope, &request.scenario)?;
    let (mut tournaments, supposed, given) = if request.suppose.is_empty() {
        let mut needed = FactsNeeded::by(rules.others());
        needed.player_names |= request.explain;
        (app.load_for_tables(scope, &needed)?, Supposed::default(), Vec::new())
    } else {
        let supposing = rules.suppose(app, scope, &request.suppose, request.as_of)?;
        (
            vec![supposing.as_tournament(rules.each[0].settings(request.as_of))],
            supposing.words,
            supposing.given,
        )
    };

    let (mut has_table, is_real) =
        (false, request.scenario.is_official() && request.suppose.is_empty());
    for (tournament, own) in tournaments.iter_mut().zip(&rules.each) {
        let name =
            rules.set.as_ref().map_or(official_name(&tournament.info), |set| &set.label).to_owned();
        has_table |= app.with_standing(tournament, own.settings(request.as_of), |standing| {
            look(&standing.heeding_record(is_real), Basis { rules: &name, supposed: &given })
        })?;
    }
    if !has_table && !request.phase.is_open() {
        return Err(no_such_table(scope, &tournaments, &request.phase));
    }
    let games = tournaments.iter().flat_map(|tournament| &tournament.matches);
    let undated = games.filter(|game| game.date.is_none() && game.status.counts()).count();
    if request.as_of.is_some() && undated > 0 {
        app.notices.push(Omission::UndatedMatches { matches: undated });
    }
    Ok(rules.premise(&supposed))
}

/// That nobody chose the rules of some tables of the scope, if so.
pub fn assumed_rules(app: &mut App, scope: &Scope) -> Result<Option<Omission>> {
    let (mut book, mut tournaments) = (app.rulebook()?, Vec::new());
    for info in app.those_with(scope, |stage| stage.as_groups().is_some())?.tournaments {
        if book.official(&info)?.are_assumed {
            tournaments.push(info.slug);
        }
    }
    Ok((!tournaments.is_empty()).then_some(Omission::RealRules { tournaments }))
}

pub fn no_such_table(scope: &Scope, tournaments: &[Tournament], wanted: &PhaseFilter) -> Error {
    let asked = stage::label(wanted.stage.as_ref(), wanted.group.as_ref());
    let error = Error::not_found(format!("{} has no table for \"{asked}\"", scope.label));
    let (mut tables, mut is_knockout) = (Vec::new(), false);
    for stage in tournaments.iter().flat_map(|tournament| &tournament.shape.stages) {
        if stage.as_knockout().is_some() {
            is_knockout |= wanted.stage.as_ref().is_some_and(|name| stage.label.is_stage(name));
        } else {
            let groups = stage.groups().iter().filter_map(|group| group.label.shown.as_ref());
            tables.extend(stage.name().into_iter().chain(groups));
        }
    }
    tables.order();
    tables.dedup();
    match tables.as_slice() {
        _ if is_knockout => error.hint(Remedy::SeeBracketInstead { scope: scope.as_query() }),
        [] => error.hint(Remedy::DropPhase),
        _ => error.hint(format!("it has {}", first_few(tables, 16))),
    }
}
