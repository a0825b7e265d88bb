//! Loading what the database holds of a tournament, with who said what.

use foldhash::HashSet;

use crate::app::App;
use crate::error::Result;
use crate::import::held::KnownMatch;
use crate::import::slots;
use crate::memory::Load;
use crate::model::shape::Stage;
use crate::model::{Claim, EventKind, Halves, Shape, TournamentInfo};
use crate::sorting::Sorting;
use crate::store::matches::{self, Which};
use crate::store::{Selection, claims, events};

/// What [`load_held`] would hold in memory.
pub fn stored_load(app: &mut App, info: &TournamentInfo) -> Result<Load> {
    let stored_matches = matches::count_in(&mut app.db, info.id)?;
    Ok(Load {
        stored_matches,
        stored_events: events::count_in(&mut app.db, info.id)?,
        ..Load::default()
    })
}

pub fn load_held(app: &mut App, info: &TournamentInfo) -> Result<Vec<KnownMatch>> {
    let here = Selection::one(info.id);
    let stored = matches::load(&mut app.db, &app.teams, Which::In(&here), EventKind::ALL)?;
    let mut claims = claims::in_tournament(&mut app.db, info.id)?;
    let mut baselines = claims::baselines(&mut app.db, info.id)?;
    let typed = matches::typed(&mut app.db, &here)?;
    let mut planned = matches::planned(&mut app.db, info.id)?;
    let shape = if typed.is_empty() { Shape::default() } else { app.shape_of(info.id)? };
    let declared = shape.stages.iter().filter(|stage| !stage.is_guessed() || stage.is_laid_out());
    let drawn: HashSet<_> =
        declared.flat_map(Stage::fixtures).map(|fixture| fixture.game).collect();
    let mut held: Vec<KnownMatch> = Vec::new();
    for stored in stored {
        let sole = stored.sole_source.map(|from| vec![Claim { from, game: stored.game.clone() }]);
        let claims = sole.or(claims.remove(&stored.game.id)).unwrap_or_default();
        held.push(KnownMatch {
            typed: typed.contains(&stored.game.id),
            is_drawn: typed.contains(&stored.game.id) && drawn.contains(&stored.game.id),
            planned: planned.remove(&stored.game.id),
            baseline: baselines.remove(&stored.game.id),
            stored: Some(stored),
            claims,
        });
    }
    let removed = claims::removed(&mut app.db, info.id)?;
    held.extend(removed.into_iter().map(|claims| KnownMatch { claims, ..KnownMatch::default() }));
    held.order_by_key(|held| held.claims.first().map(|claim| claim.from.row));

    for held in &mut held {
        // Sources know nothing of a walkover, which the next reshaping brings back.
        held.stored.iter_mut().for_each(|stored| stored.game.undo_walkover());
        let own = held.stored.as_ref().and_then(|stored| stored.game.own_minutes());
        for game in held.claims.iter_mut().map(|claim| &mut claim.game).chain(&mut held.baseline) {
            game.undo_walkover();
            (game.halves, game.has_own_halves) = (Halves::of(own.or(info.minutes)), own.is_some());
            // Teams may have been merged or renamed since this was written.
            for team in [&mut game.teams.home, &mut game.teams.away] {
                *team = app.teams.current_name(info.team_set, team);
            }
        }
        slots::align(held, None);
    }
    Ok(held)
}
