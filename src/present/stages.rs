//! A tournament's stages as they are shown.

use serde::Serialize;

use super::display_names::DisplayNames;
use super::page::{Grid, Page, cells, or_blank};
use crate::model::TournamentInfo;
use crate::model::shape::{Choices, Origin, Slot, Stage, Stake};
use crate::model::{Carry, MatchKind, Name, Shape, StageId, Tournament};
use crate::text::prose::{capitalised, count, first_few};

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
    /// Declared also where the user has only said how it is played.
    pub origin: Origin,
    /// `None` for the matches that are in no stage.
    pub id: Option<StageId>,
    /// How long its matches last, if it has a length of its own.
    pub match_minutes: Option<u8>,
    /// The consolation stage that the last of the advancing places leads to.
    #[serde(skip)]
    last_place_leads_to: Option<Name>,
}

impl StageView {
    fn new(shape: &Shape, index: usize) -> Self {
        let stage = &shape.stages[index];
        let (places, said) = (stage.qualification(), stage.choices());
        let is_declared = stage.is_laid_out() || said.kind.is_some();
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
            title: stage.stake(),
            corrected: Choices { scheduled: false, typed: false, ..said } != Choices::default(),
            origin: if is_declared { Origin::Declared } else { Origin::Guessed },
            id: Some(stage.id),
            match_minutes: stage.minutes(),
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

pub fn views(tournament: &Tournament) -> Vec<StageView> {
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
pub fn summary(shape: &Shape) -> String {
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
            Some(Carry::None) if stages[0].across().is_empty() => count(tables, "group"),
            Some(Carry::None) => {
                format!(
                    "{} with {} between them",
                    count(tables, "group"),
                    count(stages[0].across().len(), "match")
                )
            }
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

pub fn grid(stages: &[StageView]) -> Grid {
    let row = |stage: &StageView| {
        let origin = match stage.origin {
            Origin::Guessed if stage.corrected => "guessed, and corrected",
            origin => origin.as_str(),
        };
        cells![
            or_blank(stage.number),
            or_blank(stage.stage.as_ref()),
            stage.format_in_words(),
            stage.matches,
            or_blank(stage.match_minutes),
            stage.stakes_in_words(),
            origin
        ]
    };
    Grid::new(
        &[">", "Stage", "Format", ">Matches", ">Minutes", "At stake", "Origin"],
        stages.iter().map(row),
    )
}

/// All that was understood of one tournament. As JSON it is the list of stages.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Stages {
    pub stages: Vec<StageView>,
    #[serde(skip)]
    info: TournamentInfo,
    #[serde(skip)]
    summary: String,
}

impl Stages {
    pub fn of(tournament: &Tournament) -> Self {
        Self {
            stages: views(tournament),
            info: tournament.info.clone(),
            summary: summary(&tournament.shape),
        }
    }

    pub fn page(&self, display_names: &DisplayNames) -> Page {
        let summary = (!self.summary.is_empty()).then(|| capitalised(&self.summary) + ".");
        Page::titled(format!("Stages: {}", display_names.title(&self.info)))
            .lines(summary)
            .gap()
            .grid(grid(&self.stages), "No matches yet.")
    }
}
