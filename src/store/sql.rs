//! The few ways in which the store talks to SQLite. Statements are put together only from the
//! store's own text and from numbers; users' text is always bound.

use std::ops::Range;

use futures_util::{TryStreamExt, future};
use serde::Deserialize;
use serde::de::{self, DeserializeOwned};
use sqlx::sqlite::{SqliteArguments, SqliteQueryResult};
use sqlx::{Arguments, AssertSqlSafe, Row};

use super::packed::{packing, unpack};
use super::{Db, failure};
use crate::error::Result;
use crate::fans::{Happiness, StyleName};
use crate::formats::Format;
use crate::model::*;

/// A value that can be bound to a `?`.
pub trait Param {
    fn bind(&self, arguments: &mut SqliteArguments);

    fn is_null(&self) -> bool {
        false
    }
}

macro_rules! params {
    ($($($kind:ty),+ => |$value:ident| $encoded:expr;)+) => {$($(
        impl Param for $kind {
            fn bind(&self, arguments: &mut SqliteArguments) {
                let $value = self;
                arguments.add($encoded).expect("numbers and text always encode");
            }
        }
    )+)+};
}

params! {
    i64 => |number| *number;
    i32, u32, u16, u8, bool => |number| i64::from(*number);
    TournamentId, FestivalId, TeamSetId, StageId, SectionId, MatchId, EventId, TeamId, PlayerId, FanId, LinkId, ChangeId, Revision => |id| id.0;
    Happiness => |happiness| happiness.get();
    Distance => |distance| f64::from(*distance);
    Date, KickOff, UtcOffset => |value| value.to_string();
    &str, Box<str> => |text| &**text;
    String, Name, Slug => |text| text.as_str();
    EventKind, MatchKind, Status, Side, Zone, Position, StyleName, Format => |word| word.as_str();
    Absent, ForfeitCause, ItsResults, Publisher, LinkRole => |word| word.as_str();
    Leg, Ground, Carry, Category, shape::Role, shape::Origin => |word| word.as_str();
}

impl<T: Param> Param for Option<T> {
    fn bind(&self, arguments: &mut SqliteArguments) {
        match self {
            Some(value) => value.bind(arguments),
            None => arguments.add(None::<i64>).expect("NULL always encodes"),
        }
    }

    fn is_null(&self) -> bool {
        self.is_none()
    }
}

impl<T: Param> Param for &T {
    fn bind(&self, arguments: &mut SqliteArguments) {
        T::bind(self, arguments);
    }
}

/// SQLite's 0 or 1.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(from = "i64")]
pub struct Flag(pub bool);

impl From<i64> for Flag {
    fn from(number: i64) -> Self {
        Self(number != 0)
    }
}

impl Param for Flag {
    fn bind(&self, arguments: &mut SqliteArguments) {
        self.0.bind(arguments);
    }
}

/// A column that holds JSON text.
#[derive(PartialEq)]
pub struct Json<T>(pub T);

impl<T: serde::Serialize> Param for Json<T> {
    fn bind(&self, arguments: &mut SqliteArguments) {
        json(&self.0).bind(arguments);
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Json<T> {
    fn deserialize<D: de::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        serde_json::from_str(&String::deserialize(from)?).map(Self).map_err(de::Error::custom)
    }
}

/// `1,2,3`, for an `IN` list.
pub fn numbers(numbers: impl IntoIterator<Item = i64>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("plain values always serialise")
}

/// Collects the values of one or more rows.
#[derive(Default)]
pub struct Values(SqliteArguments);

impl Values {
    pub fn push(&mut self, params: &[&dyn Param]) {
        params.iter().for_each(|param| param.bind(&mut self.0));
    }

    fn of(params: &[&dyn Param]) -> Self {
        let mut values = Self::default();
        values.push(params);
        values
    }
}

/// Takes one row's values, in the order of its columns.
pub struct Cells<'a> {
    column: usize,
    take: &'a mut dyn FnMut(usize, &dyn Param),
}

impl Cells<'_> {
    pub fn push(&mut self, params: &[&dyn Param]) {
        for &param in params {
            (self.take)(self.column, param);
            self.column += 1;
        }
    }
}

impl Db {
    pub(super) fn run(&mut self, sql: &str, values: Values) -> Result<SqliteQueryResult> {
        self.run_beside(sql, values, &mut || {})
    }

    /// Does some other work while SQLite's thread runs the statement.
    fn run_beside(
        &mut self,
        sql: &str,
        values: Values,
        work: &mut dyn FnMut(),
    ) -> Result<SqliteQueryResult> {
        self.watch_tables_of(sql)?;
        let running = sqlx::query_with(AssertSqlSafe(sql), values.0).execute(&mut self.connection);
        let (outcome, ()) = self.runtime.finish(future::join(running, async { work() }));
        outcome.map_err(|error| failure::explain(&error, &self.path))
    }

    /// Returns how many rows changed.
    pub(super) fn execute(&mut self, sql: &str, params: &[&dyn Param]) -> Result<u64> {
        Ok(self.run(sql, Values::of(params))?.rows_affected())
    }

    /// Returns the new row's id.
    pub(super) fn insert(&mut self, sql: &str, params: &[&dyn Param]) -> Result<i64> {
        Ok(self.run(sql, Values::of(params))?.last_insert_rowid())
    }

    /// Inserts many rows with few statements. `into` ends with the columns, in brackets.
    pub(super) fn insert_all<T>(
        &mut self,
        into: &str,
        rows: &[T],
        write: impl Fn(&T, &mut Cells),
    ) -> Result<()> {
        self.insert_rows(into, "", rows.len(), &|index, cells| write(&rows[index], cells))
    }

    /// Inserts rows, or updates in place those whose key is taken. Unlike `REPLACE`, that keeps
    /// their ids, and deletes nothing which refers to them.
    pub(super) fn upsert_all<T>(
        &mut self,
        table: &str,
        columns: &str,
        rows: &[T],
        write: impl Fn(&T, &mut Cells),
    ) -> Result<()> {
        let into = format!("INSERT INTO {table} ({columns})");
        let (_, others) = columns.split_once(", ").unwrap_or((columns, ""));
        let values = others.replace(", ", ", excluded.");
        let on_conflict = format!("ON CONFLICT DO UPDATE SET ({others}) = (excluded.{values})");
        self.insert_rows(&into, &on_conflict, rows.len(), &|index, cells| {
            write(&rows[index], cells)
        })
    }

    fn insert_rows(
        &mut self,
        into: &str,
        on_conflict: &str,
        count: usize,
        write: &dyn Fn(usize, &mut Cells),
    ) -> Result<()> {
        const ROWS_AT_ONCE: usize = 500;
        let each_cell = |rows: Range<usize>, take: &mut dyn FnMut(usize, &dyn Param)| {
            rows.for_each(|index| write(index, &mut Cells { column: 0, take }));
        };
        // A source leaves about half of the columns empty, and binding those is not free.
        let mut is_used = vec![false; into.matches(',').count() + 1];
        each_cell(0..count, &mut |column, value| is_used[column] |= !value.is_null());
        let row: Vec<_> = is_used.iter().map(|&used| if used { "?" } else { "NULL" }).collect();
        let row = format!("({})", row.join(","));

        let mut statements = (0..count).step_by(ROWS_AT_ONCE).map(|first| {
            let (rows, mut values) = (first..count.min(first + ROWS_AT_ONCE), Values::default());
            let sql =
                format!("{into} VALUES {} {on_conflict}", vec![row.as_str(); rows.len()].join(","));
            each_cell(rows, &mut |column, value| {
                if is_used[column] {
                    values.push(&[value]);
                }
            });
            (sql, values)
        });
        let mut next = statements.next();
        while let Some((sql, values)) = next.take() {
            // The next rows are bound while SQLite's thread inserts these.
            self.run_beside(&sql, values, &mut || next = statements.next())?;
        }
        Ok(())
    }

    /// Reads each row of a query into a struct, whose fields take the columns of their names.
    ///
    /// The rows come back packed in one JSON text. That is several times faster than fetching
    /// them singly through sqlx, and a NULL in a field that is not an `Option` is an error
    /// where sqlx would make it 0.
    pub(super) fn select<T: DeserializeOwned>(
        &mut self,
        query: &str,
        params: &[&dyn Param],
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        self.unpack(packing::<T>(query)?, Values::of(params), |rows| all = rows)?;
        Ok(all)
    }

    /// The bulk read of matches or events: `columns` by position, from a plain `FROM … WHERE …`
    /// over `matches m`, in no set order. `take` gets each tournament's rows while SQLite's
    /// thread works on the next.
    pub(super) fn select_by_tournament<T: DeserializeOwned>(
        &mut self,
        columns: &str,
        rest: &str,
        take: impl FnMut(Vec<T>),
    ) -> Result<()> {
        let sql = format!(
            "SELECT group_concat(json_array({columns}), '') {rest} GROUP BY m.tournament_id"
        );
        self.unpack(sql, Values::default(), take)
    }

    fn unpack<T: DeserializeOwned>(
        &mut self,
        sql: String,
        values: Values,
        mut take: impl FnMut(Vec<T>),
    ) -> Result<()> {
        self.each_text(sql, values, &mut |text| unpack(text).map(&mut take))
    }

    /// Not generic, so that it is compiled once and not for every kind of row.
    fn each_text(
        &mut self,
        sql: String,
        values: Values,
        read: &mut dyn FnMut(&str) -> serde_json::Result<()>,
    ) -> Result<()> {
        let explain = |error| failure::explain(&error, &self.path);
        self.interest.check()?;
        let mut packs = sqlx::query_with(AssertSqlSafe(sql), values.0).fetch(&mut self.connection);
        while let Some(pack) = self.runtime.finish(packs.try_next()).map_err(explain)? {
            self.interest.check()?;
            let text: Option<&str> = pack.try_get(0).map_err(explain)?;
            read(text.unwrap_or_default()).map_err(|error| failure::damaged(&self.path, error))?;
        }
        Ok(())
    }

    pub(super) fn column<T: DeserializeOwned>(
        &mut self,
        column: &str,
        rest: &str,
        params: &[&dyn Param],
    ) -> Result<Vec<T>> {
        #[derive(Deserialize)]
        struct One<T> {
            only: T,
        }
        let rows = self.select(&format!("SELECT {column} AS `only` {rest}"), params)?;
        Ok(rows.into_iter().map(|One { only }| only).collect())
    }

    pub(super) fn count(&mut self, rest: &str, params: &[&dyn Param]) -> Result<usize> {
        Ok(self.column("count(*)", rest, params)?.pop().unwrap_or(0))
    }

    /// The highest id that an AUTOINCREMENT table has ever had.
    pub(super) fn last_id(&mut self, table: &str) -> Result<i64> {
        let mut last = self.column("seq", "FROM sqlite_sequence WHERE name = ?", &[&table])?;
        Ok(last.pop().unwrap_or(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[derive(Debug, PartialEq, Deserialize)]
    struct Row {
        home: u8,
        away: u8,
    }

    fn select(query: &str) -> Result<Vec<Row>> {
        Db::scratch()?.select(query, &[])
    }

    #[test]
    fn fields_take_the_columns_of_their_names_and_rows_keep_their_order() {
        let rows = select("SELECT 1 AS away, 9, 2 AS home UNION SELECT 3, 9, 4 ORDER BY 1 DESC");
        assert_eq!(rows.unwrap(), [Row { home: 4, away: 3 }, Row { home: 2, away: 1 }]);
    }

    #[test]
    fn a_column_that_only_the_last_of_many_rows_fills_is_stored() {
        let rows: Vec<(u32, Option<u32>)> =
            (1..=1001).map(|n| (n, (n == 1001).then_some(7))).collect();
        let mut db = Db::scratch().unwrap();
        db.execute("CREATE TABLE t (a, empty, b)", &[]).unwrap();
        let write =
            |(a, b): &(u32, Option<u32>), cells: &mut Cells| cells.push(&[a, &None::<u32>, b]);
        db.insert_all("INSERT INTO t (a, empty, b)", &rows, write).unwrap();
        let stored =
            db.column::<String>("concat_ws(' ', sum(a), count(empty), sum(a * b))", "FROM t", &[]);
        assert_eq!(stored.unwrap(), ["501501 0 7007"]);
    }

    #[test]
    fn a_wrong_statement_is_an_internal_error_and_a_wrong_value_is_damage() {
        assert_eq!(select("SELECT 1 AS home").unwrap_err().kind, ErrorKind::Internal);
        assert_eq!(select("SELECT 1 AS home, NULL AS away").unwrap_err().kind, ErrorKind::Storage);
    }
}
