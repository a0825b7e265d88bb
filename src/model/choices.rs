//! What has been said of a stage: by the user, by its draw or by a match file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::shape::{Origin, Stage};
use super::stage::Label;
use super::{Carry, Halves, MatchId, Name, Qualification, Shape};

keywords! {
    StageKind, "kind of stage" { Table = "table" | "groups" | "league", Knockout = "knockout" }
}

keywords! {
    /// The title that a stage decides.
    Stake, "title" { Main = "main", Side = "side", None = "none" }
}

/// Facts about a stage that outrank any guess. The serialised form is stored in the database.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub name: Option<Name>,
    pub kind: Option<StageKind>,
    pub legs: Option<u8>,
    pub qualification: Option<Qualification>,
    pub carry: Option<Carry>,
    pub title: Option<Stake>,
    /// How long its matches last, if not as long as the tournament's others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub minutes: Option<u8>,
    /// The stage was put where it stands among the others.
    pub placed: bool,
    /// By the key of each group's written name.
    pub group_names: BTreeMap<String, Name>,
    /// A schedule made its tables. That says who meets whom, and not what is at stake.
    pub scheduled: bool,
    /// Its matches were typed before they were exported, so no ruling is inferred for them.
    pub typed: bool,
    /// For a declared stage: it is off the road to the main title.
    pub consolation: bool,
    /// For a declared stage: the position of the group or the tie that decides its title.
    pub decider: Option<usize>,
}

impl Choices {
    /// These, with the gaps filled from `other`.
    pub fn or(&self, other: &Self) -> Self {
        let group_names = other.group_names.iter().chain(&self.group_names);
        Self {
            name: self.name.clone().or_else(|| other.name.clone()),
            kind: self.kind.or(other.kind),
            legs: self.legs.or(other.legs),
            qualification: self.qualification.or(other.qualification),
            carry: self.carry.or(other.carry),
            title: self.title.or(other.title),
            minutes: self.minutes.or(other.minutes),
            placed: self.placed || other.placed,
            group_names: group_names.map(|(key, name)| (key.clone(), name.clone())).collect(),
            scheduled: self.scheduled || other.scheduled,
            typed: self.typed || other.typed,
            consolation: self.consolation || other.consolation,
            decider: self.decider.or(other.decider),
        }
    }

    /// Everything about a stage as it now stands, said outright.
    pub fn describing(stage: &Stage) -> Self {
        let new_name = |label: &Label| label.shown.clone().filter(|_| label.shown != label.written);
        let renamed_groups = stage.groups().iter().filter_map(|group| {
            Some((group.label.written.as_ref()?.key(), new_name(&group.label)?))
        });
        let round = stage.as_knockout();
        let is_uniform = |legs: &u8| stage.ties().iter().all(|tie| tie.legs == *legs);
        Self {
            name: new_name(&stage.label),
            kind: Some(if round.is_some() { StageKind::Knockout } else { StageKind::Table }),
            legs: round.map(|round| round.legs).filter(is_uniform),
            qualification: stage.qualification(),
            carry: stage.as_groups().map(|groups| groups.carry),
            title: stage.stake(),
            minutes: stage.minutes(),
            placed: true,
            group_names: renamed_groups.collect(),
            consolation: stage.consolation,
            decider: stage.decider(),
            ..Self::default()
        }
    }
}

impl Stage {
    /// The title that the stage decides, if it decides one.
    pub fn stake(&self) -> Option<Stake> {
        self.decider().map(|_| if self.consolation { Stake::Side } else { Stake::Main })
    }

    /// How long its matches last, if it has a length of its own.
    pub fn minutes(&self) -> Option<u8> {
        self.chosen.minutes.or(self.stated.minutes)
    }

    /// Takes the stage as it now stands for a fact, which nothing will guess again.
    pub fn declare(&mut self) {
        let Choices { name, group_names, minutes, .. } = std::mem::take(&mut self.chosen);
        // The user's names and length of match stay corrections, which a reset takes back.
        self.stated = Choices::describing(self);
        self.stated.name.take_if(|_| name.is_some());
        self.stated.group_names.retain(|key, _| !group_names.contains_key(key));
        self.chosen = Choices { name, group_names, minutes, ..Choices::default() };
        self.origin = Origin::Declared;
    }
}

impl Shape {
    /// The halves of each match whose stage has a length of its own.
    pub fn own_halves(&self) -> foldhash::HashMap<MatchId, Halves> {
        let stages = self.stages.iter().filter(|stage| stage.minutes().is_some());
        let with_halves = |stage: &'_ Stage| {
            let halves = Halves::of(stage.minutes());
            Vec::from_iter(stage.fixtures().map(|fixture| (fixture.game, halves)))
        };
        stages.flat_map(with_halves).collect()
    }
}
