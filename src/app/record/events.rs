//! Recording a goal, a card or a saved penalty.

use serde::Serialize;

use super::matches;
use crate::app::fans::mood::{self, OnNegative};
use crate::app::{App, NewNames};
use crate::error::{Error, Result};
use crate::fans::{Crowd, LiveGoal};
use crate::limits::{EVENTS_PER_MATCH, GOALS_PER_TEAM};
use crate::model::{StoredMatch, *};
use crate::notice::Recording;
use crate::present::events::EventView;
use crate::remedy::Remedy;
use crate::store::matches::Which;
use crate::store::{self, Selection};
use crate::text::prose::grouped;

/// Who did it, and in which match.
#[derive(Clone, Debug, Default)]
pub struct Actors {
    pub player: Option<Name>,
    /// The player's own team.
    pub team: Option<Name>,
    pub against: Option<Name>,
    pub match_id: Option<MatchId>,
    pub tournament: Option<String>,
    pub new_names: NewNames,
}

#[derive(Clone, Debug)]
pub struct NewEvent {
    pub actors: Actors,
    /// Its kind, time and details. The rest is worked out.
    pub facts: Event,
    /// Raise the score, even of a finished match.
    pub amend: bool,
    pub on_negative: OnNegative,
}

impl NewEvent {
    pub fn plain(actors: Actors, facts: Event) -> Self {
        Self { actors, facts, amend: false, on_negative: OnNegative::Stop }
    }
}

/// An event that was added, changed or removed, and the match as it now stands.
#[derive(Clone, Debug, Serialize)]
pub struct Recorded {
    #[serde(flatten)]
    pub event: EventView,
    pub home: Name,
    pub away: Name,
    pub home_goals: Option<u16>,
    pub away_goals: Option<u16>,
    pub status: Status,
    pub fans_changed: u64,
    pub fans: Vec<Crowd>,
    #[serde(skip)]
    pub scoreline: String,
}

impl Recorded {
    pub(in crate::app) fn new(
        event: EventView,
        game: &Match,
        fans_changed: u64,
        fans: Vec<Crowd>,
    ) -> Self {
        Self {
            event,
            home: game.teams.home.clone(),
            away: game.teams.away.clone(),
            home_goals: game.score.map(|score| score.home),
            away_goals: game.score.map(|score| score.away),
            status: game.status,
            fans_changed,
            fans,
            scoreline: game.scoreline(),
        }
    }
}

pub(in crate::app) fn live_goal(app: &App, game: &Match, goal: &Event) -> Result<LiveGoal> {
    let teams = app.teams.ids(game)?;
    Ok(LiveGoal {
        id: goal.id,
        counts_for: teams[goal.side],
        against: teams[goal.side.other()],
        scorer: goal.player.as_ref().filter(|_| !goal.is_own_goal()).map(|player| player.id),
        time: goal.time,
    })
}

pub(in crate::app) fn refuse_contradiction(event: &Event) -> Result<()> {
    event.contradiction().map_or(Ok(()), |why| Err(why.hint("correct or drop one of the two")))
}

pub async fn add(app: &mut App, request: NewEvent) -> Result<Recorded> {
    let NewEvent { actors, facts: mut event, amend, on_negative } = request;
    refuse_contradiction(&event)?;
    let (mut tournament, stored, side) = match actors.match_id {
        Some(id) => {
            let (tournament, stored) = app.find_match(id).await?;
            refuse_other_tournament(app, &actors, &tournament, id).await?;
            if !stored.game.has_both_teams() {
                return Err(matches::teams_unknown(&stored.game));
            }
            let side = side_in(app, &tournament, &stored.game, &actors).await?;
            let side =
                side.ok_or_else(|| Error::usage("the team is not known").hint(Remedy::GiveTeam))?;
            (tournament, stored, side)
        }
        None => current_match(app, &actors).await?,
    };
    let mut game = stored.game.clone();
    event.id = EventId(store::events::last_id(&mut app.db).await?.0 + 1);
    event.side = if event.is_own_goal() { side.other() } else { side };
    if let Some(name) = &actors.player {
        let teams = app.teams.ids(&game)?;
        let known = store::players::last_id(&mut app.db).await?;
        let player = app.player(name, teams[side], Some(&tournament), actors.new_names).await?;
        if player.id > known {
            app.warn_of_wrong_team(&player, &[teams[side.other()]]).await?;
        }
        event.position = Some(app.position_of(&player, &tournament).await?);
        event.player = Some(player.player());
    }
    warn_of_odd_time(app, &game, &event);
    warn_of_sent_off(app, &game, &event);
    if let Some((time, minutes)) =
        event.time.zip(tournament.minutes).filter(|(time, minutes)| time.minute() > *minutes)
    {
        app.notices.push(Recording::PastTheEnd { time, minutes });
    }

    if matches!(game.status, Status::Scheduled | Status::Postponed) {
        (game.status, game.score) = (Status::InPlay, game.score.or(Some(Score::default())));
    }
    if game.status == Status::Cancelled || game.status == Status::Awarded && event.is_goal() {
        return Err(Error::new(state(&game)).hint(Remedy::Reopen { game: game.id }));
    }
    if event.is_goal() {
        let names_one =
            actors.match_id.is_some() && !amend && game.unlisted_goals()[event.side] > 0;
        event.live = !names_one;
        if event.live {
            admit_goal(&mut game, event.side, amend)?;
        }
    } else {
        start_keeping(app, &mut tournament, &mut game, event.kind).await?;
    }
    if game.events.len() >= EVENTS_PER_MATCH {
        let limit = grouped(EVENTS_PER_MATCH);
        return Err(
            Error::new(format!("a match holds at most {limit} events")).hint("start another match")
        );
    }
    game.events.push(event.clone());
    game.sort_events();
    matches::save(app, &stored, &game).await?;

    let fans = match event.live {
        true => mood::cheer(app, &live_goal(app, &game, &event)?, on_negative).await?,
        false => vec![],
    };
    let changed = fans.iter().map(|crowd| crowd.fans).sum();
    Ok(Recorded::new(EventView::new(&tournament.slug, &game, &event), &game, changed, fans))
}

/// An id that leads outside the tournament in hand is more likely a slip than a wish.
pub(in crate::app) async fn refuse_other_tournament(
    app: &mut App,
    actors: &Actors,
    home: &TournamentInfo,
    id: MatchId,
) -> Result<()> {
    let Some(name) = &actors.tournament else { return Ok(()) };
    let named = app.find_tournament(name).await?;
    if named.id == home.id {
        return Ok(());
    }
    Err(Error::new(format!("match {id} is in {}, not in {}", home.slug, named.slug))
        .hint(Remedy::ChooseItsTournament { slug: home.slug.to_string() }))
}

fn warn_of_sent_off(app: &mut App, game: &Match, event: &Event) {
    let Some(name) = event.player_name() else { return };
    let sends_off = |(index, card): &(usize, &Event)| {
        card.player == event.player
            && card.time.is_some_and(|time| Some(time) < event.time)
            && (card.kind == EventKind::RedCard
                || card.kind == EventKind::Booking && game.is_second_booking(*index) == Some(true))
    };
    if let Some((_, card)) = game.events.iter().enumerate().find(sends_off) {
        app.notices.push(Recording::AlreadySentOff { player: name.clone(), card: card.id });
    }
}

fn state(game: &Match) -> String {
    format!("match {} ({}) is {}", game.id, game.scoreline(), game.status.in_words())
}

fn admit_goal(game: &mut Match, side: Side, amend: bool) -> Result<()> {
    if matches!(game.status, Status::Finished | Status::Abandoned) && !amend {
        return Err(Error::new(format!("{}, and this goal would raise its score", state(game)))
            .hint(Remedy::ConfirmAmending { game: game.id }));
    }
    raise_score(game, side)
}

pub(in crate::app) fn raise_score(game: &mut Match, side: Side) -> Result<()> {
    let score = game.score.get_or_insert_default();
    if score[side] >= GOALS_PER_TEAM {
        return Err(Error::new(format!("a team scores at most {GOALS_PER_TEAM} goals in a match"))
            .hint("finish this match and start another"));
    }
    score[side] += 1;
    Ok(())
}

pub(in crate::app) fn warn_of_odd_time(app: &mut App, game: &Match, event: &Event) {
    if let Some(minute @ 91..=99) =
        event.time.map(Clock::minute).filter(|_| !game.went_to_extra_time())
    {
        app.notices.push(Recording::MinuteInExtraTime { minute });
    }
}

/// The first card of a cup shows that its cards are being kept, so that a match without any had
/// none. Likewise for saves.
async fn start_keeping(
    app: &mut App,
    tournament: &mut TournamentInfo,
    game: &mut Match,
    kind: EventKind,
) -> Result<()> {
    if tournament.imported || tournament.records.covers(kind) {
        return Ok(());
    }
    let saves = kind == EventKind::PenaltySave;
    tournament.records = tournament.records.and(Records { cards: !saves, saves });
    game.records = game.records.and(tournament.records);
    store::tournaments::update(&mut app.db, tournament).await?;
    store::matches::set_records_of_typed(&mut app.db, tournament.id, tournament.records).await
}

/// The player's side in a known match, from whichever of team, opponent and player is given.
pub(in crate::app) async fn side_in(
    app: &mut App,
    tournament: &TournamentInfo,
    game: &Match,
    actors: &Actors,
) -> Result<Option<Side>> {
    let mut sides = Vec::new();
    for (name, is_opponent) in [(&actors.team, false), (&actors.against, true)] {
        let Some(team) = name else { continue };
        let side = matches::side_of(app, tournament, game, team).await?;
        sides.push(if is_opponent { side.other() } else { side });
    }
    match (sides.as_slice(), &actors.player) {
        (&[one, other], _) if one != other => Err(Match::against_itself(&game.teams[one])),
        ([side, ..], _) => Ok(Some(*side)),
        ([], None) => Ok(None),
        ([], Some(name)) => {
            let teams = app.teams.ids(game)?;
            match app.find_player(name, &[teams.home, teams.away], Some(tournament)).await {
                Ok(player) => Ok(game.teams.side_of(&app.teams.name(player.team))),
                Err(error) if error.kind == crate::error::ErrorKind::NotFound => Ok(None),
                Err(error) => Err(error),
            }
        }
    }
}

/// The two teams' match in play, else their next one, else a new one; and the player's side.
async fn current_match(
    app: &mut App,
    actors: &Actors,
) -> Result<(TournamentInfo, StoredMatch, Side)> {
    let tournament = app.write_target(actors.tournament.as_deref()).await?;
    let here = Selection::one(tournament.id);
    let against = actors.against.clone().ok_or_else(|| {
        Error::usage("the other team is needed").hint(Remedy::GiveOpponentOrMatch)
    })?;
    let team = match (&actors.team, &actors.player) {
        (Some(team), _) => team.clone(),
        (None, None) => {
            return Err(Error::usage("the team is needed").hint(Remedy::GiveTeamOrMatch));
        }
        (None, Some(name)) => {
            let opponent = app.find_team(&against, &here).await.ok();
            let found = app.find_player_facing(name, opponent, &tournament).await;
            app.teams.name(found.map_err(|error| error.hint(Remedy::GivePlayersTeam))?.team)
        }
    };
    let ids = app.teams_named(&[team, against], &here, actors.new_names).await?;
    let teams = Sides::new(app.teams.name(ids[0]), app.teams.name(ids[1]));
    let fresh = Match::between(teams.home.clone(), teams.away.clone())?;

    let between = Which::Of(&here, ids[0], Some(ids[1]));
    let meetings = store::matches::load(&mut app.db, &app.teams, between, EventKind::ALL).await?;
    let with = |status| meetings.iter().find(|stored| stored.game.status == status);
    let open = with(Status::InPlay).or(with(Status::Scheduled)).or(with(Status::Postponed));
    let over = meetings.iter().rev().find(|stored| stored.game.status.counts());
    let (home, away, slug) =
        (teams.home.to_string(), teams.away.to_string(), tournament.slug.to_string());
    let stored = match (open, over) {
        (Some(open), _) => open.clone(),
        (None, Some(StoredMatch { game, .. })) => {
            return Err(Error::new(format!(
                "{} is over, and they have no other match to play",
                game.scoreline()
            ))
            .hint(Remedy::AmendMatch { game: game.id })
            .hint(Remedy::AddRematch { home, away, slug }));
        }
        (None, None) if tournament.imported => {
            return Err(Error::new(format!(
                "{} has no match {}",
                tournament.slug,
                fresh.pairing()
            ))
            .hint(Remedy::AddToImported { home, away, slug }));
        }
        (None, None) => {
            let stored = matches::create(app, &tournament, fresh).await?;
            app.notices.push(Recording::StartedMatch { game: stored.game.clone().into() });
            stored
        }
    };
    let side = stored.game.teams.side_of(&teams.home).unwrap_or(Side::Home);
    Ok((tournament, stored, side))
}
