//! Cards, by team or by player.

use foldhash::HashMap;
use serde::Serialize;

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::App;
use crate::app::arguments::RankingArgs;
use crate::app::lineage::Subject;
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{EventKind, Name, PlayerId, Side};
use crate::notice::Omission;
use crate::present::cell::Cell;
use crate::present::page::{Page, cells};
use crate::present::ranking::Ranking;
use crate::sorting::Sorting;
use crate::standings::offences;
use crate::store::matches::{self, Which};

/// Cards and fair-play points, worst first
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report discipline --players -t 2022")]
struct Discipline {
    /// Rank players, not teams
    #[arg(long)]
    players: bool,
    #[command(flatten)]
    args: RankingArgs,
}

register!(Discipline);

impl Report for Discipline {
    const NAME: &'static str = "discipline";
    const PLACE: usize = 10;
    const RIGHT: Right = Right::ReadNames;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = Ranking<Conduct>;

    fn covering(&self) -> Covering {
        self.args.covering()
    }

    fn subject(&self) -> Option<Subject<'_>> {
        Some(self.args.subject(!self.players))
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let rows = discipline(app, scope, self.args.team(), self.players)?;
        Ok(Ranking::new(rows, |row| row.fair_play, self.args.limit()))
    }

    fn page(&self, ranking: &Self::Answer, frame: Frame) -> Page {
        let headings =
            ["Player", "Team", ">Yellow", "~>Second yellow", ">Direct red", ">Fair play"];
        ranking.onto(frame.titled("Discipline"), frame.is_screen, &headings, |r| {
            cells![
                Cell::player(r.player.as_ref(), r.player_id),
                Cell::team(&r.team),
                r.yellow,
                r.second_yellow,
                r.red,
                r.fair_play
            ]
        })
    }

    fn csv(ranking: &Self::Answer) -> String {
        ranking.csv()
    }
}

#[derive(Clone, Debug, Default, Serialize)]
struct Conduct {
    /// `None` in a ranking of teams.
    player: Option<Name>,
    #[serde(skip)]
    player_id: Option<PlayerId>,
    team: Name,
    /// Second yellows included.
    yellow: u32,
    second_yellow: u32,
    red: u32,
    fair_play: i64,
}

/// Worst first. A team with no match whose cards are known is left out, not shown as clean.
fn discipline(
    app: &mut App,
    scope: &Scope,
    team: Option<&Name>,
    by_player: bool,
) -> Result<Vec<Conduct>> {
    let team = app.lineage(team, scope)?;
    let which = Which::OfAny(&scope.selection, &team.ids);
    let mut games = matches::load(&mut app.db, &app.teams, which, EventKind::CARDS)?;
    games.retain(|stored| !stored.game.is_friendly());
    // A card stands whatever becomes of its match.
    games.retain(|stored| stored.game.status.events_count() || !stored.game.events.is_empty());

    let mut rows = HashMap::<(Name, Option<PlayerId>), Conduct>::default();
    for game in games.iter().map(|stored| &stored.game) {
        for side in Side::BOTH {
            if !team.includes(&game.teams[side]) {
                continue;
            }
            let team = scope.counted_as(&game.teams[side]);
            let blank = || Conduct { team: team.clone(), ..Conduct::default() };
            if game.records.cards && !by_player {
                rows.entry((team.clone(), None)).or_insert_with(blank);
            }
            for offence in offences(game, side) {
                if by_player && offence.player.is_none() {
                    continue;
                }
                let player = offence.player.filter(|_| by_player);
                let row = rows
                    .entry((team.clone(), player.map(|player| player.id)))
                    .or_insert_with(blank);
                row.player = player.map(|player| player.name.clone());
                row.player_id = player.map(|player| player.id);
                row.yellow += offence.yellows;
                row.second_yellow += u32::from(offence.yellows > 1);
                row.red += u32::from(offence.red);
                row.fair_play += offence.fair_play();
            }
        }
    }
    let unrecorded = games.iter().filter(|stored| !stored.game.records.cards).count();
    if unrecorded > 0 {
        app.notices.push(Omission::Cards { unrecorded, matches: games.len() });
    }
    let mut rows: Vec<Conduct> = rows.into_values().collect();
    rows.order_by_cached_key(|row| {
        (row.fair_play, row.player.as_ref().map(Name::key), row.team.key(), row.yellow)
    });
    Ok(rows)
}
