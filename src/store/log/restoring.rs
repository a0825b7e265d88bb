//! Putting back the rows that one step changed. Foreign keys must be off.

use super::Change;
use super::footprint::Footprint;
use super::ids::Ids;
use super::recording::Step;
use super::tables::TABLES;
use crate::error::Result;
use crate::store::Db;
use crate::store::sql::Json;

/// A row could not come back, since a later row of this table has its name or its place.
pub struct Taken(pub &'static str);

/// The rows that now hold a name, or other unique values, that a change's old rows need back.
pub struct ConflictingRows {
    table: &'static str,
    columns: Vec<String>,
    ids: Ids,
}

impl ConflictingRows {
    /// Whether a change gave any of them those values.
    pub fn come_from(&self, footprint: &Footprint) -> bool {
        let trace = footprint.trace(self.table);
        let altered = self.columns.iter().filter_map(|column| trace.altered.get(column));
        altered.chain([&trace.added]).any(|ids| ids.meets(&self.ids))
    }
}

pub fn usurpers(db: &mut Db, change: &Change) -> Result<Vec<ConflictingRows>> {
    let mut all = Vec::new();
    for table in &TABLES {
        let (name, key, trace) = (table.name, table.key, change.footprint.trace(table.name));
        if trace.columns.is_empty() {
            continue;
        }
        for columns in table.unique_columns(db)? {
            let is_freed = !trace.removed.is_empty()
                || columns.iter().any(|one| trace.altered.contains_key(one));
            let is_same = |column: &String| {
                Some(format!(
                    "t.{column} = old ->> {}",
                    trace.columns.iter().position(|old| old == column)?
                ))
            };
            let Some(same) =
                columns.iter().map(is_same).collect::<Option<Vec<_>>>().filter(|_| is_freed)
            else {
                continue;
            };
            let own = Step { change: change.id, is_undo: false }.rows_of(table);
            let rest = format!(
                "FROM change_rows CROSS JOIN {name} t ON {} WHERE {own} AND t.{key} != row_id",
                same.join(" AND ")
            );
            let ids = db.column::<i64>(&format!("t.{key}"), &rest, &[])?.into_iter().collect();
            all.push(ConflictingRows { table: name, columns, ids });
        }
    }
    Ok(all)
}

/// Removes the rows that the step added, and gives the others their old values. Columns that the
/// step did not alter keep what later changes have put there.
pub fn restore(db: &mut Db, step: Step, footprint: &Footprint) -> Result<Option<Taken>> {
    for table in &TABLES {
        let (name, key, trace) = (table.name, table.key, footprint.trace(table.name));
        if !trace.added.is_empty() {
            let sql = format!(
                "DELETE FROM {name} WHERE {key} IN (SELECT t.{key} FROM json_each(?) run \
                 CROSS JOIN {name} t ON t.{key} BETWEEN run.value ->> 0 AND run.value ->> 1)"
            );
            db.execute(&sql, &[&Json(&trace.added)])?;
        }
        if trace.columns.is_empty() {
            continue;
        }
        // A column that a later format has added stays as it is, or is NULL in a row that comes back.
        let value = |column: &String| match trace.columns.iter().position(|old| old == column) {
            Some(index) => format!(
                "iif(altered IS NULL OR instr(' ' || altered || ' ', ' {column} '), old ->> {index}, t.{column})"
            ),
            None => format!("t.{column}"),
        };
        let values: Vec<String> =
            table.columns(db)?.iter().map(|column| value(&column.name)).collect();
        // All go before any comes back, as two rows may have swapped a value that must be unique.
        let own = step.rows_of(table);
        let sql = format!(
            "CREATE TEMP TABLE restored AS SELECT {} FROM change_rows LEFT JOIN {name} t ON t.{key} = row_id \
             WHERE {own} AND (altered IS NULL OR t.{key} IS NOT NULL); \
             DELETE FROM {name} WHERE {key} IN (SELECT row_id FROM change_rows WHERE {own})",
            values.join(", ")
        );
        db.execute(&sql, &[])?;
        let wanted = db.count("FROM restored", &[])?;
        let back =
            db.execute(&format!("INSERT OR IGNORE INTO {name} SELECT * FROM restored"), &[])?;
        db.execute("DROP TABLE restored", &[])?;
        if back < wanted as u64 {
            return Ok(Some(Taken(name)));
        }
    }
    Ok(None)
}
