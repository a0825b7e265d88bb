//! Who is through, and what the others need.

use std::collections::{BTreeSet, HashMap};

use super::*;

fn teams_that_are(fate: &str, needs: &Value) -> Vec<String> {
    let rows = needs.as_array().unwrap().iter().filter(|row| row["fate"] == fate);
    let names: BTreeSet<&str> = rows.map(|row| row["team"].as_str().unwrap()).collect();
    names.into_iter().map(String::from).collect()
}

/// Four teams before their last matches: Ant v Dog, and Bee v Cat.
fn last_day(played: &str) -> Sandbox {
    let mut matches = results(played);
    let fixture =
        |home, away| json!({"teams": {"home": home, "away": away}, "status": "scheduled"});
    matches.extend([fixture("Ant", "Dog"), fixture("Bee", "Cat")]);
    cup(2, &matches)
}

#[test]
fn each_team_is_told_what_it_needs() {
    let sandbox = last_day("Ant 1-0 Bee, Cat 1-1 Dog, Ant 2-0 Cat, Bee 3-0 Dog");
    let needs = sandbox.json("report needs -t cup");
    assert_eq!(brief(&needs, &["team", "fate"]), "Ant through, Bee open, Cat open, Dog open");
    assert_eq!(
        needs[1]["needs"],
        "through with a win; through with a draw, unless Dog beat Ant (then decided by goal difference \
         against Dog); out with a defeat, on assumed points and tie-breakers"
    );
    assert_eq!(needs[1]["outcomes"].as_array().unwrap().len(), 9);
    assert_eq!(
        table(&sandbox, "-t cup", &["team", "fate", "form"]),
        "Ant through WW, Bee open LW, Cat open DL, Dog open DL"
    );
    assert_mentions(&sandbox.ok("report standings -t cup").stdout, &["through", "on course"]);

    let supposed = sandbox.json("report needs -t cup --suppose 'Ant 0-0 Dog' --team Bee");
    assert_eq!(
        brief(&supposed, &["needs"]),
        "through with a win or a draw; out with a defeat, on assumed points and tie-breakers"
    );
}

#[test]
fn a_huge_lead_on_goals_is_no_certainty() {
    let sandbox = last_day("Ant 40-0 Bee, Cat 1-0 Dog, Ant 40-0 Cat, Bee 0-1 Dog");
    let ant = "report needs -t cup --team Ant";
    assert_eq!(brief(&sandbox.json(ant), &["fate"]), "open");
    sandbox.write("won.json", r#"{"tiebreakers": ["head_to_head"]}"#);
    // Level with Cat and Dog, who have each won once among the three, it would still need goals.
    assert_eq!(brief(&sandbox.json(&format!("{ant} --rules won.json")), &["fate"]), "open");
    let supposed = sandbox.json(&format!("{ant} --suppose 'Bee 0-0 Cat'"));
    assert_eq!(brief(&supposed, &["fate"]), "through");
}

#[test]
fn nothing_is_claimed_while_fixtures_are_missing() {
    let sandbox = cup(2, &results("Ant 5-0 Bee, Cat 1-1 Dog, Ant 5-0 Cat"));
    let needs = sandbox.json("report needs -t cup");
    assert_eq!(teams_that_are("open", &needs).len(), 4);
    assert_mentions(needs[0]["needs"].as_str().unwrap(), &["not all of its matches are on record"]);
}

#[test]
fn in_a_league_it_is_about_first_place() {
    let sandbox = Sandbox::after(&[
        "tournament add league",
        "tournament schedule league --teams Ant,Bee,Cat,Dog",
    ]);
    let won = "--suppose 'Ant 1-0 Bee' --suppose 'Ant 1-0 Cat'";
    let needs = sandbox.json(&format!("report needs {won}"));
    assert_eq!(teams_that_are("open", &needs), ["Ant", "Bee", "Cat", "Dog"]);
    let needs = sandbox
        .json(&format!("report needs {won} --suppose 'Bee 1-1 Dog' --suppose 'Cat 1-1 Dog'"));
    assert_eq!(teams_that_are("through", &needs), ["Ant"]);
    assert_eq!(needs[0]["needs"], "first, whatever happens");
}

#[test]
#[ignore = "needs the public data"]
fn before_the_last_matchday_of_2022_and_2018() {
    let sandbox = world_cups();
    let needs = sandbox.json("report needs -t 2022 --as-of 2022-11-28");
    assert_eq!(teams_that_are("through", &needs), ["Brazil", "France", "Portugal"]);
    assert_eq!(teams_that_are("out", &needs), ["Canada", "Qatar"]);
    let needs = sandbox.json("report needs -t 2018 --as-of 2018-06-24");
    assert_eq!(
        teams_that_are("through", &needs),
        ["Belgium", "Croatia", "England", "France", "Russia", "Uruguay"]
    );
    assert_eq!(teams_that_are("out", &needs).len(), 8);
}

#[test]
#[ignore = "needs the public data"]
fn on_no_day_of_any_world_cup_is_a_team_called_wrongly() {
    let sandbox = world_cups();
    let (mut early_calls, mut days_tried) = (0, 0);
    for cup in sandbox.json("tournament list").as_array().unwrap() {
        let slug = cup["slug"].as_str().unwrap();
        let key = |row: &Value, table: &Value| {
            format!("{} {} {}", table["stage"], table["group"], row["team"])
        };
        let mut ended = HashMap::new();
        for table in
            sandbox.json(&format!("report standings -t {slug}"))["tables"].as_array().unwrap()
        {
            for row in table["rows"].as_array().unwrap() {
                // Second place in a second round led only to the third-place match.
                let is_off_the_road = ["wc-1974", "wc-1978"].contains(&slug)
                    && table["stage"] == "second group stage"
                    && row["position"] == 2;
                let went_on =
                    row["advances"].as_bool().unwrap_or(row["position"] == 1) && !is_off_the_road;
                ended.insert(key(row, table), if went_on { "through" } else { "out" });
            }
        }
        let matches = sandbox.json(&format!("match list -t {slug}"));
        let in_tables =
            matches.as_array().unwrap().iter().filter(|game| game["kind"] != "knockout");
        for day in in_tables.map(|game| game["date"].as_str().unwrap()).collect::<BTreeSet<_>>() {
            days_tried += 1;
            for row in
                sandbox.json(&format!("report needs -t {slug} --as-of {day}")).as_array().unwrap()
            {
                assert!(
                    row["fate"] == "open" || row["fate"] == ended[&key(row, row)],
                    "{slug} on {day}: {row}"
                );
                early_calls += usize::from(row["fate"] != "open" && row["matches_left"] != 0);
            }
        }
    }
    assert!(days_tried > 300 && early_calls > 300, "{days_tried} days, {early_calls} early calls");
}

#[test]
fn under_assumed_rules_those_who_played_on_are_through() {
    let sandbox = Sandbox::new();
    // Nothing in the results splits Fox and Gnu.
    sandbox.write(
        "cup.csv",
        "stage,group,home,away,score\n,A,Ant,Bee,1-0\n,A,Ant,Cat,1-0\n,A,Ant,Dog,1-0\n,A,Bee,Cat,1-0\n\
         ,A,Bee,Dog,0-0\n,A,Cat,Dog,0-0\n,B,Eel,Fox,1-0\n,B,Eel,Gnu,1-0\n,B,Fox,Gnu,1-1\n\
         Semi-final,,Ant,Gnu,1-0\nSemi-final,,Eel,Bee,1-0\nFinal,,Ant,Eel,1-0\n",
    );
    sandbox.ok("import cup.csv");
    let needs = |flags| sandbox.json(&format!("report needs -t cup {flags}"));
    assert_eq!(teams_that_are("through", &needs("")), ["Ant", "Bee", "Eel", "Gnu"]);
    assert_eq!(teams_that_are("out", &needs("")), ["Cat", "Dog", "Fox"]);
    assert_eq!(teams_that_are("open", &needs("--win 2")), ["Fox", "Gnu"]);
    for report in ["needs", "margins", "timeline --group A --by round"] {
        assert_mentions(&sandbox.ok(&format!("report {report} -t cup")).stdout, &["are assumed"]);
    }
}

#[test]
#[ignore = "needs the public data"]
fn a_play_off_to_come_and_a_third_place_at_best_are_named() {
    let sandbox = world_cups();
    let needs = |flags| sandbox.json(&format!("report needs {flags}"))[0]["needs"].to_string();
    assert_mentions(&needs("-t 1958 --as-of 1958-06-16 --team Wales"), &["a play-off decides"]);
    assert_mentions(&needs("-t 1994 --as-of 1994-06-27 --team Mexico"), &["3rd at best"]);
}

fn need_of<'a>(needs: &'a Value, team: &str) -> &'a Value {
    let mut rows = needs.as_array().unwrap().iter();
    rows.find(|row| row["team"].as_str().unwrap().starts_with(team)).unwrap()
}

#[test]
fn a_team_is_told_the_margin_that_it_needs() {
    // Bee and Cat have finished. Dog can draw level with Bee, who are three goals better off.
    let mut matches = results("Ant 1-0 Bee, Ant 1-0 Cat, Bee 3-0 Cat, Bee 1-1 Dog, Cat 1-0 Dog");
    matches.push(json!({"teams": {"home": "Ant", "away": "Dog"}, "status": "scheduled"}));
    let sandbox = cup(2, &matches);
    sandbox.ok("tournament edit cup --rules standard");
    let needs = sandbox.json("report needs -t cup");
    let dog = need_of(&needs, "Dog");
    assert_eq!(dog["win_by"], 4);
    assert_eq!(
        dog["needs"],
        "must win by 4 to be through for certain, and by 3 to have a chance; out with a draw or a defeat"
    );
    let grid = sandbox.ok("report needs -t cup").stdout;
    let grid = grid.split("teams in doubt").nth(1).unwrap();
    assert!(grid.contains("Bee?, Dog?") && !grid.contains("Ant,"), "{grid}");
}

#[test]
fn the_last_day_of_a_finished_group_needs_no_date() {
    let played = "Ant 1-0 Bee, Cat 1-1 Dog, Ant 2-0 Cat, Bee 3-0 Dog";
    let then = last_day(played).json("report needs -t cup");
    let finished = cup(2, &results(&format!("{played}, Ant 0-4 Dog, Bee 0-0 Cat")));
    assert_eq!(finished.json("report needs -t cup --last-day"), then);
    let supposed = finished.json("report needs -t cup --last-day --suppose 'Ant 0-0 Dog'");
    assert_eq!(brief(&supposed, &["team", "matches_left"]), "Ant 0, Bee 1, Dog 0, Cat 1");
}

#[test]
#[ignore = "needs the public data"]
fn argentina_had_to_beat_peru_by_four() {
    let sandbox = world_cups();
    let asked =
        "report needs -t 1978 --stage 'second group stage' --group B --suppose 'Brazil 3-1 Poland'";
    for when in ["--last-day", "--as-of 1978-06-20"] {
        let needs = sandbox.json(&format!("{asked} {when}"));
        let argentina = need_of(&needs, "Argentina");
        assert_eq!(brief(&json!([argentina]), &["fate", "win_by"]), "open 4");
        assert_mentions(argentina["needs"].as_str().unwrap(), &["must win by 4"]);
    }
    let germany = sandbox.json("report needs -t 2022 --group E --last-day --team Germany");
    assert_eq!(germany[0]["win_by"], 8);
}

#[test]
#[ignore = "needs the public data"]
fn in_a_league_phase_of_36_the_claims_are_exact_and_the_matches_are_named() {
    let sandbox =
        Sandbox::after(&[&format!("import '{}'", data("competitions/2024-25/uefa.cl.json"))]);
    let needs = sandbox.json("report needs -t uefa-cl-2024-25 --last-day");
    let words = |team| need_of(&needs, team)["needs"].as_str().unwrap();
    assert_eq!(words("Manchester City"), "through with a win; out with a draw or a defeat");
    assert!(words("Paris").starts_with("through with a win or a draw; with a defeat, decided by "));
    assert_mentions(words("Paris"), &["Manchester City FC v Club Brugge KV"]);
}

#[test]
#[ignore = "needs the public data"]
fn a_team_that_is_through_is_told_so_before_it_hears_of_a_band() {
    let sandbox =
        Sandbox::after(&[&format!("import '{}'", data("competitions/2024-25/uefa.cl.json"))]);
    let needs = sandbox.json("report needs -t uefa-cl-2024-25 --last-day");
    for (team, expected) in [
        ("Arsenal", "through; in the top eight for certain with a win or a draw"),
        ("AC Milan", "through; in the top eight for certain with a win"),
        ("Celtic", "through; may or may not end in the top eight, with 1 match left"),
    ] {
        assert_eq!(need_of(&needs, team)["needs"], expected);
    }
}

#[test]
#[ignore = "needs the public data"]
fn the_final_comes_before_the_third_place_match() {
    let sandbox = world_cups();
    let asked = "report needs -t 1978 --group B";
    let eve = sandbox.json(&format!("{asked} --last-day"));
    let poland = need_of(&eve, "Poland")["needs"].as_str().unwrap();
    assert_mentions(poland, &["through"]);
    assert_omits(poland, &["third-place"]);
    let page = sandbox.ok(asked).stdout;
    assert_mentions(
        &page,
        &["In the third-place match.", "2nd place goes to the third-place match.\n"],
    );
    assert_omits(&page, &["or higher", "Final: 1st"]);
}
