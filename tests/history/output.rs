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

#[test]
fn csv_for_excel_has_a_byte_order_mark_and_imports_again() {
    let sandbox = Sandbox::after(&["tournament add cup", "match add Málaga Köln --score 2-1"]);
    let plain = sandbox.ok("match list --format csv").stdout;
    let marked = sandbox.ok("match list --format csv --bom").stdout;
    assert!(plain.starts_with("id,"));
    assert_eq!(marked, format!("\u{feff}{plain}"));
    assert_eq!(sandbox.run("match list --bom").code, Some(2));

    let copy = Sandbox::new();
    copy.write("saved.csv", marked);
    copy.ok("import saved.csv");
    assert!(copy.ok("match list --format csv").stdout.contains("1,cup,,Málaga,Köln,2,1"));
}

#[test]
fn csv_columns_that_are_new_come_after_the_released_ones() {
    let tournament = "slug,name,matches,goals,competition,year,rules,imported,partial";
    let game = "id,tournament,date,home,away,home_goals,away_goals,status,stage,group,kind,\
                extra_time,shootout,winner,round,leg,kick_off,pitch,neutral,home_slot,away_slot,\
                decision,forfeit";
    let shown = "advance,best_next,rules_in_words,teams,stages,deductions,lots,fixtures,champion,\
                 titles,category,match_minutes,ban_after,zone,withdrawals,pitches";
    let summary = "tournaments,added,filled_in,updated,unchanged,removed,removed_matches,\
                   overwritten,conflicts,credits,dry_run,shapes";
    let sandbox = Sandbox::after(&["tournament add cup", "match add Lions Bears"]);
    for (command, released, new) in [
        ("tournament list", tournament.into(), "edition_of"),
        ("tournament show cup", format!("{tournament},{shown}"), "edition_of"),
        ("match list", game.into(), "friendly"),
        ("match remove 1 --yes", format!("{game},fans_changed"), "friendly"),
        ("tournament remove cup --yes", format!("{tournament},fans_changed"), "edition_of"),
        ("import samples", summary.into(), "kept"),
    ] {
        let csv = sandbox.ok(&format!("{command} --format csv")).stdout;
        assert!(csv.starts_with(&format!("{released},{new},")), "{command}: {csv}");
    }
}
