//! The page for a television.

use serde_json::json;

use super::{first_on, spring};
use crate::chromium::Browser;
use crate::client::{Client, between};
use crate::reading::words;
use crate::support::Sandbox;
use crate::{Site, cup};

/// What pitch 1 has now and next, without the teams.
fn on_pitch_1(client: &Client) -> Vec<String> {
    let row =
        between(&client.get("/screen").1, "<h2>Pitch 1</h2>", "<div class=\"pitch\">").remove(0);
    between(&row, "<p class=\"about\">", "</p>")
        .iter()
        .map(|about| words(&format!("<main>{about}")))
        .collect()
}

#[test]
fn now_and_next_follow_the_states_of_the_matches_whatever_the_time_is() {
    let sandbox = spring();
    let (site, _) = Site::sharing(&sandbox, "spring", "");
    assert_eq!(on_pitch_1(&site), ["09:00 Under 8"]);
    sandbox.ok("match edit 1 --status in-play");
    assert_eq!(on_pitch_1(&site)[0], "In play Under 8");
    super::finish(&sandbox, 1..=6);
    assert_eq!(on_pitch_1(&site), ["Full time Under 8", "11:00 Under 10"]);
    sandbox.ok(&format!("match edit {} --status in-play", first_on(&sandbox, "u12", "1")));
    assert_eq!(on_pitch_1(&site), ["In play Under 12", "11:00 Under 10"]);
}

#[test]
fn the_code_is_there_when_shared_and_the_tables_turn_without_a_script() {
    let sandbox = cup();
    let (shared, own) = (Site::shared(&sandbox, "").0, Site::of(&sandbox));
    assert_eq!([&shared, &own].map(|site| site.get("/screen").1.contains("<svg")), [true, false]);
    let (mut address, mut shown) = ("/screen".to_owned(), Vec::new());
    for _ in 0..3 {
        let page = own.get(&address).1;
        shown.push(between(&between(&page, "<section>", "</h2>")[0], "<span>", "<").remove(0));
        address = between(&page, "; url=", "\"").remove(0);
    }
    assert_eq!(shown, ["Group A", "Group B", "Group A"]);

    sandbox.ok("tournament add other");
    sandbox.ok("match add Moles Voles -t other");
    assert!(own.get("/screen").1.contains("href=\"/screen?tournament=other\""));
    assert!(own.get("/screen?tournament=other").1.contains("Voles"));
    assert_eq!(shared.get("/screen?tournament=other").0, 404);
}

/// The parts that reach past the window, or past the box that they are in.
const CUT_OFF: &str = "[...document.querySelectorAll('#posted p, .pitch h2, .game p, .game b, .tables tr, .scan > *')]
    .filter((part) => {
        const own = part.getBoundingClientRect();
        const box = part.closest('.game, .pitch, .tables, .scan, #posted').getBoundingClientRect();
        return own.height > 0 && (own.top < box.top - 1 || own.right > Math.min(box.right, innerWidth) + 1
            || own.bottom > Math.min(box.bottom, innerHeight) + 1);
    })
    .map((part) => part.outerHTML)";

#[test]
#[ignore = "needs Chromium"]
fn it_fits_a_television_with_few_or_many_pitches_and_long_names() {
    let long = "Wolverhampton Wanderers and District ".repeat(5);
    let teams: Vec<String> = (1..=32).map(|number| format!("{long}{number}")).collect();
    let sandbox = Sandbox::after(&[
        &format!("tournament add cup --name '{long}' --notice '{long}'"),
        &format!("festival add day --name '{long}' --tournaments cup"),
        &format!("festival edit day --notice '{long}'"),
        &format!("tournament draw cup --teams '{}' --groups 2 --new", teams.join(",")),
    ]);
    let (site, _) = Site::sharing(&sandbox, "day", "");
    let browser = Browser::at(&site.url, 1280);
    for (pitches, id) in [1, 2, 3, 5, 6, 7, 12].into_iter().zip(1..) {
        sandbox.ok(&format!(
            "tournament plan cup --start 2031-06-14T09:00 --pitches {pitches} --halves 2x5"
        ));
        sandbox.ok(&format!("match finish {id} --score 10-11"));
        for (width, height) in [(1920, 1080), (1280, 720)] {
            browser.go(&format!("{}/screen", site.url));
            browser.resize(width, height);
            let size =
                "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]";
            assert_eq!(browser.evaluate(size), json!([width, height]), "{pitches}");
            assert_eq!(
                browser
                    .evaluate("document.querySelectorAll('.pitches:not([hidden]) .pitch').length"),
                pitches
            );
            assert_eq!(browser.evaluate(CUT_OFF), json!([]), "{pitches} at {width}");
        }
    }
}

#[test]
#[ignore = "needs Chromium"]
fn it_turns_the_tables_and_follows_the_scores_by_itself() {
    let sandbox = spring();
    let (site, _) = Site::sharing(&sandbox, "spring", "");
    let browser = Browser::at(&format!("{}/screen", site.url), 1280);
    let table = ".tables section:not([hidden]) h2 span";
    browser.sees(table, "Under 10");
    sandbox.ok("match edit 1 --status in-play");
    browser.sees(".playing .about b", "In play");
    assert_ne!(browser.text_of(table), "Under 8");
}
