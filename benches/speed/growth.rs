//! Inputs of awkward shapes, each at one size and at ten times that. The large ones are written as
//! they are made, since a child's peak memory is never less than its parent's.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::measure::{Job, side_by_side};
use crate::{report, text};

const RUNS: usize = 5;

/// A made-up word, which is a slip for no other.
fn word(number: usize) -> String {
    let mut bits = (number as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut letter = || {
        let letter = char::from(b'a' + (bits % 26) as u8);
        bits /= 26;
        letter
    };
    (0..10).map(|_| letter()).collect()
}

fn day(number: usize) -> String {
    format!("{}-{:02}-{:02}", 2000 + number / 336, 1 + number / 28 % 12, 1 + number % 28)
}

fn table(rows: usize, row: impl Fn(usize) -> String) -> String {
    (0..rows).fold("home,away,score,stage\n".into(), |all, number| all + &row(number) + "\n")
}

/// Each team of the first 500 meets each of the others once.
fn results(rows: usize, score: &str) -> String {
    table(rows, |n| format!("{},{},{score},", word(n % 500), word(500 + n / 500)))
}

fn pairings(rows: usize, first: usize, rest: &str) -> String {
    table(rows, |n| format!("{},{},{rest}", word(first + 2 * n), word(first + 2 * n + 1)))
}

fn one_match(number: usize) -> String {
    let (home, away, date) = (word(number % 20), word(20 + number / 20 % 20), day(number));
    format!(
        r#"{{"date": "{date}", "teams": {{"home": "{home}", "away": "{away}"}}, "score": [1, 0]}}"#
    )
}

/// Where the files of one case at one size go.
struct Desk(tempfile::TempDir);

impl Desk {
    fn path(&self, name: &str) -> String {
        text(&self.0.path().join(name)).into()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    fn job(&self, words: &[&str]) -> Job {
        Job::capped(Path::new(&self.path("case.db")), words)
    }

    fn store(&self, name: &str, content: String) -> &Self {
        self.job(&["import", &self.write(name, content), "-t", "cup"]).run();
        self
    }

    /// As a dry run, so that each run finds the database as it was.
    fn reimport(&self, name: &str, content: String) -> Job {
        self.job(&["import", &self.write(name, content), "-t", "cup", "--dry-run"])
    }

    fn import(&self, path: &str) -> Job {
        self.job(&["import", path]).starting_without(Path::new(&self.path("case.db")))
    }

    fn folder(&self, files: usize) -> Job {
        std::fs::create_dir(self.path("folder")).unwrap();
        (0..files).for_each(|n| drop(self.write(&format!("folder/{n}.json"), one_match(n))));
        self.import(&self.path("folder"))
    }

    fn list(&self, matches: usize, one: impl Fn(usize) -> String) -> Job {
        let mut out = BufWriter::new(File::create(self.path("list.json")).unwrap());
        for number in 0..matches {
            write!(out, "{}{}", if number == 0 { '[' } else { ',' }, one(number)).unwrap();
        }
        write!(out, "]").unwrap();
        self.import(&self.path("list.json"))
    }

    /// Every row has the one shared `note` in `column`.
    fn workbook(&self, rows: usize, column: &str, note: &str) -> Job {
        let mut book = ZipWriter::new(File::create(self.path("book.xlsx")).unwrap());
        let link = |kind, target| {
            let kind = format!(
                "http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}"
            );
            format!(
                r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
            )
        };
        for (name, content) in [
            ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
            ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/one.xml")),
            (
                "xl/workbook.xml",
                r#"<workbook><sheets><sheet name="One" r:id="a"/></sheets></workbook>"#.into(),
            ),
            ("xl/sharedStrings.xml", format!("<sst><si><t>{note}</t></si></sst>")),
            ("xl/worksheets/one.xml", "<worksheet><sheetData>".into()),
        ] {
            book.start_file(name, SimpleFileOptions::default()).unwrap();
            book.write_all(content.as_bytes()).unwrap();
        }
        for (line, row) in results(rows, "1-0").lines().zip(1..) {
            let cell = |text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#);
            let cells: String = line.split(',').take(3).map(cell).collect();
            let xml =
                format!(r#"<row r="{row}">{cells}<c r="{column}{row}" t="s"><v>0</v></c></row>"#);
            book.write_all(xml.as_bytes()).unwrap();
        }
        book.write_all(b"</sheetData></worksheet>").unwrap();
        book.finish().unwrap();
        self.import(&self.path("book.xlsx"))
    }

    /// Sixteen files, each of which extends the one before.
    fn rule_chain(&self, rules: usize) -> Job {
        self.store("cup.csv", results(200, "2-1"));
        let file = |link: usize| {
            let rule = r#""type": "single", "event": "score", "bonus_points": 1"#;
            let named = |n| {
                format!(r#"{{"name": "{link}.{n}", {rule}, "condition": {{"distance": "+20m"}}}},"#)
            };
            let list: String = (0..rules).map(named).collect();
            let base = if link == 0 { "standard".into() } else { format!("link{}", link - 1) };
            self.write("link.json", format!(r#"{{"extends": "{base}", "rules": [{list}]}}"#))
        };
        for link in 0..15 {
            self.job(&["rules", "add", &format!("link{link}"), &file(link)]).run();
        }
        self.job(&["rules", "apply", &file(15)])
    }
}

/// What it is, its larger size, and the command for a size.
type Case = (&'static str, usize, fn(&Desk, usize) -> Job);

const CASES: [Case; 12] = [
    ("a folder of 1,600 match files", 1600, Desk::folder),
    ("a second undated file of 2,000 rows", 2000, |desk, rows| {
        desk.store("a.csv", results(rows, "1-0")).reimport("b.csv", results(rows, "2-0"))
    }),
    ("2,000 meetings of one pair, all corrected", 2000, |desk, rows| {
        let scores = |more| table(rows, |n| format!("Lions,Otters,{}-{},", n % 7 + more, n % 5));
        desk.store("a.csv", scores(0)).reimport("a.csv", scores(7))
    }),
    ("3,000 new teams beside 3,000", 1500, |desk, rows| {
        desk.store("a.csv", pairings(rows, 0, "1-0,"))
            .reimport("b.csv", pairings(rows, 9000, "1-0,"))
    }),
    ("an xlsx of 70,000 rows that share a long note", 70_000, |desk, rows| {
        desk.workbook(rows, "D", &"n".repeat(32_000))
    }),
    ("an xlsx of 300,000 rows that reach column 1,000", 300_000, |desk, rows| {
        desk.workbook(rows, "ALL", "x")
    }),
    ("a match file of 63 MiB, with goals", 130_000, |desk, matches| {
        let goal =
            r#"{"event": "score", "time": "10", "player": "Ana Ruiz", "obs": "from a corner"}"#;
        let goals = format!(r#""home_events": [{}]"#, [goal; 5].join(","));
        desk.list(matches, |n| one_match(n).replace(r#""score": [1, 0]"#, &goals))
    }),
    ("a match file of 63 MiB, all tiny matches", 2_000_000, |desk, matches| {
        desk.list(matches, |_| r#"{teams:{home:"A","away":"Bees"}}"#.into())
    }),
    ("exporting 200,000 matches", 200_000, |desk, rows| {
        desk.store("a.csv", results(rows, "1-0")).job(&["export", "-t", "cup"])
    }),
    ("`rules apply` with 16 times 1,000 rules", 1000, Desk::rule_chain),
    ("`rules apply` with 2,000 level teams", 1000, |desk, rows| {
        desk.store("a.csv", pairings(rows, 0, "0-0,")).job(&[
            "rules",
            "apply",
            "head-to-head-first",
        ])
    }),
    ("a bracket of 2,000 ties", 2000, |desk, rows| {
        desk.store("a.csv", pairings(rows, 0, "1-0,knockout")).job(&["report", "bracket"])
    }),
];

pub fn growth(work: &Path) {
    let desk = || Desk(tempfile::tempdir_in(work).unwrap());
    for (case, size, job) in CASES {
        let (large, small) = (desk(), desk());
        let costs = side_by_side([&mut job(&large, size), &mut job(&small, size / 10)], RUNS);
        report(case, "a tenth of that", costs);
    }
    let (many, one) = (desk(), desk());
    let costs = side_by_side([&mut many.folder(1600), &mut one.list(1600, one_match)], 21);
    report("a folder of 1,600 match files", "the same in one file", costs);
}
