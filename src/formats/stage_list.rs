//! The `stages` of a match file: what has been said of each, all of one that is declared, and for
//! an export what each came to.

use std::str::FromStr;

use foldhash::HashMap;
use serde_json::{Value, json};

use super::declared_stage;
use crate::error::Result;
use crate::limits::MATCH_MINUTES;
use crate::model::shape::{Choices, Fixture, Slot, Stage, StageKind, Stake};
use crate::model::{Carry, MatchId, Name, Qualification, Shape, stage};
use crate::text::json::{Node, Object, without_nulls};

const KEYS: &[&str] = &[
    "stage",
    "part",
    "name",
    "kind",
    "legs",
    "advance",
    "best_next",
    "carry",
    "title",
    "match_minutes",
    "placed",
    "groups",
    "scheduled",
    "typed",
    "declared",
    "understood",
];

/// Each stage's `stated` holds what the file says of it. Only a declared stage has matches, whose
/// ids are their places among the file's `matches`.
pub(super) fn read(list: Node, matches: usize) -> Result<Shape> {
    let (mut shape, mut is_placed) = (Shape::default(), vec![false; matches]);
    for node in list.list()? {
        let mut stage = read_stage(node)?;
        if let Some(declared) = node.object()?.get("declared") {
            declared_stage::read(declared, &mut stage, &shape, &mut is_placed)?;
        }
        match shape.position_of(stage.label.written.as_ref(), stage.part) {
            None => shape.stages.push(stage),
            Some(earlier) if shape.stages[earlier].is_guessed() && stage.is_guessed() => {
                shape.stages[earlier] = stage
            }
            Some(_) => return Err(node.error("this stage is listed twice").hint("list it once")),
        }
    }
    Ok(shape)
}

fn read_stage(node: Node) -> Result<Stage> {
    let fields = node.object()?;
    fields.allow_only(KEYS)?;
    let written = fields.parse("stage", Name::from_str)?.as_ref().map(stage::stage_name);
    let part = fields.read("part", |node| node.integer(0, u16::MAX))?.unwrap_or(0);
    let mut stated = Choices {
        name: fields.parse("name", Name::from_str)?,
        kind: fields.parse("kind", StageKind::from_str)?,
        legs: fields.read("legs", |node| node.integer(1, 2))?,
        qualification: read_places(fields)?,
        carry: fields.parse("carry", Carry::from_str)?,
        title: fields.parse("title", Stake::from_str)?,
        minutes: fields.read("match_minutes", |node| node.integer(2, MATCH_MINUTES))?,
        placed: fields.read("placed", Node::boolean)?.unwrap_or(false),
        scheduled: fields.read("scheduled", Node::boolean)?.unwrap_or(false),
        typed: fields.read("typed", Node::boolean)?.unwrap_or(false),
        ..Choices::default()
    };
    for group in fields.read("groups", Node::list)?.unwrap_or_default() {
        let group = group.object()?;
        group.allow_only(&["group", "name"])?;
        let written = stage::group_name(&group.require("group", "\"A\"")?.parse(Name::from_str)?);
        stated
            .group_names
            .insert(written.key(), group.require("name", "\"North\"")?.parse(Name::from_str)?);
    }
    Ok(Stage { stated, ..Stage::named(written, part) })
}

pub(super) fn read_places(fields: Object) -> Result<Option<Qualification>> {
    let places = |key| fields.read(key, |node| node.integer(0, 1000));
    let (advance, best_next) = (places("advance")?, places("best_next")?);
    Ok(advance.or(best_next).map(|_| Qualification {
        per_group: advance.unwrap_or(0),
        best_next: best_next.unwrap_or(0),
    }))
}

/// `rows` gives each match's place in the file, from 0.
pub(super) fn write(shape: &Shape, rows: &HashMap<MatchId, usize>) -> Vec<Value> {
    let one = |stage: &Stage| {
        let choices = if stage.is_guessed() { stage.choices() } else { Choices::describing(stage) };
        let renamed = |written: &Name| {
            Some(json!({ "group": written, "name": choices.group_names.get(&written.key())? }))
        };
        let groups: Vec<Value> = stage
            .groups()
            .iter()
            .filter_map(|group| renamed(group.label.written.as_ref()?))
            .collect();
        let said = without_nulls(json!({
            "stage": stage.label.written,
            "part": Some(stage.part).filter(|&part| part > 0),
            "name": choices.name,
            "kind": choices.kind,
            "legs": choices.legs,
            "advance": choices.qualification.map(|places| places.per_group),
            "best_next": choices.qualification.map(|places| places.best_next),
            "carry": choices.carry,
            "title": choices.title,
            "match_minutes": choices.minutes,
            "placed": Some(true).filter(|_| choices.placed),
            "groups": Some(groups).filter(|groups| !groups.is_empty()),
            "scheduled": choices.scheduled.then_some(true),
            "typed": choices.typed.then_some(true),
            "declared": (!stage.is_guessed()).then(|| declared_stage::write(stage, rows)),
            "understood": understood(stage, rows),
        }));
        Value::Object(said)
    };
    shape.stages.iter().map(one).collect()
}

fn understood(stage: &Stage, rows: &HashMap<MatchId, usize>) -> Value {
    let matches = |fixtures: &[Fixture]| -> Vec<_> {
        fixtures.iter().map(|fixture| rows.get(&fixture.game)).collect()
    };
    let slot = |slot: &Slot| Some(json!(slot)).filter(|_| *slot != Slot::Team);
    let groups = stage.groups().iter().map(|group| {
        json!({ "group": group.label.shown, "matches": matches(&group.fixtures), "decides_title": group.title.is_some() })
    });
    let ties = stage.ties().iter().map(|tie| {
        let slots = tie.slots();
        json!({
            "matches": matches(&tie.fixtures),
            "home_slot": slot(&slots.home),
            "away_slot": slot(&slots.away),
            "decides_title": tie.title.is_some(),
        })
    });
    let places = stage.qualification();
    Value::Object(without_nulls(json!({
        "kind": stage.kind(),
        "consolation": stage.consolation,
        "advance": places.map(|places| places.per_group),
        "best_next": places.map(|places| places.best_next),
        "carry": stage.as_groups().map(|stage| stage.carry),
        "groups": stage.as_groups().map(|_| groups.collect::<Vec<_>>()),
        "legs": stage.as_knockout().map(|round| round.legs),
        "away_goals": stage.as_knockout().map(|round| round.away_goals),
        "ties": stage.as_knockout().map(|_| ties.collect::<Vec<_>>()),
    })))
}
