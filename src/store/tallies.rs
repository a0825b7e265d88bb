//! Counts that SQLite adds up faster than loading every match would.

use serde::Deserialize;

use super::selection::{has_any, is_any};
use super::{Db, Selection};
use crate::error::Result;
use crate::model::{
    Absent, Category, Date, Ground, Name, PlayerId, Score, Side, Sides, TeamId, TournamentId,
};

const COUNTED: &str =
    "status IN ('finished', 'in_play', 'awarded') AND home_goals IS NOT NULL AND friendly IS NOT 1";

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Size {
    pub matches: usize,
    pub goals: usize,
}

/// Played matches and their goals, for each tournament that has any.
pub fn sizes(db: &mut Db, selection: &Selection) -> Result<Vec<(TournamentId, Size)>> {
    #[derive(Deserialize)]
    struct Row {
        tournament_id: TournamentId,
        matches: usize,
        goals: usize,
    }
    let within = selection.on("tournament_id");
    let query = format!(
        "SELECT tournament_id, count(*) AS matches, sum(home_goals + away_goals) AS goals \
         FROM matches WHERE {within} AND {COUNTED} GROUP BY tournament_id"
    );
    let size = |Row { tournament_id, matches, goals }| (tournament_id, Size { matches, goals });
    Ok(db.select(&query, &[])?.into_iter().map(size).collect())
}

/// All that a table needs of a match when no rule looks at events.
pub struct BareResult {
    pub tournament: TournamentId,
    pub teams: Sides<TeamId>,
    pub score: Score,
    pub shootout_winner: Option<Side>,
    pub forfeit_by: Option<Absent>,
}

pub fn results(db: &mut Db, selection: &Selection, teams: &[TeamId]) -> Result<Vec<BareResult>> {
    #[derive(Deserialize)]
    struct Row {
        tournament_id: TournamentId,
        home_id: TeamId,
        away_id: TeamId,
        home_goals: u16,
        away_goals: u16,
        shootout_winner: Option<Side>,
        forfeit_by: Option<Absent>,
    }
    let within = selection.on("tournament_id");
    let query =
        format!("SELECT * FROM matches WHERE {within} AND {COUNTED} AND {}", has_any(teams));
    let result = |row: Row| BareResult {
        tournament: row.tournament_id,
        teams: Sides::new(row.home_id, row.away_id),
        score: Score::new(row.home_goals, row.away_goals),
        shootout_winner: row.shootout_winner,
        forfeit_by: row.forfeit_by,
    };
    Ok(db.select(&query, &[])?.into_iter().map(result).collect())
}

/// The goals whose details count: not those of a friendly, or of an awarded or abandoned match.
fn counted_goals(selection: &Selection, teams: &[TeamId]) -> String {
    let mut condition = "kind = 'score' AND match_id NOT IN \
                         (SELECT id FROM matches WHERE status != 'finished' AND status != 'in_play' \
                         UNION ALL SELECT id FROM matches WHERE friendly)"
        .to_owned();
    if *selection != Selection::All {
        let within = selection.on("tournament_id");
        condition += &format!(" AND match_id IN (SELECT id FROM matches WHERE {within})");
    }
    format!("{condition} AND {}", is_any("team_id", teams))
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct GoalDetails {
    pub penalties: usize,
    pub own_goals: usize,
    /// Goals known to be penalties or known not to be.
    pub penalty_known: usize,
}

pub fn goal_details(db: &mut Db, selection: &Selection, teams: &[TeamId]) -> Result<GoalDetails> {
    let query = format!(
        "SELECT coalesce(sum(penalty), 0) AS penalties, coalesce(sum(own_goal), 0) AS own_goals, \
         count(penalty) AS penalty_known FROM events WHERE {}",
        counted_goals(selection, teams)
    );
    Ok(db.select(&query, &[])?.pop().unwrap_or_default())
}

pub fn own_goals(db: &mut Db, selection: &Selection, teams: &[TeamId]) -> Result<usize> {
    db.count(&format!("FROM events WHERE own_goal AND {}", counted_goals(selection, teams)), &[])
}

/// Played matches and goals: all, or one team's.
pub fn totals(db: &mut Db, selection: &Selection, teams: &[TeamId]) -> Result<Size> {
    size(db, selection, teams, COUNTED)
}

/// The goals among those that nobody scored.
pub fn awarded_goals(db: &mut Db, selection: &Selection, teams: &[TeamId]) -> Result<usize> {
    // The first half lets SQLite use the index of unfinished matches.
    let awarded = "status != 'finished' AND status = 'awarded' AND friendly IS NOT 1";
    Ok(size(db, selection, teams, awarded)?.goals)
}

fn size(db: &mut Db, selection: &Selection, teams: &[TeamId], status: &str) -> Result<Size> {
    let goals = format!(
        "home_goals * ({}) + away_goals * ({})",
        is_any("home_id", teams),
        is_any("away_id", teams)
    );
    let query = format!(
        "SELECT count(*) AS matches, coalesce(sum({goals}), 0) AS goals \
         FROM matches WHERE {} AND {status} AND {}",
        selection.on("tournament_id"),
        has_any(teams)
    );
    Ok(db.select(&query, &[])?.pop().unwrap_or_default())
}

#[derive(Clone, Debug, Deserialize)]
pub struct Scorer {
    pub id: PlayerId,
    pub name: Name,
    pub team: TeamId,
    pub goals: usize,
    pub penalties: usize,
}

/// Own goals are nobody's. A player who scored for two teams is listed once, with the later.
pub fn scorers(db: &mut Db, selection: &Selection, teams: &[TeamId]) -> Result<Vec<Scorer>> {
    let query = format!(
        "SELECT p.id, p.name, iif(one = other, one, p.team_id) AS team, goals, penalties \
         FROM (SELECT player_id, min(team_id) AS one, max(team_id) AS other, count(*) AS goals, \
               coalesce(sum(penalty), 0) AS penalties FROM events \
               WHERE {} AND player_id IS NOT NULL AND own_goal IS NOT 1 GROUP BY player_id) \
         JOIN players p ON p.id = player_id",
        counted_goals(selection, teams)
    );
    db.select(&query, &[])
}

/// A finished match, with just what a forecast is fitted on.
#[derive(Deserialize)]
pub struct Finished {
    pub tournament_id: TournamentId,
    pub date: Option<Date>,
    pub home_id: TeamId,
    pub away_id: TeamId,
    pub home_goals: u16,
    pub away_goals: u16,
    pub extra_time: Option<u8>,
    pub ground: Option<Ground>,
    pub is_in_group: u8,
}

pub fn finished(db: &mut Db, category: Option<Category>) -> Result<Vec<Finished>> {
    let query = "SELECT *, group_name IS NOT NULL AS is_in_group FROM matches \
                 WHERE status = 'finished' AND home_goals IS NOT NULL AND friendly IS NOT 1 \
                 AND +tournament_id IN (SELECT id FROM tournaments WHERE category IS ?) ORDER BY id";
    db.select(query, &[&category])
}
