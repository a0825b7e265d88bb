use serde::Deserialize;

use super::Db;
use super::matches::Which;
use super::sql::{Flag, json};
use super::teams::Teams;
use crate::error::Result;
use crate::model::*;

const DETAILS: &str = "minute, added, penalty, own_goal, distance_m, zone, note, live";

#[derive(Deserialize)]
struct EventRow {
    id: EventId,
    game: MatchId,
    kind: EventKind,
    at_home: Flag,
    player: Option<PlayerId>,
    name: Option<Name>,
    source_id: Option<Name>,
    position: Option<Position>,
    minute: Option<u8>,
    added: Option<u8>,
    penalty: Option<Flag>,
    own_goal: Option<Flag>,
    distance: Option<Distance>,
    zone: Option<Zone>,
    note: Option<Box<str>>,
    live: Flag,
}

/// In the order they were recorded, within each match.
pub(super) async fn load(
    db: &mut Db,
    which: Which<'_>,
    kinds: &[EventKind],
) -> Result<Vec<(MatchId, Event)>> {
    let columns = format!(
        "e.id, m.id, e.kind, e.team_id = m.home_id, p.id, p.name, p.source_key, e.position, {DETAILS}"
    );
    let kinds: Vec<String> = kinds.iter().map(|kind| format!("'{kind}'")).collect();
    let rest = format!(
        "FROM matches m CROSS JOIN events e ON e.match_id = m.id \
         LEFT JOIN players p ON p.id = e.player_id WHERE {} AND e.kind IN ({})",
        which.condition(),
        kinds.join(",")
    );
    let mut rows: Vec<EventRow> = db.select(&columns, &rest, &[]).await?;
    rows.sort_by_key(|row| row.id);
    let event = |row: EventRow| {
        let source_id = row.source_id;
        let event = Event {
            id: row.id,
            kind: row.kind,
            side: if row.at_home.0 { Side::Home } else { Side::Away },
            time: row.minute.map(|minute| Clock::from_stored(minute, row.added)),
            player: row.player.zip(row.name).map(|(id, name)| Player { id, name, source_id }),
            position: row.position,
            penalty: row.penalty.map(|flag| flag.0),
            own_goal: row.own_goal.map(|flag| flag.0),
            distance: row.distance,
            zone: row.zone,
            note: row.note,
            live: row.live.0,
        };
        (row.game, event)
    };
    Ok(rows.into_iter().map(event).collect())
}

pub async fn match_of(db: &mut Db, id: EventId) -> Result<Option<MatchId>> {
    Ok(db.column("match_id", "FROM events WHERE id = ?", &[&id]).await?.pop())
}

pub async fn last_id(db: &mut Db) -> Result<EventId> {
    db.last_id("events").await.map(EventId)
}

pub(super) async fn insert_all(
    db: &mut Db,
    teams: &Teams,
    events: &[(&Match, &Event)],
) -> Result<()> {
    let into =
        format!("INSERT INTO events (id, match_id, kind, team_id, player_id, position, {DETAILS})");
    db.insert_all(&into, events, |(game, e), values| {
        let player = e.player.as_ref().map(|player| player.id);
        values.push(&[&e.id, &game.id, &e.kind, &teams.id(&game.teams[e.side]), &player]);
        values.push(&[&e.position, &e.time.map(Clock::minute), &e.time.and_then(Clock::added)]);
        values.push(&[&e.penalty, &e.own_goal, &e.distance, &e.zone, &e.note, &e.live]);
    })
    .await
}

pub(super) async fn remove_all(db: &mut Db, ids: Vec<EventId>) -> Result<()> {
    if !ids.is_empty() {
        let sql = "DELETE FROM events WHERE id IN (SELECT value FROM json_each(?))";
        db.execute(sql, &[&json(&ids)]).await?;
    }
    Ok(())
}
