//! The log of changes: what was done, by whom, and the rows that it takes to undo it.

mod footprint;
mod ids;
mod recording;
mod restoring;
mod tables;

pub use self::footprint::{Facet, Footprint};
pub use self::recording::{Recording, Step};
pub use self::restoring::{Taken, restore, usurpers};

use serde::Deserialize;

use self::ids::Ids;
use super::Db;
use super::sql::{Flag, Json, Param};
use crate::error::Result;
use crate::limits::{LOGGED_CHANGES, LOGGED_ROWS};
use crate::model::{ChangeId, FestivalId, Name, Realm, Revision, Slug, TournamentId};
use crate::notice::Deed;

#[derive(Debug)]
pub struct Change {
    pub id: ChangeId,
    /// In seconds since 1970.
    pub made_at: i64,
    pub made_by: Name,
    pub deed: Deed,
    /// Every tournament that it changed, and the slug if there is exactly one.
    pub tournaments: Vec<TournamentId>,
    pub slug: Option<Slug>,
    /// The festival whose own settings, tournaments or links it changed.
    pub festival: Option<FestivalId>,
    /// Only the database's owner may undo it.
    pub needs_owner: bool,
    pub made_in: Revision,
    /// When it was last made, undone or redone.
    pub revision: Revision,
    pub is_undone: bool,
    pub undone_by: Option<Name>,
    /// It was undone while later changes stood.
    pub is_out_of_turn: bool,
    /// Empty if it cannot be undone.
    pub footprint: Footprint,
    /// That of its last undo.
    pub undo_footprint: Footprint,
}

impl Change {
    /// Whether it has rows to put back, and has not been undone.
    pub fn stands(&self) -> bool {
        !self.is_undone && !self.footprint.is_empty()
    }
}

#[derive(Clone, Copy)]
pub enum Which<'a> {
    /// This change, and all that were made after it.
    From(ChangeId),
    /// Those that were made, undone or redone after a revision.
    Since(Revision),
    /// At most so many, up to one of them, of one realm or of all. The page of a `guest` of a realm
    /// leaves out what needs the owner, and what [`Realm::encloses`] does not.
    Page {
        of: Option<&'a Realm>,
        guest: Option<&'a Realm>,
        up_to: Option<ChangeId>,
        most: u32,
    },
    NewestStanding,
    LastUndone,
}

/// Newest first.
pub fn list(db: &mut Db, which: Which<'_>) -> Result<Vec<Change>> {
    #[derive(Deserialize)]
    struct Row {
        id: ChangeId,
        made_at: i64,
        made_by: Name,
        deed: Json<Deed>,
        tournament_ids: Json<Vec<TournamentId>>,
        slug: Option<Slug>,
        festival_id: Option<FestivalId>,
        needs_owner: Flag,
        made_in_revision: Revision,
        revision: Revision,
        undone: Flag,
        undone_by: Option<Name>,
        out_of_turn: Flag,
        footprint: Option<Json<Footprint>>,
        undo_footprint: Option<Json<Footprint>>,
    }
    let (ids, festivals);
    let (rest, params): (_, &[&dyn Param]) = match &which {
        Which::From(id) => ("id >= ? ORDER BY id DESC", &[id]),
        Which::Since(revision) => ("revision > ? ORDER BY revision DESC", &[revision]),
        Which::Page { of, guest, up_to, most } => {
            ids = [of, guest].map(|realm| realm.map(|realm| Json(&realm.tournaments)));
            festivals = [of, guest].map(|realm| realm.and_then(|realm| realm.festival));
            (
                "(?1 IS NULL OR festival_id = ?2 OR EXISTS (SELECT 1 FROM json_each(tournament_ids) \
                 WHERE value IN (SELECT value FROM json_each(?1)))) \
                 AND (?3 IS NULL OR NOT needs_owner AND (festival_id IS NULL OR festival_id = ?4) \
                 AND NOT EXISTS (SELECT 1 FROM json_each(tournament_ids) \
                 WHERE value NOT IN (SELECT value FROM json_each(?3)))) \
                 AND id <= coalesce(?5, id) ORDER BY id DESC LIMIT ?6",
                &[&ids[0], &festivals[0], &ids[1], &festivals[1], up_to, most],
            )
        }
        Which::NewestStanding => {
            ("NOT undone AND footprint IS NOT NULL ORDER BY id DESC LIMIT 1", &[])
        }
        Which::LastUndone => {
            ("undone AND undo_footprint IS NOT NULL ORDER BY revision DESC LIMIT 1", &[])
        }
    };
    let or_empty = |stored: Option<Json<Footprint>>| stored.map(|json| json.0).unwrap_or_default();
    let change = |row: Row| Change {
        id: row.id,
        made_at: row.made_at,
        made_by: row.made_by,
        deed: row.deed.0,
        tournaments: row.tournament_ids.0,
        slug: row.slug,
        festival: row.festival_id,
        needs_owner: row.needs_owner.0,
        made_in: row.made_in_revision,
        revision: row.revision,
        is_undone: row.undone.0,
        undone_by: row.undone_by,
        is_out_of_turn: row.out_of_turn.0,
        footprint: or_empty(row.footprint),
        undo_footprint: or_empty(row.undo_footprint),
    };
    let rows = db.select(&format!("SELECT * FROM changes WHERE {rest}"), params)?;
    Ok(rows.into_iter().map(change).collect())
}

const REVISION: &str = "(SELECT coalesce(max(revision), 0) FROM changes)";

pub fn revision(db: &mut Db) -> Result<Revision> {
    Ok(db.column(REVISION, "", &[])?.pop().unwrap_or_default())
}

/// The change that is about to be made.
pub fn next_step(db: &mut Db) -> Result<Step> {
    Ok(Step { change: ChangeId(db.last_id("changes")? + 1), is_undo: false })
}

pub struct NewChange<'a> {
    pub id: ChangeId,
    pub made_by: &'a str,
    pub deed: &'a Deed,
    pub needs_owner: bool,
    pub footprint: &'a Footprint,
    pub copied_rows: i64,
    /// The tournaments that it concerns, though it may have changed none of their rows.
    pub about: &'a [TournamentId],
    /// The same of a festival.
    pub festival: Option<FestivalId>,
}

pub fn insert(db: &mut Db, change: &NewChange) -> Result<()> {
    let NewChange { id, made_by, deed, needs_owner, footprint, copied_rows, about, festival } =
        change;
    let festival =
        festival.or(footprint.trace("festivals").involved().iter().next().map(FestivalId));
    let mut own = footprint.trace("tournaments").involved();
    own.add(&Ids::from_iter(about.iter().map(|id| id.0)));
    // The changed rows of `matches` and `stages` name their tournaments. Rows that only refer to
    // a match or a stage do not.
    let through = |table: &str, parameter: &str| {
        format!(
            "UNION SELECT tournament_id FROM json_each({parameter}) run CROSS JOIN {table} t \
             ON t.id BETWEEN run.value ->> 0 AND run.value ->> 1"
        )
    };
    let rest = format!(
        "FROM (SELECT value FROM json_each(?1) {} {})",
        through("matches", "?2"),
        through("stages", "?3")
    );
    let [matches, stages] = ["matches", "stages"].map(|table| Json(footprint.trace(table).used()));
    let own = Json(own.iter().collect::<Vec<_>>());
    let tournaments: Vec<TournamentId> = db.column("value", &rest, &[&own, &matches, &stages])?;
    let only = if let [only] = tournaments[..] { Some(only) } else { None };

    // The slug of a tournament that has just been removed is in its copied row.
    let sql = format!(
        "INSERT INTO changes (id, made_at, made_by, slug, tournament_ids, needs_owner, made_in_revision, \
         revision, rows_so_far, deed, footprint, festival_id) VALUES (?1, unixepoch(), ?2, \
         coalesce((SELECT slug FROM tournaments WHERE id = ?3), (SELECT old ->> 1 FROM change_rows \
         WHERE (change_id, of_undo, table_name, row_id) = (?1, 0, 'tournaments', ?3))), ?4, ?5, \
         {REVISION} + 1, {REVISION} + 1, \
         ?6 + coalesce((SELECT rows_so_far FROM changes ORDER BY id DESC LIMIT 1), 0), ?7, ?8, ?9)"
    );
    if !footprint.is_empty() {
        forget_undone_rows(db)?;
    }
    let footprint = (!footprint.is_empty()).then_some(Json(footprint));
    let tournaments = Json(tournaments);
    db.execute(
        &sql,
        &[
            id,
            made_by,
            &only,
            &tournaments,
            needs_owner,
            copied_rows,
            &Json(deed),
            &footprint,
            &festival,
        ],
    )?;
    forget_oldest(db, *id, [LOGGED_CHANGES, LOGGED_ROWS])
}

fn forget_oldest(db: &mut Db, newest: ChangeId, [most_changes, most_rows]: [i64; 2]) -> Result<()> {
    // A change goes once those after it have copied as many rows as the log may hold.
    let rest = "FROM changes WHERE id > ?1 - ?2 AND rows_so_far > \
                (SELECT rows_so_far FROM changes WHERE id = ?1) - ?3 ORDER BY id LIMIT 1";
    let oldest_kept: Vec<ChangeId> =
        db.column("id", rest, &[&newest, &most_changes, &most_rows])?;
    let Some(kept) = oldest_kept.first() else { return Ok(()) };
    if db.execute("DELETE FROM changes WHERE id < ?", &[kept])? > 0 {
        db.execute("DELETE FROM change_rows WHERE change_id < ?", &[kept])?;
    }
    Ok(())
}

pub fn mark_undone(
    db: &mut Db,
    id: ChangeId,
    by: &str,
    is_out_of_turn: bool,
    undo: &Footprint,
) -> Result<()> {
    let sql = format!(
        "UPDATE changes SET undone = TRUE, undone_by = ?, out_of_turn = ?, undo_footprint = ?, \
         revision = {REVISION} + 1 WHERE id = ?"
    );
    db.execute(&sql, &[&by, &is_out_of_turn, &Json(undo), &id]).map(drop)
}

pub fn mark_redone(db: &mut Db, id: ChangeId) -> Result<()> {
    db.execute("DELETE FROM change_rows WHERE change_id = ? AND of_undo", &[&id])?;
    let sql = format!(
        "UPDATE changes SET undone = FALSE, undone_by = NULL, out_of_turn = FALSE, \
         revision = {REVISION} + 1 WHERE id = ?"
    );
    db.execute(&sql, &[&id]).map(drop)
}

/// Drops the copied rows of changes that are undone, once a new change has ruled out their redo.
fn forget_undone_rows(db: &mut Db) -> Result<()> {
    let sql = "DELETE FROM change_rows WHERE change_id IN (SELECT id FROM changes WHERE undone AND revision > \
               (SELECT made_in_revision FROM changes WHERE footprint IS NOT NULL ORDER BY id DESC LIMIT 1))";
    db.execute(sql, &[]).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_changes_go_with_their_rows_and_the_newest_always_stays() {
        let kept = |copied: &[i64]| {
            let mut db = Db::scratch().unwrap();
            for &copied_rows in copied {
                let id = next_step(&mut db).unwrap().change;
                let (deed, footprint) = (&Deed::default(), &Footprint::default());
                let change = NewChange {
                    id,
                    made_by: "",
                    deed,
                    needs_owner: true,
                    footprint,
                    copied_rows,
                    about: &[],
                    festival: None,
                };
                insert(&mut db, &change).unwrap();
                db.execute("INSERT INTO change_rows VALUES (?, 0, 'teams', 1, '[]', NULL)", &[&id])
                    .unwrap();
                forget_oldest(&mut db, id, [3, 100]).unwrap();
            }
            let ids: Vec<i64> = db.column("id", "FROM changes", &[]).unwrap();
            assert_eq!(db.column::<i64>("change_id", "FROM change_rows", &[]).unwrap(), ids);
            ids
        };
        assert_eq!(kept(&[1, 1, 1, 1, 1]), [3, 4, 5]);
        assert_eq!(kept(&[1, 60, 60]), [2, 3]);
        assert_eq!(kept(&[1, 1, 500]), [3]);
    }
}
