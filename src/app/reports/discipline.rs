//! Cards, by team or by player.

use foldhash::HashMap;
use serde::Serialize;

use super::{Ranked, ranked};
use crate::app::App;
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{EventKind, Name, PlayerId, Side};
use crate::rules::Missing;
use crate::standings::offences;
use crate::store::matches::{self, Which};
use crate::text::prose::{count, grouped};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Conduct {
    /// `None` in a ranking of teams.
    pub player: Option<Name>,
    pub team: Name,
    /// Second yellows included.
    pub yellow: u32,
    pub second_yellow: u32,
    pub red: u32,
    pub fair_play: i64,
}

/// Worst first. A team with no match whose cards are known is left out, not shown as clean.
pub async fn discipline(
    app: &mut App,
    scope: &Scope,
    team: Option<&Name>,
    by_player: bool,
) -> Result<Vec<Ranked<Conduct>>> {
    let team = app.find_optional_team(team, &scope.selection).await?;
    let which =
        team.map_or(Which::In(&scope.selection), |team| Which::Of(&scope.selection, team, None));
    let mut games = matches::load(&mut app.db, &app.teams, which, EventKind::CARDS).await?;
    games.retain(|stored| stored.game.status.events_count());
    let team = team.map(|team| app.teams.name(team));

    let mut rows = HashMap::<(Name, Option<PlayerId>), Conduct>::default();
    for game in games.iter().map(|stored| &stored.game) {
        for side in Side::BOTH
            .into_iter()
            .filter(|&side| team.as_ref().is_none_or(|team| *team == game.teams[side]))
        {
            let team = &game.teams[side];
            let blank = || Conduct { team: team.clone(), ..Conduct::default() };
            if game.records.cards && !by_player {
                rows.entry((team.clone(), None)).or_insert_with(blank);
            }
            for offence in offences(game, side)
                .into_iter()
                .filter(|offence| !by_player || offence.player.is_some())
            {
                let player = offence.player.filter(|_| by_player);
                let row = rows
                    .entry((team.clone(), player.map(|player| player.id)))
                    .or_insert_with(blank);
                row.player = player.map(|player| player.name.clone());
                row.yellow += offence.yellows;
                row.second_yellow += u32::from(offence.yellows > 1);
                row.red += u32::from(offence.red);
                row.fair_play += offence.fair_play();
            }
        }
    }
    let unrecorded = games.iter().filter(|stored| !stored.game.records.cards).count();
    if unrecorded > 0 {
        let (unrecorded, all, fix) =
            (grouped(unrecorded), count(games.len(), "match"), Missing::Cards.remedy());
        app.notices.warn(format!(
            "cards are not recorded for {unrecorded} of {all}. To supply them, {fix}"
        ));
    }
    let mut rows: Vec<Conduct> = rows.into_values().collect();
    rows.sort_by_cached_key(|row| {
        (row.fair_play, row.player.as_ref().map(Name::key), row.team.key(), row.yellow)
    });
    Ok(ranked(rows, |row| row.fair_play))
}
