//! Where each side of each table and tie comes from.

use foldhash::HashMap;

use crate::model::shape::{Fixture, Slot, Stage, TieRef};
use crate::model::{Carry, Side, Sides};
use crate::standings::plan::{Plan, TablePlan, Team, TiePlan};
use crate::standings::ranking::Ranking;
use crate::standings::resolve::Resolution;

pub struct Course<'a> {
    pub(super) plan: &'a Plan<'a>,
    /// How it really went.
    pub(super) official: &'a Resolution,
    pub(super) stages: Vec<CourseStage<'a>>,
}

#[derive(Default)]
pub(super) struct CourseStage<'a> {
    pub tables: Vec<SeatedTable<'a>>,
    pub ties: Vec<SeatedTie>,
    /// The first match of each home team and away team in its tables.
    pub meetings: HashMap<(Team, Team), usize>,
    /// The tie of each two teams, the lower first.
    pub real_ties: HashMap<(Team, Team), usize>,
}

pub(super) struct SeatedTable<'a> {
    /// With a row for every seat, even one whose team is not known.
    pub plan: TablePlan<'a>,
    pub seats: Vec<Seat>,
    /// It really sent on a team that its own order does not single out.
    pub feeds_a_pin: bool,
}

pub(super) struct SeatedTie {
    pub seats: Sides<Seat>,
    /// Its legs alone, for two teams that did not play them.
    pub afresh: TiePlan,
}

#[derive(Clone, Debug)]
pub(super) struct Seat {
    pub slot: Slot,
    pub real: Option<Team>,
    /// The official results do not give the slot to its real team, as when lots that are not on
    /// record were drawn. That team keeps it while it finishes as it did, in this stage and section.
    pin: Option<(usize, usize)>,
}

pub(super) fn unordered(teams: Sides<Team>) -> (Team, Team) {
    (teams.home.min(teams.away), teams.home.max(teams.away))
}

impl<'a> Course<'a> {
    pub fn new(plan: &'a Plan<'a>, official: &'a Resolution) -> Self {
        let mut course = Self { plan, official, stages: Vec::new() };
        let mut latest: Vec<Option<(usize, usize)>> = vec![None; plan.team_count()];
        for (index, stage) in plan.tournament.shape.stages.iter().enumerate() {
            let seated = course.stage(stage, index, &latest);
            let seats = seated.tables.iter().flat_map(|table| &table.seats);
            let seats = seats.chain(seated.ties.iter().flat_map(|tie| tie.seats.both()));
            for (stage, section) in seats.filter_map(|seat| seat.pin) {
                course.stages[stage]
                    .tables
                    .get_mut(section)
                    .into_iter()
                    .for_each(|table| table.feeds_a_pin = true);
            }
            for (section, table) in plan.stages[index].tables.iter().enumerate() {
                table.teams.iter().for_each(|team| latest[team.0] = Some((index, section)));
            }
            for (&(one, other), &section) in &seated.real_ties {
                [one, other].iter().for_each(|team| latest[team.0] = Some((index, section)));
            }
            course.stages.push(seated);
        }
        course
    }

    fn stage(
        &self,
        stage: &Stage,
        index: usize,
        latest: &[Option<(usize, usize)>],
    ) -> CourseStage<'a> {
        let (planned, mut seated) = (&self.plan.stages[index], CourseStage::default());
        let seat = |slot: &Slot, real: Option<Team>| {
            self.seat(stage, slot, real, real.and_then(|team| latest[team.0]))
        };
        for (group, table) in stage.groups().iter().zip(&planned.tables) {
            seated.tables.push(self.table(&group.fixtures, table, seat));
            for entry in table.games.iter().filter(|entry| !entry.is_play_off && index > 0) {
                if let Some(rows) = entry.rows {
                    seated
                        .meetings
                        .entry((table.teams[rows.home], table.teams[rows.away]))
                        .or_insert(entry.game);
                }
            }
        }
        for (section, (tie, real)) in stage.ties().iter().zip(&planned.ties).enumerate() {
            let slots = tie.slots();
            seated.real_ties.extend(
                real.teams
                    .zip()
                    .filter(|_| !tie.is_called_off())
                    .map(|teams| (unordered(teams), section)),
            );
            let afresh = TiePlan {
                legs: real.legs.clone(),
                due: real.legs.len() as u8,
                ..TiePlan::default()
            };
            seated.ties.push(SeatedTie {
                seats: Sides::each(|side| seat(&slots[side], real.teams[side])),
                afresh,
            });
        }
        seated
    }

    fn table(
        &self,
        fixtures: &[Fixture],
        real: &TablePlan<'a>,
        seat: impl Fn(&Slot, Option<Team>) -> Seat,
    ) -> SeatedTable<'a> {
        let mut plan = real.clone();
        let mut seats: Vec<Option<Seat>> = vec![None; plan.teams.len()];
        for (fixture, entry) in fixtures.iter().zip(&mut plan.games) {
            let teams = || self.plan.teams_of(&self.plan.tournament.matches[entry.game]);
            let rows = entry.rows.unwrap_or_else(|| {
                Sides::each(|side| {
                    let is_it = |seat: &Option<Seat>| {
                        seat.as_ref().is_some_and(|seat| {
                            seat.real.is_none() && seat.slot == fixture.slots[side]
                        })
                    };
                    let known = teams()[side]
                        .and_then(|team| real.teams.iter().position(|&other| other == team));
                    known.or_else(|| seats.iter().position(is_it)).unwrap_or_else(|| {
                        seats.push(Some(seat(&fixture.slots[side], None)));
                        seats.len() - 1
                    })
                })
            });
            for side in Side::BOTH {
                seats[rows[side]].get_or_insert_with(|| {
                    seat(&fixture.slots[side], Some(real.teams[rows[side]]))
                });
            }
            entry.rows = Some(rows);
        }
        SeatedTable { plan, seats: seats.into_iter().flatten().collect(), feeds_a_pin: false }
    }

    /// `from` is the stage and the section that the real team was last in.
    fn seat(
        &self,
        here: &Stage,
        slot: &Slot,
        real: Option<Team>,
        from: Option<(usize, usize)>,
    ) -> Seat {
        let Some((team, (stage, section))) = real.zip(from) else {
            return Seat { slot: slot.clone(), real, pin: None };
        };
        let (earlier, tie) = (&self.official.stages[stage], TieRef { stage, tie: section });
        let carries_on = here.as_groups().is_none_or(|groups| groups.carry != Carry::None);
        let slot = match (slot, earlier.tables.get(section)) {
            (Slot::Team, Some(table)) if carries_on => {
                let above = table.lines.iter().take_while(|line| line.team != team).count();
                Slot::Place { stage, group: section, rank: above as u16 + 1 }
            }
            (Slot::Team, None) if earlier.ties[section].winner.is_none() && carries_on => {
                Slot::Winner(tie)
            }
            // A corrected result does not redraw the bracket.
            (Slot::Loser(_), None) if !here.consolation && !self.winner_plays_on(tie) => {
                Slot::Winner(tie)
            }
            (slot, _) => slot.clone(),
        };
        let is_explained = slot.source().is_none() || self.official.due(self.plan, &slot) == real;
        Seat { slot, real, pin: from.filter(|_| !is_explained) }
    }

    fn winner_plays_on(&self, tie: TieRef) -> bool {
        let later = self.plan.tournament.shape.stages.iter().filter(|stage| !stage.consolation);
        later
            .flat_map(Stage::fixtures)
            .any(|fixture| fixture.slots.both().contains(&&Slot::Winner(tie)))
    }

    /// Who takes a seat, if the results so far tell.
    pub(super) fn cast(&self, seat: &Seat, so_far: &Resolution) -> Option<Team> {
        let stands = |(stage, section): (usize, usize)| {
            let (was, is) = (&self.official.stages[stage], &so_far.stages[stage]);
            let finish = |table: &Ranking| {
                let line = seat.real.and_then(|team| table.line(team));
                (
                    table.remaining,
                    table.has_estimates,
                    line.map(|line| (line.position, line.level, line.advances)),
                )
            };
            match (was.tables.get(section), is.tables.get(section)) {
                (Some(was), Some(is)) => finish(was) == finish(is),
                _ => {
                    let (was, is) = (&was.ties[section], &is.ties[section]);
                    (was.teams, was.winning_team(), was.goals.is_some())
                        == (is.teams, is.winning_team(), is.goals.is_some())
                }
            }
        };
        match seat.slot.source().is_none() || seat.pin.is_some_and(stands) {
            true => seat.real,
            false => so_far.due(self.plan, &seat.slot),
        }
    }
}
