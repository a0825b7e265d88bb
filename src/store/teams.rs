use serde::Deserialize;

use super::selection::is_any;
use super::sql::json;
pub use super::team_directory::{Focus, Teams};
use super::{Db, Selection, team_sets};
use crate::error::Result;
use crate::model::{Name, TeamId, TeamSetId, TournamentId};

/// A set is named after its first tournament among those that the reader `sees`.
pub fn load(db: &mut Db, focus: Focus, sees: &Selection) -> Result<Teams> {
    #[derive(Deserialize)]
    struct Row {
        id: TeamId,
        name: Name,
        key: String,
        /// `None` for an alias.
        team_set_id: Option<TeamSetId>,
    }
    let query = "SELECT id, name, key, team_set_id FROM teams \
                 UNION ALL SELECT * FROM (SELECT team_id, alias, key, NULL FROM team_aliases ORDER BY key)";
    let rows: Vec<Row> = db.select(query, &[])?;
    let mut teams = Teams::new(team_sets::names(db, sees)?, focus);
    for Row { id, name, key, team_set_id } in rows {
        match team_set_id {
            Some(set) => teams.add(id, set, name, key),
            None => teams.add_alias(id, name, key),
        }
    }
    teams.rename_all();
    Ok(teams)
}

/// Into the set in focus.
pub fn insert(db: &mut Db, teams: &mut Teams, name: &Name, typed: bool) -> Result<TeamId> {
    let (set, key) = (teams.home(), name.key());
    let sql = "INSERT INTO teams (name, key, typed, team_set_id) VALUES (?, ?, ?, ?)";
    let id = TeamId(db.insert(sql, &[name, &key, &typed, &set])?);
    let has_namesake = teams.would_clash(name, &key);
    teams.add(id, set, name.clone(), key);
    if has_namesake {
        teams.rename_all();
    }
    Ok(id)
}

pub fn rename(db: &mut Db, team: TeamId, name: &Name) -> Result<()> {
    drop_alias(db, team, name)?;
    let sql = "UPDATE teams SET name = ?, key = ? WHERE id = ?";
    db.execute(sql, &[name, &name.key(), &team]).map(drop)
}

/// Takes an alias from whichever team has it in the set of `team`.
fn drop_alias(db: &mut Db, team: TeamId, alias: &Name) -> Result<()> {
    let sql = "DELETE FROM team_aliases WHERE key = ?1 AND team_id IN \
               (SELECT id FROM teams WHERE team_set_id = (SELECT team_set_id FROM teams WHERE id = ?2))";
    db.execute(sql, &[&alias.key(), &team]).map(drop)
}

pub fn add_alias(db: &mut Db, team: TeamId, alias: &Name) -> Result<()> {
    drop_alias(db, team, alias)?;
    let sql = "INSERT INTO team_aliases (key, alias, team_id) VALUES (?, ?, ?)";
    db.execute(sql, &[&alias.key(), alias, &team])?;
    db.execute("UPDATE teams SET typed = TRUE WHERE id = ?", &[&team]).map(drop)
}

/// Whether any source has said something of one of the team's matches.
pub fn is_in_a_source(db: &mut Db, team: TeamId) -> Result<bool> {
    let rest = "FROM matches m WHERE ?1 IN (home_id, away_id) \
                AND (source_id IS NOT NULL OR EXISTS (SELECT 1 FROM claims WHERE match_id = m.id))";
    Ok(db.count(rest, &[&team])? > 0)
}

/// The teams of the tournaments, which the guests in their friendlies are not.
pub fn playing_in(db: &mut Db, tournaments: &Selection) -> Result<Vec<TeamId>> {
    with_a_match(db, &format!("{} AND friendly IS NOT 1", tournaments.on("tournament_id")))
}

/// Every team with a match in the tournaments, guests too.
pub fn seen_in(db: &mut Db, tournaments: &Selection) -> Result<Vec<TeamId>> {
    with_a_match(db, &tournaments.on("tournament_id"))
}

fn with_a_match(db: &mut Db, condition: &str) -> Result<Vec<TeamId>> {
    let matches = format!("FROM matches WHERE {condition}");
    db.column(
        "id",
        &format!("FROM (SELECT home_id AS id {matches} UNION SELECT away_id {matches}) WHERE id IS NOT NULL"),
        &[],
    )
}

/// Those of these teams that have a match in the tournaments.
pub fn playing_among(
    db: &mut Db,
    tournaments: &Selection,
    teams: &[TeamId],
) -> Result<Vec<TeamId>> {
    let rest = format!(
        "FROM teams t WHERE {} AND EXISTS (SELECT 1 FROM matches WHERE {} AND t.id IN (home_id, away_id))",
        is_any("id", teams),
        tournaments.on("tournament_id")
    );
    db.column("id", &rest, &[])
}

/// The tournaments in which a team has a match.
pub fn tournaments_of(db: &mut Db, team: TeamId) -> Result<Vec<TournamentId>> {
    let rest = "FROM matches WHERE ?1 IN (home_id, away_id) GROUP BY tournament_id";
    db.column("tournament_id", rest, &[&team])
}

/// Every column that holds a team.
const REFERENCES: [(&str, &str); 14] = [
    ("matches", "home_id"),
    ("matches", "away_id"),
    ("sections", "home_id"),
    ("sections", "away_id"),
    ("events", "team_id"),
    ("players", "team_id"),
    ("player_aliases", "team_id"),
    ("squads", "team_id"),
    ("deductions", "team_id"),
    ("lots", "team_id"),
    ("withdrawals", "team_id"),
    ("loyalties", "team_id"),
    ("loyalties", "rival_id"),
    ("team_aliases", "team_id"),
];

/// Gives all that `from` has to `into`, and removes it.
pub fn merge(db: &mut Db, from: TeamId, into: TeamId) -> Result<()> {
    for (table, column) in REFERENCES {
        // Two teams of different sets may have had the same alias.
        let conflict = if table == "team_aliases" { "OR IGNORE" } else { "" };
        let sql = format!("UPDATE {conflict} {table} SET {column} = ? WHERE {column} = ?");
        db.execute(&sql, &[&into, &from])?;
    }
    db.execute("DELETE FROM teams WHERE id = ?", &[&from]).map(drop)
}

/// Removes the imported teams that nothing refers to any more.
pub fn sweep(db: &mut Db) -> Result<()> {
    let used = REFERENCES
        .map(|(table, column)| format!("SELECT {column} FROM {table} WHERE {column} IS NOT NULL"));
    let rest = format!("FROM teams WHERE NOT typed AND id NOT IN ({})", used.join(" UNION "));
    let unused: Vec<TeamId> = db.column("id", &rest, &[])?;
    let sql = "DELETE FROM teams WHERE id IN (SELECT value FROM json_each(?))";
    db.execute(sql, &[&json(&unused)]).map(drop)
}
