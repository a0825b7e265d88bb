use foldhash::HashMap;
use serde::Deserialize;

use super::events::Depth;
pub use super::selection::Which;
use super::sql::{Flag, Json, Param, json};
use super::teams::Teams;
use super::{Db, Selection, events};
use crate::error::Result;
use crate::model::*;

/// The facts of a match, as `with_facts` gives them and `MatchRow` takes them.
const FACTS: &str = "date, kind, stage, group_name, home_id, away_id, status, home_goals, \
                     away_goals, extra_time, home_goals_at_90, away_goals_at_90, shootout_winner, \
                     home_kicks, away_kicks, cards_recorded, saves_recorded, forfeit_by, forfeit_cause, \
                     own_minutes, friendly";
/// Those that no table depends on, or that few matches have.
const DETAILS: &str = "home_placeholder, away_placeholder, number, round, leg, kick_off, pitch, \
                       ground, decided_for, decision, set_aside";

#[derive(Deserialize)]
struct MatchRow {
    id: MatchId,
    tournament: TournamentId,
    source: Option<i64>,
    source_row: Option<u32>,
    date: Option<Date>,
    kind: Option<MatchKind>,
    stage: Option<Name>,
    group: Option<Name>,
    home: Option<TeamId>,
    away: Option<TeamId>,
    status: Status,
    home_goals: Option<u16>,
    away_goals: Option<u16>,
    extra_time: Option<Flag>,
    home_goals_at_90: Option<u16>,
    away_goals_at_90: Option<u16>,
    shootout_winner: Option<Side>,
    home_kicks: Option<u16>,
    away_kicks: Option<u16>,
    cards: Flag,
    saves: Flag,
    forfeit_by: Option<Absent>,
    forfeit_cause: Option<ForfeitCause>,
    own_minutes: Option<u8>,
    friendly: Option<Flag>,
    minutes: Option<u8>,
    #[serde(default)]
    details: Option<Box<Details>>,
}

#[derive(Default, Deserialize)]
struct Details {
    home_placeholder: Option<Name>,
    away_placeholder: Option<Name>,
    number: Option<u32>,
    round: Option<u16>,
    leg: Option<Leg>,
    kick_off: Option<KickOff>,
    pitch: Option<Name>,
    ground: Option<Ground>,
    decided_for: Option<Side>,
    decision: Option<Name>,
    set_aside: Option<Json<SetAside>>,
}

fn score(home: Option<u16>, away: Option<u16>) -> Option<Score> {
    Some(Score::new(home?, away?))
}

impl MatchRow {
    fn into_match(self, teams: &Teams) -> StoredMatch {
        let kicks = score(self.home_kicks, self.away_kicks);
        let details = self.details.map(|details| *details).unwrap_or_default();
        let Details { number, round, leg, kick_off, pitch, ground, .. } = details;
        let decision = details.decided_for.zip(details.decision);
        let game = Match {
            id: self.id,
            teams: Sides::new(self.home, self.away)
                .map(|id| id.map_or_else(Name::default, |id| teams.name(id))),
            placeholders: Sides::new(details.home_placeholder, details.away_placeholder),
            listing: Listing { number, round, leg, kick_off, pitch, ground },
            decision: decision.map(|(winner, reason)| Decision { winner, reason }),
            date: self.date,
            phase: Phase { kind: self.kind, stage: self.stage, group: self.group },
            friendly: self.friendly.map(|flag| flag.0),
            status: self.status,
            score: score(self.home_goals, self.away_goals),
            extra_time: self.extra_time.map(|flag| flag.0),
            score_at_90: score(self.home_goals_at_90, self.away_goals_at_90),
            shootout: self.shootout_winner.map(|winner| Shootout { winner, kicks }),
            forfeit: self
                .forfeit_by
                .zip(self.forfeit_cause)
                .map(|(by, cause)| Forfeit { by, cause }),
            set_aside: details.set_aside.map(|aside| aside.0),
            halves: Halves::of(self.own_minutes.or(self.minutes)),
            has_own_halves: self.own_minutes.is_some(),
            records: Records { cards: self.cards.0, saves: self.saves.0 },
            events: Vec::new(),
        };
        let sole_source =
            self.source.zip(self.source_row).map(|(source, row)| SourceRow { source, row });
        StoredMatch { tournament: self.tournament, sole_source, game }
    }
}

fn with_facts<T>(
    game: &Match,
    teams: Sides<Option<TeamId>>,
    then: impl FnOnce(&[&dyn Param]) -> T,
) -> T {
    let split = |score: Option<Score>| score.map(|score| (score.home, score.away)).unzip();
    let (goals, early) = (split(game.score), split(game.score_at_90));
    let kicks = split(game.shootout.and_then(|shootout| shootout.kicks));
    then(&[
        &game.date,
        &game.phase.kind,
        &game.phase.stage,
        &game.phase.group,
        &teams.home,
        &teams.away,
        &game.status,
        &goals.0,
        &goals.1,
        &game.extra_time,
        &early.0,
        &early.1,
        &game.shootout.map(|shootout| shootout.winner),
        &kicks.0,
        &kicks.1,
        &game.records.cards,
        &game.records.saves,
        &game.forfeit.map(|forfeit| forfeit.by),
        &game.forfeit.map(|forfeit| forfeit.cause),
        &game.own_minutes(),
        &game.friendly,
        &game.placeholders.home,
        &game.placeholders.away,
        &game.listing.number,
        &game.listing.round,
        &game.listing.leg,
        &game.listing.kick_off,
        &game.listing.pitch,
        &game.listing.ground,
        &game.decision.as_ref().map(|decision| decision.winner),
        &game.decision.as_ref().map(|decision| &decision.reason),
        &game.set_aside.as_ref().map(json),
    ])
}

/// Matches by date, each with its events of the given kinds in the order they happened.
pub fn load(
    db: &mut Db,
    teams: &Teams,
    which: Which<'_>,
    kinds: &[EventKind],
) -> Result<Vec<StoredMatch>> {
    let mut matches = load_bare(db, teams, which, Depth::Whole)?;
    let games = matches.iter_mut().map(|stored| &mut stored.game);
    events::attach(db, which, kinds, Depth::Whole, games)?;
    Ok(matches)
}

/// Matches by date, with no events. [`Depth::Facts`] is just what tables and ties depend on.
pub fn load_bare(
    db: &mut Db,
    teams: &Teams,
    which: Which<'_>,
    depth: Depth,
) -> Result<Vec<StoredMatch>> {
    let mut all = Vec::new();
    each_tournament(db, teams, which, depth, &mut |matches| all.extend(matches))?;
    all.sort_by_key(by_date);
    Ok(all)
}

/// The same, a tournament at a time.
pub fn each_tournament(
    db: &mut Db,
    teams: &Teams,
    which: Which<'_>,
    depth: Depth,
    take: &mut dyn FnMut(Vec<StoredMatch>),
) -> Result<()> {
    let details =
        if depth == Depth::Whole { format!(", json_array({DETAILS})") } else { String::new() };
    let minutes = "(SELECT minutes FROM tournaments WHERE id = m.tournament_id)";
    let columns = format!("id, tournament_id, source_id, source_row, {FACTS}, {minutes}{details}");
    let rest = format!("FROM matches m WHERE {}", which.condition());
    db.select_by_tournament(&columns, &rest, |rows: Vec<MatchRow>| {
        let mut matches: Vec<_> = rows.into_iter().map(|row| row.into_match(teams)).collect();
        matches.sort_by_key(by_date);
        take(matches);
    })
}

fn by_date(StoredMatch { game, .. }: &StoredMatch) -> (bool, Option<Date>, MatchId) {
    (game.date.is_none(), game.date, game.id)
}

pub fn count_in(db: &mut Db, tournament: TournamentId) -> Result<usize> {
    db.count("FROM matches WHERE tournament_id = ?", &[&tournament])
}

pub fn last_id(db: &mut Db) -> Result<MatchId> {
    db.last_id("matches").map(MatchId)
}

/// Whether a tournament has a match on those days; or with no days given, one with no date.
pub fn has_any_on(db: &mut Db, id: TournamentId, days: Option<(Date, Date)>) -> Result<bool> {
    let rest = "FROM matches WHERE tournament_id = ?1 AND (date IS ?2 OR date BETWEEN ?2 AND ?3)";
    let (first, last) = days.unzip();
    Ok(db.count(rest, &[&id, &first, &last])? > 0)
}

/// The matches that a user made, whatever sources have said of them since.
pub fn typed(db: &mut Db, selection: &Selection) -> Result<foldhash::HashSet<MatchId>> {
    let rest = format!("FROM matches WHERE {} AND typed", selection.on("tournament_id"));
    Ok(db.column("id", &rest, &[])?.into_iter().collect())
}

/// Notes that the planner has given these matches their days, times and pitches.
pub fn mark_planned(db: &mut Db, ids: &[MatchId], only_if_marked: bool) -> Result<()> {
    let sql = "UPDATE matches SET planned = json_object('date', date, 'kick_off', kick_off, 'pitch', pitch) \
               WHERE id IN (SELECT value FROM json_each(?)) AND (planned IS NOT NULL OR NOT ?)";
    db.execute(sql, &[&Json(ids), &only_if_marked]).map(drop)
}

pub fn planned(
    db: &mut Db,
    tournament: TournamentId,
) -> Result<foldhash::HashMap<MatchId, Appointment>> {
    #[derive(serde::Deserialize)]
    struct Row {
        id: MatchId,
        planned: Json<Appointment>,
    }
    let query = "SELECT id, planned FROM matches WHERE tournament_id = ? AND planned IS NOT NULL";
    let rows: Vec<Row> = db.select(query, &[&tournament])?;
    Ok(rows.into_iter().map(|row| (row.id, row.planned.0)).collect())
}

/// The little that it takes to recognise a stored match in a file.
#[derive(serde::Deserialize)]
pub struct Outline {
    pub tournament_id: TournamentId,
    pub home_id: TeamId,
    pub away_id: TeamId,
    pub date: Option<Date>,
    pub kick_off: Option<KickOff>,
    pub home_goals: Option<u16>,
    pub away_goals: Option<u16>,
}

/// Those of every match whose teams are known.
pub fn outlines(db: &mut Db) -> Result<Vec<Outline>> {
    db.select("SELECT * FROM matches WHERE home_id IS NOT NULL AND away_id IS NOT NULL", &[])
}

/// Stores matches with their events. All bring their own ids, and those with no source are typed.
pub fn insert_all(db: &mut Db, teams: &Teams, matches: &[StoredMatch]) -> Result<()> {
    let into = format!(
        "INSERT INTO matches (id, tournament_id, typed, source_id, source_row, {FACTS}, {DETAILS})"
    );
    let rows = matches
        .iter()
        .map(|stored| Ok((stored, teams.known_ids(&stored.game)?)))
        .collect::<Result<Vec<_>>>()?;
    db.insert_all(&into, &rows, |&(stored, teams), values| {
        let (source, row) = stored.sole_source.map(|sole| (sole.source, sole.row)).unzip();
        values.push(&[&stored.game.id, &stored.tournament, &source.is_none(), &source, &row]);
        with_facts(&stored.game, teams, |facts| values.push(facts));
    })?;
    let games = matches.iter().map(|stored| &stored.game);
    let all: Vec<_> = games.flat_map(|game| game.events.iter().map(move |e| (game, e))).collect();
    events::insert_all(db, teams, &all)
}

/// Writes all of a match but its events.
pub fn update_facts(db: &mut Db, teams: &Teams, game: &Match) -> Result<()> {
    let columns = format!("{FACTS}, {DETAILS}");
    let slots = vec!["?"; columns.split(',').count()].join(",");
    let sql = format!("UPDATE matches SET ({columns}) = ({slots}) WHERE id = {}", game.id);
    let mut values = super::sql::Values::default();
    with_facts(game, teams.known_ids(game)?, |facts| values.push(facts));
    db.run(&sql, values).map(drop)
}

/// Makes the stored match, which is `before`, into `after`. Events go by their ids.
pub fn update(db: &mut Db, teams: &Teams, before: &Match, after: &Match) -> Result<()> {
    update_facts(db, teams, after)?;
    let old: HashMap<EventId, &Event> =
        before.events.iter().map(|event| (event.id, event)).collect();
    let is_same = |event: &Event| before.teams == after.teams && old.get(&event.id) == Some(&event);
    let (same, changed): (Vec<_>, Vec<_>) = after.events.iter().partition(|event| is_same(event));
    let kept: foldhash::HashSet<EventId> = same.iter().map(|event| event.id).collect();
    events::remove_all(db, old.keys().copied().filter(|id| !kept.contains(id)).collect())?;
    let changed: Vec<_> = changed.into_iter().map(|event| (after, event)).collect();
    events::insert_all(db, teams, &changed)
}

pub fn remove(db: &mut Db, id: MatchId) -> Result<()> {
    db.execute("DELETE FROM matches WHERE id = ?", &[&id]).map(drop)
}

/// Says what is kept for a tournament's matches that no source supplied.
pub fn set_records_of_typed(db: &mut Db, id: TournamentId, records: Records) -> Result<()> {
    let sql = "UPDATE matches SET cards_recorded = ?, saves_recorded = ? WHERE tournament_id = ? \
               AND source_id IS NULL AND NOT EXISTS (SELECT 1 FROM claims WHERE match_id = id)";
    db.execute(sql, &[&records.cards, &records.saves, &id]).map(drop)
}
