//! One team's record, tournament by tournament.

use indexmap::IndexMap;

use crate::app::App;
use crate::app::record::matches::{self, Filter};
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{Name, Side, Slug};
use crate::present::matches::MatchView;
use crate::standings::Tally;

pub struct Campaign {
    pub tournament: Slug,
    /// Its points mean nothing here.
    pub record: Tally,
    pub last_stage: Option<Name>,
}

/// Latest first.
pub struct TeamHistory {
    pub team: Name,
    pub total: Tally,
    pub campaigns: Vec<Campaign>,
    /// Those it has met most first.
    pub opponents: Vec<(Name, Tally)>,
    pub matches: Vec<MatchView>,
}

pub fn team_history(app: &mut App, scope: &Scope, team: &Name) -> Result<TeamHistory> {
    let lineage = app.lineage(Some(team), scope)?;
    let mut matches =
        matches::list(app, scope, &Filter { team: Some(team.clone()), ..Filter::default() })?;
    matches.reverse();
    let (mut total, mut campaigns) = (Tally::default(), IndexMap::<&Slug, Campaign>::new());
    let mut opponents = IndexMap::<Name, Tally>::new();
    for MatchView { game, tournament, stage, .. } in &matches {
        let side = Side::BOTH.into_iter().find(|&side| lineage.includes(&game.teams[side]));
        let (Some(side), Some(score)) = (side, game.result()) else { continue };
        let campaign = || Campaign {
            tournament: tournament.clone(),
            record: Tally::default(),
            last_stage: stage.clone(),
        };
        let against = opponents.entry(scope.counted_as(&game.teams[side.other()])).or_default();
        for row in
            [&mut total, &mut campaigns.entry(tournament).or_insert_with(campaign).record, against]
        {
            match game.is_lost_by_both() {
                true => row.add_double_forfeit(),
                false => row.add(side, score.map(i64::from), 0, 0),
            }
        }
    }
    let (campaigns, mut opponents): (_, Vec<_>) =
        (campaigns.into_values().collect(), opponents.into_iter().collect());
    opponents.sort_by_cached_key(|(team, record)| (-record.played, team.key()));
    Ok(TeamHistory { team: lineage.name.unwrap_or_default(), total, campaigns, opponents, matches })
}
