//! Timetables, for one tournament and for a festival.

use std::path::Path;

use crate::measure::side_by_side;
use crate::{report, tracker};

const DAY: &str = "--start 2026-06-13T08:00 --pitches 12 --gap 2 --rest 15";

/// Groups of five, a knockout and a plate.
fn draw(db: &Path, slug: &str, minutes: usize, teams: &[String]) {
    tracker(db, &format!("tournament add {slug} --match-minutes {minutes}")).run();
    let format = format!("--groups {} --advance 2 --third-place --plate", teams.len() / 5);
    tracker(db, &format!("tournament draw {slug} --teams {} {format}", teams.join(","))).run();
}

pub fn plans(work: &Path) {
    let teams: Vec<String> = (1..=200).map(|number| format!("Team{number}")).collect();
    let [mut large, mut small] = [200, 20].map(|size| {
        let db = work.join(format!("cup-{size}.db"));
        draw(&db, "cup", 14, &teams[..size]);
        tracker(&db, &format!("tournament plan cup {DAY}"))
    });
    let costs = side_by_side([&mut large, &mut small], 11);
    report("`tournament plan`, 200 teams on 12 pitches", "a tenth of that", costs);

    let (festival, mut slugs) = (work.join("festival.db"), Vec::new());
    for (age, teams) in (7..17).zip(teams.chunks(20)) {
        let slug = format!("u{age}");
        draw(&festival, &slug, 7 + age / 2 * 2, teams);
        slugs.push(slug);
    }
    tracker(&festival, &format!("festival add day --tournaments {}", slugs.join(","))).run();
    let mut plan = tracker(&festival, &format!("festival plan day {DAY}"));
    let costs = side_by_side([&mut plan, &mut large], 11);
    report("`festival plan`, 200 teams in ten ages", "one tournament of 200", costs);
}
