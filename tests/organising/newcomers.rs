//! Changes that leave the programme alone, and finding matches in it.

use crate::support::{Sandbox, brief};
use crate::{drawn, play_out};

const PLAN: &str = "tournament plan cup --start 2031-06-14T09:00 --pitches 2 --halves 2x10";

fn programme(cup: &Sandbox, slug: &str) -> String {
    let keys = ["id", "kick_off", "pitch", "home", "away", "status", "home_slot", "away_slot"];
    brief(&cup.json(&format!("match list -t {slug}")), &keys)
}

#[test]
fn a_newcomer_takes_over_the_matches_of_a_team_in_one_tournament() {
    for flags in ["--groups 2 --advance 1", "--knockout"] {
        let cup = Sandbox::after(&[
            "tournament add cup",
            &format!("tournament draw cup --teams Owls,Kites,Hares,Newts,Voles {flags}"),
            PLAN,
            "tournament copy cup other",
        ]);
        let (before, other) = (programme(&cup, "cup"), programme(&cup, "other"));
        cup.ok("tournament withdraw cup Owls --results keep");
        let withdrawn = programme(&cup, "cup");
        cup.ok("tournament replace cup owls Pumas");
        assert_eq!(programme(&cup, "cup"), before.replace("Owls", "Pumas"));
        assert_eq!(programme(&cup, "other"), other);
        cup.ok("check");
        cup.ok("undo");
        assert_eq!(programme(&cup, "cup"), withdrawn);
    }
}

#[test]
fn a_place_that_was_kept_is_filled_by_its_label() {
    for flags in ["--groups 2 --advance 1", "--knockout --knockout-legs 2"] {
        let cup = Sandbox::after(&[
            "tournament add cup",
            &format!("tournament draw cup --teams TBD,B,C,TBD {flags}"),
        ]);
        cup.refused("tournament replace cup TBD A", &["TBD 1 or TBD 2"]);
        cup.ok("tournament replace cup 'TBD 1' A");
        cup.ok("tournament replace cup 'tbd 2' D");
        assert_eq!(programme(&cup, "cup"), programme(&drawn(4, flags), "cup"));
        assert_eq!(play_out(&cup)["champion"], "A");
    }
}

#[test]
fn only_a_team_that_has_not_played_is_replaced_and_only_by_an_outsider() {
    let cup = drawn(4, "--knockout");
    cup.ok("match finish 1 --score 1-0");
    cup.refused("tournament replace cup D Pumas", &["match 1", "has begun"]);
    cup.refused("tournament replace cup B A", &["A already play in cup"]);
    cup.refused("tournament replace cup B TBD", &["not a team"]);
    cup.refused("tournament replace cup Nobody Pumas", &["no team"]);
}

#[test]
fn matches_are_listed_by_day_pitch_and_round() {
    let cup = drawn(4, "");
    cup.ok(PLAN);
    cup.ok("match edit 6 --date 2031-06-15 --pitch 'North Field'");
    cup.ok("match edit 1 --pitch 7");
    for (flags, ids) in [
        ("--date 2031-06-15", "6"),
        ("--round 2", "3, 4"),
        ("--pitch 'north field'", "6"),
        ("--pitch 'Pitch 7'", "1"),
        ("--date 2031-06-14 --round 3", "5"),
    ] {
        assert_eq!(brief(&cup.json(&format!("match list {flags}")), &["id"]), ids, "{flags}");
    }
}
