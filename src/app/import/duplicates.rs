//! Making one match of two that were stored under two names of a team.

use super::held::load_held;
use super::writer::Writer;
use crate::app::App;
use crate::error::Result;
use crate::formats::Format;
use crate::import::duplicates::are_one;
use crate::import::held::KnownMatch;
use crate::model::{Match, MatchId, StoredMatch};
use crate::notice::Importing;
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, matches};

/// Whether the user has had a hand in it.
fn is_users(held: &KnownMatch) -> bool {
    held.typed || held.baseline.is_some()
}

/// `renamed` are the matches that the team had under the name which has gone.
pub fn merge_duplicates(app: &mut App, renamed: &[StoredMatch]) -> Result<()> {
    let within = Selection::Only(renamed.iter().map(|stored| stored.tournament).collect());
    let ids: foldhash::HashSet<MatchId> = renamed.iter().map(|stored| stored.game.id).collect();
    let mut writer = Writer::new(app)?;
    // No source is being read, and none has the id 0.
    writer.register.sources.formats.insert(0, Format::Fjelstul);
    let mut games = Vec::new();
    for info in tournaments::list(&mut app.db, Which::Among(&within))? {
        let held = load_held(app, &info)?.into_iter();
        let held = held.filter_map(|held| Some((held.game()?.clone(), held)));
        let (moved, mut others): (Vec<_>, Vec<_>) =
            held.partition(|(game, _)| ids.contains(&game.id));
        for one in moved {
            let is_twin = |(game, held): &(Match, KnownMatch)| {
                are_one(&one.0, game)
                    && held.claims.iter().all(|claim| one.1.claim_of(claim.from.source).is_none())
            };
            let Some(index) = others.iter().position(is_twin) else { continue };
            let other = others.swap_remove(index);
            let ((game, mut stays), (twin, goes)) =
                if is_users(&one.1) { (one, other) } else { (other, one) };
            if is_users(&goes) {
                app.notices.push(Importing::DuplicatesKept { one: twin.id, other: game.id });
                continue;
            }
            matches::remove(&mut app.db, twin.id)?;
            stays.claims.extend(goes.claims);
            writer.revise(app, &info, stays, None)?;
            games.push(game);
        }
    }
    writer.flush(app)?;
    if !games.is_empty() {
        writer.people.finish(app, true)?;
        app.notices.push(Importing::MergedTwins { games });
    }
    Ok(())
}
