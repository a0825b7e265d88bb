//! Where each side of each match has come from: as its placeholder says, or else as it happened.

use foldhash::HashMap;

use super::carry::Seasons;
use crate::model::shape::{Seat, Slot, Stage, TieRef};
use crate::model::{MatchId, Name, Side, Sides, Tournament};
use crate::shape::slot_names::SlotReader;
use crate::standings::{Plan, Resolution};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    /// The team has no earlier match.
    Fresh,
    /// A placeholder that does not say.
    Unknown,
    /// A placeholder that names a group or a match which is not there.
    Lost,
    Table(Finish),
    BestNext {
        stage: usize,
        seat: Seat,
    },
    /// `won` is `None` while the tie is undecided.
    Tie {
        at: TieRef,
        won: Option<bool>,
    },
}

/// Where a team ended in a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    pub stage: usize,
    pub group: usize,
    /// `None` while the table is unfinished.
    pub rank: Option<u16>,
    /// It shares that rank.
    pub level: bool,
    /// How many teams have more points.
    pub outscored_by: u16,
}

/// One side's arrival in a stage.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The group or the tie that it plays in.
    pub section: usize,
    pub origin: Arrival,
}

#[derive(Default)]
pub struct Entries {
    /// For each stage, every side once.
    pub by_stage: Vec<Vec<Entry>>,
    pub by_match: HashMap<MatchId, Sides<Arrival>>,
}

impl Arrival {
    /// `None` is a slot that names something which is not there.
    fn of_slot(slot: Option<Slot>) -> Self {
        match slot {
            None => Self::Lost,
            Some(Slot::Team | Slot::Unknown) => Self::Unknown,
            Some(Slot::Place { stage, group, rank }) => Self::Table(Finish {
                stage,
                group,
                rank: Some(rank),
                level: false,
                outscored_by: 0,
            }),
            Some(Slot::BestNext { stage, seat }) => Self::BestNext { stage, seat },
            Some(Slot::Winner(at)) => Self::Tie { at, won: Some(true) },
            Some(Slot::Loser(at)) => Self::Tie { at, won: Some(false) },
        }
    }

    pub fn stage(&self) -> Option<usize> {
        match self {
            Self::Fresh | Self::Unknown | Self::Lost => None,
            Self::Table(Finish { stage, .. }) | Self::BestNext { stage, .. } => Some(*stage),
            Self::Tie { at, .. } => Some(at.stage),
        }
    }

    pub fn is_loser(&self) -> bool {
        matches!(self, Self::Tie { won: Some(false), .. })
    }
}

pub fn trace(tournament: &Tournament, resolution: &Resolution, seasons: &Seasons) -> Entries {
    let plan = Plan::new(tournament);
    let shape = &tournament.shape;
    let reader = SlotReader::new(shape, &tournament.matches);
    let mut entries = Entries::default();
    for season in seasons.all() {
        let mut latest = HashMap::<&Name, Arrival>::default();
        for index in season {
            let mut arrivals = Vec::new();
            let mut seen = foldhash::HashSet::default();
            for (section, game) in sections(&shape.stages[index]) {
                let Some(game) = plan.game(game) else { continue };
                let origins = Sides::each(|side| {
                    match (&game.placeholders[side], latest.get(&game.teams[side])) {
                        (Some(text), _) => Arrival::of_slot(reader.read(text, index)),
                        (None, Some(origin)) => origin.clone(),
                        (None, None) => Arrival::Fresh,
                    }
                });
                for side in Side::BOTH {
                    let name = game.placeholders[side].as_ref().unwrap_or(&game.teams[side]);
                    if seen.insert((section, name)) {
                        arrivals.push(Entry { section, origin: origins[side].clone() });
                    }
                }
                entries.by_match.insert(game.id, origins);
            }
            entries.by_stage.push(arrivals);
            latest.extend(departures(&plan, resolution, index));
        }
    }
    entries
}

/// Each match of a guessed stage with its group or tie, less the ties that were called off.
fn sections(stage: &Stage) -> Vec<(usize, MatchId)> {
    if !stage.is_guessed() {
        return Vec::new();
    }
    let groups = stage.groups().iter().map(|group| &group.fixtures[..]);
    let ties =
        stage.ties().iter().map(|tie| if tie.is_called_off() { &[] } else { &tie.fixtures[..] });
    let numbered = groups.chain(ties).enumerate();
    numbered
        .flat_map(|(section, fixtures)| fixtures.iter().map(move |fixture| (section, fixture.game)))
        .collect()
}

/// How each team of a stage left it.
fn departures<'a>(
    plan: &Plan<'a>,
    resolution: &Resolution,
    stage: usize,
) -> Vec<(&'a Name, Arrival)> {
    let outcome = &resolution.stages[stage];
    let mut all = Vec::new();
    for (group, table) in outcome.tables.iter().enumerate() {
        let mut outscored_by = 0;
        for same_points in table.lines.chunk_by(|a, b| a.points() == b.points()) {
            for line in same_points {
                let rank = u16::try_from(line.position).ok().filter(|_| table.remaining == 0);
                let finish = Finish { stage, group, rank, level: line.level, outscored_by };
                all.push((plan.name(line.team), Arrival::Table(finish)));
            }
            outscored_by = outscored_by.saturating_add(same_points.len() as u16);
        }
    }
    let ties = plan.tournament.shape.stages[stage].ties().iter().zip(&outcome.ties).enumerate();
    for (tie, (_, result)) in ties.filter(|(_, (tie, _))| !tie.is_called_off()) {
        for side in Side::BOTH {
            let won = result.winner.map(|(winner, _)| winner == side);
            let origin = Arrival::Tie { at: TieRef { stage, tie }, won };
            all.extend(result.teams[side].map(|team| (plan.name(team), origin)));
        }
    }
    all
}
