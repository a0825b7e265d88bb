//! Goals, cards and saves as they are listed.

use clap::Args;

use super::definition::{Frame, Report, register};
use crate::app::arguments::{ScopeArgs, parsed};
use crate::app::scope::{Covering, Scope};
use crate::app::{Access, App};
use crate::error::{Error, Result};
use crate::model::{Event, EventKind, MatchId, Name};
use crate::notice::Omission;
use crate::present::csv;
use crate::present::events::{EventView, grid};
use crate::present::page::Page;
use crate::remedy::Remedy;
use crate::store::matches::{self, Which};

/// List goals
#[derive(Args)]
#[command(after_help = "Example:\n  tracker goal list --player Messi -t 2022")]
struct Goals {
    #[command(flatten)]
    filter: Filter,
}

register!(Goals);

impl Report for Goals {
    const NAME: &'static str = "goal-list";
    const COMMAND: (&'static str, &'static str) = ("goal", "list");
    const PLACE: usize = 1;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<EventView>;

    fn covering(&self) -> Covering {
        self.filter.covering()
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        list(app, scope, &[EventKind::Goal], &self.filter)
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        frame.titled("Goals").grid(grid(all), "None recorded.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}

/// List cards
#[derive(Args)]
#[command(after_help = "Example:\n  tracker card list --match 7")]
struct Cards {
    #[command(flatten)]
    filter: Filter,
}

register!(Cards);

impl Report for Cards {
    const NAME: &'static str = "card-list";
    const COMMAND: (&'static str, &'static str) = ("card", "list");
    const PLACE: usize = 1;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<EventView>;

    fn covering(&self) -> Covering {
        self.filter.covering()
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        list(app, scope, EventKind::CARDS, &self.filter)
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        frame.titled("Cards").grid(grid(all), "None recorded.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}

/// List saved penalties
#[derive(Args)]
#[command(after_help = "Example:\n  tracker save list --team Mexico")]
struct Saves {
    #[command(flatten)]
    filter: Filter,
}

register!(Saves);

impl Report for Saves {
    const NAME: &'static str = "save-list";
    const COMMAND: (&'static str, &'static str) = ("save", "list");
    const PLACE: usize = 1;
    const ACCESS: Access = Access::Browse;
    type Answer = Vec<EventView>;

    fn covering(&self) -> Covering {
        self.filter.covering()
    }

    fn answer(&self, app: &mut App, scope: &Scope) -> Result<Self::Answer> {
        list(app, scope, &[EventKind::PenaltySave], &self.filter)
    }

    fn page(&self, all: &Self::Answer, frame: Frame) -> Page {
        frame.titled("Saved penalties").grid(grid(all), "None recorded.")
    }

    fn csv(all: &Self::Answer) -> String {
        csv::rows(all)
    }
}

#[derive(Args)]
struct Filter {
    /// Only those that count for this team
    #[arg(long, value_parser = parsed::<Name>)]
    team: Option<Name>,
    /// Only this player's
    #[arg(long, value_parser = parsed::<Name>)]
    player: Option<Name>,
    /// Only this match's
    #[arg(long = "match", value_name = "ID")]
    match_id: Option<MatchId>,
    #[command(flatten)]
    scope: ScopeArgs,
}

impl Filter {
    fn covering(&self) -> Covering {
        self.match_id.map_or_else(|| self.scope.covering(), Covering::Match)
    }
}

fn list(
    app: &mut App,
    scope: &Scope,
    kinds: &[EventKind],
    filter: &Filter,
) -> Result<Vec<EventView>> {
    if let Some(id) = filter.match_id {
        let (home, named) =
            (&scope.tournaments[0], app.scope(&filter.scope.or(Covering::Match(id)))?);
        if !named.tournaments.contains(home) {
            return Err(Error::new(format!(
                "match {id} is in {}, not in {}",
                app.called(home),
                named.label
            ))
            .hint(Remedy::ChooseItsTournament { slug: home.slug.to_string() }));
        }
    }
    let team = app.find_optional_team(filter.team.as_ref(), &scope.selection)?;
    let in_hand = scope.tournaments.first().filter(|_| scope.is_single());
    let players = match &filter.player {
        Some(name) => Some(app.find_players(name, team.as_slice(), in_hand)?),
        None => None,
    };
    for &player in players.iter().flatten() {
        app.suggest_fuller_name(player)?;
    }
    let which = match (filter.match_id, team) {
        (Some(id), _) => Which::Id(id),
        (None, Some(team)) => Which::Of(&scope.selection, team, None),
        (None, None) => Which::In(&scope.selection),
    };
    let (team, slugs) = (team.map(|team| app.teams.name(team)), scope.slugs());
    let (mut views, mut unlisted) = (Vec::new(), 0);
    for stored in matches::load(&mut app.db, &app.teams, which, kinds)? {
        let (game, Some(slug)) = (&stored.game, slugs.get(&stored.tournament)) else { continue };
        let wanted = |side| team.as_ref().is_none_or(|team| game.teams[side] == *team);
        let by_player = |event: &Event| {
            players.as_ref().is_none_or(|ids| {
                event.player.as_ref().is_some_and(|player| ids.contains(&player.id))
            })
        };
        let events = game.events.iter().filter(|event| wanted(event.side) && by_player(event));
        views.extend(events.map(|event| EventView::new(slug, game, event)));
        let sides = crate::model::Side::BOTH
            .into_iter()
            .filter(|&side| wanted(side) && game.status.events_count());
        unlisted += sides.map(|side| usize::from(game.unlisted_goals()[side])).sum::<usize>();
    }
    if unlisted > 0 && kinds.contains(&EventKind::Goal) {
        app.notices.push(Omission::UnlistedGoals { goals: unlisted });
    }
    Ok(views)
}
