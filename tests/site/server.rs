//! The server itself: connections, caching, proxies, cookies and budgets.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use ureq::http::Response;

use crate::client::{Client, agent, answer, between};
use crate::{Site, cup, state};

fn get(client: &Client, path: &str, headers: &[(&str, &str)]) -> Response<ureq::Body> {
    let request = agent().get(format!("{}{path}", client.url)).header("cookie", &client.cookie);
    headers
        .iter()
        .fold(request, |request, &(name, value)| request.header(name, value))
        .call()
        .unwrap()
}

fn header(response: &Response<ureq::Body>, name: &str) -> String {
    response.headers()[name].to_str().unwrap().into()
}

fn connect(url: &str) -> TcpStream {
    let stream = TcpStream::connect(&url["http://".len()..]).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
    stream
}

#[test]
#[cfg(unix)]
fn more_idle_connections_than_descriptors_keep_no_scorer_out() {
    let sandbox = cup();
    let serve = sandbox.command("serve --port 0");
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", "ulimit -n 256 && exec \"$@\"", "sh"]);
    limited.arg(serve.get_program()).args(serve.get_args()).current_dir(sandbox.path(""));
    limited.envs(serve.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let (_server, url) = crate::Running::until(&mut limited, |line| Some(line.into()));

    rlimit::increase_nofile_limit(2048).unwrap();
    let _idle: Vec<TcpStream> = (0..1100).map(|_| connect(&url)).collect();
    assert_eq!(Client::at(&url).submit("/live?match=1", "/live/start", &[]).0, 200);
    assert_eq!(state(&sandbox, 1), "in_play 0 0");
}

#[test]
fn idle_and_slow_connections_are_closed() {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    let trials = [
        ("", ""),
        ("GET / HTTP/1.1\r\nhost: loc", ""),
        ("GET /assets/icon.svg HTTP/1.1\r\nhost: localhost\r\n\r\n", "HTTP/1.1 200"),
        (
            "POST /live/start HTTP/1.1\r\nhost: localhost\r\ncontent-length: 99\r\n\r\nmatch=1",
            "HTTP/1.1 408",
        ),
    ];
    let open = trials.map(|(sent, expected)| {
        let mut stream = connect(&site.url);
        stream.write_all(sent.as_bytes()).unwrap();
        (stream, expected)
    });
    for (mut stream, expected) in open {
        let mut reply = String::new();
        stream.read_to_string(&mut reply).expect("the connection stayed open");
        assert!(reply.starts_with(expected), "{reply}");
    }
    assert_eq!(state(&sandbox, 1), "scheduled null null");
}

#[test]
fn a_guests_odds_have_a_budget_and_say_how_many_runs_were_made() {
    let sandbox = cup();
    let (shared, _) = Site::shared(&sandbox, "");
    let runs =
        |site: &Site, asked| site.json(&format!("/api/reports/odds?runs={asked}"))["runs"].clone();
    assert_eq!([runs(&shared, 1_000_000), runs(&shared, 50)], [20_000, 50]);
    assert!(shared.get("/reports/odds?runs=1000000").1.contains("20,000 times"));
    assert_eq!(runs(&Site::of(&sandbox), 20_001), 20_001);
}

#[test]
fn assets_are_cached_for_good_only_at_their_versioned_addresses() {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    let assets = between(&site.get("/").1, "\"/assets/", "\"");
    assert!(assets.len() >= 3);
    for asset in assets {
        let (versioned, name) = (format!("/assets/{asset}"), asset.split_once('?').unwrap().0);
        assert!(header(&get(&site, &versioned, &[]), "cache-control").contains("immutable"));
        for other in [format!("/assets/{name}"), format!("/assets/{name}?v=old")] {
            assert_eq!(header(&get(&site, &other, &[]), "cache-control"), "max-age=60");
            assert_eq!(site.get(&other), site.get(&versioned));
        }
    }
}

#[test]
fn a_poll_is_a_304_only_while_its_page_would_be_the_same() {
    const PAGE: &str = "/tournaments/cup";
    let sandbox = cup();
    let (site, link) = Site::shared(&sandbox, "");
    let poll = |client: &Client, tag: &str| get(client, PAGE, &[("if-none-match", tag)]).status();
    let tag_now = || header(&get(&site, PAGE, &[]), "etag");
    for change in ["match finish 1 --score 1-0", "undo", "redo", "team rename Owls Pumas"] {
        let tag = tag_now();
        assert_eq!(poll(&site, &tag), 304);
        sandbox.ok(change);
        assert_eq!(poll(&site, &tag), 200, "{change}");
    }
    assert_eq!(poll(&Client::joined(&link), &tag_now()), 200);
    assert_eq!(poll(&Site::shared(&sandbox, "--names").0, &tag_now()), 200);

    let own = Site::of(&sandbox);
    assert!(!get(&own, "/data", &[]).headers().contains_key("etag"));
    // A browser that kept a page would send its forms' keys a second time.
    assert_eq!(header(&get(&own, "/live?match=2", &[]), "cache-control"), "no-store");
}

#[test]
fn a_proxy_may_drop_the_port_and_list_several_schemes() {
    const PUBLIC: &str = "https://cup.example:8443";
    let sandbox = cup();
    let (site, link) = Site::shared(&sandbox, "");
    let organiser = Client::joined(&link);
    for (host, origin, from, status) in [
        ("cup.example", "https://other.example:8443", "same-origin", 403),
        ("cup.example:8444", PUBLIC, "same-origin", 403),
        ("cup.example", PUBLIC, "same-site", 403),
        ("cup.example", PUBLIC, "same-origin", 303),
    ] {
        let request = agent().post(format!("{}/live/start", site.url)).header("host", host);
        let request = request.header("origin", origin).header("sec-fetch-site", from);
        let sent = request.header("cookie", &organiser.cookie).send_form([("match", "1")]);
        assert_eq!(answer(sent).0, status, "{host} {origin} {from}");
    }
    let referer = format!("{PUBLIC}/live");
    let proxied =
        [("host", "cup.example"), ("x-forwarded-proto", "https, http"), ("referer", &referer)];
    let joined = get(&site, &link[site.url.len()..], &proxied);
    assert!(header(&joined, "set-cookie").ends_with("; Secure"));
    let page = answer(Ok(get(&organiser, "/links", &proxied))).1;
    assert!(page.contains(&format!("<code>{PUBLIC}</code>")), "{page}");
}

#[test]
fn a_page_ignores_tracking_parameters_and_the_api_does_not() {
    let sandbox = cup();
    let site = Site::of(&sandbox);
    for query in ["fbclid=x", "utm_source=a&utm_medium=b", "gclid=1&gad_source=1"] {
        for page in
            ["/?", "/tournaments/cup?", "/reports/standings?", "/team?name=Lions&", "/what-if?"]
        {
            assert_eq!(site.get(&format!("{page}{query}")).0, 200, "{page}{query}");
        }
        assert_eq!(site.get(&format!("/api/reports/standings?{query}")).0, 400);
    }
    assert_eq!(site.get("/reports/standings?fbclid=x&tournamnet=cup").0, 400);
}

#[test]
fn a_cookie_of_the_last_release_works_until_another_link_replaces_it() {
    let sandbox = cup();
    let (site, link) = Site::shared(&sandbox, "");
    let organiser = Client::joined(&link);
    let [first, second] = ["1", "2"].map(|pitch| organiser.scorers_link("Sam", pitch));
    let cookie = format!("tracker_link={}", first.rsplit('/').next().unwrap());
    let scorer = Client { cookie, ..site.client.clone() };
    assert_eq!(scorer.get("/live?match=1").0, 200);

    let joined = get(&scorer, &second[site.url.len()..], &[]);
    let set: Vec<_> = joined.headers().get_all("set-cookie").iter().collect();
    assert_eq!(set.len(), 2);
    assert_eq!(set[1], "tracker_link=; Path=/; Max-Age=0");
}
