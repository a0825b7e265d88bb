//! Running a cup by hand: recording, correcting, and the fans who watch.

#[path = "../support/mod.rs"]
mod support;

mod conventions;
mod corrections;
mod fans;
mod matches;
mod names;
mod organising;
mod recording;
mod replay;
mod safety;

use support::{Sandbox, brief};

/// What the tests ask of a cup, each answer on one line.
impl Sandbox {
    #[track_caller]
    fn happiness(&self, fan: &str) -> i64 {
        self.json(&format!("fan show {fan}"))["happiness"].as_i64().unwrap()
    }

    /// Happiest first: `Ana 3, Luc 1`.
    #[track_caller]
    fn moods(&self) -> String {
        brief(&self.json("fan list"), &["name", "happiness"])
    }

    /// `A 1 0 B in_play`.
    #[track_caller]
    fn results(&self) -> String {
        brief(&self.json("match list"), &["home", "home_goals", "away_goals", "away", "status"])
    }

    #[track_caller]
    fn scorers(&self) -> String {
        brief(&self.json("report top-scorers"), &["player", "goals"])
    }

    /// These columns of the first table.
    #[track_caller]
    fn table(&self, columns: &[&str]) -> String {
        brief(&self.json("report standings")["tables"][0]["rows"], columns)
    }

    /// Expects success, with each of `mentions` among the notices.
    #[track_caller]
    fn notes(&self, line: &str, mentions: &[&str]) {
        let run = self.ok(line);
        for text in mentions {
            assert!(run.stderr.contains(text), "tracker {line}: no {text:?} in {}", run.stderr);
        }
    }

    /// Imports `old-2001`, in which Lions beat Bears 2-1 and drew 0-0 with Wolves.
    fn import_old_league(&self) {
        let rows = "2001-05-01,Lions,Bears,2,1\n2001-05-08,Wolves,Lions,0,0\n";
        self.write("old.csv", format!("Date,HomeTeam,AwayTeam,FTHG,FTAG\n{rows}"));
        self.ok("import old.csv -t old-2001");
    }
}
