use crate::Site;
use crate::client::{Answer, agent, answer, between};
use crate::support::{Sandbox, brief};

#[test]
fn the_api_has_the_shapes_of_the_command_line_and_sees_its_writes() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    sandbox.ok("import samples");
    for (path, command) in [
        ("/tournaments", "tournament list"),
        ("/tournaments/wc-2022", "tournament show wc-2022"),
        ("/tournaments/1950/standings?win=3", "report standings -t 1950 --win 3"),
        ("/tournaments/wc-2022/matches?group=C", "match list -t wc-2022 --group C"),
        ("/tournaments/wc-2022/what-if?rules=revisionist", "rules apply revisionist -t wc-2022"),
        ("/matches/16", "match show 16"),
        ("/reports/top-scorers?limit=3", "report top-scorers --limit 3"),
        ("/reports/penalty-scorers?team=AR", "report penalty-scorers --team AR"),
        ("/reports/head-to-head?team=Brazil&against=Uruguay", "report head-to-head Brazil Uruguay"),
    ] {
        assert_eq!(site.json(&format!("/api{path}")), sandbox.json(command), "{path}");
    }
    let (status, body) = site.get("/api/tournaments/wc-1800/standings");
    assert_eq!((status, body.contains("\"error\"")), (404, true));
    assert_eq!(site.post("/api/tournaments", &[]).0, 405);
    for query in ["tournamnet=2022", "tournament=2022&competition=wc"] {
        assert_eq!(site.get(&format!("/api/reports/goals?{query}")).0, 400, "{query}");
    }
    sandbox.write("rules.json", "[]");
    assert_eq!(
        site.get("/api/reports/standings?rules=rules.json").0,
        404,
        "a request opened a file"
    );
}

#[test]
fn other_hosts_other_sites_and_huge_requests_are_refused() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    let samples = format!("{}/samples", site.url);
    for (host, status) in
        [("elsewhere.example", 403), ("localhost.example:80", 403), ("localhost:8080", 200)]
    {
        assert_eq!(answer(agent().get(&site.url).header("host", host).call()).0, status, "{host}");
    }
    for (name, value) in [
        ("origin", "http://elsewhere.example"),
        ("origin", "null"),
        ("sec-fetch-site", "same-site"),
    ] {
        assert_eq!(
            answer(agent().post(&samples).header(name, value).send_empty()).0,
            403,
            "{value}"
        );
    }
    assert_eq!(site.post("/fans", &[("name", &"x".repeat(66_000))]).0, 413);
    assert!(!sandbox.db().exists());
    assert_eq!(answer(agent().post(&samples).header("origin", &site.url).send_empty()).0, 303);
}

#[test]
fn markup_in_names_stays_text_on_every_page() {
    const TEAM: &str = "<script>alert(1)</script>";
    const OTHER: &str = "\"><img/src=x>";
    let sandbox = Sandbox::after(&[
        &format!("tournament add cup --name {TEAM} --advance 1"),
        &format!("fan add {TEAM} --team {TEAM} --follows {OTHER}"),
        &format!("goal add --player {OTHER} --team {TEAM} --against {OTHER} --minute 9"),
        &format!("match add {OTHER} {TEAM} --stage final --score 1-0"),
        &format!("rules add {TEAM} two-points"),
    ]);
    let site = Site::of(&sandbox);
    let encoded = "%3Cscript%3Ealert(1)%3C/script%3E";
    let paths = [
        "/",
        "/tournaments/cup",
        "/matches/1",
        "/matches/2",
        "/live",
        "/live?match=1",
        "/search?q=script",
        "/tournaments/cup/manage",
        "/tournaments/cup/fixtures",
        "/tournaments/cup/cards",
        "/fans",
        "/what-if?factor=0",
        "/reports/standings",
        "/reports/goal-list",
        "/tournaments/cup/tournament",
    ];
    let mut pages: Vec<Answer> = paths.iter().map(|path| site.get(path)).collect();
    pages.extend(
        ["/team?name=", "/what-if?rules="].map(|path| site.get(&format!("{path}{encoded}"))),
    );
    pages.push(site.get("/team?name=%22%3E%3Cimg/src=x%3E"));
    assert!(pages.iter().all(|(status, _)| *status == 200));
    pages.push(site.get(&format!("/team?name=no{encoded}")));
    pages.push(site.post("/live", &[("team", TEAM), ("against", OTHER), ("minute", TEAM)]));
    for (_, page) in pages {
        assert!(page.contains("&#60;script&#62;alert(1)"), "{page}");
        assert!(!page.contains("<script>") && !page.contains("<img/"), "{page}");
    }
}

#[test]
fn the_never_negative_stop_offers_to_floor() {
    let sandbox = Sandbox::after(&["fan add Luc --team France --fanaticism 5 --happiness 2"]);
    let site = Site::of(&sandbox);
    let goal =
        [("team", "Argentina"), ("against", "France"), ("minute", "23"), ("on_negative", "floor")];
    let (status, page) = site.post("/live", &goal[..3]);
    assert!(status == 409 && page.contains("Luc") && page.contains("value=\"floor\""), "{page}");
    assert_eq!(brief(&sandbox.json("match list"), &["id"]), "");
    assert_eq!(site.post("/live", &goal).0, 200);
    assert_eq!(brief(&sandbox.json("fan list"), &["happiness"]), "0");
}

#[test]
fn undo_spares_a_finished_match_and_a_false_start_can_be_taken_back() {
    let sandbox =
        Sandbox::after(&["goal add --player X --team A --against B --minute 9", "match finish 1"]);
    let site = Site::of(&sandbox);
    let state = || brief(&sandbox.json("match list"), &["status", "home_goals"]);
    let undo = [("match", "1"), ("goal", "1")];
    assert_eq!((site.post("/live/undo", &undo).0, state()), (400, "finished 1".into()));
    site.post("/live/finish", &[("match", "1"), ("reopen", "yes")]);
    let remove = [("match", "1"), ("remove", "yes"), ("confirm", "yes")];
    assert_eq!((site.post("/live/unstart", &remove).0, state()), (400, "in_play 1".into()));
    assert!(site.post("/live/undo", &undo).1.contains("Not kicked off yet"));
    site.post("/live/unstart", &remove[..1]);
    assert_eq!(state(), "scheduled null");
    sandbox.ok("match edit 1 --status in-play");
    site.post("/live/unstart", &remove);
    assert_eq!(state(), "");
}

#[test]
fn a_bye_has_its_place_in_the_bracket() {
    let sandbox = Sandbox::after(&[
        "match add A B --stage semi-final --score 1-0",
        "match add C A --stage final",
    ]);
    let page = Site::of(&sandbox).get("/tournaments/my-cup").1;
    assert!(page.contains("C did not play in this round") && page.contains("class=\"lower\""));
}

/// Each cell of the page's brackets that has any text: its classes, its rows and its words.
fn bracket_cells(page: &str) -> Vec<String> {
    let cell = |html: &str| {
        let attribute = |name: &str| {
            html.split(&format!("{name}=\"")).nth(1).unwrap().split('"').next().unwrap().to_owned()
        };
        let inside = html.split("</td>").next().unwrap();
        let words: Vec<&str> = inside
            .split('<')
            .flat_map(|part| part.split_once('>').unwrap().1.split_whitespace())
            .collect();
        (!words.is_empty()).then(|| {
            format!("[{}] {}: {}", attribute("class"), attribute("rowspan"), words.join(" "))
        })
    };
    page.split("<td").filter(|html| html.starts_with(" rowspan")).filter_map(cell).collect()
}

#[test]
fn the_brackets_lines_join_the_ties_that_feed_each_other() {
    let sandbox = Sandbox::after(&[
        "match add A B --stage quarter-final --score 1-0",
        "match add C D --stage quarter-final --score 1-0",
        "match add E F --stage quarter-final --score 1-0",
        "match add G H --stage quarter-final --score 1-0",
        "match add B H --stage 'Plate final' --score 2-0",
        "match add G A --stage semi-final",
    ]);
    let page = Site::of(&sandbox).get("/tournaments/my-cup").1;
    assert_eq!(
        bracket_cells(&page),
        [
            "[upper] 1: G won 1 H 0",
            "[fed] 2: G A match 6",
            "[lower] 1: A won 1 B 0",
            "[] 1: C won 1 D 0",
            "[] 1: E won 1 F 0",
            "[] 1: B won 2 H 0",
        ]
    );
}

#[test]
fn ties_that_a_partial_tournament_lacks_are_not_stored_rather_than_byes() {
    let page = Site::of(&Sandbox::after(&["import samples"])).get("/tournaments/wc-2022").1;
    assert!(
        page.contains("Netherlands: earlier ties not stored") && !page.contains("did not play")
    );
}

#[test]
fn the_api_tells_in_a_header_what_an_answer_lacks() {
    let sandbox = Sandbox::new();
    sandbox.write("spring.csv", "home,away,score\nLions,Bears,2-1");
    sandbox.ok("import spring.csv");
    let site = Site::of(&sandbox);
    let response = agent().get(format!("{}/api/reports/discipline", site.url)).call().unwrap();
    assert!(response.headers()["tracker-warning"].to_str().unwrap().contains("not recorded"));
}

#[test]
fn no_page_shows_a_slug_a_rule_key_or_a_command() {
    let sandbox = Sandbox::after(&["import samples"]);
    let site = Site::of(&sandbox);
    let reports = between(&site.get("/reports").1, "href=\"/reports/", "\"");
    let pages = [
        "/",
        "/tournaments/wc-2022",
        "/tournaments/wc-2022/manage",
        "/matches/16?rules=revisionist",
        "/team?name=Brazil",
        "/what-if?t=*&rules=revisionist",
        "/search?q=World",
        "/data",
        "/new",
    ];
    for path in pages
        .map(String::from)
        .into_iter()
        .chain(reports.iter().map(|name| format!("/reports/{name}")))
    {
        let text = between(&site.get(&path).1, ">", "<").join(" ");
        for word in ["wc-", "_", "`", " --"] {
            assert!(!text.contains(word), "{path} shows {word}: {text}");
        }
    }
}
