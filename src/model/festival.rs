//! Several tournaments that are played as one event, such as the age groups of a youth day.

use serde::{Deserialize, Serialize};

use super::{FestivalId, Name, Slug, TournamentInfo};

/// Its tournaments share pitches, one timetable and one address. Each has teams of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Festival {
    pub id: FestivalId,
    /// No tournament has the same one, so a command can take either.
    pub slug: Slug,
    pub name: Name,
    /// In the order that the organiser gave.
    pub tournaments: Vec<TournamentInfo>,
    /// The teams of each list never play at once.
    pub apart: Vec<Vec<FestivalTeam>>,
}

/// A team of one of a festival's tournaments. The serialised form is stored in the database.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FestivalTeam {
    pub tournament: Slug,
    pub team: Name,
}
