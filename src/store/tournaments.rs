use std::sync::Arc;

use foldhash::HashMap;
use serde::Deserialize;

use super::sql::{Flag, Json, Param, json};
use super::teams::Teams;
use super::{Db, Selection};
use crate::error::Result;
use crate::model::competition::{Competition, catalogue};
use crate::model::*;
use crate::sorting::Sorting;

keywords! {
    /// A tournament's settings, for remembering which the user chose.
    Setting, "setting" { Name = "name", Rules = "rules", Qualification = "advance", Deductions = "deductions", Carry = "carry", Category = "category", Minutes = "minutes", Timing = "timing", BanAfter = "ban_after", Withdrawals = "withdrawals", Competition = "competition", Bands = "bands" }
}

#[derive(Clone, Copy)]
pub enum Which<'a> {
    All,
    Own,
    WithMatch(MatchId),
    Among(&'a Selection),
    /// Those whose official rules are not the usual ones.
    WithOwnRules,
    /// Those of a competition that is not built in.
    WithOwnCompetition,
    Slug(&'a str),
    Year(i32),
    /// By the slug without its season.
    Competition(&'a str),
    /// By the name of the competition that they are known to be editions of.
    EditionsOf(&'a str),
    Using(TeamSetId),
    /// Those with a kick-off on any day from the first to the second.
    KickingOff(Date, Date),
}

#[derive(Deserialize)]
struct InfoRow {
    id: TournamentId,
    slug: Slug,
    name: Name,
    team_set_id: TeamSetId,
    imported: Flag,
    partial: Flag,
    rules: Option<Name>,
    advance: Option<u16>,
    best_next: Option<u16>,
    cards_recorded: Flag,
    saves_recorded: Flag,
    carry: Option<Carry>,
    category: Option<Category>,
    minutes: Option<u8>,
    ban_after: Option<u8>,
    timing: Option<Json<Timing>>,
    edition_of: Option<Slug>,
    own_file: Option<String>,
    season: Option<Season>,
    bands: Option<Json<Vec<Band>>>,
    notice: Option<Name>,
    hides_tables: Flag,
}

impl InfoRow {
    /// `own_files` has the competitions that have been read already, by their texts.
    fn edition(&self, own_files: &mut HashMap<String, Arc<Competition>>) -> Option<Edition> {
        let Some((name, season)) = self.edition_of.as_ref().zip(self.season.clone()) else {
            return self.slug.reserved_for();
        };
        let competition = match &self.own_file {
            None => catalogue::named(name.as_str())?,
            Some(text) => {
                if !own_files.contains_key(text) {
                    own_files.insert(text.clone(), Competition::read_own("", text).ok()?.into());
                }
                &own_files[text]
            }
        };
        Some(Edition { competition: competition.clone(), season })
    }
}

const COLUMNS: &str = "id, slug, name, imported, partial, rules, advance, best_next, cards_recorded, \
                       saves_recorded, carry, category, minutes, ban_after, timing, team_set_id";

/// Oldest first.
pub fn list(db: &mut Db, which: Which<'_>) -> Result<Vec<TournamentInfo>> {
    let among;
    let (condition, params): (_, &[&dyn Param]) = match &which {
        Which::All => ("TRUE", &[]),
        Which::Own => ("NOT imported", &[]),
        Which::WithMatch(id) => ("id = (SELECT tournament_id FROM matches WHERE id = ?)", &[id]),
        Which::Among(selection) => {
            among = selection.on("id");
            (among.as_str(), &[])
        }
        Which::WithOwnRules => ("rules IS NOT NULL OR own_file IS NOT NULL", &[]),
        Which::WithOwnCompetition => ("own_file IS NOT NULL", &[]),
        Which::Slug(slug) => ("slug = ?", &[slug]),
        Which::Year(year) => ("year = ?", &[year]),
        Which::Competition(name) => ("competition = ?", &[name]),
        Which::EditionsOf(name) => ("edition_of = ?", &[name]),
        Which::Using(set) => ("team_set_id = ?", &[set]),
        Which::KickingOff(first, last) => (
            "EXISTS (SELECT 1 FROM matches WHERE tournament_id = tournaments.id \
             AND date BETWEEN ? AND ? AND kick_off IS NOT NULL)",
            &[first, last],
        ),
    };
    let query =
        format!("SELECT * FROM tournaments WHERE {condition} ORDER BY year NULLS LAST, slug");
    let rows: Vec<InfoRow> = db.select(&query, params)?;
    let mut own_files = HashMap::default();
    let info = |row: InfoRow| TournamentInfo {
        edition: row.edition(&mut own_files),
        bands: row.bands.map(|bands| bands.0),
        id: row.id,
        slug: row.slug,
        name: row.name,
        team_set: row.team_set_id,
        imported: row.imported.0,
        partial: row.partial.0,
        rules: row.rules,
        qualification: row
            .advance
            .map(|per_group| Qualification { per_group, best_next: row.best_next.unwrap_or(0) }),
        carry: row.carry,
        category: row.category,
        minutes: row.minutes,
        ban_after: row.ban_after,
        timing: row.timing.map_or_else(Timing::default, |timing| timing.0),
        records: Records { cards: row.cards_recorded.0, saves: row.saves_recorded.0 },
        notice: row.notice,
        hides_tables: row.hides_tables.0,
    };
    Ok(rows.into_iter().map(info).collect())
}

fn timing_of(tournament: &TournamentInfo) -> Option<String> {
    (tournament.timing != Timing::default()).then(|| json(&tournament.timing))
}

/// The values of `edition_of`, `own_file`, `season` and `bands`.
fn edition_columns(tournament: &TournamentInfo) -> [Option<String>; 4] {
    let edition = tournament.stated_edition();
    [
        edition.map(|edition| edition.competition.name.to_string()),
        edition.and_then(|edition| edition.competition.own_text.clone()),
        edition.map(|edition| edition.season.to_string()),
        tournament.bands.as_ref().map(json),
    ]
}

pub fn count(db: &mut Db) -> Result<usize> {
    db.count("FROM tournaments", &[])
}

pub fn last_id(db: &mut Db) -> Result<TournamentId> {
    db.last_id("tournaments").map(TournamentId)
}

/// The values bring their own ids, counted on from [`last_id`].
pub fn insert_all(db: &mut Db, tournaments: &[TournamentInfo]) -> Result<()> {
    let into = format!(
        "INSERT INTO tournaments ({COLUMNS}, competition, year, edition_of, own_file, season, bands, hides_tables)"
    );
    db.insert_all(&into, tournaments, |t, values| {
        let places = t.qualification;
        values.push(&[&t.id, &t.slug, &t.name, &t.imported, &t.partial, &t.rules]);
        values.push(&[&places.map(|q| q.per_group), &places.map(|q| q.best_next)]);
        values.push(&[&t.records.cards, &t.records.saves, &t.carry, &t.category, &t.minutes]);
        values.push(&[&t.ban_after, &timing_of(t), &t.team_set]);
        values.push(&[&t.slug.competition(), &t.slug.year()]);
        let [edition_of, own_file, season, bands] = edition_columns(t);
        values.push(&[&edition_of, &own_file, &season, &bands, &t.hides_tables]);
    })
}

pub fn update(db: &mut Db, t: &TournamentInfo) -> Result<()> {
    let sql = "UPDATE tournaments SET name = ?2, partial = ?3, rules = ?4, advance = ?5, \
               best_next = ?6, cards_recorded = ?7, saves_recorded = ?8, carry = ?9, \
               category = ?10, minutes = ?11, ban_after = ?12, timing = ?13, edition_of = ?14, \
               own_file = ?15, season = ?16, bands = ?17, notice = ?18, hides_tables = ?19 \
               WHERE id = ?1";
    let [edition_of, own_file, season, bands] = edition_columns(t);
    let (advance, best_next) = t.qualification.map(|q| (q.per_group, q.best_next)).unzip();
    let Records { cards, saves } = t.records;
    db.execute(
        sql,
        &[
            &t.id,
            &t.name,
            &t.partial,
            &t.rules,
            &advance,
            &best_next,
            &cards,
            &saves,
            &t.carry,
            &t.category,
            &t.minutes,
            &t.ban_after,
            &timing_of(t),
            &edition_of,
            &own_file,
            &season,
            &bands,
            &t.notice,
            &t.hides_tables,
        ],
    )
    .map(drop)
}

/// Each one's slug and name, and no more.
pub fn names(db: &mut Db) -> Result<Vec<Named>> {
    let query = "SELECT *, id IN (SELECT tournament_id FROM festival_members) AS is_in_festival \
                 FROM tournaments";
    db.select(query, &[])
}

/// What it takes to name a tournament and to link its teams.
#[derive(Deserialize)]
pub struct Named {
    pub id: TournamentId,
    pub slug: Slug,
    pub name: Name,
    pub category: Option<Category>,
    pub team_set_id: TeamSetId,
    is_in_festival: Flag,
}

impl Named {
    pub fn is_in_festival(&self) -> bool {
        self.is_in_festival.0
    }
}

pub fn chosen_settings(db: &mut Db, id: TournamentId) -> Result<Vec<Setting>> {
    let rest = "FROM tournaments t, json_each(t.chosen) WHERE t.id = ?";
    db.column("value", rest, &[&id])
}

pub fn mark_chosen(db: &mut Db, id: TournamentId, settings: &[Setting]) -> Result<()> {
    let mut all = chosen_settings(db, id)?;
    all.extend(settings);
    all.order();
    all.dedup();
    db.execute("UPDATE tournaments SET chosen = ? WHERE id = ?", &[&json(&all), &id]).map(drop)
}

pub fn remove(db: &mut Db, id: TournamentId) -> Result<()> {
    db.execute("DELETE FROM tournaments WHERE id = ?", &[&id]).map(drop)
}

pub fn deductions(
    db: &mut Db,
    teams: &Teams,
    selection: &Selection,
) -> Result<Vec<(TournamentId, Deduction)>> {
    #[derive(Deserialize)]
    struct Row {
        tournament_id: TournamentId,
        team_id: TeamId,
        points: u16,
        reason: Name,
        stage: Option<Name>,
        stage_id: Option<StageId>,
        date: Option<Date>,
    }
    let within = selection.on("tournament_id");
    let rows = db.select(&format!("SELECT * FROM deductions WHERE {within} ORDER BY id"), &[])?;
    let deduction = |Row { tournament_id, team_id, points, reason, stage, stage_id, date }| {
        (
            tournament_id,
            Deduction { team: teams.name(team_id), points, reason, stage, stage_id, date },
        )
    };
    Ok(rows.into_iter().map(deduction).collect())
}

pub fn deduct(db: &mut Db, teams: &Teams, id: TournamentId, d: &Deduction) -> Result<()> {
    let sql = "INSERT INTO deductions (tournament_id, team_id, points, reason, stage, stage_id, date) \
               VALUES (?, ?, ?, ?, ?, ?, ?)";
    let team = teams.id(&d.team)?;
    db.execute(sql, &[&id, &team, &d.points, &d.reason, &d.stage, &d.stage_id, &d.date]).map(drop)
}

/// Stores the stages that a tournament's deductions now come off. `all` are in their stored order.
pub fn restage_deductions(db: &mut Db, id: TournamentId, all: &[Deduction]) -> Result<()> {
    let sql = "UPDATE deductions SET stage = ?, stage_id = ? \
               WHERE id = (SELECT id FROM deductions WHERE tournament_id = ? ORDER BY id LIMIT 1 OFFSET ?)";
    for (deduction, place) in all.iter().zip(0u32..) {
        db.execute(sql, &[&deduction.stage, &deduction.stage_id, &id, &place])?;
    }
    Ok(())
}

/// Returns how many there were.
pub fn clear_deductions(db: &mut Db, id: TournamentId, team: TeamId) -> Result<u64> {
    db.execute("DELETE FROM deductions WHERE tournament_id = ? AND team_id = ?", &[&id, &team])
}

pub fn lots(
    db: &mut Db,
    teams: &Teams,
    selection: &Selection,
) -> Result<Vec<(TournamentId, Vec<Name>)>> {
    #[derive(Deserialize)]
    struct Row {
        tournament_id: TournamentId,
        draw: i64,
        team_id: TeamId,
    }
    let within = selection.on("tournament_id");
    let query = format!("SELECT * FROM lots WHERE {within} ORDER BY tournament_id, draw, place");
    let rows: Vec<Row> = db.select(&query, &[])?;
    let draws = rows.chunk_by(|a, b| (a.tournament_id, a.draw) == (b.tournament_id, b.draw));
    let names = |draw: &[Row]| draw.iter().map(|row| teams.name(row.team_id)).collect();
    Ok(draws.map(|draw| (draw[0].tournament_id, names(draw))).collect())
}

pub fn replace_lots(
    db: &mut Db,
    teams: &Teams,
    id: TournamentId,
    draws: &[Vec<Name>],
) -> Result<()> {
    db.execute("DELETE FROM lots WHERE tournament_id = ?", &[&id])?;
    let mut rows: Vec<(i64, i64, TeamId)> = Vec::new();
    for (draw, order) in (1..).zip(draws) {
        for (place, team) in (1..).zip(order) {
            rows.push((draw, place, teams.id(team)?));
        }
    }
    let into = "INSERT INTO lots (tournament_id, draw, place, team_id)";
    db.insert_all(into, &rows, |(draw, place, team), values| values.push(&[&id, draw, place, team]))
}

pub fn replace_deductions(
    db: &mut Db,
    teams: &Teams,
    id: TournamentId,
    all: &[Deduction],
) -> Result<()> {
    db.execute("DELETE FROM deductions WHERE tournament_id = ?", &[&id])?;
    all.iter().try_for_each(|deduction| deduct(db, teams, id, deduction))
}
