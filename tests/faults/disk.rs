//! No room to write, and no right to.

use std::fs::Permissions;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Run, Sandbox, brief, words};
use crate::{GOAL, IMPORT, assert_plain, cup, files_in, imported};

const TRACKER: &str = env!("CARGO_BIN_EXE_tracker");
const NOBODY: u32 = 65534;

/// Runs tracker so that no file can grow beyond this size.
fn with_room(sandbox: &Sandbox, kilobytes: u32, line: &str) -> Run {
    let script = format!("trap '' XFSZ; ulimit -f {}; exec \"$@\"", 2 * kilobytes);
    let mut command = Command::new("sh");
    command.args(["-c", &script, "sh", TRACKER, "--db", "tracker.db"]).args(words(line));
    Run::of(command.current_dir(sandbox.path("")).env_remove("TRACKER_TOURNAMENT"))
}

#[test]
fn an_import_that_runs_out_of_space_stores_nothing() {
    let sandbox = cup();
    for kilobytes in [0, 8, 40, 150] {
        assert_plain(&with_room(&sandbox, kilobytes, IMPORT), "the disk is full");
        assert!(!imported(&sandbox));
    }
    sandbox.ok(IMPORT);
    assert!(imported(&sandbox));
}

/// With room for the log but not for the database, the goal is safe in the log.
#[test]
fn with_little_space_a_goal_is_stored_only_if_acknowledged() {
    let sandbox = cup();
    let mut goals = 1;
    for kilobytes in [0, 16, 32, 48, 64, 96] {
        let line = format!("goal add --match 1 --player Ruiz --minute {}", 20 + goals);
        let run = with_room(&sandbox, kilobytes, &line);
        match run.code {
            Some(0) => goals += 1,
            _ => assert_plain(&run, "the disk is full"),
        }
        assert_eq!(sandbox.json("check")["events"], goals);
    }
    assert!((2..7).contains(&goals), "some should fit and some not: {goals}");
}

#[test]
fn a_database_that_had_no_room_to_begin_can_be_made_later() {
    for kilobytes in [0, 8, 40] {
        let sandbox = Sandbox::new();
        assert_plain(&with_room(&sandbox, kilobytes, "tournament add cup"), "the disk is full");
        sandbox.ok("tournament add cup");
        assert_eq!(sandbox.json("check")["tournaments"], 1);
    }
}

#[test]
fn a_backup_that_runs_out_of_space_keeps_the_older_copy() {
    let sandbox = cup();
    sandbox.write("copy.db", "the older copy");
    assert_plain(&with_room(&sandbox, 40, "backup copy.db --replace"), "the disk is full");
    assert_eq!(std::fs::read(sandbox.path("copy.db")).unwrap(), b"the older copy");
    assert_eq!(files_in(&sandbox.path("")), ["big.csv", "copy.db", "tracker.db"]);
}

fn set_mode(path: &Path, mode: u32) {
    std::fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

/// The cup in a folder of its own, used by someone whom permissions bind, as they do not root.
struct Shelf {
    sandbox: Sandbox,
    folder: PathBuf,
    db: PathBuf,
    as_nobody: bool,
}

impl Shelf {
    fn new(folder_mode: u32, db_mode: u32) -> Self {
        let sandbox = cup();
        let (folder, db) = (sandbox.path("shelf"), sandbox.path("shelf/cup.db"));
        std::fs::create_dir(&folder).unwrap();
        std::fs::rename(sandbox.db(), &db).unwrap();
        let as_nobody = db.metadata().unwrap().uid() == 0;
        if as_nobody {
            // Copied by a child: a file open for writing here would leak into other tests'
            // forks, and could not be run meanwhile.
            let copy = Command::new("cp").arg(TRACKER).arg(sandbox.path("tracker")).status();
            assert!(copy.unwrap().success());
            for name in ["", "tracker", "big.csv"] {
                set_mode(&sandbox.path(name), 0o755);
            }
            for path in [&folder, &db] {
                chown(path, Some(NOBODY), Some(NOBODY)).unwrap();
            }
        }
        set_mode(&db, db_mode);
        set_mode(&folder, folder_mode);
        Self { sandbox, folder, db, as_nobody }
    }

    fn run(&self, line: &str) -> Run {
        let mut command = Command::new(TRACKER);
        if self.as_nobody {
            command = Command::new(self.sandbox.path("tracker"));
            command.uid(NOBODY).gid(NOBODY);
        }
        command.args(words(line)).current_dir(self.sandbox.path(""));
        Run::of(command.env("TRACKER_DB", &self.db).env_remove("TRACKER_TOURNAMENT"))
    }

    /// Reports work, writes are refused, and they work again once they are allowed.
    fn assert_read_only(&self) {
        let before = std::fs::read(&self.db).unwrap();
        let standings = self.run("report standings --json").json();
        assert_eq!(brief(&standings["tables"][0]["rows"], &["team"]), "Lions, Tigers");
        assert_eq!(self.run("check --json").json()["events"], 1);
        for line in [&GOAL.replace("10", "20"), IMPORT, "fan upset Ana --by 1"] {
            assert_plain(&self.run(line), "is read-only");
        }
        assert!(std::fs::read(&self.db).unwrap() == before);

        set_mode(&self.folder, 0o755);
        set_mode(&self.db, 0o644);
        self.run("fan add Luc --team Tigers --json").json();
        assert_eq!(self.run("check --json").json()["fans"], 2);
        assert_eq!(files_in(&self.folder), ["cup.db"]);
    }
}

impl Drop for Shelf {
    fn drop(&mut self) {
        set_mode(&self.folder, 0o755);
    }
}

#[test]
fn a_read_only_database_in_a_read_only_folder_still_reports() {
    Shelf::new(0o555, 0o444).assert_read_only();
}

#[test]
fn a_read_only_database_in_a_writable_folder_still_reports() {
    Shelf::new(0o755, 0o444).assert_read_only();
}

#[test]
fn a_writable_database_in_a_read_only_folder_still_reports() {
    Shelf::new(0o555, 0o644).assert_read_only();
}

#[test]
fn an_unreadable_database_is_explained() {
    assert_plain(&Shelf::new(0o755, 0o000).run("report standings"), "cannot open the database");
}
