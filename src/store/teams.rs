use foldhash::HashMap;

use serde::Deserialize;

use super::selection::is_any;
use super::sql::json;
use super::{Db, Selection};
use crate::error::{Error, Result};
use crate::model::{Match, Name, Side, Sides, TeamId, TournamentId};

/// Every team and alias. There are few enough to hold in memory.
#[derive(Debug, Default)]
pub struct Teams {
    names: HashMap<TeamId, Name>,
    ids: HashMap<Name, TeamId>,
    by_key: HashMap<String, TeamId>,
    aliases: Vec<(TeamId, Name)>,
}

impl Teams {
    pub fn name(&self, id: TeamId) -> Name {
        self.names.get(&id).cloned().unwrap_or_default()
    }

    /// The id for a name exactly as this directory gave it.
    pub fn id(&self, name: &Name) -> Result<TeamId> {
        let unknown = || Error::internal(format!("the team {name} was used before it was stored"));
        self.ids.get(name).copied().ok_or_else(unknown)
    }

    /// Those of a match whose teams are both known.
    pub fn ids(&self, game: &Match) -> Result<Sides<TeamId>> {
        Ok(Sides::new(self.id(&game.teams.home)?, self.id(&game.teams.away)?))
    }

    /// The same, with `None` for a slot that is not filled.
    pub fn known_ids(&self, game: &Match) -> Result<Sides<Option<TeamId>>> {
        let id = |side| game.team(side).map(|team| self.id(team)).transpose();
        Ok(Sides::new(id(Side::Home)?, id(Side::Away)?))
    }

    pub fn has(&self, name: &Name) -> bool {
        self.ids.contains_key(name)
    }

    pub fn with_key(&self, key: &str) -> Option<TeamId> {
        self.by_key.get(key).copied()
    }

    /// The name that a team goes by now, after any merge.
    pub fn current_name(&self, name: &Name) -> Name {
        self.with_key(&name.key()).map_or_else(|| name.clone(), |id| self.name(id))
    }

    pub fn iter(&self) -> impl Iterator<Item = (TeamId, &Name)> {
        self.names.iter().map(|(&id, name)| (id, name))
    }

    pub fn aliases(&self, team: TeamId) -> impl Iterator<Item = &Name> {
        self.aliases.iter().filter(move |(id, _)| *id == team).map(|(_, alias)| alias)
    }

    fn remember(&mut self, id: TeamId, name: Name, key: String) {
        self.by_key.insert(key, id);
        self.ids.insert(name.clone(), id);
        self.names.insert(id, name);
    }
}

pub async fn load(db: &mut Db) -> Result<Teams> {
    #[derive(Deserialize)]
    struct Row {
        id: TeamId,
        name: Name,
        key: String,
    }
    let mut teams = Teams::default();
    for Row { id, name, key } in db.select("SELECT * FROM teams", &[]).await? {
        teams.remember(id, name, key);
    }
    let aliases = "SELECT team_id AS id, alias AS name, key FROM team_aliases";
    for Row { id, name, key } in db.select(aliases, &[]).await? {
        teams.by_key.insert(key, id);
        teams.aliases.push((id, name));
    }
    Ok(teams)
}

pub async fn insert(db: &mut Db, teams: &mut Teams, name: &Name, typed: bool) -> Result<TeamId> {
    let sql = "INSERT INTO teams (name, key, typed) VALUES (?, ?, ?)";
    let id = TeamId(db.insert(sql, &[name, &name.key(), &typed]).await?);
    teams.remember(id, name.clone(), name.key());
    Ok(id)
}

pub async fn rename(db: &mut Db, team: TeamId, name: &Name) -> Result<()> {
    let sql = "UPDATE teams SET name = ?, key = ? WHERE id = ?";
    db.execute(sql, &[name, &name.key(), &team]).await.map(drop)
}

pub async fn add_alias(db: &mut Db, team: TeamId, alias: &Name) -> Result<()> {
    let sql = "INSERT OR REPLACE INTO team_aliases (key, alias, team_id) VALUES (?, ?, ?)";
    db.execute(sql, &[&alias.key(), alias, &team]).await?;
    db.execute("UPDATE teams SET typed = TRUE WHERE id = ?", &[&team]).await.map(drop)
}

pub async fn playing_in(db: &mut Db, tournaments: &Selection) -> Result<Vec<TeamId>> {
    let matches = format!("FROM matches WHERE {}", tournaments.on("tournament_id"));
    db.column(
        "id",
        &format!("FROM (SELECT home_id AS id {matches} UNION SELECT away_id {matches}) WHERE id IS NOT NULL"),
        &[],
    )
    .await
}

/// Those of these teams that have a match in the tournaments.
pub async fn playing_among(
    db: &mut Db,
    tournaments: &Selection,
    teams: &[TeamId],
) -> Result<Vec<TeamId>> {
    let rest = format!(
        "FROM teams t WHERE {} AND EXISTS (SELECT 1 FROM matches WHERE {} AND t.id IN (home_id, away_id))",
        is_any("id", teams),
        tournaments.on("tournament_id")
    );
    db.column("id", &rest, &[]).await
}

/// The tournaments in which a team has a match.
pub async fn tournaments_of(db: &mut Db, team: TeamId) -> Result<Vec<TournamentId>> {
    let rest = "FROM matches WHERE ?1 IN (home_id, away_id) GROUP BY tournament_id";
    db.column("tournament_id", rest, &[&team]).await
}

/// Every column that holds a team.
const REFERENCES: [(&str, &str); 12] = [
    ("matches", "home_id"),
    ("matches", "away_id"),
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
pub async fn merge(db: &mut Db, from: TeamId, into: TeamId) -> Result<()> {
    for (table, column) in REFERENCES {
        let sql = format!("UPDATE {table} SET {column} = ? WHERE {column} = ?");
        db.execute(&sql, &[&into, &from]).await?;
    }
    db.execute("DELETE FROM teams WHERE id = ?", &[&from]).await.map(drop)
}

/// Removes the imported teams that nothing refers to any more.
pub async fn sweep(db: &mut Db) -> Result<()> {
    let used = REFERENCES
        .map(|(table, column)| format!("SELECT {column} FROM {table} WHERE {column} IS NOT NULL"));
    let rest = format!("FROM teams WHERE NOT typed AND id NOT IN ({})", used.join(" UNION "));
    let unused: Vec<TeamId> = db.column("id", &rest, &[]).await?;
    let sql = "DELETE FROM teams WHERE id IN (SELECT value FROM json_each(?))";
    db.execute(sql, &[&json(&unused)]).await.map(drop)
}
