//! Every report that the site lists, by command, by route and as a page.

use serde_json::Value;

use crate::Site;
use crate::client::between;
use crate::support::Sandbox;

/// The reports whose command is not `report NAME`.
const ELSEWHERE: [(&str, &str); 20] = [
    ("competitions", "competition list"),
    ("competition", "competition show"),
    ("what-if", "rules apply"),
    ("rule-sets", "rules list"),
    ("matches", "match list"),
    ("match", "match show"),
    ("tournaments", "tournament list"),
    ("tournament", "tournament show"),
    ("festivals", "festival list"),
    ("festival", "festival show"),
    ("stages", "stage list"),
    ("team-list", "team list"),
    ("player-list", "player list"),
    ("player", "player show"),
    ("goal-list", "goal list"),
    ("card-list", "card list"),
    ("save-list", "save list"),
    ("fans", "fan list"),
    ("fan", "fan show"),
    ("relive", "fan relive"),
];

/// A value for every parameter there is. The switches have `1`.
const VALUES: [(&str, &str); 40] = [
    ("disallow", "Messi 23"),
    ("allow", "France 5 v Argentina"),
    ("without_player", "Mbappe"),
    ("last_day", "1"),
    ("highlight", "Argentina"),
    ("band", "Top"),
    ("from", "2022-11-23"),
    ("to", "2022-12-01"),
    ("among", "Argentina,France"),
    ("per_match", "1"),
    ("tournament", "wc-2022"),
    ("festival", "fete"),
    ("competition", "wc"),
    ("all", "1"),
    ("team", "Argentina"),
    ("against", "France"),
    ("stage", "group stage"),
    ("group", "C"),
    ("status", "in-play"),
    ("rules", "two-points"),
    ("win", "5"),
    ("assume", "yes"),
    ("as_of", "2022-11-26"),
    ("explain", "1"),
    ("players", "1"),
    ("above", "-1"),
    ("limit", "2"),
    ("id", "16"),
    ("match", "16"),
    ("name", "Ana"),
    ("player", "Messi"),
    ("men", "1"),
    ("successors", "1"),
    ("home", "1"),
    ("last", "2"),
    ("by", "round"),
    ("kind", "hat-tricks"),
    ("date", "2022-11-22"),
    ("pitch", "North"),
    ("round", "2"),
];

const SETUP: [&str; 6] = [
    "import samples",
    "fan add Ana --team Argentina --happiness 3",
    "goal add --player Ruiz --team Lions --against Bears --minute 23 --penalty",
    "card add --player Ruiz --against Bears --minute 40",
    "tournament add u9",
    "festival add fete --tournaments u9",
];

fn value_of(parameter: &str) -> &'static str {
    VALUES
        .iter()
        .find(|(name, _)| *name == parameter)
        .unwrap_or_else(|| panic!("no value for {parameter}"))
        .1
}

struct Report {
    name: String,
    command: String,
    help: String,
    parameters: Vec<String>,
}

impl Report {
    fn all(site: &Site, sandbox: &Sandbox) -> Vec<Self> {
        let report = |name: String| {
            let elsewhere = ELSEWHERE.iter().find(|(other, _)| *other == name);
            let command =
                elsewhere.map_or(format!("report {name}"), |(_, command)| (*command).into());
            let form = site.get(&format!("/reports/{name}")).1;
            let parameters = between(form.split("<main").nth(1).unwrap(), " name=\"", "\"");
            let help = sandbox.ok(&format!("{command} --help")).stdout;
            Self { name, command, help, parameters }
        };
        let all: Vec<Self> = between(&site.get("/reports").1, "href=\"/reports/", "\"")
            .into_iter()
            .map(report)
            .collect();
        assert!(all.len() > ELSEWHERE.len());
        all
    }

    fn flag(&self, parameter: &str) -> Option<String> {
        let flag = format!("--{}", parameter.replace('_', "-"));
        self.help.split_whitespace().any(|word| word == flag).then(|| flag + " ")
    }

    fn required(&self) -> Vec<&str> {
        let usage = self.help.lines().find(|line| line.starts_with("Usage:")).unwrap();
        let parameters = self.parameters.iter().map(String::as_str);
        parameters.filter(|name| self.flag(name).is_none_or(|flag| usage.contains(&flag))).collect()
    }

    fn line(&self, parameters: &[&str]) -> String {
        let word = |name: &&str| match (self.flag(name).unwrap_or_default(), value_of(name)) {
            (flag, "1") => flag,
            (flag, value) => format!("{flag}'{value}'"),
        };
        format!("{} {}", self.command, parameters.iter().map(word).collect::<Vec<_>>().join(" "))
    }

    fn path(&self, parameters: &[&str]) -> String {
        let pairs: Vec<_> = parameters.iter().map(|name| (name, value_of(name))).collect();
        format!("/reports/{}?{}", self.name, serde_urlencoded::to_string(pairs).unwrap())
    }
}

#[test]
fn every_report_answers_alike_by_command_and_by_route_and_refuses_what_it_does_not_take() {
    let sandbox = Sandbox::after(&SETUP);
    let site = Site::of(&sandbox);
    for report in Report::all(&site, &sandbox) {
        let mut answered = 0;
        for (extra, _) in VALUES {
            let mut parameters = report.required();
            parameters.extend(Some(extra).filter(|extra| !parameters.contains(extra)));
            let path = report.path(&parameters);
            let (status, body) = site.get(&format!("/api{path}"));
            if !report.parameters.iter().any(|name| name == extra) {
                assert!(status == 400 && body.contains(extra), "{path}: {body}");
                continue;
            }
            let run = sandbox.run(&format!("{} --json", report.line(&parameters)));
            assert_eq!(status == 200, run.code == Some(0), "{path}: {body} {run:#?}");
            if status == 200 {
                assert_eq!(serde_json::from_str::<Value>(&body).unwrap(), run.json(), "{path}");
                answered += 1;
            }
            let (page_status, page) = site.get(&path);
            assert_eq!(page_status, status, "{path}");
            assert!(
                !page.contains('`') && !page.contains(" --"),
                "{path} speaks of commands: {page}"
            );
        }
        if report.parameters.is_empty() {
            assert_eq!(
                site.json(&format!("/api{}", report.path(&[]))),
                sandbox.json(&report.command)
            );
        } else {
            assert!(answered > 0, "{} never answered", report.name);
        }
    }
}

#[test]
fn a_wrong_parameter_is_named_as_it_was_written() {
    let sandbox = Sandbox::after(&["import samples"]);
    let site = Site::of(&sandbox);
    for (path, mention) in [
        ("/tournaments/wc-2022/goals?group=C", "no parameter \"group\""),
        ("/tournaments/wc-2022/matches?limit=1", "no parameter \"limit\""),
        ("/tournaments/wc-2022/fans", "no parameter \"tournament\""),
        ("/tournaments/wc-2022/goals?tournament=1950", "tournament is given twice"),
        ("/tournaments/wc-2022/goals?all=1", "do not go together"),
        ("/reports/standings?win=1001", "win: "),
        ("/reports/standings?as_of=soon", "as_of: "),
        ("/reports/standings?explain=perhaps", "explain: "),
        ("/reports/head-to-head?against=Brazil", "team is missing"),
        ("/reports/head-to-head?team=Brazil", "against is missing"),
    ] {
        let (status, body) = site.get(&format!("/api{path}"));
        let error: Value = serde_json::from_str(&body).unwrap();
        assert!(
            status == 400 && error["error"].as_str().unwrap().contains(mention),
            "{path}: {body}"
        );
        assert!(!body.contains("--"), "{body}");
    }
    for path in [
        "/reports/what-if?win=2",
        "/reports/what-if",
        "/reports/happy-fans",
        "/fans?above=1&team=",
        "/reports/goals?all=0&tournament=1950",
    ] {
        assert_eq!(site.get(&format!("/api{path}")).0, 200, "{path}");
    }
    assert!(
        site.json("/api/reports/head-to-head?team=--help&against=Brazil")["error"]
            .as_str()
            .unwrap()
            .contains("no team")
    );
    for path in ["/api", "/api/", "/api/nothing/here/at/all", "/api/reports/nothing"] {
        assert_eq!(site.get(path).0, 404, "{path}");
        assert!(site.json(path)["error"].is_string(), "{path}");
    }
}

#[test]
fn a_damaged_database_is_the_servers_fault_and_its_path_is_not_told() {
    let sandbox = Sandbox::after(&["import samples"]);
    let site = Site::of(&sandbox);
    let mut bytes = std::fs::read(sandbox.db()).unwrap();
    bytes[4096..].fill(0xff);
    for damaged in [bytes, b"not a database at all".to_vec()] {
        sandbox.write("tracker.db", damaged);
        for path in ["/", "/api/tournaments", "/reports/goals"] {
            let (status, body) = site.get(path);
            assert!(status == 500 && !body.contains("tracker.db"), "{path}: {status} {body}");
        }
    }
}

#[test]
fn the_other_pages_refuse_a_parameter_that_they_would_not_apply() {
    let sandbox = Sandbox::after(&["import samples"]);
    let site = Site::of(&sandbox);
    for page in ["/what-if?", "/team?name=Brazil&", "/tournaments/wc-2022?", "/matches/1?"] {
        assert_eq!(site.get(page).0, 200, "{page}");
        assert_eq!(site.get(&format!("{page}tournament=1950")).0, 400, "{page}");
    }
    assert!(site.json("/api/tournaments/%ff")["error"].is_string());
    assert!(
        site.get("/reports/standings?tournament=2022&stage=final")
            .1
            .contains("bracket?tournament=wc-2022")
    );
    sandbox.refused("goal list --match 16 -t 1950", &["is in wc-2022"]);
}

#[test]
fn a_report_is_downloaded_as_the_csv_that_excel_reads() {
    let sandbox = crate::cup_with("Atlético", "Bears");
    let site = Site::of(&sandbox);
    let link = "/reports/matches/table.csv?tournament=cup";
    assert!(site.get("/tournaments/cup/matches").1.contains(link));
    let (status, file) = site.get(link);
    assert!(status == 200 && file.starts_with('\u{feff}') && file.contains("Atlético"), "{file}");
    assert_eq!(file, sandbox.ok("match list --format csv --bom").stdout);
}
