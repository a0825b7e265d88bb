//! Adding, changing, removing and listing matches.

use serde::Serialize;

use super::fixtures::{
    recognise_slots, refuse_result_beside_fixture, stands_in_for, warn_of_second_group,
};
use super::match_edit::MatchEdit;
use super::shootouts::{Lead, lead_before_shootout, warn_of_idle_shootouts};
use crate::app::fans::mood;
use crate::app::organise::{overlaps, stages};
use crate::app::scope::Scope;
use crate::app::{App, NewNames};
use crate::error::{Error, Result};
use crate::model::{StoredMatch, *};
use crate::notice::Recording;
use crate::present::matches::{MatchView, Viewer, lead};
use crate::remedy::Remedy;
use crate::sorting::Sorting;
use crate::standings::{Settings, Standing};
use crate::store::matches::{self, Which};
use crate::store::{Selection, claims, shapes, withdrawals};

/// Every change that a user makes to a match goes through here, so that imports can spare it.
pub(in crate::app) fn save(app: &mut App, stored: &StoredMatch, game: &Match) -> Result<()> {
    if game.has_begun() && !game.has_both_teams() {
        return Err(teams_unknown(game));
    }
    let mut game = game.clone();
    // Any late event already shows extra time; the flag only speaks where none does.
    if game.extra_time == Some(false) && game.went_to_extra_time() {
        game.extra_time = None;
    }
    store(app, stored, &game)?;
    // A match in play settles nothing, which keeps recording its goals quick.
    if (stored.game.status, game.status) != (Status::InPlay, Status::InPlay) {
        app.touch(stored.tournament);
    }
    if game.score != stored.game.score && (game.shootout.is_some() || game.status != Status::InPlay)
    {
        recheck_shootouts(app, stored.tournament, &game)?;
    }
    Ok(())
}

/// The bare write, for a caller that reshapes once several matches are as they should be.
pub(in crate::app) fn store(app: &mut App, stored: &StoredMatch, game: &Match) -> Result<()> {
    claims::preserve(&mut app.db, stored)?;
    matches::update(&mut app.db, &app.teams, &stored.game, game)
}

/// Those of a match that has changed or gone, and of any other leg of its tie.
fn recheck_shootouts(app: &mut App, tournament: TournamentId, game: &Match) -> Result<()> {
    let tournament = app.reshape_one(tournament)?.tournament;
    let is_of_its_tie = |other: &Match| {
        other.teams.unordered() == game.teams.unordered() && other.phase.same_place(&game.phase)
    };
    warn_of_idle_shootouts(app, &tournament, is_of_its_tie);
    Ok(())
}

pub(in crate::app) fn teams_unknown(game: &Match) -> Error {
    Error::new(format!(
        "the teams of match {} are not known yet: it is {}",
        game.id,
        game.pairing()
    ))
    .hint("record the results that it waits for; if it waits for none, add it with its teams and stage")
}

pub(in crate::app) fn create(
    app: &mut App,
    tournament: &TournamentInfo,
    mut game: Match,
) -> Result<StoredMatch> {
    if game.phase == Phase::default() && game.has_both_teams() && !game.is_friendly() {
        game.phase = unstated_phase(app, tournament, &game)?;
    }
    Ok(create_all(app, tournament, vec![game])?.swap_remove(0))
}

pub(in crate::app) fn create_all(
    app: &mut App,
    tournament: &TournamentInfo,
    games: Vec<Match>,
) -> Result<Vec<StoredMatch>> {
    let ids = matches::last_id(&mut app.db)?.0 + 1..;
    let stored = |(id, game)| StoredMatch {
        tournament: tournament.id,
        sole_source: None,
        game: Match {
            id: MatchId(id),
            records: tournament.records,
            halves: tournament.halves(),
            ..game
        },
    };
    let all: Vec<StoredMatch> = ids.zip(games).map(stored).collect();
    matches::insert_all(&mut app.db, &app.teams, &all)?;
    app.touch(tournament.id);
    Ok(all)
}

/// Two teams of one group who have not met there are taken to meet there.
fn unstated_phase(app: &mut App, tournament: &TournamentInfo, game: &Match) -> Result<Phase> {
    let others =
        matches::load(&mut app.db, &app.teams, Which::In(&Selection::one(tournament.id)), &[])?;
    let grouped: Vec<&Match> = others
        .iter()
        .map(|stored| &stored.game)
        .filter(|game| game.phase.group.is_some() && !game.is_friendly())
        .collect();
    let phase_of = |team| {
        grouped
            .iter()
            .rev()
            .find(|other| other.teams.side_of(team).is_some())
            .map(|other| &other.phase)
    };
    let have_met = grouped.iter().any(|other| other.teams.unordered() == game.teams.unordered());
    match (phase_of(&game.teams.home), phase_of(&game.teams.away)) {
        (Some(one), Some(other)) if one.same_place(other) && !have_met => {
            return Ok(Phase { kind: None, ..one.clone() });
        }
        // Reshaping finds its place in a declared competition, or says that it has none.
        _ if grouped.is_empty() || app.shape_of(tournament.id)?.is_declared() => {}
        _ => app.notices.push(Recording::NoStage { game: game.clone().into() }),
    }
    Ok(Phase::default())
}

/// Reshapes the tournament around a match that was just stored, and judges the match in its place.
fn reshape_and_judge(
    app: &mut App,
    tournament: TournamentId,
    game: Match,
    edit: &MatchEdit,
    before: &Shape,
) -> Result<MatchView> {
    if edit.kind.is_some() {
        stages::follow_kind_of(app, tournament, &game)?;
    }
    let mut tournament = app.reshape_one(tournament)?.tournament;
    if let (Some(Some(_)), Some(Lead { aggregate })) =
        (edit.shootout, lead_before_shootout(&tournament, &game))
    {
        let score = lead(&game, aggregate);
        return Err(Error::new(format!("{score} is not a draw, so it has no shoot-out"))
            .hint("correct the score or leave the shoot-out out; a second leg needs its first leg entered"));
    }
    stages::note_changes(app, before, &tournament.shape);
    if edit.touches_timetable() {
        overlaps::warn_about(app, &tournament, game.id)?;
    }
    // Reshaping may have filled its slots, or made it a walkover.
    let reshaped = tournament.all_matches().find(|stored| stored.id == game.id);
    let game =
        reshaped.map_or(game.clone(), |stored| Match { events: game.events, ..stored.clone() });
    let view = Viewer::of(&tournament).view(game);
    if edit.shootout.flatten().is_some() && view.leg == Some(1) {
        app.notices.push(Recording::ShootoutInFirstLeg { game: view.id });
    }
    if let Some(tie) = view.placing.tie.filter(|_| view.status == Status::Finished) {
        let rules = app.rulebook()?.official(&tournament.info)?;
        let is_deadlocked =
            |standing: Standing| standing.resolution.tie(tie).is_some_and(|tie| tie.is_deadlocked);
        if app.with_standing(&mut tournament, Settings::under(&rules), is_deadlocked)? {
            app.notices.push(Recording::LevelTie { game: view.id });
        }
    }
    Ok(view)
}

pub(in crate::app) fn add(
    app: &mut App,
    info: TournamentInfo,
    teams: [Name; 2],
    edit: &MatchEdit,
    new: NewNames,
) -> Result<MatchView> {
    let known = app.load_one(info.clone(), &[])?;
    let [home, away] = teams;
    let mut game = Match { teams: Sides::new(home, away), ..Match::default() };
    edit.apply(&mut game, &known.shape)?;
    if new == NewNames::Checked {
        recognise_slots(app, &known, &mut game)?;
    }
    let names: Vec<Name> = game.known_teams().cloned().collect();
    let mut ids = app.teams_named(&names, &Selection::one(info.id), new)?.into_iter();
    for side in Side::BOTH.into_iter().filter(|&side| game.placeholders[side].is_none()) {
        game.teams[side] = ids.next().map(|id| app.teams.name(id)).unwrap_or_default();
    }
    if game.has_both_teams() && game.teams.home == game.teams.away {
        return Err(Match::against_itself(&game.teams.home));
    }
    if game.is_friendly() {
        refuse_friendly_of_slots(&game)?;
        let game = create(app, &info, game)?.game;
        return reshape_and_judge(app, info.id, game, edit, &known.shape);
    }
    if let Some(open) = known.matches.iter().find(|open| stands_in_for(open, &game, &known)) {
        let (_, stored) = app.find_match(open.id)?;
        let mut named = Match { teams: game.teams, ..stored.game.clone() };
        if !open.has_both_teams() {
            named.placeholders = Sides::default();
        }
        edit.apply(&mut named, &known.shape)?;
        save(app, &stored, &named)?;
        app.notices.push(Recording::TookOpenMatch { game: open.id });
        return reshape_and_judge(app, info.id, named, edit, &known.shape);
    }
    if new == NewNames::Checked {
        refuse_result_beside_fixture(app, &known, &game)?;
    }
    warn_of_second_group(app, &known, &game);
    let game = create(app, &info, game)?.game;
    reshape_and_judge(app, info.id, game, edit, &known.shape)
}

pub(in crate::app) fn edit(app: &mut App, id: MatchId, edit: &MatchEdit) -> Result<MatchView> {
    let (tournament, stored) = app.find_match(id)?;
    let shape = app.shape_of(tournament.id)?;
    if edit.touches_result() {
        refuse_walkover(&tournament, &stored.game)?;
    }
    let mut game = stored.game.clone();
    edit.apply(&mut game, &shape)?;
    if game.is_friendly() && !stored.game.is_friendly() {
        game.undo_walkover();
        refuse_friendly_of_slots(&game)?;
    }
    if game.status.is_pending() && !stored.game.status.is_pending() && !game.is_friendly() {
        refuse_reopening_for_withdrawn(app, &tournament, &stored.game)?;
    }
    let shape = follow_move(app, tournament.id, shape, &stored.game, &mut game)?;
    match (stored.game.set_aside, game.set_aside) {
        (None, Some(_)) => {
            app.notices.push(Recording::ResultSetAside { game: stored.game.clone().into() })
        }
        (Some(_), None) if edit.score.is_none() => {
            app.notices.push(Recording::ResultRestored { game: game.clone().into() })
        }
        _ => {}
    }
    if stored.game.status == Status::Awarded && game.status != Status::Awarded {
        app.notices.push(Recording::AwardWithdrawn { game: stored.game.clone().into() });
    }
    save(app, &stored, &game)?;
    reshape_and_judge(app, tournament.id, game, edit, &shape)
}

fn refuse_friendly_of_slots(game: &Match) -> Result<()> {
    if game.has_both_teams() {
        return Ok(());
    }
    Err(Error::new(format!("{} cannot be a friendly, as its teams are not known", game.pairing()))
        .hint("name both teams of a friendly"))
}

/// A withdrawn team's match that is opened again would be awarded to its opponent at once.
fn refuse_reopening_for_withdrawn(
    app: &mut App,
    tournament: &TournamentInfo,
    game: &Match,
) -> Result<()> {
    let all = withdrawals::list(&mut app.db, &app.teams, &Selection::one(tournament.id))?;
    let Some((_, gone)) =
        all.into_iter().find(|(_, gone)| game.teams.side_of(&gone.team).is_some())
    else {
        return Ok(());
    };
    let (slug, team) = (tournament.slug.to_string(), gone.team.to_string());
    Err(Error::new(format!(
        "match {} ({}) cannot be reopened: {team} withdrew",
        game.id,
        game.scoreline()
    ))
    .hint(Remedy::Reinstate { slug, team })
    .hint("or correct its score without reopening it"))
}

/// A match leaves its declared group or tie only when the user moves it. A new name for the only
/// match of a declared stage renames that stage. Returns the shape as it then is.
fn follow_move(
    app: &mut App,
    tournament: TournamentId,
    mut shape: Shape,
    old: &Match,
    game: &mut Match,
) -> Result<Shape> {
    let is_play_off = |game: &Match| game.phase.kind == Some(MatchKind::PlayOff);
    let has_moved = !old.phase.same_place(&game.phase) || is_play_off(old) != is_play_off(game);
    let from = shape.stage_of_each_match().get(&game.id).copied();
    let Some(from) = from.filter(|&from| has_moved && !shape.stages[from].is_guessed()) else {
        return Ok(shape);
    };
    let is_new_name =
        shape.position_of(game.phase.stage.as_ref(), 0).is_none() && game.phase.group.is_none();
    if is_new_name && !game.is_friendly() && shape.stages[from].fixtures().count() == 1 {
        shape.stages[from].chosen.name =
            std::mem::replace(&mut game.phase, old.phase.clone()).stage;
        app.save_shape(tournament, shape.clone())?;
    } else {
        shapes::unplace(&mut app.db, game.id)?;
    }
    Ok(shape)
}

/// Its result follows from other facts, so it is those that must change.
pub(super) fn refuse_walkover(tournament: &TournamentInfo, game: &Match) -> Result<()> {
    let Some(Forfeit { by, cause }) = game.forfeit.filter(|_| game.is_walkover()) else {
        return Ok(());
    };
    let refusal = |why| {
        Error::new(format!("match {} ({}) is not to be played: {why}", game.id, game.pairing()))
    };
    Err(if cause == ForfeitCause::Withdrawal {
        let team = game.teams[by.present().map_or(Side::Home, Side::other)].to_string();
        refusal(format!("{team} withdrew"))
            .hint(Remedy::Reinstate { slug: tournament.slug.to_string(), team })
    } else {
        refusal("nobody is left to fill its slot".into())
            .hint("first undo the withdrawal or the forfeit that emptied it")
    })
}

/// Settles a match against the side that did not turn up: `home`, `away`, `both`, or a team.
pub(in crate::app) fn forfeit(app: &mut App, id: MatchId, by: &Name) -> Result<MatchView> {
    let (tournament, stored) = app.find_match(id)?;
    let by = match by.parse() {
        Ok(absent) => absent,
        Err(_) => {
            let side = side_of(app, &tournament, &stored.game, by);
            let side =
                side.map_err(|error| error.hint("say home, away or both, or name the team"))?;
            Absent::Home.swapped_if(side == Side::Away)
        }
    };
    let score = by.score(app.rulebook()?.official(&tournament)?.forfeit_score());
    let (status, score) = (Some(Status::Awarded), Some(score));
    if stored.game.listing.leg.is_some() && by.present().is_some() {
        app.notices.push(Recording::OneLegForfeited { game: id });
    }
    edit(app, id, &MatchEdit { status, score, forfeit: Some(by), ..MatchEdit::default() })
}

/// Records who won a match's tie off the pitch, with the reason; `None` takes that back.
pub(in crate::app) fn decide(
    app: &mut App,
    id: MatchId,
    verdict: Option<(Name, Name)>,
) -> Result<MatchView> {
    let (tournament, stored) = app.find_match(id)?;
    let shape = app.shape_of(tournament.id)?;
    let tie = shape.placings().get(&id).and_then(|(placing, _)| shape.tie(placing.tie?));
    if tie.is_none() && verdict.is_some() {
        return Err(Error::new(format!(
            "match {id} ({}) is not in a knockout tie",
            stored.game.scoreline()
        ))
        .hint(Remedy::AwardOrDrawLots));
    }
    let decision = match verdict {
        Some((winner, reason)) => {
            Some(Decision { winner: side_of(app, &tournament, &stored.game, &winner)?, reason })
        }
        None => None,
    };
    // A tie has one decision, whichever of its matches it was recorded on.
    let mut had_one = stored.game.decision.is_some();
    for fixture in tie.iter().flat_map(|tie| &tie.fixtures).filter(|fixture| fixture.game != id) {
        let (_, other) = app.find_match(fixture.game)?;
        if other.game.decision.is_some() {
            had_one = true;
            save(app, &other, &Match { decision: None, ..other.game.clone() })?;
        }
    }
    if decision.is_none() && !had_one {
        return Err(Error::new(format!("no decision is recorded for match {id}"))
            .hint(Remedy::SeeHowTiesEnded));
    }
    let game = Match { decision, ..stored.game.clone() };
    save(app, &stored, &game)?;
    reshape_and_judge(app, tournament.id, game, &MatchEdit::default(), &shape)
}

pub(in crate::app) fn side_of(
    app: &mut App,
    tournament: &TournamentInfo,
    game: &Match,
    team: &Name,
) -> Result<Side> {
    let team = app.find_team(team, &Selection::one(tournament.id))?;
    let team = app.teams.name(team);
    game.teams.side_of(&team).ok_or_else(|| {
        Error::new(format!("{team} is not in match {} ({})", game.id, game.pairing()))
            .hint(Remedy::SeeMatches { slug: tournament.slug.to_string() })
    })
}

#[derive(Debug, Serialize)]
pub struct Removed {
    #[serde(flatten)]
    pub view: MatchView,
    pub fans_changed: usize,
}

/// A match with its events. It is not given its place in the tournament, which would take longer
/// the more matches that has.
pub fn stored(app: &mut App, id: MatchId) -> Result<Match> {
    Ok(app.find_match(id)?.1.game)
}

pub fn get(app: &mut App, id: MatchId) -> Result<MatchView> {
    let (tournament, stored) = app.find_match(id)?;
    Ok(Viewer::new(&tournament.slug, &app.shape_of(tournament.id)?).view(stored.game))
}

pub(in crate::app) fn remove(app: &mut App, id: MatchId) -> Result<Removed> {
    let (tournament, stored) = app.find_match(id)?;
    let view = get(app, id)?;
    let earlier = mood::before_correction(app)?;
    claims::remember_removal(&mut app.db, &stored)?;
    matches::remove(&mut app.db, id)?;
    recheck_shootouts(app, tournament.id, &stored.game)?;
    let fans_changed = mood::after_correction(app, earlier)?;
    Ok(Removed { view, fans_changed })
}

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub team: Option<Name>,
    pub phase: stage::PhaseFilter,
    pub status: Option<Status>,
    pub date: Option<Date>,
    pub pitch: Option<Name>,
    pub round: Option<u16>,
}

pub fn list(app: &mut App, scope: &Scope, filter: &Filter) -> Result<Vec<MatchView>> {
    let team = app.lineage(filter.team.as_ref(), scope)?;
    let which = Which::OfAny(&scope.selection, &team.ids);
    let all = matches::load(&mut app.db, &app.teams, which, &[])?;
    let (shapes, no_shape) =
        (shapes::load(&mut app.db, &app.teams, &scope.selection)?, Shape::default());
    let viewer = |(id, slug)| (id, Viewer::new(slug, shapes.get(&id).unwrap_or(&no_shape)));
    let viewers: foldhash::HashMap<_, _> = scope.slugs().into_iter().map(viewer).collect();
    let views = all
        .into_iter()
        .filter_map(|stored| Some(viewers.get(&stored.tournament)?.view(stored.game)));
    let is_wanted = |view: &MatchView| {
        filter.phase.admits(&view.placing.stage, &view.placing.group)
            && filter.status.is_none_or(|status| status == view.status)
            && filter.date.is_none_or(|date| Some(date) == view.date)
            && filter.pitch.as_ref().is_none_or(|pitch| view.is_on_pitch(pitch))
            && filter.round.is_none_or(|round| Some(round) == view.round)
    };
    let mut views: Vec<MatchView> = views.filter(is_wanted).collect();
    // A source's matches of one day keep its order, as their clocks may be in several zones.
    let own: Vec<&Slug> = scope
        .tournaments
        .iter()
        .filter(|info| !info.imported || scope.festival.is_some())
        .map(|info| &info.slug)
        .collect();
    views.order_by_key(|view| {
        (view.date.is_none(), view.date, view.kick_off.filter(|_| own.contains(&&view.tournament)))
    });
    Ok(views)
}
