//! Matches as an iCalendar file.

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use icalendar::{Calendar, CalendarDateTime, Component, Event, EventLike, EventStatus};

use super::matches::MatchView;
use super::text::harmless;
use crate::model::{Name, Status, TimeZone, TournamentInfo};
use crate::text::prose::capitalised;

/// 2020-01-01. A calendar takes the copy of an event with the higher sequence number, so that is
/// the seconds since then.
const FIRST_SECOND: i64 = 1_577_836_800;

pub fn write(
    info: &TournamentInfo,
    team: Option<&Name>,
    views: &[MatchView],
    now: DateTime<Utc>,
) -> String {
    let mut calendar = Calendar::new();
    let name = team.map_or(info.name.to_string(), |team| format!("{}: {team}", info.name));
    calendar.name(&harmless(&name));
    for view in views {
        calendar.push(event(info, view, now));
    }
    calendar.to_string()
}

fn event(info: &TournamentInfo, view: &MatchView, now: DateTime<Utc>) -> Event {
    let (status, note) = match view.status {
        Status::Postponed => (EventStatus::Tentative, " (postponed)"),
        _ if !view.game.is_on() => (EventStatus::Cancelled, ""),
        _ => (EventStatus::Confirmed, ""),
    };
    let remarks = if view.status == Status::Scheduled { String::new() } else { view.remarks() };
    let about = [info.name.to_string(), view.place(), format!("match {}", view.id), remarks];
    let about: Vec<String> = about.into_iter().filter(|part| !part.is_empty()).collect();
    let mut event = Event::new();
    event
        .uid(&format!("match-{}.{}@tracker", view.id, info.slug))
        .timestamp(now)
        .sequence((now.timestamp() - FIRST_SECOND).try_into().unwrap_or(0))
        .status(status)
        .summary(&harmless(&(view.scoreline() + note)))
        .description(&harmless(&about.join(", ")));
    if let Some(pitch) = view.pitch_in_words() {
        event.location(&harmless(&capitalised(&pitch)));
    }
    if let Some(start) = view.game.start() {
        let after = |time| moment(start, time, info.timing.zone);
        event.starts(after(TimeDelta::zero())).ends(after(info.match_length()));
    } else if let Some(day) = view.date {
        event.starts(day).ends(day + TimeDelta::days(1));
    }
    event.done()
}

/// In UTC, which every calendar reads alike; with no zone, by whatever clock the reader has.
fn moment(start: NaiveDateTime, later: TimeDelta, zone: Option<TimeZone>) -> CalendarDateTime {
    match zone.and_then(|zone| zone.moment(start)) {
        Some(start) => (start + later).into(),
        None => (start + later).into(),
    }
}
