//! Timing whole processes.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use wait4::Wait4;

/// A command, and a database to delete before each run of it.
pub struct Job {
    command: Command,
    fresh: Option<PathBuf>,
    may_be_refused: bool,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub ms: f64,
    pub peak_mb: f64,
    pub was_refused: bool,
}

impl Job {
    pub fn tracker<'a>(db: &Path, words: impl IntoIterator<Item = &'a str>) -> Self {
        Self::of(Path::new(env!("CARGO_BIN_EXE_tracker")), db, words)
    }

    /// For another build of tracker.
    pub fn of<'a>(program: &Path, db: &Path, words: impl IntoIterator<Item = &'a str>) -> Self {
        let mut command = Command::new(program);
        command.arg("--db").arg(db).args(words).env_remove("TRACKER_TOURNAMENT");
        Self { command, fresh: None, may_be_refused: false }
    }

    /// With 2 GB of address space. It may end in an error, though not in an abort.
    pub fn capped(db: &Path, words: &[&str]) -> Self {
        let mut command = Command::new("sh");
        command.args([
            "-c",
            "ulimit -v 2000000 && exec \"$@\"",
            "sh",
            env!("CARGO_BIN_EXE_tracker"),
        ]);
        command.arg("--db").arg(db).args(words).env_remove("TRACKER_TOURNAMENT");
        Self { command, fresh: None, may_be_refused: true }
    }

    pub fn shell(db: &Path, statements: &[impl AsRef<str>]) -> Self {
        let mut command = Command::new("sqlite3");
        command.arg("-bail").arg(db).args(statements.iter().map(AsRef::as_ref));
        Self { command, fresh: None, may_be_refused: false }
    }

    pub fn zombies(scenario: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zombies"));
        command.arg(scenario).arg("--strict");
        Self { command, fresh: None, may_be_refused: false }
    }

    pub fn starting_without(self, db: &Path) -> Self {
        Self { fresh: Some(db.into()), ..self }
    }

    pub fn run(&mut self) -> Cost {
        if let Some(db) = self.fresh.as_ref().filter(|db| db.exists()) {
            std::fs::remove_file(db).unwrap();
        }
        let command = self.command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let used = command.spawn().and_then(|mut child| child.wait4());
        let ms = start.elapsed().as_secs_f64() * 1000.0;
        let used = used.unwrap_or_else(|cause| panic!("{command:?}: {cause}"));
        let was_refused = self.may_be_refused && used.status.code() == Some(1);
        assert!(used.status.success() || was_refused, "{command:?} failed");
        Cost { ms, peak_mb: used.rusage.maxrss as f64 / 1e6, was_refused }
    }
}

/// The median time and the peak memory of each, run in turns so that both meet the same noise.
pub fn side_by_side(jobs: [&mut Job; 2], runs: usize) -> [Cost; 2] {
    let [one, other] = jobs;
    let (one, other): (Vec<_>, Vec<_>) = (0..runs).map(|_| (one.run(), other.run())).unzip();
    [one, other].map(|mut costs| {
        costs.sort_by(|a, b| a.ms.total_cmp(&b.ms));
        let peak_mb = costs.iter().map(|cost| cost.peak_mb).fold(0.0, f64::max);
        Cost { peak_mb, ..costs[runs / 2] }
    })
}
