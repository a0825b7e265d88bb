//! Storing a timetable, or a delay, for a tournament or for a whole festival.

use chrono::TimeDelta;
use foldhash::{HashMap, HashSet};

use super::overlaps;
use super::programme::{Programme, WishInWords};
use super::tournaments::{self, TournamentEdit};
use super::wishes::{For, WishList, tournament_among};
use crate::app::App;
use crate::app::record::matches;
use crate::error::{Error, Result};
use crate::formats::dates::When;
use crate::formats::spans::Periods;
use crate::model::*;
use crate::notice::Planning;
use crate::organise::recall;
pub use crate::organise::timetable::Keeping;
use crate::organise::timetable::{self, Booking, Brief, Timetable};
use crate::present::matches::{MatchView, Viewer};
use crate::remedy::Remedy;
use crate::store::matches::Which;
use crate::store::{self, Selection};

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
    let infos = save_settings(app, subject, &before, &request, availability.as_ref())?;
    let mut programme = Programme::load(app, &infos)?;
    let wishes = [&before, &programme].map(|one| one.wishes_in_words(app));
    let timetable = match (&request.change, &availability) {
        (Change::Plan(asked), Some(availability)) => {
            refuse_nothing_to_move(&programme, &called)?;
            dismiss_referees(&before, &mut programme);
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
    let planned = book(app, &mut programme, timetable, availability.is_some())?;
    overlaps::warn_of_first_in(app, &programme)?;
    Ok(Planned { wishes, tournaments: infos.iter().map(|info| info.id).collect(), ..planned })
}

/// The tournaments to plan, and what a message calls them.
fn look_up(app: &mut App, subject: &Subject) -> Result<(Vec<TournamentInfo>, String)> {
    match subject {
        Subject::Tournament(name) => {
            let info = app.find_tournament(name)?;
            let called = app.called(&info);
            Ok((vec![info], called))
        }
        Subject::Festival(name) => {
            let festival = members(app, name)?;
            let called = app.festival_called(&festival);
            Ok((festival.tournaments, called))
        }
    }
}

/// A festival that has tournaments to plan.
pub(super) fn members(app: &mut App, name: &str) -> Result<Festival> {
    let festival = app.find_festival(name)?;
    if festival.tournaments.is_empty() {
        let why = format!("{} has no tournaments", app.festival_called(&festival));
        return Err(Error::new(why).hint("add its tournaments to it first"));
    }
    Ok(festival)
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
    let last =
        recall::last_plan(all).filter(|_| all.len() > 1 || asked.keeping == Keeping::EveryTime);
    let mut plan = Availability::default();
    if asked.keeping == Keeping::EveryTime {
        plan = recall::availability(all).unwrap_or_default();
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
            [last.map(|last| last.pitches).unwrap_or_default(), recall::pitches_in_use(all)];
        plan.pitches = choices
            .into_iter()
            .find(|pitches| !pitches.is_empty())
            .unwrap_or_else(|| vec![Name::known("1")]);
    }
    Ok(plan)
}

/// Returns the tournaments as they are then stored.
fn save_settings(
    app: &mut App,
    subject: &Subject,
    programme: &Programme,
    request: &Request,
    availability: Option<&Availability>,
) -> Result<Vec<TournamentInfo>> {
    let mut infos: Vec<TournamentInfo> =
        programme.own().iter().map(|one| one.info.clone()).collect();
    let all = programme.tournaments.iter().map(|one| &one.info.timing);
    let usual = all.into_iter().find(|timing| timing.last_plan.is_some());
    for TournamentInfo { timing, .. } in &mut infos {
        if let Some(usual) = usual.filter(|_| timing.last_plan.is_none() && availability.is_some())
        {
            fall_in_with(timing, usual);
        }
        timing.interval = request.interval.unwrap_or(timing.interval);
        timing.gap = request.gap.unwrap_or(timing.gap);
        timing.rest = request.rest.unwrap_or(timing.rest);
        timing.zone = request.zone.or(timing.zone);
        request.skip.iter().for_each(|skip| timing.skip.clone_from(skip));
        timing.last_plan = availability.cloned().or(timing.last_plan.take());
    }
    let mut minutes = vec![request.minutes; infos.len()];
    for For { whom, value } in &request.halves {
        let index =
            tournament_among(app, &infos, whom).map_err(|error| error.in_field("halves"))?;
        minutes[index] = Some(value.minutes);
        if !value.has_half_time {
            infos[index].timing.interval = 0;
        }
    }
    let apart = request.wishes.apply_to(app, &mut infos)?;
    if let (Subject::Festival(_), Some(festival), Some(apart)) =
        (subject, &programme.festival, apart)
    {
        store::festivals::update(&mut app.db, &Festival { apart, ..festival.clone() })?;
    }
    let save = |(info, minutes): (TournamentInfo, Option<u8>)| {
        let settings = TournamentEdit {
            minutes,
            spares_matches_begun: true,
            timing: Some(info.timing),
            ..TournamentEdit::default()
        };
        tournaments::edit(app, info.slug.as_str(), &settings)?;
        app.find_tournament(info.slug.as_str())
    };
    infos.into_iter().zip(minutes).map(save).collect()
}

/// A tournament that joins a festival after its first plan takes what that plan asked of them all.
fn fall_in_with(timing: &mut Timing, usual: &Timing) {
    (timing.gap, timing.rest) = (timing.gap.max(usual.gap), timing.rest.max(usual.rest));
    timing.zone = timing.zone.or(usual.zone);
    timing.skip.clone_from(&usual.skip);
    let Wishes { breaks, together, referees, .. } = usual.wishes.clone();
    timing.wishes = Wishes { breaks, together, referees, ..std::mem::take(&mut timing.wishes) };
}

/// A referee who is no longer on the list gives up the matches that have not started.
fn dismiss_referees(before: &Programme, after: &mut Programme) {
    for (old, new) in before.own().iter().zip(&mut after.tournaments) {
        let [was, is] = [&old.info, &new.info]
            .map(|info| HashSet::from_iter(info.timing.wishes.referees.iter().map(Name::key)));
        for game in new.all_matches_mut().filter(|game| game.is_to_start()) {
            game.listing
                .referee
                .take_if(|name| was.contains(&name.key()) && !is.contains(&name.key()));
        }
    }
}

fn new_plan(
    app: &mut App,
    asked: &Asked,
    availability: &Availability,
    before: &Programme,
    programme: &Programme,
) -> Result<Timetable> {
    let first_day = Some(availability.first_day);
    // What went against the wishes already was put there by hand, or by a delay, and so it stays.
    let tolerated = before.breaches(first_day);
    let breaches = programme.breaches(first_day).into_iter();
    let evicted =
        breaches.filter(|breach| !tolerated.contains(breach)).map(|(game, _)| game).collect();
    let resumes = asked.start.is_none() && availability.every.is_none();
    let mut timetable = timetable::plan(&Brief {
        tournaments: &programme.tournaments,
        to_plan: programme.own,
        apart: &programme.apart,
        availability,
        resumes_at: recall::resumption(&programme.tournaments).filter(|_| resumes),
        keeping: asked.keeping,
        evicted: &evicted,
    })?;
    if asked.keeping == Keeping::EveryTime {
        return Ok(timetable);
    }
    let booked: HashSet<MatchId> = timetable.bookings.iter().map(|booking| booking.game).collect();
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
            && availability
                .pitches
                .iter()
                .any(|pitch| stage::same_name(Some(pitch), game.listing.pitch.as_ref()))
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

/// Stores the timetable, and brings the programme's matches up to date with it.
fn book(
    app: &mut App,
    programme: &mut Programme,
    timetable: Timetable,
    is_new_plan: bool,
) -> Result<Planned> {
    let Timetable { bookings, referees, displaced, notices } = timetable;
    notices.into_iter().for_each(|notice| app.notices.push(notice));
    let booked: HashMap<MatchId, &Booking> = bookings.iter().map(|one| (one.game, one)).collect();
    let referees: HashMap<MatchId, Name> = referees.into_iter().collect();
    let (mut moved, mut former, mut unattended) = (Vec::new(), Vec::new(), 0);
    for tournament in &mut programme.tournaments[..programme.own] {
        let here = Selection::one(app.take_in_hand(tournament.info.clone()).id);
        let all = store::matches::load(&mut app.db, &app.teams, Which::In(&here), EventKind::ALL)?;
        let by_id: HashMap<MatchId, StoredMatch> =
            all.into_iter().map(|one| (one.game.id, one)).collect();
        let wants_referees = is_new_plan && !tournament.info.timing.wishes.referees.is_empty();
        for game in tournament.all_matches_mut() {
            let stored = &by_id[&game.id];
            let referee = referees.get(&game.id).cloned().or(game.listing.referee.take());
            *game = stored.game.clone();
            game.listing.referee = referee;
            if let Some(booking) = booked.get(&game.id) {
                booking.apply_to(game);
                former.extend(stored.game.date.map(|_| stored.game.clone()));
                if is_new_plan {
                    (game.status, game.listing.time_set_by_hand) = (Status::Scheduled, false);
                    // The planner's times are by the tournament's own zone.
                    game.listing.utc_offset.take_if(|_| booking.kick_off.is_some());
                }
            }
            unattended +=
                usize::from(wants_referees && game.is_to_start() && game.listing.referee.is_none());
            if displaced.contains(&game.id) && stored.game.status != Status::Postponed {
                let (before, after) = (stored.game.clone().into(), game.clone().into());
                app.notices.push(Planning::Displaced { before, after });
            }
            if *game != stored.game {
                matches::save(app, stored, game)?;
            }
        }
        let viewer = Viewer::of(tournament);
        let games =
            tournament.all_matches().filter(|game| game.is_on() && booked.contains_key(&game.id));
        moved.extend(games.map(|game| viewer.view(game.clone())));
    }
    if unattended > 0 {
        app.notices.push(Planning::NoRefereeFree { matches: unattended });
    }
    let ids: Vec<MatchId> = bookings.iter().map(|booking| booking.game).collect();
    // A time that the user typed is still theirs after a delay.
    store::matches::mark_planned(&mut app.db, &ids, !is_new_plan)?;
    let order: HashMap<MatchId, usize> = ids.into_iter().zip(0..).collect();
    moved.sort_by_key(|view: &MatchView| (view.date, view.kick_off, order[&view.id]));
    let first = former.into_iter().min_by_key(|game| (game.date, game.listing.kick_off));
    let former_start = first
        .map(|game| Viewer::new(&Slug::default(), &Shape::default()).view(game).start_in_words());
    Ok(Planned { moved, former_start, ..Planned::default() })
}
