//! What each visitor of a shared festival may do.

use super::{finish, first_on, spring};
use crate::client::{Client, between, messages};
use crate::crawl::crawl;
use crate::sharing::Role::{self, *};
use crate::sharing::{PRIVATE, ROUTES, cup_among_others, walk};
use crate::support::Sandbox;
use crate::{Site, state};

const PLAN: &str = "/festivals/{slug}/plan";
const MANAGE: &str = "/festivals/{slug}/manage/{task}";

/// As [`ROUTES`], for those that only a shared festival has.
pub const FESTIVAL_ROUTES: &[(&str, &str, Role)] = &[
    ("/festivals/{slug}", "GET /festivals/fete", Viewer),
    ("/festivals/{slug}", "GET /api/festivals/fete", Viewer),
    ("/festivals/{slug}/programme", "GET /festivals/fete/programme", Viewer),
    ("/festivals/{slug}/programme", "GET /festivals/fete/programme?pitch=2", Viewer),
    ("/festivals/{slug}/cards", "GET /festivals/fete/cards", Viewer),
    ("/festivals/{slug}/calendar.ics", "GET /festivals/fete/calendar.ics", Viewer),
    ("/team", "GET /team?name=Lions&in=minis", Viewer),
    ("/festivals/{slug}/manage", "GET /festivals/fete/manage", Organiser),
    (MANAGE, "GET /festivals/fete/manage/notice", Organiser),
    (MANAGE, "POST /festivals/fete/manage/notice?notice=Lunch", Organiser),
    (MANAGE, "POST /festivals/fete/manage/tables?tournament=minis&hide=true", Organiser),
    (MANAGE, "POST /festivals/fete/manage/settings?name=Fair", Organiser),
    (MANAGE, "POST /festivals/fete/manage/add?tournament=hidden-league", Owner),
    (MANAGE, "POST /festivals/fete/manage/take-out?tournament=minis", Owner),
    (MANAGE, "POST /festivals/fete/manage/remove?confirm=yes", Owner),
    ("/changes/{name}", "POST /changes/festival-edit?festival=fete&tournaments=cup", Owner),
    (PLAN, "GET /festivals/fete/plan", Organiser),
    (
        PLAN,
        "POST /festivals/fete/plan?date=2031-06-14&time=10:00&wishes=yes&referees=Ann,Bob",
        Organiser,
    ),
    (PLAN, "POST /festivals/fete/plan?task=delay&minutes=5", Organiser),
    ("/changes/{name}", "POST /changes/festival-plan?festival=fete&delay=5", Organiser),
    ("/festivals/{slug}/log", "GET /festivals/fete/log", Organiser),
    ("/festivals/{slug}/log", "POST /festivals/fete/log?change={last}", Organiser),
    ("/festivals/{slug}/site.zip", "GET /festivals/fete/site.zip", Organiser),
];

/// The cup and a sibling make one festival, and the hidden league another.
fn fete_among_others() -> Sandbox {
    let sandbox = cup_among_others();
    for line in [
        "tournament add minis --name Minis",
        "festival add fete --name 'Village Fete' --tournaments cup,minis",
        "tournament draw minis --teams Lions,Newts,Toads",
        "tournament plan minis --start 2031-06-14T14:00 --pitches 2",
        "festival add secret --name 'Hidden Day' --tournaments hidden-league",
        "festival edit secret --notice Hidden",
    ] {
        sandbox.ok(line);
    }
    sandbox
}

#[test]
fn each_role_may_do_exactly_its_part_on_every_route() {
    let sandbox = fete_among_others();
    let mut routes = [ROUTES, FESTIVAL_ROUTES].concat();
    // A picture is of one tournament, which the guest of a festival has to name.
    for (_, request, _) in
        routes.iter_mut().filter(|(route, ..)| *route == "/reports/{report}/picture.svg")
    {
        *request = "GET /reports/standings/picture.svg?tournament=cup";
    }
    walk(&sandbox, "fete", &routes);
    assert_eq!(
        sandbox.json("festival list")[0]["tournaments"],
        serde_json::json!(["cup", "minis"])
    );
}

#[test]
fn a_shared_festival_shows_nothing_else_and_a_shared_age_group_nothing_of_its_festival() {
    let sandbox = fete_among_others();
    sandbox.ok("festival edit fete --notice 'Toads are late'");
    let reports = between(&Site::of(&sandbox).get("/reports").1, "href=\"/reports/", "\"");
    let of_the_festival = ["Minis", "Newts", "Toads", "Fete", "/festivals/"];
    for (slug, more) in [("fete", &[][..]), ("cup", &of_the_festival)] {
        let (_site, link) = Site::sharing(&sandbox, slug, "");
        let organiser = Client::joined(&link);
        let queries = [
            "",
            "team=Lions",
            "team=Wolve",
            "tournament=secret",
            "tournament=fete",
            "festival=secret",
            "festival=fete",
        ];
        let asked = reports
            .iter()
            .flat_map(|name| queries.map(|query| format!("/api/reports/{name}?{query}")));
        let pages = ROUTES.iter().filter_map(|(_, request, _)| request.strip_prefix("GET "));
        for path in asked.chain(pages.filter(|path| !path.starts_with("/assets")).map(Into::into)) {
            let (status, body) = organiser.get(&path);
            let leak = PRIVATE.iter().chain(more).find(|word| body.contains(**word));
            assert!(status < 500 && leak.is_none(), "{slug} {path}: {leak:?} {body}");
        }
        for (_, request, _) in
            FESTIVAL_ROUTES.iter().filter(|(route, ..)| route.starts_with("/festivals"))
        {
            let Some(path) = request.strip_prefix("GET ") else { continue };
            let path = if slug == "fete" { path.replace("fete", "secret") } else { path.into() };
            assert_eq!(organiser.get(&path).0, 404, "{slug} {path}");
        }
    }
}

#[test]
fn a_set_of_teams_is_not_named_after_a_tournament_that_is_not_shared() {
    let sandbox = fete_among_others();
    sandbox.ok("tournament add late --name Late --teams-of hidden-league");
    sandbox.ok("festival edit fete --tournaments cup,late");
    sandbox.ok("tournament edit late --teams-of hidden-league");
    sandbox.ok("match add Lions Moles -t late");
    let page = Site::sharing(&sandbox, "fete", "").0.get("/search?q=lions").1;
    assert!(page.contains("Lions (Late)") && !page.contains("Hidden"), "{page}");
}

#[test]
fn a_pitchs_scorer_scores_every_age_group_there_and_is_led_from_one_to_the_next() {
    let sandbox = spring();
    let (_site, link) = Site::sharing(&sandbox, "spring", "");
    let scorer = Client::joined(&Client::joined(&link).scorers_link("Sam", "1"));
    let list = scorer.get("/live").1;
    assert!(["Under 8", "Under 10", "Under 12"].iter().all(|name| list.contains(name)));
    assert!(!list.contains("Rovers ("), "{list}");
    finish(&sandbox, 1..=6);
    let (own, other) = (first_on(&sandbox, "u10", "1"), first_on(&sandbox, "u10", "2"));
    let done = scorer.get(&format!("/live?match={}", first_on(&sandbox, "u8", "1"))).1;
    let next = between(&done, "Next on pitch 1", "</section>").remove(0);
    assert!(next.contains(&format!("/live?match={own}\"")) && next.contains("Under 10"), "{next}");
    for (id, status, after) in [(&own, 200, "finished 2 1"), (&other, 403, "scheduled null null")] {
        let result = [("match", id.as_str()), ("home_goals", "2"), ("away_goals", "1")];
        assert_eq!(scorer.post("/live/result", &result).0, status);
        assert_eq!(state(&sandbox, id.parse().unwrap()), after);
    }
}

#[test]
fn a_tournament_that_joins_or_leaves_is_shared_or_hidden_at_once() {
    let sandbox = spring();
    let (site, link) = Site::sharing(&sandbox, "spring", "");
    let organiser = Client::joined(&link);
    sandbox.ok("match finish 13 --score 1-0");
    let change = sandbox.json("log")[0]["id"].to_string();
    let seen = || {
        let pages = ["/tournaments/u12", "/matches/13", "/team?name=Eels"]
            .map(|path| site.get(path).0 == 200);
        let lists = ["/", "/festivals/spring/programme", "/screen", "/log", "/live"];
        [&pages[..], &lists.map(|path| organiser.get(path).1.contains("Under 12"))].concat()
    };
    assert_eq!(seen(), [true; 8]);
    sandbox.ok("festival edit spring --tournaments u8,u10");
    assert_eq!(seen(), [false; 8]);
    assert_eq!(organiser.post("/log", &[("change", &change)]).0, 404);
    let departure = sandbox.json("log")[0]["id"].to_string();
    assert_eq!(organiser.post("/log", &[("change", &departure)]).0, 404);
    sandbox.ok("undo");
    assert_eq!(seen(), [true; 8]);

    sandbox.ok("festival remove spring");
    sandbox.ok("tournament add spring");
    assert_eq!(
        ["/", "/tournaments/u8", "/tournaments/spring"].map(|path| site.get(path).0),
        [404; 3]
    );
}

#[test]
fn links_and_changes_belong_to_the_festival_and_not_to_its_only_age_group() {
    let sandbox = spring();
    sandbox.ok("festival edit spring --tournaments u8");
    let (whole, link) = Site::sharing(&sandbox, "spring", "");
    let (part, own_link) = Site::sharing(&sandbox, "u8", "");
    let (organiser, other) = (Client::joined(&link), Client::joined(&own_link));
    for (client, site) in [(&organiser, &part), (&other, &whole)] {
        assert_eq!(Client { url: site.url.clone(), ..client.clone() }.get("/live").0, 403);
    }
    organiser.scorers_link("Samuel", "");
    organiser.post("/festivals/spring/manage/notice", &[("notice", "Thunder")]);
    let change = sandbox.json("log -t spring")[0]["id"].to_string();
    for word in ["Samuel", "Thunder"] {
        assert_eq!(
            [&organiser, &other].map(|client| client.get("/log").1.contains(word)),
            [true, false]
        );
    }
    assert_eq!(other.post("/log", &[("change", &change)]).0, 404);
    assert!(messages(&organiser.post("/log", &[("change", &change)]).1).starts_with("Undid"));
}

#[test]
fn a_change_of_several_age_groups_is_in_the_festivals_log_and_in_no_age_groups() {
    let sandbox = spring();
    sandbox.ok("tournament edit u10 --teams-of u8");
    sandbox.ok("team rename Rovers Rangers -t u8");
    let is_listed = |slug| {
        let (_site, link) = Site::sharing(&sandbox, slug, "");
        Client::joined(&link).get("/log").1.contains("now called Rangers")
    };
    assert_eq!(["spring", "u8"].map(is_listed), [true, false]);
    sandbox.ok("festival edit spring --tournaments u8,u12");
    assert!(!is_listed("spring"));
}

#[test]
fn no_link_of_a_festival_is_broken_for_its_viewers_or_its_owner() {
    let sandbox = spring();
    finish(&sandbox, 1..=8);
    sandbox.ok("tournament edit u8 --hide-tables");
    for site in [Site::sharing(&sandbox, "spring", "--names").0, Site::of(&sandbox)] {
        assert!(crawl(&site, &["/festivals/spring".into()], 3) > 20);
    }
}

#[test]
fn each_rovers_leads_to_its_own_page() {
    let sandbox = spring();
    for site in [Site::of(&sandbox), Site::sharing(&sandbox, "spring", "").0] {
        let programme = site.get("/festivals/spring/programme").1;
        for (slug, own, other) in [("u8", "Ants", "Cats"), ("u10", "Cats", "Ants")] {
            let link = format!("/team?name=Rovers&in={slug}");
            assert!(between(&programme, "href=\"", "\"").contains(&link));
            let page = site.get(&link).1;
            assert!(page.contains(own) && !page.contains(other), "{page}");
        }
    }
}
