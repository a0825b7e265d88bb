//! Where a match sits in its tournament, and the one spelling of each well-known stage.

use serde::{Deserialize, Serialize};

use super::Name;
use crate::text::spelling::keyword;

pub const GROUP_STAGE: &str = "group stage";
pub const SECOND_GROUP_STAGE: &str = "second group stage";
pub const FINAL_ROUND: &str = "final round";
const QUARTER_FINALS: &str = "quarter-finals";
const SEMI_FINALS: &str = "semi-finals";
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
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Phase {
    pub kind: MatchKind,
    pub stage: Option<Name>,
    pub group: Option<Name>,
}

impl Phase {
    /// Settles spellings, and tells from the names what kind of match it is.
    pub fn new(stage: Option<Name>, group: Option<Name>) -> Self {
        // People put "Group A" where the stage goes.
        let (stage, group) = match (stage, group) {
            (Some(stage), None) if names_a_group(&stage) => (None, Some(stage)),
            other => other,
        };
        let group = group.as_ref().map(group_name);
        let stage = stage.as_ref().map(stage_name);
        let words = stage.as_deref().map(keyword).unwrap_or_default();
        if group.is_some() && words.replace('_', "").contains("playoff") {
            return Self { kind: MatchKind::PlayOff, stage: Some(Name::known(GROUP_STAGE)), group };
        }
        let stage = stage.or_else(|| group.as_ref().map(|_| Name::known(GROUP_STAGE)));
        let knockout = group.is_none() && sounds_like_knockout(&words);
        Self { kind: if knockout { MatchKind::Knockout } else { MatchKind::Table }, stage, group }
    }

    /// `group stage, Group C`.
    pub fn label(&self) -> String {
        label(self.stage.as_ref(), self.group.as_ref())
    }
}

/// A stage and a group that someone asked for, in any of their spellings.
#[derive(Clone, Debug, Default)]
pub struct PhaseFilter {
    pub stage: Option<Name>,
    pub group: Option<Name>,
}

impl PhaseFilter {
    pub fn is_open(&self) -> bool {
        self.stage.is_none() && self.group.is_none()
    }

    pub fn admits(&self, stage: Option<&Name>, group: Option<&Name>) -> bool {
        let is =
            |own: Option<&Name>, wanted: Name| own.is_some_and(|own| own.key() == wanted.key());
        let is_opening =
            |wanted: &Name| keyword(wanted) == "first_round" && is(stage, Name::known(GROUP_STAGE));
        self.stage.as_ref().is_none_or(|wanted| is(stage, stage_name(wanted)) || is_opening(wanted))
            && self.group.as_ref().is_none_or(|wanted| is(group, group_name(wanted)))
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

fn names_a_group(stage: &str) -> bool {
    matches!(keyword(stage).split_once('_'), Some(("group" | "grupo", tag)) if tag.len() <= 2)
}

/// `c`, `group c` and `Grupo C` are all `Group C`. Longer names, like `North`, stay.
pub fn group_name(name: &Name) -> Name {
    let tag = match name.split_once(' ') {
        Some((word, tag)) if matches!(keyword(word).as_str(), "group" | "grupo") => tag,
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
        "group" | "groupstage" | "firstgroupstage" | "groupphase" | "fasedegrupo" => GROUP_STAGE,
        "secondgroupstage" => SECOND_GROUP_STAGE,
        "finalround" | "finalgroup" | "rondafinal" => FINAL_ROUND,
        "last16" | "octavo" | "octavosdefinal" => "round of 16",
        "last32" | "dieciseisavo" | "dieciseisavosdefinal" => "round of 32",
        "quarterfinal" | "quarter" | "qf" | "cuarto" | "cuartosdefinal" => QUARTER_FINALS,
        "semifinal" | "semifinale" | "semi" | "sf" => SEMI_FINALS,
        "thirdplace" | "thirdplacematch" | "thirdplaceplayoff" | "matchforthirdplace"
        | "3rdplace" | "3rdplacefinal" | "bronzefinal" | "tercerpuesto" => THIRD_PLACE,
        "final" => FINAL,
        _ if round_size(&words).is_some() => return Name::known(words.replace('_', " ")),
        _ => return name.clone(),
    };
    Name::known(known)
}

fn round_size(words: &str) -> Option<u16> {
    words.strip_prefix("round_of_")?.parse().ok()
}

fn sounds_like_knockout(words: &str) -> bool {
    let has = |wanted: &[&str]| words.split('_').any(|word| wanted.contains(&word));
    let tie = ["final", "finals", "semifinal", "quarterfinal", "knockout", "playoff", "playoffs"];
    let is_table = words == "final_round" || has(&["group", "league", "pool"]);
    round_size(words).is_some() || !is_table && (has(&tie) || has(&["place", "off", "offs"]))
}

/// Orders stages whose dates are not known: lower is earlier.
pub fn usual_order(stage: Option<&Name>, kind: MatchKind) -> u32 {
    match stage.map(Name::as_str) {
        None | Some(GROUP_STAGE) => 0,
        Some(SECOND_GROUP_STAGE) => 2,
        Some(FINAL_ROUND) => 3,
        _ if kind != MatchKind::Knockout => 1,
        Some(QUARTER_FINALS) => 100_000,
        Some(SEMI_FINALS) => 100_001,
        Some(THIRD_PLACE) => 100_002,
        Some(FINAL) => 100_003,
        Some(other) => round_size(&keyword(other)).map_or(4, |size| 99_999 - u32::from(size)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn phase(stage: &str, group: &str) -> (MatchKind, String) {
        let phase = Phase::new(stage.parse().ok(), group.parse().ok());
        (phase.kind, phase.label())
    }

    #[test]
    fn stage_names_settle_the_kind_of_match() {
        use MatchKind::*;
        assert_eq!(phase("Quarter-final", ""), (Knockout, "quarter-finals".into()));
        assert_eq!(phase("Round of 32", ""), (Knockout, "round of 32".into()));
        assert_eq!(phase("Plate final", ""), (Knockout, "Plate final".into()));
        assert_eq!(phase("Final Round", ""), (Table, "final round".into()));
        assert_eq!(phase("", "c"), (Table, "Group C".into()));
        assert_eq!(phase("group c", ""), (Table, "Group C".into()));
        assert_eq!(phase("play-off", "2"), (PlayOff, "Group 2".into()));
        assert_eq!(phase("Apertura", ""), (Table, "Apertura".into()));
    }
}
