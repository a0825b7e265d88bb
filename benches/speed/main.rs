//! Times tracker beside the sqlite3 shell doing the bare equivalent; see docs/speed.md.

mod changes;
mod growth;
mod inputs;
mod measure;
mod viewers;

use std::path::{Path, PathBuf};

use measure::{Cost, Job, side_by_side};

const QUICK_RUNS: usize = 51;
const SLOW_RUNS: usize = 5;
/// The target for "no slower", which leaves room for noise.
const NO_SLOWER: f64 = 1.1;
/// The first release took from 1.9 to this many times as long as the shell.
const RELEASED_IMPORT: f64 = 2.3;

/// The most that is allowed.
#[derive(Clone, Copy)]
enum Target {
    Ratio(f64),
    Megabytes(f64),
}

impl From<f64> for Target {
    fn from(ratio: f64) -> Self {
        Self::Ratio(ratio)
    }
}

fn report(work: &str, against: &str, target: impl Into<Target>, [ours, peer]: [Cost; 2]) {
    let ratio = ours.ms / peer.ms;
    let (target, is_met) = match target.into() {
        Target::Ratio(most) => (most.to_string(), ratio <= most),
        Target::Megabytes(most) => (format!("{most} MB"), ours.peak_mb <= most),
    };
    let verdict = if is_met { "" } else { ", missed" };
    let [ending, peers] = [ours, peer].map(|cost| if cost.was_refused { " (refused)" } else { "" });
    println!(
        "| {work}{ending} | {against}{peers} | {ratio:.2} | {target}{verdict} | {:.1} / {:.1} | {:.0} / {:.0} |",
        ours.ms, peer.ms, ours.peak_mb, peer.peak_mb
    );
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn tracker(db: &Path, line: &str) -> Job {
    Job::tracker(db, line.split(' '))
}

fn flat_import(db: &Path, folder: &Path, tables: &[&str]) -> Job {
    let import = |table: &&str| format!(".import --csv '{}/{table}.csv' {table}", folder.display());
    Job::shell(db, &tables.iter().map(import).collect::<Vec<_>>()).starting_without(db)
}

fn world_cups(data: &Path, work: &Path) {
    let [ours, both, flat] = ["wc.db", "both.db", "wc-flat.db"].map(|name| work.join(name));
    for db in [&ours, &both] {
        Job::tracker(db, ["import", "worldcups", "--from", text(data)]).run();
    }
    Job::tracker(&both, ["import", text(&data.join("international-results"))]).run();
    flat_import(&flat, &data.join("fjelstul"), &["matches"]).run();
    let apply = |name: &str, rules: &str| {
        let file = work.join(name);
        std::fs::write(&file, rules).unwrap();
        Job::tracker(&ours, ["rules", "apply", text(&file), "--all"])
    };

    let standings = "report standings -t wc-2022";
    let mut groups = Job::shell(&flat, &[inputs::ALL_GROUPS]);
    for (work, mut job, target) in [
        ("`report standings -t wc-2022`", tracker(&ours, standings), 1.0),
        ("`report top-scored-against`", tracker(&ours, "report top-scored-against"), 1.5),
        ("`rules apply --all`, late goals double", apply("late.json", inputs::LATE_GOALS), 1.5),
        ("`rules apply --all`, many rules", apply("many.json", inputs::MANY_RULES), 2.0),
    ] {
        report(
            work,
            "shell, ranking all groups",
            target,
            side_by_side([&mut job, &mut groups], QUICK_RUNS),
        );
    }
    let league = work.join("league.db");
    Job::tracker(&league, ["import", text(&data.join("leagues/E0_2009-10.csv"))]).run();
    for (work, db, line, target) in [
        (
            "`report needs`, 2026 before its last matchday",
            &ours,
            "report needs -t 2026 --as-of 2026-06-23",
            20.0,
        ),
        (
            "`report needs`, 2026 before its first",
            &ours,
            "report needs -t 2026 --as-of 2026-06-10",
            20.0,
        ),
        (
            "`report needs`, 1966 before its last, on goal average",
            &ours,
            "report needs -t 1966 --as-of 1966-07-18",
            20.0,
        ),
        (
            "`report needs`, 20 teams in mid-season",
            &league,
            "report needs --as-of 2009-12-31",
            20.0,
        ),
        ("`report margins` of all World Cups", &ours, "report margins", 100.0),
        ("`report records` with the internationals", &both, "report records", 50.0),
    ] {
        let costs = side_by_side([&mut tracker(db, line), &mut groups], 11);
        report(work, "shell, ranking all groups", target, costs);
    }
    let mut odds = tracker(&both, "report odds -t wc-2026 --as-of 2026-06-10 --runs 100000");
    let costs = side_by_side([&mut odds, &mut groups], 11);
    report(
        "`report odds`, fit and 100,000 runs of 2026",
        "shell, ranking all groups",
        100.0,
        costs,
    );
    let cup = work.join("cup.db");
    let teams: Vec<String> = (1..=200).map(|number| format!("Team{number}")).collect();
    tracker(&cup, "tournament add big").run();
    let format = "--groups 40 --advance 2 --third-place --plate";
    tracker(&cup, &format!("tournament draw big --teams {} {format}", teams.join(","))).run();
    let day = "--start 2026-06-13T08:00 --pitches 12 --halves 2x7 --gap 2 --rest 15";
    let mut plan = tracker(&cup, &format!("tournament plan big {day}"));
    let costs = side_by_side([&mut plan, &mut groups], 11);
    report("`tournament plan`, 200 teams on 12 pitches", "shell, ranking all groups", 100.0, costs);
    let festival = work.join("festival.db");
    let ages: Vec<String> = (7..17).map(|age| format!("u{age}")).collect();
    for (age, teams) in ages.iter().zip(teams.chunks(20)) {
        let format = format.replace("40", "4");
        tracker(
            &festival,
            &format!(
                "tournament add {age} --match-minutes {}",
                7 + age[1..].parse::<u8>().unwrap() / 2 * 2
            ),
        )
        .run();
        tracker(&festival, &format!("tournament draw {age} --teams {} {format}", teams.join(",")))
            .run();
    }
    tracker(&festival, &format!("festival add day --tournaments {}", ages.join(","))).run();
    let day = day.replace("--halves 2x7 ", "");
    let costs =
        side_by_side([&mut tracker(&festival, &format!("festival plan day {day}")), &mut plan], 11);
    report("`festival plan`, 200 teams in ten ages", "one tournament of 200", 3.0, costs);
    let costs =
        side_by_side([&mut tracker(&both, standings), &mut tracker(&ours, standings)], QUICK_RUNS);
    report("those standings, internationals stored too", "itself without them", 1.3, costs);
}

fn internationals(data: &Path, work: &Path) {
    let [ours, flat, tenfold, large] =
        ["all.db", "all-flat.db", "tenfold", "ten.db"].map(|name| work.join(name));
    let folder = data.join("international-results");
    let mut import = Job::tracker(&ours, ["import", text(&folder)]).starting_without(&ours);
    let mut bare = flat_import(&flat, &folder, &["results", "goalscorers", "shootouts"]);
    report(
        "importing all internationals",
        "shell, `.import`",
        RELEASED_IMPORT,
        side_by_side([&mut import, &mut bare], 11),
    );
    for (name, query) in [("top-scorers", inputs::TOP_SCORERS), ("all-time", inputs::ALL_TIME)] {
        let command = format!("report {name}");
        let costs = side_by_side(
            [&mut tracker(&ours, &command), &mut Job::shell(&flat, &[query])],
            QUICK_RUNS,
        );
        report(&format!("`{command}` over those"), "shell, the same query", 1.5, costs);
    }
    inputs::write_tenfold(&folder, &tenfold);
    let mut ten = Job::tracker(&large, ["import", text(&tenfold)]).starting_without(&large);
    report(
        "importing ten times that",
        "itself, once",
        15.0,
        side_by_side([&mut ten, &mut import], SLOW_RUNS),
    );
}

fn leagues(data: &Path, work: &Path) {
    let [ours, flat, table] =
        ["leagues.db", "leagues-flat.db", "seasons.csv"].map(|name| work.join(name));
    Job::tracker(&ours, ["import", "leagues", "--from", text(data)]).run();
    inputs::write_seasons(&data.join("top-five"), &table);
    flat_import(&flat, work, &["seasons"]).run();
    let mut champions = tracker(&ours, "report champions --rules two-points");
    let costs = side_by_side([&mut champions, &mut Job::shell(&flat, &[inputs::ALL_SEASONS])], 21);
    report(
        "`report champions --rules two-points`, 155 seasons",
        "shell, ranking those seasons",
        3.0,
        costs,
    );
}

fn fans(work: &Path) {
    let [early, late, flat, list] =
        ["early.db", "late.db", "fans-flat.db", "fans.csv"].map(|name| work.join(name));
    inputs::write_fans(&list);
    Job::shell(&flat, &inputs::SHELL_FANS).run();
    let goal =
        |db| tracker(db, "goal add --player Scorer --team Lions --against Bears --minute 10");
    for (db, goals) in [(&early, 10), (&late, 1000)] {
        Job::tracker(db, ["fan", "import", text(&list)]).run();
        tracker(db, "match add Lions Bears").run();
        for number in 1..=goals {
            goal(db).run();
            if number % 10 == 0 {
                tracker(db, &format!("match finish {}", number / 10)).run();
                tracker(db, "match add Lions Bears").run();
            }
        }
    }
    let costs =
        side_by_side([&mut goal(&early), &mut Job::shell(&flat, &[inputs::MOVE_FANS])], QUICK_RUNS);
    report("`goal add` with 100,000 fans", "shell, one UPDATE", 3.0, costs);
    let costs = side_by_side([&mut goal(&late), &mut goal(&early)], QUICK_RUNS);
    report("the same after 1,000 goals", "itself after 10", NO_SLOWER, costs);
}

fn zombies(work: &Path) {
    let job = |side: u64, instructions: usize| {
        let path = work.join(format!("zombies-{side}-{instructions}.txt"));
        std::fs::write(&path, inputs::scenario(side, instructions)).unwrap();
        Job::zombies(&path)
    };
    let mut short = job(10, 100_000);
    let costs = side_by_side([&mut job(10, 1_000_000), &mut short], QUICK_RUNS);
    report("`zombies`, 1,000,000 instructions", "itself, 100,000", 10.0 * NO_SLOWER, costs);
    let costs = side_by_side([&mut job(1_000_000_000, 100_000), &mut short], QUICK_RUNS);
    report("`zombies`, a map of side 1,000,000,000", "itself, side 10", NO_SLOWER, costs);
}

fn main() {
    // `cargo test --all-targets` runs this too, without the flag and without optimisation.
    if !std::env::args().any(|argument| argument == "--bench") {
        return;
    }
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let data = std::env::var_os("TRACKER_TEST_DATA").map_or_else(beside, PathBuf::from);
    assert!(data.is_dir(), "set TRACKER_TEST_DATA to the folder of public data");
    let work = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    println!("| Work | Beside | Ratio | Target | ms, ours / peer | Peak MB, ours / peer |");
    println!("|---|---|---:|---|---:|---:|");
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, &dyn Fn()); 8] = [
        ("world-cups", &|| world_cups(&data, work.path())),
        ("internationals", &|| internationals(&data, work.path())),
        ("leagues", &|| leagues(&data, work.path())),
        ("fans", &|| fans(work.path())),
        ("changes", &|| changes::changes(&data, work.path())),
        ("growth", &|| growth::growth(work.path())),
        ("zombies", &|| zombies(work.path())),
        // Last, since a child's peak memory counts what this process held, and the crowd swells it.
        ("viewers", &|| viewers::viewers(work.path())),
    ];
    for (name, measure) in parts {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            measure();
        }
    }
}
