//! Placement matches, and the final ranking of tournaments that were drawn or imported.

use serde_json::json;

use crate::support::{Sandbox, brief, data};
use crate::{drawn, play_on, play_out};

fn ranking(sandbox: &Sandbox, slug: &str) -> String {
    brief(&sandbox.json(&format!("report ranking -t {slug}")), &["rank", "team"])
}

#[test]
fn placement_stages_are_named_for_their_places_and_survive_a_copy_and_an_export() {
    let cup = drawn(11, "--knockout --rank-all");
    assert_eq!(play_out(&cup)["champion"], "A");
    assert_eq!(
        brief(&cup.json("report bracket")[0]["rounds"], &["stage"]),
        "round of 16, quarter-finals, semi-finals, third-place match, final, \
         5th-8th place, 5th place, 7th place, 9th-11th place, 9th place"
    );
    let expected = "1 A, 2 B, 3 C, 4 D, 5 E, 6 F, 7 G, 8 H, 9 I, 10 J, 11 K";
    assert_eq!(ranking(&cup, "cup"), expected);

    let other = Sandbox::new();
    other.write("cup.json", cup.json("export").to_string());
    other.ok("import cup.json");
    assert_eq!(ranking(&other, "cup"), expected);
    other.ok("tournament copy cup again");
    other.ok("tournament remove cup --yes");
    while play_on(&other, |_| true) > 0 {}
    assert_eq!(ranking(&other, "again"), expected);
}

#[test]
fn teams_that_no_match_splits_share_a_rank() {
    for (teams, flags, expected) in [
        (6, "--knockout", "1 A, 2 B, 3 C, 3 D, 5 E, 5 F"),
        (8, "--groups 2 --advance 1", "1 A, 2 B, 3 C, 3 D, 5 E, 5 F, 7 G, 7 H"),
        (8, "--groups 2 --advance 2 --plate", "1 A, 2 B, 3 C, 3 D, 5 E, 6 F, 7 G, 7 H"),
        (7, "--groups 2 --rank-all", "1 A, 2 B, 3 C, 4 D, 5 E, 6 F, 7 G"),
        (3, "--rank-all", "1 A, 2 B, 3 C"),
    ] {
        let cup = drawn(teams, flags);
        play_out(&cup);
        assert_eq!(ranking(&cup, "cup"), expected, "{flags}");
    }
}

#[test]
fn a_team_that_went_home_comes_last() {
    let cup = drawn(8, "--groups 2 --advance 2 --rank-all");
    cup.ok("tournament withdraw cup B --results void");
    play_out(&cup);
    assert_eq!(ranking(&cup, "cup"), "1 A, 2 C, 3 D, 4 F, 5 E, 6 G, 7 H, 8 B");
}

#[test]
fn an_unfinished_tournament_is_ranked_only_provisionally() {
    let cup = drawn(2, "--knockout");
    for (step, told) in [
        ("match finish 1 --score 1-1", "1 match to play"),
        ("match edit 1 --shootout 3-4", "1 level tie"),
    ] {
        let run = cup.ok("report ranking --json");
        assert!(run.stderr.contains(told), "{}", run.stderr);
        assert_eq!(brief(&run.json(), &["rank", "provisional"]), "1 true, 1 true");
        cup.ok(step);
    }
    assert_eq!(
        cup.json("report ranking"),
        json!([{"rank": 1, "team": "B"}, {"rank": 2, "team": "A"}])
    );
}

#[test]
#[ignore = "needs the public data"]
fn a_fixture_list_with_placement_matches_ranks_everyone() {
    let cup = Sandbox::after(&[&format!("import '{}' -t cup", data("../cases/placement.csv"))]);
    for id in 5..=12 {
        cup.ok(&format!("match finish {id} --score 1-0"));
    }
    assert_eq!(
        ranking(&cup, "cup"),
        "1 Alder, 2 Birch, 3 Dogwood, 4 Cedar, 5 Hazel, 6 Gorse, 7 Elm, 8 Fir"
    );
}

#[test]
#[ignore = "needs the public data"]
fn world_cups_are_ranked_as_they_ended() {
    let all = Sandbox::after(&[&format!("import worldcups --from '{}'", data(""))]);
    for (year, start) in [
        ("1930", "1 Uruguay, 2 Argentina, 3 United States, 3 Yugoslavia, 5 Brazil, 5 Chile"),
        ("1950", "1 Uruguay, 2 Brazil, 3 Sweden, 4 Spain, 5 "),
        ("1974", "1 West Germany, 2 Netherlands, 3 Poland, 4 Brazil, 5 East Germany, 5 Sweden, 7 "),
        (
            "2022",
            "1 Argentina, 2 France, 3 Croatia, 4 Morocco, 5 Brazil, 5 England, 5 Netherlands, 5 Portugal, 9 ",
        ),
    ] {
        assert!(ranking(&all, year).starts_with(start), "{year}: {}", ranking(&all, year));
    }
}
