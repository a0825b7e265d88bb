use crate::support::{Sandbox, brief};
use crate::{drawn, play_out};

#[test]
fn squads_come_from_a_table_once() {
    let cup = drawn(2, "");
    cup.write("squads.csv", "First name;Last name;Team;Position\nMei;Tan;A;GK\nSam;Reed;B;\n");
    assert_eq!(cup.json("player import squads.csv")["added"], 2);
    cup.write("squad.csv", "name,position\nSam Reed,striker\nAna Ruiz,\nana ruiz,\n");
    let run = cup.ok("player import squad.csv --team B --json");
    assert_eq!([&run.json()["added"], &run.json()["updated"]], [1, 1]);
    assert!(run.stderr.contains("squad.csv, line 4"), "{run:?}");
    assert_eq!(cup.json("player import squads.csv")["unchanged"], 2);
    cup.write("squad.csv", "name,team,position\nLuc,A,\nKim,A,coach\n");
    cup.refused("player import squad.csv", &["squad.csv, line 3", "coach"]);
    let players = brief(&cup.json("player list"), &["name", "team", "position"]);
    assert_eq!(players, "Mei Tan A goalkeeper, Ana Ruiz B null, Sam Reed B forward");
}

#[test]
fn a_copy_has_the_settings_and_the_slots_and_none_of_the_results() {
    let cup = drawn(6, "--groups 2 --advance 2 --third-place");
    cup.ok("tournament edit cup --rules youth-cup --ban-after 2");
    cup.ok("tournament plan cup --start '2026-06-13 09:00' --halves 2x12");
    play_out(&cup);
    cup.ok("tournament copy cup next");
    cup.refused("tournament copy cup next", &["already"]);
    let copy = cup.json("tournament show next");
    assert_eq!(
        brief(&[copy][..].into(), &["rules", "match_minutes", "ban_after", "fixtures", "matches"]),
        "youth-cup 24 2 10 0"
    );
    let last = cup.json("match list -t next --stage final");
    assert_eq!(brief(&last, &["home", "home_slot", "date"]), "null Winner of match 17 null");
}

#[test]
fn a_ban_is_one_match_that_is_really_played() {
    let cup = drawn(2, "--legs 8");
    cup.ok("tournament edit cup --ban-after 2");
    let book = |player: &str, game: u8, minute: u8| {
        cup.ok(&format!("card add --player {player} --team A --match {game} --minute {minute}"))
    };
    let banned = || brief(&cup.json("report suspensions"), &["player", "reason", "misses"]);
    book("Tan", 1, 10);
    book("Reed", 1, 10);
    book("Reed", 1, 20);
    cup.ok("match finish 1");
    assert_eq!(banned(), "Reed second_yellow 2");
    cup.ok("match forfeit 2 --by away");
    cup.ok("match edit 3 --status postponed");
    assert_eq!(banned(), "Reed second_yellow 4");
    let goal = |game: u8| {
        cup.ok(&format!("goal add --player Reed --match {game} --unknown-minute")).stderr
    };
    assert!(goal(4).contains("Reed is banned"));
    book("Tan", 4, 10);
    cup.ok("match finish 4");
    assert_eq!(goal(5), "");
    book("Reed", 5, 10);
    assert_eq!(banned(), "Tan bookings 5");
    assert_eq!(cup.json("report suspensions --served").as_array().unwrap().len(), 2);
}

#[test]
fn every_fan_is_ranked_as_each_would_be_alone() {
    let office = Sandbox::after(&[
        "import samples",
        "fan add Ana --team Argentina --follows Messi",
        "fan add Luc --team France --happiness 3",
        "fan add Kim --team Mexico",
    ]);
    let before = office.json("fan list");
    let all = office.json("fan relive --all -t 2022");
    assert_eq!(brief(&all, &["rank", "name"]), "1 Ana, 2 Luc, 3 Kim");
    for row in all.as_array().unwrap() {
        let alone = office.json(&format!("fan relive {} -t 2022", row["name"].as_str().unwrap()));
        assert_eq!(row["happiness"], alone["happiness"]);
    }
    assert_eq!(office.json("fan list"), before);
}
