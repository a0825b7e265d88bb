//! The `zombies` binary. Scenarios are written on one line here, with `; ` for each line end.

mod attacks;
mod carrying;
mod options;
mod reading;
#[path = "../support/mod.rs"]
mod support;

use support::{Run, Sandbox};

fn lines(text: &str) -> String {
    text.replace("; ", "\n") + "\n"
}

fn run(scenario: &str, flags: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("scenario.txt", lines(scenario));
    sandbox.zombies(&format!("scenario.txt {flags}"))
}

/// Plays on a map of side 5, with counts that are left wrong. Gives the log less its first line.
#[track_caller]
fn play_with(flags: &str, scenario: &str) -> String {
    let run = run(&format!("0 0 0 5 0; {scenario}"), flags);
    assert_eq!(run.code, Some(0), "{run:#?}");
    run.stdout.lines().skip(1).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn play(scenario: &str) -> String {
    play_with("", scenario)
}

/// The last instruction leaves the log as it was without it, and `--explain` gives this reason.
#[track_caller]
fn has_no_effect_with(flags: &str, before: &str, instruction: &str, reason: &str) {
    let scenario = format!("{before}; {instruction}");
    assert_eq!(play_with(flags, &scenario), play_with(flags, before));
    let said = run(&format!("0 0 0 5 0; {scenario}"), &format!("{flags} --explain")).stderr;
    let line = scenario.split("; ").count() + 1;
    let expected = format!("line {line}: `{instruction}` had no effect: {reason}\n");
    assert!(said.ends_with(&expected), "no {expected:?} in {said}");
}

#[track_caller]
fn has_no_effect(before: &str, instruction: &str, reason: &str) {
    has_no_effect_with("", before, instruction, reason);
}

#[test]
fn survivors_and_zombies_move_one_cell() {
    for (direction, to) in [("Up", "2 1"), ("Down", "2 3"), ("Left", "1 2"), ("Right", "3 2")] {
        let moves = format!("M Ana {direction}; M Zed {direction}");
        assert_eq!(
            play(&format!("1 0 0 2 2 Ana; Zed 2 2; {moves}")),
            format!("1 0 0 {to} Ana; Zed {to}; {moves}; R")
        );
    }
}

#[test]
fn nobody_leaves_the_map() {
    for step in ["M Ana Up", "M Ana Left", "M Zed Down", "M Zed Right"] {
        has_no_effect("1 0 0 0 0 Ana; Zed 4 4", step, "that is off the map");
    }
}

#[test]
fn an_instruction_about_a_stranger_has_no_effect() {
    for step in ["M Cy Up", "P Cy Bow LeftHand", "A Zed Cy Bite 1", "A Ana Cy Knife 1"] {
        has_no_effect("1 0 1 1 1 Ana; Knife LeftHand; Zed 1 1", step, "nobody is called Cy");
    }
}

#[test]
fn the_log_counts_itself() {
    let scenario = "9 9 9 4 9; 1 7 0 0 0 Ana; Knife Backpack; 3 0 5 0 0 Bo; Machete LeftHand; \
                    Zed 0 0; Yag 0 0; A Zed Ana Bite 1; A Bo Zed Machete 1; M Bo Up; \
                    R Bo Machete Floor";
    let log = "2 1 1 4 3; 0 7 1 0 0 Ana; Knife Backpack; 3 1 0 0 0 Bo; Yag 0 0; Machete 0 0; \
               A Zed Ana Bite 1; A Bo Zed Machete 1; R Bo Machete Floor; R";
    assert_eq!(run(scenario, "").stdout, lines(log));
}
