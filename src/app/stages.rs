//! Showing and correcting what was understood of a tournament's stages.

use serde::Serialize;

use super::App;
use super::scope::Covering;
use crate::error::{Error, Result};
use crate::model::shape::{Choices, Slot, Stage, StageKind, Stake};
use crate::model::*;
use crate::store::shapes;
use crate::text::prose::{and_list, count, first_few};

#[derive(Debug, Default, Serialize)]
pub struct StageView {
    pub stage: Option<Name>,
    pub kind: MatchKind,
    pub groups: Vec<Name>,
    pub matches: usize,
    pub advance: Option<u16>,
    pub best_next: Option<u16>,
    /// From 1; `None` for the matches that are in no stage.
    pub number: Option<usize>,
    pub ties: Option<usize>,
    pub legs: Option<u8>,
    pub carry: Option<Carry>,
    pub consolation: bool,
    pub title: Option<Stake>,
    /// Something of it was set by the user or by a match file, and not guessed.
    pub corrected: bool,
    /// The consolation stage that the last of the advancing places leads to.
    #[serde(skip)]
    last_place_leads_to: Option<Name>,
}

impl StageView {
    fn new(shape: &Shape, index: usize) -> Self {
        let stage = &shape.stages[index];
        let places = stage.qualification();
        let takes_last_place = |later: &&Stage| {
            let mut slots = later.fixtures().flat_map(|fixture| fixture.slots.both());
            let last = places.map(|places| places.per_group);
            later.consolation
                && slots.any(|slot| matches!(*slot, Slot::Place { stage, rank, .. } if (stage, Some(rank)) == (index, last)))
        };
        Self {
            stage: stage.name().cloned(),
            kind: stage.kind(),
            groups: stage.groups().iter().filter_map(|group| group.label.shown.clone()).collect(),
            matches: stage.fixtures().count(),
            advance: places.map(|places| places.per_group),
            best_next: places.map(|places| places.best_next),
            number: Some(index + 1),
            ties: stage
                .as_knockout()
                .map(|round| round.ties.iter().filter(|tie| !tie.is_called_off()).count()),
            legs: stage.as_knockout().map(|round| round.legs),
            carry: stage.as_groups().map(|groups| groups.carry),
            consolation: stage.consolation,
            title: stage
                .titles()
                .next()
                .map(|_| if stage.consolation { Stake::Side } else { Stake::Main }),
            corrected: stage.choices() != Choices::default(),
            last_place_leads_to: shape
                .stages
                .iter()
                .find(takes_last_place)
                .and_then(Stage::name)
                .cloned(),
        }
    }

    /// `8 groups`, `4 ties over two legs`.
    pub fn format_in_words(&self) -> String {
        let carried = match self.carry {
            Some(Carry::All) => ", points carried over",
            Some(Carry::HalfDown) => ", half the points carried over (rounded down)",
            Some(Carry::HalfUp) => ", half the points carried over (rounded up)",
            Some(Carry::None) | None => "",
        };
        match (self.kind, self.ties, self.groups.len()) {
            (MatchKind::Unplaced, ..) => "groups and rounds unknown".into(),
            (_, Some(ties), _) if self.legs > Some(1) => {
                format!("{} over two legs", count(ties, "tie"))
            }
            (_, Some(ties), _) => count(ties, "knockout tie"),
            (_, None, 0) => format!("one table{carried}"),
            (_, None, groups) => format!("{}{carried}", count(groups, "group")),
        }
    }

    /// `2 from each table go through`, `the title`.
    pub fn stakes_in_words(&self) -> String {
        let from = if self.groups.len() > 1 { " from each group" } else { "" };
        match (self.title, self.advance, self.best_next.unwrap_or(0), &self.last_place_leads_to) {
            (Some(Stake::Main), ..) => "the title".into(),
            (Some(_), ..) => "a title of its own".into(),
            (None, None, ..) => String::new(),
            (None, Some(places), _, Some(stage)) => {
                format!("{}{from} through, and the next to the {stage}", places - 1)
            }
            (None, Some(places), 0, None) => format!("{places}{from} through"),
            (None, Some(places), best, None) => {
                format!("{places}{from} through, and the best {best} of the next")
            }
        }
    }
}

pub(super) fn views(tournament: &Tournament) -> Vec<StageView> {
    let shape = &tournament.shape;
    let mut views: Vec<_> =
        (0..shape.stages.len()).map(|index| StageView::new(shape, index)).collect();
    if shape.fixtures().count() < tournament.matches.len() {
        views.push(StageView {
            kind: MatchKind::Unplaced,
            matches: tournament.matches.len(),
            ..StageView::default()
        });
    }
    views
}

/// `8 groups, then 4 knockout rounds (3 over two legs)`.
pub(super) fn summary(shape: &Shape) -> String {
    let is_carried =
        |stage: &Stage| stage.as_groups().is_some_and(|groups| groups.carry != Carry::None);
    let (main, side): (Vec<&Stage>, Vec<&Stage>) =
        shape.stages.iter().partition(|stage| !stage.consolation || is_carried(stage));
    let together = |a: &&Stage, b: &&Stage| {
        a.as_knockout().is_some() && b.as_knockout().is_some() || is_carried(a) && is_carried(b)
    };
    let run = |stages: &[&Stage]| {
        let tables: usize = stages.iter().map(|stage| stage.groups().len()).sum();
        let two_legged = stages
            .iter()
            .filter_map(|stage| stage.as_knockout())
            .filter(|round| round.legs > 1)
            .count();
        let rounds = count(stages.len(), "knockout round");
        match stages[0].as_groups().map(|groups| groups.carry) {
            Some(Carry::None) if tables == 1 && stages[0].groups()[0].label.shown.is_none() => {
                "one table".into()
            }
            Some(Carry::None) => count(tables, "group"),
            Some(Carry::All) => format!("{} with all points carried over", count(tables, "table")),
            Some(_) => format!("{} with half the points carried over", count(tables, "table")),
            None if two_legged == 0 => rounds,
            None if two_legged == stages.len() => format!("{rounds} over two legs"),
            None => format!("{rounds} ({two_legged} over two legs)"),
        }
    };
    let mut parts = vec![main.chunk_by(together).map(run).collect::<Vec<_>>().join(", then ")];
    if !side.is_empty() {
        let names = side.iter().map(|stage| stage.name().map_or("a knockout", Name::as_str));
        parts.push(format!("apart from the main title: {}", first_few(names, 3)));
    }
    if shape.stages.iter().filter_map(Stage::as_knockout).any(|round| round.away_goals) {
        parts.push("away goals count".into());
    }
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

/// Says how a named stage was taken, when it is new or is now taken otherwise.
pub(super) fn note_changes(app: &mut App, before: &Shape, after: &Shape) {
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
        let taken = match format(stage) {
            None => "a table",
            Some(1) => "a knockout round",
            Some(_) => "a knockout round over two legs",
        };
        app.notices
            .note(format!("took \"{name}\" for {taken}; `tracker stage edit` corrects that"));
    }
}

/// The named tournament, or else the only one that a report would cover.
async fn in_hand(app: &mut App, name: Option<&str>) -> Result<Tournament> {
    let covering = name.map_or(Covering::Usual, |name| Covering::Tournament(name.into()));
    let scope = app.scope(&covering).await?;
    if !scope.is_single() {
        return Err(Error::usage("say which tournament")
            .hint("add -t SLUG; `tracker tournament list` shows them"));
    }
    Ok(app.load(&scope, &[]).await?.swap_remove(0))
}

pub struct Listed {
    pub info: TournamentInfo,
    pub summary: String,
    pub stages: Vec<StageView>,
}

impl Listed {
    fn of(tournament: Tournament) -> Self {
        Self {
            summary: summary(&tournament.shape),
            stages: views(&tournament),
            info: tournament.info,
        }
    }
}

pub async fn list(app: &mut App, tournament: Option<&str>) -> Result<Listed> {
    in_hand(app, tournament).await.map(Listed::of)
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
) -> Result<Listed> {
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
        app.notices
            .note("it has several groups or ties, so it leads to the title and does not decide it");
    }
    Ok(Listed::of(tournament))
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
            .hint(format!("`tracker stage list -t {slug}` shows their names and numbers"))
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
            .hint("if it is a table, add --kind table"));
    } else if !is_knockout && edit.legs.is_some() {
        return Err(Error::new("a table has no legs")
            .hint("if it is a knockout round, add --kind knockout"));
    }
    let is_first_table = shape.stages[..index].iter().all(|stage| stage.as_groups().is_none());
    if is_first_table && edit.carry.is_some_and(|carry| carry != Carry::None) {
        return Err(Error::new("no table comes before this one")
            .hint("set --carry on the stage that receives the points"));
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
                        .hint("`tracker report standings` shows the groups")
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
