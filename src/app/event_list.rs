//! Goals, cards and saves as they are listed.

use serde::Serialize;

use super::App;
use super::scope::Scope;
use crate::error::Result;
use crate::model::{
    Clock, Date, Distance, Event, EventId, EventKind, Match, MatchId, Name, Slug, Zone,
};
use crate::store::matches::{self, Which};
use crate::text::prose::count;

#[derive(Clone, Debug, Default, Serialize)]
pub struct EventView {
    pub id: EventId,
    #[serde(rename = "match")]
    pub match_id: MatchId,
    pub player: Option<Name>,
    /// The player's own team.
    pub team: Name,
    pub against: Name,
    pub counts_for: Name,
    pub minute: Option<u8>,
    pub added: Option<u8>,
    pub penalty: Option<bool>,
    pub own_goal: Option<bool>,
    pub distance_m: Option<Distance>,
    pub zone: Option<Zone>,
    pub event: &'static str,
    pub tournament: Slug,
    pub date: Option<Date>,
    #[serde(skip)]
    pub time: Option<Clock>,
    /// `penalty`, `second booking`: what else there is to say, in words.
    #[serde(skip)]
    pub details: String,
}

impl EventView {
    pub(super) fn new(tournament: &Slug, game: &Match, event: &Event) -> Self {
        let index = game.events.iter().position(|other| other.id == event.id);
        let sent_off = event.kind == EventKind::Booking
            && index.and_then(|at| game.is_second_booking(at)) == Some(true);
        Self {
            id: event.id,
            match_id: game.id,
            player: event.player_name().cloned(),
            team: game.teams[event.player_side()].clone(),
            against: game.teams[event.player_side().other()].clone(),
            counts_for: game.teams[event.side].clone(),
            minute: event.time.map(Clock::minute),
            added: event.time.and_then(Clock::added),
            penalty: event.penalty,
            own_goal: event.own_goal,
            distance_m: event.distance,
            zone: event.zone,
            event: event.kind.as_str(),
            tournament: tournament.clone(),
            date: game.date,
            time: event.time,
            details: match event.kind {
                EventKind::Goal => event.details(),
                _ if sent_off => "second booking, sent off".into(),
                other => other.noun().into(),
            },
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// Events that count for this team.
    pub team: Option<Name>,
    pub player: Option<Name>,
    pub match_id: Option<MatchId>,
}

pub async fn list(
    app: &mut App,
    scope: &Scope,
    kinds: &[EventKind],
    filter: &Filter,
) -> Result<Vec<EventView>> {
    let team = app.find_optional_team(filter.team.as_ref(), &scope.selection).await?;
    let in_hand = scope.tournaments.first().filter(|_| scope.is_single());
    let player = match &filter.player {
        Some(name) => Some(app.find_player(name, team.as_slice(), in_hand).await?.id),
        None => None,
    };
    if let Some(player) = player {
        app.suggest_fuller_name(player).await?;
    }
    let which = match (filter.match_id, team) {
        (Some(id), _) => Which::Id(id),
        (None, Some(team)) => Which::Of(&scope.selection, team, None),
        (None, None) => Which::In(&scope.selection),
    };
    let (team, slugs) = (team.map(|team| app.teams.name(team)), scope.slugs());
    let (mut views, mut unlisted) = (Vec::new(), 0);
    for stored in matches::load(&mut app.db, &app.teams, which, kinds).await? {
        let (game, Some(slug)) = (&stored.game, slugs.get(&stored.tournament)) else { continue };
        let wanted = |side| team.as_ref().is_none_or(|team| game.teams[side] == *team);
        let by_player =
            |event: &Event| player.is_none() || event.player.as_ref().map(|p| p.id) == player;
        let events = game.events.iter().filter(|event| wanted(event.side) && by_player(event));
        views.extend(events.map(|event| EventView::new(slug, game, event)));
        let sides = crate::model::Side::BOTH
            .into_iter()
            .filter(|&side| wanted(side) && game.status.events_count());
        unlisted += sides.map(|side| usize::from(game.unlisted_goals()[side])).sum::<usize>();
    }
    if unlisted > 0 && kinds.contains(&EventKind::Goal) {
        app.notices
            .note(format!("not listed: {} known only from the score", count(unlisted, "goal")));
    }
    Ok(views)
}
