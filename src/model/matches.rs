use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Date, Event, EventKind, MatchId, Name, Phase, Score, Side, Sides};
use crate::error::{Error, Result};
use crate::text::prose::count;
use crate::text::spelling::keyword;

keywords! {
    #[derive(Default)]
    Status, "status" {
        #[default]
        Scheduled = "scheduled",
        InPlay = "in_play",
        Finished = "finished" | "played",
        Awarded = "awarded",
        Postponed = "postponed",
        Cancelled = "cancelled" | "canceled",
        Abandoned = "abandoned",
    }
}

impl Status {
    /// Whether the score counts in tables.
    pub fn counts(self) -> bool {
        matches!(self, Self::InPlay | Self::Finished | Self::Awarded)
    }

    /// Whether the events count. An awarded score replaces what happened on the pitch.
    pub fn events_count(self) -> bool {
        matches!(self, Self::InPlay | Self::Finished)
    }

    pub fn in_words(self) -> &'static str {
        if self == Self::InPlay { "in play" } else { self.as_str() }
    }
}

/// The kinds of event that a match's source kept, so that an empty list can mean "none".
/// Goals need no flag: the score says how many are missing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Records {
    pub cards: bool,
    pub saves: bool,
}

impl Records {
    pub const ALL: Self = Self { cards: true, saves: true };

    pub fn covers(self, kind: EventKind) -> bool {
        match kind {
            EventKind::Goal => true,
            EventKind::Booking | EventKind::RedCard => self.cards,
            EventKind::PenaltySave => self.saves,
        }
    }

    pub fn and(self, other: Self) -> Self {
        Self { cards: self.cards || other.cards, saves: self.saves || other.saves }
    }

    pub fn words(self) -> Vec<&'static str> {
        let kinds = [(true, "goals"), (self.cards, "cards"), (self.saves, "saves")];
        kinds.into_iter().filter_map(|(kept, word)| kept.then_some(word)).collect()
    }
}

impl FromStr for Records {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split(',').try_fold(Self::default(), |records, word| match keyword(word).as_str() {
            "goals" => Ok(records),
            "cards" => Ok(Self { cards: true, ..records }),
            "saves" => Ok(Self { saves: true, ..records }),
            _ => Err(super::unknown_keyword("kind of record", word, Self::ALL.words())),
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shootout {
    pub winner: Side,
    /// Some sources name only the winner.
    pub kicks: Option<Score>,
}

impl Shootout {
    pub fn from_kicks(kicks: Score) -> Result<Self> {
        let winner = kicks.leader().ok_or_else(|| {
            Error::new(format!("a shoot-out cannot end {kicks}"))
                .hint("give the kicks that each team scored, home team first")
        })?;
        Ok(Self { winner, kicks: Some(kicks) })
    }
}

/// Imports keep sources' versions of a match in this shape, as JSON. So the serialised form of
/// it and its parts is a database format: add fields with `#[serde(default)]`, and rename none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub id: MatchId,
    pub teams: Sides<Name>,
    pub date: Option<Date>,
    pub phase: Phase,
    pub status: Status,
    /// With extra time and without any shoot-out. It may count more goals than `events` lists.
    pub score: Option<Score>,
    pub extra_time: Option<bool>,
    pub score_at_90: Option<Score>,
    pub shootout: Option<Shootout>,
    pub records: Records,
    pub events: Vec<Event>,
}

impl Match {
    pub fn between(home: Name, away: Name) -> Result<Self> {
        if home.key() == away.key() {
            return Err(Self::against_itself(&home));
        }
        Ok(Self { teams: Sides::new(home, away), ..Self::default() })
    }

    pub fn against_itself(team: &Name) -> Error {
        Error::new(format!("{team} cannot play itself")).hint("name two different teams")
    }

    /// The score, if it counts in tables.
    pub fn result(&self) -> Option<Score> {
        self.score.filter(|_| self.status.counts())
    }

    pub fn goals(&self, side: Side) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(move |event| event.is_goal() && event.side == side)
    }

    pub fn listed_goals(&self) -> Score {
        Sides::each(|side| self.goals(side).count().try_into().unwrap_or(u16::MAX))
    }

    /// Goals that the score counts but no event describes.
    pub fn unlisted_goals(&self) -> Score {
        let (score, listed) = (self.score.unwrap_or_default(), self.listed_goals());
        Sides::each(|side| score[side].saturating_sub(listed[side]))
    }

    pub fn went_to_extra_time(&self) -> bool {
        self.extra_time == Some(true) || self.event_in_extra_time().is_some()
    }

    pub fn event_in_extra_time(&self) -> Option<&Event> {
        self.events.iter().find(|event| event.time.is_some_and(|time| time.in_extra_time()))
    }

    /// The score after 90 minutes, where the record tells.
    pub fn regulation_score(&self) -> Option<Score> {
        let score = self.score?;
        let timed = |side, late| {
            let times = self.goals(side).filter_map(|goal| goal.time);
            times.filter(|time| time.in_extra_time() == late).count()
        };
        let all_timed = |side| timed(side, false) + timed(side, true) == usize::from(score[side]);
        if !self.went_to_extra_time() {
            Some(score)
        } else if Side::BOTH.into_iter().all(all_timed) {
            Some(Sides::each(|side| timed(side, false) as u16))
        } else {
            self.score_at_90.map(|early| Sides::each(|side| early[side].min(score[side])))
        }
    }

    /// Who won, on goals or else on penalties.
    pub fn winner(&self) -> Option<Side> {
        self.result()?.leader().or(self.shootout.map(|shootout| shootout.winner))
    }

    /// Whether the booking at `index` was that player's second, and so a sending-off.
    /// `None` if a missing name leaves it open.
    pub fn is_second_booking(&self, index: usize) -> Option<bool> {
        let booking = &self.events[index];
        let earlier = self.events[..index]
            .iter()
            .filter(|event| event.kind == EventKind::Booking && event.side == booking.side);
        let (mut same, mut unnamed) = (0, false);
        for event in earlier {
            match (&event.player, &booking.player) {
                (Some(one), Some(other)) => same += usize::from(one == other),
                _ => unnamed = true,
            }
        }
        (same > 0 || !unnamed).then_some(same == 1)
    }

    /// Puts events in the order they happened, with those of unknown time last.
    pub fn sort_events(&mut self) {
        self.events.sort_by_key(|event| (event.time.is_none(), event.time));
    }

    pub fn swap_sides(&mut self) {
        self.teams.swap();
        self.score.iter_mut().chain(&mut self.score_at_90).for_each(Sides::swap);
        if let Some(shootout) = &mut self.shootout {
            shootout.winner = shootout.winner.other();
            shootout.kicks.iter_mut().for_each(Sides::swap);
        }
        self.events.iter_mut().for_each(|event| event.side = event.side.other());
    }

    /// Refuses a match that lists more goals than its score allows.
    pub fn check_goals_fit(&self) -> Result<()> {
        let Some(score) = self.score.filter(|_| self.status != Status::Awarded) else {
            return Ok(());
        };
        let listed = self.listed_goals();
        match Side::BOTH.into_iter().find(|&side| listed[side] > score[side]) {
            None => Ok(()),
            Some(side) => Err(Error::new(format!(
                "the score is {}, but {} has {} listed",
                self.scoreline(),
                self.teams[side],
                count(listed[side], "goal"),
            ))),
        }
    }

    /// `Argentina v France`.
    pub fn pairing(&self) -> String {
        format!("{} v {}", self.teams.home, self.teams.away)
    }

    /// `Argentina 3-3 France`, or the pairing if there is no score.
    pub fn scoreline(&self) -> String {
        match self.score {
            Some(score) => format!("{} {score} {}", self.teams.home, self.teams.away),
            None => self.pairing(),
        }
    }

    /// `after extra time, 4-2 on penalties`: whatever the score alone does not say.
    pub fn remarks(&self) -> String {
        let is_level = self.score.is_none_or(|score| score.leader().is_none());
        let parts = [
            (self.status != Status::Finished).then(|| self.status.in_words().to_owned()),
            (self.status == Status::Finished && self.went_to_extra_time())
                .then(|| "after extra time".to_owned()),
            self.shootout.map(|shootout| match shootout.kicks {
                Some(kicks) if !is_level => format!("its {kicks} shoot-out does not decide it"),
                Some(kicks) => format!("{kicks} on penalties"),
                None => format!("{} won on penalties", self.teams[shootout.winner]),
            }),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}
