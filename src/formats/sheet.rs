//! Rows of text cells, from delimited text or from a workbook.

use csv::StringRecord;
use foldhash::HashSet;

use crate::error::{Error, Place, Result};
use crate::limits::{COLUMNS, ROWS};
use crate::memory::Load;
use crate::text::prose::grouped;

pub const DELIMITERS: [u8; 4] = *b",;\t|";

/// What a formula with no saved value reads as, so that it matters only in a column that is used.
pub const UNCALCULATED: &str = "#UNCALCULATED!";

pub enum Sheet {
    Text(String),
    Cells {
        /// Each with its number in the worksheet.
        rows: Vec<(usize, StringRecord)>,
        /// The row number and column of each cell that only continues a merged one above.
        continued: HashSet<(usize, usize)>,
    },
}

/// Whether to read on.
pub type Flow = std::ops::ControlFlow<()>;

pub fn too_many_rows(file: &str) -> Error {
    Error::new(format!("there are more rows than the limit of {}", grouped(ROWS)))
        .in_file(file)
        .hint("split the file")
}

pub fn too_many_columns(file: &str, line: usize) -> Error {
    Error::new(format!("there are more columns than the limit of {}", grouped(COLUMNS)))
        .at(Place::line(file, line))
        .hint("remove the columns that are not needed")
}

impl Sheet {
    pub fn from_text(file: &str, text: String) -> Result<Self> {
        if text.len() > ROWS && text.bytes().filter(|&byte| byte == b'\n').count() > ROWS + 1 {
            return Err(too_many_rows(file));
        }
        Ok(Self::Text(text))
    }

    /// How many rows it has at most, without reading them.
    pub fn most_rows(&self) -> usize {
        match self {
            Self::Text(text) => text.lines().count(),
            Self::Cells { rows, .. } => rows.len(),
        }
    }

    /// What it takes to hold its rows and their text at once.
    pub fn load(&self) -> Load {
        let text = match self {
            Self::Text(text) => text.len(),
            Self::Cells { rows, .. } => rows.iter().map(|(_, row)| row.as_slice().len()).sum(),
        };
        Load { lines: self.most_rows(), text, ..Load::default() }
    }

    /// Calls `visit` with each row that is not blank, and the line that it starts on.
    pub fn each_row(
        &self,
        file: &str,
        delimiter: u8,
        mut visit: impl FnMut(usize, &StringRecord) -> Result<Flow>,
    ) -> Result<()> {
        let text = match self {
            Self::Text(text) => text,
            Self::Cells { rows, .. } => {
                for (line, row) in rows {
                    if visit(*line, row)?.is_break() {
                        break;
                    }
                }
                return Ok(());
            }
        };
        let mut reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(delimiter)
            .from_reader(text.as_bytes());
        let mut row = StringRecord::new();
        let broken = |error: csv::Error| Error::new(error.to_string()).in_file(file);
        while reader.read_record(&mut row).map_err(broken)? {
            let (start, line) = row.position().map_or((0, 1), |at| (at.byte(), at.line()));
            // The reader's position is from before any empty lines that it skipped.
            let raw = &text.as_bytes()[start as usize..reader.position().byte() as usize];
            let line = line as usize + raw.iter().take_while(|&&byte| byte == b'\n').count();
            if row.len() > COLUMNS {
                return Err(too_many_columns(file, line));
            }
            let spans_lines = row.as_slice().trim_end().contains('\n');
            if spans_lines && raw.iter().filter(|&&byte| byte == b'"').count() % 2 == 1 {
                return Err(Error::new("a quote is opened here and never closed")
                    .at(Place::line(file, line))
                    .hint("add the closing \", or remove the opening one"));
            }
            if !row.as_slice().trim().is_empty() && visit(line, &row)?.is_break() {
                break;
            }
        }
        Ok(())
    }
}
