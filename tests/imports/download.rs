//! `import worldcups`, from a folder and from a mirror on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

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
