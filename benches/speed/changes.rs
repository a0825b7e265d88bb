//! Work beside a build that `TRACKER_LAST_RELEASE` names, and the cost of a goal as a tournament grows.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::inputs::ODDS_OF_2026;
use crate::measure::{Cost, Job, side_by_side};
use crate::viewers::{agent, median, milliseconds};
use crate::{QUICK_RUNS, report, text};

const OURS: &str = env!("CARGO_BIN_EXE_tracker");

fn job(program: &Path, db: &Path, line: &str) -> Job {
    Job::of(program, db, line.split(' '))
}

/// A league in which each pair meets twice, and whose first match is in play.
fn league(program: &Path, db: &Path, teams: usize) {
    let teams: Vec<String> = (1..=teams).map(|number| format!("Team{number}")).collect();
    let draw = format!("tournament draw league --teams {} --legs 2", teams.join(","));
    for line in ["tournament add league", &draw, "match edit 1 --status in-play"] {
        job(program, db, line).run();
    }
}

fn beside_the_release(released: PathBuf, data: &Path, work: &Path) {
    let builds = [(PathBuf::from(OURS), work.join("now.db")), (released, work.join("then.db"))];
    builds.iter().for_each(|(program, db)| league(program, db, 20));
    // Each run has a new result to store, since a repeat would store nothing.
    let in_turns = |line: &dyn Fn(usize) -> String| {
        let runs = (0..QUICK_RUNS)
            .map(|run| builds.each_ref().map(|(program, db)| job(program, db, &line(run)).run()));
        let runs: Vec<[Cost; 2]> = runs.collect();
        [0, 1].map(|build| Cost {
            ms: median(runs.iter().map(|run| run[build].ms).collect()),
            ..runs[0][build]
        })
    };
    let goal = in_turns(&|_| "goal add --match 1 --team Team1 --player Ruiz --minute 9".into());
    report("`goal add` in a league of 380 matches", "the last release", goal);
    let result = in_turns(&|run| format!("match finish {} --score 2-1", run + 2));
    report("`match finish` in that league", "the last release", result);

    let folder = data.join("international-results");
    let [mut ours, mut theirs] = builds
        .each_ref()
        .map(|(program, db)| Job::of(program, db, ["import", text(&folder)]).starting_without(db));
    let costs = side_by_side([&mut ours, &mut theirs], 11);
    report("importing all internationals", "the last release", costs);

    let [mut ours, mut theirs] = builds.each_ref().map(|(program, db)| {
        Job::of(program, db, ["import", "worldcups", "--from", text(data)]).run();
        job(program, db, &format!("{ODDS_OF_2026} 100000"))
    });
    let costs = side_by_side([&mut ours, &mut theirs], 11);
    report("`report odds`, fit and 100,000 runs of 2026", "the last release", costs);
}

/// The median time of a goal that is posted to the site, in leagues of these many teams.
fn goals_from_the_site(work: &Path, sizes: [usize; 2]) -> [Cost; 2] {
    let mut servers = sizes.map(|teams| {
        let db = work.join(format!("site-{teams}.db"));
        league(Path::new(OURS), &db, teams);
        let mut command = Command::new(OURS);
        command.arg("--db").arg(db).args(["serve", "--port", "0"]);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let url = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        (server, url, Vec::new())
    });
    for _ in 0..QUICK_RUNS {
        for (_, url, times) in &mut servers {
            let goal = agent().post(format!("{url}/live"));
            times.push(milliseconds(|| {
                drop(goal.send_form([("match", "1"), ("for", "home")]).unwrap())
            }));
        }
    }
    servers.map(|(mut server, _, times)| {
        server.kill().unwrap();
        let peak_mb = wait4::Wait4::wait4(&mut server).unwrap().rusage.maxrss as f64 / 1e6;
        Cost { ms: median(times), peak_mb, was_refused: false }
    })
}

pub fn changes(data: &Path, work: &Path) {
    match std::env::var_os("TRACKER_LAST_RELEASE") {
        Some(program) => beside_the_release(program.into(), data, work),
        None => eprintln!("TRACKER_LAST_RELEASE names no program, so four rows are left out."),
    }
    let costs = goals_from_the_site(work, [200, 20]);
    report("a goal from the site, among 39,800 matches", "itself among 380", costs);
}
