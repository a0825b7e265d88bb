//! Each team's attack and defence, by weighted Poisson likelihood.
//!
//! A side is expected to score `base * attack * leakiness of the other side`, times `home` on its
//! own ground. Each factor is in turn set to its goals over those expected without it. Adding the
//! same few goals to both is a gamma prior, which draws a team with few matches to the average.

use foldhash::fast::RandomState;
use indexmap::IndexMap;
use serde::Serialize;

use super::history::{History, Past};
use crate::model::{Date, Ground, Name, Side, Sides};
use crate::standings::replay::EXTRA_TIME_SHARE;

const DAYS_A_YEAR: f64 = 365.25;
/// A result counts half once a busy team has played about this many more.
const HALF_LIFE_IN_MATCHES: f64 = 16.0;
const HALF_LIFE_YEARS: (f64, f64) = (1.0, 12.0);
/// The weight of the prior on a team's factors, in goals for each year of the half-life: the
/// sparser the record, the less a result is trusted.
const SHRINKAGE: f64 = 0.25;
/// In a record of some years, a team that is seldom in it seldom qualified. This is the log of how
/// much weaker than average one with no matches is.
const NEWCOMER_HANDICAP: f64 = 0.25;
const LONG_RECORD_YEARS: f64 = 4.0;
/// What is assumed with no matches at all, and its weight in goals.
const USUAL_GOALS: f64 = 1.3;
const USUAL_HOME_ADVANTAGE: f64 = 1.25;
const USUAL_WEIGHT: f64 = 10.0;
const SETTLED: f64 = 1e-4;
const MOST_ROUNDS: usize = 500;

/// What a fit rests on.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Fit {
    pub matches: usize,
    pub first: Option<Date>,
    pub last: Option<Date>,
    pub half_life_years: f64,
    /// How many times as many goals a side scores on its own ground.
    pub home_advantage: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Strength {
    pub attack: f64,
    pub leakiness: f64,
    /// Its matches, each counted by its weight.
    pub weight: f64,
}

const AVERAGE: Strength = Strength { attack: 1.0, leakiness: 1.0, weight: 0.0 };

pub struct Strengths<'a> {
    history: &'a History,
    teams: Vec<Strength>,
    /// The goals of an average side against another, on neutral ground.
    pub base: f64,
    handicap: f64,
    pub fit: Fit,
}

/// One side's matches against one other, summed by their weights.
#[derive(Clone, Copy)]
struct Showing {
    scorer: usize,
    conceder: usize,
    is_at_home: bool,
    goals: f64,
    length: f64,
}

impl<'a> Strengths<'a> {
    /// On the matches from before a day; with `among`, on those linked to these teams.
    pub fn fit(history: &'a History, before: Option<Date>, among: Option<&[&Name]>) -> Self {
        let mut matches: Vec<Past> =
            history.matches.iter().filter(|game| game.is_before(before)).copied().collect();
        among.into_iter().for_each(|teams| history.keep_linked(&mut matches, teams));
        Self::fit_on(history, matches, before)
    }

    /// On some of the history's matches, all of which are from before the day.
    pub fn fit_on(history: &'a History, matches: Vec<Past>, before: Option<Date>) -> Self {
        let dates = || matches.iter().filter_map(|game| game.date);
        let (first, last) = (dates().min(), dates().max());
        let age = |game: &Past| {
            before
                .or(last)
                .zip(game.date)
                .map_or(0.0, |(now, then)| (now - then).num_days() as f64 / DAYS_A_YEAR)
        };
        let half_life_years = half_life(&matches, history.lineages(), age);

        let mut teams = vec![AVERAGE; history.lineages()];
        let mut sums = IndexMap::<_, (f64, f64), RandomState>::default();
        for game in &matches {
            let weight = (-age(game) / half_life_years).exp2();
            for side in Side::BOTH {
                let sum = sums
                    .entry((
                        game.teams[side],
                        game.teams[side.other()],
                        game.ground.is_home_for(side),
                    ))
                    .or_default();
                sum.0 += weight * f64::from(game.goals[side]);
                sum.1 += weight * if game.had_extra_time { 1.0 + EXTRA_TIME_SHARE } else { 1.0 };
                teams[game.teams[side]].weight += weight;
            }
        }
        let showing = |((scorer, conceder, is_at_home), (goals, length))| Showing {
            scorer,
            conceder,
            is_at_home,
            goals,
            length,
        };
        // Those too old to move any figure are left out, to save the time.
        let showings: Vec<Showing> =
            sums.into_iter().map(showing).filter(|one| one.length > SETTLED).collect();
        let fit = Fit {
            matches: matches.len(),
            first,
            last,
            half_life_years,
            home_advantage: USUAL_HOME_ADVANTAGE,
        };
        let years = first
            .zip(last)
            .map_or(0.0, |(first, last)| (last - first).num_days() as f64 / DAYS_A_YEAR);
        let handicap = if years >= LONG_RECORD_YEARS { NEWCOMER_HANDICAP } else { 0.0 };
        let mut strengths = Self { history, teams, base: USUAL_GOALS, handicap, fit };
        let at_home: Vec<Showing> = showings.iter().copied().filter(|one| one.is_at_home).collect();
        (0..MOST_ROUNDS).find(|_| strengths.improve(&showings, &at_home) < SETTLED);
        strengths
    }

    #[inline(always)]
    fn expected(&self, one: &Showing) -> f64 {
        let home = [1.0, self.fit.home_advantage][usize::from(one.is_at_home)];
        one.length
            * self.base
            * home
            * self.teams[one.scorer].attack
            * self.teams[one.conceder].leakiness
    }

    /// One round, of which `at_home` are the showings on a side's own ground. Returns the largest
    /// relative change in a team's factor.
    fn improve(&mut self, showings: &[Showing], at_home: &[Showing]) -> f64 {
        let (mut change, prior) = (0.0_f64, SHRINKAGE * self.fit.half_life_years);
        for is_attack in [true, false] {
            let mut sums = vec![(0.0, 0.0); self.teams.len()];
            for one in showings {
                let sum = &mut sums[if is_attack { one.scorer } else { one.conceder }];
                *sum = (sum.0 + one.goals, sum.1 + self.expected(one));
            }
            for (team, (goals, expected)) in self.teams.iter_mut().zip(sums) {
                let factor = if is_attack { &mut team.attack } else { &mut team.leakiness };
                let better = (goals + prior) / (expected / *factor + prior);
                change = change.max((better / *factor - 1.0).abs());
                *factor = better;
            }
        }
        self.base = self.refit(self.base, USUAL_GOALS, showings);
        self.fit.home_advantage =
            self.refit(self.fit.home_advantage, USUAL_HOME_ADVANTAGE, at_home);
        change
    }

    /// A better value for a factor that all these showings share.
    fn refit(&self, factor: f64, usual: f64, showings: &[Showing]) -> f64 {
        let (mut goals, mut expected) = (0.0, 0.0);
        for one in showings {
            (goals, expected) = (goals + one.goals, expected + self.expected(one));
        }
        (goals + USUAL_WEIGHT) / (expected / factor + USUAL_WEIGHT / usual)
    }

    pub fn of(&self, team: &Name) -> Strength {
        let fitted = self.history.lineage_of(team).map_or(AVERAGE, |index| self.teams[index]);
        let factor = (self.handicap / (1.0 + fitted.weight)).exp();
        Strength { attack: fitted.attack / factor, leakiness: fitted.leakiness * factor, ..fitted }
    }

    /// In a match without extra time.
    #[inline]
    pub fn goals(&self, teams: Sides<Strength>, ground: Ground) -> Sides<f64> {
        let home = |side| if ground.is_home_for(side) { self.fit.home_advantage } else { 1.0 };
        Sides::each(|side| {
            self.base * home(side) * teams[side].attack * teams[side.other()].leakiness
        })
    }
}

/// Where teams seldom play, as at World Cups alone, old results are all there is to go on.
fn half_life(matches: &[Past], teams: usize, age: impl Fn(&Past) -> f64) -> f64 {
    let (shortest, longest) = HALF_LIFE_YEARS;
    let (mut played, mut years) = (vec![0.0; teams], shortest);
    for game in matches.iter().filter(|game| age(game) <= longest) {
        Side::BOTH.into_iter().for_each(|side| played[game.teams[side]] += 1.0);
        years = years.max(age(game));
    }
    // As the mean over matches and not over teams, so that one-off sides do not drag it down.
    let busy =
        played.iter().map(|count| count * count).sum::<f64>() / played.iter().sum::<f64>().max(1.0);
    (HALF_LIFE_IN_MATCHES * years / busy).clamp(shortest, longest)
}
