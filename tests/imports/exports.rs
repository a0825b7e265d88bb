//! An export, imported into an empty database, gives the same reports.

use serde_json::Value;

use crate::support::Sandbox;
use crate::{assert_changed_nothing, public};

fn strip_ids(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|key, _| key != "id" && key != "match");
            fields.values_mut().for_each(strip_ids);
        }
        Value::Array(items) => items.iter_mut().for_each(strip_ids),
        _ => {}
    }
}

#[track_caller]
fn assert_round_trips(original: &Sandbox, slug: &str) {
    let export = original.ok(&format!("export -t {slug}")).stdout;
    let copy = Sandbox::new();
    copy.write("export.json", &export);
    copy.ok("import export.json");
    for report in [
        "match list",
        "goal list",
        "card list",
        "report standings",
        "report top-scorers",
        "report discipline",
        "report bracket",
        "rules apply keeper-goal-double",
        "rules apply penalty-save-bonus",
        "rules apply long-range-double",
    ] {
        let [mut before, mut after] =
            [original, &copy].map(|sandbox| sandbox.json(&format!("{report} -t {slug}")));
        strip_ids(&mut before);
        strip_ids(&mut after);
        assert_eq!(after, before, "{report} -t {slug}");
    }
    assert_eq!(copy.ok(&format!("export -t {slug}")).stdout, export);

    original.write("export.json", &export);
    assert_changed_nothing(&original.json("import export.json"));
}

#[test]
fn a_cup_with_its_own_rules_deductions_lots_and_an_awarded_match() {
    let sandbox = Sandbox::new();
    sandbox
        .write("five.json", r#"[{"name": "win", "type": "match", "event": "win", "points": 5}]"#);
    for line in [
        "rules add five five.json",
        "tournament add cup --name 'Copa Ñandú' --rules five --advance 2",
        "match add Lions Bears --group A --date 2020-05-01",
        "goal add --player Ana --team Lions --against Bears --minute 45+2 --distance 27.5m",
        "goal add --player Bo --team Bears --against Lions --minute 60 --own-goal",
        "card add --player Bo --team Bears --against Lions --minute 61 --red",
        "save add --team Bears --against Lions --minute 70",
        "match finish 1",
        "match add Owls Foxes --group B --score 1-1",
        "match add Bears Wolves --group A",
        "match award 3 --score 3-0",
        "match add Lions Wolves --group A",
        "match add Lions Owls --stage final --score 0-0",
        "match finish 5 --shootout 4-2",
        "match add Bears Foxes --stage 'third place'",
        "goal add --player Bo --team Bears --against Foxes --minute 5 --penalty",
        "tournament deduct cup --team Bears --points 2 --reason 'late again'",
        "tournament deduct cup --team Bears --points 2 --reason 'late again'",
        "tournament lots cup --order Owls,Foxes",
    ] {
        sandbox.ok(line);
    }
    assert_round_trips(&sandbox, "cup");
}

#[test]
fn the_samples() {
    let sandbox = Sandbox::after(&["import samples"]);
    assert_round_trips(&sandbox, "wc-1950");
    assert_round_trips(&sandbox, "wc-2022");
}

#[test]
#[ignore = "needs the public data"]
fn world_cups_with_replays_play_offs_lots_and_best_thirds() {
    let import = format!("import worldcups --from {}", public(""));
    let sandbox = Sandbox::after(&["import samples", &import]);
    for slug in ["wc-1934", "wc-1954", "wc-1990", "wc-2022", "wc-2026"] {
        assert_round_trips(&sandbox, slug);
    }
}

/// A match file in which each goal has this note. Each match is on a line of its own, from the second.
fn with_notes(matches: usize, goals: usize, note: &str) -> String {
    let goal = format!(r#"{{"event": "score", "time": 10, "obs": "{note}"}}"#);
    let goals = vec![goal; goals].join(",");
    let one = |n| {
        format!(r#"{{"teams": {{"home": "Elm", "away": "Oak {n}"}}, "home_events": [{goals}]}}"#)
    };
    format!("[\n{}\n]", (0..matches).map(one).collect::<Vec<_>>().join(",\n"))
}

#[test]
fn a_match_file_that_is_read_a_match_at_a_time_keeps_its_line_numbers() {
    let (sandbox, file) = (Sandbox::new(), with_notes(60, 20, &"n".repeat(2000)));
    for (slip, mentions) in [
        (r#""Oak 40", "guest": 1}"#, ["line 42", "unknown key"]),
        (r#""Oak 40"]"#, ["line 42", "hint:"]),
    ] {
        sandbox.write("cup.json", file.replace(r#""Oak 40"}"#, slip));
        sandbox.refused("import cup.json -t cup", &mentions);
    }
    sandbox.write("cup.json", file);
    assert_eq!(sandbox.json("import cup.json -t cup")["added"]["goals"], 1200);
}

#[test]
#[ignore = "takes half a minute unoptimised"]
fn an_export_past_the_limit_for_json_imports_again() {
    let (original, copy) = (Sandbox::new(), Sandbox::new());
    let note = "\u{1f3c6}".repeat(2000);
    original.write("cup.json", with_notes(700, 13, &note));
    original.ok("import cup.json -t cup");
    let export = original.ok("export -t cup").stdout;
    assert!(export.len() > 64 << 20);
    copy.write("saved", export);
    assert_eq!(copy.json("import saved")["added"]["goals"], 9100);
}

#[test]
fn an_export_that_could_not_be_read_is_not_written() {
    // Written plainly, the brackets of these notes count as more objects than one match may have.
    let sandbox = Sandbox::new();
    sandbox.write("cup.json", with_notes(1, 501, &r"\u007b".repeat(2000)));
    sandbox.ok("import cup.json -t cup");
    sandbox.refused("export -t cup", &["could not be imported again", "backup"]);
}
