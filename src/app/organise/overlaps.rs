//! Warning of matches that get in each other's way, within a tournament and beyond it.

use super::programme::Programme;
use crate::app::App;
use crate::error::Result;
use crate::model::{Match, MatchId, Tournament, TournamentInfo};
use crate::notice::{Breach, Planning};
use crate::organise::clashes;
use crate::sorting::Sorting;
use crate::store::tournaments::{self, Which};

const CLASHES_SHOWN: usize = 4;

/// After a match has been given a time, a pitch or a referee. Its tournament stays in hand.
pub(in crate::app) fn warn_about(
    app: &mut App,
    tournament: &Tournament,
    id: MatchId,
) -> Result<()> {
    let found = clashes::of(tournament, id);
    found.into_iter().take(CLASHES_SHOWN).for_each(|clash| app.notices.push(clash));
    let programme = Programme::load(app, std::slice::from_ref(&tournament.info))?;
    warn_beyond(app, &programme, &|game| game == id)
}

/// After a change to a whole tournament's times or lengths. The tournament stays in hand.
pub(in crate::app) fn warn_of_first(app: &mut App, tournament: &TournamentInfo) -> Result<()> {
    let programme = Programme::load(app, std::slice::from_ref(tournament))?;
    warn_of_first_in(app, &programme)
}

pub(super) fn warn_of_first_in(app: &mut App, programme: &Programme) -> Result<()> {
    programme.own().iter().filter_map(clashes::first).for_each(|clash| app.notices.push(clash));
    warn_beyond(app, programme, &|_| true)
}

/// Of the wishes, and of the other tournaments that the visitor can see.
fn warn_beyond(
    app: &mut App,
    programme: &Programme,
    concerns: &dyn Fn(MatchId) -> bool,
) -> Result<()> {
    let own = programme.own();
    let wanted = || own.iter().flat_map(Tournament::all_matches).filter(|game| concerns(game.id));
    let find = |id: MatchId| wanted().find(|game| game.id == id);
    let with_its_match = |(id, breach)| {
        let rival = if let Breach::Coach { other } = breach { find(other) } else { None };
        Some((find(id).or(rival)?, breach))
    };
    let breaches = programme.breaches(programme.first_day()).into_iter();
    let mut breaches: Vec<(&Match, Breach)> = breaches.filter_map(with_its_match).collect();
    breaches.order_by_key(|(game, _)| (game.start(), game.id));
    breaches.dedup_by_key(|(game, _)| game.id);
    let matches = breaches.len();
    if let Some((game, breach)) = breaches.into_iter().next() {
        app.notices.push(Planning::AgainstWishes { matches, game: game.clone().into(), breach });
    }

    let days =
        || wanted().filter(|game| game.is_to_start()).filter_map(|game| Some(game.start()?.date()));
    let Some((first, last)) = days().min().zip(days().max()) else { return Ok(()) };
    for info in tournaments::list(&mut app.db, Which::KickingOff(first, last))? {
        if !app.can_see(info.id) {
            continue;
        }
        // Two tournaments that were both asked for are compared once.
        let position = programme.tournaments.iter().position(|one| one.info.id == info.id);
        let loaded;
        let other = match position {
            Some(position) => &programme.tournaments[position],
            None => {
                let info = app.select_tournament(info);
                loaded = app.load_one(info, &[])?;
                &loaded
            }
        };
        let earlier = own.iter().take(position.unwrap_or(own.len()));
        let mut found: Vec<_> = earlier.flat_map(|one| clashes::across(one, other)).collect();
        found.retain(|(game, ..)| concerns(game.id));
        let matches = found.len();
        if let Some((game, rival, clash)) = found.into_iter().next() {
            let (other, games) = (other.info.slug.clone(), [game.clone(), rival.clone()].into());
            app.notices.push(Planning::BookedElsewhere { other, matches, games, clash });
        }
    }
    app.select_tournament(own[0].info.clone());
    Ok(())
}
