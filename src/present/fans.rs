//! Fans and their histories as they are shown.

use serde::Serialize;

use super::cell::{Cell, Meaning, day_in_words};
use super::page::{Grid, Page, cells, or_blank};
use crate::fans::{Crowd, Happiness, StyleName};
use crate::model::{Date, Event, EventId, Match, MatchId, Name};
use crate::text::prose::{count, grouped, signed};

#[derive(Clone, Debug, Default, Serialize)]
pub struct FanView {
    pub name: Name,
    pub team: Name,
    pub style: &'static str,
    pub happiness: Happiness,
    pub follows: Option<Name>,
    pub fanaticism: Option<Happiness>,
    pub rival: Option<Name>,
}

impl FanView {
    /// `follower of Messi`.
    pub fn describe_style(&self) -> String {
        match (self.follows.as_ref().or(self.rival.as_ref()), self.fanaticism) {
            (Some(other), _) => format!("{} of {other}", self.style),
            (_, Some(level)) => format!("{}, level {level}", self.style),
            _ => self.style.into(),
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Entry {
    pub cause: String,
    pub change: i64,
    pub happiness: Happiness,
    /// It would have gone below zero.
    pub floored: bool,
    pub goal: Option<EventId>,
    #[serde(rename = "match")]
    pub game: Option<MatchId>,
    pub date: Option<Date>,
}

impl Entry {
    /// `match 7, 2026-06-13`.
    pub fn occasion(&self) -> String {
        let day = or_blank(self.date.map(|day| format!(", {day}")));
        or_blank(self.game.map(|game| format!("match {game}{day}")))
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Story {
    #[serde(flatten)]
    pub fan: FanView,
    pub history: Vec<Entry>,
}

/// How a fan would end a tournament.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Relived {
    #[serde(flatten)]
    pub fan: FanView,
    pub before: Happiness,
    pub change: i64,
}

impl Story {
    pub fn page(&self) -> Page {
        let row = |entry: &Entry| {
            let floored = if entry.floored { "floored at 0" } else { "" };
            cells![
                signed(entry.change),
                grouped(entry.happiness),
                entry.cause,
                Cell::of(entry.game, |game| Cell::new(
                    entry.occasion(),
                    Meaning::Match(game, entry.date.map_or("the match".into(), day_in_words))
                )),
                floored
            ]
        };
        let grid =
            Grid::new(&[">Change", ">Happiness", "Cause", "", ""], self.history.iter().map(row));
        Page::titled(summary(&self.fan)).grid(grid, "")
    }
}

impl Crowd {
    pub fn describe(&self) -> String {
        let fans = match self.style {
            StyleName::Rival => count(self.fans, "rival fan"),
            style => count(self.fans, style.as_str()),
        };
        format!("{fans} of {} {}", self.team, self.change)
    }
}

pub fn summary(fan: &FanView) -> String {
    format!(
        "{} ({}, {}): happiness {}",
        fan.name,
        fan.team,
        fan.describe_style(),
        grouped(fan.happiness)
    )
}

pub fn grid(all: &[FanView]) -> Grid {
    let row = |fan: &FanView| {
        cells![fan.name, Cell::team(&fan.team), fan.describe_style(), grouped(fan.happiness)]
    };
    Grid::new(&["Fan", "Team", "Style", ">Happiness"], all.iter().map(row))
}

pub fn describe_goal(game: &Match, goal: &Event) -> String {
    let what = if goal.is_own_goal() { " (own goal)" } else { "" };
    format!(
        "{}{what} for {} against {}",
        goal.label(),
        game.teams[goal.side],
        game.teams[goal.side.other()]
    )
}
