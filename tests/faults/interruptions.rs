//! Writers that are killed, and readers that arrive in the middle of a write.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::support::{Sandbox, brief};
use crate::{IMPORT, ROWS, cup, imported};

pub fn start(sandbox: &Sandbox, line: &str) -> Child {
    sandbox.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Used only to spread the kills over a run, however fast the machine.
pub fn duration_of(sandbox: &Sandbox, line: &str) -> Duration {
    let began = Instant::now();
    sandbox.ok(line);
    began.elapsed()
}

/// Waits until the child has the database open with this much in its log, or has finished.
pub fn await_log(sandbox: &Sandbox, child: &mut Child, bytes: u64) {
    let log = sandbox.path("tracker.db-wal");
    while !log.metadata().is_ok_and(|log| log.len() >= bytes) && child.try_wait().unwrap().is_none()
    {
        sleep(Duration::from_micros(50));
    }
}

/// Whether the child had finished, and so acknowledged its work, before the kill.
pub fn survives_kill(mut child: Child) -> bool {
    child.kill().unwrap();
    let status = child.wait().unwrap();
    assert!(status.success() || status.signal() == Some(9), "{status}");
    status.success()
}

#[test]
fn a_killed_import_stores_all_or_nothing() {
    let sandbox = cup();
    let before = std::fs::read(sandbox.db()).unwrap();
    let whole_run = duration_of(&sandbox, IMPORT);
    let through_the_work = (0..10).map(|tenths| (0, whole_run * tenths / 10));
    let through_the_commit = (0..6).map(|step| (1 + step * 50_000, Duration::ZERO));
    let mut undone = 0;
    for (log_bytes, delay) in through_the_work.chain(through_the_commit) {
        assert!(!sandbox.path("tracker.db-wal").exists());
        sandbox.write("tracker.db", &before);
        let mut child = start(&sandbox, IMPORT);
        await_log(&sandbox, &mut child, log_bytes);
        sleep(delay);
        let acknowledged = survives_kill(child);
        if !imported(&sandbox) {
            assert!(!acknowledged);
            undone += 1;
            if undone == 1 {
                sandbox.ok(IMPORT);
                assert!(imported(&sandbox));
            }
        }
    }
    assert!(undone > 0, "no kill landed while the import had the database open");
}

#[test]
fn every_acknowledged_goal_outlives_the_kills() {
    let sandbox = cup();
    let goal = |minute: u32| format!("goal add --player Ruiz --match 1 --minute {minute}");
    let whole_run = duration_of(&sandbox, &goal(11));
    let (mut kept, mut killed) = (vec![10, 11], 0);
    for step in 0..36 {
        let minute = 12 + 2 * step;
        let mut child = start(&sandbox, &goal(minute));
        // Two in three are killed during the work, and the rest as the commit begins.
        if step % 3 == 2 {
            await_log(&sandbox, &mut child, 1);
        } else {
            await_log(&sandbox, &mut child, 0);
            sleep(whole_run * step / 36);
        }
        if survives_kill(child) {
            kept.push(minute);
        } else {
            killed += 1;
        }
        // The next writer meets whatever the kill left behind.
        sandbox.ok(&goal(minute + 1));
        kept.push(minute + 1);
    }
    assert!(killed > 0, "no kill landed while a goal was being stored");

    let minutes = brief(&sandbox.json("goal list"), &["minute"]);
    let stored: Vec<u32> = minutes.split(", ").map(|minute| minute.parse().unwrap()).collect();
    assert!(kept.iter().all(|minute| stored.contains(minute)), "{kept:?} but {stored:?}");
    assert!(stored.is_sorted_by(|earlier, later| earlier < later), "{stored:?}");
    assert_eq!(sandbox.json("match list")[0]["home_goals"], stored.len());
    assert_eq!(sandbox.json("fan show Ana")["happiness"], stored.len());
    assert_eq!(sandbox.json("check")["ok"], true);
}

#[test]
fn a_kill_while_the_database_is_created_does_not_spoil_it() {
    let whole_run = duration_of(&Sandbox::new(), "tournament add cup");
    let mut killed = 0;
    for step in 0..16 {
        let sandbox = Sandbox::new();
        let mut child = start(&sandbox, "tournament add cup");
        while !sandbox.db().exists() && child.try_wait().unwrap().is_none() {
            sleep(Duration::from_micros(50));
        }
        sleep(whole_run * step / 16);
        killed += u32::from(!survives_kill(child));
        sandbox.ok("fan add Ana --team Lions");
        assert_eq!(sandbox.json("check")["fans"], 1);
    }
    assert!(killed > 0, "no kill landed after the file had appeared");
}

#[test]
fn reports_during_an_import_see_all_of_it_or_none() {
    let sandbox = cup();
    let list = || brief(&sandbox.json("tournament list"), &["slug", "matches", "goals"]);
    let mut child = start(&sandbox, IMPORT);
    await_log(&sandbox, &mut child, 0);
    let mut seen = Vec::new();
    while child.try_wait().unwrap().is_none() {
        seen.push(list());
    }
    assert!(child.wait().unwrap().success());
    assert!(!seen.is_empty(), "no report began during the import");
    let all = list();
    assert!(all.contains(&format!("big {ROWS} {}", 3 * ROWS)), "{all}");
    let mut after_the_commit = seen.iter().skip_while(|list| *list == "cup 1 1");
    assert!(after_the_commit.all(|list| *list == all), "{seen:?}");
}

#[test]
fn a_killed_undo_or_redo_leaves_one_state_or_the_other() {
    let sandbox = cup();
    sandbox.ok(IMPORT);
    let with_it = sandbox.snapshot();
    sandbox.ok("tournament remove big --yes");
    let without_it = sandbox.snapshot();
    for (line, [from, to]) in [("undo", [&without_it, &with_it]), ("redo", [&with_it, &without_it])]
    {
        let before = std::fs::read(sandbox.db()).unwrap();
        let whole_run = duration_of(&sandbox, line);
        let through_the_work = (0..6).map(|sixths| (0, whole_run * sixths / 6));
        let through_the_commit = (0..4).map(|step| (1 + step * 100_000, Duration::ZERO));
        let mut cut_short = 0;
        for (log_bytes, delay) in through_the_work.chain(through_the_commit) {
            sandbox.write("tracker.db", &before);
            let mut child = start(&sandbox, line);
            await_log(&sandbox, &mut child, log_bytes);
            sleep(delay);
            let acknowledged = survives_kill(child);
            // The log must agree with the rows.
            if sandbox.json("log")[0]["undone"] != (line == "undo") {
                assert!(!acknowledged);
                sandbox.snapshot().assert_same_as(from, line);
                cut_short += 1;
                sandbox.ok(line);
            }
            sandbox.snapshot().assert_same_as(to, line);
        }
        assert!(cut_short > 0, "no kill landed during the {line}");
    }
}
