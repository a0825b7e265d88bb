//! One table of every match in the scope, each on its own tournament's points.

use std::cmp::Reverse;

use foldhash::{HashMap, HashSet};
use serde::Serialize;

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::{LimitArg, ScenarioArgs, ScopeArgs, SuccessorsArg, date, parsed};
use crate::app::lineage::{Lineage, Subject};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::{Error, Result};
use crate::model::{Absent, Date, Name, Side, Sides, TeamId, TournamentId};
use crate::notice::{Gaps, Omission};
use crate::present::cell::Cell;
use crate::present::message::{Help, Message};
use crate::present::page::{Page, cells, or_blank};
use crate::present::ranking::Ranking;
use crate::rules::FactsNeeded;
use crate::rules::{Outcome, Rules, Scored, Span};
use crate::sorting::Sorting;
use crate::standings::Tally;
use crate::store::tallies;
use crate::text::prose::{first_few, signed};

/// One table of every match, each on its own tournament's points
#[derive(Args)]
#[command(after_help = "Examples:
  tracker report all-time --competition wc --win 3
  tracker report all-time --competition la-liga --from 2020-07-20 --per-match
  tracker report all-time --among Argentina,Brazil,Uruguay --from 2000-01-01")]
struct AllTime {
    /// Count only the matches on or after this day
    #[arg(long, value_name = "DATE", value_parser = date)]
    from: Option<Date>,
    /// Count only the matches on or before this day
    #[arg(long, value_name = "DATE", value_parser = date)]
    to: Option<Date>,
    /// Count only the matches between these teams, with commas between them
    #[arg(long, value_name = "TEAMS", value_delimiter = ',', value_parser = parsed::<Name>)]
    among: Vec<Name>,
    /// Rank by points per match
    #[arg(long)]
    per_match: bool,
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
        Some(self.successors.totals(&self.among))
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        if let Some((from, to)) = self.from.zip(self.to).filter(|(from, to)| from > to) {
            return Err(Error::usage(format!("the first day, {from}, is after the last, {to}"))
                .hint("swap the two"));
        }
        if self.among.len() == 1 {
            return Err(Error::usage("one team has no matches against itself")
                .in_field("among")
                .hint("name two or more, with commas between them"));
        }
        all_time(app, scope, self)
    }

    fn page(&self, table: &Self::Answer, frame: Frame) -> Page {
        let points = match &table.points {
            Some(points) => Message::new(points),
            None => Message::new("Each match on its own tournament's points")
                .with(" ", Help::in_terminal("(--win 3 makes them alike)")),
        };
        let page = frame
            .titled("All-time table")
            .line(points.then(". Knockout matches count, with extra time; deductions do not."))
            .lines(self.counted());
        let headings =
            ["Team", ">P", "~>W", "~>D", "~>L", "~>GF", "~>GA", ">GD", ">Pts", ">Per match"];
        table.ranking.onto(page, frame.is_screen, &headings, |r| {
            let difference = signed(r.goal_difference);
            let figures = cells![r.played, r.won, r.drawn, r.lost, r.goals_for, r.goals_against];
            [
                cells![Cell::team(&r.team)],
                figures,
                cells![
                    difference,
                    r.points,
                    or_blank(self.per_match.then(|| format!("{:.3}", r.points_per_match)))
                ],
            ]
            .concat()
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
    points_per_match: f64,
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
            points_per_match: (points as f64 * 1000.0 / played.max(1) as f64).round() / 1000.0,
        }
    }
}

impl AllTime {
    /// Which matches are counted, if not all.
    fn counted(&self) -> Option<String> {
        let parts = [
            (!self.among.is_empty()).then(|| format!("among {}", first_few(&self.among, 10))),
            self.from.map(|day| format!("from {day}")),
            self.to.map(|day| format!("to {day}")),
        ];
        let parts: Vec<String> = parts.into_iter().flatten().collect();
        (!parts.is_empty()).then(|| format!("Only the matches {}.", parts.join(" ")))
    }
}

fn all_time(app: &mut App, scope: &Scope, query: &AllTime) -> Result<Table> {
    let scenario = &query.scenario.scenario();
    let among: Vec<Lineage> =
        query.among.iter().map(|team| app.lineage(Some(team), scope)).collect::<Result<_>>()?;
    let mut book = app.rulebook()?;
    let (changes, _) = book.changes(scenario, &mut app.notices)?;
    let mut rules = HashMap::<TournamentId, Rules>::default();
    for info in &scope.tournaments {
        rules.insert(info.id, changes.over(&*book.official(info)?));
    }

    let names: HashMap<TeamId, Name> =
        app.teams.iter().map(|(id, name)| (id, scope.counted_as(name))).collect();
    let is_counted =
        |name: &Name| among.is_empty() || among.iter().any(|lineage| lineage.includes(name));
    let are_counted: HashSet<TeamId> =
        app.teams.iter().filter(|(_, name)| is_counted(name)).map(|(id, _)| id).collect();
    let mut rows = HashMap::<&Name, Tally>::default();
    let (has_period, mut undated) = (query.from.or(query.to).is_some(), 0);
    let mut count = |teams: Sides<TeamId>,
                     day: Option<Date>,
                     scored: &Scored,
                     absent: Option<Absent>| {
        let is_in_period =
            |day| query.from.is_none_or(|from| from <= day) && query.to.is_none_or(|to| day <= to);
        if !teams.both().iter().all(|team| are_counted.contains(*team)) {
            return;
        } else if has_period && !day.is_some_and(is_in_period) {
            undated += usize::from(day.is_none());
            return;
        }
        for side in Side::BOTH {
            let row = rows.entry(&names[&teams[side]]).or_default();
            match absent {
                Some(Absent::Both) => row.add_double_forfeit(),
                _ => row.add(side, scored.goals, scored.points[side], scored.bonus_points[side]),
            }
        }
    };
    let mut undecided = Gaps::default();
    if !has_period && rules.values().all(|rules| rules.extras.is_empty()) {
        for result in tallies::results(&mut app.db, &scope.selection, &[])? {
            let Some(rules) = rules.get(&result.tournament) else { continue };
            let goals = Sides::each(|side| i64::from(result.score[side]));
            let points =
                Sides::each(|side| rules.points(Outcome::of(side, goals, result.shootout_winner)));
            count(
                result.teams,
                None,
                &Scored { goals, points, ..Scored::default() },
                result.forfeit_by,
            );
        }
    } else {
        for tournament in app.load_for_tables(scope, &FactsNeeded::by(rules.values()))? {
            let mut gaps = Gaps::default();
            for game in &tournament.matches {
                if let Some(scored) =
                    rules[&tournament.info.id].score(game, Span::Table, scenario.assume, &mut gaps)
                {
                    count(
                        app.teams.ids(game)?,
                        game.date,
                        &scored,
                        game.forfeit.map(|forfeit| forfeit.by),
                    );
                }
            }
            undecided.absorb(&tournament.info.slug, &gaps);
        }
    }

    let mut records: Vec<Record> =
        rows.into_iter().map(|(team, row)| Record::new(team.clone(), row)).collect();
    // No two different averages of so few matches are the same to nine places.
    let standing = |record: &Record| {
        let figures = [record.points, record.goal_difference, record.goals_for];
        figures.map(|total| {
            if query.per_match {
                i128::from(total) * 1_000_000_000 / i128::from(record.played.max(1))
            } else {
                total.into()
            }
        })
    };
    if undated > 0 {
        app.notices.push(Omission::UndatedMatches { matches: undated });
    }
    records.order_by_cached_key(|record| (Reverse(standing(record)), record.team.key()));
    let first = rules.values().next();
    let same_points = |one: &Rules| {
        rules.values().all(|other| Outcome::ALL.iter().all(|&o| one.points(o) == other.points(o)))
    };
    let points = first.filter(|first| same_points(first)).map(Rules::describe_points);
    app.notices.push_gaps(&undecided);
    Ok(Table { ranking: Ranking::new(records, standing, query.limit.limit), points })
}
