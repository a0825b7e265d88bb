//! Correcting what was understood of a tournament's stages.

use crate::app::App;
use crate::app::scope::Covering;
use crate::error::{Error, Result};
use crate::model::shape::{Choices, Role, Stage, StageKind, Stake};
use crate::model::*;
use crate::notice::Organising;
use crate::present::stages::Stages;
use crate::remedy::Remedy;
use crate::store::shapes;
use crate::text::prose::and_list;

/// Says how a named stage was taken, when it is new or is now taken otherwise.
pub(in crate::app) fn note_changes(app: &mut App, before: &Shape, after: &Shape) {
    let format = |stage: &Stage| stage.as_knockout().map(|round| round.legs);
    for stage in &after.stages {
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
        app.notices.push(Organising::StageTaken { name: name.clone(), legs: format(stage) });
    }
}

/// The named tournament, or else the only one that a report would cover.
pub(in crate::app) async fn in_hand(app: &mut App, name: Option<&str>) -> Result<Tournament> {
    let covering = name.map_or(Covering::Usual, |name| Covering::Tournament(name.into()));
    let scope = app.scope(&covering).await?;
    if !scope.is_single() {
        return Err(Error::usage("say which tournament").hint(Remedy::ChooseTournament));
    }
    Ok(app.load(&scope, &[]).await?.swap_remove(0))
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
    /// From 1.
    pub position: Option<usize>,
}

pub async fn edit(
    app: &mut App,
    tournament: Option<&str>,
    stage: &Name,
    edit: &StageEdit,
) -> Result<Stages> {
    let Tournament { info, mut shape, .. } = in_hand(app, tournament).await?;
    let index = find(&shape, stage, &info.slug)?;
    refuse_misfits(&shape, index, edit)?;
    let mut chosen = choices_after(&shape, index, edit)?;
    let mut stage = shape.stages.remove(index);
    if edit.reset {
        stage.stated = Choices::default();
    }
    // The rounds that share a written name are tables or knockouts together.
    let first_part =
        shape.position_of(stage.label.written.as_ref(), 0).filter(|_| edit.kind.is_some());
    if let Some(first) = first_part {
        shape.stages[first].chosen.kind = chosen.kind.take();
    }
    stage.chosen = chosen;
    let (written, part) = (stage.label.written.clone(), stage.part);
    shape.stages.insert(edit.position.map_or(index, |position| position - 1), stage);
    shapes::replace(&mut app.db, info.id, &shape).await?;

    let tournament = app.reshape_one(info.id).await?.tournament;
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

/// By its name, or by its number in the list.
fn find(shape: &Shape, wanted: &Name, slug: &Slug) -> Result<usize> {
    let is_shown = |stage: &Stage| stage::same_name(stage.name(), Some(wanted));
    let by_number =
        || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&index| index < shape.stages.len());
    let by_name = || shape.stages.iter().position(|stage| stage.label.is_stage(wanted));
    shape.stages.iter().position(is_shown).or_else(by_name).or_else(by_number).ok_or_else(|| {
        let names = shape.stages.iter().filter_map(Stage::name).map(Name::as_str);
        Error::not_found(format!("{slug} has no stage \"{wanted}\""))
            .hint(Remedy::SeeStages { slug: slug.to_string() })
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
