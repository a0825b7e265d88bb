//! xlsx, xls and ods workbooks as rows of text, so that they are read exactly as CSV is.

use std::io::{BufReader, Cursor, Read};

use calamine::{Data, Dimensions, Ods, Range, Reader, SheetVisible, Xls, Xlsx};
use csv::StringRecord;
use foldhash::HashSet;

use super::file::{self, Charset, too_large};
use super::ods_merges;
use super::sheet::{Sheet, UNCALCULATED, too_many_columns, too_many_rows};
use crate::error::{Error, Result};
use crate::limits::{COLUMNS, MEBIBYTE, ROWS, TABLE_BYTES};
use crate::memory::Load;
use crate::notice::Notices;
use crate::sorting::Sorting;

const ZIP: &[u8] = b"PK\x03\x04";
/// From where most workbooks count their days to where some of the Mac's do.
const DAYS_TO_1904: f64 = 1462.0;
const OLD_OFFICE: &[u8] = b"\xd0\xcf\x11\xe0";

/// A workbook's sheets, or the one sheet that a text file is.
pub fn sheets_of_any(
    file: &str,
    bytes: Vec<u8>,
    charset: Charset,
    notices: &mut Notices,
) -> Result<Vec<Sheet>> {
    if is_workbook(&bytes) {
        return sheets(file, &bytes);
    }
    Ok(vec![Sheet::from_text(file, file::decode(file, bytes, charset, notices)?)?])
}

pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(OLD_OFFICE)
}

type Source<'a> = Cursor<&'a [u8]>;

/// The visible worksheets.
pub fn sheets(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    let mut builder = Builder { file, cells: Vec::new(), bytes: 0, counts_from_1904: false };
    if bytes.starts_with(OLD_OFFICE) {
        return read_xls(bytes, &mut builder);
    }
    let mut archive =
        zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| unreadable(file, cause))?;
    if archive.decompressed_size().is_some_and(|size| size > TABLE_BYTES.into()) {
        return Err(too_large(file, TABLE_BYTES).about("once unpacked"));
    }
    if let Ok(content) = archive.by_name("content.xml") {
        let merged = ods_merges::by_sheet(BufReader::new(content.take(TABLE_BYTES)))
            .map_err(|cause| unreadable(file, cause))?;
        return read_ods(bytes, &merged, &mut builder);
    }
    let mut settings = String::new();
    if let Ok(entry) = archive.by_name("xl/workbook.xml") {
        entry.take(MEBIBYTE).read_to_string(&mut settings).ok();
    }
    read_xlsx(bytes, settings.contains("fullCalcOnLoad=\"1\""), &mut builder)
}

fn unreadable(file: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("this cannot be read as a workbook ({cause})"))
        .in_file(file)
        .hint("save it as xlsx without a password, or as CSV; unpack a zip archive first")
}

fn visible<'a>(workbook: &impl Reader<Source<'a>>) -> Vec<String> {
    let shown = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    });
    shown.map(|sheet| sheet.name.clone()).collect()
}

/// Libraries that cannot calculate save each formula as 0, and ask for it to be done on loading.
fn read_xlsx(bytes: &[u8], awaits_calculation: bool, builder: &mut Builder) -> Result<Vec<Sheet>> {
    let file = builder.file;
    let failed = |cause| unreadable(file, cause);
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(failed)?;
    builder.counts_from_1904 = workbook.has_1904_epoch();
    let mut sheets = Vec::new();
    for name in visible(&workbook) {
        let merged = workbook.merge_cells_by_sheet_name(&name).map_err(failed)?;
        // Cell by cell: a whole range would take memory for every blank up to a stray cell.
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(failed)?;
        let mut formulas = Vec::new();
        while let Some(cell) = cells.next_cell_with_formula().map_err(failed)? {
            let value = match (cell.value.into(), &cell.formula) {
                (Data::Empty, Some(_)) => Data::String(UNCALCULATED.into()),
                (value, _) => value,
            };
            if builder.add(cell.pos, &value)? && cell.formula.is_some() {
                formulas.push(builder.cells.len() - 1);
            }
        }
        if awaits_calculation && formulas.iter().all(|&index| builder.cells[index].1 == "0") {
            formulas.into_iter().for_each(|index| builder.cells[index].1 = UNCALCULATED.into());
        }
        sheets.push(builder.finish(&merged)?);
    }
    Ok(sheets)
}

fn read_xls(bytes: &[u8], builder: &mut Builder) -> Result<Vec<Sheet>> {
    let file = builder.file;
    let failed = |cause| unreadable(file, cause);
    let mut workbook = Xls::new(Cursor::new(bytes)).map_err(failed)?;
    builder.counts_from_1904 = workbook.has_1904_epoch();
    let mut sheets = Vec::new();
    for name in visible(&workbook) {
        builder.add_range(&workbook.worksheet_range(&name).map_err(failed)?)?;
        sheets.push(builder.finish(&workbook.merge_cells_by_sheet_name(&name).map_err(failed)?)?);
    }
    Ok(sheets)
}

fn read_ods(bytes: &[u8], merged: &[Vec<Dimensions>], builder: &mut Builder) -> Result<Vec<Sheet>> {
    let file = builder.file;
    let failed = |cause| unreadable(file, cause);
    let mut workbook = Ods::new(Cursor::new(bytes)).map_err(failed)?;
    let mut sheets = Vec::new();
    for name in visible(&workbook) {
        builder.add_range(&workbook.worksheet_range(&name).map_err(failed)?)?;
        let position = workbook.sheets_metadata().iter().position(|sheet| sheet.name == name);
        sheets.push(
            builder.finish(position.and_then(|at| merged.get(at)).map_or(&[], Vec::as_slice))?,
        );
    }
    Ok(sheets)
}

/// Gathers the cells of one sheet after another.
struct Builder<'a> {
    file: &'a str,
    /// Each with its row and column, from 0.
    cells: Vec<((u32, u32), String)>,
    /// What all the sheets so far take as rows, where every cell repeats any text that it shares.
    bytes: u64,
    counts_from_1904: bool,
}

impl Builder<'_> {
    /// False for a blank, which is not kept.
    fn add(&mut self, position: (u32, u32), value: &Data) -> Result<bool> {
        let text = match *value {
            // Such a number is of use only as a date that has lost its format.
            Data::Float(days @ 10_000.0..90_000.0) if self.counts_from_1904 => {
                (days + DAYS_TO_1904).to_string()
            }
            _ => cell_text(value),
        };
        let is_blank = text.trim().is_empty();
        if !is_blank {
            self.keep(position, text)?;
        }
        Ok(!is_blank)
    }

    fn keep(&mut self, (row, column): (u32, u32), text: String) -> Result<()> {
        if column as usize >= COLUMNS {
            return Err(too_many_columns(self.file, row as usize + 1));
        }
        self.count(text.len() + size_of::<usize>())?;
        self.cells.push(((row, column), text));
        let text = size_of_val(&self.cells[..]) + self.bytes as usize;
        Load { text, ..Load::default() }.check(self.file)
    }

    fn count(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes as u64;
        if self.bytes > TABLE_BYTES {
            Err(too_large(self.file, TABLE_BYTES).about("once unpacked"))
        } else {
            Ok(())
        }
    }

    fn add_range(&mut self, range: &Range<Data>) -> Result<()> {
        let (top, left) = range.start().unwrap_or_default();
        range.used_cells().try_for_each(|(row, column, value)| {
            self.add((top + row as u32, left + column as u32), value).map(drop)
        })
    }

    /// A cell that is merged downwards fills those of its rows that have anything else.
    fn fill_merged(&mut self, merged: &[Dimensions]) -> Result<HashSet<(usize, usize)>> {
        let mut continued = HashSet::default();
        let mut rows: Vec<u32> = self.cells.iter().map(|((row, _), _)| *row).collect();
        rows.dedup();
        let written = self.cells.len();
        for &Dimensions { start: (top, column), end: (bottom, _) } in merged {
            let Ok(index) =
                self.cells[..written].binary_search_by_key(&(top, column), |cell| cell.0)
            else {
                continue;
            };
            let below = &rows[rows.partition_point(|&row| row <= top)..];
            for &row in below.iter().take_while(|&&row| row <= bottom) {
                self.keep((row, column), self.cells[index].1.clone())?;
                continued.insert((row as usize + 1, column as usize));
            }
        }
        Ok(continued)
    }

    fn finish(&mut self, merged: &[Dimensions]) -> Result<Sheet> {
        self.cells.order_by_key(|cell| cell.0);
        let continued = self.fill_merged(merged)?;
        let mut cells = std::mem::take(&mut self.cells);
        cells.order_by_key(|cell| cell.0);
        cells.dedup_by_key(|cell| cell.0);
        let mut rows = Vec::new();
        for row in cells.chunk_by(|a, b| a.0.0 == b.0.0) {
            if rows.len() > ROWS {
                return Err(too_many_rows(self.file));
            }
            let mut record = StringRecord::new();
            for ((_, column), text) in row {
                let blanks = *column as usize - record.len();
                self.count(blanks * size_of::<usize>())?;
                record.extend(std::iter::repeat_n("", blanks));
                record.push_field(text);
            }
            rows.push((row[0].0.0 as usize + 1, record));
        }
        Ok(Sheet::Cells { rows, continued })
    }
}

fn cell_text(value: &Data) -> String {
    match value {
        Data::Empty => String::new(),
        Data::Int(number) => number.to_string(),
        Data::Float(number) => number.to_string(),
        Data::Bool(flag) => flag.to_string(),
        Data::String(text) | Data::DateTimeIso(text) => text.clone(),
        // An ods file has a time of day as `PT09H30M00S`.
        Data::DurationIso(text) => {
            match text.strip_prefix("PT").and_then(|time| time.split_once('M')) {
                Some((clock, _)) if clock.contains('H') => clock.replace('H', ":"),
                _ => text.clone(),
            }
        }
        Data::Error(error) => error.to_string(),
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            let (date, time) =
                (format!("{year:04}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}"));
            match moment.as_f64() {
                ..1.0 => time,
                _ if (hour, minute) == (0, 0) => date,
                _ => format!("{date} {time}"),
            }
        }
    }
}
