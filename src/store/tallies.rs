//! Counts that SQLite adds up faster than loading every match would.

use serde::Deserialize;

use super::matches::score;
use super::{Db, Selection};
use crate::error::Result;
use crate::model::{Name, Score, Side, Sides, TeamId, TournamentId};

const COUNTED: &str = "status IN ('finished', 'in_play', 'awarded') AND home_goals IS NOT NULL";

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Size {
    pub matches: usize,
    pub goals: usize,
}

/// Played matches and their goals, for each tournament that has any.
pub async fn sizes(db: &mut Db, selection: &Selection) -> Result<Vec<(TournamentId, Size)>> {
    let within = selection.on("tournament_id");
    let rest = format!("FROM matches WHERE {within} AND {COUNTED} GROUP BY tournament_id");
    let columns = "tournament_id, json_array(count(*), sum(home_goals + away_goals))";
    db.select(columns, &rest, &[]).await
}

/// All that a table needs of a match when no rule looks at events.
pub struct BareResult {
    pub tournament: TournamentId,
    pub teams: Sides<TeamId>,
    pub score: Score,
    pub shootout_winner: Option<Side>,
}

fn plays(team: Option<TeamId>) -> String {
    team.map_or("TRUE".into(), |team| format!("{team} IN (home_id, away_id)"))
}

pub async fn results(
    db: &mut Db,
    selection: &Selection,
    team: Option<TeamId>,
) -> Result<Vec<BareResult>> {
    let columns = "tournament_id, home_id, away_id, home_goals, away_goals, shootout_winner";
    let rest = format!(
        "FROM matches WHERE {} AND {COUNTED} AND {}",
        selection.on("tournament_id"),
        plays(team)
    );
    let result = |(tournament, home, away, home_goals, away_goals, shootout_winner)| BareResult {
        tournament,
        teams: Sides::new(home, away),
        score: score(home_goals, away_goals).unwrap_or_default(),
        shootout_winner,
    };
    Ok(db.select(columns, &rest, &[]).await?.into_iter().map(result).collect())
}

/// The goals whose details count: not those of an awarded or abandoned match.
fn counted_goals(selection: &Selection, team: Option<TeamId>) -> String {
    let mut condition = "kind = 'score' AND match_id NOT IN \
                         (SELECT id FROM matches WHERE status != 'finished' AND status != 'in_play')"
        .to_owned();
    if *selection != Selection::All {
        let within = selection.on("tournament_id");
        condition += &format!(" AND match_id IN (SELECT id FROM matches WHERE {within})");
    }
    if let Some(team) = team {
        condition += &format!(" AND team_id = {team}");
    }
    condition
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct GoalDetails {
    pub penalties: usize,
    pub own_goals: usize,
    /// Goals known to be penalties or known not to be.
    pub penalty_known: usize,
}

pub async fn goal_details(
    db: &mut Db,
    selection: &Selection,
    team: Option<TeamId>,
) -> Result<GoalDetails> {
    let columns = "coalesce(sum(penalty), 0), coalesce(sum(own_goal), 0), count(penalty)";
    let rest = format!("FROM events WHERE {}", counted_goals(selection, team));
    Ok(db.select(columns, &rest, &[]).await?.pop().unwrap_or_default())
}

pub async fn own_goals(db: &mut Db, selection: &Selection, team: Option<TeamId>) -> Result<usize> {
    db.count(&format!("FROM events WHERE own_goal AND {}", counted_goals(selection, team)), &[])
        .await
}

/// Played matches and goals: all, or one team's.
pub async fn totals(db: &mut Db, selection: &Selection, team: Option<TeamId>) -> Result<Size> {
    size(db, selection, team, COUNTED).await
}

/// The goals among those that nobody scored.
pub async fn awarded_goals(
    db: &mut Db,
    selection: &Selection,
    team: Option<TeamId>,
) -> Result<usize> {
    // The first half lets SQLite use the index of unfinished matches.
    Ok(size(db, selection, team, "status != 'finished' AND status = 'awarded'").await?.goals)
}

async fn size(
    db: &mut Db,
    selection: &Selection,
    team: Option<TeamId>,
    status: &str,
) -> Result<Size> {
    let goals = team.map_or("home_goals + away_goals".into(), |team| {
        format!("iif(home_id = {team}, home_goals, away_goals)")
    });
    let rest = format!(
        "FROM matches WHERE {} AND {status} AND {}",
        selection.on("tournament_id"),
        plays(team)
    );
    let columns = format!("count(*), coalesce(sum({goals}), 0)");
    Ok(db.select(&columns, &rest, &[]).await?.pop().unwrap_or_default())
}

#[derive(Clone, Debug, Deserialize)]
pub struct Scorer {
    pub name: Name,
    pub team: TeamId,
    pub goals: usize,
    pub penalties: usize,
}

/// Own goals are nobody's. A player who scored for two teams is listed once, with the later.
pub async fn scorers(
    db: &mut Db,
    selection: &Selection,
    team: Option<TeamId>,
) -> Result<Vec<Scorer>> {
    let rest = format!(
        "FROM (SELECT player_id, min(team_id) AS one, max(team_id) AS other, count(*) AS goals, \
               coalesce(sum(penalty), 0) AS penalties FROM events \
               WHERE {} AND player_id IS NOT NULL AND own_goal IS NOT 1 GROUP BY player_id) \
         JOIN players p ON p.id = player_id",
        counted_goals(selection, team)
    );
    db.select("p.name, iif(one = other, one, p.team_id), goals, penalties", &rest, &[]).await
}
