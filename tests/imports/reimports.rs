//! Small files that are imported again, after they or the stored matches have changed.

use serde_json::json;

use crate::support::{Sandbox, brief};
use crate::{assert_changed_nothing, goals, import, results};

const DATED: &str = "date,home,away,score\n";
const UNDATED: &str = "home,away,score\n";

#[test]
fn merging_two_teams_merges_the_matches_that_they_doubled() {
    let sandbox = Sandbox::new();
    let table = format!("{DATED}2026-06-06,Man United,Otters,2-1");
    let file = json!({"date": "2026-06-06", "teams": {"home": "Manchester United FC", "away": "Otters"}, "score": [2, 1],
        "home_events": [{"event": "score", "time": "9", "player": "Ana"}]});
    import(&sandbox, "a.csv", &table);
    import(&sandbox, "b.json", &file);
    assert!(
        sandbox.ok("team merge 'Manchester United FC' 'Man United'").stderr.contains("one match")
    );
    assert_eq!(
        (results(&sandbox), goals(&sandbox)),
        ("Man United 2 1 Otters".into(), "Ana 9".into())
    );
    assert_changed_nothing(&import(&sandbox, "a.csv", &table));
    assert_changed_nothing(&import(&sandbox, "b.json", &file));
    sandbox.ok("check");
}

#[test]
fn twins_that_were_both_typed_are_left_to_the_user_and_found_by_check() {
    let sandbox = Sandbox::after(&[
        "match add Reds Otters --score 2-1 --date 2026-06-06",
        "match add Scarlets Otters --score 2-1 --date 2026-06-06",
    ]);
    assert!(sandbox.ok("team merge Scarlets Reds").stderr.contains("look like one match"));
    let check = sandbox.run("check");
    assert!(check.code == Some(1) && check.stdout.contains("stored twice"), "{check:#?}");
    sandbox.ok("match edit 1 --time 09:00");
    sandbox.ok("match edit 2 --time 15:00");
    sandbox.ok("check");
}

#[test]
fn a_doubled_row_that_is_removed_in_both_places_leaves_one_match() {
    let (sandbox, row) = (Sandbox::new(), "2026-06-06,Lions,Otters,2-0\n");
    import(&sandbox, "cup.csv", format!("{DATED}{row}{row}"));
    sandbox.ok("match remove 1 -y");
    assert_changed_nothing(&import(&sandbox, "cup.csv", format!("{DATED}{row}")));
    assert_eq!(results(&sandbox), "Lions 2 0 Otters");
}

#[test]
fn typed_scorers_stay_with_their_match_when_another_meeting_comes_or_goes() {
    let (sandbox, rest) = (Sandbox::new(), "Lions,Otters,2-0\nHerons,Lions,1-1");
    import(&sandbox, "cup.csv", format!("{UNDATED}{rest}"));
    sandbox.ok("goal add --match 1 --team Lions --player Ana --minute 10");
    import(&sandbox, "cup.csv", format!("{UNDATED}Lions,Otters,0-3\n{rest}"));
    assert_eq!(results(&sandbox), "Lions 2 0 Otters, Herons 1 1 Lions, Lions 0 3 Otters");
    let summary = import(&sandbox, "cup.csv", format!("{UNDATED}{rest}"));
    assert_eq!(summary["removed_matches"], json!(["Lions 0-3 Otters"]));
    assert_eq!(brief(&sandbox.json("goal list"), &["match", "player"]), "1 Ana");
}

#[test]
fn next_weeks_file_and_another_folders_overwrite_nothing() {
    let sandbox = Sandbox::new();
    for day in ["06", "13"] {
        import(&sandbox, "week.csv", format!("{DATED}2026-06-{day},Reds,Blues,2-1"));
    }
    assert_eq!(results(&sandbox), "Reds 2 1 Blues, Reds 2 1 Blues");

    let sandbox = Sandbox::new();
    import(&sandbox, "y1/results.csv", format!("{UNDATED}Lions,Otters,2-0"));
    std::fs::remove_dir_all(sandbox.path("y1")).unwrap();
    import(&sandbox, "y2/results.csv", format!("{UNDATED}Lions,Otters,0-4"));
    assert_eq!(results(&sandbox), "Lions 2 0 Otters, Lions 0 4 Otters");
}

#[test]
fn an_overwritten_score_is_named_and_its_conflict_says_what_happened() {
    let sandbox = Sandbox::new();
    import(&sandbox, "a.csv", format!("{DATED}2026-06-06,Reds,Blues,2-0"));
    let summary = import(&sandbox, "b.csv", format!("{DATED}2026-06-06,Reds,Blues,3-0"));
    assert_eq!(summary["overwritten"], json!(["cup: Reds 2-0 Blues is now Reds 3-0 Blues"]));
    assert!(summary["conflicts"][0].as_str().unwrap().contains("is now 3-0"), "{summary:#}");
}

#[test]
fn a_second_import_keeps_the_sides_of_a_typed_fixture() {
    let sandbox = Sandbox::after(&["tournament add cup", "match add Wolves Lions"]);
    for _ in 0..2 {
        import(&sandbox, "r.csv", format!("{UNDATED}Lions,Wolves,1-0"));
        assert_eq!(results(&sandbox), "Wolves 0 1 Lions");
    }
}

#[test]
fn rows_that_are_all_the_other_way_round_from_their_fixtures_are_known_again() {
    let fixtures = ["tournament add cup", "match add Wolves Lions", "match add Bears Hawks"];
    let sandbox = Sandbox::after(&fixtures);
    for _ in 0..2 {
        import(&sandbox, "r.csv", format!("{UNDATED}Lions,Wolves,1-0\nHawks,Bears,2-2"));
        assert_eq!(results(&sandbox), "Wolves 0 1 Lions, Bears 2 2 Hawks");
    }
}

#[test]
fn a_postponed_fixture_and_its_later_result_are_one_match() {
    let (fixture, result) = ("2026-06-06,Reds,Blues,P-P\n", "2026-07-20,Reds,Blues,2-1\n");
    let in_one_file = [format!("{fixture}{result}"), format!("{fixture}{result}")];
    for files in [[fixture.into(), result.into()], [result.into(), fixture.into()], in_one_file] {
        let sandbox = Sandbox::new();
        for (name, rows) in ["a.csv", "b.csv"].into_iter().zip(&files) {
            import(&sandbox, name, format!("{DATED}{rows}"));
        }
        assert_eq!(
            brief(&sandbox.json("match list"), &["date", "status", "home_goals"]),
            "2026-07-20 finished 2",
            "{files:?}"
        );
    }
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "match add Reds Blues --date 2026-06-06 --status postponed",
    ]);
    import(&sandbox, "a.csv", format!("{DATED}{result}"));
    assert_eq!(brief(&sandbox.json("match list"), &["date", "status"]), "2026-07-20 finished");
}

#[test]
fn an_export_keeps_its_people_here_and_elsewhere() {
    let sam = |team: &str, against: &str| {
        format!("goal add --player Sam --team {team} --against {against} --minute 3")
    };
    let transfer =
        [sam("Lions", "Otters"), sam("Herons", "Wolves"), "player merge '#1' '#2'".into()];
    let namesakes = [sam("Lions", "Otters"), sam("Otters", "Lions"), "check".into()];
    for lines in [transfer, namesakes] {
        let (here, elsewhere) =
            (Sandbox::after(&lines.each_ref().map(String::as_str)), Sandbox::new());
        let people = |sandbox: &Sandbox| {
            (
                sandbox.json("report top-scorers"),
                brief(&sandbox.json("player list"), &["name", "team"]),
            )
        };
        let (before, export) = (people(&here), here.ok("export").stdout);
        for sandbox in [&here, &elsewhere] {
            sandbox.write("e.json", &export);
            sandbox.ok("import e.json");
            assert_eq!(people(sandbox), before, "{lines:?}");
        }
    }
}

#[test]
fn goals_that_no_export_could_hold_are_refused() {
    let sandbox = Sandbox::new();
    let goals = vec![json!({"event": "score", "time": "5"}); 1000];
    sandbox.write(
        "k.json",
        json!({"teams": {"home": "Lions", "away": "Otters"}, "home_events": goals}).to_string(),
    );
    sandbox.refused("import k.json", &["k.json", "at most 999"]);
}
