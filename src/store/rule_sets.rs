//! Stored rule sets, kept as the text that the user wrote.

use serde::Deserialize;

use super::Db;
use crate::error::Result;
use crate::model::{Name, Slug};

pub fn list(db: &mut Db) -> Result<Vec<(Name, String)>> {
    #[derive(Deserialize)]
    struct Row {
        name: Name,
        text: String,
    }
    let rows: Vec<Row> = db.select("SELECT * FROM rule_sets ORDER BY name", &[])?;
    Ok(rows.into_iter().map(|row| (row.name, row.text)).collect())
}

pub fn save(db: &mut Db, name: &Name, text: &str) -> Result<()> {
    let sql = "INSERT INTO rule_sets (name, text) VALUES (?1, ?2) \
               ON CONFLICT (name) DO UPDATE SET name = ?1, text = ?2";
    db.execute(sql, &[name, &text]).map(drop)
}

pub fn remove(db: &mut Db, name: &Name) -> Result<()> {
    db.execute("DELETE FROM rule_sets WHERE name = ?", &[name]).map(drop)
}

/// The tournaments whose official rules it is.
pub fn users(db: &mut Db, name: &Name) -> Result<Vec<Slug>> {
    db.column("slug", "FROM tournaments WHERE rules = ? ORDER BY slug", &[name])
}
