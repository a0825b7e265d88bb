//! Each tournament's stages, their groups and ties, and where each match is among them.

use foldhash::HashMap;
use serde::Deserialize;

use super::sql::{Flag, Json, json};
use super::{Db, Selection, failure};
use crate::error::Result;
use crate::model::shape::*;
use crate::model::stage::Label;
use crate::model::{MatchId, Name, Qualification, Side, Sides, TournamentId};

const STAGE_COLUMNS: &str = "tournament_id, written, part, name, consolation, carry, advance, \
                             best_next, legs, away_goals";
const SECTION_COLUMNS: &str = "tournament_id, stage, section, written, name, legs, ruled_for, \
                               ruling_overrides, decides_title, title";

#[derive(Deserialize)]
struct StageRow {
    tournament_id: TournamentId,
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
}

#[derive(Deserialize)]
struct SectionRow {
    tournament_id: TournamentId,
    stage: usize,
    section: usize,
    written: Option<Name>,
    name: Option<Name>,
    legs: Option<u8>,
    ruled_for: Option<Side>,
    ruling_overrides: Option<Flag>,
    decides_title: Flag,
    title: Option<Name>,
}

#[derive(Deserialize)]
struct PlacingRow {
    tournament_id: TournamentId,
    stage: usize,
    section: usize,
    match_id: MatchId,
    role: Role,
    home_slot: Option<Json<Slot>>,
    away_slot: Option<Json<Slot>>,
}

/// A tournament with no stages has no entry.
pub async fn load(db: &mut Db, selection: &Selection) -> Result<HashMap<TournamentId, Shape>> {
    let within = selection.on("tournament_id");
    let mut shapes = HashMap::<TournamentId, Shape>::default();
    let query = format!("SELECT * FROM stages WHERE {within} ORDER BY tournament_id, stage");
    for row in db.select::<StageRow>(&query, &[]).await? {
        shapes.entry(row.tournament_id).or_default().stages.push(row.into_stage());
    }
    if shapes.is_empty() {
        return Ok(shapes);
    }

    let query =
        format!("SELECT * FROM sections WHERE {within} ORDER BY tournament_id, stage, section");
    for row in db.select::<SectionRow>(&query, &[]).await? {
        match stage_of(&mut shapes, row.tournament_id, row.stage) {
            Some(stage) if row.section == stage.groups().len() + stage.ties().len() => {
                row.add_to(stage)
            }
            _ => return Err(failure::damaged(&db.path, "a group or a tie has no stage")),
        }
    }
    let query = format!(
        "SELECT * FROM placings WHERE {within} ORDER BY tournament_id, stage, section, position"
    );
    for row in db.select::<PlacingRow>(&query, &[]).await? {
        let stage = stage_of(&mut shapes, row.tournament_id, row.stage);
        let Some(fixtures) = stage.and_then(|stage| stage.fixtures_of(row.section)) else {
            return Err(failure::damaged(&db.path, "a match has no group or tie"));
        };
        let slots = Sides::new(row.home_slot, row.away_slot).map(or_default);
        fixtures.push(Fixture { game: row.match_id, role: row.role, slots });
    }
    Ok(shapes)
}

fn or_default<T: Default>(column: Option<Json<T>>) -> T {
    column.map_or_else(T::default, |Json(value)| value)
}

fn stage_of(
    shapes: &mut HashMap<TournamentId, Shape>,
    id: TournamentId,
    stage: usize,
) -> Option<&mut Stage> {
    shapes.get_mut(&id)?.stages.get_mut(stage)
}

impl StageRow {
    fn into_stage(self) -> Stage {
        let best_next = self.best_next.unwrap_or(0);
        let format = match self.legs {
            Some(legs) => {
                let away_goals = self.away_goals.is_some_and(|flag| flag.0);
                StageFormat::Knockout(Knockout { ties: Vec::new(), legs, away_goals })
            }
            None => StageFormat::Groups(Groups {
                groups: Vec::new(),
                qualification: self.advance.map(|per_group| Qualification { per_group, best_next }),
                carry: self.carry.unwrap_or_default(),
            }),
        };
        Stage {
            label: Label { written: self.written, shown: self.name },
            part: self.part,
            format,
            consolation: self.consolation.0,
            chosen: or_default(self.chosen),
            stated: or_default(self.stated),
        }
    }
}

impl SectionRow {
    fn add_to(self, stage: &mut Stage) {
        let fixtures = Vec::new();
        let title = self.decides_title.0.then_some(Title { name: self.title });
        match &mut stage.format {
            StageFormat::Groups(stage) => {
                let label = Label { written: self.written, shown: self.name };
                stage.groups.push(Group { label, fixtures, title });
            }
            StageFormat::Knockout(round) => {
                let overrides_play = self.ruling_overrides.is_some_and(|flag| flag.0);
                let ruling = self.ruled_for.map(|winner| Ruling { winner, overrides_play });
                round.ties.push(Tie { fixtures, legs: self.legs.unwrap_or(1), ruling, title });
            }
        }
    }
}

/// A group or a tie, as one row holds either.
struct Section<'a> {
    stage: i64,
    number: i64,
    group: Option<&'a Group>,
    tie: Option<&'a Tie>,
    fixtures: &'a [Fixture],
    title: Option<&'a Title>,
}

fn sections(shape: &Shape) -> Vec<Section<'_>> {
    let mut all = Vec::new();
    for (stage, content) in (0..).zip(&shape.stages) {
        for (number, group) in (0..).zip(content.groups()) {
            let (fixtures, title) = (&group.fixtures, group.title.as_ref());
            all.push(Section { stage, number, group: Some(group), tie: None, fixtures, title });
        }
        for (number, tie) in (0..).zip(content.ties()) {
            let (fixtures, title) = (&tie.fixtures, tie.title.as_ref());
            all.push(Section { stage, number, group: None, tie: Some(tie), fixtures, title });
        }
    }
    all
}

pub async fn replace(db: &mut Db, id: TournamentId, shape: &Shape) -> Result<()> {
    // Nothing cascades during an upgrade.
    for table in ["placings", "sections", "stages"] {
        db.execute(&format!("DELETE FROM {table} WHERE tournament_id = ?"), &[&id]).await?;
    }

    let stages: Vec<(i64, &Stage)> = (0..).zip(&shape.stages).collect();
    let said = |choices: &Choices| (*choices != Choices::default()).then(|| json(choices));
    let into = format!("INSERT INTO stages ({STAGE_COLUMNS}, chosen, stated, stage)");
    db.insert_all(&into, &stages, |(number, stage), values| {
        let (places, round) = (stage.qualification(), stage.as_knockout());
        values.push(&[&id, &stage.label.written, &stage.part, &stage.label.shown]);
        values.push(&[&stage.consolation, &stage.as_groups().map(|groups| groups.carry)]);
        values.push(&[&places.map(|q| q.per_group), &places.map(|q| q.best_next)]);
        values.push(&[&round.map(|round| round.legs), &round.map(|round| round.away_goals)]);
        values.push(&[&said(&stage.chosen), &said(&stage.stated), number]);
    })
    .await?;

    let sections = sections(shape);
    db.insert_all(
        &format!("INSERT INTO sections ({SECTION_COLUMNS})"),
        &sections,
        |section, values| {
            let label = section.group.map(|group| group.label.clone()).unwrap_or_default();
            let ruling = section.tie.and_then(|tie| tie.ruling);
            values.push(&[&id, &section.stage, &section.number, &label.written, &label.shown]);
            values.push(&[&section.tie.map(|tie| tie.legs), &ruling.map(|ruling| ruling.winner)]);
            values.push(&[&ruling.map(|ruling| ruling.overrides_play), &section.title.is_some()]);
            values.push(&[&section.title.and_then(|title| title.name.as_ref())]);
        },
    )
    .await?;

    let mut placings: Vec<(&Section, i64, &Fixture)> = Vec::new();
    for section in &sections {
        placings.extend(
            (0..).zip(section.fixtures).map(|(position, fixture)| (section, position, fixture)),
        );
    }
    let stored = |slot: &Slot| (*slot != Slot::Team).then(|| json(slot));
    let into = "INSERT INTO placings (tournament_id, stage, section, position, match_id, role, \
                home_slot, away_slot)";
    db.insert_all(into, &placings, |(section, position, fixture), values| {
        values.push(&[
            &id,
            &section.stage,
            &section.number,
            position,
            &fixture.game,
            &fixture.role,
        ]);
        values.push(&[&stored(&fixture.slots.home), &stored(&fixture.slots.away)]);
    })
    .await
}
