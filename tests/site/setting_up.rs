//! The forms that set up and change a tournament, used clumsily.

use serde_json::json;

use crate::chromium::Browser;
use crate::client::{Form, between, messages, mistakes};
use crate::support::{Sandbox, brief};
use crate::{Site, cup};

const MANAGE: &str = "/tournaments/cup/manage";
const PLAN: &str = "/tournaments/cup/manage/plan";
const TWELVE: &str = "A1\nB2\nC3\nD4\nE5\nF6\nG7\nH8\nI9\nJ10\nK11\nL12";

/// What the boxes of these names hold, in the first form that follows `start`.
fn boxes(page: &str, start: &str, names: &[&str]) -> String {
    let form = page.split_once(start).unwrap().1.split("</form>").next().unwrap();
    let value = |name| between(form, &format!("name=\"{name}\" value=\""), "\"").concat();
    names.iter().map(value).collect::<Vec<_>>().join(" | ")
}

fn value_of(browser: &Browser, selector: &str) -> serde_json::Value {
    browser.evaluate(&format!("document.querySelector('{selector}').value"))
}

fn go_back(browser: &Browser) {
    browser.evaluate("window.isOld = true");
    let left = browser.evaluate("location.href");
    browser.evaluate("history.back()");
    let is_back = format!("location.href != {left} && document.readyState == 'complete'");
    let has_arrived = || {
        std::thread::sleep(std::time::Duration::from_millis(50));
        browser.evaluate(&is_back) == true
    };
    assert!((0..600).any(|_| has_arrived()));
}

#[test]
fn blank_pauses_leave_time_to_change_over_and_a_length_may_have_its_unit() {
    let sandbox = Sandbox::new();
    let typed = [
        ("name", "Cup"),
        ("teams", "Lions\nBears\nOwls"),
        ("format", "league"),
        ("date", "2031-06-14"),
        ("time", "09:00"),
        ("halves", "2 x 10 min"),
        ("accept", "yes"),
    ];
    let site = Site::of(&sandbox);
    assert_eq!(site.post("/new", &typed).0, 200);
    assert_eq!(brief(&sandbox.json("match list"), &["kick_off"]), "09:00, 09:28, 09:56");
    site.post("/new", &[&typed[..], &[("interval", "0"), ("gap", "0")]].concat());
    assert_eq!(brief(&sandbox.json("match list -t cup_2"), &["kick_off"]), "09:00, 09:20, 09:40");
}

#[test]
fn a_format_that_the_teams_do_not_fit_is_refused_at_its_box() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    for wrong in [("groups", "7"), ("advance", "9"), ("best_next", "3")] {
        let usual = [
            ("name", "Cup"),
            ("teams", TWELVE),
            ("format", "groups"),
            ("groups", "2"),
            ("advance", "2"),
        ];
        let (status, page) = site.post("/new", &[&usual[..], &[wrong]].concat());
        assert_eq!((status, mistakes(&page).remove(0).0), (400, wrong.0.into()));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn the_draw_and_the_settings_outlast_a_new_time_and_the_back_button() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    let browser = Browser::at(&format!("{}/new", site.url), 360);
    browser.type_in("name", "Cup");
    browser.type_in("teams", TWELVE);
    browser.type_in("groups", "3");
    browser.pick("date", "2031-06-14");
    browser.pick("time", "09:00");
    browser.type_in("halves", "2 x 10 min");
    browser.press("#preview");
    go_back(&browser);
    let typed = || {
        ["groups", "time", "halves"]
            .map(|name| value_of(&browser, &format!("#setup [name={name}]")))
    };
    assert_eq!(typed(), ["3", "09:00", "2 x 10 min"]);

    browser.press("#preview");
    let groups = || browser.text_of(".cards.small");
    let drawn = groups();
    browser.evaluate("document.querySelector('#setup [name=time]').value = '10:00'");
    browser.press("#preview");
    assert_eq!(groups(), drawn);
    browser.has_no_sideways_scroll();
    // One shuffle in some 35,000 gives the same groups.
    let differs = |_| {
        browser.press("#again");
        groups() != drawn || {
            go_back(&browser);
            false
        }
    };
    assert!((0..3).any(differs));
    go_back(&browser);
    assert_eq!((groups(), typed()), (drawn, [json!("3"), json!("10:00"), json!("2 x 10 min")]));
}

#[test]
fn drawing_again_starts_from_the_present_draw() {
    for flags in [
        "--groups 3 --legs 2 --advance 2 --best-next 2 --third-place --plate --knockout-legs 2",
        "--knockout --plate",
        "--knockout --third-place",
        "--legs 3",
        "--advance 4",
    ] {
        let teams = TWELVE.replace('\n', ",");
        let sandbox = Sandbox::after(&[
            "tournament add cup",
            &format!("tournament draw cup --teams {teams} {flags}"),
        ]);
        let stages = |slug: &str| {
            brief(
                &sandbox.json(&format!("match list -t {slug}")),
                &["stage", "group", "round", "leg"],
            )
        };
        let (site, before) = (Site::of(&sandbox), stages("cup"));
        // The organiser's forms lead to other forms, which are sent as they were filled in.
        let page = site.get(MANAGE).1.replace("method=\"get\"", "method=\"post\"");
        let again = Form::on(&page, "/changes/tournament-draw").with(&[("teams_from", TWELVE)]);
        assert_eq!(site.send(&again).0, 200, "{flags}");
        assert_eq!(stages("cup"), before, "{flags}");
        if flags != "--advance 4" {
            let another = Form::on(&page, "/new").with(&[("teams", TWELVE), ("accept", "yes")]);
            assert_eq!(site.send(&another).0, 200, "{flags}");
            assert_eq!(stages("cup_2"), before, "{flags}");
        }
    }
}

#[test]
fn planning_a_season_again_starts_from_its_settings_and_is_seen_first() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams Lions,Bears,Owls,Foxes --legs 2",
        "tournament plan cup --start '2031-09-06 15:00' --every 2w --pitches North,South --until 18:00 --halves 2x30 --gap 10 --zone Europe/Madrid",
        "match finish 1 --score 1-0",
        "match finish 2 --score 1-0",
    ]);
    let copy = Sandbox::new();
    copy.write("cup.json", sandbox.json("export -t cup").to_string());
    copy.ok("import cup.json");
    let names = ["date", "time", "every", "pitches", "until", "halves", "gap", "zone"];
    for place in [&sandbox, &copy] {
        let page = Site::of(place).get(MANAGE).1;
        assert_eq!(
            boxes(&page, "id=\"plan\"", &names),
            "2031-09-20 | 15:00 | 14 | North, South | 18:00 | 2x30 | 10 | Europe/Madrid"
        );
        assert!(page.contains("name=\"weekly\" value=\"yes\" checked"));
    }

    let (site, before) = (Site::of(&sandbox), sandbox.snapshot());
    let typed = [
        ("date", "2031-09-27"),
        ("time", "15:00"),
        ("weekly", "yes"),
        ("every", "14"),
        ("preview", "yes"),
    ];
    let (status, page) = site.submit(MANAGE, PLAN, &typed);
    assert!(status == 200 && page.contains("10 matches on 5 days"), "{page}");
    sandbox.snapshot().assert_same_as(&before, "a preview");
    assert_eq!(site.send(&Form::on(&page, PLAN)).0, 200);
    assert_eq!(sandbox.json("match show 12")["date"], "2031-11-22");
}

#[test]
fn a_season_that_was_not_planned_here_is_known_by_its_dates() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "match add A B --date 2031-09-06 --pitch Park",
        "match add C D --date 2031-09-07",
        "match add A C --date 2031-09-13",
    ]);
    let page = Site::of(&sandbox).get(MANAGE).1;
    assert_eq!(boxes(&page, "id=\"plan\"", &["date", "every", "pitches"]), "2031-09-06 | 7 | ");
}

#[test]
fn reinstating_a_team_whose_times_were_given_away_warns_until_a_new_plan() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams Lions,Bears,Owls,Foxes",
        "tournament plan cup --start 2031-06-14T09:00 --halves 2x10",
        "tournament withdraw cup Lions --results void",
    ]);
    assert_eq!(sandbox.ok("tournament reinstate cup Lions").stderr, "");
    sandbox.ok("undo");
    sandbox.ok("tournament plan cup --start 2031-06-14T09:00");
    let warning = sandbox.ok("tournament reinstate cup Lions --dry-run").stderr;
    assert!(
        warning.contains("double-booked") && warning.contains("tournament plan cup"),
        "{warning}"
    );

    let site = Site::of(&sandbox);
    let is_warned = || site.get(MANAGE).1.contains("id=\"double-bookings\"");
    assert!(!is_warned());
    let page = site.submit(MANAGE, &format!("{MANAGE}/reinstate"), &[("team", "Lions")]).1;
    assert!(messages(&page).contains("Plan the matches again") && is_warned(), "{page}");
    site.submit(MANAGE, PLAN, &[("date", "2031-06-14"), ("time", "09:00")]);
    assert!(!is_warned());
}

#[test]
fn each_choice_of_a_withdrawal_does_what_it_says() {
    for (results, points) in [("void", "0, 0"), ("keep", "3, 3")] {
        let sandbox =
            Sandbox::after(&["tournament add cup", "tournament draw cup --teams Lions,Bears,Owls"]);
        let site = Site::of(&sandbox);
        assert!(
            site.get(MANAGE)
                .1
                .contains(&format!("type=\"radio\" name=\"results\" value=\"{results}\""))
        );
        site.submit(
            MANAGE,
            &format!("{MANAGE}/withdraw"),
            &[("team", "Lions"), ("results", results)],
        );
        let rows = &sandbox.json("report standings")["tables"][0]["rows"];
        assert!(brief(rows, &["points"]).starts_with(points), "{rows}");
    }
}

#[test]
fn a_fans_team_that_is_nearly_a_known_one_is_asked_about_on_the_site_only() {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    let (status, page) = site.submit("/fans", "/fans", &[("name", "Ana"), ("team", "Owlz")]);
    assert!(status == 400 && messages(&page).contains("Did you mean \"Owls\"?"), "{page}");
    assert_eq!(mistakes(&page)[0].0, "team");
    assert_eq!(site.send(&Form::on(&page, "/fans").with(&[("new", "yes")])).0, 200);
    assert_eq!(site.submit("/fans", "/fans", &[("name", "Bo"), ("team", "Wolverines")]).0, 200);
    sandbox.ok("fan add Cy --team Owly");
    assert_eq!(brief(&sandbox.json("fan list"), &["team"]), "Owlz, Wolverines, Owly");
}

#[test]
fn a_wrong_value_is_told_at_its_box_by_its_label_and_to_a_program_by_its_name() {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    for (query, name, told) in [
        ("standings?last=0", "last", "“Only the last”: \"0\" is not a whole number from 1 up."),
        (
            "odds?runs=0",
            "runs",
            "“Times to play it out”: \"0\" is not a whole number from 1 to 1,000,000.",
        ),
        ("standings?as_of=soon", "as_of", "“As of the end of”: "),
        ("match?id=x", "id", "“Match number”: \"x\" is not a whole number"),
        ("timeline?by=x", "by", "“By”: \"x\" is not one of the choices."),
        ("head-to-head?team=Lions", "against", "“Against” is missing."),
    ] {
        let (status, page) = site.get(&format!("/reports/{query}"));
        let (at, message) = mistakes(&page).remove(0);
        assert!(status == 400 && at == name && message.starts_with(told), "{query}: {message}");
        assert!(page.contains("aria-invalid"));
        let error = site.json(&format!("/api/reports/{query}"))["error"].to_string();
        assert!(error.starts_with(&format!("\"{name}")) && !error.contains('“'), "{error}");
    }
    let page = site.post("/changes/tournament-draw", &[("slug", "cup"), ("best_next", "-1")]).1;
    assert_eq!(
        mistakes(&page)[0].1,
        "“Best third-placed teams”: \"-1\" is not a whole number from 0 to 1,000."
    );
    let page = site.post("/changes/tournament-draw", &[("slug", "cup"), ("groups", "2")]).1;
    assert!(messages(&page).contains("“Teams” or “Teams, one to a line”"), "{}", messages(&page));
    assert!(sandbox.run("report odds --runs 0").stderr.contains("from 1 to 1,000,000"));
    let (shared, _) = Site::shared(&sandbox, "");
    assert!(mistakes(&shared.get("/reports/standings?last=0").1)[0].1.contains("from 1 up"));
}

#[test]
fn the_form_for_a_tournaments_settings_says_what_they_are_now() {
    let page = Site::of(&cup()).get("/changes/tournament-edit?tournament=cup").1;
    assert!(page.contains("it stays 20 minutes"), "{page}");
}

#[test]
fn an_error_names_the_tournament_on_the_site_and_gives_its_slug_in_a_terminal() {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    for (task, told) in
        [("reinstate", "have not withdrawn from"), ("restore", "has no deduction in")]
    {
        let page = site.post(&format!("{MANAGE}/{task}"), &[("team", "Lions")]).1;
        assert!(messages(&page).contains(&format!("{told} Summer Cup")), "{page}");
    }
    sandbox.refused("tournament reinstate cup Lions", &["withdrawn from cup"]);
}

#[test]
fn among_many_tournaments_one_is_found_by_its_name_its_slug_or_its_year() {
    let sandbox = Sandbox::new();
    let rows =
        (1900..2000).map(|year| format!("{year}-06-01,Wales,Peru,1,0,River Cup,Lima,Peru,FALSE\n"));
    let header = "date,home_team,away_team,home_score,away_score,tournament,city,country,neutral\n";
    sandbox.write("all/results.csv", header.to_owned() + &rows.collect::<String>());
    sandbox.ok("import all");
    let first = sandbox.json("tournament list")[0].clone();
    let [name, slug] = ["name", "slug"].map(|key| first[key].as_str().unwrap());
    let site = Site::of(&sandbox);
    for (path, field) in [
        ("/reports/matches", "tournament"),
        ("/what-if", "t"),
        ("/changes/match-add", "tournament"),
    ] {
        for typed in [name, slug, "1900"] {
            let (status, page) = site.get(&format!("{path}?{field}={}", typed.replace(' ', "+")));
            assert!(
                status == 200 && page.contains("<datalist") && !page.contains("Cup 1930"),
                "{path} {typed}: {page}"
            );
        }
        let page = site.get(&format!("{path}?{field}={slug}")).1;
        assert_eq!(boxes(&page, "<main", &[field]), name);
    }
    assert_eq!(site.get("/what-if?t=All+of+history&win=2").0, 200);
    assert_eq!(mistakes(&site.get("/what-if?t=Nonsense").1)[0].0, "t");
    assert_eq!(
        site.post("/changes/tournament-edit", &[("slug", name), ("name", "First Cup")]).0,
        200
    );
    assert_eq!(sandbox.json(&format!("tournament show {slug}"))["name"], "First Cup");
}

#[test]
fn a_what_if_box_that_was_typed_in_outlasts_another_start() {
    let sandbox = Sandbox::after(&["match add A B --score 1-0"]);
    let site = Site::of(&sandbox);
    let win = |query: &str| boxes(&site.get(&format!("/what-if?{query}")).1, "<main", &["win"]);
    assert_eq!(win("rules=three-points&shown=official&win=2"), "2");
    assert_eq!(win("rules=three-points&shown=two-points&win=2"), "3");
    for shown in ["official", "two-points"] {
        site.post(
            "/what-if",
            &[
                ("rules", "three-points"),
                ("shown", shown),
                ("win", "2"),
                ("name", "mine"),
                ("replace", "yes"),
            ],
        );
        let rows = &sandbox.json("report standings --rules mine")["tables"][0]["rows"];
        assert_eq!(brief(rows, &["points"]), "2, 0");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn another_start_keeps_the_supposed_result_and_after_back_the_boxes_count() {
    let sandbox = Sandbox::after(&["match add Lions Bears --score 1-0"]);
    let site = Site::of(&sandbox);
    let browser =
        Browser::at(&format!("{}/what-if?suppose=Lions+0-2+Bears&assume=yes", site.url), 1280);
    browser.press("[name=rules] [value=three-points]");
    assert_eq!(
        [value_of(&browser, "[name=suppose]"), value_of(&browser, "[name=win]")],
        ["Lions 0-2 Bears", "3"]
    );
    assert_eq!(browser.evaluate("document.querySelector('[name=assume]').checked"), true);

    go_back(&browser);
    assert_eq!(value_of(&browser, "[name=rules]"), "");
    browser.type_in("win", "2");
    browser.click("#keep summary");
    browser.evaluate("document.querySelector('#keep [name=name]').value = 'mine'");
    browser.press("#save");
    let rows = &sandbox.json("report standings --rules mine")["tables"][0]["rows"];
    assert_eq!(brief(rows, &["points"]), "2, 0");
}
