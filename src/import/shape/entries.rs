//! Where each side of each match has come from: as its placeholder says, or else as it happened.

use foldhash::HashMap;

use super::carry::Seasons;
use crate::model::placeholder::{Feeder, Placeholder};
use crate::model::shape::{Seat, Stage, TieRef};
use crate::model::{Match, MatchId, Name, Shape, Side, Sides, Tournament};
use crate::standings::{Plan, Resolution};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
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
    pub origin: Origin,
}

#[derive(Default)]
pub struct Entries {
    /// For each stage, every side once.
    pub by_stage: Vec<Vec<Entry>>,
    pub by_match: HashMap<MatchId, Sides<Origin>>,
}

impl Origin {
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
    let feeders = Feeders::of(&plan);
    let mut entries = Entries::default();
    for season in seasons.all() {
        let mut latest = HashMap::<&Name, Origin>::default();
        for index in season {
            let mut arrivals = Vec::new();
            let mut seen = foldhash::HashSet::default();
            for (section, game) in sections(&shape.stages[index]) {
                let Some(game) = plan.game(game) else { continue };
                let origins = Sides::each(|side| {
                    match (&game.placeholders[side], latest.get(&game.teams[side])) {
                        (Some(text), _) => feeders.origin(text, index),
                        (None, Some(origin)) => origin.clone(),
                        (None, None) => Origin::Fresh,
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

/// Each match of a stage with its group or tie, less the ties that were called off.
fn sections(stage: &Stage) -> Vec<(usize, MatchId)> {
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
) -> Vec<(&'a Name, Origin)> {
    let outcome = &resolution.stages[stage];
    let mut all = Vec::new();
    for (group, table) in outcome.tables.iter().enumerate() {
        let mut outscored_by = 0;
        for same_points in table.lines.chunk_by(|a, b| a.points() == b.points()) {
            for line in same_points {
                let rank = u16::try_from(line.position).ok().filter(|_| table.remaining == 0);
                let finish = Finish { stage, group, rank, level: line.level, outscored_by };
                all.push((plan.name(line.team), Origin::Table(finish)));
            }
            outscored_by = outscored_by.saturating_add(same_points.len() as u16);
        }
    }
    let ties = plan.tournament.shape.stages[stage].ties().iter().zip(&outcome.ties).enumerate();
    for (tie, (_, result)) in ties.filter(|(_, (tie, _))| !tie.is_called_off()) {
        for side in Side::BOTH {
            let won = result.winner.map(|(winner, _)| winner == side);
            let origin = Origin::Tie { at: TieRef { stage, tie }, won };
            all.extend(result.teams[side].map(|team| (plan.name(team), origin)));
        }
    }
    all
}

/// Looks up what placeholders name.
struct Feeders<'a> {
    shape: &'a Shape,
    ties_by_number: HashMap<u32, TieRef>,
}

impl<'a> Feeders<'a> {
    fn of(plan: &Plan<'a>) -> Self {
        let shape = &plan.tournament.shape;
        let mut ties_by_number = HashMap::default();
        for (stage, round) in shape.stages.iter().enumerate() {
            for (tie, games) in round.ties().iter().enumerate() {
                let games = games.fixtures.iter().filter_map(|fixture| plan.game(fixture.game));
                let numbers = games.filter_map(|game: &Match| game.listing.number);
                ties_by_number.extend(numbers.map(|number| (number, TieRef { stage, tie })));
            }
        }
        Self { shape, ties_by_number }
    }

    /// Only the stages before `here` can feed it.
    fn origin(&self, text: &Name, here: usize) -> Origin {
        let earlier = &self.shape.stages[..here];
        let is_group = |name: &Name| group_named(earlier, name).is_some();
        let found = match Placeholder::read(text, &is_group) {
            None | Some(Placeholder::Unknown | Placeholder::Bye) => Some(Origin::Unknown),
            Some(Placeholder::Place { group, rank }) => place(earlier, group.as_ref(), rank),
            Some(Placeholder::OneOf { groups, .. }) => one_of(earlier, &groups),
            Some(Placeholder::Best { seat, kept_apart, .. }) => {
                let seat = if kept_apart { Seat::Apart(seat) } else { Seat::Ranked(seat) };
                let stage = earlier.iter().rposition(|stage| stage.groups().len() > 1);
                stage.map(|stage| Origin::BestNext { stage, seat })
            }
            Some(Placeholder::Winner(feeder)) => self.tie(&feeder, here, true),
            Some(Placeholder::Loser(feeder)) => self.tie(&feeder, here, false),
        };
        found.unwrap_or(Origin::Lost)
    }

    fn tie(&self, feeder: &Feeder, here: usize, won: bool) -> Option<Origin> {
        let at = match feeder {
            Feeder::Match(number) => *self.ties_by_number.get(number)?,
            Feeder::Tie(name, number) => {
                let is_named = |stage: &Stage| stage.label.as_written().is_stage(name);
                let stage = self.shape.stages[..here].iter().rposition(is_named)?;
                let mut live = self.shape.stages[stage]
                    .ties()
                    .iter()
                    .enumerate()
                    .filter(|(_, tie)| !tie.is_called_off());
                TieRef { stage, tie: live.nth(number.checked_sub(1)?)?.0 }
            }
        };
        (at.stage < here).then_some(Origin::Tie { at, won: Some(won) })
    }
}

/// The latest stage with a group of this written name, and that group.
fn group_named(stages: &[Stage], name: &Name) -> Option<(usize, usize)> {
    stages.iter().enumerate().rev().find_map(|(index, stage)| {
        Some((
            index,
            stage.groups().iter().position(|group| group.label.as_written().is_group(name))?,
        ))
    })
}

fn place(earlier: &[Stage], group: Option<&Name>, rank: u16) -> Option<Origin> {
    let (stage, group) = match group {
        Some(name) => group_named(earlier, name)?,
        None => (earlier.iter().rposition(|stage| stage.groups().len() == 1)?, 0),
    };
    Some(Origin::Table(Finish { stage, group, rank: Some(rank), level: false, outscored_by: 0 }))
}

fn one_of(earlier: &[Stage], names: &[Name]) -> Option<Origin> {
    let found: Vec<(usize, usize)> =
        names.iter().map(|name| group_named(earlier, name)).collect::<Option<_>>()?;
    let stage = found.first()?.0;
    let groups =
        found.iter().filter(|(other, _)| *other == stage).map(|(_, group)| *group).collect();
    Some(Origin::BestNext { stage, seat: Seat::From(groups) })
}
