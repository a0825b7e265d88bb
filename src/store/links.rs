use super::Db;
use crate::error::Result;
use crate::model::{Link, LinkId, LinkRole, Name, Realm};

const WORKING: &str =
    "SELECT * FROM links WHERE tournament_id IS ? AND festival_id IS ? AND NOT revoked";

/// Those that still work, oldest first.
pub fn list(db: &mut Db, realm: &Realm) -> Result<Vec<Link>> {
    db.select(&format!("{WORKING} ORDER BY id"), &[&realm.lone_tournament(), &realm.festival])
}

pub fn with_hash(db: &mut Db, realm: &Realm, hash: &str) -> Result<Option<Link>> {
    let query = format!("{WORKING} AND hash = ?");
    Ok(db.select(&query, &[&realm.lone_tournament(), &realm.festival, &hash])?.pop())
}

pub fn insert(
    db: &mut Db,
    realm: &Realm,
    hash: &str,
    role: LinkRole,
    label: &Name,
    pitch: Option<&Name>,
) -> Result<()> {
    let sql = "INSERT INTO links (tournament_id, festival_id, hash, role, pitch, label, made_at) \
               VALUES (?, ?, ?, ?, ?, ?, unixepoch())";
    let tournament = realm.lone_tournament();
    db.execute(sql, &[&tournament, &realm.festival, &hash, &role, &pitch, label]).map(drop)
}

pub fn revoke(db: &mut Db, id: LinkId) -> Result<()> {
    db.execute("UPDATE links SET revoked = TRUE WHERE id = ?", &[&id]).map(drop)
}
