use serde::Deserialize;

use super::teams::Teams;
use super::{Db, Selection};
use crate::error::Result;
use crate::model::{ItsResults, TeamId, TournamentId, Withdrawal};

pub fn list(
    db: &mut Db,
    teams: &Teams,
    selection: &Selection,
) -> Result<Vec<(TournamentId, Withdrawal)>> {
    #[derive(Deserialize)]
    struct Row {
        tournament_id: TournamentId,
        team_id: TeamId,
        results: ItsResults,
        tables_standing: u16,
    }
    let query = format!("SELECT * FROM withdrawals WHERE {}", selection.on("tournament_id"));
    let withdrawal = |Row { tournament_id, team_id, results, tables_standing }| {
        (tournament_id, Withdrawal { team: teams.name(team_id), results, tables_standing })
    };
    Ok(db.select(&query, &[])?.into_iter().map(withdrawal).collect())
}

/// In place of any earlier one of that team.
pub fn save(db: &mut Db, teams: &Teams, id: TournamentId, gone: &Withdrawal) -> Result<()> {
    let team = teams.id(&gone.team)?;
    remove(db, id, team)?;
    let sql = "INSERT INTO withdrawals (tournament_id, team_id, results, tables_standing) \
               VALUES (?, ?, ?, ?)";
    db.execute(sql, &[&id, &team, &gone.results, &gone.tables_standing]).map(drop)
}

/// False if there was none.
pub fn remove(db: &mut Db, id: TournamentId, team: TeamId) -> Result<bool> {
    let sql = "DELETE FROM withdrawals WHERE tournament_id = ? AND team_id = ?";
    Ok(db.execute(sql, &[&id, &team])? > 0)
}

/// Whether a team has withdrawn from one of these, or a match is still stopped by that.
pub fn are_felt_in(db: &mut Db, selection: &Selection) -> Result<bool> {
    let within = selection.on("tournament_id");
    let rest = format!(
        "FROM (SELECT 1 FROM withdrawals WHERE {within} UNION \
         SELECT 1 FROM matches WHERE {within} AND set_aside IS NOT NULL)"
    );
    Ok(db.count(&rest, &[])? > 0)
}
