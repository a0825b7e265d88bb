//! What-ifs about one goal, or one player.

use super::*;
use crate::samples::samples;
use crate::support::cases;

fn scored(list: &str) -> Value {
    let goal = |text: &str| {
        let (player, time) = text.trim().split_once(' ').unwrap();
        json!({"event": "score", "time": time, "player": player})
    };
    list.split(',').filter(|text| !text.is_empty()).map(goal).collect()
}

/// Each side's goals are written as `Ana 10, Bea 95`.
pub fn game(teams: [&str; 2], stage: &str, goals: [&str; 2]) -> Value {
    json!({
        "teams": {"home": teams[0], "away": teams[1]}, "stage": stage,
        "home_events": scored(goals[0]), "away_events": scored(goals[1]),
    })
}

pub fn with(mut game: Value, key: &str, value: Value) -> Value {
    game[key] = value;
    game
}

/// The new scores, and the verdict on the title with its winner.
pub fn outcome(sandbox: &Sandbox, args: &str) -> String {
    let report = sandbox.json(&format!("rules apply {args}"));
    format!(
        "{}; {}",
        brief(&report["amended"], &["score_after"]),
        brief(&report["titles"], &["verdict", "winner"])
    )
}

#[test]
fn extra_time_and_shoot_outs_are_used_only_where_they_took_place() {
    let played = game(["A", "B"], "final", ["Ana 10, Amy 100", "Bea 80, Bo 115"]);
    let long = cup(0, &[with(played, "shootout", json!([3, 4]))]);
    for (asked, expected) in [
        ("--disallow Bea", "1-0; changes A"),
        ("--disallow 'Bo 115'", "2-1 after extra time; changes A"),
        ("--disallow Ana --disallow Bea", "1-1 after extra time, penalties; stands B"),
        ("--allow 'A 90+2'", "2-1; changes A"),
        ("--allow 'B 119 v A'", "2-3 after extra time; stands B"),
    ] {
        assert_eq!(outcome(&long, &format!("-t cup {asked}")), expected, "{asked}");
    }
    let short = cup(0, &[game(["A", "B"], "final", ["Ana 10", ""])]);
    assert_eq!(outcome(&short, "-t cup --without-player Ana"), "0-0; open null");
    short.refused("rules apply -t cup --allow 'B 100'", &["had no extra time", "90+2"]);
}

#[test]
fn a_goal_of_the_first_leg_can_make_the_extra_time_of_the_second_needless() {
    let legs = [
        with(game(["A", "B"], "final", ["Ana 10", ""]), "leg", json!("1")),
        with(game(["B", "A"], "final", ["Bea 20", "Amy 100, Amy 110"]), "leg", json!("2")),
    ];
    assert_eq!(outcome(&cup(0, &legs), "-t cup --disallow Ana"), "0-0; changes B");
}

#[test]
fn a_goal_that_is_not_clear_is_refused_with_those_that_fit() {
    let sandbox = samples();
    for (asked, mentions) in [
        ("--disallow Messi", &["fits", "Lionel Messi 23' v France"][..]),
        ("--disallow 'Messi 24'", &["no such goal", "Lionel Messi 108'"]),
        ("--disallow 'Mesi 23'", &["no goal by \"Mesi\"", "did you mean \"Messi\""]),
        ("--disallow 99999", &["has the id 99999"]),
        ("--allow 'Argentina 5'", &["name the opponents"]),
        ("--allow 'France 5 v Poland'", &["no such match"]),
        ("--without-player Ochoa", &["no goal by"]),
    ] {
        sandbox.refused(&format!("rules apply -t 2022 {asked}"), mentions);
    }
    for asked in [
        "",
        "--disallow 'Messi 23' --disallow 'Messi 23 v France'",
        "--suppose 'Argentina 1-0 France' --suppose 'France 2-0 Argentina'",
        "--suppose 'Argentina 1-0 France' --disallow 'Messi 23'",
    ] {
        assert_eq!(sandbox.run(&format!("rules apply -t 2022 {asked}")).code, Some(2), "{asked}");
    }
}

#[test]
fn goals_combine_with_rules_go_wherever_a_result_does_and_store_nothing() {
    let sandbox = samples();
    let before = std::fs::read(sandbox.db()).unwrap();
    let asked = "-t 2022 --disallow 'Salem Al-Dawsari v Mexico' --allow 'Mexico 80 v Poland'";
    let report = sandbox.json(&format!("rules apply two-points {asked}"));
    assert_mentions(
        report["summary"][0].as_str().unwrap(),
        &[
            "With two points for a win, without Salem Al-Dawsari's goal in minute 90+5",
            "the rest of each match as it was played",
        ],
    );
    assert_eq!(
        table(&sandbox, asked, &["team", "points"]),
        "Argentina 6, Mexico 6, Poland 3, Saudi Arabia 3"
    );
    assert_eq!(sandbox.json(&format!("report needs {asked} --team Mexico"))[0]["fate"], "through");
    assert_eq!(
        sandbox.json("report bracket -t 2022 --disallow 'Mbappe 118'")[0]["rounds"][3]["ties"][0]["decided_by"],
        "extra_time"
    );
    assert!(std::fs::read(sandbox.db()).unwrap() == before);
}

#[test]
fn goals_with_no_scorer_may_be_those_of_the_player_who_is_left_out() {
    let named = game(["A", "B"], "semi-final", ["Ana 10, Amy 20", ""]);
    let unnamed = json!({"teams": {"home": "A", "away": "C"}, "stage": "final", "score": "1-0"});
    let report = cup(0, &[named, unnamed]).json("rules apply -t cup --without-player Ana");
    assert_eq!(brief(&report["undecided"], &["missing", "count"]), "player 1");
    assert!(!report["summary"].to_string().contains("would still"), "{}", report["summary"]);
}

#[test]
fn disallowing_a_goal_is_as_removing_it_from_a_copy() {
    let mut dice = fastrand::Rng::with_seed(1986);
    for _ in 0..cases(6) {
        let mut goals = |team: &str| {
            let all = (0..dice.usize(..4))
                .map(|_| format!("{team}{} {}", dice.usize(..2), dice.usize(1..=90)));
            all.collect::<Vec<_>>().join(",")
        };
        let pairs = [["A", "B"], ["C", "D"], ["A", "C"], ["B", "D"], ["A", "D"], ["B", "C"]];
        let matches =
            pairs.map(|teams| game(teams, "league", [&goals(teams[0]), &goals(teams[1])]));
        let (sandbox, copy) = (cup(2, &matches), cup(2, &matches));
        let mut ids = sandbox.json("goal list -t cup").as_array().unwrap().clone();
        dice.shuffle(&mut ids);
        let rules =
            dice.choice(["standard", "first-half-only", "comeback-bonus", "youth-cup"]).unwrap();
        let mut asked = format!("report standings -t cup --rules {rules}");
        let plain = asked.clone();
        for goal in ids.iter().take(3) {
            copy.ok(&format!("goal remove {} --yes", goal["id"]));
            asked += &format!(" --disallow {}", goal["id"]);
            assert_eq!(sandbox.json(&asked), copy.json(&plain), "{asked}");
        }
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_goals_that_are_still_argued_about() {
    let sandbox = world_cups();
    let hand_of_god = "-t 1986 --disallow 'Maradona 51 v England'";
    assert_eq!(outcome(&sandbox, hand_of_god), "1-1; open null");
    assert_mentions(
        sandbox.json(&format!("rules apply {hand_of_god}"))["summary"][0].as_str().unwrap(),
        &["the rest of that match as it was played", "level at 1-1", "no extra time played"],
    );
    assert_eq!(
        outcome(&sandbox, "-t 1966 --disallow 'Hurst 101'"),
        "3-2 after extra time; stands England"
    );

    let lampard = "-t 2010 --allow 'England 38 v Germany' --odds";
    assert_eq!(outcome(&sandbox, lampard), "4-2; stands Spain");
    let from_then = &sandbox.json(&format!("rules apply {lampard}"))["from_then"];
    assert_eq!(brief(from_then, &["home", "score", "minute"]), "Germany [2,2] 38");
    let chances = ["home_win", "draw", "away_win"].map(|key| from_then[0][key].as_f64().unwrap());
    assert!(
        (chances.iter().sum::<f64>() - 1.0).abs() < 1e-9
            && chances.iter().all(|&chance| chance > 0.15)
    );
    assert_mentions(
        &sandbox.ok(&format!("rules apply {lampard} --format csv")).stdout,
        &["win_from_then", &chances[0].to_string()],
    );

    let messi = sandbox.json("rules apply -t 2022 --without-player Messi");
    assert_mentions(
        &messi["summary"].to_string(),
        &[
            "Argentina would still have won Group C",
            "Argentina and Australia would have been level",
        ],
    );
    assert_eq!(messi["titles"][0]["verdict"], "open");
    let klose = sandbox.json("rules apply --competition wc --without-player Klose");
    assert_eq!(brief(&klose["titles"], &["tournament"]), "wc-2002, wc-2006, wc-2010, wc-2014");
}

#[test]
#[ignore = "needs the public data"]
fn a_match_that_the_replay_does_not_reach_is_refused_with_the_reason() {
    let sandbox = world_cups();
    let [level, later] = ["Argentina 1-1 Australia", "Argentina 1-2 Netherlands"]
        .map(|result| format!("--suppose '{result}'"));
    for asked in [format!("{level} {later}"), format!("{later} {level}")] {
        sandbox.refused(
            &format!("rules apply -t 2022 {asked}"),
            &["does not reach Netherlands v Argentina", "level at 1-1 in the round of 16"],
        );
    }
    sandbox.refused(
        "rules apply -t 2022 --suppose 'Poland 0-9 Mexico' --suppose 'France 0-1 Poland'",
        &["Poland would have gone out in the group stage"],
    );
}

#[test]
#[ignore = "needs the public data"]
fn the_download_alone_answers_for_group_c() {
    let sandbox = world_cups();
    let asked = "rules apply second-half-outside-box-double -t 2022";
    let report = sandbox.json(&format!("{asked} --group C"));
    assert_eq!((&report["undecided"], &report["titles"]), (&json!([]), &json!([])));
    assert_mentions(
        report["summary"][0].as_str().unwrap(),
        &["Argentina and Poland would still have gone through"],
    );
    assert_mentions(
        &sandbox.ok(asked).stdout,
        &["cannot be told", "Nothing is missing for Group C"],
    );
    assert_eq!(
        sandbox.json("rules apply long-range-double -t 2022 --group C")["groups"][0]["now_advance"],
        json!(["Mexico"])
    );
    sandbox.refused(&format!("{asked} --group Z"), &["no table"]);
    assert_eq!(
        brief(
            &sandbox.json("rules apply golden-goal -t 2022 --stage quarter-finals")["knockouts"],
            &["winner_after"]
        ),
        "Brazil"
    );
}

#[test]
#[ignore = "needs the public data"]
fn no_line_says_that_a_title_stands_on_missing_facts() {
    let sandbox = world_cups();
    for asked in [
        "rules apply long-range-double -t 2014",
        "rules apply long-range-double --competition wc",
        "report champions --competition wc --rules long-range-double",
    ] {
        let printed = sandbox.ok(asked).stdout;
        assert!(
            printed.contains("cannot be told")
                && !printed.contains("still have won")
                && !printed.contains("the same"),
            "{printed}"
        );
    }
}

#[test]
#[ignore = "needs the public data"]
fn csv_has_the_odds_and_the_winner_and_every_fate_has_a_word() {
    let sandbox = world_cups();
    let rows = sandbox.ok("rules apply two-points -t 2010 --odds --runs 200 --format csv").stdout;
    assert!(rows.lines().any(|row| row.contains(",Spain,") && row.contains(",odds,")), "{rows}");
    let rows =
        sandbox.ok("rules apply -t 2014 --allow 'Argentina 30 v Germany' --format csv").stdout;
    assert!(
        rows.lines()
            .skip(1)
            .all(|row| row.contains(",changes,") && row.contains(",Argentina,false,")),
        "{rows}"
    );
    sandbox.ok(&format!("import '{}'", data("competitions/2024/euro.json")));
    let page = sandbox.ok("rules apply -t euro-2024 --suppose 'Croatia 1-0 Italy'").stdout;
    assert!(page.lines().all(|line| !line.ends_with(" now")), "{page}");
}

#[test]
fn a_goal_that_is_added_is_neither_a_penalty_nor_missing_data() {
    let sandbox = cup(0, &[game(["A", "B"], "final", ["", ""])]);
    let asked = "no-penalties -t cup --allow 'B 38'";
    assert_eq!(sandbox.json(&format!("rules apply {asked}"))["undecided"], json!([]));
}

#[test]
fn a_source_with_only_scores_has_no_goal_to_take_away() {
    let sandbox = cup(2, &results("Ant 3-2 Bee, Bee 1-2 Ant, Cat 0-0 Ant"));
    let mentions = ["lists no individual goals", "--suppose \"Ant 2-2 Bee\""];
    for asked in ["--disallow 'Ant v Bee'", "--disallow Ana", "--without-player Ana"] {
        sandbox.refused(&format!("rules apply -t cup {asked}"), &mentions);
    }
}

#[test]
fn a_score_that_never_happened_is_not_still_so() {
    let sandbox = cup(0, &[with(game(["A", "B"], "final", ["", ""]), "shootout", json!([4, 3]))]);
    assert_mentions(
        &summary_of(&sandbox, "-t cup --allow 'A 10'"),
        &["A would still have beaten B in the final, and the score would have been 1-0."],
    );
}

#[test]
fn a_match_is_played_on_only_for_as_long_as_the_rules_count_goals() {
    let played = game(["A", "B"], "final", ["Ana 10, Amy 100, Amy 118", "Bea 89"]);
    let sandbox = cup(0, &[played]);
    let page =
        |asked: &str| sandbox.ok(&format!("rules apply -t cup --odds --runs 50 {asked}")).stdout;
    for (asked, expected) in [
        ("first-half-only --disallow Ana", "in minute 10 to half time,"),
        ("eighty-minutes --disallow Ana", "in minute 10 to minute 80,"),
        ("golden-goal --disallow 'Amy 100'", "to a golden goal or the end of extra time,"),
        ("--allow 'B 95'", "A 1-2 B in minute 95 to the end of extra time,"),
    ] {
        assert_mentions(&page(asked), &[expected]);
    }
    for (asked, reason) in [
        ("first-half-only --disallow Bea", "these rules count no goal from minute 89 on"),
        ("golden-goal --allow 'B 95'", "a golden goal would have ended the match"),
        ("golden-goal --disallow 'Amy 118'", "a golden goal would have ended the match"),
        ("no-extra-time --allow 'B 95'", "would have had no extra time"),
        ("--disallow Ana --disallow Bea", "more than one of its goals is changed"),
    ] {
        let page = page(asked);
        assert_mentions(&page, &["There is no estimate for the rest of A v B", reason]);
        assert_omits(&page, &["Played on"]);
    }
    let draw = |rules: &str| {
        let report =
            sandbox.json(&format!("rules apply {rules} -t cup --odds --runs 50 --disallow Ana"));
        report["from_then"][0]["draw"].as_f64().unwrap()
    };
    assert!(draw("first-half-only") > draw("eighty-minutes") && draw("eighty-minutes") > draw(""));
}

#[test]
fn a_match_without_minutes_says_why_it_is_not_played_on() {
    assert_mentions(
        &summary_of(&cup(2, &results("Ant 1-0 Bee")), "-t cup --allow 'Bee 50' --odds --runs 50"),
        &["no estimate for the rest of Ant v Bee", "minutes of its goals are not all on record"],
    );
}

#[test]
#[ignore = "needs the public data"]
fn the_matches_of_clubs_are_no_evidence_about_nations() {
    let sandbox = world_cups();
    let asked = "rules apply -t 2026 --allow 'Algeria 5 v Argentina' --odds --runs 50";
    let alone = sandbox.ok(asked).stdout;
    assert_mentions(&alone, &["`tracker import internationals` improves it"]);
    sandbox.ok(&format!("import '{}'", data("competitions/2024-25/uefa.cl.json")));
    assert_eq!(sandbox.ok(asked).stdout, alone);
}
