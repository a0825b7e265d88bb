//! Runs the binaries as a user would, in a folder of their own.

// Each test binary uses only some of this.
#![allow(dead_code)]

pub mod tables;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;

/// The public data: `TRACKER_TEST_DATA`, else `shared/data` beside the checkout.
pub fn data(path: &str) -> String {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data");
    let root = std::env::var_os("TRACKER_TEST_DATA").map_or_else(beside, PathBuf::from);
    assert!(root.is_dir(), "the public data is not at {}", root.display());
    root.join(path).display().to_string()
}

/// How many cases a property test tries: `TRACKER_TEST_CASES`, else the few that keep it quick.
pub fn cases(usual: u32) -> u32 {
    std::env::var("TRACKER_TEST_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

/// Splits a command line at spaces, keeping 'quoted words' whole.
pub fn words(line: &str) -> Vec<String> {
    let part = |(index, part): (usize, &str)| match index % 2 {
        0 => part.split_whitespace().map(String::from).collect(),
        _ => vec![part.to_owned()],
    };
    line.split('\'').enumerate().flat_map(part).collect()
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.code, Some(0), "{self:#?}");
        serde_json::from_str(&self.stdout).unwrap()
    }
}

/// A temporary folder with its own database and cache.
pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// One in which these `tracker` commands have been run.
    #[track_caller]
    pub fn after(lines: &[&str]) -> Self {
        let sandbox = Self::new();
        for line in lines {
            sandbox.ok(line);
        }
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn db(&self) -> PathBuf {
        self.path("tracker.db")
    }

    pub fn snapshot(&self) -> tables::Tables {
        tables::Tables::of(&self.db())
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn program(&self, binary: &str, line: &str) -> Command {
        let mut command = Command::new(binary);
        command.args(words(line)).current_dir(self.0.path()).stdin(Stdio::null());
        command.env("TRACKER_DB", self.db()).env("TRACKER_CACHE", self.path("cache"));
        command
            .env("NO_PROXY", "127.0.0.1")
            .env_remove("TRACKER_TOURNAMENT")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn command(&self, line: &str) -> Command {
        self.program(env!("CARGO_BIN_EXE_tracker"), line)
    }

    pub fn run(&self, line: &str) -> Run {
        Run::of(&mut self.command(line))
    }

    pub fn fifa_review(&self, line: &str) -> Run {
        Run::of(&mut self.program(env!("CARGO_BIN_EXE_fifa-review"), line))
    }

    pub fn zombies(&self, line: &str) -> Run {
        Run::of(&mut self.program(env!("CARGO_BIN_EXE_zombies"), line))
    }

    #[track_caller]
    pub fn ok(&self, line: &str) -> Run {
        let run = self.run(line);
        assert_eq!(run.code, Some(0), "tracker {line}: {run:#?}");
        run
    }

    #[track_caller]
    pub fn json(&self, line: &str) -> Value {
        self.ok(&format!("{line} --json")).json()
    }

    /// Expects exit 1 and no result, with each of `mentions` in the error.
    #[track_caller]
    pub fn refused(&self, line: &str, mentions: &[&str]) {
        let run = self.run(line);
        assert_eq!((run.code, run.stdout.as_str()), (Some(1), ""), "tracker {line}: {run:#?}");
        for text in mentions {
            assert!(run.stderr.contains(text), "tracker {line}: no {text:?} in {}", run.stderr);
        }
    }
}

/// The named fields of each object in a list, as `Uruguay 7, Brazil 6`.
#[track_caller]
pub fn brief(rows: &Value, keys: &[&str]) -> String {
    let field = |row: &Value, key: &str| match row
        .get(key)
        .unwrap_or_else(|| panic!("no {key} in {row}"))
    {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    let line = |row: &Value| keys.iter().map(|key| field(row, key)).collect::<Vec<_>>().join(" ");
    rows.as_array().unwrap().iter().map(line).collect::<Vec<_>>().join(", ")
}
