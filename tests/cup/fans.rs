use serde_json::json;

use crate::support::{Sandbox, brief};

const A_SCORES: &str = "goal add --player X --team A --against B --minute 10";
const B_SCORES: &str = "goal add --player Y --team B --against A --minute 20";

#[test]
fn a_follower_doubles_for_their_player_and_a_removal_is_replayed() {
    let cup = Sandbox::after(&["fan add Ana --team Argentina --follows Messi --happiness 3"]);
    for (player, minute, happiness) in
        [("Messi", "23", 8), ("Di María", "36", 9), ("Messi", "90+4", 28)]
    {
        cup.ok(&format!("goal add --player '{player}' --team AR --against FR --minute {minute}"));
        assert_eq!(cup.happiness("Ana"), happiness);
    }
    let history = &cup.json("fan show Ana")["history"];
    assert_eq!(brief(history, &["change", "happiness"]), "3 3, 5 8, 1 9, 19 28");
    assert!(history[2]["cause"].as_str().unwrap().contains("Di María"), "{history}");

    assert_eq!(cup.json("goal remove 1")["fans_changed"], 1);
    assert_eq!(cup.happiness("Ana"), 18);
    assert_eq!(cup.json("check")["ok"], true);
}

#[test]
fn a_fanatic_cheers_suffers_and_may_land_on_zero() {
    let cup = Sandbox::after(&["fan add Luc --team A --fanaticism 3 --happiness 5"]);
    for (goal, happiness) in [(A_SCORES, 6), (B_SCORES, 3), (B_SCORES, 0)] {
        cup.ok(goal);
        assert_eq!(cup.happiness("Luc"), happiness);
    }
}

#[test]
fn a_goal_that_would_sink_a_fanatic_stores_nothing() {
    let cup = Sandbox::after(&["fan add Bea --team B"]);
    cup.notes("fan add Luc --team A --fanaticism 3 --happiness 2", &["Luc", "would be refused"]);
    cup.refused(B_SCORES, &["Luc", "--on-negative floor"]);
    assert_eq!(cup.moods(), "Luc 2, Bea 0");
    for list in ["goal list", "match list", "player list", "tournament list"] {
        assert_eq!(cup.json(list), json!([]), "{list}");
    }

    cup.notes(&format!("{B_SCORES} --on-negative floor"), &["Luc"]);
    assert_eq!(cup.moods(), "Bea 1, Luc 0");
    assert_eq!(cup.json("check")["ok"], true);
}

#[test]
fn a_refusal_names_a_few_of_a_crowd_and_counts_them_all() {
    let cup = Sandbox::new();
    let rows: String = (10..50).map(|n| format!("Fan {n},A,2\n")).collect();
    cup.write("fans.csv", format!("name,team,fanaticism\n{rows}"));
    cup.ok("fan import fans.csv");
    cup.refused(B_SCORES, &["40 fans", "Fan 10"]);
    assert!(!cup.run(B_SCORES).stderr.contains("Fan 49"));
}

#[test]
fn an_upset_stops_at_zero_too() {
    let cup = Sandbox::after(&["fan add Ana --team A --happiness 5"]);
    assert_eq!(cup.json("fan upset Ana --by 2 --reason 'lost her scarf'")["happiness"], 3);
    cup.refused("fan upset Ana --by 4", &["Ana", "--on-negative floor"]);
    assert_eq!(cup.json("fan upset Ana --by 4 --on-negative floor")["happiness"], 0);
    assert_eq!(
        brief(&cup.json("fan show Ana")["history"], &["cause", "change"]),
        "joined as a supporter 5, upset: lost her scarf -2, upset -3"
    );
}

#[test]
fn a_follower_of_a_player_with_200_goals_stops_at_the_cap() {
    let cup = Sandbox::after(&["fan add Ana --team A --follows X"]);
    for _ in 0..200 {
        cup.ok(A_SCORES);
    }
    assert_eq!(cup.happiness("Ana"), (1 << 53) - 1);
    cup.ok("goal remove 1");
    assert!(cup.ok("fan show Ana").stdout.contains("9,007,199,254,740,991"));
    assert_eq!(cup.results(), "A 199 0 B in_play");
    assert_eq!(cup.json("check")["ok"], true);
}

#[test]
fn the_style_comes_from_the_flags_or_its_spanish_name() {
    let cup = Sandbox::after(&[
        "fan add Ana --team A",
        "fan add Bea --team A --style seguidor --follows X",
        "fan add Cid --team A --style Fanático --fanaticism 0",
        "fan add Dan --team A --rival B",
    ]);
    assert_eq!(
        brief(&cup.json("fan list"), &["name", "style", "happiness"]),
        "Ana supporter 0, Bea follower 0, Cid fanatic 0, Dan rival 0"
    );
    cup.refused("fan add ANA --team B", &["already", "Ana"]);
    cup.refused("fan add Eva --team A --style follower", &["--follows"]);
    cup.refused("fan add Eva --team A --follows X --fanaticism 1", &["another style"]);
    cup.refused("fan add Eva --team A --rival a", &["own team"]);
    cup.refused("fan set-fanaticism Ana 2", &["not a fanatic"]);
    cup.refused("fan follow Cid X", &["not a follower"]);
    cup.refused("fan show Anna", &["no fan", "Ana"]);
}

#[test]
fn a_goal_shows_the_score_and_how_the_fans_took_it() {
    let cup = Sandbox::after(&[
        "fan add Ana --team A --follows X",
        "fan add Luc --team B --fanaticism 2 --happiness 9",
        "fan add Rex --team C --rival B",
    ]);
    let shown = cup.ok(A_SCORES).stdout;
    for text in ["A 1-0 B", "3 fans", "+1, then doubled", "fanatic of B -2", "rival fan of C +1"] {
        assert!(shown.contains(text), "no {text:?} in {shown}");
    }
}

#[test]
fn happy_fans_are_strictly_above() {
    let cup = Sandbox::after(&[
        "fan add Ana --team A --happiness 4",
        "fan add Bea --team A --happiness 3",
        "fan add Cid --team B --happiness 9",
    ]);
    let happy = cup.json("report happy-fans --team A --above 3");
    assert_eq!(brief(&happy, &["name", "team", "style", "happiness"]), "Ana A supporter 4");
    assert_eq!(brief(&cup.json("fan list --team A"), &["name"]), "Ana, Bea");
}

#[test]
fn an_import_can_be_repeated_and_is_all_or_nothing() {
    let cup = Sandbox::new();
    let header = "name,team,style,happiness,follows,fanaticism,rival";
    cup.write("fans.csv", format!("{header}\nAna,AR,,3,Messi,,\nLuc,Francia,fanático,9,,2,\n"));
    assert_eq!(cup.json("fan import fans.csv"), json!({"added": 2, "unchanged": 0}));
    cup.ok("goal add --player Messi --against France --minute 23");
    assert_eq!(cup.json("fan import fans.csv"), json!({"added": 0, "unchanged": 2}));

    for (row, cause) in [
        ("Eva,AR,,-1,,,", "-1"),
        ("Eva,AR,follower,,,,", "needs a player"),
        ("Eva,Argentna,,,,,", "Argentina"),
        ("zoe,AR,,,,,", "line 2"),
        ("Luc,AR,,,,,", "already"),
    ] {
        cup.write("more.csv", format!("{header}\nZoe,AR,,,,,\n{row}\n"));
        cup.refused("fan import more.csv", &["more.csv", "3", cause]);
    }
    assert_eq!(cup.moods(), "Ana 8, Luc 7");
}

#[test]
fn reliving_plays_a_tournament_and_changes_nothing() {
    let cup = Sandbox::after(&[
        "goal add --player X --team A --against B --minute 90+2",
        "goal add --player Z --team A --against B --minute 5",
        "fan add Ana --team A --follows X --happiness 1",
    ]);
    let story = cup.json("fan relive Ana -t my-cup");
    assert_eq!(brief(&story["history"], &["happiness"]), "1, 2, 10");
    assert_eq!(cup.happiness("Ana"), 1);
}

#[test]
fn imports_move_no_fans_but_can_be_relived() {
    let cup = Sandbox::after(&["fan add Ana --team Lions"]);
    cup.import_old_league();
    assert_eq!(cup.happiness("Ana"), 0);
    assert_eq!(cup.json("fan relive Ana -t 2001")["happiness"], 2);
}

#[test]
fn a_new_fan_inherits_nothing_from_a_removed_one() {
    let cup = Sandbox::after(&["fan add Ana --team A --happiness 5", A_SCORES]);
    cup.refused("fan remove Ana", &["--yes"]);
    cup.ok("fan remove Ana --yes");
    cup.ok("fan add Ana --team A");
    assert_eq!(brief(&cup.json("fan show Ana")["history"], &["happiness"]), "0");
}
