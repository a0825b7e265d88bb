//! Every team's place in one tournament.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::ScopeArgs;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{Name, TournamentInfo};
use crate::notice::{Planning, RankingDoubt};
use crate::present::cell::Cell;
use crate::present::csv;
use crate::present::page::{Grid, Page, cells};
use crate::rules::FactsNeeded;
use crate::standings::{Settings, Standing};

/// Every team's final place in a tournament
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report ranking -t 2022")]
struct FinalRanking {
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(FinalRanking);

#[derive(Default, Serialize)]
pub struct Place {
    pub rank: usize,
    pub team: Name,
    /// The tournament is not over. A final place has no such key.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    provisional: bool,
}

impl Report for FinalRanking {
    const NAME: &'static str = "ranking";
    const PLACE: usize = 12;
    const RIGHT: Right = Right::Read;
    type Answer = Vec<Place>;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn rests_on_own_rules(&self) -> bool {
        true
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let (places, doubts) = ranking(app, scope.single()?)?;
        doubts.into_iter().for_each(|doubt| app.notices.push(Planning::Ranking(doubt)));
        Ok(places)
    }

    fn page(&self, places: &Self::Answer, frame: Frame) -> Page {
        let is_provisional = places.iter().any(|place| place.provisional);
        let is_shared = places.windows(2).any(|pair| pair[0].rank == pair[1].rank);
        let row = |place: &Place| cells![place.rank, Cell::team(&place.team)];
        frame
            .titled(if is_provisional { "Provisional ranking" } else { "Final ranking" })
            .grid(Grid::new(&[">", "Team"], places.iter().map(row)), "No teams.")
            .lines(is_shared.then_some("Teams that no match splits share a place."))
    }

    fn csv(places: &Self::Answer) -> String {
        csv::rows(places)
    }
}

/// The places, best first, and whatever keeps them from being final and certain.
pub fn ranking(app: &mut App, info: &TournamentInfo) -> Result<(Vec<Place>, Vec<RankingDoubt>)> {
    let rules = app.rulebook()?.official(info)?;
    let mut tournament = app.load_one(info.clone(), &FactsNeeded::by([&*rules]).events)?;
    let look = |standing: Standing| (standing.places(), doubts(&standing));
    let (sets, doubts) = app.with_standing(&mut tournament, Settings::under(&rules), look)?;
    let is_open = |doubt: &RankingDoubt| {
        matches!(doubt, RankingDoubt::ToPlay { .. } | RankingDoubt::LevelTies { .. })
    };
    let (provisional, mut places) = (info.partial || doubts.iter().any(is_open), Vec::new());
    for set in sets {
        let rank = places.len() + 1;
        places.extend(set.into_iter().map(|team| Place { rank, team, provisional }));
    }
    Ok((places, doubts))
}

fn doubts(standing: &Standing) -> Vec<RankingDoubt> {
    let tournament = standing.plan.tournament;
    let to_play = tournament.matches.iter().filter(|game| game.status.is_pending()).count();
    let ties = standing.resolution.stages.iter().flat_map(|stage| &stage.ties);
    let level = ties.filter(|tie| tie.is_deadlocked).count();
    let unplaced = tournament.matches.len() - tournament.shape.fixtures().count();
    let mut titles = standing.titles();
    titles.retain(|title| title.is_main);
    let doubts = [
        (to_play > 0).then_some(RankingDoubt::ToPlay { matches: to_play }),
        (level > 0).then_some(RankingDoubt::LevelTies { ties: level }),
        (unplaced > 0).then_some(RankingDoubt::Unplaced {
            matches: unplaced,
            are_all: unplaced == tournament.matches.len(),
        }),
        match &titles[..] {
            [_, .., last] => Some(RankingDoubt::LastOfTitles { title: last.name.clone() }),
            _ => None,
        },
    ];
    doubts.into_iter().flatten().collect()
}
