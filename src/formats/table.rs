//! A sheet with named columns: finding its header and delimiter, and reading cells with errors
//! that name the line and the column.

use std::cell::RefCell;

use csv::StringRecord;
use foldhash::HashMap;

use super::ColumnUse;
use super::columns::{Field, Mapping};
use super::sheet::{DELIMITERS, Flow, Sheet, UNCALCULATED};
use crate::error::{Error, Place, Result};
use crate::model::Name;
use crate::notice::{Notices, Reading};
use crate::remedy::Remedy;
use crate::text::prose::{and_list, first_few, quoted};
use crate::text::spelling::{keyword, looks_like_typo};

/// How far down the header may be, below titles and notes.
const HEADER_SEARCH_ROWS: usize = 50;

const BAD_ROWS_TOLD: usize = 10;

/// The headings that one column goes by, best first. Case, accents and spacing do not matter.
pub type Headings = &'static [&'static str];

pub struct Table<'a> {
    pub file: &'a str,
    sheet: &'a Sheet,
    delimiter: u8,
    header_line: usize,
    header: StringRecord,
    keys: Vec<String>,
    /// For each column that has been asked for, the first of the headings that it was asked for by.
    used: RefCell<HashMap<usize, &'static str>>,
    /// Team and player names repeat, and are checked and allocated once.
    names: RefCell<HashMap<String, Name>>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Column(Option<usize>);

impl Column {
    pub fn exists(self) -> bool {
        self.0.is_some()
    }
}

/// The key of one of tracker's own headings, which are plain already.
fn bare(heading: &str) -> String {
    heading.replace(['_', ' '], "")
}

fn heading_key(heading: &str) -> String {
    // footballcsv has the aggregate, ∑FT, beside FT.
    keyword(&heading.replace('∑', "sum")).replace('_', "")
}

/// The key of each heading. One that the user has given to a field gets that field's own name, which
/// no other column then keeps.
fn heading_keys(header: &StringRecord, mappings: &[Mapping]) -> Vec<String> {
    let own_key = |mapping: &Mapping| mapping.field.map(|field| heading_key(field.as_str()));
    let key = |heading: &str| {
        let key = heading_key(heading);
        let is_it = |mapping: &&Mapping| {
            mapping.heading == heading.trim()
                || !key.is_empty() && heading_key(&mapping.heading) == key
        };
        match mappings.iter().find(is_it) {
            Some(mapping) => own_key(mapping).unwrap_or_default(),
            None if mappings.iter().any(|mapping| own_key(mapping).as_ref() == Some(&key)) => {
                String::new()
            }
            None => key,
        }
    };
    header.iter().map(key).collect()
}

impl<'a> Table<'a> {
    /// The table under the first row that has all the `wanted` columns.
    pub fn find(file: &'a str, sheet: &'a Sheet, wanted: &[Headings]) -> Result<Option<Self>> {
        Self::find_mapped(file, sheet, wanted, &[])
    }

    pub fn find_mapped(
        file: &'a str,
        sheet: &'a Sheet,
        wanted: &[Headings],
        mappings: &[Mapping],
    ) -> Result<Option<Self>> {
        let (table, found) = Self::closest(file, sheet, wanted, mappings)?;
        Ok((found == wanted.len()).then_some(table))
    }

    /// Like [`Table::find`], but says which columns are lacking.
    pub fn require(file: &'a str, sheet: &'a Sheet, wanted: &[Headings]) -> Result<Self> {
        let (table, found) = Self::closest(file, sheet, wanted, &[])?;
        if found == wanted.len() { Ok(table) } else { Err(table.lacking(wanted)) }
    }

    pub fn most_rows(&self) -> usize {
        self.sheet.most_rows()
    }

    pub fn lacking(&self, wanted: &[Headings]) -> Error {
        let lacking = wanted.iter().filter(|headings| self.position(headings).is_none());
        let lacking = and_list(lacking.map(|headings| quoted(headings[0])));
        Error::new(format!("the header has no column for {lacking}"))
            .at(Place::line(self.file, self.header_line))
            .hint(format!(
                "the table needs a header row with {}",
                and_list(wanted.iter().map(|headings| headings[0]))
            ))
    }

    /// [`Table::require`] of the first sheet that has such a table, or else of the first of all.
    pub fn among(file: &'a str, sheets: &'a [Sheet], wanted: &[Headings]) -> Result<Self> {
        let has_it = |sheet: &&'a Sheet| matches!(Self::find(file, sheet, wanted), Ok(Some(_)));
        let sheet = sheets.iter().find(has_it).or(sheets.first());
        let sheet = sheet.ok_or_else(|| Error::new("the workbook has no sheets").in_file(file))?;
        Self::require(file, sheet, wanted)
    }

    /// The row that has the most of the `wanted` columns, under any delimiter, and how many.
    pub fn closest(
        file: &'a str,
        sheet: &'a Sheet,
        wanted: &[Headings],
        mappings: &[Mapping],
    ) -> Result<(Self, usize)> {
        let at = |delimiter, header_line, header: &StringRecord| Self {
            file,
            sheet,
            delimiter,
            header_line,
            keys: heading_keys(header, mappings),
            used: RefCell::default(),
            header: header.clone(),
            names: RefCell::default(),
        };
        let mut best = (at(b',', 1, &StringRecord::new()), 0);
        let wanted: Vec<Vec<String>> =
            wanted.iter().map(|headings| headings.iter().copied().map(bare).collect()).collect();
        let mut failure = None;
        for delimiter in DELIMITERS {
            let mut rows_seen = 0;
            let searched = sheet.each_row(file, delimiter, |line, row| {
                let table = at(delimiter, line, row);
                let found = wanted
                    .iter()
                    .filter(|keys| keys.iter().any(|key| table.keys.contains(key)))
                    .count();
                // Where no heading is known, the first row with a cell for each is the likeliest header.
                if found > best.1 || best.0.header.len() < wanted.len().min(row.len()) {
                    best = (table, found);
                }
                rows_seen += 1;
                let done = found == wanted.len() || rows_seen == HEADER_SEARCH_ROWS;
                Ok(if done { Flow::Break(()) } else { Flow::Continue(()) })
            });
            if best.1 == wanted.len() {
                return Ok(best);
            }
            // A wrong delimiter can make a sound file look broken, so only the first is believed.
            failure = failure.or(searched.err().filter(|_| delimiter == b',' && best.1 == 0));
        }
        failure.filter(|_| best.1 == 0).map_or(Ok(best), Err)
    }

    fn position(&self, headings: Headings) -> Option<usize> {
        headings.iter().find_map(|heading| {
            let wanted = bare(heading);
            self.keys.iter().position(|key| *key == wanted)
        })
    }

    /// Refuses a heading that stands twice, since either column could be meant.
    pub fn column(&self, headings: Headings) -> Result<Column> {
        let index = self.position(headings);
        if let Some(index) = index.filter(|&at| self.keys[at + 1..].contains(&self.keys[at])) {
            return Err(Error::new(format!(
                "two columns are headed {}",
                quoted(&self.header[index])
            ))
            .at(Place::line(self.file, self.header_line))
            .hint("rename or remove one of them"));
        }
        if let Some(index) = index {
            self.used.borrow_mut().entry(index).or_insert(headings[0]);
        }
        Ok(Column(index))
    }

    pub fn fields<const N: usize>(&self, fields: [Field; N]) -> Result<[Column; N]> {
        self.columns(fields.map(Field::headings))
    }

    /// Whether it has such a column, which does not thereby count as used.
    pub fn has(&self, headings: Headings) -> bool {
        self.position(headings).is_some()
    }

    /// For a column that turns out not to hold what its heading suggests.
    pub fn pass_over(&self, column: Column) -> Column {
        self.used.borrow_mut().retain(|&index, _| Some(index) != column.0);
        Column(None)
    }

    /// For a column that holds a field under a heading that is not one of the field's own.
    pub fn take_as(&self, column: Column, field: Field) {
        self.used.borrow_mut().extend(column.0.map(|index| (index, field.headings()[0])));
    }

    /// Each heading, with the field that it has been read as so far.
    pub fn uses(&self) -> Vec<ColumnUse> {
        let (headings, used) = (self.header.iter().map(str::trim).enumerate(), self.used.borrow());
        let named = headings.filter(|(_, heading)| !heading.is_empty());
        named
            .map(|(index, heading)| ColumnUse {
                heading: heading.into(),
                field: used.get(&index).copied(),
            })
            .collect()
    }

    /// The way to tell tracker what its columns hold, starting with one that is lacking.
    pub fn mapping_remedy(&self, lacking: Field) -> Remedy {
        let is_known = |key: &String| {
            Field::ALL.iter().flat_map(|field| field.headings()).any(|known| bare(known) == *key)
        };
        let unknown = self
            .header
            .iter()
            .zip(&self.keys)
            .find(|(heading, key)| !heading.trim().is_empty() && !is_known(key));
        Remedy::MapColumn {
            field: lacking.as_str(),
            guess: unknown.map(|(heading, _)| heading.trim().into()),
            headings: self.uses().into_iter().map(|column| column.heading).collect(),
        }
    }

    /// Refuses a mapping whose heading is not there, which would otherwise be a slip that nobody sees.
    pub fn check_mappings(&self, mappings: &[Mapping]) -> Result<()> {
        let has = |mapping: &&Mapping| {
            self.header.iter().any(|own| {
                own.trim() == mapping.heading || heading_key(own) == heading_key(&mapping.heading)
            })
        };
        let Some(missing) = mappings.iter().find(|mapping| !has(mapping)) else { return Ok(()) };
        Err(Error::new(format!("no column is headed {}", quoted(&missing.heading)))
            .at(Place::line(self.file, self.header_line))
            .hint(format!("its headings are {}", first_few(self.header.iter().map(quoted), 20))))
    }

    pub fn columns<const N: usize>(&self, wanted: [Headings; N]) -> Result<[Column; N]> {
        let mut columns = [Column(None); N];
        for (column, headings) in columns.iter_mut().zip(wanted) {
            *column = self.column(headings)?;
        }
        Ok(columns)
    }

    /// Other columns are passed over, but one that is nearly a known one was probably meant as it.
    pub fn warn_of_misspelt(&self, known: &[Headings], notices: &mut Notices) {
        for headings in known.iter().filter(|headings| self.position(headings).is_none()) {
            let meant = heading_key(headings[0]);
            if let Some(index) = self.keys.iter().position(|key| looks_like_typo(key, &meant)) {
                notices.push(Reading::MisspeltColumn {
                    place: Place::line(self.file, self.header_line),
                    found: self.header[index].into(),
                    meant: headings[0],
                });
            }
        }
    }

    /// Calls `visit` with each row of data, and gives its error the row's line. The first few
    /// bad rows are told together.
    pub fn each(&self, mut visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        self.visit_rows(&mut visit)
    }

    /// Not generic, so that it is compiled once.
    fn visit_rows(&self, visit: &mut dyn FnMut(Row) -> Result<()>) -> Result<()> {
        let mut errors = Vec::new();
        let read = self.sheet.each_row(self.file, self.delimiter, |line, cells| {
            // Files that were joined together repeat their header.
            let is_header = || cells.iter().map(str::trim).eq(self.header.iter().map(str::trim));
            if line > self.header_line && !is_header() {
                let row = Row { table: self, cells, line };
                let outcome = row.check_width().and_then(|()| visit(row));
                errors.extend(outcome.err().map(|error| error.at(row.place())));
            }
            Ok(if errors.len() < BAD_ROWS_TOLD { Flow::Continue(()) } else { Flow::Break(()) })
        });
        errors.into_iter().chain(read.err()).reduce(Error::and).map_or(Ok(()), Err)
    }
}

#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: &'a Table<'a>,
    cells: &'a StringRecord,
    pub line: usize,
}

impl<'a> Row<'a> {
    pub fn place(self) -> Place {
        Place::line(self.table.file, self.line)
    }

    /// In a narrow table, a cell beyond the header most likely means that the others have shifted.
    fn check_width(self) -> Result<()> {
        let width = self.table.header.len();
        let overflows = self.cells.iter().skip(width).any(|cell| !cell.trim().is_empty());
        if overflows && width < 12 && matches!(self.table.sheet, Sheet::Text(_)) {
            return Err(Error::new(format!("this row has more cells than the header's {width}"))
                .hint(
                    "put quotes around a value that contains the separator, or name the column",
                ));
        }
        Ok(())
    }

    /// Whether the cell is the lower part of a merged one.
    pub fn continues(self, column: Column) -> bool {
        let Sheet::Cells { continued, .. } = self.table.sheet else { return false };
        column.0.is_some_and(|column| continued.contains(&(self.line, column)))
    }

    /// A title, a total or a comment: text in one cell, or after a `#`.
    pub fn is_remark(self) -> bool {
        let mut filled = self.cells.iter().map(str::trim).filter(|cell| !cell.is_empty());
        filled.next().is_none_or(|first| first.starts_with("# ")) || filled.next().is_none()
    }

    /// The cell, trimmed; `None` if it is blank or says that there is no value.
    pub fn text(self, column: Column) -> Option<&'a str> {
        let text = self.cells.get(column.0?)?.trim();
        // Padding before a quoted cell hides the quotes from the CSV reader.
        let text = text.strip_prefix('"').and_then(|t| t.strip_suffix('"')).map_or(text, str::trim);
        // The apostrophe that keeps a spreadsheet from taking text for a formula.
        let text =
            text.strip_prefix('\'').filter(|t| t.starts_with(['=', '+', '-', '@'])).unwrap_or(text);
        let absent =
            matches!(text, "" | "NA" | "N/A" | "n/a" | "#N/A" | "NULL" | "-" | "not applicable");
        (!absent).then_some(text)
    }

    fn heading(self, column: Column) -> String {
        quoted(column.0.map_or("", |index| self.table.header[index].trim()))
    }

    pub fn parse<T>(
        self,
        column: Column,
        parser: impl FnOnce(&'a str) -> Result<T>,
    ) -> Result<Option<T>> {
        let value =
            self.text(column).map(|text| parser(refuse_spreadsheet_error(text)?)).transpose();
        value.map_err(|error| error.about(format!("column {}", self.heading(column))))
    }

    pub fn blank(self, column: Column) -> Error {
        Error::new(format!("column {} is empty", self.heading(column)))
            .hint("fill it in, or remove the row")
    }

    pub fn require<T>(
        self,
        column: Column,
        parser: impl FnOnce(&'a str) -> Result<T>,
    ) -> Result<T> {
        self.parse(column, parser)?.ok_or_else(|| self.blank(column))
    }

    pub fn name(self, column: Column) -> Result<Option<Name>> {
        self.parse(column, |text| {
            let mut names = self.table.names.borrow_mut();
            if let Some(name) = names.get(text) {
                return Ok(name.clone());
            }
            let name: Name = text.parse()?;
            names.insert(text.into(), name.clone());
            Ok(name)
        })
    }

    pub fn require_name(self, column: Column) -> Result<Name> {
        self.name(column)?.ok_or_else(|| self.blank(column))
    }

    /// A blank cell is "no". `None` if the table has no such column.
    pub fn flag(self, column: Column) -> Result<Option<bool>> {
        Ok(self.parse(column, parse_flag)?.or(column.exists().then_some(false)))
    }
}

fn refuse_spreadsheet_error(text: &str) -> Result<&str> {
    match text {
        UNCALCULATED => Err(Error::new("this formula has never been calculated")
            .hint("open the file in a spreadsheet, and save it again")),
        "#REF!" | "#VALUE!" | "#DIV/0!" | "#NAME?" | "#NUM!" | "#NULL!" | "#SPILL!" => {
            Err(Error::new(format!("the cell holds the spreadsheet error {text}"))
                .hint("mend its formula, or type the value"))
        }
        _ => Ok(text),
    }
}

pub fn parse_flag(text: &str) -> Result<bool> {
    match text {
        "TRUE" | "1" => return Ok(true),
        "FALSE" | "0" => return Ok(false),
        _ => {}
    }
    match keyword(text).as_str() {
        "true" | "t" | "yes" | "y" | "x" | "si" | "s" | "verdadero" | "1_0" => Ok(true),
        "false" | "f" | "no" | "n" | "falso" | "0_0" => Ok(false),
        _ => Err(Error::new(format!("{} is neither yes nor no", quoted(text)))
            .hint("write yes or no, true or false, or 1 or 0")),
    }
}

pub fn parse_number<T: std::str::FromStr>(text: &str) -> Result<T> {
    // A data frame with a blank in the column writes 2 as 2.0.
    text.strip_suffix(".0").unwrap_or(text).parse().map_err(|_| {
        Error::new(format!("{} is not a whole number in range", quoted(text))).hint("correct it")
    })
}
