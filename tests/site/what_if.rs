//! The what-if page's controls.

use crate::Site;
use crate::client::{between, mistakes};
use crate::support::{Sandbox, brief};

#[test]
fn choices_are_worded_and_no_command_is_named() {
    let sandbox = Sandbox::after(&["import samples"]);
    let page = Site::of(&sandbox).get("/what-if?t=wc-2022&factor=2&distance=25").1;
    for part in [">Any time</option>", ">Outside the box</option>", "import a goals table"] {
        assert!(page.contains(part), "{part}");
    }
    assert!(!page.contains('`') && !page.contains("<code>"));
}

#[test]
fn built_rules_are_saved_and_downloaded_as_an_ordinary_rule_file() {
    let sandbox = Sandbox::after(&["import samples"]);
    let site = Site::of(&sandbox);
    let query = "t=wc-2022&factor=2&distance=25&clean_sheet=0&tie1=goal_difference&tie2=goals_for";
    let page = site.get(&format!("/what-if?{query}")).1;
    assert!(
        page.contains("Mexico would have gone through instead of Poland")
            && page.contains("data is missing")
    );
    sandbox.write("rules.json", site.get(&format!("/what-if/rules.json?{query}")).1);
    let form: Vec<_> =
        query.split('&').filter_map(|pair| pair.split_once('=')).chain([("name", "far")]).collect();
    assert!(site.post("/what-if", &form).1.contains("Saved the rules"));
    for rules in ["rules.json", "far"] {
        let groups = &sandbox.json(&format!("rules apply {rules} -t wc-2022"))["groups"];
        assert_eq!(brief(groups, &["now_advance"]), "[\"Mexico\"]", "{rules}");
    }
    assert_eq!(site.get("/what-if?factor=101").0, 400);
}

#[test]
fn an_assumption_is_in_the_headline() {
    let sandbox = Sandbox::after(&["import samples"]);
    let page = Site::of(&sandbox).get("/what-if?t=wc-2022&factor=2&distance=25&assume=yes").1;
    assert!(page.contains("assumes that every unknown") && !page.contains("facts known"));
}

#[test]
fn a_wrong_control_is_told_at_its_box_in_its_labels_words_and_is_not_saved() {
    let sandbox = Sandbox::after(&["import samples"]);
    let site = Site::of(&sandbox);
    for (query, at, label) in [
        ("factor=2&distance=25%2B", "distance", "From (metres): "),
        ("distance=25", "factor", "Counts as: "),
        ("close_loss=1001", "close_loss", "Losing by"),
        ("close_loss=0.5", "close_loss", "Losing by"),
    ] {
        let form = format!("{query}&name=mine");
        let saved = site.post_as("/what-if", "application/x-www-form-urlencoded", form.as_bytes());
        for (status, page) in [site.get(&format!("/what-if?{query}")), saved] {
            let (name, message) = mistakes(&page).remove(0);
            assert!(
                status == 400 && name == at && message.starts_with(label),
                "{query}: {message}"
            );
        }
    }
    sandbox.refused("rules show mine", &["mine"]);
}

#[test]
fn the_controls_show_a_saved_set_and_replace_its_rule() {
    let sandbox = Sandbox::after(&["match add A B --score 1-0"]);
    let site = Site::of(&sandbox);
    let points =
        || brief(&sandbox.json("report standings --rules mine")["tables"][0]["rows"], &["points"]);
    site.post("/what-if", &[("name", "mine"), ("close_loss", "1")]);
    assert_eq!(points(), "3, 1");
    let page = site.get("/what-if?rules=mine").1;
    assert_eq!(between(&page, "name=\"close_loss\" value=\"", "\""), ["1"]);

    let changed = [("rules", "mine"), ("shown", "mine"), ("close_loss", "2")];
    let with = |more: &[(&str, &str)]| site.post("/what-if", &[&changed, more].concat()).0;
    assert_eq!((with(&[("name", "mine")]), points()), (400, "3, 1".into()));
    assert_eq!((with(&[("over", "yes")]), points()), (200, "3, 2".into()));
    assert_eq!((with(&[("remove", "yes"), ("key", "1")]), points()), (409, "3, 2".into()));
    assert_eq!(with(&[("remove", "yes"), ("key", "1"), ("confirm", "yes")]), 200);
    sandbox.refused("rules show mine", &["mine"]);
}

#[test]
fn a_goal_and_a_player_link_to_their_what_ifs() {
    let sandbox = Sandbox::after(&["import samples"]);
    let site = Site::of(&sandbox);
    let follow = |page: &str, words: &str| {
        let page = site.get(page).1;
        let before = page.split_once(words).unwrap_or_else(|| panic!("{page}")).0;
        let address = before.rsplit("href=\"").next().unwrap().trim_end_matches("\">");
        site.get(&address.replace("&amp;", "&").replace("&#38;", "&")).1
    };
    let page = follow("/matches/16", "What if it had not counted?");
    assert!(
        page.contains("goal in the 23rd minute against France")
            && page.contains("Played on from Argentina 0-0 France"),
        "{page}"
    );
    let page = follow("/reports/player?player=Mbappe", "Without these goals");
    assert!(page.contains("Without the goals of Kylian Mbappé"), "{page}");
    assert_eq!(mistakes(&site.get("/what-if?t=wc-2022&allow=France").1)[0].0, "allow");
}

#[test]
fn no_tag_says_that_a_title_is_kept_on_missing_facts() {
    let sandbox = Sandbox::after(&["import samples"]);
    let page = Site::of(&sandbox).get("/what-if?t=wc-1950&rules=long-range-double").1;
    assert!(
        page.contains("cannot be told")
            && !page.contains("Uruguay keep the title")
            && !page.contains("tag up"),
        "{page}"
    );
}

#[test]
fn the_site_has_the_same_pictures_under_names_that_tell_them_apart() {
    let sandbox = Sandbox::after(&["import samples"]);
    let site = Site::of(&sandbox);
    let mut names = std::collections::BTreeSet::new();
    for (page, line) in [
        ("/reports/standings?tournament=wc-2022", "report standings -t 2022"),
        (
            "/reports/standings?tournament=wc-2022&highlight=Mexico",
            "report standings -t 2022 --highlight Mexico",
        ),
        ("/tournaments/wc-2022/bracket", "report bracket -t 2022"),
        (
            "/what-if?t=wc-2022&without_player=Messi",
            "rules apply -t 2022 --without-player Messi --explain",
        ),
    ] {
        let address = between(&site.get(page).1, "class=\"button quiet\" href=\"", "\"")
            .into_iter()
            .find(|link| link.contains("picture.svg"));
        let address = address.unwrap().replace("&#38;", "&");
        assert_eq!(
            site.get(&address).1,
            sandbox.ok(&format!("{line} --format svg")).stdout,
            "{page}"
        );
        let response = crate::client::agent().get(format!("{}{address}", site.url)).call().unwrap();
        let name = response.headers()["content-disposition"].to_str().unwrap().to_owned();
        assert!(name.contains("filename=\"2022-world-cup-") && names.insert(name));
    }
    assert!(!site.get("/reports/goals?all=1").1.contains("picture.svg"));
}
