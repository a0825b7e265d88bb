//! Draws from lists that give groups, pots or clubs, and draws that replace others.

use crate::support::{Sandbox, brief};
use crate::{drawn, matches, teams};

const DRAW: &str = "tournament draw cup --teams-from list.csv";

fn with_list(text: &str) -> Sandbox {
    let cup = Sandbox::after(&["tournament add cup"]);
    cup.write("list.csv", text);
    cup
}

/// The lines that list each group's teams, as in `Group A: Kites and Owls`.
fn groups(cup: &Sandbox, flags: &str) -> Vec<String> {
    let told = cup.ok(&format!("{DRAW} {flags} --dry-run")).stdout;
    told.lines().filter(|line| line.starts_with("Group ")).map(String::from).collect()
}

#[test]
fn groups_are_taken_from_a_column_or_from_headings() {
    for list in [
        "team,group\nHares,b\nOwls,A\nKites,Group A\nNewts,B\nVoles,B\n",
        "Group A\nOwls\nKites\n\nGroup B\nHares\nNewts\nVoles\n",
        "Teams\nGROUP A:\n1. Owls\n2. Kites\nGROUP B:\n1. Hares\n2. Newts\n3. Voles\n",
        "## Group A\n- Owls\n- Kites\n**Grupo B**\n- Hares\n- Newts\n- Voles\n",
        "Group A: Owls, Kites\nGroup B: Hares, Newts, Voles\n",
        "Group A\tGroup B\nOwls\tHares\nKites\tNewts\n\tVoles\n",
    ] {
        let cup = with_list(list);
        for flags in ["", "--groups 2 --advance 1 --shuffle"] {
            let expected = ["Group A: Kites and Owls", "Group B: Hares, Newts and Voles"];
            assert_eq!(groups(&cup, flags), expected, "{list}");
        }
    }
    let named = with_list("Group West\nOwls\nKites\nGroup East\nHares\nNewts\n");
    named.ok(&format!("{DRAW} --advance 1 --shuffle"));
    let last = named.json("match list --stage final");
    assert_eq!(brief(&last, &["home_slot", "away_slot"]), "Winner West Winner East");
    let club = with_list("Pool FC\nOwls\n").json(&format!("{DRAW} --knockout"));
    assert_eq!(brief(&club, &["home", "away"]), "Pool FC Owls");
}

#[test]
fn groups_that_cannot_be_obeyed_are_refused() {
    let whole = "Group A\nOwls\nKites\nGroup B\nHares\nNewts\n";
    for (list, flags, told) in [
        (whole, "--groups 1", "2 groups (Group A and Group B), but the draw is to be of 1 group"),
        (whole, "--knockout", "of a knockout"),
        ("team,group\nOwls,A\nKites,\nHares,A\n", "", "line 3"),
        ("Owls\nGroup A\nKites\nHares\n", "", "\"Owls\" is in no group"),
        ("Group A\nGroup B\nKites\nHares\n", "", "no teams under \"Group A\""),
        ("team,group\nOwls,A\nKites,A\nHares,B\n", "", "Hares is the only team in Group B"),
    ] {
        with_list(list).refused(&format!("{DRAW} {flags}"), &[told, "hint:"]);
    }
}

#[test]
fn a_shuffle_obeys_pots_and_clubs_or_says_why_not() {
    let cup = with_list(
        "team,pot,club\nOwls,1,Wood\nKites,1,Hill\nHares,2,Wood\nNewts,2,Pond\nVoles,3,Pond\nMoles,3,\n",
    );
    let mut seen = std::collections::BTreeSet::new();
    for seed in 0..8 {
        let drawn = groups(&cup, &format!("--groups 2 --shuffle {seed}"));
        assert_eq!(drawn, groups(&cup, &format!("--groups 2 --shuffle {seed}")));
        let mut sets: Vec<&str> = drawn.iter().map(|line| &line["Group A: ".len()..]).collect();
        seen.insert(sets[0].to_owned());
        sets.sort();
        assert_eq!(sets, ["Hares, Kites and Voles", "Moles, Newts and Owls"]);
    }
    assert_eq!(seen.len(), 2);
    cup.refused(&format!("{DRAW} --groups 1 --shuffle"), &["pot", "cannot be kept apart"]);
    for flags in ["--groups 2", "--knockout --shuffle"] {
        let told = cup.ok(&format!("{DRAW} {flags} --dry-run")).stderr;
        assert!(told.contains("pots and clubs in the list had no bearing"), "{told}");
    }
    with_list("team,club\nOwls,Wood\nKites,Wood\nHares,wood\nNewts,Pond\n")
        .refused(&format!("{DRAW} --groups 2 --shuffle"), &["3 of them (Hares, Kites and Owls)"]);
}

#[test]
fn a_new_draw_keeps_the_format_of_the_old_one_unless_told_otherwise() {
    let stages =
        |cup: &Sandbox| brief(&cup.json("match list"), &["stage", "group", "round", "leg"]);
    let groups = "--groups 2 --advance 2 --legs 2 --knockout-legs 2 --plate";
    for (old, flags, expected) in [
        (groups, "", groups),
        ("--knockout --rank-all", "", "--knockout --rank-all"),
        ("--groups 2 --rank-all", "--groups 3", "--groups 3 --rank-all"),
        (groups, "--legs 1 --knockout-legs 1", "--groups 2 --advance 2 --plate"),
        (groups, "--knockout", "--knockout --knockout-legs 2 --plate"),
        ("--knockout --third-place", "--groups 2", "--groups 2"),
        (groups, "--fresh", ""),
    ] {
        let cup = drawn(8, old);
        cup.ok(&format!("tournament draw cup --teams {} --replace {flags}", teams(9)));
        assert_eq!(stages(&cup), stages(&drawn(9, expected)), "{old}, then {flags}");
    }
    let cup = drawn(8, "--groups 2 --advance 2 --third-place");
    assert_eq!(cup.json("tournament draw cup --replace").as_array().unwrap().len(), 4);
    cup.refused("tournament draw cup --teams A,B,C --replace", &["2 groups", "--fresh"]);
    assert_eq!(matches(&cup).len(), 16);
}

#[test]
fn a_copied_season_keeps_its_return_legs() {
    let cup = drawn(3, "--legs 2");
    let rows = ["A,B", "B,C", "C,A", "B,A", "C,B", "A,C"].iter().zip(10..);
    let rows: String = rows.map(|(teams, day)| format!("2030-01-{day},{teams},1-0\n")).collect();
    cup.write("season.csv", format!("date,home,away,score\n{rows}"));
    cup.ok("import season.csv -t season");
    for old in ["cup", "season"] {
        cup.ok(&format!("tournament copy {old} next-{old}"));
        let again = cup.json(&format!("tournament draw next-{old} --teams A,B,C,D --replace"));
        assert_eq!(again.as_array().unwrap().len(), 12, "{old}");
    }
}
