//! `tracker publish`.

use std::collections::BTreeMap;

use crate::client::between;
use crate::support::Sandbox;
use crate::{Site, cup, cup_with};

const TEAM: &str = "<script>alert(1)</script>";

pub fn files(sandbox: &Sandbox, folder: &str) -> BTreeMap<String, String> {
    let read = |entry: std::io::Result<std::fs::DirEntry>| {
        let entry = entry.unwrap();
        (entry.file_name().into_string().unwrap(), std::fs::read_to_string(entry.path()).unwrap())
    };
    std::fs::read_dir(sandbox.path(folder)).unwrap().map(read).collect()
}

fn cup_with_markup() -> Sandbox {
    let sandbox = cup_with(TEAM, "../Ελλάς");
    for line in [
        "match edit 1 --status in-play",
        &format!("goal add --match 1 --team {TEAM} --player Okafor --minute 3"),
        "match finish 1",
        &format!("fan add Ana --team {TEAM}"),
    ] {
        sandbox.ok(line);
    }
    sandbox
}

#[test]
fn every_link_leads_to_a_file_beside_it_and_every_file_is_linked() {
    let sandbox = cup_with_markup();
    sandbox.ok("publish out -t cup");
    let files = files(&sandbox, "out");
    assert_all_linked(&files);
    let count = |start: &str| {
        files.keys().filter(|name| name.starts_with(start) && name.ends_with(".ics")).count()
    };
    assert_eq!([count("team-"), count("pitch-")], [6, 2]);
}

/// Every link leads to one of the files, and some link leads to each of them.
#[track_caller]
pub fn assert_all_linked(files: &BTreeMap<String, String>) {
    let mut linked = vec![".tracker-files.json".to_owned()];
    for (name, page) in files.iter().filter(|(name, _)| name.ends_with(".html")) {
        for link in [between(page, " href=\"", "\""), between(page, " src=\"", "\"")].concat() {
            let (file, anchor) = link.split_once('#').unwrap_or((&link, "main"));
            let target = files.get(if file.is_empty() { name.as_str() } else { file });
            let target = target.unwrap_or_else(|| panic!("{name} links to {link}"));
            assert!(
                !link.contains('#') || target.contains(&format!("id=\"{anchor}\"")),
                "{name}: {link}"
            );
            linked.push(file.into());
        }
        assert!(page.contains("Made with tracker on") && !page.contains("<form"), "{name}");
    }
    assert!(files.keys().all(|name| linked.contains(name)), "{:?}", files.keys());
}

#[test]
fn markup_in_a_name_is_text_in_every_page_chart_and_calendar() {
    let sandbox = cup_with_markup();
    sandbox.ok("publish out -t cup --names");
    let files = files(&sandbox, "out");
    assert!(files["index.html"].contains("&#60;script&#62;alert(1)"));
    for (name, text) in &files {
        assert!(name.ends_with(".ics") || !text.contains("<script"), "{name}");
    }
    let calendar = ical::IcalParser::new(files["fixtures.ics"].as_bytes()).next().unwrap().unwrap();
    let properties: Vec<_> = calendar.events.iter().flat_map(|event| &event.properties).collect();
    let named = properties
        .iter()
        .filter(|property| property.value.as_ref().is_some_and(|text| text.contains(TEAM)));
    assert_eq!(named.map(|property| &property.name).collect::<Vec<_>>(), ["SUMMARY"; 2]);

    let site = Site::of(&sandbox);
    let opponent = sandbox.json("match show 1")["away"].as_str().unwrap().to_owned();
    let team = |name| format!("/team?{}", serde_urlencoded::to_string([("name", name)]).unwrap());
    let charts = [
        site.get(&team(TEAM)).1,
        site.get("/tournaments/cup/timeline?by=round&group=A").1,
        sandbox.ok("report timeline -t cup --by round --group A --format html").stdout,
    ];
    for page in charts {
        assert!(
            page.contains("<svg") && page.contains(&opponent) && !page.contains("<script>"),
            "{page}"
        );
        for saved in between(&page, "href=\"data:image/svg+xml;charset=utf-8,", "\"") {
            assert!(saved.contains("alert") && !saved.contains("%3Cscript"), "{saved}");
        }
    }
}

#[test]
fn names_are_published_only_when_asked_for_and_rules_say_what_they_change() {
    let sandbox = cup_with_markup();
    for (flags, is_shown) in [("--names", true), ("", false)] {
        sandbox.ok(&format!("publish out -t cup {flags}"));
        assert_eq!(files(&sandbox, "out").values().any(|text| text.contains("Okafor")), is_shown);
    }
    sandbox.ok("import samples");
    sandbox.ok("publish long -t 2022 --rules long-range-double");
    assert!(files(&sandbox, "long")["index.html"].contains("Mexico would have gone through"));
}

#[test]
fn it_removes_and_replaces_only_what_it_wrote() {
    let sandbox = cup();
    sandbox.write("out/notes.txt", "mine");
    sandbox.ok("publish out -t cup");
    sandbox.write("out/team-bears.html", "edited");
    sandbox.ok("tournament draw cup --teams Tigers,Owls,Foxes,Hares,Stags --replace");
    sandbox.ok("tournament plan cup --start 2031-06-14T09:00 --pitches 2");
    assert_eq!(sandbox.json("publish out -t cup")["removed"], 3);
    let after = files(&sandbox, "out");
    assert!(after.contains_key("team-tigers.html") && !after.contains_key("team-lions.html"));
    assert_eq!([&after["notes.txt"], &after["team-bears.html"]], ["mine", "edited"]);

    sandbox.write("home/index.html", "mine");
    sandbox.refused("publish home -t cup", &["index.html", "nothing was written"]);
    assert_eq!(files(&sandbox, "home").into_values().collect::<Vec<_>>(), ["mine"]);
}
