//! Who scored, and who from the spot.

use clap::Args;
use serde::Serialize;
use std::cmp::Reverse;

use super::definition::{Frame, Report, of_team, register};
use crate::app::App;
use crate::app::arguments::RankingArgs;
use crate::app::lineage::Subject;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Name, PlayerId, TeamId};
use crate::notice::Omission;
use crate::present::cell::Cell;
use crate::present::csv;
use crate::present::page::{Page, cells};
use crate::present::ranking::{Ranking, TeamRanking};
use crate::sorting::Sorting;
use crate::store::tallies;
use crate::text::prose::count;

/// Who scored most; own goals are nobody's
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report top-scorers --competition wc --limit 5")]
struct TopScorers {
    #[command(flatten)]
    args: RankingArgs,
}

register!(TopScorers);

impl Report for TopScorers {
    const NAME: &'static str = "top-scorers";
    const PLACE: usize = 5;
    const RIGHT: Right = Right::ReadNames;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = TeamRanking<Scorer>;

    fn covering(&self) -> Covering {
        self.args.covering()
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.args.subject(false))
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        top_scorers(app, scope, self.args.team(), self.args.limit())
    }

    fn page(&self, found: &Self::Answer, frame: Frame) -> Page {
        let page = frame.titled(&of_team("Top scorers", found.team.as_ref()));
        let headings = ["Player", "Team", ">Goals", "~>Penalties"];
        found.ranking.onto(page, frame.is_screen, &headings, |s| {
            cells![s.cell(), Cell::team(&s.team), s.goals, s.penalties]
        })
    }

    fn csv(found: &Self::Answer) -> String {
        found.ranking.csv()
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Scorer {
    pub player: Name,
    pub team: Name,
    pub goals: usize,
    pub penalties: usize,
    #[serde(skip)]
    id: Option<PlayerId>,
}

impl Scorer {
    pub fn cell(&self) -> Cell {
        Cell::player(Some(&self.player), self.id)
    }
}

pub fn top_scorers(
    app: &mut App,
    scope: &Scope,
    team: Option<&Name>,
    limit: Option<usize>,
) -> Result<TeamRanking<Scorer>> {
    let team = app.lineage(team, scope)?;
    let mut all = scorers(app, scope, &team.ids)?;
    all.order_by_cached_key(|s| (Reverse(s.goals), s.player.key(), s.team.clone(), s.penalties));
    let ranking = Ranking::new(all, |scorer| scorer.goals, limit);
    Ok(TeamRanking { ranking, team: team.name })
}

fn scorers(app: &mut App, scope: &Scope, team: &[TeamId]) -> Result<Vec<Scorer>> {
    let rows = tallies::scorers(&mut app.db, &scope.selection, team)?;
    let total = tallies::totals(&mut app.db, &scope.selection, team)?.goals;
    let total = total.saturating_sub(tallies::awarded_goals(&mut app.db, &scope.selection, team)?);
    let own_goals = tallies::own_goals(&mut app.db, &scope.selection, team)?;
    let unknown = total.saturating_sub(own_goals + rows.iter().map(|row| row.goals).sum::<usize>());
    if unknown > 0 {
        app.notices.push(Omission::Scorers { unknown, goals: total });
    }
    let scorer = |row: tallies::Scorer| Scorer {
        id: Some(row.id),
        player: row.name,
        team: scope.counted_as(&app.teams.name(row.team)),
        goals: row.goals,
        penalties: row.penalties,
    };
    Ok(rows.into_iter().map(scorer).collect())
}

/// Who scored from the spot, shoot-outs aside
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report penalty-scorers -t 2022")]
struct PenaltyScorers {
    #[command(flatten)]
    args: RankingArgs,
}

register!(PenaltyScorers);

impl Report for PenaltyScorers {
    const NAME: &'static str = "penalty-scorers";
    const PLACE: usize = 6;
    const RIGHT: Right = Right::ReadNames;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = Takers;

    fn covering(&self) -> Covering {
        self.args.covering()
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.args.subject(false))
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let team = app.lineage(self.args.team(), scope)?;
        let mut all = Vec::new();
        for Scorer { player, team, penalties, id, .. } in scorers(app, scope, &team.ids)? {
            if penalties > 0 {
                all.push(Taker { player, team, penalties, id });
            }
        }
        all.order_by_cached_key(|s| (Reverse(s.penalties), s.player.key(), s.team.clone()));
        let ranking = Ranking::new(all, |taker| taker.penalties, self.args.limit());
        let players = ranking.shown().iter().map(|ranked| ranked.item.clone()).collect();
        Ok(Takers { count: ranking.total(), players, ranking, team: team.name })
    }

    fn page(&self, found: &Self::Answer, frame: Frame) -> Page {
        let page = frame
            .titled(&of_team("Penalty scorers", found.team.as_ref()))
            .line(format!("{} scored from the spot.", count(found.count, "player")));
        if found.count == 0 {
            return page;
        }
        found.ranking.onto(page, frame.is_screen, &["Player", "Team", ">Penalties"], |s| {
            cells![Cell::player(Some(&s.player), s.id), Cell::team(&s.team), s.penalties]
        })
    }

    fn csv(found: &Self::Answer) -> String {
        csv::rows(&found.players)
    }
}

#[derive(Serialize)]
struct Takers {
    count: usize,
    players: Vec<Taker>,
    #[serde(skip)]
    ranking: Ranking<Taker>,
    #[serde(skip)]
    team: Option<Name>,
}

#[derive(Clone, Debug, Default, Serialize)]
struct Taker {
    player: Name,
    team: Name,
    penalties: usize,
    #[serde(skip)]
    id: Option<PlayerId>,
}
