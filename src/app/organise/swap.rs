//! Exchanging the times and pitches of two matches.

use super::overlaps;
use crate::app::App;
use crate::app::record::matches;
use crate::error::{Error, Result};
use crate::model::{Listing, Match, MatchId, Status};
use crate::present::matches::{MatchView, Viewer};
use crate::remedy::Remedy;

/// A referee stays with the time and the pitch, so that no swap can put one in two places. The
/// matches may be of two tournaments.
pub(in crate::app) fn swap(app: &mut App, ids: [MatchId; 2]) -> Result<Vec<MatchView>> {
    if ids[0] == ids[1] {
        return Err(
            Error::usage(format!("match {} is given twice", ids[0])).hint("give two matches")
        );
    }
    let pair = [app.find_match(ids[0])?, app.find_match(ids[1])?];
    if let Some((_, begun)) = pair.iter().find(|(_, stored)| !stored.game.is_to_start()) {
        let game = &begun.game;
        return Err(Error::new(format!(
            "{} is {}, so it cannot be moved",
            game.scoreline(),
            game.status.in_words()
        ))
        .hint("swap two matches that have not started"));
    } else if pair.iter().all(|(_, stored)| stored.game.date.is_none()) {
        let slug = pair[0].0.slug.to_string();
        return Err(Error::new("neither match has a time yet").hint(Remedy::PlanFirst { slug }));
    }
    for ((info, stored), (_, other)) in pair.iter().zip(pair.iter().rev()) {
        let Listing { kick_off, utc_offset, pitch, referee, .. } = other.game.listing.clone();
        let time_set_by_hand = other.game.date.is_some();
        let own = stored.game.listing.clone();
        let listing = Listing { kick_off, utc_offset, pitch, referee, time_set_by_hand, ..own };
        // The time of a postponed match is one at which nobody plays, whichever match has it.
        let status = if other.game.status == Status::Postponed {
            Status::Postponed
        } else {
            Status::Scheduled
        };
        app.select_tournament(info.clone());
        matches::save(
            app,
            stored,
            &Match { date: other.game.date, listing, status, ..stored.game.clone() },
        )?;
    }
    let mut views = Vec::new();
    for (info, stored) in pair {
        let info = app.select_tournament(info);
        let tournament = app.load_one(info, &[])?;
        overlaps::warn_about(app, &tournament, stored.game.id)?;
        let game = tournament.all_matches().find(|game| game.id == stored.game.id);
        views.extend(game.map(|game| Viewer::of(&tournament).view(game.clone())));
    }
    Ok(views)
}
