//! Goals that are added to the extra time of a tournament that had the golden goal.

use super::goals::outcome;
use super::*;

#[test]
#[ignore = "needs the public data"]
fn a_goal_of_extra_time_ends_the_match_where_the_golden_goal_was_in_force() {
    let sandbox = world_cups();
    let paraguay = "-t 1998 --allow 'Paraguay 100 v France'";
    assert_eq!(outcome(&sandbox, paraguay), "0-1 after extra time; out null");
    sandbox.write("full.json", r#"{"knockout": {"extra_time": "full"}}"#);
    assert_eq!(
        outcome(&sandbox, &format!("full.json {paraguay}")),
        "1-1 after extra time; open null"
    );
    assert_eq!(
        outcome(&sandbox, "-t 2010 --allow 'Netherlands 100 v Spain'"),
        "1-1 after extra time; open null"
    );
    assert_eq!(
        outcome(&sandbox, "-t wwc-2003 --allow 'Sweden 92 v Germany'"),
        "1-2 after extra time; changes Sweden"
    );

    let late = "-t 1998 --allow 'Paraguay 118 v France'";
    sandbox.refused(&format!("rules apply {late}"), &["ended with a golden goal in minute 114"]);
    sandbox.refused(
        "rules apply -t 1998 --allow 'Italy 95 v France' --allow 'France 99 v Italy'",
        &["would have ended with a golden goal in minute 95"],
    );
    assert_eq!(
        outcome(&sandbox, &format!("{late} --disallow Blanc")),
        "0-1 after extra time; out null"
    );

    let spain =
        sandbox.json("rules apply -t 2002 --allow 'Spain 92 v South Korea' --odds --runs 50");
    assert_eq!(spain["from_then"], json!([]));
    assert_mentions(&spain["summary"].to_string(), &["a golden goal would have ended the match"]);
    assert_mentions(&summary_of(&sandbox, "golden-goal -t 1998"), &["really had those rules"]);
}

#[test]
#[ignore = "needs the public data"]
fn a_golden_goal_needs_no_minutes_on_record() {
    let sandbox =
        Sandbox::after(&[&format!("import '{}'", data("football-txt/euro/1996--england"))]);
    let asked = "-t euro-1996 --allow 'Czech Republic 93 v Germany @ final'";
    assert_eq!(outcome(&sandbox, asked), "1-2 after extra time; changes Czech Republic");
    assert_eq!(sandbox.ok("report bracket -t euro-1996").stderr, "");
}
