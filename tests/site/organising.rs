//! Setting a tournament up, changing it and undoing that, through the site's forms.

use crate::client::{Form, between, messages, mistakes};
use crate::support::{Sandbox, brief};
use crate::{Site, cup};

const MANAGE: &str = "/tournaments/cup/manage";
const LOG: &str = "/tournaments/cup/log";

#[test]
fn the_draw_that_is_accepted_is_the_one_that_was_shown() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    let teams = "Lions\r\nBears\r\n\r\n Owls \r\nFoxes\r\nHares\r\nStags\r\nVoles\r\nNewts";
    let typed =
        [("name", "Summer Cup"), ("teams", teams), ("format", "knockout"), ("shuffle", "yes")];
    let (status, preview) = site.post("/new", &typed);
    assert!(status == 200 && !sandbox.db().exists(), "{preview}");
    let accept = Form::on(&preview, "/new").with(&[("accept", "yes")]);
    assert_eq!([site.send(&accept).0, site.send(&accept).0], [200, 200]);
    assert_eq!(brief(&sandbox.json("tournament list"), &["slug"]), "summer-cup");
    let shown = between(&preview, "<span class=\"home\"><a class=\"name\">", "<")[..4].join(", ");
    assert!(brief(&sandbox.json("match list"), &["home"]).starts_with(&shown), "{shown}");

    let (status, page) = site.post("/new", &[typed[0], ("teams", "Lions\nBears\nlions"), typed[2]]);
    assert!(
        status == 400 && mistakes(&page)[0].0 == "teams" && page.contains("Bears\nlions"),
        "{page}"
    );
}

#[test]
fn each_change_of_the_organisers_is_logged_and_can_be_undone() {
    let sandbox = cup();
    sandbox.ok("match edit 1 --score 2-0");
    let site = Site::of(&sandbox);
    let stored = || sandbox.json("export -t cup");
    let original = stored();
    let tasks = [
        ("delay", vec![("minutes", "20")]),
        ("plan", vec![("date", "2031-06-15"), ("time", "10:00")]),
        ("withdraw", vec![("team", "Lions"), ("keep", "yes")]),
        ("deduct", vec![("team", "Owls"), ("points", "2"), ("reason", "Late")]),
        ("add", vec![("home", "Lions"), ("away", "Bears"), ("stage", "friendly")]),
    ];
    for (task, typed) in tasks {
        let (status, page) = site.submit(MANAGE, &format!("{MANAGE}/{task}"), &typed);
        assert!(status == 200 && stored() != original, "{task}: {}", messages(&page));
        let change = between(&site.get(LOG).1, "name=\"change\" value=\"", "\"").remove(0);
        assert_eq!(site.submit(LOG, LOG, &[("change", &change)]).0, 200, "{task}");
        assert_eq!(stored(), original, "{task}");
    }
    assert_eq!(sandbox.json("check")["ok"], true);
}

#[test]
fn a_change_that_was_built_on_is_not_undone_and_two_delays_do_not_add_up() {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    let delays =
        [(); 2].map(|()| site.form(MANAGE, &format!("{MANAGE}/delay")).with(&[("minutes", "20")]));
    assert_eq!(delays.map(|delay| site.send(&delay).0), [200, 409]);
    assert_eq!(sandbox.json("match show 1")["kick_off"], "09:20");
    let delay = sandbox.json("log")[0]["id"].to_string();
    sandbox.ok("match edit 1 --score 1-0");
    let (status, page) = site.post(LOG, &[("change", &delay)]);
    let said = messages(&page);
    assert!(status == 409 && said.contains("1-0") && said.contains("negative"), "{said}");
}

#[test]
fn lots_are_offered_for_teams_that_finish_level() {
    let sandbox =
        Sandbox::after(&["tournament add cup --advance 1", "match add Lions Bears --score 1-1"]);
    let site = Site::of(&sandbox);
    site.submit(MANAGE, &format!("{MANAGE}/lots"), &[("place1", "Lions"), ("place2", "Bears")]);
    let rows = &sandbox.json("report standings")["tables"][0]["rows"];
    assert_eq!(brief(rows, &["position", "team"]), "1 Lions, 2 Bears");
}

#[test]
fn a_change_that_format_2_logged_stays_readable() {
    let sandbox = Sandbox::new();
    sandbox.write("tracker.db", include_bytes!("../faults/format-2.db"));
    let page = Site::of(&sandbox).get("/tournaments/day/log").1;
    assert!(page.contains("Moved the kick-off of") && !page.contains("name=\"change\""), "{page}");
    sandbox.refused("undo 1", &["moved the kick-off of", "cannot be undone"]);
}

/// Every match has a result, that of match 1 through the site.
fn finished_cup() -> (Sandbox, Site) {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    site.submit("/live?match=1", "/live/result", &[("home_goals", "9"), ("away_goals", "0")]);
    for id in 2..=7 {
        sandbox.ok(&format!("match finish {id} --score {id}-0"));
    }
    (sandbox, site)
}

#[test]
fn a_result_is_not_undone_from_under_the_final() {
    let (sandbox, site) = finished_cup();
    let result = sandbox.json("log")[6]["id"].to_string();
    let (status, page) = site.submit(LOG, LOG, &[("change", &result)]);
    assert!(status == 409 && messages(&page).contains("7-0"), "{page}");
    assert_eq!(sandbox.json("match show 1")["home_goals"], 9);
}

#[test]
fn the_organiser_goes_on_being_told_of_a_final_that_a_correction_contradicts() {
    let (sandbox, site) = finished_cup();
    let is_told = |page| site.get(page).1.contains("the results now give that place");
    assert_eq!([MANAGE, "/tournaments/cup"].map(is_told), [false; 2]);
    let finalist = sandbox.json("match show 7")["home"].as_str().unwrap().to_owned();
    sandbox.ok(&format!("tournament deduct cup --team {finalist} --points 9 --reason Late"));
    assert_eq!([MANAGE, "/tournaments/cup"].map(is_told), [true; 2]);
}

#[test]
fn a_friendly_against_a_guest_leaves_the_cup_its_champion() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams Lions,Owls --knockout",
        "match finish 1 --score 1-0",
    ]);
    let site = Site::of(&sandbox);
    let add = |fields: &[(&str, &str)]| site.submit(MANAGE, &format!("{MANAGE}/add"), fields).0;
    assert_eq!(add(&[("home", "Lions"), ("guest", "Parents")]), 200);
    assert_eq!(add(&[("home", "Lions"), ("away", "Owls"), ("stage", "Exhibition")]), 200);
    assert_eq!(add(&[("home", "Lions"), ("guest", "Vets"), ("stage", "Masters")]), 404);
    sandbox.ok("match finish 2 --score 0-3");
    assert_eq!(
        brief(&sandbox.json("match list"), &["away", "friendly"]),
        "Owls false, Parents true, Owls true"
    );
    assert_eq!(sandbox.json("tournament show cup")["champion"], "Lions");
}

#[test]
fn a_team_is_renamed_unless_the_name_is_taken_or_it_plays_elsewhere() {
    let sandbox = cup();
    sandbox.ok("tournament add other");
    sandbox.ok("match add Owls Wrens -t other");
    let site = Site::of(&sandbox);
    site.submit("/live?match=1", "/live/unstart", &[("remove", "yes"), ("confirm", "yes")]);
    let rename = |team, name| {
        site.submit(MANAGE, &format!("{MANAGE}/rename"), &[("team", team), ("new_name", name)]).0
    };
    assert_eq!(
        [rename("Lions", "bears"), rename("Owls", "Hawks"), rename("Wrens", "Jays")],
        [400, 400, 404]
    );
    assert_eq!(rename("Lions", "Lions, Town"), 200);
    let list = between(&site.get(MANAGE).1, "<textarea name=\"teams_from\" hidden>", "</textarea>")
        .remove(0);
    let typed = [("name", "Summer Cup"), ("teams", &list), ("format", "league"), ("accept", "yes")];
    assert_eq!(site.post("/new", &typed).0, 200);
    assert_eq!(sandbox.json("tournament show summer-cup")["name"], "Summer Cup (2)");
    assert_eq!(
        sandbox.json("match list -t summer-cup --team 'Lions, Town'").as_array().unwrap().len(),
        5
    );

    let own_teams = [("name", "Summer Cup"), ("rules", "standard"), ("separate_teams", "yes")];
    assert_eq!(site.submit(MANAGE, &format!("{MANAGE}/settings"), &own_teams).0, 200);
    assert_eq!(rename("Owls", "Hawks"), 200);
    assert_eq!(sandbox.json("match list -t other")[0]["home"], "Owls");
}

#[test]
fn the_preview_says_which_teams_are_taken_for_nations() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    let typed = [("name", "Mini World Cup"), ("teams", "Holland\nOwls"), ("format", "league")];
    assert!(!site.post("/new", &typed).1.contains("Netherlands"));
    let preview = site.post("/new", &[&typed[..], &[("teams_of", "*")]].concat()).1;
    assert!(preview.contains("for the nation Netherlands"), "{preview}");
}
