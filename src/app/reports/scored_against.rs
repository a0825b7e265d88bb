//! The opponents that a team scored most against.

use clap::Args;
use foldhash::HashMap;
use serde::Serialize;
use std::cmp::Reverse;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::RankingArgs;
use crate::app::lineage::Subject;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Name, Side, TeamId};
use crate::present::cell::Cell;
use crate::present::page::{Page, cells};
use crate::present::ranking::{Ranking, TeamRanking};
use crate::sorting::Sorting;
use crate::store::tallies;

/// Whom a team scored most against; with no team, who conceded most
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report top-scored-against --team Argentina")]
struct ScoredAgainst {
    #[command(flatten)]
    args: RankingArgs,
}

register!(ScoredAgainst);

impl Report for ScoredAgainst {
    const NAME: &'static str = "top-scored-against";
    const PLACE: usize = 7;
    const RIGHT: Right = Right::Read;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = TeamRanking<Conceder>;

    fn covering(&self) -> Covering {
        self.args.covering()
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.args.subject(true))
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        scored_against(app, scope, self.args.team(), self.args.limit())
    }

    fn page(&self, found: &Self::Answer, frame: Frame) -> Page {
        let title = match &found.team {
            Some(team) => format!("Whom {team} scored most against"),
            None => "Who conceded most".into(),
        };
        found.ranking.onto(frame.titled(&title), frame.is_screen, &["Team", ">Goals"], |row| {
            cells![Cell::team(&row.team), row.goals]
        })
    }

    fn csv(found: &Self::Answer) -> String {
        found.ranking.csv()
    }
}

#[derive(Clone, Debug, Default, Serialize)]
struct Conceder {
    team: Name,
    goals: usize,
}

fn scored_against(
    app: &mut App,
    scope: &Scope,
    team: Option<&Name>,
    limit: Option<usize>,
) -> Result<TeamRanking<Conceder>> {
    let team = app.lineage(team, scope)?;
    let mut conceded = HashMap::<TeamId, usize>::default();
    for result in tallies::results(&mut app.db, &scope.selection, &team.ids)? {
        for side in Side::BOTH {
            if result.score[side] > 0
                && (team.ids.is_empty() || team.ids.contains(&result.teams[side]))
            {
                *conceded.entry(result.teams[side.other()]).or_default() +=
                    usize::from(result.score[side]);
            }
        }
    }
    let mut by_name = HashMap::<Name, usize>::default();
    for (id, goals) in conceded {
        *by_name.entry(scope.counted_as(&app.teams.name(id))).or_default() += goals;
    }
    let mut rows: Vec<_> =
        by_name.into_iter().map(|(team, goals)| Conceder { team, goals }).collect();
    rows.order_by_cached_key(|row| (Reverse(row.goals), row.team.key()));
    let ranking = Ranking::new(rows, |row| row.goals, limit);
    Ok(TeamRanking { ranking, team: team.name })
}
