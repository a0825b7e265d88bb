//! Getting data through the site.

use std::time::Duration;

use crate::Site;
use crate::client::{Answer, Form, between, mistakes};
use crate::support::{Sandbox, brief, data};

fn upload(site: &Site, name: &str, content: &str) -> Answer {
    let head = format!("content-disposition: form-data; name=\"files\"; filename=\"{name}\"");
    let body = format!("--edge\r\n{head}\r\n\r\n{content}\r\n--edge--\r\n");
    site.post_as("/data/upload", "multipart/form-data; boundary=edge", body.as_bytes())
}

#[test]
fn an_empty_database_offers_the_samples() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    assert!(site.get("/").1.contains("Load the samples"));
    for path in ["/what-if", "/live", "/fans", "/data", "/new", "/search?q=a", "/api/tournaments"] {
        assert_eq!(site.get(path).0, 200, "{path}");
    }
    assert!(!sandbox.db().exists());
    assert!(site.post("/samples", &[]).1.contains("1950 World Cup"));
}

#[test]
fn an_upload_is_previewed_and_stored_only_once_it_is_accepted() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    let (status, preview) =
        upload(&site, "spring.csv", "home,away,score\nLions,Bears,2-1\nOwls,Lions,0-0");
    assert!(status == 200 && preview.contains("2–1") && !sandbox.db().exists(), "{preview}");
    let id = between(&preview, "name=\"upload\" value=\"", "\"").remove(0);
    assert_eq!(site.send(&Form::on(&preview, "/data/import").with(&[("upload", &id)])).0, 200);
    assert_eq!(brief(&sandbox.json("tournament list"), &["slug", "matches"]), "spring 2");
}

#[test]
fn a_bad_upload_is_refused_at_its_box_with_its_line() {
    let sandbox = Sandbox::new();
    let (status, page) =
        upload(&Site::of(&sandbox), "spring.csv", "home,away,score\nA,B,2-1\nB,A,two");
    let (name, message) = mistakes(&page).remove(0);
    assert!(status == 400 && name == "files" && message.contains("line 3"), "{message}");
    assert!(!sandbox.db().exists());
}

#[test]
#[ignore = "needs the public data"]
fn the_world_cups_come_from_a_full_cache() {
    let sandbox = Sandbox::new();
    let csv = ["matches", "goals", "bookings", "squads"].map(|name| format!("fjelstul/{name}.csv"));
    let json = ["", ".squads"].map(|part| format!("openfootball/2026/worldcup{part}.json"));
    for name in csv.iter().chain(&json) {
        sandbox.write(&format!("cache/{name}"), std::fs::read(data(name)).unwrap());
    }
    let site = Site::of(&sandbox);
    assert_eq!(site.submit("/data", "/data/download", &[("what", "worldcups")]).0, 200);
    let is_done = || {
        std::thread::sleep(Duration::from_millis(200));
        site.get("/data").1.contains("Imported 31 tournaments: added 1,352 matches")
    };
    assert!((0..600).any(|_| is_done()));
    let home = site.get("/").1;
    assert!(home.contains("1930 World Cup") && home.contains(">Uruguay<"), "{home}");
    assert!(site.get("/search?q=pele").1.contains("Pelé"));
}
