//! The pages that readers see.

use crate::chromium::Browser;
use crate::client::between;
use crate::support::{Sandbox, data};
use crate::{Site, cup};

/// A page's words, without its markup.
pub fn words(page: &str) -> String {
    let main = page.split_once("<main").map_or(page, |(_, main)| main);
    between(main, ">", "<").concat().split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn reads(site: &Site, path: &str, phrases: &[&str]) -> String {
    let (status, page) = site.get(path);
    assert_eq!(status, 200, "{path}: {}", words(&page));
    for phrase in phrases {
        assert!(words(&page).contains(phrase), "no {phrase:?} at {path}: {}", words(&page));
    }
    page
}

pub fn with_data_sets(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.ok(&format!("import {name} --from '{}'", data("")));
    }
    sandbox
}

#[test]
fn a_name_that_has_a_slug_in_it_stays_as_it_is() {
    let sandbox = Sandbox::after(&[
        "tournament add u12 --name 'Spring Cup'",
        "match add 'Otters u12' Owls --score 2-1 -t u12",
    ]);
    let site = Site::of(&sandbox);
    for path in ["/tournaments/u12/standings", "/reports/matches", "/reports/all-time", "/log"] {
        let page = reads(&site, path, &["Otters u12", "Spring Cup"]);
        assert!(!page.contains("Otters Spring Cup"), "{path}");
    }
    let file = sandbox.ok("report standings --format html").stdout;
    assert!(file.contains("Standings: Spring Cup<") && file.contains(">Otters u12<"), "{file}");
}

#[test]
fn a_report_links_its_names_and_keeps_ids_for_the_terminal() {
    let sandbox = Sandbox::after(&[
        "match add Lions Bears --status in-play --date 2027-06-12",
        "goal add --match 1 --team Lions --player Ruiz --minute 9",
    ]);
    let site = Site::of(&sandbox);
    let page = reads(&site, "/reports/goal-list", &["Sat 12 Jun 2027"]);
    let links = between(&page, "class=\"name\" href=\"", "\"");
    assert_eq!(links, ["/reports/player?player=%231", "/team?name=Lions", "/matches/1"]);
    assert!(!page.contains(">ID<") && !page.contains("2027-06-12"));
    assert!(sandbox.ok("goal list").stdout.contains("ID  Match  Date"));
    let player = reads(&site, &links[0], &["Goals and cards", "9′"]);
    assert!(player.contains("class=\"mark score\""));
    assert!(!sandbox.ok("goal list --format html").stdout.contains("href="));
}

#[test]
fn matches_are_numbered_within_their_tournament() {
    let sandbox = Sandbox::after(&[
        "tournament add first",
        "tournament draw first --teams A1,B1,C1,D1,E1",
        "tournament add cup",
        "tournament draw cup --teams Lions,Bears,Owls,Foxes --knockout",
    ]);
    assert_eq!(sandbox.json("match show 13")["home_slot"], "Winner of match 11");
    let site = Site::of(&sandbox);
    for path in
        ["", "/fixtures", "/cards", "/bracket"].map(|page| format!("/tournaments/cup{page}"))
    {
        let page = reads(&site, &path, &["Winner of match 1", "Winner of match 2", "match 3"]);
        assert!(!words(&page).contains("match 11"), "{path}");
    }
    reads(&site, "/matches/13", &["Winner of match 1 v Winner of match 2"]);
}

#[test]
fn a_day_is_listed_by_its_times_and_prints_as_a_grid_of_pitches() {
    let sandbox = cup();
    sandbox.ok("match edit 1 --status in-play");
    let site = Site::of(&sandbox);
    let page =
        reads(&site, "/tournaments/cup/fixtures", &["09:00 Sat 14 Jun 2031", "in play Pitch 1"]);
    let grid = page.split_once("class=\"programme").unwrap().1;
    assert_eq!(between(grid, "<th scope=\"col\">", "<"), ["Pitch 1", "Pitch 2"]);
    assert_eq!(between(grid, "<b>", "<").len(), 7);
    reads(&site, "/", &["In play now Lions 0–0 Bears"]);
}

#[test]
fn the_results_that_a_withdrawal_voids_are_marked() {
    let sandbox = cup();
    sandbox.ok("match finish 1 --score 2-1");
    sandbox.ok("tournament withdraw cup Bears --results void");
    let site = Site::of(&sandbox);
    for path in
        ["/tournaments/cup", "/tournaments/cup/fixtures", "/team?name=Lions", "/reports/matches"]
    {
        let page = reads(&site, path, &["does not count, as Bears withdrew"]);
        assert_eq!(page.matches("<li class=\"void\"").count(), 1, "{path}");
    }
    sandbox.ok("undo");
    sandbox.ok("tournament withdraw cup Bears --results keep");
    assert!(!site.get("/tournaments/cup/fixtures").1.contains("does not count"));
}

#[test]
fn bonus_points_are_totalled_and_their_sources_folded_away() {
    let sandbox = Sandbox::after(&[
        "tournament add cup --rules three-goals-bonus",
        "match add Lions Bears --score 3-0",
        "match add Lions Owls --score 4-0",
    ]);
    let site = Site::of(&sandbox);
    let page = reads(&site, "/tournaments/cup", &["GDBonusPts", "7–0+7+28"]);
    let folded = between(&page, "<details class=\"foot\">", "</details>").concat();
    assert_eq!([&folded, &page].map(|text| text.matches("Lions +1 for").count()), [2, 2]);
}

#[test]
fn a_long_list_is_in_pages_that_have_each_match_once() {
    let teams: Vec<String> = (1..=21).map(|number| format!("Team{number}")).collect();
    let draw = format!("tournament draw cup --teams {} --legs 2 --new", teams.join(","));
    let sandbox = Sandbox::after(&["tournament add cup", &draw]);
    let site = Site::of(&sandbox);
    for first in ["/tournaments/cup/fixtures?", "/reports/matches?tournament=cup&"] {
        let pages =
            [1, 2].map(|page| reads(&site, &format!("{first}page={page}"), &["of 2", "Matchday"]));
        let mut matches = between(&pages.concat(), "href=\"/matches/", "\"");
        assert_eq!(matches.len(), 420);
        matches.sort();
        matches.dedup();
        assert_eq!(matches.len(), 420);
    }
    let second = site.get("/tournaments/cup/matches?tournament=cup&page=2").1;
    assert_eq!(between(&second, "rel=\"prev\" href=\"", "\""), ["?tournament=cup&page=1"]);
}

#[test]
fn control_characters_in_a_name_leave_a_chart_well_formed() {
    let sandbox = Sandbox::new();
    sandbox.write("results.csv", "home,away,score\nLions,\"Be\u{1}ars \u{ffff}<b>\",2-0\n");
    sandbox.ok("import results.csv");
    let page = Site::of(&sandbox).get("/team?name=Lions").1;
    let svg =
        format!("<svg{}</svg>", page.split("<svg").nth(1).unwrap().split("</svg>").next().unwrap());
    assert!(svg.contains("ars") && !svg.contains(['\u{1}', '\u{ffff}']), "{svg}");
    // The reader refuses a tag that is not closed.
    let mut reader = quick_xml::Reader::from_str(&svg);
    while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
}

#[test]
#[ignore = "needs Chromium"]
fn a_parents_page_follows_a_delay_and_their_phone_remembers_the_team() {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    let browser = Browser::at(&format!("{}/team?name=Lions", site.url), 360);
    browser.sees("#next .when b", "09:00");
    sandbox.ok("tournament plan cup --delay 20");
    browser.sees("#next .when b", "09:20");
    let subscription = browser.evaluate("document.querySelector('[data-subscribe]').href");
    let calendar = "/tournaments/cup/calendar.ics?team=Lions";
    assert_eq!(subscription, site.url.replace("http:", "webcal:") + calendar);
    browser.click("#choose-team");
    browser.go(&format!("{}/tournaments/cup", site.url));
    browser.sees("#my-team", "My team: Lions");
    browser.press("#my-team a");
    browser.sees("h1", "Lions");
}

#[test]
#[ignore = "needs the public data"]
fn a_world_cup_opens_with_its_champions_and_hosts_and_links_the_right_side() {
    let sandbox = with_data_sets(&["worldcups"]);
    let site = Site::of(&sandbox);
    let page = reads(
        &site,
        "/tournaments/wc-2022",
        &["Champions: Argentina Runners-up France Hosts Qatar"],
    );
    assert!(page.contains("data-flag=\"🇦🇷\">Argentina<"));
    let group_a = between(&page, "<section class=\"card standings\">", "</section>").remove(0);
    assert_eq!(group_a.matches("href=\"/matches/").count(), 6);

    for path in ["/tournaments/wwc-2019", "/reports/champions?competition=wwc"] {
        let links = between(&site.get(path).1, "href=\"/team?", "\"");
        assert!(links.len() > 9 && links.iter().all(|link| link.ends_with("women=1")), "{links:?}");
    }
    let women = reads(&site, "/team?name=United+States&women=1", &["Honours"]);
    assert_eq!(between(&women, "honours\">", "</dl>")[0].matches("<a ").count(), 4);
    reads(&site, "/", &["World Cup Spain are champions"]);
    reads(&site, "/competitions/wc", &["Brazil5", "Just Fontaine", "Hungary 10–1 El Salvador"]);
}

#[test]
#[ignore = "needs the public data"]
fn a_tournaments_timeline_offers_its_groups_and_its_needs_are_of_the_last_day() {
    let sandbox = with_data_sets(&["worldcups"]);
    let site = Site::of(&sandbox);
    let page =
        reads(&site, "/tournaments/wc-2022/timeline", &["Group A, the last matchday", "Group H"]);
    assert!(page.contains("class=\"spark\"") && !page.contains('█'));
    reads(&site, "/tournaments/wc-2022/timeline?stage=group+stage&group=Group+E", &["Costa Rica"]);
    reads(&site, "/tournaments/wc-2022/needs", &["What each team needed from its last match"]);
}

#[test]
#[ignore = "needs the public data"]
fn search_knows_what_fans_call_a_tournament() {
    let sandbox = with_data_sets(&["worldcups", "internationals"]);
    let site = Site::of(&sandbox);
    for (typed, slug) in [
        ("euro+96", "uefa-euro-1996"),
        ("AFCON+2023", "african-cup-of-nations-2023"),
        ("Qatar+2022", "wc-2022"),
        ("italia+90", "wc-1990"),
    ] {
        let found =
            between(&site.get(&format!("/search?q={typed}")).1, "href=\"/tournaments/", "\"");
        assert_eq!(found.first().map(String::as_str), Some(slug), "{typed}: {found:?}");
    }
}

#[test]
fn a_teams_address_outlasts_a_namesake_and_a_new_name() {
    let sandbox = Sandbox::after(&[
        "tournament add u12 --name U12 --separate-teams",
        "match add Owls Foxes -t u12",
    ]);
    let site = Site::of(&sandbox);
    let address = between(&site.get("/team?name=Owls").1, "data-address=\"", "\"").remove(0);
    for line in ["tournament add u10 --name U10 --separate-teams", "match add Owls Hares -t u10"] {
        sandbox.ok(line);
    }
    reads(&site, &address, &["Owls v Foxes"]);
    reads(&site, "/live", &["Owls v Foxes", "Owls v Hares"]);
    reads(&site, "/team?name=Owls", &["Owls (U10)", "Owls (U12)"]);
    sandbox.ok("team rename Owls 'Barn Owls' -t u12");
    reads(&site, &address, &["Barn Owls v Foxes"]);
}

#[test]
fn search_knows_a_club_by_its_usual_name() {
    let sandbox = Sandbox::after(&["match add 'Man United' 'Paris SG' --score 1-1"]);
    let site = Site::of(&sandbox);
    reads(&site, "/search?q=manchester", &["Man United"]);
    reads(&site, "/search?q=PSG", &["Paris SG"]);
}

#[test]
fn a_plan_after_a_postponement_starts_from_the_next_free_matchday() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams Lions,Bears,Owls,Foxes",
        "tournament plan cup --start 2031-03-01T10:00 --every 7d --halves 2x30",
        "match edit 3 --status postponed",
    ]);
    for id in [1, 2, 4, 5, 6] {
        sandbox.ok(&format!("match finish {id} --score 1-0"));
    }
    let page =
        reads(&Site::of(&sandbox), "/tournaments/cup/manage", &["No match that is still to start"]);
    assert!(page.contains("name=\"date\" value=\"2031-03-22\""), "{page}");
    sandbox.refused(
        "tournament plan cup --start 2031-03-08T10:00 --every 7d --pitches 2",
        &["too early"],
    );
}
