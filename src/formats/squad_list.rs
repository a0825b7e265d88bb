//! A table of players, each with a team and perhaps a position.

use std::str::FromStr;

use super::file::Charset;
use super::table::{Headings, Row, Table};
use super::workbook;
use crate::error::{Error, Place, Result};
use crate::memory::Load;
use crate::model::{Name, Position};
use crate::notice::Notices;

pub struct Listed {
    pub place: Place,
    pub name: Name,
    pub team: Name,
    pub position: Option<Position>,
}

/// The last few hold the whole name only where there is no column of first names.
const NAME: Headings = &[
    "player",
    "player name",
    "full name",
    "jugador",
    "jugadora",
    "last name",
    "surname",
    "family name",
    "apellido",
    "apellidos",
    "name",
    "nombre",
];
const FIRST_NAME: Headings = &["first name", "given name", "forename", "name", "nombre"];
const SURNAME: Headings = &["last name", "surname", "family name", "apellido", "apellidos"];
const TEAM: Headings = &["team", "team name", "club", "equipo", "pais"];
const POSITION: Headings = &["position", "pos", "posicion", "puesto"];

/// `usual_team` is that of the rows which name none.
pub fn read(
    file: &str,
    bytes: Vec<u8>,
    charset: Charset,
    usual_team: Option<&Name>,
    notices: &mut Notices,
) -> Result<Vec<Listed>> {
    let text = bytes.len();
    let sheets = workbook::sheets_of_any(file, bytes, charset, notices)?;
    let required: &[Headings] = if usual_team.is_some() { &[NAME] } else { &[NAME, TEAM] };
    let table = Table::among(file, &sheets, required)?;
    Load { people: table.most_rows(), text, ..Load::default() }.check(file)?;
    table.warn_of_misspelt(&[POSITION], notices);
    let [name, first_name, surname, team, position] =
        table.columns([NAME, FIRST_NAME, SURNAME, TEAM, POSITION])?;
    let whole_name = |row: Row| match row.text(first_name).zip(row.text(surname)) {
        Some((first, last)) => row.require(surname, |_| format!("{first} {last}").parse()),
        None if surname.exists() && row.text(name).is_none() => row.require_name(first_name),
        None => row.require_name(name),
    };
    let mut players = Vec::with_capacity(table.most_rows());
    table.each(|row| {
        players.push(Listed {
            place: row.place(),
            name: whole_name(row)?,
            team: row.name(team)?.or_else(|| usual_team.cloned()).ok_or_else(|| row.blank(team))?,
            position: row.parse(position, Position::from_str)?,
        });
        Ok(())
    })?;
    if players.is_empty() {
        return Err(Error::new("there are no players in it").in_file(file).hint("check the file"));
    }
    Ok(players)
}
