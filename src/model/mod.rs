//! Plain values: the clock, events, matches, names, tournaments and their shapes.

/// Defines an enum whose variants each have one keyword, used alike in files, JSON, SQL and flags.
/// Further spellings after `|` are accepted on input.
macro_rules! keywords {
    ($(#[$meta:meta])* $name:ident, $what:literal {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal $(| $also:literal)*),+ $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant),+
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $word),+
                }
            }
        }

        impl std::str::FromStr for $name {
            type Err = $crate::error::Error;

            fn from_str(text: &str) -> $crate::error::Result<Self> {
                match $crate::text::spelling::keyword(text).as_str() {
                    $($word $(| $also)* => Ok(Self::$variant),)+
                    _ => {
                        let known = Self::ALL.iter().map(|value| value.as_str()).collect();
                        Err($crate::model::unknown_keyword($what, text, known))
                    }
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str(self.as_str())
            }
        }
    };
}
pub(crate) use keywords;

/// The conversions by which serde keeps a value as the text that it is displayed as and parsed from.
macro_rules! stored_as_text {
    ($name:ident) => {
        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }

        impl TryFrom<String> for $name {
            type Error = $crate::error::Error;

            fn try_from(text: String) -> $crate::error::Result<Self> {
                text.parse()
            }
        }
    };
}

mod absence;
mod band;
mod choices;
pub mod circles;
mod claim;
mod clock;
pub mod competition;
mod date;
mod entry;
mod event;
mod festival;
mod halves;
mod ids;
mod link;
mod listing;
mod matches;
mod name;
pub mod nations;
mod notice_line;
pub mod placeholder;
mod placing;
mod publisher;
mod season;
pub mod shape;
mod shot;
mod sides;
mod slot_words;
pub mod stage;
mod stage_name_hints;
pub mod thirds;
mod time_zone;
pub mod timing;
mod tournament;
mod utc_offset;
mod wishes;

pub use absence::{Absent, Forfeit, ForfeitCause, ItsResults, SetAside, Withdrawal};
pub use band::Band;
pub use claim::{Appointment, Claim, SourceRow, StoredMatch};
pub use clock::{Clock, Minute, Period, TimeRange};
pub use competition::Edition;
pub use date::{Date, days_apart, parse_date};
pub use entry::Entry;
pub use event::{Event, EventKind, Player, Position};
pub use festival::{Festival, FestivalTeam};
pub use halves::Halves;
pub use ids::{
    ChangeId, EventId, FanId, FestivalId, LinkId, MatchId, PlayerId, Revision, SectionId, StageId,
    TeamId, TeamSetId, TournamentId,
};
pub use link::{Link, LinkRole, Realm};
pub use listing::{Ground, KickOff, Leg, Listing};
pub use matches::{Decision, Match, Records, Shootout, Status};
pub use name::Name;
pub use notice_line::NoticeLine;
pub use placing::Placing;
pub use publisher::Publisher;
pub use season::Season;
pub use shape::{Carry, Qualification, Shape};
pub use shot::{Distance, Zone};
pub use sides::{Score, Side, Sides};
pub use stage::{MatchKind, Phase};
pub use stage_name_hints::StageNameHints;
pub use time_zone::TimeZone;
pub use timing::{Availability, Timing};
pub use tournament::{Category, Deduction, Slug, Tournament, TournamentInfo};
pub use utc_offset::UtcOffset;
pub use wishes::{Break, LateArrival, Wishes};

use crate::error::Error;
use crate::text::{prose, spelling};

pub fn unknown_keyword(what: &str, text: &str, known: Vec<&str>) -> Error {
    Error::new(format!("unknown {what} {}", prose::quoted(text)))
        .hint(format!("use {}", prose::or_list(&known)))
        .suggest(spelling::nearest(text, known))
}
