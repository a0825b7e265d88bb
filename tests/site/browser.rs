//! The site in a real browser.

use crate::chromium::Browser;
use crate::support::{Sandbox, brief, data};
use crate::{Site, cup_with};

#[test]
#[ignore = "needs Chromium and the public data"]
fn two_points_a_win_sends_new_zealand_through_in_2010() {
    let sandbox = Sandbox::after(&[&format!("import '{}' -t 2010", data("fjelstul"))]);
    let site = Site::of(&sandbox);
    let browser = Browser::at(&format!("{}/what-if", site.url), 1280);
    browser.sees(".verdict p", "Change a rule, and the tables follow.");
    browser.type_in("win", "2");
    browser.sees("th:has(.tag.up) a", "New Zealand");
    browser.sees("th:has(.tag.down) a", "Slovakia");
    assert_eq!(browser.evaluate("location.search"), "?t=wc-2010&win=2");
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_a_goal_and_its_undoing_move_a_fan() {
    let sandbox = Sandbox::after(&[
        "fan add Ana --team Argentina --follows Messi --happiness 3",
        "match add Argentina France --status in-play",
    ]);
    let site = Site::of(&sandbox);
    let browser = Browser::at(&format!("{}/live", site.url), 360);
    browser.press(".now .score");
    browser.sees("#fans .mood", "3");
    browser.click(".taps + details summary");
    browser.type_in("player", "Messi");
    browser.type_in("minute", "23");
    browser.tap("#goal-home");
    browser.sees("#score", "1–0");
    browser.sees("#fans .mood", "8");
    browser.click(".more summary");
    browser.press("nav a[href='/fans']");
    browser.press("nav a[href^='/live']");
    browser.tap(".undo");
    browser.sees("#score", "0–0");
    browser.sees("#fans .mood", "3");
}

#[test]
#[ignore = "needs Chromium"]
fn a_cup_runs_from_an_empty_database_to_its_champion_through_the_screens() {
    let sandbox = Sandbox::new();
    let own = Site::of(&sandbox);
    let organiser = Browser::at(&own.url, 1280);
    organiser.press("a[href='/new']");
    organiser.type_in("name", "Cup");
    organiser.type_in("teams", "Lions\nBears\nOwls\nFoxes");
    organiser.click("[name=shuffle]");
    organiser.type_in("advance", "1");
    organiser.pick("date", "2031-06-14");
    organiser.pick("time", "09:00");
    organiser.type_in("pitches", "2");
    organiser.type_in("halves", "2x10");
    organiser.press("#preview");
    organiser.press("#accept");
    organiser.sees("h1", "Cup");
    drop(own);

    let (site, link) = Site::shared(&sandbox, "");
    organiser.go(&link);
    let scorer = |label: &str, pitch: &str| {
        organiser.click(".more summary");
        organiser.press("nav a[href='/links']");
        organiser.type_in("label", label);
        organiser.click(&format!("[name=pitch] [value='{pitch}']"));
        organiser.press("#make-link");
        let browser = Browser::at(&organiser.text_of("#new-link"), 360);
        assert_eq!(browser.evaluate("location.pathname"), "/live");
        browser.press(".now .score");
        browser
    };
    let (sam, kim) = (scorer("Sam", "1"), scorer("Kim", "2"));
    let viewer = Browser::at(&site.url, 390);
    viewer.evaluate("window.wasNotReloaded = true");
    let [leader, runner_up] =
        ["first", "last"].map(|end| sam.text_of(&format!("h1 span:{end}-child")));

    std::thread::scope(|scope| {
        scope.spawn(|| {
            sam.tap("#start");
            // Two taps that come before the first is answered.
            sam.evaluate("[0, 5].map((ms) => setTimeout(() => document.querySelector('#goal-home').click(), ms))");
            sam.sees("#score", "1–0");
            sam.tap("#goal-home");
            sam.tap("#goal-away");
            sam.sees("#score", "2–1");
        });
        kim.type_in("home_goals", "0");
        kim.type_in("away_goals", "3");
        kim.tap("#save-result");
    });
    viewer.sees(".playing .score", "2–1");
    sam.tap("#finish");
    viewer.sees(".standings tbody tr:first-child a", &leader);
    viewer.sees(".standings tbody tr:first-child .points", "3");
    viewer.sees(".standings tbody tr:last-child a", &runner_up);

    sam.press(".now .score");
    let champion = sam.text_of("h1 span:last-child");
    for (field, typed) in [("home_goals", "1"), ("away_goals", "1")] {
        sam.type_in(field, typed);
    }
    sam.click("#result details summary");
    for (field, typed) in [("home_kicks", "3"), ("away_kicks", "4")] {
        sam.type_in(field, typed);
    }
    sam.tap("#save-result");
    viewer.sees(".title dd", &champion);
    assert_eq!(viewer.evaluate("window.wasNotReloaded"), true);
    let results = brief(&sandbox.json("match list"), &["home_goals", "away_goals"]);
    assert_eq!(results, "2 1, 0 3, 1 1");
    assert_eq!(sandbox.json("tournament show cup")["champion"], champion);
}

#[test]
#[ignore = "needs Chromium"]
fn no_name_makes_a_narrow_page_scroll_sideways_even_in_large_text() {
    let long = "W".repeat(120);
    let sandbox = cup_with(&long, "Mönchengladbach");
    for line in [
        format!("tournament edit cup --name {long}"),
        "match edit 1 --status in-play".into(),
        format!("goal add --match 1 --team {long} --player {long} --minute 3"),
        format!("fan add {long} --team {long}"),
        "publish out -t cup --names".into(),
    ] {
        sandbox.ok(&line);
    }
    let site = Site::of(&sandbox);
    let browser = Browser::at(&site.url, 320);
    let of_cup = ["", "/fixtures", "/cards", "/manage", "/log", "/standings"]
        .map(|page| format!("/tournaments/cup{page}"));
    let others = [
        "/",
        "/live",
        "/live?match=1",
        "/matches/1",
        &format!("/team?name={long}"),
        "/what-if?win=2",
        "/fans",
        "/search?q=W",
        "/data",
        "/new",
    ];
    let served =
        of_cup.iter().map(String::as_str).chain(others).map(|path| format!("{}{path}", site.url));
    for url in served.chain([format!("file://{}", sandbox.path("out/index.html").display())]) {
        browser.go(&url);
        assert_eq!(browser.evaluate("document.styleSheets.length"), 1, "{url}");
        browser.has_no_sideways_scroll();
        browser.evaluate("document.documentElement.style.fontSize = '24px'");
        browser.has_no_sideways_scroll();
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_second_tap_of_a_pair_adds_no_goal_even_after_the_first_is_answered() {
    let sandbox = Sandbox::after(&["match add Lions Bears --status in-play"]);
    let site = Site::of(&sandbox);
    let browser = Browser::at(&format!("{}/live?match=1", site.url), 360);
    browser.tap("#goal-home");
    // A mouse counts its own clicks; a finger's second tap is known by its time.
    for how in ["detail: 2", "pointerType: 'touch'"] {
        let is_let_through = browser.evaluate(&format!(
            "(sessionStorage.setItem('tapped', Date.now()), document.getElementById('goal-home')\
             .dispatchEvent(new PointerEvent('click', {{ {how}, bubbles: true, cancelable: true }})))"
        ));
        assert_eq!(is_let_through, false);
    }
    browser.tap("#goal-home");
    browser.sees("#score", "2–0");
}
