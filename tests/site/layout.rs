//! How the pages lie on a phone and a laptop, and whether everyone can use them.

use serde_json::json;

use crate::chromium::Browser;
use crate::reading::with_data_sets;
use crate::support::Sandbox;
use crate::{Site, cup_with};

/// The scores and points that are cut off by the edge of the screen, or broken over two lines.
const HIDDEN_SCORES: &str = "[...document.querySelectorAll(
        '.fixtures .score, #score, .league .points, .bracket a > span > :last-child, .name b')]
    .filter((score) => {
        const text = document.createRange();
        text.selectNodeContents(score);
        const lines = [...text.getClientRects()];
        const edge = score.closest('.scroll')?.getBoundingClientRect().right ?? innerWidth;
        return lines.some((line) => line.left < 0 || line.right > edge || line.top != lines[0].top);
    })
    .map((score) => score.parentElement.textContent)";
const MENU_ROWS: &str =
    "new Set([...document.querySelectorAll('.top nav > *')].map((item) => item.offsetTop)).size";

const PAGES_OF_A_CUP: [&str; 22] = [
    "/",
    "/tournaments/cup",
    "/tournaments/cup/fixtures",
    "/tournaments/cup/cards",
    "/tournaments/cup/manage",
    "/tournaments/cup/standings",
    "/tournaments/cup/bracket",
    "/tournaments/cup/records",
    "/tournaments/cup/odds",
    "/tournaments/cup/needs",
    "/reports",
    "/reports/matches",
    "/reports/player?player=%231",
    "/matches/1",
    "/live",
    "/live?match=1",
    "/what-if?win=2",
    "/fans",
    "/log",
    "/data",
    "/new",
    "/changes/match-edit",
];

/// A cup with a result and a match in play, in which `name` is a team, a player and a fan.
fn running_cup(name: &str) -> (Sandbox, Vec<String>) {
    let sandbox = cup_with(name, "Mönchengladbach");
    for line in [
        format!("tournament edit cup --name {name}"),
        "match edit 1 --status in-play".into(),
        format!("goal add --match 1 --team {name} --player {name} --minute 3"),
        "card add --match 1 --team Mönchengladbach --player Ruiz --minute 5".into(),
        "match finish 2 --score 10-11".into(),
        format!("fan add {name} --team {name}"),
    ] {
        sandbox.ok(&line);
    }
    let own = [format!("/team?name={name}"), format!("/search?q={name}")];
    (sandbox, PAGES_OF_A_CUP.map(String::from).into_iter().chain(own).collect())
}

#[track_caller]
pub fn fits_a_phone(site: &Site, paths: &[String]) {
    let browser = Browser::at(&site.url, 360);
    for path in paths {
        browser.go(&format!("{}{path}", site.url));
        assert_eq!(
            browser.evaluate("document.querySelector('.notice.problem')"),
            json!(null),
            "{path}"
        );
        browser.has_no_sideways_scroll();
        assert_eq!(browser.evaluate(HIDDEN_SCORES), json!([]), "{path}");
        assert_eq!(browser.evaluate(MENU_ROWS), 1, "{path}");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_no_page_scrolls_sideways_or_hides_a_score() {
    for name in ["Lions".to_owned(), "W".repeat(200)] {
        let (sandbox, paths) = running_cup(&name);
        fits_a_phone(&Site::of(&sandbox), &paths);
    }
}

const PAGES_OF_HISTORY: [&str; 10] = [
    "/reports/records?competition=wc",
    "/",
    "/competitions/wc",
    "/tournaments/wc-2022",
    "/tournaments/wc-2026",
    "/tournaments/wc-2022/timeline",
    "/team?name=Brazil",
    "/reports/head-to-head?team=Brazil&against=Italy",
    "/reports/all-time",
    "/what-if?t=wc-2022&rules=no-penalties",
];

#[test]
#[ignore = "needs Chromium and the public data"]
fn history_fits_a_phone_and_a_replayed_bracket_fits_a_laptop() {
    let sandbox = with_data_sets(&["worldcups"]);
    let site = Site::of(&sandbox);
    fits_a_phone(&site, &PAGES_OF_HISTORY.map(String::from));
    let browser = Browser::at(
        &format!("{}/what-if?t=wc-2026&suppose=Mexico+0-5+South+Africa", site.url),
        1280,
    );
    let excess = "[...document.querySelectorAll('.tree')].map((tree) => tree.scrollWidth - tree.clientWidth)";
    assert_eq!(browser.evaluate(&format!("Math.max(...{excess})")), 0);
}

/// The serious and critical faults that axe-core finds on each page, in the light and in the dark.
#[track_caller]
pub fn assert_accessible(site: &Site, paths: &[String]) {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/target/js/node_modules/axe-core/axe.min.js");
    let axe = std::fs::read_to_string(file).expect(".ci/run installs axe-core");
    let run = "axe.run({ resultTypes: ['violations'] }).then(({ violations }) => violations
        .filter(({ impact }) => ['serious', 'critical'].includes(impact))
        .map(({ id, nodes }) => `${id}: ${nodes[0].html}`))";
    let (browser, mut faults) = (Browser::at(&site.url, 360), Vec::new());
    for path in paths {
        browser.go(&format!("{}{path}", site.url));
        browser.evaluate(&format!("(() => {{ {axe} }}).call(window)"));
        for scheme in ["light", "dark"] {
            browser.prefer_colours(scheme);
            let found = browser.evaluate(run);
            let found = found.as_array().unwrap_or_else(|| panic!("{found}"));
            faults.extend(found.iter().map(|fault| format!("{path}, {scheme}: {fault}")));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "needs Chromium and axe-core"]
fn a_cup_has_no_serious_fault_of_accessibility() {
    let (sandbox, paths) = running_cup("Lions");
    assert_accessible(&Site::of(&sandbox), &paths);
}

#[test]
#[ignore = "needs Chromium, axe-core and the public data"]
fn history_has_no_serious_fault_of_accessibility() {
    let sandbox = with_data_sets(&["worldcups"]);
    sandbox.ok(&format!("import '{}'", crate::support::data("top-five/2021-22/eng.1.csv")));
    let paths = [
        "/",
        "/competitions/wwc",
        "/tournaments/wc-1974",
        "/tournaments/eng-1-2021-22",
        "/team?name=Wales",
        "/what-if?t=wc-1966&rules=golden-goal",
    ];
    assert_accessible(&Site::of(&sandbox), &paths.map(String::from));
}
