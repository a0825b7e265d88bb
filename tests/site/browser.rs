//! Headless Chromium, driven through the `chromedriver` on the PATH.

use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Sandbox, data};
use crate::{Running, Site, agent};

struct Browser {
    session: String,
    _driver: Running,
}

fn send(url: &str, body: Option<Value>) -> Value {
    let response = match body {
        Some(body) => agent().post(url).content_type("application/json").send(body.to_string()),
        None => agent().get(url).call(),
    };
    let text = response.unwrap().body_mut().read_to_string().unwrap();
    serde_json::from_str::<Value>(&text).unwrap()["value"].take()
}

impl Browser {
    fn at(url: &str, width: u32) -> Self {
        let port = |line: &str| {
            Some(line.split_once("successfully on port ")?.1.trim_end_matches('.').into())
        };
        let (_driver, port) = Running::until(Command::new("chromedriver").arg("--port=0"), port);
        let mut flags = vec![
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
        ];
        flags.extend([
            "--disable-background-networking",
            "--disable-component-update",
            "--no-proxy-server",
        ]);
        // Chromium's sandbox cannot start as root.
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        flags.extend(is_root.then_some("--no-sandbox"));
        let options = json!({ "args": flags, "mobileEmulation": { "deviceMetrics": { "width": width, "height": 800, "mobile": false, "touch": false } } });
        let base = format!("http://127.0.0.1:{port}/session");
        let opened = send(
            &base,
            Some(json!({ "capabilities": { "alwaysMatch": { "goog:chromeOptions": options } } })),
        );
        let id = opened["sessionId"].as_str().unwrap_or_else(|| panic!("{opened}"));
        let browser = Self { session: format!("{base}/{id}"), _driver };
        browser.post("/url", json!({ "url": url }));
        browser
    }

    fn post(&self, path: &str, body: Value) -> Value {
        send(&format!("{}{path}", self.session), Some(body))
    }

    fn act(&self, selector: &str, action: &str, body: Value) {
        let found = self.post("/element", json!({ "using": "css selector", "value": selector }));
        let id = found["element-6066-11e4-a52e-4f735466cecf"]
            .as_str()
            .unwrap_or_else(|| panic!("{found}"));
        assert_eq!(self.post(&format!("/element/{id}/{action}"), body), Value::Null);
    }

    fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    fn type_in(&self, field: &str, text: &str) {
        self.act(&format!("[name={field}]"), "value", json!({ "text": text }));
    }

    fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// Waits until the first element that fits has this text.
    #[track_caller]
    fn sees(&self, selector: &str, text: &str) {
        let read =
            || self.evaluate(&format!("document.querySelector('{selector}')?.textContent.trim()"));
        for _ in 0..300 {
            if read() == text {
                return;
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        panic!("{selector} shows {}, not {text:?}", read());
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = agent().delete(&self.session).call();
    }
}

#[test]
#[ignore = "needs Chromium and the public data"]
fn two_points_a_win_sends_new_zealand_through_in_2010() {
    let sandbox = Sandbox::after(&[&format!("import '{}' -t 2010", data("fjelstul"))]);
    let site = Site::of(&sandbox);
    let browser = Browser::at(&format!("{}/what-if", site.url), 1280);
    browser.sees(".verdict p", "Change a rule, and the tables follow.");
    browser.type_in("win", "2");
    browser.sees("th:has(.tag.up) a", "New Zealand");
    browser.sees("th:has(.tag.down) a", "Slovakia");
    assert_eq!(browser.evaluate("location.search"), "?t=wc-2010&win=2");
}

#[test]
#[ignore = "needs Chromium"]
fn on_a_phone_a_goal_and_its_undoing_move_a_fan() {
    let sandbox = Sandbox::after(&[
        "fan add Ana --team Argentina --follows Messi --happiness 3",
        "match add Argentina France --status in-play",
    ]);
    let site = Site::of(&sandbox);
    let browser = Browser::at(&format!("{}/live", site.url), 360);
    browser.sees("#fans .mood", "3");
    browser.click("[name=team][value=Argentina]");
    browser.type_in("player", "Messi");
    browser.type_in("minute", "23");
    browser.click("#add");
    browser.sees("#score", "1–0");
    browser.sees("#fans .mood", "8");
    assert_eq!(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"), true);
    browser.click(".undo");
    browser.sees("#score", "0–0");
    browser.sees("#fans .mood", "3");
}
