use chrono::TimeDelta;
use clap::{ArgGroup, Args};

use super::context::Context;
use crate::app::Access;
use crate::app::arguments::{Rejected, date, parsed};
use crate::app::organise::plan::{Change, Request, plan};
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::formats::spans::{self, Periods, Pitches};
use crate::limits::PAUSE_MINUTES;
use crate::model::{Date, KickOff, TimeZone};
use crate::organise::timetable::Wishes;
use crate::present::organising;

fn pause() -> clap::builder::RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(..=i64::from(PAUSE_MINUTES))
}

#[derive(Args)]
#[command(group(ArgGroup::new("change").args(["start", "delay", "zone", "halves"]).required(true).multiple(true)))]
#[command(
    after_help = "It plans the matches that have not started. The halves, interval, gap, rest, zone and skipped days are kept for the next time.

Examples:
  tracker tournament plan u12 --start \"2026-06-13 09:30\" --pitches 3 --halves 2x12 --gap 5 --rest 20
  tracker tournament plan league --start \"2026-09-05 15:00\" --every 7d --skip 2026-12-26
  tracker tournament plan u12 --delay 15"
)]
pub struct Plan {
    /// The tournament
    slug: String,
    /// The first kick-off: "2026-06-13 09:30"; for a season, the day is enough
    #[arg(long, value_name = "WHEN", value_parser = parsed::<When>)]
    start: Option<When>,
    /// How many pitches, or their names with commas between them [default: those in use, else 1]
    #[arg(long, value_name = "N|NAMES", requires = "start", value_parser = parsed::<Pitches>)]
    pitches: Option<Pitches>,
    /// How long a match is: 2x12, or 1x20 with no half time [default: 2x45]
    #[arg(long, value_parser = parsed::<Periods>)]
    halves: Option<Periods>,
    /// The minutes at half time [default: 0]
    #[arg(long, value_name = "MINUTES", value_parser = pause())]
    interval: Option<u16>,
    /// The minutes between two matches on one pitch [default: 0]
    #[arg(long, value_name = "MINUTES", value_parser = pause())]
    gap: Option<u16>,
    /// The least that a team rests between two matches [default: 0]
    #[arg(long, value_name = "MINUTES", value_parser = pause())]
    rest: Option<u16>,
    /// When a day's last match must be over; a plan that needs longer is refused
    #[arg(long, value_name = "TIME", requires = "start", value_parser = parsed::<KickOff>)]
    until: Option<KickOff>,
    /// The most days in a row that it may take [default: 1 with --until, else as many as it needs]
    #[arg(long, value_name = "N", requires = "start", conflicts_with = "every", value_parser = clap::value_parser!(u16).range(1..=366))]
    days: Option<u16>,
    /// For a season, the time between matchdays: 7d, or 2w
    #[arg(long, value_name = "SPAN", requires = "start", value_parser = |text: &str| spans::days(text).map_err(Rejected))]
    every: Option<u16>,
    /// A day with no matches; repeat it, or use commas, for more; none forgets earlier ones
    #[arg(long, value_name = "DATE", requires = "start", value_delimiter = ',', value_parser = |text: &str| (text != "none").then(|| date(text)).transpose())]
    skip: Vec<Option<Date>>,
    /// Move the day's matches that have not started by so many minutes; or with 7d, all that have not; -15 moves them back
    #[arg(long, value_name = "MINUTES", conflicts_with = "start", allow_hyphen_values = true, value_parser = |text: &str| spans::delay(text).map_err(Rejected))]
    delay: Option<TimeDelta>,
    /// Whose clocks the times are by, for calendars: Europe/Madrid
    #[arg(long, value_parser = |text: &str| text.parse::<TimeZone>().map_err(Rejected))]
    zone: Option<TimeZone>,
    /// Show the timetable, and store nothing
    #[arg(long)]
    dry_run: bool,
}

impl Plan {
    pub fn run(self, context: &mut Context) -> Result<()> {
        let Self { slug, until, days, every, skip, gap, rest, zone, dry_run, .. } = self;
        let is_unbroken = self.halves.is_some_and(|halves| !halves.has_half_time);
        if is_unbroken && self.interval > Some(0) {
            return Err(
                Error::usage("a match of one period has no interval").hint("drop --interval")
            );
        }
        let pitches = self.pitches.map_or(vec![], |pitches| pitches.0);
        let change = match (self.start, self.delay) {
            (Some(When { date, time }), _) => Change::Plan(Wishes {
                first_day: date,
                first_kick_off: time,
                every,
                pitches,
                until,
                days,
            }),
            (None, Some(by)) => Change::Delay(by),
            (None, None) => Change::Nothing,
        };
        let verb = if matches!(change, Change::Delay(_)) { "Moved" } else { "Planned" };
        let (minutes, interval) =
            (self.halves.map(|halves| halves.minutes), self.interval.or(is_unbroken.then_some(0)));
        let skip = (!skip.is_empty()).then(|| skip.into_iter().flatten().collect());
        let request = Request { change, minutes, interval, gap, rest, zone, skip };
        let access = if dry_run { Access::Rehearse } else { Access::Change };
        let all = context.run(access, |app| plan(app, &slug, request))?;
        context.out.list(&all, || organising::timetable(verb, &all, dry_run))
    }
}
