//! A corrected source updates what it supplied, and never what the user did.

use serde_json::{Value, json};

use crate::support::{Sandbox, brief};
use crate::{assert_changed_nothing, goals, import, results, row};

/// A match file in which Lions score these goals against Bears.
fn scored(goals: &[(&str, &str)]) -> Value {
    let goal =
        |(player, time): &(&str, &str)| json!({"event": "score", "time": time, "player": player});
    let events: Vec<_> = goals.iter().map(goal).collect();
    json!({"teams": {"home": "Lions", "away": "Bears"}, "home_events": events, "away_events": []})
}

fn two_goals() -> Sandbox {
    let sandbox = Sandbox::new();
    import(&sandbox, "a.json", scored(&[("Ana", "10"), ("Bea", "49")]));
    sandbox
}

fn goal_of(sandbox: &Sandbox, player: &str) -> Value {
    row(&sandbox.json("goal list"), "player", player)["id"].clone()
}

#[test]
fn a_corrected_minute_moves_the_goal() {
    let sandbox = two_goals();
    let summary = import(&sandbox, "a.json", scored(&[("Ana", "10"), ("Bea", "50")]));
    assert_eq!(summary["updated"], 1);
    assert_eq!(goals(&sandbox), "Ana 10, Bea 50");
}

#[test]
fn a_corrected_scorer_replaces_the_wrong_one() {
    let sandbox = two_goals();
    import(&sandbox, "a.json", scored(&[("Ana", "10"), ("Cleo", "49")]));
    assert_eq!(goals(&sandbox), "Ana 10, Cleo 49");
    assert_eq!(brief(&sandbox.json("player list"), &["name"]), "Ana, Cleo");
}

#[test]
fn a_source_may_drop_and_add_goals() {
    let sandbox = two_goals();
    import(&sandbox, "a.json", scored(&[("Bea", "49")]));
    assert_eq!((results(&sandbox), goals(&sandbox)), ("Lions 1 0 Bears".into(), "Bea 49".into()));
    let quick_double = scored(&[("Bea", "49"), ("Ana", "90+1"), ("Ana", "90+1")]);
    import(&sandbox, "a.json", &quick_double);
    assert_changed_nothing(&import(&sandbox, "a.json", &quick_double));
    assert_eq!(goals(&sandbox), "Bea 49, Ana 90, Ana 90");
}

#[test]
fn a_results_table_may_correct_a_score_a_date_and_a_team() {
    let sandbox = Sandbox::new();
    let table = |rows: &str| format!("date,home,away,score\n2020-05-01,Lions,Bears,1-0\n{rows}");
    import(&sandbox, "a.csv", table("2020-05-08,Bears,Owls,2-2\n"));
    import(&sandbox, "a.csv", table("2020-05-15,Bears,Owls,2-3\n"));
    assert_eq!(results(&sandbox), "Lions 1 0 Bears, Bears 2 3 Owls");
    assert_eq!(sandbox.json("match list")[1]["date"], "2020-05-15");
    import(&sandbox, "a.csv", table("2020-05-15,Bears,Foxes,2-3\n"));
    assert_eq!(results(&sandbox), "Lions 1 0 Bears, Bears 2 3 Foxes");
    assert_eq!(brief(&sandbox.json("team list"), &["name"]), "Bears, Foxes, Lions");
}

#[test]
fn a_moved_file_is_still_the_same_source() {
    let sandbox = two_goals();
    std::fs::remove_file(sandbox.path("a.json")).unwrap();
    import(&sandbox, "old/a.json", scored(&[("Ana", "10"), ("Bea", "50")]));
    assert_eq!(goals(&sandbox), "Ana 10, Bea 50");
}

#[test]
fn files_of_one_name_in_two_folders_are_two_sources() {
    let sandbox = Sandbox::new();
    import(&sandbox, "week1/a.csv", "home,away,score\nLions,Bears,1-0\n");
    import(&sandbox, "week2/a.csv", "home,away,score\nOwls,Foxes,2-2\n");
    assert_eq!(results(&sandbox), "Lions 1 0 Bears, Owls 2 2 Foxes");
}

#[test]
fn a_new_file_named_like_a_deleted_one_takes_nothing_away() {
    let sandbox = Sandbox::new();
    import(&sandbox, "week1/a.csv", "home,away,score\nLions,Bears,1-0\n");
    std::fs::remove_file(sandbox.path("week1/a.csv")).unwrap();
    import(&sandbox, "week2/a.csv", "home,away,score\nOwls,Foxes,2-2\n");
    assert_changed_nothing(&sandbox.json("import week2/a.csv -t cup"));
    assert_eq!(results(&sandbox), "Lions 1 0 Bears, Owls 2 2 Foxes");
}

#[test]
fn a_file_cut_short_loses_nothing_and_can_be_restored_and_corrected() {
    let sandbox = Sandbox::new();
    let start = "home,away,score\nLions,Bears,1-0\n";
    let whole = format!("{start}Owls,Foxes,2-2\nBears,Owls,0-3\n");
    import(&sandbox, "a.csv", &whole);
    for content in [start, start, &whole] {
        assert_changed_nothing(&import(&sandbox, "a.csv", content));
    }
    import(&sandbox, "a.csv", whole.replace("0-3", "0-4"));
    assert_eq!(results(&sandbox), "Lions 1 0 Bears, Owls 2 2 Foxes, Bears 0 4 Owls");
    sandbox.ok("check");
}

#[test]
fn a_file_reused_for_the_return_match_keeps_the_first() {
    let sandbox = Sandbox::new();
    import(&sandbox, "latest.csv", "date,home,away,score\n2020-05-01,Lions,Bears,1-0\n");
    import(&sandbox, "latest.csv", "date,home,away,score\n2020-09-01,Lions,Bears,2-2\n");
    assert_changed_nothing(&sandbox.json("import latest.csv -t cup"));
    assert_eq!(results(&sandbox), "Lions 1 0 Bears, Lions 2 2 Bears");
}

#[test]
fn an_edited_field_stays_while_the_others_follow_the_source() {
    let sandbox = two_goals();
    sandbox.ok(&format!("goal edit {} --player Cleo", goal_of(&sandbox, "Bea")));
    let summary = import(&sandbox, "a.json", scored(&[("Ana", "10"), ("Bea", "50")]));
    assert_eq!(goals(&sandbox), "Ana 10, Cleo 50");
    assert!(summary["conflicts"].to_string().contains("kept your"), "{summary}");
}

#[test]
fn a_removed_goal_stays_removed() {
    let sandbox = two_goals();
    sandbox.ok(&format!("goal remove {}", goal_of(&sandbox, "Ana")));
    for minute in ["10", "11", "11"] {
        import(&sandbox, "a.json", scored(&[("Ana", minute), ("Bea", "49")]));
        assert_eq!(results(&sandbox), "Lions 1 0 Bears");
        assert_eq!(goals(&sandbox), "Bea 49");
    }
}

#[test]
fn a_goal_that_the_source_adds_counts_beside_the_users_correction() {
    let sandbox = two_goals();
    sandbox.ok(&format!("goal remove {}", goal_of(&sandbox, "Ana")));
    import(&sandbox, "a.json", scored(&[("Ana", "10"), ("Bea", "49"), ("Cleo", "80")]));
    assert_eq!(goals(&sandbox), "Bea 49, Cleo 80");
    assert_eq!(results(&sandbox), "Lions 2 0 Bears");
    assert_changed_nothing(&sandbox.json("import a.json -t cup"));
    import(&sandbox, "a.json", scored(&[("Ana", "10"), ("Bea", "49")]));
    assert_eq!(results(&sandbox), "Lions 1 0 Bears");
}

#[test]
fn a_goal_turned_into_an_own_goal_stays_one() {
    let sandbox = two_goals();
    let id = goal_of(&sandbox, "Ana");
    sandbox.ok(&format!("goal edit {id} --own-goal --player Dora --team Bears --against Lions"));
    assert_changed_nothing(&import(&sandbox, "a.json", scored(&[("Ana", "10"), ("Bea", "49")])));
    assert_eq!(results(&sandbox), "Lions 2 0 Bears");
    assert_eq!(brief(&sandbox.json("report top-scorers"), &["player", "goals"]), "Bea 1");
}

#[test]
fn an_added_goal_stays_and_is_not_doubled_when_the_source_catches_up() {
    let sandbox = two_goals();
    sandbox.ok("goal add --match 1 --amend --player Cleo --team Lions --against Bears --minute 80");
    import(&sandbox, "a.json", scored(&[("Ana", "10"), ("Bea", "49")]));
    assert_eq!(goals(&sandbox), "Ana 10, Bea 49, Cleo 80");
    import(&sandbox, "a.json", scored(&[("Ana", "10"), ("Bea", "49"), ("Cleo", "81")]));
    assert_eq!(goals(&sandbox), "Ana 10, Bea 49, Cleo 80");
    assert_eq!(results(&sandbox), "Lions 3 0 Bears");
}

#[test]
fn removed_and_awarded_matches_stay_so() {
    let sandbox = Sandbox::new();
    let file = "date,home,away,score\n2020-05-01,Lions,Bears,1-0\n2020-05-08,Bears,Owls,2-2\n";
    import(&sandbox, "a.csv", file);
    sandbox.ok("match remove 1 --yes");
    sandbox.ok("match award 2 --score 0-3");
    for name in ["a.csv", "copy.csv"] {
        assert_changed_nothing(&import(&sandbox, name, file));
        assert_eq!(results(&sandbox), "Bears 0 3 Owls");
    }
}

#[test]
fn merged_teams_and_players_stay_merged() {
    let sandbox = two_goals();
    import(&sandbox, "b.csv", "home,away,score\nLeones,Owls,1-0\n");
    sandbox.ok("player merge Bea Ana");
    sandbox.ok("team merge Lions Leones");
    let before = (results(&sandbox), goals(&sandbox));
    assert_changed_nothing(&sandbox.json("import a.json b.csv -t cup"));
    assert_eq!((results(&sandbox), goals(&sandbox)), before);
}

#[test]
#[ignore = "needs the public data"]
fn corrections_to_the_samples_outlast_a_better_source() {
    let sandbox = Sandbox::after(&["import samples"]);
    sandbox.ok(&format!("goal edit {} --minute 53", goal_of(&sandbox, "Luis Chávez")));
    sandbox.ok(&format!("goal remove {}", goal_of(&sandbox, "Nahuel Molina")));
    let removed = row(&sandbox.json("match list"), "away", "Croatia");
    sandbox.ok(&format!("match remove {} --yes", removed["id"]));
    for source in ["fjelstul", "openfootball/2022/worldcup.json"] {
        sandbox.ok(&format!("import {} -t 2022", crate::public(source)));
        let totals = json!([sandbox.json("report goals -t 2022")]);
        assert_eq!(brief(&totals, &["matches", "goals"]), "63 168");
        assert_eq!(row(&sandbox.json("goal list"), "player", "Luis Chávez")["minute"], 53);
    }
}

#[test]
fn a_typed_name_that_looks_like_an_imported_one_gets_a_suggestion() {
    let sandbox =
        Sandbox::after(&["goal add --player Messi --team Argentina --against Peru --minute 5"]);
    assert!(sandbox.ok("import samples").stderr.contains("player merge"));
    assert_eq!(goals(&sandbox), "Messi 5");
}

#[test]
fn a_reused_file_never_takes_away_a_scheduled_fixture() {
    let sandbox =
        Sandbox::after(&["tournament add cup", "match add Lions Bears", "match add Bears Owls"]);
    import(&sandbox, "latest.csv", "home,away,score\nLions,Bears,2-1\n");
    sandbox.write("latest.csv", "home,away,score\nBears,Owls,3-0\n");
    assert!(sandbox.ok("import latest.csv -t cup").stderr.contains("Lions 2-1 Bears (match 1)"));
    assert_eq!(results(&sandbox), "Lions 2 1 Bears, Bears 3 0 Owls");
}

#[test]
fn a_match_that_a_correction_removes_is_named() {
    let sandbox = Sandbox::new();
    let sheet = |row| format!("home,away,score\nOwls,Bears,0-0\n{row}\nBears,Hares,1-3\n");
    import(&sandbox, "a.csv", sheet("Lions,Bears,2-1"));
    let summary = import(&sandbox, "a.csv", sheet("Lions,Owls,2-1"));
    assert_eq!(summary["removed_matches"], json!(["Lions 2-1 Bears"]));
}

#[test]
fn a_sheet_whose_dates_and_scores_both_change_is_still_a_correction() {
    let sheet = |one, other| format!("date,home,away,score\n2026-06-{one}\n2026-06-{other}\n");
    for (one, other) in [("2-1", "1-0"), ("", "")] {
        let sandbox = Sandbox::new();
        import(
            &sandbox,
            "a.csv",
            sheet(format!("13,Lions,Bears,{one}"), format!("20,Bears,Owls,{other}")),
        );
        import(&sandbox, "a.csv", sheet("14,Lions,Bears,2-1".into(), "24,Bears,Owls,2-0".into()));
        assert_eq!(results(&sandbox), "Lions 2 1 Bears, Bears 2 0 Owls");
    }
}

#[test]
fn next_seasons_file_takes_no_match_from_this_one_for_a_repeated_score() {
    let sandbox = Sandbox::new();
    for (year, goals) in [(2020, 2), (2021, 3)] {
        let rows = format!(
            "date,home,away,score\n{year}-05-01,Lions,Bears,1-0\n\
             {year}-05-02,Bears,Owls,{goals}-0\n{year}-05-03,Owls,Lions,0-{goals}\n"
        );
        import(&sandbox, "a.csv", rows);
    }
    assert_eq!(sandbox.json("report goals")["matches"], 6);
}

#[test]
fn a_typed_goal_that_a_corrected_score_has_no_room_for_is_a_conflict() {
    let sandbox = Sandbox::new();
    import(&sandbox, "a.csv", "home,away,score\nLions,Bears,2-0\n");
    sandbox.ok("goal add --match 1 --player Ana --team Lions --minute 5");
    for _ in 0..2 {
        let summary = import(&sandbox, "a.csv", "home,away,score\nLions,Bears,0-2\n");
        assert!(summary["conflicts"].to_string().contains("the import has 0-2"), "{summary}");
    }
    assert_eq!(goals(&sandbox), "Ana 5");
}

#[test]
fn a_dropped_match_that_stays_for_its_typed_goal_is_named() {
    let sandbox = Sandbox::new();
    import(&sandbox, "a.csv", "home,away,score\nLions,Bears,2-0\n");
    sandbox.ok("goal add --match 1 --player Ana --team Lions --minute 5");
    sandbox.write("a.csv", "home,away,score\nOwls,Bears,2-0\n");
    let said = sandbox.ok("import a.csv -t cup").stderr;
    assert!(said.contains("no longer has: Lions 2-0 Bears"), "{said}");
}

#[test]
fn a_cleared_deduction_stays_cleared() {
    let sandbox = Sandbox::after(&[
        "match add Lions Bears --score 1-1",
        "tournament deduct my-cup --team Lions --points 3 --reason late",
    ]);
    sandbox.write("cup.json", sandbox.ok("export").stdout);
    sandbox.ok("tournament deduct my-cup --team Lions --clear");
    assert!(sandbox.ok("import cup.json").stderr.contains("did not deduct 3 points from Lions"));
    assert_eq!(brief(&sandbox.json("report standings")["tables"][0]["rows"], &["points"]), "1, 1");
}

#[test]
fn reports_on_a_typed_short_name_point_to_the_imported_one() {
    let sandbox =
        Sandbox::after(&["fan add Ana --team Argentina --follows Messi", "import samples"]);
    for report in ["fan relive Ana -t 2022", "goal list --player Messi --all"] {
        assert!(sandbox.ok(report).stderr.contains("player merge"), "{report}");
    }
}
