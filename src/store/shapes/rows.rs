//! A shape as rows of `stages`, `sections` and `placings`, which refer to each other by id.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::error::Result;
use crate::model::shape::*;
use crate::model::stage::Label;
use crate::model::{MatchId, Name, SectionId, Sides, StageId, TeamId, TournamentId};
use crate::sorting::Sorting;
use crate::store::sql::{Cells, Flag, Json};
use crate::store::teams::Teams;

/// A row whose first column is its key.
pub trait Row: PartialEq {
    const TABLE: &str;
    const COLUMNS: &str;
    fn key(&self) -> i64;
    fn write(&self, cells: &mut Cells);
}

/// Declares a row with one list of its columns.
macro_rules! row {
    ($name:ident in $table:literal { $key:ident: $id:ty, $($column:ident: $kind:ty),+ $(,)? }) => {
        #[derive(PartialEq, Deserialize)]
        pub struct $name {
            $key: $id,
            $($column: $kind),+
        }

        impl Row for $name {
            const TABLE: &str = $table;
            const COLUMNS: &str = concat!(stringify!($key), $(", ", stringify!($column)),+);

            fn key(&self) -> i64 {
                self.$key.0
            }

            fn write(&self, cells: &mut Cells) {
                cells.push(&[&self.$key, $(&self.$column),+]);
            }
        }
    };
}

row!(StageRow in "stages" {
    id: StageId,
    tournament_id: TournamentId,
    position: u32,
    origin: Origin,
    written: Option<Name>,
    part: u16,
    name: Option<Name>,
    consolation: Flag,
    carry: Option<Carry>,
    advance: Option<u16>,
    best_next: Option<u16>,
    legs: Option<u8>,
    away_goals: Option<Flag>,
    chosen: Option<Json<Choices>>,
    stated: Option<Json<Choices>>,
});

row!(SectionRow in "sections" {
    id: SectionId,
    stage_id: StageId,
    position: u32,
    written: Option<Name>,
    name: Option<Name>,
    legs: Option<u8>,
    ruling: Option<Json<Ruling>>,
    home_slot: Option<Json<StoredSlot>>,
    away_slot: Option<Json<StoredSlot>>,
    home_id: Option<TeamId>,
    away_id: Option<TeamId>,
    decides_title: Flag,
    title: Option<Name>,
});

row!(PlacingRow in "placings" {
    match_id: MatchId,
    stage_id: StageId,
    section_id: Option<SectionId>,
    position: u32,
    role: Role,
    home_slot: Option<Json<StoredSlot>>,
    away_slot: Option<Json<StoredSlot>>,
    number: Option<u32>,
});

/// A [`Slot`] as the database keeps it. A seat counts the groups of its own stage by position.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum StoredSlot {
    Unknown,
    Place { group: SectionId, rank: u16 },
    BestNext { stage: StageId, seat: Seat },
    Winner(SectionId),
    Loser(SectionId),
}

fn stored(slot: &Slot, shape: &Shape) -> Option<Json<StoredSlot>> {
    let tie_id = |at: TieRef| shape.stages[at.stage].ties()[at.tie].id;
    Some(Json(match *slot {
        Slot::Team => return None,
        Slot::Unknown => StoredSlot::Unknown,
        Slot::Place { stage, group, rank } => {
            StoredSlot::Place { group: shape.stages[stage].groups()[group].id, rank }
        }
        Slot::BestNext { stage, ref seat } => {
            StoredSlot::BestNext { stage: shape.stages[stage].id, seat: seat.clone() }
        }
        Slot::Winner(at) => StoredSlot::Winner(tie_id(at)),
        Slot::Loser(at) => StoredSlot::Loser(tie_id(at)),
    }))
}

#[derive(Default)]
pub struct Rows {
    pub stages: Vec<StageRow>,
    pub sections: Vec<SectionRow>,
    pub placings: Vec<PlacingRow>,
}

impl Rows {
    pub fn append(&mut self, more: Self) {
        self.stages.extend(more.stages);
        self.sections.extend(more.sections);
        self.placings.extend(more.placings);
    }

    pub fn of(tournament: TournamentId, shape: &Shape, teams: &Teams) -> Result<Self> {
        let mut rows = Self::default();
        for (position, stage) in (0..).zip(&shape.stages) {
            rows.stages.push(StageRow::of(tournament, position, stage));
            let mut place = |section_id, position, fixture: &Fixture| {
                rows.placings.push(PlacingRow {
                    match_id: fixture.game,
                    stage_id: stage.id,
                    section_id,
                    position,
                    role: fixture.role,
                    home_slot: stored(&fixture.slots.home, shape),
                    away_slot: stored(&fixture.slots.away, shape),
                    number: fixture.number,
                })
            };
            stage.across().iter().for_each(|fixture| place(None, 0, fixture));
            for (position, group) in (0..).zip(stage.groups()) {
                group.fixtures.iter().for_each(|fixture| place(Some(group.id), 0, fixture));
                let Label { written, shown: name } = group.label.clone();
                let blank = SectionRow::blank(group.id, stage.id, position, &group.title);
                rows.sections.push(SectionRow { written, name, ..blank });
            }
            for (position, tie) in (0..).zip(stage.ties()) {
                (0..)
                    .zip(&tie.fixtures)
                    .for_each(|(leg, fixture)| place(Some(tie.id), leg, fixture));
                let Sides { home, away } = &tie.entrants;
                let id = |side: &Entrant| side.team.as_ref().map(|team| teams.id(team)).transpose();
                rows.sections.push(SectionRow {
                    legs: Some(tie.legs),
                    ruling: tie.ruling.map(Json),
                    home_slot: stored(&home.slot, shape),
                    away_slot: stored(&away.slot, shape),
                    home_id: id(home)?,
                    away_id: id(away)?,
                    ..SectionRow::blank(tie.id, stage.id, position, &tie.title)
                });
            }
        }
        Ok(rows)
    }

    /// `None` if a row refers to a stage, a group or a tie that is not among them.
    pub fn into_shapes(mut self, teams: &Teams) -> Option<HashMap<TournamentId, Shape>> {
        self.stages.order_by_key(|row| row.position);
        self.sections.order_by_key(|row| row.position);
        self.placings.order_by_key(|row| (row.position, row.match_id));

        let mut shapes = HashMap::<TournamentId, Shape>::default();
        let mut positions = Positions::default();
        for row in self.stages {
            let stages = &mut shapes.entry(row.tournament_id).or_default().stages;
            positions.stages.insert(row.id, (row.tournament_id, stages.len()));
            stages.push(row.into_stage());
        }
        for row in &self.sections {
            let at = (positions.stages.get(&row.stage_id)?.1, row.position as usize);
            positions.sections.insert(row.id, at);
        }
        for row in self.sections {
            let (tournament, stage) = positions.stages[&row.stage_id];
            row.add_to(&mut shapes.get_mut(&tournament)?.stages[stage], &positions, teams)?;
        }
        for row in self.placings {
            let &(tournament, stage) = positions.stages.get(&row.stage_id)?;
            let section = row.section_id.map(|id| positions.sections.get(&id).map(|at| at.1));
            let fixtures = match (&mut shapes.get_mut(&tournament)?.stages[stage].format, section) {
                (StageFormat::Groups(tables), None) => &mut tables.across,
                (StageFormat::Groups(tables), Some(at)) => {
                    &mut tables.groups.get_mut(at?)?.fixtures
                }
                (StageFormat::Knockout(round), at) => &mut round.ties.get_mut(at??)?.fixtures,
            };
            let slots = Sides::new(positions.slot(row.home_slot)?, positions.slot(row.away_slot)?);
            fixtures.push(Fixture {
                game: row.match_id,
                role: row.role,
                slots,
                number: row.number,
            });
        }
        Some(shapes)
    }
}

/// Where each id is in its shape.
#[derive(Default)]
struct Positions {
    stages: HashMap<StageId, (TournamentId, usize)>,
    /// The stage, and the group or the tie in it.
    sections: HashMap<SectionId, (usize, usize)>,
}

impl Positions {
    fn slot(&self, column: Option<Json<StoredSlot>>) -> Option<Slot> {
        let tie = |id| self.sections.get(&id).map(|&(stage, tie)| TieRef { stage, tie });
        Some(match column.map(|Json(slot)| slot) {
            None => Slot::Team,
            Some(StoredSlot::Unknown) => Slot::Unknown,
            Some(StoredSlot::Place { group, rank }) => {
                let &(stage, group) = self.sections.get(&group)?;
                Slot::Place { stage, group, rank }
            }
            Some(StoredSlot::BestNext { stage, seat }) => {
                Slot::BestNext { stage: self.stages.get(&stage)?.1, seat }
            }
            Some(StoredSlot::Winner(id)) => Slot::Winner(tie(id)?),
            Some(StoredSlot::Loser(id)) => Slot::Loser(tie(id)?),
        })
    }
}

impl StageRow {
    fn of(tournament_id: TournamentId, position: u32, stage: &Stage) -> Self {
        let said =
            |choices: &Choices| (*choices != Choices::default()).then(|| Json(choices.clone()));
        let (places, round) = (stage.qualification(), stage.as_knockout());
        Self {
            id: stage.id,
            tournament_id,
            position,
            origin: stage.origin,
            written: stage.label.written.clone(),
            part: stage.part,
            name: stage.label.shown.clone(),
            consolation: Flag(stage.consolation),
            carry: stage.as_groups().map(|groups| groups.carry),
            advance: places.map(|places| places.per_group),
            best_next: places.map(|places| places.best_next),
            legs: round.map(|round| round.legs),
            away_goals: round.map(|round| Flag(round.away_goals)),
            chosen: said(&stage.chosen),
            stated: said(&stage.stated),
        }
    }

    fn into_stage(self) -> Stage {
        let best_next = self.best_next.unwrap_or(0);
        let format = match self.legs {
            Some(legs) => {
                let away_goals = self.away_goals.is_some_and(|flag| flag.0);
                StageFormat::Knockout(Knockout { ties: Vec::new(), legs, away_goals })
            }
            None => StageFormat::Groups(Groups {
                qualification: self.advance.map(|per_group| Qualification { per_group, best_next }),
                carry: self.carry.unwrap_or_default(),
                ..Groups::default()
            }),
        };
        let said =
            |column: Option<Json<Choices>>| column.map(|Json(said)| said).unwrap_or_default();
        Stage {
            id: self.id,
            origin: self.origin,
            label: Label { written: self.written, shown: self.name },
            part: self.part,
            format,
            consolation: self.consolation.0,
            chosen: said(self.chosen),
            stated: said(self.stated),
        }
    }
}

impl SectionRow {
    fn blank(id: SectionId, stage_id: StageId, position: u32, title: &Option<Title>) -> Self {
        Self {
            id,
            stage_id,
            position,
            written: None,
            name: None,
            legs: None,
            ruling: None,
            home_slot: None,
            away_slot: None,
            home_id: None,
            away_id: None,
            decides_title: Flag(title.is_some()),
            title: title.as_ref().and_then(|title| title.name.clone()),
        }
    }

    fn add_to(self, stage: &mut Stage, positions: &Positions, teams: &Teams) -> Option<()> {
        if self.position as usize != stage.groups().len() + stage.ties().len() {
            return None;
        }
        let (id, fixtures) = (self.id, Vec::new());
        let title = self.decides_title.0.then_some(Title { name: self.title });
        match &mut stage.format {
            StageFormat::Groups(stage) => {
                let label = Label { written: self.written, shown: self.name };
                stage.groups.push(Group { id, label, fixtures, title });
            }
            StageFormat::Knockout(round) => {
                let entrant = |slot, team: Option<TeamId>| {
                    Some(Entrant {
                        slot: positions.slot(slot)?,
                        team: team.map(|id| teams.name(id)),
                    })
                };
                let home = entrant(self.home_slot, self.home_id)?;
                let entrants = Sides::new(home, entrant(self.away_slot, self.away_id)?);
                let (legs, ruling) = (self.legs.unwrap_or(1), self.ruling.map(|ruling| ruling.0));
                round.ties.push(Tie { id, fixtures, entrants, legs, ruling, title });
            }
        }
        Some(())
    }
}
