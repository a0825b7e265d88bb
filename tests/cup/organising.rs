use crate::support::{Sandbox, brief};

#[test]
fn a_schedule_pairs_everyone_and_a_late_team_can_join() {
    let cup = Sandbox::after(&["tournament add cup"]);
    let schedule = |flags: &str| format!("tournament schedule cup --group A {flags}");
    let added = |flags| cup.json(&schedule(flags)).as_array().unwrap().len();
    assert_eq!(added("--teams A,B,C"), 3);
    assert_eq!(added("--teams A,B,C,D"), 3);
    cup.refused(&schedule("--teams D,C,B,A"), &["already scheduled"]);
    cup.refused(&schedule("--teams A,B,a"), &["twice"]);
    cup.refused(&schedule("--teams A"), &["from 2"]);
    cup.refused("tournament schedule cup --group B --teams A,E", &["A already plays"]);

    assert_eq!(added("--teams A,B,C,D --legs 2"), 6);
    let fixtures = brief(&cup.json("match list"), &["home", "away"]);
    let different: std::collections::BTreeSet<_> = fixtures.split(", ").collect();
    assert_eq!(different.len(), 12, "each pair meets once at each ground: {fixtures}");
}

#[test]
fn a_goal_starts_the_scheduled_match_in_its_group() {
    let cup = Sandbox::after(&[
        "tournament add cup --advance 1",
        "tournament schedule cup --group A --teams A,B,C",
        "goal add --player X --team C --against A --minute 3",
    ]);
    assert_eq!(cup.table(&["team", "played", "advances"]), "C 1 true, B 0 false, A 1 false");
    assert_eq!(cup.json("match list").as_array().unwrap().len(), 3);
}

#[test]
fn deductions_add_up_and_only_touch_participants() {
    let cup = Sandbox::after(&["match add A B --score 1-0", "team add C"]);
    for _ in 0..2 {
        cup.ok("tournament deduct my-cup --team A --points 2 --reason 'late again'");
    }
    assert_eq!(cup.table(&["team", "deducted", "points"]), "B 0 0, A 4 -1");
    cup.refused("tournament deduct my-cup --team C --points 1 --reason late", &["no match"]);
}

#[test]
fn lots_split_level_teams_and_can_be_drawn_again() {
    let cup = Sandbox::after(&["match add A B --score 2-2"]);
    assert_eq!(cup.table(&["position", "team", "level"]), "1 A true, 1 B true");
    cup.ok("tournament lots my-cup --order B,A");
    assert_eq!(cup.table(&["position", "team", "level"]), "1 B false, 2 A false");
    cup.ok("tournament lots my-cup --order A,B");
    assert_eq!(cup.table(&["position", "team"]), "1 A, 2 B");
    cup.refused("tournament lots my-cup --order A,A", &["twice"]);

    cup.ok("match edit 1 --score 2-3");
    cup.notes("tournament lots my-cup --order A,B", &["decides nothing"]);
    assert_eq!(cup.table(&["team"]), "B, A");
}

#[test]
fn a_youth_cup_scores_goals_and_clean_sheets() {
    let cup = Sandbox::new();
    cup.write("youth.json", include_str!("../../fixtures/rules/youth-cup.json"));
    cup.ok("tournament add youth --rules youth.json");
    for result in ["A B --score 0-0", "C D --score 4-4", "E F --score 5-0"] {
        cup.ok(&format!("match add {result}"));
    }
    assert_eq!(cup.table(&["team", "points"]), "E 10, C 6, D 6, A 4, B 4, F 0");
}

#[test]
fn a_tournament_is_edited_in_place_and_its_slug_is_unique() {
    let cup = Sandbox::after(&["tournament add cup --name 'The Cup'", "match add A B --score 2-1"]);
    cup.refused("tournament add cup", &["already"]);
    cup.refused("tournament edit cup --rules two-pionts", &["two-points"]);
    cup.ok("tournament edit cup --rules two-points");
    assert_eq!(cup.table(&["team", "points"]), "A 2, B 0");
    let listed = cup.json("tournament list");
    assert_eq!(brief(&listed, &["slug", "name", "matches", "goals"]), "cup The Cup 1 3");
}
