//! Where a match was said to sit in its tournament, and the one spelling of each well-known stage.

use super::Name;
use crate::text::spelling::keyword;

pub const GROUP_STAGE: &str = "group stage";
pub const SECOND_GROUP_STAGE: &str = "second group stage";
pub const FINAL_ROUND: &str = "final round";
pub const QUARTER_FINALS: &str = "quarter-finals";
pub const SEMI_FINALS: &str = "semi-finals";
pub const THIRD_PLACE: &str = "third-place match";
pub const FINAL: &str = "final";

keywords! {
    #[derive(Default)]
    MatchKind, "kind of match" {
        /// Counts in a group or league table.
        #[default]
        Table = "table",
        /// Splits two teams that finished level in a group.
        PlayOff = "playoff" | "play_off",
        Knockout = "knockout",
        /// From a source that names no stages: it could be any of the above.
        Unplaced = "unplaced",
        /// Counts in no stage.
        Friendly = "friendly",
    }
}

/// What a source or a user wrote. What it means is in the tournament's `Shape`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phase {
    /// Only if it was stated.
    pub kind: Option<MatchKind>,
    pub stage: Option<Name>,
    pub group: Option<Name>,
}

impl Phase {
    pub const UNPLACED: Self = Self { kind: Some(MatchKind::Unplaced), stage: None, group: None };

    /// Settles the spellings.
    pub fn new(stage: Option<Name>, group: Option<Name>) -> Self {
        // People put "Group A" where the stage goes.
        let (stage, group) = match (stage, group) {
            (Some(stage), None) if names_a_group(&stage) => (None, Some(stage)),
            other => other,
        };
        let group = group.as_ref().map(group_name);
        let usual_stage = || group.as_ref().map(|_| Name::known(GROUP_STAGE));
        Self { kind: None, stage: stage.as_ref().map(stage_name).or_else(usual_stage), group }
    }

    pub fn is_unplaced(&self) -> bool {
        self.kind == Some(MatchKind::Unplaced)
    }

    /// Whether both name one stage and one group, however they spell them.
    pub fn same_place(&self, other: &Self) -> bool {
        same_name(self.stage.as_ref(), other.stage.as_ref())
            && same_name(self.group.as_ref(), other.group.as_ref())
    }

    /// Whether the two are different groups of one stage.
    pub fn is_other_group(&self, other: &Self) -> bool {
        let is_same_stage = self.stage.is_none()
            || other.stage.is_none()
            || same_name(self.stage.as_ref(), other.stage.as_ref());
        is_same_stage
            && self.group.is_some()
            && other.group.is_some()
            && !same_name(self.group.as_ref(), other.group.as_ref())
    }
}

pub fn same_name(one: Option<&Name>, other: Option<&Name>) -> bool {
    one == other || one.map(Name::key) == other.map(Name::key)
}

/// Whether a list has this name, however it is written.
pub fn is_among(names: &[Name], name: Option<&Name>) -> bool {
    names.iter().any(|listed| same_name(Some(listed), name))
}

/// The names of a stage or a group. It answers to both.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Label {
    /// What its matches call it. This never changes, so it is how imports find it.
    pub written: Option<Name>,
    pub shown: Option<Name>,
}

impl Label {
    pub fn of(written: Option<Name>) -> Self {
        Self { shown: written.clone(), written }
    }

    /// The label without any new name, for looking up what a source wrote.
    pub fn as_written(&self) -> Self {
        Self::of(self.written.clone())
    }

    fn is(&self, name: &Name) -> bool {
        [&self.shown, &self.written].into_iter().any(|own| same_name(own.as_ref(), Some(name)))
    }

    pub fn is_stage(&self, wanted: &Name) -> bool {
        let is_opening = keyword(wanted) == "first_round" && self.is(&Name::known(GROUP_STAGE));
        self.is(wanted) || self.is(&stage_name(wanted)) || is_opening
    }

    pub fn is_group(&self, wanted: &Name) -> bool {
        self.is(&group_name(wanted))
    }
}

/// A stage and a group that someone asked for, in any of their spellings.
#[derive(Clone, Debug, Default)]
pub struct PhaseFilter {
    pub stage: Option<Name>,
    pub group: Option<Name>,
}

impl PhaseFilter {
    /// Whether it asks for all of a stage, as it must for a knockout round.
    pub fn admits_round(&self, stage: &Label) -> bool {
        self.admits(stage, &Label::default())
    }

    pub fn is_open(&self) -> bool {
        self.stage.is_none() && self.group.is_none()
    }

    pub fn admits(&self, stage: &Label, group: &Label) -> bool {
        self.stage.as_ref().is_none_or(|wanted| stage.is_stage(wanted))
            && self.group.as_ref().is_none_or(|wanted| group.is_group(wanted))
    }
}

/// The shortest name that identifies a table: `Group C`, `second group stage, Group A`.
pub fn label(stage: Option<&Name>, group: Option<&Name>) -> String {
    match (stage, group) {
        (Some(stage), Some(group)) if stage.as_str() != GROUP_STAGE => format!("{stage}, {group}"),
        (_, Some(name)) | (Some(name), None) => name.to_string(),
        (None, None) => String::new(),
    }
}

pub const WORDS_FOR_GROUP: [&str; 7] =
    ["group", "grupo", "gruppe", "groupe", "girone", "groep", "poule"];

pub fn names_a_group(stage: &str) -> bool {
    matches!(keyword(stage).split_once('_'), Some((word, tag)) if WORDS_FOR_GROUP.contains(&word) && tag.len() <= 2)
}

/// `c`, `group c` and `Grupo C` are all `Group C`. Longer names, like `North`, stay.
pub fn group_name(name: &Name) -> Name {
    let tag = match name.split_once(' ') {
        Some((word, tag)) if WORDS_FOR_GROUP.contains(&keyword(word).as_str()) => tag,
        _ => name,
    };
    if tag.chars().count() <= 2 {
        Name::known(format!("Group {}", tag.to_uppercase()))
    } else {
        Name::known(tag)
    }
}

pub fn stage_name(name: &Name) -> Name {
    let words = keyword(name);
    let known = match words.replace('_', "").trim_end_matches('s') {
        "group" | "groupstage" | "firstgroupstage" | "group1st" | "groupphase" | "fasedegrupo" => {
            GROUP_STAGE
        }
        "secondgroupstage" | "group2nd" => SECOND_GROUP_STAGE,
        "finalround" | "finalgroup" | "rondafinal" => FINAL_ROUND,
        "last16" | "octavo" | "octavosdefinal" => "round of 16",
        "last32" | "dieciseisavo" | "dieciseisavosdefinal" => "round of 32",
        "quarterfinal" | "quarter" | "qf" | "cuarto" | "cuartosdefinal" => QUARTER_FINALS,
        "semifinal" | "semifinale" | "semi" | "sf" => SEMI_FINALS,
        "thirdplace"
        | "thirdplacematch"
        | "thirdplaceplayoff"
        | "matchforthirdplace"
        | "playoffforthirdplace"
        | "3rdplace"
        | "3rdplacefinal"
        | "bronzefinal"
        | "tercerpuesto" => THIRD_PLACE,
        "final" => FINAL,
        _ if is_round_of_n(&words) => return Name::known(words.replace('_', " ")),
        _ => return name.clone(),
    };
    Name::known(known)
}

fn is_round_of_n(words: &str) -> bool {
    words.strip_prefix("round_of_").is_some_and(|size| size.parse::<u16>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelt(stage: &str, group: &str) -> String {
        let phase = Phase::new(stage.parse().ok(), group.parse().ok());
        label(phase.stage.as_ref(), phase.group.as_ref())
    }

    #[test]
    fn well_known_stages_and_groups_have_one_spelling() {
        assert_eq!(spelt("Quarter-final", ""), "quarter-finals");
        assert_eq!(spelt("Round of 32", ""), "round of 32");
        assert_eq!(spelt("Plate final", ""), "Plate final");
        assert_eq!(spelt("Final Round", ""), "final round");
        assert_eq!(spelt("", "c"), "Group C");
        assert_eq!(spelt("group c", ""), "Group C");
    }
}
