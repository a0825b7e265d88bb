//! A table of fans, with a column for each of their particulars.

use std::str::FromStr;

use super::columns::Field;
use super::file::Charset;
use super::table::{Headings, Table};
use super::workbook;
use crate::error::{Place, Result};
use crate::fans::{Happiness, StyleName};
use crate::memory::Load;
use crate::model::Name;
use crate::notice::Notices;

/// A fan as a person describes one, before any name is looked up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FanForm {
    pub name: Name,
    pub team: Name,
    pub style: Option<StyleName>,
    pub happiness: Happiness,
    pub follows: Option<Name>,
    pub fanaticism: Option<Happiness>,
    pub rival: Option<Name>,
}

const NAME: Headings = &["name", "fan", "nombre", "hincha"];
const STYLE: Headings = &["style", "estilo"];
const HAPPINESS: Headings = &["happiness", "alegria"];
const FOLLOWS: Headings = &["follows", "sigue", "sigue a"];
const FANATICISM: Headings = &["fanaticism", "fanatismo"];
const RIVAL: Headings = &["rival"];

pub fn required() -> [Headings; 2] {
    [NAME, Field::Team.headings()]
}

pub fn read(
    file: &str,
    bytes: Vec<u8>,
    charset: Charset,
    notices: &mut Notices,
) -> Result<Vec<(Place, FanForm)>> {
    let text = bytes.len();
    let sheets = workbook::sheets_of_any(file, bytes, charset, notices)?;
    let table = Table::among(file, &sheets, &required())?;
    Load { people: table.most_rows(), text, ..Load::default() }.check(file)?;
    let known = [NAME, Field::Team.headings(), STYLE, HAPPINESS, FOLLOWS, FANATICISM, RIVAL];
    table.warn_of_misspelt(&known, notices);
    let [name, team, style, happiness, follows, fanaticism, rival] = table.columns(known)?;
    let mut fans = Vec::with_capacity(table.most_rows());
    table.each(|row| {
        let form = FanForm {
            name: row.require_name(name)?,
            team: row.require_name(team)?,
            style: row.parse(style, FromStr::from_str)?,
            happiness: row.parse(happiness, FromStr::from_str)?.unwrap_or_default(),
            follows: row.name(follows)?,
            fanaticism: row.parse(fanaticism, FromStr::from_str)?,
            rival: row.name(rival)?,
        };
        fans.push((row.place(), form));
        Ok(())
    })?;
    Ok(fans)
}
