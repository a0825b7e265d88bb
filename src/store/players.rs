use serde::Deserialize;

use super::sql::{Flag, json, numbers};
use super::{Db, Selection};
use crate::error::Result;
use crate::model::{Date, EventId, Name, Player, PlayerId, Position, TeamId, TournamentId};

#[derive(Clone, Debug, Default, Deserialize)]
pub struct PlayerRecord {
    pub id: PlayerId,
    pub name: Name,
    pub key: String,
    /// The latest, for a player who has had several.
    #[serde(rename = "team_id")]
    pub team: TeamId,
    /// Only what the user said; an imported position belongs to a squad.
    pub position: Option<Position>,
    #[serde(rename = "source_key")]
    pub source_id: Option<Name>,
    /// The years in which the source that gave `source_id` saw the player.
    pub first_year: Option<i32>,
    pub last_year: Option<i32>,
    #[serde(deserialize_with = "flag")]
    pub typed: bool,
}

fn flag<'de, D: serde::Deserializer<'de>>(from: D) -> Result<bool, D::Error> {
    Flag::deserialize(from).map(|flag| flag.0)
}

impl PlayerRecord {
    pub fn new(name: Name, team: TeamId) -> Self {
        Self { key: name.key(), name, team, ..Self::default() }
    }

    pub fn player(&self) -> Player {
        Player { id: self.id, name: self.name.clone(), source_id: self.source_id.clone() }
    }
}

const COLUMNS: &str = "id, name, key, team_id, position, source_key, first_year, last_year, typed";

/// Another name, team or source identifier under which a player is to be found.
#[derive(Deserialize)]
pub struct Alias {
    pub player: PlayerId,
    pub team: TeamId,
    pub key: String,
    pub source_id: Option<Name>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct SquadPlace {
    pub player: PlayerId,
    pub tournament: TournamentId,
    pub team: TeamId,
    pub position: Option<Position>,
}

/// Everyone who has played for `team`, or everyone.
pub fn list(db: &mut Db, team: Option<TeamId>) -> Result<Vec<PlayerRecord>> {
    let Some(team) = team else { return db.select("SELECT * FROM players", &[]) };
    let query = "SELECT * FROM players WHERE id IN (SELECT id FROM players WHERE team_id = ?1 \
                UNION ALL SELECT player_id FROM squads WHERE team_id = ?1 \
                UNION ALL SELECT player_id FROM player_aliases WHERE team_id = ?1)";
    db.select(query, &[&team])
}

pub fn with_ids(db: &mut Db, ids: &[PlayerId]) -> Result<Vec<PlayerRecord>> {
    let query = "SELECT * FROM players WHERE id IN (SELECT value FROM json_each(?))";
    db.select(query, &[&json(&ids)])
}

pub fn aliases(db: &mut Db) -> Result<Vec<Alias>> {
    let query = "SELECT player_id AS player, team_id AS team, key, source_key AS source_id \
                 FROM player_aliases";
    db.select(query, &[])
}

/// Those who were in a squad or an event of the tournaments; among `only`, if given.
pub fn seen_in(
    db: &mut Db,
    tournaments: &Selection,
    only: Option<&[PlayerId]>,
) -> Result<Vec<PlayerId>> {
    let among = only
        .map_or("IS NOT NULL".into(), |ids| format!("IN ({})", numbers(ids.iter().map(|id| id.0))));
    let within = tournaments.on("tournament_id");
    let rest = format!(
        "FROM (SELECT player_id FROM squads WHERE player_id {among} AND {within} UNION \
         SELECT player_id FROM events JOIN matches m ON m.id = match_id \
         WHERE player_id {among} AND {within})"
    );
    db.column("player_id", &rest, &[])
}

/// Squad places of one player, or of all, earliest tournament first.
pub fn squad_places(db: &mut Db, player: Option<PlayerId>) -> Result<Vec<SquadPlace>> {
    let which = player.map_or("TRUE".into(), |id| format!("player_id = {id}"));
    let query = format!(
        "SELECT player_id AS player, tournament_id AS tournament, team_id AS team, position \
         FROM squads JOIN tournaments t ON t.id = tournament_id WHERE {which} ORDER BY t.year"
    );
    db.select(&query, &[])
}

pub fn save_squad_places(db: &mut Db, places: &[SquadPlace]) -> Result<()> {
    let columns = "player_id, tournament_id, team_id, position";
    db.upsert_all("squads", columns, places, |place, values| {
        values.push(&[&place.player, &place.tournament, &place.team, &place.position]);
    })
}

pub fn last_id(db: &mut Db) -> Result<PlayerId> {
    db.last_id("players").map(PlayerId)
}

/// The records bring their own ids, counted on from [`last_id`].
pub fn insert_all(db: &mut Db, players: &[PlayerRecord]) -> Result<()> {
    db.insert_all(&format!("INSERT INTO players ({COLUMNS})"), players, |p, values| {
        values.push(&[&p.id, &p.name, &p.key, &p.team, &p.position, &p.source_id]);
        values.push(&[&p.first_year, &p.last_year, &p.typed]);
    })
}

pub fn update(db: &mut Db, p: &PlayerRecord) -> Result<()> {
    let sql = "UPDATE players SET name = ?2, key = ?3, team_id = ?4, position = ?5, \
               first_year = ?6, last_year = ?7, typed = ?8 WHERE id = ?1";
    let params: [&dyn super::sql::Param; 8] =
        [&p.id, &p.name, &p.key, &p.team, &p.position, &p.first_year, &p.last_year, &p.typed];
    db.execute(sql, &params).map(drop)
}

/// Keeps `former`'s name and source identifier leading to `player`.
pub fn add_alias(db: &mut Db, player: PlayerId, former: &PlayerRecord) -> Result<()> {
    let sql =
        "INSERT INTO player_aliases (player_id, team_id, key, source_key) VALUES (?, ?, ?, ?)";
    db.execute(sql, &[&player, &former.team, &former.key, &former.source_id]).map(drop)
}

pub fn set_position_in_events(db: &mut Db, player: PlayerId, position: Position) -> Result<()> {
    let sql = "UPDATE events SET position = ? WHERE player_id = ?";
    db.execute(sql, &[&position, &player]).map(drop)
}

pub fn merge(db: &mut Db, from: &PlayerRecord, into: PlayerId) -> Result<()> {
    for table in ["events", "squads", "loyalties", "player_aliases"] {
        let sql = format!("UPDATE OR IGNORE {table} SET player_id = ? WHERE player_id = ?");
        db.execute(&sql, &[&into, &from.id])?;
    }
    add_alias(db, into, from)?;
    db.execute("DELETE FROM players WHERE id = ?", &[&from.id]).map(drop)
}

/// The imported events of these players, each with its match's date.
pub fn imported_events(
    db: &mut Db,
    players: &[PlayerId],
) -> Result<Vec<(EventId, PlayerId, Option<Date>)>> {
    #[derive(Deserialize)]
    struct Row {
        id: EventId,
        player_id: PlayerId,
        date: Option<Date>,
    }
    let query = "SELECT e.id, player_id, m.date FROM events e JOIN matches m ON m.id = match_id \
                 WHERE NOT live AND player_id IN (SELECT value FROM json_each(?))";
    let rows: Vec<Row> = db.select(query, &[&json(&players)])?;
    Ok(rows.into_iter().map(|row| (row.id, row.player_id, row.date)).collect())
}

pub fn reassign_events(db: &mut Db, moves: &[(EventId, PlayerId)]) -> Result<()> {
    let sql = "UPDATE events SET player_id = value ->> 1 FROM json_each(?) \
               WHERE events.id = value ->> 0";
    db.execute(sql, &[&json(&moves)]).map(drop)
}

pub fn reassign_squad_place(db: &mut Db, place: SquadPlace, to: PlayerId) -> Result<()> {
    let sql =
        "UPDATE OR REPLACE squads SET player_id = ? WHERE player_id = ? AND tournament_id = ?";
    db.execute(sql, &[&to, &place.player, &place.tournament]).map(drop)
}

/// Removes the imported players that nothing refers to any more.
pub fn sweep(db: &mut Db) -> Result<()> {
    let sql = "DELETE FROM players WHERE NOT typed \
               AND NOT EXISTS (SELECT 1 FROM events WHERE player_id = players.id) \
               AND NOT EXISTS (SELECT 1 FROM squads WHERE player_id = players.id) \
               AND id NOT IN (SELECT player_id FROM loyalties WHERE player_id IS NOT NULL)";
    db.execute(sql, &[]).map(drop)
}
