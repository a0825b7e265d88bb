//! Ordinary steps that must not lose or invent anything.

use crate::support::{Sandbox, brief};
use crate::{drawn, game, matches, table};

#[test]
fn a_result_comes_back_after_any_status_that_has_none() {
    let cup = Sandbox::after(&[
        "match add A B --score 3-1",
        "match add C D --stage final --score 1-1 --shootout 4-2",
    ]);
    let before = matches(&cup);
    for status in ["cancelled", "postponed", "scheduled", "awarded --score 0-3"] {
        for id in [1, 2] {
            assert!(
                cup.ok(&format!("match edit {id} --status {status}")).stderr.contains("set aside")
            );
        }
        assert!(!table(&cup, &["goals_for"]).contains('1'));
        cup.ok("match edit 1 --status finished");
        cup.ok("match finish 2");
        assert_eq!(matches(&cup), before, "{status}");
    }
}

#[test]
fn a_card_between_two_legs_asks_which_match_it_is_of() {
    let cup = drawn(2, "--legs 2");
    cup.ok("match finish 1 --score 1-0");
    cup.refused(
        "card add --player Tan --team A --against B --minute 80",
        &["--match 1", "--match 2"],
    );
    assert_eq!(game(&cup, 2)["status"], "scheduled");
}

#[test]
fn a_result_is_not_added_beside_its_own_fixture() {
    let cup = Sandbox::after(&["match add A B --group A"]);
    cup.refused(
        "match add B A --score 2-1 --group A",
        &["waiting", "match finish 1 --score 1-2", "--new"],
    );
    cup.refused("match add A B --score 2-1", &["match finish 1 --score 2-1"]);
    cup.ok("match add B A --score 2-1 --group A --new");
    cup.ok("match add B A --score 2-1 --stage final");
    assert_eq!(matches(&cup).len(), 3);
}

#[test]
fn a_typed_date_is_read_whole() {
    let cup = Sandbox::after(&["import samples"]);
    assert_eq!(cup.json("match add A B --date '2026-06-13 09:30'")["kick_off"], "09:30");
    let as_of = |day: &str| cup.run(&format!("report standings -t 2022 --as-of '{day}' --json"));
    assert_eq!(as_of("26/11/2022").json(), as_of("2022-11-26").json());
    assert_eq!(as_of("2022-12-01 rubbish").code, Some(2));
}

#[test]
fn a_surname_that_is_also_a_whole_name_lists_all_who_have_it() {
    let cup = Sandbox::after(&[
        "goal add --player Müller --team A --against B --minute 1",
        "goal add --player 'Gerd Müller' --team B --against A --minute 2",
    ]);
    let run = cup.ok("goal list --player Muller --json");
    assert_eq!(brief(&run.json(), &["player"]), "Müller, Gerd Müller");
    assert!(run.stderr.contains("Gerd Müller (#2, B)"), "{run:?}");
    assert_eq!(brief(&cup.json("goal list --player #1"), &["player"]), "Müller");
}

#[test]
fn a_description_of_two_lines_stays_one_cell() {
    let cup = Sandbox::new();
    cup.write("rules.json", r#"{"description": "Fair\n=1+1"}"#);
    cup.ok("rules add mine rules.json");
    for format in ["table", "csv", "markdown"] {
        let listed = cup.ok(&format!("rules list --format {format}")).stdout;
        assert!(listed.contains("Fair =1+1") && !listed.contains("\n=1+1"), "{listed}");
    }
}
