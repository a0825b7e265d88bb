use std::fs::{File, read_to_string};
use std::process::Command;

use serde_json::json;

use crate::support::{Run, Sandbox};
use crate::{lines, run};

const SCENARIO: &str = "1 1 1 3 2; 2 0 1 0 0 Ana; Knife LeftHand; Zed 0 0; Bow 2 1; M Ana Up; \
                        A Ana Zed Knife 0";

#[test]
fn a_dash_reads_standard_input() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(SCENARIO));
    let input = File::open(sandbox.path("in.txt")).unwrap();
    let piped = Run::of(Command::new(env!("CARGO_BIN_EXE_zombies")).arg("-").stdin(input));
    assert_eq!((piped.code, piped.stdout), (Some(0), run(SCENARIO, "").stdout));
}

#[test]
fn output_takes_the_log_and_a_failure_leaves_files_as_they_were() {
    let sandbox = Sandbox::new();
    sandbox.write("good.txt", lines(SCENARIO));
    sandbox.write("bad.txt", "1 2 3\n");
    sandbox.write("log.txt", "an older and much longer log\n".repeat(20));
    assert_eq!(sandbox.zombies("good.txt --output log.txt").stdout, "");
    for refused in ["bad.txt -o log.txt", "good.txt -o ./good.txt", "good.txt -o absent/log.txt"] {
        assert_eq!(sandbox.zombies(refused).code, Some(1), "{refused}");
    }
    assert_eq!(read_to_string(sandbox.path("log.txt")).unwrap(), run(SCENARIO, "").stdout);
    assert_eq!(read_to_string(sandbox.path("good.txt")).unwrap(), lines(SCENARIO));
}

#[test]
fn json_holds_the_state_and_every_instruction() {
    let expected = json!({
        "result": "R",
        "map_side": 3,
        "survivors": [{
            "name": "Ana", "life": 2, "experience": 0, "x": 0, "y": 0,
            "equipment": [{"name": "Knife", "wear": 1, "slot": "LeftHand"}]
        }],
        "zombies": [{"name": "Zed", "x": 0, "y": 0}],
        "items": [{"name": "Bow", "wear": 0, "x": 2, "y": 1}],
        "instructions": [{"line": 7, "instruction": "A Ana Zed Knife 0"}],
        "dropped": [{"line": 6, "instruction": "M Ana Up", "reason": "that is off the map"}],
        "warnings": []
    });
    assert_eq!(run(SCENARIO, "--json").json(), expected);
}

#[test]
fn the_map_and_the_reasons_stay_out_of_the_log() {
    let told = run(SCENARIO, "--map --explain");
    assert_eq!(told.stdout, run(SCENARIO, "").stdout);
    assert!(told.stderr.contains(" 0  *  .  .\n 1  .  .  i\n 2  .  .  .\n"), "{}", told.stderr);
    assert!(told.stderr.ends_with("0 0: Ana (S), Zed (Z)\n2 1: Bow (i)\n"), "{}", told.stderr);
}

#[test]
fn a_vast_map_is_played_but_not_drawn() {
    for side in [1_000_000_000, u64::MAX] {
        let edge = side - 1;
        let state = format!("1 0 1 0 0 Ana; Bow LeftHand; Zed {edge} {edge}");
        let run = run(&format!("1 1 0 {side} 2; {state}; M Zed Right; A Ana Zed Bow 1"), "--map");
        assert_eq!(run.stdout, lines(&format!("1 1 0 {side} 0; {state}; R")));
        assert!(run.stderr.contains("too large to draw"));
    }
}
