//! Storing a timetable, or a delay.

use chrono::TimeDelta;
use foldhash::HashMap;

use super::tournaments::{self, TournamentEdit};
use crate::app::App;
use crate::app::record::matches;
use crate::error::{Error, Result};
use crate::model::*;
use crate::notice::Planning;
use crate::organise::clashes;
use crate::organise::timetable::{self, Booking};
use crate::present::matches::{MatchView, Viewer};
use crate::remedy::Remedy;
use crate::store::matches::Which;
use crate::store::{self, Selection};

#[derive(Default)]
pub enum Change {
    Plan(Wishes),
    Delay(TimeDelta),
    /// Only the settings.
    #[default]
    Nothing,
}

/// The settings are kept with the tournament, and `None` leaves one as it is.
#[derive(Default)]
pub struct Request {
    pub change: Change,
    pub minutes: Option<u8>,
    pub interval: Option<u16>,
    pub gap: Option<u16>,
    pub rest: Option<u16>,
    pub zone: Option<TimeZone>,
    pub skip: Option<Vec<Date>>,
}

#[derive(Default)]
pub struct Planned {
    /// By kick-off.
    pub moved: Vec<MatchView>,
    /// When the first of them was to begin before, if any had a time.
    pub former_start: Option<String>,
}

pub(in crate::app) fn plan(app: &mut App, name: &str, request: Request) -> Result<Planned> {
    let old = app.find_tournament(name)?.timing;
    let timing = Timing {
        interval: request.interval.unwrap_or(old.interval),
        gap: request.gap.unwrap_or(old.gap),
        rest: request.rest.unwrap_or(old.rest),
        zone: request.zone.or(old.zone),
        skip: request.skip.clone().unwrap_or(old.skip),
        last_plan: match &request.change {
            Change::Plan(wishes) => Some(wishes.clone()),
            Change::Delay(_) | Change::Nothing => old.last_plan,
        },
    };
    let settings = TournamentEdit {
        minutes: request.minutes,
        spares_matches_begun: true,
        timing: Some(timing),
        ..TournamentEdit::default()
    };
    tournaments::edit(app, name, &settings)?;
    let info = app.find_tournament(name)?;
    let tournament = app.load_one(info, &[])?;
    let (slug, called) = (tournament.info.slug.to_string(), app.called(&tournament.info));
    let (bookings, is_new_plan) = match request.change {
        Change::Nothing => {
            clashes::first(&tournament).into_iter().for_each(|clash| app.notices.push(clash));
            return Ok(Planned::default());
        }
        _ if tournament.all_matches().next().is_none() => {
            return Err(
                Error::new(format!("{called} has no matches yet")).hint(Remedy::DrawFirst { slug })
            );
        }
        _ if !tournament.all_matches().any(Match::is_to_start) => {
            return Err(Error::new(format!("every match of {called} has started, or is settled"))
                .hint(Remedy::SeeMatches { slug }));
        }
        Change::Delay(by) => (timetable::delay(&tournament, by)?, false),
        Change::Plan(mut wishes) => {
            if wishes.pitches.is_empty() && (wishes.every.is_none() || wishes.until.is_some()) {
                wishes.pitches = pitches_so_far(&tournament);
            }
            let planned = timetable::plan(&tournament, &wishes)?;
            // A skipped day that was kept from an earlier plan may well be past.
            let is_news = |notice: &Planning| {
                request.skip.is_some() || !matches!(notice, Planning::SkipsNothing { .. })
            };
            planned.notices.into_iter().filter(is_news).for_each(|notice| app.notices.push(notice));
            (planned.bookings, true)
        }
    };
    if bookings.is_empty() {
        return Err(Error::new("no match that is still to start has a time to move")
            .hint(Remedy::PlanFirst { slug }));
    }
    book(app, &tournament, bookings, is_new_plan)
}

/// Those that its matches have, in order of first use; failing any, one.
fn pitches_so_far(tournament: &Tournament) -> Vec<Name> {
    let used = tournament.pitches();
    if used.is_empty() { vec![Name::known("1")] } else { used }
}

fn book(
    app: &mut App,
    tournament: &Tournament,
    bookings: Vec<Booking>,
    is_new_plan: bool,
) -> Result<Planned> {
    let here = Selection::one(tournament.info.id);
    let all = store::matches::load(&mut app.db, &app.teams, Which::In(&here), EventKind::ALL)?;
    let by_id: HashMap<MatchId, &StoredMatch> =
        all.iter().map(|stored| (stored.game.id, stored)).collect();
    let (viewer, mut views) = (Viewer::of(tournament), Vec::new());
    let dated = bookings
        .iter()
        .map(|booking| &by_id[&booking.game].game)
        .filter(|game| game.date.is_some());
    let first = dated.min_by_key(|game| (game.date, game.listing.kick_off));
    let former_start = first.map(|game| viewer.view(game.clone()).start_in_words());
    let ids: Vec<MatchId> = bookings.iter().map(|booking| booking.game).collect();
    for Booking { game, date, kick_off, pitch } in bookings {
        let stored = by_id[&game];
        let mut game = Match { date: Some(date), ..stored.game.clone() };
        game.listing = Listing { kick_off, pitch, ..Listing::default() }.or(&game.listing);
        if is_new_plan {
            game.status = Status::Scheduled;
            // The planner's times are by the tournament's own zone.
            game.listing.utc_offset.take_if(|_| kick_off.is_some());
        }
        matches::save(app, stored, &game)?;
        views.extend(game.is_on().then(|| viewer.view(game)));
    }
    // A time that the user typed is still theirs after a delay.
    store::matches::mark_planned(&mut app.db, &ids, !is_new_plan)?;
    if is_new_plan && !tournament.friendlies.is_empty() {
        // The plan has left alone the friendlies that had their days.
        let planned = app.reshape_one(tournament.info.id)?.tournament;
        clashes::first(&planned).into_iter().for_each(|clash| app.notices.push(clash));
    }
    views.sort_by_key(|view| (view.date, view.kick_off));
    Ok(Planned { moved: views, former_start })
}
