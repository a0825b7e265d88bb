//! What a change did, as data: its kind and its facts. `present` puts them into the sentence that
//! the kind has today, so a logged change is worded when it is read.
//!
//! The log stores a deed as JSON, so kinds and the names of facts are part of the database's
//! format. A sentence may be reworded at any time.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::model::*;

/// Makes a [`Deed`], and declares the sentence for its kind. `instead` says how such a change is
/// reversed by hand, for when it can no longer be undone.
macro_rules! deed {
    ($kind:literal, $sentence:literal $(, $name:ident = $fact:expr)* $(; instead $remedy:literal)?) => {{
        inventory::submit!($crate::notice::Wording {
            kind: $kind,
            sentence: $sentence,
            instead: concat!($($remedy)?),
        });
        // The compiler thus checks that the sentence and the facts have the same names.
        let _ = format_args!($sentence $(, $name = "")*);
        $crate::notice::Deed {
            kind: $kind.into(),
            facts: [$((stringify!($name).into(), $crate::notice::Fact::from($fact))),*].into(),
        }
    }};
}
pub(crate) use deed;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Deed {
    pub kind: String,
    pub facts: BTreeMap<String, Fact>,
}

/// The words for one kind of deed.
pub struct Wording {
    pub kind: &'static str,
    /// It names each fact in braces.
    pub sentence: &'static str,
    /// Empty where there is nothing more helpful to say than "correct it directly".
    pub instead: &'static str,
}

inventory::collect!(Wording);
// Database format 2 logged finished sentences.
inventory::submit!(Wording { kind: "format-2", sentence: "{sentence}", instead: "" });

impl Deed {
    pub fn wording(&self) -> Option<&'static Wording> {
        inventory::iter::<Wording>().find(|wording| wording.kind == self.kind)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Fact {
    /// A number, and the noun for one of what it counts.
    Count(u64, String),
    List(Vec<Name>),
    Scoreline(Sides<String>, Option<Score>),
    Result(Box<Outcome>),
    Timing {
        date: Option<Date>,
        kick_off: Option<KickOff>,
        pitch: Option<Name>,
    },
    Event {
        kind: EventKind,
        team: Name,
        player: Option<Name>,
        time: Option<Clock>,
    },
    #[serde(untagged)]
    Text(String),
}

/// How a match stands.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Outcome {
    pub teams: Sides<String>,
    pub status: Status,
    pub score: Option<Score>,
    pub extra_time: bool,
    pub shootout: Option<Shootout>,
    pub forfeit: Option<Forfeit>,
}

fn entrants(game: &Match) -> Sides<String> {
    Sides::new(game.entrant(Side::Home).to_string(), game.entrant(Side::Away).to_string())
}

impl Fact {
    pub fn count(number: usize, noun: &str) -> Self {
        Self::Count(number as u64, noun.into())
    }

    pub fn pairing(game: &Match) -> Self {
        Self::Scoreline(entrants(game), None)
    }

    pub fn scoreline(game: &Match) -> Self {
        Self::Scoreline(entrants(game), game.score)
    }

    pub fn result(game: &Match) -> Self {
        let &Match { status, score, shootout, forfeit, .. } = game;
        let (teams, extra_time) = (entrants(game), game.went_to_extra_time());
        Self::Result(Outcome { teams, status, score, extra_time, shootout, forfeit }.into())
    }

    pub fn timing(game: &Match) -> Self {
        let Listing { kick_off, pitch, .. } = game.listing.clone();
        Self::Timing { date: game.date, kick_off, pitch }
    }

    pub fn event(game: &Match, event: &Event) -> Self {
        let (team, player) = (game.teams[event.side].clone(), event.player_name().cloned());
        Self::Event { kind: event.kind, team, player, time: event.time }
    }
}

impl<T: std::fmt::Display> From<&T> for Fact {
    fn from(name: &T) -> Self {
        Self::Text(name.to_string())
    }
}

/// What the log has to say beside the result of a change.
#[derive(Debug)]
pub enum Logging {
    /// Each fact that was overwritten, with its former value.
    Replaced {
        facts: Vec<(&'static str, String)>,
    },
    WouldReplace {
        facts: Vec<(&'static str, String)>,
    },
    Removed,
    /// What was asked for was so already.
    NoChange,
    DryRun,
    Undid {
        deed: Deed,
    },
    Redid {
        deed: Deed,
    },
}
