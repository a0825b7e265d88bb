//! `tracker serve`, over HTTP and in a real browser.

mod browser;
mod http;
mod reports;
#[path = "../support/mod.rs"]
mod support;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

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

struct Site {
    url: String,
    _server: Running,
}

impl Site {
    fn of(sandbox: &Sandbox) -> Self {
        let (_server, url) =
            Running::until(&mut sandbox.command("serve --port 0"), |line| Some(line.into()));
        assert!(url.starts_with("http://127.0.0.1:"), "{url}");
        Self { url, _server }
    }
}

/// A client that takes any status as an answer, and uses no proxy.
fn agent() -> ureq::Agent {
    ureq::Agent::config_builder().http_status_as_error(false).proxy(None).build().new_agent()
}

type Answer = (u16, String);

fn answer(response: Result<ureq::http::Response<ureq::Body>, ureq::Error>) -> Answer {
    let mut response = response.unwrap();
    (response.status().as_u16(), response.body_mut().read_to_string().unwrap())
}

impl Site {
    fn get(&self, path: &str) -> Answer {
        answer(agent().get(format!("{}{path}", self.url)).call())
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path).1).unwrap()
    }

    fn post(&self, path: &str, form: &[(&str, &str)]) -> Answer {
        answer(agent().post(format!("{}{path}", self.url)).send_form(form.iter().copied()))
    }
}
