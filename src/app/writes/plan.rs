//! `tournament plan` and `festival plan`.

use std::str::FromStr;

use chrono::TimeDelta;
use clap::{ArgGroup, Args};

use super::definition::{Console, Write, register};
use super::done::Done;
use crate::app::App;
use crate::app::arguments::{Rejected, date, number, parsed};
use crate::app::organise::plan::{Asked, Change, Keeping, Planned, Request, Subject, plan};
use crate::app::organise::wishes::{For, Names, WishList};
use crate::app::sharing::Right;
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::formats::spans::{self, Periods, Pitches};
use crate::limits::PAUSE_MINUTES;
use crate::model::{Break, Date, KickOff, TimeZone};
use crate::notice::{Fact, deed};
use crate::present::matches::MatchView;
use crate::present::page::Page;
use crate::present::{csv, organising};
use crate::remedy::Remedy;

register! {
    5 "tournament plan" => Plan,
    1 "festival plan" => PlanFestival,
}

/// Give the matches their days, times and pitches
#[derive(Args)]
#[command(group(ArgGroup::new("change").args(["start", "keep", "delay", "zone", "halves"]).required(true).multiple(true)))]
#[command(
    after_help = "It plans the matches that have not started, apart from those whose times were set by hand. The halves, interval, gap, rest, zone, skipped days and wishes are kept for the next time. A wish that is given again replaces the earlier ones of its kind, and none forgets them.

Examples:
  tracker tournament plan u12 --start \"2026-06-13 09:30\" --pitches 3 --halves 2x12 --gap 5 --rest 20
  tracker tournament plan league --start \"2026-09-05 15:00\" --every 7d --skip 2026-12-26
  tracker tournament plan u12 --keep --not-before Otters=10:30
  tracker tournament plan u12 --delay 15"
)]
pub struct Plan {
    /// The tournament
    slug: String,
    #[command(flatten)]
    day: Day,
    /// How long a match is: 2x12, or 1x20 with no half time [default: 2x45]
    #[arg(long, value_parser = parsed::<Periods>)]
    halves: Option<Periods>,
    /// For a season, the time between matchdays: 7d, or 2w
    #[arg(long, value_name = "SPAN", requires = "when", conflicts_with = "days", value_parser = |text: &str| spans::days(text).map_err(Rejected))]
    every: Option<u16>,
    #[command(flatten)]
    settings: Settings,
}

impl Write for Plan {
    const RIGHT: Right = Right::Organise;
    type Outcome = Vec<MatchView>;

    fn prepare(&mut self, _: &mut dyn Console) -> Result<()> {
        if self.is_one_period() && self.settings.interval > Some(0) {
            return Err(
                Error::usage("a match of one period has no interval").hint(Remedy::DropInterval)
            );
        }
        Ok(())
    }

    fn apply(self, app: &mut App) -> Result<Done<Vec<MatchView>>> {
        let interval = self.settings.interval.or(self.is_one_period().then_some(0));
        let minutes = self.halves.map(|halves| halves.minutes);
        let request =
            Request { minutes, interval, ..self.settings.into_request(self.day, self.every) };
        Timetable { subject: Subject::Tournament(self.slug), request }.apply(app)
    }
}

impl Plan {
    fn is_one_period(&self) -> bool {
        self.halves.is_some_and(|halves| !halves.has_half_time)
    }
}

/// Give the matches of all a festival's tournaments their times and pitches
#[derive(Args)]
#[command(group(ArgGroup::new("change").args(["start", "keep", "delay", "zone", "halves"]).required(true).multiple(true)))]
#[command(
    after_help = "It plans the matches that have not started, apart from those whose times were set by hand. Each tournament has its own length of match. The pauses and the wishes are kept for the next time. A wish that is given again replaces the earlier ones of its kind, and none forgets them.

Examples:
  tracker festival plan spring --start \"2027-06-12 09:00\" --pitches 5 --gap 4 --rest 20 --break 12:30-13:15
  tracker festival plan spring --start \"2027-06-12 09:00\" --only u8=1,2 --apart u8/Rovers,u10/Rovers
  tracker festival plan spring --keep --not-before u10/Villa=10:30"
)]
pub struct PlanFestival {
    /// The festival
    festival: String,
    #[command(flatten)]
    day: Day,
    /// How long one tournament's matches are: u8=2x10; repeat it for more [default: as they are]
    #[arg(long, value_name = "SLUG=HALVES", value_parser = parsed::<For<Periods>>)]
    halves: Vec<For<Periods>>,
    /// Keep one tournament to some pitches: u8=1,2; repeat it for more
    #[arg(long, value_name = "SLUG=PITCHES", requires = "when", value_parser = or_none::<For<Names>>)]
    only: Vec<Option<For<Names>>>,
    #[command(flatten)]
    settings: Settings,
}

impl Write for PlanFestival {
    const RIGHT: Right = Right::Organise;
    type Outcome = Vec<MatchView>;

    fn apply(self, app: &mut App) -> Result<Done<Vec<MatchView>>> {
        let mut request =
            Request { halves: self.halves, ..self.settings.into_request(self.day, None) };
        request.wishes.only = given(self.only);
        Timetable { subject: Subject::Festival(self.festival), request }.apply(app)
    }
}

#[derive(Args)]
struct Day {
    /// The first kick-off: "2026-06-13 09:30"; for a season, the day is enough
    #[arg(long, value_name = "WHEN", value_parser = parsed::<When>)]
    start: Option<When>,
    /// How many pitches, or their names with commas between them [default: those in use, else 1]
    #[arg(long, value_name = "N|NAMES", requires = "when", value_parser = parsed::<Pitches>)]
    pitches: Option<Pitches>,
}

#[derive(Args)]
#[command(group(ArgGroup::new("when").args(["start", "keep"]).multiple(true)))]
struct Settings {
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
    #[arg(long, value_name = "TIME", requires = "when", value_parser = parsed::<KickOff>)]
    until: Option<KickOff>,
    /// The most days in a row that it may take [default: 1 with --until, else as many as it needs]
    #[arg(long, value_name = "N", requires = "when", value_parser = number(1..=366u16))]
    days: Option<u16>,
    /// A day with no matches; repeat it, or use commas, for more; none forgets earlier ones
    #[arg(long, value_name = "DATE", requires = "when", value_delimiter = ',', value_parser = |text: &str| (text != "none").then(|| date(text)).transpose())]
    skip: Vec<Option<Date>>,
    /// A time when no match is in play: 12:30-13:15; repeat it, or use commas, for more
    #[arg(long = "break", value_name = "FROM-TO", requires = "when", value_delimiter = ',', value_parser = or_none::<Break>)]
    breaks: Vec<Option<Break>>,
    /// A team that arrives late: Villa=10:30, or u10/Villa=10:30; repeat it for more
    #[arg(long, value_name = "TEAM=TIME", requires = "when", value_parser = or_none::<For<KickOff>>)]
    not_before: Vec<Option<For<KickOff>>>,
    /// Teams that share a coach, and so never play at once: u8/Rovers,u10/Rovers; repeat it for more
    #[arg(long, value_name = "TEAMS", requires = "when", value_parser = or_none::<Names>)]
    apart: Vec<Option<Names>>,
    /// The last matches of each group kick off at once
    #[arg(long, requires = "when")]
    together: bool,
    /// The last matches of a group need not kick off at once
    #[arg(long, requires = "when", conflicts_with = "together")]
    no_together: bool,
    /// The referees, with commas between them; each match gets one
    #[arg(long, value_name = "NAMES", requires = "when", value_parser = or_none::<Names>)]
    referees: Vec<Option<Names>>,
    /// Keep the timetable, and place only the matches that have no time; any that must move is listed
    #[arg(long)]
    keep: bool,
    /// Plan even the matches whose times were set by hand
    #[arg(long, requires = "start", conflicts_with = "keep")]
    afresh: bool,
    /// Move the day's matches that have not started by so many minutes; or with 7d, all that have not; -15 moves them back
    #[arg(long, value_name = "MINUTES", conflicts_with = "when", allow_hyphen_values = true, value_parser = |text: &str| spans::delay(text).map_err(Rejected))]
    delay: Option<TimeDelta>,
    /// Whose clocks the times are by, for calendars: Europe/Madrid
    #[arg(long, value_parser = |text: &str| text.parse::<TimeZone>().map_err(Rejected))]
    zone: Option<TimeZone>,
}

fn or_none<T: FromStr<Err = Error>>(text: &str) -> Result<Option<T>, Rejected> {
    (!text.trim().eq_ignore_ascii_case("none")).then(|| parsed(text)).transpose()
}

/// `None` if the flag was not given, and an empty list if it was given as `none`.
fn given<T>(values: Vec<Option<T>>) -> Option<Vec<T>> {
    (!values.is_empty()).then(|| values.into_iter().flatten().collect())
}

impl Settings {
    fn into_request(self, Day { start, pitches }: Day, every: Option<u16>) -> Request {
        let Self { until, days, interval, gap, rest, zone, .. } = self;
        let pitches = pitches.map_or(vec![], |pitches| pitches.0);
        let keeping = match (self.keep, self.afresh) {
            (true, _) => Keeping::EveryTime,
            (false, true) => Keeping::Nothing,
            (false, false) => Keeping::TimesSetByHand,
        };
        let change = match self.delay {
            Some(by) => Change::Delay(by),
            None if start.is_some() || self.keep => {
                Change::Plan(Asked { start, every, pitches, until, days, keeping })
            }
            None => Change::Nothing,
        };
        let as_texts = |teams: Names| teams.0.iter().map(ToString::to_string).collect();
        let wishes = WishList {
            breaks: given(self.breaks),
            late: given(self.not_before),
            apart: given(self.apart).map(|lists| lists.into_iter().map(as_texts).collect()),
            together: (self.together || self.no_together).then_some(self.together),
            referees: given(self.referees)
                .map(|lists| lists.into_iter().flat_map(|names| names.0).collect()),
            only: None,
        };
        Request {
            change,
            interval,
            gap,
            rest,
            zone,
            skip: given(self.skip),
            wishes,
            ..Request::default()
        }
    }
}

/// A plan or a delay, from a command or from the organiser's pages.
pub struct Timetable {
    pub subject: Subject,
    pub request: Request,
}

impl Write for Timetable {
    const RIGHT: Right = Right::Organise;
    type Outcome = Vec<MatchView>;

    fn apply(self, app: &mut App) -> Result<Done<Vec<MatchView>>> {
        let is_delay = matches!(self.request.change, Change::Delay(_));
        let keeps = matches!(&self.request.change, Change::Plan(asked) if asked.keeping == Keeping::EveryTime);
        let Planned { tournaments, moved, former_start, wishes: [old, new] } =
            plan(app, &self.subject, self.request)?;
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
        let verb = if is_delay { "Moved" } else { "Planned" };
        let start = moved.first().map(MatchView::start_in_words);
        let is_festival = matches!(self.subject, Subject::Festival(_));
        let in_force = new.iter().filter(|_| !is_delay && !moved.is_empty());
        let in_force: Vec<String> = in_force
            .filter_map(|wish| Some(format!("{}: {}.", wish.heading, wish.value.as_ref()?)))
            .collect();
        let page = move |all: &Vec<MatchView>| match all.is_empty() && keeps {
            true => Page::saying("Every match has a time already, so none was moved."),
            false => organising::timetable(verb, all, is_festival, in_force),
        };
        let done = Done::new(deed, moved, page).about(tournaments).with_csv(|all| csv::rows(all));
        let done = done.replacing("the first kick-off", former_start.filter(|_| !keeps), start);
        Ok(old
            .into_iter()
            .zip(new)
            .fold(done, |done, (old, new)| done.replacing(old.called, old.value, new.value)))
    }
}
