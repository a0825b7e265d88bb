//! One table of every match in the scope, each on its own tournament's points.

use std::cmp::Reverse;

use foldhash::HashMap;
use serde::Serialize;

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::{LimitArg, ScenarioArgs, ScopeArgs, SuccessorsArg};
use crate::app::lineage::Subject;
use crate::app::rules::rulebook::{Scenario, events_needed};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Absent, Name, Side, Sides, TeamId, TournamentId};
use crate::notice::Gaps;
use crate::present::message::{Help, Message};
use crate::present::page::{Page, cells};
use crate::present::ranking::Ranking;
use crate::rules::{Outcome, Rules, Scored, Span};
use crate::standings::Tally;
use crate::store::tallies;
use crate::text::prose::signed;

/// One table of every match, each on its own tournament's points
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report all-time --competition wc --win 3")]
struct AllTime {
    #[command(flatten)]
    scenario: ScenarioArgs,
    #[command(flatten)]
    limit: LimitArg,
    #[command(flatten)]
    scope: ScopeArgs,
    #[command(flatten)]
    successors: SuccessorsArg,
}

register!(AllTime);

impl Report for AllTime {
    const NAME: &'static str = "all-time";
    const PLACE: usize = 8;
    const RIGHT: Right = Right::Read;
    type Answer = Table;

    fn covering(&self) -> Covering {
        self.scope.or(Covering::Everything)
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.successors.totals([]))
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        all_time(app, scope, &self.scenario.scenario(), self.limit.limit)
    }

    fn page(&self, table: &Self::Answer, frame: Frame) -> Page {
        let points = match &table.points {
            Some(points) => Message::new(points),
            None => Message::new("Each match on its own tournament's points")
                .with(" ", Help::in_terminal("(--win 3 makes them alike)")),
        };
        let page = frame
            .titled("All-time table")
            .line(points.then(". Knockout matches count, with extra time."));
        let headings = ["Team", ">P", ">W", ">D", ">L", ">GF", ">GA", ">GD", ">Pts"];
        table.ranking.onto(page, frame.is_screen, &headings, |r| {
            let difference = signed(r.goal_difference);
            let figures = cells![r.played, r.won, r.drawn, r.lost, r.goals_for, r.goals_against];
            [cells![r.team], figures, cells![difference, r.points]].concat()
        })
    }

    fn csv(table: &Self::Answer) -> String {
        table.ranking.csv()
    }
}

#[derive(Serialize)]
#[serde(transparent)]
struct Table {
    ranking: Ranking<Record>,
    /// How points were given, where that is the same in every tournament.
    #[serde(skip)]
    points: Option<String>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Record {
    team: Name,
    played: i64,
    won: i64,
    drawn: i64,
    lost: i64,
    goals_for: i64,
    goals_against: i64,
    goal_difference: i64,
    bonus_points: i64,
    points: i64,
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

fn all_time(
    app: &mut App,
    scope: &Scope,
    scenario: &Scenario,
    limit: Option<usize>,
) -> Result<Table> {
    let mut book = app.rulebook()?;
    let (changes, _) = book.changes(scenario, &mut app.notices)?;
    let mut rules = HashMap::<TournamentId, Rules>::default();
    for info in &scope.tournaments {
        rules.insert(info.id, changes.over(&*book.official(info)?));
    }

    let names: HashMap<TeamId, Name> =
        app.teams.iter().map(|(id, name)| (id, scope.counted_as(name))).collect();
    let mut rows = HashMap::<&Name, Tally>::default();
    let mut count = |teams: Sides<TeamId>, scored: &Scored, absent: Option<Absent>| {
        for side in Side::BOTH {
            let row = rows.entry(&names[&teams[side]]).or_default();
            match absent {
                Some(Absent::Both) => row.add_double_forfeit(),
                _ => row.add(side, scored.goals, scored.points[side], scored.bonus_points[side]),
            }
        }
    };
    let mut undecided = Gaps::default();
    if rules.values().all(|rules| rules.extras.is_empty()) {
        for result in tallies::results(&mut app.db, &scope.selection, &[])? {
            let Some(rules) = rules.get(&result.tournament) else { continue };
            let goals = Sides::each(|side| i64::from(result.score[side]));
            let points =
                Sides::each(|side| rules.points(Outcome::of(side, goals, result.shootout_winner)));
            count(result.teams, &Scored { goals, points, ..Scored::default() }, result.forfeit_by);
        }
    } else {
        for tournament in app.load_for_tables(scope, &events_needed(rules.values()), false)? {
            let mut gaps = Gaps::default();
            for game in &tournament.matches {
                if let Some(scored) =
                    rules[&tournament.info.id].score(game, Span::Table, scenario.assume, &mut gaps)
                {
                    count(app.teams.ids(game)?, &scored, game.forfeit.map(|forfeit| forfeit.by));
                }
            }
            undecided.absorb(&tournament.info.slug, &gaps);
        }
    }

    let mut records: Vec<Record> =
        rows.into_iter().map(|(team, row)| Record::new(team.clone(), row)).collect();
    let standing = |record: &Record| (record.points, record.goal_difference, record.goals_for);
    records.sort_by_cached_key(|record| (Reverse(standing(record)), record.team.key()));
    let first = rules.values().next();
    let same_points = |one: &Rules| {
        rules.values().all(|other| Outcome::ALL.iter().all(|&o| one.points(o) == other.points(o)))
    };
    let points = first.filter(|first| same_points(first)).map(Rules::describe_points);
    app.notices.push_gaps(&undecided);
    Ok(Table { ranking: Ranking::new(records, standing, limit), points })
}
