use crate::support::Sandbox;
use crate::{drawn, table};

const GOAL: &str = "goal add --player Tan --team A --against B";

fn short_cup() -> Sandbox {
    let cup = drawn(2, "");
    cup.ok("tournament plan cup --halves 2x12");
    cup
}

#[test]
fn the_clock_the_rules_and_the_fans_follow_the_halves() {
    let cup = short_cup();
    cup.ok("fan add Ana --team A");
    for minute in ["12+1", "20", "24+3"] {
        assert!(!cup.ok(&format!("{GOAL} --minute {minute}")).stderr.contains("warning"));
    }
    assert_eq!(cup.json("fan show Ana")["happiness"], 1 + 1 + 4);
    for (condition, bonus) in [
        (r#""period": "first_half""#, 1),
        (r#""period": "second_half""#, 2),
        (r#""after_time": "90 +0""#, 1),
    ] {
        let rule = format!(
            r#"[{{"type": "single", "event": "score", "bonus_points": 1, "condition": {{{condition}}}}}]"#
        );
        cup.write("rules.json", rule);
        cup.ok("tournament edit cup --rules rules.json");
        assert_eq!(table(&cup, &["bonus_points"]), format!("{bonus}, 0"), "{condition}");
    }
    for minute in ["45+1", "13+1", "60"] {
        assert_eq!(cup.run(&format!("{GOAL} --minute {minute}")).code, Some(2), "{minute}");
    }
    cup.refused("tournament edit cup --match-minutes 40", &["Tan 12+1'", "no added time"]);
    cup.ok("check");
}

#[test]
fn files_are_read_by_the_halves_of_their_tournament() {
    let (short, usual) = (short_cup(), drawn(2, ""));
    for cup in [&short, &usual] {
        cup.write("goals.csv", "player,team,against,minute\nTan,A,B,12+1\n");
    }
    short.ok("import goals.csv");
    usual.refused("import goals.csv", &["goals.csv, line 2", "no added time at minute 12"]);
    usual.write("cup.json", short.ok("export").stdout);
    usual.ok("import cup.json -t other");
    assert_eq!(usual.json("goal list -t other")[0]["added"], 1);
}

#[test]
fn changing_the_halves_plays_the_goals_to_the_fans_again() {
    let cup = short_cup();
    cup.ok("fan add Ana --team A");
    cup.ok(&format!("{GOAL} --minute 24+3"));
    cup.ok("tournament edit cup --match-minutes 48");
    assert_eq!(cup.json("fan show Ana")["happiness"], 1);
    cup.ok("check");
}
