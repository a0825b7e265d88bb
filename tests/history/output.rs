//! Every report's output on the samples, held by a snapshot.

use crate::support::Sandbox;

const SETUP: [&str; 7] = [
    "import samples",
    "tournament add cup",
    "fan add Ana --team Lions --happiness 3",
    "goal add --player Ruiz --team Lions --against Bears --minute 23 --penalty",
    "card add --player Ruiz --against Bears --minute 40",
    "save add --team Bears --against Lions --minute 58",
    "match add Lions Tigers --stage final --date 2026-06-13 --time 09:30",
];

const REPORTS: [&str; 27] = [
    "report standings",
    "report standings -t 1950 --win 3 --explain",
    "report standings -t 2022 --rules long-range-double --as-of 2022-11-26",
    "report goals -t 2022 --team Argentina",
    "report top-scorers -t 2022 --limit 2",
    "report penalty-scorers -t 2022",
    "report top-scored-against -t 2022 --team Argentina",
    "report all-time",
    "report head-to-head Uruguay Brazil",
    "report discipline --players",
    "report bracket -t 2022",
    "report happy-fans --above 1",
    "rules apply second-half-outside-box-double -t 2022",
    "rules apply long-range-double --all",
    "match list",
    "match show 16 --rules two-points",
    "tournament list",
    "tournament show 2022",
    "stage list -t 2022",
    "team list -t 1950",
    "player list --team Lions",
    "goal list --match 16",
    "card list",
    "save list",
    "fan list",
    "fan show Ana",
    "fan relive Ana -t cup",
];

#[test]
fn every_report_prints_what_it_did() {
    let sandbox = Sandbox::after(&SETUP);
    for format in ["table", "csv"] {
        let mut printed = String::new();
        for line in REPORTS {
            let run = sandbox.ok(&format!("{line} --format {format}"));
            printed += &format!("$ tracker {line}\n{}{}\n", run.stdout, run.stderr);
        }
        insta::assert_snapshot!(format, printed);
    }
}
