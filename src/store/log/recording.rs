//! Noting which rows a transaction changes, and what they held before.
//!
//! Temporary triggers copy each old row into `change_rows`, the first time that it is updated or
//! deleted. New rows are known by their ids, and are not copied.

use foldhash::HashMap;
use serde::Deserialize;

use super::footprint::{Footprint, Trace};
use super::ids::Ids;
use super::tables::{Column, TABLES, Table};
use crate::error::{Error, Result};
use crate::model::ChangeId;
use crate::store::Db;
use crate::store::sql::{Flag, Json};

/// One change, or the undo of one. Each has its own rows in `change_rows`.
#[derive(Clone, Copy)]
pub struct Step {
    pub change: ChangeId,
    pub is_undo: bool,
}

impl Step {
    /// The condition for its rows of one table.
    pub(super) fn rows_of(self, table: &Table) -> String {
        let Self { change, is_undo } = self;
        format!("(change_id, of_undo, table_name) = ({change}, {is_undo}, '{}')", table.name)
    }
}

/// The last id that each AUTOINCREMENT table has given out.
struct LastIds(HashMap<String, i64>);

impl LastIds {
    fn read(db: &mut Db) -> Result<Self> {
        #[derive(Deserialize)]
        struct Row {
            name: String,
            seq: i64,
        }
        let rows: Vec<Row> = db.select("SELECT * FROM sqlite_sequence", &[])?;
        Ok(Self(rows.into_iter().map(|row| (row.name, row.seq)).collect()))
    }

    fn of(&self, table: &Table) -> i64 {
        table.numbered_by.map_or(i64::MAX, |name| self.0.get(name).copied().unwrap_or(0))
    }
}

pub struct Recording {
    step: Step,
    at_start: LastIds,
    /// The columns of each table that has its triggers.
    watched: HashMap<&'static str, Vec<Column>>,
}

impl Db {
    pub fn start_recording(&mut self, step: Step) -> Result<()> {
        let at_start = LastIds::read(self)?;
        self.recording = Some(Recording { step, at_start, watched: HashMap::default() });
        Ok(())
    }

    /// Gives their triggers to the tables that a statement could change. Making them all would take
    /// longer than recording a goal does. Only a deletion can cascade to a table that is not named.
    pub(in crate::store) fn watch_tables_of(&mut self, sql: &str) -> Result<()> {
        let Some(mut recording) = self.recording.take() else { return Ok(()) };
        let head = sql.split_once(" VALUES ").map_or(sql, |(head, _)| head);
        let words: Vec<&str> = head.split(|c: char| !c.is_alphabetic() && c != '_').collect();
        let deletes = words.contains(&"DELETE") || words.contains(&"REPLACE");
        for table in TABLES.iter().filter(|table| deletes || words.contains(&table.name)) {
            if !recording.watched.contains_key(table.name) {
                let columns = table.columns(self)?;
                self.execute(&recording.triggers(table, &columns), &[])?;
                recording.watched.insert(table.name, columns);
            }
        }
        self.recording = Some(recording);
        Ok(())
    }

    /// Returns what has changed since the start, and how many rows were copied for it.
    pub fn finish_recording(&mut self) -> Result<(Footprint, i64)> {
        let recording =
            self.recording.take().ok_or_else(|| Error::internal("nothing was being recorded"))?;
        let (at_end, Step { change, is_undo }) = (LastIds::read(self)?, recording.step);
        let rest = "FROM (SELECT value FROM json_each(?3) WHERE EXISTS (SELECT 1 FROM change_rows \
                    WHERE (change_id, of_undo, table_name) = (?1, ?2, value)))";
        let watched = Json(recording.watched.keys().collect::<Vec<_>>());
        let copied_from: Vec<String> =
            self.column("value", rest, &[&change, &is_undo, &watched])?;

        let (mut footprint, mut copied) = (Footprint::default(), 0);
        for table in &TABLES {
            let Some(columns) = recording.watched.get(table.name) else { continue };
            let mut trace = Trace::default();
            let new_ids = [recording.at_start.of(table).saturating_add(1), at_end.of(table)];
            if table.numbered_by.is_some() {
                trace.added.add_runs([new_ids]);
            }
            if copied_from.iter().any(|name| name == table.name) {
                copied += recording.compare(self, table, columns, &mut trace)?;
            }
            if trace.has_changes() {
                recording.note_references(self, table, columns, &trace, &mut footprint)?;
                footprint.add_trace(table.name, &trace);
            }
        }
        Ok((footprint, copied))
    }
}

impl Recording {
    fn triggers(&self, table: &Table, columns: &[Column]) -> String {
        let (Table { name, key, .. }, Step { change, is_undo }) = (table, self.step);
        let last = self.at_start.of(table);
        let trigger = |suffix: &str, event: &str, row: &str, old: &str| {
            format!(
                "CREATE TEMP TRIGGER {name}_{suffix} AFTER {event} ON {name} WHEN {row}.{key} <= {last} \
                 BEGIN INSERT INTO change_rows VALUES ({change}, {is_undo}, '{name}', {row}.{key}, {old}, NULL) \
                 ON CONFLICT DO NOTHING; END;"
            )
        };
        let values: Vec<String> = columns.iter().map(|column| column.value_in("old")).collect();
        let old = format!("json_array({})", values.join(", "));
        let facts = columns.iter().filter(|column| !column.is_derived());
        let facts: Vec<&str> = facts.map(|column| column.name.as_str()).collect();
        let mut sql = trigger("updated", &format!("UPDATE OF {}", facts.join(", ")), "old", &old)
            + &trigger("deleted", "DELETE", "old", &old);
        // Only an undo gives a table that numbers itself a row with an old id.
        if is_undo || table.numbered_by != Some(name) {
            sql += &trigger("inserted", "INSERT", "new", "NULL");
        }
        sql
    }

    /// Sorts the rows that the triggers noted into the added, the altered and the removed, and
    /// forgets those that ended as they began. Returns how many copies are kept.
    fn compare(
        &self,
        db: &mut Db,
        table: &Table,
        columns: &[Column],
        trace: &mut Trace,
    ) -> Result<i64> {
        #[derive(Deserialize)]
        struct Alike {
            is_new: Flag,
            altered: Option<String>,
            ids: Json<Vec<i64>>,
        }
        let (Table { name, key, .. }, own) = (table, self.step.rows_of(table));
        let differs = |(index, column): (usize, &Column)| {
            let (now, name) = (column.value_in("t"), &column.name);
            format!("iif(old ->> {index} IS NOT {now} COLLATE BINARY, '{name}', NULL)")
        };
        let facts = columns.iter().enumerate().filter(|(_, column)| !column.is_derived());
        let differences = facts.map(differs).collect::<Vec<_>>().join(", ");
        let sql = format!(
            "UPDATE change_rows SET altered = (SELECT concat_ws(' ', {differences}) FROM {name} t \
             WHERE t.{key} = row_id) WHERE {own}"
        );
        db.execute(&sql, &[])?;
        let query = format!(
            "SELECT old IS NULL AS is_new, altered, '[' || group_concat(row_id) || ']' AS ids \
             FROM change_rows WHERE {own} GROUP BY 1, 2"
        );
        let (mut kept, mut has_spare_rows) = (0, false);
        for Alike { is_new: Flag(is_new), altered, ids: Json(ids) } in db.select(&query, &[])? {
            let is_kept = !is_new && altered.as_deref() != Some("");
            kept += if is_kept { ids.len() as i64 } else { 0 };
            has_spare_rows |= !is_kept;
            let ids = Ids::from_iter(ids);
            match (is_new, altered) {
                (true, Some(_)) => trace.added.add(&ids),
                (true, None) => {}
                (false, None) => trace.removed.add(&ids),
                (false, Some(names)) => {
                    for name in names.split_whitespace() {
                        trace.altered.entry(name.into()).or_default().add(&ids);
                    }
                }
            }
        }
        if has_spare_rows {
            let sql =
                format!("DELETE FROM change_rows WHERE {own} AND (old IS NULL OR altered = '')");
            db.execute(&sql, &[])?;
        }
        if kept > 0 {
            trace.columns = columns.iter().map(|column| column.name.clone()).collect();
        }
        Ok(kept)
    }

    /// Notes the older rows that this table's changed rows refer to, or did refer to.
    fn note_references(
        &self,
        db: &mut Db,
        table: &Table,
        columns: &[Column],
        trace: &Trace,
        footprint: &mut Footprint,
    ) -> Result<()> {
        #[derive(Deserialize)]
        struct Used {
            parent: String,
            ids: Json<Vec<i64>>,
        }
        let (Table { name, key, .. }, own) = (table, self.step.rows_of(table));
        let mut changed = trace.added.clone();
        trace.altered.values().for_each(|ids| changed.add(ids));
        let (mut values, mut parts) = (Vec::new(), Vec::new());
        for (index, column) in columns.iter().enumerate() {
            let parent = TABLES.iter().find(|table| Some(table.name) == column.parent.as_deref());
            // A table that was empty has no older rows. Set 0 is the main set, which is always there.
            let Some(parent) = parent.filter(|parent| self.at_start.of(parent) > 0) else {
                continue;
            };
            let [now, before] = [format!("t.{}", column.name), format!("old ->> {index}")]
                .map(|value| column.referred_to_by(&value));
            let (last, parent, column) = (self.at_start.of(parent), parent.name, &column.name);
            values.push((format!("{now} AS {column}"), before));
            parts.push(format!(
                "SELECT '{parent}' AS parent, '[' || coalesce(group_concat(DISTINCT {column}), '') || ']' \
                 AS ids FROM versions WHERE {column} <= {last}"
            ));
        }
        if parts.is_empty() {
            return Ok(());
        }
        let (now, before): (Vec<String>, Vec<String>) = values.into_iter().unzip();
        let query = format!(
            "WITH versions AS MATERIALIZED (SELECT {} FROM json_each(?) run CROSS JOIN {name} t \
             ON t.{key} BETWEEN run.value ->> 0 AND run.value ->> 1 \
             UNION ALL SELECT {} FROM change_rows WHERE {own}) {}",
            now.join(", "),
            before.join(", "),
            parts.join(" UNION ALL ")
        );
        for Used { parent, ids: Json(ids) } in db.select(&query, &[&Json(&changed)])? {
            footprint.add_use(&parent, name, &Ids::from_iter(ids));
        }
        Ok(())
    }
}
