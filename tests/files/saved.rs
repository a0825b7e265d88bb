use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use serde_json::Value;

use crate::support::{Sandbox, brief};

const RESULTS: &str = "date,home,away,home goals,away goals\n\
                       2026-06-13,Peñarol,Lions,2,1\n2026-06-14,Lions,Atlético,0,0\n";
const GOALS: &str = "player,team,against,minute,penalty\n\
                     Peña,Peñarol,Lions,45+2,yes\nIbáñez,Lions,Peñarol,80,no\n";
const FANS: &str =
    "name,team,style,happiness,fanaticism\nIñaki,Peñarol,fanatic,9,2\nAna,Lions,,0,\n";
const MATCH: &str = "{\"teams\": {\"home\": \"Peñarol\", \"away\": \"Lions\"},\n\
                     \"home_events\": [{\"event\": \"score\", \"time\": \"9\", \"distance\": 30}]}\n";
const RULES: &str = "[{\"name\": \"lejanísimo\", \"type\": \"particular\", \"event\": \"score\",\n\
                     \"condition\": {\"distance\": \"+25m\"}, \"value_factor\": \"x3\"}]\n";

fn encodings(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let marked = format!("\u{feff}{text}");
    vec![
        ("BOM", marked.clone().into()),
        ("CRLF", text.replace('\n', "\r\n").into()),
        ("CR", text.replace('\n', "\r").into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE, unmarked", text.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("Windows-1252", text.chars().map(|c| u8::try_from(c).unwrap()).collect()),
    ]
}

fn layouts(text: &str) -> Vec<(&'static str, Vec<u8>)> {
    let (header, body) = text.split_once('\n').unwrap();
    let mut variants = encodings(text);
    variants.extend([
        ("semicolons", text.replace(',', ";").into()),
        ("tabs", text.replace(',', "\t").into()),
        ("capitals", format!("{}\n{body}", header.to_uppercase()).into()),
        ("padding", text.replace(',', " , ").into()),
        ("blank rows", text.replace('\n', "\n\n,,,,\n").into()),
        ("a title", format!("Our cup, 2026\n\n{text}").into()),
    ]);
    variants
}

fn assert_alike(clean: &str, variants: Vec<(&str, Vec<u8>)>, read: impl Fn(&Sandbox) -> Value) {
    let result = |content: &[u8]| {
        let sandbox = Sandbox::new();
        sandbox.write("input", content);
        read(&sandbox)
    };
    let expected = result(clean.as_bytes());
    assert!(!expected.as_array().unwrap().is_empty());
    for (name, content) in variants {
        assert_eq!(result(&content), expected, "{name}");
    }
}

fn after(import: &'static str, list: &'static str) -> impl Fn(&Sandbox) -> Value {
    move |sandbox| {
        sandbox.ok(import);
        sandbox.json(list)
    }
}

#[test]
fn tables_read_alike_however_they_are_saved() {
    assert_alike(RESULTS, layouts(RESULTS), after("import input", "match list"));
    assert_alike(GOALS, layouts(GOALS), after("import input", "goal list"));
    assert_alike(FANS, layouts(FANS), after("fan import input", "fan list"));
}

#[test]
fn json_reads_alike_however_it_is_saved() {
    let variants = |text: &str| {
        let shouted = text.replace("\"event\": \"score\"", "\"Event\": \" SCORE \"");
        [encodings(text), vec![("capitals", shouted.into())]].concat()
    };
    assert_alike(MATCH, variants(MATCH), after("import input", "goal list"));
    assert_alike(RULES, variants(RULES), |sandbox| {
        sandbox.write("match.json", MATCH);
        let rows = sandbox.fifa_review("--rules input --match match.json").json();
        assert_eq!(brief(&rows, &["team", "goals_for"]), "Peñarol 3, Lions 0");
        rows
    });
}

#[test]
fn a_workbook_reads_with_its_typed_cells() {
    let mut workbook = Workbook::new();
    workbook.add_worksheet().write(0, 0, "Notes").unwrap();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 1, "Copa 2026").unwrap();
    sheet
        .write_row(2, 1, ["Fecha", "Local", "Visitante", "Goles local", "Goles visitante"])
        .unwrap();
    let day = ExcelDateTime::from_ymd(2026, 6, 3).unwrap();
    sheet.write_with_format(3, 1, &day, &Format::new().set_num_format("mm/dd/yy")).unwrap();
    sheet.write_row(3, 2, ["Peñarol", "Lions"]).unwrap().write_row(3, 4, [2, 0]).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("copa.xlsx", workbook.save_to_buffer().unwrap());
    sandbox.ok("import copa.xlsx");
    let keys = ["tournament", "date", "home", "home_goals", "away_goals"];
    assert_eq!(brief(&sandbox.json("match list"), &keys), "copa 2026-06-03 Peñarol 2 0");
}

#[test]
fn day_and_month_are_settled_for_the_whole_file() {
    let import = |dates: [&str; 2]| {
        let sandbox = Sandbox::new();
        sandbox.write(
            "r.csv",
            format!("date,home,away,score\n{},A,B,1-0\n{},B,C,1-0\n", dates[0], dates[1]),
        );
        (sandbox.run("import r.csv"), brief(&sandbox.json("match list"), &["date"]))
    };
    assert_eq!(import(["03/04/2026", "03/25/2026"]).1, "2026-03-04, 2026-03-25");
    let (run, dates) = import(["03/04/2026", "05/04/2026"]);
    assert!(run.stderr.contains("day first"), "{run:?}");
    assert_eq!(dates, "2026-04-03, 2026-04-05");
    let (run, dates) = import(["25/03/2026", "03/26/2026"]);
    assert!(run.stderr.contains("line 3") && dates.is_empty(), "{run:?}");
}

#[test]
fn a_bad_row_is_placed_and_nothing_is_stored() {
    let sandbox = Sandbox::new();
    for (row, cause) in [
        ("2026-06-15,A,B,two,0", "\"two\""),
        ("2026-06-15,A,B,2,", "away goals"),
        ("2026-06-15,\"A,B,2,0\n2026-06-16,B,A,1,1", "quote"),
        ("2026-06-15,A,Town,B,2,0", "more cells"),
    ] {
        sandbox.write("r.csv", format!("{RESULTS}\n{row}\n").replace('\n', "\r\n"));
        sandbox.refused("import r.csv", &["r.csv, line 5", cause, "hint:"]);
    }
    assert!(!sandbox.db().exists());
}

#[test]
fn csv_output_keeps_formulas_as_text_and_reads_back() {
    let sandbox =
        Sandbox::after(&["match add =1+1 @home --score 0-2", "match add -- +plus -minus"]);
    let table = sandbox.ok("report standings --format csv").stdout;
    for name in ["=1+1", "@home", "+plus", "-minus"] {
        assert!(table.contains(&format!(",'{name},")), "{table}");
    }
    assert!(table.contains(",-2,"), "numbers stay numbers: {table}");
    let other = Sandbox::new();
    other.write("list.csv", sandbox.ok("match list --format csv").stdout);
    other.ok("import list.csv");
    assert_eq!(brief(&other.json("match list"), &["home", "away"]), "=1+1 @home, +plus -minus");
}
