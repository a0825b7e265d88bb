//! Group and league tables as a picture.

use super::drawing::{Drawing, Paint};
use super::text_table::{TextRow, TextTable};
use super::{Highlight, Picture};
use crate::error::Result;
use crate::present::page::{or_blank, texts};
use crate::present::tables::TableView;
use crate::standings::{Fate, Row};
use crate::text::prose::signed;

const ABBREVIATIONS: &str =
    "P is matches played, W won, D drawn and L lost; GD is goal difference, and Pts is points.";

/// The colours of the stripes beside rows, each given out when it is first needed.
#[derive(Default)]
pub(super) struct Stripes(pub Vec<(Paint, String)>);

impl Stripes {
    pub fn of(&mut self, table: &TableView, row: &Row) -> Option<Paint> {
        let meaning = match &row.band {
            _ if table.crowns_champion && row.fate == Some(Fate::Through) => "Champions",
            Some(band) if row.played > 0 => band,
            _ if !table.is_marked(row) => return None,
            // The title is undecided, and the table sends nobody through.
            _ if table.crowns_champion && table.finished => return None,
            _ if table.finished => "Through",
            _ => "In a place that goes through",
        };
        if let Some((paint, _)) = self.0.iter().find(|(_, known)| known == meaning) {
            return Some(*paint);
        }
        let [green, orange, blue, purple, _, teal, violet, red] = Paint::SERIES;
        let choices = match table.band_kind(row) {
            _ if meaning == "Champions" => vec![Paint::GOLD],
            Some("down") => vec![red, orange, purple],
            _ => vec![green, blue, violet, teal],
        };
        let unused = choices.into_iter().find(|paint| self.0.iter().all(|(used, _)| used != paint));
        let paint = unused.unwrap_or(Paint::GREY);
        self.0.push((paint, meaning.into()));
        Some(paint)
    }
}

/// The tables' notes, each once, and with its table's name if there are several.
pub(super) fn notes(tables: &[&TableView]) -> Vec<String> {
    let mut all: Vec<String> = Vec::new();
    for table in tables {
        for note in &table.notes {
            let is_of_all = tables.iter().all(|other| other.notes.contains(note));
            let note = if is_of_all { note.clone() } else { format!("{}: {note}", table.title) };
            all.extend((!all.contains(&note)).then_some(note));
        }
    }
    all
}

pub fn draw(mut picture: Picture, tables: &[&TableView], highlight: Highlight) -> Result<Picture> {
    let highlight =
        highlight.among(tables.iter().flat_map(|table| &table.rows).map(|row| &row.team))?;
    let mut stripes = Stripes::default();
    let mut text_table = |table: &&TableView| {
        let if_any = |value: i64| or_blank((value != 0).then(|| signed(value)));
        let row = |row: &Row| TextRow {
            cells: texts![
                row.position,
                row.team,
                row.played,
                row.won,
                row.drawn,
                row.lost,
                format!("{}–{}", row.goals_for, row.goals_against),
                signed(row.goal_difference),
                if_any(row.carried),
                if_any(row.bonus_points),
                if_any(-row.deducted),
                row.points,
                table.remark(row)
            ],
            mark: stripes.of(table, row),
            is_picked: highlight.picks(&row.team),
        };
        TextTable {
            heading: table.title.clone(),
            columns: texts![
                ">",
                "Team",
                ">P",
                ">W",
                ">D",
                ">L",
                ">Goals",
                ">GD",
                ">Carried",
                ">Bonus",
                ">Deducted",
                ">Pts",
                ""
            ],
            bold_column: Some(11),
            rows: table.rows.iter().map(row).collect(),
        }
    };
    let drawn = TextTable::draw_alike(&tables.iter().map(&mut text_table).collect::<Vec<_>>());
    let columns = if drawn.len() > 8 { 3 } else { 2 };
    picture.drawing = Drawing::grid(drawn, columns, 28.0);
    picture.key = stripes.0.into_iter().chain(highlight.key()).collect();
    picture.caveats.splice(0..0, [ABBREVIATIONS.into()].into_iter().chain(notes(tables)));
    Ok(picture)
}
