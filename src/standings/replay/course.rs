//! Where each side of each table and tie comes from.

use foldhash::HashMap;

use crate::model::shape::{Fixture, Slot, Stage, Tie, TieRef};
use crate::model::{Carry, Match, Side, Sides};
use crate::standings::plan::{Plan, TablePlan, Team, TiePlan};
use crate::standings::resolve::Resolution;

pub struct Course<'a> {
    pub(super) plan: &'a Plan<'a>,
    /// How it really went, for a replay. `None` for the course of the record itself.
    pub(super) official: Option<&'a Resolution>,
    pub(super) stages: Vec<CourseStage<'a>>,
    /// In the record: the slot in which a team has begun to play, by whether that is in a
    /// consolation stage and by the stage that feeds it.
    pub(super) begun_in: HashMap<(bool, Option<usize>, Team), Slot>,
}

#[derive(Default)]
pub(super) struct CourseStage<'a> {
    pub tables: Vec<SeatedTable<'a>>,
    pub ties: Vec<SeatedTie>,
    /// The matches between two of its groups, each with its teams.
    pub across: Vec<(usize, Sides<Team>)>,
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

/// One place in a table or a tie.
#[derive(Clone, Debug)]
pub(super) struct Seat {
    pub slot: Slot,
    pub real: Option<Team>,
    pub hold: SeatCertainty,
    pub is_consolation: bool,
}

/// How firmly the real team holds a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum SeatCertainty {
    /// The seat goes to whoever its slot is due to.
    Open,
    /// The official results do not give the slot to its real team, as when lots that are not on
    /// record were drawn. That team keeps it while it finishes this stage and section as it did.
    Pinned(usize, usize),
    /// The real team keeps it whatever the results.
    Kept,
}

/// A side of a match, as a seat is made from it.
struct MatchSide<'a> {
    slot: &'a Slot,
    team: Option<Team>,
    /// It is written as a slot, and not as a team.
    is_slot: bool,
    has_begun: bool,
}

pub(super) fn unordered(teams: Sides<Team>) -> (Team, Team) {
    (teams.home.min(teams.away), teams.home.max(teams.away))
}

/// For each team, the stage and the section that it was last in.
type Latest = [Option<(usize, usize)>];

impl<'a> Course<'a> {
    /// For a replay, in which every place that was earned must be earned again.
    pub fn new(plan: &'a Plan<'a>, official: &'a Resolution) -> Self {
        Self::build(plan, Some(official))
    }

    /// For the record, in which a team keeps any place where it is named or has begun to play.
    pub(super) fn of_record(plan: &'a Plan<'a>) -> Self {
        Self::build(plan, None)
    }

    fn build(plan: &'a Plan<'a>, official: Option<&'a Resolution>) -> Self {
        let mut course = Self { plan, official, stages: Vec::new(), begun_in: HashMap::default() };
        let mut latest = vec![None; plan.team_count()];
        for (index, stage) in plan.tournament.shape.stages.iter().enumerate() {
            let seated = course.stage(stage, index, &latest);
            let seats = seated.tables.iter().flat_map(|table| &table.seats);
            for seat in seats.chain(seated.ties.iter().flat_map(|tie| tie.seats.both())) {
                if let SeatCertainty::Pinned(stage, section) = seat.hold
                    && let Some(table) = course.stages[stage].tables.get_mut(section)
                {
                    table.feeds_a_pin = true;
                }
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

    pub(super) fn is_record(&self) -> bool {
        self.official.is_none()
    }

    fn game(&self, index: usize) -> &'a Match {
        &self.plan.tournament.matches[index]
    }

    fn stage(&mut self, stage: &'a Stage, index: usize, latest: &Latest) -> CourseStage<'a> {
        let (planned, mut seated) = (&self.plan.stages[index], CourseStage::default());
        for (group, table) in stage.groups().iter().zip(&planned.tables) {
            seated.tables.push(self.table(stage, &group.fixtures, table, latest));
            for entry in table.games.iter().filter(|entry| !entry.is_play_off && index > 0) {
                if let Some(rows) = entry.rows {
                    seated
                        .meetings
                        .entry((table.teams[rows.home], table.teams[rows.away]))
                        .or_insert(entry.game);
                }
            }
        }
        let across = stage.across().iter().filter_map(|fixture| self.plan.index_of(fixture.game));
        seated.across = across
            .filter_map(|game| Some((game, self.plan.teams_of(self.game(game)).zip()?)))
            .collect();
        for (section, (tie, real)) in stage.ties().iter().zip(&planned.ties).enumerate() {
            let teams = real.teams.zip().filter(|_| !tie.is_called_off());
            seated.real_ties.extend(teams.map(|teams| (unordered(teams), section)));
            let afresh = TiePlan {
                legs: real.legs.clone(),
                due: real.legs.len() as u8,
                ..TiePlan::default()
            };
            let seats = Sides::each(|side| self.seat(stage, self.sitter(tie, real, side), latest));
            seated.ties.push(SeatedTie { seats, afresh });
        }
        seated
    }

    /// In the record, once one match of a tie has begun, the rest follow it.
    fn sitter(&self, tie: &'a Tie, real: &TiePlan, side: Side) -> MatchSide<'a> {
        let Some(first) = tie.fixtures.first() else {
            let slot = &tie.entrants[side].slot;
            return MatchSide { slot, team: None, is_slot: true, has_begun: false };
        };
        let is_slot =
            self.plan.game(first.game).is_some_and(|game| game.placeholders[side].is_some());
        let mut sitter = MatchSide {
            slot: &first.slots[side],
            team: real.teams[side],
            is_slot,
            has_begun: false,
        };
        if is_slot && self.is_record() {
            let mut legs = self.plan.games_of(tie).map(|(_, leg)| leg);
            if let Some(leg) = legs.find(|leg| self.game(leg.game).has_really_begun()) {
                sitter.team = self.plan.teams_of(self.game(leg.game))[leg.side_of_tie(side)];
                sitter.has_begun = true;
            }
        }
        sitter
    }

    fn table(
        &mut self,
        stage: &Stage,
        fixtures: &'a [Fixture],
        real: &TablePlan<'a>,
        latest: &Latest,
    ) -> SeatedTable<'a> {
        let mut plan = real.clone();
        let mut sitters: Vec<Option<MatchSide>> = plan.teams.iter().map(|_| None).collect();
        for (fixture, entry) in fixtures.iter().zip(&mut plan.games) {
            let game = self.game(entry.game);
            let mut row_of = |side: Side| {
                let team = self.plan.teams_of(game)[side];
                let waits_alike = |sitter: &Option<MatchSide>| {
                    sitter
                        .as_ref()
                        .is_some_and(|one| one.team.is_none() && *one.slot == fixture.slots[side])
                };
                let known = real.teams.iter().position(|&other| Some(other) == team);
                known.or_else(|| sitters.iter().position(waits_alike)).unwrap_or_else(|| {
                    let slot = &fixture.slots[side];
                    sitters.push(Some(MatchSide {
                        slot,
                        team: None,
                        is_slot: true,
                        has_begun: false,
                    }));
                    sitters.len() - 1
                })
            };
            let rows = entry.rows.unwrap_or_else(|| Sides::each(&mut row_of));
            for side in Side::BOTH {
                let sitter = sitters[rows[side]].get_or_insert_with(|| MatchSide {
                    slot: &fixture.slots[side],
                    team: Some(real.teams[rows[side]]),
                    is_slot: game.placeholders[side].is_some(),
                    has_begun: false,
                });
                sitter.has_begun |= game.has_really_begun();
            }
            entry.rows = Some(rows);
        }
        let seats = sitters.into_iter().flatten().map(|sitter| self.seat(stage, sitter, latest));
        SeatedTable { seats: seats.collect(), plan, feeds_a_pin: false }
    }

    fn seat(&mut self, here: &Stage, sitter: MatchSide, latest: &Latest) -> Seat {
        let MatchSide { slot, team: real, is_slot, has_begun } = sitter;
        let seat = Seat {
            slot: slot.clone(),
            real,
            hold: SeatCertainty::Open,
            is_consolation: here.consolation,
        };
        match (self.official, real) {
            (Some(official), Some(team)) => match latest[team.0] {
                Some(from) => self.as_earned(seat, here, from, official),
                None => seat,
            },
            (Some(_), None) => seat,
            (None, Some(team)) if is_slot && has_begun => {
                self.begun_in.insert((here.consolation, slot.source(), team), slot.clone());
                Seat { hold: SeatCertainty::Kept, ..seat }
            }
            (None, _) if !is_slot => Seat { hold: SeatCertainty::Kept, ..seat },
            (None, _) if *slot == Slot::Unknown => Seat { real: None, ..seat },
            (None, _) => seat,
        }
    }

    /// A seat of a replay, whose real team was last in this stage and section.
    fn as_earned(
        &self,
        seat: Seat,
        here: &Stage,
        (stage, section): (usize, usize),
        official: &Resolution,
    ) -> Seat {
        let (earlier, tie) = (&official.stages[stage], TieRef { stage, tie: section });
        let carries_on = here.as_groups().is_none_or(|groups| groups.carry != Carry::None);
        let slot = match (seat.slot, earlier.tables.get(section)) {
            (Slot::Team, Some(table)) if carries_on => {
                let above = table.lines.iter().take_while(|line| Some(line.team) != seat.real);
                Slot::Place { stage, group: section, rank: above.count() as u16 + 1 }
            }
            (Slot::Team, None) if earlier.ties[section].winner.is_none() && carries_on => {
                Slot::Winner(tie)
            }
            // A corrected result does not redraw the bracket.
            (Slot::Loser(_), None) if !here.consolation && !self.winner_plays_on(tie) => {
                Slot::Winner(tie)
            }
            (slot, _) => slot,
        };
        let is_explained = slot.source().is_none() || official.due(self.plan, &slot) == seat.real;
        let hold =
            if is_explained { SeatCertainty::Open } else { SeatCertainty::Pinned(stage, section) };
        Seat { slot, hold, ..seat }
    }

    fn winner_plays_on(&self, tie: TieRef) -> bool {
        let later = self.plan.tournament.shape.stages.iter().filter(|stage| !stage.consolation);
        later.flat_map(Stage::slots).any(|slot| *slot == Slot::Winner(tie))
    }
}
