//! Correcting what was understood of a tournament's stages.

use super::{overlaps, tournaments};
use crate::app::App;
use crate::app::scope::Covering;
use crate::error::{Error, Result};
use crate::model::shape::{Choices, Origin, Role, Slot, Stage, StageKind, Stake};
use crate::model::*;
use crate::notice::Organising;
use crate::present::stages::Stages;
use crate::remedy::Remedy;
use crate::text::prose::and_list;

/// Says how a named stage was taken, when it is new or is now taken otherwise.
pub(in crate::app) fn note_changes(app: &mut App, before: &Shape, after: &Shape) {
    let format = |stage: &Stage| stage.as_knockout().map(|round| round.legs);
    for (index, stage) in after.stages.iter().enumerate() {
        let old = before
            .position_of(stage.label.written.as_ref(), stage.part)
            .map(|index| &before.stages[index]);
        let is_obvious =
            stage.groups().iter().any(|group| group.label.written.is_some()) && old.is_none();
        let Some(name) =
            stage.name().filter(|_| old.map(format) != Some(format(stage)) && !is_obvious)
        else {
            continue;
        };
        let is_extra = after.is_extra(index);
        app.notices.push(Organising::StageTaken {
            name: name.clone(),
            legs: format(stage),
            is_extra,
        });
    }
}

/// The named tournament, or else the only one that a report would cover.
pub(in crate::app) fn in_hand(app: &mut App, name: Option<&str>) -> Result<Tournament> {
    let covering = name.map_or(Covering::Usual, |name| Covering::Tournament(name.into()));
    let scope = app.scope(&covering)?;
    let info = app.select_tournament(scope.single()?.clone());
    app.load_one(info, &[])
}

/// What to set on a stage. `None` leaves a matter as it is.
#[derive(Clone, Debug, Default)]
pub struct StageEdit {
    /// Forget the earlier corrections first.
    pub reset: bool,
    /// The group that `name` is for, if it is not the stage's.
    pub group: Option<Name>,
    pub name: Option<Name>,
    pub kind: Option<StageKind>,
    pub legs: Option<u8>,
    pub advance: Option<u16>,
    pub best_next: Option<u16>,
    pub carry: Option<Carry>,
    pub title: Option<Stake>,
    pub minutes: Option<u8>,
    /// From 1.
    pub position: Option<usize>,
}

pub(in crate::app) fn edit(
    app: &mut App,
    tournament: Option<&str>,
    stage: &Name,
    edit: &StageEdit,
) -> Result<Stages> {
    let Tournament { info, mut shape, .. } = in_hand(app, tournament)?;
    let index = find(app, &info, &shape, stage)?;
    refuse_misfits(&shape, index, edit)?;
    let mut chosen = choices_after(&shape, index, edit)?;
    let stage = &shape.stages[index];
    let (written, part) = (stage.label.written.clone(), stage.part);
    if edit.kind.is_some_and(|kind| (kind == StageKind::Knockout) != stage.as_knockout().is_some())
    {
        undeclare(&mut shape, index);
    }
    if edit.reset && shape.stages[index].is_guessed() {
        shape.stages[index].stated = Choices::default();
    }
    // The rounds that share a written name are tables or knockouts together.
    let first_part = shape.position_of(written.as_ref(), 0).filter(|&first| first != index);
    if let Some(first) = first_part.filter(|_| edit.kind.is_some()) {
        shape.stages[first].chosen.kind = chosen.kind.take();
    }
    let old_minutes = shape.stages[index].minutes();
    shape.stages[index].chosen = chosen;
    let has_new_length = shape.stages[index].minutes() != old_minutes;
    if let Some(position) = edit.position {
        move_stage(&mut shape, index, position - 1)?;
    }
    app.save_shape(info.id, shape)?;
    if has_new_length {
        tournaments::change_halves(app, &info, true)?;
    }

    let tournament = app.reshape_one(info.id)?.tournament;
    if has_new_length {
        overlaps::warn_of_first(app, &info)?;
    }
    let edited = tournament
        .shape
        .position_of(written.as_ref(), part)
        .map(|index| &tournament.shape.stages[index]);
    if edit.title == Some(Stake::Main)
        && edited.is_some_and(|stage| stage.titles().next().is_none())
    {
        app.notices.push(Organising::OnlyLeadsToTitle);
    }
    let mut fixtures = edited.into_iter().flat_map(Stage::fixtures);
    if edit.legs == Some(1) && fixtures.any(|fixture| fixture.role == Role::Replay) {
        app.notices.push(Organising::ReturnsAreReplays);
    }
    Ok(Stages::of(&tournament))
}

/// A table that becomes a knockout, or the reverse, no longer has the groups or ties that were
/// declared. It is guessed from its matches from then on, and so is every stage that it feeds.
fn undeclare(shape: &mut Shape, index: usize) {
    shape.stages[index].origin = Origin::Guessed;
    for later in index + 1..shape.stages.len() {
        let is_guessed = |feeder: usize| shape.stages[feeder].is_guessed();
        if shape.stages[later].slots().filter_map(Slot::source).any(is_guessed) {
            shape.stages[later].origin = Origin::Guessed;
        }
    }
}

fn move_stage(shape: &mut Shape, from: usize, to: usize) -> Result<()> {
    let mut order: Vec<usize> = (0..shape.stages.len()).filter(|&other| other != from).collect();
    order.insert(to, from);
    for (position, stage) in order.iter().map(|&index| &shape.stages[index]).enumerate() {
        let comes_later =
            |feeder: &usize| !stage.is_guessed() && order[position..].contains(feeder);
        if let Some(feeder) = stage.slots().filter_map(Slot::source).find(comes_later) {
            let name = |stage: &Stage| {
                stage.name().map_or("the table".into(), |name| format!("\"{name}\""))
            };
            let (fed, feeder) = (name(stage), name(&shape.stages[feeder]));
            return Err(Error::new(format!(
                "{fed} cannot come before {feeder}, which gives it its teams"
            ))
            .hint("choose another position"));
        }
    }
    shape.rearrange(&order);
    Ok(())
}

/// Records that a schedule has made the tables of a stage.
pub(super) fn mark_scheduled(app: &mut App, id: TournamentId, name: Option<&Name>) -> Result<()> {
    let mut shape = app.shape_of(id)?;
    let stage = stage_or_new(&mut shape, name);
    stage.chosen.scheduled = stage.is_guessed();
    app.save_shape(id, shape)
}

/// Keeps the kind that the user gave for a stage's only match as the kind of that stage. Once its
/// matches are of two kinds, each goes by its own.
pub(in crate::app) fn follow_kind_of(app: &mut App, id: TournamentId, game: &Match) -> Result<()> {
    let kind = match game.phase.kind {
        _ if game.phase.stage.is_none() || game.is_friendly() => return Ok(()),
        Some(MatchKind::Table) => StageKind::Table,
        Some(MatchKind::Knockout) => StageKind::Knockout,
        _ => return Ok(()),
    };
    let mut shape = app.shape_of(id)?;
    let stage = stage_or_new(&mut shape, game.phase.stage.as_ref());
    let is_alone = stage.fixtures().all(|fixture| fixture.game == game.id);
    if stage.is_guessed() {
        stage.stated.kind = Some(kind).filter(|&kind| is_alone || stage.stated.kind == Some(kind));
    }
    app.save_shape(id, shape)
}

fn stage_or_new<'a>(shape: &'a mut Shape, name: Option<&Name>) -> &'a mut Stage {
    let index = shape.position_of(name, 0).unwrap_or_else(|| {
        shape.stages.push(Stage::named(name.cloned(), 0));
        shape.stages.len() - 1
    });
    &mut shape.stages[index]
}

/// By its name, or by its number in the list.
pub(in crate::app) fn find(
    app: &App,
    info: &TournamentInfo,
    shape: &Shape,
    wanted: &Name,
) -> Result<usize> {
    let is_shown = |stage: &Stage| stage::same_name(stage.name(), Some(wanted));
    let by_number =
        || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < shape.stages.len());
    let by_name = || shape.stages.iter().position(|stage| stage.label.is_stage(wanted));
    shape.stages.iter().position(is_shown).or_else(by_name).or_else(by_number).ok_or_else(|| {
        let names = shape.stages.iter().filter_map(Stage::name).map(Name::as_str);
        Error::not_found(format!("{} has no stage \"{wanted}\"", app.called(info)))
            .hint(Remedy::SeeStages { slug: info.slug.to_string() })
            .suggest(crate::text::spelling::nearest(wanted, names))
    })
}

fn refuse_misfits(shape: &Shape, index: usize, edit: &StageEdit) -> Result<()> {
    let is_knockout = edit
        .kind
        .map_or(shape.stages[index].as_knockout().is_some(), |kind| kind == StageKind::Knockout);
    let for_tables = [
        (edit.advance.or(edit.best_next).is_some(), "qualifying places"),
        (edit.carry.is_some(), "carried points"),
    ];
    let misfits: Vec<&str> =
        for_tables.iter().filter(|(is_set, _)| *is_set).map(|(_, what)| *what).collect();
    if is_knockout && !misfits.is_empty() {
        return Err(Error::new(format!("a knockout round has no {}", and_list(misfits)))
            .hint(Remedy::MakeItATable));
    } else if !is_knockout && edit.legs.is_some() {
        return Err(Error::new("a table has no legs").hint(Remedy::MakeItAKnockout));
    }
    let is_first_table = shape.stages[..index].iter().all(|stage| stage.as_groups().is_none());
    if is_first_table && edit.carry.is_some_and(|carry| carry != Carry::None) {
        return Err(Error::new("no table comes before this one").hint(Remedy::CarryIntoLaterStage));
    }
    match edit.position.filter(|position| !(1..=shape.stages.len()).contains(position)) {
        Some(position) => Err(Error::new(format!("there is no position {position}"))
            .hint(format!("use 1 to {}", shape.stages.len()))),
        None => Ok(()),
    }
}

fn choices_after(shape: &Shape, index: usize, edit: &StageEdit) -> Result<Choices> {
    let stage = &shape.stages[index];
    let now = stage.qualification().unwrap_or_default();
    let mut new = Choices {
        kind: edit.kind,
        legs: edit.legs,
        qualification: edit.advance.or(edit.best_next).map(|_| Qualification {
            per_group: edit.advance.unwrap_or(now.per_group),
            best_next: edit.best_next.unwrap_or(now.best_next),
        }),
        carry: edit.carry,
        title: edit.title,
        minutes: edit.minutes,
        placed: edit.position.is_some(),
        ..Choices::default()
    };
    let taken = |what: &str, name: &Name| {
        Error::new(format!("another {what} already answers to \"{name}\""))
            .hint("choose another name")
    };
    match (&edit.group, &edit.name) {
        (Some(wanted), Some(name)) => {
            let group = stage.groups().iter().find(|group| group.label.is_group(wanted));
            let written =
                group.and_then(|group| group.label.written.as_ref()).ok_or_else(|| {
                    Error::not_found(format!("this stage has no group \"{wanted}\""))
                        .hint(Remedy::SeeGroups)
                })?;
            let mut others =
                stage.groups().iter().filter(|other| other.label.written.as_ref() != Some(written));
            if others.any(|other| other.label.is_group(name)) {
                return Err(taken("group", name));
            }
            new.group_names.insert(written.key(), stage::group_name(name));
        }
        (None, Some(name)) => {
            let mut others = shape.stages.iter().enumerate().filter(|(other, _)| *other != index);
            if others.any(|(_, other)| other.label.is_stage(name)) {
                return Err(taken("stage", name));
            }
            new.name = Some(name.clone());
        }
        (_, None) => {}
    }
    Ok(if edit.reset { new } else { new.or(&stage.chosen) })
}
