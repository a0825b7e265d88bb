//! The reports and what-ifs on the World Cups.

use std::path::Path;

use crate::measure::{Job, side_by_side};
use crate::{QUICK_RUNS, SLOW_RUNS, flat_import, inputs, queries, report, text, tracker};

pub fn world_cups(data: &Path, work: &Path) {
    let [ours, both, all, flat] =
        ["wc.db", "both.db", "everything.db", "wc-flat.db"].map(|name| work.join(name));
    Job::tracker(&ours, ["import", "worldcups", "--from", text(data)]).run();
    std::fs::copy(&ours, &both).unwrap();
    Job::tracker(&both, ["import", text(&data.join("international-results"))]).run();
    std::fs::copy(&both, &all).unwrap();
    Job::tracker(&all, ["import", "leagues", "--from", text(data)]).run();
    flat_import(&flat, &data.join("fjelstul"), &["matches"]).run();
    let apply = |name: &str, rules: &str| {
        let file = work.join(name);
        std::fs::write(&file, rules).unwrap();
        Job::tracker(&ours, ["rules", "apply", text(&file), "--all"])
    };

    let standings = "report standings -t wc-2022";
    let mut groups = Job::shell(&flat, &[queries::ALL_GROUPS]);
    for (work, mut job) in [
        ("`report standings -t wc-2022`", tracker(&ours, standings)),
        ("the same, with the leagues and internationals stored", tracker(&all, standings)),
        ("`report top-scored-against`", tracker(&ours, "report top-scored-against")),
        ("`rules apply --all`, late goals double", apply("late.json", inputs::LATE_GOALS)),
        ("`rules apply --all`, many rules", apply("many.json", inputs::MANY_RULES)),
    ] {
        let costs = side_by_side([&mut job, &mut groups], QUICK_RUNS);
        report(work, "shell, ranking all groups", costs);
    }
    needs(&ours, data, work);

    let mut lifts = Job::shell(&ours, &[queries::GOALS_SHORT]);
    let costs = side_by_side([&mut tracker(&ours, "report margins"), &mut lifts], 11);
    report("`report margins` of all World Cups", "shell, trying extra goals", costs);
    let mut records = Job::shell(&both, &queries::RECORDS);
    let costs = side_by_side([&mut tracker(&both, "report records"), &mut records], 11);
    report("`report records` with the internationals", "shell, the same lists", costs);

    let odds = |runs: u32| tracker(&both, &format!("{} {runs}", inputs::ODDS_OF_2026));
    let mut played_out = Job::shell(&both, &[queries::GROUPS_PLAYED_OUT]);
    let costs = side_by_side([&mut odds(10_000), &mut played_out], SLOW_RUNS);
    report("`report odds`, fit and 10,000 runs of 2026", "shell, the groups alone", costs);
    let costs = side_by_side([&mut odds(100_000), &mut odds(10_000)], 11);
    report("the same with 100,000 runs", "itself, 10,000", costs);
}

fn needs(world_cups: &Path, data: &Path, work: &Path) {
    for (when, slug, day) in [
        ("2026 before its last matchday", "wc-2026", "2026-06-23"),
        ("2026 before its first", "wc-2026", "2026-06-10"),
        ("1966 before its last, on goal average", "wc-1966", "1966-07-18"),
    ] {
        let mut needs = tracker(world_cups, &format!("report needs -t {slug} --as-of {day}"));
        let mut peer = Job::shell(world_cups, &[queries::places_in_groups(slug, day)]);
        let costs = side_by_side([&mut needs, &mut peer], 21);
        report(&format!("`report needs`, {when}"), "shell, trying every result", costs);
    }
    let (league, day) = (work.join("league.db"), "2009-12-31");
    Job::tracker(&league, ["import", text(&data.join("leagues/E0_2009-10.csv"))]).run();
    let mut needs = tracker(&league, &format!("report needs --as-of {day}"));
    let mut peer = Job::shell(&league, &[queries::places_in_league(day)]);
    let costs = side_by_side([&mut needs, &mut peer], 21);
    report("`report needs`, 20 teams in mid-season", "shell, bounds on points", costs);
}
