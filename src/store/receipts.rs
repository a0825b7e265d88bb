use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Db;
use super::sql::{Json, json};
use crate::error::Result;

/// Far longer than any page stays open on a phone.
const KEPT_FOR: &str = "-30 days";

pub fn find<T: DeserializeOwned>(db: &mut Db, id: &str) -> Result<Option<T>> {
    let mut found: Vec<Json<T>> = db.column("answer", "FROM receipts WHERE id = ?", &[&id])?;
    Ok(found.pop().map(|answer| answer.0))
}

pub fn save(db: &mut Db, id: &str, answer: &impl Serialize) -> Result<()> {
    db.execute("DELETE FROM receipts WHERE made_at < unixepoch('now', ?)", &[&KEPT_FOR])?;
    let sql = "INSERT OR REPLACE INTO receipts (id, made_at, answer) VALUES (?, unixepoch(), ?)";
    db.execute(sql, &[&id, &json(answer)]).map(drop)
}
