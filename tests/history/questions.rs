//! Margins, tables through time, part tables, and who a team is.

use super::*;

fn scored(home: &str, away: &str, kick_off: &str, goals: [&[&str]; 2]) -> Value {
    let events = |times: &[&str]| -> Vec<Value> {
        times.iter().map(|time| json!({"event": "score", "time": time})).collect()
    };
    json!({
        "teams": {"home": home, "away": away}, "date": "2031-06-03", "kick_off": kick_off,
        "score": format!("{}-{}", goals[0].len(), goals[1].len()),
        "home_events": events(goals[0]), "away_events": events(goals[1]),
    })
}

/// Ant and Bee lead on four points before the last matches.
fn group_ending(second_kick_off: &str) -> Sandbox {
    let mut matches = results("Ant 1-1 Bee, Cat 0-0 Dog, Ant 2-0 Dog, Bee 1-0 Cat");
    matches.iter_mut().for_each(|game| game["date"] = json!("2031-06-01"));
    matches.push(scored("Bee", "Dog", "15:00", [&[], &["30"]]));
    matches.push(scored("Ant", "Cat", second_kick_off, [&["45+2"], &[]]));
    cup(2, &matches)
}

#[test]
fn the_last_matches_share_a_clock_if_they_kick_off_together() {
    let timeline = group_ending("15:00").json("report timeline -t cup");
    assert_eq!(brief(&timeline["steps"], &["minute", "added"]), "0 0, 30 0, 45 2");
    assert_eq!(group_ending("15:10").json("report timeline -t cup"), timeline);
    let apart = group_ending("17:00").json("report timeline -t cup");
    assert_eq!(brief(&apart["steps"], &["minute"]), "0, 30, 0, 45");
    assert_eq!(
        (&timeline["minutes_through"]["Ant"], &apart["minutes_through"]["Ant"]),
        (&json!(90), &json!(180))
    );
}

#[test]
fn a_timeline_needs_minutes_but_rounds_do_not() {
    let sandbox = cup(
        2,
        &results("Ant 1-0 Bee, Cat 2-0 Dog, Ant 3-0 Cat, Bee 0-0 Dog, Ant 0-1 Dog, Bee 0-0 Cat"),
    );
    sandbox.refused("report timeline -t cup", &["no minute is recorded for 1 goal", "--by round"]);
    let season = sandbox.json("report timeline -t cup --by round");
    let leaders: Vec<&Value> =
        season["rounds"].as_array().unwrap().iter().map(|round| &round["positions"][0]).collect();
    assert_eq!(brief(&json!(leaders), &["team", "points"]), "Cat 3, Ant 6, Ant 6");
    assert_mentions(
        &sandbox.ok("report timeline -t cup --by round --format html").stdout,
        &["<svg", "<polyline", ">Round<"],
    );
}

#[test]
fn a_margin_is_the_fewest_goals_that_settle_it() {
    let margins = group_ending("15:00").json("report margins -t cup");
    // One more against Bee, or Cat, goes above Bee; one against Ant only makes it level on goals.
    assert_eq!(
        brief(&margins, &["team", "goals_short", "against"]),
        r#"Dog 1 ["Ant","Bee","Cat"], Cat 2 ["Bee"]"#
    );
}

#[test]
fn tables_can_count_home_away_or_the_latest_matches() {
    let sandbox = cup(
        1,
        &results("Ant 3-0 Bee, Bee 1-0 Ant, Ant 0-0 Cat, Cat 2-0 Bee, Bee 2-0 Cat, Cat 0-1 Ant"),
    );
    let part = |flags| {
        table(&sandbox, &format!("-t cup {flags}"), &["team", "played", "points", "form", "fate"])
    };
    assert_eq!(part("--home"), "Bee 2 6 WW null, Ant 2 4 WD null, Cat 2 3 WL null");
    assert_eq!(part("--away"), "Ant 2 3 LW null, Cat 2 1 DL null, Bee 2 0 LL null");
    assert_eq!(part("--last 1"), "Bee 1 3 W null, Ant 1 3 W null, Cat 1 0 L null");
    assert_eq!(part("--away --last 1"), "Ant 1 3 W null, Bee 1 0 L null, Cat 1 0 L null");
}

fn nations() -> Sandbox {
    let sandbox = Sandbox::new();
    for (slug, category, games) in [
        ("old-1980", "men", vec![("West Germany", "2-0", "Peru")]),
        ("new-2020", "men", vec![("Germany", "1-1", "Peru")]),
        ("hers-2020", "women", vec![("Germany", "9-0", "Peru"), ("Ghana", "1-0", "Peru")]),
    ] {
        let game =
            |(home, score, away)| json!({"teams": {"home": home, "away": away}, "score": score});
        let matches: Vec<Value> = games.into_iter().map(game).collect();
        sandbox.write(
            "in.json",
            json!({"tournament": {"slug": slug, "category": category}, "matches": matches})
                .to_string(),
        );
        std::fs::rename(sandbox.path("in.json"), sandbox.path(&format!("{slug}.json"))).unwrap();
        sandbox.ok(&format!("import {slug}.json"));
    }
    sandbox
}

#[test]
fn no_total_adds_a_mens_side_to_a_womens() {
    let sandbox = nations();
    let goals = |flags: &str| sandbox.json(&format!("report goals {flags}"))["goals"].clone();
    assert_eq!(
        [
            goals("--team Germany"),
            goals("--team Germany --women"),
            goals("--team Ghana"),
            goals("")
        ],
        [1, 9, 1, 14]
    );
    assert_mentions(&sandbox.ok("report goals --team Germany").stdout, &["men's", "--women"]);
    assert_eq!(
        brief(&sandbox.json("report all-time"), &["team", "played"]),
        "West Germany 1, Germany 1, Peru 2"
    );
    assert_eq!(
        brief(&sandbox.json("report top-scored-against --women"), &["team", "goals"]),
        "Peru 10"
    );
    sandbox.refused("report all-time -t hers-2020 --men", &["no men's tournament"]);
}

#[test]
fn successors_are_joined_only_when_asked_and_it_is_said() {
    let sandbox = nations();
    assert_mentions(
        &sandbox.ok("report head-to-head Germany Peru").stdout,
        &["West Germany apart from Germany", "--successors"],
    );
    let joined = sandbox.json("report head-to-head 'West Germany' Peru --successors");
    assert_eq!(brief(&joined["teams"], &["team", "won", "goals"]), "Germany 1 3, Peru 0 1");
    assert_eq!(
        brief(&sandbox.json("report all-time --successors"), &["team", "points"]),
        "Germany 4, Peru 1"
    );
    assert_eq!(sandbox.json("team list").as_array().unwrap().len(), 4);
}

#[test]
fn what_is_published_ends_with_its_credit() {
    let sandbox = Sandbox::new();
    sandbox.write("E9.csv", "Div,Date,HomeTeam,AwayTeam,FTHG,FTAG\nE9,2031-08-16,Ant,Bee,1,0\n");
    sandbox.write("own.csv", "home,away,score\nCat,Dog,1-0\n");
    sandbox.ok("import E9.csv own.csv");
    let last_line =
        |line: &str| sandbox.ok(line).stdout.trim_end().lines().last().unwrap().to_owned();
    assert_mentions(&last_line("report all-time --format markdown"), &["football-data.co.uk"]);
    assert_mentions(&sandbox.ok("match show 1 --format html").stdout, &["football-data.co.uk"]);
    for line in ["report all-time", "report all-time -t own --format markdown"] {
        assert!(!sandbox.ok(line).stdout.contains("football-data"), "{line}");
    }
}

#[test]
#[ignore = "needs the public data"]
fn history_has_these_answers() {
    let sandbox = world_cups();
    let margin = |args: &str| sandbox.json(&format!("report margins {args}"))[0].clone();
    let short = |args| brief(&json!([margin(args)]), &["goals_short", "against"]);
    assert_eq!(short("-t 1982 --team Algeria"), r#"1 ["Austria"]"#);
    assert_eq!(short("-t 2022 --team Germany"), r#"1 ["Japan","Spain"]"#);
    assert_eq!(short("-t 2022 --team Qatar"), "null []");
    assert!(
        margin("-t 2010 --team 'New Zealand'")["saved_by"]
            .as_array()
            .unwrap()
            .contains(&json!("two-points"))
    );

    let timeline = sandbox.json("report timeline -t 2022 --group E");
    let steps = timeline["steps"].as_array().unwrap();
    let upset =
        steps.iter().position(|step| step["through"] == json!(["Japan", "Costa Rica"])).unwrap();
    assert_eq!((&steps[upset]["minute"], &steps[upset + 1]["minute"]), (&json!(70), &json!(73)));
    assert_eq!(timeline["minutes_through"]["Costa Rica"], 3);
    // The clocks of Samara and Volgograd differ by an hour.
    let steps = &sandbox.json("report timeline -t 2018 --group A")["steps"];
    assert_eq!(steps.as_array().unwrap().iter().filter(|step| step["minute"] == 0).count(), 1);

    let meetings = sandbox.json("report head-to-head Germany Argentina --successors");
    assert_eq!(brief(&meetings["teams"], &["won", "goals"]), "4 12, 1 5");
    assert_eq!(meetings["drawn"], 2);
    let page = sandbox.ok("report standings -t 1950 --format markdown").stdout;
    assert_mentions(
        page.trim_end().rsplit_once("|\n").unwrap().1,
        &["Joshua C. Fjelstul", "CC BY-SA 4.0"],
    );
}

#[test]
fn a_run_ends_where_a_former_team_takes_over() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "all.csv",
        "date,home,away,score\n1941-05-01,Germany,Ant,1-0\n1942-05-01,Germany,Bee,1-0\n\
         1991-05-01,Germany,Cat,1-0\n",
    );
    sandbox.ok("import all.csv");
    let longest =
        |flags| sandbox.json(&format!("report records streaks {flags}"))[0]["value"].clone();
    assert_eq!([longest(""), longest("--successors")], [2, 3]);
}

#[test]
fn a_career_owns_up_to_the_tournaments_between_that_name_no_scorer() {
    let sandbox = Sandbox::new();
    for (slug, year) in [("early", 2030), ("late", 2032)] {
        sandbox.ok(&format!("tournament add {slug}"));
        sandbox.ok(&format!("match add Ant Bee -t {slug} --date {year}-06-01 --status in-play"));
        sandbox
            .ok(&format!("goal add -t {slug} --player Ruiz --team Ant --against Bee --minute 5"));
    }
    sandbox.ok("tournament add friendlies");
    sandbox.ok("match add Ant Cat -t friendlies --date 2031-06-01 --score 3-0");
    sandbox.ok("match add Ant Dog -t friendlies --date 2040-06-01 --score 4-0");
    assert_mentions(&sandbox.ok("player show Ruiz").stdout, &["3 of the team's 5 goals"]);
}

#[test]
fn the_third_that_misses_out_is_sent_to_the_plate_and_a_leaver_is_last_at_home_too() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams A1x,B2x,C3x,D4x,E5x,F6x,G7x,H8x,I9x,J10x,K11x --groups 3 \
         --advance 2 --best-next 2 --plate",
    ]);
    for id in 1..=15 {
        sandbox.ok(&format!("match finish {id} --score {id}-0"));
    }
    let tables = sandbox.ok("report standings").stdout;
    assert!(!tables.contains(" out\n") && tables.matches("to the Plate").count() == 4, "{tables}");

    let leader = sandbox.json("report standings --home")["tables"][0]["rows"][0]["team"].clone();
    sandbox.ok(&format!("tournament withdraw cup {} --results keep", leader.as_str().unwrap()));
    let rows = sandbox.json("report standings --home")["tables"][0]["rows"].clone();
    assert_eq!(rows.as_array().unwrap().last().unwrap()["team"], leader);
}
