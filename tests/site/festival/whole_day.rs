//! A volunteer's whole day, in a browser.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::Site;
use crate::chromium::Browser;
use crate::client::{Client, mistakes};
use crate::support::Sandbox;

const FESTIVAL: &str = "/festivals/spring-festival";
const CLUBS: [&str; 12] = [
    "Rovers", "Villa", "Otters", "Herons", "Foxes", "Badgers", "Wrens", "Stoats", "Lynxes",
    "Kites", "Newts", "Ravens",
];

fn matches(sandbox: &Sandbox) -> Vec<Value> {
    sandbox.json("match list -t spring-festival").as_array().unwrap().clone()
}

fn appointment(game: &Value) -> String {
    format!("{} {} {}", game["id"], game["kick_off"], game["pitch"])
}

fn add_age_group(browser: &Browser, age: u8, teams: usize, groups: u8) {
    browser.press("#add-age-group");
    browser.type_in("name", &format!("Under {age}"));
    browser.type_in("teams", &CLUBS[..teams].join("\n"));
    browser.click("[name=format][value=groups]");
    browser.type_in("groups", &groups.to_string());
    browser.type_in("advance", "1");
    browser.type_in("halves", &format!("1x{age}"));
    browser.press("#preview");
    browser.press("#accept");
}

fn place_new_matches(browser: &Browser, site: &Site) {
    browser.go(&format!("{}{FESTIVAL}/plan", site.url));
    browser.press("#see-places");
    browser.press("#accept");
}

#[test]
#[ignore = "needs Chromium"]
fn thirty_four_teams_in_three_ages_are_set_up_scored_and_printed() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    let browser = Browser::at(&format!("{}/new-festival", site.url), 1280);
    let go = |path: &str| browser.go(&format!("{}{path}", site.url));
    browser.type_in("name", "Spring Festival");
    browser.press("#make");
    for (age, teams, groups) in [(8, 10, 2), (10, 12, 4), (12, 12, 4)] {
        add_age_group(&browser, age, teams, groups);
    }

    browser.press("a[href$='/plan']");
    browser.pick("date", "2031-06-14");
    browser.pick("time", "09:00");
    for (name, text) in [
        ("pitches", "5"),
        ("rest", "10"),
        ("breaks", "10:30-10:45"),
        ("pitches_of_under-8", "1, 2"),
        ("referees", "Ann, Bob, Cy, Di, Ed"),
    ] {
        browser.type_in(name, text);
    }
    for (name, value) in [
        ("late_team0", "under-10/Villa"),
        ("late_time0", "10:00"),
        ("apart0_0", "under-8/Rovers"),
        ("apart0_1", "under-10/Rovers"),
    ] {
        browser.pick(name, value);
    }
    browser.press("#see-plan");
    assert!(matches(&sandbox).iter().all(|game| game["date"].is_null()));
    browser.press("#accept");
    assert_eq!(
        browser.evaluate("document.querySelector('[name=late_team0]').value"),
        "under-10/Villa"
    );
    let printed = matches(&sandbox);
    let pitches: BTreeSet<&str> =
        printed.iter().map(|game| game["pitch"].as_str().unwrap()).collect();
    assert_eq!((printed.len(), pitches.len()), (21 + 15 + 15, 5));
    let lengths = ["under-8", "under-12"]
        .map(|age| sandbox.json(&format!("tournament show {age}"))["match_minutes"].clone());
    assert_eq!(lengths, [8, 12]);

    // A late entry and a friendly leave every group match where it was printed.
    go("/tournaments/under-12/manage");
    browser.click("#late-entry summary");
    browser.type_in("newcomer", "Wanderers");
    browser.pick("group", "Group A");
    browser.press("#late-entry button");
    place_new_matches(&browser, &site);
    go("/tournaments/under-8/manage");
    browser.evaluate("document.querySelector('[name=guest]').closest('details').open = true");
    browser.pick("home", "Otters");
    browser.type_in("guest", "Parents");
    browser.click("[name=friendly]");
    browser.press("[action$='/manage/add'] button");
    place_new_matches(&browser, &site);
    let all = matches(&sandbox);
    assert_eq!(
        all.iter().filter(|game| game["referee"].is_string()).count(),
        printed.len() + 3 + 1
    );
    let now: BTreeSet<String> = all.iter().map(appointment).collect();
    assert!(
        printed
            .iter()
            .filter(|game| game["kind"] == "table")
            .all(|game| now.contains(&appointment(game)))
    );

    go(&format!("{FESTIVAL}/cards"));
    browser.emulate_print();
    assert_eq!(
        browser.evaluate("document.querySelectorAll('.score-cards section').length"),
        all.len()
    );
    assert!(browser.text_of(".score-cards section").contains("Referee: "));
    go(&format!("{FESTIVAL}/programme"));
    browser.has_no_sideways_scroll();
    let programme = browser.evaluate("document.querySelector('main').innerText");
    assert!(
        ["Wanderers", "Parents", "Under 8", "Pitch 5"]
            .iter()
            .all(|word| programme.as_str().unwrap().contains(word)),
        "{programme}"
    );
    drop(browser);

    // Pitch 1's scorer has its first match on a phone, and a team does not turn up for the next.
    let (shared, link) = Site::sharing(&sandbox, "spring-festival", "");
    let organiser = Client::joined(&link);
    let phone = Browser::at(&organiser.scorers_link("Sam", "1"), 360);
    let on_pitch: Vec<&Value> = all.iter().filter(|game| game["pitch"] == "1").collect();
    phone.press(&format!("a[href='/live?match={}']", on_pitch[0]["id"]));
    for button in ["#start", "#goal-home", "#finish"] {
        phone.tap(button);
    }
    phone.go(&format!("{}/live?match={}", shared.url, on_pitch[1]["id"]));
    phone.evaluate("document.querySelectorAll('details').forEach((one) => { one.open = true; })");
    phone.tap("[action='/live/forfeit'] [value=away]");
    phone.tap("[name=confirm]");
    let states = on_pitch[..2]
        .iter()
        .map(|game| crate::state(&sandbox, game["id"].as_u64().unwrap() as u32));
    assert_eq!(Vec::from_iter(states), ["finished 1 0", "awarded 3 0"]);

    // Every score is different, so that no table needs lots.
    let is_ready = |game: &Value| {
        game["status"] == "scheduled" && game["home"].is_string() && game["away"].is_string()
    };
    loop {
        let ready: Vec<Value> = matches(&sandbox).into_iter().filter(is_ready).collect();
        if ready.is_empty() {
            break;
        }
        for id in ready.iter().map(|game| game["id"].to_string()) {
            let result = [("match", id.as_str()), ("home_goals", &id), ("away_goals", "0")];
            assert_eq!(organiser.post("/live/result", &result).0, 200);
        }
    }
    phone.go(&shared.url);
    phone.waits_for(
        "document.querySelector('main').innerText.split('are champions').length",
        &json!(4),
    );
}

#[test]
fn a_wish_that_cannot_be_read_is_refused_at_its_box_and_two_matches_can_be_swapped() {
    let sandbox = super::spring();
    let (site, plan) = (Site::of(&sandbox), "/festivals/spring/plan");
    let usual =
        [("date", "2031-06-14"), ("time", "09:00"), ("wishes", "yes"), ("team_wishes", "yes")];
    for (wrong, at) in [
        (("breaks", "13:00-12:00"), "breaks"),
        (("referees", "Ann, ann"), "referees"),
        (("late_team0", "u8/Villa"), "not_before"),
        (("apart0_0", "u8/Villa"), "apart"),
        (("halves_of_u8", "long"), "halves"),
    ] {
        let (status, page) = site.post(plan, &[&usual[..], &[wrong]].concat());
        assert_eq!((status, mistakes(&page).remove(0).0), (400, at.into()));
    }
    let kick_off = |id| sandbox.json(&format!("match show {id}"))["kick_off"].clone();
    assert!(site.get("/live?match=1").1.contains("<option value=\"7\">11:00, pitch 1: "));
    site.submit("/live?match=1", "/live/swap", &[("other", "7")]);
    assert_eq!([kick_off(1), kick_off(7)], ["11:00", "09:00"]);
}
