//! Row identities. The default, zero, is that of a value not stored yet.

macro_rules! ids {
    ($($name:ident),+) => {$(
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub i64);

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.0.fmt(f)
            }
        }

        impl std::str::FromStr for $name {
            type Err = std::num::ParseIntError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                text.trim().trim_start_matches('#').parse().map(Self)
            }
        }
    )+};
}

ids!(
    TournamentId,
    FestivalId,
    TeamSetId,
    StageId,
    SectionId,
    MatchId,
    EventId,
    TeamId,
    PlayerId,
    FanId,
    LinkId,
    ChangeId,
    Revision
);

impl TeamSetId {
    /// The set of the nations, and of every tournament that has not been given another.
    pub const MAIN: Self = Self(0);
}
