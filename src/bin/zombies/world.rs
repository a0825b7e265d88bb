//! What a scenario is made of. Names are borrowed from its text.

use std::fmt;

use serde::Serialize;

/// An enum whose variants are written in a scenario under their own names.
macro_rules! words {
    ($name:ident { $($word:ident),+ }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        pub enum $name { $($word),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$word),+];

            pub fn as_str(self) -> &'static str {
                match self { $(Self::$word => stringify!($word)),+ }
            }

            pub fn named(word: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|known| known.as_str().eq_ignore_ascii_case(word))
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(self.as_str())
            }
        }
    };
}

words!(Direction { Up, Down, Left, Right });
words!(Slot { LeftHand, RightHand, Backpack });
words!(Weapon {
    BaseballBat,
    RubberDuck,
    Katana,
    Knife,
    Handgun,
    Molotov,
    Flamethrower,
    Machete,
    Bow
});

pub const FLOOR: &str = "Floor";
pub const BITE: &str = "Bite";

impl Slot {
    pub fn capacity(self) -> usize {
        match self {
            Self::LeftHand | Self::RightHand => 1,
            Self::Backpack => 3,
        }
    }
}

impl Weapon {
    /// The fewest and the most steps from which it can be used.
    pub fn reach(self) -> (u64, u64) {
        match self {
            Self::BaseballBat | Self::Katana | Self::Knife | Self::Machete => (0, 0),
            Self::RubberDuck => (0, 1),
            Self::Handgun | Self::Flamethrower => (1, 1),
            Self::Molotov => (1, 2),
            Self::Bow => (1, 3),
        }
    }

    /// How many attacks it lasts, if it wears out at all.
    pub fn durability(self) -> Option<u8> {
        match self {
            Self::BaseballBat => Some(1),
            Self::Knife => Some(2),
            Self::Katana => Some(3),
            _ => None,
        }
    }
}

/// `0 0` is the top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Cell {
    pub x: u64,
    pub y: u64,
}

impl Cell {
    pub fn is_on_map(self, side: u64) -> bool {
        self.x < side && self.y < side
    }

    /// `None` at the edge of the map.
    pub fn neighbour(self, direction: Direction, side: u64) -> Option<Self> {
        let Self { x, y } = self;
        let next = match direction {
            Direction::Up => Self { x, y: y.checked_sub(1)? },
            Direction::Down => Self { x, y: y + 1 },
            Direction::Left => Self { x: x.checked_sub(1)?, y },
            Direction::Right => Self { x: x + 1, y },
        };
        next.is_on_map(side).then_some(next)
    }

    /// Nobody walks diagonally, so a diagonal neighbour is two steps away.
    pub fn steps_to(self, other: Self) -> u64 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Item<'a> {
    pub name: &'a str,
    /// The attacks that have worn it so far.
    pub wear: u8,
}

impl<'a> Item<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { name, wear: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Carried<'a> {
    #[serde(flatten)]
    pub item: Item<'a>,
    pub slot: Slot,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lying<'a> {
    #[serde(flatten)]
    pub item: Item<'a>,
    #[serde(flatten)]
    pub at: Cell,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Survivor<'a> {
    pub name: &'a str,
    pub life: u64,
    pub experience: u64,
    #[serde(flatten)]
    pub at: Cell,
    pub equipment: Vec<Carried<'a>>,
}

impl Survivor<'_> {
    pub fn is_alive(&self) -> bool {
        self.life > 0
    }

    pub fn has_room_in(&self, slot: Slot) -> bool {
        self.equipment.iter().filter(|carried| carried.slot == slot).count() < slot.capacity()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Zombie<'a> {
    pub name: &'a str,
    #[serde(flatten)]
    pub at: Cell,
}

/// The map and all that is on it. Dead survivors are part of it; dead zombies are not.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct World<'a> {
    pub map_side: u64,
    pub survivors: Vec<Survivor<'a>>,
    pub zombies: Vec<Zombie<'a>>,
    pub items: Vec<Lying<'a>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Destination {
    Slot(Slot),
    Floor,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action<'a> {
    Move { direction: Direction },
    PickUp { item: &'a str, slot: Slot },
    Rearrange { item: &'a str, to: Destination },
    Attack { target: &'a str, weapon: &'a str, hits: bool },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Instruction<'a> {
    pub line: usize,
    pub actor: &'a str,
    pub action: Action<'a>,
}

#[derive(Clone, Debug)]
pub struct Scenario<'a> {
    pub world: World<'a>,
    pub instructions: Vec<Instruction<'a>>,
}
