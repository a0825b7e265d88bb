//! Calendars, and the addresses of published pages.

use std::collections::BTreeSet;

use crate::client::{Client, between};
use crate::support::Sandbox;
use crate::{Running, Site, cup};

fn lines(sandbox: &Sandbox, name: &str) -> Vec<String> {
    between(&sandbox.ok("export --format ics").stdout, &format!("\n{name}:"), "\r")
}

fn uids(sandbox: &Sandbox) -> BTreeSet<String> {
    lines(sandbox, "UID").into_iter().collect()
}

#[test]
fn events_keep_their_ids_through_a_new_draw_and_share_none_with_another_clubs() {
    let sandbox = cup();
    let before = uids(&sandbox);
    assert!(before.len() == 7 && before.is_disjoint(&uids(&cup())));
    sandbox.ok("tournament draw cup --teams A,B,C,D,E,F --groups 2 --advance 1 --replace --yes");
    sandbox.ok("tournament plan cup --start 2031-06-14T09:00");
    assert_eq!(uids(&sandbox), before);

    let events = || lines(&sandbox, "UID").into_iter().zip(lines(&sandbox, "DTSTART"));
    let all: BTreeSet<_> = events().collect();
    sandbox.ok("match remove 10 --yes");
    assert_eq!(events().filter(|event| all.contains(event)).count(), 6);

    let restored = Sandbox::new();
    sandbox.ok(&format!("backup '{}'", restored.db().display()));
    assert_eq!(uids(&restored), uids(&sandbox));
}

#[test]
fn the_zone_box_starts_at_the_servers_and_sets_the_calendars_clock() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("serve --port 0");
    let (_server, url) =
        Running::until(command.env("TZ", "America/Lima"), |line| Some(line.into()));
    let site = Client::at(&url);
    assert_eq!(between(&site.get("/new").1, "name=\"zone\" value=\"", "\""), ["America/Lima"]);
    let typed = [
        ("name", "Cup"),
        ("teams", "Lions\nBears"),
        ("format", "league"),
        ("date", "2031-06-14"),
        ("time", "09:00"),
        ("zone", "America/Lima"),
        ("accept", "yes"),
    ];
    assert_eq!(site.post("/new", &typed).0, 200);
    assert!(site.get("/tournaments/cup/calendar.ics").1.contains("DTSTART:20310614T140000Z"));
    let moved = [("name", "Cup"), ("rules", "standard"), ("zone", "Europe/Madrid")];
    assert_eq!(site.post("/tournaments/cup/manage/settings", &moved).0, 200);
    assert_eq!(lines(&sandbox, "DTSTART"), ["20310614T070000Z"]);
}

#[test]
fn a_sources_offsets_reach_the_calendar_and_outlast_an_export_and_a_delay() {
    let json = r#"{"name": "River Cup 2031", "matches": [
        {"round": "Matchday 1", "date": "2031-06-11", "time": "13:00 UTC-6", "team1": "Lions", "team2": "Bears"},
        {"round": "Matchday 1", "date": "2031-06-11", "time": "20:00 UTC-4", "team1": "Owls", "team2": "Foxes"}]}"#;
    let text = "= River Cup 2031\n\n▪ Matchday 1\nWed Jun 11\n  13:00 UTC-6  Lions v Bears\n  20:00  Owls v Foxes  @ Park (UTC-4)\n";
    for (name, content) in [("cup.json", json), ("cup.txt", text)] {
        let (sandbox, copy) = (Sandbox::new(), Sandbox::new());
        sandbox.write(name, content);
        sandbox.ok(&format!("import {name} -t cup"));
        copy.write("export.json", sandbox.json("export").to_string());
        copy.ok("import export.json");
        for place in [&sandbox, &copy] {
            assert_eq!(lines(place, "DTSTART"), ["20310611T190000Z", "20310612T000000Z"], "{name}");
        }
        sandbox.write(name, content.replace("UTC-6", "UTC-5"));
        sandbox.ok(&format!("import {name} -t cup"));
        sandbox.ok("tournament plan cup --delay 15");
        assert_eq!(lines(&sandbox, "DTSTART")[0], "20310611T181500Z", "{name}");
    }
}

#[test]
fn a_published_address_never_passes_to_another_team() {
    let sandbox = Sandbox::after(&[
        "tournament add cup",
        "match add Львы 'Saint-Étienne B' --date 2031-06-14",
    ]);
    let calendars = |folder: &str| {
        sandbox.ok(&format!("publish {folder} -t cup"));
        let paths =
            std::fs::read_dir(sandbox.path(folder)).unwrap().map(|file| file.unwrap().path());
        let calendars = paths.filter(|path| path.extension().is_some_and(|end| end == "ics"));
        let with_owner = |path: std::path::PathBuf| {
            let owner = between(&std::fs::read_to_string(&path).unwrap(), "X-WR-CALNAME:", "\r");
            (path.file_name().unwrap().to_str().unwrap().to_owned(), owner)
        };
        calendars.map(with_owner).collect::<BTreeSet<_>>()
    };
    let before = calendars("before");
    assert!(before.iter().any(|(file, _)| file == "team-saint-etienne-b.ics"), "{before:?}");
    sandbox.ok("match add Акулы 山西 --date 2031-06-15");
    sandbox.ok("match add 'St. Mary' 'St Mary' --date 2031-06-15 --new");
    let after = calendars("after");
    assert!(after.len() == 7 && after.is_superset(&before), "{after:?}");
    assert!(after.iter().all(|(file, _)| file.is_ascii()));
    assert_eq!(Site::of(&sandbox).get("/tournaments/cup/site.zip").0, 200);
}
