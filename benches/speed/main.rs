//! Times tracker beside the sqlite3 shell doing the bare equivalent; see docs/speed.md.

mod changes;
mod growth;
mod inputs;
mod measure;
mod plans;
mod queries;
mod viewers;
mod world_cups;

use std::path::{Path, PathBuf};

use measure::{Cost, Job, side_by_side};

const QUICK_RUNS: usize = 51;
const SLOW_RUNS: usize = 5;

fn report(work: &str, against: &str, [ours, peer]: [Cost; 2]) {
    let ratio = ours.ms / peer.ms;
    let [ending, peers] = [ours, peer].map(|cost| if cost.was_refused { " (refused)" } else { "" });
    println!(
        "| {work}{ending} | {against}{peers} | {ratio:.2} | {:.1} / {:.1} | {:.0} / {:.0} |",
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

fn internationals(data: &Path, work: &Path) {
    let [ours, flat, tenfold, large] =
        ["all.db", "all-flat.db", "tenfold", "ten.db"].map(|name| work.join(name));
    let folder = data.join("international-results");
    let mut import = Job::tracker(&ours, ["import", text(&folder)]).starting_without(&ours);
    let mut bare = flat_import(&flat, &folder, &["results", "goalscorers", "shootouts"]);
    report(
        "importing all internationals",
        "shell, `.import`",
        side_by_side([&mut import, &mut bare], 11),
    );
    for (name, query) in [("top-scorers", queries::TOP_SCORERS), ("all-time", queries::ALL_TIME)] {
        let command = format!("report {name}");
        let costs = side_by_side(
            [&mut tracker(&ours, &command), &mut Job::shell(&flat, &[query])],
            QUICK_RUNS,
        );
        report(&format!("`{command}` over those"), "shell, the same query", costs);
    }
    inputs::write_tenfold(&folder, &tenfold);
    let mut ten = Job::tracker(&large, ["import", text(&tenfold)]).starting_without(&large);
    report(
        "importing ten times that",
        "itself, once",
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
    let costs = side_by_side([&mut champions, &mut Job::shell(&flat, &[queries::ALL_SEASONS])], 21);
    report(
        "`report champions --rules two-points`, 155 seasons",
        "shell, ranking those seasons",
        costs,
    );
}

fn fans(work: &Path) {
    let [early, late, flat, list] =
        ["early.db", "late.db", "fans-flat.db", "fans.csv"].map(|name| work.join(name));
    inputs::write_fans(&list);
    Job::shell(&flat, &queries::SHELL_FANS).run();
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
    let costs = side_by_side(
        [&mut goal(&early), &mut Job::shell(&flat, &[queries::MOVE_FANS])],
        QUICK_RUNS,
    );
    report("`goal add` with 100,000 fans", "shell, one UPDATE", costs);
    let costs = side_by_side([&mut goal(&late), &mut goal(&early)], QUICK_RUNS);
    report("the same after 1,000 goals", "itself after 10", costs);
}

fn zombies(work: &Path) {
    let job = |side: u64, instructions: usize| {
        let path = work.join(format!("zombies-{side}-{instructions}.txt"));
        std::fs::write(&path, inputs::scenario(side, instructions)).unwrap();
        Job::zombies(&path)
    };
    let mut short = job(10, 100_000);
    let costs = side_by_side([&mut job(10, 1_000_000), &mut short], QUICK_RUNS);
    report("`zombies`, 1,000,000 instructions", "itself, 100,000", costs);
    let costs = side_by_side([&mut job(1_000_000_000, 100_000), &mut short], QUICK_RUNS);
    report("`zombies`, a map of side 1,000,000,000", "itself, side 10", costs);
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
    println!("| Work | Peer | Ratio | ms, tracker / peer | Peak MB, tracker / peer |");
    println!("|---|---|---:|---:|---:|");
    let wanted: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let parts: [(&str, &dyn Fn()); 9] = [
        ("world-cups", &|| world_cups::world_cups(&data, work.path())),
        ("plans", &|| plans::plans(work.path())),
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
