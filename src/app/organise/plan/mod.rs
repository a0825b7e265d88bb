//! Making a timetable, or a delay, for a tournament or for a whole festival.

mod booking;
mod settings;

use chrono::{NaiveTime, TimeDelta};
use foldhash::HashSet;

use super::overlaps;
use super::programme::{Programme, WishInWords};
use super::wishes::{For, WishList};
use crate::app::App;
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::formats::spans::Periods;
use crate::model::stage::is_among;
use crate::model::*;
use crate::notice::Planning;
use crate::organise::past_settings;
pub use crate::organise::timetable::Keeping;
use crate::organise::timetable::{self, Brief, Timetable};
use crate::present::matches::MatchView;
use crate::remedy::Remedy;

/// By its slug.
#[derive(Clone, Debug)]
pub enum Subject {
    Tournament(String),
    Festival(String),
}

/// What a plan was told of its days and pitches. One that keeps every time takes whatever is
/// missing from the last plan.
#[derive(Clone, Debug, Default)]
pub struct Asked {
    pub start: Option<When>,
    pub every: Option<u16>,
    pub pitches: Vec<Name>,
    pub until: Option<KickOff>,
    pub days: Option<u16>,
    pub keeping: Keeping,
}

#[derive(Default)]
pub enum Change {
    Plan(Asked),
    Delay(TimeDelta),
    /// Only the settings.
    #[default]
    Nothing,
}

/// The settings are kept with each tournament, and `None` leaves one as it is.
#[derive(Default)]
pub struct Request {
    pub change: Change,
    pub minutes: Option<u8>,
    /// For those of a festival's tournaments that get a new length of match.
    pub halves: Vec<For<Periods>>,
    pub interval: Option<u16>,
    pub gap: Option<u16>,
    pub rest: Option<u16>,
    pub zone: Option<TimeZone>,
    pub skip: Option<Vec<Date>>,
    pub wishes: WishList,
}

#[derive(Default)]
pub struct Planned {
    pub tournaments: Vec<TournamentId>,
    /// By kick-off.
    pub moved: Vec<MatchView>,
    /// When the first of them was to begin before, if any had a time.
    pub former_start: Option<String>,
    /// Each kind of wish, in words, before the plan and after it.
    pub wishes: [Vec<WishInWords>; 2],
}

pub(in crate::app) fn plan(app: &mut App, subject: &Subject, request: Request) -> Result<Planned> {
    let (infos, called) = look_up(app, subject)?;
    let before = Programme::load(app, &infos)?;
    let availability = match &request.change {
        Change::Plan(asked) => Some(availability(asked, &before)?),
        Change::Delay(_) | Change::Nothing => None,
    };
    let infos = settings::save(app, subject, &before, &request, availability.as_ref())?;
    let mut programme = Programme::load(app, &infos)?;
    let wishes = [&before, &programme].map(|one| one.wishes_in_words(app));
    let timetable = match (&request.change, &availability) {
        (Change::Plan(asked), Some(availability)) => {
            refuse_nothing_to_move(&programme, &called)?;
            settings::dismiss_referees(&before, &mut programme);
            let mut timetable = new_plan(app, asked, availability, &before, &programme)?;
            // A skipped day that was kept from an earlier plan may well be past.
            timetable.notices.retain(|notice| {
                request.skip.is_some() || !matches!(notice, Planning::SkipsNothing { .. })
            });
            timetable
        }
        (Change::Delay(by), _) => {
            refuse_nothing_to_move(&programme, &called)?;
            let bookings = timetable::delay(programme.own(), *by)?;
            if bookings.is_empty() {
                return Err(Error::new("no match that is still to start has a time to move")
                    .hint(Remedy::PlanFirst { slug: infos[0].slug.to_string() }));
            }
            Timetable { bookings, ..Timetable::default() }
        }
        _ => Timetable::default(),
    };
    let planned = booking::book(app, &mut programme, timetable, availability.is_some())?;
    overlaps::warn_of_first_in(app, &programme)?;
    Ok(Planned { wishes, tournaments: infos.iter().map(|info| info.id).collect(), ..planned })
}

/// The tournaments to plan, and what a message calls them.
pub(super) fn look_up(app: &mut App, subject: &Subject) -> Result<(Vec<TournamentInfo>, String)> {
    match subject {
        Subject::Tournament(name) => {
            let info = app.find_tournament(name)?;
            let called = app.called(&info);
            Ok((vec![info], called))
        }
        Subject::Festival(name) => {
            let festival = app.find_festival(name)?;
            let called = app.festival_called(&festival);
            if festival.tournaments.is_empty() {
                return Err(Error::new(format!("{called} has no tournaments"))
                    .hint("add its tournaments to it first"));
            }
            Ok((festival.tournaments, called))
        }
    }
}

fn refuse_nothing_to_move(programme: &Programme, called: &str) -> Result<()> {
    let mut all = programme.own().iter().flat_map(Tournament::all_matches).peekable();
    let slug = programme.tournaments[0].info.slug.to_string();
    if all.peek().is_none() {
        Err(Error::new(format!("{called} has no matches yet")).hint(Remedy::DrawFirst { slug }))
    } else if !all.any(Match::is_to_start) {
        Err(Error::new(format!("every match of {called} has started, or is settled"))
            .hint(Remedy::SeeMatches { slug }))
    } else {
        Ok(())
    }
}

fn availability(asked: &Asked, programme: &Programme) -> Result<Availability> {
    let all = &programme.tournaments;
    let last = past_settings::last_plan(all)
        .filter(|_| all.len() > 1 || asked.keeping == Keeping::EveryTime);
    let mut plan = Availability::default();
    if asked.keeping == Keeping::EveryTime {
        plan = past_settings::availability(all).unwrap_or_default();
        plan.first_kick_off =
            last.as_ref().and_then(|last| last.first_kick_off).or(plan.first_kick_off);
    }
    match asked.start {
        Some(When { date, time }) => {
            (plan.first_day, plan.first_kick_off) = (date, time.or(plan.first_kick_off))
        }
        None if plan.first_day == Date::default() => {
            return Err(Error::usage(
                "nothing has been planned yet, so there are no times to keep",
            )
            .hint(Remedy::GiveStart));
        }
        None => {}
    }
    plan.every = asked.every.or(plan.every);
    plan.until = asked.until.or(plan.until);
    plan.days = asked.days.or(plan.days);
    if !asked.pitches.is_empty() {
        plan.pitches.clone_from(&asked.pitches);
    }
    let needs_pitches = plan.every.is_none() || plan.until.is_some();
    if plan.pitches.is_empty() && needs_pitches {
        let choices =
            [last.map(|last| last.pitches).unwrap_or_default(), past_settings::pitches_in_use(all)];
        plan.pitches = choices
            .into_iter()
            .find(|pitches| !pitches.is_empty())
            .unwrap_or_else(|| vec![Name::known("1")]);
    }
    Ok(plan)
}

fn new_plan(
    app: &mut App,
    asked: &Asked,
    availability: &Availability,
    before: &Programme,
    programme: &Programme,
) -> Result<Timetable> {
    let first_day = Some(availability.first_day);
    let evicted = match asked.keeping {
        Keeping::EveryTime => evicted(availability, before, programme),
        Keeping::TimesSetByHand | Keeping::Nothing => HashSet::default(),
    };
    let resumes = asked.start.is_none() && availability.every.is_none();
    let mut timetable = timetable::plan(&Brief {
        tournaments: &programme.tournaments,
        to_plan: programme.own,
        apart: &programme.apart,
        availability,
        resumes_at: past_settings::resumption(&programme.tournaments).filter(|_| resumes),
        keeping: asked.keeping,
        evicted: &evicted,
    })?;
    let booked: HashSet<MatchId> = timetable.bookings.iter().map(|booking| booking.game).collect();
    if asked.keeping == Keeping::EveryTime {
        let outside = programme.own().iter().flat_map(|one| {
            one.all_matches()
                .filter(|game| !booked.contains(&game.id) && is_outside(asked, &one.info, game))
        });
        let matches = outside.count();
        timetable
            .notices
            .extend((matches > 0).then_some(Planning::KeptOutsideTheHours { matches }));
        return Ok(timetable);
    }
    let is_kept = |game: &&Match| {
        game.listing.time_set_by_hand && game.is_to_start() && !booked.contains(&game.id)
    };
    let games: Vec<Match> =
        programme.own().iter().flat_map(Tournament::all_matches).filter(is_kept).cloned().collect();
    if !games.is_empty() {
        timetable.notices.push(Planning::KeptTimesSetByHand { games });
    }
    let is_in_the_way = |game: &Match| {
        game.booked_start().is_some_and(|start| Some(start.date()) == first_day)
            && is_among(&availability.pitches, game.listing.pitch.as_ref())
    };
    let others = programme.tournaments[programme.own..].iter();
    let others =
        others.filter(|other| app.can_see(other.info.id) && other.all_matches().any(is_in_the_way));
    let others: Vec<Slug> = others.map(|other| other.info.slug.clone()).collect();
    if let Some(festival) = programme.festival.as_ref().filter(|_| !others.is_empty()) {
        timetable.notices.push(Planning::PlannedAround { festival: festival.slug.clone(), others });
    }
    Ok(timetable)
}

/// The matches whose times a new wish rules out, or whose pitch the plan no longer has.
fn evicted(availability: &Availability, before: &Programme, after: &Programme) -> HashSet<MatchId> {
    let first_day = Some(availability.first_day);
    // What went against the wishes already was put there by hand, or by a delay, and so it stays.
    let tolerated = before.breaches(first_day);
    let ruled_out =
        after.breaches(first_day).into_iter().filter(|breach| !tolerated.contains(breach));
    let mut lost =
        past_settings::last_plan(before.own()).map(|plan| plan.pitches).unwrap_or_default();
    lost.retain(|pitch| !is_among(&availability.pitches, Some(pitch)));
    let all = after.own().iter().flat_map(Tournament::all_matches);
    let stranded = all.filter(|game| is_among(&lost, game.listing.pitch.as_ref()));
    ruled_out.map(|(game, _)| game).chain(stranded.map(|game| game.id)).collect()
}

/// Whether a match that is still to start is before the start that was asked for, or past the end of a day.
fn is_outside(asked: &Asked, info: &TournamentInfo, game: &Match) -> bool {
    let Some(start) = game.booked_start().filter(|_| game.is_to_start()) else { return false };
    let is_early =
        |When { date, time }| start < date.and_time(time.map_or(NaiveTime::MIN, Into::into));
    let is_late =
        |until: KickOff| start + info.length_of(game) > start.date().and_time(until.into());
    asked.start.is_some_and(is_early) || asked.until.is_some_and(is_late)
}
