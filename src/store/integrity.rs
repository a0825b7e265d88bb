//! Checking the whole database.

use serde::Deserialize;

use super::Db;
use crate::error::Result;
use crate::model::{EventId, MatchId};
use crate::notice::Fault;

/// What SQLite finds wrong with the file, and rows that contradict each other.
pub fn faults(db: &mut Db) -> Result<Vec<Fault>> {
    #[derive(Deserialize)]
    struct Dangling {
        table: String,
        parent: String,
    }
    #[derive(Deserialize)]
    struct Outsider {
        event: EventId,
        game: MatchId,
    }
    let verdicts: Vec<String> = db.column("integrity_check", "FROM pragma_integrity_check", &[])?;
    let mut found: Vec<Fault> =
        verdicts.into_iter().filter(|line| line != "ok").map(Fault::Corrupt).collect();
    for Dangling { table, parent } in db.select("SELECT * FROM pragma_foreign_key_check", &[])? {
        found.push(Fault::DanglingRow { table, parent });
    }
    let query = "SELECT e.id AS event, m.id AS game FROM events e JOIN matches m ON m.id = match_id \
                 WHERE team_id NOT IN (home_id, away_id)";
    for Outsider { event, game } in db.select(query, &[])? {
        found.push(Fault::EventOfOutsider { event, game });
    }
    Ok(found)
}
