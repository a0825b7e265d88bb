//! A tournament's shape with its teams and matches numbered. No rule or result changes it.

use std::sync::OnceLock;

use foldhash::{HashMap, HashSet};

use crate::model::shape::{Fixture, Group, Role, Ruling, Stage, Tie};
use crate::model::thirds::ThirdsTable;
use crate::model::{
    Absent, Deduction, ItsResults, Match, MatchId, MatchKind, Name, Side, Sides, Tournament,
    Withdrawal,
};
use crate::sorting::Sorting;

/// Up to this size, a table is expected to be a round robin.
const LARGEST_GROUP: usize = 8;

/// A team's place in the alphabetical order of its tournament.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Team(pub(super) usize);

impl Team {
    pub fn index(self) -> usize {
        self.0
    }
}

pub struct Plan<'a> {
    pub tournament: &'a Tournament,
    names: Vec<&'a Name>,
    numbers: HashMap<&'a Name, Team>,
    indexes: HashMap<MatchId, usize>,
    /// In step with the shape's stages.
    pub(super) stages: Vec<StagePlan<'a>>,
    /// One table of every match, where some are in no stage.
    pub(super) overall: Option<TablePlan<'a>>,
    /// A drawing may name a team that has no match here.
    pub(super) lots: Vec<Vec<Option<Team>>>,
    pub(super) orders_after_play_offs: Vec<Vec<Option<Team>>>,
}

/// In step with a stage's groups, and with its ties.
pub(super) struct StagePlan<'a> {
    pub tables: Vec<TablePlan<'a>>,
    pub ties: Vec<TiePlan>,
    /// The regulations' table that seats its best third-placed teams, once a slot has asked for it.
    pub thirds: OnceLock<Option<&'static ThirdsTable>>,
}

#[derive(Clone, Default)]
pub(super) struct TablePlan<'a> {
    pub teams: Vec<Team>,
    pub games: Vec<TableGame>,
    /// Each with its team's index in `teams`.
    pub deductions: Vec<(usize, &'a Deduction)>,
    pub withdrawn: Vec<(usize, Leaving)>,
    /// The row of a team that a ruling placed last.
    pub demoted: Option<usize>,
    /// The last place that is clear of relegation.
    pub last_safe_place: Option<usize>,
    /// A group in which not all meet may have more to come than its fixtures show.
    pub may_grow: bool,
}

/// What a withdrawal or a ruling does to a team's line in one table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Leaving {
    /// Its matches do not count, and it comes last.
    Struck,
    Last,
    /// It played the season out, and was placed last as a punishment.
    Demoted,
    /// Later matches rest on the table, so it keeps its place; but it goes no further.
    InPlace,
}

#[derive(Clone, Copy)]
pub(super) struct TableGame {
    /// Its index among the tournament's matches.
    pub game: usize,
    /// Indexes into the table's teams, once both are known.
    pub rows: Option<Sides<usize>>,
    /// In place of `rows`, for a match against another group: this table's row, and its side.
    pub across: Option<(usize, Side)>,
    pub is_play_off: bool,
}

#[derive(Default)]
pub(super) struct TiePlan {
    pub teams: Sides<Option<Team>>,
    pub legs: Vec<TieGame>,
    /// How many legs it should have.
    pub due: u8,
    pub ruling: Option<Ruling>,
    pub replays: Vec<TieGame>,
    /// How many steps, the legs first and then each replay, are not what decides it: a further
    /// match follows although they gave a winner, as in a best of three.
    pub steps_set_aside: usize,
    /// Who loses it by not playing, whatever the score.
    pub absent: Option<Absent>,
}

#[derive(Clone, Copy)]
pub(super) struct TieGame {
    pub game: usize,
    /// Its home team is the tie's second.
    pub reversed: bool,
}

impl<'a> Plan<'a> {
    pub fn new(tournament: &'a Tournament) -> Self {
        let matches = &tournament.matches;
        let distinct: HashSet<&Name> = matches.iter().flat_map(Match::known_teams).collect();
        let mut names: Vec<&Name> = distinct.into_iter().collect();
        names.order_by_cached_key(|&name| (name.key(), name));
        let mut plan = Self {
            tournament,
            numbers: names.iter().enumerate().map(|(index, &name)| (name, Team(index))).collect(),
            names,
            indexes: matches.iter().enumerate().map(|(index, game)| (game.id, index)).collect(),
            stages: Vec::new(),
            overall: None,
            lots: Vec::new(),
            orders_after_play_offs: Vec::new(),
        };
        let shape = &tournament.shape;
        plan.stages = shape.stages.iter().map(|stage| plan.stage(stage)).collect();
        if shape.fixtures().count() < matches.len() {
            let is_play_off = |game: &Match| game.phase.kind == Some(MatchKind::PlayOff);
            plan.overall = Some(plan.table(matches.iter().map(is_play_off).enumerate()));
        }
        let numbered = |draw: &Vec<Name>| draw.iter().map(|name| plan.team(name)).collect();
        let rulings = &tournament.rulings;
        (plan.lots, plan.orders_after_play_offs) = (
            rulings.lots.iter().chain(&tournament.lots).map(numbered).collect(),
            rulings.play_offs.iter().map(numbered).collect(),
        );
        let demoted = rulings.placed_last.as_ref().and_then(|team| plan.team(team));
        for (index, stage) in plan.stages.iter_mut().enumerate() {
            for table in &mut stage.tables {
                let going_down = tournament.bands(index).iter().rfind(|band| band.is_relegation());
                table.last_safe_place = going_down.map(|band| band.first - 1);
                table.demoted = table.teams.iter().position(|&team| Some(team) == demoted);
            }
        }
        tournament.deductions.iter().for_each(|deduction| plan.assign(deduction));
        tournament.withdrawals.iter().for_each(|withdrawal| plan.withdraw(withdrawal));
        plan
    }

    pub fn name(&self, team: Team) -> &'a Name {
        self.names[team.0]
    }

    pub fn team(&self, name: &Name) -> Option<Team> {
        self.numbers.get(name).copied()
    }

    pub fn game(&self, id: MatchId) -> Option<&'a Match> {
        Some(&self.tournament.matches[self.index_of(id)?])
    }

    /// A match's place in the tournament's list.
    pub(super) fn index_of(&self, id: MatchId) -> Option<usize> {
        self.indexes.get(&id).copied()
    }

    pub(super) fn team_count(&self) -> usize {
        self.names.len()
    }

    /// The later stages that belong to the competition.
    fn stages_after(&self, stage: usize) -> impl Iterator<Item = &StagePlan<'a>> {
        let later = stage + 1..self.stages.len();
        later.filter(|&later| !self.tournament.shape.is_extra(later)).map(|at| &self.stages[at])
    }

    pub fn is_in_a_stage_after(&self, team: Team, stage: usize) -> bool {
        self.stages_after(stage).any(|later| {
            later.tables.iter().any(|table| table.teams.contains(&team))
                || later.ties.iter().any(|tie| tie.teams.both().contains(&&Some(team)))
        })
    }

    /// Whether a later stage has a match with a team in it.
    pub(super) fn has_begun_after(&self, stage: usize) -> bool {
        self.stages_after(stage).any(|later| {
            later.tables.iter().any(|table| !table.teams.is_empty())
                || later.ties.iter().any(|tie| tie.teams != Sides::default())
        })
    }

    pub fn teams(&self) -> impl Iterator<Item = Team> + use<> {
        (0..self.names.len()).map(Team)
    }

    pub(super) fn teams_of(&self, game: &Match) -> Sides<Option<Team>> {
        Sides::each(|side| self.team(game.team(side)?))
    }

    fn stage(&self, stage: &'a Stage) -> StagePlan<'a> {
        let located = |fixture: &Fixture| {
            Some((*self.indexes.get(&fixture.game)?, fixture.role == Role::PlayOff))
        };
        let table_of = |group: &Group| self.table(group.fixtures.iter().filter_map(located));
        let mut tables: Vec<TablePlan> = stage.groups().iter().map(table_of).collect();
        for (game, _) in stage.across().iter().filter_map(located) {
            let teams = self.teams_of(&self.tournament.matches[game]);
            for table in &mut tables {
                let row_of = |side| table.teams.iter().position(|&team| Some(team) == teams[side]);
                let across = Side::BOTH.into_iter().find_map(|side| Some((row_of(side)?, side)));
                let entry = TableGame { game, rows: None, across, is_play_off: false };
                table.games.extend(across.map(|_| entry));
            }
        }
        let ties = stage.ties().iter().map(|tie| self.tie(tie)).collect();
        StagePlan { tables, ties, thirds: OnceLock::new() }
    }

    /// `games` are indexes of matches, each with whether it is a play-off.
    fn table(&self, games: impl Iterator<Item = (usize, bool)>) -> TablePlan<'a> {
        let mut table = TablePlan::default();
        let mut rows = HashMap::<Team, usize>::default();
        for (game, is_play_off) in games {
            let row_of = |team: Option<Team>| {
                let team = team?;
                Some(*rows.entry(team).or_insert_with(|| {
                    table.teams.push(team);
                    table.teams.len() - 1
                }))
            };
            let rows = self.teams_of(&self.tournament.matches[game]).map(row_of).zip();
            table.games.push(TableGame { game, rows, across: None, is_play_off });
        }
        let info = &self.tournament.info;
        // A big league phase is no round robin, and nor were some early groups of known competitions.
        let is_whole = info.imported
            && !info.partial
            && (table.teams.len() > LARGEST_GROUP || info.is_of_nations());
        table.may_grow = !is_whole && !table.all_meet();
        table
    }

    fn tie(&self, tie: &'a Tie) -> TiePlan {
        let first = tie.fixtures.first().and_then(|first| self.game(first.game));
        let Some(first) = first else { return TiePlan::default() };
        let teams = self.teams_of(first);
        let mut plan = TiePlan { teams, due: tie.legs, ruling: tie.ruling, ..TiePlan::default() };
        for (fixture, leg) in self.games_of(tie) {
            match fixture.role {
                Role::Leg => plan.legs.push(leg),
                Role::Replay => plan.replays.push(leg),
                Role::Void | Role::Table | Role::PlayOff => {}
            }
        }
        plan.steps_set_aside = self.steps_set_aside(&plan);
        plan.absent = self.absent_from(&plan);
        plan
    }

    /// Every match of a tie, with which way round it has the tie's sides.
    pub(super) fn games_of(&self, tie: &'a Tie) -> impl Iterator<Item = (&'a Fixture, TieGame)> {
        tie.fixtures.iter().filter_map(move |fixture| {
            let (game, first) = (self.index_of(fixture.game)?, &tie.fixtures[0]);
            let (own, firsts) = (&self.tournament.matches[game], self.game(first.game)?);
            let by_team = |side: Side| Some(firsts.teams.side_of(own.team(side)?)? != side);
            let by_slot = || fixture.slots.home != first.slots.home;
            let reversed = Side::BOTH.into_iter().find_map(by_team).unwrap_or_else(by_slot);
            Some((fixture, TieGame { game, reversed }))
        })
    }

    fn steps_set_aside(&self, tie: &TiePlan) -> usize {
        let game = |leg: &TieGame| &self.tournament.matches[leg.game];
        let reopens = |&replay: &usize| {
            let before = if replay == 0 { &tie.legs } else { &tie.replays[replay - 1..replay] };
            let was_won = self.real_aggregate(before).leader().is_some();
            let had_shootout = before.last().is_some_and(|last| game(last).shootout.is_some());
            match game(&tie.replays[replay]) {
                next if next.status.is_pending() => was_won || had_shootout,
                next => was_won && next.result().is_some(),
            }
        };
        (0..tie.replays.len()).rfind(reopens).map_or(0, |replay| replay + 1)
    }

    /// One leg of two that is forfeited only counts towards the aggregate, unless it is the last
    /// and nobody came.
    fn absent_from(&self, tie: &TiePlan) -> Option<Absent> {
        let games = || tie.legs.iter().chain(&tie.replays);
        let game = |leg: &TieGame| &self.tournament.matches[leg.game];
        let last = games().last().filter(|leg| games().count() == 1 || game(leg).is_lost_by_both());
        let leg = games().find(|leg| game(leg).is_walkover()).or(last)?;
        Some(game(leg).forfeit?.by.swapped_if(leg.reversed))
    }

    fn withdraw(&mut self, withdrawal: &Withdrawal) {
        let Some(team) = self.team(&withdrawal.team) else { return };
        let has_played_in = |stage: &Stage| {
            let mut games = stage.fixtures().filter_map(|fixture| self.game(fixture.game));
            games.any(|game| {
                game.has_really_begun() && game.teams.side_of(&withdrawal.team).is_some()
            })
        };
        let shape = &self.tournament.shape;
        let last_played = (0..shape.stages.len())
            .rfind(|&stage| has_played_in(&shape.stages[stage]) && !shape.is_extra(stage));
        let mut struck_games = HashSet::default();
        let stages = self.stages.iter_mut().enumerate();
        let tables = stages
            .flat_map(|(index, stage)| stage.tables.iter_mut().map(move |table| (index, table)));
        let tables = tables.chain(self.overall.as_mut().map(|table| (usize::MAX, table)));
        let own = tables.filter_map(|(stage, table)| {
            Some((stage, table.teams.iter().position(|&other| other == team)?, table))
        });
        for ((stage, row, table), number) in own.zip(1..) {
            let leaving = match withdrawal.results {
                _ if last_played > Some(stage) => continue,
                _ if number <= withdrawal.tables_standing => Leaving::InPlace,
                ItsResults::Void => Leaving::Struck,
                ItsResults::Keep => Leaving::Last,
            };
            table.withdrawn.push((row, leaving));
            let own = table.games.iter().filter(|entry| entry.across.is_some_and(|at| at.0 == row));
            struck_games.extend(own.filter(|_| leaving == Leaving::Struck).map(|entry| entry.game));
        }
        for table in self.stages.iter_mut().flat_map(|stage| &mut stage.tables) {
            table.games.retain(|entry| !struck_games.contains(&entry.game));
        }
    }

    fn real_score(&self, leg: &TieGame) -> Option<Sides<i64>> {
        Some(self.tournament.matches[leg.game].result()?.map(i64::from).swapped_if(leg.reversed))
    }

    pub(super) fn real_aggregate(&self, legs: &[TieGame]) -> Sides<i64> {
        legs.iter().filter_map(|leg| self.real_score(leg)).fold(Sides::default(), |a, b| a + b)
    }

    /// Puts a deduction in its team's table of the stage that it names, or else in its first.
    fn assign(&mut self, deduction: &'a Deduction) {
        let Some(team) = self.team(&deduction.team) else { return };
        let stages = self.tournament.shape.stages.iter().zip(&mut self.stages);
        let is_named = |stage: &Stage| deduction.stage_id == Some(stage.id);
        let mut tables: Vec<(bool, &mut TablePlan)> = Vec::new();
        for (stage, plan) in stages {
            tables.extend(plan.tables.iter_mut().map(|table| (is_named(stage), table)));
        }
        tables.extend(self.overall.as_mut().map(|table| (false, table)));
        tables.order_by_key(|(is_named, _)| !is_named);
        for (_, table) in tables {
            if let Some(row) = table.teams.iter().position(|&other| other == team) {
                return table.deductions.push((row, deduction));
            }
        }
    }
}

impl TablePlan<'_> {
    fn all_meet(&self) -> bool {
        let meetings = self.games.iter().filter_map(|game| game.rows);
        let pairs: HashSet<_> =
            meetings.map(|rows| (rows.home.min(rows.away), rows.home.max(rows.away))).collect();
        pairs.len() * 2 == self.teams.len() * self.teams.len().saturating_sub(1)
    }
}

impl TieGame {
    /// The tie's side for one of this match's.
    pub fn side_of_tie(self, side: Side) -> Side {
        if self.reversed { side.other() } else { side }
    }
}
