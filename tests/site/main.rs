//! `tracker serve`, over HTTP and in a real browser.

mod browser;
mod calendars;
mod chromium;
mod client;
mod crawl;
mod data;
mod draws;
mod festival;
mod forms;
mod http;
mod layout;
mod organising;
mod publish;
mod reading;
mod reports;
mod scoring;
mod server;
mod setting_up;
mod sharing;
#[path = "../support/mod.rs"]
mod support;
mod what_if;
mod writes;

use std::io::{BufRead, BufReader};
use std::ops::Deref;
use std::process::{Child, Command, Stdio};

use client::Client;
use serde_json::Value;
use support::Sandbox;

/// A child process that ends with the test.
struct Running(Child);

impl Running {
    /// Starts it, and waits for the first line of its output from which `find` takes something.
    fn until(command: &mut Command, find: impl Fn(&str) -> Option<String>) -> (Self, String) {
        let mut running =
            Self(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap());
        let mut lines = BufReader::new(running.0.stdout.take().unwrap()).lines();
        let found = lines.find_map(|line| find(&line.unwrap())).expect("it ended too soon");
        std::thread::spawn(move || lines.count());
        (running, found)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A server, and a client of it that holds no secret.
struct Site {
    client: Client,
    _server: Running,
}

impl Deref for Site {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

impl Site {
    fn of(sandbox: &Sandbox) -> Self {
        let (_server, url) =
            Running::until(&mut sandbox.command("serve --port 0"), |line| Some(line.into()));
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        Self { client: Client::at(&url), _server }
    }

    /// Shares `cup` on loopback. The second is the organiser's link.
    fn shared(sandbox: &Sandbox, flags: &str) -> (Self, String) {
        Self::sharing(sandbox, "cup", flags)
    }

    /// The same for any tournament or festival.
    fn sharing(sandbox: &Sandbox, slug: &str, flags: &str) -> (Self, String) {
        let line = format!("serve --share {slug} --listen 127.0.0.1:0 --json {flags}");
        let printed = std::cell::RefCell::new(String::new());
        let (_server, json) = Running::until(&mut sandbox.command(&line), |line| {
            printed.borrow_mut().push_str(line);
            line.ends_with('}').then(|| printed.take())
        });
        let json: Value = serde_json::from_str(&json).unwrap();
        let text = |key: &str| json[key].as_str().unwrap().to_owned();
        (Self { client: Client::at(&text("url")), _server }, text("organiser_url"))
    }
}

/// Two groups of three on two pitches, and a final. Match 1, of Lions and Bears, is on pitch 1, and
/// match 2 is not.
fn cup() -> Sandbox {
    cup_with("Lions", "Bears")
}

fn cup_with(home: &str, away: &str) -> Sandbox {
    let teams = format!("Owls,Foxes,Hares,{away},{home},Stags");
    let sandbox = Sandbox::after(&[
        "tournament add cup --name 'Summer Cup'",
        &format!("tournament draw cup --teams {teams} --groups 2 --advance 1"),
        "tournament plan cup --start 2031-06-14T09:00 --pitches 2 --halves 2x10",
    ]);
    let pitch = |id| sandbox.json(&format!("match show {id}"))["pitch"].clone();
    assert_eq!([pitch(1), pitch(2)], ["1", "2"]);
    sandbox
}

/// A match's status and score, as `finished 2 1`.
fn state(sandbox: &Sandbox, id: u32) -> String {
    let game = sandbox.json(&format!("match show {id}"));
    support::brief(&Value::Array(vec![game]), &["status", "home_goals", "away_goals"])
}
