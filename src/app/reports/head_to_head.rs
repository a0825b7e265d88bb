//! Every meeting of two teams.

use serde::Serialize;

use crate::app::App;
use crate::app::match_view::MatchView;
use crate::app::matches::{self, Filter};
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{Match, Name};

#[derive(Debug, Default, Serialize)]
pub struct Tally {
    pub team: Name,
    pub won: usize,
    pub goals: usize,
    /// These matches count among the draws.
    pub shootouts_won: usize,
}

#[derive(Debug, Serialize)]
pub struct HeadToHead {
    pub played: usize,
    pub drawn: usize,
    pub teams: [Tally; 2],
    pub matches: Vec<MatchView>,
}

pub async fn head_to_head(
    app: &mut App,
    scope: &Scope,
    one: &Name,
    other: &Name,
) -> Result<HeadToHead> {
    let ids = [
        app.find_team(one, &scope.selection).await?,
        app.find_team(other, &scope.selection).await?,
    ];
    let mut teams = ids.map(|id| Tally { team: app.teams.name(id), ..Tally::default() });
    if ids[0] == ids[1] {
        return Err(Match::against_itself(&teams[0].team));
    }
    let mut matches = matches::list(
        app,
        scope,
        &Filter { team: Some(teams[0].team.clone()), ..Filter::default() },
    )
    .await?;
    matches.retain(|view| {
        view.game.result().is_some() && view.game.teams.side_of(&teams[1].team).is_some()
    });
    for tally in &mut teams {
        for MatchView { game, .. } in &matches {
            let (Some(side), Some(score)) = (game.teams.side_of(&tally.team), game.result()) else {
                continue;
            };
            tally.goals += usize::from(score[side]);
            tally.won += usize::from(score.leader() == Some(side));
            tally.shootouts_won +=
                usize::from(score.leader().is_none() && game.winner() == Some(side));
        }
    }
    Ok(HeadToHead {
        played: matches.len(),
        drawn: matches.len() - teams[0].won - teams[1].won,
        teams,
        matches,
    })
}
