use crate::support::{Sandbox, brief, data};
use crate::{drawn, game, matches, play_on, play_out, teams};

#[test]
fn five_of_eleven_have_byes_which_are_not_matches() {
    let cup = drawn(11, "--knockout --plate");
    assert_eq!(
        brief(&cup.json("match list --stage 'round of 16'"), &["home", "away"]),
        "H I, G J, F K"
    );
    assert_eq!(matches(&cup).len(), 10 + 2);
    assert_eq!(brief(&play_out(&cup)["titles"], &["winner"]), "A, I");
    assert_eq!(brief(&cup.json("match list --stage final"), &["home", "away"]), "A B");
}

#[test]
fn two_legs_end_at_the_better_seeds_ground_and_the_final_is_one_match() {
    let cup = drawn(4, "--knockout --knockout-legs 2");
    let legs = brief(&cup.json("match list"), &["home", "leg"]);
    assert_eq!(legs, "D 1, C 1, A 2, B 2, null null");
    assert_eq!(play_out(&cup)["champion"], "A");
}

#[test]
fn a_knockout_is_added_to_groups_that_exist_even_after_they_are_played() {
    let cup = Sandbox::after(&[
        "tournament add cup",
        "tournament schedule cup --teams A,C,E --group North",
        "tournament schedule cup --teams B,D,F --group South",
    ]);
    play_on(&cup, |_| true);
    assert_eq!(cup.run("tournament draw cup").code, Some(2));
    assert_eq!(
        brief(&cup.json("tournament draw cup --advance 2"), &["home", "away"]),
        "A D, B C, null null"
    );
    cup.refused("tournament draw cup --advance 1", &["3 knockout matches", "--replace"]);
    assert_eq!(
        brief(&cup.json("tournament draw cup --advance 1 --replace"), &["home", "away"]),
        "A B"
    );
}

#[test]
fn a_seed_repeats_a_shuffle_and_a_dry_run_stores_nothing() {
    let cup = Sandbox::after(&["tournament add cup"]);
    let draw = |seed| {
        cup.ok(&format!(
            "tournament draw cup --teams {} --groups 3 --dry-run --shuffle {seed}",
            teams(12)
        ))
    };
    let first = draw("");
    let seed = first.stderr.split("--shuffle ").nth(1).unwrap().split(' ').next().unwrap();
    assert_eq!(draw(seed).stdout, first.stdout);
    assert_ne!(draw("1").stdout, draw("2").stdout);
    assert_eq!((matches(&cup).len(), cup.json("team list --all")), (0, serde_json::json!([])));
}

#[test]
fn teams_come_from_a_list_or_a_table() {
    let cup = Sandbox::after(&["tournament add cup"]);
    for content in [
        "Lions\r\n\r\n\"Owls, Town\"\r\n",
        "Seed;Team;Coach\n1;Lions;Ana\n2;Owls, Town;Luc\n",
        "Lions,\"Owls, Town\"",
        "team;seed\nOwls, Town;2.0\nLions;1.0\n",
        "```text\n• Lions\n---\n\"• Owls, Town\"\n```\n",
    ] {
        cup.write("teams.csv", content);
        let drawn = cup.json("tournament draw cup --teams-from teams.csv --knockout --dry-run");
        assert_eq!(brief(&drawn, &["home", "away"]), "Lions Owls, Town");
    }
    cup.write("teams.csv", "Lions,Ana\nOwls,Luc\n");
    cup.refused("tournament draw cup --teams-from teams.csv", &["teams.csv, line 1", "header"]);
    cup.write("teams.csv", "team,fee\nLions,20\nOwls,20\nTotal,40\n");
    cup.refused("tournament draw cup --teams-from teams.csv", &["teams.csv", "Total"]);
}

#[test]
fn a_draw_that_cannot_be_made_says_why_and_stores_nothing() {
    let cup = Sandbox::after(&["tournament add cup"]);
    for (flags, cause) in [
        ("--teams A", "from 2 to"),
        ("--teams A,B,a", "listed twice"),
        ("--teams A,B,C,D,E --groups 3", "cannot make 3 groups"),
        ("--teams A,B,C,D,E --groups 2 --advance 3", "table of 2"),
        ("--teams A,B,C,D,E --groups 2 --advance 2 --best-next 2", "there are 1"),
        ("--teams A,B,C --advance 1", "needs two teams"),
        ("--advance 2", "no groups"),
    ] {
        cup.refused(&format!("tournament draw cup {flags}"), &[cause, "hint:"]);
    }
    assert!(matches(&cup).is_empty());
    let small = cup.ok("tournament draw cup --teams A,B,C --knockout --third-place --plate").stderr;
    assert!(small.contains("no third-place match") && small.contains("no plate"), "{small}");
    cup.ok("match finish 1 --score 1-0");
    cup.refused("tournament draw cup --teams A,B --replace", &["match 1", "has begun"]);
}

#[test]
fn level_teams_keep_their_slots_empty_until_lots_are_drawn() {
    let cup = drawn(4, "--groups 2 --advance 1");
    let warning = cup.ok("match finish 1 --score 0-0").stderr;
    assert!(warning.contains("tournament lots cup --order A,D"), "{warning}");
    cup.ok("tournament lots cup --order D,A");
    assert_eq!(game(&cup, 3)["home"], "D");
}

#[test]
fn a_team_that_has_played_in_anothers_slot_leaves_its_own_to_that_team() {
    let cup = drawn(4, "--groups 2 --advance 2");
    play_on(&cup, |_| true);
    cup.ok("match finish 3 --score 1-0");
    let warning = cup.ok("match edit 1 --score 0-1").stderr;
    assert!(warning.contains("match 3 was played by A"), "{warning}");
    assert_eq!(cup.run("check").code, Some(1));
    assert_eq!([&game(&cup, 3)["home"], &game(&cup, 4)["away"]], ["A", "D"]);
}

#[test]
#[ignore = "needs the public data"]
fn a_world_cup_is_copied_with_slots_in_place_of_its_qualifiers() {
    let cup = Sandbox::after(&[&format!("import worldcups --from '{}'", data(""))]);
    for (year, size) in [(2022, 64), (1994, 52), (1982, 52), (2026, 104)] {
        cup.ok(&format!("tournament copy {year} again{year}"));
        let all = cup.json(&format!("match list -t again{year}"));
        let all = all.as_array().unwrap();
        assert_eq!(all.len(), size);
        let is_as_drawn =
            |game: &serde_json::Value| game["home"].is_null() == (game["stage"] != "group stage");
        assert!(
            all.iter().all(|game| is_as_drawn(game) && game["status"] == "scheduled"),
            "{year}"
        );
    }
    assert_eq!(cup.json("tournament show again1982")["rules"], "fifa-1974");
}
