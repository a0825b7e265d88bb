//! What other rules, results or goals would have changed. Nothing stored is touched.

mod estimates;
mod findings;
mod goals;
pub mod scenario;
pub mod suppose;

use self::estimates::Estimator;
use self::findings::Case;
use self::scenario::{BothRules, RulesInHand};
use self::suppose::Supposing;
use super::App;
use super::reports::tables::no_such_table;
use super::rules::rulebook::Scenario;
use super::scope::Scope;
use crate::error::{Error, Result};
use crate::forecast::Runs;
use crate::formats::supposition::Suppositions;
use crate::model::stage::PhaseFilter;
use crate::model::{EventKind, Name, Tournament};
use crate::parallel;
use crate::present::what_if::premise::{self, Supposed};
use crate::present::what_if::{WhatIf, summary};
use crate::rules::FactsNeeded;
use crate::standings::{self, Detail};
use crate::store::matches::{self, Which};

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub scenario: Scenario,
    pub suppose: Suppositions,
    /// The stage or group that the answer is about.
    pub part: PhaseFilter,
    /// Estimate the titles that the matches played leave open.
    pub odds: Option<Runs>,
    pub explain: bool,
}

pub fn apply(app: &mut App, scope: &Scope, request: &Request) -> Result<WhatIf> {
    let (scope, asked) = concerned(app, scope, &request.suppose)?;
    let rules = RulesInHand::of(app, &scope, &request.scenario)?;
    let mut supposings: Vec<Supposing> = Vec::new();
    for ((info, own), asked) in scope.tournaments.iter().zip(&rules.each).zip(&asked) {
        supposings.push(own.suppose(app, info, asked, None)?);
    }
    let mut tournaments: Vec<Tournament> = supposings.iter().map(|one| one.real.clone()).collect();
    if supposings.is_empty() {
        let mut needed = FactsNeeded::by(rules.all());
        needed.player_names |= request.explain;
        tournaments = app.load_for_tables(&scope, &needed)?;
    }
    let compare = |index: usize, tournament: &Tournament, own: &BothRules| {
        let world = supposings.get(index).map(|one| &one.world);
        let detail = Detail::explained_if(request.explain);
        standings::compare(
            tournament,
            world,
            &own.official,
            own.settings(None),
            &request.part,
            detail,
        )
    };
    let cases: Vec<_> = tournaments.iter().zip(&rules.each).enumerate().collect();
    let comparisons = parallel::map(&cases, parallel::cores(), |&(index, (tournament, own))| {
        compare(index, tournament, own)
    });
    if !request.part.is_open()
        && comparisons.iter().all(|one| one.tables.is_empty() && one.knockouts_played == 0)
    {
        return Err(no_such_table(&scope, &tournaments, &request.part));
    }

    let mut report = WhatIf { rules: rules.changes.describe(), ..WhatIf::default() };
    let (mut estimator, mut supposed) = (request.odds.map(Estimator::new), Supposed::default());
    for (index, (tournament, mut comparison)) in tournaments.iter_mut().zip(comparisons).enumerate()
    {
        let (own, supposing) = (&rules.each[index], supposings.get(index));
        if comparison.needs_cards {
            app.read_cards(tournament)?;
            comparison = compare(index, tournament, own);
        }
        if let Some(supposing) = supposing {
            supposed.absorb(&supposing.words);
            comparison.gaps.absorb(&tournament.info.slug, &supposing.gaps);
        }
        let case =
            Case { tournament, supposing, rules: own, request, is_single: scope.is_single() };
        let first_title = report.titles.len();
        case.add_to(&mut report, comparison);
        if let Some(estimator) = &mut estimator {
            estimator.add_to(app, &mut report, first_title, &case)?;
        }
    }
    report.premise = rules.premise(&supposed).unwrap_or(premise::OFFICIAL.into());
    report.supposed = supposed.results;
    report.summary = summary::write(&report, request.scenario.assume);
    Ok(report)
}

/// The tournaments that a question is about, and what it supposes in each; that list is empty if it
/// supposes nothing. Leaving out a player concerns every tournament in which that player scored.
fn concerned(
    app: &mut App,
    scope: &Scope,
    asked: &Suppositions,
) -> Result<(Scope, Vec<Suppositions>)> {
    if asked.is_empty() {
        return Ok((scope.clone(), Vec::new()));
    } else if scope.is_single() || !asked.is_of_no_one_match() {
        scope.single()?;
        return Ok((scope.clone(), vec![asked.clone()]));
    }
    let mut each = vec![Suppositions::default(); scope.tournaments.len()];
    for name in &asked.without {
        let player = app.find_player(name, &[], None)?;
        let mut games = matches::load(
            &mut app.db,
            &app.teams,
            Which::WithEventsOf(player.id),
            &[EventKind::Goal],
        )?;
        games.retain(|stored| {
            let mut goals = stored.game.events.iter().filter(|goal| !goal.is_own_goal());
            stored.game.status.events_count()
                && !stored.game.is_friendly()
                && goals
                    .any(|goal| goal.player.as_ref().is_some_and(|scorer| scorer.id == player.id))
        });
        let mut has_scored = false;
        for (info, own) in scope.tournaments.iter().zip(&mut each) {
            if games.iter().any(|stored| stored.tournament == info.id) {
                own.without.push(Name::known(format!("#{}", player.id)));
                has_scored = true;
            }
        }
        if !has_scored {
            return Err(Error::not_found(format!(
                "no goal by {} is on record in {}",
                player.name, scope.label
            ))
            .hint("choose a tournament in which that player scored"));
        }
    }
    let (kept, each) =
        scope.tournaments.iter().cloned().zip(each).filter(|(_, own)| !own.is_empty()).unzip();
    Ok((Scope::listed(kept, ""), each))
}
