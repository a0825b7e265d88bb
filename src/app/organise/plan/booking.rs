//! Writing a timetable into the matches.

use foldhash::HashMap;

use super::Planned;
use crate::app::App;
use crate::app::organise::programme::Programme;
use crate::app::record::matches;
use crate::error::Result;
use crate::model::{EventKind, MatchId, Name, Shape, Slug, Status, StoredMatch};
use crate::notice::Planning;
use crate::organise::timetable::{Booking, Timetable};
use crate::present::matches::{MatchView, Viewer};
use crate::sorting::Sorting;
use crate::store::matches::Which;
use crate::store::{self, Selection};

/// Stores the timetable, and brings the programme's matches up to date with it.
pub fn book(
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
        let here = Selection::one(app.select_tournament(tournament.info.clone()).id);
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
    moved.order_by_key(|view: &MatchView| (view.date, view.kick_off, order[&view.id]));
    let first = former.into_iter().min_by_key(|game| (game.date, game.listing.kick_off));
    let former_start = first
        .map(|game| Viewer::new(&Slug::default(), &Shape::default()).view(game).start_in_words());
    Ok(Planned { moved, former_start, ..Planned::default() })
}
