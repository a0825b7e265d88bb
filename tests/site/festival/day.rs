//! The organiser's notices, and tables that are hidden from viewers.

use serde_json::{Value, json};

use super::{finish, spring};
use crate::Site;
use crate::chromium::Browser;
use crate::client::{Client, between, mistakes};
use crate::publish::files;

fn notices(client: &Client, path: &str) -> String {
    let posted = between(&client.get(path).1, "<div id=\"posted\"", "</div>").remove(0);
    between(&posted, "<p class=\"notice missing\">", "</p>")
        .join(" | ")
        .replace("<strong>", "")
        .replace("</strong>", "")
}

#[test]
fn a_notice_is_on_every_page_that_it_is_for_until_it_is_taken_down_or_undone() {
    let sandbox = spring();
    let (site, link) = Site::sharing(&sandbox, "spring", "");
    let (organiser, manage) = (Client::joined(&link), "/festivals/spring/manage");
    let post =
        |text: &str| organiser.submit(manage, &format!("{manage}/notice"), &[("notice", text)]);
    post("Lunch at\n12:30");
    sandbox.ok("tournament edit u8 --notice Medals");
    assert_eq!(sandbox.json("log")[0]["what"], "posted a notice for Under 8: Medals");
    for path in
        ["/", "/festivals/spring/programme", "/screen", "/search", "/reports/matches", "/live"]
    {
        assert_eq!(notices(&organiser, path), "Lunch at 12:30 | Under 8: Medals", "{path}");
    }
    for path in [
        "/tournaments/u8",
        "/tournaments/u8/standings",
        "/matches/1",
        "/team?name=Ants",
        "/live?match=1",
    ] {
        assert_eq!(notices(&organiser, path), "Lunch at 12:30 | Medals", "{path}");
    }
    assert_eq!(notices(&Site::sharing(&sandbox, "u8", "").0, "/search"), "Medals");

    let (status, page) = post(&"x".repeat(201));
    assert!(status == 400 && mistakes(&page)[0].1.contains("201 characters"));
    post("");
    assert_eq!(notices(&site, "/tournaments/u10"), "");
    sandbox.ok("undo");
    assert_eq!(notices(&site, "/tournaments/u10"), "Lunch at 12:30");
    sandbox.ok("festival edit spring --notice none");
    assert_eq!(sandbox.json("festival show spring")["notice"], Value::Null);
}

#[test]
#[ignore = "needs Chromium"]
fn an_open_page_picks_up_a_notice_even_if_it_follows_nothing_else() {
    let sandbox = spring();
    let (site, _) = Site::sharing(&sandbox, "spring", "");
    let browser = Browser::at(&site.url, 360);
    for (path, notice) in [("/", "Rain"), ("/tournaments/u8/standings", "Sun")] {
        browser.go(&format!("{}{path}", site.url));
        let title = browser.evaluate("document.title");
        sandbox.ok(&format!("festival edit spring --notice {notice}"));
        browser.sees("#posted", notice);
        assert_eq!(browser.evaluate("document.title"), title);
    }
}

#[test]
fn hidden_tables_are_in_no_page_report_picture_or_file_of_a_viewer() {
    let sandbox = spring();
    finish(&sandbox, 1..=8);
    sandbox.ok("tournament lots u8 --order Bees,Ants");
    let champion = sandbox.json("tournament show u8")["champion"].as_str().unwrap().to_owned();
    let (site, link) = Site::sharing(&sandbox, "spring", "--names");
    let organiser = Client::joined(&link);
    let team = format!("/team?name={champion}&in=u8");
    let signs = [
        ("/tournaments/u8", "class=\"league\""),
        ("/tournaments/u8", "class=\"cross"),
        ("/tournaments/u8", "Champions"),
        ("/tournaments/u8", "/standings"),
        (&team, "class=\"league\""),
        (&team, "Honours"),
        ("/", "are champions"),
        ("/reports/standings", "Ants"),
        ("/api/reports/standings", "Ants"),
        ("/api/reports/all-time", "Ants"),
        ("/api/reports/champions", "\"u8\""),
        ("/api/tournaments/u8", "\"champion\":\""),
        ("/api/tournaments/u8", "\"winner\":\""),
        ("/api/tournaments/u8", "\"lots\":[["),
        ("/api/festivals/spring", "\"champion\":\""),
    ];
    let seen = |client: &Client| signs.map(|(path, sign)| client.get(path).1.contains(sign));
    assert_eq!(seen(&site), [true; 15]);
    let manage = "/festivals/spring/manage";
    organiser.submit(manage, &format!("{manage}/tables"), &[("hide", "true")]);
    assert_eq!([seen(&site), seen(&organiser)], [[false; 15], [true; 15]]);

    // A report that is added later is refused too, until it is known to give no table away.
    let harmless = [
        "matches",
        "tournament",
        "stages",
        "bracket",
        "goals",
        "records",
        "discipline",
        "suspensions",
        "top-scorers",
        "penalty-scorers",
        "top-scored-against",
    ];
    for name in between(&site.get("/reports").1, "href=\"/reports/", "\"") {
        let paths = [
            format!("/api/tournaments/u8/{name}"),
            format!("/tournaments/u8/{name}"),
            format!("/reports/{name}/picture.svg?tournament=u8"),
        ];
        for path in paths.iter().filter(|_| !harmless.contains(&name.as_str())) {
            assert!([400, 403].contains(&site.get(path).0), "{path}");
        }
    }
    let statuses = ["u8/odds", "u8/bracket?win=2", "u10/odds", "u8/matches"]
        .map(|path| site.get(&format!("/api/tournaments/{path}")).0);
    assert_eq!(statuses, [403, 403, 200, 200]);
    assert!(site.get("/reports/standings").1.contains("leaves out Under 8"));
    assert!(site.get("/tournaments/u8").1.contains("6–0"));
    for screen in [organiser.get("/screen").1, Site::of(&sandbox).get("/screen").1] {
        let rows = between(&screen, "<th scope=\"row\"><span class=\"cut\"><span>", "<");
        assert!(rows.contains(&"Cats".into()) && !rows.contains(&"Ants".into()), "{rows:?}");
    }

    sandbox.ok("publish out -t spring --rules two-points");
    sandbox.ok("publish one -t u8");
    let (all, one) = (files(&sandbox, "out"), files(&sandbox, "one"));
    assert!(all["tournament-u10.html"].contains("class=\"league\""));
    for page in [&all["tournament-u8.html"], &all["index.html"], &one["index.html"]] {
        assert!(
            !page.contains("<table") && !page.contains("hampions") && !page.contains("verdict")
        );
    }
    sandbox.ok("undo");
    assert_eq!(seen(&site), [true; 15]);
}

#[test]
fn the_winner_of_a_final_is_a_result_and_stays_in_view() {
    let sandbox = crate::cup();
    sandbox.ok("tournament edit cup --hide-tables");
    finish(&sandbox, 1..=7);
    let (site, _) = Site::shared(&sandbox, "");
    let winner = sandbox.json("match show 7")["winner"].clone();
    assert!(winner.is_string());
    assert_eq!(site.json("/api/tournaments/cup")["champion"], winner);
    assert_eq!(site.get("/api/reports/standings").0, 403);
    sandbox.ok("tournament edit cup --show-tables");
    assert_eq!(site.json("/api/tournaments/cup")["hides_tables"], json!(false));
}
