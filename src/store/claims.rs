//! Who said what about a match, which lets imports merge in any order and spare corrections.
//!
//! Most matches come from one source and are never touched. The stored match is then that
//! source's whole claim, and nothing is kept here.

use std::collections::BTreeSet;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::frozen::FrozenMatch;
use super::sql::{Json, json};
use super::{Db, Selection};
use crate::error::Result;
use crate::formats::Format;
use crate::model::{Claim, Match, MatchId, Publisher, SourceRow, StoredMatch, TournamentId};

#[derive(Clone, Debug, Deserialize)]
pub struct Source {
    pub id: i64,
    pub format: Format,
    /// The file, for formats that come in many; empty for a data set that there is one of.
    pub origin: String,
    pub publisher: Option<Publisher>,
    /// A checksum of the file as it was last imported.
    pub digest: Option<String>,
    /// The tournament in which a file of another name has taken its place.
    pub replaced_in: Option<TournamentId>,
}

/// A claim as `removed_matches` keeps it.
#[derive(Serialize, Deserialize)]
struct FrozenClaim {
    from: SourceRow,
    game: FrozenMatch,
}

fn freeze(game: &Match) -> String {
    json(&FrozenMatch::from(game.clone()))
}

pub fn sources(db: &mut Db) -> Result<Vec<Source>> {
    db.select("SELECT * FROM sources ORDER BY id", &[])
}

/// Adds those that are new, and updates the others.
pub fn save_sources(db: &mut Db, sources: &[Source]) -> Result<()> {
    let columns = "id, format, origin, publisher, digest, replaced_in";
    db.upsert_all("sources", columns, sources, |source, values| {
        let Source { id, format, origin, publisher, digest, replaced_in } = source;
        values.push(&[id, format, origin, publisher, digest, replaced_in]);
    })
}

/// Those whose data is in any match of these tournaments.
pub fn publishers(db: &mut Db, selection: &Selection) -> Result<BTreeSet<Publisher>> {
    let within = selection.on("tournament_id");
    let query = format!(
        "SELECT * FROM sources WHERE id IN (SELECT source_id FROM matches WHERE {within} UNION \
         SELECT c.source_id FROM matches m JOIN claims c ON m.id = match_id WHERE {within})"
    );
    let used: Vec<Source> = db.select(&query, &[])?;
    Ok(used.iter().filter_map(|source| source.publisher.or(source.format.publisher())).collect())
}

/// The tournaments whose first imported match is from a source of one of these formats.
pub fn tournaments_from(db: &mut Db, formats: &[Format]) -> Result<Vec<TournamentId>> {
    let rest = "FROM tournaments t WHERE (SELECT source_id FROM matches WHERE tournament_id = t.id \
                AND source_id IS NOT NULL LIMIT 1) IN \
                (SELECT id FROM sources WHERE format IN (SELECT value FROM json_each(?)))";
    db.column("id", rest, &[&json(&formats)])
}

/// Makes what one source said of a match into another's.
pub fn hand_over(db: &mut Db, id: MatchId, from: i64, to: i64) -> Result<()> {
    for (table, key) in [("matches", "id"), ("claims", "match_id")] {
        let sql = format!(
            "UPDATE OR REPLACE {table} SET source_id = ? WHERE source_id = ? AND {key} = ?"
        );
        db.execute(&sql, &[&to, &from, &id])?;
    }
    Ok(())
}

pub fn tournaments_by_source(db: &mut Db) -> Result<HashMap<i64, Vec<TournamentId>>> {
    #[derive(Deserialize)]
    struct Row {
        source_id: i64,
        tournament_id: TournamentId,
    }
    let query = "SELECT source_id, tournament_id FROM matches WHERE source_id IS NOT NULL UNION \
                 SELECT c.source_id, tournament_id FROM claims c JOIN matches m ON m.id = match_id";
    let mut fed = HashMap::<_, Vec<_>>::default();
    for Row { source_id, tournament_id } in db.select(query, &[])? {
        fed.entry(source_id).or_default().push(tournament_id);
    }
    Ok(fed)
}

fn claims_where(db: &mut Db, condition: &str) -> Result<HashMap<MatchId, Vec<Claim>>> {
    #[derive(Deserialize)]
    struct Row {
        match_id: MatchId,
        source_id: i64,
        source_row: u32,
        body: Json<FrozenMatch>,
    }
    let query =
        format!("SELECT c.* FROM claims c JOIN matches m ON m.id = match_id WHERE {condition}");
    let mut claims = HashMap::<_, Vec<_>>::default();
    for Row { match_id, source_id, source_row, body } in db.select(&query, &[])? {
        let from = SourceRow { source: source_id, row: source_row };
        claims.entry(match_id).or_default().push(Claim { from, game: body.0.into() });
    }
    Ok(claims)
}

pub fn in_tournament(db: &mut Db, id: TournamentId) -> Result<HashMap<MatchId, Vec<Claim>>> {
    claims_where(db, &format!("tournament_id = {id}"))
}

pub fn baselines(db: &mut Db, id: TournamentId) -> Result<HashMap<MatchId, Match>> {
    #[derive(Deserialize)]
    struct Row {
        match_id: MatchId,
        body: Json<FrozenMatch>,
    }
    let query =
        "SELECT b.* FROM baselines b JOIN matches m ON m.id = match_id WHERE tournament_id = ?";
    let rows: Vec<Row> = db.select(query, &[&id])?;
    Ok(rows.into_iter().map(|row| (row.match_id, row.body.0.into())).collect())
}

/// Records that the stored match is exactly what one source says.
pub fn set_sole_source(db: &mut Db, id: MatchId, from: Option<SourceRow>) -> Result<()> {
    db.execute("DELETE FROM claims WHERE match_id = ?", &[&id])?;
    db.execute("DELETE FROM baselines WHERE match_id = ?", &[&id])?;
    let (source, row) = from.map(|from| (from.source, from.row)).unzip();
    let sql = "UPDATE matches SET source_id = ?, source_row = ? WHERE id = ?";
    db.execute(sql, &[&source, &row, &id]).map(drop)
}

pub fn replace(db: &mut Db, id: MatchId, claims: &[Claim], baseline: Option<&Match>) -> Result<()> {
    set_sole_source(db, id, None)?;
    let into = "INSERT INTO claims (match_id, source_id, source_row, body)";
    db.insert_all(into, claims, |claim, values| {
        values.push(&[&id, &claim.from.source, &claim.from.row, &freeze(&claim.game)]);
    })?;
    if let Some(baseline) = baseline {
        let sql = "INSERT INTO baselines (match_id, body) VALUES (?, ?)";
        db.execute(sql, &[&id, &freeze(baseline)])?;
    }
    Ok(())
}

/// To be called before the user changes a match: keeps what its sources said.
pub fn preserve(db: &mut Db, stored: &StoredMatch) -> Result<()> {
    let game = &stored.game;
    if let Some(from) = stored.sole_source {
        return replace(db, game.id, &[Claim { from, game: game.clone() }], Some(game));
    }
    if db.count("FROM claims WHERE match_id = ?", &[&game.id])? > 0 {
        let sql = "INSERT OR IGNORE INTO baselines (match_id, body) VALUES (?, ?)";
        db.execute(sql, &[&game.id, &freeze(game)])?;
    }
    Ok(())
}

/// To be called before the user removes a match: keeps imports from bringing it back.
pub fn remember_removal(db: &mut Db, stored: &StoredMatch) -> Result<()> {
    preserve(db, stored)?;
    let id = stored.game.id;
    if let Some(claims) = claims_where(db, &format!("m.id = {id}"))?.remove(&id) {
        let frozen = |Claim { from, game }| FrozenClaim { from, game: game.into() };
        let claims: Vec<FrozenClaim> = claims.into_iter().map(frozen).collect();
        let sql = "INSERT INTO removed_matches (tournament_id, claims) VALUES (?, ?)";
        db.execute(sql, &[&stored.tournament, &json(&claims)])?;
    }
    Ok(())
}

/// The claims to each match that the user removed.
pub fn removed(db: &mut Db, id: TournamentId) -> Result<Vec<Vec<Claim>>> {
    let rest = "FROM removed_matches WHERE tournament_id = ?";
    let bodies: Vec<Json<Vec<FrozenClaim>>> = db.column("claims", rest, &[&id])?;
    let thawed = |FrozenClaim { from, game }| Claim { from, game: game.into() };
    Ok(bodies.into_iter().map(|Json(claims)| claims.into_iter().map(thawed).collect()).collect())
}
