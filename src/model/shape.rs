//! The shape of a competition: its stages in order, their groups and ties, and what feeds what.
//!
//! In memory, parts refer to each other by position. Each also has an id, by which the database
//! refers to it. Names are labels, and nothing here depends on one.

use serde::{Deserialize, Serialize};

pub use super::choices::{Choices, StageKind, Stake};
use super::stage::{Label, same_name, stage_name};
use super::{MatchId, MatchKind, Name, Phase, SectionId, Side, Sides, StageId};

/// A match that is in none of the stages is unplaced.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    pub stages: Vec<Stage>,
}

/// A set of tables, or one knockout round.
#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub id: StageId,
    pub origin: Origin,
    pub label: Label,
    /// Tells apart the stages that share a written name, as the rounds of "Play-offs" do.
    pub part: u16,
    pub format: StageFormat,
    /// It is off the road to the main title, as a plate or a third-place match is.
    pub consolation: bool,
    /// What the user has said of it, which outranks `stated`.
    pub chosen: Choices,
    /// What its draw or a match file has said of it.
    pub stated: Choices,
}

keywords! {
    /// How tracker came to know a stage, with its groups or ties.
    #[derive(Default)]
    Origin, "origin" {
        /// It is worked out again from its matches whenever they change.
        #[default]
        Guessed = "guessed",
        /// Only the user changes it. Every stage that feeds it is declared too.
        Declared = "declared",
    }
}

/// The highest ids that have been given to a stage, and to a group or a tie.
#[derive(Clone, Copy, Debug, Default)]
pub struct LastIds {
    pub stage: StageId,
    pub section: SectionId,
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
    /// The matches between teams of two groups, which count in both tables.
    pub across: Vec<Fixture>,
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
    pub id: SectionId,
    pub label: Label,
    pub fixtures: Vec<Fixture>,
    pub title: Option<Title>,
}

/// Two teams' meeting in a knockout round. Its sides are those of its first match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tie {
    pub id: SectionId,
    /// In order of play. A declared tie outlasts the removal of all its matches.
    pub fixtures: Vec<Fixture>,
    /// Kept for a declared tie only, so that a match which is added again finds its way back.
    pub entrants: Sides<Entrant>,
    /// 0 for a tie that was called off and replaced by another.
    pub legs: u8,
    pub ruling: Option<Ruling>,
    pub title: Option<Title>,
}

/// One side of a tie: where it comes from, and who it is if that is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entrant {
    pub slot: Slot,
    pub team: Option<Name>,
}

/// A match in its place.
#[derive(Clone, Debug, PartialEq)]
pub struct Fixture {
    pub game: MatchId,
    pub role: Role,
    pub slots: Sides<Slot>,
    /// What pages and programmes call the match, counted from 1 in each tournament. Reshaping gives
    /// it once. The number in a match's `Listing` is another thing: what its source's slots call it.
    pub number: Option<u32>,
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

/// Where one side of a match comes from. The serialised form is that of exports.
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
    /// The one that the competition's regulations send to meet the winner of this group.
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
/// The serialised form is stored in the database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ruling {
    pub winner: Side,
    /// It stands whatever the score. Otherwise it counts only while the tie is level.
    pub overrides_play: bool,
    /// A decision on one of the tie's matches gives it. Otherwise only later rounds show it.
    pub is_recorded: bool,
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

impl Shape {
    pub fn has_tables(&self) -> bool {
        self.stages.iter().any(|stage| stage.as_groups().is_some())
    }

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

    /// Whether a draw or a schedule laid the competition out, so that a match can fail to fit it.
    pub fn is_declared(&self) -> bool {
        self.stages.iter().any(Stage::is_laid_out)
    }

    /// Whether a stage was added to a declared competition match by match.
    pub fn is_added(&self, stage: usize) -> bool {
        !self.stages[stage].is_laid_out() && self.stages[..stage].iter().any(Stage::is_laid_out)
    }

    /// Whether a stage was added beside a declared competition, and so has no bearing on it.
    pub fn is_extra(&self, stage: usize) -> bool {
        self.stages[stage].consolation && self.is_added(stage)
    }

    /// Gives an id to each stage, group and tie that has none.
    pub fn give_ids(&mut self, last: &mut LastIds) {
        for stage in &mut self.stages {
            if stage.id == StageId::default() {
                last.stage.0 += 1;
                stage.id = last.stage;
            }
            let ids: Vec<&mut SectionId> = match &mut stage.format {
                StageFormat::Groups(tables) => {
                    tables.groups.iter_mut().map(|group| &mut group.id).collect()
                }
                StageFormat::Knockout(round) => {
                    round.ties.iter_mut().map(|tie| &mut tie.id).collect()
                }
            };
            for id in ids.into_iter().filter(|id| **id == SectionId::default()) {
                last.section.0 += 1;
                *id = last.section;
            }
        }
    }

    /// Keeps the stages in these positions, in this order. Each slot follows the stage that feeds
    /// it, and is unknown if that stage is gone or no longer comes first.
    pub fn rearrange(&mut self, order: &[usize]) {
        let mut old: Vec<Option<Stage>> = self.stages.drain(..).map(Some).collect();
        let mut moved_to = vec![None; old.len()];
        for (position, &from) in order.iter().enumerate() {
            let Some(mut stage) = old[from].take() else { continue };
            stage.each_slot(|slot| slot.move_source(|source| moved_to[source]));
            moved_to[from] = Some(position);
            self.stages.push(stage);
        }
    }

    /// Keeps the stages that `is_kept` accepts, given their positions.
    pub fn retain(&mut self, is_kept: impl Fn(usize, &Stage) -> bool) {
        let kept = self.stages.iter().enumerate().filter(|(index, stage)| is_kept(*index, stage));
        self.rearrange(&kept.map(|(index, _)| index).collect::<Vec<_>>());
    }
}

impl Stage {
    /// One with no matches yet.
    pub fn named(written: Option<Name>, part: u16) -> Self {
        Self {
            id: StageId::default(),
            origin: Origin::Guessed,
            label: Label::of(written),
            part,
            format: StageFormat::Groups(Groups::default()),
            consolation: false,
            chosen: Choices::default(),
            stated: Choices::default(),
        }
    }

    /// A guessed stage of the same name, with all that has been said of it.
    pub fn without_matches(self) -> Self {
        Self { origin: Origin::Guessed, format: StageFormat::Groups(Groups::default()), ..self }
    }

    pub fn name(&self) -> Option<&Name> {
        self.label.shown.as_ref()
    }

    pub fn is_guessed(&self) -> bool {
        self.origin == Origin::Guessed
    }

    /// Whether a draw or a schedule made its matches.
    pub fn is_laid_out(&self) -> bool {
        !self.is_guessed() || self.stated.scheduled || self.chosen.scheduled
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

    pub fn across(&self) -> &[Fixture] {
        self.as_groups().map_or(&[], |stage| &stage.across)
    }

    /// The matches of each group or tie, and last those across its groups.
    pub fn fixture_lists(&mut self) -> Vec<&mut Vec<Fixture>> {
        match &mut self.format {
            StageFormat::Groups(Groups { groups, across, .. }) => {
                groups.iter_mut().map(|group| &mut group.fixtures).chain([across]).collect()
            }
            StageFormat::Knockout(round) => {
                round.ties.iter_mut().map(|tie| &mut tie.fixtures).collect()
            }
        }
    }

    pub fn qualification(&self) -> Option<Qualification> {
        self.as_groups()?.qualification
    }

    pub fn fixtures(&self) -> impl Iterator<Item = &Fixture> {
        let in_groups = self.groups().iter().flat_map(|group| &group.fixtures);
        in_groups.chain(self.across()).chain(self.ties().iter().flat_map(|tie| &tie.fixtures))
    }

    pub fn fixtures_mut(&mut self) -> impl Iterator<Item = &mut Fixture> {
        self.fixture_lists().into_iter().flatten()
    }

    /// Those of its matches, and of its ties that have none.
    pub fn slots(&self) -> impl Iterator<Item = &Slot> {
        let empty = self.ties().iter().filter(|tie| tie.fixtures.is_empty());
        let waiting = empty.flat_map(|tie| tie.entrants.both()).map(|entrant| &entrant.slot);
        self.fixtures().flat_map(|fixture| fixture.slots.both()).chain(waiting)
    }

    pub fn each_slot(&mut self, mut change: impl FnMut(&mut Slot)) {
        for side in Side::BOTH {
            self.fixtures_mut().for_each(|fixture| change(&mut fixture.slots[side]));
            self.ties_mut().iter_mut().for_each(|tie| change(&mut tie.entrants[side].slot));
        }
    }

    /// The position of the group or the tie that decides a title.
    pub fn decider(&self) -> Option<usize> {
        let of_groups = self.groups().iter().position(|group| group.title.is_some());
        of_groups.or(self.ties().iter().position(|tie| tie.title.is_some()))
    }

    /// Gives the title to the group or the tie in this position, and to no other.
    pub fn set_decider(&mut self, section: Option<usize>, title: Title) {
        let own = |index: usize| (section == Some(index)).then(|| title.clone());
        self.groups_mut().iter_mut().enumerate().for_each(|(at, group)| group.title = own(at));
        self.ties_mut().iter_mut().enumerate().for_each(|(at, tie)| tie.title = own(at));
    }

    pub fn decides_main_title(&self) -> bool {
        !self.consolation && self.decider().is_some()
    }

    pub fn titles(&self) -> impl Iterator<Item = &Title> {
        let of_groups = self.groups().iter().filter_map(|group| group.title.as_ref());
        of_groups.chain(self.ties().iter().filter_map(|tie| tie.title.as_ref()))
    }
}

impl Qualification {
    pub fn lets_any_through(&self) -> bool {
        self.per_group > 0 || self.best_next > 0
    }
}

impl Shape {
    /// Whether a place in a table leads away from the title, as second place does in 1974, to the
    /// third-place match.
    pub fn leads_off_the_road(&self, stage: usize, group: usize, rank: usize) -> bool {
        let place = Slot::Place { stage, group, rank: rank as u16 };
        let side_stages = self.stages.iter().filter(|stage| stage.consolation);
        side_stages.flat_map(Stage::fixtures).any(|fixture| fixture.slots.both().contains(&&place))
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
        match self.fixtures.first() {
            Some(first) => first.slots.clone(),
            None => self.entrants.clone().map(|entrant| entrant.slot),
        }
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

    /// `moved_to` gives the new position of the stage that feeds it, if that stage is still there.
    pub fn move_source(&mut self, moved_to: impl FnOnce(usize) -> Option<usize>) {
        let source = match self {
            Self::Team | Self::Unknown => return,
            Self::Place { stage, .. } | Self::BestNext { stage, .. } => stage,
            Self::Winner(tie) | Self::Loser(tie) => &mut tie.stage,
        };
        match moved_to(*source) {
            Some(position) => *source = position,
            None => *self = Self::Unknown,
        }
    }
}

impl Fixture {
    pub fn new(game: MatchId, role: Role) -> Self {
        Self { game, role, slots: Sides::default(), number: None }
    }
}
