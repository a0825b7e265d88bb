//! What spreadsheets can hold that text cannot.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook, Worksheet};
use zip::write::SimpleFileOptions;

use crate::support::{Sandbox, brief};

const ROWS: [[&str; 5]; 3] = [
    ["date", "group", "home", "away", "score"],
    ["2026-06-13", "A", "Owls", "Larks", "2-1"],
    ["", "", "Larks", "Jays", "1-0"],
];

/// A sandbox with `ROWS` in `cup.xlsx`, after `change`.
fn saved(change: impl FnOnce(&mut Worksheet)) -> Sandbox {
    let (sandbox, mut book) = (Sandbox::new(), Workbook::new());
    let sheet = book.add_worksheet();
    sheet.write_row_matrix(0, 0, ROWS).unwrap();
    change(sheet);
    book.save(sandbox.path("cup.xlsx")).unwrap();
    sandbox
}

#[test]
fn a_merged_cell_fills_its_rows() {
    let sandbox = saved(|sheet| {
        sheet.merge_range(1, 0, 2, 0, "2026-06-13", &Format::new()).unwrap();
        sheet.merge_range(1, 1, 2, 1, "A", &Format::new()).unwrap();
    });
    sandbox.ok("import cup.xlsx");
    assert_eq!(
        brief(&sandbox.json("match list"), &["date", "group"]),
        "2026-06-13 Group A, 2026-06-13 Group A"
    );
}

#[test]
fn a_match_that_is_several_rows_tall_is_one_match_but_two_legs_are_two() {
    for (merged, expected) in [(0..5, 1), (2..4, 2)] {
        let sandbox = saved(|sheet| {
            for column in merged {
                sheet
                    .merge_range(1, column, 2, column, ROWS[1][column as usize], &Format::new())
                    .unwrap();
            }
            sheet.write_column(0, 5, ["scorer", "Ana", "Bea"]).unwrap();
        });
        assert_eq!(sandbox.json("import cup.xlsx")["added"]["matches"], expected);
    }
}

#[test]
fn a_cell_with_no_true_value_is_named_unless_its_column_is_unused() {
    let formula = |column, formula: Formula| {
        saved(|sheet| _ = sheet.write_formula(1, column, formula).unwrap())
    };
    formula(4, Formula::new("=Z1"))
        .refused("import cup.xlsx", &["line 2", "score", "never been calculated"]);
    formula(3, Formula::new("=Z1").set_result("#REF!"))
        .refused("import cup.xlsx", &["away", "#REF!"]);
    formula(4, Formula::new("=Z1").set_result("3-0")).ok("import cup.xlsx");
    formula(7, Formula::new("=Z1")).ok("import cup.xlsx");
    let time = ExcelDateTime::from_hms(15, 30, 0).unwrap();
    let timed = saved(|sheet| {
        _ = sheet.write_with_format(1, 0, &time, &Format::new().set_num_format("hh:mm")).unwrap()
    });
    timed.refused("import cup.xlsx", &["a time with no date"]);
}

#[test]
fn scores_that_a_spreadsheet_took_for_times_are_scores() {
    let sandbox = saved(|sheet| {
        for (row, (hours, minutes)) in [(1, (2, 1)), (2, (0, 0))] {
            let time = ExcelDateTime::from_hms(hours, minutes, 0).unwrap();
            sheet.write_with_format(row, 4, &time, &Format::new().set_num_format("h:mm")).unwrap();
        }
    });
    sandbox.ok("import cup.xlsx");
    assert_eq!(brief(&sandbox.json("match list"), &["home_goals", "away_goals"]), "2 1, 0 0");
}

/// A sandbox that has imported an ods file. A cell is a text, a time such as `PT9H30M00S`, a text
/// that starts with `^` and is two rows tall, or `|` for the cell that such a text covers.
fn from_ods<const WIDTH: usize>(rows: &[[&str; WIDTH]]) -> Sandbox {
    let cell = |text: &str| {
        let string = r#"office:value-type="string""#;
        let (attributes, text) = match text.strip_prefix('^') {
            _ if text == "|" => return "<table:covered-table-cell/>".into(),
            Some(text) => (format!(r#"{string} table:number-rows-spanned="2""#), text),
            None if text.starts_with("PT") => {
                (format!(r#"office:value-type="time" office:time-value="{text}""#), "")
            }
            None => (string.into(), text),
        };
        format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
    };
    let row = |row: &[&str; WIDTH]| {
        format!("<table:table-row>{}</table:table-row>", row.map(cell).concat())
    };
    let content = format!(
        r#"<office:document-content><office:body><office:spreadsheet><table:table table:name="Cup">{}</table:table></office:spreadsheet></office:body></office:document-content>"#,
        rows.iter().map(row).collect::<String>()
    );
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in [
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", "<manifest:manifest/>"),
        ("content.xml", &content),
    ] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(text.as_bytes()).unwrap();
    }
    let sandbox = Sandbox::new();
    sandbox.write("cup.ods", archive.finish().unwrap().into_inner());
    sandbox.ok("import cup.ods");
    sandbox
}

#[test]
fn an_ods_file_is_read() {
    assert_eq!(
        brief(&from_ods(&ROWS).json("match list"), &["home", "home_goals"]),
        "Owls 2, Larks 1"
    );
}

#[test]
fn an_ods_file_gives_its_kick_offs_its_merged_cells_and_its_scores_that_look_like_times() {
    let sandbox = from_ods(&[
        ["date", "time", "home", "away", "score"],
        ["^2026-06-13", "PT09H30M00S", "Owls", "Larks", "PT02H01M00S"],
        ["|", "PT14H10M00S", "Larks", "Jays", "PT01H00M00S"],
    ]);
    assert_eq!(
        brief(&sandbox.json("match list"), &["date", "kick_off", "home_goals", "away_goals"]),
        "2026-06-13 09:30 2 1, 2026-06-13 14:10 1 0"
    );
}
