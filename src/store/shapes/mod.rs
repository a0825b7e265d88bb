//! Each tournament's stages, their groups and ties, and where each match is among them.

mod rows;

use foldhash::HashMap;

use self::rows::{Row, Rows};
use super::sql::numbers;
use super::teams::Teams;
use super::{Db, Selection, failure};
use crate::error::Result;
use crate::model::shape::LastIds;
use crate::model::{MatchId, SectionId, Shape, StageId, TournamentId};

/// A tournament with no stages has no entry.
pub fn load(
    db: &mut Db,
    teams: &Teams,
    selection: &Selection,
) -> Result<HashMap<TournamentId, Shape>> {
    let of_stages = format!("FROM stages WHERE {}", selection.on("tournament_id"));
    let stages = db.select(&format!("SELECT * {of_stages}"), &[])?;
    if stages.is_empty() {
        return Ok(HashMap::default());
    }
    let within = |table| format!("SELECT * FROM {table} WHERE stage_id IN (SELECT id {of_stages})");
    let rows = Rows {
        stages,
        sections: db.select(&within("sections"), &[])?,
        placings: db.select(&within("placings"), &[])?,
    };
    let damaged = || failure::damaged(&db.path, "a stage, a group or a tie is missing");
    rows.into_shapes(teams).ok_or_else(damaged)
}

pub fn last_ids(db: &mut Db) -> Result<LastIds> {
    let stage = StageId(db.last_id("stages")?);
    Ok(LastIds { stage, section: SectionId(db.last_id("sections")?) })
}

/// Changes to the shapes of any number of tournaments, which are stored together.
#[derive(Default)]
pub struct Changes {
    old: Rows,
    new: Rows,
}

impl Changes {
    /// Notes that a stored shape, which is `before`, is to become `after`.
    pub fn add(
        &mut self,
        teams: &Teams,
        id: TournamentId,
        before: &Shape,
        after: &Shape,
    ) -> Result<()> {
        if before != after {
            self.old.append(Rows::of(id, before, teams)?);
            self.new.append(Rows::of(id, after, teams)?);
        }
        Ok(())
    }
}

/// Only the rows that differ are written.
pub fn update(db: &mut Db, Changes { old, new }: Changes) -> Result<()> {
    write_changed(db, &old.stages, &new.stages)?;
    write_changed(db, &old.sections, &new.sections)?;
    write_changed(db, &old.placings, &new.placings)?;
    // Each is removed outright, since nothing cascades during an upgrade.
    remove_missing(db, &old.placings, &new.placings)?;
    remove_missing(db, &old.sections, &new.sections)?;
    remove_missing(db, &old.stages, &new.stages)
}

fn write_changed<R: Row>(db: &mut Db, old: &[R], new: &[R]) -> Result<()> {
    let old: HashMap<i64, &R> = old.iter().map(|row| (row.key(), row)).collect();
    let changed: Vec<&R> = new.iter().filter(|row| old.get(&row.key()) != Some(row)).collect();
    db.upsert_all(R::TABLE, R::COLUMNS, &changed, |row, cells| row.write(cells))
}

fn remove_missing<R: Row>(db: &mut Db, old: &[R], new: &[R]) -> Result<()> {
    let kept: foldhash::HashSet<i64> = new.iter().map(R::key).collect();
    let gone = numbers(old.iter().map(R::key).filter(|key| !kept.contains(key)));
    if gone.is_empty() {
        return Ok(());
    }
    let key = R::COLUMNS.split(',').next().unwrap_or_default();
    db.execute(&format!("DELETE FROM {} WHERE {key} IN ({gone})", R::TABLE), &[]).map(drop)
}

/// Takes a match out of its group or tie, for the next reshaping to place afresh.
pub fn unplace(db: &mut Db, game: MatchId) -> Result<()> {
    db.execute("DELETE FROM placings WHERE match_id = ?", &[&game]).map(drop)
}

/// Does what the foreign keys would have done, after rows were removed while those were off.
pub fn sweep(db: &mut Db) -> Result<()> {
    let sql = "DELETE FROM stages WHERE tournament_id NOT IN (SELECT id FROM tournaments); \
               DELETE FROM sections WHERE stage_id NOT IN (SELECT id FROM stages); \
               DELETE FROM placings WHERE match_id NOT IN (SELECT id FROM matches) \
               OR stage_id NOT IN (SELECT id FROM stages) OR section_id NOT IN (SELECT id FROM sections); \
               UPDATE deductions SET stage_id = NULL WHERE stage_id NOT IN (SELECT id FROM stages)";
    db.execute(sql, &[]).map(drop)
}
