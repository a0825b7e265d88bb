//! Damaged input gives an error or a result, and never a panic.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{detect, fan_list};
use crate::model::{Clock, Distance, Score, Slug, parse_date};
use crate::notice::Notices;

const MATCH_FILE: &str = include_str!("../../fixtures/samples/wc-2022.json");
const RULE_FILE: &str = include_str!("../../fixtures/rules/revisionist.json");
const FANS: &str = "name,team,follows,happiness\nAna,Lions,Peña,3\n";

/// Each format, as the files of a folder.
const SOURCES: &[&[(&str, &str)]] = &[
    &[("cup.json", MATCH_FILE)],
    &[("results.csv", "date;home;away;score;group\n13/06/26;Lions;Ñu;2-2 (4-2 pens);A\n")],
    &[(
        "cup.txt",
        "= Cup 2031\nGroup A | Lions  Ñu\n▪ Final\n(1) Sat Jun/14 20.45 @ Park  Lions 4-3 pen. 1-1 a.e.t. (1-1, 0-0) Ñu\n (Peña 45+1' (pen.); Tan 9og)\n",
    )],
    &[(
        "goals.csv",
        "player,team,against,minute,distance,date\nPeña,Lions,Ñu,45+2,25m,3 May 2026\n",
    )],
    &[(
        "worldcup.json",
        r#"{"name": "World Cup 2034", "matches": [{"round": "Group 1 Play-off", "date": "2034-06-01",
            "team1": "A", "team2": "B", "score": {"ft": [0, 0], "et": [1, 0]},
            "goals1": [{"name": "Peña", "minute": 105, "offset": 1}]}]}"#,
    )],
    &[
        (
            "results.csv",
            "date,home_team,away_team,home_score,away_score,tournament\n2030-12-31,A,B,1,1,Cup\n",
        ),
        (
            "goalscorers.csv",
            "date,home_team,away_team,team,scorer,minute,own_goal,penalty\n2030-12-31,A,B,A,Peña,90,FALSE,TRUE\n",
        ),
        ("shootouts.csv", "date,home_team,away_team,winner\n2030-12-31,A,B,B\n"),
    ],
    &[
        (
            "matches.csv",
            "match_id,tournament_id,tournament_name,match_date,stage_name,group_name,home_team_name,\
             away_team_name,home_team_score,away_team_score,extra_time,penalty_shootout,\
             home_team_score_penalties,away_team_score_penalties\n\
             M-1,WC-2034,Cup,2034-06-01,final,not applicable,A,B,1,1,1,1,4,2\n",
        ),
        (
            "goals.csv",
            "match_id,team_name,player_id,given_name,family_name,minute_regulation,minute_stoppage,\
             own_goal,penalty\nM-1,A,P-1,Ana,Peña,90,2,0,1\n",
        ),
    ],
    &[
        (
            "matches/43/1.json",
            r#"[{"match_id": 1, "match_date": "2034-06-01", "season": {"season_name": "2034"},
                "competition": {"competition_id": 43, "competition_name": "Cup"}, "home_score": 1,
                "away_score": 0, "home_team": {"home_team_name": "A"}, "away_team": {"away_team_name": "B"}}]"#,
        ),
        (
            "events/1.json",
            r#"[{"period": 2, "minute": 93, "type": {"id": 16}, "team": {"name": "A"},
                "location": [100.5, 30], "shot": {"outcome": {"id": 97}}}]"#,
        ),
    ],
];

const SPLINTERS: &[&[u8]] = &[
    b"",
    b"\"",
    b",",
    b";",
    b"\n",
    b"\r",
    b"{",
    b"]",
    b"+",
    b"-",
    b"0",
    b"null",
    b"65535",
    b"\0",
    b"99999999999999999999",
    b"\xff\xfe",
    b"\xf1",
    "é€".as_bytes(),
    b"/*",
    b"PK\x03\x04",
];

/// Where to cut, how much, and what to put there.
type Damage = Vec<(prop::sample::Index, usize, &'static [u8])>;

fn damage() -> impl Strategy<Value = Damage> {
    prop::collection::vec(
        (any::<prop::sample::Index>(), 0..6usize, prop::sample::select(SPLINTERS)),
        1..4,
    )
}

fn mangle(text: &str, damage: &Damage) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (at, cut, splinter) in damage {
        let start = at.index(bytes.len() + 1);
        bytes.splice(start..(start + cut).min(bytes.len()), splinter.iter().copied());
    }
    bytes
}

/// Reads a source with its file number `damaged` mangled, and says how many matches it has.
fn read(files: &[(&str, &str)], damaged: usize, damage: &Damage) -> crate::error::Result<usize> {
    let folder = tempfile::tempdir().unwrap();
    for (index, (name, text)) in files.iter().enumerate() {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().map_or(folder.path(), Path::new)).unwrap();
        std::fs::write(
            path,
            if index == damaged { mangle(text, damage) } else { text.as_bytes().into() },
        )
        .unwrap();
    }
    let batches = detect::read(folder.path(), Default::default(), &mut Notices::default())?;
    Ok(batches.iter().flat_map(|batch| &batch.tournaments).map(|draft| draft.matches.len()).sum())
}

#[test]
fn the_undamaged_sources_are_sound() {
    for files in SOURCES {
        assert!(read(files, 0, &vec![]).unwrap() > 0, "{}", files[0].0);
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1930),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn every_importer_places_its_error(files in prop::sample::select(SOURCES), file in 0..3usize, damage in damage()) {
        if let Err(error) = read(files, file % files.len(), &damage) {
            prop_assert!(error.place.is_some(), "{error}");
        }
    }

    #[test]
    fn rule_files_and_fan_lists_place_their_errors(damage in damage()) {
        let text = String::from_utf8_lossy(&mangle(RULE_FILE, &damage)).into_owned();
        let rules = crate::rules::read("rules.json", &text, &mut Notices::default());
        let fans = fan_list::read("fans.csv", mangle(FANS, &damage), None, &mut Notices::default());
        for error in rules.err().into_iter().chain(fans.err()) {
            prop_assert!(error.place.is_some(), "{error}");
        }
    }

    #[test]
    fn values_read_back_as_they_print(
        seed in prop::sample::select(&["90'+5'", "45 +2", "120", "25,5 m", "2-1", "2022-12-18", "wc-2022"][..]),
        damage in damage(),
    ) {
        let text = String::from_utf8_lossy(&mangle(seed, &damage)).into_owned();
        fn holds<T: ToString + PartialEq>(text: &str, parse: impl Fn(&str) -> crate::error::Result<T>) -> bool {
            parse(text).ok().is_none_or(|value| parse(&value.to_string()).ok() == Some(value))
        }
        prop_assert!(holds(&text, str::parse::<Clock>) && holds(&text, str::parse::<Distance>));
        prop_assert!(holds(&text, str::parse::<Score>) && holds(&text, str::parse::<Slug>));
        prop_assert!(holds(&text, parse_date));
    }
}
