//! Making one match of two that were stored under two names of a team.

use super::held::load_held;
use super::people::People;
use super::summary::Summary;
use super::writer::Writer;
use crate::app::App;
use crate::error::Result;
use crate::formats::Format;
use crate::import::held::{Held, Sources};
use crate::import::twins::are_one;
use crate::model::{Match, MatchId, StoredMatch};
use crate::notice::Importing;
use crate::store::tournaments::{self, Which};
use crate::store::{Selection, claims, matches};

/// Whether the user has had a hand in it.
fn is_users(held: &Held) -> bool {
    held.typed || held.baseline.is_some()
}

/// `renamed` are the matches that the team had under the name which has gone.
pub async fn merge_twins(app: &mut App, renamed: &[StoredMatch]) -> Result<()> {
    let within = Selection::Only(renamed.iter().map(|stored| stored.tournament).collect());
    let ids: foldhash::HashSet<MatchId> = renamed.iter().map(|stored| stored.game.id).collect();
    let formats =
        claims::sources(&mut app.db).await?.into_iter().map(|source| (source.id, source.format));
    // No source is being read, and none has the id 0.
    let sources = Sources {
        current: 0,
        has_moved: false,
        formats: formats.chain([(0, Format::Fjelstul)]).collect(),
    };
    let (mut people, mut summary) = (People::load(app).await?, Summary::default());
    let mut writer = Writer::new(app, sources, &mut people, &mut summary).await?;
    let mut games = Vec::new();
    for info in tournaments::list(&mut app.db, Which::Among(&within)).await? {
        let held = load_held(app, &info).await?.into_iter();
        let held = held.filter_map(|held| Some((held.stored.as_ref()?.game.clone(), held)));
        let (moved, mut others): (Vec<_>, Vec<_>) =
            held.partition(|(game, _)| ids.contains(&game.id));
        for one in moved {
            let is_twin = |(game, held): &(Match, Held)| {
                are_one(&one.0, game)
                    && held.claims.iter().all(|claim| one.1.claim_of(claim.from.source).is_none())
            };
            let Some(index) = others.iter().position(is_twin) else { continue };
            let other = others.swap_remove(index);
            let ((game, mut stays), (twin, goes)) =
                if is_users(&one.1) { (one, other) } else { (other, one) };
            if is_users(&goes) {
                app.notices.push(Importing::TwinsKept { one: twin.id, other: game.id });
                continue;
            }
            matches::remove(&mut app.db, twin.id).await?;
            stays.claims.extend(goes.claims);
            writer.revise(app, &info, stays, None)?;
            games.push(game);
        }
    }
    writer.flush(app).await?;
    if !games.is_empty() {
        people.finish(app, true).await?;
        app.notices.push(Importing::MergedTwins { games });
    }
    Ok(())
}
