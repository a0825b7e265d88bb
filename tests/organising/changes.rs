//! Changes of plan once a competition is under way.

use crate::support::{Sandbox, brief};
use crate::{drawn, game, matches};

const DAY: &str = "tournament plan cup --start '2026-06-13 09:30'";

#[test]
fn played_matches_keep_their_halves_unless_they_are_corrected() {
    let sandbox = drawn(4, "");
    sandbox.ok(&format!("{DAY} --halves 2x12"));
    sandbox.ok("match finish 1 --score 1-0");
    sandbox.ok("goal add --match 1 --player Al --team A --minute 23");
    sandbox.ok(&format!("{DAY} --halves 2x8"));
    sandbox.write("cup.json", sandbox.ok("export -t cup").stdout);
    let copy = Sandbox::after(&[&format!("import '{}'", sandbox.path("cup.json").display())]);
    for sandbox in [&sandbox, &copy] {
        assert_ne!(game(sandbox, 1)["extra_time"], true);
        sandbox.ok("check");
    }
    sandbox.ok("tournament edit cup --match-minutes 16");
    assert_eq!(game(&sandbox, 1)["extra_time"], true);
}

#[test]
fn longer_halves_alone_warn_of_the_clash() {
    let sandbox = drawn(4, "--knockout");
    sandbox.ok(&format!("{DAY} --halves 2x12"));
    assert_eq!(sandbox.ok("tournament plan cup --halves 2x10").stderr, "");
    assert!(sandbox.ok("tournament plan cup --halves 2x20").stderr.contains("clashes on pitch 1"));
}

#[test]
fn skipped_days_are_kept_and_a_delay_can_be_taken_back() {
    let sandbox = drawn(4, "");
    let after = |flags: &str| {
        sandbox.ok(&format!("tournament plan cup {flags}"));
        brief(&matches(&sandbox).into_iter().step_by(2).collect(), &["date"])
    };
    let planned = after("--start 2026-12-12 --every 7d --skip 2026-12-26");
    assert_eq!(planned, "2026-12-12, 2026-12-19, 2027-01-02");
    assert_eq!(after("--delay 7d"), "2026-12-19, 2027-01-02, 2027-01-09");
    assert_eq!(after("--delay -7d"), planned);
    assert_eq!(after("--start 2026-12-12 --every 7d"), planned);
    assert_eq!(
        after("--start 2026-12-12 --every 7d --skip none"),
        "2026-12-12, 2026-12-19, 2026-12-26"
    );
}

#[test]
fn a_result_in_the_wrong_group_is_caught() {
    let sandbox = drawn(8, "--groups 2 --advance 2");
    sandbox.refused("match add A H --score 2-1 --group B", &["fixture waiting"]);
    assert!(
        sandbox
            .ok("match add A B --score 2-1 --group B")
            .stderr
            .contains("A already plays in Group A")
    );
}

#[test]
fn a_match_that_waits_for_a_removed_one_can_be_given_its_teams() {
    let sandbox = drawn(4, "--knockout");
    sandbox.ok("match remove 1");
    sandbox.ok("match finish 2 --score 1-0");
    assert!(sandbox.ok("check").stderr.contains("match 3"));
    sandbox.ok("match add A B --stage final --score 1-0");
    assert_eq!(brief(&matches(&sandbox).into(), &["id", "winner"]), "2 B, 3 A");
}

#[test]
fn a_withdrawal_does_not_spread_by_a_merge() {
    let sandbox = drawn(8, "--groups 2 --advance 2");
    sandbox.ok("tournament withdraw cup A --results void");
    sandbox.refused("team merge A B", &["reinstate A"]);
    sandbox.refused("team merge B A", &["reinstate A"]);
}

#[test]
fn seeds_numbering_and_byes_in_a_list_are_not_teams() {
    let sandbox = Sandbox::after(&["tournament add cup"]);
    let draw = "tournament draw cup --teams-from teams.csv --knockout --replace";
    for list in ["seed,team\n3,C\n1,A\n4,D\n2,B", "1. A\n2. B\n3) C\n4.D"] {
        sandbox.write("teams.csv", list);
        sandbox.ok(draw);
        assert_eq!(brief(&matches(&sandbox)[..2].into(), &["home", "away"]), "A D, B C");
    }
    sandbox.write("teams.csv", "A\nB\nC\nBye");
    sandbox.refused(draw, &["a bye is not a team"]);
}
