//! Goals, cards and saves as they are shown.

use serde::Serialize;

use super::cell::{Cell, Meaning};
use super::page::{Grid, cells, or_blank};
use crate::model::{
    Clock, Date, Distance, Event, EventId, EventKind, Match, MatchId, Name, PlayerId, Slug, Zone,
};

#[derive(Clone, Debug, Default, Serialize)]
pub struct EventView {
    pub id: EventId,
    #[serde(rename = "match")]
    pub match_id: MatchId,
    pub player: Option<Name>,
    /// The player's own team.
    pub team: Name,
    pub against: Name,
    pub counts_for: Name,
    pub minute: Option<u8>,
    pub added: Option<u8>,
    pub penalty: Option<bool>,
    pub own_goal: Option<bool>,
    pub distance_m: Option<Distance>,
    pub zone: Option<Zone>,
    pub event: &'static str,
    pub tournament: Slug,
    pub date: Option<Date>,
    #[serde(skip)]
    pub time: Option<Clock>,
    /// `penalty`, `second booking`: what else there is to say, in words.
    #[serde(skip)]
    pub details: String,
    #[serde(skip)]
    pub kind: Option<EventKind>,
    #[serde(skip)]
    pub player_id: Option<PlayerId>,
}

impl EventView {
    pub fn new(tournament: &Slug, game: &Match, event: &Event) -> Self {
        let index = game.events.iter().position(|other| other.id == event.id);
        let sent_off = event.kind == EventKind::Booking
            && index.and_then(|at| game.is_second_booking(at)) == Some(true);
        Self {
            id: event.id,
            match_id: game.id,
            player: event.player_name().cloned(),
            team: game.teams[event.player_side()].clone(),
            against: game.teams[event.player_side().other()].clone(),
            counts_for: game.teams[event.side].clone(),
            minute: event.time.map(Clock::minute),
            added: event.time.and_then(Clock::added),
            penalty: event.penalty,
            own_goal: event.own_goal,
            distance_m: event.distance,
            zone: event.zone,
            event: event.kind.as_str(),
            tournament: tournament.clone(),
            date: game.date,
            time: event.time,
            kind: Some(if sent_off { EventKind::RedCard } else { event.kind }),
            player_id: event.player.as_ref().map(|player| player.id),
            details: match event.kind {
                EventKind::Goal => event.details(),
                _ if sent_off => "second booking, sent off".into(),
                EventKind::RedCard if !game.is_straight_red(event) => {
                    "the red card for two bookings".into()
                }
                other => other.noun().into(),
            },
        }
    }
}

impl EventView {
    pub fn player_cell(&self) -> Cell {
        Cell::player(self.player.as_ref(), self.player_id)
    }

    /// Some words about it, after the mark for its kind.
    pub fn marked(&self, words: impl std::fmt::Display) -> Cell {
        Cell::new(words, self.kind.map_or(Meaning::Text, Meaning::Event))
    }
}

pub fn grid(events: &[EventView]) -> Grid {
    let row = |e: &EventView| {
        cells![
            Cell::for_typing(e.id),
            Cell::for_typing(e.match_id),
            Cell::date(e.date),
            e.marked(or_blank(e.time)),
            e.player_cell(),
            Cell::team_in(&e.team, &e.tournament),
            Cell::game(e.match_id, e.against.to_string()),
            e.details
        ]
    };
    let headings = [">ID", ">Match", "Date", ">Minute", "Player", "Team", "Against", "Details"];
    Grid::new(&headings, events.iter().map(row))
}

/// `Ruiz, minute 23, penalty`: all that a scorer can say of a goal.
pub fn goal_details(goal: &Event) -> String {
    let scorer = goal.player_name().map_or("no scorer".into(), Name::to_string);
    let minute = goal.time.map(|time| format!("minute {time}"));
    let kinds = [(goal.is_penalty(), "penalty"), (goal.is_own_goal(), "own goal")];
    let kinds = kinds.into_iter().filter(|(is_so, _)| *is_so).map(|(_, kind)| kind.to_owned());
    [scorer].into_iter().chain(minute).chain(kinds).collect::<Vec<_>>().join(", ")
}
