//! A file that is edited, reordered and renamed at random, between typed corrections.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use crate::support::Sandbox;
use crate::{assert_changed_nothing, import};

const TEAMS: [&str; 3] = ["Lions", "Otters", "Herons"];

#[derive(Clone, Copy, Debug)]
struct Row {
    day: Option<u8>,
    home: usize,
    offset: usize,
    goals: (u8, u8),
}

#[derive(Clone, Debug)]
enum Step {
    Insert(usize, Row),
    Drop(usize),
    Rescore(usize, (u8, u8)),
    Reverse,
    Rename,
    /// Gives a stored match a pitch of its own, by which it can be followed.
    Mark(usize),
}

fn row() -> impl Strategy<Value = Row> {
    (prop::option::of(1..4u8), 0..3usize, 1..3usize, (0..3u8, 0..3u8)).prop_map(
        |(day, home, offset, goals)| Row { day: day.map(|week| week * 7), home, offset, goals },
    )
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        (0..9usize, row()).prop_map(|(at, row)| Step::Insert(at, row)),
        (0..9usize).prop_map(Step::Drop),
        (0..9usize, (0..3u8, 0..3u8)).prop_map(|(at, goals)| Step::Rescore(at, goals)),
        Just(Step::Reverse),
        Just(Step::Rename),
        (0..9usize).prop_map(Step::Mark),
    ]
}

fn text(rows: &[Row]) -> String {
    let line = |row: &Row| {
        let date = row.day.map(|day| format!("2026-06-{day:02}")).unwrap_or_default();
        let (home, away) = (TEAMS[row.home], TEAMS[(row.home + row.offset) % TEAMS.len()]);
        format!("{date},{home},{away},{}-{}\n", row.goals.0, row.goals.1)
    };
    rows.iter().map(line).fold("date,home,away,score\n".into(), |text, line| text + &line)
}

fn stored(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.json("match list").as_array().unwrap().clone()
}

fn scoreline(game: &Value) -> String {
    let team = |side: &str| game[side].as_str().unwrap().to_owned();
    format!("{} {}-{} {}", team("home"), game["home_goals"], game["away_goals"], team("away"))
}

/// Each team with its goals, whoever is at home.
fn result(game: &Value) -> [String; 2] {
    let mut sides =
        ["home", "away"].map(|side| format!("{} {}", game[side], game[format!("{side}_goals")]));
    sides.sort();
    sides
}

fn import_and_judge(sandbox: &Sandbox, name: &str, rows: &[Row]) {
    let before = stored(sandbox);
    let summary = import(sandbox, name, text(rows));
    let (after, named) =
        (stored(sandbox), format!("{} {}", summary["overwritten"], summary["removed_matches"]));
    for old in &before {
        let new = after.iter().find(|game| game["id"] == old["id"]);
        if new.map(result) != Some(result(old)) {
            assert!(named.contains(&scoreline(old)), "{old} changed unsaid: {summary:#}");
        }
        if !old["pitch"].is_null() {
            assert_eq!(
                new.map(|new| (&new["pitch"], &new["home"])),
                Some((&old["pitch"], &old["home"]))
            );
        }
    }
    assert_changed_nothing(&import(sandbox, name, text(rows)));
    assert_eq!(stored(sandbox), after);
}

proptest! {
    #![proptest_config(Config { cases: 24, max_shrink_iters: 60, rng_seed: RngSeed::Fixed(1956), failure_persistence: None, ..Config::default() })]

    #[test]
    fn nothing_is_lost_unsaid_and_a_second_import_changes_nothing(
        mut rows in prop::collection::vec(row(), 1..5),
        steps in prop::collection::vec(step(), 3..7),
    ) {
        let (sandbox, mut name) = (Sandbox::after(&["tournament add cup"]), String::from("a/cup.csv"));
        import_and_judge(&sandbox, &name, &rows);
        for (number, step) in steps.into_iter().enumerate() {
            let size = rows.len();
            match step {
                Step::Insert(at, row) => rows.insert(at % (size + 1), row),
                Step::Drop(_) if size == 1 => {}
                Step::Drop(at) => _ = rows.remove(at % size),
                Step::Rescore(at, goals) => rows[at % size].goals = goals,
                Step::Reverse => rows.reverse(),
                Step::Rename => {
                    std::fs::remove_file(sandbox.path(&name)).unwrap();
                    name = format!("{number}/cup.csv");
                }
                Step::Mark(at) => {
                    let all = stored(&sandbox);
                    sandbox.ok(&format!("match edit {} --pitch P{number}", all[at % all.len()]["id"]));
                }
            }
            import_and_judge(&sandbox, &name, &rows);
        }
    }
}
