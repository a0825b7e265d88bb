//! The `declared` part of a stage in a match file: its groups or ties, with their matches and slots.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::Result;
use crate::model::shape::*;
use crate::model::stage::Label;
use crate::model::{MatchId, Name, Side, Sides};
use crate::text::json::Node;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Declares a struct whose keys are left out of the file where they have their default.
macro_rules! part {
    ($name:ident { $($(#[$meta:meta])* $key:ident: $kind:ty),+ $(,)? }) => {
        #[derive(Default, PartialEq, Serialize, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        struct $name {
            $($(#[$meta])* #[serde(skip_serializing_if = "is_default")] $key: $kind),+
        }
    };
}

part!(Declared {
    consolation: bool,
    groups: Vec<Section>,
    across: Vec<Placed>,
    ties: Vec<Section>,
    legs: Option<u8>,
    away_goals: bool,
});

part!(Section {
    group: Option<String>,
    matches: Vec<Placed>,
    decides_title: bool,
    legs: Option<u8>,
    ruling: Option<Ruling>,
    /// The sides of a tie that has no matches.
    home: Waiting,
    away: Waiting,
});

part!(Waiting { slot: Slot, team: Option<String> });

part!(Placed { index: Option<usize>, play_off: bool, home_slot: Slot, away_slot: Slot, number: Option<u32> });

/// `rows` gives each match's place in the file, from 0.
pub(super) fn write(stage: &Stage, rows: &HashMap<MatchId, usize>) -> Value {
    let placed = |fixtures: &[Fixture]| -> Vec<Placed> {
        let one = |Fixture { game, role, slots, number }: &Fixture| Placed {
            index: rows.get(game).copied(),
            play_off: *role == Role::PlayOff,
            home_slot: slots.home.clone(),
            away_slot: slots.away.clone(),
            number: if stage.is_guessed() { None } else { *number },
        };
        fixtures.iter().map(one).collect()
    };
    let group = |group: &Group| Section {
        group: group.label.written.as_ref().map(Name::to_string),
        matches: placed(&group.fixtures),
        decides_title: group.title.is_some(),
        ..Section::default()
    };
    let round = stage.as_knockout();
    let tie = |tie: &Tie| {
        let entrants =
            if tie.fixtures.is_empty() { tie.entrants.clone() } else { Sides::default() };
        let Sides { home, away } = entrants.map(|Entrant { slot, team }| Waiting {
            slot,
            team: team.map(|team| team.to_string()),
        });
        Section {
            group: None,
            matches: placed(&tie.fixtures),
            decides_title: tie.title.is_some(),
            legs: Some(tie.legs).filter(|&legs| round.is_some_and(|round| round.legs != legs)),
            ruling: tie.ruling.filter(|ruling| !ruling.is_recorded),
            home,
            away,
        }
    };
    json!(Declared {
        consolation: stage.consolation,
        groups: stage.groups().iter().map(group).collect(),
        across: placed(stage.across()),
        ties: stage.ties().iter().map(tie).collect(),
        legs: round.map(|round| round.legs),
        away_goals: round.is_some_and(|round| round.away_goals),
    })
}

/// Makes `stage` a declared one. `earlier` has the stages before it, and `is_placed` tells which of
/// the file's matches are in one of them.
pub(super) fn read(
    node: Node,
    stage: &mut Stage,
    earlier: &Shape,
    is_placed: &mut [bool],
) -> Result<()> {
    let declared = Declared::deserialize(node.to_value()).map_err(|cause| cause.to_string());
    declared.and_then(|declared| Reader { earlier, is_placed }.declare(stage, declared)).map_err(|cause| {
        node.error(format!("this stage cannot be as it is declared: {cause}"))
            .hint("export the tournament again, or remove every \"declared\" to have its stages guessed")
    })
}

type Checked<T> = std::result::Result<T, String>;

struct Reader<'a> {
    earlier: &'a Shape,
    is_placed: &'a mut [bool],
}

fn name(text: Option<String>) -> Checked<Option<Name>> {
    text.map(|text| text.parse::<Name>().map_err(|error| error.message.clone())).transpose()
}

fn number_of_legs(legs: u8) -> Checked<u8> {
    if legs <= 2 { Ok(legs) } else { Err(format!("a tie has at most two legs, not {legs}")) }
}

impl Reader<'_> {
    fn declare(&mut self, stage: &mut Stage, declared: Declared) -> Checked<()> {
        let Declared { consolation, groups, across, ties, legs, away_goals } = declared;
        stage.format = match (groups.is_empty(), ties.is_empty()) {
            (false, true) => StageFormat::Groups(Groups {
                groups: groups
                    .into_iter()
                    .map(|group| self.group(group))
                    .collect::<Checked<_>>()?,
                across: self.fixtures(across, Role::Table)?,
                ..Groups::default()
            }),
            (true, false) if across.is_empty() => {
                let legs = number_of_legs(legs.unwrap_or(1))?;
                let ties =
                    ties.into_iter().map(|tie| self.tie(tie, legs)).collect::<Checked<_>>()?;
                StageFormat::Knockout(Knockout { ties, legs, away_goals })
            }
            _ => return Err("it must have either groups or ties".into()),
        };
        (stage.origin, stage.consolation) = (Origin::Declared, consolation);
        let (title, decider) = (stage.stake(), stage.decider());
        stage.stated =
            Choices { title, decider, consolation, placed: true, ..stage.stated.clone() };
        Ok(())
    }

    fn group(&mut self, section: Section) -> Checked<Group> {
        Ok(Group {
            label: Label::of(name(section.group)?),
            fixtures: self.fixtures(section.matches, Role::Table)?,
            title: section.decides_title.then(Title::default),
            ..Group::default()
        })
    }

    fn tie(&mut self, section: Section, usual_legs: u8) -> Checked<Tie> {
        let entrant = |Waiting { slot, team }| {
            Checked::Ok(Entrant { slot: self.slot(slot)?, team: name(team)? })
        };
        Ok(Tie {
            entrants: Sides::new(entrant(section.home)?, entrant(section.away)?),
            fixtures: self.fixtures(section.matches, Role::Leg)?,
            legs: number_of_legs(section.legs.unwrap_or(usual_legs))?,
            ruling: section.ruling,
            title: section.decides_title.then(Title::default),
            ..Tie::default()
        })
    }

    fn fixtures(&mut self, all: Vec<Placed>, usual: Role) -> Checked<Vec<Fixture>> {
        let fixture = |Placed { index, play_off, home_slot, away_slot, number }| {
            let index = index.ok_or("a match has no \"index\"")?;
            match self.is_placed.get_mut(index) {
                None => return Err(format!("the file has no match with the index {index}")),
                Some(true) => {
                    return Err(format!("the match with the index {index} is placed twice"));
                }
                Some(is_placed) => *is_placed = true,
            }
            let mut fixture = Fixture { number, ..Fixture::new(MatchId(index as i64), usual) };
            if play_off && usual == Role::Table {
                fixture.role = Role::PlayOff;
            }
            for (side, slot) in Side::BOTH.into_iter().zip([home_slot, away_slot]) {
                fixture.slots[side] = self.slot(slot)?;
            }
            Ok(fixture)
        };
        all.into_iter().map(fixture).collect()
    }

    fn slot(&self, slot: Slot) -> Checked<Slot> {
        let Some(source) = slot.source() else { return Ok(slot) };
        let is_there = |feeder: &Stage| {
            let is_group = |group: &usize| *group < feeder.groups().len();
            match &slot {
                Slot::Place { group, rank, .. } => is_group(group) && *rank > 0,
                Slot::BestNext { seat: Seat::Facing(group), .. } => is_group(group),
                Slot::BestNext { seat: Seat::From(groups), .. } => {
                    is_group(&0) && groups.iter().all(is_group)
                }
                Slot::BestNext { seat: Seat::Ranked(seat) | Seat::Apart(seat), .. } => {
                    is_group(&0) && *seat > 0
                }
                Slot::Winner(at) | Slot::Loser(at) => at.tie < feeder.ties().len(),
                Slot::Team | Slot::Unknown => true,
            }
        };
        match self
            .earlier
            .stages
            .get(source)
            .is_some_and(|feeder| !feeder.is_guessed() && is_there(feeder))
        {
            true => Ok(slot),
            false => Err(format!("the slot {} is in no earlier declared stage", json!(slot))),
        }
    }
}
