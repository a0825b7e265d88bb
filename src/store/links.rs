use super::Db;
use crate::error::Result;
use crate::model::{Link, LinkId, LinkRole, Name, TournamentId};

/// Those that still work, oldest first.
pub fn list(db: &mut Db, tournament: TournamentId) -> Result<Vec<Link>> {
    db.select(
        "SELECT * FROM links WHERE tournament_id = ? AND NOT revoked ORDER BY id",
        &[&tournament],
    )
}

pub fn with_hash(db: &mut Db, tournament: TournamentId, hash: &str) -> Result<Option<Link>> {
    let query = "SELECT * FROM links WHERE tournament_id = ? AND hash = ? AND NOT revoked";
    Ok(db.select(query, &[&tournament, &hash])?.pop())
}

pub fn insert(
    db: &mut Db,
    tournament: TournamentId,
    hash: &str,
    role: LinkRole,
    label: &Name,
    pitch: Option<&Name>,
) -> Result<()> {
    let sql = "INSERT INTO links (tournament_id, hash, role, pitch, label, made_at) VALUES (?, ?, ?, ?, ?, unixepoch())";
    db.execute(sql, &[&tournament, &hash, &role, &pitch, label]).map(drop)
}

pub fn revoke(db: &mut Db, id: LinkId) -> Result<()> {
    db.execute("UPDATE links SET revoked = TRUE WHERE id = ?", &[&id]).map(drop)
}
