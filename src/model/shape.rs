//! The shape of a competition: its stages in order, their groups and ties, and what feeds what.
//!
//! Parts refer to each other by position. Names are labels, and nothing here depends on one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::stage::{Label, same_name, stage_name};
use super::{MatchId, MatchKind, Name, Phase, Side, Sides};

/// A match that is in none of the stages is unplaced.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub stages: Vec<Stage>,
}

/// A set of tables, or one knockout round.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub label: Label,
    /// Tells apart the stages that share a written name, as the rounds of "Play-offs" do.
    pub part: u16,
    pub format: StageFormat,
    /// It is off the road to the main title, as a plate or a third-place match is.
    pub consolation: bool,
    /// What the user has said of it, which outranks `stated`.
    pub chosen: Choices,
    /// What a match file has said of it.
    pub stated: Choices,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StageFormat {
    Groups(Groups),
    Knockout(Knockout),
}

/// How many teams go through from a stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Qualification {
    pub per_group: u16,
    /// How many of the teams in the next place go through too, across all groups.
    pub best_next: u16,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Groups {
    pub groups: Vec<Group>,
    pub qualification: Option<Qualification>,
    pub carry: Carry,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Knockout {
    pub ties: Vec<Tie>,
    pub legs: u8,
    /// Its results show that away goals counted. A rule set that speaks of them outranks this.
    pub away_goals: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub label: Label,
    pub fixtures: Vec<Fixture>,
    pub title: Option<Title>,
}

/// Two teams' meeting in a knockout round. Its sides are those of its first match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tie {
    /// In order of play.
    pub fixtures: Vec<Fixture>,
    /// 0 for a tie that was called off and replaced by another.
    pub legs: u8,
    pub ruling: Option<Ruling>,
    pub title: Option<Title>,
}

/// A match in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub game: MatchId,
    pub role: Role,
    pub slots: Sides<Slot>,
}

keywords! {
    Role, "role" {
        Table = "table",
        /// Splits two teams that finished level in their group.
        PlayOff = "playoff",
        Leg = "leg",
        Replay = "replay",
        /// A match of a tie that was cancelled or abandoned.
        Void = "void",
    }
}

/// Where one side of a match comes from. The serialised form is stored in the database.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    /// The team that the match names, which enters here or has had a bye.
    #[default]
    Team,
    /// Still to be decided, or decided in matches that are not stored.
    Unknown,
    Place {
        stage: usize,
        group: usize,
        rank: u16,
    },
    /// One of the best teams in the place after those that qualify.
    BestNext {
        stage: usize,
        seat: Seat,
    },
    Winner(TieRef),
    Loser(TieRef),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TieRef {
    pub stage: usize,
    pub tie: usize,
}

/// Which of the best next-placed teams takes a slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Seat {
    /// The one that the World Cup's regulations send to meet the winner of this group.
    Facing(usize),
    /// One from these groups.
    From(Vec<usize>),
    /// The one in this place of their ranking, from 1.
    Ranked(u16),
    /// The same, but exchanged with a neighbour where it would meet a team of its own group.
    /// Those past the qualifying places are for the teams that do not go through.
    Apart(u16),
}

/// A winner that the play does not give: by a coin toss, a disqualification or a seed's privilege.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ruling {
    pub winner: Side,
    /// It stands whatever the score. Otherwise it counts only while the tie is level.
    pub overrides_play: bool,
}

/// Whether a title is the tournament's own is told by its stage's `consolation`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Title {
    /// `None` where it goes by the tournament's name.
    pub name: Option<Name>,
}

keywords! {
    /// What a team takes from its last table into the next.
    #[derive(Default)]
    Carry, "carry" {
        #[default]
        None = "none",
        All = "all",
        HalfDown = "half_down",
        HalfUp = "half_up",
    }
}

impl Carry {
    pub fn of(self, points: i64) -> i64 {
        match self {
            Self::None => 0,
            Self::All => points,
            Self::HalfDown => points.div_euclid(2),
            Self::HalfUp => (points + 1).div_euclid(2),
        }
    }
}

keywords! {
    StageKind, "kind of stage" { Table = "table" | "groups" | "league", Knockout = "knockout" }
}

keywords! {
    /// The title that a stage decides.
    Stake, "title" { Main = "main", Side = "side", None = "none" }
}

/// Corrections to what is guessed of a stage. The serialised form is stored in the database.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub name: Option<Name>,
    pub kind: Option<StageKind>,
    pub legs: Option<u8>,
    pub qualification: Option<Qualification>,
    pub carry: Option<Carry>,
    pub title: Option<Stake>,
    /// It was put where it stands among the stages.
    pub placed: bool,
    /// By the key of each group's written name.
    pub group_names: BTreeMap<String, Name>,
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
            placed: self.placed || other.placed,
            group_names: group_names.map(|(key, name)| (key.clone(), name.clone())).collect(),
        }
    }
}

impl Shape {
    pub fn tie(&self, at: TieRef) -> Option<&Tie> {
        self.stages.get(at.stage)?.ties().get(at.tie)
    }

    /// The position of the stage with this written name and part.
    pub fn position_of(&self, written: Option<&Name>, part: u16) -> Option<usize> {
        let is_it =
            |stage: &Stage| stage.part == part && same_name(stage.label.written.as_ref(), written);
        self.stages.iter().position(is_it)
    }

    /// A phase that someone typed, under the names that its stage and group were written with.
    pub fn as_written(&self, typed: Phase) -> Phase {
        let is_named = |stage: &&Stage| match &typed.stage {
            Some(name) => {
                same_name(stage.name(), Some(name))
                    || stage.name().is_some_and(|shown| stage_name(shown).key() == name.key())
            }
            None => false,
        };
        let renamed = self.stages.iter().find(is_named);
        let stage = renamed.map_or(typed.stage, |stage| stage.label.written.clone());
        let groups = self
            .position_of(stage.as_ref(), 0)
            .map_or(&[][..], |index| self.stages[index].groups());
        let known = groups
            .iter()
            .find(|group| typed.group.as_ref().is_some_and(|name| group.label.is_group(name)));
        Phase {
            stage,
            group: known.map_or(typed.group, |group| group.label.written.clone()),
            kind: typed.kind,
        }
    }

    pub fn fixtures(&self) -> impl Iterator<Item = &Fixture> {
        self.stages.iter().flat_map(Stage::fixtures)
    }
}

impl Stage {
    /// One with no matches yet.
    pub fn named(written: Option<Name>, part: u16) -> Self {
        Self {
            label: Label::of(written),
            part,
            format: StageFormat::Groups(Groups::default()),
            consolation: false,
            chosen: Choices::default(),
            stated: Choices::default(),
        }
    }

    pub fn name(&self) -> Option<&Name> {
        self.label.shown.as_ref()
    }

    pub fn choices(&self) -> Choices {
        self.chosen.or(&self.stated)
    }

    pub fn kind(&self) -> MatchKind {
        match self.format {
            StageFormat::Groups(_) => MatchKind::Table,
            StageFormat::Knockout(_) => MatchKind::Knockout,
        }
    }

    pub fn as_groups(&self) -> Option<&Groups> {
        match &self.format {
            StageFormat::Groups(groups) => Some(groups),
            StageFormat::Knockout(_) => None,
        }
    }

    pub fn as_knockout(&self) -> Option<&Knockout> {
        match &self.format {
            StageFormat::Groups(_) => None,
            StageFormat::Knockout(round) => Some(round),
        }
    }

    pub fn groups(&self) -> &[Group] {
        self.as_groups().map_or(&[], |stage| &stage.groups)
    }

    pub fn ties(&self) -> &[Tie] {
        self.as_knockout().map_or(&[], |round| &round.ties)
    }

    pub fn groups_mut(&mut self) -> &mut [Group] {
        match &mut self.format {
            StageFormat::Groups(stage) => &mut stage.groups,
            StageFormat::Knockout(_) => &mut [],
        }
    }

    pub fn ties_mut(&mut self) -> &mut [Tie] {
        match &mut self.format {
            StageFormat::Groups(_) => &mut [],
            StageFormat::Knockout(round) => &mut round.ties,
        }
    }

    /// The matches of the group or the tie in this position.
    pub fn fixtures_of(&mut self, section: usize) -> Option<&mut Vec<Fixture>> {
        match &mut self.format {
            StageFormat::Groups(stage) => Some(&mut stage.groups.get_mut(section)?.fixtures),
            StageFormat::Knockout(round) => Some(&mut round.ties.get_mut(section)?.fixtures),
        }
    }

    pub fn qualification(&self) -> Option<Qualification> {
        self.as_groups()?.qualification
    }

    pub fn fixtures(&self) -> impl Iterator<Item = &Fixture> {
        let in_groups = self.groups().iter().flat_map(|group| &group.fixtures);
        in_groups.chain(self.ties().iter().flat_map(|tie| &tie.fixtures))
    }

    pub fn fixtures_mut(&mut self) -> Vec<&mut Fixture> {
        match &mut self.format {
            StageFormat::Groups(stage) => {
                stage.groups.iter_mut().flat_map(|group| &mut group.fixtures).collect()
            }
            StageFormat::Knockout(round) => {
                round.ties.iter_mut().flat_map(|tie| &mut tie.fixtures).collect()
            }
        }
    }

    pub fn titles(&self) -> impl Iterator<Item = &Title> {
        let of_groups = self.groups().iter().filter_map(|group| group.title.as_ref());
        of_groups.chain(self.ties().iter().filter_map(|tie| tie.title.as_ref()))
    }
}

impl Groups {
    /// How many of a group's top places are played for: the first, where it decides a title.
    pub fn places_at_stake(&self, group: usize) -> Option<usize> {
        let for_title = self.groups[group].title.as_ref().map(|_| 1);
        for_title.or(self.qualification.map(|places| places.per_group.into()))
    }
}

impl Tie {
    pub fn slots(&self) -> Sides<Slot> {
        self.fixtures.first().map(|first| first.slots.clone()).unwrap_or_default()
    }

    pub fn is_called_off(&self) -> bool {
        self.legs == 0
    }
}

impl Slot {
    /// The position of the stage that feeds it.
    pub fn source(&self) -> Option<usize> {
        match self {
            Self::Team | Self::Unknown => None,
            Self::Place { stage, .. } | Self::BestNext { stage, .. } => Some(*stage),
            Self::Winner(tie) | Self::Loser(tie) => Some(tie.stage),
        }
    }
}

impl Fixture {
    pub fn new(game: MatchId, role: Role) -> Self {
        Self { game, role, slots: Sides::default() }
    }
}
