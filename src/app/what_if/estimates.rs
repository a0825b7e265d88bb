//! What a what-if leaves to chance: the titles that stay open, and the rest of a match that one goal changed.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::findings::Case;
use crate::app::{App, forecast};
use crate::error::Result;
use crate::forecast::{Odds, Runs, Strengths, from_then, odds};
use crate::model::{Category, Date, Tournament};
use crate::notice::Gaps;
use crate::present::what_if::{Chance, Estimate, FromThen, TitleVerdict, WhatIf};
use crate::rules::Span;
use crate::standings::replay::{Amended, World};
use crate::standings::{Plan, Settings, Standing};

pub struct Estimator {
    runs: Runs,
    /// Each is read when it is first needed.
    records: HashMap<Option<Category>, forecast::Record>,
}

impl Estimator {
    pub fn new(runs: Runs) -> Self {
        Self { runs, records: HashMap::default() }
    }

    /// The report's titles from `first_title` on are those of this case.
    pub fn add_to(
        &mut self,
        app: &mut App,
        report: &mut WhatIf,
        first_title: usize,
        case: &Case,
    ) -> Result<()> {
        let (info, rules, titles) =
            (&case.tournament.info, case.rules, &mut report.titles[first_title..]);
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
        let has_open_title = !info.partial && titles.iter().any(|title| title.winner.is_none());
        let turned: Vec<&Amended> =
            case.amended().iter().filter(|one| one.turning_point.is_some()).collect();
        if !has_open_title && turned.is_empty() {
            return Ok(());
        }
        if let Entry::Vacant(missing) = self.records.entry(info.category) {
            missing.insert(forecast::record(app, info.category)?);
        }
        let real = app.load_to_replay(info.clone())?;
        // With no dates, no match is known to be earlier.
        let start = real.matches.iter().filter_map(|game| game.date).min().unwrap_or(Date::MIN);
        let (strengths, basis) = self.records[&info.category].fit(Some(start), Some(&real));
        let settings = rules.settings(None);
        report
            .from_then
            .extend(turned.into_iter().filter_map(|one| play_on(&real, one, settings, &strengths)));
        if has_open_title {
            let official =
                Standing::of(&Plan::new(&real), Settings::under(&rules.official)).resolution;
            let as_played = World::of(real);
            let world = case.supposing.map_or(&as_played, |one| &one.world);
            let odds = odds(world, &official, settings, &strengths, self.runs);
            for title in titles.iter_mut().filter(|title| title.winner.is_none()) {
                give_odds(title, &odds);
            }
        }
        report.estimate = Some(Estimate {
            runs: self.runs.runs,
            fitted_on: basis.fit.matches,
            model: basis,
            has_goal_rules: rules.other.event_kinds().next().is_some(),
        });
        Ok(())
    }
}

fn give_odds(title: &mut TitleVerdict, odds: &Odds) {
    let Some((_, chances)) = odds.titles.iter().find(|(stage, _)| *stage == title.stage) else {
        return;
    };
    let all = odds.teams.iter().zip(chances).filter(|(_, chance)| **chance > 0.0);
    let mut all: Vec<Chance> =
        all.map(|(team, &chance)| Chance { team: team.clone(), chance }).collect();
    all.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    title.odds = Some(all);
}

fn play_on(
    real: &Tournament,
    amended: &Amended,
    settings: Settings,
    strengths: &Strengths,
) -> Option<FromThen> {
    let (time, game) = (amended.turning_point?, &amended.game);
    let so_far = settings
        .rules
        .score(&game.up_to(Some(time)), Span::Table, settings.assume, &mut Gaps::default())?
        .goals;
    let [home_win, draw, away_win] = from_then(real, game, (time, so_far), strengths)?;
    Some(FromThen {
        id: game.id,
        home_win,
        draw,
        away_win,
        tournament: real.info.slug.clone(),
        home: game.teams.home.clone(),
        away: game.teams.away.clone(),
        minute: time.to_string(),
        score: [so_far.home, so_far.away],
        is_in_extra_time: time.in_extra_time(game.halves),
    })
}
