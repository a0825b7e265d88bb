//! The tables whose rows the log keeps, and what SQLite knows of them.

use serde::Deserialize;

use crate::error::Result;
use crate::store::Db;

pub struct Table {
    pub name: &'static str,
    /// The whole number that tells its rows apart. No statement changes a row's key.
    pub key: &'static str,
    /// The table whose AUTOINCREMENT gives out its keys. A key above that table's last is a new
    /// row's, so inserting such a row needs no trigger.
    pub numbered_by: Option<&'static str>,
}

const fn numbered(name: &'static str) -> Table {
    Table { name, key: "id", numbered_by: Some(name) }
}

/// Every table but `links`, `receipts` and the log's own. A test holds this list to the schema.
pub static TABLES: [Table; 26] = [
    numbered("team_sets"),
    numbered("teams"),
    numbered("team_aliases"),
    numbered("players"),
    numbered("player_aliases"),
    numbered("rule_sets"),
    numbered("tournaments"),
    numbered("festivals"),
    numbered("festival_members"),
    numbered("squads"),
    numbered("deductions"),
    numbered("lots"),
    numbered("withdrawals"),
    numbered("matches"),
    numbered("events"),
    numbered("stages"),
    numbered("sections"),
    Table { name: "placings", key: "match_id", numbered_by: Some("matches") },
    // A source's id is its rank, and may be negative.
    Table { name: "sources", key: "id", numbered_by: None },
    numbered("claims"),
    Table { name: "baselines", key: "match_id", numbered_by: Some("matches") },
    numbered("removed_matches"),
    numbered("loyalties"),
    numbered("fan_names"),
    numbered("fan_moments"),
    Table { name: "moods", key: "fan_id", numbered_by: Some("fan_names") },
];

#[derive(Deserialize)]
pub struct Column {
    pub name: String,
    kind: String,
    /// The table that it refers to.
    pub parent: Option<String>,
}

impl Table {
    pub fn columns(&self, db: &mut Db) -> Result<Vec<Column>> {
        let query = "WITH keys AS MATERIALIZED (SELECT * FROM pragma_foreign_key_list(?1)) \
                     SELECT name, type AS kind, (SELECT `table` FROM keys WHERE `from` = name \
                     AND `to` IS NOT 'stage_id' ORDER BY seq LIMIT 1) AS parent FROM pragma_table_info(?1)";
        let mut columns: Vec<Column> = db.select(query, &[&self.name])?;
        // None of these has a foreign key.
        for column in &mut columns {
            match (self.name, column.name.as_str()) {
                (_, "source_id") => column.parent = Some("sources".into()),
                ("tournaments", "rules") | ("rule_sets", "text") => {
                    column.parent = Some("rule_sets".into())
                }
                _ => {}
            }
        }
        Ok(columns)
    }

    /// Each set of columns, apart from its key, in which no two rows may agree.
    pub fn unique_columns(&self, db: &mut Db) -> Result<Vec<Vec<String>>> {
        let rest = "FROM (SELECT group_concat(c.name) AS names FROM pragma_index_list(?1) i, \
                    pragma_index_info(i.name) c WHERE i.`unique` GROUP BY i.name HAVING NOT max(c.name = ?2))";
        let all: Vec<String> = db.column("names", rest, &[&self.name, &self.key])?;
        Ok(all.iter().map(|names| names.split(',').map(String::from).collect()).collect())
    }
}

impl Column {
    /// A fan's happiness follows from the goals. An undo replays it, so a goal need not copy it.
    pub fn is_derived(&self) -> bool {
        self.name == "happiness"
    }

    /// The id of the row that a value of it refers to. A tournament knows its rules by their
    /// name, and so does a rule file the rules that it extends.
    pub fn referred_to_by(&self, value: &str) -> String {
        let name = match (self.parent.as_deref(), self.name.as_str()) {
            (Some("rule_sets"), "rules") => value.into(),
            (Some("rule_sets"), _) => {
                format!("iif(json_valid({value}, 3), ({value}) ->> 'extends')")
            }
            _ => return value.into(),
        };
        format!("(SELECT id FROM rule_sets WHERE name = {name})")
    }

    /// Its value in a row as the log keeps it. JSON would round a fraction, which `quote` does not.
    pub fn value_in(&self, row: &str) -> String {
        match self.kind.as_str() {
            "REAL" => format!("nullif(quote({row}.{}), 'NULL')", self.name),
            _ => format!("{row}.{}", self.name),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_table_is_logged_or_meant_not_to_be() {
        let mut db = Db::scratch().unwrap();
        let rest =
            "FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE '%sql%' ORDER BY name";
        let mut names: Vec<String> = db.column("name", rest, &[]).unwrap();
        names.retain(|name| TABLES.iter().all(|table| table.name != name));
        assert_eq!(names, ["change_rows", "changes", "links", "receipts"]);
        for table in TABLES.iter().filter_map(|table| table.numbered_by) {
            let rest = "FROM sqlite_schema WHERE name = ? AND sql LIKE '%AUTOINCREMENT%'";
            assert_eq!(db.count(rest, &[&table]).unwrap(), 1, "{table}");
        }
    }
}
