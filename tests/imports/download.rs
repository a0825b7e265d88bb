//! The downloads, from a folder and from a mirror on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde_json::{Value, json};

use crate::support::{Sandbox, brief, data};
use crate::{assert_changed_nothing, public};

struct Mirror {
    command: String,
    requests: Arc<AtomicUsize>,
}

impl Mirror {
    /// Answers each request with the bytes that `respond` makes of its path, then hangs up.
    fn start(respond: impl Fn(&str) -> Vec<u8> + Send + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let command = format!("import worldcups --from http://{}/", listener.local_addr().unwrap());
        let requests = Arc::new(AtomicUsize::new(0));
        let counter = Arc::clone(&requests);
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                counter.fetch_add(1, Ordering::SeqCst);
                let path = head[0].split(' ').nth(1).unwrap().trim_start_matches('/');
                // The client may hang up first on a body that is too long.
                let _ = stream.write_all(&respond(path));
            }
        });
        Self { command, requests }
    }

    fn requests(&self) -> usize {
        self.requests.load(Ordering::SeqCst)
    }
}

fn response(status: &str, body: &[u8]) -> Vec<u8> {
    let length = body.len();
    let head =
        format!("HTTP/1.1 {status}\r\nContent-Length: {length}\r\nConnection: close\r\n\r\n");
    [head.as_bytes(), body].concat()
}

fn genuine(path: &str) -> Vec<u8> {
    response("200 OK", &std::fs::read(data(path)).unwrap())
}

fn cut(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() / 2);
    bytes
}

fn cached(sandbox: &Sandbox) -> Vec<String> {
    let files = std::fs::read_dir(sandbox.path("cache/fjelstul")).into_iter().flatten();
    files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect()
}

#[track_caller]
fn assert_fails_cleanly(command: &str, cause: &str) {
    let sandbox = Sandbox::after(&["import samples"]);
    let before = sandbox.json("goal list");
    sandbox.refused(command, &[cause, "fjelstul/matches.csv", "--from DIR"]);
    assert_eq!(sandbox.json("goal list"), before);
    assert_eq!(cached(&sandbox), [""; 0]);
    sandbox.ok("check");
}

#[test]
fn a_wrong_checksum_keeps_nothing() {
    for size in [0, 100, 1_000_000] {
        let mirror = Mirror::start(move |_| response("200 OK", &vec![b'x'; size]));
        assert_fails_cleanly(&mirror.command, "checksum");
    }
}

#[test]
fn a_cut_connection_keeps_nothing() {
    let mirror = Mirror::start(|_| cut(response("200 OK", &[b'x'; 100_000])));
    assert_fails_cleanly(&mirror.command, "cannot download");
}

#[test]
fn a_file_missing_from_the_mirror_is_named() {
    assert_fails_cleanly(&Mirror::start(|_| response("404 Not Found", b"")).command, "404");
}

#[test]
fn with_no_server_it_says_what_to_download() {
    // The near end of a connection holds a port on which nothing listens or can start to.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let holder = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
    let command = format!("import worldcups --from http://{}", holder.local_addr().unwrap());
    assert_fails_cleanly(&command, "cannot download");
}

#[test]
fn a_folder_is_checked_too() {
    let sandbox = Sandbox::new();
    sandbox.write("copy/fjelstul/matches.csv", "key_id\n");
    sandbox.refused("import worldcups --from copy", &["matches.csv", "checksum"]);
    sandbox.refused("import worldcups --from absent", &["matches.csv", "--from DIR"]);
    assert!(!sandbox.db().exists());
}

#[test]
#[ignore = "needs the public data"]
fn a_mirror_gives_what_a_folder_does_and_the_cache_mends_itself() {
    let local = Sandbox::new();
    let run = local.ok(&format!("import worldcups --from {}", public("")));
    assert!((run.stdout + &run.stderr).contains("Joshua C. Fjelstul"));
    let expected = local.json("tournament list");
    assert_eq!(expected.as_array().unwrap().len(), 31);

    let sandbox = Sandbox::new();
    let failing = Mirror::start(|path| match path {
        "fjelstul/goals.csv" => cut(genuine(path)),
        _ => genuine(path),
    });
    sandbox.refused(&failing.command, &["goals.csv"]);
    assert_eq!(cached(&sandbox), ["matches.csv"]);
    assert!(!sandbox.db().exists());

    let mirror = Mirror::start(genuine);
    sandbox.ok(&mirror.command);
    assert_eq!(mirror.requests(), 5);
    assert_eq!(sandbox.json("tournament list"), expected);

    sandbox.write("cache/fjelstul/goals.csv", "damaged");
    assert_changed_nothing(&sandbox.json(&mirror.command));
    assert_eq!(mirror.requests(), 6);
}

#[test]
#[ignore = "needs the public data"]
fn the_2026_tables_put_the_real_32_teams_through() {
    let sandbox = Sandbox::after(&[&format!("import worldcups --from {} -t 2026", public(""))]);
    assert_eq!(brief(&sandbox.json("tournament list"), &["slug", "matches"]), "wc-2026 104");
    let standings = sandbox.json("report standings");
    let tables = standings["tables"].as_array().unwrap();
    let rows = tables.iter().flat_map(|table| table["rows"].as_array().unwrap());
    let through: Vec<_> = rows.filter(|row| row["advances"] == true).collect();
    let sorted = |teams: Vec<&serde_json::Value>| {
        let mut names: Vec<_> = teams.iter().map(|team| team.as_str().unwrap()).collect();
        names.sort_unstable();
        names.join(", ")
    };

    let matches = sandbox.json("match list");
    let played = matches.as_array().unwrap().iter().filter(|game| game["stage"] == "round of 32");
    assert_eq!(through.len(), 32);
    assert_eq!(
        sorted(through.iter().map(|row| &row["team"]).collect()),
        sorted(played.flat_map(|game| [&game["home"], &game["away"]]).collect())
    );
    let thirds = through.iter().filter(|row| row["position"] == 3);
    assert_eq!(
        sorted(thirds.map(|row| &row["team"]).collect()),
        "Algeria, Bosnia and Herzegovina, DR Congo, Ecuador, Ghana, Paraguay, Senegal, Sweden"
    );
}

#[test]
fn a_socks_proxy_is_never_bypassed_and_an_unknown_one_is_refused() {
    let (mirror, proxy) = (
        Mirror::start(|_| response("404 Not Found", b"")),
        TcpListener::bind("127.0.0.1:0").unwrap(),
    );
    let address = proxy.local_addr().unwrap();
    let greeting = std::thread::spawn(move || {
        BufReader::new(proxy.accept().unwrap().0).fill_buf().unwrap()[0]
    });
    for scheme in ["socks5", "carrier-pigeon"] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&mirror.command);
        for name in ["NO_PROXY", "ALL_PROXY", "HTTPS_PROXY", "HTTP_PROXY"] {
            command.env_remove(name).env_remove(name.to_lowercase());
        }
        let run =
            crate::support::Run::of(command.env("ALL_PROXY", format!("{scheme}://{address}")));
        assert_eq!((run.code, mirror.requests()), (Some(1), 0), "{run:#?}");
    }
    assert_eq!(greeting.join().unwrap(), 5);
}

#[test]
#[ignore = "needs the public data"]
fn the_internationals_come_from_a_mirror() {
    let mirror = Mirror::start(genuine);
    let command = mirror.command.replace("worldcups", "internationals -t uefa-euro-2020");
    assert_eq!(
        (Sandbox::new().json(&command)["added"]["matches"].clone(), mirror.requests()),
        (json!(51), 3)
    );
}

/// An invented group of three in StatsBomb's form, with no group named.
fn shots_file(path: &str) -> Value {
    let team = |name: &str| json!({"home_team_name": format!("{name} Women's")});
    let game = |id: u8, home, away| {
        json!({
            "match_id": id, "match_date": format!("2023-07-2{id}"), "home_score": 1, "away_score": 0,
            "competition": {"competition_id": 72, "competition_name": "Women's World Cup"}, "season": {"season_name": "2023"},
            "competition_stage": {"name": "Group Stage"}, "home_team": team(home), "away_team": team(away),
        })
    };
    let scorers = if path.ends_with("3.json") { "Fiji Women's" } else { "Spain Women's" };
    let action = |kind: u8, outcome: u8| json!({"period": 1, "minute": 9, "type": {"id": kind}, "team": {"name": scorers}, "location": [90, 40], "shot": {"outcome": {"id": outcome}}, "unused": "x".repeat(900)});
    match path {
        "data/matches/72/107.json" => {
            json!([game(1, "Spain", "Fiji"), game(2, "Spain", "Togo"), game(3, "Fiji", "Togo")])
        }
        _ => json!([action(30, 0), action(30, 0), action(16, 97)]),
    }
}

#[test]
fn shots_are_asked_about_resumed_and_cached_cut_down() {
    let is_down = Arc::new(std::sync::atomic::AtomicBool::new(true));
    let down = Arc::clone(&is_down);
    let mirror = Mirror::start(move |path| match path {
        "data/events/3.json" if down.load(Ordering::SeqCst) => response("404 Not Found", b""),
        _ => response("200 OK", shots_file(path).to_string().as_bytes()),
    });
    let (sandbox, command) = (Sandbox::new(), mirror.command.replace("worldcups", "shots -t 2023"));
    sandbox.refused(&command, &["forbid passing the data on", "--yes"]);
    sandbox.refused(&command.replace("-t 2023", "-t 1950"), &["wc-2018"]);
    assert_eq!(mirror.requests(), 0);

    sandbox.refused(&format!("{command} --yes"), &["events/3.json", "404"]);
    assert!(!sandbox.db().exists());
    is_down.store(false, Ordering::SeqCst);
    sandbox.ok(&format!("{command} --yes"));
    assert_eq!(mirror.requests(), 5);
    assert_eq!(
        brief(&sandbox.json("match list -t wwc-2023"), &["group"]),
        "Group C, Group C, Group C"
    );
    assert_eq!(brief(&sandbox.json("goal list --match 1"), &["zone"]), "outside_box");

    let cache =
        std::fs::read_dir(sandbox.path("cache/statsbomb")).unwrap().next().unwrap().unwrap().path();
    assert!(std::fs::metadata(cache.join("wwc-2023/events/1.json")).unwrap().len() < 900);
    assert_changed_nothing(&sandbox.json(&format!("{command} --yes")));
    assert_eq!(mirror.requests(), 5);
}
