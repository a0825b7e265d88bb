//! Matches between two groups, as when the teams that are idle in two odd groups meet.

use foldhash::HashMap;

use super::Provenance;
use super::order::Bucket;
use crate::model::{Match, Name};

/// The group that each team of a stage is written in.
pub struct Memberships<'a>(HashMap<&'a Name, String>);

impl<'a> Memberships<'a> {
    pub fn of(games: &[&'a Match]) -> Self {
        let mut groups = HashMap::default();
        for game in games {
            let Some(group) = &game.phase.group else { continue };
            game.known_teams()
                .for_each(|team| _ = groups.entry(team).or_insert_with(|| group.key()));
        }
        Self(groups)
    }

    /// Whether a match names no group, and its teams are in two.
    pub fn is_across(&self, game: &Match) -> bool {
        let [home, away] = game.teams.both().map(|team| self.0.get(team));
        game.phase.group.is_none() && home.is_some() && away.is_some() && home != away
    }
}

/// Moves the imported matches that name no stage into the group stage, if they are between its
/// groups and are played while it lasts. A knockout that names no stage comes after it.
pub fn adopt_unnamed(buckets: &mut Vec<Bucket>, provenance: Provenance) {
    let has_groups = |bucket: &Bucket| bucket.games.iter().any(|game| game.phase.group.is_some());
    let unnamed = buckets.iter().position(|bucket| bucket.name.is_none());
    let (Some(unnamed), Some(grouped)) = (unnamed, buckets.iter().position(has_groups)) else {
        return;
    };
    let memberships = Memberships::of(&buckets[grouped].games);
    let when = |game: &&Match| (game.date, game.listing.kick_off, game.id);
    let Some(last) = buckets[grouped].games.iter().map(when).max() else { return };
    let fits = |game: &&Match| {
        memberships.is_across(game) && game.phase.kind.is_none() && provenance.is_imported(game)
    };
    let candidates = buckets[unnamed].games.iter().copied().filter(fits);
    if candidates.map(|game| when(&game)).min().is_none_or(|first| first > last) {
        return;
    }
    let adopted: Vec<&Match> = buckets[unnamed]
        .games
        .extract_if(.., |game| fits(&&**game) && game.date <= last.0)
        .collect();
    buckets[grouped].games.extend(adopted);
    buckets.retain(|bucket| !bucket.games.is_empty());
}
