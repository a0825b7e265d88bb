//! Headless Chromium, driven through the `chromedriver` on the PATH.

use std::process::Command;
use std::time::Duration;

use serde_json::{Value, json};

use crate::Running;
use crate::client::agent;

pub struct Browser {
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
    pub fn at(url: &str, width: u32) -> Self {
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
        // A click may come before the page that the last one led to.
        browser.post("/timeouts", json!({ "implicit": 20_000 }));
        browser.go(url);
        browser
    }

    pub fn go(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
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

    pub fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    /// Clicks, and waits for the page that follows.
    pub fn press(&self, selector: &str) {
        self.evaluate("window.isOld = true");
        self.click(selector);
        self.waits_for("!window.isOld && document.readyState == 'complete'", &json!(true));
    }

    /// Clicks on the scoring page, and waits for the answer, which must not reload the page.
    #[track_caller]
    pub fn tap(&self, selector: &str) {
        self.evaluate("window.isSamePage = true");
        self.click(selector);
        self.has_saved();
        assert_eq!(self.evaluate("window.isSamePage"), true);
    }

    /// Waits until every tap has been answered.
    #[track_caller]
    pub fn has_saved(&self) {
        self.waits_for("document.getElementById('saving').hidden", &json!(true));
    }

    /// In place of what the box holds.
    pub fn type_in(&self, field: &str, text: &str) {
        let selector = format!("[name={field}]");
        self.act(&selector, "clear", json!({}));
        self.act(&selector, "value", json!({ "text": text }));
    }

    /// A date or a time, whose keystrokes depend on the browser's language.
    pub fn pick(&self, field: &str, value: &str) {
        self.evaluate(&format!("document.querySelector('[name={field}]').value = '{value}'"));
    }

    pub fn resize(&self, width: u32, height: u32) {
        let size =
            json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        let command = json!({ "cmd": "Emulation.setDeviceMetricsOverride", "params": size });
        assert_eq!(self.post("/goog/cdp/execute", command), json!({}));
    }

    /// `light` or `dark`.
    pub fn prefer_colours(&self, scheme: &str) {
        let features = json!({ "features": [{ "name": "prefers-color-scheme", "value": scheme }] });
        let command = json!({ "cmd": "Emulation.setEmulatedMedia", "params": features });
        assert_eq!(self.post("/goog/cdp/execute", command), json!({}));
    }

    pub fn emulate_print(&self) {
        let command =
            json!({ "cmd": "Emulation.setEmulatedMedia", "params": { "media": "print" } });
        assert_eq!(self.post("/goog/cdp/execute", command), json!({}));
    }

    pub fn text_of(&self, selector: &str) -> String {
        self.evaluate(&text_of(selector)).as_str().unwrap_or_else(|| panic!("no {selector}")).into()
    }

    #[track_caller]
    pub fn has_no_sideways_scroll(&self) {
        let excess = self.evaluate("document.documentElement.scrollWidth - innerWidth");
        assert!(excess.as_i64() <= Some(0), "{excess} px at {}", self.evaluate("location.href"));
    }

    pub fn evaluate(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({ "script": format!("return {expression}"), "args": [] }))
    }

    /// Waits until the first element that fits has this text.
    #[track_caller]
    pub fn sees(&self, selector: &str, text: &str) {
        self.waits_for(&text_of(selector), &json!(text));
    }

    #[track_caller]
    pub fn waits_for(&self, expression: &str, value: &Value) {
        for _ in 0..600 {
            if self.evaluate(expression) == *value {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("{expression} is {}, not {value}", self.evaluate(expression));
    }
}

fn text_of(selector: &str) -> String {
    format!("document.querySelector('{selector}')?.textContent.trim()")
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = agent().delete(&self.session).call();
    }
}
