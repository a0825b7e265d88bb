//! One team's record, tournament by tournament.

use crate::app::App;
use crate::app::record::matches::{self, Filter};
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{Name, Slug};
use crate::present::matches::MatchView;
use crate::standings::Tally;

pub struct Campaign {
    pub tournament: Slug,
    pub name: Name,
    /// Its points mean nothing here.
    pub record: Tally,
    pub last_stage: Option<Name>,
}

/// Latest first.
pub struct TeamHistory {
    pub team: Name,
    pub total: Tally,
    pub campaigns: Vec<Campaign>,
    pub matches: Vec<MatchView>,
}

pub async fn team_history(app: &mut App, scope: &Scope, team: &Name) -> Result<TeamHistory> {
    let id = app.find_team(team, &scope.selection).await?;
    let team = app.teams.name(id);
    let mut matches =
        matches::list(app, scope, &Filter { team: Some(team.clone()), ..Filter::default() })
            .await?;
    matches.reverse();
    let (mut total, mut campaigns) = (Tally::default(), Vec::<Campaign>::new());
    for MatchView { game, tournament, stage, .. } in &matches {
        let (Some(side), Some(score)) = (game.teams.side_of(&team), game.result()) else {
            continue;
        };
        let place = campaigns
            .iter()
            .rposition(|campaign| campaign.tournament == *tournament)
            .unwrap_or_else(|| {
                let name = scope
                    .tournaments
                    .iter()
                    .find(|info| info.slug == *tournament)
                    .map(|info| info.name.clone());
                let (tournament, last_stage) = (tournament.clone(), stage.clone());
                campaigns.push(Campaign {
                    tournament,
                    name: name.unwrap_or_default(),
                    record: Tally::default(),
                    last_stage,
                });
                campaigns.len() - 1
            });
        for row in [&mut total, &mut campaigns[place].record] {
            match game.is_lost_by_both() {
                true => row.add_double_forfeit(),
                false => row.add(side, score.map(i64::from), 0, 0),
            }
        }
    }
    Ok(TeamHistory { team, total, campaigns, matches })
}
