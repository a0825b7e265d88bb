//! Adding, changing, removing and listing matches.

use serde::Serialize;

use super::scope::Scope;
use super::{App, NewNames, mood};
use crate::error::{Error, Result};
use crate::model::*;
use crate::store::matches::{self, StoredMatch, Which};
use crate::store::{Selection, claims};

#[derive(Clone, Debug, Default, Serialize)]
pub struct MatchView {
    pub id: MatchId,
    pub tournament: Slug,
    pub date: Option<Date>,
    pub home: Name,
    pub away: Name,
    pub home_goals: Option<u16>,
    pub away_goals: Option<u16>,
    pub status: Status,
    pub stage: Option<Name>,
    pub group: Option<Name>,
    pub kind: MatchKind,
    pub extra_time: Option<bool>,
    /// Home and away kicks.
    pub shootout: Option<[u16; 2]>,
    pub winner: Option<Name>,
    #[serde(skip)]
    pub game: Match,
}

impl MatchView {
    /// `final · 2022-12-18 · after extra time`.
    pub fn context(&self) -> String {
        let parts = [
            self.game.phase.label(),
            self.date.map(|date| date.to_string()).unwrap_or_default(),
            self.game.remarks(),
        ];
        let known: Vec<String> = parts.into_iter().filter(|part| !part.is_empty()).collect();
        if known.is_empty() { self.status.in_words().into() } else { known.join(" · ") }
    }

    pub(super) fn new(tournament: &Slug, game: Match) -> Self {
        let winner = game.winner().filter(|_| game.status != Status::InPlay);
        Self {
            id: game.id,
            tournament: tournament.clone(),
            date: game.date,
            home: game.teams.home.clone(),
            away: game.teams.away.clone(),
            home_goals: game.score.map(|score| score.home),
            away_goals: game.score.map(|score| score.away),
            status: game.status,
            stage: game.phase.stage.clone(),
            group: game.phase.group.clone(),
            kind: game.phase.kind,
            extra_time: if game.went_to_extra_time() { Some(true) } else { game.extra_time },
            shootout: game
                .shootout
                .and_then(|shootout| shootout.kicks)
                .map(|kicks| [kicks.home, kicks.away]),
            winner: winner.map(|side| game.teams[side].clone()),
            game,
        }
    }
}

pub(super) async fn find(app: &mut App, id: MatchId) -> Result<(TournamentInfo, StoredMatch)> {
    let stored = matches::load(&mut app.db, &app.teams, Which::Id(id), EventKind::ALL).await?.pop();
    let stored = stored.ok_or_else(|| {
        Error::not_found(format!("there is no match {id}"))
            .hint("`tracker match list` shows the ids")
    })?;
    Ok((app.tournament_by_id(stored.tournament).await?, stored))
}

/// Every change that a user makes to a match goes through here, so that imports can spare it.
pub(super) async fn save(app: &mut App, stored: &StoredMatch, game: &Match) -> Result<()> {
    let mut game = game.clone();
    if game.score != stored.game.score
        && game.shootout.is_some()
        && game.score.is_some_and(|s| s.leader().is_some())
    {
        app.notices.warn(format!(
            "{} is not level, so its shoot-out decides nothing; drop it with `tracker match edit {} --no-shootout`",
            game.scoreline(), game.id
        ));
    }
    // Any late event already shows extra time; the flag only speaks where none does.
    if game.extra_time == Some(false) && game.went_to_extra_time() {
        game.extra_time = None;
    }
    claims::preserve(&mut app.db, stored).await?;
    matches::update(&mut app.db, &app.teams, &stored.game, &game).await
}

pub(super) async fn create(
    app: &mut App,
    tournament: &TournamentInfo,
    mut game: Match,
) -> Result<StoredMatch> {
    if game.phase == Phase::default() {
        game.phase = unstated_phase(app, tournament, &game).await?;
    }
    Ok(create_all(app, tournament, vec![game]).await?.swap_remove(0))
}

pub(super) async fn create_all(
    app: &mut App,
    tournament: &TournamentInfo,
    games: Vec<Match>,
) -> Result<Vec<StoredMatch>> {
    let ids = matches::last_id(&mut app.db).await?.0 + 1..;
    let stored = |(id, game)| StoredMatch {
        tournament: tournament.id,
        sole_source: None,
        game: Match { id: MatchId(id), records: tournament.records, ..game },
    };
    let all: Vec<StoredMatch> = ids.zip(games).map(stored).collect();
    matches::insert_all(&mut app.db, &app.teams, &all).await?;
    Ok(all)
}

/// Two teams of one group who have not met there are taken to meet there.
async fn unstated_phase(app: &mut App, tournament: &TournamentInfo, game: &Match) -> Result<Phase> {
    let others =
        matches::load(&mut app.db, &app.teams, Which::In(&Selection::one(tournament.id)), &[])
            .await?;
    let grouped: Vec<&Match> = others
        .iter()
        .map(|stored| &stored.game)
        .filter(|game| game.phase.group.is_some())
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
        (Some(one), Some(other)) if one == other && !have_met => return Ok(one.clone()),
        _ if grouped.is_empty() => {}
        _ => app.notices.warn(format!(
            "{} has no stage or group, so it gets a table of its own; give it one with \
             `tracker match edit ID --stage S` or --group G",
            game.pairing()
        )),
    }
    Ok(Phase::default())
}

/// What to set on a match. `None` leaves a fact as it is.
#[derive(Clone, Debug, Default)]
pub struct MatchEdit {
    pub date: Option<Date>,
    pub stage: Option<Name>,
    pub group: Option<Name>,
    pub kind: Option<MatchKind>,
    pub status: Option<Status>,
    pub score: Option<Score>,
    pub extra_time: Option<bool>,
    /// `Some(None)` removes it.
    pub shootout: Option<Option<Score>>,
    pub records: Option<Records>,
}

impl MatchEdit {
    fn apply(&self, game: &mut Match) -> Result<()> {
        game.date = self.date.or(game.date);
        if self.stage.is_some() || self.group.is_some() {
            // A new group keeps a table's stage; a new stage keeps the group unless it is a knockout.
            let old = game.phase.clone();
            let stage =
                self.stage.clone().or(old.stage.filter(|_| old.kind != MatchKind::Knockout));
            let alone = Phase::new(stage.clone(), None);
            let keeps_group = alone.kind == MatchKind::Table && alone.group.is_none();
            game.phase =
                Phase::new(stage, self.group.clone().or(old.group.filter(|_| keeps_group)));
        }
        game.phase.kind = self.kind.unwrap_or(game.phase.kind);
        if let (Some(false), Some(event)) = (self.extra_time, game.event_in_extra_time()) {
            return Err(Error::new(format!(
                "{} (id {}) is in extra time",
                event.label(),
                event.id
            ))
            .hint("correct its minute first; added time is written as in 90+2"));
        }
        game.extra_time = self.extra_time.or(game.extra_time);
        game.records = self.records.unwrap_or(game.records);
        self.apply_result(game)
    }

    fn apply_result(&self, game: &mut Match) -> Result<()> {
        use Status::*;
        let (was, listed) = (game.status, game.listed_goals());
        let unplayed = |status| matches!(status, Scheduled | Postponed | Cancelled);
        game.status = self.status.unwrap_or(if self.score.is_some() && unplayed(was) {
            Finished
        } else {
            was
        });
        game.score = match (self.score, game.status) {
            (Some(_), status) if unplayed(status) => {
                return Err(
                    Error::usage(format!("a {status} match has no score")).hint("drop --score")
                );
            }
            (Some(score), _) => Some(score),
            (None, Awarded) if was != Awarded => {
                return Err(Error::usage("an awarded match needs its score")
                    .hint("add --score, as in --score 3-0"));
            }
            (None, Scheduled | Postponed) if listed != Score::default() => {
                return Err(Error::new(format!("match {} already has goals", game.id))
                    .hint("remove them first, or abandon the match"));
            }
            (None, status) if unplayed(status) => {
                Some(listed).filter(|&goals| goals != Score::default())
            }
            (None, status) if was == Awarded && status != Awarded => Some(listed),
            (None, _) => game.score.or(Some(listed)),
        };
        game.check_goals_fit()
            .map_err(|error| error.hint("remove the goals first, with `tracker goal remove ID`"))?;
        if let Some(kicks) = self.shootout {
            if kicks.is_some() && game.score.is_none_or(|score| score.leader().is_some()) {
                return Err(Error::new(format!(
                    "{} is not a draw, so it has no shoot-out",
                    game.scoreline()
                ))
                .hint("correct the score first"));
            }
            game.shootout = kicks.map(Shootout::from_kicks).transpose()?;
        } else if game.status != was && game.status != Finished {
            game.shootout = None;
        }
        Ok(())
    }
}

fn warn_of_level_knockout(app: &mut App, game: &Match) {
    if game.phase.kind == MatchKind::Knockout
        && game.status == Status::Finished
        && game.winner().is_none()
    {
        app.notices.warn(
            "this knockout match is level; give its shoot-out with --shootout, or add a replay",
        );
    }
}

pub async fn add(
    app: &mut App,
    tournament: Option<&str>,
    teams: [Name; 2],
    edit: &MatchEdit,
    new: NewNames,
) -> Result<MatchView> {
    let tournament = app.write_target(tournament).await?;
    let ids = app.teams_named(&teams, &Selection::one(tournament.id), new).await?;
    let mut game = Match::between(app.teams.name(ids[0]), app.teams.name(ids[1]))?;
    edit.apply(&mut game)?;
    warn_of_level_knockout(app, &game);
    Ok(MatchView::new(&tournament.slug, create(app, &tournament, game).await?.game))
}

pub async fn edit(app: &mut App, id: MatchId, edit: &MatchEdit) -> Result<MatchView> {
    let (tournament, stored) = find(app, id).await?;
    let mut game = stored.game.clone();
    edit.apply(&mut game)?;
    warn_of_level_knockout(app, &game);
    if stored.game.status == Status::Awarded && game.status != Status::Awarded {
        app.notices.note(format!("the awarded {} no longer stands", stored.game.scoreline()));
    }
    save(app, &stored, &game).await?;
    Ok(MatchView::new(&tournament.slug, game))
}

#[derive(Debug, Serialize)]
pub struct Removed {
    #[serde(flatten)]
    pub view: MatchView,
    pub fans_changed: usize,
}

pub async fn get(app: &mut App, id: MatchId) -> Result<MatchView> {
    let (tournament, stored) = find(app, id).await?;
    Ok(MatchView::new(&tournament.slug, stored.game))
}

pub async fn remove(app: &mut App, id: MatchId) -> Result<Removed> {
    let (tournament, stored) = find(app, id).await?;
    let earlier = mood::before_correction(app).await?;
    claims::remember_removal(&mut app.db, &stored).await?;
    matches::remove(&mut app.db, id).await?;
    let fans_changed = mood::after_correction(app, earlier).await?;
    Ok(Removed { view: MatchView::new(&tournament.slug, stored.game), fans_changed })
}

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub team: Option<Name>,
    pub phase: stage::PhaseFilter,
    pub status: Option<Status>,
}

pub async fn list(app: &mut App, scope: &Scope, filter: &Filter) -> Result<Vec<MatchView>> {
    let team = app.find_optional_team(filter.team.as_ref(), &scope.selection).await?;
    let which =
        team.map_or(Which::In(&scope.selection), |team| Which::Of(&scope.selection, team, None));
    let mut all = matches::load(&mut app.db, &app.teams, which, &[]).await?;
    all.retain(|StoredMatch { game, .. }| {
        filter.phase.admits(game.phase.stage.as_ref(), game.phase.group.as_ref())
            && filter.status.is_none_or(|status| status == game.status)
    });
    let slugs = scope.slugs();
    let view =
        |stored: StoredMatch| Some(MatchView::new(slugs.get(&stored.tournament)?, stored.game));
    Ok(all.into_iter().filter_map(view).collect())
}
