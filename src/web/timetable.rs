//! The boxes of a timetable and its preview, which setting a tournament up, planning it again and
//! planning a festival share.

use std::collections::BTreeSet;
use std::str::FromStr;

use chrono::TimeDelta;

use super::fields::{Fields, needed};
use super::reply::PageNotices;
use super::wishes;
use crate::app::organise::plan::{Asked, Change, Keeping, Request, Subject};
use crate::app::organise::wishes::{For, WishList};
use crate::app::writes::plan::Timetable;
use crate::app::{App, writes};
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::formats::spans::{Periods, Pitches};
use crate::limits::{MATCH_MINUTES, PAUSE_MINUTES};
use crate::model::{
    Availability, Match, Name, Slug, Status, TimeZone, Timing, Tournament, TournamentInfo,
};
use crate::organise::past_settings::{self, DAYS_IN_A_WEEK};
use crate::present::matches::{MatchView, timing};
use crate::text::prose::count;

/// A season of twenty teams fits.
const MOST_PREVIEWED: usize = 400;

/// With a slug after them, these name the boxes for one tournament of a festival.
const OWN_HALVES: &str = "halves_of_";
const OWN_PITCHES: &str = "pitches_of_";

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

/// With no day, it asks for no plan, and has only the settings for a later one.
pub fn read(fields: &Fields) -> Result<Request> {
    let halves = fields.parse::<Periods>("halves")?;
    let pause = |name| fields.number(name, 0..=PAUSE_MINUTES);
    let is_one_period = halves.is_some_and(|halves| !halves.has_half_time);
    let only = of_each_tournament(fields, OWN_PITCHES, "only")?;
    Ok(Request {
        change: read_plan(fields)?.map_or(Change::Nothing, Change::Plan),
        minutes: halves.map(|halves| halves.minutes),
        halves: of_each_tournament(fields, OWN_HALVES, "halves")?,
        interval: if is_one_period { Some(0) } else { pause("interval")? },
        gap: pause("gap")?,
        rest: pause("rest")?,
        zone: fields.parse("zone")?,
        skip: None,
        wishes: WishList {
            only: fields.has("own_pitches").then_some(only),
            ..wishes::read(fields)?
        },
    })
}

fn read_plan(fields: &Fields) -> Result<Option<Asked>> {
    let (time, until) = (fields.parse("time")?, fields.parse("until")?);
    let Some(When { date, .. }) = fields.parse("date")? else {
        return time.or(until).map_or(Ok(None), |_| needed("date", None));
    };
    let every = match fields.has("weekly") {
        true => Some(fields.number("every", 1..=366)?.unwrap_or(DAYS_IN_A_WEEK)),
        false => None,
    };
    if time.is_none() && every.is_none() {
        return needed("time", None);
    }
    let pitches = fields.parse::<Pitches>("pitches")?.map_or(Vec::new(), |pitches| pitches.0);
    let days = fields.number("days", 1..=366)?.filter(|_| every.is_none());
    let keeping = match fields.get("keeping") {
        Some("all") => Keeping::EveryTime,
        Some("none") => Keeping::Nothing,
        _ => Keeping::TimesSetByHand,
    };
    Ok(Some(Asked { start: Some(When { date, time }), every, pitches, until, days, keeping }))
}

pub fn own_halves_box(tournament: &Slug) -> String {
    format!("{OWN_HALVES}{tournament}")
}

pub fn own_pitches_box(tournament: &Slug) -> String {
    format!("{OWN_PITCHES}{tournament}")
}

/// The values of the boxes that a festival's form has for each tournament.
fn of_each_tournament<T: FromStr<Err = Error>>(
    fields: &Fields,
    prefix: &str,
    field: &'static str,
) -> Result<Vec<For<T>>> {
    let read = |(name, text): (&str, &str)| {
        let whom = name.strip_prefix(prefix)?.to_owned();
        Some(
            text.parse()
                .map(|value| For { whom, value })
                .map_err(|error: Error| error.in_field(field)),
        )
    };
    fields.iter().filter_map(read).collect()
}

/// The write that the form of this name asks for, if it is one of the timetable's.
pub fn write(name: &str, subject: Subject, fields: &Fields) -> Result<Timetable> {
    let only = |change| Request { change, ..Request::default() };
    let request = match name {
        "plan" => needed("date", fields.get("date")).and_then(|_| read(fields))?,
        "place" => only(Change::Plan(Asked { keeping: Keeping::EveryTime, ..Asked::default() })),
        "delay" => {
            let longest = i64::from(PAUSE_MINUTES);
            let minutes = needed("minutes", fields.number("minutes", -longest..=longest)?)?;
            only(Change::Delay(TimeDelta::minutes(minutes)))
        }
        _ => return Err(Error::not_found("there is no such form")),
    };
    Ok(Timetable { subject, request })
}

/// What a plan would do.
pub struct Preview {
    matches: Vec<MatchView>,
    pub said: PageNotices,
    /// The name of the form that asked for it, and what that form sent.
    pub form: String,
    pub sent: Fields,
}

impl Preview {
    /// `app` is rehearsing.
    pub fn of(app: &mut App, form: &str, subject: Subject, fields: &Fields) -> Result<Self> {
        let matches = writes::carry_out(app, write(form, subject, fields)?)?.outcome;
        let sent = fields.only(|name| !matches!(name, "key" | "revision" | "preview"));
        Ok(Self { matches, said: PageNotices::after_change(app), form: form.into(), sent })
    }

    pub fn span(&self) -> String {
        let (Some(first), Some(last)) = (self.matches.first(), self.matches.last()) else {
            return "No match would be moved".into();
        };
        let days: BTreeSet<_> = self.matches.iter().map(|view| view.date).collect();
        format!(
            "This would plan {} on {}. First: {}. Last: {}",
            count(self.matches.len(), "match"),
            count(days.len(), "day"),
            timing(&first.game),
            timing(&last.game)
        )
    }

    pub fn first_matches(&self) -> &[MatchView] {
        &self.matches[..self.matches.len().min(MOST_PREVIEWED)]
    }

    pub fn has_several_tournaments(&self) -> bool {
        self.matches.iter().any(|view| view.tournament != self.matches[0].tournament)
    }
}

/// How many matches are waiting for a time, where others have theirs.
pub fn without_a_time(tournaments: &[Tournament]) -> usize {
    let waiting =
        || tournaments.iter().flat_map(Tournament::all_matches).filter(|game| game.is_to_start());
    let is_season = past_settings::availability(tournaments).map(|plan| plan.every.is_some());
    let lacks_one = |game: &&Match| match is_season {
        None => false,
        Some(true) => game.date.is_none() || game.status == Status::Postponed,
        Some(false) => game.booked_start().is_none(),
    };
    waiting().filter(lacks_one).count()
}

/// `2x12`, as a box for the length of a match takes it.
pub fn halves_as_typed(minutes: u8) -> String {
    match minutes % 2 {
        0 => format!("2x{}", minutes / 2),
        _ => format!("1x{minutes}"),
    }
}

/// For a new tournament, which has no pauses of its own for a blank box to keep.
pub fn with_usual_pauses(request: Request) -> Request {
    if request.minutes.is_none() && matches!(request.change, Change::Nothing) {
        return request;
    }
    let interval = usual_interval(request.minutes.unwrap_or(MATCH_MINUTES));
    Request {
        interval: request.interval.or(Some(interval)),
        gap: request.gap.or(Some(USUAL_GAP)),
        ..request
    }
}

/// The boxes as the settings of one tournament, or of all a festival's, fill them in.
pub fn filled_in(tournaments: &[Tournament]) -> Fields {
    let mut infos = tournaments.iter().map(|tournament| &tournament.info);
    let info = infos.find(|info| info.timing.last_plan.is_some()).unwrap_or(&tournaments[0].info);
    let mut fields = wishes::common_boxes(&info.timing.wishes);
    fields.set_known("halves", info.minutes.map(halves_as_typed));
    fields.set_known("zone", zone_of(info));
    let Timing { mut interval, mut gap, rest, .. } = info.timing;
    let plan = past_settings::availability(tournaments);
    if plan.is_none() && (interval, gap) == (0, 0) {
        (interval, gap) = (usual_interval(info.halves().full_time()), USUAL_GAP);
    }
    for (name, minutes) in [("interval", interval), ("gap", gap), ("rest", rest)] {
        fields.set(name, minutes);
    }
    if let Some(Availability { first_day, first_kick_off, every, mut pitches, until, days }) = plan
    {
        if pitches.is_empty() && every.is_none() {
            pitches = past_settings::pitches_in_use(tournaments);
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
