//! Who has to sit a match out.

use clap::Args;
use serde::Serialize;

use super::definition::{Frame, Report, of_team, register};
use crate::app::App;
use crate::app::arguments::{ScopeArgs, TeamArg};
use crate::app::scope::{Covering, Scope};
use crate::app::sharing::Right;
use crate::error::Result;
use crate::model::{EventKind, Match, MatchId, Name, PlayerId, Slug};
use crate::notice::Omission;
use crate::organise::suspensions::{Ban, Reason, bans};
use crate::present::cell::{Cell, Meaning, ToCell};
use crate::present::csv;
use crate::present::matches::Viewer;
use crate::present::message::{Help, Message};
use crate::present::page::{Grid, Page, cells};
use crate::text::prose::count;

/// The players who are banned, and the match that each misses
#[derive(Args)]
#[command(after_help = "Example:\n  tracker report suspensions --team Lions")]
struct Suspensions {
    /// Also the bans that have been served
    #[arg(long)]
    served: bool,
    #[command(flatten)]
    team: TeamArg,
    #[command(flatten)]
    scope: ScopeArgs,
}

register!(Suspensions);

#[derive(Default, Serialize)]
struct Suspension {
    tournament: Slug,
    player: Name,
    team: Name,
    reason: &'static str,
    earned_in: MatchId,
    /// `None` while the team has no further match.
    misses: Option<MatchId>,
    served: bool,
    #[serde(skip)]
    why: Cell,
    #[serde(skip)]
    player_id: Option<PlayerId>,
    #[serde(skip)]
    missed_match: Option<Cell>,
}

impl Report for Suspensions {
    const NAME: &'static str = "suspensions";
    const PLACE: usize = 11;
    const RIGHT: Right = Right::ReadNames;
    const GIVES_AWAY_TABLES: bool = false;
    type Answer = Vec<Suspension>;

    fn covering(&self) -> Covering {
        self.scope.covering()
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        let team = app.find_optional_team(self.team.team.as_ref(), &scope.selection)?;
        let team = team.map(|team| app.teams.name(team));
        let tournaments = app.load(scope, EventKind::CARDS)?;
        let played = || {
            tournaments
                .iter()
                .flat_map(|one| &one.matches)
                .filter(|game| game.status.events_count())
        };
        let unrecorded = played().filter(|game| !game.records.cards).count();
        if unrecorded > 0 {
            app.notices.push(Omission::Cards { unrecorded, matches: played().count() });
        }
        let is_wanted = |ban: &Ban| {
            (self.served || !ban.is_served()) && team.as_ref().is_none_or(|team| team == ban.team)
        };
        let mut all = Vec::new();
        for tournament in &tournaments {
            let viewer = Viewer::of(tournament);
            let in_words = |game: &Match| {
                let view = viewer.view(game.clone());
                Cell::new(
                    format!("{} (match {})", view.scoreline(), view.id),
                    Meaning::Match(view.id, view.headline()),
                )
            };
            for ban in bans(tournament).into_iter().filter(is_wanted) {
                let why = match ban.reason {
                    Reason::RedCard => "red card".into(),
                    Reason::SecondYellow => "second yellow".into(),
                    Reason::Bookings => count(tournament.info.ban_after.unwrap_or(0), "booking"),
                };
                all.push(Suspension {
                    tournament: tournament.info.slug.clone(),
                    player: ban.player.name.clone(),
                    team: ban.team.clone(),
                    reason: ban.reason.as_str(),
                    earned_in: ban.earned_in.id,
                    misses: ban.misses.map(|game| game.id),
                    served: ban.is_served(),
                    player_id: Some(ban.player.id),
                    why: Cell::new(
                        format!("{why}, in match {}", ban.earned_in.id),
                        Meaning::Match(
                            ban.earned_in.id,
                            format!("{why}, in {}", ban.earned_in.pairing()),
                        ),
                    ),
                    missed_match: ban.misses.map(in_words),
                });
            }
        }
        Ok(all)
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        let row = |ban: &Suspension| {
            cells![
                Cell::of((!frame.scope.is_single()).then_some(&ban.tournament), Cell::tournament),
                Cell::player(Some(&ban.player), ban.player_id),
                Cell::team_in(&ban.team, &ban.tournament),
                ban.why,
                ban.missed_match.clone().unwrap_or("the next match, if there is one".to_cell()),
                if ban.served { "served" } else { "" }
            ]
        };
        let grid =
            Grid::new(&["Tournament", "Player", "Team", "For", "Misses", ""], all.iter().map(row));
        let help =
            Help::in_terminal("`tracker tournament edit SLUG --ban-after N` counts bookings too");
        let has_no_limit = frame.scope.tournaments.iter().all(|info| info.ban_after.is_none());
        let basis =
            Message::new("Only sendings-off count, as one match each").with("; ", help).then(".");
        frame
            .titled(&of_team("Suspensions", self.team.team.as_ref()))
            .grid(grid, "Nobody is banned.")
            .lines(has_no_limit.then_some(basis))
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}
