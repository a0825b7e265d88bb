//! What each visitor of a shared tournament may do, on every route.

use crate::client::{Client, agent, answer, between, messages};
use crate::festival::sharing::FESTIVAL_ROUTES;
use crate::support::Sandbox;
use crate::{Site, cup, state};

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Role {
    Viewer,
    Scorer,
    Organiser,
    /// Nobody, while a tournament is shared.
    Owner,
}

use Role::*;

/// Each route as the router has it, a request for it, and the least role that it takes.
/// A `POST` has its form after the `?`.
pub const ROUTES: &[(&str, &str, Role)] = &[
    ("/assets/site.css", "GET /assets/site.css", Viewer),
    ("/assets/site.js", "GET /assets/site.js", Viewer),
    ("/assets/icon.svg", "GET /assets/icon.svg", Viewer),
    ("/", "GET /", Viewer),
    ("/search", "GET /search?q=o", Viewer),
    ("/competitions/{key}", "GET /competitions/wc", Owner),
    ("/reports", "GET /reports", Viewer),
    ("/reports/{report}", "GET /reports/standings", Viewer),
    ("/reports/{report}", "GET /reports/top-scorers", Scorer),
    ("/reports/{report}", "GET /reports/fans", Owner),
    ("/reports/{report}", "GET /api/reports/all-time", Viewer),
    ("/tournaments", "GET /api/tournaments", Owner),
    ("/tournaments/{slug}", "GET /tournaments/cup", Viewer),
    ("/tournaments/{slug}", "GET /api/tournaments/cup", Viewer),
    ("/tournaments/{slug}/fixtures", "GET /tournaments/cup/fixtures?pitch=1", Viewer),
    ("/tournaments/{slug}/cards", "GET /tournaments/cup/cards", Viewer),
    ("/tournaments/{slug}/calendar.ics", "GET /tournaments/cup/calendar.ics", Viewer),
    ("/tournaments/{slug}/{report}", "GET /tournaments/cup/needs", Viewer),
    ("/tournaments/{slug}/{report}", "GET /api/tournaments/cup/matches", Viewer),
    ("/matches/{id}", "GET /matches/1", Viewer),
    ("/matches/{id}", "GET /api/matches/1", Viewer),
    ("/screen", "GET /screen", Viewer),
    ("/notices", "GET /notices?tournament=cup", Viewer),
    ("/festivals", "GET /api/festivals", Owner),
    ("/new-festival", "GET /new-festival", Owner),
    ("/new-festival", "POST /new-festival?name=Fete&with-cup=yes", Owner),
    (
        "/tournaments/{slug}/manage/{task}",
        "POST /tournaments/cup/manage/notice?notice=Rain",
        Organiser,
    ),
    ("/team", "GET /team?name=Lions", Viewer),
    ("/live", "GET /live", Scorer),
    ("/live", "GET /live?match=1", Scorer),
    ("/live", "POST /live?match=1&for=home", Scorer),
    ("/live", "POST /live?team=New&against=Other", Owner),
    ("/live/{action}", "GET /live/finish", Scorer),
    ("/live/{action}", "POST /live/card?match=1&kind=booking&side=home", Scorer),
    ("/live/{action}", "POST /live/move?match=3&time=15:00", Organiser),
    ("/live/{action}", "POST /live/call-off?match=4&status=postponed", Organiser),
    ("/live/{action}", "POST /live/unstart?match=5&remove=yes&confirm=yes", Organiser),
    ("/tournaments/{slug}/manage", "GET /tournaments/cup/manage", Organiser),
    ("/tournaments/{slug}/manage/{task}", "GET /tournaments/cup/manage/delay", Organiser),
    (
        "/tournaments/{slug}/manage/{task}",
        "POST /tournaments/cup/manage/deduct?team=Owls&points=1&reason=Late",
        Organiser,
    ),
    ("/tournaments/{slug}/manage/{task}", "POST /tournaments/cup/manage/remove?confirm=yes", Owner),
    ("/tournaments/{slug}/log", "GET /tournaments/cup/log", Organiser),
    ("/tournaments/{slug}/log", "POST /tournaments/cup/log?change={last}", Organiser),
    ("/log", "GET /log", Organiser),
    ("/changes", "GET /changes", Organiser),
    ("/changes/{name}", "GET /changes/tournament-edit", Organiser),
    ("/changes/{name}", "POST /changes/match-award?id=6&score=3-0", Organiser),
    ("/log", "POST /log?change={last}", Organiser),
    ("/changes/{name}", "GET /changes/fan-remove", Owner),
    ("/changes/{name}", "POST /changes/team-merge?from=Owls&into=Hawks", Owner),
    ("/tournaments/{slug}/export.json", "GET /tournaments/cup/export.json", Organiser),
    ("/tournaments/{slug}/site.zip", "GET /tournaments/cup/site.zip", Organiser),
    ("/links", "GET /links", Organiser),
    ("/links", "POST /links?label=Another", Organiser),
    ("/data", "GET /data", Owner),
    ("/samples", "POST /samples", Owner),
    ("/data/download", "POST /data/download?what=nothing", Owner),
    ("/data/upload", "POST /data/upload", Owner),
    ("/data/import", "POST /data/import", Owner),
    ("/new", "GET /new", Owner),
    ("/new", "POST /new?name=X&teams=A%0AB&format=league&accept=yes", Owner),
    ("/what-if", "GET /what-if", Owner),
    ("/what-if", "POST /what-if?name=mine&win=2", Owner),
    ("/reports/{report}/picture.svg", "GET /reports/standings/picture.svg", Viewer),
    ("/reports/{report}/table.csv", "GET /reports/matches/table.csv", Viewer),
    ("/what-if/picture.svg", "GET /what-if/picture.svg?t=cup&win=2", Owner),
    ("/what-if/rules.json", "GET /what-if/rules.json", Owner),
    ("/fans", "GET /fans", Owner),
    ("/fans", "POST /fans?name=Bo&team=Lions", Owner),
    ("/fans", "GET /api/fans", Owner),
];

/// The routes that have tests of their own.
const ELSEWHERE: [&str; 2] = ["/join/{secret}", "/api/"];

/// What no guest may ever read. The teams of the cup also play in the other tournament.
pub const PRIVATE: [&str; 5] = ["Hidden", "hidden-league", "Wolves", "Fanny", "tracker.db"];
const PLAYER: &str = "Okafor";

pub fn cup_among_others() -> Sandbox {
    let sandbox = cup();
    for line in [
        "match edit 1 --status in-play",
        "goal add --match 1 --team Lions --player Okafor --minute 3",
        "card add --match 1 --team Lions --player Okafor --minute 4",
        "tournament add hidden-league --name 'Hidden League'",
        "goal add -t hidden-league --team Lions --against Wolves --player Hidden --minute 9",
        "fan add Fanny --team Lions",
    ] {
        sandbox.ok(line);
    }
    sandbox
}

fn revoke_the_last_link(organiser: &Client) {
    let id = between(&organiser.get("/links").1, "name=\"link\" value=\"", "\"").pop().unwrap();
    assert_eq!(organiser.post("/links", &[("link", &id)]).0, 200);
}

#[test]
fn the_walk_has_every_route() {
    let source =
        [include_str!("../../src/web/routes.rs"), include_str!("../../src/web/api.rs")].concat();
    let routes: Vec<&str> = source.split(".route(").skip(1).map(str::trim_start).collect();
    assert!(routes.len() > 30);
    for route in routes {
        let path = if route.starts_with("UPLOAD") {
            "/data/upload"
        } else {
            route.split('"').nth(1).unwrap()
        };
        assert!(
            ELSEWHERE.contains(&path)
                || ROUTES.iter().chain(FESTIVAL_ROUTES).any(|(walked, ..)| *walked == path),
            "{path}"
        );
    }
}

#[test]
fn each_role_may_do_exactly_its_part_and_a_bad_secret_is_a_viewers() {
    let sandbox = cup_among_others();
    walk(&sandbox, "cup", ROUTES);
    assert_eq!(sandbox.json("fan list").as_array().unwrap().len(), 1);
    assert_eq!(sandbox.json("tournament list").as_array().unwrap().len(), 2);
}

/// Shares the cup or its festival, and makes each request in each role.
pub fn walk(sandbox: &Sandbox, shared: &str, routes: &[(&str, &str, Role)]) {
    let (site, link) = Site::sharing(sandbox, shared, "");
    let organiser = Client::joined(&link);
    let scorer = Client::joined(&organiser.scorers_link("Sam", ""));
    let revoked = Client::joined(&organiser.scorers_link("Gone", ""));
    revoke_the_last_link(&organiser);
    let with =
        |secret: &str| Client { cookie: format!("tracker_link={secret}"), ..site.client.clone() };
    let visitors = [
        (site.client.clone(), Viewer),
        (with(&"0".repeat(32)), Viewer),
        (with("' OR 1=1"), Viewer),
        (revoked, Viewer),
        (scorer, Scorer),
        (organiser.clone(), Organiser),
    ];
    let stored = || {
        [
            organiser.get("/tournaments/cup/export.json").1,
            between(&organiser.get("/log").1, "<span>", "</span>").concat(),
        ]
    };
    for &(_, request, least) in routes {
        let changes = between(&organiser.get("/log").1, "name=\"change\" value=\"", "\"");
        let request = request.replace("{last}", changes.first().map_or("", String::as_str));
        let (method, target) = request.split_once(' ').unwrap();
        let (path, form) = target.split_once('?').unwrap_or((target, ""));
        for (client, role) in &visitors {
            let before = (method == "POST").then(stored);
            let (status, body) = match method {
                "GET" => client.get(target),
                _ => client.post_as(path, "application/x-www-form-urlencoded", form.as_bytes()),
            };
            let is_allowed = *role >= least;
            assert_eq!(status, if is_allowed { 200 } else { 403 }, "{role:?} {request}: {body}");
            assert!(
                before.is_none_or(|before| (stored() != before) == is_allowed),
                "{role:?} {request}"
            );
            assert!(!PRIVATE.iter().any(|word| body.contains(word)), "{role:?} {request}: {body}");
            assert!(*role > Viewer || !body.contains(PLAYER), "{request}: {body}");
        }
    }
}

#[test]
fn no_report_shows_a_guest_anything_else_however_it_is_asked() {
    let sandbox = cup_among_others();
    let reports = between(&Site::of(&sandbox).get("/reports").1, "href=\"/reports/", "\"");
    let other = sandbox.json("match list -t hidden-league")[0]["id"].to_string();
    let (site, link) = Site::shared(&sandbox, "");
    let queries = [
        "",
        "all=1",
        "tournament=hidden",
        "tournament=hiden-league",
        "team=Wolve",
        "team=Lions&against=Wolve",
        "team=Lions&successors=1",
        "id=1",
        &format!("id={other}"),
    ];
    for (client, sees_names) in [(site.client.clone(), false), (Client::joined(&link), true)] {
        let by_report = reports.iter().flat_map(|report| {
            queries.iter().map(move |query| format!("/api/reports/{report}?{query}"))
        });
        for path in by_report.chain(reports.iter().map(|report| format!("/reports/{report}"))) {
            let (status, body) = client.get(&path);
            assert!(
                status < 500 && !PRIVATE.iter().any(|word| body.contains(word)),
                "{path}: {body}"
            );
            assert!(sees_names || !body.contains(PLAYER), "{path}: {body}");
        }
        for path in
            ["/tournaments/hidden-league", "/team?name=Wolves", &format!("/matches/{other}")]
        {
            assert_eq!(client.get(path).0, 404, "{path}");
        }
        assert!([403, 404].contains(&client.post("/live/finish", &[("match", &other)]).0));
    }
    assert_eq!(state(&sandbox, other.parse().unwrap()), "in_play 1 0");
}

#[test]
fn no_form_lets_an_organiser_see_or_change_anything_else() {
    let sandbox = cup_among_others();
    let other = sandbox.json("match list -t hidden-league")[0]["id"].to_string();
    let goal = sandbox.json("goal list -t hidden-league")[0]["id"].to_string();
    let hidden = || sandbox.json("export -t hidden-league");
    let before = hidden();
    let (_site, link) = Site::shared(&sandbox, "");
    let organiser = Client::joined(&link);
    let forms = between(&organiser.get("/changes").1, "href=\"/changes/", "\"");
    assert!(forms.len() > 20);
    for (slug, id, team) in
        [("hidden-league", &*other, "Lions"), ("cup", &*goal, "Wolvs"), ("cup", "1", "Lions")]
    {
        let values = [
            ("slug", slug),
            ("tournament", slug),
            ("id", id),
            ("match", id),
            ("team", team),
            ("home", team),
            ("away", "Owls"),
            ("old", team),
            ("teams", "Wolvs,Owls"),
            ("order", "Wolvs,Owls"),
            ("by", "home"),
            ("score", "1-0"),
            ("minute", "9"),
            ("player", "Zed"),
            ("results", "void"),
            ("teams_of", "hidden-leage"),
        ];
        for form in &forms {
            let path = format!("/changes/{form}");
            let boxes = between(&organiser.get(&path).1, " name=\"", "\"");
            let typed: Vec<_> = values
                .into_iter()
                .filter(|(name, _)| boxes.iter().any(|own| own == name))
                .collect();
            for last in [("preview", "yes"), ("confirm", "yes")] {
                let (status, body) = organiser.post(&path, &[&typed[..], &[last]].concat());
                let body = body.replace("hidden-league", "");
                assert!(
                    status < 500 && !PRIVATE.iter().any(|word| body.contains(word)),
                    "{path}: {body}"
                );
                assert!(!body.contains("1 fan"), "{path}: {body}");
            }
        }
    }
    // The owner's changes to other tournaments and to the fans cannot be undone from here.
    for change in sandbox
        .json("log")
        .as_array()
        .unwrap()
        .iter()
        .filter(|change| change["tournament"] != "cup")
    {
        assert_eq!(
            organiser.post("/log", &[("change", &change["id"].to_string())]).0,
            404,
            "{change}"
        );
    }
    assert_eq!(hidden(), before);
}

#[test]
fn an_organisers_undo_renames_no_team_of_another_tournament() {
    let sandbox = cup();
    sandbox.ok("team rename Owls Pumas");
    let rename = sandbox.json("log")[0]["id"].to_string();
    sandbox.ok("tournament add other");
    sandbox.ok("match add Pumas Wolves -t other");
    let (_site, link) = Site::shared(&sandbox, "");
    assert_eq!(Client::joined(&link).post("/log", &[("change", &rename)]).0, 403);
    assert_eq!(sandbox.json("match list -t other")[0]["home"], "Pumas");
}

#[test]
fn an_undo_does_not_bring_back_a_revoked_link() {
    let sandbox = cup();
    let (_site, link) = Site::shared(&sandbox, "");
    let organiser = Client::joined(&link);
    let scorer = Client::joined(&organiser.scorers_link("Sam", ""));
    sandbox.ok("match finish 1 --score 1-0");
    revoke_the_last_link(&organiser);
    assert_eq!(sandbox.json("log")[0]["can_undo"], false);
    for line in ["undo", "tournament remove cup --yes", "undo"] {
        sandbox.ok(line);
    }
    assert_eq!([&scorer, &organiser].map(|client| client.get("/live").0), [403, 200]);
}

#[test]
fn viewers_see_names_only_when_they_are_shared() {
    let sandbox = cup_among_others();
    for (flags, is_shown) in [("", false), ("--names", true)] {
        let (site, _) = Site::shared(&sandbox, flags);
        for path in ["/tournaments/cup", "/matches/1", "/api/reports/top-scorers"] {
            assert_eq!(site.get(path).1.contains(PLAYER), is_shown, "{flags} {path}");
        }
    }
}

#[test]
fn a_pitchs_scorer_reaches_only_its_matches_and_is_logged_by_label() {
    let sandbox = cup();
    let (_site, link) = Site::shared(&sandbox, "");
    let organiser = Client::joined(&link);
    let scorer = Client::joined(&organiser.scorers_link("Sam", "1"));
    let list = scorer.get("/live").1;
    assert!(list.contains("/live?match=1\"") && !list.contains("/live?match=2\""));
    assert_eq!(scorer.get("/live?match=2").0, 403);
    for (id, status) in [("1", 200), ("2", 403)] {
        let result = [("match", id), ("home_goals", "2"), ("away_goals", "1")];
        assert_eq!(scorer.post("/live/result", &result).0, status);
    }
    assert_eq!([state(&sandbox, 1), state(&sandbox, 2)], ["finished 2 1", "scheduled null null"]);

    let log = organiser.get("/tournaments/cup/log").1;
    assert!(between(&log, "<small>", "<")[0].starts_with("Sam, "), "{log}");
    let change = between(&log, "name=\"change\" value=\"", "\"").remove(0);
    let page = organiser.post("/tournaments/cup/log", &[("change", &change)]).1;
    assert!(messages(&page).starts_with("Undid"), "{page}");
    assert_eq!(state(&sandbox, 1), "scheduled null null");
}

#[test]
fn a_secret_leaves_the_address_bar_is_not_stored_and_can_be_revoked() {
    let sandbox = cup();
    let (site, link) = Site::shared(&sandbox, "");
    let organiser = Client::joined(&link);
    let scorers = organiser.scorers_link("Sam", "");
    for link in [&link, &scorers] {
        let secret = link.rsplit('/').next().unwrap();
        let response = agent().get(link).call().unwrap();
        let header = |name: &str| response.headers()[name].to_str().unwrap();
        assert!(!header("location").contains(secret) && header("set-cookie").contains("HttpOnly"));
        for file in ["tracker.db", "tracker.db-wal"] {
            let bytes = std::fs::read(sandbox.path(file)).unwrap_or_default();
            assert!(!String::from_utf8_lossy(&bytes).contains(secret), "{file}");
        }
    }
    revoke_the_last_link(&organiser);
    for link in
        [scorers, format!("{}/join/{}", site.url, "f".repeat(32)), format!("{}/join/x", site.url)]
    {
        let response = agent().get(&link).call().unwrap();
        assert!(
            response.status() == 403 && !response.headers().contains_key("set-cookie"),
            "{link}"
        );
    }
    let from_elsewhere = agent()
        .post(format!("{}/live/start", site.url))
        .header("origin", "http://elsewhere.example");
    assert_eq!(
        answer(from_elsewhere.header("cookie", &organiser.cookie).send_form([("match", "1")])).0,
        403
    );
}

#[test]
fn sharing_needs_a_tournament_and_its_flags_need_sharing() {
    let sandbox = cup();
    sandbox.refused("serve --share cups --listen 127.0.0.1:0", &["cups"]);
    for line in ["serve --listen 127.0.0.1:0", "serve --names", "serve --share cup --listen here"] {
        assert_eq!(sandbox.run(line).code, Some(2), "{line}");
    }
}
