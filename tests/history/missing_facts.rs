//! No sentence, tag or chance says that a title stands when the rules lack facts.

use super::goals::{game, with};
use super::*;

fn final_without_zones() -> Sandbox {
    cup(0, &[game(["A", "B"], "final", ["Ana 10, Amy 20", "Bea 30"])])
}

#[test]
fn a_bracket_names_no_champion() {
    let sandbox = final_without_zones();
    for format in ["table", "svg"] {
        let asked = format!("report bracket -t cup --format {format}");
        assert_mentions(&sandbox.ok(&asked).stdout, &["A are champions"]);
        let printed = sandbox.ok(&format!("{asked} --rules outside-box-double")).stdout;
        assert_mentions(&printed, &["Who wins the title cannot be told"]);
        assert_omits(&printed, &["are champions"]);
    }
}

#[test]
fn json_and_csv_mark_the_verdict_and_give_no_certain_title() {
    let (sandbox, asked) = (final_without_zones(), "rules apply outside-box-double -t cup --odds");
    let report = sandbox.json(asked);
    assert_eq!(
        brief(
            &report["titles"],
            &["champion", "verdict", "winner", "rests_on_missing_data", "odds"]
        ),
        "A stands A true []"
    );
    assert_mentions(&report["summary"].to_string(), &["No odds are given"]);
    assert_omits(&sandbox.ok(&format!("{asked} --format csv")).stdout, &[",odds,", ",A,false,"]);
}

#[test]
fn a_recalculated_table_crowns_nobody() {
    let sandbox = Sandbox::new();
    sandbox.write("league.csv", "home,away,score\nAnt,Bee,2-1\nAnt,Cat,2-1\nBee,Cat,2-1\nBee,Ant,1-2\nCat,Ant,1-2\nCat,Bee,1-2\n");
    sandbox.ok("import league.csv");
    assert_eq!(table(&sandbox, "-t league", &["fate"]), "through, out, out");
    assert_eq!(table(&sandbox, "-t league --rules comeback-bonus", &["fate"]), "open, out, out");
    let page = sandbox.ok("rules apply comeback-bonus -t league --format svg").stdout;
    assert_eq!(page.matches(">champion").count(), 1, "{page}");
    let alone = sandbox.ok("report standings -t league --rules comeback-bonus --format svg").stdout;
    assert_omits(&alone, &["Champions", "Through"]);
}

#[test]
fn facts_that_are_missing_before_a_stage_count_for_that_stage() {
    let decider = with(game(["A", "C"], "final", ["", ""]), "shootout", json!([4, 3]));
    let sandbox = cup(0, &[game(["A", "B"], "semi-final", ["Ana 10, Amy 20", "Bea 30"]), decider]);
    let summary = summary_of(&sandbox, "outside-box-double -t cup --stage final");
    assert_mentions(&summary, &["cannot be told"]);
    assert_omits(&summary, &["still have won"]);
}

#[test]
fn a_picture_names_a_tie_breaker_in_words() {
    let sandbox = cup(1, &[with(results("A 1-1 B").remove(0), "records", json!(["goals"]))]);
    let svg = sandbox.ok("report standings -t cup --rules fifa-2018 --format svg").stdout;
    assert_mentions(&svg, &["Data is missing for fair play"]);
    assert_omits(&svg, &["fair_play"]);
}
