//! Matches as an iCalendar file.

use chrono::{DateTime, NaiveDateTime, TimeDelta, Utc};
use foldhash::HashMap;
use icalendar::{Calendar, CalendarDateTime, Component, Event, EventLike, EventStatus};

use super::matches::MatchView;
use super::page::or_blank;
use super::text::harmless;
use crate::model::{MatchId, Name, Side, Status, Tournament, TournamentInfo};
use crate::text::digest::sha256;
use crate::text::prose::capitalised;

/// 2020-01-01. A calendar takes the copy of an event with the higher sequence number, so that is
/// the seconds since then.
const FIRST_SECOND: i64 = 1_577_836_800;

/// The UID of each match's event. No other tournament of any database has the same, and a new draw
/// takes over the UIDs of the old one, so that its events replace the old draw's.
pub struct EventIds(HashMap<MatchId, String>);

impl EventIds {
    /// `database` is the identity of the database that the tournament is in.
    pub fn of(tournament: &Tournament, database: &str) -> Self {
        let series = |stage: &str| {
            sha256(format!("{database}\n{}\n{stage}", tournament.info.slug).as_bytes())[..20]
                .to_owned()
        };
        let undrawn = series("");
        let by_id = |id: MatchId| (id, format!("{id}.{undrawn}@tracker"));
        let mut all: HashMap<_, _> = tournament.all_matches().map(|game| by_id(game.id)).collect();
        // A draw gives a stage's matches ids in a row. Counting from the first, and not ranking
        // them, leaves the later matches their UIDs when one in between is removed.
        for stage in tournament.shape.stages.iter().filter(|stage| stage.is_laid_out()) {
            let name = stage.label.written.as_ref().map(Name::key).unwrap_or_default();
            let drawn = series(&format!("{name}\n{}", stage.part));
            let ids = || stage.fixtures().map(|fixture| fixture.game);
            let Some(first) = ids().min() else { continue };
            all.extend(ids().map(|id| (id, format!("{}.{drawn}@tracker", id.0 - first.0 + 1))));
        }
        Self(all)
    }
}

/// The tournaments that a calendar's matches come from.
pub struct Sources {
    /// That of the festival, or of the one tournament.
    pub name: Name,
    pub tournaments: Vec<(TournamentInfo, EventIds)>,
}

pub fn write(
    sources: &Sources,
    team: Option<&Name>,
    views: &[MatchView],
    now: DateTime<Utc>,
) -> String {
    let mut calendar = Calendar::new();
    let name = team.map_or(sources.name.to_string(), |team| format!("{}: {team}", sources.name));
    calendar.name(&harmless(&name));
    let is_of_several = sources.tournaments.len() > 1;
    for view in views {
        let source = sources.tournaments.iter().find(|(info, _)| info.slug == view.tournament);
        if let Some((info, ids)) = source {
            let lead = or_blank(is_of_several.then(|| format!("{}: ", info.name)));
            calendar.push(event(info, &ids.0[&view.id], &lead, view, now));
        }
    }
    calendar.to_string()
}

/// `lead` goes before the teams in its title.
fn event(
    info: &TournamentInfo,
    uid: &str,
    lead: &str,
    view: &MatchView,
    now: DateTime<Utc>,
) -> Event {
    let (status, note) = match view.status {
        Status::Postponed => (EventStatus::Tentative, " (postponed)"),
        _ if !view.game.is_on() => (EventStatus::Cancelled, ""),
        _ => (EventStatus::Confirmed, ""),
    };
    let remarks = if view.status == Status::Scheduled { String::new() } else { view.remarks() };
    let about = [
        info.name.to_string(),
        view.place(),
        or_blank(view.number.map(|number| format!("match {number}"))),
        remarks,
    ];
    let about: Vec<String> = about.into_iter().filter(|part| !part.is_empty()).collect();
    let scoreline = view.scoreline_of(Side::BOTH.map(|side| view.entrant_for_readers(side)));
    let mut event = Event::new();
    event
        .uid(uid)
        .timestamp(now)
        .sequence((now.timestamp() - FIRST_SECOND).try_into().unwrap_or(0))
        .status(status)
        .summary(&harmless(&format!("{lead}{scoreline}{note}")))
        .description(&harmless(&about.join(", ")));
    if let Some(pitch) = view.pitch_in_words() {
        event.location(&harmless(&capitalised(&pitch)));
    }
    if let Some(start) = view.game.start() {
        let by_offset = view.game.listing.utc_offset.map(|offset| offset.moment(start));
        let in_utc = by_offset.or_else(|| info.timing.zone?.moment(start));
        let after = |time| moment(start, in_utc, time);
        event.starts(after(TimeDelta::zero())).ends(after(info.length_of(&view.game)));
    } else if let Some(day) = view.date {
        event.starts(day).ends(day + TimeDelta::days(1));
    }
    event.done()
}

/// In UTC, which every calendar reads alike; with no zone, by whatever clock the reader has.
fn moment(
    start: NaiveDateTime,
    in_utc: Option<DateTime<Utc>>,
    later: TimeDelta,
) -> CalendarDateTime {
    match in_utc {
        Some(start) => (start + later).into(),
        None => (start + later).into(),
    }
}
