use foldhash::HashMap;
use serde::Deserialize;

use super::Db;
use super::selection::Which;
use super::sql::{Flag, json};
use super::teams::Teams;
use crate::error::Result;
use crate::model::*;
use crate::sorting::Sorting;

const DETAILS: &str = "minute, added, penalty, own_goal, distance_m, zone";

/// How much is read of each event, or of each match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Whole,
    /// Only what rules look at, which is far quicker. Players have ids but no names, and such
    /// events must never be written back.
    Facts,
}

#[derive(Deserialize)]
struct EventRow {
    id: EventId,
    game: MatchId,
    kind: EventKind,
    at_home: Flag,
    player: Option<PlayerId>,
    position: Option<Position>,
    minute: Option<u8>,
    added: Option<u8>,
    penalty: Option<Flag>,
    own_goal: Option<Flag>,
    distance: Option<Distance>,
    zone: Option<Zone>,
    #[serde(default)]
    words: Option<Box<Words>>,
}

#[derive(Default, Deserialize)]
struct Words {
    name: Option<Name>,
    source_id: Option<Name>,
    note: Option<Box<str>>,
    live: u8,
}

/// Adds to the matches their events of these kinds, in the order they happened.
pub fn attach<'a>(
    db: &mut Db,
    which: Which<'_>,
    kinds: &[EventKind],
    depth: Depth,
    matches: impl Iterator<Item = &'a mut Match>,
) -> Result<()> {
    let mut by_id: HashMap<MatchId, &mut Match> = matches.map(|game| (game.id, game)).collect();
    if kinds.is_empty() || by_id.is_empty() {
        return Ok(());
    }
    let (words, players) = match depth {
        Depth::Whole if !db.hides_names => (
            ", json_array(p.name, p.source_key, note, live)",
            "LEFT JOIN players p ON p.id = player_id",
        ),
        Depth::Whole | Depth::Facts => ("", ""),
    };
    let columns = format!(
        "e.id, m.id, e.kind, e.team_id = m.home_id, player_id, e.position, {DETAILS}{words}"
    );
    let kinds: Vec<String> = kinds.iter().map(|kind| format!("e.kind = '{kind}'")).collect();
    let rest = format!(
        "FROM matches m CROSS JOIN events e ON e.match_id = m.id {players} WHERE {} AND ({})",
        which.condition(),
        kinds.join(" OR ")
    );
    let nameless = Name::default();
    db.select_by_tournament(&columns, &rest, |mut rows: Vec<EventRow>| {
        rows.order_by_key(|row| (row.game, row.id));
        for rows in rows.chunk_by_mut(|a, b| a.game == b.game) {
            if let Some(game) = by_id.get_mut(&rows[0].game) {
                game.events.extend(rows.iter_mut().map(|row| row.take_event(&nameless)));
                game.sort_events();
            }
        }
    })
}

impl EventRow {
    fn take_event(&mut self, nameless: &Name) -> Event {
        let Words { name, source_id, note, live } =
            self.words.take().map(|words| *words).unwrap_or_default();
        Event {
            id: self.id,
            kind: self.kind,
            side: if self.at_home.0 { Side::Home } else { Side::Away },
            time: self.minute.map(|minute| Clock::from_stored(minute, self.added)),
            player: self.player.map(|id| Player {
                id,
                name: name.unwrap_or_else(|| nameless.clone()),
                source_id,
            }),
            position: self.position,
            penalty: self.penalty.map(|flag| flag.0),
            own_goal: self.own_goal.map(|flag| flag.0),
            distance: self.distance,
            zone: self.zone,
            note,
            live: live != 0,
        }
    }
}

pub fn match_of(db: &mut Db, id: EventId) -> Result<Option<MatchId>> {
    Ok(db.column("match_id", "FROM events WHERE id = ?", &[&id])?.pop())
}

pub fn count_in(db: &mut Db, tournament: TournamentId) -> Result<usize> {
    let rest = "FROM events WHERE match_id IN (SELECT id FROM matches WHERE tournament_id = ?)";
    db.count(rest, &[&tournament])
}

pub fn last_id(db: &mut Db) -> Result<EventId> {
    db.last_id("events").map(EventId)
}

pub(super) fn insert_all(db: &mut Db, teams: &Teams, events: &[(&Match, &Event)]) -> Result<()> {
    let into = format!(
        "INSERT INTO events (id, match_id, kind, team_id, player_id, position, {DETAILS}, note, live)"
    );
    let with_team = |&(game, event): &(&Match, &Event)| teams.id(&game.teams[event.side]);
    let ids = events.iter().map(with_team).collect::<Result<Vec<_>>>()?;
    let rows: Vec<_> = events.iter().zip(ids).collect();
    db.insert_all(&into, &rows, |((game, e), team), values| {
        let player = e.player.as_ref().map(|player| player.id);
        values.push(&[&e.id, &game.id, &e.kind, team, &player]);
        values.push(&[&e.position, &e.time.map(Clock::minute), &e.time.and_then(Clock::added)]);
        values.push(&[&e.penalty, &e.own_goal, &e.distance, &e.zone, &e.note, &e.live]);
    })
}

pub(super) fn remove_all(db: &mut Db, ids: Vec<EventId>) -> Result<()> {
    if !ids.is_empty() {
        let sql = "DELETE FROM events WHERE id IN (SELECT value FROM json_each(?))";
        db.execute(sql, &[&json(&ids)])?;
    }
    Ok(())
}
