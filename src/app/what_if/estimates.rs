//! What a what-if leaves to chance: the titles that stay open, and the rest of a match that one goal changed.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::findings::Case;
use crate::app::{App, forecast};
use crate::error::Result;
use crate::forecast::{Odds, Remainder, Runs, Strengths, from_then, odds};
use crate::model::{Category, Clock, Date, Match, Tournament};
use crate::notice::Gaps;
use crate::present::what_if::played_on::{NotPlayedOn, Until};
use crate::present::what_if::{Chance, Estimate, FromThen, TitleVerdict, WhatIf};
use crate::rules::{ExtraTime, Span};
use crate::sorting::Sorting;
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
            let certain = title.winner.iter().filter(|_| !title.lacks_facts);
            title.odds =
                Some(certain.map(|team| Chance { team: team.clone(), chance: 1.0 }).collect());
        }
        if titles.iter().any(|title| title.lacks_facts && title.winner.is_some()) {
            let reason = "No odds are given for a title that rests on missing data.".to_owned();
            if !report.not_estimated.contains(&reason) {
                report.not_estimated.push(reason);
            }
        }
        let has_open_title = titles.iter().any(|title| title.can_be_played_out);
        let restarts = restarts(case, &mut report.not_estimated);
        if !has_open_title && restarts.is_empty() {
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
            .extend(restarts.into_iter().filter_map(|one| one.play_on(&real, &strengths)));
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
    all.order_by(|a, b| b.chance.total_cmp(&a.chance));
    title.odds = Some(all);
}

/// The moment from which a match is played on, and what its rules leave of it then.
struct Restart<'a> {
    game: &'a Match,
    time: Clock,
    remainder: Remainder,
    until: Until,
}

impl<'a> Restart<'a> {
    /// `standing` is that of the tournament with the goals changed.
    fn of(amended: &'a Amended, standing: &Standing) -> std::result::Result<Self, NotPlayedOn> {
        let (time, game) =
            (amended.turning_point.map_err(NotPlayedOn::NoTurningPoint)?, &amended.game);
        let (Settings { rules, assume, .. }, halves) = (standing.settings(), game.halves);
        let so_far = game.up_to(Some(time));
        let goals = |span| {
            rules.score(&so_far, span, assume, &mut Gaps::default()).unwrap_or_default().goals
        };
        let (score, is_in_extra_time) = (goals(Span::Table), time.in_extra_time(halves));
        let tie = standing
            .ties()
            .into_iter()
            .find(|tie| tie.decisive == game.id)
            .filter(|_| is_in_extra_time);
        let kind = tie.as_ref().map(|_| rules.extra_time_in(&standing.plan.tournament.info));
        if kind == Some(ExtraTime::None) || tie.is_some_and(|tie| tie.ends_at_90) {
            return Err(NotPlayedOn::NoExtraTime);
        }
        let ends_on_first_goal = kind == Some(ExtraTime::GoldenGoal);
        if ends_on_first_goal && goals(Span::Decider) != goals(Span::Regulation) {
            return Err(NotPlayedOn::GoldenGoal);
        }

        let [half_time, full_time, _, last] = halves.breaks();
        let end = if is_in_extra_time { last } else { full_time };
        let counts =
            |minute: &u8| !rules.voids_goals_at(Clock::from_stored(*minute, Some(0)), halves);
        let last_counted =
            (time.minute()..=end).rfind(counts).ok_or(NotPlayedOn::NoGoalCounts(time))?;
        let minutes_left = (time.minute() + 1..=end).filter(counts).count();
        let until = match last_counted {
            _ if last_counted == half_time => Until::HalfTime,
            _ if last_counted < end => Until::Minute(last_counted),
            _ if ends_on_first_goal => Until::GoldenGoal,
            _ if is_in_extra_time => Until::EndOfExtraTime,
            _ => Until::EndOfNormalTime,
        };
        // A half still has its added time to come, and any other minute has its own second half.
        let least = match until {
            Until::Minute(_) => 0.5 / f64::from(full_time),
            _ => halves.share_left(full_time),
        };
        let share = (minutes_left as f64 / f64::from(full_time)).max(least);
        Ok(Self { game, time, remainder: Remainder { score, share, ends_on_first_goal }, until })
    }

    fn play_on(self, real: &Tournament, strengths: &Strengths) -> Option<FromThen> {
        let Self { game, time, remainder, until } = self;
        let [home_win, draw, away_win] = from_then(real, game, remainder, strengths)?;
        Some(FromThen {
            id: game.id,
            home_win,
            draw,
            away_win,
            tournament: real.info.slug.clone(),
            home: game.teams.home.clone(),
            away: game.teams.away.clone(),
            minute: time.to_string(),
            score: [remainder.score.home, remainder.score.away],
            until,
        })
    }
}

/// The matches of a case that can be played on. The report is told why any other match with a goal
/// singled out cannot be.
fn restarts<'a>(case: &Case<'a>, not_estimated: &mut Vec<String>) -> Vec<Restart<'a>> {
    let Some(supposing) = case.supposing.filter(|one| !one.amended.is_empty()) else {
        return Vec::new();
    };
    let plan = Plan::new(&supposing.world.tournament);
    let (standing, mut all) = (Standing::of(&plan, case.rules.settings(None)), Vec::new());
    for amended in &supposing.amended {
        match Restart::of(amended, &standing) {
            Ok(restart) => all.push(restart),
            Err(why) if supposing.singled_out.contains(&amended.game.id) => {
                not_estimated.push(why.sentence(&amended.game))
            }
            Err(_) => {}
        }
    }
    all
}
