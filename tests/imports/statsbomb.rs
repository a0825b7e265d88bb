//! StatsBomb folders. Its licence forbids copies, so every event here is invented.

use serde_json::{Value, json};

use crate::support::{Sandbox, brief};
use crate::{assert_changed_nothing, results, row};

const HOME: &str = "Argentina";
const AWAY: &str = "Mexico";

fn event(kind: u8, team: &str, player: &str, (period, minute): (u8, u8), rest: Value) -> Value {
    let mut event = json!({
        "period": period, "minute": minute, "second": 30, "type": {"id": kind},
        "team": {"id": 1, "name": team}, "player": {"id": 1, "name": player},
    });
    event.as_object_mut().unwrap().extend(rest.as_object().unwrap().clone());
    event
}

fn shot(location: Value, kind: u8, outcome: u8) -> Value {
    json!({"location": location, "shot": {"type": {"id": kind}, "outcome": {"id": outcome}}})
}

fn write_match(sandbox: &Sandbox, stage: &str, [home, away]: [u8; 2]) {
    let record = json!([{
        "match_id": 7, "match_date": "2022-11-26",
        "competition": {"competition_id": 43, "competition_name": "FIFA World Cup"},
        "season": {"season_name": "2022"}, "competition_stage": {"name": stage},
        "home_team": {"home_team_name": HOME, "home_team_group": "C"},
        "away_team": {"away_team_name": AWAY}, "home_score": home, "away_score": away,
    }]);
    sandbox.write("open/matches/43/106.json", record.to_string());
}

#[test]
fn goals_saves_cards_and_a_shoot_out() {
    let sandbox = Sandbox::new();
    write_match(&sandbox, "Final", [2, 2]);
    let save = json!({"goalkeeper": {"type": {"id": 29}}});
    let events = json!([
        event(16, HOME, "Miss", (1, 3), shot(json!([110, 40]), 87, 100)),
        event(16, HOME, "Far", (1, 46), shot(json!([95, 40, 0.5]), 87, 97)),
        event(16, AWAY, "Edge", (2, 45), shot(json!([102, 40]), 87, 97)),
        event(23, AWAY, "Keeper", (2, 59), save.clone()),
        event(22, HOME, "Rough", (2, 69), json!({"foul_committed": {"card": {"id": 7}}})),
        event(24, HOME, "Rough", (2, 79), json!({"bad_behaviour": {"card": {"id": 6}}})),
        event(25, HOME, "Far", (3, 99), json!({})),
        event(20, AWAY, "Unlucky", (3, 99), json!({"location": [3, 40]})),
        event(16, AWAY, "Spot", (4, 121), shot(json!([108, 40]), 88, 97)),
        event(16, HOME, "Far", (5, 120), shot(json!([108, 40]), 88, 97)),
        event(23, HOME, "Hero", (5, 121), save),
    ]);
    sandbox.write("open/events/7.json", events.to_string());
    assert!(sandbox.json("import open")["credits"].to_string().contains("terms forbid"));

    let goals = sandbox.json("goal list");
    assert_eq!(
        brief(&goals, &["player", "counts_for", "minute", "added", "zone", "penalty"]),
        "Far Argentina 45 2 outside_box false, Edge Mexico 46 0 inside_box false, \
         Unlucky Argentina 100 0 null false, Spot Mexico 120 2 inside_box true"
    );
    assert!((goals[0]["distance_m"].as_f64().unwrap() - 22.86).abs() < 0.1);
    assert_eq!(
        brief(&sandbox.json("save list"), &["player", "team", "minute"]),
        "Keeper Mexico 60"
    );
    assert_eq!(row(&sandbox.json("report discipline"), "team", HOME)["second_yellow"], 1);
    assert_eq!(brief(&sandbox.json("match list"), &["tournament", "winner"]), "wc-2022 Argentina");
    assert_changed_nothing(&sandbox.json("import open"));
}

#[test]
fn its_distances_win_but_its_names_and_minutes_do_not_in_either_order() {
    for order in [["import samples", "import open"], ["import open", "import samples"]] {
        let sandbox = Sandbox::new();
        write_match(&sandbox, "Group Stage", [2, 0]);
        let events = json!([
            event(
                16,
                HOME,
                "Lionel Andrés Messi Cuccittini",
                (2, 62),
                shot(json!([70, 40]), 87, 97)
            ),
            event(16, HOME, "Enzo Jeremías Fernández", (2, 86), shot(json!([110, 40]), 87, 97)),
        ]);
        sandbox.write("open/events/7.json", events.to_string());
        for line in order {
            sandbox.ok(line);
        }
        let goal = row(&sandbox.json("goal list -t 2022"), "against", AWAY);
        assert_eq!(brief(&json!([goal]), &["player", "minute"]), "Lionel Messi 64");
        assert!((goal["distance_m"].as_f64().unwrap() - 45.72).abs() < 0.1);
        assert_eq!(sandbox.json("report goals -t 2022")["matches"], 10);
        assert!(!sandbox.ok("player list --json").stdout.contains("Cuccittini"));
    }
}

#[test]
fn without_events_only_the_score_is_known_and_broken_ones_are_named() {
    let sandbox = Sandbox::new();
    write_match(&sandbox, "Group Stage", [2, 0]);
    assert!(sandbox.ok("import open").stderr.contains("no events file"));
    assert_eq!(results(&sandbox), "Argentina 2 0 Mexico");
    sandbox.write("open/events/7.json", "[{\"period\": 1,");
    sandbox.refused("import open", &["7.json"]);
}

#[test]
fn a_goalkeeper_keeps_the_name_that_a_squad_or_a_better_source_gives() {
    let squads = json!([{"name": AWAY, "players": [{"name": "Luis Mora", "pos": "GK"}]}]);
    let cup = json!({"name": "World Cup 2022", "matches": [
        {"round": "Matchday 1", "group": "Group C", "date": "2022-11-26", "team1": HOME,
         "team2": AWAY, "score": {"ft": [0, 0]}}]});
    let typed = json!({"teams": {"home": HOME, "away": AWAY}, "date": "2022-11-26",
        "away_events": [{"event": "pk_save", "time": 60, "player": "Luis Mora"}]});
    for other in ["import cup/worldcup.json", "import typed.json -t wc-2022"] {
        for order in [[other, "import open"], ["import open", other]] {
            let sandbox = Sandbox::new();
            write_match(&sandbox, "Group Stage", [0, 0]);
            let save = json!({"goalkeeper": {"type": {"id": 29}}});
            let events = json!([event(23, AWAY, "José Luis Mora Vega", (2, 59), save)]);
            sandbox.write("open/events/7.json", events.to_string());
            sandbox.write("cup/worldcup.json", cup.to_string());
            sandbox.write("cup/worldcup.squads.json", squads.to_string());
            sandbox.write("typed.json", typed.to_string());
            order.iter().for_each(|line| drop(sandbox.ok(line)));
            assert_eq!(brief(&sandbox.json("save list"), &["player"]), "Luis Mora", "{order:?}");
            assert_eq!(brief(&sandbox.json("player list"), &["name"]), "Luis Mora", "{order:?}");
        }
    }
}

#[test]
fn a_card_in_the_shoot_out_counts() {
    let sandbox = Sandbox::new();
    write_match(&sandbox, "Final", [0, 0]);
    let red = event(24, AWAY, "Rash", (5, 122), json!({"bad_behaviour": {"card": {"id": 5}}}));
    sandbox.write("open/events/7.json", json!([red]).to_string());
    sandbox.ok("import open");
    assert_eq!(
        brief(&sandbox.json("card list"), &["player", "event", "minute"]),
        "Rash red_card 120"
    );
}

/// Imports a 1-0 whose goal a match file and StatsBomb describe as given, in both orders.
fn with_disputed_goal(typed_goal: Value, events: Value, check: impl Fn(&Sandbox, &Value)) {
    let typed = json!({"teams": {"home": HOME, "away": AWAY}, "date": "2022-11-26",
        "home_events": [typed_goal]});
    let imports = ["import typed.json -t wc-2022", "import open"];
    for [first, second] in [imports, [imports[1], imports[0]]] {
        let sandbox = Sandbox::new();
        write_match(&sandbox, "Group Stage", [1, 0]);
        sandbox.write("open/events/7.json", events.to_string());
        sandbox.write("typed.json", typed.to_string());
        sandbox.ok(first);
        let summary = sandbox.json(second);
        let run = sandbox.ok("rules apply long-range-double -t 2022");
        assert!(!(run.stdout + &run.stderr).contains("missing data"), "{first}");
        check(&sandbox, &summary);
        assert_changed_nothing(&sandbox.json(first));
    }
}

#[test]
fn a_goal_that_only_statsbomb_takes_for_an_own_goal_is_placed_by_its_shot_or_its_touch() {
    let own_goal = event(20, AWAY, "Unlucky", (2, 69), json!({"location": [2, 40]}));
    let shot_in = |minute| event(16, HOME, "Far", (2, minute), shot(json!([90, 40]), 87, 100));
    for (events, metres, zone) in [
        (json!([shot_in(69), own_goal]), 27.43, "outside_box"),
        (json!([shot_in(68), own_goal]), 1.83, "inside_box"),
    ] {
        let typed = json!({"event": "score", "time": 70, "player": "Far"});
        with_disputed_goal(typed, events, |sandbox, summary| {
            let goals = sandbox.json("goal list");
            assert_eq!(brief(&goals, &["player", "own_goal", "zone"]), format!("Far false {zone}"));
            assert!((goals[0]["distance_m"].as_f64().unwrap() - metres).abs() < 0.1);
            assert!(summary["conflicts"].to_string().contains("the distance of Far"), "{summary}");
        });
    }
}

#[test]
fn an_own_goal_takes_no_player_penalty_or_place_from_a_source_that_credits_an_attacker() {
    let typed = json!({"event": "score", "time": 70, "own_goal": true, "penalty": null});
    let events = json!([event(16, HOME, "Spot", (2, 69), shot(json!([108, 40]), 88, 97))]);
    with_disputed_goal(typed, events, |sandbox, _| {
        let keys = ["player", "own_goal", "penalty", "distance_m"];
        assert_eq!(brief(&sandbox.json("goal list"), &keys), "null true false null");
    });
}
