use std::path::Path;

use super::file::{self, Charset};
use super::sheet::Sheet;
use super::table::{Headings, Table};
use crate::error::Result;
use crate::limits::TABLE_BYTES;
use crate::notice::{Notices, Reading};

/// A data set that comes as several CSV files.
pub(super) struct Folder<'a> {
    pub path: &'a Path,
    pub charset: Charset,
}

impl Folder<'_> {
    pub fn require(&self, name: &str, notices: &mut Notices) -> Result<(String, Sheet)> {
        let path = self.path.join(name);
        let file = file::name(&path);
        let sheet =
            Sheet::from_text(&file, file::text(&path, TABLE_BYTES, self.charset, notices)?)?;
        sheet.load().check(&file)?;
        Ok((file, sheet))
    }

    pub fn optional(
        &self,
        name: &str,
        holds: &'static str,
        notices: &mut Notices,
    ) -> Result<Option<(String, Sheet)>> {
        if self.path.join(name).exists() {
            return self.require(name, notices).map(Some);
        }
        notices.push(Reading::MissingFile {
            folder: file::name(self.path),
            name: name.into(),
            holds,
        });
        Ok(None)
    }

    /// Looks only at the start of the file, which may be large.
    pub fn has(&self, name: &str, columns: &[Headings]) -> bool {
        use std::io::Read;
        let mut start = Vec::new();
        let opened = std::fs::File::open(self.path.join(name));
        opened.and_then(|file| file.take(4096).read_to_end(&mut start)).is_ok() && {
            // Dropping zeros makes UTF-16 headings readable too.
            start.retain(|&byte| byte != 0 && byte.is_ascii());
            let sheet = Sheet::Text(String::from_utf8_lossy(&start).into());
            matches!(Table::find(name, &sheet, columns), Ok(Some(_)))
        }
    }
}
