//! What other rules would have changed. Nothing stored is touched.

mod findings;
pub mod suppose;

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::rules::rulebook::{Scenario, events_needed};
use super::scope::Scope;
use super::{App, forecast};
use crate::error::Result;
use crate::forecast::{Runs, odds};
use crate::formats::supposition::Supposition;
use crate::model::{Category, Date, Tournament, TournamentInfo};
use crate::parallel;
use crate::present::what_if::{Chance, Estimate, TitleVerdict, WhatIf, premise, summary};
use crate::rules::{Assume, Rules};
use crate::standings::replay::World;
use crate::standings::{self, Detail, Plan, Settings, Standing};

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub scenario: Scenario,
    pub suppose: Vec<Supposition>,
    /// Estimate the titles that the matches played leave open.
    pub odds: Option<Runs>,
    pub explain: bool,
}

/// One tournament's two sets of rules.
struct Both {
    official: Rules,
    other: Rules,
    assume: Assume,
}

impl Both {
    fn settings(&self) -> Settings<'_> {
        Settings { rules: &self.other, assume: self.assume, as_of: None }
    }
}

pub fn apply(app: &mut App, scope: &Scope, request: &Request) -> Result<WhatIf> {
    let (mut book, assume) = (app.rulebook()?, request.scenario.assume);
    let (changes, set) = book.changes(&request.scenario, &mut app.notices)?;
    let both = |info: &TournamentInfo| {
        book.official(info).map(|rules| Both {
            other: changes.over(&rules),
            official: Rules::clone(&rules),
            assume,
        })
    };
    let all_rules: Vec<Both> = scope.tournaments.iter().map(both).collect::<Result<_>>()?;
    let mut report = WhatIf { rules: changes.describe(), ..WhatIf::default() };
    let (mut tournaments, world) = match all_rules.first().filter(|_| !request.suppose.is_empty()) {
        Some(rules) => {
            let supposing =
                suppose::suppose(app, scope, &request.suppose, &rules.official, rules.settings())?;
            report.supposed = supposing.results;
            (vec![supposing.real], Some(supposing.world))
        }
        None => {
            let kinds =
                events_needed(all_rules.iter().flat_map(|both| [&both.official, &both.other]));
            (app.load_for_tables(scope, &kinds, request.explain)?, None)
        }
    };
    let cases: Vec<_> = tournaments.iter().zip(&all_rules).collect();
    let compare = |tournament: &Tournament, rules: &Both| {
        standings::compare(
            tournament,
            world.as_ref(),
            &rules.official,
            rules.settings(),
            Detail::explained_if(request.explain),
        )
    };
    let comparisons =
        parallel::map(&cases, parallel::cores(), |(tournament, rules)| compare(tournament, rules));

    let mut records = HashMap::default();
    for ((tournament, rules), mut comparison) in
        tournaments.iter_mut().zip(&all_rules).zip(comparisons)
    {
        if comparison.needs_cards {
            app.read_cards(tournament)?;
            comparison = compare(tournament, rules);
        }
        let first_title = report.titles.len();
        findings::add(&mut report, tournament, comparison, scope.is_single(), request.explain);
        if let Some(runs) = request.odds {
            let case = Case { info: &tournament.info, rules, world: world.as_ref(), runs };
            let estimate = case.estimate(app, &mut records, &mut report.titles[first_title..])?;
            report.estimate = estimate.or(report.estimate);
        }
    }
    let opening = premise::of(
        &changes,
        set.as_ref().map(|set| &set.file),
        request.scenario.win.is_some(),
        &report.supposed,
    );
    report.summary = summary::write(&report, &opening, assume);
    Ok(report)
}

struct Case<'a> {
    info: &'a TournamentInfo,
    rules: &'a Both,
    world: Option<&'a World>,
    runs: Runs,
}

impl Case<'_> {
    /// Gives each title its odds. Returns what they rest on, if any had to be estimated.
    fn estimate(
        &self,
        app: &mut App,
        records: &mut HashMap<Option<Category>, forecast::Record>,
        titles: &mut [TitleVerdict],
    ) -> Result<Option<Estimate>> {
        for title in titles.iter_mut() {
            title.odds = Some(
                title
                    .winner
                    .iter()
                    .map(|team| Chance { team: team.clone(), chance: 1.0 })
                    .collect(),
            );
        }
        // The matches that are not stored cannot be told from those that were never played.
        if self.info.partial || titles.iter().all(|title| title.winner.is_some()) {
            return Ok(None);
        }
        let category = self.info.category;
        if let Entry::Vacant(missing) = records.entry(category) {
            missing.insert(forecast::record(app, category)?);
        }
        let real = app.load_to_replay(self.info.clone())?;
        // With no dates, no match is known to be earlier.
        let start = real.matches.iter().filter_map(|game| game.date).min().unwrap_or(Date::MIN);
        let (strengths, basis) = records[&category].fit(Some(start), Some(&real));
        let official =
            Standing::of(&Plan::new(&real), Settings::under(&self.rules.official)).resolution;
        let as_played = World::of(real);
        let odds = odds(
            self.world.unwrap_or(&as_played),
            &official,
            self.rules.settings(),
            &strengths,
            self.runs,
        );
        for title in titles.iter_mut().filter(|title| title.winner.is_none()) {
            let Some((_, chances)) = odds.titles.iter().find(|(stage, _)| *stage == title.stage)
            else {
                continue;
            };
            let all = odds.teams.iter().zip(chances).filter(|(_, chance)| **chance > 0.0);
            let mut all: Vec<Chance> =
                all.map(|(team, &chance)| Chance { team: team.clone(), chance }).collect();
            all.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            title.odds = Some(all);
        }
        let has_goal_rules = self.rules.other.event_kinds().next().is_some();
        Ok(Some(Estimate {
            runs: self.runs.runs,
            fitted_on: basis.fit.matches,
            model: basis,
            has_goal_rules,
        }))
    }
}
