//! `--format svg`.

use quick_xml::events::Event;

use super::*;
use crate::samples::samples;

/// All the text of a picture, which must be well-formed XML with nothing in it but shapes.
#[track_caller]
fn text_of(sandbox: &Sandbox, line: &str) -> String {
    let svg = sandbox.ok(&format!("{line} --format svg")).stdout;
    assert!(svg.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\""), "{svg}");
    assert!(
        !svg.contains(|c: char| c.is_control() && !c.is_ascii_whitespace()) && !svg.contains("NaN")
    );
    let (mut reader, mut text, mut depth) = (quick_xml::Reader::from_str(&svg), String::new(), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) => {
                assert!(
                    ["svg", "title", "g", "text"].iter().any(|name| tag.starts_with(name)),
                    "{tag:?}"
                );
                assert!(tag.attributes().all(|attribute| attribute.is_ok()));
                depth += 1;
            }
            Event::End(_) => (depth, text) = (depth - 1, text + " "),
            Event::Text(part) => text += &part,
            Event::GeneralRef(reference) => {
                text.push(reference.resolve_char_ref().unwrap().unwrap())
            }
            Event::Eof => break,
            _ => {}
        }
    }
    assert_eq!(depth, 0);
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn each_picture_says_what_it_is_of_and_what_it_lacks() {
    let sandbox = samples();
    for (line, phrases) in [
        (
            "report bracket -t 2022 --rules golden-goal",
            &["Replayed bracket", "With the golden goal.", "Winner of the tie", "Final"][..],
        ),
        (
            "report standings -t 1950 --rules long-range-double",
            &["Uruguay", "undecided", "the distance of 30 goals is unknown"],
        ),
        ("report standings -t 1950 --rules three-points", &["Uruguay", "Champions"]),
        (
            "report timeline -t 2022 --group C",
            &["the last matchday", "Minute", "Place", "The places that go through"],
        ),
        (
            "report timeline -t 2022 --group C --by round --highlight Mexico",
            &["round by round", "Round", "Mexico"],
        ),
        (
            "report odds -t 2022 --as-of 2022-11-26 --runs 100",
            &["Go through", "Chance", "estimates"],
        ),
        ("report champions", &["Titles", "Uruguay", "Argentina"]),
        (
            "rules apply long-range-double -t 2022",
            &["Mexico would have gone through instead of Poland", "Group C: recalculated"],
        ),
    ] {
        let text = text_of(&sandbox, line);
        assert_mentions(&text, phrases);
        assert_mentions(&text, &["World Cup", "stored"]);
        assert!(!text.contains("wc-") && !text.contains('`'), "{text}");
    }
}

#[test]
fn names_stay_whole_and_stay_text() {
    let (long, odd) = ("Wanderers ".repeat(19) + "FC", "<b>&\"Ünï\u{ffff}</text>");
    let mut matches = results("A 1-0 B, B 2-0 C, A 1-1 C");
    matches.push(json!({"teams": {"home": "A", "away": "B"}, "stage": "final", "score": "2-0"}));
    let renamed = json!(matches)
        .to_string()
        .replace("\"A\"", &json!(long).to_string())
        .replace("\"B\"", &json!(odd).to_string());
    let mut matches: Vec<Value> = serde_json::from_str(&renamed).unwrap();
    matches[..3].iter_mut().for_each(|game| game["group"] = json!("A"));
    let sandbox = cup(2, &matches);
    for line in [
        "report bracket",
        "report standings",
        "report timeline --by round",
        "report odds --runs 10",
        "rules apply two-points",
    ] {
        assert_mentions(&text_of(&sandbox, &format!("{line} -t cup")), &[&long, "<b>&\"Ünï"]);
    }
    assert_mentions(&text_of(&sandbox, "report champions -t cup"), &[&long]);
}

#[test]
fn what_has_no_picture_is_refused_before_anything_is_done() {
    let sandbox = samples();
    for line in ["report goals", "tournament add new", "check", "report standings --all"] {
        assert_eq!(sandbox.run(&format!("{line} --format svg")).code, Some(2), "{line}");
    }
    sandbox.refused("tournament show new", &["no tournament"]);
    sandbox.refused("report bracket -t 1950 --format svg", &["no knockout matches"]);
    sandbox.refused(
        "report standings -t 2022 --highlight France --format svg",
        &["France is not in this picture"],
    );
}

#[test]
#[ignore = "needs the public data"]
fn the_largest_pictures_have_every_team_and_the_credit() {
    let sandbox = world_cups();
    let bracket = text_of(&sandbox, "report bracket -t 2026");
    let first_round = &sandbox.json("report bracket -t 2026")[0]["rounds"][0]["ties"];
    assert_mentions(&bracket, &brief(first_round, &["home"]).split(", ").collect::<Vec<_>>());
    assert_mentions(&bracket, &["Round of 32", "Data: openfootball"]);
    assert_mentions(
        &text_of(&sandbox, "rules apply golden-goal --competition wc"),
        &["World Cup, 23 editions", "Fjelstul"],
    );

    sandbox.ok(&format!("import '{}'", data("top-five/2011-12/eng.1.csv")));
    let season = "report timeline -t eng-1-2011-12 --by round --highlight 'Man City'";
    assert_mentions(&text_of(&sandbox, season), &["Premier League 2011-12", "Wolves"]);
    let svg = sandbox.ok(&format!("{season} --format svg")).stdout;
    let is_in_colour = |series: &&str| series.split("</g>").next().unwrap().contains("stroke=\"#");
    assert_eq!(svg.split("class=\"series\"").skip(1).filter(is_in_colour).count(), 1);
}

#[test]
fn a_bracket_under_other_rules_has_their_score_and_no_needless_shoot_out() {
    let played = goals::game(["A", "B"], "final", ["Ana 10", "Bea 85"]);
    let sandbox = cup(0, &[goals::with(played, "shootout", json!([3, 4]))]);
    let drawn =
        |rules: &str| sandbox.ok(&format!("report bracket -t cup --format svg {rules}")).stdout;
    assert_mentions(&drawn(""), &[">1 (3)<", ">1 (4)<", "kicks of a shoot-out"]);
    let recalculated = drawn("--rules eighty-minutes");
    assert_mentions(&recalculated, &[">1<", ">0<"]);
    assert_omits(&recalculated, &["(3)", "(4)", "kicks of a shoot-out"]);
}
