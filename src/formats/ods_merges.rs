//! The merged cells of an ods workbook, which calamine does not report.

use std::io::BufRead;

use calamine::Dimensions;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, Result};

/// How many rows or columns an attribute says that an element stands for.
fn count(element: &BytesStart, attribute: &str) -> u32 {
    let found = element.try_get_attribute(attribute).ok().flatten();
    found.and_then(|found| found.value.parse().ok()).unwrap_or(1)
}

/// For each sheet of a `content.xml`, the cells that are merged downwards.
pub fn by_sheet(content: impl BufRead) -> Result<Vec<Vec<Dimensions>>> {
    let (mut reader, mut buffer) = (Reader::from_reader(content), Vec::new());
    let mut sheets: Vec<Vec<Dimensions>> = Vec::new();
    let (mut row, mut next_row, mut column) = (0u32, 0u32, 0u32);
    loop {
        buffer.clear();
        let element = match reader.read_event_into(&mut buffer)? {
            Event::Start(element) | Event::Empty(element) => element,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match element.name().into_inner() {
            "table:table" => {
                sheets.push(Vec::new());
                next_row = 0;
            }
            "table:table-row" => {
                (row, column) = (next_row, 0);
                next_row = row.saturating_add(count(&element, "table:number-rows-repeated"));
            }
            "table:table-cell" | "table:covered-table-cell" => {
                let below = count(&element, "table:number-rows-spanned").saturating_sub(1);
                if let Some(sheet) = sheets.last_mut().filter(|_| below > 0) {
                    sheet.push(Dimensions {
                        start: (row, column),
                        end: (row.saturating_add(below), column),
                    });
                }
                column = column.saturating_add(count(&element, "table:number-columns-repeated"));
            }
            _ => {}
        }
    }
}
