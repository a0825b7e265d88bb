//! Reading a database's tables directly, to compare whole states.

use std::collections::BTreeMap;
use std::path::Path;

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};

/// The log's own tables, and those that an undo is meant to leave alone.
const NOT_COMPARED: &str =
    "'changes', 'change_rows', 'receipts', 'sqlite_sequence', '_sqlx_migrations'";

/// An open connection, as another program would hold one.
pub struct Reader {
    runtime: tokio::runtime::Runtime,
    connection: Option<SqliteConnection>,
}

impl Reader {
    pub fn of(path: &Path) -> Self {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let connection = runtime.block_on(SqliteConnectOptions::new().filename(path).connect());
        Self { runtime, connection: Some(connection.unwrap()) }
    }

    /// The query gives one column of text.
    pub fn texts(&mut self, query: &str) -> Vec<String> {
        let query = sqlx::query_scalar(AssertSqlSafe(query));
        self.runtime.block_on(query.fetch_all(self.connection.as_mut().unwrap())).unwrap()
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.runtime.block_on(self.connection.take().unwrap().close()).unwrap();
    }
}

/// Every row of every table but the log's, with the type of each value.
#[derive(PartialEq, Eq)]
pub struct Tables(BTreeMap<String, Vec<String>>);

impl Tables {
    pub fn of(path: &Path) -> Self {
        let mut reader = Reader::of(path);
        let queries = reader.texts(&format!(
            "SELECT t.name || ':SELECT concat_ws('' '', ' || group_concat('quote(`' || c.name || '`)') \
             || ') FROM ' || t.name || ' ORDER BY 1' FROM sqlite_schema t, pragma_table_info(t.name) c \
             WHERE t.type = 'table' AND t.name NOT IN ({NOT_COMPARED}) GROUP BY t.name"
        ));
        assert!(queries.len() > 20);
        let named = queries.iter().map(|line| line.split_once(':').unwrap());
        Self(named.map(|(name, query)| (name.into(), reader.texts(query))).collect())
    }

    #[track_caller]
    pub fn assert_same_as(&self, expected: &Self, occasion: &str) {
        for (name, rows) in &self.0 {
            let wanted = &expected.0[name];
            let extra: Vec<_> =
                rows.iter().filter(|row| wanted.binary_search(row).is_err()).collect();
            let lost: Vec<_> =
                wanted.iter().filter(|row| rows.binary_search(row).is_err()).collect();
            assert!(rows == wanted, "{occasion}\n{name} has {extra:#?}\nand lacks {lost:#?}");
        }
    }
}
