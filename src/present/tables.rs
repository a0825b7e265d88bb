//! A group or league table as it is shown.

use serde::Serialize;

use super::page::{Grid, cells, or_blank};
use crate::model::{Name, Slug};
use crate::standings::{Row, Table};
use crate::text::prose::{capitalised, signed};

#[derive(Clone, Debug, Serialize)]
pub struct TableView {
    pub tournament: Slug,
    pub stage: Option<Name>,
    pub group: Option<Name>,
    pub rows: Vec<Row>,
    /// What a reader must know, and with `explain`, each tie and bonus point.
    pub notes: Vec<String>,
    /// Every match of a tournament whose stages are not known, and so not a real table.
    pub overall_record: bool,
    #[serde(skip)]
    pub title: String,
    #[serde(skip)]
    pub crowns_champion: bool,
    #[serde(skip)]
    pub title_is_open: bool,
    #[serde(skip)]
    pub finished: bool,
    #[serde(skip)]
    pub is_assumed: bool,
}

impl TableView {
    pub fn new(tournament: &Slug, table: Table, explain: bool) -> Self {
        let mut notes = if explain { table.explain() } else { table.footnotes() };
        if table.is_overall_record() {
            notes.insert(
                0,
                "The source has no groups, so this is a plain overall record, not a final ranking."
                    .into(),
            );
        }
        if table.is_assumed && !table.is_overall_record() && table.ranks_place.is_none() {
            notes.push(
                "Points and tie-breakers are assumed, and any deductions are unknown.".into(),
            );
        }
        Self {
            tournament: tournament.clone(),
            title: capitalised(&table.label()),
            notes,
            overall_record: table.is_overall_record(),
            crowns_champion: table.crowns_champion,
            title_is_open: table.title_is_open,
            is_assumed: table.is_assumed,
            finished: table.remaining == 0,
            stage: table.stage.shown,
            group: table.group.shown,
            rows: table.rows,
        }
    }

    /// What to call it beside a recalculated one.
    pub fn status(&self) -> &'static str {
        if self.is_assumed { "Assumed" } else { "Official" }
    }

    /// With its tournament, unless that is the only one on the page.
    pub fn heading(&self, is_single: bool) -> String {
        match (self.title.as_str(), is_single) {
            ("", _) => self.tournament.to_string(),
            (title, true) => title.into(),
            (title, false) => format!("{}: {title}", self.tournament),
        }
    }

    /// `through`, `level, in play`: a row's fate in words, so that it never rests on colour.
    pub fn remark(&self, row: &Row) -> String {
        let someone_advances = self.rows.iter().any(|row| row.advances.is_some());
        let is_settled = self.finished && !row.awaits_other_groups;
        let consolation = row.consolation.as_ref().map(|stage| format!("to the {stage}"));
        let fate = match row.advances {
            _ if row.withdrawn => return "withdrawn".into(),
            _ if row.played == 0 && row.level => return String::new(),
            _ if self.title_is_open && row.points == self.rows[0].points => Some("undecided"),
            _ if self.crowns_champion && is_settled => (row.position == 1).then_some("champion"),
            Some(true) if !is_settled => Some("on course"),
            Some(true) => consolation.as_deref().or(Some("through")),
            None if is_settled && someone_advances => Some("undecided"),
            Some(false) | None => None,
        };
        let words = [fate, row.level.then_some("level"), row.in_play.then_some("in play")];
        words.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

pub fn grid(table: &TableView) -> Grid {
    let if_any = |value: fn(&Row) -> i64, row: &Row| {
        or_blank(table.rows.iter().any(|row| value(row) != 0).then(|| signed(value(row))))
    };
    let line = |row: &Row| {
        let (bonus, deducted) =
            (if_any(|row| row.bonus_points, row), if_any(|row| -row.deducted, row));
        cells![
            row.position,
            row.team,
            row.played,
            row.won,
            row.drawn,
            row.lost,
            row.goals_for,
            row.goals_against,
            signed(row.goal_difference),
            if_any(|row| row.carried, row).trim_start_matches('+'),
            bonus,
            deducted,
            row.points,
            table.remark(row)
        ]
    };
    Grid::new(
        &[
            ">",
            "Team",
            ">P",
            ">W",
            ">D",
            ">L",
            ">GF",
            ">GA",
            ">GD",
            ">Carried",
            ">Bonus",
            ">Deducted",
            ">Pts",
            "",
        ],
        table.rows.iter().map(line),
    )
}
