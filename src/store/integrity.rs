//! Checking and copying the whole database.

use std::path::Path;

use super::{Db, failure};
use crate::error::Result;

/// What SQLite finds wrong with the file, and rows that contradict each other.
pub async fn problems(db: &mut Db) -> Result<Vec<String>> {
    let mut found: Vec<String> =
        db.column("integrity_check", "FROM pragma_integrity_check", &[]).await?;
    found.retain(|line| line != "ok");
    let checks = [
        (
            "'a row of ' || \"table\" || ' refers to a missing row of ' || parent",
            "FROM pragma_foreign_key_check",
        ),
        (
            "'event ' || e.id || ' counts for a team that did not play in match ' || m.id",
            "FROM events e JOIN matches m ON m.id = match_id WHERE team_id NOT IN (home_id, away_id)",
        ),
    ];
    for (message, rest) in checks {
        found.extend(db.column::<String>(message, rest, &[]).await?);
    }
    Ok(found)
}

/// Writes one consistent state of the database to `target`, which must be empty or absent.
pub async fn copy_to(mut db: Db, target: &Path) -> Result<()> {
    // VACUUM takes its own snapshot, and cannot run inside a transaction.
    db.execute("ROLLBACK", &[]).await?;
    let vacuum = sqlx::query("VACUUM INTO ?").bind(target.to_string_lossy().into_owned());
    let copied = vacuum.execute(&mut db.connection).await;
    let outcome = copied.map(drop).map_err(|error| failure::explain(&error, &db.path));
    db.close().await;
    outcome
}
