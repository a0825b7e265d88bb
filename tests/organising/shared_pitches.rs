//! Planning a festival, with the wishes of its organiser.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::support::{Sandbox, brief};

pub const PLAN: &str =
    "festival plan fair --start '2027-06-12 09:00' --pitches 3 --gap 4 --rest 10";

/// Two age groups whose teams have the same names, with matches of 16 and of 20 minutes.
pub fn fair() -> Sandbox {
    let draw = "--teams Reds,Blues,Golds,Greens,Whites,Pinks,Greys,Tans --groups 2 --advance 2";
    Sandbox::after(&[
        "tournament add u8 --match-minutes 16",
        "tournament add u10 --name 'Under 10s' --match-minutes 20",
        &format!("tournament draw u8 {draw}"),
        &format!("tournament draw u10 {draw}"),
        "festival add fair --tournaments u8,u10",
    ])
}

pub fn all_matches(sandbox: &Sandbox) -> Vec<Value> {
    let of = |age| sandbox.json(&format!("match list -t {age}")).as_array().unwrap().clone();
    [of("u8"), of("u10")].concat()
}

/// From kick-off to the final whistle, in minutes into the day.
pub fn span(game: &Value) -> (u32, u32) {
    let (hour, minute) = game["kick_off"].as_str().unwrap().split_once(':').unwrap();
    let start = hour.parse::<u32>().unwrap() * 60 + minute.parse::<u32>().unwrap();
    (start, start + if game["tournament"] == "u8" { 16 } else { 20 })
}

#[track_caller]
pub fn assert_none_shares(all: &[Value], key: &str) {
    for (index, one) in all.iter().enumerate() {
        for other in all[..index].iter().filter(|other| other[key] == one[key]) {
            assert!(
                span(one).1 + 4 <= span(other).0 || span(other).1 + 4 <= span(one).0,
                "{one}\n{other}"
            );
        }
    }
}

fn has_team(game: &Value, age: &str, team: &str) -> bool {
    game["tournament"] == age && (game["home"] == team || game["away"] == team)
}

#[test]
fn a_festival_is_printed_as_a_list_of_matches_with_no_pitch_booked_twice() {
    let fair = fair();
    let mut planned = fair.json(PLAN).as_array().unwrap().clone();
    assert!(planned.is_sorted_by_key(|game| span(game).0));
    planned.sort_by_key(|game| game["id"].as_u64());
    let mut listed = all_matches(&fair);
    listed.sort_by_key(|game| game["id"].as_u64());
    assert_eq!((planned.len(), &planned), (30, &listed));
    assert_none_shares(&listed, "pitch");
    fair.ok("undo");
    assert!(all_matches(&fair).iter().all(|game| game["date"].is_null()));
}

#[test]
fn wishes_hold_for_later_plans_until_they_are_replaced_or_forgotten() {
    let fair = fair();
    let wishes = "--break 10:00-10:30 --not-before 'Under 10s/Reds=11:00' --apart u8/Blues,u10/Blues --only u8=2,3 --referees Ann,Bob,Cy,Di";
    fair.ok(&format!("{PLAN} {wishes}"));
    fair.ok("team rename Reds Crimsons -t u10");
    let again = fair.ok("festival plan fair --start '2027-06-12 09:10'");
    assert!(again.stdout.contains("Late arrivals: u10/Crimsons at 11:00."), "{again:?}");
    let all = all_matches(&fair);
    assert!(all.iter().all(|game| span(game).1 <= 600 || span(game).0 >= 630));
    assert!(all.iter().all(|game| !has_team(game, "u10", "Crimsons") || span(game).0 >= 660));
    assert!(all.iter().all(|game| game["tournament"] == "u10" || game["pitch"] != "1"));
    let coached =
        all.iter().filter(|game| has_team(game, "u8", "Blues") || has_team(game, "u10", "Blues"));
    let mut spans: Vec<_> = coached.map(span).collect();
    spans.sort_unstable();
    assert!(spans.windows(2).all(|pair| pair[0].1 <= pair[1].0));
    assert_none_shares(&all, "referee");
    let mut loads = BTreeMap::<&str, u32>::new();
    all.iter().for_each(|game| *loads.entry(game["referee"].as_str().unwrap()).or_default() += 1);
    assert!(loads.len() == 4 && loads.values().all(|load| (7..=8).contains(load)), "{loads:?}");

    let freed = fair.ok(&format!("{PLAN} --break none --referees none"));
    assert!(freed.stderr.contains("the list of breaks was 10:00-10:30"), "{freed:?}");
    let all = all_matches(&fair);
    assert!(all.iter().any(|game| span(game).0 < 630 && span(game).1 > 600));
    assert!(all.iter().all(|game| game["referee"].is_null()));
}

#[test]
fn a_plan_that_cannot_be_met_names_the_wish_that_stops_it_and_stores_nothing() {
    let fair = fair();
    let before = fair.snapshot();
    for (flags, why) in [
        ("--until 12:00", "takes 5 pitches, not 3"),
        ("--until 15:00 --referees Ann", "the number of referees"),
        ("--until 15:00 --not-before u8/Reds=14:00", "the late arrival"),
        ("--until 15:00 --break 09:30-14:00", "breaks"),
        ("--together --only u8=1", "kick off together"),
        ("--only u8=9", "kept to pitches that this plan does not have"),
        ("--not-before Reds=10:00", "could be u8/Reds or u10/Reds"),
        ("--not-before u9/Reds=10:00", "not one of the tournaments"),
        ("--apart u8/Reds", "two teams or more"),
    ] {
        fair.refused(&format!("{PLAN} {flags}"), &[why]);
        fair.snapshot().assert_same_as(&before, flags);
    }
}

#[test]
fn one_tournament_is_planned_around_its_festival_and_warns_of_any_other() {
    let fair = fair();
    let alone = "--start '2027-06-12 09:00' --pitches 3 --gap 4";
    fair.ok(&format!("tournament plan u8 {alone}"));
    let around = fair.ok(&format!("tournament plan u10 {alone}"));
    assert!(around.stderr.contains("the pitches are also booked by u8"), "{around:?}");
    assert_none_shares(&all_matches(&fair), "pitch");

    fair.ok("festival remove fair");
    let clash = fair.ok(&format!("tournament plan u10 {alone}"));
    assert!(clash.stderr.contains("u8 has already booked the pitch"), "{clash:?}");
    let elsewhere = fair.ok("tournament plan u10 --start '2027-06-12 09:00' --pitches East,West");
    assert!(!elsewhere.stderr.contains("warning"), "{elsewhere:?}");
}

#[test]
fn a_longer_final_keeps_its_length_through_new_halves_a_copy_and_an_export() {
    let cup = crate::drawn(4, "--knockout");
    cup.ok("stage edit final --match-minutes 30");
    let plan = |slug: &str| {
        format!("tournament plan {slug} --start '2027-06-12 09:00' --halves 2x10 --pitches 1")
    };
    cup.refused(&format!("{} --until 10:05", plan("cup")), &["takes 2 pitches"]);
    cup.ok(&format!("{} --until 10:10", plan("cup")));
    cup.write("cup.json", cup.ok("export").stdout);
    cup.ok("tournament copy cup twin");
    cup.refused(&format!("{} --until 10:05", plan("twin")), &["takes 2 pitches"]);
    let other = Sandbox::after(&[&format!("import {}", cup.path("cup.json").display())]);
    assert_eq!(other.json("stage list")[1]["match_minutes"], 30);

    (1..=2).for_each(|id| drop(cup.ok(&format!("match finish {id} --score 1-0"))));
    cup.ok("goal add --match 3 --team A --unknown-scorer --minute 15+1");
    assert_ne!(cup.json("match show 3")["extra_time"], true);
}

#[test]
fn a_referee_is_in_lists_and_files_and_can_be_changed() {
    let cup = crate::drawn(4, "");
    cup.ok("tournament plan cup --start '2027-06-12 09:00' --pitches 2 --halves 2x10 --referees Ann,Bob --break 09:20-09:30");
    let clash = cup.ok(&format!(
        "match edit 1 --referee {}",
        crate::game(&cup, 2)["referee"].as_str().unwrap()
    ));
    assert!(clash.stderr.contains("clashes for the referee"), "{clash:?}");
    cup.ok("match edit 1 --referee 'Cy Young'");
    cup.ok("match edit 2 --referee none");
    let referees = brief(&cup.json("match list"), &["referee"]);
    assert!(referees.starts_with("Cy Young, null, "), "{referees}");
    for (file, command) in [("cup.json", "export"), ("cup.csv", "match list --format csv")] {
        cup.write(file, cup.ok(command).stdout);
        let other = Sandbox::after(&[&format!("import {}", cup.path(file).display())]);
        assert_eq!(brief(&other.json("match list"), &["referee"]), referees);
    }
    let copy = Sandbox::after(&[&format!("import {}", cup.path("cup.json").display())]);
    assert_eq!(copy.json("export")["tournament"]["timing"]["wishes"]["breaks"][0], "09:20-09:30");
}

#[test]
fn the_wishes_about_a_team_end_when_it_is_replaced() {
    let fair = fair();
    fair.ok(&format!("{PLAN} --not-before u8/Reds=10:00 --apart u8/Reds,u10/Reds"));
    fair.ok("tournament replace u8 Reds Scarlets");
    let again = fair.ok(PLAN).stdout;
    assert!(!again.contains("Late arrivals") && !again.contains("Never at once"), "{again}");
}

#[test]
fn longer_matches_warn_of_the_clashes_that_they_make() {
    let fair = fair();
    fair.ok(PLAN);
    let longer = fair.ok("tournament edit u8 --match-minutes 30");
    assert!(longer.stderr.contains("clashes"), "{longer:?}");
}

#[test]
fn a_season_with_no_pitches_shares_its_matches_among_the_referees() {
    let league = crate::drawn(4, "");
    let plan = "tournament plan cup --start '2027-09-04 15:00' --every 7d --referees";
    league.refused(&format!("{plan} Ann"), &["1 referee cannot take them all"]);
    assert_eq!(
        brief(&league.json(&format!("{plan} Ann,Bob,Cy")), &["referee"]),
        "Ann, Bob, Cy, Ann, Bob, Cy"
    );
}
