//! `log`, `undo` and `redo` of the newest changes, and what a write says of what it overwrites.

use crate::support::{Sandbox, brief};

#[test]
fn the_log_lists_each_change_newest_first_and_by_tournament() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "match add Lions Bears --score 2-1",
        "fan add Ana --team Lions",
        "match edit 1 --score 2-1",
    ]);
    let log = sandbox.json("log");
    let keys: Vec<_> = log[0].as_object().unwrap().keys().collect();
    assert_eq!(keys, ["id", "at", "by", "tournament", "what", "undone", "can_undo"]);
    // The edit changed nothing, and the fan rests on the team that the match created.
    assert_eq!(
        brief(&log, &["id", "tournament", "what", "can_undo"]),
        "3 null added Ana, a fan of Lions true, 2 cup added Lions 2-1 Bears false, 1 cup started cup false"
    );
    assert!(chrono::DateTime::parse_from_rfc3339(log[0]["at"].as_str().unwrap()).is_ok());
    assert_eq!(brief(&sandbox.json("log -t cup --limit 1"), &["id"]), "2");
}

#[test]
fn undo_walks_back_and_redo_forward_until_something_new_is_done() {
    let sandbox = Sandbox::after(&["match add A B", "match add C D", "match add E F"]);
    let homes = || brief(&sandbox.json("match list"), &["id", "home"]);
    assert_eq!([(); 2].map(|()| sandbox.json("undo")["id"].clone()), [3, 2]);
    assert_eq!(homes(), "1 A");
    assert_eq!(sandbox.json("redo")["id"], 2);
    sandbox.ok("match add G H");
    // An id that a program may have kept is never given to another match.
    assert_eq!(homes(), "1 A, 2 C, 4 G");
    sandbox.refused("redo", &["nothing to redo", "next new change"]);
    assert!(sandbox.ok("undo 3").stderr.contains("done already"));
    sandbox.refused("undo 9", &["no change 9", "tracker log"]);
    (0..3).for_each(|_| drop(sandbox.ok("undo")));
    sandbox.refused("undo", &["nothing to undo"]);
    assert_eq!(sandbox.json("team list").as_array().unwrap().len(), 0);
}

#[test]
fn without_a_database_there_is_nothing_to_list_or_undo_and_none_is_made() {
    let sandbox = Sandbox::new();
    for line in ["log", "undo", "redo"] {
        sandbox.refused(line, &["no database"]);
    }
    sandbox.ok("match add Lions Bears --dry-run");
    assert!(!sandbox.db().exists());
}

#[test]
fn a_mistyped_semi_final_is_undone_at_once_while_the_final_is_in_play() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams A,B,C,D --knockout",
        "match finish 1 --score 1-0",
        "match finish 2 --score 1-0",
        "goal add --match 3 --team A --player Ruiz --minute 4",
    ]);
    let before = sandbox.snapshot();
    sandbox.ok("match edit 1 --score 0-1");
    sandbox.ok("undo");
    sandbox.snapshot().assert_same_as(&before, "the undo");
}

#[test]
fn undoing_the_removal_of_a_stages_only_match_brings_back_the_stages_name() {
    let sandbox = Sandbox::after(&[
        "match add A B --stage final --score 1-0",
        "stage edit final --name 'Grand Final'",
        "match remove 1 --yes",
        "undo",
    ]);
    assert_eq!(brief(&sandbox.json("stage list"), &["stage"]), "Grand Final");
}

#[test]
fn a_command_that_overwrites_says_what_was_there_and_how_to_take_it_back() {
    let sandbox = Sandbox::after(&[
        "tournament add cup --name Old",
        "match add Lions Bears --score 2-1",
        "match add Owls Foxes --date 2031-06-14 --time 09:30",
        "goal add --match 1 --team Lions --player Ruiz --minute 5",
        "fan add Luc --team Bears --fanaticism 2 --happiness 9",
        "stage edit 1 --name Opening",
    ]);
    for (line, old) in [
        ("match edit 1 --score 3-1", "was 2-1"),
        ("match edit 2 --time 10:00", "09:30"),
        ("tournament plan cup --start 2031-07-01T12:00 --afresh", "was Sat 14 Jun 2031, 10:00"),
        ("tournament edit cup --name New", "the name was \"Old\""),
        ("goal edit 1 --minute 50", "Ruiz, minute 5;"),
        ("player edit Ruiz --name Diaz", "the name was Ruiz"),
        ("fan set-fanaticism Luc 1", "the level was 2"),
        ("stage edit 1 --name League", "the name was \"Opening\""),
        ("match remove 2", ""),
    ] {
        let said = sandbox.ok(line).stderr;
        assert!(said.contains(old) && said.contains("`tracker undo`"), "{line}: {said}");
    }
    assert!(!sandbox.ok("match add Lions Owls").stderr.contains("undo"));
    assert!(sandbox.ok("match edit 1 --score 9-1 --dry-run").stderr.contains("the result is 3-1"));
}
