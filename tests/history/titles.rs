//! What-ifs that are followed to the final.

use serde_json::{Value, json};

use crate::support::{Sandbox, brief, data};
use crate::{assert_mentions, cup, results, world_cups};

const TITLE: &[&str] = &["champion", "verdict", "winner", "out_at"];

fn summary(report: &Value) -> String {
    let sentences = report["summary"].as_array().unwrap().iter();
    sentences.map(|sentence| sentence.as_str().unwrap()).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn expect(sandbox: &Sandbox, args: &str, title: &str, phrases: &[&str]) -> Value {
    let report = sandbox.json(&format!("rules apply {args}"));
    assert_eq!(brief(&report["titles"], TITLE), title, "{args}");
    assert_mentions(&summary(&report), phrases);
    report
}

#[test]
#[ignore = "needs the public data"]
fn the_official_rules_leave_every_title_where_it_is() {
    let report = world_cups().json("rules apply official --all");
    assert_eq!(brief(&report["titles"], &["verdict"]), ["stands"; 31].join(", "));
    assert_eq!(report["replay"], json!([]));
}

#[test]
#[ignore = "needs the public data"]
fn rules_about_goals_are_followed_through_history() {
    let sandbox = world_cups();
    expect(
        &sandbox,
        "no-penalties -t wc-1978",
        "Argentina out null group stage",
        &["France would have gone through"],
    );
    expect(
        &sandbox,
        "no-penalties -t wc-2022",
        "Argentina out null quarter-finals",
        &["beaten Argentina 2-1"],
    );

    sandbox.write(
        "early.json",
        r#"[{type: "special", event: "score", condition: {after_time: "80"}, value_factor: 0}]"#,
    );
    let level = "Czechoslovakia and Switzerland would have been level at 2-2 in the quarter-finals";
    let report = expect(&sandbox, "early.json -t wc-1934", "Italy open null null", &[level]);
    assert!(report["champions"].as_array().unwrap().iter().all(|change| change["after"].is_null()));
    let play_off = "Brazil and Uruguay would have finished level in the final round, and a play-off would have been needed";
    expect(&sandbox, "early.json -t wc-1950", "Uruguay open null null", &[play_off]);

    for (year, champion, tie) in [
        (1970, "Brazil", "West Germany would have beaten Italy"),
        (1982, "Italy", "France would have beaten West Germany"),
        (1994, "Brazil", "Romania would have beaten Sweden"),
        (2022, "Argentina", "Brazil would have beaten Croatia"),
    ] {
        expect(
            &sandbox,
            &format!("golden-goal -t wc-{year}"),
            &format!("{champion} open null null"),
            &[tie],
        );
    }
    expect(&sandbox, "no-added-time -t wc-1982", "Italy stands Italy null", &["data is missing"]);
    expect(
        &sandbox,
        "quick-double-goal -t wc-2022",
        "Argentina changes France null",
        &["instead of Argentina"],
    );
}

#[test]
#[ignore = "needs the public data"]
fn rules_about_tables_are_followed_through_history() {
    let sandbox = world_cups();
    let story = "With two points for a win, New Zealand would have gone through instead of Slovakia, to meet the Netherlands. \
                 Spain would still have reached the final.";
    let report = expect(
        &sandbox,
        "two-points -t wc-2010 --odds --runs 2000",
        "Spain open null null",
        &[story],
    );
    assert_eq!(
        brief(&json!([report["replay"][0]]), &["home", "away", "played"]),
        "Netherlands New Zealand false"
    );
    assert_eq!(
        brief(&report["titles"][0]["odds"], &["team"]),
        "Spain, Brazil, Uruguay, New Zealand"
    );

    for (year, group, order) in [
        (2018, "H", "Colombia 1, Japan 2, Senegal 3, Poland 4"),
        (1958, "4", "Brazil 1, Soviet Union 2, England 3, Austria 4"),
    ] {
        let report = sandbox.json(&format!(
            "report standings -t wc-{year} --group {group} --rules head-to-head-first"
        ));
        assert_eq!(brief(&report["tables"][0]["rows"], &["team", "position"]), order);
    }
    let report = expect(
        &sandbox,
        "three-points -t wc-2026",
        "Spain stands Spain null",
        &["nothing would have changed"],
    );
    assert!(!summary(&report).contains("missing"));
    let gijon = "official -t wc-1982 --suppose 'West Germany 3-0 Austria'";
    expect(
        &sandbox,
        gijon,
        "Italy open null null",
        &["Algeria would have gone through instead of Austria"],
    );
}

#[test]
#[ignore = "needs the public data"]
fn without_away_goals_barcelona_are_level_with_chelsea() {
    let sandbox = Sandbox::after(&[&format!("import '{}'", data("european-cup/2008-09"))]);
    expect(
        &sandbox,
        "no-away-goals --all",
        "FC Barcelona open null null",
        &["level at 1-1 on aggregate in the semi-finals"],
    );
}

/// A beat B in the final, after C led A in extra time and lost.
fn four_team_cup() -> Sandbox {
    let goal = |time: u8| json!({"event": "score", "time": time});
    cup(
        0,
        &[
            json!({"teams": {"home": "A", "away": "C"}, "stage": "semi-final", "home_events": [goal(100), goal(110)], "away_events": [goal(95)]}),
            json!({"teams": {"home": "B", "away": "D"}, "stage": "semi-final", "score": "1-0", "extra_time": false}),
            json!({"teams": {"home": "A", "away": "B"}, "stage": "final", "score": "1-0", "extra_time": false}),
        ],
    )
}

#[test]
fn each_verdict_follows_from_the_matches_that_were_played() {
    let sandbox = four_team_cup();
    expect(&sandbox, "two-points -t cup", "A stands A null", &["nothing to apply to", "no table"]);
    expect(
        &sandbox,
        "golden-goal -t cup",
        "A out null semi-finals",
        &["C would have beaten A 1-0"],
    );
    expect(&sandbox, "no-extra-time -t cup", "A open null null", &["level at 0-0"]);
    expect(&sandbox, "official -t cup --suppose 'B 2-0 A'", "A changes B null", &["instead of A"]);
}

#[test]
fn a_supposed_result_plays_a_match_that_never_was_and_stores_nothing() {
    let sandbox = four_team_cup();
    let before = std::fs::read(sandbox.db()).unwrap();
    expect(
        &sandbox,
        "golden-goal -t cup --suppose 'C 3-0 B'",
        "A changes C null",
        &["C would have won"],
    );
    sandbox.refused("report bracket -t cup --suppose 'A 1-0 Zebras'", &["Zebras"]);
    assert!(std::fs::read(sandbox.db()).unwrap() == before, "the database changed");
}

#[test]
fn a_league_title_changes_hands() {
    let games =
        "A 9-0 B, A 1-0 C, A 0-2 D, A 0-1 E, B 0-0 D, C 0-0 D, B 1-1 C, B 0-0 E, C 0-0 E, D 0-0 E";
    let sandbox = cup(0, &results(games));
    // Until its rules are known, the tie at the top gives it no champion.
    expect(&sandbox, "two-points -t cup", "", &["D would have topped the league instead of A"]);
    sandbox.ok("tournament edit cup --rules standard");
    expect(
        &sandbox,
        "two-points -t cup",
        "A changes D null",
        &["D would have won the title instead of A"],
    );
}

#[test]
fn a_bracket_that_changes_where_it_is_not_stored_leaves_the_title_open() {
    let phrases = ["Mexico would have gone through", "Too few matches are stored"];
    expect(
        &crate::samples::samples(),
        "long-range-double -t 2022 --odds",
        "Argentina open null null",
        &phrases,
    );
}
