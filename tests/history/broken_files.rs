//! A broken file is refused with its name, the line and the fix, and nothing is stored.

use crate::assert_mentions;
use crate::support::Sandbox;

const GOOD_MATCH: &str = r#"{"teams": {"home": "A", "away": "B"}}"#;

/// Whether an error gives this place, as `file:3` or `file, line 3`.
fn points_at(error: &str, file: &str, line: usize) -> bool {
    error.contains(&format!("{file}:{line}:")) || error.contains(&format!("{file}, line {line}"))
}

#[test]
fn broken_rule_files() {
    let sandbox = Sandbox::after(&["tournament add cup"]);
    sandbox.write("match.json", GOOD_MATCH);
    let before = sandbox.json("rules list");
    let factor = r#"type: "particular", event: "score", value_factor: 2"#;
    for (fault, mentions) in [
        (format!(r#"{factor}, "condition": {{"distance" "+25m"}}"#), &["colon"][..]),
        (format!(r#"{factor}, condition: {{distanse: "+25m"}}"#), &["faulty", "distance"]),
        (format!(r#"{factor}, condition: {{distance: "+25yd"}}"#), &["faulty", "metres"]),
        (format!("{factor}, condition: {{at_least: 2}}"), &["faulty", "side rule"]),
        (format!("{factor}, points: 1"), &["faulty", "match rule"]),
        (r#"type: "singel", event: "score", bonus_points: 1"#.into(), &["faulty", "single"]),
        (r#"type: "single", event: "pk_saev", bonus_points: 1"#.into(), &["faulty", "pk_save"]),
        (r#"type: "match", event: "win", points: 4"#.into(), &["faulty", "2 in \"sound\""]),
    ] {
        let sound = r#"{name: "sound", type: "match", event: "win", points: 2}"#;
        sandbox.write("bad.json", format!("[\n{sound},\n{{name: \"faulty\", {fault}}}\n]"));
        for run in [
            sandbox.run("rules add mine bad.json"),
            sandbox.run("rules check bad.json"),
            sandbox.fifa_review("--rules bad.json --match match.json"),
        ] {
            assert_eq!((run.code, run.stdout.as_str()), (Some(1), ""), "{fault}");
            assert!(points_at(&run.stderr, "bad.json", 3), "{}", run.stderr);
            assert_mentions(&run.stderr, mentions);
            assert_mentions(&run.stderr, &["hint:"]);
        }
    }
    assert_eq!(sandbox.json("rules list"), before);
}

#[test]
fn broken_match_files() {
    let sandbox = Sandbox::after(&["tournament add cup"]);
    let stored = || ["tournament list", "team list"].map(|line| sandbox.json(line));
    let before = stored();
    for (fault, mention) in [
        (r#""home_events": [{"event": "scor", "time": 3}]"#, "score"),
        (r#""home_events": [{"event": "score", "time": "30+2"}]"#, "45"),
        (r#""home_events": [{"event": "score"}]"#, "time"),
        (r#""home_evnts": []"#, "home_events"),
        (r#""score": [0, 0], "home_events": [{"event": "score", "time": 3}]"#, "correct the score"),
        (r#""score" [1, 0]"#, "colon"),
    ] {
        let teams = r#""teams": {"home": "C", "away": "D"}"#;
        sandbox.write("bad.json", format!("[\n{GOOD_MATCH},\n{{{teams}, {fault}}}\n]"));
        for run in
            [sandbox.run("import bad.json -t other"), sandbox.fifa_review("--match bad.json")]
        {
            assert_eq!((run.code, run.stdout.as_str()), (Some(1), ""), "{fault}");
            assert!(points_at(&run.stderr, "bad.json", 3), "{}", run.stderr);
            assert_mentions(&run.stderr, &[mention, "hint:"]);
        }
    }
    assert_eq!(stored(), before);
}
