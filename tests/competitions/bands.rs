//! Named places of a table, through standings, needs, odds and what-ifs.

use super::*;

/// A league of four with one round to play.
const PLAYED: &str = "date,home,away,score
2026-03-01,Alder,Birch,1-0
2026-03-01,Cedar,Dogwood,0-0
2026-03-08,Alder,Cedar,3-0
2026-03-08,Birch,Dogwood,2-0
2026-03-15,Alder,Dogwood,
2026-03-15,Birch,Cedar,
";

fn league() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("woods.csv", PLAYED);
    sandbox.ok("import woods.csv");
    sandbox.ok("tournament edit woods --band Europe=1-2 --band Relegation=4");
    sandbox
}

#[test]
fn rows_have_their_band_until_it_is_taken_away() {
    let sandbox = league();
    let bands = |sandbox: &Sandbox| table(sandbox, "-t woods", &["team", "band"]);
    let banded = "Alder Europe, Birch Europe, Dogwood null, Cedar Relegation";
    assert_eq!(bands(&sandbox), banded);
    let copy = Sandbox::new();
    copy.write("woods.json", sandbox.ok("export -t woods").stdout);
    copy.ok("import woods.json");
    assert_eq!(bands(&copy), banded);

    sandbox.ok("tournament edit woods --band none");
    assert_eq!(bands(&sandbox), "Alder null, Birch null, Dogwood null, Cedar null");
    sandbox.ok("undo");
    assert_eq!(bands(&sandbox), banded);
}

#[test]
fn bands_that_overlap_are_refused() {
    let sandbox = league();
    let run = sandbox.run("tournament edit woods --band Top=1-3 --band Foot=3-4");
    assert_ne!(run.code, Some(0));
    assert_mentions(&run.stderr, &["Top", "Foot"]);
    sandbox.refused("report needs -t woods --band Playoffs", &["Europe and Relegation"]);
}

#[test]
fn needs_and_odds_agree_on_who_is_sure_of_a_band() {
    let sandbox = league();
    let needs = sandbox.json("report needs -t woods --band Relegation");
    let odds = sandbox.json("report odds -t woods --runs 2000");
    let chance = |team: &Value, band: &str| {
        let row = list(&odds["teams"]).iter().find(|row| row["team"] == *team).unwrap();
        row["bands"][band].as_f64().unwrap()
    };
    for need in list(&needs) {
        let is_open = need["band_fate"] == "open";
        assert_eq!(is_open, need["team"] != "Alder", "{need}");
        assert_eq!(chance(&need["team"], "Relegation") > 0.0, is_open, "{need}");
    }
    let total = |band| list(&needs).iter().map(|need| chance(&need["team"], band)).sum::<f64>();
    assert!((total("Europe") - 2.0).abs() < 0.01 && (total("Relegation") - 1.0).abs() < 0.01);
}

#[test]
fn a_what_if_names_who_enters_a_band_and_says_that_the_rules_are_assumed() {
    let sandbox = league();
    sandbox.ok("match finish 5 --score 1-0");
    sandbox.ok("match finish 6 --score 1-0");
    let args = "official -t woods --suppose 'Birch 0-1 Cedar'";
    assert_mentions(
        &summary(&sandbox, args),
        &["Cedar would have been in", "instead of Birch", "assumed"],
    );
    assert_eq!(list(&sandbox.json(&format!("rules apply {args}"))["assumed"]).len(), 1);
    assert_mentions(&sandbox.ok("report champions -t woods").stdout, &["Alder", "assumed"]);
}
