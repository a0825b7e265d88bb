//! Results as people really keep them: one file reused, a second download, a sheet of the day's finals.

use serde_json::{Value, json};

use crate::support::{Sandbox, brief};
use crate::{assert_changed_nothing, import, public, results, row};

const DATED: &str = "date,home,away,score\n";

fn count(rows: &Value) -> usize {
    rows.as_array().unwrap().len()
}

fn champion(sandbox: &Sandbox) -> Value {
    sandbox.json("tournament show cup")["champion"].clone()
}

#[test]
fn a_file_that_is_overwritten_with_the_next_results_keeps_the_earlier_ones() {
    for (header, day) in [("home,away,score\n", ""), (DATED, "2026-06-13,")] {
        let sandbox = Sandbox::new();
        import(
            &sandbox,
            "results.csv",
            format!("{header}{day}Owls,Jays,1-0\n{day}Larks,Wrens,2-2\n"),
        );
        let next = format!("{header}{day}Owls,Larks,0-3\n{day}Jays,Wrens,1-1\n");
        let summary = import(&sandbox, "results.csv", next);
        assert_eq!([&summary["removed"], &summary["kept"]], [0, 2]);
        assert_eq!(
            results(&sandbox),
            "Owls 1 0 Jays, Larks 2 2 Wrens, Owls 0 3 Larks, Jays 1 1 Wrens"
        );

        assert_eq!(sandbox.json("import results.csv -t cup --sync")["removed"], 2);
        assert_eq!(results(&sandbox), "Owls 0 3 Larks, Jays 1 1 Wrens");
    }
}

#[test]
fn a_file_of_the_last_two_rounds_keeps_the_rounds_before() {
    let sandbox = Sandbox::new();
    let rounds = [
        "2026-05-02,Owls,Jays,1-0\n2026-05-02,Larks,Wrens,2-2\n",
        "2026-05-09,Owls,Larks,0-3\n2026-05-09,Jays,Wrens,1-1\n",
        "2026-05-16,Wrens,Owls,0-0\n2026-05-16,Jays,Larks,4-1\n",
        "2026-05-23,Jays,Owls,2-0\n2026-05-23,Wrens,Larks,0-1\n",
    ];
    for last_two in rounds.windows(2) {
        assert_eq!(
            import(&sandbox, "latest.csv", DATED.to_owned() + &last_two.concat())["removed"],
            0
        );
    }
    assert_eq!(count(&sandbox.json("match list")), 8);
}

#[test]
fn a_second_download_corrects_a_date_with_or_without_being_told_its_tournament() {
    for flag in ["-t cup", ""] {
        let sandbox = Sandbox::new();
        for (name, day) in [("r.csv", 9), ("r (1).csv", 10)] {
            sandbox.write(
                name,
                format!("{DATED}2026-05-02,Owls,Jays,1-0\n2026-05-{day:02},Jays,Larks,2-2\n"),
            );
            sandbox.ok(&format!("import '{name}' {flag}"));
        }
        assert_eq!(brief(&sandbox.json("match list"), &["date"]), "2026-05-02, 2026-05-10");
    }
}

#[test]
fn two_unrelated_files_of_one_name_are_two_tournaments_and_the_summary_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("a/results.csv", "home,away,score\nOwls,Jays,1-0\n");
    sandbox.write("b/results.csv", "home,away,score\nVoles,Stoats,2-0\n");
    sandbox.ok("import a/results.csv");
    let said = sandbox.ok("import b/results.csv").stdout;
    assert!(
        said.contains("goes into results-2, since the file shares no team with results"),
        "{said}"
    );
    assert_changed_nothing(&sandbox.json("import b/results.csv"));
    assert_eq!(
        brief(&sandbox.json("tournament list"), &["slug", "matches"]),
        "results 1, results-2 1"
    );
}

#[test]
fn a_result_of_the_next_day_is_not_the_typed_one() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "match add Otters Herons --score 2-0 --date 2026-05-02",
    ]);
    import(&sandbox, "r.csv", format!("{DATED}2026-05-03,Herons,Otters,4-1\n"));
    assert_eq!(results(&sandbox), "Otters 2 0 Herons, Herons 4 1 Otters");
}

#[test]
fn a_possible_double_is_listed_with_the_command_that_settles_it() {
    let sandbox = Sandbox::after(&["tournament add cup", "match add Otters Herons --score 2-0"]);
    let sheet = "home,away,score\nOtters,Herons,2-0\n";
    let summary = import(&sandbox, "r.csv", sheet);
    assert_eq!(results(&sandbox), "Otters 2 0 Herons, Otters 2 0 Herons");
    let command = summary["possible_doubles"][0]["command"].as_str().unwrap();
    sandbox.ok(&format!("{} --yes", command.strip_prefix("tracker ").unwrap()));
    assert_changed_nothing(&import(&sandbox, "r.csv", sheet));
    assert_eq!(results(&sandbox), "Otters 2 0 Herons");
}

#[test]
fn a_final_is_not_taken_for_the_group_match_of_that_morning() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams Owls,Jays,Larks --groups 1 --advance 2",
        "tournament plan cup --start '2026-06-13 09:00' --halves 2x10",
    ]);
    let day = "2026-06-13";
    import(
        &sandbox,
        "group.csv",
        format!("{DATED}{day},Owls,Jays,3-0\n{day},Owls,Larks,2-0\n{day},Jays,Larks,1-0\n"),
    );
    let summary = import(
        &sandbox,
        "finals.csv",
        format!("date,stage,home,away,score\n{day},Final,Owls,Jays,0-1\n"),
    );
    assert_eq!((&summary["added"]["matches"], &summary["conflicts"]), (&json!(0), &json!([])));
    assert_eq!(champion(&sandbox), "Jays");
    assert_eq!(row(&sandbox.json("match list"), "stage", "final")["winner"], "Jays");
}

#[test]
fn the_semi_finals_of_a_sheet_fill_the_final_for_its_last_row() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams Owls,Jays,Larks,Wrens --knockout",
    ]);
    import(
        &sandbox,
        "day.csv",
        "home,away,score\nOwls,Wrens,2-0\nJays,Larks,0-1\nLarks,Owls,3-2\n",
    );
    assert_eq!((count(&sandbox.json("match list")), champion(&sandbox)), (3, json!("Larks")));
}

#[test]
fn a_result_fills_the_fixture_of_four_days_before() {
    let sandbox =
        Sandbox::after(&["tournament add cup", "match add Otters Herons --date 2026-05-02"]);
    import(&sandbox, "r.csv", format!("{DATED}2026-05-06,Otters,Herons,1-0\n"));
    assert_eq!(brief(&sandbox.json("match list"), &["date", "status"]), "2026-05-06 finished");
}

#[test]
fn an_edited_match_list_moves_planned_fixtures_but_not_typed_times() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams Owls,Jays,Larks",
        "tournament plan cup --start '2026-09-05 15:00' --every 7d",
        "match edit 3 --time 15:30",
    ]);
    let list = sandbox.ok("match list --format csv").stdout;
    let edited = list.replace("15:00", "11:00").replace("15:30", "12:00").replace("09-12", "09-16");
    let summary = import(&sandbox, "list.csv", edited);
    assert_eq!(
        brief(&sandbox.json("match list"), &["date", "kick_off"]),
        "2026-09-05 11:00, 2026-09-16 11:00, 2026-09-19 15:30"
    );
    assert!(
        count(&summary["conflicts"]) == 1 && summary["conflicts"].to_string().contains("12:00"),
        "{summary:#}"
    );
}

fn write_two_sources(sandbox: &Sandbox) {
    let header = "date,home_team,away_team";
    sandbox.write(
        "all/results.csv",
        format!(
            "{header},home_score,away_score,tournament,city,country,neutral\n\
             2031-07-02,Norland,Estmark,1,0,Lakes Trophy,Port,Norland,FALSE\n\
             2031-07-06,Norland,Sudria,2,2,Lakes Trophy,Port,Norland,FALSE\n"
        ),
    );
    sandbox.write(
        "all/goalscorers.csv",
        format!(
            "{header},team,scorer,minute,own_goal,penalty\n\
             2031-07-02,Norland,Estmark,Norland,Tove Lind,31,FALSE,FALSE\n\
             2031-07-06,Norland,Sudria,Norland,Tove Lind,8,FALSE,FALSE\n"
        ),
    );
    let goal = json!({"name": "Lind", "minute": 31});
    let matches = json!([
        {"date": "2031-07-02", "team1": "Norland", "team2": "Estmark", "score": {"ft": [1, 0]}, "goals1": [goal]},
        {"date": "2031-07-06", "team1": "Norland", "team2": "Sudria", "score": {"ft": [2, 2]}},
    ]);
    sandbox.write("trophy.json", json!({"name": "Trophy 2031", "matches": matches}).to_string());
}

#[test]
fn two_sources_of_one_tournament_give_one_tournament_and_one_scorer() {
    for files in [["all", "trophy.json"], ["trophy.json", "all"]] {
        let sandbox = Sandbox::new();
        write_two_sources(&sandbox);
        let [_, summary] = files.map(|file| sandbox.json(&format!("import {file}")));
        assert_eq!(summary["destinations"][0]["tournament"], summary["tournaments"][0]);
        assert_eq!(brief(&sandbox.json("tournament list"), &["matches"]), "2");
        assert_eq!(brief(&sandbox.json("report top-scorers"), &["player", "goals"]), "Tove Lind 2");
    }
}

#[test]
fn check_finds_a_match_that_is_in_two_tournaments() {
    let sandbox = Sandbox::new();
    write_two_sources(&sandbox);
    sandbox.ok("import all");
    sandbox.ok("import trophy.json -t other");
    let said = sandbox.ok("check").stderr;
    assert!(said.contains("lakes-trophy-2031 and other both have 2 matches"), "{said}");
}

#[test]
#[ignore = "needs the public data"]
fn euro_2024_joins_its_edition_among_the_internationals() {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!("import {}", public("international-results")));
    let summary = sandbox.json(&format!("import {}", public("competitions/2024/euro.json")));
    assert_eq!(
        (&summary["tournaments"], &summary["added"]["matches"]),
        (&json!(["uefa-euro-2024"]), &json!(0))
    );
    let scorers = sandbox.json("report top-scorers -t uefa-euro-2024");
    assert_eq!(row(&scorers, "player", "Harry Kane")["goals"], 3);
    assert!(!scorers.to_string().contains("\"Kane\""));
    // The file gives this match no score after extra time, though Kane won it in the 91st minute.
    let matches = sandbox.json("match list -t uefa-euro-2024 --team Slovakia");
    assert_eq!(row(&matches, "home", "England")["extra_time"], true);
    assert!(!summary["conflicts"].to_string().contains("the scorer"), "{summary:#}");
}

#[test]
fn a_score_counts_although_its_status_still_says_scheduled() {
    let sandbox = Sandbox::new();
    import(&sandbox, "a.csv", "home,away,score,status\nOwls,Jays,2-1,scheduled\n");
    assert_eq!(brief(&sandbox.json("match list"), &["status", "winner"]), "finished Owls");
}

#[test]
fn a_result_that_comes_a_week_late_finds_the_league_that_awaits_it() {
    let sandbox = Sandbox::after(&[
        "tournament add league",
        "match add Owls Jays --date 2026-05-02 --status scheduled",
        "match add Larks Wrens --date 2026-05-02 --status scheduled",
    ]);
    sandbox.write(
        "week.csv",
        format!("{DATED}2026-05-09,Owls,Jays,1-0\n2026-05-09,Larks,Wrens,2-2\n"),
    );
    assert_eq!(sandbox.json("import week.csv")["tournaments"], json!(["league"]));
    assert_eq!(results(&sandbox), "Owls 1 0 Jays, Larks 2 2 Wrens");
}

#[test]
fn a_removed_match_does_not_return_with_a_second_download() {
    let sandbox = Sandbox::new();
    let rows = "home,away,score\nOwls,Jays,1-0\nJays,Larks,2-2\nLarks,Owls,0-3\n";
    import(&sandbox, "all.csv", rows);
    sandbox.ok("match remove 2 --yes");
    import(&sandbox, "all (1).csv", format!("{rows}Wrens,Owls,1-1\n"));
    assert_eq!(results(&sandbox), "Owls 1 0 Jays, Larks 0 3 Owls, Wrens 1 1 Owls");
}
