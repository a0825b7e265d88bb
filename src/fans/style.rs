//! The styles of fan. How each one reacts to a goal is said here and nowhere else.

use super::{Happiness, Reaction, lift};
use crate::error::{Error, Result};
use crate::model::{Clock, EventId, Halves, PlayerId, TeamId, keywords};
use crate::remedy::Remedy;

/// A goal as fans see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LiveGoal {
    pub id: EventId,
    pub counts_for: TeamId,
    pub against: TeamId,
    /// `None` for an own goal, which is nobody's.
    pub scorer: Option<PlayerId>,
    pub time: Option<Clock>,
    pub halves: Halves,
}

keywords! {
    StyleName, "style" {
        Supporter = "supporter" | "simpatizante",
        Follower = "follower" | "seguidor" | "seguidora",
        Fanatic = "fanatic" | "fanatico" | "fanatica",
        Rival = "rival",
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    Supporter,
    Follower { player: PlayerId },
    Fanatic { level: Happiness },
    Rival { of: TeamId },
}

/// All that decides how a fan takes a goal. Fans who share one react alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Loyalty {
    pub team: TeamId,
    pub style: Style,
}

impl Loyalty {
    pub fn reaction(self, goal: &LiveGoal) -> Reaction {
        let cheer = Reaction::by(lift(goal.time, goal.halves));
        let (scored, conceded) = (goal.counts_for == self.team, goal.against == self.team);
        match self.style {
            Style::Follower { player } if scored && goal.scorer == Some(player) => {
                Reaction { times: 2, ..cheer }
            }
            Style::Fanatic { level } if conceded => Reaction::by(-level.get()),
            Style::Rival { of } if goal.against == of && !conceded => cheer,
            _ if scored => cheer,
            _ => Reaction::NONE,
        }
    }
}

/// The particulars that a style may have, as forms and the database hold them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traits {
    pub follows: Option<PlayerId>,
    pub fanaticism: Option<Happiness>,
    pub rival: Option<TeamId>,
}

impl Style {
    /// The named style, or else the one that the traits imply.
    pub fn new(name: Option<StyleName>, traits: Traits) -> Result<Self> {
        let implied = match traits {
            Traits { follows: Some(_), .. } => StyleName::Follower,
            Traits { fanaticism: Some(_), .. } => StyleName::Fanatic,
            Traits { rival: Some(_), .. } => StyleName::Rival,
            _ => StyleName::Supporter,
        };
        let name = name.unwrap_or(implied);
        let needs =
            |what: &str, remedy: Remedy| Error::new(format!("a {name} needs {what}")).hint(remedy);
        let style = match name {
            StyleName::Supporter => Self::Supporter,
            StyleName::Follower => Self::Follower {
                player: traits
                    .follows
                    .ok_or_else(|| needs("a player", Remedy::GiveFollowedPlayer))?,
            },
            StyleName::Fanatic => Self::Fanatic {
                level: traits.fanaticism.ok_or_else(|| needs("a level", Remedy::GiveFanaticism))?,
            },
            StyleName::Rival => Self::Rival {
                of: traits.rival.ok_or_else(|| needs("a rival team", Remedy::GiveRival))?,
            },
        };
        if style.parts().1 != traits {
            return Err(Error::new(format!("a {name} cannot have another style's details"))
                .hint(Remedy::KeepToOneStyle));
        }
        Ok(style)
    }

    pub fn parts(self) -> (StyleName, Traits) {
        let none = Traits::default();
        match self {
            Self::Supporter => (StyleName::Supporter, none),
            Self::Follower { player } => {
                (StyleName::Follower, Traits { follows: Some(player), ..none })
            }
            Self::Fanatic { level } => {
                (StyleName::Fanatic, Traits { fanaticism: Some(level), ..none })
            }
            Self::Rival { of } => (StyleName::Rival, Traits { rival: Some(of), ..none }),
        }
    }
}
