//! One table of every match in the scope, each on its own tournament's points.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;

use super::{Ranked, ranked};
use crate::app::App;
use crate::app::rulebook::{Scenario, events_needed};
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{Name, Side, Sides, TeamId, TournamentId};
use crate::rules::{Gaps, Outcome, Rules, Scored, Span};
use crate::standings::Tally;
use crate::store::tallies;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Record {
    pub team: Name,
    pub played: i64,
    pub won: i64,
    pub drawn: i64,
    pub lost: i64,
    pub goals_for: i64,
    pub goals_against: i64,
    pub goal_difference: i64,
    pub bonus_points: i64,
    pub points: i64,
}

impl Record {
    fn new(team: Name, tally: Tally) -> Self {
        let Tally {
            played, won, drawn, lost, goals_for, goals_against, bonus_points, points, ..
        } = tally;
        let goal_difference = tally.goal_difference();
        Self {
            team,
            played,
            won,
            drawn,
            lost,
            goals_for,
            goals_against,
            goal_difference,
            bonus_points,
            points,
        }
    }
}

pub struct AllTime {
    pub rows: Vec<Ranked<Record>>,
    /// How points were given, in words.
    pub points: String,
    pub undecided: Gaps,
}

pub async fn all_time(app: &mut App, scope: &Scope, scenario: &Scenario) -> Result<AllTime> {
    let mut book = app.rulebook().await?;
    let (changes, _) = book.changes(scenario, &mut app.notices)?;
    let mut rules = HashMap::<TournamentId, Rules>::default();
    for info in &scope.tournaments {
        rules.insert(info.id, changes.over(&*book.official(info)?));
    }

    let mut rows = HashMap::<TeamId, Tally>::default();
    let mut count = |teams: Sides<TeamId>, scored: &Scored| {
        for side in Side::BOTH {
            rows.entry(teams[side]).or_default().add(
                side,
                scored.goals,
                scored.points[side],
                scored.bonus_points[side],
            );
        }
    };
    let mut undecided = Gaps::default();
    if rules.values().all(|rules| rules.extras.is_empty()) {
        for result in tallies::results(&mut app.db, &scope.selection, None).await? {
            let Some(rules) = rules.get(&result.tournament) else { continue };
            let goals = Sides::each(|side| i64::from(result.score[side]));
            let points =
                Sides::each(|side| rules.points(Outcome::of(side, goals, result.shootout_winner)));
            count(result.teams, &Scored { goals, points, ..Scored::default() });
        }
    } else {
        for tournament in app.load_for_tables(scope, &events_needed(rules.values()), false).await? {
            let mut gaps = Gaps::default();
            for game in &tournament.matches {
                if let Some(scored) =
                    rules[&tournament.info.id].score(game, Span::Table, scenario.assume, &mut gaps)
                {
                    count(Sides::each(|side| app.teams.id(&game.teams[side])), &scored);
                }
            }
            undecided.absorb(&tournament.info.slug, &gaps);
        }
    }

    let mut records: Vec<Record> =
        rows.into_iter().map(|(id, row)| Record::new(app.teams.name(id), row)).collect();
    let standing = |record: &Record| (record.points, record.goal_difference, record.goals_for);
    records.sort_by_cached_key(|record| (Reverse(standing(record)), record.team.key()));
    let first = rules.values().next();
    let same_points = |one: &Rules| {
        rules.values().all(|other| Outcome::ALL.iter().all(|&o| one.points(o) == other.points(o)))
    };
    let points = match first.filter(|first| same_points(first)) {
        Some(rules) => rules.describe_points(),
        None => "Each match on its own tournament's points (--win 3 makes them alike)".into(),
    };
    Ok(AllTime { rows: ranked(records, standing), points, undecided })
}
