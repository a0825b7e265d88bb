//! The scoring page: its taps on a bad network, and the questions that it asks.

mod proxy;

use serde_json::json;

use self::proxy::{Fault, Proxy};
use crate::chromium::Browser;
use crate::client::{Client, Form, between, messages};
use crate::support::{Sandbox, brief};
use crate::{Site, cup, state};

const MATCH: &str = "/live?match=1";

fn in_play() -> Sandbox {
    Sandbox::after(&["match add Lions Bears --stage final --status in-play"])
}

/// A phone that has match 1 open through a proxy.
fn behind_a_proxy(site: &Site) -> (Proxy, Browser) {
    let proxy = Proxy::before(&site.url);
    let phone = Browser::at(&format!("{}{MATCH}", proxy.url), 360);
    (proxy, phone)
}

#[track_caller]
fn shows(browser: &Browser, selector: &str, words: &str) {
    let element = format!("document.querySelector('{selector}')");
    let is_shown = format!("!{element}?.hidden && {element}?.textContent.includes('{words}')");
    browser.waits_for(&is_shown, &json!(true));
}

#[test]
#[ignore = "needs Chromium"]
fn each_tap_is_stored_once_through_a_proxy_that_delays_drops_and_fails_replies() {
    use Fault::*;
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let (proxy, phone) = behind_a_proxy(&site);
    let trials: [&[Fault]; 6] = [
        &[LoseReply],
        &[LoseRequest],
        &[Fail(502), LoseReply, Fail(504)],
        &[Fail(403)],
        &[Fail(200)],
        // This reply is never released, so the page has to stop waiting for it.
        &[HoldReply],
    ];
    for (faults, goals) in trials.into_iter().zip(1..) {
        proxy.spoil_posts(faults);
        phone.tap("#goal-home");
        assert_eq!(phone.text_of("#score"), format!("{goals}–0"), "{faults:?}");
        assert_eq!(state(&sandbox, 1), format!("in_play {goals} 0"), "{faults:?}");
        let posted = proxy.take_posted();
        assert!(posted.len() > faults.len() && posted.iter().all(|body| *body == posted[0]));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn while_a_reply_hangs_the_same_tap_is_ignored_and_other_taps_wait_their_turn() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let (proxy, phone) = behind_a_proxy(&site);
    proxy.spoil_posts(&[Fault::HoldReply; 9]);
    phone.click("#goal-home");
    proxy.waits_to_hold_a_reply();
    shows(&phone, "#saving", "Saving…");
    // By now a poll would have found the goal.
    std::thread::sleep(std::time::Duration::from_secs(5));
    phone.click("#goal-home");
    shows(&phone, "#double-tap", "still being saved");
    phone.click("#goal-away");
    phone.click("#finish");
    sandbox.ok("match add Owls Foxes --friendly");
    proxy.mend();
    phone.has_saved();
    assert_eq!(state(&sandbox, 1), "finished 1 1");
    assert!(!phone.text_of("#messages").contains("someone else"));
}

#[test]
#[ignore = "needs Chromium"]
fn an_unanswered_tap_outlasts_its_page_and_can_be_given_up() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let (proxy, phone) = behind_a_proxy(&site);
    proxy.spoil_posts(&[Fault::LoseRequest; 99]);
    phone.click("#goal-away");
    shows(&phone, "#saving", "The server is not answering");
    phone.go(&format!("{}/live", proxy.url));
    proxy.mend();
    shows(&phone, "#messages", "Goal for Bears");
    assert_eq!(state(&sandbox, 1), "in_play 0 1");

    phone.go(&format!("{}{MATCH}", proxy.url));
    proxy.spoil_posts(&[Fault::LoseRequest; 99]);
    phone.click("#goal-home");
    phone.click("#saving button");
    shows(&phone, "#messages", "may not have been saved");
    proxy.mend();
    phone.tap("#goal-away");
    assert_eq!(state(&sandbox, 1), "in_play 0 2");
}

#[test]
#[ignore = "needs Chromium"]
fn the_buttons_keep_their_place_and_the_newest_event_is_on_top() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let (proxy, phone) = behind_a_proxy(&site);
    phone.click(".taps + details summary");
    let places = || {
        phone.evaluate(
            "[...document.querySelectorAll('.taps button, #finish')].map((button) => {\
               const box = button.getBoundingClientRect();\
               return [box.x, box.y + scrollY, box.width, box.height];\
             })",
        )
    };
    let before = places();
    proxy.spoil_posts(&[Fault::HoldReply]);
    phone.click("#goal-home");
    proxy.waits_to_hold_a_reply();
    assert_eq!(places(), before);
    proxy.mend();
    phone.has_saved();
    assert_eq!(places(), before);

    phone.type_in("player", "Okafor");
    phone.type_in("minute", "7");
    phone.tap("#goal-away");
    assert_eq!(places(), before);
    assert!(phone.text_of(".event").contains("Okafor"));
    phone.tap("#goal-away");
    assert_eq!(brief(&sandbox.json("goal list --team Bears"), &["player"]), "Okafor, null");

    proxy.spoil_gets(Some(Fault::Fail(502)));
    shows(&phone, "#offline", "502");
    assert_eq!(places(), before);
}

#[test]
#[ignore = "needs Chromium"]
fn a_refused_tap_keeps_what_was_typed_and_a_question_can_be_answered() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let phone = Browser::at(&format!("{}{MATCH}", site.url), 360);
    phone.click(".taps + details summary");
    phone.type_in("minute", "soon");
    phone.tap("#goal-home");
    sandbox.ok("goal add --match 1 --team Bears --player Ruiz --minute 2");
    phone.sees("#score", "0–1");
    assert_eq!(phone.evaluate("document.querySelector('[aria-invalid=true]').value"), "soon");
    phone.type_in("minute", "");
    phone.tap("#goal-away");
    phone.tap("#finish");

    phone.tap(".undo");
    assert_eq!(state(&sandbox, 1), "finished 0 2");
    phone.tap("#insist");
    assert_eq!(state(&sandbox, 1), "finished 0 1");
}

#[test]
#[ignore = "needs Chromium"]
fn a_live_page_follows_in_an_old_safari_and_says_when_it_cannot() {
    let sandbox = cup();
    let (site, link) = Site::shared(&sandbox, "");
    let organiser = Client::joined(&link);
    let proxy = Proxy::before(&site.url);
    let phone = Browser::at(&organiser.scorers_link("Sam", "").replace(&site.url, &proxy.url), 360);
    phone.go(&format!("{}{MATCH}", proxy.url));
    phone.evaluate("delete AbortSignal.timeout");
    proxy.waits_for_a_304();
    sandbox.ok("match edit 1 --status in-play");
    phone.sees("#score", "0–0");

    for (fault, words) in [(Fault::Fail(502), "error 502"), (Fault::LoseReply, "not answering")] {
        proxy.spoil_gets(Some(fault));
        shows(&phone, "#offline", words);
    }
    proxy.spoil_gets(None);
    phone.waits_for("document.getElementById('offline').hidden", &json!(true));

    let id = between(&organiser.get("/links").1, "name=\"link\" value=\"", "\"").pop().unwrap();
    organiser.post("/links", &[("link", &id)]);
    shows(&phone, "#offline", "error 403");
    phone.tap("#goal-home");
    shows(&phone, "#messages", "revoked");
}

#[test]
#[ignore = "needs Chromium"]
fn a_browser_stays_signed_in_to_two_shares_and_after_trying_a_scorers_link() {
    let sandboxes = [cup(), cup()];
    let [(one, link), (other, other_link)] = sandboxes.each_ref().map(|own| Site::shared(own, ""));
    let browser = Browser::at(&link, 1280);
    browser.go(&other_link);
    browser.go(&Client::joined(&link).scorers_link("Sam", "1"));
    assert_eq!(browser.evaluate("location.pathname"), "/live");
    for site in [&one, &other] {
        browser.go(&format!("{}/links", site.url));
        browser.sees("h1", "Scorers and viewers");
    }
}

#[test]
fn ticking_own_goal_moves_a_named_goal_and_makes_no_namesake() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    site.submit(MATCH, "/live", &[("for", "home"), ("player", "Ruiz")]);
    let players = || brief(&sandbox.json("player list"), &["name", "team"]);
    let page = site.submit(MATCH, "/live/detail", &[("player", "Ruiz"), ("own_goal", "yes")]).1;
    assert!(messages(&page).contains("now counts for Bears"), "{}", messages(&page));
    assert_eq!([state(&sandbox, 1), players()], ["in_play 0 1", "Ruiz Lions"]);
    site.submit(MATCH, "/live/detail", &[("player", "Ruiz")]);
    assert_eq!([state(&sandbox, 1), players()], ["in_play 1 0", "Ruiz Lions"]);
    // A new name is that of the opponent who really scored it.
    site.submit(MATCH, "/live/detail", &[("player", "Okafor"), ("own_goal", "yes")]);
    assert_eq!([state(&sandbox, 1), players()], ["in_play 1 0", "Okafor Bears, Ruiz Lions"]);
}

#[test]
fn undoing_a_scorer_of_a_typed_result_says_that_the_score_stays() {
    let sandbox = Sandbox::after(&["match add Lions Bears --stage final --score 2-1"]);
    let site = Site::of(&sandbox);
    site.submit(MATCH, "/live", &[("for", "home"), ("player", "Ruiz")]);
    let said = messages(&site.submit(MATCH, "/live/undo", &[("goal", "1")]).1);
    assert!(said.contains("only the details") && said.contains("still Lions 2"), "{said}");
    assert_eq!(state(&sandbox, 1), "finished 2 1");
}

#[test]
fn no_single_tap_changes_who_goes_through() {
    let sandbox = Sandbox::after(&[
        "match add Lions Bears --stage semi-final",
        "goal add --match 1 --team Lions --player Ruiz --minute 3",
        "match finish 1",
        "match add Owls Foxes --stage semi-final",
        "match add Hares Stags",
    ]);
    let site = Site::of(&sandbox);
    let own_goal = [("player", "Ruiz"), ("own_goal", "yes")];
    for (id, action, typed, after) in [
        (1, "/live/detail", &own_goal[..], "finished 0 1"),
        (1, "/live/undo", &[("goal", "1")], "finished 0 0"),
        (2, "/live/forfeit", &[("by", "away")], "awarded 3 0"),
    ] {
        let before = state(&sandbox, id);
        let (status, page) = site.submit(&format!("/live?match={id}"), action, typed);
        assert!(status == 409 && messages(&page).contains("who goes through"), "{page}");
        assert_eq!(state(&sandbox, id), before);
        let question = page.split_once("id=\"messages\"").unwrap().1;
        site.send(&Form::on(question, action).with(&[("confirm", "yes")]));
        assert_eq!(state(&sandbox, id), after);
    }
    assert_eq!(site.post("/live/forfeit", &[("match", "3"), ("by", "away")]).0, 200);
}

#[test]
fn a_match_that_waits_for_lots_says_so_and_leads_the_organiser_to_them() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams Lions,Bears,Owls,Foxes --groups 2 --advance 1",
    ]);
    let (_site, link) = Site::shared(&sandbox, "");
    let organiser = Client::joined(&link);
    let scorer = Client::joined(&organiser.scorers_link("Sam", ""));
    let of_final = |client: &Client| client.get("/live?match=3").1;
    assert!(of_final(&organiser).contains("not known yet"));
    sandbox.ok("match finish 1 --score 1-1");
    let level = sandbox.json("match show 1")["home"].as_str().unwrap().to_owned();
    for (client, has_link) in [(&organiser, true), (&scorer, false)] {
        let page = of_final(client);
        assert!(between(&page, "nothing splits", "</p>")[0].contains(&level), "{page}");
        assert_eq!(page.contains("href=\"/tournaments/cup/manage#lots\""), has_link);
    }
}

#[test]
fn a_match_that_waits_for_a_level_tie_leads_to_that_tie() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "tournament draw cup --teams Lions,Bears,Owls,Foxes --knockout",
        "match finish 2 --score 1-1",
    ]);
    let page = Site::of(&sandbox).get("/live?match=3").1;
    assert!(page.contains("href=\"/matches/2\">a tie that ended level"), "{page}");
}

#[test]
fn nothing_that_a_scorer_types_brings_out_a_name_from_another_tournament() {
    let sandbox = cup();
    for line in [
        "tournament add other",
        "goal add -t other --team Lions --against Bears --player 'Zelda Okafor' --minute 1",
        "goal add -t other --team Lions --against Bears --player 'Yusuf Okafor' --minute 2",
        "goal add -t other --team Bears --against Lions --player 'Xenia Marchetti' --minute 3",
        "match edit 1 --status in-play",
    ] {
        sandbox.ok(line);
    }
    let (_site, link) = Site::shared(&sandbox, "");
    let scorer = Client::joined(&Client::joined(&link).scorers_link("Sam", ""));
    for typed in ["#1", "#3", "Okafr", "Okafor", "Marchetti"] {
        let tap = |side| scorer.submit(MATCH, "/live", &[("for", side), ("player", typed)]).1;
        let report =
            scorer.get(&format!("/api/reports/goal-list?player={}", typed.replace('#', "%23")));
        for page in [report.1, tap("home"), tap("away")] {
            assert!(!["Zelda", "Yusuf", "Xenia"].iter().any(|name| page.contains(name)), "{page}");
        }
    }
    for side in ["home", "away"] {
        scorer.submit(MATCH, "/live", &[("for", side), ("player", "Zelda Okafor"), ("new", "yes")]);
    }
    let lions = brief(&sandbox.json("player list --team Lions"), &["name"]);
    assert_eq!(lions.matches("Zelda Okafor").count(), 1, "{lions}");
}

#[test]
#[ignore = "needs Chromium"]
fn with_no_connection_a_second_goal_is_asked_about_and_the_taps_outlast_their_tab() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let (proxy, phone) = behind_a_proxy(&site);
    proxy.spoil_posts(&[Fault::LoseRequest; 99]);
    phone.evaluate("window.confirm = (question) => (window.asked = question)");
    for button in ["#goal-home", "#goal-away", "#goal-home", "#finish"] {
        phone.click(button);
    }
    assert!(phone.evaluate("window.asked").as_str().unwrap().contains("Goal for Lions"));
    shows(&phone, "#saving", "Goal for Lions, Goal for Bears, Goal for Lions, Final whistle");
    sandbox.ok("goal add --match 1 --team Bears --player Ruiz --minute 2");
    // This is all that a closed tab loses.
    phone.evaluate("sessionStorage.clear()");
    phone.go(&format!("{}{MATCH}", proxy.url));
    proxy.mend();
    phone.has_saved();
    assert_eq!(state(&sandbox, 1), "finished 2 2");
    assert_eq!(phone.text_of("#messages").matches("someone else").count(), 1);
}

#[test]
#[ignore = "needs Chromium"]
fn a_scorer_that_is_typed_and_not_yet_saved_outlasts_the_next_goal() {
    let sandbox = in_play();
    let site = Site::of(&sandbox);
    let phone = Browser::at(&format!("{}{MATCH}", site.url), 360);
    phone.tap("#goal-home");
    phone.click(".event summary");
    phone.evaluate("document.querySelector('.event [name=player]').value = 'Beth'");
    phone.tap("#goal-away");
    let typed = "[...document.querySelectorAll('.event [name=player]')].map((box) => box.value)";
    assert_eq!(phone.evaluate(typed), json!(["", "Beth"]));
}
