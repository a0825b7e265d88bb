use crate::support::{Sandbox, brief};

#[test]
fn cards_split_the_best_next_where_the_rules_have_fair_play() {
    let sandbox = Sandbox::after(&[
        "tournament add cup --advance 1 --best-next 1 --rules fifa-2018",
        "match add Ants Bees --group A --score 1-0",
        "match add Cats Dogs --group B --score 1-0",
        "card add --match 1 --team Bees --player Buzz --minute 10",
    ]);
    let ranking = &sandbox.json("report standings")["best_next"][0]["rows"];
    let keys = ["team", "advances", "separated_by"];
    assert_eq!(brief(ranking, &keys), "Dogs true fair_play, Bees false null");
    let after = &sandbox.json("rules apply two-points")["groups"][1]["after"];
    assert_eq!(brief(after, &["team", "advances"]), "Cats true, Dogs true");
}

#[test]
fn the_red_card_for_two_bookings_is_no_further_offence() {
    let typed = Sandbox::after(&[
        "tournament add cup",
        "card add --team Bees --against Ants --player Buzz --minute 10",
        "card add --match 1 --player Buzz --minute 50",
        "card add --match 1 --player Buzz --minute 50 --red",
        "match finish 1",
    ]);
    let imported = Sandbox::new();
    imported.write("cup.json", typed.ok("export").stdout);
    imported.ok("import cup.json");
    for sandbox in [typed, imported] {
        let keys = ["yellow", "second_yellow", "red", "fair_play"];
        assert_eq!(brief(&sandbox.json("report discipline --players"), &keys), "2 1 0 -3");
        assert_eq!(brief(&sandbox.json("report suspensions"), &["reason"]), "second_yellow");
        assert!(sandbox.ok("card list").stdout.contains("the red card for two bookings"));
        for (event, points) in [("sending_off", "Bees 11, Ants 1"), ("red_card", "Ants 1, Bees 1")]
        {
            let rule = format!(r#"[{{"type": "single", "event": "{event}", "bonus_points": 10}}]"#);
            sandbox.write("rule.json", rule);
            let standings = sandbox.json("report standings --rules rule.json");
            assert_eq!(brief(&standings["tables"][0]["rows"], &["team", "points"]), points);
        }
    }
}
