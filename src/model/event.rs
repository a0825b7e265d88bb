use super::{Clock, Distance, EventId, Name, PlayerId, Side, Zone};
use crate::error::Error;

keywords! {
    EventKind, "event" {
        Goal = "score" | "goal",
        Booking = "booking" | "yellow_card",
        /// A direct red. A second booking is stored as a booking.
        RedCard = "red_card",
        PenaltySave = "pk_save",
    }
}

impl EventKind {
    pub const CARDS: &[Self] = &[Self::Booking, Self::RedCard];

    pub fn noun(self) -> &'static str {
        match self {
            Self::Goal => "goal",
            Self::Booking => "booking",
            Self::RedCard => "red card",
            Self::PenaltySave => "saved penalty",
        }
    }
}

keywords! {
    Position, "position" {
        Goalkeeper = "goalkeeper" | "goal_keeper" | "keeper" | "gk" | "goalie" | "portera" | "arquera" | "arquero" | "portero",
        Defender = "defender" | "df" | "def" | "defence" | "defense" | "defensor" | "defensa",
        Midfielder = "midfielder" | "mf" | "mid" | "midfield" | "centrocampista" | "mediocampista",
        Forward = "forward" | "fw" | "fwd" | "striker" | "attacker" | "delantera" | "delantero",
        /// Known only not to be the goalkeeper.
        Outfield = "outfield",
    }
}

#[derive(Clone, Debug, Default)]
pub struct Player {
    pub id: PlayerId,
    pub name: Name,
    /// A source's own identifier, which tells namesakes apart.
    pub source_id: Option<Name>,
}

impl Player {
    pub fn named(name: Name) -> Self {
        Self { name, ..Self::default() }
    }

    pub fn is_stored(&self) -> bool {
        self.id != PlayerId::default()
    }
}

/// The same person, by the best identity that both values have.
impl PartialEq for Player {
    fn eq(&self, other: &Self) -> bool {
        match (&self.source_id, &other.source_id) {
            _ if self.is_stored() && other.is_stored() => self.id == other.id,
            (Some(mine), Some(theirs)) => mine == theirs,
            _ => self.name == other.name || self.name.key() == other.name.key(),
        }
    }
}

/// Something that happened in a match. `None` always means "not known".
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    pub id: EventId,
    pub kind: EventKind,
    /// The team it counts for, which for an own goal is not the player's.
    pub side: Side,
    pub time: Option<Clock>,
    pub player: Option<Player>,
    pub position: Option<Position>,
    pub penalty: Option<bool>,
    pub own_goal: Option<bool>,
    pub distance: Option<Distance>,
    pub zone: Option<Zone>,
    pub note: Option<Box<str>>,
    /// Recorded as it happened, so it moved the fans.
    pub live: bool,
}

impl Event {
    pub fn new(kind: EventKind, side: Side) -> Self {
        Self {
            id: EventId::default(),
            kind,
            side,
            time: None,
            player: None,
            position: None,
            penalty: None,
            own_goal: None,
            distance: None,
            zone: None,
            note: None,
            live: false,
        }
    }

    /// A goal that is supposed, and is taken to be neither a penalty nor an own goal.
    pub fn ordinary_goal(side: Side, time: Clock) -> Self {
        let (penalty, own_goal) = (Some(false), Some(false));
        Self { time: Some(time), penalty, own_goal, ..Self::new(EventKind::Goal, side) }
    }

    pub fn is_goal(&self) -> bool {
        self.kind == EventKind::Goal
    }

    pub fn is_own_goal(&self) -> bool {
        self.own_goal == Some(true)
    }

    pub fn is_penalty(&self) -> bool {
        self.penalty == Some(true)
    }

    /// The side that the player plays for.
    pub fn player_side(&self) -> Side {
        if self.is_own_goal() { self.side.other() } else { self.side }
    }

    pub fn player_name(&self) -> Option<&Name> {
        self.player.as_ref().map(|player| &player.name).filter(|name| !name.is_empty())
    }

    /// The nearest and the farthest that the shot can have been.
    pub fn possible_distances(&self) -> (Distance, Distance) {
        match (self.distance, self.zone) {
            _ if self.is_penalty() => (Distance::PENALTY, Distance::PENALTY),
            (Some(distance), _) => (distance, distance),
            (None, Some(zone)) => zone.distances(),
            (None, None) => (Distance::ZERO, Distance::MAX),
        }
    }

    /// The zone as recorded, or as follows from the other facts.
    pub fn certain_zone(&self) -> Option<Zone> {
        if self.is_penalty() {
            Some(Zone::InsideBox)
        } else {
            self.zone.or_else(|| self.distance?.zone())
        }
    }

    /// Why the recorded facts cannot all be true, if they cannot.
    pub fn contradiction(&self) -> Option<Error> {
        let by_distance = self.distance.and_then(Distance::zone);
        match (self.distance, self.zone) {
            _ if self.is_penalty() && self.is_own_goal() => {
                Some(Error::new("a goal cannot be both a penalty and an own goal"))
            }
            (_, Some(Zone::OutsideBox)) if self.is_penalty() => {
                Some(Error::new("a penalty is taken inside the box"))
            }
            (Some(distance), _) if self.is_penalty() && by_distance != Some(Zone::InsideBox) => {
                Some(Error::new(format!(
                    "a penalty is taken from {}, not {distance}",
                    Distance::PENALTY
                )))
            }
            (Some(distance), Some(zone)) if by_distance.is_some_and(|other| other != zone) => {
                Some(Error::new(format!("a shot from {distance} cannot be {}", zone.in_words())))
            }
            _ => None,
        }
    }

    /// `Messi 23'`, with whichever part is known.
    pub fn label(&self) -> String {
        match (self.player_name(), self.time) {
            (Some(name), Some(time)) => format!("{name} {time}'"),
            (Some(name), None) => name.to_string(),
            (None, Some(time)) => format!("the {} at {time}'", self.kind.noun()),
            (None, None) => format!("a {} with no details", self.kind.noun()),
        }
    }

    /// `penalty, 11 m`: what else is known, for display.
    pub fn details(&self) -> String {
        let parts = [
            self.is_penalty().then(|| "penalty".to_owned()),
            self.is_own_goal().then(|| "own goal".to_owned()),
            self.distance.map(|distance| distance.to_string()),
            self.zone.filter(|_| !self.is_penalty()).map(|zone| zone.in_words().to_owned()),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
