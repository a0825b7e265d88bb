//! The form that every write has.

use crate::client::{Form, between, messages};
use crate::support::{Sandbox, brief};
use crate::{Site, cup, state};

/// Fills in a write's form, and says yes to any question.
#[track_caller]
fn change(site: &Site, name: &str, typed: &[(&str, &str)]) -> String {
    let path = format!("/changes/{name}");
    let (mut status, mut page) = site.submit(&path, &path, typed);
    if status == 409 {
        (status, page) = site.send(&Form::on(&page, &path).with(&[("confirm", "yes")]));
    }
    assert_eq!(status, 200, "{name}: {}", messages(&page));
    messages(&page)
}

#[test]
fn every_write_but_import_has_a_form_that_speaks_of_no_flag_and_refuses_to_be_empty() {
    let reference = include_str!("../../docs/reference.md");
    let sandbox = cup();
    let (site, before) = (Site::of(&sandbox), sandbox.snapshot());
    let forms = between(&site.get("/changes").1, "href=\"/changes/", "\"");
    assert_eq!(forms.len() + 1, reference.matches("  --dry-run ").count());
    for path in forms.iter().map(|name| format!("/changes/{name}")) {
        let (status, page) = site.get(&path);
        assert!(status == 200 && !page.contains("--") && !page.contains('`'), "{path}: {page}");
        let (status, page) = site.submit(&path, &path, &[]);
        let said = messages(&page);
        assert!(
            status == 400 && !said.contains("argument") && !said.contains("--"),
            "{path}: {said}"
        );
    }
    sandbox.snapshot().assert_same_as(&before, "empty forms");
}

#[test]
fn the_site_decides_awards_edits_a_stage_and_draws_again() {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    let draw =
        [("slug", "cup"), ("teams_from", "A\r\nB\r\nC\r\nD"), ("knockout", "1"), ("replace", "1")];
    let (status, page) = site.submit("/changes/tournament-draw", "/changes/tournament-draw", &draw);
    assert!(status == 409 && messages(&page).contains("earlier draw of 7 matches"), "{page}");
    change(&site, "tournament-draw", &draw);
    assert_eq!(change(&site, "match-award", &[("id", "8"), ("score", "3-0")]), "A 3-0 D, awarded");
    change(&site, "match-decide", &[("id", "9"), ("winner", "C"), ("reason", "Coin toss")]);
    change(&site, "stage-edit", &[("stage", "final"), ("name", "Grand Final")]);
    let last = sandbox.json("match show 10");
    assert_eq!([&last["home"], &last["away"], &last["stage"]], ["A", "C", "Grand Final"]);
}

#[test]
fn a_fan_is_edited_and_removed_and_the_log_takes_that_back() {
    let sandbox = Sandbox::after(&["fan add Luc --team Lions --fanaticism 2 --happiness 9"]);
    let site = Site::of(&sandbox);
    assert!(site.get("/fans").1.contains("/changes/fan-remove?name=Luc"));
    let said = change(&site, "fan-set-fanaticism", &[("name", "Luc"), ("level", "1")]);
    assert!(said.contains("The level was 2"), "{said}");
    change(&site, "fan-remove", &[("name", "Luc")]);
    let fans = || brief(&sandbox.json("fan list"), &["name", "fanaticism"]);
    for (button, left) in [("change", "Luc 1"), ("redo", "")] {
        assert_eq!((site.submit("/log", "/log", &[(button, "3")]).0, fans()), (200, left.into()));
    }
}

#[test]
fn a_preview_stores_nothing_and_a_file_is_only_ever_the_pasted_text() {
    let sandbox = cup();
    sandbox.write("fans.csv", "name,team\nIda,Owls\n");
    sandbox.write("rules.json", "{}");
    let site = Site::of(&sandbox);
    let page =
        site.post("/changes/match-finish", &[("id", "1"), ("score", "4-1"), ("preview", "yes")]).1;
    assert!(page.contains("Lions 4-1"), "{page}");
    assert_eq!(state(&sandbox, 1), "scheduled null null");
    assert_eq!(site.post("/changes/fan-import", &[("file", "fans.csv")]).0, 400);
    assert_eq!(site.post("/changes/rules-add", &[("name", "x"), ("file", "rules.json")]).0, 400);
    assert_eq!(site.post("/changes/import", &[("sources", "fans.csv")]).0, 404);
    change(&site, "fan-import", &[("file", "name,team\r\nTom,Owls")]);
    assert_eq!(brief(&sandbox.json("fan list"), &["name"]), "Tom");
}

#[test]
fn a_preview_does_not_hide_that_the_form_is_out_of_date() {
    let sandbox = cup();
    let (site, path) = (Site::of(&sandbox), "/changes/match-edit");
    let (form, typed) = (site.form(path, path), [("id", "1"), ("score", "2-1")]);
    sandbox.ok("match edit 1 --score 7-7");
    let page = site.send(&form.with(&typed).with(&[("preview", "yes")])).1;
    assert!(page.contains("the result is 7-7"), "{page}");
    assert_eq!(site.send(&Form::on(&page, path).with(&typed)).0, 409);
}

#[test]
fn two_tabs_may_change_different_teams_and_score_in_one_match() {
    let sandbox = cup();
    sandbox.ok("match edit 1 --status in-play");
    let site = Site::of(&sandbox);
    assert!(site.get("/changes/goal-remove").1.contains("Goal number"));
    for (name, shared, own) in [
        (
            "tournament-deduct",
            [("slug", "cup"), ("points", "1"), ("reason", "Late")],
            [("team", "Lions"), ("team", "Bears")],
        ),
        (
            "goal-add",
            [("match", "1"), ("team", "Lions"), ("minute", "3")],
            [("player", "Ana"), ("player", "Bob")],
        ),
    ] {
        let path = format!("/changes/{name}");
        let forms = own.map(|own| site.form(&path, &path).with(&shared).with(&[own]));
        assert_eq!(forms.map(|form| site.send(&form).0), [200; 2], "{name}");
    }
}
