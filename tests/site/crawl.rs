//! Following the site's links, as a reader who clicks on everything would.

use std::collections::{HashMap, HashSet, VecDeque};

use crate::client::{agent, between};
use crate::reading::{with_data_sets, words};
use crate::support::{Sandbox, cases};
use crate::{Site, cup};

const MOST_BYTES: usize = 300_000;
/// What the parsers of Rust and of the command line say, which no reader should see.
const PARSERS_WORDS: [&str; 6] =
    ["invalid digit", "is not in ", "non-zero type", "..=", "cannot parse", "unexpected argument"];

/// What an address has in common with those of other teams, matches and tournaments.
fn kind_of(address: &str) -> String {
    let (path, query) = address.split_once('?').unwrap_or((address, ""));
    let mut parts: Vec<&str> = path.split('/').collect();
    match parts.as_mut_slice() {
        ["", "tournaments" | "festivals" | "competitions" | "matches", which, ..] => *which = "*",
        // Another test asks for every report as JSON, and a form is the same whatever fills it in.
        ["", "api", ..] => return "/api".into(),
        ["", "reports", _, "table.csv"] => return "table.csv".into(),
        ["", "changes", _] => return path.into(),
        _ => {}
    }
    let names = query.split('&').filter_map(|pair| pair.split('=').next());
    format!("{}?{}", parts.join("/"), names.collect::<Vec<_>>().join("&"))
}

/// `as_of` or `--win`: a parameter or a flag, where a label belongs.
fn is_raw(word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric() && c != '-');
    let is_lower = |part: &str| !part.is_empty() && part.bytes().all(|c| c.is_ascii_lowercase());
    word.strip_prefix("--").is_some_and(is_lower)
        || word.contains('_') && word.split('_').all(is_lower)
}

fn faults_of(page: &str) -> Vec<String> {
    let text = words(&page.replace('<', " <"));
    let raw = text.split(' ').filter(|word| is_raw(word));
    let parsed = PARSERS_WORDS.into_iter().filter(|phrase| text.contains(phrase));
    let size = (page.len() > MOST_BYTES).then(|| format!("{} bytes", page.len()));
    raw.chain(parsed).map(String::from).chain(size).take(3).collect()
}

/// Visits each of `starts`, and then so many addresses of each kind, chosen at random from each
/// page. Returns how many kinds there are.
pub fn crawl(site: &Site, starts: &[String], of_each_kind: u32) -> usize {
    let mut seen: HashSet<String> = starts.iter().cloned().collect();
    let mut waiting: VecDeque<(String, String)> =
        starts.iter().map(|start| (start.clone(), String::new())).collect();
    let (mut kinds, mut faults) = (HashMap::<String, u32>::new(), Vec::new());
    let mut random = fastrand::Rng::with_seed(1930);
    while let Some((address, source)) = waiting.pop_front() {
        // JSON and CSV are for programs, and have no pages.
        let (status, page) = match address.starts_with("/api/") || address.contains("/table.csv") {
            true => (
                agent().get(format!("{}{address}", site.url)).call().unwrap().status().as_u16(),
                String::new(),
            ),
            false => site.get(&address),
        };
        if status != 200 {
            faults.push(format!("{address}, linked from {source}: {status} {:.200}", words(&page)));
        }
        if !page.starts_with("<!doctype html>") {
            continue;
        }
        faults.extend(faults_of(&page).into_iter().map(|fault| format!("{address}: {fault}")));
        let mut links = between(&page, " href=\"", "\"");
        random.shuffle(&mut links);
        let mut kinds_here = HashMap::<String, u32>::new();
        for link in links {
            let link = link.replace("&amp;", "&");
            let link = match link.split('#').next().unwrap() {
                own if own.starts_with('?') => {
                    format!("{}{own}", address.split('?').next().unwrap())
                }
                own if own.starts_with('/') => own.to_owned(),
                _ => continue,
            };
            let taken = kinds.entry(kind_of(&link)).or_default();
            let taken_here = kinds_here.entry(kind_of(&link)).or_default();
            // One page with many links of a kind must leave some of that kind to the others.
            if *taken < of_each_kind
                && *taken_here < of_each_kind.div_ceil(2)
                && seen.insert(link.clone())
            {
                (*taken, *taken_here) = (*taken + 1, *taken_here + 1);
                waiting.push_back((link, address.clone()));
            }
        }
    }
    println!("{} addresses of {} kinds", seen.len(), kinds.len());
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    kinds.len()
}

#[test]
fn a_fault_on_a_page_is_seen() {
    let page = "<main><p>Give as_of, or --win.</p><p>0 is not in 1..=9</p>";
    assert_eq!(faults_of(page), ["as_of,", "--win.", "is not in "]);
    assert_eq!(faults_of(&" ".repeat(300_001)), ["300001 bytes"]);
}

#[test]
fn no_link_of_a_running_cup_is_broken_for_its_owner_or_its_viewers() {
    let sandbox = cup();
    for line in [
        "match edit 1 --status in-play",
        "goal add --match 1 --team Lions --player Ruiz --minute 3",
        "match finish 2 --score 1-1",
    ] {
        sandbox.ok(line);
    }
    assert!(crawl(&Site::of(&sandbox), &["/".into()], 4) > 80);
    assert!(crawl(&Site::shared(&sandbox, "--names").0, &["/".into()], 4) > 15);
    assert!(crawl(&Site::of(&Sandbox::new()), &["/".into()], 4) > 60);
}

#[test]
#[ignore = "needs the public data"]
fn with_everything_stored_no_link_is_broken_and_no_page_is_large() {
    let sandbox = with_data_sets(&["worldcups", "internationals", "leagues"]);
    let mut all = sandbox.json("tournament list").as_array().unwrap().clone();
    all.sort_by_key(|one| -one["matches"].as_i64().unwrap());
    all.retain(|one| one["edition_of"].is_null());
    let largest = all.iter().take(2).map(|one| one["slug"].as_str().unwrap());
    let pages =
        |slug| ["", "/fixtures", "/standings"].map(|page| format!("/tournaments/{slug}{page}"));
    let mut starts: Vec<String> =
        largest.chain(["wc-2026", "eng-1-2011-12"]).flat_map(pages).collect();
    starts.extend(["/", "/team?name=England", "/what-if?t=*&rules=two-points"].map(String::from));
    assert!(crawl(&Site::of(&sandbox), &starts, cases(1)) > 100);
}
