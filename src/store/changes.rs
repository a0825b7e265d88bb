//! The log of what was changed on the site.

use serde::{Deserialize, Serialize};

use super::Db;
use super::frozen::FrozenMatch;
use super::sql::{Flag, Json, json};
use crate::error::Result;
use crate::model::{ChangeId, Deduction, Match, Name, TournamentId, Withdrawal};

#[derive(Clone, Debug)]
pub struct Change {
    pub id: ChangeId,
    /// In seconds since 1970.
    pub made_at: i64,
    pub label: Name,
    pub what: String,
    pub is_reversible: bool,
    pub is_undone: bool,
}

/// Some of a tournament's facts. A list that is `None` is not among them.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub matches: Vec<Match>,
    pub deductions: Option<Vec<Deduction>>,
    pub lots: Option<Vec<Vec<Name>>>,
    pub withdrawals: Option<Vec<Withdrawal>>,
}

/// As `difference` keeps them, which is a database format.
#[derive(Serialize, Deserialize)]
struct FrozenFacts {
    matches: Vec<FrozenMatch>,
    deductions: Option<Vec<Deduction>>,
    lots: Option<Vec<Vec<Name>>>,
    withdrawals: Option<Vec<Withdrawal>>,
}

impl From<Facts> for FrozenFacts {
    fn from(Facts { matches, deductions, lots, withdrawals }: Facts) -> Self {
        Self {
            matches: matches.into_iter().map(Into::into).collect(),
            deductions,
            lots,
            withdrawals,
        }
    }
}

impl FrozenFacts {
    fn thaw(self) -> Facts {
        let matches = self.matches.into_iter().map(Into::into).collect();
        Facts {
            matches,
            deductions: self.deductions,
            lots: self.lots,
            withdrawals: self.withdrawals,
        }
    }
}

/// `difference` is the facts before, and after.
pub fn insert(
    db: &mut Db,
    tournament: TournamentId,
    label: &str,
    what: &str,
    difference: Option<[Facts; 2]>,
) -> Result<()> {
    let difference = difference.map(|both| json(&both.map(FrozenFacts::from)));
    let sql = "INSERT INTO changes (tournament_id, made_at, label, what, difference) VALUES (?, unixepoch(), ?, ?, ?)";
    db.execute(sql, &[&tournament, &label, &what, &difference]).map(drop)
}

/// Latest first: at most so many of those up to `from`.
pub fn list(
    db: &mut Db,
    tournament: TournamentId,
    from: Option<ChangeId>,
    most: u32,
) -> Result<Vec<Change>> {
    #[derive(Deserialize)]
    struct Row {
        id: ChangeId,
        made_at: i64,
        label: Name,
        what: String,
        reversible: Flag,
        undone: Flag,
    }
    let query = "SELECT *, difference IS NOT NULL AS reversible FROM changes \
                 WHERE tournament_id = ?1 AND id <= coalesce(?2, id) ORDER BY id DESC LIMIT ?3";
    let change = |Row { id, made_at, label, what, reversible, undone }| Change {
        id,
        made_at,
        label,
        what,
        is_reversible: reversible.0,
        is_undone: undone.0,
    };
    Ok(db.select(query, &[&tournament, &from, &most])?.into_iter().map(change).collect())
}

pub fn difference(db: &mut Db, id: ChangeId) -> Result<Option<[Facts; 2]>> {
    let rest = "FROM changes WHERE id = ? AND difference IS NOT NULL";
    let mut found: Vec<Json<[FrozenFacts; 2]>> = db.column("difference", rest, &[&id])?;
    Ok(found.pop().map(|both| both.0.map(FrozenFacts::thaw)))
}

pub fn mark_undone(db: &mut Db, id: ChangeId) -> Result<()> {
    db.execute("UPDATE changes SET undone = TRUE WHERE id = ?", &[&id]).map(drop)
}

impl Facts {
    pub fn teams(&self) -> Vec<&Name> {
        let playing = self.matches.iter().flat_map(Match::known_teams);
        let deducted = self.deductions.iter().flatten().map(|taken| &taken.team);
        let withdrawn = self.withdrawals.iter().flatten().map(|gone| &gone.team);
        playing
            .chain(deducted)
            .chain(withdrawn)
            .chain(self.lots.iter().flatten().flatten())
            .collect()
    }
}
