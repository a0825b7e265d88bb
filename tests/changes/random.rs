//! Random changes of every kind, undone in turn and out of turn.

use fastrand::Rng;

use crate::samples::{LINES, club, filled_in, newest};
use crate::support::Sandbox;
use crate::support::tables::{Reader, Tables};

const CHANGES: usize = 30;

fn seeds() -> std::ops::Range<u64> {
    0..crate::support::cases(4).into()
}

/// Makes one change, and returns its line. Whatever is not logged must have changed nothing.
fn change(sandbox: &Sandbox, rng: &mut Rng, before: &Tables) -> String {
    let last = newest(sandbox);
    loop {
        let line = LINES[rng.usize(..LINES.len())];
        let line = filled_in(sandbox, rng, line);
        let run = sandbox.run(&line);
        assert!(!run.stderr.contains("internal") && run.code != Some(101), "{line}: {run:?}");
        if newest(sandbox) > last {
            return line;
        }
        sandbox.snapshot().assert_same_as(before, &line);
    }
}

#[test]
fn undoing_one_by_one_gives_back_each_earlier_state_and_redoing_each_later_one() {
    for seed in seeds() {
        let (sandbox, mut rng) = (club(), Rng::with_seed(seed));
        let (mut states, mut lines) = (vec![sandbox.snapshot()], Vec::new());
        while lines.len() < CHANGES {
            lines.push(change(&sandbox, &mut rng, &states[lines.len()]));
            states.push(sandbox.snapshot());
            // A new change after an undo must not spoil the way further back.
            if rng.u8(..8) == 0 {
                sandbox.ok("undo");
                lines.pop();
                states.pop();
            }
        }
        let occasion = |step: usize| format!("seed {seed}, after {:#?}", &lines[..=step]);
        for step in (0..CHANGES).rev() {
            sandbox.ok("undo");
            sandbox.snapshot().assert_same_as(&states[step], &format!("undo, {}", occasion(step)));
        }
        for step in 0..CHANGES {
            sandbox.ok("redo");
            sandbox
                .snapshot()
                .assert_same_as(&states[step + 1], &format!("redo, {}", occasion(step)));
        }
        sandbox.refused("redo", &["nothing to redo"]);
    }
}

#[test]
fn an_older_change_is_undone_when_the_log_says_so_and_leaves_a_sound_database() {
    let mut out_of_turn = 0;
    for seed in seeds() {
        let (sandbox, mut rng) = (club(), Rng::with_seed(1000 + seed));
        let mut story = Vec::new();
        for _ in 0..CHANGES {
            story.push(change(&sandbox, &mut rng, &sandbox.snapshot()));
            let (log, before) = (sandbox.json("log --limit 8"), sandbox.snapshot());
            let entry = &log[rng.usize(1..8)];
            if entry["undone"] == true || rng.bool() {
                continue;
            }
            story.push(format!("undo {}", entry["id"]));
            let run = sandbox.run(story.last().unwrap());
            let occasion = format!("seed {seed}, {story:#?}, {entry}, {run:?}");
            assert_eq!(run.code == Some(0), entry["can_undo"] == true, "{occasion}");
            if run.code != Some(0) {
                sandbox.snapshot().assert_same_as(&before, &occasion);
                continue;
            }
            out_of_turn += 1;
            let dangling =
                Reader::of(&sandbox.db()).texts("SELECT `table` FROM pragma_foreign_key_check");
            assert!(dangling.is_empty(), "{dangling:?}, {occasion}");
            // Random results may contradict each other, which `check` also finds.
            let problems = sandbox.run("check").stdout;
            let is_damage = |word| problems.contains(word);
            assert!(
                problems.contains("Checked")
                    && !["happiness", "no stage", "rules"].into_iter().any(is_damage),
                "{problems}, {occasion}"
            );
            if rng.bool() {
                sandbox.ok("redo");
                story.push("redo".into());
                sandbox.snapshot().assert_same_as(&before, &occasion);
            }
        }
        // The newest can always be undone, whatever was taken from under it.
        while sandbox.json("log").as_array().unwrap().iter().any(|entry| entry["undone"] == false) {
            let run = sandbox.run("undo");
            assert_eq!(run.code, Some(0), "seed {seed}, {story:#?}, {run:?}");
        }
        assert_eq!(sandbox.json("check")["matches"], 0);
    }
    assert!(out_of_turn > 10, "{out_of_turn}");
}
