//! Checking the whole database.

use serde::Deserialize;

use super::Db;
use crate::error::Result;
use crate::model::{EventId, MatchId, Slug};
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

/// Two tournaments that have matches with the same teams, day and score.
#[derive(Deserialize)]
pub struct SharedMatches {
    pub one: Slug,
    pub other: Slug,
    pub matches: usize,
    /// One such match, as each of the two has it.
    pub first: MatchId,
    pub second: MatchId,
}

pub fn shared_matches(db: &mut Db) -> Result<Vec<SharedMatches>> {
    let query = "WITH played AS MATERIALIZED (SELECT m.id, slug, category IS 'women' AS is_womens, date, \
                 min(home_id, away_id) AS low, max(home_id, away_id) AS high, \
                 iif(home_id < away_id, home_goals, away_goals) AS low_goals, home_goals + away_goals AS goals \
                 FROM matches m JOIN tournaments t ON t.id = tournament_id WHERE date IS NOT NULL AND home_goals IS NOT NULL) \
                 SELECT a.slug AS one, b.slug AS other, count(*) AS matches, min(a.id) AS first, b.id AS second \
                 FROM played a JOIN played b USING (date, low, high, low_goals, goals, is_womens) \
                 WHERE a.slug < b.slug GROUP BY 1, 2";
    db.select(query, &[])
}
