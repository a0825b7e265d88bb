use serde::Deserialize;

use super::sql::{Json, Param};
use super::{Db, Selection, tournaments};
use crate::error::Result;
use crate::model::{Festival, FestivalId, FestivalTeam, Name, Slug, TeamSetId, TournamentId};
use crate::sorting::Sorting;

#[derive(Clone, Copy)]
pub enum Which<'a> {
    All,
    Slug(&'a str),
    With(TournamentId),
}

/// Oldest first.
pub fn list(db: &mut Db, which: Which<'_>) -> Result<Vec<Festival>> {
    #[derive(Deserialize)]
    struct Row {
        id: FestivalId,
        slug: Slug,
        name: Name,
        apart: Json<Vec<Vec<FestivalTeam>>>,
    }
    let (condition, params): (_, &[&dyn Param]) = match &which {
        Which::All => ("TRUE", &[]),
        Which::Slug(slug) => ("slug = ?", &[slug]),
        Which::With(id) => {
            ("id = (SELECT festival_id FROM festival_members WHERE tournament_id = ?)", &[id])
        }
    };
    let rows: Vec<Row> =
        db.select(&format!("SELECT * FROM festivals WHERE {condition} ORDER BY id"), params)?;
    let festival = |Row { id, slug, name, apart }| {
        let members = members(db, id)?;
        let among = Selection::Only(members.clone());
        let mut tournaments = tournaments::list(db, tournaments::Which::Among(&among))?;
        tournaments.order_by_key(|info| members.iter().position(|&member| member == info.id));
        Ok(Festival { id, slug, name, tournaments, apart: apart.0 })
    };
    rows.into_iter().map(festival).collect()
}

fn members(db: &mut Db, id: FestivalId) -> Result<Vec<TournamentId>> {
    let rest = "FROM (SELECT * FROM festival_members WHERE festival_id = ? ORDER BY id)";
    db.column("tournament_id", rest, &[&id])
}

/// A slug that both a festival and a tournament have, which no table's constraint can forbid.
pub fn slug_shared_with_a_tournament(db: &mut Db) -> Result<Option<Slug>> {
    Ok(db.column("slug", "FROM festivals JOIN tournaments USING (slug)", &[])?.pop())
}

/// Stores a festival that has no tournaments yet.
pub fn insert(db: &mut Db, slug: &Slug, name: &Name) -> Result<FestivalId> {
    db.execute("INSERT INTO festivals (slug, name, apart) VALUES (?, ?, '[]')", &[slug, name])?;
    db.last_id("festivals").map(FestivalId)
}

pub fn update(db: &mut Db, festival: &Festival) -> Result<()> {
    let Festival { id, name, apart, tournaments, .. } = festival;
    db.execute("UPDATE festivals SET name = ?, apart = ? WHERE id = ?", &[name, &Json(apart), id])?;
    let wanted: Vec<TournamentId> = tournaments.iter().map(|info| info.id).collect();
    if members(db, *id)? == wanted {
        return Ok(());
    }
    db.execute("DELETE FROM festival_members WHERE festival_id = ?", &[id])?;
    let into = "INSERT INTO festival_members (festival_id, tournament_id)";
    db.insert_all(into, &wanted, |member, values| values.push(&[id, member]))
}

/// The organiser's line for every page of the festival.
pub fn notice(db: &mut Db, id: FestivalId) -> Result<Option<Name>> {
    Ok(db.column("notice", "FROM festivals WHERE id = ? AND notice IS NOT NULL", &[&id])?.pop())
}

pub fn set_notice(db: &mut Db, id: FestivalId, notice: Option<&Name>) -> Result<()> {
    db.execute("UPDATE festivals SET notice = ? WHERE id = ?", &[&notice, &id]).map(drop)
}

/// The sets of teams that play in any festival.
pub fn team_sets(db: &mut Db) -> Result<Vec<TeamSetId>> {
    let rest = "FROM tournaments WHERE id IN (SELECT tournament_id FROM festival_members)";
    db.column("team_set_id", rest, &[])
}

pub fn remove(db: &mut Db, id: FestivalId) -> Result<()> {
    db.execute("DELETE FROM festivals WHERE id = ?", &[&id]).map(drop)
}
