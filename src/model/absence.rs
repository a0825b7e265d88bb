//! Teams that do not play: forfeits and withdrawals.

use serde::{Deserialize, Serialize};

use super::{Match, Name, Score, Shootout, Side, Sides, Status};

keywords! {
    Absent, "side" { Home = "home", Away = "away", Both = "both" }
}

impl Absent {
    pub fn of(is_absent: Sides<bool>) -> Option<Self> {
        match (is_absent.home, is_absent.away) {
            (true, true) => Some(Self::Both),
            (true, false) => Some(Self::Home),
            (false, true) => Some(Self::Away),
            (false, false) => None,
        }
    }

    /// The side that turned up, if one did.
    pub fn present(self) -> Option<Side> {
        match self {
            Self::Home => Some(Side::Away),
            Self::Away => Some(Side::Home),
            Self::Both => None,
        }
    }

    pub fn swapped_if(self, swap: bool) -> Self {
        match self {
            Self::Home if swap => Self::Away,
            Self::Away if swap => Self::Home,
            same => same,
        }
    }

    /// `award` is the score that a forfeit gives, the winner's goals first.
    pub fn score(self, award: Score) -> Score {
        self.present().map_or(Score::default(), |side| award.swapped_if(side == Side::Away))
    }
}

keywords! {
    /// All but the first follow from other facts, and are worked out again when those change.
    ForfeitCause, "cause" {
        NoShow = "no_show",
        Withdrawal = "withdrawal",
        /// The slot has nobody to fill it.
        NoOpponent = "no_opponent",
    }
}

/// Why a match is settled without being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    pub by: Absent,
    pub cause: ForfeitCause,
}

/// What had happened on the pitch, kept for when a match is given back its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SetAside {
    pub was_in_play: bool,
    /// The goals that no event describes. The others are still among the events.
    pub unlisted: Score,
    pub shootout: Option<Shootout>,
}

keywords! {
    /// What becomes of a withdrawn team's matches.
    ItsResults, "choice" {
        /// They are struck from its table.
        Void = "void",
        /// Those it played stand, and the rest go to its opponents.
        Keep = "keep",
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Withdrawal {
    pub team: Name,
    pub results: ItsResults,
    /// How many of its tables later matches already rested on when it withdrew. Those stand.
    pub tables_standing: u16,
}

impl Match {
    /// Whether it is settled only because of a withdrawal or an empty slot.
    pub fn is_walkover(&self) -> bool {
        self.forfeit.is_some_and(|forfeit| forfeit.cause != ForfeitCause::NoShow)
    }

    /// Whether its teams have met in it, or a user has settled it for them.
    pub fn has_really_begun(&self) -> bool {
        self.has_begun() && !self.is_walkover()
    }

    pub fn is_lost_by_both(&self) -> bool {
        self.forfeit.is_some_and(|forfeit| forfeit.by == Absent::Both)
    }

    /// To be called before a match that was played takes a status that has no such result.
    pub fn set_result_aside(&mut self) {
        let (was_in_play, unlisted) = (self.status == Status::InPlay, self.unlisted_goals());
        self.set_aside = Some(SetAside { was_in_play, unlisted, shootout: self.shootout.take() });
    }

    /// Makes a walkover what it was before.
    pub fn undo_walkover(&mut self) {
        if self.is_walkover() {
            let in_play = self.set_aside.take_if(|aside| aside.was_in_play);
            self.status = if in_play.is_some() { Status::InPlay } else { Status::Scheduled };
            self.score = in_play.map(|aside| aside.unlisted + self.listed_goals());
            self.forfeit = None;
        }
    }
}
