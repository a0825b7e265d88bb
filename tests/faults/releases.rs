//! What each release wrote gives the answers that the release itself gave.

use std::io::Read;
use std::process::Command;

use serde_json::Value;

use crate::support::{Run, Sandbox, brief, data, words};
use crate::upgrade::{LATEST, assert_survives_kills, dump, dump_queries, format_of};

/// A release, by the format that it wrote.
#[derive(Clone, Copy, PartialEq)]
struct Release(u8);

const RELEASES: [Release; 2] = [Release(1), Release(2)];

impl Release {
    #[track_caller]
    fn run(self, sandbox: &Sandbox, line: &str) -> Run {
        let binary = format!("{}/target/released/tracker-{}", env!("CARGO_MANIFEST_DIR"), self.0);
        assert!(std::path::Path::new(&binary).exists(), "first run tests/faults/build-released.sh");
        let mut command = Command::new(binary);
        command.args(words(line)).current_dir(sandbox.path("")).env("TRACKER_DB", sandbox.db());
        let run = Run::of(command.env_remove("TRACKER_TOURNAMENT"));
        assert_eq!(run.code, Some(0), "{line}: {run:#?}");
        run
    }

    fn json(self, sandbox: &Sandbox, line: &str) -> Value {
        self.run(sandbox, &format!("{line} --json")).json()
    }

    fn after(self, lines: &[&str]) -> Sandbox {
        let sandbox = Sandbox::new();
        lines.iter().for_each(|line| drop(self.run(&sandbox, line)));
        sandbox
    }

    /// Every World Cup, a league, a cup and fans, with corrections to all of them.
    fn with_all_history(self) -> Sandbox {
        let [world_cups, league] = imports();
        self.after(&[
            "import samples",
            &world_cups,
            &league,
            "match edit 20 --date 1930-07-01",
            "match edit 300 --score 9-8",
            "match edit 301 --stage 'lost and found' --kind table",
            "match remove 400 --yes",
            "goal edit 500 --distance 30m",
            "match edit 1400 --score 7-7",
            "tournament deduct league --team Ajax --points 9 --reason administration",
            "tournament add cup --advance 1",
            "tournament schedule cup --teams Otters,Herons,Voles --group A",
            "tournament schedule cup --teams Newts,Toads --group B",
            "fan add Noor --team Otters --happiness 3",
            "goal add --player Ana --team Otters --against Herons --minute 5",
            "tournament deduct cup --team Voles --points 1 --reason late --stage 'group stage'",
            "match add Otters Newts --stage final --score 1-1 --shootout 4-3",
        ])
    }

    /// The large database that is kept of it, beside the public data.
    fn with_kept_database(self) -> Sandbox {
        let packed =
            std::fs::File::open(data(&format!("../released/format-{}.db.gz", self.0))).unwrap();
        let (sandbox, mut bytes) = (Sandbox::new(), Vec::new());
        flate2::read::GzDecoder::new(packed).read_to_end(&mut bytes).unwrap();
        sandbox.write("tracker.db", bytes);
        sandbox
    }

    /// Asks the release first, and returns a check that the present version answers alike.
    fn answers(self, sandbox: &Sandbox, questions: Vec<String>) -> impl Fn(&Sandbox) + use<> {
        let mut answers: Vec<Value> =
            questions.iter().map(|line| self.json(sandbox, line)).collect();
        if let Some(all) =
            questions.iter().position(|line| self == Release(1) && line == "report standings --all")
        {
            correct_thirds_of_1990(&mut answers[all]);
        }
        move |sandbox| {
            for (line, old) in questions.iter().zip(&answers) {
                assert_keeps(old, &sandbox.json(line), line);
            }
        }
    }

    /// With some for each tournament that is not a World Cup.
    fn questions(self, sandbox: &Sandbox) -> Vec<String> {
        let mut all: Vec<String> = QUESTIONS.map(String::from).into();
        for tournament in self.json(sandbox, "tournament list").as_array().unwrap() {
            let slug = tournament["slug"].as_str().unwrap();
            if !slug.contains("wc-") {
                all.extend(
                    ["tournament show", "report all-time -t"]
                        .map(|report| format!("{report} {slug}")),
                );
            }
        }
        if self == Release(2) {
            all.extend(SINCE_FORMAT_2.map(String::from));
        }
        all
    }
}

fn imports() -> [String; 2] {
    let league = data("leagues/N1_2010-11.csv");
    [format!("import worldcups --from '{}'", data("")), format!("import '{league}' -t league")]
}

const QUESTIONS: [&str; 13] = [
    "tournament list",
    "tournament show 1974",
    "match list --all",
    "goal list --all",
    "card list --all",
    "fan list",
    "report standings --all",
    "report bracket --all",
    // With both in scope, the first release added a nation's men to its women.
    "report all-time --competition wc",
    "report all-time --competition wwc",
    "report top-scorers --all",
    "rules apply official -t 2022",
    "check",
];

const SINCE_FORMAT_2: [&str; 5] = [
    "team list --all",
    "player list --all",
    "rules apply two-points --all",
    "rules apply no-extra-time --all",
    "report odds -t 2026 --as-of 2026-06-10 --runs 200",
];

/// The first release split the best thirds of 1990 on fair play, which did not count then.
fn correct_thirds_of_1990(standings: &mut Value) {
    let mut rankings = standings["best_next"].as_array_mut().unwrap().iter_mut();
    let rows = rankings.find(|ranking| ranking["tournament"] == "wc-1990").unwrap()["rows"]
        .as_array_mut()
        .unwrap();
    for (first, pair) in [(0, ["Colombia", "Argentina"]), (4, ["Scotland", "Austria"])] {
        assert_eq!([&rows[first]["team"], &rows[first + 1]["team"]], pair);
        // What parts the pair from the next team stays with the lower row.
        let from_next = rows[first + 1]["separated_by"].clone();
        rows.swap(first, first + 1);
        for (row, separated_by) in rows[first..].iter_mut().zip([Value::Null, from_next]) {
            (row["position"], row["level"], row["separated_by"]) =
                ((first + 1).into(), true.into(), separated_by);
        }
    }
}

/// Later versions may add keys and notes, and keep all that there were.
#[track_caller]
fn assert_keeps(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            old.iter()
                .for_each(|(key, value)| assert_keeps(value, &new[key], &format!("{path}.{key}")));
        }
        // Its wording is not promised.
        (Value::Array(_), Value::Array(new)) if path.ends_with(".summary") => {
            assert!(!new.is_empty() && new.iter().all(Value::is_string), "{path}: {new:?}");
        }
        (Value::Array(old), Value::Array(new)) if path.ends_with(".notes") => {
            assert!(old.iter().all(|note| new.contains(note)), "{path}: {old:?} is now {new:?}");
        }
        (Value::Array(old), Value::Array(new)) => {
            assert_eq!(old.len(), new.len(), "{path}");
            for (index, (old, new)) in old.iter().zip(new).enumerate() {
                assert_keeps(old, new, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(old, new, "{path}"),
    }
}

/// Returns the check of its answers, for use again.
fn assert_opens_whole(release: Release, sandbox: &Sandbox) -> impl Fn(&Sandbox) + use<> {
    let assert_same_answers = release.answers(sandbox, release.questions(sandbox));
    let queries = dump_queries(sandbox);
    let rows = dump(sandbox, &queries);
    assert_same_answers(sandbox);
    assert!(format_of(sandbox) == LATEST && dump(sandbox, &queries) == rows);
    assert_same_answers
}

#[test]
#[ignore = "needs the public data and the released binaries"]
fn a_released_database_keeps_its_rows_its_answers_and_its_corrections() {
    for release in RELEASES {
        let sandbox = release.with_all_history();
        let assert_same_answers = assert_opens_whole(release, &sandbox);
        for line in imports() {
            assert_eq!(sandbox.json(&line)["added"]["matches"], 0);
        }
        assert_same_answers(&sandbox);
        let last = sandbox.json("match list -t 2022 --stage final");
        assert_eq!(brief(&last, &["kick_off", "pitch", "neutral"]), "18:00 Lusail Stadium true");
    }
}

#[test]
#[ignore = "needs the public data and the released binaries"]
fn the_kept_databases_open_whole_and_their_drawn_cups_are_declared() {
    drop(assert_opens_whole(Release(1), &Release(1).with_kept_database()));
    let sandbox = Release(2).with_kept_database();
    drop(assert_opens_whole(Release(2), &sandbox));
    for (slug, other) in [("day", "guessed"), ("legs", "guessed"), ("ec", "declared")] {
        assert!(
            !brief(&sandbox.json(&format!("stage list -t {slug}")), &["origin"]).contains(other),
            "{slug}"
        );
    }
}

#[test]
#[ignore = "needs the public data"]
fn a_killed_upgrade_of_all_history_leaves_the_old_database_or_the_new() {
    RELEASES.iter().for_each(|release| assert_survives_kills(&release.with_kept_database()));
}

#[test]
#[ignore = "needs the public data and the released binaries"]
fn released_exports_import_to_the_same_tables_and_brackets() {
    for release in RELEASES {
        let old = release.with_kept_database();
        let mut slugs = vec!["wc-1934", "wc-1954", "wc-1974", "wc-1994", "wc-2026", "prem", "cup"];
        slugs
            .extend(["day", "legs", "ec", "austria"].into_iter().filter(|_| release == Release(2)));
        for slug in slugs {
            let new = Sandbox::new();
            new.write("export.json", release.run(&old, &format!("export -t {slug}")).stdout);
            new.ok("import export.json");
            let line = format!("report bracket -t {slug}");
            let [before, after] = [release.json(&old, &line), new.json(&line)];
            assert_eq!(brief(&after, &["champion"]), brief(&before, &["champion"]));
            if slug != "legs" {
                let line = format!("report standings -t {slug}");
                assert_keeps(&release.json(&old, &line), &new.json(&line), &line);
            }
        }
    }
}

#[test]
#[ignore = "needs the released binaries"]
fn a_cup_that_format_2_drew_is_declared_and_gets_its_title_back_from_a_friendly() {
    for stage in ["--stage Exhibition", "", "--stage Showdown"] {
        let old = Release(2).after(&[
            "tournament add cup",
            "tournament draw cup --teams Otters,Herons,Foxes,Owls --knockout",
            "match finish 1 --score 1-0",
            "match finish 2 --score 1-0",
            "match finish 3 --score 1-0",
            &format!("match add Otters Parents {stage} --score 0-3"),
        ]);
        let from_export = Sandbox::new();
        from_export.write("cup.json", Release(2).run(&old, "export").stdout);
        from_export.ok("import cup.json");
        for sandbox in [old, from_export] {
            assert_eq!(sandbox.json("tournament show cup")["champion"], "Otters", "{stage}");
            assert!(
                brief(&sandbox.json("stage list"), &["origin"]).starts_with("declared, declared")
            );
            sandbox.ok("match remove 3 --yes");
            sandbox.ok("match add Herons Otters --score 2-0");
            assert_eq!(sandbox.json("tournament show cup")["champion"], "Herons", "{stage}");
        }
    }
}

#[test]
#[ignore = "needs the public data and the released binaries"]
fn a_released_season_gains_its_facts_from_its_file_and_keeps_the_users_deduction() {
    let import = format!("import '{}' -t league", data("leagues/E0_2009-10.csv"));
    let deduct = "tournament deduct league --team Portsmouth --points 9 --reason debts";
    for release in RELEASES {
        let sandbox = release.after(&[&import, deduct]);
        assert_eq!(sandbox.json("tournament show league")["rules"], "standard");
        assert_eq!(sandbox.json(&import)["added"]["matches"], 0);
        let season = sandbox.json("tournament show league");
        assert_eq!([&season["name"], &season["champion"]], ["Premier League 2009-10", "Chelsea"]);
        assert_eq!(brief(&season["deductions"], &["team", "reason"]), "Portsmouth debts");
        let last = &sandbox.json("report standings -t league")["tables"][0]["rows"][19];
        assert_eq!((&last["points"], &last["band"]), (&19.into(), &"Relegation".into()));
    }
}
