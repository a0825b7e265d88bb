//! A festival's slug in commands, and a festival as a folder of pages.

use serde_json::json;

use super::{finish, spring};
use crate::Site;
use crate::publish::{assert_all_linked, files};
use crate::support::brief;

#[test]
fn a_festivals_slug_covers_its_tournaments_whose_teams_go_by_their_own_names() {
    let sandbox = spring();
    sandbox.ok("tournament add other --separate-teams");
    sandbox.ok("match add Rovers Wolves -t other");
    assert_eq!(sandbox.json("match list -t spring").as_array().unwrap().len(), 15);
    for report in ["match list", "report standings", "report needs"] {
        let text = sandbox.ok(&format!("{report} -t spring")).stdout;
        assert!(text.contains("Rovers") && !text.contains("Rovers ("), "{text}");
        assert!(text.contains("Spring Festival") && !text.contains("Wolves"), "{text}");
    }
    finish(&sandbox, 1..=12);
    let table = brief(&sandbox.json("report all-time -t spring"), &["team"]);
    assert!(table.contains("Rovers (Under 8)") && table.contains("Rovers (Under 10)"), "{table}");

    sandbox
        .refused("match list -t spring --team Rovers", &["Rovers (Under 8)", "Rovers (Under 12)"]);
    let own = sandbox.json("match list -t spring --team 'Rovers (Under 10)'");
    assert_eq!(own, sandbox.json("match list -t u10 --team Rovers"));
    sandbox.refused("match list -t spring --team Wolves", &["no team"]);
}

#[test]
fn where_one_tournament_is_needed_the_error_names_those_of_the_festival() {
    let sandbox = spring();
    sandbox.write("spring.csv", "home,away,score\nA,B,1-0\n");
    for line in [
        "report odds -t spring",
        "export -t spring",
        "tournament show spring",
        "match add Ants Bees -t spring",
        "stage list -t spring",
    ] {
        sandbox.refused(line, &["spring is a festival", "u8, u10 or u12"]);
    }
    sandbox.refused("match list -t sprng", &["did you mean \"spring\""]);
    sandbox.refused("import spring.csv", &["festival spring"]);
}

#[test]
fn a_festival_is_shown_and_has_one_calendar() {
    let sandbox = spring();
    finish(&sandbox, 1..=6);
    let shown = sandbox.json("festival show spring");
    assert_eq!(
        brief(&shown["age_groups"], &["slug", "teams", "matches"]),
        "u8 4 6, u10 4 0, u12 3 0"
    );
    assert_eq!(
        [&shown["pitches"], &shown["first_kick_off"]],
        [&json!(["1", "2"]), &json!("2031-06-14 09:00")]
    );
    assert_eq!(shown["age_groups"][0]["champion"], sandbox.json("tournament show u8")["champion"]);

    let lines = |line: &str, start: &str| -> Vec<String> {
        let text = sandbox.ok(&format!("export --format ics {line}")).stdout;
        text.lines().filter(|line| line.starts_with(start)).map(Into::into).collect()
    };
    let titles = lines("-t spring", "SUMMARY:");
    assert!(titles.iter().all(|title| title.starts_with("SUMMARY:Under ") && !title.contains('(')));
    let apart = ["u8", "u10", "u12"].map(|slug| lines(&format!("-t {slug}"), "UID:")).concat();
    assert_eq!((apart.len(), lines("-t spring", "UID:")), (15, apart));
    assert_eq!(
        lines("-t spring --team 'Rovers (Under 10)'", "UID:"),
        lines("-t u10 --team Rovers", "UID:")
    );
}

#[test]
fn a_published_festival_has_no_broken_link_and_each_team_has_its_own_page() {
    let sandbox = spring();
    // These slugs are the names of the festival's own files, and of one of another age group.
    for slug in ["index", "u8--team-rovers", "private"] {
        sandbox.ok(&format!("tournament add {slug} --separate-teams"));
        sandbox.ok(&format!("tournament draw {slug} --teams Rovers,Ελλάς --knockout"));
    }
    sandbox.ok("festival edit spring --tournaments u8,u10,u12,index,u8--team-rovers --notice '<b>Rain</b>'");
    finish(&sandbox, 1..=2);
    let written = sandbox.json("publish out -t spring")["files"].clone();
    let files = files(&sandbox, "out");
    assert_eq!(written, files.len() - 1);
    assert_all_linked(&files);
    for (name, page) in files.iter().filter(|(name, _)| name.ends_with(".html")) {
        assert!(page.contains("&#60;b&#62;Rain") && !page.contains("private"), "{name}");
    }
    let rovers = &files["tournament-u10--team-rovers.html"];
    assert!(rovers.contains("Cats") && !rovers.contains("Ants"));
    let programme = &files["programme.html"];
    assert!(
        ["u8", "u10", "u12"]
            .iter()
            .all(|slug| programme.contains(&format!("\"tournament-{slug}--team-rovers.html")))
    );

    let (status, archive) = Site::of(&sandbox).get("/festivals/spring/site.zip");
    assert!(status == 200 && files.keys().skip(1).all(|name| archive.contains(name)));
}
