//! xlsx workbooks as rows of text, so that they are read exactly as CSV is.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetVisible, Xlsx};
use csv::StringRecord;

use super::file::{self, Charset, too_large};
use super::sheet::{Sheet, too_many_columns, too_many_rows};
use crate::error::{Error, Result};
use crate::limits::{COLUMNS, ROWS, TABLE_BYTES};
use crate::notice::Notices;

const ZIP: &[u8] = b"PK\x03\x04";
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

pub fn sheets(file: &str, bytes: &[u8]) -> Result<Vec<Sheet>> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::new(format!("this cannot be read as an xlsx workbook ({cause})"))
            .in_file(file)
            .hint("save it as xlsx without a password, or as CSV; unpack a zip archive first")
    };
    if bytes.starts_with(OLD_OFFICE) {
        return Err(unreadable(&"it is in the old xls format, or has a password"));
    }
    let archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|cause| unreadable(&cause))?;
    if archive.decompressed_size().is_some_and(|size| size > TABLE_BYTES.into()) {
        return Err(too_large(file, TABLE_BYTES).about("once unpacked"));
    }
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|cause| unreadable(&cause))?;
    let shown = workbook.sheets_metadata().iter().filter(|sheet| {
        sheet.visible == SheetVisible::Visible && sheet.typ == calamine::SheetType::WorkSheet
    });
    let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();

    let mut sheets = Vec::new();
    for name in names {
        // Cell by cell: a whole range would take memory for every blank up to a stray cell.
        let mut cells =
            workbook.worksheet_cells_reader(&name).map_err(|cause| unreadable(&cause))?;
        let mut rows: Vec<(usize, StringRecord)> = Vec::new();
        while let Some(cell) = cells.next_cell().map_err(|cause| unreadable(&cause))? {
            let (row, column) = cell.get_position();
            let (line, text) = (row as usize + 1, cell_text(cell.get_value()));
            if text.trim().is_empty() {
                continue;
            } else if column as usize >= COLUMNS {
                return Err(too_many_columns(file, line));
            } else if rows.len() > ROWS {
                return Err(too_many_rows(file));
            }
            if rows.last().is_none_or(|(last, _)| *last != line) {
                rows.push((line, StringRecord::new()));
            }
            if let Some((_, record)) = rows.last_mut() {
                record.extend(std::iter::repeat_n(
                    "",
                    (column as usize).saturating_sub(record.len()),
                ));
                record.push_field(&text);
            }
        }
        sheets.push(Sheet::Cells(rows));
    }
    Ok(sheets)
}

fn cell_text(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) => number.to_string(),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(moment) => {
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
