//! The questions and the made-up files that tracker is given.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;

/// The number of runs goes after it.
pub const ODDS_OF_2026: &str = "report odds -t wc-2026 --as-of 2026-06-10 --runs";

pub const LATE_GOALS: &str = r#"[{"name": "late goal", "type": "particular", "event": "score",
  "condition": {"after_time": "75"}, "value_factor": "x2"}]"#;

/// Six rules about goals, cards and saves, and eleven tie-breakers.
pub const MANY_RULES: &str = r#"{
  "extends": "revisionist",
  "tiebreakers": ["playoff", "head_to_head_reapplied", "head_to_head", "goal_difference",
    "goals_for", "goal_average", "wins", "away_goals", "fair_play", "ranking", "lots"]
}"#;

/// 100,000 fans of all four styles, every one of whom a goal of Lions against Bears moves.
pub fn write_fans(path: &Path) {
    let mut out = BufWriter::new(File::create(path).unwrap());
    writeln!(out, "name,happiness,team,follows,fanaticism,rival").unwrap();
    for n in 0..100_000 {
        let loyalty = match n % 4 {
            0 => "Lions,,,".into(),
            1 => format!("Lions,Player {},,", n % 11),
            2 => format!("Bears,,{},", 1 + n % 5),
            _ => "Owls,,,Bears".into(),
        };
        writeln!(out, "Fan {n},1000000,{loyalty}").unwrap();
    }
}

/// The data set ten times over, each copy with teams, competitions and scorers of its own.
pub fn write_tenfold(from: &Path, to: &Path) {
    std::fs::create_dir(to).unwrap();
    for file in ["results.csv", "goalscorers.csv", "shootouts.csv"] {
        let open = || csv::Reader::from_path(from.join(file)).unwrap();
        let header = open().headers().unwrap().clone();
        let is_name = |column: &str| {
            column.ends_with("team") || ["tournament", "scorer", "winner"].contains(&column)
        };
        let mut out = csv::Writer::from_path(to.join(file)).unwrap();
        out.write_record(&header).unwrap();
        for copy in 0..10 {
            for row in open().records() {
                let cell = |(column, text): (&str, &str)| match is_name(column) && text != "NA" {
                    true => format!("{text} c{copy}"),
                    false => text.to_owned(),
                };
                out.write_record(header.iter().zip(&row.unwrap()).map(cell)).unwrap();
            }
        }
    }
}

/// A zombie scenario that never ends, with instructions of every kind.
pub fn scenario(map_side: u64, instructions: usize) -> String {
    let start = "2 0 0 0 0 Ana\nZed 2 0\nBow 0 0\n";
    let round = [
        "P Ana Bow LeftHand\n",
        "M Ana Right\n",
        "M Zed Down\n",
        "A Ana Zed Bow 0\n",
        "A Zed Ana Bite 1\n",
        "M Zed Up\n",
        "M Ana Left\n",
        "R Ana Bow Floor\n",
    ];
    let lines: String = round.into_iter().cycle().take(instructions).collect();
    format!("1 1 1 {map_side} {instructions}\n{start}{lines}")
}

/// Joins the league files, which lie in a folder for each season, into one table for the shell.
pub fn write_seasons(folder: &Path, table: &Path) {
    let inside =
        |folder: &Path| std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut out = csv::Writer::from_path(table).unwrap();
    out.write_record(["season", "home", "away", "hs", "gs"]).unwrap();
    let seasons = inside(folder).filter(|path| path.is_dir());
    for (number, file) in seasons.flat_map(|season| inside(&season)).enumerate() {
        let mut reader = csv::Reader::from_path(file).unwrap();
        let header = reader.headers().unwrap().clone();
        let [home, score, away] = ["Team 1", "FT", "Team 2"]
            .map(|name| header.iter().position(|own| own == name).unwrap());
        for row in reader.records().map(Result::unwrap) {
            if let Some((scored, let_in)) = row[score].split_once('-') {
                out.write_record([&number.to_string(), &row[home], &row[away], scored, let_in])
                    .unwrap();
            }
        }
    }
}
