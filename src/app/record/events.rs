//! Recording a goal, a card or a saved penalty.

use serde::Serialize;

use super::event_place::{current_match, refuse_other_tournament, side_in};
use super::matches;
use crate::app::fans::mood::{self, OnNegative};
use crate::app::sharing::Right;
use crate::app::{App, NewNames};
use crate::error::{Error, ErrorKind, Result};
use crate::fans::{Crowd, LiveGoal};
use crate::limits::{EVENTS_PER_MATCH, GOALS_PER_TEAM};
use crate::model::*;
use crate::notice::Recording;
use crate::organise::suspensions::{Ban, bans};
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
    pub game: Match,
    #[serde(skip)]
    pub facts: Event,
}

impl Recorded {
    pub(in crate::app) fn new(
        tournament: &Slug,
        game: &Match,
        event: &Event,
        fans_changed: u64,
        fans: Vec<Crowd>,
    ) -> Self {
        Self {
            event: EventView::new(tournament, game, event),
            home: game.teams.home.clone(),
            away: game.teams.away.clone(),
            home_goals: game.score.map(|score| score.home),
            away_goals: game.score.map(|score| score.away),
            status: game.status,
            fans_changed,
            fans,
            game: game.clone(),
            facts: event.clone(),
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
        halves: game.halves,
    })
}

pub(in crate::app) fn refuse_contradiction(event: &Event) -> Result<()> {
    event.contradiction().map_or(Ok(()), |why| Err(why.hint("correct or drop one of the two")))
}

pub(in crate::app) fn add(app: &mut App, request: NewEvent) -> Result<Recorded> {
    let NewEvent { actors, facts: mut event, amend, on_negative } = request;
    refuse_contradiction(&event)?;
    let (mut tournament, stored, side) = match actors.match_id {
        Some(id) => {
            let (tournament, stored) = app.find_match(id)?;
            refuse_other_tournament(app, &actors, &tournament, id)?;
            if !stored.game.has_both_teams() {
                return Err(matches::teams_unknown(&stored.game));
            }
            let side = side_in(app, &tournament, &stored.game, &actors)?;
            let side = side.ok_or_else(|| {
                let stranger = |name| {
                    format!(
                        ": no {name} is known for either side of match {id}, {}",
                        stored.game.pairing()
                    )
                };
                let why = actors.player.as_ref().map(stranger).unwrap_or_default();
                Error::usage(format!("the team is not known{why}")).hint(Remedy::GiveTeam)
            })?;
            (tournament, stored, side)
        }
        None => {
            // It could start a match between any two teams.
            app.visitor.require(Right::Own)?;
            current_match(app, &actors, event.kind)?
        }
    };
    app.visitor.require_changing(&stored.game)?;
    let mut game = stored.game.clone();
    refuse_time(&game, &event)?;
    if event.is_goal() || game.status == Status::Cancelled {
        matches::refuse_walkover(&tournament, &game)?;
    }
    event.id = EventId(store::events::last_id(&mut app.db)?.0 + 1);
    event.side = if event.is_own_goal() { side.other() } else { side };
    if let Some(name) = &actors.player {
        let teams = app.teams.ids(&game)?;
        let known = store::players::last_id(&mut app.db)?;
        let player = app.player(name, teams[side], Some(&tournament), actors.new_names)?;
        if player.id > known {
            app.warn_of_wrong_team(&player, &[teams[side.other()]])?;
        }
        event.position = Some(app.position_of(&player, &tournament)?);
        event.player = Some(player.player());
    }
    warn_of_odd_time(app, &game, &event);
    warn_of_sent_off(app, &game, &event);

    if matches!(game.status, Status::Scheduled | Status::Postponed) {
        (game.status, game.score) = (Status::InPlay, game.score.or(Some(Score::default())));
        game.set_aside = None;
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
        start_keeping(app, &mut tournament, &mut game, event.kind)?;
    }
    if game.events.len() >= EVENTS_PER_MATCH {
        let limit = grouped(EVENTS_PER_MATCH);
        return Err(
            Error::new(format!("a match holds at most {limit} events")).hint("start another match")
        );
    }
    game.events.push(event.clone());
    game.sort_events();
    matches::save(app, &stored, &game)?;
    warn_of_ban(app, &tournament, &game, &event)?;

    let fans = match event.live {
        true => mood::cheer(app, &live_goal(app, &game, &event)?, on_negative)?,
        false => vec![],
    };
    let changed = fans.iter().map(|crowd| crowd.fans).sum();
    Ok(Recorded::new(&tournament.slug, &game, &event, changed, fans))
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
    let full_time = game.halves.full_time();
    let is_just_over = |minute: &u8| {
        (full_time + 1..full_time + 10).contains(minute) && !game.went_to_extra_time()
    };
    if let Some(minute) = event.time.map(Clock::minute).filter(is_just_over) {
        app.notices.push(Recording::MinuteInExtraTime { minute, full_time });
    }
}

pub(in crate::app) fn refuse_time(game: &Match, event: &Event) -> Result<()> {
    let checked = event.time.map(|time| time.within(game.halves)).transpose();
    checked.map(drop).map_err(|error| error.of_kind(ErrorKind::Usage).hint(Remedy::CorrectMinute))
}

fn warn_of_ban(app: &mut App, info: &TournamentInfo, game: &Match, event: &Event) -> Result<()> {
    let Some(player) = event.player.as_ref().filter(|_| info.records.cards || game.records.cards)
    else {
        return Ok(());
    };
    let (here, team) = (Selection::one(info.id), app.teams.id(&game.teams[event.player_side()])?);
    let own = store::matches::load(
        &mut app.db,
        &app.teams,
        Which::Of(&here, team, None),
        EventKind::CARDS,
    )?;
    let is_theirs = |card: &Event| card.player.as_ref() == Some(player);
    if !own.iter().any(|other| other.game.id != game.id && other.game.events.iter().any(is_theirs))
    {
        return Ok(());
    }
    let tournament = Tournament {
        info: info.clone(),
        shape: app.shape_of(info.id)?,
        matches: own.into_iter().map(|stored| stored.game).collect(),
        ..Tournament::default()
    };
    let is_broken =
        |ban: &Ban| ban.player == player && ban.misses.is_some_and(|missed| missed.id == game.id);
    if let Some(ban) = bans(&tournament).into_iter().find(is_broken) {
        app.notices.push(Recording::Banned {
            player: player.name.clone(),
            earned_in: ban.earned_in.clone().into(),
        });
    }
    Ok(())
}

/// The first card of a cup shows that its cards are being kept, so that a match without any had
/// none. Likewise for saves.
fn start_keeping(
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
    store::tournaments::update(&mut app.db, tournament)?;
    store::matches::set_records_of_typed(&mut app.db, tournament.id, tournament.records)
}
