//! Sets of teams, and moving what belongs to some tournaments from one team or player to another.

use serde::Deserialize;

use super::{Db, Selection};
use crate::error::Result;
use crate::model::{Name, PlayerId, TeamId, TeamSetId, keywords};

keywords! {
    SetKind, "kind of set" {
        Main = "main",
        /// That of the imported club competitions, once one of them has a nation's namesake.
        Clubs = "clubs",
        Separate = "separate",
    }
}

pub(super) fn names(db: &mut Db, seen: &Selection) -> Result<Vec<(TeamSetId, Name)>> {
    #[derive(Deserialize)]
    struct Row {
        id: TeamSetId,
        name: Name,
    }
    let is_seen = seen.on("id");
    let query = format!(
        "SELECT id, coalesce(iif(kind = 'separate', (SELECT name FROM tournaments \
                 WHERE team_set_id = s.id AND team_set_id != 0 AND {is_seen} ORDER BY id LIMIT 1), NULL), name) AS name \
                 FROM team_sets s ORDER BY id"
    );
    let rows: Vec<Row> = db.select(&query, &[])?;
    Ok(rows.into_iter().map(|row| (row.id, row.name)).collect())
}

pub fn insert(db: &mut Db, kind: SetKind, name: &Name) -> Result<TeamSetId> {
    let sql = "INSERT INTO team_sets (kind, name) VALUES (?, ?)";
    db.insert(sql, &[&kind.as_str(), name]).map(TeamSetId)
}

pub fn of_clubs(db: &mut Db) -> Result<Option<TeamSetId>> {
    Ok(db.column("id", "FROM team_sets WHERE kind = ?", &[&SetKind::Clubs.as_str()])?.pop())
}

pub fn assign(db: &mut Db, tournaments: &Selection, set: TeamSetId) -> Result<()> {
    let sql = format!("UPDATE tournaments SET team_set_id = ? WHERE {}", tournaments.on("id"));
    db.execute(&sql, &[&set]).map(drop)
}

/// Every column that holds a team in some tournaments, with the condition that picks out their rows.
fn references(tournaments: &Selection) -> Vec<(&'static str, &'static str, String)> {
    let own = tournaments.on("tournament_id");
    let of_matches = format!("match_id IN (SELECT id FROM matches WHERE {own})");
    let of_stages = format!("stage_id IN (SELECT id FROM stages WHERE {own})");
    let mut all = vec![
        ("events", "team_id", of_matches),
        ("sections", "home_id", of_stages.clone()),
        ("sections", "away_id", of_stages),
        ("matches", "home_id", own.clone()),
        ("matches", "away_id", own.clone()),
    ];
    all.extend(
        ["squads", "deductions", "lots", "withdrawals"]
            .map(|table| (table, "team_id", own.clone())),
    );
    all
}

/// Every team that the tournaments refer to in any way.
pub fn teams_used_in(db: &mut Db, tournaments: &Selection) -> Result<Vec<TeamId>> {
    let each = references(tournaments).into_iter().filter(|(table, ..)| *table != "events");
    let each =
        each.map(|(table, column, own)| format!("SELECT {column} AS id FROM {table} WHERE {own}"));
    let rest = format!("FROM ({}) WHERE id IS NOT NULL", each.collect::<Vec<_>>().join(" UNION "));
    db.column("id", &rest, &[])
}

/// With its players, its aliases and its fans.
pub fn move_team(db: &mut Db, team: TeamId, set: TeamSetId) -> Result<()> {
    db.execute("UPDATE teams SET team_set_id = ? WHERE id = ?", &[&set, &team]).map(drop)
}

/// Gives a team's fans and rivals to its namesake, with that team's players for followers.
pub fn move_fans(db: &mut Db, from: TeamId, to: TeamId) -> Result<()> {
    let sql = "UPDATE loyalties SET team_id = ?2, player_id = coalesce((SELECT twin.id FROM players own \
               JOIN players twin USING (key) WHERE own.id = player_id AND twin.team_id = ?2), player_id) \
               WHERE team_id = ?1";
    db.execute(sql, &[&from, &to])?;
    db.execute("UPDATE loyalties SET rival_id = ?2 WHERE rival_id = ?1", &[&from, &to]).map(drop)
}

/// Makes a namesake of a team in another set, and gives it all that the team has in the tournaments.
pub fn split_team(
    db: &mut Db,
    team: TeamId,
    tournaments: &Selection,
    set: TeamSetId,
) -> Result<TeamId> {
    let sql = "INSERT INTO teams (name, key, typed, team_set_id) SELECT name, key, typed, ? FROM teams WHERE id = ?";
    let twin = TeamId(db.insert(sql, &[&set, &team])?);
    let sql = "INSERT INTO team_aliases (key, alias, team_id) SELECT key, alias, ? FROM team_aliases WHERE team_id = ?";
    db.execute(sql, &[&twin, &team])?;
    for (table, column, own) in references(tournaments) {
        let sql = format!("UPDATE {table} SET {column} = ? WHERE {column} = ? AND {own}");
        db.execute(&sql, &[&twin, &team])?;
    }
    Ok(twin)
}

/// A player, and a team that they have played for.
#[derive(Clone, Copy, Deserialize)]
pub struct Spell {
    pub player: PlayerId,
    pub team: TeamId,
}

/// One for each player who is in a squad or an event of the tournaments.
pub fn spells_in(db: &mut Db, tournaments: &Selection) -> Result<Vec<Spell>> {
    let own = tournaments.on("tournament_id");
    // An own goal counts for the team that its scorer was playing against.
    let query = format!(
        "SELECT player, min(team) AS team FROM (SELECT player_id AS player, team_id AS team FROM squads WHERE {own} \
         UNION SELECT player_id, iif(own_goal, home_id + away_id - team_id, team_id) \
         FROM events JOIN matches m ON m.id = match_id WHERE player_id IS NOT NULL AND {own}) GROUP BY player"
    );
    db.select(&query, &[])
}

/// The players that any fan has ever followed.
pub fn followed_players(db: &mut Db) -> Result<Vec<Spell>> {
    db.select(
        "SELECT player_id AS player, team_id AS team FROM loyalties WHERE player_id IS NOT NULL",
        &[],
    )
}

pub fn move_player(db: &mut Db, Spell { player, team }: Spell) -> Result<()> {
    db.execute("UPDATE players SET team_id = ? WHERE id = ?", &[&team, &player])?;
    db.execute("UPDATE player_aliases SET team_id = ? WHERE player_id = ?", &[&team, &player])
        .map(drop)
}

/// Makes a namesake of a player in a team, and gives them all that the player did in the tournaments.
pub fn split_player(
    db: &mut Db,
    Spell { player, team }: Spell,
    tournaments: &Selection,
) -> Result<()> {
    let kept = "name, key, position, source_key, first_year, last_year, typed";
    let sql =
        format!("INSERT INTO players (team_id, {kept}) SELECT ?, {kept} FROM players WHERE id = ?");
    let twin = PlayerId(db.insert(&sql, &[&team, &player])?);
    let sql = "INSERT INTO player_aliases (player_id, team_id, key, source_key) \
               SELECT ?, ?, key, source_key FROM player_aliases WHERE player_id = ?";
    db.execute(sql, &[&twin, &team, &player])?;
    for (table, _, own) in references(tournaments) {
        if matches!(table, "events" | "squads") {
            let sql = format!("UPDATE {table} SET player_id = ? WHERE player_id = ? AND {own}");
            db.execute(&sql, &[&twin, &player])?;
        }
    }
    Ok(())
}

/// Removes each set that no tournament uses, with its teams and players, unless a fan follows them.
pub fn sweep(db: &mut Db) -> Result<()> {
    let idle = "SELECT id FROM team_sets WHERE id != 0 AND id NOT IN (SELECT team_set_id FROM tournaments)";
    let followed = "SELECT team_id FROM loyalties UNION SELECT rival_id FROM loyalties WHERE rival_id IS NOT NULL \
                    UNION SELECT p.team_id FROM loyalties JOIN players p ON p.id = player_id";
    let unwanted =
        format!("SELECT id FROM teams WHERE team_set_id IN ({idle}) AND id NOT IN ({followed})");
    for sql in [
        format!("DELETE FROM players WHERE team_id IN ({unwanted})"),
        format!("DELETE FROM teams WHERE id IN ({unwanted})"),
        format!(
            "DELETE FROM team_sets WHERE id IN ({idle}) AND id NOT IN (SELECT team_set_id FROM teams)"
        ),
    ] {
        db.execute(&sql, &[])?;
    }
    Ok(())
}
