//! Forms that are sent twice, sent late, sent at once, or filled in wrongly.

use std::io::Write;
use std::net::TcpStream;
use std::time::Duration;

use crate::client::{Client, Form, agent, messages, mistakes};
use crate::support::{Sandbox, brief};
use crate::{Site, cup, state};

const MATCH: &str = "/live?match=1";

fn in_play() -> Sandbox {
    let sandbox = cup();
    sandbox.ok("match edit 1 --status in-play");
    sandbox
}

#[test]
fn a_goal_sent_many_times_at_once_is_one_goal_and_the_next_tap_is_another() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let (tap, client) = (site.form(MATCH, "/live").with(&[("for", "home")]), &site.client);
    std::thread::scope(|scope| {
        for sending in [(); 5].map(|()| scope.spawn(|| client.send(&tap))) {
            let (status, page) = sending.join().unwrap();
            assert!(status == 200 && messages(&page).starts_with("Goal for"), "{page}");
        }
    });
    assert_eq!(state(&sandbox, 1), "in_play 1 0");
    site.submit(MATCH, "/live", &[("for", "home")]);
    assert_eq!(state(&sandbox, 1), "in_play 2 0");
}

#[test]
fn a_goal_whose_reply_was_cut_is_recognised_after_a_restart() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let tap = site.form(MATCH, "/live").with(&[("for", "away")]);
    let (host, body) =
        (&site.url["http://".len()..], serde_urlencoded::to_string(&tap.fields).unwrap());
    let mut line = TcpStream::connect(host).unwrap();
    write!(
        line,
        "POST /live HTTP/1.1\r\nhost: {host}\r\ncontent-length: {}\r\n\r\n{body}",
        body.len()
    )
    .unwrap();
    let is_stored = || {
        std::thread::sleep(Duration::from_millis(50));
        state(&sandbox, 1) == "in_play 0 1"
    };
    assert!((0..400).any(|_| is_stored()));
    drop((line, site));

    let (status, page) = Site::of(&sandbox).send(&tap);
    assert!(status == 200 && messages(&page).starts_with("Goal for"), "{page}");
    assert_eq!(state(&sandbox, 1), "in_play 0 1");
}

#[test]
fn a_repeated_undo_or_new_fan_is_no_error() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    for _ in 0..2 {
        site.submit(MATCH, "/live", &[("for", "home")]);
    }
    let [undo, from_another_tab] =
        [(); 2].map(|()| site.form(MATCH, "/live/undo").with(&[("goal", "2")]));
    let fan = site.form("/fans", "/fans").with(&[("name", "Ana"), ("team", "Lions")]);
    for form in [&undo, &undo, &from_another_tab, &fan, &fan] {
        assert_eq!(site.send(form).0, 200, "{form:?}");
    }
    assert_eq!(state(&sandbox, 1), "in_play 1 0");
    assert_eq!(brief(&sandbox.json("fan list"), &["name"]), "Ana");
}

#[test]
fn a_stale_form_is_refused_with_what_changed() {
    let typed = [
        ("/live/finish", vec![]),
        ("/live", vec![("for", "home")]),
        ("/live/result", vec![("home_goals", "0"), ("away_goals", "0")]),
        ("/live/card", vec![("kind", "booking"), ("side", "home")]),
        ("/live/forfeit", vec![("by", "home")]),
    ];
    for (elsewhere, word) in
        [("match forfeit 1 --by away", "3-0"), ("match edit 1 --status cancelled", "cancelled")]
    {
        let sandbox = in_play();
        let site = Site::of(&sandbox);
        let forms = typed.clone().map(|(action, typed)| site.form(MATCH, action).with(&typed));
        sandbox.ok(elsewhere);
        let before = state(&sandbox, 1);
        for form in forms {
            let (status, page) = site.send(&form);
            let said = messages(&page);
            assert!(
                status == 409 && said.contains("Command line") && said.contains(word),
                "{form:?}: {said}"
            );
            assert_eq!(state(&sandbox, 1), before);
        }
    }
}

#[test]
fn two_people_scoring_at_once_each_see_their_own_message() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let taps = [("home", "Ruiz"), ("away", "Okafor")]
        .map(|(side, player)| site.form(MATCH, "/live").with(&[("for", side), ("player", player)]));
    // Both are stored before either is shown its page.
    let locations = taps.map(|Form { fields, .. }| {
        let response = agent().post(format!("{}/live", site.url)).send_form(fields).unwrap();
        response.headers()["location"].to_str().unwrap().to_owned()
    });
    assert_eq!(messages(&Client::at(&site.url).get(MATCH).1), "");
    let [first, second] = locations.map(|location| messages(&site.get(&location).1));
    assert!(
        first.contains("Ruiz") && !first.contains("Okafor") && !first.contains("Warning"),
        "{first}"
    );
    let (own, warning) = second.split_once("Warning").unwrap();
    assert!(
        own.contains("Okafor") && !own.contains("Ruiz") && warning.contains("Ruiz"),
        "{second}"
    );
    assert_eq!(state(&sandbox, 1), "in_play 1 1");
}

#[test]
fn a_malformed_number_is_refused_at_its_box_and_what_was_typed_is_kept() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let before = sandbox.json("export -t cup");
    let manage = |task| format!("/tournaments/cup/manage/{task}");
    let forms = [
        ("/live/result".into(), "home_goals", vec![("match", "1"), ("away_goals", "1")]),
        ("/live".into(), "minute", vec![("match", "1"), ("for", "home")]),
        (manage("delay"), "minutes", vec![]),
        (manage("deduct"), "points", vec![("team", "Lions"), ("reason", "Late")]),
        (manage("plan"), "gap", vec![("date", "2031-06-15"), ("time", "09:00")]),
        ("/new".into(), "groups", vec![("name", "X"), ("teams", "A\nB"), ("format", "groups")]),
        ("/fans".into(), "happiness", vec![("name", "Ana"), ("team", "Lions")]),
        ("/what-if".into(), "win", vec![("name", "mine")]),
    ];
    for (path, name, others) in forms {
        for wrong in ["two", "0.5", "1e3", "-99999", "99999999999999999999999", "3 4", "NaN"] {
            let (status, page) = site.post(&path, &[&others[..], &[(name, wrong)]].concat());
            let boxes: Vec<String> = mistakes(&page).into_iter().map(|(name, _)| name).collect();
            assert_eq!((status, boxes), (400, vec![name.to_owned()]), "{path} {wrong}");
            assert!(page.contains(&format!("name=\"{name}\" value=\"{wrong}\"")), "{path} {wrong}");
        }
    }
    for id in ["", "x", "-1", "1.0", "99999999999999999999999"] {
        let status = site.post("/live/finish", &[("match", id)]).0;
        assert!([400, 404].contains(&status), "{id}: {status}");
    }
    assert_eq!(sandbox.json("export -t cup"), before);
    assert_eq!(brief(&sandbox.json("fan list"), &["name"]), "");
}

#[test]
fn nothing_is_lost_without_a_question() {
    let sandbox = Sandbox::after(&[
        "match add A B --stage final --score 1-1 --shootout 4-3",
        "match add C D --stage final",
        "match forfeit 2 --by away",
        "match add E F",
    ]);
    let site = Site::of(&sandbox);
    for (id, action, field, loss) in [
        (1, "/live/finish", "reopen", "shoot-out"),
        (2, "/live/finish", "reopen", "awarded"),
        (3, "/live/unstart", "remove", "match 3, E v F"),
    ] {
        let before = sandbox.json("match list");
        let (status, page) = site.submit(&format!("/live?match={id}"), action, &[(field, "yes")]);
        assert!(status == 409 && messages(&page).contains(loss), "{}", messages(&page));
        assert_eq!(sandbox.json("match list"), before);
        assert_eq!(site.send(&Form::on(&page, action).with(&[("confirm", "yes")])).0, 200);
        assert_ne!(sandbox.json("match list"), before);
    }
}

#[test]
fn a_program_that_sends_no_form_key_is_asked_nothing() {
    let sandbox = Sandbox::after(&["match add A B --stage final --score 1-1 --shootout 4-3"]);
    assert_eq!(
        Site::of(&sandbox).post("/live/finish", &[("match", "1"), ("reopen", "yes")]).0,
        200
    );
    assert_eq!(state(&sandbox, 1), "in_play 1 1");
}

#[test]
fn a_form_is_not_out_of_date_because_of_another_match_or_of_a_change_that_was_undone() {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    let form = site.form(MATCH, "/live/result").with(&[("home_goals", "2"), ("away_goals", "0")]);
    for line in [
        "match finish 2 --score 1-0",
        "tournament plan cup --delay 5",
        "match finish 1 --score 0-9",
        "undo",
    ] {
        sandbox.ok(line);
    }
    assert_eq!((site.send(&form).0, state(&sandbox, 1)), (200, "finished 2 0".into()));
}

#[test]
fn a_form_that_comes_again_after_its_undo_does_not_count_again() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let tap = site.form(MATCH, "/live").with(&[("for", "home")]);
    site.send(&tap);
    assert_eq!(sandbox.json("undo")["by"], "This computer");
    assert_eq!((site.send(&tap).0, state(&sandbox, 1)), (200, "in_play 0 0".into()));
}

#[test]
fn every_match_of_two_cups_can_be_reached_and_the_fans_are_those_just_moved() {
    let sandbox = Sandbox::after(&[
        "tournament add one",
        "tournament draw one --teams A,B,C,D,E,F,G,H,I,J",
        "tournament add two",
        "match add A B -t two --score 1-0",
        "fan add Glad --team C --happiness 99",
        "match add X Y -t two --status in-play",
        "fan add Moved --team X",
    ]);
    let site = Site::of(&sandbox);
    let list = site.get("/live").1;
    assert!((1..=47).all(|id| list.contains(&format!("href=\"/live?match={id}\""))));
    let page = site.submit("/live?match=47", "/live", &[("for", "home")]).1;
    let card = page.split_once("id=\"fans\"").unwrap().1;
    assert!(card.contains("Moved") && !card.contains("Glad"), "{card}");
}

#[test]
fn a_goals_details_are_not_overwritten_unseen_and_can_be_rubbed_out() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    site.submit(MATCH, "/live", &[("for", "home")]);
    let details = || brief(&sandbox.json("goal list"), &["player", "minute", "penalty"]);
    let [first, stale] = [(); 2].map(|()| site.form(MATCH, "/live/detail"));
    assert_eq!(
        site.send(&first.with(&[("player", "Ann"), ("minute", "5"), ("penalty", "yes")])).0,
        200
    );
    assert_eq!(
        (site.send(&stale.with(&[("minute", "7")])).0, details()),
        (409, "Ann 5 true".into())
    );
    site.submit(MATCH, "/live/detail", &[("player", ""), ("minute", ""), ("penalty", "yes")]);
    assert_eq!(details(), "null null true");
}

#[test]
fn a_scorer_cannot_take_back_a_cancellation() {
    let sandbox = cup();
    sandbox.ok("match edit 1 --status cancelled");
    let (_site, link) = Site::shared(&sandbox, "");
    let organiser = Client::joined(&link);
    let scorer = Client::joined(&organiser.scorers_link("Ana", ""));
    let reopen = [("match", "1"), ("reopen", "yes")];
    assert!(!scorer.get(MATCH).1.contains("Reopen"));
    assert_eq!(
        [&scorer, &organiser].map(|client| client.post("/live/finish", &reopen).0),
        [403, 200]
    );
}

#[test]
fn a_shoot_out_is_asked_for_when_two_legs_are_level_and_not_after_the_first() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams Cats,Bees,Owls,Dogs --knockout --knockout-legs 2",
    ]);
    let all = sandbox.json("match list --team Cats");
    let [first, second] = [0, 1].map(|leg| all[leg]["id"].clone());
    let site = Site::of(&sandbox);
    assert!(!site.get(&format!("/live?match={first}")).1.contains("home_kicks"));
    sandbox.ok(&format!("match finish {first} --score 2-1"));
    sandbox.ok(&format!("match finish {second} --score 1-0"));
    let page = site.get(&format!("/live?match={second}")).1;
    assert!(
        page.contains("id=\"result\" class=\"card\" open") && page.contains("First leg: "),
        "{page}"
    );
}
