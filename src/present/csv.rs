//! CSV with the same names as the JSON, and safe to open in a spreadsheet.

use serde::Serialize;
use serde_json::{Map, Value};

use super::text::on_one_line;

/// Without a byte-order mark, Excel takes UTF-8 for the system's own encoding.
pub fn for_excel(csv: &str) -> String {
    format!("\u{feff}{csv}")
}

/// For a row that holds another row's fields before its own. Scripts count on the `columns` that it
/// was released with, so whatever the inner row has gained since comes after them.
pub fn one_starting_with(columns: &str, row: &impl Serialize) -> String {
    let model: Fields = columns.split(',').map(|name| (name.into(), Value::Null)).collect();
    write(model, &mut [fields(row)].into_iter())
}

pub fn one(row: &impl Serialize) -> String {
    write(Map::new(), &mut [fields(row)].into_iter())
}

pub fn rows<T: Serialize + Default>(rows: &[T]) -> String {
    write(fields(&T::default()), &mut rows.iter().map(fields))
}

type Fields = Map<String, Value>;

/// The `header` is there even with no rows, and the first row may add to it.
fn write(mut header: Fields, rows: &mut dyn Iterator<Item = Fields>) -> String {
    let mut rows = rows.peekable();
    header.extend(rows.peek().cloned().unwrap_or_default());
    let mut writer = csv::Writer::from_writer(Vec::new());
    let body = rows.map(|row| {
        header.keys().map(|key| row.get(key).map_or_else(String::new, cell)).collect::<Vec<_>>()
    });
    for record in [header.keys().cloned().collect()].into_iter().chain(body) {
        writer.write_record(record).expect("writing to memory cannot fail");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into_owned()
}

fn fields(row: &impl Serialize) -> Fields {
    match serde_json::to_value(row) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        // A spreadsheet would run this as a formula; the apostrophe keeps it text.
        Value::String(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => {
            format!("'{}", on_one_line(text))
        }
        Value::String(text) => on_one_line(text),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join("; "),
        Value::Object(fields) if fields.values().all(Value::is_number) => {
            let all: Vec<String> =
                fields.iter().map(|(key, value)| format!("{key}={value}")).collect();
            cell(&Value::String(all.join("; ")))
        }
        other => on_one_line(&other.to_string()),
    }
}
