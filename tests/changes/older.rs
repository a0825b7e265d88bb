//! Undoing a change while later ones stand.

use crate::support::{Sandbox, brief};

/// Changes 1 to 3. Matches 1 to 6 are in two groups, and 7 is the final.
fn cup() -> Sandbox {
    Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams A,B,C,D,E,F --groups 2 --advance 1",
        "tournament plan cup --start 2031-06-14T09:00 --halves 2x10",
    ])
}

fn play(sandbox: &Sandbox, ids: impl IntoIterator<Item = u32>) {
    ids.into_iter().for_each(|id| drop(sandbox.ok(&format!("match finish {id} --score {id}-0"))));
}

#[test]
fn an_unrelated_result_is_no_obstacle_and_the_slots_follow() {
    let sandbox = cup();
    play(&sandbox, 1..=6);
    assert!(sandbox.json("match show 7")["home"].is_string());
    sandbox.ok("undo 4");
    let all = sandbox.json("match list");
    assert_eq!(brief(&all, &["home_goals"]), "null, 2, 3, 4, 5, 6, null");
    assert!(all[6]["home"].is_null() && all[6]["away"].is_string(), "{all}");
    assert_eq!(sandbox.json("check")["ok"], true);
    sandbox.ok("redo");
    assert!(sandbox.json("match show 7")["home"].is_string());
}

#[test]
fn a_group_result_is_not_taken_from_under_a_final_that_has_begun() {
    let sandbox = cup();
    play(&sandbox, 1..=7);
    assert_eq!(sandbox.json("log")[6]["can_undo"], false);
    sandbox.refused("undo 4", &["change 10", "7-0", "correct the result", "tracker undo 10"]);
    sandbox.ok("undo 10");
    sandbox.ok("undo 4");
}

#[test]
fn a_refusal_names_the_change_in_the_way_and_the_direct_remedy() {
    let sandbox = cup();
    sandbox.ok("tournament plan cup --delay 15");
    play(&sandbox, [1]);
    sandbox.refused("undo 4", &["change 5", "full time", "negative"]);
    sandbox.ok("tournament withdraw cup B --results keep");
    sandbox.ok("tournament withdraw cup B --results void");
    sandbox.refused("undo 6", &["change 7", "reinstate"]);
}

#[test]
fn the_fans_follow_an_older_goal_that_is_undone() {
    let sandbox = Sandbox::after(&[
        "match add Lions Bears",
        "match add Lions Owls",
        "fan add Ana --team Lions --follows Ruiz --happiness 1",
        "goal add --match 1 --player Ruiz --team Lions --minute 1",
        "goal add --match 2 --player Ruiz --team Lions --minute 1",
    ]);
    let happiness = || sandbox.json("fan show Ana")["happiness"].as_i64().unwrap();
    let both = happiness();
    sandbox.ok("undo 4");
    assert!(happiness() < both);
    assert_eq!(sandbox.json("check")["ok"], true);
}

#[test]
fn rules_that_a_tournament_has_taken_since_are_not_taken_away() {
    let sandbox = Sandbox::after(&["match add A B"]);
    sandbox.write("two.json", r#"{"extends": "two-points"}"#);
    sandbox.ok("rules add mine two.json");
    sandbox.ok("tournament edit my-cup --rules mine");
    assert_eq!(sandbox.json("log")[1]["can_undo"], false);
    sandbox.refused("undo 2", &["change 3"]);
}

#[test]
fn a_removed_tournament_does_not_come_back_over_a_new_one_of_its_name() {
    let sandbox = cup();
    sandbox.ok("tournament remove cup --yes");
    sandbox.ok("tournament add cup");
    let before = sandbox.snapshot();
    assert_eq!(sandbox.json("log")[1]["can_undo"], false);
    sandbox.refused("undo 4", &["change 5"]);
    sandbox.snapshot().assert_same_as(&before, "the refusal");
}

#[test]
fn rules_that_others_extend_are_not_taken_from_under_them() {
    let sandbox = Sandbox::new();
    sandbox.write("base.json", r#"{"extends": "two-points"}"#);
    sandbox.write("kid.json", "// A comment\n{extends: 'Base'}");
    sandbox.ok("rules add base base.json");
    sandbox.ok("rules add kid kid.json");
    sandbox.refused("undo 1", &["change 2"]);
    sandbox.ok("rules remove kid");
    sandbox.ok("rules remove base");
    assert_eq!(sandbox.json("log")[1]["can_undo"], false);
    sandbox.refused("undo 3", &["change 4"]);
}

#[test]
fn other_teams_matches_and_deductions_are_no_obstacle() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "match add Lions Bears --score 2-1",
        "match add Owls Tigers --score 0-0",
        "undo 2",
    ]);
    assert_eq!(
        brief(&sandbox.json("report standings")["tables"][0]["rows"], &["team"]),
        "Owls, Tigers"
    );
    let sandbox = cup();
    for [first, removal, other] in [
        ["match add A B --friendly", "match remove 8 --yes", "match add C D --friendly"],
        [
            "tournament deduct cup --team A --points 1 --reason x",
            "tournament deduct cup --team A --clear",
            "tournament deduct cup --team B --points 1 --reason x",
        ],
    ] {
        [first, removal, other].iter().for_each(|line| drop(sandbox.ok(line)));
        sandbox.ok(&format!("undo {}", sandbox.json("log")[1]["id"]));
    }
    assert_eq!(sandbox.json("tournament show cup")["friendlies"], 2);
}

#[test]
fn a_tournament_and_a_festival_do_not_come_back_to_each_others_slug() {
    let tournament = ["tournament add day", "tournament remove day --yes"];
    let festival = ["festival add day --tournaments u8", "festival remove day"];
    for (first, second) in [(tournament, festival), (festival, tournament)] {
        let sandbox = Sandbox::new();
        for line in ["tournament add u8", first[0], first[1], second[0]] {
            sandbox.ok(line);
        }
        sandbox.refused("undo 3", &["would both be day"]);
        sandbox.ok(second[1]);
        sandbox.ok("undo 3");
        sandbox.refused(second[0], &["already"]);
    }
}
