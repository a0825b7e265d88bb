//! Missing facts in words, with how to supply them.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::message::{Help, Message, OnSite};
use crate::notice::{Gap, Missing, Unit};
use crate::rules::Tiebreaker;
use crate::text::prose::count;

impl Gap {
    /// What lacks the facts. A tie-breaker goes by its words, and a rule by the name that its author gave it.
    fn subject(&self) -> String {
        let tiebreaker = Tiebreaker::ALL.iter().find(|one| one.as_str() == self.rule.as_str());
        tiebreaker.map_or_else(|| format!("\"{}\"", self.rule), |one| one.in_words().into())
    }

    pub fn sentence(&self) -> String {
        format!("Data is missing for {}: {}.", self.subject(), self.lack())
    }

    /// `the distance of 132 goals is unknown`.
    pub fn lack(&self) -> String {
        let things = count(self.count, self.unit.as_str());
        match self.missing {
            Missing::Cards | Missing::Saves => {
                format!("{} are not recorded for {things}", self.missing)
            }
            Missing::Penalty => format!("it is unknown whether {things} came from the spot"),
            Missing::OwnGoal => format!("it is unknown which team's player scored {things}"),
            Missing::Time => format!("the exact time of {things} is unknown"),
            Missing::Position => format!("the player's position is unknown for {things}"),
            Missing::Player if self.unit == Unit::Goal => {
                format!("the scorer of {things} is unknown")
            }
            fact => format!("the {fact} of {things} is unknown"),
        }
    }
}

/// With `fix`, which is worded here.
impl Serialize for Gap {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut fields = to.serialize_struct("Gap", 7)?;
        fields.serialize_field("rule", &self.rule)?;
        fields.serialize_field("tournament", &self.tournament)?;
        fields.serialize_field("missing", &self.missing)?;
        fields.serialize_field("count", &self.count)?;
        fields.serialize_field("unit", &self.unit)?;
        fields.serialize_field("example", &self.example)?;
        fields.serialize_field("fix", &help(self.missing, self.unit, self.count).terminal)?;
        fields.end()
    }
}

/// `gap` is the sum over `tournaments`.
pub fn warning(gap: &Gap, tournaments: &str) -> Message {
    let place = match gap.tournament.as_str() {
        "" => String::new(),
        _ => format!(" in {tournaments}"),
    };
    let lead = if gap.count == 1 { "" } else { "such as " };
    let text = format!(
        "missing data for {}{place}: {} ({lead}{})",
        gap.subject(),
        gap.lack(),
        gap.example
    );
    Message::new(text).with(". To supply it, ", help(gap.missing, gap.unit, gap.count))
}

/// With more cases than this, nobody would supply them one by one.
const MOST_BY_HAND: usize = 20;

/// How to supply a fact that is missing in so many `cases`.
pub fn help(missing: Missing, unit: Unit, cases: usize) -> Help {
    let (source, by_hand) = match missing {
        Missing::Distance => (
            "a goals table",
            "add \"distance\" to the match file, run `tracker goal edit ID --distance 25m`, import a goals table",
        ),
        Missing::Zone => (
            "a goals table",
            "add \"zone\" to the match file, run `tracker goal edit ID --zone outside-box`, import a goals table",
        ),
        Missing::Time => (
            "a source with minutes",
            "run `tracker goal edit ID --minute M`, or import a source with minutes",
        ),
        Missing::Position => (
            "a source with squads",
            "run `tracker player edit NAME --position P`, or import a source with squads",
        ),
        Missing::Player if unit == Unit::Card => {
            ("a source with cards", "record the cards again with `tracker card add --player P`")
        }
        Missing::Player | Missing::Penalty | Missing::OwnGoal => (
            "a goals table",
            "name the goals with `tracker goal add --match ID`, or import a goals table",
        ),
        Missing::Cards => (
            "a source with cards",
            "record them with `tracker card add`, and mark a match as complete with \
             `tracker match edit ID --records goals,cards`",
        ),
        Missing::Saves => (
            "a source with saves",
            "record them with `tracker save add` and mark a match as complete with \
             `tracker match edit ID --records goals,saves`",
        ),
    };
    let mut on_site = format!("import {source}");
    let mut in_terminal = if cases <= MOST_BY_HAND { by_hand.into() } else { on_site.clone() };
    if matches!(missing, Missing::Distance | Missing::Zone | Missing::Saves) {
        in_terminal += ", or for the World Cups of 2018 to 2023 run `tracker import shots`";
        on_site += " or StatsBomb data";
    }
    Help::new(in_terminal, OnSite::Text(on_site))
}
