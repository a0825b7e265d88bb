//! A goals table adds goals, or fills in the details of stored ones.

use crate::support::{Sandbox, brief};
use crate::{assert_changed_nothing, goals, import, results, row};

const GOALS: &str =
    "player,team,against,minute,own_goal\nAna,Lions,Bears,10,\nBo,Bears,Lions,20,yes\n";
const RESULT: &str = "date,home,away,score\n2020-05-01,Bears,Lions,1-2\n";

#[test]
fn alone_its_goals_are_the_score() {
    let sandbox = Sandbox::new();
    import(&sandbox, "goals.csv", GOALS);
    assert_changed_nothing(&import(&sandbox, "goals.csv", GOALS));
    assert_eq!(results(&sandbox), "Lions 2 0 Bears");
    import(&sandbox, "goals.csv", format!("{GOALS}Bo,Bears,Lions,70,\n"));
    assert_eq!(results(&sandbox), "Lions 2 1 Bears");
}

#[test]
fn it_names_the_scorers_of_a_result_in_either_order() {
    let files = [("goals.csv", GOALS), ("results.csv", RESULT)];
    for order in [[0, 1], [1, 0]] {
        let sandbox = Sandbox::new();
        for at in order {
            import(&sandbox, files[at].0, files[at].1);
        }
        assert_eq!(results(&sandbox), "Bears 1 2 Lions");
        assert_eq!(goals(&sandbox), "Ana 10, Bo 20");
    }
}

#[test]
fn it_fills_in_details_and_overrules_nothing() {
    let sandbox = Sandbox::after(&["import samples"]);
    let before = goals(&sandbox);
    let table = "player,team,against,minute,distance\nDi María,Argentina,France,36,12m\n\
                 Chávez,Mexico,Saudi Arabia,52,20m\n";
    sandbox.write("far.csv", table);
    let summary = sandbox.json("import far.csv -t 2022");
    assert_eq!(goals(&sandbox), before);
    let list = sandbox.json("goal list -t 2022");
    assert_eq!(row(&list, "player", "Ángel Di María")["distance_m"].as_f64(), Some(12.0));
    assert_eq!(row(&list, "player", "Luis Chávez")["distance_m"].as_f64(), Some(30.0));
    assert_eq!(summary["conflicts"].as_array().unwrap().len(), 1, "{summary}");
}

#[test]
fn it_fills_in_a_typed_goal_and_adds_to_a_match_in_play() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "goal add --player Ana --team Lions --against Bears --minute 10",
    ]);
    let table =
        "player,team,against,minute,zone\nAna,Lions,Bears,10,outside-box\nBo,Bears,Lions,30,\n";
    import(&sandbox, "goals.csv", table);
    assert_changed_nothing(&import(&sandbox, "goals.csv", table));
    assert_eq!(results(&sandbox), "Lions 1 1 Bears");
    assert_eq!(brief(&sandbox.json("goal list"), &["player", "zone"]), "Ana outside_box, Bo null");
}

#[test]
fn a_goal_beyond_the_score_is_reported() {
    let sandbox = Sandbox::new();
    import(&sandbox, "results.csv", RESULT);
    let summary = import(&sandbox, "goals.csv", format!("{GOALS}Cleo,Lions,Bears,70,\n"));
    assert!(summary["conflicts"].to_string().contains("Cleo"), "{summary}");
    assert_eq!(results(&sandbox), "Bears 1 2 Lions");
}

#[test]
fn it_never_guesses_the_match() {
    let sandbox = Sandbox::new();
    import(&sandbox, "results.csv", format!("{RESULT}2020-06-01,Lions,Bears,2-0\n"));
    sandbox.write("goals.csv", GOALS);
    sandbox.refused("import goals.csv -t cup", &["goals.csv, line 2", "date"]);
    sandbox.write("goals.csv", "player,team,against,minute\nAna,Lions,Owls,10\n");
    sandbox.refused("import goals.csv -t cup", &["goals.csv, line 2", "no match"]);
}

#[test]
fn rows_that_spell_a_team_in_two_ways_are_one_match() {
    let sandbox = Sandbox::new();
    let rows = "Ann,USA,Wales,10\nBo,United States,Wales,20\nCy,Wales,USA,30\n";
    import(&sandbox, "g.csv", format!("player,team,against,minute\n{rows}"));
    assert_eq!(results(&sandbox), "United States 2 1 Wales");
}

#[test]
fn more_goals_in_a_match_than_the_limit_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("g.csv", format!("player,team,against,minute\n{}", "Ann,A,B,1\n".repeat(1000)));
    sandbox.refused("import g.csv", &["line 1001", "999"]);
}
