//! One team's record, tournament by tournament.

use indexmap::IndexMap;

use super::champions::{self, Edition};
use super::match_list;
use crate::app::App;
use crate::app::lineage::Lineage;
use crate::app::record::matches::Filter;
use crate::app::scope::Scope;
use crate::error::Result;
use crate::model::{Name, Season, Side, Slug};
use crate::present::matches::MatchView;
use crate::sorting::Sorting;
use crate::standings::Tally;

pub struct Campaign {
    pub tournament: Slug,
    /// Its points mean nothing here.
    pub record: Tally,
    pub last_stage: Option<Name>,
}

pub struct Honour {
    pub title: Edition,
    /// Its season, or else its whole name.
    pub label: String,
}

/// Latest first.
pub struct TeamHistory {
    pub team: Name,
    pub total: Tally,
    pub campaigns: Vec<Campaign>,
    /// Those it has met most first.
    pub opponents: Vec<(Name, Tally)>,
    pub matches: Vec<MatchView>,
    /// The tournaments that it has a match in.
    pub entered: Scope,
    /// The titles that it has won, by the name of their competition. The World Cup comes first, and each has its oldest title first.
    pub honours: Vec<(String, Vec<Honour>)>,
}

pub fn team_history(app: &mut App, scope: &Scope, team: &Name) -> Result<TeamHistory> {
    let lineage = app.lineage(Some(team), scope)?;
    let mut matches =
        match_list::listed(app, scope, &Filter { team: Some(team.clone()), ..Filter::default() })?;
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
    let (campaigns, mut opponents): (Vec<_>, Vec<_>) =
        (campaigns.into_values().collect(), opponents.into_iter().collect());
    opponents.order_by_cached_key(|(team, record)| (-record.played, team.key()));
    let slugs: foldhash::HashSet<&Slug> = matches.iter().map(|view| &view.tournament).collect();
    let entered = scope.tournaments.iter().filter(|info| slugs.contains(&info.slug));
    let entered = Scope::listed(entered.cloned().collect(), "");
    let honours = honours(app, &entered, &lineage)?;
    Ok(TeamHistory {
        team: lineage.name.unwrap_or_default(),
        honours,
        entered,
        total,
        campaigns,
        opponents,
        matches,
    })
}

fn honours(app: &mut App, scope: &Scope, team: &Lineage) -> Result<Vec<(String, Vec<Honour>)>> {
    let open = scope.tournaments.iter().filter(|info| !app.hides_tables_of(info));
    let open = Scope::listed(open.cloned().collect(), "");
    let mut titles = champions::editions(app, &open, &Default::default())?.0;
    titles.retain(|title| title.champion.as_ref().is_some_and(|champion| team.includes(champion)));
    titles.order_by_key(|title| !title.tournament.is_reserved());
    let mut by_competition = IndexMap::<String, Vec<Honour>>::new();
    for title in titles {
        let Some(info) = scope.tournaments.iter().find(|info| info.slug == title.tournament) else {
            continue;
        };
        let season = Season::of_slug(&info.slug).filter(|_| title.name == info.name);
        let label = season.map_or(title.name.to_string(), |season| season.to_string());
        by_competition
            .entry(info.competition_name().into())
            .or_default()
            .push(Honour { title, label });
    }
    Ok(by_competition.into_iter().collect())
}
