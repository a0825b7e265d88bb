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
    accept(&site, &preview);
    assert_eq!(brief(&sandbox.json("tournament list"), &["slug", "matches"]), "spring 2");
}

/// Presses the preview's button.
fn accept(site: &Site, preview: &str) {
    let id = between(preview, "name=\"upload\" value=\"", "\"").remove(0);
    assert_eq!(site.send(&Form::on(preview, "/data/import").with(&[("upload", &id)])).0, 200);
}

/// Changes the preview's choices, and asks what that would do.
fn choose(site: &Site, preview: &str, choices: &[(&str, &str)]) -> Answer {
    let form = Form::on(preview.split_once("id=\"choices\"").unwrap().1, "/data/import");
    site.send(&form.with(choices).with(&[("preview", "yes")]))
}

#[test]
fn a_second_download_corrects_the_first_and_an_unrelated_file_of_its_name_does_not() {
    let sandbox = Sandbox::new();
    let site = Site::of(&sandbox);
    let sheet = |score| format!("home,away,score\nLions,Bears,2-1\nOwls,Lions,{score}");
    accept(&site, &upload(&site, "results.csv", &sheet("0-0")).1);
    let preview = upload(&site, "results (1).csv", &sheet("0-3")).1;
    let changes = between(&preview, "id=\"changed-scores\"", "</table>").remove(0);
    assert_eq!(between(&changes, "<td>", "</td>"), ["Owls 0-0 Lions", "Owls 0-3 Lions"]);
    accept(&site, &preview);
    accept(&site, &upload(&site, "results.csv", "home,away,score\nVoles,Stoats,1-0").1);
    assert_eq!(
        brief(&sandbox.json("tournament list"), &["slug", "goals"]),
        "results 6, results-2 1"
    );
}

#[test]
fn the_preview_takes_another_destination_and_other_meanings_for_the_columns() {
    let sandbox = Sandbox::after(&["tournament add spring"]);
    let site = Site::of(&sandbox);
    let (_, refusal) = upload(&site, "tulokset.csv", "Koti,Vieras,Tulos\nLions,Bears,2-1");
    assert!(
        refusal.contains("Say how to read this file") && !refusal.contains("Import it"),
        "{refusal}"
    );
    let columns =
        [("column1", "home=Koti"), ("column2", "away=Vieras"), ("column3", "score=Tulos")];
    let (status, preview) =
        choose(&site, &refusal, &[&columns[..], &[("tournament", "spring")]].concat());
    assert!(status == 200 && preview.contains("Import into spring"), "{preview}");
    accept(&site, &preview);
    assert_eq!(brief(&sandbox.json("tournament list"), &["slug", "goals"]), "spring 3");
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
    assert!(site.get("/").1.contains("href=\"/competitions/wc\""));
    let editions = site.get("/competitions/wc").1;
    assert!(editions.contains("1930 World Cup") && editions.contains(">Uruguay<"), "{editions}");
    assert!(site.get("/search?q=pele").1.contains("Pelé"));
}
