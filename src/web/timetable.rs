//! The boxes of a timetable, which setting a tournament up and planning it again share.

use super::fields::{Fields, needed};
use crate::app::organise::plan::{Change, Request};
use crate::error::Result;
use crate::formats::dates::When;
use crate::formats::spans::{Periods, Pitches};
use crate::limits::{MATCH_MINUTES, PAUSE_MINUTES};
use crate::model::{Name, TimeZone, Timing, Tournament, TournamentInfo, Wishes};
use crate::organise::recall::{self, DAYS_IN_A_WEEK};

/// The minutes that it takes one pair of teams to leave a pitch, and the next to take it.
pub const USUAL_GAP: u16 = 5;

/// A sixth of the match, as 15 minutes are of 90.
fn usual_interval(minutes: u8) -> u16 {
    u16::from(minutes) / 6
}

/// `TZ` comes first, as it does for this computer's clock.
pub fn servers_zone() -> Option<TimeZone> {
    let named = std::env::var("TZ").ok().and_then(|name| name.trim_start_matches(':').parse().ok());
    named.or_else(|| iana_time_zone::get_timezone().ok()?.parse().ok())
}

/// Where a box for the zone starts. An imported tournament may have been played anywhere.
pub fn zone_of(info: &TournamentInfo) -> Option<TimeZone> {
    info.timing.zone.or_else(|| if info.imported { None } else { servers_zone() })
}

/// `None` if no day is given.
pub fn read(fields: &Fields) -> Result<Option<Request>> {
    let (time, until) = (fields.parse("time")?, fields.parse("until")?);
    let Some(When { date, .. }) = fields.parse("date")? else {
        return time.or(until).map_or(Ok(None), |_| needed("date", None));
    };
    let halves = fields.parse::<Periods>("halves")?;
    let every = match fields.has("weekly") {
        true => Some(fields.number("every", 1..=366)?.unwrap_or(DAYS_IN_A_WEEK)),
        false => None,
    };
    if time.is_none() && every.is_none() {
        return needed("time", None);
    }
    let pitches = fields.parse::<Pitches>("pitches")?.map_or(Vec::new(), |pitches| pitches.0);
    let days = fields.number("days", 1..=366)?.filter(|_| every.is_none());
    let pause = |name| fields.number(name, 0..=PAUSE_MINUTES);
    let is_one_period = halves.is_some_and(|halves| !halves.has_half_time);
    Ok(Some(Request {
        change: Change::Plan(Wishes {
            first_day: date,
            first_kick_off: time,
            every,
            pitches,
            until,
            days,
        }),
        minutes: halves.map(|halves| halves.minutes),
        interval: if is_one_period { Some(0) } else { pause("interval")? },
        gap: pause("gap")?,
        rest: pause("rest")?,
        zone: fields.parse("zone")?,
        skip: None,
    }))
}

/// For a new tournament, which has no pauses of its own for a blank box to keep.
pub fn with_usual_pauses(request: Request) -> Request {
    let interval = usual_interval(request.minutes.unwrap_or(MATCH_MINUTES));
    Request {
        interval: request.interval.or(Some(interval)),
        gap: request.gap.or(Some(USUAL_GAP)),
        ..request
    }
}

/// The boxes as the tournament's own settings fill them in.
pub fn filled_in(tournament: &Tournament) -> Fields {
    let (info, mut fields) = (&tournament.info, Fields::default());
    let halves = |minutes: u8| match minutes % 2 {
        0 => format!("2x{}", minutes / 2),
        _ => format!("1x{minutes}"),
    };
    fields.set_known("halves", info.minutes.map(halves));
    fields.set_known("zone", zone_of(info));
    let Timing { mut interval, mut gap, rest, .. } = info.timing;
    let wishes = recall::wishes(tournament);
    if wishes.is_none() && (interval, gap) == (0, 0) {
        (interval, gap) = (usual_interval(info.halves().full_time()), USUAL_GAP);
    }
    for (name, minutes) in [("interval", interval), ("gap", gap), ("rest", rest)] {
        fields.set(name, minutes);
    }
    if let Some(Wishes { first_day, first_kick_off, every, mut pitches, until, days }) = wishes {
        if pitches.is_empty() && every.is_none() {
            pitches = tournament.pitches();
        }
        fields.set("date", first_day);
        fields.set_known("time", first_kick_off);
        fields.set_known("weekly", every.map(|_| "yes"));
        fields.set_known("every", every);
        fields.set_known("until", until);
        fields.set_known("days", days);
        fields.set_known("pitches", as_typed(pitches));
    }
    fields
}

/// `None` for pitches that no text would be read as, such as a name with a comma in it. A blank
/// box stands for the pitches in use.
fn as_typed(pitches: Vec<Name>) -> Option<String> {
    let names = pitches.iter().map(Name::as_str).collect::<Vec<_>>().join(", ");
    let reads_back = |text: &String| text.parse().is_ok_and(|read: Pitches| read.0 == pitches);
    [pitches.len().to_string(), names].into_iter().find(reads_back)
}
