//! Making and running a festival on the owner's site.

use serde_json::json;

use super::{finish, spring};
use crate::Site;
use crate::client::{Form, between, mistakes};
use crate::layout::{assert_accessible, fits_a_phone};
use crate::support::Sandbox;

#[test]
fn a_festival_is_made_and_given_its_age_groups_without_a_terminal() {
    let sandbox = Sandbox::after(&[
        "tournament add a --name 'Under 10'",
        "tournament add b --name 'Under 8'",
    ]);
    let site = Site::of(&sandbox);
    let members = || sandbox.json("festival show spring-day")["tournaments"].clone();
    let (status, page) = site.submit("/new-festival", "/new-festival", &[("with-a", "yes")]);
    assert!(status == 400 && mistakes(&page)[0].0 == "name" && page.contains(" checked"));
    let typed = [("name", "Spring Day"), ("with-a", "yes"), ("with-b", "yes")];
    let page = site.submit("/new-festival", "/new-festival", &typed).1;
    assert_eq!(members(), json!(["b", "a"]));

    // An age group of the festival's own name must not take its slug.
    let typed = [("name", "Spring Day"), ("teams", "Rovers\nVilla"), ("format", "league")];
    let address =
        between(&page, "id=\"add-age-group\" class=\"button quiet\" href=\"", "\"").remove(0);
    let preview = site.submit(&address, "/new", &typed).1;
    assert_eq!(members(), json!(["b", "a"]));
    let page = site.send(&Form::on(&preview, "/new").with(&[("accept", "yes")])).1;
    assert!(page.contains("Plan the timetable"), "{page}");
    assert_eq!(members(), json!(["b", "a", "spring-day_2"]));
    sandbox.ok("undo");

    let manage = "/festivals/spring-day/manage";
    for (task, after) in [("take-out", json!(["a"])), ("add", json!(["a", "b"]))] {
        assert_eq!(site.submit(manage, &format!("{manage}/{task}"), &[("tournament", "b")]).0, 200);
        assert_eq!(members(), after);
    }
    site.submit(manage, &format!("{manage}/remove"), &[]);
    assert_eq!(sandbox.json("festival list"), json!([]));
}

#[test]
fn the_home_page_the_search_and_each_age_groups_pages_lead_to_the_festival() {
    let sandbox = spring();
    let site = Site::of(&sandbox);
    let of_u8 = ["", "/fixtures", "/cards", "/manage", "/log", "/standings"]
        .map(|page| format!("/tournaments/u8{page}"));
    let others = [
        "/",
        "/search?q=spring",
        "/matches/1",
        "/live?match=1",
        "/team?name=Ants",
        "/reports/festivals",
    ];
    for path in of_u8.iter().map(String::as_str).chain(others) {
        assert!(site.get(path).1.contains("href=\"/festivals/spring\""), "{path}");
    }
}

#[test]
fn the_programme_has_each_match_once_and_the_cards_come_by_pitch() {
    let sandbox = spring();
    sandbox.ok("tournament plan u10 --start 2031-06-14T09:05 --pitches 3,4,5,6,7,8,9,10");
    for (id, pitch) in (7..=12).zip(5..) {
        sandbox.ok(&format!("match edit {id} --pitch {pitch}"));
    }
    // Two matches on one pitch at one time must both be seen, as must one that has no time.
    sandbox.ok("tournament plan u12 --start 2031-06-14T09:00 --pitches 1");
    sandbox.ok("match add Eels Foxes -t u12 --friendly");
    let site = Site::of(&sandbox);
    let page = site.get("/festivals/spring/programme").1;
    let mut ids: Vec<u32> =
        between(page.split("class=\"on-paper\"").nth(1).unwrap(), "href=\"/matches/", "\"")
            .iter()
            .map(|id| id.parse().unwrap())
            .collect();
    ids.sort_unstable();
    assert_eq!(ids, (1..=16).collect::<Vec<_>>());
    let cards = site.get("/festivals/spring/cards").1;
    let bundles = between(&cards, "<h2 class=\"on-screen\">", "<").join(", ");
    assert_eq!(
        bundles,
        "No pitch yet, Pitch 1, Pitch 2, Pitch 5, Pitch 6, Pitch 7, Pitch 8, Pitch 9, Pitch 10"
    );
}

fn running_festival(name: &str) -> (Sandbox, Vec<String>) {
    let sandbox = spring();
    finish(&sandbox, 1..=7);
    for line in [
        "match edit 8 --status in-play".into(),
        "tournament add spare".into(),
        format!("festival edit spring --name {name} --notice {name}"),
        format!("tournament edit u10 --name {name} --notice {name}"),
        format!("team rename Rovers {name} -t u10"),
    ] {
        sandbox.ok(&line);
    }
    let own = ["", "/programme", "/cards", "/manage", "/plan", "/log"]
        .map(|page| format!("/festivals/spring{page}"));
    let others = [
        "/",
        "/tournaments/u10",
        "/tournaments/u10/manage",
        "/live",
        "/live?match=8",
        "/new-festival",
        "/new?festival=spring",
        "/screen",
    ];
    (sandbox, own.into_iter().chain(others.map(String::from)).collect())
}

#[test]
#[ignore = "needs Chromium"]
fn a_festivals_pages_fit_a_phone() {
    for name in ["Lions".to_owned(), "W".repeat(200)] {
        let (sandbox, paths) = running_festival(&name);
        fits_a_phone(&Site::of(&sandbox), &paths);
        fits_a_phone(&Site::sharing(&sandbox, "spring", "").0, &paths[..3]);
    }
}

#[test]
#[ignore = "needs Chromium and axe-core"]
fn a_festival_and_its_screen_have_no_serious_fault_of_accessibility() {
    let (sandbox, paths) = running_festival("Lions");
    assert_accessible(&Site::of(&sandbox), &paths);
    assert_accessible(&Site::sharing(&sandbox, "spring", "").0, &["/screen".into()]);
}
