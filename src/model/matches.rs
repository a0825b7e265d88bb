use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::placeholder::Placeholder;
use super::{
    Clock, Date, Event, EventKind, Forfeit, Ground, Halves, Listing, MatchId, Name, Phase, Score,
    SetAside, Side, Sides,
};
use crate::error::{Error, Result};
use crate::sorting::Sorting;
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

    /// Whether it is still to be played, or to be finished.
    pub fn is_pending(self) -> bool {
        matches!(self, Self::Scheduled | Self::InPlay | Self::Postponed)
    }

    pub fn is_called_off(self) -> bool {
        matches!(self, Self::Cancelled | Self::Abandoned)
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

/// A tie settled off the pitch: a coin toss, a disqualification, a higher seed's privilege.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision {
    pub winner: Side,
    pub reason: Name,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Match {
    pub id: MatchId,
    /// Blank while a side's slot is unfilled, which it never is once the match has begun.
    /// [`Match::team`] tells the two apart.
    pub teams: Sides<Name>,
    /// What stands in place of a team, such as `Winner A`. It stays once the slot is filled.
    pub placeholders: Sides<Option<Name>>,
    pub date: Option<Date>,
    pub phase: Phase,
    /// A friendly counts in no stage. `None` where nobody has said, and nothing has shown it.
    pub friendly: Option<bool>,
    pub listing: Listing,
    pub status: Status,
    /// With extra time and without any shoot-out. It may count more goals than `events` lists.
    pub score: Option<Score>,
    pub extra_time: Option<bool>,
    pub score_at_90: Option<Score>,
    /// As it was stated. [`Match::half_time_score`] also checks it against the result.
    pub score_at_half_time: Option<Score>,
    pub shootout: Option<Shootout>,
    pub decision: Option<Decision>,
    pub forfeit: Option<Forfeit>,
    pub set_aside: Option<SetAside>,
    /// Its tournament's, unless it has its own.
    pub halves: Halves,
    pub has_own_halves: bool,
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

    /// As a fixture list has it, where both sides may be `TBD`.
    pub fn listed(home: Name, away: Name) -> Result<Self> {
        if home == away && Placeholder::read(&home, &|_| false).is_some() {
            return Ok(Self { teams: Sides::new(home, away), ..Self::default() });
        }
        Self::between(home, away)
    }

    pub fn against_itself(team: &Name) -> Error {
        Error::new(format!("{team} cannot play itself")).hint("name two different teams")
    }

    /// `None` while the side's slot is unfilled.
    pub fn team(&self, side: Side) -> Option<&Name> {
        Some(&self.teams[side]).filter(|name| !name.is_empty())
    }

    pub fn known_teams(&self) -> impl Iterator<Item = &Name> {
        Side::BOTH.into_iter().filter_map(|side| self.team(side))
    }

    pub fn has_both_teams(&self) -> bool {
        self.known_teams().count() == 2
    }

    pub fn is_friendly(&self) -> bool {
        self.friendly == Some(true)
    }

    /// Whether a slot still decides who plays on this side.
    pub fn awaits(&self, side: Side) -> bool {
        self.placeholders[side].is_some() && !self.has_really_begun()
    }

    pub fn has_placeholder(&self) -> bool {
        self.placeholders.home.is_some() || self.placeholders.away.is_some()
    }

    /// Whether anything is recorded of it that belongs to these two teams.
    pub fn has_begun(&self) -> bool {
        self.score.is_some() || !self.events.is_empty() || self.decision.is_some()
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

    /// Goals with no minute, listed or not.
    pub fn untimed_goals(&self) -> usize {
        let unlisted = self.unlisted_goals();
        let listed = self.events.iter().filter(|event| event.is_goal() && event.time.is_none());
        listed.count() + usize::from(unlisted.home + unlisted.away)
    }

    pub fn went_to_extra_time(&self) -> bool {
        self.extra_time == Some(true) || self.event_in_extra_time().is_some()
    }

    pub fn event_in_extra_time(&self) -> Option<&Event> {
        self.events
            .iter()
            .find(|event| event.time.is_some_and(|time| time.in_extra_time(self.halves)))
    }

    /// The score after 90 minutes, where the record tells.
    pub fn regulation_score(&self) -> Option<Score> {
        let score = self.score?;
        let timed = |side, late| {
            let times = self.goals(side).filter_map(|goal| goal.time);
            times.filter(|time| time.in_extra_time(self.halves) == late).count()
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

    /// The stated score at half time, unless the result has since been corrected to less.
    pub fn half_time_score(&self) -> Option<Score> {
        let later =
            self.regulation_score().or(self.score).filter(|_| self.status.events_count())?;
        self.score_at_half_time.filter(|early| early.is_within(later))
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

    /// How long its names and notes are together, apart from those of its teams.
    pub fn text_bytes(&self) -> usize {
        let Self { phase, listing, placeholders, .. } = self;
        let own = [&phase.stage, &phase.group, &listing.pitch, &listing.referee];
        let own = own.into_iter().chain(placeholders.both()).flatten();
        let reason = self.decision.iter().map(|decision| &decision.reason);
        let players = self.events.iter().filter_map(|event| Some(&event.player.as_ref()?.name));
        let notes = self.events.iter().filter_map(|event| event.note.as_deref());
        own.chain(reason).chain(players).map(Name::as_str).chain(notes).map(str::len).sum()
    }

    /// Whether the event is a red card that was not shown for two bookings of its player.
    pub fn is_straight_red(&self, card: &Event) -> bool {
        let is_theirs = |event: &&Event| {
            (event.kind, event.side) == (EventKind::Booking, card.side)
                && event.player.is_some()
                && event.player == card.player
        };
        card.kind == EventKind::RedCard && self.events.iter().filter(is_theirs).count() < 2
    }

    /// The match as if it had ended just after this time, or at its kick-off. An awarded one has
    /// its score from the start.
    pub fn up_to(&self, time: Option<Clock>) -> Self {
        if !self.status.events_count() {
            return self.clone();
        }
        let mut game = Self {
            status: Status::Finished,
            score_at_90: None,
            score_at_half_time: None,
            ..self.clone()
        };
        game.events
            .retain(|event| event.time <= time && !(event.is_goal() && event.time.is_none()));
        game.score = Some(game.listed_goals());
        game.shootout = self.shootout.filter(|_| game.events.len() == self.events.len());
        game
    }

    /// Puts events in the order they happened, with those of unknown time last.
    pub fn sort_events(&mut self) {
        self.events.order_by_key(|event| (event.time.is_none(), event.time));
    }

    pub fn swap_sides(&mut self) {
        self.teams.swap();
        self.placeholders.swap();
        self.listing.ground = self.listing.ground.map(Ground::swapped);
        if let Some(decision) = &mut self.decision {
            decision.winner = decision.winner.other();
        }
        if let Some(forfeit) = &mut self.forfeit {
            forfeit.by = forfeit.by.swapped_if(true);
        }
        let (goals_aside, shootout_aside) =
            self.set_aside.as_mut().map(|aside| (&mut aside.unlisted, &mut aside.shootout)).unzip();
        let scores = [&mut self.score, &mut self.score_at_90, &mut self.score_at_half_time];
        scores.into_iter().flatten().chain(goals_aside).for_each(Sides::swap);
        for shootout in self.shootout.iter_mut().chain(shootout_aside.into_iter().flatten()) {
            shootout.winner = shootout.winner.other();
            shootout.kicks.iter_mut().for_each(Sides::swap);
        }
        self.events.iter_mut().for_each(|event| event.side = event.side.other());
    }

    pub fn own_minutes(&self) -> Option<u8> {
        self.has_own_halves.then(|| self.halves.full_time())
    }

    /// Gives it its tournament's halves, if it has none of its own. Its events must fit them.
    pub fn set_halves(&mut self, halves: Halves) -> Result<()> {
        let halves = if self.has_own_halves { self.halves } else { halves };
        for event in &self.events {
            if let Some(Err(error)) = event.time.map(|time| time.within(halves)) {
                return Err(error.about(format!("{} in {}", event.label(), self.pairing())));
            }
        }
        self.halves = halves;
        if self.extra_time == Some(false) && self.went_to_extra_time() {
            self.extra_time = None;
        }
        Ok(())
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

    /// Refuses a half-time score that has more goals than the result.
    pub fn check_half_time_fits(&self) -> Result<()> {
        match self.score_at_half_time.zip(self.score.filter(|_| self.status.events_count())) {
            Some((early, full)) if !early.is_within(full) => Err(Error::new(format!(
                "{} cannot have been {early} at half time",
                self.scoreline()
            ))
            .hint("give the home team's goals first in both scores")),
            _ => Ok(()),
        }
    }

    /// The team, or else what stands in for it.
    pub fn entrant(&self, side: Side) -> &Name {
        self.team(side).or(self.placeholders[side].as_ref()).unwrap_or(&self.teams[side])
    }

    /// `Argentina v France`.
    pub fn pairing(&self) -> String {
        format!("{} v {}", self.entrant(Side::Home), self.entrant(Side::Away))
    }

    /// `Argentina 3-3 France`, or the pairing if there is no score.
    pub fn scoreline(&self) -> String {
        match self.score {
            Some(score) => format!("{} {score} {}", self.teams.home, self.teams.away),
            None => self.pairing(),
        }
    }
}
