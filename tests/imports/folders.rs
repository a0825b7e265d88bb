//! A folder is read in one go, and must end as its files would one by one.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::support::Sandbox;

fn game() -> impl Strategy<Value = Value> {
    let teams =
        prop::sample::select(&[("Lions", "Otters"), ("Otters", "Lions"), ("Lions", "Herons")]);
    (teams, prop::option::of(1..4u8), prop::option::of((0..2u8, 0..2u8))).prop_map(
        |((home, away), week, score)| {
            json!({
                "teams": {"home": home, "away": away},
                "date": week.map(|week| format!("2026-06-{:02}", week * 7)),
                "status": if score.is_some() { "finished" } else { "scheduled" },
                "score": score,
            })
        },
    )
}

fn folder() -> impl Strategy<Value = Vec<Vec<Value>>> {
    prop::collection::vec(prop::collection::vec(game(), 1..3), 4)
}

proptest! {
    #![proptest_config(Config { cases: 16, max_shrink_iters: 40, rng_seed: RngSeed::Fixed(1958), failure_persistence: None, ..Config::default() })]

    #[test]
    fn a_folder_ends_as_its_files_would_one_by_one(versions in prop::collection::vec(folder(), 3)) {
        let (together, singly) = (Sandbox::new(), Sandbox::new());
        for files in versions {
            for (number, games) in files.iter().enumerate() {
                let name = format!("games/{number}.json");
                together.write(&name, json!(games).to_string());
                singly.write(&name, json!(games).to_string());
                singly.ok(&format!("import {name}"));
            }
            together.ok("import games");
            prop_assert_eq!(together.json("export"), singly.json("export"));
        }
    }
}
