//! A group or league table as it is shown.

use serde::Serialize;

use super::cell::Cell;
use super::display_names::DisplayNames;
use super::matches::MatchView;
use super::page::{Grid, Page, Piece, cells, or_blank};
use crate::model::{Band, ItsResults, Name, Slug};
use crate::standings::{Fate, Row, Table};
use crate::text::prose::{and_list, capitalised, signed};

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
    pub ranks_place: Option<u16>,
    #[serde(skip)]
    pub finished: bool,
    /// Nobody chose its points and tie-breakers.
    #[serde(rename = "assumed")]
    pub is_assumed: bool,
    pub bands: Vec<Band>,
    /// Those of its notes that say where a bonus point came from.
    #[serde(skip)]
    pub awards: Vec<String>,
    /// The teams that withdrew, and whose matches do not count in it.
    #[serde(skip)]
    pub voided: Vec<Name>,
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
            awards: if explain { table.explain_awards() } else { Vec::new() },
            voided: table
                .withdrawals
                .iter()
                .filter(|(_, results)| *results == Some(ItsResults::Void))
                .map(|(team, _)| team.clone())
                .collect(),
            overall_record: table.is_overall_record(),
            crowns_champion: table.crowns_champion,
            is_assumed: table.is_assumed,
            ranks_place: table.ranks_place,
            finished: table.remaining == 0,
            stage: table.stage.shown,
            group: table.group.shown,
            rows: table.rows,
            bands: table.bands,
        }
    }

    /// Warns where it puts out one of these teams, which really played on.
    pub fn noting(mut self, playing_on: &[&Name]) -> Self {
        let is_denied = |row: &&Row| row.advances == Some(false) && playing_on.contains(&&row.team);
        let denied: Vec<&Name> = self.rows.iter().filter(is_denied).map(|row| &row.team).collect();
        if !denied.is_empty() {
            self.notes.push(format!(
                "{} played on although this table has them out, so a result, a ruling or a tie-breaker is missing.",
                and_list(denied)
            ));
        }
        self
    }

    pub fn has_begun(&self) -> bool {
        self.rows.iter().any(|row| row.played > 0)
    }

    pub fn title_or_table(&self) -> &str {
        if self.title.is_empty() { "Table" } else { &self.title }
    }

    /// What to call it beside a recalculated one.
    pub fn status(&self) -> &'static str {
        if self.is_assumed { "Assumed" } else { "Official" }
    }

    /// Its title with its tournament, unless that is the only one on the page.
    pub fn heading(&self, display_names: &DisplayNames, is_single: bool) -> String {
        heading(display_names.name(&self.tournament), &self.title, is_single)
    }

    /// Adds it to a page, with its notes.
    pub fn onto(&self, page: Page, heading: String) -> Page {
        page.piece(Piece::Table(Box::new(self.clone()), heading.clone()), |page| {
            let page = if heading.is_empty() { page.gap() } else { page.heading(heading) };
            page.grid(grid(self), "").lines(&self.notes)
        })
    }

    pub fn has(&self, view: &MatchView) -> bool {
        let is_placed_here = (&view.tournament, &view.stage, &view.group)
            == (&self.tournament, &self.stage, &self.group);
        is_placed_here && view.placing.tie.is_none() && !view.friendly && self.ranks_place.is_none()
    }

    /// `down` for a row in a band that teams avoid, and `up` for one in any other.
    pub fn band_kind(&self, row: &Row) -> Option<&'static str> {
        let band = self
            .bands
            .iter()
            .find(|band| row.played > 0 && Some(&band.name) == row.band.as_ref())?;
        Some(if band.is_to_avoid(self.rows.len()) { "down" } else { "up" })
    }

    /// Whether a row is in a place that is played for, and so stands out.
    pub fn is_marked(&self, row: &Row) -> bool {
        row.played > 0 && (row.advances == Some(true) || row.fate == Some(Fate::Through))
    }

    /// `through`, `level, in play`: a row's fate in words, so that it never rests on colour.
    pub fn remark(&self, row: &Row) -> String {
        let consolation = row.consolation.as_ref().map(|stage| match stage.ends_with(" place") {
            true => format!("to play for {stage}"),
            false => format!("to the {stage}"),
        });
        let fate = match (row.fate, self.crowns_champion) {
            _ if row.withdrawn => return "withdrawn".into(),
            _ if row.played == 0 && row.level => return String::new(),
            (None, _) => None,
            (Some(Fate::Through), true) if self.is_assumed => Some("champion on assumed rules"),
            (Some(Fate::Through), true) => Some("champion"),
            (Some(Fate::Through), false) => {
                consolation.as_deref().filter(|_| self.finished).or(Some("through"))
            }
            (Some(Fate::Out), true) => (!self.finished).then_some("out of the race"),
            (Some(Fate::Out), false) => {
                consolation.as_deref().filter(|_| self.finished).or(Some("out"))
            }
            (Some(Fate::Open), true) => self.finished.then_some("undecided"),
            (Some(Fate::Open), false) => match row.advances {
                Some(true) => Some("on course"),
                None if self.finished => Some("undecided"),
                Some(false) | None => None,
            },
        };
        let band = row.band.as_deref().filter(|_| row.played > 0);
        // A band says more than that the team is through, or out of the race for the title.
        let fate = fate.filter(|_| {
            band.is_none()
                || !self.finished && !self.crowns_champion
                || self.crowns_champion && row.fate == Some(Fate::Through)
        });
        let words = [fate, band, row.level.then_some("level"), row.in_play.then_some("in play")];
        words.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }
}

/// A table's title with its tournament, unless that is the only one on the page.
pub fn heading(tournament: impl std::fmt::Display, title: &str, is_single: bool) -> String {
    match (title, is_single) {
        (title, true) => title.into(),
        ("", false) => tournament.to_string(),
        (title, false) => format!("{tournament}: {title}"),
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
            Cell::team(&row.team),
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
            row.form,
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
            "Form",
            "",
        ],
        table.rows.iter().map(line),
    )
}
