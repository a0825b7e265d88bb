//! A list of teams: one to a line, or a table with a column of them.

use super::file::Charset;
use super::sheet::{Flow, Sheet};
use super::table::{Headings, Table, parse_number};
use super::workbook;
use crate::error::{Error, Place, Result};
use crate::model::Name;
use crate::notice::Notices;

const TEAM: Headings =
    &["team", "teams", "team name", "club", "clubs", "equipo", "equipos", "name", "nombre"];
const SEED: Headings = &["seed", "seeding", "cabeza de serie"];

/// By their seeds, and otherwise in the order of the file.
pub fn read(
    file: &str,
    bytes: Vec<u8>,
    charset: Charset,
    notices: &mut Notices,
) -> Result<Vec<Name>> {
    let sheets = workbook::sheets_of_any(file, bytes, charset, notices)?;
    let mut teams = Vec::new();
    match (Table::among(file, &sheets, &[TEAM]), sheets.first()) {
        (Ok(table), _) => {
            let ([team, seed], mut seeded) = (table.columns([TEAM, SEED])?, Vec::new());
            table.each(|row| {
                let seed = row.parse(seed, parse_number)?.unwrap_or(u32::MAX);
                row.require_name(team).map(|team| seeded.push((seed, team)))
            })?;
            seeded.sort_by_key(|&(seed, _)| seed);
            teams.extend(seeded.into_iter().map(|(_, team)| team));
        }
        (Err(_), Some(sheet)) => teams = without_header(file, sheet)?,
        (Err(error), None) => return Err(error),
    }
    teams.retain(|team| !is_decoration(team));
    if teams.iter().any(|team| matches!(team.key().as_str(), "total" | "totals")) {
        return Err(Error::new("a row called Total looks like a sum, and not a team")
            .in_file(file)
            .hint("remove the row, or give that team a fuller name"));
    }
    if teams.is_empty() {
        return Err(Error::new("there are no teams in it")
            .in_file(file)
            .hint("put one on each line"));
    }
    Ok(without_numbering(&teams).or_else(|| without_bullets(&teams)).unwrap_or(teams))
}

/// An underline or a code fence, in a list that was pasted from a message.
fn is_decoration(line: &Name) -> bool {
    line.starts_with("```") || line.len() > 2 && line.chars().all(|c| "-=_*".contains(c))
}

fn without_bullets(teams: &[Name]) -> Option<Vec<Name>> {
    let bare = |team: &Name| team.strip_prefix(['-', '*', '•'])?.strip_prefix(' ')?.parse().ok();
    teams.iter().map(bare).collect()
}

/// Only if all are numbered in turn, since `1. FC Otters` is a name.
fn without_numbering(teams: &[Name]) -> Option<Vec<Name>> {
    let bare = |(number, team): (usize, &Name)| {
        team.strip_prefix(&number.to_string())?.strip_prefix(['.', ')'])?.parse().ok()
    };
    (1..).zip(teams).map(bare).collect()
}

/// One column of names, or one row of them.
fn without_header(file: &str, sheet: &Sheet) -> Result<Vec<Name>> {
    let mut rows: Vec<(usize, Vec<Name>)> = Vec::new();
    sheet.each_row(file, b',', |line, row| {
        let cells = row.iter().flat_map(|cell| cell.split([';', '\t']));
        let names = cells.filter(|cell| !cell.trim().is_empty()).map(str::parse);
        let names: Result<Vec<Name>> = names.collect();
        rows.push((line, names.map_err(|error| error.at(Place::line(file, line)))?));
        Ok(Flow::Continue(()))
    })?;
    match rows.iter().find(|(_, names)| names.len() > 1 && rows.len() > 1) {
        Some((line, _)) => {
            Err(Error::new("this row has several cells, and no heading says which is the team")
                .at(Place::line(file, *line))
                .hint("add a header row with \"team\", or put a name that has a comma in quotes"))
        }
        None => Ok(rows.into_iter().flat_map(|(_, names)| names).collect()),
    }
}
