//! `tournament plan`.

use chrono::TimeDelta;
use clap::{ArgGroup, Args};

use super::definition::{Console, Write, register};
use super::done::Done;
use crate::app::App;
use crate::app::arguments::{Rejected, date, number, parsed};
use crate::app::organise::plan::{Change, Planned, Request, plan};
use crate::app::sharing::Right;
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::formats::spans::{self, Periods, Pitches};
use crate::limits::PAUSE_MINUTES;
use crate::model::{Date, KickOff, TimeZone, Wishes};
use crate::notice::{Fact, deed};
use crate::present::matches::MatchView;
use crate::present::{csv, organising};
use crate::remedy::Remedy;

register! { 5 "tournament plan" => Plan }

/// Give the matches their days, times and pitches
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
    #[arg(long, value_name = "MINUTES", value_parser = number(0..=PAUSE_MINUTES))]
    interval: Option<u16>,
    /// The minutes between two matches on one pitch [default: 0]
    #[arg(long, value_name = "MINUTES", value_parser = number(0..=PAUSE_MINUTES))]
    gap: Option<u16>,
    /// The least that a team rests between two matches [default: 0]
    #[arg(long, value_name = "MINUTES", value_parser = number(0..=PAUSE_MINUTES))]
    rest: Option<u16>,
    /// When a day's last match must be over; a plan that needs longer is refused
    #[arg(long, value_name = "TIME", requires = "start", value_parser = parsed::<KickOff>)]
    until: Option<KickOff>,
    /// The most days in a row that it may take [default: 1 with --until, else as many as it needs]
    #[arg(long, value_name = "N", requires = "start", conflicts_with = "every", value_parser = number(1..=366u16))]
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
}

impl Write for Plan {
    const RIGHT: Right = Right::Organise;
    type Outcome = Vec<MatchView>;

    fn prepare(&mut self, _: &mut dyn Console) -> Result<()> {
        if self.is_one_period() && self.interval > Some(0) {
            return Err(
                Error::usage("a match of one period has no interval").hint(Remedy::DropInterval)
            );
        }
        Ok(())
    }

    fn apply(self, app: &mut App) -> Result<Done<Vec<MatchView>>> {
        let interval = self.interval.or(self.is_one_period().then_some(0));
        let Self { slug, until, days, every, skip, gap, rest, zone, .. } = self;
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
        let minutes = self.halves.map(|halves| halves.minutes);
        let skip = (!skip.is_empty()).then(|| skip.into_iter().flatten().collect());
        Timetable { slug, request: Request { change, minutes, interval, gap, rest, zone, skip } }
            .apply(app)
    }
}

impl Plan {
    fn is_one_period(&self) -> bool {
        self.halves.is_some_and(|halves| !halves.has_half_time)
    }
}

/// A plan or a delay, from the command or from the organiser's page.
pub struct Timetable {
    pub slug: String,
    pub request: Request,
}

impl Write for Timetable {
    const RIGHT: Right = Right::Organise;
    type Outcome = Vec<MatchView>;

    fn apply(self, app: &mut App) -> Result<Done<Vec<MatchView>>> {
        let is_delay = matches!(self.request.change, Change::Delay(_));
        let Planned { moved, former_start } = plan(app, &self.slug, self.request)?;
        let matches = Fact::count(moved.len(), "match");
        let deed = match moved.len() {
            0 => {
                deed!("changed-timing", "saved the settings of the timetable"; instead "change the settings again")
            }
            _ if is_delay => {
                deed!("delayed", "moved the kick-off of {matches}", matches = matches; instead "delay the matches by the opposite amount, which may be negative")
            }
            _ => {
                deed!("planned", "planned {matches}", matches = matches; instead "plan the matches again")
            }
        };
        let (verb, start) = (
            if is_delay { "Moved" } else { "Planned" },
            moved.first().map(MatchView::start_in_words),
        );
        let done = Done::new(deed, moved, move |all| organising::timetable(verb, all));
        Ok(done.with_csv(|all| csv::rows(all)).replacing("the first kick-off", former_start, start))
    }
}
