//! A crowd follows a shared cup on loopback while its goals are entered.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

use crate::measure::Cost;
use crate::{report, tracker};

const VIEWERS: usize = 200;
const LOOKS: u32 = 10;
/// The least that a page waits before it looks again.
const BETWEEN_LOOKS: Duration = Duration::from_secs(3);
const BETWEEN_GOALS: Duration = Duration::from_millis(500);
/// After this a page gives up, and says that it is out of date.
const PATIENCE: Duration = Duration::from_secs(20);

/// Any status from 400 up is an error.
pub fn agent() -> ureq::Agent {
    let config = ureq::Agent::config_builder().max_redirects(0).timeout_global(Some(PATIENCE));
    config.proxy(None).build().new_agent()
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1000.0
}

pub fn median(mut all: Vec<f64>) -> f64 {
    all.sort_by(f64::total_cmp);
    all[all.len() / 2]
}

/// The median times of a look at the cup's page, and of a goal.
fn follow(db: &Path, viewers: usize) -> [Cost; 2] {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tracker"));
    command.arg("--db").arg(db).args(["serve", "--share", "cup", "--listen", "127.0.0.1:0"]);
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut lines = BufReader::new(server.stdout.take().unwrap()).lines().map(Result::unwrap);
    let (url, link) = (lines.next().unwrap(), lines.find(|line| line.contains("/join/")).unwrap());
    let joined = agent().get(&link).call().unwrap();
    let cookie = joined.headers()["set-cookie"].to_str().unwrap().split(';').next().unwrap();

    let viewer = || {
        let (agent, page) = (agent(), format!("{url}/tournaments/cup"));
        let (mut times, mut first, mut last) = (Vec::new(), None, String::new());
        for _ in 0..LOOKS {
            times.push(milliseconds(|| {
                last = agent.get(&page).call().unwrap().body_mut().read_to_string().unwrap();
            }));
            first.get_or_insert_with(|| last.clone());
            std::thread::sleep(BETWEEN_LOOKS);
        }
        assert!(first != Some(last), "a viewer saw no goal");
        times
    };
    let timed = std::thread::scope(|scope| {
        let crowd: Vec<_> = (0..viewers).map(|_| scope.spawn(viewer)).collect();
        let mut goals = Vec::new();
        while !crowd.iter().all(|viewer| viewer.is_finished()) {
            let goal = agent().post(format!("{url}/live")).header("cookie", cookie);
            goals.push(milliseconds(|| {
                drop(goal.send_form([("match", "25"), ("for", "home")]).unwrap())
            }));
            std::thread::sleep(BETWEEN_GOALS);
        }
        let looks: Result<Vec<_>, _> = crowd.into_iter().map(|viewer| viewer.join()).collect();
        looks.map(|looks| [looks.concat(), goals])
    });
    server.kill().unwrap();
    let peak_mb = server.wait4().unwrap().rusage.maxrss as f64 / 1e6;
    let timed = timed.expect("a viewer got no answer");
    timed.map(|times| Cost { ms: median(times), peak_mb, was_refused: false })
}

pub fn viewers(work: &Path) {
    let teams: Vec<String> = (1..=32).map(|number| format!("Team{number}")).collect();
    let [[look, goal], [crowds_look, crowds_goal]] = [1, VIEWERS].map(|viewers| {
        let db = work.join(format!("shared-{viewers}.db"));
        let results = (1..=24).map(|id| format!("match edit {id} --score {}-{}", id % 3, id % 4));
        let setup = [
            "tournament add cup".into(),
            format!("tournament draw cup --teams {} --groups 8 --advance 2", teams.join(",")),
            "tournament plan cup --start 2031-06-14T08:00 --pitches 4 --halves 2x10".into(),
            "match edit 25 --status in-play".into(),
        ];
        for line in setup.into_iter().chain(results) {
            tracker(&db, &line).run();
        }
        follow(&db, viewers)
    });
    let alone = "itself with one viewer";
    report("a shared cup's page, with 200 viewers", alone, [crowds_look, look]);
    report("a goal meanwhile", alone, [crowds_goal, goal]);
}
